"""Comparing a learner's answer with ours: first its form, then its numbers. Lists are as good as arrays."""

from typing import Any

import numpy as np

from .._language import commas, sentences, tr


def misfit(answer: Any, expected: Any) -> str | None:
    """What is wrong with the form of the answer, whatever its values are."""
    if isinstance(expected, tuple):
        several = isinstance(answer, tuple | list) or (isinstance(answer, np.ndarray) and answer.ndim > 0)
        if not several or len(answer) != len(expected):
            return tr("The answer should be {n} things, separated by commas after `return`.", n=len(expected))
        for k, part in enumerate(expected):
            if fault := misfit(answer[k], part):
                return sentences(tr("Look at part {k} of your answer.", k=k + 1), fault)
        return None
    if isinstance(expected, dict):
        if not isinstance(answer, dict) or answer.keys() != expected.keys():
            return tr("The answer should be a dictionary with the keys {keys}.", keys=commas(map(repr, expected)))
        for key, entry in expected.items():
            if fault := misfit(answer[key], entry):
                return sentences(tr("Look at entry {key} of your answer.", key=repr(key)), fault)
        return None
    try:
        given = np.asarray(answer)
        if _is_text(expected) != _is_text(given) or answer is None or np.iscomplexobj(given):
            raise TypeError
        given.astype(str if _is_text(expected) else float)
    except Exception:  # the learner's object may do anything when NumPy asks it for numbers
        return sentences(tr("What you return is of the wrong kind."), _due(expected))
    if given.shape == np.shape(expected):
        return None
    yours = (
        tr("Yours is an array of shape {shape}.", shape=given.shape) if given.ndim else tr("Yours is a single value.")
    )
    return sentences(tr("What you return has the wrong shape."), _due(expected), yours)


def like(answer: Any, expected: Any) -> Any:
    """An answer that fits, in the types of ours."""
    if isinstance(expected, tuple):
        return tuple(map(like, answer, expected))
    if isinstance(expected, dict):
        return {key: like(answer[key], value) for key, value in expected.items()}
    return np.asarray(answer, dtype=str if _is_text(expected) else float)[()]


def agree(answer: Any, expected: Any, tolerance: float) -> bool:
    if answer is None or expected is None:
        return answer is expected
    if misfit(answer, expected):
        return False
    if isinstance(expected, tuple):
        return all(agree(a, e, tolerance) for a, e in zip(answer, expected, strict=True))
    if isinstance(expected, dict):
        return all(agree(answer[key], value, tolerance) for key, value in expected.items())
    if _is_text(expected):
        return np.array_equal(answer, expected)
    return np.allclose(like(answer, expected), like(expected, expected), tolerance, tolerance, equal_nan=True)


def numbers(value: Any) -> np.ndarray:
    """All the numbers in an answer that fits, in one row."""
    if isinstance(value, tuple | dict):
        return np.concatenate([numbers(part) for part in (value.values() if isinstance(value, dict) else value)])
    return np.empty(0) if _is_text(value) else np.ravel(value).astype(float)


def _is_text(value: Any) -> bool:
    return np.asarray(value).dtype.kind in "US"


def _due(value: Any) -> str:
    if np.ndim(value):
        return tr("It should be an array of shape {shape}.", shape=np.shape(value))
    if isinstance(value, bool | np.bool_):
        return tr("It should be True or False.")
    return tr("It should be text.") if _is_text(value) else tr("It should be a single number.")
