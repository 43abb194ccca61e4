"""The two editions of the lessons. The solved one is made from the student's, and a folder holds one or the other."""

import ast
import contextlib
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from .._language import tr
from ..checker import ipynb
from ..classroom.errors import CourseError
from ..classroom.handout import handout
from ..classroom.links import written

if TYPE_CHECKING:
    from ..checker.exercise import Exercise


def edition(lessons: list[Path], folder: Path, solved: bool) -> dict[str, bytes]:
    """The files to copy, by name. They share their names, so neither edition may go where the other is."""
    marks = _marks(lessons, folder)
    if solved and not all(marks):
        raise CourseError(
            tr(
                "{folder} holds a student copy of the lessons, which the solved edition must not replace. "
                "Name another folder, such as {other}.",
                folder=folder,
                other=folder.with_name(folder.name + "-solved") if folder.name else "solved",
            )
        )
    if not solved and is_solved(lessons, folder):
        raise CourseError(
            tr(
                "{folder} holds the solved edition. Add --solutions to update it, or name another folder.",
                folder=folder,
            )
        )
    files = handout(lessons)
    if solved:
        from ..lessons.catalogue import catalogue  # needs NumPy, which plain copying does without

        files |= {path.name: solve(files[path.name], catalogue(path.parent)) for path in lessons}
    return files


def is_solved(lessons: list[Path], folder: Path) -> bool:
    """Does the folder hold the solved edition, and no student copy?"""
    marks = _marks(lessons, folder)
    return bool(marks) and all(marks)


def solve(lesson: bytes, exercises: Mapping[str, "Exercise"]) -> bytes:
    """The notebook with each exercise filled in and explained, and without the outputs that this makes untrue."""
    try:
        code = {cell.number: cell for cell in ipynb.parse(lesson, Path()).cells}
    except ipynb.UnreadableError:
        return lesson
    notebook, cells = json.loads(lesson), []
    notebook.setdefault("metadata", {})["svmteach"] = ipynb.SOLVED
    for number, cell in enumerate(notebook["cells"], start=1):
        cells.append(cell)
        if number not in code or not (code[number].asks_for or re.search(r"\bexercises\.", code[number].source)):
            continue
        cell.update(outputs=[], execution_count=None)
        for exercise in (exercises[name] for name in code[number].asks_for if name in exercises):
            cell["source"] = _filled_in("".join(cell["source"]), exercise).splitlines(keepends=True)
            if exercise.reasoning:
                text = tr("**Why it works.** {reasoning}", reasoning=tr(exercise.reasoning))
                why = {"metadata": {"tags": ["solution"]}, "source": [text]}
                cells.append(
                    {"cell_type": "markdown", **why} | ({"id": f"why-{exercise.name}"} if "id" in cell else {})
                )
    notebook["cells"] = cells
    return written(notebook)


def _filled_in(cell: str, exercise: "Exercise") -> str:
    """The stub keeps its docstring. It stays a stub if its cell does not parse, or its solution was not handed out."""
    lines, (heading, _, body) = cell.split("\n"), exercise.source.partition("\n")
    with contextlib.suppress(SyntaxError):
        for stub in reversed(ast.parse(re.sub(r"(?m)^[%!]", "#", cell)).body):
            if isinstance(stub, ast.FunctionDef) and stub.name == exercise.name and body:
                indent = body.removesuffix(body.lstrip())
                about = [f"{indent}{ast.get_source_segment(cell, stub.body[0])}"] if ast.get_docstring(stub) else []
                lines[stub.lineno - 1 : stub.end_lineno] = [heading, *about, body]
    return "\n".join(lines)


def _marks(lessons: list[Path], folder: Path) -> list[bool]:
    """For each lesson that can be read in the folder, whether it is solved."""
    marks = []
    for lesson in lessons:
        try:
            marks.append(ipynb.read(folder / lesson.name).solved)
        except ipynb.UnreadableError:
            continue
    return marks
