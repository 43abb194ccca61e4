"""Lesson 02: the margin of a line, and the points that decide the maximal margin."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ... import data, primal
from ..._arrays import Array
from ..._language import tr, tr_later
from ...live import LiveFigure
from ...plots.artists import Field, Scatter, Strokes, handles
from ...plots.fitting import DrawnSVC
from ...plots.optimum import cleaned
from ...plots.own_data import Classes, Features
from ...plots.scenes import Scene, own_scene
from ...plots.style import EXAMPLE, GREEN, PURPLE, key, notice, plane

__all__ = ["own_line", "support_vectors"]

OVERLAP = tr_later(
    "No line separates these points, so there is no hard margin. Drag or remove those that overlap, "
    "or see the soft margin: explorers.price_of_slack(X, y)."
)


def _through(ends: Array, X: Array, y: Array) -> tuple[Array, float] | None:
    """The line through two points, facing the way that suits the data better. None if they coincide."""
    p, q = ends
    if np.linalg.norm(q - p) < 1e-6:
        return None
    normal = np.array([p[1] - q[1], q[0] - p[0]])
    w = max(normal, -normal, key=lambda w: float(cleaned(primal.geometric_margin(w, -w @ p, X, y))))
    return w, -w @ p


def own_line() -> LiveFigure:
    """Draw a line by its two handles, and try to beat the optimum."""
    X, y = data.twelve_points()
    best_plane = primal.solve(X, y)
    best = primal.geometric_margin(*best_plane, X, y)

    live = LiveFigure(
        tr("A line with two handles between the classes, and the empty band that reaches its nearest point.")
    )
    ax = plane(live.figure.add_subplot(), EXAMPLE)
    Scatter(ax).show(X, y)
    field, grips = Field(ax, tr("edge of band"), tr("your line")), handles(ax, tr("drag these"))
    gaps = Strokes(ax, PURPLE, 2.5, label=tr("to the nearest"))
    answer = Strokes(ax, GREEN, 2, linestyle=":", label=tr("best line"))
    key(live, beside=True)
    ends = live.drag([ax], [(0, 3), (3, 0)], [0, 0])
    reveal = live.checkbox("reveal", tr("show the best line"))

    def update() -> None:
        answer.show_plane(*best_plane) if reveal.value else answer.show()
        target = best if reveal.value else "?"
        if (line := _through(ends.X, X, y)) is None:
            grips.show(ends.X)
            field.hide()
            gaps.show()
            warning = tr("One point makes no line. Pull the handles apart.")
            live.report({tr("your margin"): None, tr("best possible"): target}, warning=warning)
            return
        found = primal.geometric_margin(*line, X, y) > 0.94 * best  # near enough, since no hand is true to the pixel
        w, b = best_plane if found else line
        margin, normal = primal.geometric_margin(w, b, X, y), w / np.linalg.norm(w)
        grips.show(ends.X - np.outer(primal.signed_distance(w, b, ends.X), normal))
        unit = max(margin, 1e-9) * np.linalg.norm(w)  # f = ±1 is drawn dashed; with no band, it hides under the line
        field.show_plane(w / unit, b / unit)
        distance = primal.signed_distance(w, b, X)
        gaps.show(*([X[i], X[i] - distance[i] * normal] for i in np.flatnonzero(y * distance < margin + 0.004)))
        readings = {tr("your margin"): margin, tr("best possible"): best if found else target}
        note = tr("You came so close that the line has snapped to the best one. No line does better.") if found else ""
        crossed = tr("A point is on the line or on the wrong side, so there is no empty band and no positive margin.")
        live.report(readings, note, warning=crossed if cleaned(margin) <= 0 else "")

    return live.start(update)


def support_vectors(
    X: Any = None,
    y: ArrayLike | None = None,
    features: Features = None,
    classes: Classes = None,
    scale: bool | None = None,
) -> LiveFigure:
    """Drag any point, and see which ones matter to the maximal margin.

    Pass X and y to see your own points. `features` and `classes` pick two of several, and `scale` standardises.
    """
    scene = own_scene(X, y, features, classes, scale) or Scene(*data.twelve_points())
    live = scene.figure(tr("The maximal margin between two classes. Its three support vectors are ringed."))
    ax = scene.plane(live.figure.add_subplot(), EXAMPLE)
    machine = DrawnSVC(ax, scene.size(8.5), scene.classes, kernel="linear", C=np.inf)
    nothing = notice(ax, tr("no hard margin"))
    key(live, beside=True)
    points = live.drag([ax], scene.X, scene.y, adds=scene.adds)

    def update() -> None:
        width = machine.width if machine.fit(points.X, points.y) else None
        readings = {
            tr("margin"): width and width / 2,
            tr("width of the band"): width,
            tr("support vectors"): int(machine.optimum.support.sum()) if width else None,
        }
        overlap = scene.own and machine.inseparable
        nothing.set_visible(overlap)  # on the picture, since a reader's points may open like this, and the still too
        live.report(readings, warning=tr(OVERLAP) if overlap else machine.trouble)

    return live.start(update)
