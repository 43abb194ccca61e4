"""LIBSVM's format: lines of "label index:value …". scikit-learn's reader would not say which line is wrong."""

import io
import re
from collections.abc import Collection, Iterator
from itertools import islice

from ...._language import tr
from ..grid import Contents, feature_name
from ..report import Report, TableError
from ..source import check_cells

_LINE = re.compile(r"[^\s:,;]+(?:\s+qid:\d+)?((?:\s+\d{1,9}:[^\s:，|]+)*)")


def is_libsvm(text: str) -> bool:
    lines = [line for _, line in islice(_uncommented(text), 20)]
    paired = [line for line in lines if (match := _LINE.fullmatch(line)) and match[1]]
    return 2 * len(paired) > sum(" " in line or "\t" in line for line in lines)


def read_libsvm(text: str, skip: Collection[int], report: Report) -> Contents:
    points = {}
    for line, content in _uncommented(text):
        if line in skip:
            continue
        match = _LINE.fullmatch(content)
        pairs = [pair.split(":") for pair in match[1].split()] if match else []
        values = {int(index): value for index, value in pairs}
        if not match or len(values) < len(pairs):
            cause = tr("Line {line} is not in LIBSVM's form, such as +1 1:0.5 3:2, with each index once.", line=line)
            raise TableError(cause, skip=[sorted([*skip, line])])
        points[line] = content.split()[0], values
    used = {index for _, values in points.values() for index in values}
    indices = range(0 if 0 in used else 1, max(used, default=0) + 1)
    if not used:
        raise TableError(tr("skip leaves no features in {file}.", file=report.name))
    check_cells(len(points) * len(indices))
    report.note(tr("The file is in LIBSVM format, where a value that is left out is 0."))
    rows = {line: [label, *(values.get(i, "0") for i in indices)] for line, (label, values) in points.items()}
    return Contents(["label", *map(feature_name, indices)], rows, report, "label", whole=True, sparse=True)


def _uncommented(text: str) -> Iterator[tuple[int, str]]:
    for line, content in enumerate(io.StringIO(text), 1):
        if content := content.partition("#")[0].strip():
            yield line, content
