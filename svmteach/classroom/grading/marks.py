"""From submissions to marks: which notebooks count, and which exercises each learner is marked out of."""

import asyncio
import contextlib
import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tqdm import tqdm

from ..._language import commas, tr, tr_as, tr_later
from ...checker.exercise import Exercise
from ...checker.folders import in_order
from ...checker.ipynb import Notebook, UnreadableError
from ...checker.verdicts import Status
from ..errors import CourseError
from ..files import write_all
from .files import MB, File, Kind, listing
from .known import Syllabus
from .plan import plan
from .platforms import label, original_names
from .running import BLANK, MISSING, Mark, Run, run
from .standing import standing
from .submissions import Submission

LARGEST = 20 * MB  # of a file that is copied for the notebook to read


@dataclass
class Result:
    name: str
    marks: dict[Exercise, Mark] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def passed(self) -> int:
        return sum(mark.passed for mark in self.marks.values())


def grade(submissions: Sequence[Submission], syllabus: Syllabus, only: Sequence[str], seconds: float) -> list[Result]:
    """Mark the exercises of `only` those lessons, or of all."""
    lessons = syllabus.catalogue.lessons
    if not lessons:
        raise CourseError(tr("this course sets no coding exercises, so there is nothing to mark."))
    if unknown := set(only) - lessons:
        choices = commas(sorted(lessons))
        raise CourseError(
            tr("lesson {lesson} has no exercises. Choose from {choices}.", lesson=min(unknown), choices=choices)
        )
    handed_in = {lesson for submission in submissions for file in submission.files for lesson in file.lessons}
    return asyncio.run(
        _Grader(set(only) or lessons - (syllabus.optional - handed_in), syllabus, seconds).all(submissions)
    )


