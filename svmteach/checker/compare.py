"""Comparing a learner's answer with ours: first its form, then its numbers. Lists are as good as arrays."""

from typing import Any

import numpy as np

from .._language import commas, tr, tr_as


def misfit(answer: Any, expected: Any, subject: str = "") -> str | None:
    """What is wrong with the form of the answer, whatever its values are. `subject` names a part of it."""
    subject = subject or tr("The answer")
    if isinstance(expected, tuple):
        several = isinstance(answer, tuple | list) or (isinstance(answer, np.ndarray) and answer.ndim > 0)
        if not several or len(answer) != len(expected):
            return tr(
                "{subject} should be {n} things, separated by commas after `return`.", subject=subject, n=len(expected)
            )
        parts = (misfit(answer[k], part, tr("Part {k} of the answer", k=k + 1)) for k, part in enumerate(expected))
        return next(filter(None, parts), None)
    if isinstance(expected, dict):
        if not isinstance(answer, dict) or answer.keys() != expected.keys():
            keys = commas(map(repr, expected))
            return tr("{subject} should be a dictionary with the keys {keys}.", subject=subject, keys=keys)
        entries = (misfit(answer[key], expected[key], tr("Entry {key}", key=repr(key))) for key in expected)
        return next(filter(None, entries), None)
    try:
        given = np.asarray(answer)
        if _is_text(expected) != _is_text(given) or answer is None or np.iscomplexobj(given):
            raise TypeError
        given.astype(str if _is_text(expected) else float)
    except Exception:  # the learner's object may do anything when NumPy asks it for numbers
        return tr("{subject} should be {form}, but it is something else.", subject=subject, form=_form(expected))
    if given.shape != np.shape(expected):
        fields = {"subject": subject, "form": _form(expected), "given": _form(given)}
        return tr("{subject} has the wrong shape. It should be {form}, but it is {given}.", **fields)
    return None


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


def _form(value: Any) -> str:
    if np.ndim(value):
        return tr("an array of shape {shape}", shape=np.shape(value))
    if isinstance(value, bool | np.bool_):
        return tr("True or False")
    return tr_as("the form of an answer", "text") if _is_text(value) else tr("a single number")
