"""Reading a learner's notebook without running it."""

import contextlib
import json
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from .._language import tr

# In a notebook's metadata, under "svmteach". Copies outlive releases, so this mark never changes.
SOLVED = {"edition": "solved"}
CHECK = re.compile(r"\bcheck\(\W*(\w+)\W*\)")


class UnreadableError(Exception):
    """A file that is no notebook. The message says why."""


@dataclass(frozen=True)
class Cell:
    """`number` counts cells of every kind, from 1."""

    number: int
    source: str
    exercise: bool
    id: str = ""
    checked_below: frozenset[str] = frozenset()  # by later cells, with no other definition in between

    @property
    def functions(self) -> list[str]:
        """Found by pattern, so that a syntax error does not hide them."""
        return re.findall(r"^\s*def\s+(\w+)", self.source, re.MULTILINE)

    @property
    def asks_for(self) -> list[str]:
        """The functions that it sets as exercises, by its tag or by checking them."""
        checked = self.checked_below.union(CHECK.findall(self.source))
        return [name for name in self.functions if self.exercise or name in checked]


@dataclass(frozen=True)
class Notebook:
    """`cells` are its code cells, and `texts` its Markdown and raw ones."""

    path: Path
    cells: list[Cell]
    solved: bool
    texts: list[Cell] = field(default_factory=list)


def read(path: Path) -> Notebook:
    try:
        return parse(path.read_bytes(), path)
    except OSError as error:
        raise UnreadableError(tr("it cannot be opened ({error})", error=error.strerror)) from error


def parse(content: bytes, path: Path) -> Notebook:
    """More forgiving than nbformat, since a stray field should not cost anybody their marks."""
    try:
        stored = json.loads(content)
        cells, texts = [], []
        for number, cell in enumerate(stored["cells"], start=1):
            if cell["cell_type"] == "code":
                cells.append(Cell(number, _text(cell["source"]), "exercise" in _tags(cell)))
            else:
                with contextlib.suppress(KeyError, TypeError):
                    texts.append(Cell(number, _text(cell["source"]), exercise=False, id=str(cell.get("id", ""))))
        return Notebook(
            path, _with_later_checks(cells), (stored.get("metadata") or {}).get("svmteach") == SOLVED, texts
        )
    except (ValueError, RecursionError) as error:
        raise UnreadableError(tr("it is corrupt, or no notebook ({error})", error=error)) from error
    except (KeyError, TypeError, AttributeError) as error:
        raise UnreadableError(tr("it is JSON, but has no list of cells as a notebook has")) from error


def _with_later_checks(cells: list[Cell]) -> list[Cell]:
    found, checked = [], frozenset[str]()
    for cell in reversed(cells):
        found.append(replace(cell, checked_below=checked))
        checked = checked.union(CHECK.findall(cell.source)).difference(cell.functions)
    return found[::-1]


def _text(lines: str | list[str]) -> str:
    return "".join(lines).replace("\r\n", "\n")


def _tags(cell: dict) -> list[str]:
    return (cell.get("metadata") or {}).get("tags") or []
