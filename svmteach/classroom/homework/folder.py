"""Draw every sheet and key from a seed, and put them in a folder without replacing anything."""

import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path

from ... import lessons
from ..._language import commas, sentences, tr, tr_later
from ...checker.folders import lesson_of
from ...checker.homework.draws import Draws
from ...checker.homework.problem import Problem
from ..course import find_lessons
from ..errors import CourseError
from ..files import explained, write_whole
from ..links import moved_to
from ..pages.lesson import read_lesson
from . import page

LESSONS = lessons.parts("homework")


def problems(lesson: str, seed: str) -> list[Problem]:
    # Each has draws of its own, so that a change to one problem leaves the others as they were.
    return [pose(Draws(seed, f"{lesson} {k}")) for k, pose in enumerate(LESSONS[lesson].PROBLEMS, 1)]


def pages(seed: str, only: Sequence[str] = (), course: Path | None = None) -> dict[str, str]:
    """The text of each file, by its place in the folder."""
    # The same phrase, typed again on another keyboard, may differ in its spaces or in how its accents are stored.
    seed = " ".join(unicodedata.normalize("NFC", seed).split())
    if not seed:
        raise CourseError(tr("the seed is empty. Give --seed a whole number or a phrase that students cannot guess."))
    batch = tr("set {mark}", mark=f"{Draws(seed, 'batch').integer(0, 0xFFFF):04X}")
    files = {}
    for path, ours in _chosen(only, course).items():
        contents = read_lesson(path).title, batch, problems(ours, seed)
        files[f"sheets/{path.stem}.html"] = page.sheet(*contents)
        files[f"keys/{path.stem}_key.html"] = page.key(*contents)
    return files


def _chosen(only: Sequence[str], course: Path | None) -> dict[Path, str]:
    """The course's lessons that have homework, each with its name in ours."""
    found = {path: ours for path in find_lessons(course) if (ours := moved_to(path.stem, list(LESSONS)))}
    if not found:
        raise CourseError(
            tr("no lesson of this course has homework. Those that do are {lessons}.", lessons=commas(LESSONS))
        )
    numbers = [lesson_of(path) for path in found]
    if unknown := set(only) - set(numbers):
        raise CourseError(
            tr("lesson {number} has no homework. Choose from {numbers}.", number=min(unknown), numbers=commas(numbers))
        )
    return {path: ours for path, ours in found.items() if not only or lesson_of(path) in only}


def write_homework(folder: Path, seed: str, only: Sequence[str] = (), course: Path | None = None) -> None:
    files = {folder / name: text.encode("utf-8") for name, text in pages(seed, only, course).items()}
    with explained(tr_later("cannot write {folder}: {reason}."), folder):
        _refuse_to_replace(files, folder)
        for path in files:
            path.parent.mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            if not path.exists():
                write_whole(path, content)


def _refuse_to_replace(files: Mapping[Path, bytes], folder: Path) -> None:
    """Look at every file before writing any, or one seed's sheets could end up beside another's keys."""
    different = [
        str(path.relative_to(folder))
        for path, content in files.items()
        if (path.exists() or path.is_symlink()) and not (path.is_file() and path.read_bytes() == content)
    ]
    if different:
        first, *others = different
        if others:
            found = tr(
                "{folder} already has {file} and {n} more, edited or made from another seed, version or language.",
                folder=folder,
                file=first,
                n=len(others),
            )
        else:
            found = tr(
                "{folder} already has {file}, edited or made from another seed, version or language.",
                folder=folder,
                file=first,
            )
        raise CourseError(sentences(found, tr("Nothing was written. Name another folder, or move those files away.")))
