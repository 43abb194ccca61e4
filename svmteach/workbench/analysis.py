"""Split, search and evaluate. Only `evaluate` is ever handed the test rows."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.compose import TransformedTargetRegressor
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import KFold, StratifiedKFold
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

from ..data.tables import Table
from .scores import Counts, Residuals, Scores

FOLDS = 5
FEWEST = 3  # training rows that a class needs: two to learn from while one is held out
SEARCH_ROWS = 1000
WIDE_FEATURES, WIDE_NUMBERS = 1000, 1_000_000  # beyond either, a search over γ as well would take minutes
EPSILON = 0.01  # of the label's standard deviation. The usual 0.1 would blur a relation that is nearly exact
# A word, or any other sign. Chinese and Japanese have no spaces, so there each character counts, and pairs find words.
UNSPACED = r"\u3040-\u9fff"
WORDS = {"token_pattern": rf"[^\W{UNSPACED}]+|\S", "ngram_range": (1, 2)}


class Setting(NamedTuple):
    C: float
    gamma: float | None  # None for the linear kernel

    @property
    def arguments(self) -> dict[str, Any]:
        return {"C": self.C} | ({"kernel": "linear"} if self.gamma is None else {"gamma": self.gamma})


class Task(NamedTuple):
    """Whether the features are a text, the label is a number, its classes weigh the same, and the kernel is linear."""

    text: bool = False
    continuous: bool = False
    balanced: bool = False
    linear: bool = False

    @classmethod
    def of(cls, table: Table, balanced: bool) -> Self:
        text, wide = table.text is not None, len(table.feature_names) > WIDE_FEATURES or table.X.size > WIDE_NUMBERS
        return cls(text, table.continuous, balanced and not table.continuous, text or wide)

    @property
    def weights(self) -> str | None:
        return "balanced" if self.balanced else None


class Rows(NamedTuple):
    """Points or texts, and for each its number, or its class as a position in `Split.classes`."""

    X: np.ndarray
    y: np.ndarray

    def where(self, chosen: np.ndarray) -> "Rows":
        return Rows(self.X[chosen], self.y[chosen])

    @property
    def groups(self) -> np.ndarray:
        """The classes. Numbers, which are never stored as integers, all form one group."""
        return self.y if self.y.dtype.kind == "i" else np.zeros(len(self.y), dtype=int)


class Split(NamedTuple):
    train: Rows
    test: Rows
    classes: list[str]  # none if the label is a number
    too_small: list[str]  # classes that are in neither part


def is_test(lines: np.ndarray) -> np.ndarray:
    """One line, at random, of every four in the file.

    A row's fate depends on its line alone. With train_test_split, a feature with one gap would drop a row and deal
    all the others afresh, and rows that the learner had already studied would turn up in the test set.
    """
    drawn = np.random.default_rng(0).integers(4, size=lines.max() // 4 + 1)
    return drawn[lines // 4] == lines % 4


def split(table: Table) -> Split:
    test = is_test(table.lines)
    if table.continuous:
        rows = Rows(table.X, table.y.astype(float))
        return Split(rows.where(~test), rows.where(test), [], [])
    codes = np.unique(table.y, return_inverse=True)[1]
    enough = np.bincount(codes[~test], minlength=len(table.classes)) >= FEWEST
    rows, kept = Rows(table.X, (enough.cumsum() - 1)[codes]), enough[codes]
    names = np.array(table.classes, dtype=object)
    return Split(rows.where(kept & ~test), rows.where(kept & test), names[enough].tolist(), names[~enough].tolist())


def labels(table: Table, classes: list[str]) -> np.ndarray:
    """What table.y holds for each of these classes."""
    return np.unique(table.y)[[table.classes.index(name) for name in classes]]


def grid(task: Task, train: Rows) -> list[Setting]:
    """Smoothest first. Standardised points are about 2d apart, squared, so γ is centred near 1/d."""
    Cs = 0.1, 1.0, 10.0, 100.0
    if task.text:
        return [Setting(C, None) for C in Cs]
    centre = -round(np.log10(train.X.shape[1]))
    if task.linear:  # here K(x, x) is about d, not 1, so it is C that is centred near 1/d
        return [Setting(float(f"1e{centre + step}"), None) for step in range(-1, 3)]
    return [Setting(C, float(f"1e{centre + step}")) for C, step in product(Cs, range(-2, 2))]


def svm(task: Task, setting: Setting) -> Pipeline:
    """With scikit-learn's own, as in the script. Where no α is free, b is not unique, and ours may choose another."""
    if task.continuous:  # the label is standardised too, so that C and ε suit any unit
        svr = SVR(**setting.arguments, epsilon=EPSILON)
        return _prepared(task, TransformedTargetRegressor(svr, transformer=StandardScaler()))
    return _prepared(task, SVC(**setting.arguments, class_weight=task.weights, decision_function_shape="ovo"))


