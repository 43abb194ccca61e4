"""The training rows on two features, with the decision boundary. Or a number against one feature, with its curve."""

from itertools import combinations, cycle, islice, zip_longest
from typing import Self

import numpy as np
from contourpy import ContourGenerator
from sklearn.pipeline import Pipeline

from .._arrays import Array
from .._language import tr, tr_as
from .._widths import width
from ..data.tables import Table
from ..live import Picture, own_style
from ..live.picture import drawable
from ..plots.artists import Marks, Region, Strokes, contours_of
from ..plots.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, PURPLE, chart, key, label
from .analysis import Split, sample

SIZE = 640, 300
MOST_POINTS = 2000
SHAPES = {"o": "●", "^": "▲", "s": "■", "D": "◆", "v": "▼"}
STRETCH = {"o": 1, "^": 1.15, "s": 0.9, "D": 0.8, "v": 1.15}  # to look alike in size
COLOURS = BLUE, ORANGE, GREEN, PURPLE, "#b8860b", "#cc79a7", GREY
LOOKS = len(SHAPES) * len(COLOURS)  # classes that all look different


def looks(classes: int) -> list[tuple[str, str]]:
    """A marker and a colour for each class."""
    return list(islice(zip(cycle(SHAPES), cycle(COLOURS)), classes))


def places(X: Array, pair: tuple[int, int]) -> Array:
    """Where to draw each row. A feature with few values is shaken, or most points would hide behind others."""
    shake = np.random.default_rng(0).uniform(-1, 1, (len(X), 2))
    spots = X[:, pair]
    for axis in 0, 1:
        if 1 < len(values := np.unique(spots[:, axis])) <= 5:
            spots[:, axis] += 0.15 * np.diff(values).min() * shake[:, axis]
    if pair[0] == pair[1]:
        spots[:, 1] = shake[:, 1]
    return spots


def sides(classes: int) -> np.ndarray:
    """For each class and each pair's SVM, +1 if a positive f votes for the class, −1 if against it, and else 0."""
    if classes == 2:  # scikit-learn turns this one round
        return np.array([[-1], [1]])
    return np.array([[(c == i) - (c == j) for i, j in combinations(range(classes), 2)] for c in range(classes)])


def leads(model: Pipeline, X: Array) -> Array:
    """For each class, its f against its closest rival. That is positive only where it beats all the others."""
    f = model.decision_function(X).reshape(len(X), -1)
    return np.array([(f * side)[:, side != 0].min(axis=1) for side in sides(len(model.classes_))])


class Plot(Picture):
    """With no names on it: the browser writes them, since it has fonts for every script.

    Its artists are all made here, since `show` is called from a callback.
    """

    @own_style
    def __init__(self) -> None:
        super().__init__(tr("The training rows as a scatter plot, with a colour and a shape for each class."), SIZE)
        self.ax = ax = chart(self.figure.add_subplot())
        ax.spines[:].set(visible=True, color=PALE)
        self.marks = [Marks(ax, marker, colour, 7 * STRETCH[marker]) for marker, colour in looks(LOOKS)]
        self._regions = [Region(ax, colour, alpha=0.14) for _, colour in looks(LOOKS)]
        self._borders = Strokes(ax, INK, 1.5, zorder=5)

    def show(self, parts: Split, pair: tuple[int, int], model: Pipeline | None = None) -> Self:
        shown, centre = sample(parts.train, MOST_POINTS), parts.train.X.mean(axis=0)
        spots = places(shown.X, pair)
        if not parts.classes:
            spots[:, 1] = shown.y
        low, high = spots.min(axis=0), spots.max(axis=0)
        room = np.where(high > low, 0.06 * (high - low), 1 + 0.06 * np.abs(high))
        xlim, ylim = zip(low - room, high + room, strict=True)
        self.ax.set(xlim=xlim, ylim=ylim)
        self.ax.yaxis.set_visible(pair[0] != pair[1] or not parts.classes)
        size = 8.5 if len(spots) <= 40 else 6 if len(spots) <= 500 else 4.5
        for k, ((marker, _), marks) in enumerate(zip(looks(LOOKS), self.marks, strict=True)):
            marks.show(spots[theirs := shown.groups % LOOKS == k])
            marks.line.set(markersize=size * STRETCH[marker], zorder=5 - theirs.mean())  # the rarer on top
        slices = self._slices(model, centre, pair) if model is not None and parts.classes else []
        for region, contours in zip_longest(self._regions, slices):
            region.show(contours)
        curves = [self._curve(model, centre, pair[0])] if model is not None and not parts.classes else []
        self._borders.show(*curves, *(line for contours in slices for line in contours.lines(0)))
        self.lay_out()
        return self

    def _curve(self, model: Pipeline, centre: Array, across: int) -> Array:
        nodes = np.tile(centre, (300, 1))
        nodes[:, across] = np.linspace(*self.ax.get_xlim(), len(nodes))
        return np.column_stack([nodes[:, across], model.predict(nodes)])

    def _slices(self, model: Pipeline, centre: Array, pair: tuple[int, int]) -> list[ContourGenerator]:
        """For each look, where its classes lead, on the slice through `centre` along the two features."""
        xs, ys = np.linspace(*self.ax.get_xlim(), 100), np.linspace(*self.ax.get_ylim(), 50)
        nodes = np.tile(centre, (len(xs) * len(ys), 1))
        nodes[:, pair[1]] = np.repeat(ys, len(xs))
        nodes[:, pair[0]] = np.tile(xs, len(ys))  # last, in case the two are the same feature
        lead = leads(model, nodes).reshape(-1, len(ys), len(xs))
        return [contours_of(xs, ys, lead[k::LOOKS].max(axis=0)) for k in range(min(len(lead), LOOKS))]


@own_style
def still(table: Table, parts: Split, pair: tuple[int, int]) -> Picture:
    """What stands in for the workbench when no kernel is running. It has those names that the fonts can show."""

    def plain(name: str, otherwise: str) -> str:
        return name if name.isprintable() and drawable(name) and width(name) <= 30 else otherwise

    plot, classes = Plot(), parts.classes
    across, up = (plain(table.feature_names[k], tr_as("on an axis", "feature {n}", n=k + 1)) for k in pair)
    plot.ax.xaxis.label.set_text(across)
    plot.ax.yaxis.label.set_text(up if classes else plain(table.label, tr_as("on an axis", "label {n}", n=1)))
    if 0 < len(classes) <= 10:
        for k, marks in enumerate(plot.marks[: len(classes)]):
            name = plain(classes[k], tr_as("in a legend", "class {n}", n=k + 1))
            marks.line.set_label(" " + name)  # matplotlib hides a name that starts with _
        key(plot, beside=True)
    return plot.show(parts, pair)


@own_style
def blank() -> Picture:
    picture = Picture(tr("The workbench has nothing to draw yet."), SIZE)
    ax = picture.figure.add_subplot()
    ax.set_axis_off()
    label(ax, tr("Nothing to draw yet."), (0.5, 0.5), color=GREY)
    return picture
