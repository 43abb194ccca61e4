"""What a column holds, and whether it would make a feature."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import compress
from unicodedata import normalize

import numpy as np

from ..._language import tr
from .cells import DATE, GAPS_IN_NUMBERS, TWO_WAYS, number, split_unit
from .faults import Fault
from .grid import default_name
from .report import Report, TableError, first_few, listed, short

# How each column was read: the unit of its numbers, or its categories, or its classes and the number of each.
Schema = dict[str, str | list[str] | dict[str, float]]

MAX_CATEGORIES = 50
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|uuid)$|^id[\W_])|[a-z](Id|ID)$|编号|序号|学号|工号")
_COUNTER_NAME = re.compile(r"(^(index|row|#|unnamed: \d+)|(^|[\W_])(no|nr|number)\.?)$", re.IGNORECASE)
_MAYBE_ID_NAME = re.compile(r"((?<!ac)(?<!lip)(?<!sol)(?<!hum)(?<![au])id|code|key|serial|[号码])$", re.IGNORECASE)
_DATE_NAME = re.compile(r"(^|[\W_])(date|datetime|timestamp)($|[\W_])|日期", re.IGNORECASE)


class Column:
    """Either `numbers` or `words` maps each cell that can be read to what it means. Every other cell is a gap."""

    categories: dict | None = None  # each name and its value, if another table has settled them

    def __init__(
        self, name: str, cells: Sequence[str], gaps: Collection[str], decimal: str | None, as_text: bool, merge: bool
    ) -> None:
        self.name, self.cells, self.decimal, self.merge = name, cells, decimal, merge
        counts = Counter(cells)
        self.counts = Counter({cell: n for cell, n in counts.items() if cell.casefold() not in gaps})
        self.written_gaps = [cell for cell in counts if cell and cell not in self.counts]
        self.numbers, self.unit = ({}, "") if as_text else self._read_numbers()
        spellings: dict[str, str] = {}
        self.words = {
            cell: spellings.setdefault(self._fold(cell), cell)
            for cell, _ in ([] if self.numbers else self.counts.most_common())
        }

    def conform(self, entry: str | list[str] | dict[str, float]) -> None:
        """Read the cells as another table's were read, whatever they look like here."""
        self.numbers, self.words, self.unit = {}, {}, ""
        if isinstance(entry, list):
            self.categories = dict(zip(entry, entry, strict=True))
            known = {key: word for word in entry for key in reversed(self._keys(word))}
            found = {cell: [known[key] for key in self._keys(cell) if key in known] for cell in self.counts}
            self.words = {cell: words[0] for cell, words in found.items() if words}
            return
        self.unit = entry if isinstance(entry, str) else max(split_unit(name)[1] for name in entry)
        for cell in self.counts:
            digits, unit = split_unit(cell)
            if (value := number(digits if unit == self.unit else cell, self.decimal or ".")) is not None:
                self.numbers[cell] = value
        if isinstance(entry, dict):
            self.categories, values = entry, set(entry.values())
            self.numbers = {cell: value for cell, value in self.numbers.items() if value in values}

    def _fold(self, cell: str) -> str:
        return normalize("NFKC", cell).casefold().rstrip(".。") if self.merge else cell

    def _keys(self, cell: str) -> list[tuple[str, object]]:
        """What two cells may share to be one category, the surest first. A spreadsheet saves 01 and 1.0 as 1."""
        value = number(cell, self.decimal or ".")
        return [("cell", cell), ("folded", self._fold(cell)), *([] if value is None else [("number", value)])]

    def _read_numbers(self) -> tuple[dict[str, float], str]:
        cells = [cell for cell in self.counts if cell.casefold() not in GAPS_IN_NUMBERS]
        total = sum(self.counts[cell] for cell in cells)
        numbers = {cell: value for cell in cells if (value := number(cell, self.decimal or ".")) is not None}
        unit = ""
        if len(numbers) < len(cells):
            parts = {cell: split_unit(cell) for cell in cells if cell not in numbers}
            units = [unit for _, unit in parts.values() if unit]
            if len(set(units)) == 1 and len(units) > max(len(numbers), 1):
                unit = units[0]
                values = {cell: number(digits, self.decimal or ".") for cell, (digits, _) in parts.items()}
                numbers |= {cell: value for cell, value in values.items() if value is not None}
        strays = total - sum(self.counts[cell] for cell in numbers)
        # A slip among numbers is rare. "3+" beside 0, 1 and 2 is no slip, but one of a few categories.
        categories = len(cells) <= 10 and strays > len(cells) - len(numbers)
        return ({}, "") if categories or strays > max(0.2 * total, total > 2) else (numbers, unit)

    @cached_property
    def present(self) -> np.ndarray:
        return np.fromiter(map((self.numbers or self.words).__contains__, self.cells), bool, len(self.cells))

    @cached_property
    def strays(self) -> dict[str, None]:
        """The cells that are not written as gaps, and yet cannot be used."""
        known = self.numbers or self.words
        gaps = GAPS_IN_NUMBERS if self.categories is None else ()
        return {cell: None for cell in self.counts if cell not in known and cell.casefold() not in gaps}

    def values(self, kept: np.ndarray) -> np.ndarray:
        return np.array(list(map((self.numbers or self.words).__getitem__, compress(self.cells, kept.tolist()))))

    @property
    def could_be_classes(self) -> bool:
        whole = not any(value % 1 for value in self.numbers.values())
        return 2 <= len(set((self.numbers or self.words).values())) <= 10 and whole and not self.fault

    @property
    def is_prose(self) -> bool:
        """Whether it holds sentences, which have spaces or are Chinese, and not codes."""
        sentences = sum(" " in cell or not cell.isascii() for cell in self.words)
        return self.fault is Fault.FREE_TEXT and 2 * sentences > len(self.words) and not _ID_NAME.search(self.name)

    @property
    def holds_ids(self) -> bool:
        codes = self.fault is Fault.FREE_TEXT and not self.is_prose
        return codes or self.fault in (Fault.IDS, Fault.ROW_NUMBERS) or self.may_be_ids

    @cached_property
    def may_be_ids(self) -> bool:
        """Whether whole numbers that are not left out behave as IDs do, under any name and from any start."""
        if len(self.numbers) < 5 or any(value % 1 for value in self.numbers.values()) or self.fault:
            return False
        values = self.values(self.present)
        if np.abs(values).max() > 2**53:  # no measurement is written out to so many digits
            return all(cell.isdigit() for cell in self.numbers)
        n, steps, distinct = len(values), np.diff(values), len(set(self.numbers.values()))
        if max(np.mean(steps == 1), np.mean(steps == -1)) > 0.8:  # it may start again with each class
            return True
        if distinct >= max(10, n / 3) and np.isin(steps, (0, 1)).all():  # each ID may have a few rows
            return True
        if n < 10 or distinct < 0.9 * n:
            return False
        if _MAYBE_ID_NAME.search(self.name) or (steps > 0).all() or (steps < 0).all():
            return True
        # Shuffled: as in the birthday problem, so many measurements in so small a range would not all differ.
        return distinct == n and np.prod(1 - np.arange(n) / (np.ptp(values) + 1)) < 1e-3

    def text_fault(self) -> Fault | None:
        """Why these words are not categories."""
        if self.categories is not None:
            return None
        distinct = len(set(self.words.values()))
        if 2 * sum(bool(DATE.fullmatch(cell)) for cell in self.words) > len(self.words):
            return Fault.DATES
        if distinct > min(MAX_CATEGORIES, max(3, 0.6 * self.counts.total())):
            mixed = 2 * sum(number(split_unit(cell)[0]) is not None for cell in self.words) > len(self.words)
            return Fault.MIXTURE if mixed else Fault.FREE_TEXT
        return None

    @cached_property
    def fault(self) -> Fault | None:
        """Why the column is left out unless it is asked for."""
        if 2 * self.present.sum() < len(self.cells):
            return Fault.GAPS if self.present.any() else Fault.EMPTY
        if self.words:
            if len(set(self.words.values())) == 1:
                return Fault.CONSTANT
            return self.text_fault() or (Fault.IDS if _ID_NAME.search(self.name) else None)
        values = self.values(self.present)
        if _DATE_NAME.search(self.name) and values.min() > 10_000:
            return Fault.DATES
        if (values % 1).any():
            return None
        distinct = len(self.numbers) / len(values)
        unnamed = self.name == default_name(0)
        steps = np.diff(values)  # a few rows may have been deleted since they were numbered
        enough = len(values) >= (5 if unnamed else 10)
        if enough and values[0] in (0, 1) and steps.min() > 0 and np.mean(steps == 1) > 0.8:
            return Fault.ROW_NUMBERS
        long_codes = unnamed and distinct > 0.9 and np.median(values) >= 100_000
        numbered = _COUNTER_NAME.search(self.name) and distinct > 0.4
        return Fault.IDS if _ID_NAME.search(self.name) or numbered or long_codes else None

    def explain(self, lines: np.ndarray, report: Report) -> None:
        """Note how a column in use was read, or refuse if its numbers could mean two things."""
        doubtful = (cell for cell in self.numbers if TWO_WAYS.fullmatch(split_unit(cell)[0]))
        if self.decimal is None and (cell := next(doubtful, None)):
            raise TableError(
                tr(
                    "“{cell}” on line {line}, in “{column}”, could be a decimal or a number in the thousands.",
                    cell=cell,
                    line=lines[self.cells.index(cell)],
                    column=self.name,
                ),
                tr('Name the decimal mark with decimal="." or decimal=",", or save the table as .xlsx.'),
                decimal=[".", ","],
            )
        as_text = [[*(report.arguments["categorical"] or ()), self.name]]
        if self.unit and any(split_unit(cell)[1] for cell in self.numbers):
            report.note(
                tr("“{column}” was read as numbers, without the unit “{unit}”.", column=self.name, unit=self.unit),
                categorical=as_text,
            )
        elif self.unit and self.numbers:
            report.note(
                tr("“{column}” has no unit here, and is taken to be in “{unit}”.", column=self.name, unit=self.unit),
                warning=True,
            )
        if self.categories is not None and self.strays:
            report.note(
                tr("Not seen in the first table's “{column}”: {cells}.", column=self.name, cells=listed(self.strays)),
                warning=True,
            )
        elif not self.words and (strays := [cell for cell in self.counts if cell not in self.numbers]):
            report.note(
                tr(
                    "“{column}” holds numbers, so these count as gaps: {cells}.",
                    column=self.name,
                    cells=listed(strays, 5),
                ),
                categorical=as_text,
            )
        if merged := [(cell, word) for cell, word in self.words.items() if cell != word]:
            pairs = [tr("“{cell}” as “{word}”", cell=short(cell), word=short(word)) for cell, word in merged]
            said = tr("In “{column}”, spellings were merged: {pairs}.", column=self.name, pairs=first_few(pairs, 5))
            report.note(said, merge_spellings=[True, False])
