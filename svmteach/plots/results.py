"""Pictures of whatever a notebook has computed: points, boundaries and curves."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any, TypeAlias

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator

from .._language import commas, sentences, tr
from ..data.tables import Table
from ..live import Picture, own_style
from .artists import Marks, Strokes, class_marks, rings
from .captions import Names, captioned, own_ticks
from .grid import DecisionFunction
from .models import SLICE, Seen, classified_for
from .own_data import Features, Rows, read, spread
from .scenes import flat
from .style import (
    BLUE,
    DASHED,
    GREEN,
    GREY,
    INK,
    MANY_CLASSES,
    PALE,
    PATCH,
    PURPLE,
    UNLIKE,
    around,
    chart,
    filled_by,
    key,
    label,
    logarithmic,
    marker_size,
    plane,
    semicolons,
)

Plane = tuple[ArrayLike, float]
Model: TypeAlias = BaseEstimator | Plane | DecisionFunction
PLAIN = "x₁", "x₂"
MOST_POINTS = 2000  # more would hide what lies behind them
_LINES = [(INK, "-"), (PURPLE, "-"), (GREEN, "--"), (GREY, ":"), ("#b8860b", "-.")]  # told apart without colour too
_BOUNDARIES = [(INK, "-"), (GREEN, "-"), (PURPLE, "-."), (GREY, ":")]  # never dashed: that is a margin


class _Still:
    """The reader's points as a still shows them: in their own units, with a marker and a name for each class."""

    def __init__(self, rows: Rows, names: tuple[str, str]) -> None:
        if len(rows.classes) > len(MANY_CLASSES):
            raise ValueError(
                tr(
                    "A picture can tell {most} classes apart, but there are {count}. Keep the rows of a few.",
                    most=len(MANY_CLASSES),
                    count=len(rows.classes),
                )
            )
        self.rows = rows.sample(MOST_POINTS)
        self.X, self.names = flat(self.rows.X), Names(rows, None if names == PLAIN else names)

    def picture(self, alt: str, height: int = 380, *remarks: str) -> Picture:
        remarks = (*self.rows.remarks, *remarks, *self.names.remarks)
        return captioned(Picture, sentences(alt, *self.names.glossary), (660, height), remarks)

    def plane(self, ax: Axes, shape: float, title: str = "") -> Axes:
        """With equal axes, unless the features seem to have different units, or the plane is only two of many."""
        least, most = sorted(map(spread, self.X.T))
        alike = not least or (most <= UNLIKE * least and self.rows.source.width <= 2)
        plane(ax, around(self.X, shape) if alike else filled_by(self.X), title, [*self.names.axes, ""])
        if not alike:
            ax.set(aspect="auto", box_aspect=1 / shape)
        own_ticks(ax)
        if len(self.rows.columns) == 1:
            ax.set_yticks([])
        return ax

    def scatter(self, ax: Axes, size: float, chosen: NDArray[np.bool_] | bool = True, **style: Any) -> None:
        for k, (name, (marker, colour)) in enumerate(zip(self.names.classes, MANY_CLASSES, strict=False)):
            class_marks(ax, marker, colour, size, label=name, **style).show(self.X[(self.rows.y == k) & chosen])

    def among(self, picked: ArrayLike) -> NDArray[np.bool_]:
        """Which of the points shown are among those rows of the reader's X."""
        numbers = np.arange(self.rows.source.height)[np.ravel(picked) if np.size(picked) else []]
        return np.isin(self.rows.numbers, numbers)


@own_style
def points(
    X: Any,
    y: ArrayLike | None = None,
    numbered: bool = False,
    names: tuple[str, str] = PLAIN,
    features: Features = None,
) -> Picture:
    """The classes, with each point's row number if `numbered`. `features` picks two columns of a wider X."""
    wide = isinstance(X, Table) or features is not None
    still = _Still(read(X, y, features).classified() if wide else _two_features(X, y), names)
    alt = tr(
        "{count} points in the plane, of these classes: {names}.", count=len(still.X), names=commas(still.names.classes)
    )
    picture = still.picture(alt, 380, *still.rows.narrowed)
    ax = still.plane(picture.figure.add_subplot(), 1.5)
    still.scatter(ax, marker_size(len(still.X)))
    for row, x in zip(still.rows.numbers if numbered else [], still.X, strict=False):
        label(ax, str(row), x, (5, 3), color=GREY)
    key(picture, beside=True)
    return picture


@own_style
def lines(X: Any, y: ArrayLike, planes: Mapping[str, Plane], new_point: ArrayLike | None = None) -> Picture:
    """Several named lines (w, b) over the same points, and perhaps a new point of unknown class."""
    still = _Still(_two_features(X, y), PLAIN)
    picture = still.picture(tr("Classes of points, and these lines: {names}.", names=commas(planes)))
    ax = still.plane(picture.figure.add_subplot(), 1.35)
    still.scatter(ax, marker_size(len(still.X)))
    for (name, (w, b)), (colour, dashes) in zip(planes.items(), cycle(_BOUNDARIES)):
        Strokes(ax, colour, linestyle=dashes, label=name).show_plane(np.asarray(w), b)
    if new_point is not None:
        Marks(ax, "s", GREY, 9, label=tr("a new point")).show(new_point)
        label(ax, "?", new_point, (8, 0), fontweight="bold")
    key(picture, beside=True)
    return picture


