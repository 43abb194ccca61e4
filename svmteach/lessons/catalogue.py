"""A course's exercises: ours, gathered from the lessons' folders, and any that a lecturer's folder adds."""

from functools import lru_cache
from pathlib import Path

from .._language import tr_later
from ..checker.catalogue import Catalogue
from ..checker.folders import OPEN, PRIVATE, SEALED, course_of, notebooks_in
from . import parts

LAST_RELEASED = "13"  # the first release ended here, and its learners' marks must stay out of the same total


def catalogue(course: Path | None = None) -> Catalogue:
    """It is gathered again whenever one of the course's files has been saved."""
    files = [*notebooks_in(course), *(course / name for name in (OPEN, PRIVATE, SEALED))] if course else []
    saved = tuple((path, path.stat().st_mtime_ns, path.stat().st_size) for path in files if path.exists())
    return _gathered(course, saved)


def catalogue_in(folder: Path) -> Catalogue:
    """For a folder in which somebody works. A copy of our course has all our exercises, whatever files it has lost."""
    return catalogue(folder if course_of(folder) else None)


@lru_cache
def _gathered(course: Path | None, saved: object) -> Catalogue:
    modules = {notebook.partition("_")[0]: module for notebook, module in parts("exercises").items()}
    return Catalogue(modules, "" if course else tr_later("Lesson 13 puts them to work on your own data."), course)
