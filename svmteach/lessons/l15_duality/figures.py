"""Lesson 15: a duality gap, multipliers that cease to exist, and the SVM as the nearest points of two hulls."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, Polygon

from ... import data, primal
from ..._arrays import Array
from ..._language import tr, tr_as
from ...live import LiveFigure, trusted
from ...plots.artists import NOWHERE, Marks, Strokes, arrow, handles
from ...plots.fitting import DrawnSVC, one_sided
from ...plots.optimum import cleaned
from ...plots.style import (
    CLASSES,
    DASHED,
    GREEN,
    GREY,
    INK,
    PALE,
    PURPLE,
    View,
    chart,
    key,
    label,
    move_label,
    plane,
)
from .hulls import outline

__all__ = ["duality_gap", "nearest_points", "reduced_hulls", "two_discs"]

ARROW = 0.8  # the length at which two_discs draws a unit vector
PLANE = View((-0.45, 4.55), (-0.4, 3.5))  # the running example, with less room round it than usual
STRAY = 2.5, 2.25  # a circle inside the triangles' hull


def quartic(z: Array | float, k: float, alpha: Array | float = 0.0) -> Array:
    """J(z) − αz, for J(z) = z⁴ − kz² + 2z."""
    return np.asarray(z**4 - k * z**2 + (2 - alpha) * z)


def lowest(k: float, alpha: float, start: float = -np.inf) -> float:
    """The least z ≥ start at which J(z) − αz is lowest. It is `start`, or a root of the derivative."""
    places = np.sort(np.maximum(np.roots([4, 0, -2 * k, 2 - alpha]).real, start))
    return float(places[quartic(places, k, alpha).round(9).argmin()])


def duality_gap() -> LiveFigure:
    """Minimise z⁴ − kz² + 2z subject to z ≥ c. A bump in the objective can keep every lower bound from the minimum."""
    live = LiveFigure(
        tr(
            "A curve with a bump, and a line pushed up against it from below. Beside it, the dual function, whose top "
            "is 1 below the constrained minimum."
        )
    )
    left, right = live.figure.subplots(1, 2, sharey=True, width_ratios=[4, 3])
    chart(left, "z", tr_as("of a function", "value"), "J(z) = z⁴ − kz² + 2z", View((-2.1, 1.7), (-7, 3)))
    chart(right, tr("multiplier α"), "", tr("the dual function D(α)"), View((-0.12, 3.12), (-7, 3)))
    zs, alphas = np.linspace(-2.1, 1.7, 153), np.linspace(0, 3, 31)
    infeasible = left.axvspan(-3, 0, color=PALE, alpha=0.45, linewidth=0, label=tr("infeasible"))
    objective, line = Strokes(left, INK, label="J(z)"), Strokes(left, PURPLE, 1.6, label=tr("line of slope α"))
    levels = [Strokes(ax, GREEN, 1.3, linestyle=DASHED, label="p*") for ax in (left, right)]
    solution, bound, here = Marks(left, "*", GREEN, 17), handles(left, "D(α)"), handles(right)
    curve = Strokes(right, GREY)
    shortfall = Strokes(right, INK, 7, alpha=0.25, solid_capstyle="butt", zorder=2, label=tr_as("duality", "gap"))
    key(live)
    multiplier, bump = live.slider("alpha", "α", 0, 3, 1, step=0.1), live.slider("k", tr("bump k"), 0, 3, 2, step=0.1)
    limit = live.menu("c", tr("constraint"), {0: "z ≥ 0", -1: "z ≥ −1"})

    def update() -> None:
        alpha, k, c = trusted(multiplier.value), trusted(bump.value), limit.value

        def D(a: float) -> float:
            return float(quartic(lowest(k, a), k, a)) + a * c

        best_z = lowest(k, 0, c)
        # Across the bump, the best line touches J at ±√(k/2) and has slope 2. Elsewhere it is J's tangent at c.
        best_alpha = 2 if c**2 < k / 2 else max(0, 4 * c**3 - 2 * k * c + 2)
        p, d, height = float(quartic(best_z, k)), D(best_alpha), D(alpha)
        infeasible.set_width(c + 3)
        objective.show(np.column_stack([zs, quartic(zs, k)]))
        line.show([(z, height + alpha * (z - c)) for z in (-3, 3)])
        for level in levels:
            level.show([(-3, p), (4, p)])
        solution.show([best_z, p])
        bound.show([c, height])
        here.show([alpha, height])
        curve.show([(a, D(a)) for a in alphas])
        shortfall.show([(best_alpha, d), (best_alpha, p)])
        if not np.isclose(alpha, best_alpha):
            note = tr("Another α gives a higher lower bound.")
        elif np.isclose(p, d):
            note = tr("This is the best α. The line reaches the solution, so there is no gap.")
        else:
            note = tr(
                "This is the best α. The line touches the curve on both sides of the bump, and can rise no further."
            )
        live.report({"D(α)": height, "d*": d, "p*": p, tr("gap p* − d*"): p - d}, note)

    return live.start(update)


def two_discs() -> LiveFigure:
    """Minimise a linear function where two discs overlap, and pull the discs apart until they only touch."""
    live = LiveFigure(
        tr(
            "Two overlapping discs. At the left corner of their overlap, two weighted gradients add up to minus the "
            "objective's gradient."
        )
    )
    ax = plane(live.figure.add_subplot(), View((-2.7, 2.1), (-2.2, 2.2)), names=("z₁", "z₂"))
    discs = [ax.add_artist(Circle((0, 0), 1, fill=False, edgecolor=GREY, linewidth=1.3)) for _ in range(2)]
    names = [label(ax, tr("disc {number}", number=i), (0, 0), (4, 0), color=GREY) for i in (1, 2)]
    lens = Polygon(NOWHERE, facecolor=GREEN, alpha=0.2, linewidth=0, label=tr("feasible"))
    ax.add_patch(lens)
    solution = Marks(ax, "*", GREEN, 17, label=tr_as("of an optimisation problem", "solution"))
    Strokes(ax, INK, label="−∇J")
    Strokes(ax, PURPLE, label=tr("α₁∇g₁ and α₂∇g₂"))
    sides = Strokes(ax, PURPLE, 1, linestyle=DASHED, alpha=0.6)
    downhill, pushes = arrow(ax, (0, 0), (0, 0), INK), [arrow(ax, (0, 0), (0, 0)) for _ in discs]
    downhill.set_linewidth(4)  # so that it shows behind a purple arrow that equals it
    key(live, beside=True)
    apart = live.slider("a", tr("offset a"), 0.3, 1, 0.6, step=0.02)
    turn = live.slider("angle", tr("θ, degrees"), 0, 60, 0, step=5)

    def update() -> None:
        a, angle = trusted(apart.value), np.radians(turn.value)
        centres, gradient = np.array([(0, a), (0, -a)]), np.array([np.cos(angle), np.sin(angle)])
        corner = np.sqrt(1 - a**2)
        alpha: Array | None
        if trusted(gradient[1]) >= a:  # the best point of disc 1 lies in disc 2
            z, alpha = centres[0] - gradient, np.array([1.0, 0.0])
        else:
            z = np.array([-corner, 0])
            alpha = np.linalg.solve((z - centres).T, -gradient) if corner else None
        across = corner * np.linspace(-1, 1, 40)
        arc = np.column_stack([across, np.sqrt(1 - across**2) - a])
        lens.set_xy(np.vstack([arc, -arc]))
        solution.show(z)
        downhill.set_positions(tuple(z), tuple(z - ARROW * gradient))
        weights = np.ones(2) if alpha is None else alpha
        heads = z + ARROW * weights[:, None] * (z - centres)
        for i, (disc, name, push) in enumerate(zip(discs, names, pushes, strict=True)):
            disc.set(center=centres[i])
            move_label(name, centres[i] + (1, 0))
            push.set_positions(tuple(z), tuple(heads[i]))
            push.set(visible=weights[i] > 0, color=GREY if alpha is None else PURPLE)
        if alpha is None:
            sides.show()
            note = tr(
                "No point is strictly feasible. The grey arrows, ∇g₁ and ∇g₂, are vertical: no multipliers give −∇J."
            )
        elif alpha[1]:
            sides.show([heads[0], z - ARROW * gradient, heads[1]])
            note = tr("The two purple arrows add up to −∇J.")
        else:
            sides.show()
            note = tr("Disc 2 is not in the way, so α₂ = 0, and α₁∇g₁ alone equals −∇J.")
        first, second = (None, None) if alpha is None else alpha
        g = (np.sum((z - centres) ** 2, axis=1) - 1) / 2
        live.report({"α₁": first, "g₁": g[0], "α₂": second, "g₂": g[1], "p*": gradient @ z}, note)

    return live.start(update)


class DrawnHulls:
    """Each class's hull with no weight above μ, and the pair u and v that an SVM's multipliers pick out of them."""

    def __init__(self, ax: Axes, name: str) -> None:
        self._hulls = {}
        for sign, (_, colour) in CLASSES.items():
            self._hulls[sign] = Polygon(NOWHERE, facecolor=(colour, 0.25), edgecolor=colour, linewidth=1.2, zorder=2)
            ax.add_patch(self._hulls[sign])
        ax.add_patch(Polygon(NOWHERE, facecolor=(GREY, 0.25), edgecolor=GREY, label=name))
        self._pair = Strokes(ax, GREEN, 2.5, marker="o", markersize=5, zorder=5, label=tr("nearest points"))
        self._names = [label(ax, end, (0, 0), fontsize=12, fontweight="bold", zorder=5) for end in "uv"]

    def show(self, X: Array, y: Array, mu: float) -> None:
        for sign, hull in self._hulls.items():
            hull.set_xy(outline(X[y == sign], mu))

    def join(self, X: Array, y: Array, machine: DrawnSVC) -> float:
        """Draw u and v, and return the distance between them."""
        alpha = machine.optimum.alpha
        u, v = (np.average(X[y == sign], axis=0, weights=alpha[y == sign]) for sign in (1, -1))
        distance = float(np.linalg.norm(u - v))
        turns = np.arctan2(*cleaned(u - v)[::-1]) + np.linspace(-1.4, 1.4, 7)
        self._pair.show([u, v])
        taken = X
        for name, end, sign in zip(self._names, (u, v), (1, -1), strict=True):
            move_label(name, end)
            # Of several places beyond its end of the segment, the name takes the one furthest from all else.
            shifts = sign * np.column_stack([np.cos(turns), np.sin(turns)])
            places = end + 0.25 * shifts
            room = np.linalg.norm(places[:, None] - taken, axis=2).min(axis=1)
            if machine.width:  # a line needs less room than a ringed point
                room = np.minimum(room, 0.15 + np.abs(primal.signed_distance(*machine.plane, places)))
            best = cleaned(room).argmax()
            name.set(visible=True, position=15 * shifts[best])
            taken = np.vstack([taken, places[best]])
        return distance

    def part(self) -> None:
        self._pair.show()
        for name in self._names:
            name.set_visible(False)


def nearest_points() -> LiveFigure:
    """Drag points. The hard margin's band lies across the shortest path between the two convex hulls."""
    live = LiveFigure(tr("The convex hulls of two classes. The boundary cuts the shortest path between them in half."))
    ax = plane(live.figure.add_subplot(), PLANE)
    machine, hulls = DrawnSVC(ax, kernel="linear", C=np.inf), DrawnHulls(ax, tr("convex hull"))
    key(live, beside=True)
    points = live.drag([ax], *data.twelve_points())

    def update() -> None:
        X, y = points.X, points.y
        hulls.show(X, y, 1)
        distance = width = None
        if machine.fit(X, y):
            distance, width = hulls.join(X, y, machine), machine.width
        else:
            hulls.part()
        live.report({tr("distance ‖u − v‖"): distance, tr("width of the band"): width}, warning=machine.trouble)

    return live.start(update)


