"""One look for every picture: the colours, the axes and the words on them."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb
from matplotlib.legend import Legend
from matplotlib.text import Annotation
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from .._arrays import Array
from .._language import tr_as
from ..live import Picture

# From Okabe and Ito's palette for colour-blind readers. Blue and orange belong to the data.
BLUE, ORANGE = "#0072b2", "#d55e00"
PURPLE, GREEN = "#7b2d8e", "#00875f"  # what the learner holds or should look at; what is best or allowed
INK, GREY, PALE = "#1f2430", "#6b7280", "#d1d5db"
CLASSES = {-1: ("o", BLUE), +1: ("^", ORANGE)}
MANY_CLASSES = [*CLASSES.values(), ("s", GREEN), ("D", "#cc79a7"), ("v", "#b8860b"), ("p", PURPLE), ("P", "#56b4e9")]
MANY_CLASSES += [("X", GREY), ("<", "#8c510a"), (">", "#7a9a01")]
SHADES = "#d9eaf6", "#f0f6fb", "#fef6f0", "#fae4d3"  # f < -1, -1 < f < 0, 0 < f < 1, 1 < f
DASHED = (0, (4, 3))  # margins, and other levels to compare with
PATCH = {"boxstyle": "round,pad=0.15", "facecolor": "white", "linewidth": 0}  # behind words that a line would cross
NOTICE: dict[str, Any] = {"color": GREY, "fontweight": "bold"}  # words in place of what does not exist
TYPE = 10.5  # points
SPECK = 3.8  # the marker of a point in a crowd, which lies under the lines so that they can be seen
UNLIKE = 5  # features whose spreads differ by more than this factor are taken to have different units


class View(NamedTuple):
    """The part of the plane that is shown."""

    x: tuple[float, float]
    y: tuple[float, float]


EXAMPLE = View((-0.9, 5.1), (-0.45, 3.55))  # the running example, filling a picture
EXAMPLE_PANEL = View((-0.4, 4.4), (-0.7, 3.7))  # and filling half of one
TOY = View((-2.85, 2.85), (-2.05, 2.05))
TOY_PANEL = View((-2.6, 2.6), (-2.3, 2.3))


def around(X: Array, shape: float) -> View:
    """A view of these points with space to spare, `shape` times as wide as it is tall."""
    low, high = X.min(axis=0), X.max(axis=0)
    half = 0.62 * (max((high - low) / [shape, 1]) or 2.0) * np.array([shape, 1])
    return View(*zip((low + high) / 2 - half, (low + high) / 2 + half, strict=True))


def filled_by(X: Array, reach: tuple[float, float] = (0.58, 0.58)) -> View:
    """A view that these points fill both ways, for axes with different units."""
    low, high = X.min(axis=0), X.max(axis=0)
    half = np.where(high > low, high - low, np.maximum(np.abs(low), 2)) * reach
    return View(*zip((low + high) / 2 - half, (low + high) / 2 + half, strict=True))


def marker_size(points: int) -> float:
    return 8.5 if points <= 40 else 6.0 if points <= 300 else SPECK


def tint(colour: str) -> str:
    """The pale shade behind points of that colour."""
    red, green, blue = (1 - 0.16 * (1 - part) for part in to_rgb(colour))
    return to_hex((red, green, blue))


def chart(ax: Axes, xlabel: str = "", ylabel: str = "", title: str = "", view: View | None = None) -> Axes:
    """Axes for curves and bars."""
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[:].set_color(GREY)
    ax.tick_params(labelsize=TYPE - 1, colors=GREY, length=3)
    ax.set_xlabel(xlabel, fontsize=TYPE, color=INK, labelpad=2, parse_math=False)
    ax.set_ylabel(ylabel, fontsize=TYPE, color=INK, labelpad=3, parse_math=False)
    ax.set_title(title, fontsize=TYPE, color=INK, parse_math=False)
    for axis in ax.xaxis, ax.yaxis:
        axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(FuncFormatter(lambda value, _: number(value)))
    if view:
        ax.set(xlim=view.x, ylim=view.y)
    return ax


def plane(ax: Axes, view: View, title: str = "", names: Sequence[str] = ("x₁", "x₂")) -> Axes:
    """Axes for points: equal in scale, so that distances and right angles are true."""
    chart(ax, names[0], names[1], title, view).set_aspect("equal")
    ax.spines[:].set(visible=True, color=PALE)
    for axis in ax.xaxis, ax.yaxis:
        axis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))
    return ax


def logarithmic(ax: Axes, which: str) -> None:
    """Make the x or the y axis logarithmic, with plain numbers on it."""
    ax.set(**{f"{which}scale": "log"})
    axis = ax.xaxis if which == "x" else ax.yaxis
    axis.set_major_formatter(FuncFormatter(lambda value, _: number(value)))
    axis.set_minor_locator(NullLocator())


def number(value: float) -> str:
    return f"{value:z,.6g}".replace("-", "−")


def semicolons(names: Iterable[str]) -> str:
    """For alternative text, since a name may have commas of its own."""
    return tr_as("between the titles of a list", "; ").join(names)


def label(ax: Axes, text: str, at: Any, shift: tuple[float, float] = (0, 0), **style: Any) -> Annotation:
    """Words beside a place in the data, `shift` points away and aligned so that they lead away from it."""
    ha = ("right", "center", "left")[int(np.sign(shift[0])) + 1]
    va = ("top", "center", "bottom")[int(np.sign(shift[1])) + 1]
    style = {"ha": ha, "va": va, "fontsize": TYPE, "color": INK, "parse_math": False, **style}
    return ax.annotate(text, at, shift, textcoords="offset points", **style)


def notice(ax: Axes, text: str) -> Annotation:
    """Words along the top of the axes, where `around` leaves no points."""
    return label(ax, text, (0.5, 1), (0, -4), xycoords="axes fraction", **NOTICE)


def move_label(words: Annotation, to: Any) -> None:
    words.xy = to
    words.stale = True  # matplotlib has no setter that would say so


def key(picture: Picture, beside: bool = False, without: Sequence[Artist] = ()) -> None:
    """A legend of every labelled artist, outside the axes: beside them, or above them in as few rows as fit."""
    entries: dict[str, Any] = {}
    for ax in picture.figure.axes:
        for artist, name in zip(*ax.get_legend_handles_labels(), strict=True):
            if artist not in without:
                entries.setdefault(name, artist)
    key_of(picture, entries, beside)


def key_of(picture: Picture, entries: dict[str, Any], beside: bool = False) -> None:
    for rows in range(1, len(entries) + 1):
        legend = _legend(picture, entries, beside, columns=1 if beside else -(-len(entries) // rows))
        if beside or rows == len(entries) or legend.get_window_extent().width <= picture.size[0]:
            break
        legend.remove()


def _legend(picture: Picture, entries: dict[str, Any], beside: bool, columns: int) -> Legend:
    legend = picture.figure.legend(
        list(entries.values()),
        list(entries),
        loc="outside right center" if beside else "outside upper center",
        ncols=columns,
        frameon=False,
        fontsize=TYPE - 0.5,
        labelcolor=INK,
        labelspacing=0.9 if beside else 0.4,
        handlelength=1.5,
        handletextpad=0.5,
        columnspacing=1.0,
        borderaxespad=0.3,
    )
    for text in legend.get_texts():
        text.set_parse_math(False)
    for line in legend.get_lines():
        line.set_markersize(min(line.get_markersize(), 13))
    return legend
