"""The card that tells a learner how their function did."""

from typing import Any

import numpy as np

from .._language import sentences, tr, tr_as
from .cards import AMBER, GREEN, GREY, RED, Card, error_text, written
from .compare import agree, like, misfit, numbers
from .exercise import Exercise, Function
from .verdicts import Status, Verdict

DRAWN = 1e6  # an answer with a number this large gets no picture


def report(exercise: Exercise, verdict: Verdict) -> Card:
    name, tried = exercise.name, verdict.attempt
    offer = tr('For a hint, run `exercises.hint("{name}")` in a new cell.', name=name) if exercise.hints else ""
    if verdict.status is Status.PASSED:
        card = Card(GREEN, tr("✓ `{name}` passed, on all {count} inputs.", name=name, count=len(exercise.inputs)))
        return card.say(tr("When it is marked, it may be tried on other inputs too.")) if exercise.private else card
    if verdict.status is Status.BLANK:
        card = Card(GREY, tr("○ `{name}`: not attempted.", name=name))
        return card.say(sentences(tr("Replace the `...` with your code."), offer))
    if tried.error is None:
        card = Card(AMBER, tr("✗ `{name}` is not right yet.", name=name)).say(verdict.diagnosis)
    else:
        card = Card(RED, tr("✗ `{name}` did not give an answer.", name=name)).say(verdict.diagnosis)
        card.rows({tr_as("a check", "where"): tried.line} if tried.line else {})
        card.rows({tr_as("a check", "error"): error_text(tried.error)})
    card.say(tr("The smallest of the check's inputs on which it fails:"))
    card.rows({parameter: written(value) for parameter, value in zip(exercise.parameters, verdict.case, strict=False)})
    ours = tr("one answer") if exercise.objection else tr("expected")
    for heading, expected, yours in _compared(exercise, verdict):
        results = {ours: f"{heading}{written(expected)}"}
        card.rows(results | ({} if tried.error else {tr("yours"): f"{heading}{written(yours)}"}))
    if tried.printed.strip():
        card.rows({tr("it printed"): tried.printed.rstrip()})
    if exercise.picture and tried.error is None and not misfit(tried.value, verdict.expected):
        _draw(card, exercise.picture, verdict)
    return card.say(offer)


def _draw(card: Card, picture: Function, verdict: Verdict) -> None:
    answer = like(verdict.attempt.value, verdict.expected)
    if (np.abs(numbers(answer)) < DRAWN).all():
        from ..plots import answers  # slow to import

        if drawn := picture(answers, answer, verdict.expected, *verdict.case):
            card.picture(drawn)


def _compared(exercise: Exercise, verdict: Verdict) -> list[tuple[str, Any, Any]]:
    """A heading, our value and the learner's: for each part that differs, or else for the whole answer."""
    expected, yours = verdict.expected, verdict.attempt.value
    if not exercise.parts or misfit(yours, expected):
        return [("", expected, yours)]
    return [
        (f"{tr(name)} =" + ("\n" if "\n" in written(ours) else " "), ours, theirs)
        for name, ours, theirs in zip(exercise.parts, expected, yours, strict=True)
        if exercise.objection or not agree(theirs, ours, exercise.tolerance)
    ]
