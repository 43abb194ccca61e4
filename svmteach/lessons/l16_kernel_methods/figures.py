"""Lesson 16: the projection behind the representer theorem, and one data set under three losses."""

import numpy as np
from matplotlib.axes import Axes

from ... import data, kernels
from ..._arrays import Array
from ..._language import tr, tr_as
from ...live import LiveFigure, Share
from ...plots.artists import Field, Marks, Scatter, Strokes, rings
from ...plots.fitting import DrawnSVC
from ...plots.optimum import cleaned
from ...plots.style import BLUE, DASHED, GREEN, GREY, PALE, PURPLE, View, chart, key, label, plane
from . import smooth

__all__ = ["projection", "three_losses"]


def projection() -> LiveFigure:
    """A bump placed anywhere, and the bumps on the training points that have the same loss and a smaller norm."""
    X, y, C = np.array([[-1.0], [1], [2]]), np.array([0.7, 0.5, 0.1]), 10
    K, line = kernels.gaussian(X, X), np.linspace(-3.5, 3.5, 281)
    bumps = kernels.gaussian(X, line[:, None])

    live = LiveFigure(
        tr(
            "A tall bump and its lower projection agree at three training points. "
            "In feature space they are two sides of a right-angled triangle."
        ),
        (660, 330),
    )
    left, right = live.figure.subplots(1, 2, width_ratios=[1.75, 1])
    chart(left, "x", "f(x)", tr("as functions"), View((-3.5, 3.5), (-0.45, 2.15))).axhline(0, color=PALE, linewidth=1)
    Strokes(left, PALE, 1, zorder=1).show(*([(x, -1), (x, 3)] for x in X[:, 0]))
    Marks(left, "o", BLUE, 8.5, label=tr("training point"), zorder=7).show(np.column_stack([X, y]))
    own = Strokes(left, PURPLE, 3, label=tr("your bump"))
    projected = Strokes(left, GREEN, 2, label=tr("its projection"))
    parts = Strokes(left, GREEN, 0.9, linestyle=":", label=tr("the projection's bumps"), zorder=2)

    plane(
        right, View((-0.1, 2.15), (-0.5, 2.15)), tr("in feature space"), (tr("along the span"), tr("orthogonal to it"))
    )
    right.set(xticks=[0, 1, 2], yticks=[0, 1, 2])
    right.axhline(0, color=PALE, linewidth=5, zorder=1)
    label(right, tr("span of the φ(xᵢ)"), (1.05, 0), (0, -7), color=GREY)
    hypotenuse = Strokes(right, PURPLE, 3)
    base, upright = Strokes(right, GREEN, 2), Strokes(right, GREY, 1.3, linestyle=DASHED)
    key(live)
    place, height = (
        live.slider("place", tr("place"), -3, 3, 0.0, 0.1),
        live.slider("height", tr("height"), 0.2, 2, 1.6, 0.1),
    )

    def update() -> None:
        z, a = place.value, height.value
        f = a * kernels.gaussian(X, np.array([[z]]))[:, 0]
        beta = np.linalg.solve(K, f)
        own.show(np.column_stack([line, a * np.exp(-((line - z) ** 2))]))
        projected.show(np.column_stack([line, beta @ bumps]))
        parts.show(*(np.column_stack([line, part]) for part in beta[:, None] * bumps))

        kept = float(beta @ K @ beta)
        along, across = np.sqrt(cleaned([kept, a**2 - kept]))
        hypotenuse.show([(0, 0), (along, across)])
        base.show([(0, 0), (along, 0)])
        upright.show([(along, 0), (along, across)])

        loss, projected_loss = (float(np.sum((y - values) ** 2) / 2) for values in (f, K @ beta))
        readings = {
            tr("your loss"): loss,
            tr("the projection's loss"): projected_loss,
            tr("your J"): a**2 / 2 + C * loss,
            tr("the projection's J"): kept / 2 + C * projected_loss,
        }
        live.report(readings, "" if across else tr("Your bump is on a training point, so it is its own projection."))

    return live.start(update)