def reduced_hulls() -> LiveFigure:
    """Drag points and slide C. The soft margin's w points along the shortest path between two reduced hulls."""
    live = LiveFigure(
        tr("Two classes whose convex hulls overlap. Inside each is a smaller hull, and those two are apart.")
    )
    ax = plane(live.figure.add_subplot(), PLANE)
    machine, hulls = DrawnSVC(ax, kernel="linear"), DrawnHulls(ax, tr("reduced hull"))
    whole = Strokes(ax, GREY, 0.9, linestyle=":", zorder=1.5, label=tr("convex hull"))
    key(live, beside=True)
    C = live.log_slider("C", "C", 0.01, 100, 1)
    points = live.drag([ax], *data.with_outlier(STRAY))

    def update() -> None:
        X, y = points.X, points.y
        whole.show(*(np.vstack([corners := outline(X[y == sign], 1), corners[:1]]) for sign in CLASSES))
        values: list[float | None] = [None] * 4
        note = ""
        if machine.fit(X, y, C=C.value):
            s = float(machine.optimum.alpha.sum() / 2)
            hulls.show(X, y, C.value / s)
            values = [s, C.value / s, hulls.join(X, y, machine), machine.width]
            if machine.width is None:
                note = tr("The reduced hulls meet, so w is zero and there is no band.")
            elif trusted(C.value / s) >= 1:
                note = tr("With μ ≥ 1 the cap does nothing: these are the whole hulls, and this is the hard margin.")
            else:
                note = one_sided(machine.grid[2])
        else:
            hulls.show(X, y, 1)
            hulls.part()
        names = "s", "μ = C/s", tr("distance ‖u − v‖"), tr("width of the band")
        live.report(dict(zip(names, values, strict=True)), note, warning=machine.trouble)

    return live.start(update)