@own_style
def boundaries(
    X: Any,
    y: Any,
    models: Mapping[str, Model] | Model | None = None,
    margins: bool = True,
    names: tuple[str, str] = PLAIN,
    ringed: ArrayLike = (),
    faded: ArrayLike = (),
    features: Features = None,
) -> Picture:
    """One model, or a titled panel for each: a fitted classifier, a pair (w, b), or a decision function.

    A classifier may be ours or scikit-learn's, in a pipeline or a search, with up to ten classes.
    `ringed` picks out rows as support vectors (an SVM knows its own), and `faded` rows that training never saw.
    `features` picks two columns of a wider X, by name or number. A table needs no y: boundaries(table, model).
    """
    if models is None and isinstance(X, Table):
        y, models = None, y
    models = models if isinstance(models, Mapping) else {"": models}
    still = _Still(classified_for(models.values(), read(X, y, features)), names)
    seen = {title: Seen(model, still.rows, chosen=features is not None) for title, model in models.items()}
    support, unseen = still.among(ringed), still.among(faded)
    columns = len(models) if len(models) < 4 else 2 if len(models) == 4 else 3
    rows, alone = -(-len(models) // columns), len(models) == 1
    height = 380 if alone else 30 + 20 * len(still.names.classes) + rows * (280 if columns == 2 else 195)
    alt = (
        tr("Classes of points, and the decision boundary: {titles}.", titles=titles)
        if (titles := semicolons(models))
        else tr("Classes of points, and the decision boundary: one model.")
    )
    sliced = [tr(SLICE, width=still.rows.source.width, columns=tuple(still.rows.columns))]
    picture = still.picture(alt, height, *(sliced if any(m.sliced for m in seen.values()) else still.rows.narrowed))
    for k, (title, model) in enumerate(seen.items()):
        ax = still.plane(picture.figure.add_subplot(rows, columns, k + 1), 1.5 if alone else 1.1, title)
        size = marker_size(len(still.X)) * (1.1 - 0.13 * columns)
        still.scatter(ax, size, ~unseen)
        still.scatter(ax, size, unseen, alpha=0.4)
        model.draw(ax, margins)
        if (vectors := model.support() | support).any():
            rings(ax, 1.85 * size, width=size / 8).show(still.X[vectors])
        for row in np.flatnonzero(support) if len(still.X) <= 20 else []:
            label(ax, str(still.rows.numbers[row]), still.X[row], (8, 6), bbox=PATCH, zorder=3.2)
        ax.label_outer()
    key(picture, beside=alone)
    return picture


@own_style
def curves(
    x: ArrayLike,
    named: Mapping[str, ArrayLike],
    xlabel: str,
    ylabel: str,
    log: str = "",
    levels: Mapping[str, float] | None = None,
    dots: ArrayLike | None = None,
) -> Picture:
    """Named curves against x. `log` holds the axes that are logarithmic: "x", "y" or "xy".

    `levels` are named horizontal lines, and `dots` are rows (x, y) of data to show behind the curves.
    """
    picture = Picture(
        tr("A chart of {y} against {x}: {names}.", x=xlabel, y=ylabel, names=semicolons(named)), (660, 300)
    )
    ax = chart(picture.figure.add_subplot(), xlabel, ylabel)
    for which in log:
        logarithmic(ax, which)
    if "x" in log and np.size(x) < 8 and all(float(f"{value:.2g}") == value for value in np.ravel(x)):
        ax.set_xticks(np.ravel(x))  # a few round values may span too little for powers of ten
    pen: dict[str, Any] = {"linewidth": 2 if np.size(x) < 1000 else 1.4}
    if np.size(x) <= 25:
        pen |= {"marker": "o", "markersize": 4}
    for (name, values), (colour, dashes) in zip(named.items(), cycle(_LINES)):
        ax.plot(x, values, color=colour, linestyle=dashes, label=name, zorder=3 if colour == INK else 2, **pen)
    if dots is not None:
        ax.plot(*np.transpose(dots), "o", color=BLUE, markeredgecolor="white", markersize=7, zorder=4)
    for name, level in (levels or {}).items():
        ax.axhline(level, color=GREEN, linestyle=DASHED, linewidth=1.3, label=name, zorder=1.8)
    ax.grid(color=PALE, linewidth=0.6, alpha=0.6)
    ax.set_axisbelow(True)
    if len(named) > 1 or levels:
        key(picture)
    return picture


def _two_features(X: Any, y: ArrayLike | None) -> Rows:
    rows = read(X, y)
    if rows.source.width > 2:
        raise ValueError(
            tr("A picture shows two features, but X has {width}. Choose two: X[:, [0, 1]].", width=rows.source.width)
        )
    return rows.classified()
