"""Finding the columns of a first table in a second file."""

from ..._language import tr, tr_n
from .grid import Contents
from .report import TableError, listed
from .table import Table


def align(contents: Contents, like: Table) -> Contents:
    """The contents, under the names that the first table gave its columns."""
    report = contents.report
    headed, was_headed = (arguments.get("header", True) for arguments in (report.arguments, like.arguments))
    names = _by_name(contents.names, like)
    absent = [name for name in like.columns if name not in names]
    if not headed or (absent and not was_headed):
        names = _by_position(contents, like)
        report.note(
            tr("The columns were matched to the first table's by their order, since there are no names to go by."),
            warning=headed != was_headed and len(names) > 1,
            header=[True, False],
        )
        return contents._replace(names=names)
    extra = [name for name in names if name not in like.column_names and name != contents.label]
    if contents.sparse and all(name.startswith("feature ") for name in absent):  # they may be 0 throughout
        if extra:
            report.note(
                tr("Ignored, since the first table has no such feature: {extra}.", extra=listed(extra)), warning=True
            )
        rows = {line: row + ["0"] * len(absent) for line, row in contents.rows.items()}
        return contents._replace(names=names + absent, rows=rows)
    if absent:
        raise TableError(
            tr(
                "{file} lacks these columns of the first table: {absent}. Add them, or correct their names. Its "
                "own columns are {columns}.",
                file=report.name,
                absent=listed(absent, 40),
                columns=listed(names, 40),
            )
        )
    if extra and "variables" in report.arguments:
        raise TableError(
            tr(
                "{file} has more features than the first table, which lacks {extra}.",
                file=report.name,
                extra=listed(extra),
            )
        )
    return contents._replace(names=names)


def _by_name(names: list[str], like: Table) -> list[str]:
    spelling = {name.casefold(): name for name in like.column_names if name not in names}
    return [name if name in like.column_names else spelling.pop(name.casefold(), name) for name in names]


def _by_position(contents: Contents, like: Table) -> list[str]:
    unlabelled = [name for name in like.column_names if name != like.label]
    features = [name for name in unlabelled if name in like.columns]
    for names in like.column_names, unlabelled, features:
        if len(names) == len(contents.names):
            return names
    raise TableError(
        tr_n(
            "{file} has {n:,} column, where the first table has {first}, and they cannot be matched by name unless "
            "both files have a header. Give it the same columns in the same order, with or without the label.",
            "{file} has {n:,} columns, where the first table has {first}, and they cannot be matched by name unless "
            "both files have a header. Give it the same columns in the same order, with or without the label.",
            len(contents.names),
            file=contents.report.name,
            first=len(like.column_names),
        ),
        header=[True, False],
    )
