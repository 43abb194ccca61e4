"""Judging a function: does it pass, and if not, on which input and why?"""

import contextlib
import copy
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

import numpy as np

from .._language import sentences, tr
from .advice import advice
from .attempts import Attempt, EndlessLoop, attempt, is_blank
from .compare import agree, like, misfit, numbers
from .exercise import Case, Exercise, Function
from .mistakes import named_mistake
from .strays import stray_arrays

under_check: list[str] = []  # by name. A learner's function may call `use`, which checks another


class Status(StrEnum):
    PASSED = "passed"
    BLANK = "not attempted"
    WRONG = "wrong"
    ERROR = "error"
    MISSING = "missing"  # only from the grader: its lesson was not handed in


@dataclass(frozen=True)
class Verdict:
    """`diagnosis` is in our own words. All that came from the learner is in `attempt`."""

    status: Status
    diagnosis: str = ""
    case: Case = ()
    expected: Any = None
    attempt: Attempt = field(default_factory=Attempt)


def judge(exercise: Exercise, function: Function) -> Verdict:
    """Try the inputs from the smallest up, and explain the first failure."""
    with _checking(exercise):
        verdict = _first_failure(exercise, function)
        if verdict.status in (Status.PASSED, Status.BLANK):
            return verdict
        said = advice(exercise, verdict.attempt) if verdict.status is Status.ERROR else [verdict.diagnosis]
        if not isinstance(verdict.attempt.error, EndlessLoop):
            mistake = named_mistake(exercise, function)
            said = [mistake] if mistake else [stray_arrays(function), *said]
        return replace(verdict, diagnosis=sentences(*said))


def status_of(exercise: Exercise, function: Function) -> Status:
    """The status that `judge` gives, without the time that it takes to name a mistake."""
    with _checking(exercise):
        return _first_failure(exercise, function).status


@contextlib.contextmanager
def _checking(exercise: Exercise) -> Iterator[None]:
    under_check.append(exercise.name)
    try:
        yield
    finally:
        under_check.pop()


def _first_failure(exercise: Exercise, function: Function) -> Verdict:
    if is_blank(function):
        return Verdict(Status.BLANK)
    for case, expected in exercise.trials:
        tried = attempt(function, case)
        if isinstance(tried.error, NotImplementedError) and not tried.error.args:
            return Verdict(Status.BLANK)
        if tried.error is not None:
            return Verdict(Status.ERROR, "", case, expected, tried)
        if fault := _fault(exercise, tried.value, expected, case):
            return Verdict(Status.WRONG, fault, case, expected, tried)
    return Verdict(Status.PASSED)


def _fault(exercise: Exercise, answer: Any, expected: Any, case: Case) -> str | None:
    """What can be seen to be wrong with this one answer, with no guess at the cause."""
    if answer is None:
        return tr("Your function returned `None`. Is a `return` missing? Printing a value does not return it.")
    if exercise.objection:
        try:
            with np.errstate(all="ignore"):
                return exercise.objection(answer, *copy.deepcopy((expected, *case)))
        except (TypeError, ValueError, IndexError, OverflowError):
            return misfit(answer, expected) or tr("The answer is not of the kind that the exercise asks for.")
    if agree(answer, expected, exercise.tolerance):
        return None
    if form := misfit(answer, expected):
        return form
    if isinstance(expected, tuple):
        k = next(k for k, part in enumerate(expected) if not agree(answer[k], part, exercise.tolerance))
        where = tr("Look at part {k} of your answer.", k=k + 1)
        if exercise.parts:
            where = tr("Look at your `{part}`.", part=tr(exercise.parts[k]))
        return sentences(where, _difference(answer[k], expected[k]))
    return _difference(answer, expected)


def _difference(answer: Any, expected: Any) -> str:
    given, wanted = numbers(like(answer, expected)), numbers(expected)
    if np.isnan(given).any():
        return tr("It holds `nan`, as 0 / 0, ∞ − ∞, the root of a negative number or the mean of nothing would give.")
    if np.isinf(given).any() and np.isfinite(wanted).all():
        return tr("It holds `inf`, where a finite number is due.")
    return tr("The values differ. Work this input by hand, and compare each step with your code.")
