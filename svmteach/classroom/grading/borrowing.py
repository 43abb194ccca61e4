"""Seeing whether an answer has the course do its work, by watching which functions it calls."""

import ast
import functools
import sys
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from ..._language import tr
from ...checker.exercise import Exercise, Function

LIBRARY = Path(__file__).parents[2]
READY_MADE = {"logistic", "primal", "dual", "smo", "kernels", "qp", "solver", "estimators"}


class Call(NamedTuple):
    part: str | None  # of the library, or None for a lesson's model solutions
    name: str

    def __str__(self) -> str:
        return f"{self.part}.{self.name}" if self.part else tr("solution to {name}", name=self.name)


PLAIN = {Call("logistic", "sigmoid"), Call("kernels", "linear")}  # they answer no exercise


class Watched:
    """A learner's function, which passes for the function itself. `borrowed` lists what it should not have called."""

    def __init__(self, exercise: Exercise, function: Function, on_call: Callable[[], None]) -> None:
        self._exercise, self._function, self._on_call = exercise, function, on_call
        self._lessons = {one.solution.__code__.co_filename for one in exercise.catalogue.values()}
        self._called: dict[Call, None] = {}

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self._function)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._function, name)

    def __call__(self, *arguments: Any) -> Any:
        self._on_call()
        given = (_profiled(None, argument) if callable(argument) else argument for argument in arguments)
        return _profiled(self._see, self._function)(*given)

    @property
    def borrowed(self) -> list[str]:
        """An answer may build on earlier exercises, and call whatever the model solution calls."""
        names = list(self._exercise.catalogue)
        earlier = {Call(None, name) for name in names[: names.index(self._exercise.name)] + self._exercise.builds_on}
        nodes = ast.walk(ast.parse(self._exercise.source))
        ours = [ast.unparse(node.func).split(".")[-2:] for node in nodes if isinstance(node, ast.Call)]
        return [str(call) for call in self._called if call not in PLAIN | earlier and list(call) not in ours]

    def _is_ready_made(self, frame: FrameType) -> bool:
        return frame.f_code.co_filename in self._lessons or bool(_part(frame.f_code.co_filename))

    def _see(self, frame: FrameType, event: str, argument: Any) -> None:
        if event != "call" or not self._is_ready_made(frame) or frame.f_code.co_name == "<module>":
            return
        if frame.f_back and self._is_ready_made(frame.f_back):  # what ours goes on to call is our affair
            return
        name = frame.f_code.co_name
        if "self" in frame.f_locals:
            name = type(frame.f_locals["self"]).__name__
        self._called[Call(_part(frame.f_code.co_filename), name)] = None


@functools.cache
def _part(file: str) -> str | None:
    """The part of the library, or of scikit-learn, to which a file of ready-made answers belongs."""
    path = Path(file)
    if path.parts[-3:-1] == ("sklearn", "svm"):
        return "sklearn.svm"
    if not path.is_relative_to(LIBRARY):
        return None
    part = path.relative_to(LIBRARY).parts[0].removesuffix(".py")
    if part in READY_MADE:
        return "svmteach" if part == "estimators" else part
    return None


def _profiled(profile: Callable[[FrameType, str, Any], None] | None, function: Function) -> Function:
    def call(*arguments: Any, **named: Any) -> Any:
        before = sys.getprofile()
        sys.setprofile(profile)
        try:
            return function(*arguments, **named)
        finally:
            sys.setprofile(before)

    return call
