"""What stands under each tab: a caption and some tables, as plain text."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

from .._language import sentences, tr, tr_as
from .._widths import width
from ..data.predictions import listing
from ..data.tables import Table
from ..data.tables.report import listed
from ..plots.style import number
from . import advice, analysis, picture, script
from .analysis import UNSPACED, Split, Task
from .scores import Counts, Residuals, Scores, amount
from .session import Predictions, Session

Panel = dict[str, Any]
ROWS, COLUMNS = 5, 12  # of a file, on show
ROOM = 45  # characters, for the classes' names across the confusion matrix
ADDED_SPACE = re.compile(f"(?<=[{UNSPACED}]) (?=[{UNSPACED}])")  # by TfidfVectorizer, within a pair of characters


def of(session: Session) -> Iterator[tuple[str, Panel]]:
    table, parts = session.table, session.parts
    if session.file.content:
        yield "file", {"tables": [_first_rows(table)] if table else [], "fields": session.file.fields()}
    if not (table and parts):
        return
    if not session.task.linear:
        yield "picture", _picture(session, table, parts)
    else:  # no two of so many features are worth drawing
        yield "picture", _untrained(table, parts) if session.model is None else _weights(session.model, table, parts)
    if session.model is not None:
        yield "search", _search(session, table, parts)
    if session.scores:
        tables = _errors(session.scores, table) if table.continuous else _accuracies(session.scores, parts.classes)
        yield "test", {"tables": tables, "caption": advice.verdict(session.scores, session.task.balanced)}
    if session.new:
        yield "predict", _predictions(session.predictions, table) if session.predictions else {}
    if session.folder:
        path = f"{session.folder.name}/{script.NAME}"
        caption = tr(
            "Written, with a copy of the data, to the new folder {folder}, beside this notebook. Type the "
            "first line in a cell to run it, or the second to predict the rows of new.csv too.",
            folder=session.folder.name,
        )
        yield "script", {"caption": caption, "code": [f"%run {path}\n%run {path} new.csv", session.script]}


def validated(task: Task, error: float, unit: str) -> tuple[str, str]:
    """The search's measure, and a validation error in its terms."""
    if task.continuous:
        return tr("Validation mean absolute error"), amount(error, unit)
    return tr("Validation balanced accuracy") if task.balanced else tr("Validation accuracy"), f"{1 - error:.1%}"


def _excerpt(title: str, head: Sequence[str], rows: Iterator[Sequence[str]]) -> Panel:
    head, *shown = ([cell[:300] for cell in row[:COLUMNS]] for row in (head, *islice(rows, ROWS)))
    return {"title": title, "head": head, "rows": shown, "excerpt": True}


def _first_rows(table: Table) -> Panel:
    test = analysis.is_test(lines := np.array(list(table.rows)))
    rows = ([str(line), *table.rows[line]] for line in lines[~test])
    return _excerpt(
        tr("The first rows, without those of the test set"), [tr_as("of a file", "line"), *table.column_names], rows
    )


def _picture(session: Session, table: Table, parts: Split) -> Panel:
    features, drawn = table.X.shape[1], set(session.pair[: 1 if table.continuous else 2])
    whole = len(parts.train.y) <= picture.MOST_POINTS
    caption = [tr("Training rows only.") if whole else tr("A sample of the training rows.")]
    if len(drawn) == 1 and not table.continuous:
        caption.append(tr("With one feature, the heights are random."))
    elif any(1 < len(np.unique(parts.train.X[:, k])) <= 5 for k in drawn):
        caption.append(tr("Points that share a value are shaken apart."))
    if session.model is not None:
        caption.append(_meaning(features, features > len(drawn), table.continuous))
        if len(parts.classes) > 2:
            caption.append(tr("In any white region, no class beats all the others."))
    key = zip(picture.looks(len(parts.classes)), parts.classes, strict=True)
    return {
        "key": [(picture.SHAPES[mark], colour, name) for (mark, colour), name in key],
        "caption": sentences(*caption),
    }


