"""From a file in any format to named columns of text. The bytes tell the format, never the file's name."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from ..._language import tr
from .choices import several
from .formats.delimited import read_delimited
from .formats.libsvm import is_libsvm, read_libsvm
from .formats.matlab import is_matlab, read_matlab
from .formats.text import decode
from .formats.weka import is_arff, read_arff
from .formats.workbook import is_workbook, read_workbook
from .grid import Contents
from .layout import find_table
from .report import Report, TableError
from .table import Table

# PNG, JPEG, GIF, BMP, TIFF, WebP, a phone's HEIC or AVIF, and SVG
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(hei|hev|mif|avi)|(<.*)?<svg\b",
    re.DOTALL,
)


class Layout(NamedTuple):
    """The arguments that say where in a file its table is."""

    header: bool | None
    skip: Collection[int] | None
    separator: str | None
    encoding: str | None
    sheet: str | int | None
    variables: Iterable[str] | None
    like: Table | None = None


def read_contents(data: bytes, layout: Layout, report: Report) -> Contents:
    header, skip, separator, encoding, sheet, variables, like = layout
    if header is not None and not isinstance(header, bool):
        raise TableError(
            tr(
                "header must be True or False, but it is {header}. To pass over titles, use skip=[1, 2].",
                header=repr(header),
            )
        )
    if skip is not None and not (isinstance(skip, Collection) and all(isinstance(n, int) and n > 0 for n in skip)):
        raise TableError(
            tr("skip must be a list of line numbers, from 1, such as [1, 2], but it is {skip}.", skip=repr(skip))
        )
    report.arguments["skip"] = sorted(skip) if skip else None
    if _PICTURE.match(data[:1000]):
        raise TableError(
            tr(
                "{file} is a picture, not a table. Choose a file of data, such as a CSV file or a workbook.",
                file=report.name,
            )
        )
    if is_workbook(data):
        rows = read_workbook(data, sheet, report)
    elif is_matlab(data):
        return read_matlab(data, list(map(str, several(variables))), set(skip or ()), report)
    else:
        text = decode(data, encoding, report)
        if separator is None and is_arff(text):
            return read_arff(text, set(skip or ()), report)
        if separator is None and is_libsvm(text):
            return read_libsvm(text, set(skip or ()), report)
        rows = read_delimited(text, separator, like, report)
    return find_table(rows, header, skip, like.column_names if like else [], report)
