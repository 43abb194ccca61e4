"""Writing into a user's folder: whole files only, and a sentence when that cannot be done."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from .._language import sentences, tr
from .errors import CourseError


def write_whole(path: Path, content: bytes) -> None:
    """An interruption leaves the old file or the new one, never half of either."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_all(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, content)


def read_whole(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise CourseError(
            tr("cannot read {path}: {reason}. Ask its owner to let you read it.", path=path, reason=error.strerror)
        ) from error


def refuse_file_as_folder(folder: Path, cure: str) -> None:
    for path in (folder, *folder.parents):
        if path.is_file():
            raise CourseError(sentences(tr("{path} is a file.", path=path), cure))


@contextmanager
def explained(failure: str, folder: Path) -> Iterator[None]:
    """Turn the system's refusal into `failure`, a message with a {folder} and a {reason}, and give the cure."""
    try:
        yield
    except OSError as error:
        cause = tr(failure, folder=folder, reason=error.strerror)
        raise CourseError(sentences(cause, tr("Name a folder that you can write to."))) from error
