"""Lesson 08: γ and C, the decision function as a sum of bumps, and the test of a kernel."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from ... import data, kernels
from ..._arrays import Array
from ..._language import tr, tr_later
from ...estimators import SVC
from ...live import LiveFigure, Share
from ...plots.artists import Field, Marks, Scatter, Strokes, crosses, rings
from ...plots.fitting import DrawnSVC, refit
from ...plots.optimum import Optimum, cleaned
from ...plots.own_data import Classes, Features, read
from ...plots.scenes import MOST_POINTS, OwnScene, Scene, given
from ...plots.style import (
    BLUE,
    DASHED,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PALE,
    PURPLE,
    TOY_PANEL,
    TYPE,
    View,
    chart,
    key,
    label,
    move_label,
    plane,
)

__all__ = ["bumps", "gamma_and_C", "gram_matrix"]


def gamma_and_C(
    X: Any = None,
    y: ArrayLike | None = None,
    features: Features = None,
    classes: Classes = None,
    scale: bool | None = None,
    held_out: tuple[Any, ArrayLike] | None = None,
) -> LiveFigure:
    """γ and C, judged on the training points and on points that the model has never seen.

    Pass X and y to see your own points. `features` and `classes` pick two of several, and `scale` standardises.
    A third of the rows are held out, unless you pass others as `held_out=(X_val, y_val)`.
    """
    if not given(X, y, features, classes, scale, held_out):
        return _judged(Scene(*data.moons(80, noise=0.4, seed=1)), *data.moons(400, noise=0.4, seed=2))
    every = read(X, y, features).classified()
    rows = every.two_of(classes).sample(MOST_POINTS)
    if held_out is None:
        if len(rows.X) < 3:
            raise ValueError(tr("Two points leave none to hold out. Pass more, or try explorers.playground(X, y)."))
        training = rows.draw(len(rows.X) * 2 // 3)
        rows, new = rows.only(training, tr("A third of the rows are held out, at random.")), rows.only(~training)
    else:
        new = every.like(held_out).two_of(classes).sample(MOST_POINTS)
        rows = rows.only(
            np.arange(len(rows.X)),
            *(tr("Held out: {remark}", remark=said) for said in new.remarks if said not in rows.remarks),
        )
    scene = OwnScene(rows, scale, beside=new)
    return _judged(scene, *scene.seen(new))


def _judged(scene: Scene, X_new: Array, y_new: Array) -> LiveFigure:
    X, y = scene.X, scene.y
    live = scene.figure(
        tr("One decision boundary drawn twice: over its training points, and over held-out points."), (660, 350)
    )
    left, right = live.figure.subplots(1, 2, sharey=True)
    machine = DrawnSVC(
        scene.plane(left, TOY_PANEL, tr("{count} training points", count=len(y))),
        scene.size(6),
        scene.classes,
        kernel="rbf",
    )
    scene.plane(right, TOY_PANEL, tr("{count} held-out points", count=len(y_new))).set_ylabel("")
    Scatter(right, 4 if len(y_new) > 100 else 6, scene.classes).show(X_new, y_new)
    field = Field(right, margins=None)
    own_misses, misses = crosses(left, 5), crosses(right, 5)
    key(live)
    C, gamma = live.log_slider("C", "C", 0.01, 10_000, 1), live.log_slider("gamma", "γ", *scene.gammas())

    def update() -> None:
        machine.fit(X, y, C=C.value, gamma=gamma.value)
        field.show(*machine.grid)
        own_wrong, wrong = machine.wrong(X, y), machine.wrong(X_new, y_new)
        own_misses.show(X[own_wrong])
        misses.show(X_new[wrong])
        readings = {
            tr("training error"): Share(own_wrong.mean()),
            tr("held-out error"): Share(wrong.mean()),
            tr("support vectors"): int(machine.optimum.support.sum()),
        }
        live.report(readings, warning=machine.trouble)

    return live.start(update)


def bumps() -> LiveFigure:
    """In one dimension, f is plainly b plus a bump for each support vector."""
    x = np.array([-3.4, -2.9, -2.3, -1.2, -0.7, -0.2, 0.9, 1.5, 2.6, 3.2])
    y = np.array([-1.0, -1, -1, 1, 1, 1, -1, -1, 1, 1])
    X, line = x[:, None], np.linspace(-4.5, 4.5, 360)
    model = SVC(warm_start=True)

    live = LiveFigure(tr("A bump stands on each support vector, upward for class +1. Their sum, plus b, is f(x)."))
    ax = chart(live.figure.add_subplot(), "x", "f(x)", view=View((-4.5, 4.5), (-2, 2)))
    ax.axhline(0, color=PALE, linewidth=1)
    Scatter(ax).show(np.column_stack([x, 0 * x]), y)
    support, misses = rings(ax, 16), crosses(ax, 9)
    Strokes(ax, GREY, 1.1, linestyle=DASHED, label="f = ±1").show(*([(-5, t), (5, t)] for t in (-1, 1)))
    curves = {-1: Strokes(ax, BLUE, 1.2, label=tr("bump down")), +1: Strokes(ax, ORANGE, 1.2, label=tr("bump up"))}
    total = Strokes(ax, INK, 2.6, label=tr("f: their sum + b"))
    key(live, beside=True)
    C, gamma = live.log_slider("C", "C", 0.1, 100, 10), live.log_slider("gamma", "γ", 0.01, 100, 10**0.3)

    def update() -> None:
        _, trouble = refit(model, X, y, C=C.value, gamma=gamma.value)
        optimum = Optimum(model, X, y)
        alpha, b = optimum.alpha, float(model.intercept_[0])
        each = (alpha * y)[:, None] * kernels.gaussian(X, line[:, None], gamma.value)
        for sign, curve in curves.items():
            curve.show(*(np.column_stack([line, bump]) for bump in each[(y == sign) & (alpha > 0)]))
        total.show(np.column_stack([line, each.sum(axis=0) + b]))
        support.show(np.column_stack([x, 0 * x])[alpha > 0])
        wrong = (optimum.f > 0) != (y > 0)
        misses.show(np.column_stack([x, 0 * x])[wrong])
        readings = {tr("support vectors"): int(optimum.support.sum()), tr("tallest bump, α"): alpha.max(), "b": b}
        tall = (
            tr("Bumps taller than 2 run off the picture. They almost cancel one another.")
            if cleaned(alpha.max()) > 2
            else ""
        )
        live.report(readings | {tr("mistakes"): int(wrong.sum())}, tall, warning=trouble)

    return live.start(update)


CANDIDATES: dict[str, tuple[str, Callable[[Array, float], Array]]] = {
    "neighbours": (
        tr_later("neighbours"),
        lambda X, gamma: (cleaned(gamma * cdist(X, X, "sqeuclidean")) < 1).astype(float),
    ),
    "rbf": (tr_later("Gaussian"), lambda X, gamma: kernels.gaussian(X, X, gamma)),
    "laplacian": (tr_later("Laplacian"), lambda X, gamma: kernels.laplacian(X, X, gamma)),
    "linear": (tr_later("linear"), lambda X, _: kernels.linear(X, X)),
    "poly": (tr_later("polynomial, p = 2"), lambda X, gamma: kernels.polynomial(X, X, 2, gamma)),
    "sigmoid": (tr_later("sigmoid"), lambda X, gamma: kernels.sigmoid(X, X, gamma, 1)),
}


def gram_matrix() -> LiveFigure:
    """The Gram matrix of eight points and its eigenvalues, for true kernels and for two that fail."""
    start = [(-1.5, 1.2), (-1.2, 0.4), (-0.9, -0.4), (-0.3, -1.3), (0.5, -1), (1.4, -0.2), (1.3, 1.4), (0.3, 0.7)]
    n = len(start)
    live = LiveFigure(tr("Eight points, their Gram matrix, and its eigenvalues, of which one is negative."), (660, 260))
    left, middle, right = live.figure.subplots(1, 3)
    dots = Marks(plane(left, View((-2, 2), (-2, 2)), tr("points: drag them")), "o", PURPLE, 14)
    names = [label(left, str(i), (0, 0), color="white", fontsize=TYPE - 1, zorder=5) for i in range(n)]
    colours = LinearSegmentedColormap.from_list("signed", [GREEN, "white", PURPLE], N=255)
    image = middle.imshow(np.eye(n), cmap=colours, vmin=-1, vmax=1, interpolation="none")
    chart(middle, tr("purple +, white 0, green −"), "", tr("Gram matrix")).set(xticks=range(n), yticks=range(n))
    middle.spines[:].set(visible=True, color=PALE)
    chart(right, tr("largest to smallest"), "", tr("eigenvalues / largest"), View((-0.7, n - 0.3), (-0.5, 1.08)))
    right.set(xticks=[], yticks=[-0.5, 0, 0.5, 1], box_aspect=1)
    right.axhspan(-0.5, 0, color=PALE, alpha=0.45, linewidth=0)
    stems, fine = Strokes(right, GREY, 1.5), Marks(right, "o", INK, 7)
    negative = Marks(right, "X", "#c1121f", 11)
    kernel = live.menu("kernel", "K", {kind: tr(name) for kind, (name, _) in CANDIDATES.items()})
    gamma = live.log_slider("gamma", "γ", 0.01, 100, 1)
    points = live.drag([left], start, np.zeros(n))

    def update() -> None:
        dots.show(points.X)
        for name, x in zip(names, points.X, strict=True):
            move_label(name, x)
        gamma.enabled = kernel.value != "linear"
        K = CANDIDATES[kernel.value][1](points.X, gamma.value)
        image.set_data(K / (np.abs(K).max() or 1))
        values = np.linalg.eigvalsh(K)[::-1]
        values[np.abs(values) < 1e-12 * np.abs(K).max()] = 0  # or their signs would be those of rounding errors
        tops = np.column_stack([np.arange(n), np.maximum(values / (np.abs(values).max() or 1), -0.47)])
        stems.show(*([(i, 0), (i, top)] for i, top in tops))
        bad = values < 0
        fine.show(tops[~bad])
        negative.show(tops[bad])
        fails = tr("A negative eigenvalue: no φ can give this matrix, so this function is not a kernel.")
        if values[-1] == 0:
            note = tr("The smallest is zero, to within rounding. This matrix passes, which alone proves nothing.")
        else:
            note = tr("No eigenvalue is negative. This matrix passes, which alone proves nothing.")
        smallest = (
            values[-1] if abs(values[-1]) >= 0.001 else f"{values[-1]:z.0e}".replace("-", "−").replace("0e+00", "0")
        )
        readings = {tr("largest eigenvalue"): values[0], tr("smallest eigenvalue"): smallest}
        live.report(readings, note, warning=fails if bad.any() else "")

    return live.start(update)
