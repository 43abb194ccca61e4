"""Lesson 11: the ε-insensitive tube, and novelty detection with one class."""

from typing import Any

import numpy as np
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from ... import data
from ..._language import tr, tr_as
from ...estimators import SVR, OneClassSVM
from ...live import LiveFigure, Share
from ...plots.artists import NOWHERE, Region, Strokes, class_marks, contours_of, crosses, rings
from ...plots.fitting import refit
from ...plots.grid import score_grid
from ...plots.optimum import Optimum
from ...plots.own_data import Features, read
from ...plots.scenes import MOST_POINTS, OwnCurve, OwnScene, Scene, given, rounded
from ...plots.style import BLUE, DASHED, GREY, INK, PURPLE, SHADES, TOY, View, key

__all__ = ["novelty", "tube"]


def tube(X: Any = None, y: ArrayLike | None = None, features: Features = None) -> LiveFigure:
    """Support vector regression: ε, C and γ, with points to drag.

    Pass X and y to see your own points. `features` picks one of several.
    """
    if given(X, y, features):
        scene: Scene = OwnCurve(read(X, y, features, count=1).measured().sample(MOST_POINTS // 2))
    else:
        scene = Scene(wave := np.column_stack(data.wave()), np.zeros(len(wave)))
    live = scene.figure(
        tr("A curve through noisy points, inside a tube. Only points on or outside the tube are ringed.")
    )
    ax = scene.chart(live.figure.add_subplot(), View((-3.3, 3.3), (-2.4, 2.4)))
    size, unit = scene.size(7), scene.y_unit
    dots, curve = class_marks(ax, "o", BLUE, size, label=tr("point")), Strokes(ax, INK, 2.2, label="f")
    edges = Strokes(ax, GREY, 1.1, linestyle=DASHED, label="f ± ε")
    support, slack = (
        rings(ax, 13 * size / 7, width=size / 7),
        Strokes(ax, PURPLE, 2 * (size / 7) ** 2, label=tr("slack")),
    )
    band = Polygon(NOWHERE, facecolor=SHADES[0], linewidth=0, zorder=0)
    ax.add_patch(band)
    key(live, beside=True)
    epsilon = live.slider("epsilon", "ε", 0, 1.5 * unit, 0.25 * unit, step=0.05 * unit)
    C = live.log_slider("C", "C", rounded(unit) / 100, rounded(unit) * 1000, rounded(unit, per_decade=10))
    gamma = live.log_slider("gamma", "γ", *scene.gammas(10**-0.3))
    points = live.drag([ax], scene.X, scene.y, adds={0: tr("add")})
    model, line = SVR(warm_start=True), np.linspace(*ax.get_xlim(), 260)

    def update() -> None:
        (x, y), half = points.X.T, epsilon.value / unit
        dots.show(points.X)
        fitted, trouble = refit(
            model, x[:, None], y, epsilon=half, C=C.value / unit, gamma=gamma.value * scene.x_unit**2
        )
        if not fitted:
            for artist in curve, edges, support, slack:
                artist.show()
            band.set_xy(NOWHERE)
            live.report(dict.fromkeys([tr("support vectors"), tr("outside the tube")]), warning=trouble)
            return
        optimum, f = Optimum(model, x[:, None], y), model.predict(line[:, None])
        upper, lower = (np.column_stack([line, f + side * half]) for side in (1, -1))
        curve.show(np.column_stack([line, f]))
        edges.show(upper, lower)
        band.set_xy(np.vstack([upper, lower[::-1]]))
        support.show(points.X[optimum.support])
        edge = np.clip(y, optimum.f - half, optimum.f + half)
        outside = np.flatnonzero(np.abs(y - edge) > 1e-5)
        slack.show(*([(x[i], y[i]), (x[i], edge[i])] for i in outside))
        readings = {
            tr("support vectors"): int(optimum.support.sum()),
            tr("outside the tube"): len(outside),
            tr("|β| of the point you moved"): "–" if points.latest is None else unit * optimum.alpha[points.latest],
        }
        flat = (
            ""
            if optimum.support.any()
            else tr("A constant f is within ε of every point, so there is no support vector.")
        )
        live.report(readings, flat, warning=trouble)

    return live.start(update)


def novelty(X: Any = None, *, features: Features = None, scale: bool | None = None) -> LiveFigure:
    """The one-class SVM: ν is an upper bound on the share of the points outside the decision boundary.

    Pass X to see your own points. `features` picks two of several, and `scale` standardises.
    """
    if given(X, features, scale):
        scene: Scene = OwnScene(read(X, None, features, labelled=False).sample(MOST_POINTS), scale)
    else:
        scene = Scene(*data.moons(100, noise=0.2))
    live = scene.figure(tr("A decision boundary round one class of points. A few are left outside it."))
    ax, size = scene.plane(live.figure.add_subplot(), TOY), scene.size(6)
    dots, usual, boundary = (
        class_marks(ax, "o", BLUE, size, label=tr_as("the boundary", "inside")),
        Region(ax, SHADES[0]),
        Strokes(ax, INK, 1.9, label=tr("decision boundary")),
    )
    support, left_out = (
        rings(ax, 11 * size / 6, width=size / 8),
        crosses(ax, size - 0.5, tr_as("the boundary", "outside")),
    )
    key(live, beside=True)
    nu, gamma = live.slider("nu", "ν", 0.02, 0.98, 0.2, step=0.02), live.log_slider("gamma", "γ", *scene.gammas())
    points = live.drag([ax], scene.X, np.zeros(len(scene.X)))
    model = OneClassSVM(warm_start=True)

    def update() -> None:
        X = points.X
        _, trouble = refit(model, X, None, nu=nu.value, gamma=gamma.value)
        optimum = Optimum(model, X, points.y)
        contours, outside = contours_of(*score_grid(model, ax)), optimum.f < 0
        dots.show(X[~outside])
        usual.show(contours)
        boundary.show(*contours.lines(0))
        support.show(X[optimum.support])
        left_out.show(X[outside])
        readings = {
            tr_as("the boundary", "outside"): Share(outside.mean()),
            "ν": Share(nu.value),
            tr("support vectors"): Share(optimum.support.mean()),
        }
        specks = (
            tr("The decision boundary has shrunk to specks, hidden under the points.")
            if gamma.value > 40 and not scene.own
            else ""
        )
        live.report(readings, specks, warning=trouble)

    return live.start(update)
