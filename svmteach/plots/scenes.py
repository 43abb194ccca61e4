"""What a live figure is about: the lesson's points, or the reader's own.

A figure asks its scene for the picture, the axes and the ranges of its sliders, and is otherwise the same for both.
It draws what the model sees. If the reader's features are standardised, only the ticks are in the reader's units.
"""

import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .._arrays import Array
from .._language import sentences, tr, tr_later
from ..live import LiveFigure
from .captions import Names, captioned, own_ticks
from .own_data import Classes, Features, Rows, read, spread
from .style import UNLIKE, View, around, chart, filled_by, marker_size, plane

MOST_POINTS = 1000  # that a slider can keep up with
AS_GIVEN = tr_later("The features are not scaled.")
STANDARDISED = tr_later(
    "The features are standardised: the sliders and readings are for that scale, and the axes in your units."
)
ON_A_LINE = tr_later("Only one feature varies, so the points lie on a line.")


class Scene:
    """The lesson's points, in the view and with the sliders that the figure was written for."""

    own = False
    classes: Sequence[str] = ()  # their names, unless they are the usual ones
    per_area = 1.0  # a round 1/‖x‖², which is how a Gaussian's γ and a linear kernel's C go with the units
    x_unit = y_unit = 1.0  # in regression, what one unit of the picture comes to on the sliders

    def __init__(self, X: Array, y: Array) -> None:
        self.X, self.y, self.numbers = X, y, np.arange(len(X))
        self.adds = _adds(["−1", "+1"])

    def figure(self, alt: str, size: tuple[int, int] = (660, 380), *remarks: str) -> LiveFigure:
        return LiveFigure(alt, size)

    def plane(self, ax: Axes, view: View, title: str = "") -> Axes:
        return plane(ax, view, title)

    def chart(self, ax: Axes, view: View) -> Axes:
        return chart(ax, "x", "y", view=view)

    def size(self, usual: float) -> float:
        """Of a point's marker."""
        return usual

    def gammas(self, opening: float = 1) -> tuple[float, float, float]:
        """The least γ, the greatest, and the first."""
        return 0.01, 100, opening

    def linear_Cs(self, low: float, high: float, opening: float) -> tuple[float, float, float]:
        return low * self.per_area, high * self.per_area, opening * self.per_area


class OwnScene(Scene):
    """The reader's points. `beside` are more of them, which the view must hold but the model will not see."""

    own = True
    _origin: Array
    _unit: Array

    def __init__(self, rows: Rows, scale: bool | None, beside: Rows | None = None) -> None:
        X, self._rows, self._names = flat(rows.X), rows, Names(rows)
        centre, spreads = X.mean(axis=0), spreads_of(rows)
        scale = _awkward(centre, spreads) if scale is None else scale
        self._origin, self._unit = (centre, np.where(spreads, spreads, 1)) if scale else (np.zeros(2), np.ones(2))
        super().__init__(*self.seen(rows))
        self.numbers, self.classes = rows.numbers, self._names.classes
        self.adds = _adds(_short(rows.class_names))
        self._all = np.vstack([self.X, self.seen(beside or rows)[0]])
        self._gamma = 1 / float(((spreads / self._unit) ** 2).sum())  # scikit-learn's, for standardised features
        self.per_area = rounded(self._gamma)
        self._remarks = [
            *rows.narrowed,
            *rows.remarks,
            *[tr(ON_A_LINE)] * (not spreads.all()),
            tr(STANDARDISED if scale else AS_GIVEN),
        ]

    def seen(self, rows: Rows) -> tuple[Array, Array]:
        """Those points as the model sees them, and their labels as −1 and +1."""
        return (flat(rows.X) - self._origin) / self._unit, 2.0 * rows.y - 1

    def figure(self, alt: str, size: tuple[int, int] = (660, 380), *remarks: str) -> LiveFigure:
        alt = tr("An SVM fitted to {count:,} points of your own.", count=len(self.X))
        live = captioned(LiveFigure, alt, size, [*self._remarks, *remarks, *self._names.remarks])
        live.usual_note = sentences(*self._names.glossary)
        return live

    def plane(self, ax: Axes, view: View, title: str = "") -> Axes:
        shape = (view.x[1] - view.x[0]) / (view.y[1] - view.y[0])
        own_ticks(plane(ax, around(self._all, shape), title, [*self._names.axes, ""]), self._origin, self._unit)
        if len(self._rows.columns) == 1:
            ax.set_yticks([])
        return ax

    def size(self, usual: float) -> float:
        return min(usual, marker_size(len(self.X)))

    def gammas(self, opening: float = 1) -> tuple[float, float, float]:
        return self.per_area / 100, self.per_area * 100, rounded(self._gamma, per_decade=10)


