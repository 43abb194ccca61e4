"""Lesson 04: one Lagrange multiplier, the dual objective of three points, and the multipliers as forces."""

import numpy as np

from ... import data, dual, primal
from ..._language import all_of, tr, tr_as
from ...live import LiveFigure, Steering, trusted
from ...plots.artists import Field, Marks, Scatter, Strokes, arrow, handles
from ...plots.fitting import DrawnSVC
from ...plots.style import DASHED, EXAMPLE, GREEN, GREY, INK, PALE, PURPLE, View, chart, key, label, move_label, plane

__all__ = ["climb_the_dual", "forces", "one_constraint"]

BOTTOM = -4.5  # of one_constraint's picture


def one_constraint() -> LiveFigure:
    """Minimise ½w² subject to w ≥ c, through the Lagrangian ½w² + α(c - w)."""
    live = LiveFigure(tr("The Lagrangian's minimum over w, and the dual objective that it traces as α rises."))
    left, right = live.figure.subplots(1, 2, sharey=True)
    chart(left, "w", tr_as("of a function", "value"), tr("the Lagrangian, at this α"), View((-1.6, 4.4), (BOTTOM, 6)))
    chart(right, "α", "", tr("its minimum, at each α"), View((-0.15, 4.15), (BOTTOM, 6)))
    ws, alphas = np.linspace(-1.6, 4.4, 80), np.linspace(0, 4, 60)
    infeasible = left.axvspan(-2, 0, color=PALE, alpha=0.45, linewidth=0, label="w < c")
    Strokes(left, INK, label="½w²").show(np.column_stack([ws, ws**2 / 2]))
    lagrangian, dual_curve = Strokes(left, PURPLE, label="ℒ(w, α)"), Strokes(right, GREY, label="D(α)")
    optima = [Strokes(ax, GREEN, 1.3, linestyle=DASHED, label=tr("constrained minimum")) for ax in (left, right)]
    answer, lowest, here = Marks(left, "*", GREEN, 17), handles(left, tr("least ℒ")), handles(right)
    key(live)
    multiplier = live.slider("alpha", tr("multiplier α"), 0, 4, 0.8, step=0.1)
    bound = live.slider("wall", tr("bound c"), -1, 3, 2, step=0.1)

    def update() -> None:
        alpha, c = multiplier.value, bound.value
        best_w, D = max(c, 0.0), c * alpha - alpha**2 / 2
        infeasible.set_width(c + 2)
        lagrangian.show(np.column_stack([ws, ws**2 / 2 + alpha * (c - ws)]))
        dual_curve.show(np.column_stack([alphas, c * alphas - alphas**2 / 2]))
        for optimum in optima:
            optimum.show([(-2, best_w**2 / 2), (5, best_w**2 / 2)])
        answer.show([best_w, best_w**2 / 2])
        lowest.show([alpha, D])  # ℒ is least at w = α
        here.show([alpha, D])
        if np.isclose(alpha, best_w):
            note = tr("This α is optimal: the minimum of ℒ is the constrained minimum.")
        elif trusted(D) < BOTTOM:
            note = tr("This α is so large that the minimum of ℒ is below the picture.")
        elif alpha < best_w:
            note = tr("α is too small: the w that minimises ℒ violates the constraint.")
        else:
            note = tr("α is too large: the w that minimises ℒ is feasible, but larger than it need be.")
        readings = {tr("ℒ is least at w"): float(alpha), "D(α)": float(D), tr("constrained minimum"): best_w**2 / 2}
        live.report(readings, note)

    return live.start(update)


