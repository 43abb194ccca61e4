"""Which of the attempts at an exercise in one notebook stands, and what the lecturer should know about it."""

import ast
import re

from ..._language import sentences, tr
from ...checker.exercise import Exercise
from ...checker.graph import Graph
from ...checker.ipynb import Cell, Notebook
from ...checker.pieces import FOREIGN, cut, unwrapped
from ...checker.verdicts import Status
from .known import lessons_in
from .marking import Bound
from .running import BLANK, Mark, Run


def standing(exercise: Exercise, notebook: Notebook, ran: Run) -> Mark:
    """The last attempt counts. One in a cell that Jupyter would not have run cannot undo a pass."""
    name = exercise.name
    attempts = [one for one in ran.attempts if one.name == name and one.mark.status is not Status.BLANK]
    mark = BLANK
    for attempt in attempts:
        if attempt.mark.passed or not (mark.passed and attempt.step.salvaged):
            mark = attempt.mark
    if mark.passed:
        return mark

    for cell in notebook.cells:
        if not attempts and name in cell.functions and cell.number in ran.troubles:
            mark = Mark(Status.ERROR, ran.troubles[cell.number])
    passes = [one.step.cell for one in attempts if one.mark.passed]
    remarks = [tr("An earlier attempt, in cell {cell}, passed.", cell=number) for number in passes[-1:]]
    cells = {cell.number: cell for cell in notebook.cells}
    remarks += [
        tr("Cell {cell} gives this name to the course's own code.", cell=step.cell)
        for bound, step, kind in ran.stand_ins
        if bound == name and step.theirs and (kind is Bound.ALIAS or _in_place_of(exercise, cells[step.cell], notebook))
    ][:1]
    not_code = notebook.texts + [cell for cell in notebook.cells if unwrapped(cell.source)[1] & FOREIGN]
    remarks += [
        tr("Cell {cell} defines it, but is not a Python code cell, so that was not checked.", cell=cell.number)
        for cell in not_code
        if name in cell.functions
    ][-1:]
    return Mark(mark.status, sentences(mark.reason, *remarks))


def _in_place_of(exercise: Exercise, cell: Cell, notebook: Notebook) -> bool:
    """Does the cell fetch an exercise with `use` as the answer to it, and not to build on?"""
    name, catalogue = exercise.name, exercise.catalogue
    if exercise.lesson not in lessons_in(notebook, catalogue):
        return False
    if re.search(rf"\bcheck\(\W?{name}\b", cell.source):
        return True
    if set(cell.functions) & catalogue.keys() - {name}:
        return False
    graph = Graph(one for pieces in cut(*notebook.cells).values() for piece in pieces for one in piece.body)
    return cell.exercise or not any(isinstance(one.node, ast.FunctionDef) for one in graph.using({name}))
