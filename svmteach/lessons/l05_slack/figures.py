"""Lesson 05: what an outlier does to each kind of margin, and how C trades width against slack."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ... import data, primal
from ..._arrays import Array
from ..._language import tr, tr_later
from ...estimators import SVC
from ...live import LiveFigure
from ...plots.artists import Strokes, handles, rings
from ...plots.fitting import DrawnSVC, width_of
from ...plots.optimum import cleaned
from ...plots.own_data import Classes, Features
from ...plots.scenes import Scene, own_scene
from ...plots.style import EXAMPLE_PANEL, GREY, NOTICE, PURPLE, View, chart, key, label, notice

__all__ = ["outlier", "price_of_slack"]

NO_BAND = tr_later("Here w is 0, so there is no band: no line does better than one answer for every point.")


def outlier(
    X: Any = None,
    y: ArrayLike | None = None,
    features: Features = None,
    classes: Classes = None,
    scale: bool | None = None,
) -> LiveFigure:
    """Drag the outlier, with the hard and the soft margin side by side.

    Pass X and y to see your own points. `features` and `classes` pick two of several, and `scale` standardises.
    Your outlier is the point with the most slack at the opening C.
    """
    scene = own_scene(X, y, features, classes, scale) or Scene(*data.with_outlier())
    live = scene.figure(tr("One outlier squeezes the hard margin to a sliver. The soft margin stays wide."), (660, 350))
    left, right = live.figure.subplots(1, 2, sharey=True)
    look = scene.size(7.5), scene.classes
    hard = DrawnSVC(scene.plane(left, EXAMPLE_PANEL, tr("hard margin")), *look, kernel="linear", C=np.inf)
    soft = DrawnSVC(scene.plane(right, EXAMPLE_PANEL, tr("soft margin")), *look, kernel="linear")
    right.set_ylabel("")
    halos = [rings(ax, 21, tr("outlier"), PURPLE, 1.8) for ax in (left, right)]
    nothing = notice(left, tr("no solution")) if scene.own else label(left, tr("no solution"), (3.2, 0), **NOTICE)
    key(live)
    C = live.log_slider("C", "C", *scene.linear_Cs(0.1, 1000, 10**0.5))
    points = live.drag([left, right], scene.X, scene.y)
    stray = int((scene.y * soft.optimum.f).argmin()) if scene.own and soft.fit(scene.X, scene.y, C=C.value) else -1

    def update() -> None:
        X, y = points.X, points.y
        separable = hard.fit(X, y)
        soft.fit(X, y, C=C.value)
        nothing.set_visible(not separable)
        for halo in halos:
            halo.show(X[stray])
        readings = {
            tr("hard width"): hard.width if separable else None,
            tr("soft width"): soft.width,
            tr("outlier's slack ξ"): primal.slack(*soft.plane, X, y)[stray],
            tr("outlier's α, soft"): soft.optimum.alpha[stray],
        }
        if not separable:
            live.report(readings, warning=tr("No line separates these points: the hard margin has no solution."))
        elif trouble := hard.trouble or soft.trouble:
            live.report(readings, warning=trouble)
        else:
            same = cleaned(hard.optimum.alpha.max() / C.value) <= 1
            live.report(readings, tr("No hard-margin α is above C, so the two answers are the same.") if same else "")

    return live.start(update)


def price_of_slack(
    X: Any = None,
    y: ArrayLike | None = None,
    features: Features = None,
    classes: Classes = None,
    scale: bool | None = None,
) -> LiveFigure:
    """The C slider, with each ξ drawn as a segment, and the width against the total slack.

    Pass X and y to see your own points. `features` and `classes` pick two of several, and `scale` standardises.
    """
    scene = own_scene(X, y, features, classes, scale) or Scene(*data.with_outlier())
    live = scene.figure(
        tr("Each point inside the band is tied to its margin by a segment. More slack allows a wider band.")
    )
    left, right = live.figure.subplots(1, 2, width_ratios=[3, 2])
    size = scene.size(8.5)
    machine = DrawnSVC(scene.plane(left, EXAMPLE_PANEL), size, scene.classes, kernel="linear")
    segments = Strokes(left, PURPLE, 2.2 * (size / 8.5) ** 2, label=tr("slack"), solid_capstyle="butt")
    C = live.log_slider("C", "C", *scene.linear_Cs(0.001 if scene.own else 10**-1.3, 1000, 1))

    trade = _trade(scene.X, scene.y, np.geomspace(min(C.stops), max(C.stops), 61 if scene.own else 87))
    view = View((-0.3, 6.4), (0, 5.2))
    if scene.own:  # as w nears 0 the width has no limit, so the chart stops at a few times that of the picture
        across, up = (
            trade[:, 0].max() or 1,
            min(np.nanmax([*trade[:, 1], left.viewLim.width / 4]), 3 * left.viewLim.width),
        )
        view = View((-0.05 * across, 1.08 * across), (0, 1.1 * up))
    Strokes(chart(right, tr("total slack Σξ"), tr("width of the band"), view=view), GREY).show(trade)
    small = label(right, tr("small C"), trade[0], (-10, 0), color=GREY)
    large = label(right, tr("large C"), trade[-1], (26, 0), color=GREY)
    here = handles(right)
    key(live)

    def update() -> None:
        X, y = scene.X, scene.y
        # Which end is which is left to be predicted, until C has moved that way.
        small.set_visible(not scene.own and C.value < 0.99)
        large.set_visible(not scene.own and C.value > 1.01)
        if not machine.fit(X, y, C=C.value):
            segments.show()
            here.show()
            live.report({tr("width"): None}, warning=machine.trouble)
            return
        (w, b), alpha, width = machine.plane, machine.optimum.alpha, machine.width
        slack = primal.slack(w, b, X, y)
        segments.show(*([X[i], X[i] + y[i] * slack[i] * w / (w @ w)] for i in np.flatnonzero(slack > 1e-6) if width))
        here.show([slack.sum(), min(width or np.inf, view.y[1])])
        readings = {
            tr("width"): width,
            tr("total slack"): slack.sum(),
            tr("mistakes"): int(machine.wrong(X, y).sum()),
            "α = C": int((alpha == C.value).sum()),
            "0 < α < C": int(((alpha > 0) & (alpha < C.value)).sum()),
        }
        note = tr("Every slack is 0 at this C: this is the hard margin.") if slack.sum() < 1e-6 else ""
        live.report(readings, note if width else tr(NO_BAND), warning=machine.trouble)

    return live.start(update)


def _trade(X: Array, y: Array, Cs: Array) -> Array:
    """The total slack and the width at each C."""
    model, trade = SVC(kernel="linear", warm_start=True, verbose=False), []
    for C in Cs:
        w, b = model.set_params(C=C).fit_quietly(X, y).coef_[0], model.intercept_[0]
        trade.append((primal.slack(w, b, X, y).sum(), width_of(w, X) or np.nan))
    return np.array(trade)
