"""A lesson's live figure, with no Jupyter around it. The code is always the course's, and never from a browser."""

import ast
import builtins
import contextlib
import io
import warnings
from functools import cached_property
from typing import Any
from unittest.mock import Mock

import matplotlib

from ..._language import language, speaking, tr
from ...checker.cards import error_text
from ...checker.folders import inside
from ...checker.graph import statements
from ...checker.pieces import unwrapped
from ...live import LiveFigure
from ..errors import CourseError
from .lesson import Lesson, tags


class LiveCell:
    """A cell that ends with a live figure. It runs alone, unless it uses a name from above: then those run first.

    The code may set its own language. Work the figure while speaking `language`, so that its words are all in one.
    """

    def __init__(self, lesson: Lesson, number: int) -> None:
        self.lesson, self.number, self.language = lesson, number, language()

    def figure(self) -> LiveFigure:
        """A new one each time."""
        quiet = contextlib.redirect_stdout(io.StringIO())
        with inside(self.lesson.folder), quiet, warnings.catch_warnings(action="ignore"), matplotlib.rc_context():
            try:
                with speaking(self.language):
                    value = _run(self.lesson.cells[self.number - 1].source, dict(self._names))
                    self.language = language()
            except Exception as error:
                raise self._error(tr("Its live figure raised {error}", error=error_text(error))) from error
        if not isinstance(value, LiveFigure) or "reset" not in value.controls:
            raise self._error(tr("Its last line must give the live figure, as `live.start(update)` does."))
        return value

    def _error(self, fault: str) -> CourseError:
        file = f"{self.lesson.name}.ipynb"
        return CourseError(tr("{file}, cell {cell}: {fault}", file=file, cell=self.number, fault=fault))

    @cached_property
    def _names(self) -> dict[str, Any]:
        *above, own = (cell.source for cell in self.lesson.cells[: self.number] if cell.cell_type == "code")
        # There is no IPython here, so magics and `display` do nothing.
        names: dict[str, Any] = {"__name__": "__main__", "get_ipython": Mock(), "display": Mock()}
        matplotlib.use("agg")  # or pyplot would open a window
        known, lacking = {*names, *vars(builtins)}, set[str]()
        for statement in statements(unwrapped(own)[0]):
            lacking |= statement.uses - known
            known |= statement.binds
        for source in above if lacking else []:
            with contextlib.suppress(Exception):  # it matters only if the figure then fails
                _run(source, names)
        return names


def live_cells(lesson: Lesson) -> list[LiveCell]:
    cells = enumerate(lesson.cells, start=1)
    return [LiveCell(lesson, number) for number, cell in cells if cell.cell_type == "code" and "live" in tags(cell)]


def _run(source: str, names: dict[str, Any]) -> Any:
    """The value of its last line, if that has one."""
    value = None
    for statement in statements(unwrapped(source)[0]):
        run = eval if isinstance(statement.node, ast.Expr) else exec
        value = run(statement.source, names)
    return value
