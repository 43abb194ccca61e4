"""Lesson 12: a margin absorbs noise, and a few landmarks can stand in for a kernel."""

import numpy as np

from ... import data, kernels, primal
from ..._arrays import Array
from ..._language import tr
from ...estimators import SVC
from ...live import LiveFigure, Share
from ...plots.artists import Field, Marks, Scatter, Strokes, contours_of, crosses
from ...plots.fitting import refit
from ...plots.grid import score_grid
from ...plots.style import EXAMPLE_PANEL, GREEN, GREY, PURPLE, TOY, key, plane

__all__ = ["landmarks", "shaking"]


def shaking() -> LiveFigure:
    """Perturb every point within a radius, and see which of two lines errs first."""
    X, y = data.twelve_points()
    planes = {"4x₁ + x₂ = 6": (np.array([4.0, 1.0]), -6.0), tr("the SVM"): primal.solve(X, y)}
    # Forty copies of each point fill a unit disc evenly, as the seeds of a sunflower do, out to its very edge.
    k = np.arange(1, 41)
    disc = np.sqrt(k / 40)[:, None] * np.column_stack([np.cos(2.39996 * k), np.sin(2.39996 * k)])
    angle = np.linspace(0, 2 * np.pi, 49)
    rim, labels = np.column_stack([np.cos(angle), np.sin(angle)]), np.repeat(y, len(disc))

    live = LiveFigure(
        tr("A disc of perturbed copies round each point. A thin margin cuts the discs; the SVM does not."), (660, 350)
    )
    parts = []
    for ax, (name, line) in zip(live.figure.subplots(1, 2, sharey=True), planes.items(), strict=True):
        plane(
            ax, EXAMPLE_PANEL, tr("{line}: margin {margin:.3f}", line=name, margin=primal.geometric_margin(*line, X, y))
        ).label_outer()
        Scatter(ax, 7.5).show(X, y)
        Field(ax, margins=None).show_plane(*line)
        copies = Scatter(ax, 2.4, markeredgewidth=0, alpha=0.55, zorder=2)
        parts.append(
            (copies, Strokes(ax, GREY, 0.6), Strokes(ax, PURPLE, 1.8, label=tr("a cut disc")), crosses(ax, 4.5))
        )
    key(live)
    radius = live.slider("radius", tr("radius of δ"), 0, 0.8, 0.3, step=0.01)

    def update() -> None:
        moved, readings = (X[:, None] + radius.value * disc).reshape(-1, 2), {}
        for (name, (w, b)), (copies, rims, cut_rims, misses) in zip(planes.items(), parts, strict=True):
            wrong = labels * (moved @ w + b) <= 0
            copies.show(moved, labels)
            cut = y * primal.signed_distance(w, b, X) < radius.value
            rims.show(*(X[~cut, None] + radius.value * rim))
            cut_rims.show(*(X[cut, None] + radius.value * rim))
            misses.show(moved[wrong])
            readings[tr("discs cut by {line}", line=name)] = int(cut.sum())
        live.report(readings)

    return live.start(update)


def landmarks() -> LiveFigure:
    """A linear SVM on Nyström features, as the number of landmarks grows."""
    (X, y), (X_held, y_held) = data.spirals(240, noise=0.1), data.spirals(600, noise=0.1, seed=1)
    gamma, C = 2.0, 10.0
    exact, linear = SVC(C=C, gamma=gamma).fit(X, y), SVC(C=C, kernel="linear", warm_start=True)
    K, exact_error = kernels.gaussian(X, X, gamma), Share(1 - exact.score(X_held, y_held))

    live = LiveFigure(
        tr("Two spirals, a few landmarks, and a boundary that follows the exact one where they are dense.")
    )
    ax = plane(live.figure.add_subplot(), TOY)
    Scatter(ax, 5).show(X, y)
    field = Field(ax, margins=None, boundary=tr("with landmarks"))
    xs, ys, f = score_grid(exact, ax, nodes=110)
    Strokes(ax, GREEN, 1.5, linestyle=":", label=tr("exact kernel")).show(*contours_of(xs, ys, f).lines(0))
    flags = Marks(ax, "P", PURPLE, 10, label=tr("landmark"), zorder=5)
    key(live, beside=True)
    count = live.slider("landmarks", tr("landmarks"), 1, 80, 12)

    def update() -> None:
        Z = X[: count.value]  # the rows are in random order
        values, vectors = np.linalg.eigh(K[: len(Z), : len(Z)])
        kept = values > 1e-10
        whiten = vectors[:, kept] / np.sqrt(values[kept])
        features = K[:, : len(Z)] @ whiten
        _, trouble = refit(linear, features, y)
        heights, b = whiten @ linear.coef_[0], linear.intercept_[0]

        def approximate(points: Array) -> Array:
            return kernels.gaussian(points, Z, gamma) @ heights + b

        field.show(*score_grid(approximate, ax, nodes=80))
        flags.show(Z)
        readings = {
            tr("held-out error"): Share(np.mean(np.sign(approximate(X_held)) != y_held)),
            tr("with the exact kernel"): exact_error,
            tr("error in the Gram matrix"): Share(np.linalg.norm(K - features @ features.T) / np.linalg.norm(K)),
        }
        live.report(readings, warning=trouble)

    return live.start(update)
