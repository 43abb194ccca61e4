"""Text with a separator between its cells: CSV, TSV and their kin."""

import csv
import re
from collections import Counter
from typing import Any

from ...._language import tr, tr_later
from ..cells import is_value, tidy
from ..grid import Rows
from ..report import Report, TableError
from ..source import check_cells
from ..table import Table

SEPARATORS = {
    "\t": tr_later("Cells are separated by tabs."),
    ";": tr_later("Cells are separated by semicolons."),
    ",": tr_later("Cells are separated by commas."),
    "，": tr_later("Cells are separated by Chinese commas."),
    "|": tr_later("Cells are separated by bars."),
    " ": tr_later("Cells are separated by spaces."),
}
_NO_QUOTES = {"quoting": csv.QUOTE_NONE}


def read_delimited(text: str, separator: str | None, like: Table | None, report: Report) -> Rows:
    if hint := re.match(r'"?sep=(.)"?\n', text):  # Excel's way to name the separator
        text, separator = text[hint.end() - 1 :], separator or hint[1]
    lines = text.split("\n")
    if separator is None:
        sample = [line[:20_000] for line in lines if line.strip() and not line.startswith("# ")][:60]
        separator = _separator(sample, like.column_names if like else [])
        if like and _is_one_column(sample, separator, like):
            quoting = _NO_QUOTES if like.arguments.get("separator") == "\t" else {}
            report.note(tr("Each line is one cell."), separator=list(SEPARATORS))
            return _rows(lines, "\x1f", quoting)
    elif not isinstance(separator, str) or len(separator) != 1 or separator in '"\r\n':
        raise TableError(
            tr(
                'separator must be one character, such as ";", "\\t" or " ", but it is {separator}.',
                separator=repr(separator),
            )
        )
    report.arguments["separator"] = separator
    unusual = tr("Cells are separated by {mark}.", mark=repr(separator))
    report.note(tr(SEPARATORS[separator]) if separator in SEPARATORS else unusual, separator=list(SEPARATORS))
    check_cells(sum(len(line.split(separator.strip(" ") or None)) for line in lines))
    return _rows(lines, separator, _quoting(lines, separator))


def _rows(lines: list[str], separator: str, quoting: dict) -> Rows:
    check_cells(len(lines))
    rows, line = {}, 1
    reader = _split(lines, separator, **quoting)
    try:
        for cells in reader:
            if reader.line_num > line:  # a cell of several lines, or a stray quote that has swallowed rows
                list(_split(lines[line - 1 : reader.line_num], separator, **quoting, strict=True))
            if cells:
                rows[line] = [tidy(cell) for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        if len(lines[line - 1]) > csv.field_size_limit():
            raise TableError(
                tr("Line {line} has a cell of over {limit:,} characters.", line=line, limit=csv.field_size_limit())
            ) from error
        raise TableError(
            tr('Line {line} opens a quotation mark (") that is not closed. Close or remove it.', line=line)
        ) from error
    return rows


def _split(lines: list[str], separator: str, **dialect: Any) -> Any:
    ended = (f"{tidy(line) if separator == ' ' else line}\n" for line in lines)
    return csv.reader(ended, delimiter=separator, skipinitialspace=True, **dialect)


def _quoting(lines: list[str], separator: str) -> dict:
    """How the file departs from the usual double quotes, found by letting the csv module try them."""

    def opening(mark: str) -> list[int]:
        pattern = re.compile(rf"(?:^|{re.escape(separator)}) ?{mark}")
        return [i for i, line in enumerate(lines) if mark in line and pattern.search(line)]

    def parses(line: str, **dialect: str) -> bool:
        try:
            return bool(list(_split([line], separator, strict=True, **dialect)))
        except csv.Error:
            return False

    def is_stray(i: int, width: int) -> bool:
        """Whether a quote that is left open joins two whole rows. A cell of several lines leaves one short."""
        pair = [lines[i][:50_000], next((lines[j][:50_000] for j in range(i + 1, len(lines)) if lines[j].strip()), "")]
        whole = all(line.count(separator) + 1 == width for line in pair if line)
        alone, together = (next(_split(some, separator)) for some in (pair[:1], pair))
        return whole and alone[-1].endswith("\n") and len(together) <= width

    if double := opening('"'):
        # Only among tabs and bars is it usual to quote nothing. Elsewhere an open quote is a slip, and is reported.
        width = 1 + max(line.count(separator) for line in lines)
        return _NO_QUOTES if separator in "\t|" and any(is_stray(i, width) for i in double) else {}
    single = [lines[i] for i in opening("'")]
    weka = {"quotechar": "'"} | ({"escapechar": "\\"} if any("\\'" in line for line in single) else {})
    return weka if single and all(parses(line, **weka) for line in single) else {}


def _separator(sample: list[str], known: list[str]) -> str:
    """The one that finds the first table's names, or else fits best. Sniffers trip on titles and decimal commas."""
    tabs = {line.count("\t") if "\t" in line.strip() else 0 for line in sample[len(sample) // 4 :]}
    # Where tabs alone make even columns, a space belongs to its cell. So it does in "3.5 kg,red,cat".
    within_cells = (len(tabs) == 1 and 0 not in tabs) or any(_fits_a_header(sample, mark) for mark in ";,，|")
    candidates = [candidate for candidate in SEPARATORS if candidate != " " or not within_cells]
    return max(candidates, key=lambda mark: (max(1, _names_found(sample, mark, known)), _fit(sample, mark)))


def _fits_a_header(lines: list[str], separator: str) -> bool:
    """Whether a line of names has this separator as often as most lines do. A decimal comma does not count."""
    words = [line.split()[:30] for line in lines]
    counts = [sum(word.count(separator) for word in row if separator in word and not is_value(word)) for row in words]
    names = {n for n, row in zip(counts, words, strict=True) if n and not any(map(is_value, row))}
    return any(2 * counts.count(n) > len(counts) for n in names)


def _fit(lines: list[str], separator: str) -> float:
    """How well a separator cuts lines into rows of one length, and cells into numbers."""
    rows = [row for line in lines for row in _split([line], separator) if len(row) > 1]
    cells = [cell.strip() for row in rows for cell in row[:30] if cell.strip()]
    if not cells:
        return 0
    return max(Counter(map(len, rows)).values()) * (1 + sum(map(is_value, cells)) / len(cells))


def _names_found(lines: list[str], separator: str, known: list[str]) -> int:
    """The most of these names on one line, where they are at least a third of it and not two words of a sentence."""
    names = {name.casefold() for name in known}
    rows = ([tidy(cell).casefold() for cell in row] for line in lines if names for row in _split([line], separator))
    return max((n for row in rows if 3 * (n := len(names.intersection(row))) >= len(row) > 1), default=0)


def _is_one_column(sample: list[str], separator: str, like: Table) -> bool:
    """Whether a second file holds the first's only feature and no more, so that a message's commas are its own."""
    if len(like.columns) > 1 or (separator != " " and _names_found(sample, separator, like.columns)):
        return False
    rows = [[tidy(cell) for cell in row] for line in sample for row in _split([line], separator)]
    if like.text and separator != "\t":
        labels = {*like.classes, "", "?"}
        labelled = sum(not labels.isdisjoint(row) for row in rows if len(row) > 1)
        return separator == " " or 2 * labelled <= len(rows)
    return any(len(row) == 1 for row in rows[len(rows) // 2 :]) or [like.columns[0]] in rows
