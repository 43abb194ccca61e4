"""Lesson 07: the rings, lifted into three dimensions."""

import numpy as np
from matplotlib.patches import Polygon

from ... import data
from ..._arrays import Array
from ..._language import tr
from ...live import LiveFigure
from ...plots.artists import NOWHERE, Scatter, Strokes
from ...plots.style import GREEN, GREY, INK, PALE, PURPLE, View, key, label, move_label, plane

__all__ = ["lift"]

HALF = 1.8  # of the base's side
STRETCH = 1.3  # of the heights, to open the gap between the rings
SQUARE = HALF * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])


def _camera(turn: float, tilt: float) -> Array:
    """The matrix that takes a row (x₁, x₂, height) to the screen, seen from these angles in degrees."""
    turn, tilt = np.radians([turn, tilt])
    right = [np.cos(turn), -np.sin(turn), 0]
    up = [np.sin(turn) * np.sin(tilt), np.cos(turn) * np.sin(tilt), STRETCH * np.cos(tilt)]
    return np.transpose([right, up])


def lift() -> LiveFigure:
    """Raise each point to the height x₁² + x₂², turn the view, and see the plane and the circle that it cuts."""
    X, y = data.rings(120)
    height = (X**2).sum(axis=1)
    level = (height[y < 0].max() + height[y > 0].min()) / 2  # a level plane is edge-on from every side
    angle = np.linspace(0, 2 * np.pi, 89)
    hoop = np.column_stack([np.cos(angle), np.sin(angle)])
    circle = np.sqrt(level) * hoop
    wires = [radius * hoop for radius in (0.6, 1.3, 1.7)] + [
        np.outer(np.linspace(-1.7, 1.7, 35), u) for u in hoop[:44:11]
    ]

    live = LiveFigure(tr("Two rings lifted onto a bowl. A flat plane passes between them."), (660, 410))
    ax = plane(live.figure.add_subplot(), View((-3.2, 3.2), (-2.95, 2.95)))
    ax.set_axis_off()
    # The view is from above, so the order of drawing is fixed: base, class -1, plane, class +1.
    base = Strokes(ax, PALE, 1, zorder=1)
    bowl = Strokes(ax, PURPLE, 0.7, alpha=0.35, zorder=1.2, label=tr("the bowl"))
    pole = Strokes(ax, GREY, 1, zorder=1.5)
    below, above = Scatter(ax, 6.5, zorder=2), Scatter(ax, 6.5, zorder=4)
    sheet = Polygon(NOWHERE, facecolor=GREEN + "33", edgecolor=GREEN, zorder=3, label=tr("the plane"))
    ax.add_patch(sheet)
    cut = Strokes(ax, GREEN, 1.5, label=tr("the cut"), zorder=3.1)
    boundary = Strokes(ax, INK, 1.9, label=tr("its projection:\nthe decision\nboundary"), zorder=1.7)
    names = [label(ax, name, (0, 0), color=GREY) for name in ("x₁", "x₂", "x₁² + x₂²")]
    key(live, beside=True)
    raised = live.slider("lift", tr("lift"), 0, 1, 1, step=0.02)
    turn, tilt = (
        live.slider("turn", tr("turn in degrees"), -180, 180, 25, step=5),
        live.slider("tilt", tr("tilt in degrees"), 0, 90, 10, step=2),
    )
    shown = live.checkbox("plane", tr("show the plane"), True)

    def update() -> None:
        camera = _camera(turn.value, tilt.value)

        def seen(xy: Array, z: Array | float) -> Array:
            return np.column_stack([xy, np.broadcast_to(z, len(xy)) - 1.6]) @ camera  # turning about mid-height

        def on_plane(xy: Array) -> Array:
            return seen(xy, raised.value * level)

        ticks = np.linspace(-HALF, HALF, 7)
        base.show(*(seen(np.array([(t, -HALF), (t, HALF)])[:, ::way], 0) for t in ticks for way in (1, -1)))
        tops = seen(X, raised.value * height)
        bowl.show(*(seen(wire, raised.value * (wire**2).sum(axis=1)) for wire in wires))
        pole.show(seen(np.zeros((2, 2)), np.array([0, 3.4])))
        below.show(tops[y < 0], y[y < 0])
        above.show(tops[y > 0], y[y > 0])
        # Name each axis along its nearer edge. At no tilt neither is lower on the screen, so judge from higher up.
        near = np.where(_camera(turn.value, 45)[:2, 1] > 0, -1, 1) * (HALF + 0.5)
        places = seen(np.array([(0, near[1]), (near[0], 0), (0, 0)]), np.array([-0.2, -0.2, 3.55]))
        for name, place in zip(names, places, strict=True):
            move_label(name, place)
        names[2].set_visible(tilt.value < 45 and raised.value > 0)

        cutting = shown.value and raised.value > 0
        sheet.set_xy(on_plane(SQUARE) if cutting else NOWHERE)
        traced = cutting and not 0 < tilt.value < 20  # the opening view must leave the circle to be predicted
        cut.show(on_plane(circle) if traced else NOWHERE)
        boundary.show(seen(circle, 0) if traced else NOWHERE)
        readings = {
            tr("highest ●"): raised.value * height[y < 0].max(),
            tr("lowest ▲"): raised.value * height[y > 0].min(),
        }
        flat = tr("With no lift, one ring surrounds the other, and no plane can separate them.")
        live.report(readings, "" if raised.value else flat)

    return live.start(update)
