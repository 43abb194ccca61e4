"""What a teacher would say over the learner's shoulder, with the cure."""

from collections.abc import Collection, Iterator
from itertools import islice

import numpy as np

from .._language import sentences, tr, tr_later
from ..data.tables import Table
from ..data.tables.cells import GAPS
from ..data.tables.report import listed
from .analysis import FEWEST, FOLDS, Setting, Split, best, split
from .remarks import WHICH_TABLE, Remark
from .scores import Counts, Scores

MAX_ROWS, MAX_FEATURES, MAX_CHARACTERS, MAX_CLASSES = 10_000, 10_000, 2_000_000, 20
NINES = {sign * (10**digits - 1) for sign in (1, -1) for digits in range(2, 8)}
NOISE = 0.04  # validation errors are equally good if they differ by this share of the error of guessing
BEYOND = {
    ("C", min): tr_later("The grid's smallest C is clearly its best, so a smaller C may do better still."),
    ("C", max): tr_later("The grid's largest C is clearly its best, so a larger C may do better still."),
    ("gamma", min): tr_later("The grid's smallest γ is clearly its best, so a smaller γ may do better still."),
    ("gamma", max): tr_later("The grid's largest γ is clearly its best, so a larger γ may do better still."),
}


def obstacle(table: Table) -> Remark | None:
    """Why this table cannot be searched at all."""
    problem = _too_large(table) or _too_small(split(table), table.continuous)
    for note in table.notes:
        if problem and note.argument in WHICH_TABLE:  # the wrong sheet can be the cause of any
            return Remark(sentences(note.reason, problem.text), {**problem.cures, **note.cures})
    return problem


def _too_large(table: Table) -> Remark | None:
    rows, features = len(table.X), len(table.feature_names)
    if len(table.classes) > MAX_CLASSES:
        crowd = tr(
            "“{label}” has {n:,} values, and the workbench takes {limit} classes at most.",
            label=table.label,
            n=len(table.classes),
            limit=MAX_CLASSES,
        )
        if table.y.dtype.kind in "if":
            return Remark(
                sentences(crowd, tr("If they are amounts, predict a number instead.")), {"continuous": [True]}
            )
        return Remark(sentences(crowd, tr("Choose another label, or merge the rare classes in your file.")))
    if rows > MAX_ROWS:
        return Remark(
            tr(
                "There are {rows:,} rows, and the workbench takes {limit:,} at most, because a kernel SVM's work "
                "can grow as their square. Save a random sample of them as a new file, or use a linear model, as "
                "in lesson 12.",
                rows=rows,
                limit=MAX_ROWS,
            )
        )
    if table.text is not None and (characters := sum(map(len, table.X))) > MAX_CHARACTERS:
        return Remark(
            tr(
                "“{column}” holds {characters:,} characters, and the workbench takes {limit:,} at most. Save a "
                "random sample of the rows as a new file, or follow lesson 14.",
                column=table.text,
                characters=characters,
                limit=MAX_CHARACTERS,
            )
        )
    if features > MAX_FEATURES:
        return Remark(
            tr(
                "There are {features:,} features, and the workbench takes {limit:,} at most. Choose fewer, or fit "
                "a linear SVM in code, as in lesson 14.",
                features=features,
                limit=MAX_FEATURES,
            )
        )
    if any(values.dtype.kind == "f" and np.abs(values).max() > 1e100 for values in (table.X, table.y)):
        return Remark(
            tr("Some numbers are over 1e100, too large to standardise. If they are gaps, list them under File.")
        )
    return None


def _too_small(parts: Split, continuous: bool) -> Remark | None:
    if continuous and len(parts.train.y) < FOLDS:
        return Remark(
            tr("Once a quarter is locked away, there must be {fewest} rows to train on. Collect more.", fewest=FOLDS)
        )
    if not continuous and len(parts.classes) < 2:
        return Remark(
            tr(
                "Too few rows of {classes}. Once a quarter is locked away, two classes must each have {fewest} "
                "rows to train on. Collect more, or choose another label.",
                classes=listed(parts.too_small, 5),
                fewest=FEWEST,
            )
        )
    if not len(parts.test.y):
        return Remark(tr("No row is left to test on. Collect more rows, or untick the features with gaps."))
    return None


