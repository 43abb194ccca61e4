"""Naming the mistake in a wrong function. One input can be matched by chance, so a mistake must match on them all."""

from typing import Any

import numpy as np

from .._language import tr, tr_later
from .attempts import Attempt, attempt
from .compare import agree, numbers
from .exercise import Exercise, Function

FACTORS = {  # what to say of the whole answer, and of one part
    -1: (
        tr_later("On every input, your answer has the wrong sign."),
        tr_later("On every input, your `{part}` has the wrong sign."),
    ),
    2: (
        tr_later("On every input, your answer is twice what it should be."),
        tr_later("On every input, your `{part}` is twice what it should be."),
    ),
    0.5: (
        tr_later("On every input, your answer is half what it should be."),
        tr_later("On every input, your `{part}` is half what it should be."),
    ),
}


def named_mistake(exercise: Exercise, function: Function) -> str | None:
    """The words for the first known mistake that does just what the function does."""
    suspects = {tr(words): slip for words, slip in exercise.mistakes.items()} | _wrong_factors(exercise)
    for case in exercise.inputs:
        theirs = attempt(function, case)
        suspects = {words: slip for words, slip in suspects.items() if _alike(theirs, attempt(slip, case), exercise)}
        if not suspects:
            return None
    return next(iter(suspects))


def _wrong_factors(exercise: Exercise) -> dict[str, Function]:
    """The mistakes that every exercise allows: the right answer, or one part of it, times a constant."""

    def scaled(factor: float, part: int | None) -> Function:
        def slip(*case: Any) -> Any:
            answer = exercise.solution(*case)
            if part is None:
                return factor * answer
            return tuple(factor * value if k == part else value for k, value in enumerate(answer))

        return slip

    if not exercise.parts:
        return {tr(words): scaled(factor, None) for factor, (words, _) in FACTORS.items()}
    return {
        tr(words, part=tr(name)): scaled(factor, k)
        for k, name in enumerate(exercise.parts)
        for factor, (_, words) in FACTORS.items()
    }


def _alike(theirs: Attempt, slip: Attempt, exercise: Exercise) -> bool:
    if slip.error is not None:
        return type(theirs.error) is type(slip.error)
    if theirs.error is not None:  # where NumPy gives nan or inf, plain Python raises
        return isinstance(theirs.error, ArithmeticError) and not np.isfinite(numbers(slip.value)).all()
    if exercise.essence:
        theirs, slip = (attempt(exercise.essence, (one.value,)) for one in (theirs, slip))
    return theirs.error is None and agree(theirs.value, slip.value, exercise.tolerance)
