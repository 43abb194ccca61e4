"""A model's answers for a file, written beside that file's own rows."""

import os
import re
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from .._language import tr, tr_as
from .spreadsheet import as_text, csv_bytes
from .tables import Table

# A spreadsheet shows these as they are written. It would spoil 007, 12E3, or an ID of over 15 digits.
PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?([eE][-+][0-9]+)?")


def save_predictions(path: str | os.PathLike[str], table: Table, predictions: ArrayLike) -> Path:
    """Write a CSV file with every row of the table's file, and beside each its prediction or the reason for none.

    `predictions` is what the model returned for table.X. No file is overwritten: if out.csv exists, the new one is
    out_2.csv. Returns the path that was written.
    """
    content = csv_bytes(map(_guarded, row) for row in listing(table, predictions))
    wanted = written = Path(path).expanduser()
    for number in count(2):
        try:
            with written.open("xb") as file:
                file.write(content)
            break
        except FileExistsError:
            written = wanted.with_stem(f"{wanted.stem}_{number}")
    return written


def listing(table: Table, predictions: ArrayLike) -> list[list[str]]:
    """A header, and for each row its line, its IDs, its prediction, the reason for none, and its other cells."""
    values = np.asarray(predictions)
    if values.shape != (len(table.lines),):
        raise ValueError(
            tr(
                "{file} has {rows:,} rows to predict, but the predictions have the shape {shape}. Give what "
                "model.predict returns for this table's X.",
                file=table.name,
                rows=len(table.lines),
                shape=values.shape,
            )
        )
    named = [f"{value:z.10g}" for value in values] if table.continuous else table.class_names(values)
    answers = dict(zip(table.lines.tolist(), named, strict=True))
    names = table.column_names
    ids = [names.index(name) for name in table.ids]
    others = [k for k in range(len(names)) if k not in ids]

    def arranged(line: str, answer: str, reason: str, cells: list[str]) -> list[str]:
        return [line, *(cells[k] for k in ids), answer, reason, *(cells[k] for k in others)]

    headings = tr_as("of a file", "line"), tr("predicted {label}", label=table.label), tr("why not predicted")
    ours = [_unlike(names, name) for name in headings]
    return [
        arranged(ours[0], ours[1], ours[2], names),
        *(
            arranged(str(line), answers.get(line, ""), str(table.dropped.get(line, "")), cells)
            for line, cells in table.rows.items()
        ),
    ]


def _unlike(taken: list[str], name: str) -> str:
    return _unlike(taken, name + "_") if name in taken else name


def _guarded(cell: str) -> str:
    return cell if PLAIN_NUMBER.fullmatch(cell) else as_text(cell)
