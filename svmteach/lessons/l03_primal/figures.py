"""Lesson 03: the freedom to rescale, and the feasible region."""

import numpy as np
from matplotlib.patches import Polygon

from ... import data, primal
from ..._language import sentences, tr
from ...live import LiveFigure
from ...plots.artists import NOWHERE, Field, Marks, Scatter, Strokes, crosses, handles
from ...plots.style import BLUE, DASHED, EXAMPLE_PANEL, GREEN, GREY, ORANGE, PALE, PURPLE, View, chart, key, plane

__all__ = ["feasible_region", "rescaling"]

SIDES = (-1, BLUE), (+1, ORANGE)


def rescaling() -> LiveFigure:
    """Why 1? Multiply (w, b) by k: the line and the geometric margin stay, and the functional margin moves."""
    X, y = data.twelve_points()
    live = LiveFigure(
        tr("The line x₁ + x₂ = 3 stays put as (w, b) is rescaled, while every point's y f(x) grows or shrinks.")
    )
    left, right = live.figure.subplots(1, 2, width_ratios=[3, 2])
    Scatter(plane(left, EXAMPLE_PANEL)).show(X, y)
    field = Field(left, margins="y f(x) = 1")
    chart(right, tr("point"), "y f(x)", view=View((-0.8, 11.8), (0, 11))).set_xticks([0, 3, 6, 9])
    right.axhline(1, color=GREY, linewidth=1.1, linestyle=DASHED)
    stems, tops = Strokes(right, PALE, 1.5), Scatter(right, 7)
    key(live)
    k = live.slider("k", tr("scale k"), 0.2, 3, 1, step=0.1)

    def update() -> None:
        w, b = k.value * np.ones(2), k.value * -3
        field.show_plane(w, b)
        heights = np.column_stack([np.arange(len(y)), y * (X @ w + b)])
        stems.show(*([(i, 0), (i, yf)] for i, yf in heights))
        tops.show(heights, y)
        m = primal.functional_margin(w, b, X, y)
        readings = {
            tr("functional margin m"): m,
            "‖w‖": float(np.linalg.norm(w)),
            tr("geometric margin m/‖w‖"): primal.geometric_margin(w, b, X, y),
        }
        formula = tr("f(x) = {k:.1f} x₁ + {k:.1f} x₂ − {level:.1f}.", k=k.value, level=-b)
        canonical = tr("Now m = 1: the dashed lines touch the nearest points.") if np.isclose(m, 1) else ""
        live.report(readings, sentences(formula, canonical))

    return live.start(update)


def feasible_region() -> LiveFigure:
    """Four points on a line, so that every candidate (w, b) is itself a point in a plane."""
    y = np.array([-1.0, -1, 1, 1])
    live = LiveFigure(
        tr("Four points constrain f(x) = wx + b. In the plane of (w, b), the feasible region is a wedge.")
    )
    left, right = live.figure.subplots(1, 2)
    chart(left, "x", "f(x) = wx + b", tr("the data, and your f"), View((-0.5, 4.5), (-5, 5))).set_xticks(range(5))
    left.axhline(0, color=PALE, linewidth=1)
    Strokes(left, GREY, 1.1, linestyle=DASHED).show(*([(-1, level), (5, level)] for level in (-1, 1)))
    scatter, graph, misses = Scatter(left), Strokes(left, PURPLE), crosses(left, 9, tr("violated"))
    chart(right, "w", "b", tr("every possible (w, b)"), View((-0.4, 3.4), (-7.5, 0.8)))
    allowed = {sign: Strokes(left, colour, 5, alpha=0.35, solid_capstyle="butt") for sign, colour in SIDES}
    edges = {sign: Strokes(right, colour, 1.3) for sign, colour in SIDES}
    region = Polygon(NOWHERE, color=GREEN, alpha=0.2, linewidth=0, label=tr("feasible"))
    right.add_patch(region)
    optimum, grip = Marks(right, "*", GREEN, 17, label=tr("optimum")), handles(right, tr("yours: drag it"))
    key(live)
    candidate = live.drag([right], [(2, -4)], [0])
    inner = live.slider("inner", tr("inner ▲ at x"), 0.5, 3.5, 3, step=0.1)

    def update() -> None:
        x, (w, b) = np.array([0, 1, inner.value, 4]), candidate.X[0]
        # For w > 0 only the two inner points bind: 1 - w·inner ≤ b ≤ -1 - w. They meet at the optimum.
        gap = round(inner.value - 1, 9)
        tip = (2 / gap, -1 - 2 / gap) if gap > 0 else None
        if tip and abs(w - tip[0]) < 0.08 and abs(b - tip[1]) < 0.16:  # no hand can hit a corner to the pixel
            w, b = tip
        scatter.show(np.column_stack([x, 0 * x]), y)
        graph.show([(-1, b - w), (5, b + 5 * w)])
        grip.show([w, b])
        for sign, _ in SIDES:
            allowed[sign].show(*([(at, sign), (at, 5 * sign)] for at in x[y == sign]))
            edges[sign].show(*([(-1, sign + at), (4, sign - 4 * at)] for at in x[y == sign]))
        region.set_xy([tip, (99, -100), (99, 1 - 99 * inner.value)] if tip else NOWHERE)
        optimum.show(tip or NOWHERE)
        met = y * (w * x + b) >= 1 - 1e-7
        misses.show(np.column_stack([x, np.clip(w * x + b, -4.8, 4.8)])[~met])
        readings = {"w": w, "b": b, tr("constraints met"): tr("{met} of 4", met=met.sum()), tr("your ½w²"): w**2 / 2}
        note = (
            tr("The feasible region now starts off the picture, at w = {w:.1f}.", w=tip[0])
            if tip and tip[0] > 3.4
            else ""
        )
        if (w, b) == tip:
            note = tr("The optimum: two constraints are active, and no feasible w is smaller.")
        empty = tr("The classes overlap, so the feasible region is empty: no (w, b) meets all four constraints.")
        live.report(readings | {tr("least ½w²"): tip and tip[0] ** 2 / 2}, note, warning="" if tip else empty)

    return live.start(update)
