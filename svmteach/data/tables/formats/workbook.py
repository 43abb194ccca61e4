"""What all workbooks share: choosing a sheet, merged cells, and the limits."""

import io
import re
import zipfile
from bisect import bisect_right
from functools import lru_cache

from ...._language import sentences, tr
from ..grid import Merged, Rows, spelt
from ..report import Report, TableError, listed
from ..source import SAVE_AS, check_cells, check_unpacked
from .sheets import Book, Sheet, open_ods, open_xls, open_xlsx

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ABOUT_THE_DATA = re.compile(r"code ?book|dictionary|read ?me|metadata|说明|字典", re.IGNORECASE)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def read_workbook(data: bytes, sheet: str | int | None, report: Report) -> Rows:
    titles: list[str] = []
    try:
        book = _open(data, report.name)
        titles = list(book)
        read = lru_cache(1)(lambda title: _rows(book[title](), report.name))
        if sheet is None:  # a cover sheet of notes, or a codebook, often comes first
            likely = sorted(titles, key=lambda title: bool(_ABOUT_THE_DATA.search(title)))
            tables = (title for title in likely if sum(sum(map(bool, row)) > 1 for row in read(title).values()) > 3)
            sheet = next(tables, titles[0])
        elif isinstance(sheet, int) and 0 <= sheet < len(titles):
            sheet = titles[sheet]
        elif sheet not in titles:
            if not (close := [title for title in titles if title.casefold() == str(sheet).casefold()]):
                raise TableError(
                    tr("There is no sheet {sheet}. The sheets are {sheets}.", sheet=repr(sheet), sheets=listed(titles)),
                    sheet=titles,
                )
            sheet = close[0]
        report.arguments["sheet"] = sheet
        if len(titles) > 1:
            report.note(
                tr("Of the sheets {sheets}, “{sheet}” was read.", sheets=listed(titles), sheet=sheet), sheet=titles
            )
        return read(sheet)
    except TableError as error:
        if len(titles) > 1:
            error.cures["sheet"] = titles
        raise
    except Exception as error:  # each library raises whatever its zip, XML and binary readers do
        raise TableError(
            sentences(tr("{file} is not a sound workbook, or has a password.", file=report.name), tr(SAVE_AS))
        ) from error


def _open(data: bytes, name: str) -> Book:
    if data.startswith(_OLE):
        return open_xls(data)
    archive = zipfile.ZipFile(io.BytesIO(data))
    check_unpacked(sum(part.file_size for part in archive.infolist()), name)
    if archive.testzip():  # a part that is longer than it says fails its checksum
        raise zipfile.BadZipFile
    parts = archive.namelist()
    if "[Content_Types].xml" not in parts and "content.xml" not in parts:
        raise TableError(
            tr("{file} is a zip archive, not a workbook. Unpack it, and choose the table inside.", file=name)
        )
    return open_xlsx(data) if "[Content_Types].xml" in parts else open_ods(data, name)


def _rows(sheet: Sheet, name: str) -> Rows:
    rows: Rows = {}
    width = walked = characters = 0
    for line, values in enumerate(sheet.values, 1):
        walked += len(values) + 10  # an empty cell costs time, though a tenth of a full one's
        if filled := [i for i, value in enumerate(values) if value is not None and value != ""]:
            rows[line] = [spelt(value) for value in values[: filled[-1] + 1]]
            width, characters = max(width, filled[-1] + 1), characters + sum(map(len, rows[line]))
        check_cells(max(len(rows) * width, walked // 10))
        check_unpacked(characters, name)  # a long string is stored once, however many cells show it
    for row in rows.values():
        row += [""] * (width - len(row))
    lines, copies = list(rows), 0
    for top, bottom, column in sheet.merges:  # across columns it is a title, and down a column it is a value
        if top in rows and column < width and (cell := Merged(rows[top][column])):
            below = lines[bisect_right(lines, top) : bisect_right(lines, bottom)]
            check_cells(copies := copies + len(below))
            check_unpacked(characters := characters + len(below) * len(cell), name)
            for line in below:
                rows[line][column] = cell
    return rows
