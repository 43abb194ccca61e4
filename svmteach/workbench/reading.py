"""A learner's file, how they have asked for it to be read, and what came of that."""

import io
import re
from inspect import signature
from typing import Any

from .._language import tr
from ..data.tables import Table, TableError, column_names, load_table
from ..data.tables.cells import GAPS
from ..data.tables.report import Note
from .remarks import WHICH_TABLE, Remark

LAYOUT = signature(column_names).parameters
WITHIN_A_SHEET = "header", "skip", "categorical"
TYPED = "missing", "skip", "categorical", "separator", "variables"


def parse(argument: str, text: str) -> Any:
    """The value that a field's text stands for."""
    if argument == "separator":
        return text.replace("\\t", "\t") or None
    text = text.replace("；", ";")  # as a Chinese or Japanese keyboard types it
    if argument == "skip":
        if not re.fullmatch(r"[\s,，、;]*(\d{1,9}([\s,，、;]+|$))*", text):
            raise TableError(tr("Give the number of each line to skip, as in 1; 2; 154."))
        return [int(line) for line in re.findall(r"\d+", text)]
    return [word.strip() for word in text.split(";") if word.strip()]


class Reading:
    """After `load` there is either a `table` or a `problem`."""

    def __init__(self, name: str, content: bytes, **options: Any) -> None:
        self.name, self.content, self.options = name, content, options
        self.table: Table | None = None
        self.problem: Remark | None = None
        self.notes: list[Note] = []
        self._guessed: dict[str, Any] = {}

    @property
    def in_force(self) -> dict[str, Any]:
        return self.options | self._guessed

    def fields(self) -> dict[str, str]:
        """The arguments that a learner can type, as far as this kind of file has them."""
        known = {"missing": GAPS, "skip": [], "categorical": []} | self.in_force
        offered = self.problem.cures if self.problem else {}
        return {
            key: "; ".join(map(str, known.get(key, []))).replace("\t", "\\t")
            for key in TYPED
            if key in known or key in offered
        }

    def choose(self, argument: str, value: Any) -> None:
        """None leaves it to be guessed."""
        stale = (argument, *(WITHIN_A_SHEET if argument in WHICH_TABLE else ()))
        self.options = {key: old for key, old in self.options.items() if key not in stale}
        if value is not None:
            self.options[argument] = value
        if (argument, value) == ("header", False) and "skip" in self._guessed:
            self.options["skip"] = self._guessed["skip"]  # or the row would be taken for a title next

    def names(self) -> list[str]:
        """Of the columns. There are none if the file cannot be laid out as a table, and then `load` says why."""
        layout = {key: value for key, value in self.options.items() if key in LAYOUT}
        try:
            return column_names(io.BytesIO(self.content), name=self.name, **layout)
        except TableError:
            return []

    def load(self, **arguments: Any) -> Table | None:
        try:
            self.table = load_table(io.BytesIO(self.content), name=self.name, **self.options, **arguments)
            self.problem, self.notes = None, self.table.notes
            self._guessed = {**self.table.arguments, "continuous": self.table.continuous}
        except TableError as error:
            self.table, self.problem, self.notes = None, Remark(error.reason, error.cures), error.notes
            self._guessed = {key: value for key, value in error.arguments.items() if value is not None}
        return self.table
