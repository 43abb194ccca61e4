"""The record of one reading: a note on each guess, a refusal if need be, and the arguments that would change either."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from ..._language import commas, sentences, tr, tr_n

Cures = dict[str, list]  # for an argument of load_table, the values worth trying


class Note(str):
    """A remark on one guess. `reason` is its text without the arguments in brackets, and `argument` is the first."""

    reason: str
    cures: Cures
    argument: str | None = None
    warning: bool = False


class TableError(ValueError):
    """A refusal. `reason` leaves out the `hint` on what to type, for a screen that offers the `cures` itself."""

    def __init__(self, reason: str, hint: str = "", /, **cures: list) -> None:
        super().__init__(sentences(reason, hint))
        self.reason, self.cures = reason, _offered(cures)
        self.notes: list[Note] = []
        self.arguments: dict[str, Any] = {}


@dataclass
class Report:
    name: str
    notes: list[Note] = field(default_factory=list)
    arguments: dict[str, Any] = field(default_factory=dict)

    def note(self, text: str, /, warning: bool = False, **cures: list) -> None:
        cures = _offered(cures)
        note = Note(sentences(text, f"[{'=, '.join(cures)}=]") if cures else text)
        note.reason, note.cures, note.argument, note.warning = text, cures, next(iter(cures), None), warning
        self.notes.append(note)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Give a refusal the guesses that led to it. The wrong sheet can be the cause of any."""
        try:
            yield
        except TableError as error:
            error.notes, error.arguments = self.notes, self.arguments
            for note in self.notes:
                if note.argument in ("sheet", "variables"):
                    error.args = (sentences(str(error), note),)
                    error.reason, error.cures = sentences(error.reason, note.reason), error.cures | note.cures
            raise


def _offered(cures: Cures) -> Cures:
    return {argument: choices for argument, choices in cures.items() if choices}


def listed(words: Collection[str], most: int = 12) -> str:
    """“a”, “b” and 3 more"""
    return first_few([f"“{short(word)}”" for word in words], most)


def short(word: str) -> str:
    return word if len(word) <= 60 else word[:59] + "…"


def first_few(items: Sequence[str], most: int) -> str:
    shown = commas(items[:most])
    return tr("{items} and {n} more", items=shown, n=len(items) - most) if len(items) > most else shown


def row_count(n: int) -> str:
    """For a message with two counts, whose form cannot depend on both."""
    return tr_n("{n:,} row", "{n:,} rows", n)


def spans(lines: Iterable[int], most: int = 20) -> str:
    """lines 2–4, 9"""
    numbers = sorted(lines)
    runs = [[line for _, line in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    shown = commas(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs[:most])
    if rest := sum(map(len, runs[most:])):
        return tr("lines {lines} and {n:,} more", lines=shown, n=rest)
    return tr_n("line {lines}", "lines {lines}", len(numbers), lines=shown)
