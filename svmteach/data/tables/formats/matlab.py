"""MATLAB's .mat files, through SciPy."""

import io
import math
import re
import struct
import zlib
from collections.abc import Collection

import numpy as np

from ...._language import sentences, tr, tr_later
from ..grid import Contents, feature_name, spelt
from ..report import Report, TableError, listed
from ..source import MAX_UNPACKED, check_cells, check_unpacked

_VERSION_4 = rb"[\0-\x34]\0\0\0.{8}[\0\1]\0\0\0[\1-\x40]\0\0\0[A-Za-z]"
_VERSION_5 = rb".{124}(?:\0\x01IM|\x01\0MI)"
_OTHER_VERSIONS = rb".{124}\0\x02IM|Octave-1-[LB]|\x89HDF|# Created by Octave.*?# name: .*?# name: "
_SAVE = tr_later("In MATLAB or Octave, save the matrix and the labels again, as in save('data.mat', 'X', 'y', '-v7').")

Shapes = dict[str, tuple[int, ...]]


def is_matlab(data: bytes) -> bool:
    return re.match(b"|".join([_VERSION_4, _VERSION_5, _OTHER_VERSIONS]), data[:1_000_000], re.DOTALL) is not None


def read_matlab(data: bytes, variables: list[str], skip: Collection[int], report: Report) -> Contents:
    """The variables side by side, with a row for each example. The last of several is the label."""
    from scipy.io import loadmat, whosmat

    if re.match(_OTHER_VERSIONS, data, re.DOTALL):
        raise TableError(
            sentences(
                tr(
                    "{file} is in MATLAB's version 7.3 or a format of Octave's own, which cannot be read.",
                    file=report.name,
                ),
                tr(_SAVE),
            )
        )
    try:
        check_unpacked(_unpacked_size(data), report.name)
        found = [variable for variable in whosmat(io.BytesIO(data)) if variable[0] != "__function_workspace__"]
        shapes = {name: shape for name, shape, kind in found if kind not in ("struct", "object", "function", "opaque")}
        variables = _choose(shapes, [name for name, _, _ in found], variables, report)
        check_cells(sum(math.prod(shapes[name]) for name in variables))
        arrays = loadmat(io.BytesIO(data), variable_names=variables)
    except TableError:
        raise
    except Exception as error:  # SciPy raises whatever its decoders do
        raise TableError(sentences(tr("{file} is a damaged MATLAB file.", file=report.name), tr(_SAVE))) from error
    blocks = [_cells(name, arrays[name]) for name in variables]
    labelled = len(blocks) > 1
    if labelled:
        if min(blocks[-1].shape) > 1:
            raise TableError(
                tr(
                    "“{variable}” comes last, so it is the label, but it has more than one column.",
                    variable=variables[-1],
                )
            )
        n = blocks[-1].size
        blocks = [block if len(block) == n else block.T for block in blocks]
        if any(len(block) != n for block in blocks):
            raise TableError(
                tr("The variables {variables} do not have the same number of rows.", variables=listed(variables))
            )
    cells = np.hstack(blocks)
    rows = {line: row for line, row in enumerate(cells.tolist(), 1) if line not in skip}
    if not rows:
        raise TableError(tr("skip leaves no rows in {file}.", file=report.name))
    report.arguments |= {"decimal": ".", "variables": variables}
    names = [feature_name(i + 1) for i in range(cells.shape[1] - labelled)] + ["label"] * labelled
    return Contents(names, rows, report, "label" if labelled else None, whole=True)


def _unpacked_size(data: bytes) -> int:
    """Each variable is compressed by itself, and its stated shape says nothing of what a cell array holds."""
    if not re.match(_VERSION_5, data, re.DOTALL):
        return len(data)
    size, start = 0, 128
    while start + 8 <= len(data) and size <= MAX_UNPACKED:
        kind, length = struct.unpack_from("<II" if data[126:128] == b"IM" else ">II", data, start)
        packed, start = data[start + 8 : start + 8 + length], start + 8 + length
        size += len(zlib.decompressobj().decompress(packed, MAX_UNPACKED + 1) if kind == 15 else packed)
    return size


