"""Finding the table among the rows: its header, and the titles, units and totals around it."""

import re
from collections.abc import Collection
from itertools import islice
from statistics import median_high, mode

from ..._language import tr, tr_n
from .cells import is_value
from .formats.delimited import SEPARATORS
from .grid import Contents, Rows, default_name
from .header import has_header, has_words_above_numbers, line_of_names, unnamed_label, variety
from .report import Report, TableError, spans
from .shapes import BLANK, filled_cells, reach, value_columns, values_and_words
from .source import check_cells

_RULE = re.compile(r"[-=_*+:|]{3,}")
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|mean|average|合计|总计|平均值?)[:：]?", re.IGNORECASE)


def find_table(
    rows: Rows, header: bool | None, skip: Collection[int] | None, known: list[str], report: Report
) -> Contents:
    """The names of the columns, and the rows of data, each with a cell for every name.

    `known` holds the names of a first table's columns, if this is a second file. It may be a single row or column.
    """
    skipped = set(skip or ())
    rows = {line: row for line, row in rows.items() if any(row) and line not in skipped}
    if not rows:
        raise TableError(tr("{file} is empty.", file=report.name))
    all_lines, separator = set(rows), report.arguments.get("separator")
    heading = line_of_names(rows, known) if known and header is not False else 0
    if skip is None:
        rows = _trim(
            {line: row for line, row in rows.items() if line >= heading}, header, heading, bool(known), separator
        )
    top = next(iter(rows))
    if header is None:
        sample = list(islice(rows.values(), 500))
        header = top == heading or has_words_above_numbers(sample) if known else has_header(sample)
    report.arguments |= {"header": header, "skip": sorted(skipped | (all_lines - set(rows)))}
    if report.arguments["skip"]:
        report.note(
            tr("Skipped as titles, remarks or totals: {lines}.", lines=spans(report.arguments["skip"])), skip=[[]]
        )
    names = rows.pop(top) if header else []
    report.note(
        tr("Line {line} names the columns.", line=top) if header else tr("No line names the columns."),
        header=[True, False],
    )
    if not rows:
        raise TableError(
            tr("{file} has only one row. It needs a row for each example, below any header.", file=report.name)
        )
    if (unnamed := unnamed_label(names, list(rows.values()), separator)) is not None:
        names.insert(unnamed, default_name(unnamed))
        doubt = tr(
            "Line {line} is one name short, so it is taken to leave out the classes, in “{column}”.",
            line=top,
            column=names[unnamed],
        )
        report.note(doubt, warning=True, skip=[sorted([*report.arguments["skip"], top])])
    names, rows = _square(names, top, rows, report)
    if len(names) < 2 and not known:
        raise TableError(
            tr("{file} seems to have one column, but a label and at least one feature are needed.", file=report.name),
            tr('If something unusual separates the cells, name it, as in separator=":".') if separator else "",
            separator=list(SEPARATORS) if separator else [],
        )
    return Contents(names, rows, report, None if unnamed is None else names[unnamed])


