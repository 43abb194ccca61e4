"""Lesson 06: SMO, one step at a time."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from ... import data, dual, smo
from ..._arrays import Array
from ..._language import tr, tr_as, tr_later
from ...live import LiveFigure, briefly
from ...plots.artists import Field, Marks, Scatter, Strokes, crosses, handles, rings
from ...plots.optimum import cleaned
from ...plots.own_data import Classes, Features
from ...plots.scenes import Scene, own_scene
from ...plots.style import GREEN, GREY, INK, PURPLE, View, chart, key, label, move_label, plane

__all__ = ["smo_steps"]

MOST_POINTS, MOST_STEPS = 60, 1000  # that a reader can follow
HAIR = 2.0**-30  # a power of 2, so that the first steps, which are exact, stay so
CLIPPED = tr_later("Clipped: the maximum lies outside the box, so αⱼ stops at L or H.")
UNCLIPPED = tr_later("The step reaches the maximum of its parabola.")
OPTIMAL = tr_later("The KKT conditions now hold, so this α is optimal.")
UNFINISHED = tr_later(
    "The figure stops here, short of the optimum: plain SMO zigzags when C is large. Pass a smaller C."
)
STRAIGHT = tr_later(
    "These two points coincide, so η = 0 and D is a straight line: the step runs to the edge of the box."
)


def run(K: Array, y: Array, C: float = 2.0) -> list[smo.Step]:
    """The steps of `smo.steps`, with its ties settled in the same way on every processor."""
    steps: list[smo.Step] = []
    alpha = ahead = np.zeros(len(y))
    while smo.violation(alpha, K, y, C) > 1e-6 and len(steps) < MOST_STEPS:
        steps.append(step := smo.step(alpha, *smo.choose_pair(ahead, K, y, C), K, y, C))
        # A step leaves bᵢ = bⱼ, so rounding would choose between the two. A hair further on, j leads.
        alpha, ahead = step.alpha, step.alpha + HAIR * (step.alpha - alpha)
    return steps


class _Walk:
    """One step along a path: the part that the box allows, the start, the end, and the maximum."""

    def __init__(self, ax: Axes) -> None:
        self._whole = Strokes(ax, GREY, 1, linestyle=":")
        self._allowed = Strokes(ax, GREEN, 3, label=tr("feasible"), solid_capstyle="butt")
        self._start = Marks(
            ax, "o", "white", 6, markeredgecolor=INK, markeredgewidth=1.3, label=tr_as("a step", "before"), zorder=6.5
        )
        self._end = handles(ax, tr_as("a step", "after"))
        self._top = crosses(ax, 8, tr("unclipped maximum"))

    def show(self, whole: Array, allowed: Array, start: Array, end: Array, top: Array) -> None:
        self._whole.show(whole)
        self._allowed.show(allowed)
        self._start.show(start)
        self._end.show(end)
        self._top.show(top)


def smo_steps(
    X: Any = None,
    y: ArrayLike | None = None,
    features: Features = None,
    classes: Classes = None,
    scale: bool | None = None,
    C: float | None = None,
) -> LiveFigure:
    """Forward, back and play: the pair in the data, their box and parabola, and the dual objective rising.

    Pass X and y to see your own points. `features` and `classes` pick two of several, and `scale` standardises.
    """
    scene = own_scene(X, y, features, classes, scale, MOST_POINTS) or Scene(*data.overlapping())
    C = 2 * scene.per_area if C is None else C
    if not 0 < C < np.inf:
        raise ValueError(
            tr("C must be a positive, finite number, since it is the side of the box, but it is {C}.", C=C)
        )
    return _stepping(scene, C)


def _stepping(scene: Scene, C: float) -> LiveFigure:
    X, y = scene.X, scene.y
    K = X @ X.T
    steps = run(K, y, C)
    alphas = [np.zeros(len(y)), *(step.alpha for step in steps)]
    climb = np.array([(k, dual.objective(alpha, K, y)) for k, alpha in enumerate(alphas)])

    alt = tr("One step of SMO: the pair of points, their segment in the box, and the parabola.")
    live = scene.figure(alt, (660, 410), tr("The kernel is linear, and C\xa0=\xa0{C:g}.", C=C))
    rows = [["data", "box"], ["data", "parabola"], ["progress", "parabola"]]
    panels = live.figure.subplot_mosaic(rows, width_ratios=[3, 2], height_ratios=[3, 0.6, 1])  # type: ignore[arg-type]
    ax, box, parabola, progress = panels.values()
    scatter = Scatter(scene.plane(ax, View((-0.9, 4.9), (-0.4, 3.5))), 7.5, scene.classes)
    scatter.show(X, y)
    field, support = Field(ax), rings(ax, 14, "α > 0")
    pair = rings(ax, 19, tr("the pair"), PURPLE, 2)
    names = [label(ax, name, (0, 0), (by, by), color=PURPLE, fontweight="bold") for name, by in (("i", 8), ("j", -8))]
    last, best = climb[-1]
    chart(
        progress,
        tr_as("of an iteration", "step"),
        "D(α)",
        view=View((-0.024 * last, 1.024 * last), (-0.08 * best, 1.2 * best)),
    )
    progress.set_yticks([0, float(f"{0.9 * best:.1g}")])
    progress.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10], integer=True))
    climbed, here = Strokes(progress, INK), handles(progress)
    plane(box, View((-0.3 * C, 1.3 * C), (-0.3 * C, 1.3 * C)), names=(tr("α of i"), tr("α of j"))).spines[
        :
    ].set_visible(False)
    box.set_xticks([0, C], ["0", "C"])
    box.set_yticks([0, C], ["0", "C"])
    box.add_patch(Rectangle((0, 0), C, C, facecolor="#f3f4f6", edgecolor=GREY))
    chart(parabola, tr("t, along the segment"), "D", view=View((0, 1), (-0.1, 1.15))).set(xticks=[], yticks=[])
    in_box, on_parabola = _Walk(box), _Walk(parabola)
    limits = [label(box, name, (0, 0), color=GREEN, fontweight="bold") for name in "LH"]
    key(live, without=[*(() if scene.own else scatter.lines), *field.lines])
    number = live.stepper(tr_as("of an iteration", "step"), range(1, len(steps) + 1), min(2, len(steps)), seconds=1.2)

    def update() -> None:
        k = number.value
        step, before = steps[k - 1], alphas[k - 1]
        i, j = step.i, step.j
        field.show_plane(dual.weights(step.alpha, X, y), dual.intercept(step.alpha, K, y))
        support.show(X[step.alpha > 0])
        pair.show(X[[i, j]])
        for name, x in zip(names, X[[i, j]], strict=True):
            move_label(name, x)
        climbed.show(climb[: k + 1])
        here.show(climb[k])

        low, high = smo.segment(before, i, j, y, C)
        ends = sorted((before[[i, j]] + t * np.array([y[i], -y[j]]) for t in (low, high)), key=lambda end: end[1])
        for limit, end, up in zip(limits, ends, (-1, 1), strict=True):
            move_label(limit, end)
            side, on_a_side = up * y[i] * -y[j], cleaned(end[0] / C) in (0, 1)
            limit.set_position((12 * side, 0) if on_a_side else (-8 * side, 9 * up))  # outside the box
        straight = step.eta <= 1e-12 * K.max()
        peak = np.nan if straight else step.t_best
        reach = np.fmax(high, peak)
        window = np.linspace(low - 0.15 * (reach - low), reach + 0.25 * (reach - low), 50)
        ts = window, np.linspace(low, high, 50), 0.0, step.t, peak
        in_box.show(*(before[[i, j]] + np.multiply.outer(t, [y[i], -y[j]]) for t in ts))
        # The parabolas differ in size a thousandfold, so each is stretched to fill its panel.
        along = [(t - window[0]) / np.ptp(window) for t in ts]
        heights = along if straight else [1 - ((t - peak) / np.abs(window - peak).max()) ** 2 for t in ts]
        on_parabola.show(*map(np.column_stack, zip(along, heights, strict=True)))

        readings = {
            tr("pair i, j"): f"{scene.numbers[i]}, {scene.numbers[j]}",
            "η": step.eta,
            "L, H": ", ".join(briefly(alpha_j) for _, alpha_j in cleaned(ends)),
            tr("unclipped t"): None if straight else peak,
            tr("step t"): step.t,
            "D(α)": climb[k, 1],
            tr("KKT violation"): max(0.0, smo.violation(step.alpha, K, y, C)),
        }
        note = STRAIGHT if straight else CLIPPED if step.clipped else UNCLIPPED
        live.report(readings, tr(UNFINISHED if k == MOST_STEPS else OPTIMAL if k == len(steps) else note))

    return live.start(update)
