"""From a path or an upload to bytes, within the limits."""

import os
from pathlib import Path, PureWindowsPath
from typing import BinaryIO

from ..._language import sentences, tr, tr_as, tr_later
from .report import TableError

Source = str | os.PathLike[str] | BinaryIO

MAX_BYTES = 50_000_000
MAX_UNPACKED = 100_000_000
MAX_CELLS = 10_000_000
SAVE_AS = tr_later("Save the table as CSV or as .xlsx.")
TRIM = tr_later("Save a few thousand of its rows as a new file: that is plenty for a kernel SVM.")


def read_bytes(source: Source, name: str | None) -> tuple[bytes, str]:
    """The contents, and the file's name without its folder."""
    if isinstance(source, str | os.PathLike):
        path = _find(os.fspath(source))
        try:
            with path.open("rb") as file:
                return read_bytes(file, name)
        except OSError as error:
            raise TableError(
                tr(
                    "{file} cannot be opened ({cause}). If Excel has it, close it.",
                    file=path.name,
                    cause=error.strerror,
                )
            ) from error
    if not hasattr(source, "read") or not isinstance(source.read(0), bytes):
        raise TableError(
            tr('Give the path of a file, such as "data.csv", or a file opened with "rb", such as io.BytesIO.')
        )
    unnamed = tr_as("the name of a file that has none", "The file")
    name = PureWindowsPath(name or str(getattr(source, "name", unnamed))).name  # splits at both kinds of slash
    size = 0
    if source.seekable():
        size = source.seek(0, os.SEEK_END)
        source.seek(0)
    if size > MAX_BYTES or len(data := source.read(MAX_BYTES + 1)) > MAX_BYTES:
        raise TableError(too_large(name))
    return data, name


def too_large(name: str) -> str:
    return sentences(
        tr("{file} is larger than the limit of {limit} MB.", file=name, limit=MAX_BYTES // 10**6), tr(TRIM)
    )


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise TableError(
            sentences(tr("The table has more than the limit of {limit:,} cells.", limit=MAX_CELLS), tr(TRIM))
        )


def check_unpacked(size: int, name: str) -> None:
    if size > MAX_UNPACKED:
        raise TableError(
            sentences(
                tr("{file} unpacks to more than the limit of {limit} MB.", file=name, limit=MAX_UNPACKED // 10**6),
                tr(TRIM),
            )
        )


def _find(typed: str) -> Path:
    # Windows adds quotes ("Copy as path") and an invisible U+202A (Properties); a terminal escapes spaces.
    pasted = typed.strip("\"'“”‘’\u202a\u202c \r\n")
    if not pasted:
        raise FileNotFoundError(tr('The path is empty. Give the name of a file, such as "data.csv".'))
    if "://" in pasted:
        raise FileNotFoundError(
            tr("{path} is a web address. Download the file, and give its path on this computer.", path=pasted)
        )
    for spelling in typed, pasted, pasted.replace("\\ ", " "):
        path = os.path.expanduser(spelling)  # noqa: PTH111 (pathlib raises on Excel's "~$data.xlsx")
        if os.path.isfile(path):  # noqa: PTH113 (pathlib raises on an impossible name)
            return Path(path)
        if os.path.isdir(path):  # noqa: PTH112
            raise TableError(tr("{path} is a folder. Add the name of a file in it.", path=pasted))
    if any(character < " " for character in pasted):
        raise FileNotFoundError(
            tr(
                'Python took a backslash in {path} for a special character. Put r before the quotes: r"C:\\data.csv".',
                path=repr(pasted),
            )
        )
    raise FileNotFoundError(
        tr(
            "There is no file {path}. Check the spelling and the ending, which Windows may hide. A name "
            "without a folder is looked for beside the notebook.",
            path=pasted,
        )
    )
