"""One call of a learner's function, kept from spoiling its inputs, flooding the page or running for ever."""

import contextlib
import copy
import dis
import functools
import io
import sys
import time
import traceback
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any

from .._language import tr
from .exercise import Case, Function

PATIENCE = 10.0  # seconds for one call
PRINTED = 1500  # characters kept


class EndlessLoop(BaseException):
    """Not an Exception, so that `except Exception` in the loop does not swallow it."""


@dataclass(frozen=True)
class Attempt:
    value: Any = None
    error: BaseException | None = None
    place: traceback.FrameSummary | None = None  # where in the learner's code the error arose
    printed: str = ""

    @property
    def line(self) -> str:
        if self.place is None:
            return ""
        where = tr("line {number}, in {function}", number=self.place.lineno, function=self.place.name)
        return f"{where}:  {self.place.line}" if self.place.line else where


class _Head(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, PRINTED - self.tell())])
        return len(text)


def attempt(function: Function, case: Case) -> Attempt:
    """Call the function on copies of the arguments. Only the learner's own interruption gets out."""
    printed, home = _Head(), getattr(function, "__globals__", {})
    arguments = copy.deepcopy(case)
    try:
        with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(printed), deadline(home):
            value = function(*arguments)
    except EndlessLoop as error:  # with no line, since it was stopped wherever it happened to be
        return Attempt(None, error, printed=printed.getvalue())
    except (Exception, SystemExit) as error:
        return Attempt(None, error, _place(error, home), printed.getvalue())
    with contextlib.suppress(Exception):  # a later call may reuse the array that it returned
        value = copy.deepcopy(value)
    return Attempt(value, printed=printed.getvalue())


@contextlib.contextmanager
def deadline(home: dict[str, Any]) -> Iterator[None]:
    """Stop code whose globals are `home` once it has run too long. Tracing works on every system and thread."""
    end = time.monotonic() + PATIENCE

    def watch(frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_globals is not home:
            return None
        if event == "call":
            frame.f_trace_opcodes = _spins(frame.f_code)
        if time.monotonic() > end:
            raise EndlessLoop(tr("still running after {seconds:g} seconds", seconds=PATIENCE))
        return watch

    before = sys.gettrace()
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(before)


@functools.lru_cache
def _spins(code: CodeType) -> bool:
    """`while True: pass` jumps to itself, and never reaches a new line. Other code is spared the slow watch."""
    return any(step.opcode in dis.hasjrel and step.argval == step.offset for step in dis.get_instructions(code))


def is_blank(function: Function) -> bool:
    """Is its body nothing but a docstring, `...` or `pass`?"""
    if not hasattr(function, "__code__"):
        return False
    idle = "RESUME", "NOP", "RETURN_VALUE"
    steps = [step for step in dis.get_instructions(function.__code__) if step.opname not in idle]
    return all(step.opname in ("LOAD_CONST", "RETURN_CONST") and step.argval is None for step in steps)


def _place(error: BaseException, home: dict[str, Any]) -> traceback.FrameSummary | None:
    places = traceback.extract_tb(error.__traceback__, limit=sys.maxsize)  # whatever `sys.tracebacklimit` says
    frames = zip(traceback.walk_tb(error.__traceback__), places, strict=True)
    theirs = [place for (frame, _), place in frames if frame.f_globals is home]
    return theirs[-1] if theirs else None