def _choose(shapes: Shapes, names: list[str], variables: list[str], report: Report) -> list[str]:
    shapes = {name: shape for name, shape in shapes.items() if len(shape) <= 2 and math.prod(shape) > 0}
    choices, sure = _choices(dict(list(shapes.items())[:100]))
    holds = tr("Its variables are {names}.", names=listed(names, 40)) if names else tr("It has no variables.")
    if unknown := [name for name in variables if name not in shapes]:
        raise TableError(
            sentences(tr("{file} has no matrix or vector “{variable}”.", file=report.name, variable=unknown[0]), holds),
            variables=choices,
        )
    if not variables and not choices:
        raise TableError(
            sentences(tr("{file} has no matrix outside a struct or a table.", file=report.name), holds, tr(_SAVE))
        )
    if not variables and not sure:
        cause = tr("It is not clear which variables of {file} are the features and the label.", file=report.name)
        raise TableError(
            sentences(cause, holds),
            tr("Name them, as in variables={variables}.", variables=choices[0]),
            variables=choices,
        )
    if not variables and len(choices[0]) == 1 < len(names):
        doubt = tr(
            "No other variable has a number or a word for each row of “{variable}”, so none is the label.",
            variable=choices[0][0],
        )
        report.note(doubt, warning=True)
    variables = variables or choices[0]
    others = any(choice != variables for choice in choices)
    report.note(
        tr("Of the variables {names}, these were read: {variables}.", names=listed(names), variables=listed(variables)),
        variables=choices * others,
    )
    return variables


def _choices(shapes: Shapes) -> tuple[list[list[str]], bool]:
    """The likely sets of variables, the likeliest first, and whether that one can be taken without asking."""
    vectors = {name: max(shape) for name, shape in shapes.items() if math.prod(shape) == max(shape)}
    pairs = [[X, y] for X in shapes for y, n in vectors.items() if X != y and n in shapes[X]]
    twins = [[X, y] for X, y in pairs if X.lower().replace("x", "y", 1) == y.lower() != X.lower()]
    twins.sort(key=lambda pair: (len(pair[0]) > 1, "tr" not in pair[0].lower()))  # X, then Xtrain, then the rest
    pairs = twins or [[X, y] for X, y in pairs if X not in vectors and vectors[y] > 1]
    alone = [[name] for name in shapes if name not in vectors and all(name != X for X, _ in pairs)]
    columns = [name for name, n in vectors.items() if n == max(vectors.values()) > 1]
    choices = pairs + alone or [[name for name in columns if name != y] + [y] for y in reversed(columns)]
    choices = choices or [[name] for name in vectors]
    return choices, bool(twins) or len(pairs) == 1 or len(choices) == 1


def _cells(name: str, array: np.ndarray) -> np.ndarray:
    array = array.toarray() if hasattr(array, "toarray") else np.asarray(array)
    if array.size and array.dtype.kind in "biufU":
        values, positions = np.unique(array, return_inverse=True)  # a large matrix often has few values
        cells = np.array([spelt(value) for value in values.tolist()], object)[positions.ravel()]
    elif array.dtype.kind == "O" and all(_is_scalar(cell) for cell in array.flat):  # a cell array, as of class names
        cells = np.array([spelt(cell.item() if cell.size else None) for cell in array.flat], object)
    else:
        raise TableError(
            sentences(tr("“{name}” holds neither real numbers nor a word in each cell.", name=name), tr(_SAVE))
        )
    return cells.reshape(len(array), -1)


def _is_scalar(cell: object) -> bool:
    return isinstance(cell, np.ndarray) and cell.size <= 1 and cell.dtype.kind in "biufU"
