"""From named columns of text to a Table, by the learner's choices or by guesses."""

from collections.abc import Iterable
from itertools import chain, compress, islice
from typing import NamedTuple

import numpy as np

from ..._language import tr
from .arrays import encode_features, encode_label, find_classes
from .cells import GAPS, find_gaps, guess_decimal, is_value
from .choices import Key, choose_features, choose_label, choose_text, doubt_ids, named, several
from .columns import Column, Schema
from .grid import Contents
from .report import Report
from .rows import choose_rows
from .table import Table


class Choices(NamedTuple):
    """The arguments that say what X and y are. A second file takes them all from the first."""

    label: Key | None
    columns: Iterable[Key] | None
    positive: str | float | None
    categorical: Iterable[Key] | None
    text: Key | None
    continuous: bool | None
    schema: Schema | None


def tabulate(contents: Contents, choices: Choices, like: Table | None) -> Table:
    names, report, lines = contents.names, contents.report, np.array(list(contents.rows))
    categorical = contents.categorical if choices.categorical is None and not like else several(choices.categorical)
    forced = [named(key, names) for key in categorical if not like or key in names]
    report.arguments["categorical"] = forced or None
    table = _read_columns(contents, forced, like)
    if like and like.label not in table:
        target = table[like.label] = Column(like.label, [""] * len(lines), {""}, None, True, False)
    else:
        # In a MATLAB file, the label also answers to its variable's name.
        usual = choices.label in (None, *report.arguments.get("variables", [])[-1:])
        target = choose_label(table, contents.label if usual and contents.label else choices.label, report)
    _apply_schema(table, target, forced, choices)

    columns = None if choices.columns is None else [named(key, names) for key in several(choices.columns)]
    if columns is None and contents.whole and choices.text is None:
        columns = [name for name in names if name != target.name]
    if text := choose_text(table, target, choices.text, columns, forced):
        features = [Column(text, table[text].cells, {""}, None, True, False)]  # "?" is a message like any other
        report.note(tr("“{text}” is kept as text: X holds a string for each row.", text=text), text=[text])
    else:
        features = choose_features(table, target, columns and list(dict.fromkeys(columns)), forced, report)
    for column in [target, *features]:
        column.explain(lines, report)
    if not like:
        doubt_ids(features, report)

    used = [column.name for column in features]
    needed, removable = (features, []) if like else ([target, *features], used)
    kept, dropped = choose_rows(needed, lines, removable, report.arguments.get("missing", GAPS), report)
    X, feature_names, encoded, schema = _as_text(features[0], kept) if text else encode_features(features, kept, report)
    values = find_classes(target, kept & target.present, choices.continuous, report)
    y, classes = encode_label(target, kept, values, choices.positive, report)
    words = all(isinstance(value, str) for value in values.values())
    arguments = {
        "label": target.name,
        "columns": used,
        "positive": classes[1] if len(classes) == 2 else None,
        "text": text,
        "continuous": choices.continuous if classes else True,
        **report.arguments,
        "schema": {**schema, target.name: (list(values) if words else values) or target.unit},
    }
    return Table(
        X=X,
        y=y,
        feature_names=feature_names,
        notes=report.notes,
        name=report.name,
        column_names=names,
        label=target.name,
        columns=used,
        classes=classes,
        continuous=not classes,
        encoded=encoded,
        lines=lines[kept],
        arguments={argument: value for argument, value in arguments.items() if value is not None},
        text=text,
        unit=target.unit,
        rows=contents.rows,
        ids=[name for name in names if name not in (target.name, text) and _holds_ids(table[name], like)],
        dropped=dropped,
        labelled=target.present[kept],
    )


def _read_columns(contents: Contents, forced: list[str], like: Table | None) -> dict[str, Column]:
    arguments, rows = contents.report.arguments, contents.rows.values()
    decimal = _decimal(set(islice(chain.from_iterable(rows), 100_000)), like, contents.report)
    gaps = find_gaps(arguments.get("missing", GAPS), rows, decimal or ".")
    return {
        name: Column(name, cells, gaps, decimal, name in forced, arguments.get("merge_spellings", True))
        for name, cells in zip(contents.names, zip(*rows, strict=True), strict=True)
    }


def _decimal(sample: set[str], like: Table | None, report: Report) -> str | None:
    separator = report.arguments.get("separator")
    usual = like.arguments.get("decimal") if like and like.arguments.get("separator") == separator else None
    decimal = report.arguments["decimal"] = report.arguments.get("decimal") or guess_decimal(sample, separator, usual)
    if decimal == "," or (decimal and any("," in cell and is_value(cell) for cell in sample)):
        mark = tr("The decimal mark is a comma.") if decimal == "," else tr("The decimal mark is a point.")
        report.note(mark, decimal=[".", ","])
    return decimal


def _apply_schema(table: dict[str, Column], target: Column, forced: list[str], choices: Choices) -> None:
    """Where a learner has changed another argument since the schema was recorded, that argument wins."""
    for key, entry in (choices.schema or {}).items():
        column = table[named(key, list(table))]
        no_classes = isinstance(entry, dict) and (choices.continuous or column is not target)
        if isinstance(entry, list) or not (column.name in forced or no_classes):
            column.conform(entry)


def _as_text(column: Column, kept: np.ndarray) -> tuple[np.ndarray, list[str], dict[str, list[int]], Schema]:
    return np.array(list(compress(column.cells, kept)), object), [column.name], {}, {}


def _holds_ids(column: Column, like: Table | None) -> bool:
    """A second file may be too short to tell."""
    return column.name in like.ids if like and column.name in like.column_names else column.holds_ids
