"""The grader's side of a fresh kernel. It turns off all that is only for show, and marks each attempt when asked."""

import builtins
import json
import os
import sys
from enum import StrEnum, auto
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from IPython.core.error import StdinNotImplementedError

import svmteach

from ... import exercises
from ..._language import commas, sentences, set_language, tr, tr_later
from ...checker import attempts
from ...checker.cards import error_text
from ...checker.catalogue import Catalogue
from ...checker.exercise import Exercise, Function
from ...checker.lending import Choice, choice_behind, lend, own
from ...checker.verdicts import Status, judge, status_of
from .borrowing import Watched

NO_KEYBOARD = tr_later("asked for input(), which nobody can answer")


class Bound(StrEnum):
    """What an exercise's name was given to."""

    ATTEMPT = auto()
    USE = auto()  # the course's function, fetched by `use`
    ALIAS = auto()  # the course's code, in any other way


_catalogue: dict[str, Exercise] = {}
_attempts: dict[str, Function] = {}
_stand_ins: dict[str, Function] = {}  # the course's functions, under the exercises' names
_news: dict[str, Bound] = {}


def prepare(shell: Any, address: str, seconds: float, language: str) -> None:
    set_language(language)
    vars(svmteach).update(set_language=_nothing)  # the reasons are for the lecturer, whatever a notebook speaks
    course = Catalogue.at(address)  # while what its modules import is still whole
    _catalogue.update({name: exercise.in_full() for name, exercise in course.items()})
    sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    shell.ast_node_interactivity = "none"
    shell.user_ns.update(exit=sys.exit, quit=sys.exit, exercises=exercises)  # IPython's exit would end the kernel
    attempts.PATIENCE = seconds
    for name in "plots", "explorers", "workbench":
        blank = sys.modules[f"svmteach.{name}"] = _Blank(name)
        setattr(svmteach, name, blank)
    vars(exercises).update(dict.fromkeys(("check", "hint", "progress", "solution"), _nothing), use=_use_ours)
    shell.events.register("post_run_cell", lambda _: _remember(shell.user_ns))
    shell.events.register("post_run_cell", _forget_file)


def news() -> str:
    """As JSON, the exercises whose names were bound since the last call, and how."""
    told = json.dumps(_news)
    _news.clear()
    return told


def mark(name: str, pulse: str) -> str:
    """The status of the latest attempt and its reason, as JSON. The file `pulse` is touched before each call of it."""
    vars(builtins).update(input=_no_keyboard)  # the kernel refuses it only while a cell runs
    watched = Watched(_catalogue[name], _attempts[name], Path(pulse).touch)
    verdict = judge(_catalogue[name], watched)
    error, line = verdict.attempt.error, verdict.attempt.line
    reason = verdict.diagnosis
    if error is not None:
        what = tr(NO_KEYBOARD) if isinstance(error, StdinNotImplementedError) else error_text(error)
        reason = f"{what} ({line})" if line else what
    elif verdict.status is Status.WRONG and _catalogue[name].further_cases():
        as_handed_out = _catalogue[name].catalogue[name]
        if status_of(as_handed_out, watched) is Status.PASSED:
            reason = tr("It passes the learner's own check, but fails on one of the further cases.")
    if watched.borrowed:
        reason = sentences(tr("It calls ready-made code: {names}.", names=commas(watched.borrowed)), reason)
    return json.dumps([verdict.status, reason])


def _remember(namespace: dict[str, Any]) -> None:
    """Keep each exercise's latest attempt, which `use` or a scratch cell may later push out of the namespace."""
    for name in _catalogue:
        bound = namespace.get(name)
        if function := own(bound):
            if function is not _attempts.get(name) and not attempts.is_blank(function):
                _attempts[name], _news[name] = function, Bound.ATTEMPT
        elif callable(bound) and bound is not _stand_ins.get(name):
            _stand_ins[name] = bound
            _news.setdefault(name, Bound.USE if choice_behind(bound) and bound.__name__ == name else Bound.ALIAS)


def _use_ours(name: str | Function, *more: str | Function) -> Any:
    """So that a mistake costs one exercise, and not all those that build on it."""
    _remember(sys._getframe(1).f_globals)
    asked = (_catalogue[one if isinstance(one, str) else one.__name__] for one in (name, *more))
    functions = tuple(lend(Choice(exercise.solution)) for exercise in asked)
    return functions if more else functions[0]


def _forget_file(result: Any) -> None:
    """A cell's syntax error would name a temporary file."""
    if result and isinstance(result.error_before_exec, SyntaxError):
        result.error_before_exec.filename = None


def _no_keyboard(prompt: object = "") -> NoReturn:
    raise StdinNotImplementedError(NO_KEYBOARD)


def _nothing(*arguments: Any, **named: Any) -> None:
    pass


class _Blank(ModuleType):
    """A module of figures that draws none."""

    def __getattr__(self, name: str) -> Function:
        if name.startswith("_"):
            raise AttributeError(name)
        return _nothing
