"""A course is a folder of notebooks. Ours is the one that is used when no other is named."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from .._language import ENGLISH, language, tr
from ..checker.folders import PRIVATE, notebooks_in
from .errors import CourseError

PACKAGE = Path(__file__).resolve().parents[1]
NAMED = re.compile(r"""(?<=["'])[^"'\n]+\.\w+(?=["'])|(?<=\]\()[^()<>\s#]+|(?<=\]\(<)[^<>\n]+""")


def find_lessons(course: Path | None = None) -> list[Path]:
    """The notebooks in reading order. Ours are in the language spoken."""
    if lessons := notebooks_in(course) if course else our_lessons(language()):
        return lessons
    if course:
        raise CourseError(
            tr("there are no notebooks in {course}. Name the folder that holds the course's lessons.", course=course)
        )
    raise CourseError(
        tr(
            "there are no lessons in {folder}. Install svmteach again; in a checkout, run `make notebooks`.",
            folder=PACKAGE,
        )
    )


def our_lessons(code: str) -> list[Path]:
    """Those in one language: inside a wheel's package, and else beside it."""
    folder = Path("notebooks", "" if code == ENGLISH else code)
    return notebooks_in(PACKAGE / folder) or notebooks_in(PACKAGE.parent / folder)


def named_files(folder: Path, texts: Iterable[str]) -> dict[str, Path]:
    """The files in the folder or below it whose paths the texts give, in quotes or as a link. Notebooks are left out.

    Nothing else leaves a lecturer's folder, where marks and answers may lie too.
    """
    paths = {path for text in texts for found in NAMED.findall(text) for path in (found, unquote(found))}
    files = {}
    for name in sorted({Path(path).as_posix() for path in paths}):
        within = not Path(name).anchor and not any(part.startswith(".") for part in Path(name).parts)
        if within and not name.casefold().endswith((".ipynb", PRIVATE)) and os.path.isfile(folder / name):  # noqa: PTH113 (it never raises)
            files[name] = folder / name
    return files
