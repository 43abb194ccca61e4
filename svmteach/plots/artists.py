"""The parts of a picture. Each is made once and then moved, which is what keeps a live figure quick."""

from collections.abc import Sequence
from typing import Any

import contourpy
import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, PathPatch
from matplotlib.path import Path
from numpy.typing import ArrayLike

from .._arrays import Array
from .._language import tr, tr_as
from .style import CLASSES, DASHED, GREY, INK, PURPLE, SHADES, SPECK

NOWHERE = np.empty((0, 2))


class Marks:
    """Markers at some places."""

    def __init__(self, ax: Axes, marker: str | Path, colour: str, size: float, **style: Any) -> None:
        style = {"markeredgecolor": "white", "markeredgewidth": 0.6, "zorder": 4, **style}
        self.line = ax.add_line(Line2D([], [], linestyle="", marker=marker, color=colour, markersize=size, **style))

    def show(self, places: ArrayLike = NOWHERE) -> None:
        rows = np.reshape(places, (-1, 2))
        if not np.array_equal(rows, self.line.get_xydata()):  # or it would be drawn again
            self.line.set_data(rows.T)


def rings(ax: Axes, size: float, label: str = "", colour: str = INK, width: float = 1.0) -> Marks:
    label = label or tr("support vector")
    edge = {"markeredgecolor": colour, "markeredgewidth": width}
    return Marks(
        ax, "o", colour, size, markerfacecolor="none", label=label, zorder=3.5 if size > 2 * SPECK else 2.4, **edge
    )


def handles(ax: Axes, label: str = "") -> Marks:
    """Marks that stand for the learner's own choice."""
    return Marks(ax, "D", PURPLE, 9, markeredgewidth=1.2, zorder=6, label=label)


def crosses(ax: Axes, size: float, label: str = "") -> Marks:
    label = label or tr("mistake")
    return Marks(ax, "x", INK, size, markeredgecolor=INK, markeredgewidth=size / 5, label=label, zorder=7)


def class_marks(ax: Axes, marker: str, colour: str, size: float, **style: Any) -> Marks:
    """Every shape is sized to look as large as a circle."""
    style |= {"zorder": 2.5, "markeredgewidth": 0.2} if size <= SPECK else {}
    return Marks(ax, marker, colour, size * {"o": 1, "s": 0.9, "D": 0.85}.get(marker, 1.12), **style)


class Scatter:
    """The two classes."""

    def __init__(self, ax: Axes, size: float = 8.5, names: Sequence[str] = (), **style: Any) -> None:
        names = names or (tr("class −1"), tr("class +1"))
        self._marks = {
            sign: class_marks(ax, marker, colour, size, label=name, **style)
            for (sign, (marker, colour)), name in zip(CLASSES.items(), names, strict=True)
        }
        self.lines = [marks.line for marks in self._marks.values()]

    def show(self, X: Array, y: Array) -> None:
        for sign, marks in self._marks.items():
            marks.show(X[y == sign])


class Strokes:
    """Any number of separate lines, as one artist."""

    def __init__(self, ax: Axes, colour: str, width: float = 2, **style: Any) -> None:
        style.setdefault("zorder", 3)
        self._ax = ax
        self.line = ax.add_line(Line2D([], [], color=colour, linewidth=width, **style))

    def show(self, *lines: Any) -> None:
        gap = [[np.nan, np.nan]]
        self.line.set_data(np.vstack([NOWHERE, *(part for line in lines for part in (line, gap))]).T)

    def show_plane(self, w: Array, b: float) -> None:
        """The line wᵀx + b = 0, from edge to edge."""
        self.show(*contours_of(*_at_corners(self._ax, w, b)).lines(0))


def arrow(ax: Axes, tail: Any, head: Any, colour: str = PURPLE) -> FancyArrowPatch:
    patch = FancyArrowPatch(
        tail, head, arrowstyle="-|>", mutation_scale=13, shrinkA=0, shrinkB=0, color=colour, linewidth=2, zorder=3.7
    )
    ax.add_artist(patch)
    return patch


class Region:
    """A shaded part of the plane."""

    def __init__(self, ax: Axes, shade: str, **style: Any) -> None:
        self._patch = PathPatch(Path(NOWHERE), facecolor=shade, linewidth=0, zorder=0, **style)
        ax.add_artist(self._patch)

    def show(self, contours: contourpy.ContourGenerator | None, low: float = 0, high: float = np.inf) -> None:
        """Where the contoured function lies between low and high."""
        (vertices,), (codes,) = contours.filled(low, high) if contours else ([None], [None])  # type: ignore[misc]
        self._patch.set_path(Path(NOWHERE) if vertices is None else Path(vertices, codes))
        self._patch.stale = True


def contours_of(xs: Array, ys: Array, f: Array) -> contourpy.ContourGenerator:
    """f[row, column] is the value at (xs[column], ys[row])."""
    if np.ptp(f) < 1e-7:  # constant: its contours would trace rounding errors
        f = np.full_like(f, round(f.mean(), 6))
    return contourpy.contour_generator(xs, ys, f, fill_type="ChunkCombinedCode")


class Field:
    """A decision function f over the plane: pale shading for its sign, f = 0 solid, and the margins f = ±1 dashed.

    `margins` and `boundary` are names for the key, in place of the usual ones. With None, no margins are drawn.
    """

    def __init__(self, ax: Axes, margins: str | None = "", boundary: str = "") -> None:
        self._ax = ax
        self._bands = [Region(ax, shade) for shade in SHADES]
        self._boundary = Strokes(ax, INK, 1.9, label=boundary or tr("decision boundary"))
        name = margins or tr_as("a dashed line", "margin")
        self._margins = None if margins is None else Strokes(ax, GREY, 1.1, linestyle=DASHED, label=name)
        self.lines = [strokes.line for strokes in (self._boundary, self._margins) if strokes]

    def show(self, xs: Array, ys: Array, f: Array) -> None:
        contours = contours_of(xs, ys, f)
        # With no margins the two inner bands are squeezed to nothing, since contourpy refuses equal levels.
        edges = (-np.inf, -1, 0, 1, np.inf) if self._margins else (-np.inf, -1e-300, 0, 1e-300, np.inf)
        for band, low, high in zip(self._bands, edges, edges[1:], strict=False):
            band.show(contours if f.any() else None, low, high)
        self._boundary.show(*contours.lines(0))
        if self._margins:
            self._margins.show(*contours.lines(-1), *contours.lines(1))

    def show_plane(self, w: Array, b: float) -> None:
        self.show(*_at_corners(self._ax, w, b))

    def hide(self) -> None:
        self.show_plane(np.zeros(2), 0)


def _at_corners(ax: Axes, w: Array, b: float) -> tuple[Array, Array, Array]:
    """Contours interpolate linearly, so for a linear f the four corners give them exactly."""
    xs, ys = np.array(ax.get_xlim()), np.array(ax.get_ylim())
    return xs, ys, w[0] * xs + w[1] * ys[:, None] + b