def _meaning(features: int, sliced: bool, continuous: bool) -> str:
    if continuous and sliced:
        return tr(
            "The model uses {features:,} features, and the curve is its prediction with the rest at their "
            "means. A point far from the curve may still be predicted well.",
            features=features,
        )
    if sliced:
        return tr(
            "The model uses {features:,} features, so this is a slice of its decision boundary, with the rest "
            "at their means. A point in the wrong shade may still be classified correctly.",
            features=features,
        )
    if continuous:
        return tr("The model uses nothing else, so the curve is its prediction.")
    return tr("The model uses nothing else, so this is its whole decision boundary.")


def _untrained(table: Table, parts: Split) -> Panel:
    if table.text is None:
        caption = tr(
            "With {features:,} features in {rows:,} rows, the kernel is linear. After the search, the largest "
            "weights appear here.",
            features=len(table.feature_names),
            rows=len(table.X),
        )
        return {"caption": caption}
    X, y = parts.train.where(np.random.default_rng(0).permutation(len(parts.train.y)))
    labels = [parts.classes[k] for k in y] if parts.classes else [number(value) for value in y]
    caption = tr(
        "Each word, and each pair of neighbouring words, becomes a feature. Its value is its TF-IDF: its "
        "count in the text, weighted down if many texts have it. With so many features, the kernel is "
        "linear."
    )
    examples = _excerpt(tr("Some training rows"), [table.label, *table.columns], zip(labels, X, strict=True))
    return {"tables": [examples], "caption": caption}


def _weights(model: Pipeline, table: Table, parts: Split) -> Panel:
    if parts.classes:
        sides, pushes = parts.classes, picture.sides(len(parts.classes)) @ model[-1].coef_
    else:
        sides = [tr("a smaller number"), tr("a larger number")]
        pushes = picture.sides(2) @ model[-1].regressor_.coef_
    names, title = table.feature_names, tr("The largest weights, of standardised features")
    if table.text is not None:
        # A rare word can have a large weight for the sake of one text, and says nothing about the rest.
        pushes = pushes * (model[0].idf_ <= 1 + np.log(100))
        names = [ADDED_SPACE.sub("", words) for words in model[0].get_feature_names_out()]
        title = tr("The largest weights, of words in about 1% of the texts or more")
    rows = [
        [side, listed([names[k] for k in np.argsort(-push, kind="stable")[:12] if push[k] > 0])]
        for side, push in zip(sides, pushes, strict=True)
    ]
    caption = tr(
        "The model has a weight for each of {features:,} features. If one of these gives the label away, "
        "or would be absent from new rows, untick it.",
        features=len(names),
    )
    if table.text is not None:
        caption = tr(
            "The model has a weight for each of {features:,} features. If one of these is there only because "
            "of how the texts were collected, such as a tag or a signature, delete it from your file.",
            features=len(names),
        )
    head = [tr_as("where a weight pushes", "towards"), tr_as("those with the largest weights", "features")]
    return {"tables": [{"title": title, "head": head, "rows": rows, "prose": True}], "caption": caption}


def _search(session: Session, table: Table, parts: Split) -> Panel:
    errors, task = session.validation, session.task
    Cs, gammas = (list(dict.fromkeys(values)) for values in zip(*errors, strict=True))
    chosen, rows = analysis.best(errors), len(parts.train.y)
    cells = {one: "★ " * (one == chosen) + validated(task, error, table.unit)[1] for one, error in errors.items()}
    worst, spread = max(errors.values()), max(errors.values()) - errors[chosen] or 1
    grid = [[analysis.Setting(C, gamma) for gamma in gammas] for C in Cs[::-1]]
    results = {
        "title": validated(task, 0, "")[0],
        "head": ["", *(tr("linear kernel") if gamma is None else f"γ = {number(gamma)}" for gamma in gammas)],
        "rows": [[f"C = {number(row[0].C)}", *(cells[one] for one in row)] for row in grid],
        "shades": [[(worst - errors[one]) / spread for one in row] for row in grid],
    }
    used = len(analysis.sample(parts.train, analysis.SEARCH_ROWS).y)
    folds = analysis.folds(parts.train)
    caption = [
        tr("{folds}-fold cross-validation on the {rows:,} training rows.", folds=folds, rows=rows)
        if used == rows
        else tr(
            "{folds}-fold cross-validation on {used:,} of the {rows:,} training rows.",
            folds=folds,
            used=used,
            rows=rows,
        ),
        tr(
            "The starred setting was then trained on all of them. Its result is the best of many, so it "
            "flatters a little."
        ),
    ]
    if task.continuous:
        caption.append(
            tr(
                "The model is support vector regression (SVR). In training, an error costs nothing up to ε = "
                "{epsilon}.",
                epsilon=amount(analysis.EPSILON * parts.train.y.std(), table.unit),
            )
        )
    return {"tables": [results], "caption": sentences(*caption)}


