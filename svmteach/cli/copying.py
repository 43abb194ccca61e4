"""Bring a learner's folder up to date with the lessons, without ever losing their work."""

import json
from collections.abc import Mapping
from enum import Enum, auto
from pathlib import Path

from .._language import ENGLISH, language, tr, tr_later
from ..checker.folders import OPEN, PRIVATE, SEALED, course_of
from ..classroom import record
from ..classroom.course import PACKAGE
from ..classroom.errors import CourseError
from ..classroom.files import explained, refuse_file_as_folder, write_all
from ..classroom.record import fingerprint


class Outcome(Enum):
    """What became of one lesson."""

    COPIED = auto()  # it was missing: new, deleted or renamed
    UPDATED = auto()  # an untouched copy of an older edition was replaced
    CURRENT = auto()  # it is this edition, whether or not the learner has worked in it
    OUTDATED = auto()  # kept: the learner has worked in an older edition
    UNKNOWN = auto()  # kept: it has the lesson's name, but we have no record of writing it
    DROPPED = auto()  # kept: it has left the course


def copy_lessons(lessons: Mapping[str, bytes], folder: Path, course: Path | None = None) -> dict[str, Outcome]:
    """Put a course's files, given by name, into the folder, and tell what became of each."""
    with explained(tr_later("cannot copy the lessons to {folder}: {reason}."), folder):
        _refuse_unsuitable(folder, lessons, course)
        folder.mkdir(parents=True, exist_ok=True)
        recorded = record.read(folder)
        remember(folder, course)  # first, so that even a copy that is cut short is never taken for another course's
        files = {name: digest for name, digest in recorded.items() if name in lessons}
        outcomes = {}
        for name in [name for name in recorded if name not in lessons and (folder / name).is_file()]:
            if name in (OPEN, SEALED) and fingerprint((folder / name).read_bytes()) == recorded[name]:
                (folder / name).unlink()  # or its checks would go on counting
            else:
                outcomes[name], files[name] = Outcome.DROPPED, recorded[name]
        for name, lesson in lessons.items():
            outcomes[name] = outcome = _decide(folder / name, lesson, recorded.get(name))
            if outcome in (Outcome.COPIED, Outcome.UPDATED):
                write_all(folder, {name: lesson})
            if outcome not in (Outcome.OUTDATED, Outcome.UNKNOWN):
                files[name] = fingerprint(lesson)
        if files != recorded:
            record.write(folder, files, course=course, code=language())
    return outcomes


def remember(folder: Path, course: Path | None) -> None:
    """From now on, the folder is brought up to date with this course, and in the language spoken."""
    with explained(tr_later("cannot write in {folder}: {reason}."), folder):
        recorded = record.read(folder)
        if (course and not recorded) or (course_of(folder), record.language(folder) or ENGLISH) != (course, language()):
            record.write(folder, recorded, course=course, code=language())


def _refuse_unsuitable(folder: Path, lessons: Mapping[str, bytes], course: Path | None) -> None:
    refuse_file_as_folder(folder, tr("Name a folder for the lessons, such as my-lessons."))
    origin = course and course_of(course)
    if (folder / PRIVATE).exists() or (origin and origin.resolve() == folder.resolve()):
        raise CourseError(
            tr(
                "{folder} is a course, and not a copy of one, so nothing was copied into it. "
                "Name the folder to copy into first, and the course after --course.",
                folder=folder,
            )
        )
    sources = folder / "source", folder.parent / "source" / folder.name  # of the English edition, and of another
    beside_sources = any((source / name).with_suffix(".md").exists() for source in sources for name in lessons)
    if beside_sources or folder.resolve().is_relative_to(PACKAGE):
        raise CourseError(
            tr(
                "{folder} belongs to the course itself, and the next build or upgrade would erase your work there. "
                "Name another folder, such as my-lessons.",
                folder=folder,
            )
        )


def _decide(path: Path, lesson: bytes, recorded: str | None) -> Outcome:
    """Compare three editions: the learner's file, ours, and the one that we last gave them."""
    if not path.exists() and not path.is_symlink():
        return Outcome.COPIED
    if not path.is_file():
        return Outcome.UNKNOWN
    if recorded == fingerprint(lesson):
        return Outcome.CURRENT
    theirs = path.read_bytes()
    if recorded == fingerprint(theirs) and not path.is_symlink():
        return Outcome.UPDATED
    # Running and saving a notebook changes its bytes but not its cells. This also mends a lost record.
    if _cells(theirs) == _cells(lesson):
        return Outcome.CURRENT
    return Outcome.OUTDATED if recorded else Outcome.UNKNOWN


def _cells(notebook: bytes) -> list[str] | str:
    """The text of each cell, or the fingerprint of a file that is no notebook."""
    try:
        return ["".join(cell["source"]) for cell in json.loads(notebook)["cells"]]
    except (ValueError, KeyError, TypeError):
        return fingerprint(notebook)
