"""Lesson 10: the votes of binary classifiers, and the digits that they get wrong."""

from itertools import combinations, product
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.model_selection import train_test_split

from ... import data, kernels
from ..._language import tr, tr_as
from ...estimators import SVC
from ...live import LiveFigure, Share
from ...plots.artists import Marks, Region, Strokes, contours_of
from ...plots.digits import digit_panel
from ...plots.fitting import refit
from ...plots.optimum import cleaned
from ...plots.style import CLASSES, GREEN, INK, PALE, PURPLE, SHADES, View, chart, key, label, move_label, plane

__all__ = ["mistaken_digits", "votes"]

THREE = [(*CLASSES[-1], SHADES[0]), (*CLASSES[+1], SHADES[3]), ("s", GREEN, "#d9eee4")]
# For each classifier: the classes that it calls +1, and those that it calls -1.
SCHEMES = {
    "ovo": [([j], [i]) for i, j in combinations(range(3), 2)],
    "ovr": [([k], [other for other in range(3) if other != k]) for k in range(3)],
}
CLASSIFIERS = {"A": "-", "B": "-.", "C": ":"}
SHAPES = "●▲■"


def votes() -> LiveFigure:
    """Three classes, three lines, and the votes that each region gets."""
    X, y = data.three_classes()
    live = LiveFigure(
        tr("Three lines cut the plane into regions, each marked with its votes. The middle one is a tie.")
    )
    ax = plane(live.figure.add_subplot(), View((-4.2, 4.2), (-3, 3)))
    ax.set_facecolor("#ececee")
    marks = [
        Marks(ax, shape, colour, 8, label=tr("class {label}", label=k)) for k, (shape, colour, _) in enumerate(THREE)
    ]
    regions = [Region(ax, shade) for *_, shade in THREE]
    named = {tr("classifier {letter}", letter=letter): dashes for letter, dashes in CLASSIFIERS.items()}
    lines = [Strokes(ax, INK, 1.5, linestyle=dashes, label=name) for name, dashes in named.items()]
    Marks(ax, "s", PALE, 13, label=tr("no clear winner"))
    patterns = list(product([False, True], repeat=3))
    tallies = [label(ax, "", (0, 0), fontweight="bold", zorder=5) for _ in patterns]
    key(live, beside=True)
    C = live.log_slider("C", "C", 0.01, 100, 10)
    scheme = live.menu("rule", tr("rule"), {"ovo": tr("one-vs-one"), "ovr": tr("one-vs-rest")})
    points = live.drag([ax], X, y)
    models = [SVC(kernel="linear", warm_start=True) for _ in range(3)]
    xs, ys = np.linspace(*ax.get_xlim(), 85), np.linspace(*ax.get_ylim(), 61)
    nodes = np.stack(np.meshgrid(xs, ys), axis=-1)
    from_frame = np.min([xs[-1] - 0.2, ys[-1]] - np.abs(nodes), axis=-1)

    def update() -> None:
        X, pairs = points.X, SCHEMES[scheme.value]
        for k, mark in enumerate(marks):
            mark.show(X[y == k])
        trouble = ""
        for model, (plus, minus) in zip(models, pairs, strict=True):
            rows = np.isin(y, plus + minus)
            trouble = refit(model, X[rows], np.isin(y[rows], plus), C=C.value)[1] or trouble
        f = cleaned([nodes @ model.coef_[0] + model.intercept_[0] for model in models])
        for line, values in zip(lines, f, strict=True):
            line.show(*contours_of(xs, ys, values).lines(0))

        # A class wins outright where every classifier that knows of it takes its side.
        side = np.array([[(k in plus) - (k in minus) for plus, minus in pairs] for k in range(3)])
        lead = np.array([(sign[:, None, None] * f)[sign != 0].min(axis=0) for sign in side])
        for region, values in zip(regions, lead, strict=True):
            region.show(contours_of(xs, ys, values))
        # Each tally goes where it is furthest from the lines, the points and the frame.
        lengths = np.array([np.linalg.norm(model.coef_) + 1e-12 for model in models])
        from_points = cdist(nodes.reshape(-1, 2), X).min(axis=1).reshape(from_frame.shape)
        clearance = np.min([*np.abs(f) / lengths[:, None, None], from_points - 0.1, from_frame], axis=0).round(6)
        for pattern, tally in zip(patterns, tallies, strict=True):
            room = np.where(np.all((f > 0) == np.reshape(pattern, (3, 1, 1)), axis=0), clearance, 0)
            tally.set_visible(room.max() > 0.4)
            if tally.get_visible():
                # A classifier that says "the rest" has voted for no class in particular.
                chosen = [plus if yes else minus for yes, (plus, minus) in zip(pattern, pairs, strict=True)]
                tally.set_text("–".join(str(chosen.count([k])) for k in range(3)))
                move_label(tally, nodes.reshape(-1, 2)[room.argmax()])
        sides = (
            tr("{one} against rest", one=SHAPES[one])
            if others[1:]
            else tr("{one} against {other}", one=SHAPES[one], other=SHAPES[others[0]])
            for (one,), others in pairs
        )
        readings: dict[str, Any] = dict(zip(named, sides, strict=True))
        readings[tr("no clear winner")] = Share(np.mean(lead.max(axis=0) <= 0))
        live.report(readings, tr("Each region shows its votes for ●, ▲ and ■, in that order."), warning=trouble)

    return live.start(update)


