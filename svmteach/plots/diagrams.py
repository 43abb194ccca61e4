"""The drawings that the derivations point at."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path

from .. import dual, smo
from .._arrays import Array
from .._language import tr, tr_as
from ..live import Picture, own_style
from .artists import Field, Marks, Scatter, Strokes, arrow
from .style import EXAMPLE, GREEN, GREY, INK, PALE, PURPLE, SHADES, TYPE, View, chart, key, label, plane


@own_style
def distance_diagram() -> Picture:
    """Lesson 02: the normal vector w is orthogonal to the line, and the distance to a point is measured along it."""
    picture = Picture(tr("The line x₁ + x₂ = 3, its normal vector w, and the distance from a point x to its foot."))
    ax = plane(picture.figure.add_subplot(), EXAMPLE)
    w, b, x = np.ones(2), -3.0, np.array([4.0, 1.5])
    foot = x - (w @ x + b) * w / (w @ w)
    p, q = np.array([0.25, 2.75]), np.array([1.25, 1.75])
    Field(ax, None).show_plane(w, b)
    Scatter(ax).show(x[None], np.ones(1))
    Marks(ax, "o", INK, 7).show([p, q, foot])
    arrow(ax, q, q + w)
    Strokes(ax, GREEN, 2.2).show([foot, x])
    corner = 0.12 * np.array([[1, 1], [0, 2], [-1, 1]])
    Strokes(ax, GREY, 1).show(q + corner, foot + corner)
    label(ax, "p", p, (-6, -4))
    label(ax, "q", q, (-6, -4))
    label(ax, "w = (1, 1)", q + w, (4, 2), color=PURPLE)
    label(ax, "x", x, (7, 4))
    label(ax, tr("foot: x − r w/‖w‖"), foot, (-8, -3))
    label(ax, tr("distance r"), (x + foot) / 2, (6, -4), color=GREEN)
    label(ax, "f < 0", (0, 0.6), color=GREY)
    label(ax, "f > 0", (4.3, 3), color=GREY)
    return picture


@own_style
def convexity_diagram() -> Picture:
    """Lesson 03 and the refresher: a convex function has no local minimum but the global one."""
    picture = Picture(tr("A convex function lies under its chords. One with two separate minima does not."), (660, 250))
    t = np.linspace(-2, 2, 200)
    shapes = {tr("convex: never above a chord"): t**2 / 2, tr("not convex"): (t**2 - 1.5) ** 2 / 3.5 + t / 4 + 0.4}
    for ax, (title, height) in zip(picture.figure.subplots(1, 2), shapes.items(), strict=True):
        chart(ax, tr_as("a variable", "unknown"), tr("objective"), title, View((-2, 2), (-0.7, 2.3))).set(
            xticks=[], yticks=[]
        )
        curve = np.column_stack([t, height])
        Strokes(ax, INK).show(curve)
        Strokes(ax, PURPLE, 1.5, marker="o", markersize=4).show(curve[[55, 140]])
        dips = np.flatnonzero((height[1:-1] < height[:-2]) & (height[1:-1] <= height[2:])) + 1
        for dip in dips:
            best = dip == dips[height[dips].argmin()]
            name, colour = (tr("global\nminimum"), GREEN) if best else (tr("local\nminimum"), GREY)
            Marks(ax, "o", colour, 8).show(curve[dip])
            label(ax, name, curve[dip], (0, -8), color=colour)
    return picture


@own_style
def saddle_diagram() -> Picture:
    """Lesson 04: two cuts through ℒ(w, α) = ½w² + α(2 - w) at its solution, on a map of ℒ."""
    picture = Picture(tr("The Lagrangian has a saddle point: a minimum over w, and a maximum over α."), (660, 340))
    ax = plane(picture.figure.add_subplot(), View((-0.5, 4.5), (0, 4)), names=("w", "α"))
    w, alpha = np.meshgrid(np.linspace(-0.5, 4.5, 200), np.linspace(0, 4, 200))
    L = w**2 / 2 + alpha * (2 - w)
    lower, higher = "#dceee7", "#f0e4f3"
    ax.contourf(w, alpha, L, [-9, 2, 20], colors=[lower, higher])
    contours = ax.contour(w, alpha, L, [0.5, 1, 1.5, 2, 3, 5, 7], colors=GREY, linewidths=0.7)
    places = [(1.3, 0.3), (2.6, 3.2), (3, 0.9), (3.7, 0.8), (0.9, 2.6), (0.3, 3)]
    ax.clabel(contours, manual=places, fontsize=TYPE - 1.5, fmt="%g")
    Strokes(ax, PURPLE, label=tr("α fixed: ℒ is least\nat the solution")).show([(-0.5, 2), (4.5, 2)])
    Strokes(ax, GREEN, linestyle="--", label=tr("where ∂ℒ/∂w = 0:\nℒ is greatest there")).show([(0, 0), (4, 4)])
    Marks(ax, "o", INK, 10, label=tr("saddle point, ℒ = 2")).show([2, 2])
    Marks(ax, "s", higher, 13, label=tr("ℒ above 2"))
    Marks(ax, "s", lower, 13, label=tr("ℒ below 2"))
    key(picture, beside=True)
    return picture


@own_style
def demands_on_b(states: dict[str, Array], K: Array, y: Array, C: float) -> Picture:
    """Lesson 06: for each named α, the lower and upper bounds that the KKT conditions put on b."""
    picture = Picture(tr("Each point's bound on b. At the optimum no lower bound is above an upper bound."), (660, 320))
    axes = np.atleast_1d(picture.figure.subplots(1, len(states), sharey=True))
    for ax, (title, alpha) in zip(axes, states.items(), strict=True):
        wanted = np.column_stack([np.arange(len(y)), dual.wanted_intercepts(alpha, K, y)])
        rise, fall = smo.room(alpha, y, C)
        lower, upper = wanted[rise > 0], wanted[fall > 0]
        chart(ax, tr("point k"), "bₖ", title).set_xticks(range(0, len(y), 3))
        _demands(ax, +1, GREEN, tr("lower bound on b")).show(lower)
        _demands(ax, -1, PURPLE, tr("upper bound on b")).show(upper)
        top, bottom = lower[:, 1].max(), upper[:, 1].min()
        ax.axhspan(bottom, top, color=PALE, alpha=0.55, linewidth=0, label=tr("KKT violation"))
        for level in top, bottom:
            ax.axhline(level, color=GREY, linewidth=0.8)
        ax.update_datalim(wanted)
        ax.margins(0.06, 0.1)
        ax.label_outer()
    key(picture)
    return picture


def _demands(ax: Axes, way: int, colour: str, name: str) -> Marks:
    """A bar, with an arrow toward the side on which b must lie."""
    strokes = np.array([(-0.5, 0), (0.5, 0), (0, 0), (0, 1), (-0.25, 0.7), (0, 1), (0.25, 0.7)]) * [1, way]
    edge = {"markeredgecolor": colour, "markeredgewidth": 1.6, "markerfacecolor": "none"}
    return Marks(ax, Path(strokes), colour, 17, label=name, **edge)


@own_style
def lift_diagram(x: Array, y: Array, w: Array, b: float) -> Picture:
    """Lesson 07: points on a line, and the same points lifted to (x, x²), where the line (w, b) cuts them."""
    picture = Picture(tr("No one cut separates the points on a line. Lifted onto a parabola, a line does."), (660, 300))
    flat, lifted = picture.figure.subplots(1, 2)
    view = View((x.min() - 0.5, x.max() + 0.5), (-1, max(x**2) + 1))
    t = np.linspace(*view.x, 300)
    chart(flat, "x", "", tr("on the line: two cuts"), View(view.x, (-5, 5))).set_yticks([])
    flat.spines["left"].set_visible(False)
    Strokes(flat, PALE, 1.5).show(np.column_stack([t, 0 * t]))
    Scatter(flat).show(np.column_stack([x, 0 * x]), y)
    chart(lifted, "x", "x²", tr("lifted to (x, x²): one cut"), view)
    Strokes(lifted, GREY, 1).show(np.column_stack([t, t**2]))
    Scatter(lifted).show(np.column_stack([x, x**2]), y)
    Field(lifted, None).show_plane(w, b)
    cuts = np.roots([w[1], w[0], b]).real
    Strokes(lifted, INK, 1, linestyle=":").show(*([(cut, -1), (cut, cut**2)] for cut in cuts))
    Strokes(flat, INK, 1.9).show(*([(cut, -1), (cut, 1)] for cut in cuts))
    f = w[0] * t + w[1] * t**2 + b
    for side, shade in (f < 0, SHADES[0]), (f > 0, SHADES[3]):
        flat.fill_between(t, -1, 1, where=side, color=shade, linewidth=0, zorder=0)
    key(picture)
    return picture


@own_style
def projection_diagram(w: Array, x: Array) -> Picture:
    """The refresher: the dot product is the length of w times the length of x's projection onto it."""
    picture = Picture(tr("Two arrows, w and x, and the projection of x onto the direction of w."), (660, 300))
    ax = plane(picture.figure.add_subplot(), View((-1, 6), (-0.5, 4.5)))
    projection = (w @ x) / (w @ w) * w
    Strokes(ax, GREEN, 7, alpha=0.35, solid_capstyle="butt").show([(0, 0), projection])
    Strokes(ax, GREY, 1.1, linestyle="--").show([x, projection])
    arrow(ax, (0, 0), w)
    arrow(ax, (0, 0), x, INK)
    label(ax, "w", w, (5, 0), color=PURPLE)
    label(ax, "x", x, (0, 4))
    label(ax, tr("projection: wᵀx / ‖w‖"), projection / 2, (8, -6), color=GREEN)
    return picture
