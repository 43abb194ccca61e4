"""A folder of lessons is in one language: how to tell which, and which folder serves when none is named."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from .._language import ENGLISH, language, tr
from ..checker.folders import course_of, notebooks_in, twins_of
from ..classroom import record
from ..classroom.course import our_lessons
from ..classroom.errors import CourseError
from ..classroom.files import read_whole

# In the home folder, so that learners find their work again from wherever they start.
DEFAULT_FOLDER = "~/svmteach-lessons"
SETTING = re.compile(rb"""svmteach\.set_language\(\\?["'](\w+)""")  # as it stands in a notebook's file


def language_of(folder: Path) -> str | None:
    """What its record says or, if that is lost, its lessons. None means that it holds none."""
    code = record.language(folder)
    if not code and (notebooks := notebooks_in(folder)):
        names = {path.name for path in (notebooks if course_of(folder) else our_lessons(ENGLISH))}
        code = _written_in(path for path in notebooks if path.name in names)
    return code


def default_folder(code: str | None, course: Path | None = None) -> Path:
    """The one that holds this course or this language already, and else a new one. Any language will do for None."""
    usual = Path(DEFAULT_FOLDER).expanduser()
    held = {folder: found for folder in (usual, *twins_of(usual)) if (found := language_of(folder))}
    fitting = [folder for folder in held if course and course_of(folder) == course]
    fitting += [folder for folder in held if code in (None, held[folder])]
    if fitting:
        return fitting[0]
    return usual if code in (None, ENGLISH) and usual not in held else usual.with_name(f"{usual.name}-{code}")


def refuse_another_language(lessons: Sequence[Path], folder: Path, course: Path | None) -> None:
    """The editions share their files' names, so one would replace the other's untouched lessons."""
    if not course:
        held, offered = language_of(folder), language()
    elif course_of(folder) != course:  # a lecturer's lessons stay as they are written, whatever we speak around them
        shared = [path for path in lessons if (folder / path.name).is_file()]
        held, offered = _written_in(folder / path.name for path in shared), _written_in(shared) or ENGLISH
    else:
        return
    if held not in (None, offered):
        twins = (twin for twin in twins_of(folder) if language_of(twin) == offered)
        new = str(folder.resolve()).removesuffix(f"-{held}") + f"-{offered}"
        raise CourseError(
            tr(
                'the lessons in {folder} are in the language "{held}". A folder holds one language, so nothing was '
                'copied. For those in "{offered}", name another folder, such as {other}.',
                folder=folder,
                held=held,
                offered=offered,
                other=next(twins, new),
            )
        )


def _written_in(notebooks: Iterable[Path]) -> str | None:
    """The language that most of them set, since a learner may have changed that in one. English ones set none."""
    found = Counter(match[1].decode() if (match := SETTING.search(read_whole(path))) else ENGLISH for path in notebooks)
    return max(found, key=found.__getitem__, default=None)
