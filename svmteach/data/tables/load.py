"""The public functions, which take a file through each stage in turn."""

from collections.abc import Collection, Iterable

from ..._language import tr
from .choices import Key, several
from .columns import Schema
from .contents import Layout, read_contents
from .like import align
from .report import Report, TableError
from .source import Source, read_bytes
from .table import Table
from .tabulate import Choices, tabulate


def load_table(
    path: Source,
    label: Key | None = None,
    columns: Iterable[Key] | None = None,
    *,
    positive: str | float | None = None,
    categorical: Iterable[Key] | None = None,
    missing: Iterable[str | float] | None = None,
    merge_spellings: bool = True,
    decimal: str | None = None,
    header: bool | None = None,
    skip: Collection[int] | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    sheet: Key | None = None,
    name: str | None = None,
    like: Table | None = None,
    text: Key | None = None,
    continuous: bool | None = None,
    variables: Iterable[str] | None = None,
    schema: Schema | None = None,
) -> Table:
    """Read delimited text, a workbook, or a MATLAB, ARFF or LIBSVM file as `.X` and `.y`. `.notes` reports every guess.

    path             a path, or a binary file object
    label            the column to predict, by name or 0-based position; by default the last
    columns          the features; by default all but row numbers, IDs, dates, free text and mostly empty columns
    positive         of two classes, the one that becomes +1
    categorical      columns to encode as 0/1 features, whatever they hold
    missing          the cells that mean a gap, in place of NA, ? and the like
    merge_spellings  whether "Yes", "yes" and "yes." are one category
    decimal          "." or ",": the decimal mark, which settles whether 1,234 is over a thousand
    header           whether the table's first row names the columns
    skip             the numbers of the lines, from 1, that are not part of the table
    separator        the character between cells; " " means any run of spaces and tabs
    encoding         such as "utf-8", "gbk" or "cp1252"
    sheet            a workbook's sheet, by name or 0-based position
    name             what to call the file in notes and errors
    like             a table that was read before: this file is encoded as it was, and needs no label
    text             a column of free text to keep as X, a string for each row, in place of any other features
    continuous       whether a label of numbers is a measurement, and not classes
    variables        in a MATLAB file, the matrix and the labels, such as ["Xval", "yval"]
    schema           the categories, classes and units to hold each column to, as `.arguments` records them
    """
    if decimal not in (None, ".", ","):
        raise TableError(tr('decimal must be "." or ",", but it is {decimal}.', decimal=repr(decimal)))
    if continuous not in (None, True, False):
        raise TableError(tr("continuous must be True or False, but it is {continuous}.", continuous=repr(continuous)))
    if not isinstance(schema, dict | None) or not all(map(_is_entry, (schema or {}).values())):
        raise TableError(tr("schema must be the one in another table's arguments."))
    choices = Choices(label, columns, positive, categorical, text, continuous, schema)
    if like is not None:
        choices = _inherited(like, choices)
        missing = like.arguments.get("missing") if missing is None else missing
        merge_spellings = like.arguments.get("merge_spellings", merge_spellings)
    data, name = read_bytes(path, name)
    report = Report(name, arguments={"decimal": decimal})
    if missing is not None:
        report.arguments["missing"] = [str(word) for word in several(missing)]
    if not merge_spellings:
        report.arguments["merge_spellings"] = False
    with report.explaining():
        contents = read_contents(data, Layout(header, skip, separator, encoding, sheet, variables, like), report)
        return tabulate(align(contents, like) if like else contents, choices, like)


def column_names(
    path: Source,
    *,
    header: bool | None = None,
    skip: Collection[int] | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    sheet: Key | None = None,
    name: str | None = None,
    variables: Iterable[str] | None = None,
) -> list[str]:
    """The names that load_table gives to the file's columns, even when it cannot tell which is the label."""
    data, name = read_bytes(path, name)
    report = Report(name)
    with report.explaining():
        return read_contents(data, Layout(header, skip, separator, encoding, sheet, variables), report).names


def _inherited(like: Table, given: Choices) -> Choices:
    if not isinstance(like, Table):
        raise TableError(
            tr("like must be a table that load_table returned, but it is a {kind}.", kind=type(like).__name__)
        )
    for argument, value in given._asdict().items():
        if value is not None and several(value) != several(like.arguments.get(argument)):
            raise TableError(
                tr("like= settles {argument}= as the first table had it. Leave {argument}= out.", argument=argument)
            )
    return Choices._make(map(like.arguments.get, Choices._fields))


def _is_entry(entry: object) -> bool:
    names = isinstance(entry, list | dict) and len(entry) > 0 and all(isinstance(name, str) for name in entry)
    return names or isinstance(entry, str)