class OwnCurve(OwnScene):
    """The reader's points for regression, with the target as the second column.

    They are fitted at a size near 1, which gives the same curve once ε, C and γ are converted from the reader's units.
    """

    def __init__(self, rows: Rows) -> None:
        points = np.column_stack([rows.X, rows.y])
        self._rows, self._names = rows, Names(rows, [*rows.names, rows.target], ("x", "y"))
        self._origin, self._unit = points.mean(axis=0), np.array([spreads_of(rows)[0], _round(spread(rows.y) or 1)])
        Scene.__init__(self, (points - self._origin) / self._unit, np.zeros(len(points)))
        self.x_unit, self.y_unit = self._unit.tolist()
        self._gamma = self.x_unit**-2
        self.per_area, remark = rounded(self._gamma), tr("Nothing is scaled: ε, C and γ are in your units.")
        if self.y_unit < 0.001:  # too fine for a slider
            self.y_unit, remark = 1.0, tr("ε, C and β are in units of {unit:g}. γ is in your units.", unit=self.y_unit)
        self._remarks = [*rows.narrowed, *rows.remarks, remark]

    def chart(self, ax: Axes, view: View) -> Axes:
        across, up = self._names.axes
        own_ticks(chart(ax, across, up, view=filled_by(self.X, (0.55, 0.7))), self._origin, self._unit)
        return ax


def own_scene(
    X: Any, y: ArrayLike | None, features: Features, classes: Classes, scale: bool | None, most: int = MOST_POINTS
) -> OwnScene | None:
    """The reader's points of two classes, if they gave any."""
    if not given(X, y, features, classes, scale):
        return None
    return OwnScene(read(X, y, features).classified().two_of(classes).sample(most), scale)


def given(X: Any, *others: Any) -> bool:
    if X is None and any(other is not None for other in others):
        raise ValueError(tr("X is missing. Pass your points first, or pass nothing to see the lesson's."))
    return X is not None


def spreads_of(rows: Rows) -> Array:
    spreads = np.array([spread(column) for column in flat(rows.X).T])
    if not spreads.any():
        raise ValueError(
            tr("All the training points lie in one place. Pass more points, or choose features that vary.")
        )
    return spreads


def rounded(value: float, per_decade: int = 1) -> float:
    """The nearest stop of a logarithmic slider."""
    return 10 ** (round(math.log10(value) * per_decade) / per_decade)


def _adds(names: Sequence[str]) -> dict[float, str]:
    """The buttons that add a point of each class."""
    marked = zip((-1.0, 1.0), "●▲", names, strict=False)
    return {sign: tr("add {mark} {name}", mark=mark, name=name) for sign, mark, name in marked}


def _short(names: list[str]) -> list[str]:
    """Without the words that they all begin with, since a button has room for only a few letters."""
    word = re.match(r"[^\W\d_]+[ _-]", names[0]) if names else None
    if word and all(name.startswith(word[0]) and name != word[0] for name in names):
        return _short([name.removeprefix(word[0]) for name in names])
    return names


def _round(value: float) -> float:
    """1, 2 or 5 times a power of ten."""
    return float(f"{rounded(value, per_decade=3):.0e}")


def _awkward(centre: Array, spreads: Array) -> bool:
    """Whether one feature would drown the other, or they are tiny, huge or far from 0 for their spread."""
    least, most = spreads[spreads > 0].min(), spreads.max()
    far = np.abs(centre) > 30 * np.where(spreads, spreads, most)
    return bool(most > UNLIKE * least or not 0.01 <= most <= 100 or far.any())


def flat(X: Array) -> Array:
    """Points with one feature lie along the first axis."""
    return np.pad(X, [(0, 0), (0, 2 - X.shape[1])])