def constant(task: Task) -> DummyClassifier | DummyRegressor:
    """The best that can be done without the features. The median has the least mean absolute error."""
    return DummyRegressor(strategy="median") if task.continuous else DummyClassifier()


def sample(rows: Rows, size: int) -> Rows:
    """About `size` rows, with each class in proportion, but never too few of one to fill the folds."""
    order, groups = np.random.default_rng(0).permutation(len(rows.y)), rows.groups
    members = [order[groups[order] == k] for k in np.unique(groups)]
    return rows.where(np.sort(np.concatenate([some[: max(FOLDS, len(some) * size // len(order))] for some in members])))


def folds(train: Rows) -> int:
    return min(FOLDS, int(np.bincount(train.groups).min()))


def search(task: Task, train: Rows) -> Iterator[tuple[Setting, float]]:
    """Each setting of the grid, with its validation error.

    cross_val_score would swap the whole process's warning filters for as long as each fit takes.
    """
    some = sample(train, SEARCH_ROWS)
    cv = (KFold if task.continuous else StratifiedKFold)(folds(train), shuffle=True, random_state=0)
    rounds = [(some.where(seen), some.where(held)) for seen, held in cv.split(*some)]
    for setting in grid(task, train):
        yield setting, float(np.mean([_error(task, svm(task, setting).fit(*seen), held) for seen, held in rounds]))


def guessing(task: Task, train: Rows) -> float:
    """The error that the search has to beat."""
    return _error(task, constant(task).fit(*train), train)


def best(validation: dict[Setting, float]) -> Setting:
    """Of equals, the one with the smallest C, and then the smallest γ."""
    return min(sorted(validation), key=lambda setting: float(f"{validation[setting]:.9g}"))


def evaluate(task: Task, model: Pipeline, parts: Split) -> Scores:
    """The fitted SVM on the test rows, beside two baselines that learn from the same training rows."""
    # TF-IDF's rows have length 1, and on them the default C would hold logistic regression back.
    logistic = LogisticRegression(C=100 if task.text else 1, class_weight=task.weights, max_iter=2000)
    baselines = _prepared(task, Ridge() if task.continuous else logistic), constant(task)
    return Scores(*(_score(task, one, parts.test) for one in (model, *(one.fit(*parts.train) for one in baselines))))


def _prepared(task: Task, model: Any) -> Pipeline:
    return make_pipeline(TfidfVectorizer(**WORDS) if task.text else StandardScaler(), model)


def _score(task: Task, model: Pipeline, rows: Rows) -> Counts | Residuals:
    if task.continuous:
        return Residuals(rows.y - model.predict(rows.X))
    confusion = np.zeros((len(model.classes_),) * 2, dtype=int)
    np.add.at(confusion, (rows.y, model.predict(rows.X)), 1)
    return Counts(confusion)


def _error(task: Task, model: Pipeline, rows: Rows) -> float:
    score = _score(task, model, rows)
    return 1 - score.balanced_accuracy if task.balanced and isinstance(score, Counts) else score.error
