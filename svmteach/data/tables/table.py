"""What load_table returns."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape
from typing import Any

import numpy as np

from ..._arrays import Array
from ..._language import tr, tr_later, tr_n
from .report import Note, row_count
from .rows import Reason

_KEY = tr_later("In brackets: the argument of load_table that changes each choice.")


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """A file made ready for an SVM, with notes on how. docs/tables.md describes each attribute."""

    X: Array
    y: Any  # an array, but None for a second file that has no labels
    feature_names: list[str]
    notes: list[Note]
    name: str
    column_names: list[str]
    label: str
    columns: list[str]
    classes: list[str]
    continuous: bool
    encoded: dict[str, list[int]]
    lines: np.ndarray
    arguments: dict[str, Any]
    text: str | None = None
    unit: str = ""
    rows: dict[int, list[str]] = field(default_factory=dict)
    ids: list[str] = field(default_factory=list)
    dropped: dict[int, Reason] = field(default_factory=dict)
    labelled: np.ndarray = field(default_factory=lambda: np.ones(0, bool))

    def class_names(self, y: Iterable) -> list[str]:
        """The name of the class behind each value of y, such as a model's predictions."""
        if self.continuous:
            raise ValueError(tr("“{label}” is a measurement, so it has no classes.", label=self.label))
        entry = self.arguments["schema"][self.label]
        values = [-1, 1] if len(self.classes) == 2 else entry.values() if isinstance(entry, dict) else entry
        names = dict(zip(values, self.classes, strict=True))
        return [names[value] for value in y]

    def _heading(self) -> str:
        rows = row_count(len(self.X))
        if self.text:
            return tr("{file}: {rows}, as text", file=self.name, rows=rows)
        return tr_n(
            "{file}: {rows}, {n:,} feature",
            "{file}: {rows}, {n:,} features",
            self.X.shape[1],
            file=self.name,
            rows=rows,
        )

    def _sentences(self) -> list[str]:
        return [tr("Warning: {note}", note=note) if _warns(note) else note for note in self.notes]

    def __repr__(self) -> str:
        return "\n".join([self._heading(), *(f"- {note}" for note in self._sentences()), tr(_KEY)])

    def _repr_html_(self) -> str:
        items = "".join(
            f"<li><b>{escape(sentence)}</b></li>" if _warns(note) else f"<li>{escape(sentence)}</li>"
            for note, sentence in zip(self.notes, self._sentences(), strict=True)
        )
        html = f"<div><b>{escape(self._heading())}</b><ul>{items}</ul><small>{escape(tr(_KEY))}</small></div>"
        return html.replace("$", "<span>$</span>")  # MathJax looks for pairs within one element


def _warns(note: str) -> bool:
    """A table that version 0.1.0 pickled has plain strings."""
    return isinstance(note, Note) and note.warning
