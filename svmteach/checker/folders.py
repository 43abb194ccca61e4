"""A folder of notebooks: their order, the number by which each is known, and the course that they belong to."""

import contextlib
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from .._language import languages

RECORD = ".svmteach.json"
# A lecturer's exercises: those that are handed out as they are, those that never are, and what stands in for those.
OPEN, PRIVATE, SEALED = "course_exercises.py", "private_exercises.py", "course_checks.json"
NUMBER = re.compile(r"\d+[a-z]?(?![^\W_])")  # 05 and 05b, but not the 3 of 3dplots


def notebooks_in(folder: Path) -> list[Path]:
    """In the order of their names, with 2 before 10. JupyterLab's unnamed ones are scratch."""
    found = (path for path in folder.glob("[!.]*.ipynb") if path.is_file() and not path.match("Untitled*"))
    return sorted(found, key=lambda path: in_order(path.stem))


def course_of(folder: Path) -> Path | None:
    """Where its lessons came from, which may be the folder itself. None means our own course."""
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        return folder / json.loads((folder / RECORD).read_bytes())["course"]
    return folder if any((folder / name).exists() for name in (OPEN, PRIVATE, SEALED)) else None


def twins_of(folder: Path) -> list[Path]:
    """The folders beside it that are named for the same lessons in another language, as lessons-zh is for lessons."""
    folder, endings = folder.absolute(), ["", *(f"-{code}" for code in languages())]
    stem = min((folder.name.removesuffix(ending) for ending in endings), key=len)
    return [twin for ending in endings if (twin := folder.parent / (stem + ending)) != folder and stem]


def in_order(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold())


def number_of(name: str) -> str:
    """05 for 05_slack. A name that starts with none has none."""
    return found[0] if (found := NUMBER.match(name)) else ""


def lesson_of(path: Path) -> str:
    """What marks and progress call a notebook's lesson: its number, of two digits at least, or else its name."""
    return number_of(path.stem).zfill(2) if number_of(path.stem) else path.stem


def copies_of(lesson: str, folder: Path) -> list[Path]:
    return [path for path in notebooks_in(folder) if lesson == lesson_of(path).partition("-Copy")[0]]


def subject_of(name: str) -> str:
    """slack for 05_slack: what is left of a name when its lesson is renumbered."""
    return name.removeprefix(number_of(name)).lstrip("_-. ")


@contextlib.contextmanager
def inside(folder: Path) -> Iterator[None]:
    """Let code find the files and the modules in a folder, as a notebook there would."""
    sys.path.append(place := str(folder.absolute()))
    try:
        with contextlib.chdir(place):
            yield
    finally:
        sys.path.remove(place)