def on_table(table: Table, parts: Split, usual: Collection[str], balanced: bool) -> Iterator[Remark]:
    """`usual` names the columns that load_table would have chosen by itself."""
    if parts.too_small:
        yield Remark(
            tr(
                "Left out, with fewer than {fewest} rows to train on: class {classes}. The model will never "
                "predict it, and no accuracy counts its rows. Check the spelling in your file, merge it with "
                "another class, or collect more.",
                fewest=FEWEST,
                classes=listed(parts.too_small, 5),
            )
        )
    if table.text is None and usual and (suspects := sorted(set(table.columns) - set(usual))):
        yield Remark(
            tr(
                "You have added {columns}, which would normally be left out. A row number, an ID or a date can "
                "give the label away here, and be useless on new data.",
                columns=listed(suspects, 5),
            )
        )
    for name, code in islice(_codes_for_gaps(table, parts), 3):
        gaps = [*table.arguments.get("missing", GAPS), f"{code:.0f}"]
        yield Remark(
            tr("In “{name}”, {code:.0f} lies far from all the other values. Is it a gap?", name=name, code=code),
            {"missing": [gaps]},
        )
    sizes = np.bincount(parts.train.groups)
    if not balanced and sizes.max() > 5 * sizes.min():
        yield Remark(
            tr(
                "Class “{name}” is rare, with {n:,} of {rows:,} training rows, so a model can ignore it and still "
                "look accurate. If it matters, balance the classes.",
                name=parts.classes[sizes.argmin()],
                n=sizes.min(),
                rows=sizes.sum(),
            ),
            {"balance": [True]},
        )


def _codes_for_gaps(table: Table, parts: Split) -> Iterator[tuple[str, float]]:
    """Columns with a value such as -999, further from all their other values than those are from one another."""
    columns = {} if table.text is not None else dict(zip(table.feature_names, parts.train.X.T, strict=True))
    for name, column in (columns | ({table.label: parts.train.y} if table.continuous else {})).items():
        for code in {column.min(), column.max()} & NINES:
            rest = column[column != code]
            if rest.size and np.abs(rest - code).min() > np.ptp(rest) > 0:
                yield name, code


def on_search(validation: dict[Setting, float], guessing: float) -> Iterator[Remark]:
    """Whether anything beat the error of `guessing`, and whether the error was still falling when the grid ran out."""
    chosen = best(validation)
    if validation[chosen] >= 0.9 * guessing:
        yield Remark(tr("No setting does much better than ignoring the features. Try other features, or more rows."))
        return
    for (name, end), words in BEYOND.items():
        values = {getattr(setting, name) for setting in validation}
        if len(values) > 1 and getattr(chosen, name) == end(values):
            inner = end(values - {end(values)})
            rival = min(error for setting, error in validation.items() if getattr(setting, name) == inner)
            if validation[chosen] < rival - NOISE * guessing:
                yield Remark(sentences(tr(words), tr("GridSearchCV, as in lesson 13, takes any grid.")))


def on_test(scores: Scores, looks: int) -> Iterator[Remark]:
    """`looks` counts the different models that have met these test rows."""
    if looks > 1:
        yield Remark(
            tr(
                "You have now tested {looks} different models. If you choose among them by the result, the test "
                "set has become one more validation set, and it flatters the winner. Report the first, or say how "
                "many you saw.",
                looks=looks,
            )
        )
    if scores.svm.rows < 30:
        yield Remark(tr("The test set is small (n = {n}), so its results are rough.", n=scores.svm.rows))


def verdict(scores: Scores, balanced: bool) -> str:
    """How to read the SVM's result."""
    svm, linear, constant = scores
    if isinstance(svm, Counts) and not svm.mistakes:
        return tr(
            "No mistakes in {n:,} rows does not mean none ever: a true error of {error:.1%} would do that one "
            "time in twenty. Check that no feature gives the label away.",
            n=svm.rows,
            error=1 - 0.05 ** (1 / svm.rows),
        )
    if balanced and isinstance(svm, Counts) and isinstance(constant, Counts):
        return tr(
            "Balancing may give up accuracy to find the rare classes, so go by the balanced accuracy. It is "
            "{svm:.0%} for the SVM, and {guessing:.0%} for guessing.",
            svm=svm.balanced_accuracy,
            guessing=constant.balanced_accuracy,
        )
    if svm.error >= constant.error:
        return tr("The SVM does no better than ignoring the features.")
    if constant.error - svm.error <= 2 * constant.standard_error:
        return tr("The SVM is within two standard errors of ignoring the features, so its lead may be luck.")
    if abs(svm.error - linear.error) <= 2 * max(svm.standard_error, linear.standard_error):
        return tr("The SVM and the linear baseline are within two standard errors, so any gap may be luck.")
    if svm.error < linear.error:
        return tr("The SVM beats the linear baseline by over two standard errors.")
    return tr("The linear baseline beats the SVM by over two standard errors.")
