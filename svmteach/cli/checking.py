"""`svmteach check`: try a course as its learners will get it, and name each fault by its file and cell."""

import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

from nbformat import NotebookNode
from tqdm import tqdm

from .._language import sentences, tr, tr_as
from ..checker import ipynb
from ..checker.cards import error_text
from ..checker.catalogue import Catalogue
from ..checker.exercise import Exercise, takes
from ..checker.folders import inside, lesson_of
from ..checker.own_exercises import blamed_on
from ..checker.saved import saved
from ..checker.verdicts import Status, judge, status_of
from ..classroom.course import find_lessons
from ..classroom.errors import CourseError
from ..classroom.handout import handout
from ..classroom.links import LINK, moved_to
from ..classroom.pages.figures import live_cells
from ..classroom.pages.lesson import as_lesson, parse
from ..classroom.pages.markup import FORMULA, MARKDOWN
from ..classroom.running import run
from ..lessons.catalogue import catalogue
from .copying import copy_lessons
from .editions import solve

Faults = Iterator[tuple[int, str]]  # each with the number of its cell


def faults(lessons: Sequence[Path]) -> Iterator[str]:
    files, exercises, notebooks = handout(lessons), catalogue(lessons[0].parent), {}
    for path in lessons:
        try:
            notebooks[path.name] = parse(path, files[path.name])
        except CourseError as error:
            yield str(error)
    yield from _unset(exercises)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        copy_lessons(files, folder := Path(scratch))
        readable, seen = [path for path in lessons if path.name in notebooks], dict[str, Path]()
        for path in tqdm(
            readable, tr("Running"), unit=tr_as("unit of a progress bar", "notebook"), leave=False, disable=None
        ):
            found = [*_misspelt(path, lessons), *_dead(path.name, notebooks, files), *_exercises(path, exercises, seen)]
            troubles = run(notebooks[path.name], folder)
            yield from (
                tr("{file}, cell {cell}: {fault}", file=path.name, cell=k, fault=fault)
                for k, fault in sorted([*found, *troubles.items()])
            )
            for cell in live_cells(as_lesson(folder / path.name, notebooks[path.name])):
                try:
                    if cell.number not in troubles:
                        cell.figure()
                except CourseError as error:
                    yield str(error)


def _misspelt(path: Path, lessons: Sequence[Path]) -> Faults:
    """A link to one of our lessons that was left out is no fault: it becomes plain text."""
    known = [[lesson.stem for lesson in course] for course in (lessons, find_lessons())]
    for cell in ipynb.read(path).texts:
        for name in filter(None, (link["name"] for link in LINK.finditer(cell.source))):
            if not any(moved_to(unquote(name), names) for names in known):
                yield cell.number, tr("It links to {file}, which is not in the course.", file=f"{name}.ipynb")


def _dead(name: str, notebooks: Mapping[str, NotebookNode], files: Mapping[str, bytes]) -> Faults:
    for number, cell in enumerate(notebooks[name].cells, start=1):
        text = FORMULA.sub("", cell.source) if cell.cell_type == "markdown" else ""
        for address in re.findall(r"""<(?:a|img) [^>]*?(?:href|src)=["']([^"']+)""", MARKDOWN.render(text)):
            if re.match(r"[\w+.-]+:|//", address):  # it is on the web, or in the cell itself
                continue
            parts = urlsplit(unescape(address))
            file, section = unquote(parts.path).removeprefix("./") or name, unquote(parts.fragment)
            if file not in files:
                yield number, tr("It links to {file}, which is not in the course.", file=file)
            elif section and file in notebooks and _letters(section) not in _sections(notebooks[file]):
                yield number, tr("It links to {section}, which is no section of {file}.", section=section, file=file)


def _sections(notebook: NotebookNode) -> set[str]:
    texts = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    named = re.findall(r"^#+ (.+)", texts, re.MULTILINE) + re.findall(r"""\b(?:id|name)=["']([^"']+)""", texts)
    return set(map(_letters, named + [f"cell-id={cell.id}" for cell in notebook.cells]))


def _letters(heading: str) -> str:
    return re.sub(r"\W", "", heading)


def _unset(exercises: Catalogue) -> Iterator[str]:
    for name, exercise in exercises.items():
        if not exercise.lesson and (file := _file(exercise)).parent == exercises.folder:
            yield tr(
                "{file}: No notebook sets {name}. Give it a cell with its stub and `exercises.check({name})`.",
                file=file.name,
                name=name,
            )


def _exercises(path: Path, exercises: Catalogue, seen: dict[str, Path]) -> Faults:
    """`seen` has the notebook in which each exercise, and each lesson's number, was first met."""
    stubs, solved = ipynb.read(path), ipynb.parse(solve(path.read_bytes(), exercises), path)
    for cell in stubs.cells:
        names = [name for name in cell.asks_for if name in exercises]
        if cell.exercise and not names:
            yield cell.number, tr("It is tagged as an exercise, but defines no function that has a model solution.")
        for name in names:
            if (first := seen.setdefault(name, path)) != path:
                yield (
                    cell.number,
                    tr("{name} is set in {file} already. Give one of them another name.", name=name, file=first.name),
                )
            elif (first := seen.setdefault(f"lesson {lesson_of(path)}", path)) != path:
                yield (
                    cell.number,
                    tr("{file} has exercises too, and the same number. Renumber one of them.", file=first.name),
                )
            else:
                with inside(path.parent):
                    yield from [(cell.number, fault) for fault in _judged(exercises[name].in_full(), stubs, solved)]


def _judged(exercise: Exercise, stubs: ipynb.Notebook, solved: ipynb.Notebook) -> Iterator[str]:
    name, course = exercise.name, exercise.catalogue
    try:
        with blamed_on(_file(exercise)):
            exercise.trials  # noqa: B018 (it runs the solution)
    except CourseError as error:
        yield sentences(tr("The solution to {name} fails on its own cases.", name=name), str(error))
        return
    if saved(course[name], stubs, lambda other: course[other].solution).status is Status.PASSED:
        yield tr("The stub of {name} passes as it stands. Put `...` in place of its body.", name=name)
    answer = saved(exercise, solved, lambda other: course[other].solution)
    if exercise.source and answer.status is not Status.PASSED:
        verdict = judge(exercise, answer.function or exercise.solution)
        why = error_text(verdict.attempt.error) if verdict.attempt.error else verdict.diagnosis
        yield sentences(
            tr("The solution to {name} does not pass in this cell, with only what the notebook defines.", name=name),
            why,
        )
    for words, slip in exercise.mistakes.items():
        if not all(takes(slip, case) for case in exercise.inputs):
            yield tr(
                'A mistake of {name} cannot be called: "{words}" Give its function the arguments of the solution.',
                name=name,
                words=tr(words),
            )
        elif status_of(course[name], slip) is Status.PASSED:
            yield tr(
                'A mistake passes the check of {name}: "{words}" Add a case that tells it from the solution.',
                name=name,
                words=tr(words),
            )


def _file(exercise: Exercise) -> Path:
    return Path(exercise.solution.__code__.co_filename)
