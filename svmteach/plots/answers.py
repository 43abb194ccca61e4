"""Pictures of a wrong answer beside the right one: the learner's in purple, and ours in green.

This module is slow to import, so it is handed to an exercise's `picture` only when one is wanted.
A function returns None where its picture would not help, as with more than two features.
"""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from .._arrays import Array
from .._language import tr, tr_as
from ..live import Picture, own_style
from .artists import Marks, Scatter, Strokes, handles, rings
from .style import GREEN, GREY, INK, PURPLE, around, chart, key, plane

SIZE = 520, 270
Plane = tuple[Array, float]


@own_style
def walks(yours: Array, expected: Array, w: Array, b: float, X: Array) -> Picture | None:
    """Where a walk from each point ends. It should end on the decision boundary."""
    if X.shape[1] != 2:
        return None
    picture = Picture(tr("Each point projected onto the decision boundary: your answer, and the right one."), SIZE)
    ax = plane(picture.figure.add_subplot(), around(np.vstack([X, yours, expected]), 1.5))
    Strokes(ax, INK, label=tr("decision boundary")).show_plane(w, b)
    Strokes(ax, PURPLE, 1.5).show(*np.stack([X, yours], axis=1))
    Marks(ax, "o", GREY, 8, label=tr("point")).show(X)
    handles(ax, tr("your walk ends")).show(yours)
    rings(ax, 15, tr("it should end"), GREEN, 2).show(expected)
    key(picture, beside=True)
    return picture


@own_style
def band(yours: float, expected: float, w: Array, b: float, X: Array, y: Array) -> Picture | None:
    """The band that each margin claims."""
    if X.shape[1] != 2 or np.isclose(abs(yours), abs(expected)):
        return None
    picture = Picture(tr("The band that your margin gives, and the right one, which touches the worst point."), SIZE)
    normal = w / np.linalg.norm(w)
    middle = X.mean(axis=0) - (X.mean(axis=0) @ w + b) * w / (w @ w)
    ax = _points(picture, X, y, middle + np.outer([yours, -yours], normal))
    Strokes(ax, INK, label=tr("decision boundary")).show_plane(w, b)
    for margin, colour, name, dashes in (
        (yours, PURPLE, tr("your band"), "-"),
        (expected, GREEN, tr_as("answer", "expected"), "--"),
    ):
        for side in -1, 1:
            edge = Strokes(ax, colour, 1.5, label=name, linestyle=dashes)
            edge.show_plane(w, b + side * margin * np.linalg.norm(w))
    key(picture, beside=True)
    return picture


@own_style
def planes(yours: Plane, expected: Plane, X: Array, y: Array) -> Picture | None:
    """Two decision boundaries over the points."""
    if X.shape[1] != 2 or not (yours[0].any() and expected[0].any()):
        return None
    picture = Picture(tr("Your decision boundary and the expected one, over the points."), SIZE)
    centre = X.mean(axis=0)
    ax = _points(picture, X, y, np.array([centre - (centre @ w + b) * w / (w @ w) for w, b in (yours, expected)]))
    Strokes(ax, PURPLE, label=tr_as("answer", "yours")).show_plane(*yours)
    Strokes(ax, GREEN, label=tr_as("answer", "expected"), linestyle="--").show_plane(*expected)
    key(picture, beside=True)
    return picture


@own_style
def box(yours: Array, expected: Array, start: Array, slope: float, C: float) -> Picture:
    """Places in the plane of (αᵢ, αⱼ), with the box and the line along which the pair may move."""
    picture = Picture(tr("The box of the two multipliers and their line, with your answer and the expected one."), SIZE)
    view = around(np.vstack([[0, 0], [C, C], yours, expected]), 1.3)
    ax = plane(picture.figure.add_subplot(), view, names=(tr("α of point i"), tr("α of point j")))
    ax.add_patch(Rectangle((0, 0), C, C, facecolor="#eef0f3", edgecolor=GREY, label=tr("the box")))
    Strokes(ax, INK, 1.2, label=tr("Σαy unchanged")).show_plane(np.array([slope, -1]), start[1] - slope * start[0])
    Marks(ax, "o", GREY, 8, label=tr_as("place", "start")).show(start)
    handles(ax, tr_as("answer", "yours")).show(yours)
    rings(ax, 15, tr_as("answer", "expected"), GREEN, 2).show(expected)
    key(picture, beside=True)
    return picture


@own_style
def against(x: Array, yours: Array, expected: Array, xlabel: str, ylabel: str) -> Picture | None:
    """Values against whatever they should depend on."""
    if np.size(x) < 3:
        return None
    picture = Picture(tr("Your {y} and the expected {y}, against {x}.", x=xlabel, y=ylabel), SIZE)
    ax = chart(picture.figure.add_subplot(), xlabel, ylabel)
    handles(ax, tr_as("answer", "yours")).show(np.column_stack([np.ravel(x), np.ravel(yours)]))
    rings(ax, 15, tr_as("answer", "expected"), GREEN, 2).show(np.column_stack([np.ravel(x), np.ravel(expected)]))
    ax.relim()
    ax.margins(0.1)
    key(picture, beside=True)
    return picture


def _points(picture: Picture, X: Array, y: Array, also: Array) -> Axes:
    ax = plane(picture.figure.add_subplot(), around(np.vstack([X, also]), 1.5))
    Scatter(ax).show(X, y)
    return ax