def _accuracies(scores: Scores, classes: list[str]) -> list[Panel]:
    svm, *_ = counts = [score for score in scores if isinstance(score, Counts)]
    models = zip(["SVM", tr("logistic regression"), tr("always the majority class")], counts, strict=True)
    comparison = {
        "title": tr("On the test set, n = {n:,}", n=svm.rows),
        "head": ["", tr_as("how many", "mistakes"), tr("accuracy ± standard error"), tr("balanced accuracy")],
        "rows": [[name, f"{s.mistakes:,}", _with_error(s), f"{s.balanced_accuracy:.1%}"] for name, s in models],
    }
    across = down = classes
    if sum(width(name) + 3 for name in classes) > ROOM:
        across, down = [f"({k + 1})" for k in range(len(classes))], [f"({k + 1}) {c}" for k, c in enumerate(classes)]
    signs = 2 * np.eye(len(classes)) - 1  # a negative shade marks mistakes
    matrix = {
        "title": tr("The SVM's confusion matrix"),
        "head": [tr("true ↓ predicted →"), *across, tr("recall")],
        "rows": [
            [name, *(f"{n:,}" for n in row), "–" if np.isnan(recall) else f"{recall:.0%}"]
            for name, row, recall in zip(down, svm.confusion, svm.recalls, strict=True)
        ],
        "shades": (signs * svm.confusion / np.maximum(svm.confusion.sum(axis=1, keepdims=True), 1)).tolist(),
    }
    return [comparison, matrix]


def _with_error(score: Counts) -> str:
    """At 0% and 100% the formula gives ± 0, which would claim certainty."""
    return f"{score.accuracy:.1%}" + (f" ± {score.standard_error:.1%}" if score.standard_error else "")


def _errors(scores: Scores, table: Table) -> list[Panel]:
    residuals = [score for score in scores if isinstance(score, Residuals)]
    rows = [
        [name, f"{amount(s.error)} ± {amount(s.standard_error, table.unit)}", amount(s.root_mean_square, table.unit)]
        for name, s in zip(["SVM", tr("linear (ridge) regression"), tr("always the median")], residuals, strict=True)
    ]
    title = tr("On the test set, n = {n:,}, in the units of “{label}”", n=scores.svm.rows, label=table.label)
    return [
        {
            "title": title,
            "head": ["", tr("mean absolute error ± standard error"), tr("root mean square error")],
            "rows": rows,
        }
    ]


def _predictions(predictions: Predictions, first: Table) -> Panel:
    table, values, saved = predictions
    caption = [
        tr(
            "Predicted {predicted:,} of {rows:,} rows. Saved as {file}, beside this notebook.",
            predicted=len(values),
            rows=len(table.rows),
            file=saved.name,
        )
    ]
    if table.dropped:
        caption.append(tr("The other rows are there too, each with the reason."))
    if table.rows == first.rows:
        caption.append(tr("The model was trained on this very table, so it will do better here than on new rows."))
    elif table.y is not None and (known := table.labelled).any():
        if table.continuous:
            error = amount(Residuals(table.y[known] - values[known]).error, table.unit)
            caption.append(
                tr(
                    "Where the file gives the label (n = {n:,}), the mean absolute error is {error}.",
                    n=known.sum(),
                    error=error,
                )
            )
        else:
            right = np.mean(table.y[known] == values[known])
            caption.append(
                tr(
                    "Where the file gives a known class (n = {n:,}), the accuracy is {accuracy:.1%}.",
                    n=known.sum(),
                    accuracy=right,
                )
            )
    head, *rows = listing(table, values)
    return {
        "tables": [_excerpt(tr("The first rows of {file}", file=saved.name), head, iter(rows))],
        "caption": sentences(*caption),
    }
