"""An exercise as it stands in a saved copy of its lesson, judged with no kernel.

Only the function is run, with the definitions, imports and assignments behind it.
"""

import ast
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import FunctionType

from . import ipynb
from .attempts import attempt
from .exercise import Exercise, Function
from .folders import copies_of, twins_of
from .graph import Graph, Statement, used_by
from .ipynb import Notebook
from .pieces import cut
from .verdicts import Status, status_of


@dataclass(frozen=True)
class Saved:
    """`code` is all that was run from the file."""

    status: Status
    function: Function | None = None
    code: Sequence[str] = ()


def copies(lesson: str, folder: Path) -> tuple[list[Notebook], dict[Path, str]]:
    """A lesson's notebooks, the latest first, and why others cannot be read. The solved edition counts only alone."""
    found, unreadable = [], {}
    for path in copies_of(lesson, folder):
        try:
            found.append(ipynb.read(path))
        except ipynb.UnreadableError as error:
            unreadable[path] = str(error)
    found.sort(key=lambda notebook: notebook.path.stat().st_mtime, reverse=True)
    return [notebook for notebook in found if not notebook.solved] or found, unreadable


def twin_copies(lesson: str, folder: Path) -> list[Notebook]:
    """What a learner who has changed language left behind."""
    return [notebook for twin in twins_of(folder) for notebook in copies(lesson, twin)[0] if not notebook.solved]


def saved(exercise: Exercise, notebook: Notebook, fetch: Callable[[str], Function]) -> Saved:
    """The last attempt in the notebook. `fetch` gives the other exercises that it calls."""
    cells = [[one for piece in pieces for one in piece.body] for pieces in cut(*notebook.cells).values()]
    everything = [statement for cell in cells for statement in cell]
    for definition, so_far in _definitions(exercise.name, cells):
        # With its helpers as they were when its cell ran. But one of them may be defined further down.
        there, at_the_end = _behind(exercise, definition, so_far), _behind(exercise, definition, everything)
        found = _run(exercise, there, notebook.path, fetch)
        if found.status is not Status.PASSED and at_the_end != there:
            found = _run(exercise, at_the_end, notebook.path, fetch)
        if found.status is not Status.BLANK:
            return found
    # With no definition that parses, a cell that holds one has a syntax error in it.
    written = (parsed for cell, parsed in zip(notebook.cells, cells, strict=True) if exercise.name in cell.functions)
    broken = any(not any(exercise.name in statement.binds for statement in parsed) for parsed in written)
    return Saved(Status.ERROR if broken else Status.BLANK)


def _definitions(name: str, cells: list[list[Statement]]) -> Iterator[tuple[Statement, list[Statement]]]:
    """Each definition of the function, the last first, with every statement down to the end of its cell."""
    for k in reversed(range(len(cells))):
        for statement in reversed(cells[k]):
            node = statement.node.value if isinstance(statement.node, ast.Assign) else statement.node
            if name in statement.binds and isinstance(node, ast.FunctionDef | ast.Lambda):
                yield statement, [one for cell in cells[: k + 1] for one in cell]


def _behind(exercise: Exercise, definition: Statement, statements: list[Statement]) -> list[Statement]:
    """The definition, and those of the statements that gave the names in it their last values, in order."""
    last = {exercise.name: [definition]}
    stars = []  # there is no telling what these bind
    for statement in statements:
        node, others = statement.node, statement.binds - exercise.catalogue.keys()
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            stars.append(statement)
        elif statement.defines or statement.assigns:
            last |= {bound: [statement] for bound in others}
        elif isinstance(node, ast.AugAssign):
            last |= {bound: [*last[bound], statement] for bound in others & last.keys()}
    # An import may bind several names, of which a later one has taken some.
    graph = Graph(replace(statement, binds=frozenset([name])) for name, chain in last.items() for statement in chain)
    needed = {statement.node for statement in graph.behind([exercise.name])}
    return [statement for statement in statements if statement.node in needed or statement in stars]


def _run(exercise: Exercise, statements: list[Statement], path: Path, fetch: Callable[[str], Function]) -> Saved:
    used = used_by(statements) - {exercise.name}
    home = {other: fetch(other) for other in exercise.catalogue if other in used}
    code = [statement.source for statement in statements]
    # As a function of no arguments, so that it is run with the same care as any attempt.
    if attempt(FunctionType(compile("\n".join(code), path.name, "exec"), home), ()).error:
        return Saved(Status.ERROR, code=code)
    return Saved(status_of(exercise, home[exercise.name]), home[exercise.name], code)
