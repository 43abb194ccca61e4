"""Something said to the learner, with a button for each cure. They have no keyboard arguments to give."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .._language import commas, tr, tr_later
from ..data.tables.cells import GAPS
from ..data.tables.report import listed

BUTTONS: dict[tuple[str, Any], str] = {
    ("decimal", "."): tr_later("Decimal point"),
    ("decimal", ","): tr_later("Decimal comma"),
    ("header", True): tr_later("The first row has the names"),
    ("header", False): tr_later("The first row is data"),
    ("continuous", True): tr_later("Predict a number"),
    ("continuous", False): tr_later("Predict a class"),
    ("merge_spellings", True): tr_later("Merge the spellings"),
    ("merge_spellings", False): tr_later("Keep the spellings apart"),
    ("separator", ","): tr_later("Commas"),
    ("separator", ";"): tr_later("Semicolons"),
    ("separator", "\t"): tr_later("Tabs"),
    ("separator", " "): tr_later("Spaces"),
    ("separator", "|"): tr_later("Bars"),
    ("separator", "，"): tr_later("Chinese commas"),
    ("encoding", "utf_8"): tr_later("Read as UTF-8"),
    ("encoding", "gb18030"): tr_later("Read as GBK"),
    ("encoding", "cp1252"): tr_later("Read as Windows-1252"),
    ("balance", True): tr_later("Balance the classes"),
}
NAMING = {
    "sheet": tr_later("Read the sheet {names}"),
    "variables": tr_later("Read {names}"),
    "label": tr_later("Predict {names}"),
    "text": tr_later("Use the words of {names} alone"),
    "file": tr_later("Open {names} anyway"),
    "back": tr_later("Go back to {names}"),
}
# For an argument that is a list: what the button says if it adds to the list, and if it takes from it.
CHANGING = {
    "missing": (tr_later("Treat {names} as a gap"), tr_later("Keep {names} as a value")),
    "columns": (tr_later("Use {names}"), tr_later("Leave out {names}")),
    "categorical": (tr_later("Treat {names} as categories"), tr_later("Treat {names} as numbers")),
    "skip": (tr_later("Skip line {names}"), tr_later("Keep line {names}")),
}
WHICH_TABLE = "sheet", "variables"  # these come first: if the table is the wrong one, no other cure helps
MOST_LABELS = 4  # more than that are left to the menu
DEFAULTS = {"missing": GAPS, "merge_spellings": True}


class Remark(NamedTuple):
    """`cures` holds, for some arguments of load_table, the values that might help."""

    text: str
    cures: Mapping[str, Sequence[Any]] = {}
    warning: bool = True


def describe(remark: Remark, in_force: Mapping[str, Any], key: str) -> dict[str, Any]:
    """As workbench.js reads it. Each button sends the request `key`, with its argument and value."""
    buttons = [
        {"label": label, "key": key, "chosen": [argument, value]}
        for argument, values in sorted(remark.cures.items(), key=lambda cure: cure[0] not in WHICH_TABLE)
        for value in (values if argument != "label" or len(values) <= MOST_LABELS else [])
        for label in _label(argument, value, {**DEFAULTS, **in_force}.get(argument))
    ]
    return {"text": remark.text, "warning": remark.warning, "buttons": buttons}


def _label(argument: str, value: Any, present: Any) -> Iterator[str]:
    """None for a value that would change nothing here."""
    if argument in CHANGING:
        new, old = [str(one) for one in value], [str(one) for one in present or []]
        changes = [one for one in new if one not in old], [one for one in old if one not in new]
        for words, names in zip(CHANGING[argument], changes, strict=True):
            if names:
                yield tr(words, names=commas(names[:5]) if argument == "skip" else listed(names, 3))
                return
    elif value != present:
        names = value if isinstance(value, list) else [value]
        if (argument, names[0]) in BUTTONS:
            yield tr(BUTTONS[argument, value])
        elif argument in NAMING:
            yield tr(NAMING[argument], names=listed(names))
