"""Choosing the label and the features."""

from collections import defaultdict
from collections.abc import Iterable
from numbers import Integral

from ..._language import sentences, tr
from .cells import unquoted
from .columns import Column
from .faults import LEFT_OUT, NO_LABEL, NO_NUMBERS, Fault
from .report import Report, TableError, listed

Key = str | int

_LABEL_NAMES = {"class", "label", "target", "类别", "标签", "标记"}


def several(keys: object) -> list:
    return [] if keys is None else list(keys) if isinstance(keys, Iterable) and not isinstance(keys, str) else [keys]


def named(key: Key, names: list[str]) -> str:
    """The name of the column that a learner means."""
    if isinstance(key, Integral) and not isinstance(key, bool):
        if not -len(names) <= int(key) < len(names):
            raise TableError(
                tr(
                    "There is no column {key}. Positions in this file run from 0 to {last}.",
                    key=key,
                    last=len(names) - 1,
                )
            )
        return names[key]
    if key in names:
        return str(key)
    close = [name for name in names if unquoted(name).casefold() == unquoted(key).casefold()]
    if len(close) != 1:
        raise TableError(
            tr("There is no column “{key}”. The columns are {columns}.", key=key, columns=listed(names, 40))
        )
    return close[0]


def choose_label(table: dict[str, Column], label: Key | None, report: Report) -> Column:
    names = list(table)
    if label is not None:
        target = table[named(label, names)]
        report.note(tr("The label is “{column}”.", column=target.name), label=names)
        return target
    first, last = table[names[0]], table[names[-1]]
    only_words = [name for name, column in table.items() if column.words and not column.fault] == [first.name]
    likely = [name for name, column in table.items() if column.could_be_classes or (column is first and only_words)]
    if last.fault in (None, Fault.CONSTANT):
        report.note(tr("The label is the last column, “{column}”.", column=last.name), label=names)
        if (called := [name for name in names if name.casefold() in _LABEL_NAMES]) and last.name not in called:
            report.note(
                tr("By its name, “{column}” may be the label instead.", column=called[0]), warning=True, label=called
            )
        elif not last.could_be_classes and (len(likely) == 1 or first.name in likely):
            doubt = tr(
                "“{column}” has only a few values. If it holds the classes, make it the label.", column=likely[0]
            )
            leading = [name for name in names if name in likely or not table[name].holds_ids][:1]
            report.note(doubt, warning=likely == leading, label=likely)
        return last
    if likely == [first.name]:
        report.note(
            tr("The label is the first column, “{column}”: no other looks like classes.", column=first.name),
            label=names,
        )
        return first
    cause = tr(NO_LABEL[last.fault], column=last.name)
    if likely:
        cause = sentences(cause, tr("These columns have only a few values: {columns}.", columns=listed(likely)))
    raise TableError(cause, tr("Choose one with label=."), label=likely or names)


def choose_text(
    table: dict[str, Column], target: Column, text: Key | None, columns: list[str] | None, forced: list[str]
) -> str | None:
    """The column of free text that stands for all the features, if one is named or nothing else would do."""
    if text is None:
        others = [column for column in table.values() if column is not target]
        if columns is not None or forced or not all(column.fault for column in others):
            return None
        prose = [column for column in others if column.is_prose]
        return max(prose, key=lambda column: sum(map(len, column.cells))).name if prose else None
    name = named(text, list(table))
    if columns not in (None, [name]):
        raise TableError(
            tr("The text in “{name}” cannot be mixed with other features.", name=name), tr("Give text= or columns=.")
        )
    _refuse_the_label([name], target)
    return name


def choose_features(
    table: dict[str, Column], target: Column, columns: list[str] | None, forced: list[str], report: Report
) -> list[Column]:
    if columns is not None:
        if not columns:
            raise TableError(tr("No features are chosen. Choose at least one column besides the label."))
        _refuse_the_label(columns, target)
        for column in (table[name] for name in columns if name not in forced):
            if fault := column.text_fault():
                raise TableError(
                    tr(NO_NUMBERS[fault], column=column.name, cells=listed(list(column.words)[:2])),
                    tr(
                        "Leave it out, give each value a 0/1 feature with categorical={columns}, or keep it as text "
                        "with text={column}.",
                        columns=[column.name],
                        column=repr(column.name),
                    ),
                    columns=[rest] if (rest := [name for name in columns if name != column.name]) else [],
                    categorical=[[*forced, column.name]],
                    text=[column.name],
                )
        return [table[name] for name in columns]
    usable, by_fault = [], defaultdict(list)
    for name, column in table.items():
        if column is target:
            continue
        if name not in forced and column.fault:
            by_fault[column.fault].append(name)
        else:
            usable.append(name)
    left_out = {tr(LEFT_OUT[fault], columns=listed(names)): names for fault, names in by_fault.items()}
    if not usable:
        cause = sentences(tr("No column is left to be a feature."), *left_out)
        raise TableError(
            cause, tr("Choose some with columns=."), columns=[[name] for name in table if name != target.name]
        )
    for sentence, names in left_out.items():
        prose = [name for name in names if table[name].is_prose]
        report.note(sentence, columns=[usable + names], text=prose)
    return [table[name] for name in usable]


def doubt_ids(features: list[Column], report: Report) -> None:
    """A year or a dose may count up too, so such a column stays, with a warning."""
    if suspects := [column.name for column in features if column.may_be_ids]:
        rest = [column.name for column in features if column.name not in suspects]
        report.note(
            tr(
                "Used as a feature, but likely to be an ID or a count of the rows: {columns}. If so, leave it "
                "out: in a file sorted by class it gives the answer away, and the accuracy means nothing.",
                columns=listed(suspects),
            ),
            warning=True,
            columns=[rest] if rest else [],
        )


def _refuse_the_label(columns: list[str], target: Column) -> None:
    if target.name in columns:
        raise TableError(
            tr("“{column}” is the label, so it cannot also be a feature. Leave it out.", column=target.name)
        )