class _Coefficients:
    """Each point's yβ/C against its yf(x), over the curve that stationarity puts it on."""

    VIEW = View((-1.3, 5.6), (-0.75, 2.0))
    MARGINS = np.linspace(*VIEW.x, 70)

    def __init__(self, ax: Axes, curve: Array) -> None:
        chart(ax, "y f(x)", "y β / C", view=self.VIEW).set(xticks=range(-1, 6), yticks=[0, 1, 2])
        ax.label_outer()
        ax.axhline(0, color=PALE, linewidth=1, zorder=1)
        Strokes(ax, GREEN, 1.3, label=tr("steepness")).show(curve)
        self._scatter = Scatter(ax, 5, markeredgewidth=0.2)

    def show(self, y: Array, f: Array, share: Array) -> bool:
        """Whether any point is beyond the right-hand edge, and so drawn at it."""
        edge = self.VIEW.x[1] - 0.1
        self._scatter.show(np.column_stack([np.minimum(y * f, edge), y * share]), y)
        return bool(np.max(y * f) > edge)


def three_losses() -> LiveFigure:
    """The hinge, log and squared losses on the same points: three boundaries, and the coefficients behind them."""
    (X, y), (X_new, y_new) = data.rings(60, noise=0.27), data.rings(400, noise=0.27, seed=1)
    live = LiveFigure(
        tr("Three losses give nearly the same boundary. Only under the hinge loss are some coefficients zero."),
        (660, 420),
    )
    above, below = live.figure.subplots(2, 3, sharey="row", height_ratios=[1.9, 1])
    names = tr_as("loss", "hinge"), tr_as("loss", "log"), tr_as("loss", "squared")
    smooth_losses = smooth.log_loss, smooth.squared_loss
    for ax, title in zip(above, (tr("hinge loss"), tr("log loss"), tr("squared loss")), strict=True):
        plane(ax, View((-2.05, 2.05), (-1.95, 1.95)), title, ("", "")).set(xticks=[], yticks=[])

    machine = DrawnSVC(above[0], 5, kernel="rbf")
    fields, ringed = (
        [Field(ax, "f = ±1") for ax in above[1:]],
        [rings(ax, 9.25, "β ≠ 0", width=0.6) for ax in above[1:]],
    )
    for ax in above[1:]:
        Scatter(ax, 5).show(X, y)
    yf = _Coefficients.MARGINS
    curves = [np.array([(-2, 1), (1, 1), (1, 0), (6, 0)])]
    curves += [np.column_stack([yf, -loss(np.ones_like(yf), yf)[0]]) for loss in smooth_losses]
    charts = [_Coefficients(ax, curve) for ax, curve in zip(below, curves, strict=True)]
    key(live, without=machine.model_lines)
    C, gamma = live.log_slider("C", "C", 0.1, 100, 10, 5), live.log_slider("gamma", "γ", 0.1, 100, 1, 2)

    def update() -> None:
        machine.fit(X, y, C=C.value, gamma=gamma.value)
        K, K_new = (kernels.gaussian(points, X, gamma.value) for points in (X, X_new))
        fits = [(machine.optimum.alpha * y, float(machine.model.intercept_[0]))]
        fits += [smooth.newton(loss, K, y, C.value) for loss in smooth_losses]

        xs, ys, _ = machine.grid
        # A Gaussian is one factor for each coordinate, so the whole grid is a matrix product.
        across, up = (kernels.gaussian(t[:, None], X[:, [k]], gamma.value) for k, t in enumerate((xs, ys)))
        for field, marks, (beta, b) in zip(fields, ringed, fits[1:], strict=True):
            field.show(xs, ys, (up * beta) @ across.T + b)
            marks.show(X[beta != 0])

        beyond = [one.show(y, K @ beta + b, beta / C.value) for one, (beta, b) in zip(charts, fits, strict=True)]
        readings: dict[str, float] = {}
        for name, (beta, b) in zip(names, fits, strict=True):  # in this order, each pair stands under its own panel
            readings[tr("{loss}: β ≠ 0", loss=name)] = int(np.count_nonzero(beta))
            readings[tr("{loss}: error", loss=name)] = Share(np.mean((K_new @ beta + b > 0) != (y_new > 0)))
        note = tr("Points beyond a chart's right-hand edge are drawn at that edge.") if any(beyond) else ""
        live.report(readings, note, warning=machine.trouble)

    return live.start(update)
