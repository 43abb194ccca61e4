"""Weka's ARFF, through liac-arff. SciPy's reader takes neither text nor sparse rows."""

import re
from collections.abc import Collection, Iterator

from ...._language import tr
from ..cells import is_value, tidy
from ..columns import MAX_CATEGORIES
from ..grid import Contents, spelt
from ..report import Report, TableError
from ..source import check_cells

# liac-arff knows no dates or ranges, and would cut an "integer" of 2.5 to 2.
_TYPE = re.compile(
    r"""(@attribute\s+(?:'[^']*'|"[^"]*"|[^\s{]+))\s*(?:(date\b)|(integer|real|numeric)\b|(\{.*\})).*""", re.IGNORECASE
)


def is_arff(text: str) -> bool:
    first = re.search(r"^[ \t]*[^%\s].*", text, re.MULTILINE)
    return first is not None and re.match(r"\s*@relation\s", first[0], re.IGNORECASE) is not None


def read_arff(text: str, skip: Collection[int], report: Report) -> Contents:
    import arff

    line, contents = 0, [content.strip() for content in text.split("\n")]

    def lines() -> Iterator[str]:
        nonlocal line
        for line, content in enumerate(contents, 1):
            if line not in skip:
                yield _plain(content)

    rows = {}
    try:
        file = arff.load(lines(), return_type=arff.DENSE_GEN)
        check_cells(len(file["attributes"]) * sum(content[:1] not in ("", "%") for content in contents[line:]))
        for values in file["data"]:  # read one by one, so `line` is this row's
            rows[line] = list(map(spelt, values))
    except TableError:
        raise
    except (arff.ArffException, ValueError, IndexError) as error:
        raise TableError(
            tr(
                "Line {line} is not in ARFF's form. Above @data, each @attribute needs a name of its own and a "
                "type. Below it, a row needs a value for each, of that type, with commas between.",
                line=line,
            ),
            skip=[sorted([*skip, line])],
        ) from error
    if not rows:
        raise TableError(tr("{file} has no rows below @data.", file=report.name))
    report.note(tr("The file is in Weka's ARFF format."))
    report.arguments["decimal"] = "."
    report.arguments.setdefault("missing", ["?"])
    kinds = {tidy(name): kind for name, kind in file["attributes"]}
    if len(kinds) < len(file["attributes"]):
        raise TableError(tr("Two attributes of {file} have the same name. Rename one.", file=report.name))
    # {1, 2, 3} declares categories, which would otherwise pass for numbers. The last is the label.
    nominal = [(name, kind) for name, kind in list(kinds.items())[:-1] if isinstance(kind, list)]
    coded = [name for name, kind in nominal if 2 < len(kind) <= MAX_CATEGORIES and any(map(is_value, map(str, kind)))]
    return Contents(list(kinds), rows, report, categorical=coded)


def _plain(line: str) -> str:
    if not line.startswith("@"):
        return line
    if match := _TYPE.fullmatch(line):
        line = f"{match[1]} {'string' if match[2] else 'numeric' if match[3] else match[4]}"
    return " ".join(line.split(maxsplit=1))  # it takes no tab after the keyword
