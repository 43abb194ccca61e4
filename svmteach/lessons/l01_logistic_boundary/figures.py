"""Lesson 01: gradient descent on the log loss."""

import numpy as np

from ... import data, logistic
from ..._language import tr, tr_as
from ...live import LiveFigure
from ...plots.artists import Field, Scatter, Strokes, handles
from ...plots.style import EXAMPLE_PANEL, INK, View, chart, key, logarithmic, plane

__all__ = ["descent"]

STEPS = [*range(1, 10), *range(10, 30, 2), *range(30, 100, 5), *range(100, 300, 20), *range(300, 1000, 50)]
STEPS += [*range(1000, 3000, 250), *range(3000, 10_001, 1000)]


def descent() -> LiveFigure:
    """Scrub through the descent as the line moves and the loss falls."""
    X, y = data.twelve_points()
    history = logistic.descend(X, y, steps=STEPS[-1])
    curve = np.column_stack([STEPS, history.loss[STEPS]])
    confident = np.log(0.9 / 0.1)  # the f(x) whose sigmoid is 0.9

    live = LiveFigure(tr("Logistic regression's line on twelve points, beside its loss, which falls with each step."))
    left, right = live.figure.subplots(1, 2, width_ratios=[3, 2])
    Scatter(plane(left, EXAMPLE_PANEL)).show(X, y)
    field = Field(left, margins=tr("90% sure"))
    chart(right, tr_as("of an iteration", "step"), tr("log loss"), view=View((0.8, 13_000), (0, 0.65)))
    logarithmic(right, "x")
    right.set_xticks([1, 100, 10_000])
    travelled, here = Strokes(right, INK), handles(right)
    key(live)
    step = live.stepper(tr_as("of an iteration", "step"), STEPS, 10, seconds=0.15)

    def update() -> None:
        w, b = history.w[step.value], history.b[step.value]
        field.show_plane(w / confident, b / confident)
        travelled.show(curve[: step.index + 1])
        here.show(curve[step.index])
        mistakes = int((y * (X @ w + b) <= 0).sum())
        readings = {"w₁": w[0], "w₂": w[1], "b": b, tr("log loss"): history.loss[step.value], tr("mistakes"): mistakes}
        live.report(readings, "" if mistakes else tr("Every point is on its own side, and the loss is still falling."))

    return live.start(update)
