"""Turning the chosen columns into X and y."""

from collections.abc import Callable, Sequence
from itertools import islice, product

import numpy as np

from ..._language import commas, tr
from .cells import number, tidy, unquoted
from .columns import MAX_CATEGORIES, Column, Schema
from .report import Report, TableError, listed, row_count
from .source import check_cells


def encode_features(
    features: Sequence[Column], kept: np.ndarray, report: Report
) -> tuple[np.ndarray, list[str], dict[str, list[int]], Schema]:
    """X, its columns' names, where each text column's 0/1 features are, and how to do the same again."""
    blocks, encoded = [], {}
    names: list[str] = []
    schema: Schema = {}
    for column in features:
        values = column.values(kept)
        if column.numbers:
            blocks.append(values)
            names.append(column.name)
            schema[column.name] = column.unit
            continue
        words = schema[column.name] = list(column.categories or np.unique(values).tolist())
        words = words[1:] if len(words) == 2 else words  # the second of two features would only repeat the first
        check_cells(len(values) * (len(names) + len(words)))
        blocks.append(values[:, None] == np.array(words))
        encoded[column.name] = list(range(len(names), len(names) + len(words)))
        names += [f"{column.name} = {word}" for word in words]
        others = [other.name for other in features if other is not column]
        sentence = tr(
            "“{column}” was one-hot encoded, with a 0/1 feature for {words}.",
            column=column.name,
            words=listed(words, 6),
        )
        report.note(sentence, columns=[others] if others else [])
    return np.column_stack(blocks).astype(np.float64), names, encoded, schema


def find_classes(target: Column, kept: np.ndarray, continuous: bool | None, report: Report) -> dict:
    """Each class's name, and its value in the label's column. A measurement has no classes."""
    if target.categories is not None:
        return target.categories
    y = target.values(kept)
    values = np.unique(y)
    if continuous and not target.numbers and len(y):
        cause = tr(
            "“{column}” holds words, such as {words}, so it cannot be a measurement.",
            column=target.name,
            words=listed(values[:2].tolist()),
        )
        raise TableError(cause, tr("Leave out continuous=, or choose another label=."), continuous=[False])
    whole = bool(target.numbers) and not (values % 1).any()
    either = [True, False] if target.numbers and 2 < len(values) <= (len(y) if whole else MAX_CATEGORIES) else []
    if continuous is None:
        many = len(values) > min(MAX_CATEGORIES, max(10, len(y) / 4))
        continuous = bool(target.numbers) and len(values) > 2 and (many or not whole)
    if continuous:
        if len(y):
            taken = tr(
                "The label has {n:,} values from {low:g} to {high:g}, and is taken as a continuous number, not a "
                "class.",
                n=len(values),
                low=values[0],
                high=values[-1],
            )
            report.note(taken, continuous=either)
        return {}
    if either:
        report.note(tr("The label's numbers are taken as classes, not as a measurement."), continuous=either)
    if len(values) == 1:
        raise TableError(
            tr(
                "This table has only one class: every row in use has “{name}” in “{column}”. Two classes are "
                "needed: add rows of another class, or choose another label.",
                name=_spelt(target, values)[0],
                column=target.name,
            )
        )
    return dict(zip(_spelt(target, values), values.tolist(), strict=True))


def encode_label(
    target: Column, kept: np.ndarray, classes: dict, positive: str | float | None, report: Report
) -> tuple[np.ndarray | None, list[str]]:
    """y, and the classes' names in its order. Where a row has no label, y is NaN or "", and None if no row has."""
    labelled = target.present[kept]
    values, names = target.values(kept & target.present), list(classes)
    sizes = dict(zip(*np.unique(values, return_counts=True), strict=True))
    size = {name: sizes.get(value, 0) for name, value in classes.items()}
    if len(names) == 2:
        plus = 1 if positive is None else _position(positive, names, target)
        names = [names[1 - plus], names[plus]]
        values = np.array([1.0 if value == classes[names[1]] else -1.0 for value in values.tolist()])
        minus_rows, plus_rows = (row_count(int(size[name])) for name in names)
        summary = tr(
            "Class “{plus}” ({plus_rows}) is +1, and “{minus}” ({minus_rows}) is −1.",
            plus=names[1],
            plus_rows=plus_rows,
            minus=names[0],
            minus_rows=minus_rows,
        )
    elif positive is not None:
        raise TableError(
            tr("positive= picks one of two classes, but “{column}” has {n} values.", column=target.name, n=len(sizes))
        )
    else:
        shown = commas(tr("“{name}” ({rows:,})", name=name, rows=n) for name, n in islice(size.items(), 12))
        if len(names) > 12:
            summary = tr("There are {n:,} classes: {classes}, …", n=len(names), classes=shown)
        else:
            summary = tr("There are {n:,} classes: {classes}.", n=len(names), classes=shown)
    if not labelled.any():
        return None, names
    if names:
        report.note(summary, positive=names if len(names) == 2 else [])
    if target.categories is None and (lonely := [name for name, n in size.items() if n == 1]):
        report.note(tr("Classes with only one member: {classes}.", classes=listed(lonely)))
    y = np.full(len(labelled), "" if values.dtype.kind == "U" else np.nan, values.dtype)
    y[labelled] = values
    return y, names


def _spelt(target: Column, values: np.ndarray) -> list[str]:
    if target.unit:
        spelt = {value: cell for cell, value in target.numbers.items()}
        return [spelt[value] for value in values]
    return [str(value).removesuffix(".0") if target.numbers else str(value) for value in values]


def _position(positive: str | float, classes: list[str], target: Column) -> int:
    readings: list[Callable[[str], object]] = [str, str.casefold, number]
    for wanted, same in product([tidy(str(positive)), unquoted(positive)], readings):
        if same(wanted) is not None and same(wanted) in (found := [same(name) for name in classes]):
            return found.index(same(wanted))
    cause = tr(
        "“{positive}” is not a class of “{column}”. Its classes are {classes}.",
        positive=positive,
        column=target.name,
        classes=listed(classes),
    )
    raise TableError(cause, positive=classes)