class _Grader:
    def __init__(self, lessons: set[str], syllabus: Syllabus, seconds: float) -> None:
        self._lessons, self._seconds = lessons, seconds
        self._catalogue, self._cells, self._files = syllabus.catalogue, syllabus.cells, syllabus.files
        self._kernels = asyncio.Semaphore(min(4, os.cpu_count() or 1))

    async def all(self, submissions: Sequence[Submission]) -> list[Result]:
        total = sum(len(submission.notebooks) for submission in submissions)
        unit = tr_as("unit of a progress bar", "notebook")
        with tqdm(total=total, unit=unit, leave=False, disable=None) as self._progress:
            return await asyncio.gather(*map(self._one, submissions))

    async def _one(self, submission: Submission) -> Result:
        result, notebooks, unreadable = Result(submission.name, notes=[*submission.notes]), {}, set()
        for file in submission.files:
            notebook = file.notebook if file.kind is Kind.NOTEBOOK else file.problem
            if isinstance(notebook, Notebook):
                notebooks[file] = notebook
            elif notebook:
                result.notes.append(
                    tr("{file} was not graded: {reason}", file=file.called(submission.depth), reason=notebook)
                )
                unreadable |= {original_names(file)[-1][:2]} if file.kind is Kind.NOTEBOOK else set()
        counted = self._those_that_count(notebooks, submission.depth, result.notes)
        result.notes += self._passed_over(submission, notebooks, counted)
        self._progress.update(len(submission.notebooks) - len(counted))
        present = set().union(*(file.lessons for file in counted))
        lessons = self._lessons if submission.whole_course else self._lessons & (present | unreadable)
        for exercise in self._catalogue.values():
            if exercise.lesson in lessons:
                result.marks[exercise] = BLANK if exercise.lesson in present else MISSING
        if missing := lessons - present - unreadable:
            result.notes.append(
                tr("missing, and counted as not passed: lesson {lessons}", lessons=commas(sorted(missing)))
            )
        if not lessons:
            result.notes.append(tr("it holds none of the exercises that are being graded"))

        names = [exercise.name for exercise in result.marks]
        runs = await asyncio.gather(*(self._run(file, notebooks[file], submission, names) for file in counted))
        for file, ran in zip(counted, runs, strict=True):
            name = file.called(submission.depth)
            result.notes += [tr("{file}: {trouble}", file=name, trouble=trouble) for trouble in ran.troubles.values()]
            for exercise, before in result.marks.items():
                if (mark := standing(exercise, notebooks[file], ran)) != BLANK:
                    result.marks[exercise] = max(mark, before, key=_worth)
        return result

    def _those_that_count(self, notebooks: dict[File, Notebook], depth: int, notes: list[str]) -> list[File]:
        own = [file for file, notebook in notebooks.items() if not notebook.solved]
        counted = []
        for file in (file for file in notebooks if file.lessons & self._lessons):
            if file not in own and file.lessons <= set().union(*(one.lessons for one in own)):
                notes.append(
                    tr(
                        "{file} is from the solved edition, and was passed over for their own copy",
                        file=file.called(depth),
                    )
                )
            else:
                counted.append(file)
        if solved := [file.called(depth) for file in counted if file not in own]:
            notes.append(tr("from the solved edition: {files}", files=commas(solved)))
        for lesson in sorted(self._lessons, key=in_order):
            if len(copies := [file.called(depth) for file in own if lesson in file.lessons]) > 1:
                said = tr_later("lesson {lesson} is in {count} notebooks, and a pass in any of them counts: {files}")
                notes.append(tr(said, lesson=lesson, count=len(copies), files=commas(copies)))
        return counted

    def _passed_over(self, submission: Submission, notebooks: dict[File, Notebook], counted: list[File]) -> list[str]:
        """Notes on the files that are neither graded nor used. The course's untouched notebooks hardly need one."""
        others = [
            file.called(submission.depth)
            for file, notebook in notebooks.items()
            if not file.lessons & self._lessons and submission.whole_course
            if not (counted and notebook.cells and all(cell.source in self._cells for cell in notebook.cells))
        ]
        rest = [
            file
            for file in submission.files
            if file.kind is not Kind.NOTEBOOK and not file.problem
            if {Path(name).name for name in self._files}.isdisjoint(original_names(file))
            if not any(one.mentions(name) for one in counted for name in original_names(file))
        ]
        said = {
            tr_later("not graded, since they hold none of the exercises being graded: {files}"): commas(others),
            tr_later("not graded, since they are not notebooks: {files}"): listing(rest, submission.depth),
        }
        return [tr(why, files=names) for why, names in said.items() if names]

    async def _run(self, file: File, notebook: Notebook, submission: Submission, names: list[str]) -> Run:
        ran = Run()
        async with self._kernels:
            if steps := plan(notebook, self._cells, self._catalogue):
                with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
                    _copy_neighbours(file, submission, Path(scratch, "work"))
                    write_all(Path(scratch, "work"), self._files)  # over any that the learner has changed
                    ran = await run(steps, self._catalogue, names, Path(scratch), self._seconds)
        self._progress.update()
        return ran


def _worth(mark: Mark) -> tuple[bool, bool, bool]:
    """A pass with nothing to remark on, any pass, any attempt, and then the rest."""
    return mark.passed and not mark.reason, mark.passed, mark.status not in (Status.BLANK, Status.MISSING)


def _copy_neighbours(notebook: File, submission: Submission, folder: Path) -> None:
    """Copy the modules beside the notebook and the files that it names, so that it works away from the originals."""
    folder.mkdir()
    beside = [file for file in submission.shared + submission.files if file.parts[:-1] == notebook.parts[:-1]]
    # Of two with one name, the one that was handed in with the notebook is written last.
    for file in sorted(beside, key=lambda file: _prefix(file) == _prefix(notebook)):
        for name in original_names(file):
            wanted = name.endswith(".py") or notebook.mentions(name)
            with contextlib.suppress(OSError, ValueError, UnreadableError):
                if wanted and not file.problem and (folder / name).parent == folder and file.size < LARGEST:
                    (folder / name).write_bytes(file.read())


def _prefix(file: File) -> str:
    found = label(file.parts[-1], file.syllabus)
    return file.parts[-1].removesuffix(found.rest) if found else ""