def climb_the_dual() -> LiveFigure:
    """Move the two free multipliers of the three-point example until the dual reaches the primal's optimum."""
    X, y = data.three_points()
    K, best_w = X @ X.T, primal.solve(X, y)[0]
    optimum = float(best_w @ best_w / 2)

    live = LiveFigure(
        tr(
            "Three points and the line that α gives; a map of the dual objective; "
            "and a gauge of it against the optimum."
        )
    )
    left, middle, right = live.figure.subplots(1, 3, width_ratios=[9, 7, 1.1])
    Scatter(plane(left, View((0, 3.6), (0, 4.2)), tr("the line that α gives"))).show(X, y)
    field = Field(left)
    for name, x in zip("123", X, strict=True):
        label(left, name, x, (-6, -4) if name == "1" else (5, 4))
    chart(middle, "α₃", "α₂", tr("map of D(α)"), View((-0.04, 1.24), (-0.1, 3.6))).set_box_aspect(1.5)
    a3, a2 = np.meshgrid(np.linspace(0, 1.2, 41), np.linspace(0, 3.5, 41))
    D = np.vectorize(lambda p, q: dual.objective(np.array([p + q, p, q]), K, y))(a2, a3)
    middle.contourf(a3, a2, D, [-1, 0.5, 1, 1.5, 2, 2.3, 2.45, 2.6], cmap="Greens", vmin=0, vmax=5)
    here = handles(middle)
    chart(right, "", "", "D(α)", View((-1, 1), (-0.1, 2.9))).set(xticks=[], yticks=[0, 1, 2, optimum])
    right.set_box_aspect(9.5)
    right.axhline(optimum, color=GREEN, linewidth=2.5, label=tr("primal optimum"))
    gauge = Strokes(right, PURPLE, 14, solid_capstyle="butt", zorder=1)
    key(live)
    second, third = (
        live.slider("alpha2", "α₂", 0, 3.5, 3, step=0.05),
        live.slider("alpha3", "α₃", 0, 1.2, 0.9, step=0.02),
    )
    steering = Steering(live, middle, third, second)

    def update() -> None:
        steering.sync()
        alpha = np.array([second.value + third.value, second.value, third.value], dtype=np.float64)
        w, value = dual.weights(alpha, X, y), dual.objective(alpha, K, y)
        b = -1 - w @ X[0]  # point 1 is put on its margin
        field.show_plane(w, b) if w.any() else field.hide()
        here.show([alpha[2], alpha[1]])
        gauge.show([(0, 0), (0, value)])
        yf = y * (X @ w + b)
        short = [tr("point {number}", number=i + 1) for i in np.flatnonzero(yf < 1 - 1e-9)]
        if np.isclose(value, optimum):
            note = tr("The maximum. All three points are on their margins, and D(α) equals the primal's optimum.")
        elif not w.any():
            note = tr("Every α is zero, so w = 0 and there is no line.")
        elif short:
            note = tr("This w is not feasible: y f(x) < 1 at {points}.", points=all_of(short))
        else:
            note = tr("This w is feasible, but too long.")
        readings = {"α₁ = α₂ + α₃": alpha[0], "w": f"({w[0]:z.2f}, {w[1]:z.2f})", "½‖w‖²": w @ w / 2}
        live.report(readings | {"D(α)": value, tr("primal optimum"): optimum}, note)

    return live.start(update)


def forces() -> LiveFigure:
    """Drag points, with each α drawn as a force on the band."""
    live = LiveFigure(
        tr("Three support vectors push on the band, with forces 2.5 from one side and 2 and 0.5 from the other.")
    )
    ax = plane(live.figure.add_subplot(), EXAMPLE)
    machine = DrawnSVC(ax, kernel="linear", C=np.inf)
    start = data.twelve_points()
    w0, b0 = primal.solve(*start)
    Strokes(ax, PURPLE, label=tr("force α"))
    Strokes(ax, GREEN, 4, alpha=0.25, zorder=1, label=tr("the circles'\nfirst margin")).show_plane(w0, b0 + 1)
    key(live, beside=True)
    points = live.drag([ax], *start)
    arrows = [arrow(ax, (0, 0), (0, 0)) for _ in points.y]
    values = [label(ax, "", (0, 0), color=PURPLE, fontweight="bold", zorder=5) for _ in points.y]

    def update() -> None:
        # No hand can follow a line to the pixel, so a circle that is nearly on the green one is put on it.
        y, off = points.y, primal.signed_distance(w0, b0 + 1, points.X)
        X = points.X - np.outer(off * ((y < 0) & (np.abs(off) < 0.07)), w0 / np.linalg.norm(w0))
        fitted = machine.fit(X, y)
        alpha = machine.optimum.alpha if fitted else np.zeros(len(y))
        for i, (push, value) in enumerate(zip(arrows, values, strict=True)):
            push.set_visible(alpha[i] > 0)
            value.set_visible(alpha[i] > 0)
            if alpha[i] > 0:
                inward = -y[i] * machine.plane[0] / np.linalg.norm(machine.plane[0])
                # As a share of its side's total, since α grows without limit as the band narrows.
                push.set_positions(X[i], X[i] + inward * (0.12 + 0.72 * alpha[i] / alpha[y > 0].sum()))
                move_label(value, X[i])
                force = trusted(alpha[i])
                size = "< 0.01" if force < 0.01 else f"{force:,.{2 if force < 100 else 0}f}"
                value.set(text=size, position=-inward * [30, 19])
        w = machine.plane[0] if fitted else np.zeros(2)
        readings = {tr("Σα over ●"): alpha[y < 0].sum(), tr("Σα over ▲"): alpha[y > 0].sum(), "‖w‖²": float(w @ w)}
        live.report(readings if fitted else dict.fromkeys(readings), warning=machine.trouble)

    return live.start(update)