def _trim(rows: Rows, header: bool | None, heading: int, second: bool, separator: str | None) -> Rows:
    """The header, if there is one, and the data. `heading` is the header's line if that is known, and otherwise 0."""
    sample = list(islice(rows.values(), 200))[-100:]
    length, filled = mode(map(len, reversed(sample))), median_high(map(filled_cells, sample))
    columns = value_columns(sample)

    def is_wide(row: list[str]) -> bool:
        return filled_cells(row) >= 2 and (2 * filled_cells(row) > filled or reach(row) == length)

    def is_remark(row: list[str]) -> bool:
        if row[0].startswith("#") and row[0].casefold() not in BLANK and len(row) != length:
            return not (row[0] == "#" and len(row) == length + 1 and row is sample[0])  # numpy's header
        return _RULE.match(row[0] or row[-1]) is not None and _RULE.fullmatch("".join(row)) is not None

    def is_data(row: list[str]) -> bool:
        values, words = values_and_words(row, columns)
        return is_wide(row) and not words and (values > 0 if columns else len(row) >= length)

    lines = [line for line, row in rows.items() if not is_remark(row)]
    start = next((i for i, line in enumerate(lines[:100]) if is_data(rows[line])), None)
    if start is None:
        return rows
    wide = [line for line in lines[:start] if is_wide(rows[line]) and header is not False]
    above = [line for line in wide if reach(rows[line]) - (rows[line][0] == "#") <= length <= len(rows[line])]
    above = above or [line for line in wide if line + 1 == lines[start] and filled_cells(rows[line]) > 2]
    if not above and wide and separator != " " and not any(" " in cell or is_value(cell) for cell in rows[wide[-1]]):
        above = wide[-1:] * (
            unnamed_label(rows[wide[-1]], [rows[line] for line in lines[start:]], separator) is not None
        )
    top = heading or max(reversed(above), key=lambda line: variety(rows[line]), default=0)
    names = rows.get(top)
    # A first row of data may have gaps or a slip in it; a row of units has no numbers at all.
    early = [line for line in lines[:start] if top and line > top and values_and_words(rows[line], columns)[0]]
    if second:  # every row is owed a prediction or a reason, so one word among the numbers does not make it units
        whole = (
            line for line in lines[:start] if line > top and len(rows[line]) == length and (top or is_wide(rows[line]))
        )
        early = sorted({*early, *(line for line in whole if values_and_words(rows[line], columns)[1] < 2)})
    body = [line for line in early + lines[start:] if rows[line] != names]

    def is_footer(row: list[str]) -> bool:
        first = next(cell for cell in row if cell)
        if _TOTAL.fullmatch(first):
            return sum(first in rows[line] for line in body) == 1
        owed = second and len(row) == length
        return not owed and not is_wide(row) and not values_and_words(row, columns)[0]

    while len(body) > 1 and is_footer(rows[body[-1]]):
        body.pop()
    return {line: rows[line] for line in [top, *body] if line}


def _square(names: list[str], top: int, rows: Rows, report: Report) -> tuple[list[str], Rows]:
    """Line the cells up under the names, or say which line does not fit."""
    spaced = report.arguments.get("separator") == " "
    length, extent = mode(map(len, rows.values())), median_high(map(reach, rows.values()))
    if names and names[0].startswith("# " if not spaced else "#") and (not spaced or len(names) > length):
        names = names[1:] if spaced else [names[0][2:], *names[1:]]  # numpy writes "# " before its header
    firsts = [row[0] for row in rows.values()]
    counting = firsts == [str(i + 1) for i in range(len(rows))]
    if len(names) == extent - 1 and (counting or (len(set(firsts)) == len(rows) and not any(map(is_value, firsts)))):
        names = ["", *names]  # R gives its row names no heading
    allowed = len(names) or length
    if names and (allowed < extent or (spaced and allowed > length)):
        names_above = tr_n("{n:,} name", "{n:,} names", allowed)
        skip = sorted([*report.arguments["skip"], top])
        raise TableError(
            tr(
                "Line {line} has {names}, but the rows below have {cells}. Put quotes around any name or number "
                "that contains the separator.",
                line=top,
                names=names_above,
                cells=_cell_count(length),
            ),
            tr("If that line is a title, use skip={skip}.", skip=skip),
            skip=[skip],
        )
    for line, row in rows.items():
        too_long = len(row) > max(allowed, length) and reach(row) > (reach(names) or extent)
        if too_long or reach(row) > allowed or (spaced and len(row) < allowed):
            columns = tr_n("{n:,} column", "{n:,} columns", allowed)
            skip = sorted([*report.arguments["skip"], line])
            raise TableError(
                tr(
                    "Line {line} has {cells}, but the table has {columns}. Put quotes around any cell that contains "
                    "the separator, and write NA in a gap.",
                    line=line,
                    cells=_cell_count(len(row)),
                    columns=columns,
                ),
                tr("Or leave the line out with skip={skip}.", skip=skip),
                skip=[skip],
            )
    width = max(reach(names), *map(reach, rows.values()))
    check_cells(width * len(rows))
    if short := [line for line, row in rows.items() if len(row) < width]:
        report.note(tr("Too few cells on {lines}; the last ones were taken to be gaps.", lines=spans(short)))
    unique: dict[str, None] = {}
    for i, name in enumerate((names + [""] * width)[:width]):
        name = name or default_name(i)
        while name in unique:
            name += f" ({default_name(i)})"
        unique[name] = None
    return list(unique), {line: (row + [""] * (width - len(row)))[:width] for line, row in rows.items()}


def _cell_count(n: int) -> str:
    return tr_n("{n:,} cell", "{n:,} cells", n)