def mistaken_digits() -> LiveFigure:
    """Each test digit that the classifier gets wrong, with its nearest support vectors and the votes."""
    X, X_test, y, y_test = train_test_split(*data.digits(), test_size=0.5, random_state=0)
    gamma = 0.001
    model = SVC(C=10, gamma=gamma, decision_function_shape="ovo", verbose=False).fit(X, y)
    guesses = model.predict(X_test)
    wrong = np.flatnonzero(guesses != y_test)
    pairs, f = np.array(list(combinations(range(10), 2))), model.decision_function(X_test[wrong])
    winners = np.where(f > 0, pairs[:, 0], pairs[:, 1])
    similarity = kernels.gaussian(X_test[wrong], model.support_vectors_, gamma)

    live = LiveFigure(tr("A misread digit, the most similar support vectors of two classes, and the votes."))
    grid = live.figure.add_gridspec(2, 3, height_ratios=[5, 3])
    titles = tr("the digit"), tr("nearest of the true class"), tr("of the predicted class")
    images = [digit_panel(live.figure.add_subplot(grid[0, k]), X[0], title) for k, title in enumerate(titles)]
    bottom = chart(live.figure.add_subplot(grid[1, :]), tr("class"), tr("votes"), view=View((-0.6, 9.6), (0, 9.5)))
    bottom.set(xticks=range(10), yticks=[0, 3, 6, 9])
    colours = {"other": PALE, "true": GREEN, "predicted": PURPLE}
    bars = {name: Strokes(bottom, colour, 22, solid_capstyle="butt", zorder=1) for name, colour in colours.items()}
    Marks(bottom, "s", colours["true"], 11, label=tr("the true class"))
    Marks(bottom, "s", colours["predicted"], 11, label=tr("the predicted class"))
    key(live)
    which = live.stepper(tr_as("which one", "mistake"), range(1, len(wrong) + 1), 1, seconds=2)

    def update() -> None:
        k = which.index
        true, predicted = int(y_test[wrong[k]]), int(guesses[wrong[k]])
        count = np.bincount(winners[k], minlength=10)
        alike = [similarity[k] * (y[model.support_] == digit) for digit in (true, predicted)]
        shown = [X_test[wrong[k]], *(model.support_vectors_[values.argmax()] for values in alike)]
        for image, pixels in zip(images, shown, strict=True):
            image.set_data(pixels.reshape(8, 8))
        for name, digits in {"other": range(10), "true": [true], "predicted": [predicted]}.items():
            bars[name].show(*([(digit, 0), (digit, count[digit])] for digit in digits))
        readings = {
            tr("true class"): true,
            tr("its votes"): int(count[true]),
            tr_as("class", "predicted"): predicted,
            tr("with votes"): int(count[predicted]),
        }
        tie = tr("A tie for the most votes, which goes to the lowest digit.") if count[true] == count[predicted] else ""
        live.report(readings | {tr("K, true"): alike[0].max(), tr("K, predicted"): alike[1].max()}, tie)

    return live.start(update)
