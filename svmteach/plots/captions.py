"""A reader's own words and numbers, made fit to stand on a picture: names, ticks and a caption."""

from collections.abc import Sequence
from typing import TypeVar

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from .._arrays import Array
from .._language import sentences, tr, tr_as
from .._widths import ending, shortened, wrapped
from ..live import Picture, drawable
from .own_data import Rows
from .style import GREY, TYPE

P = TypeVar("P", bound=Picture)
LINE, LETTERS = 15, 104  # a caption's line: its height in pixels, and its length


class Names:
    """What a picture calls the reader's features and classes. `glossary` has the names that it cannot draw."""

    def __init__(self, rows: Rows, axes: Sequence[str] | None = None, plain: Sequence[str] = ("x₁", "x₂")) -> None:
        self.glossary: list[str] = []
        self.axes = [self._fitted(name, other, 34) for name, other in zip(axes or rows.names, plain, strict=False)]
        names = rows.class_names
        lines = 2 if len(names) <= 6 else 1  # that a key has room for
        self.classes = [
            self._fitted(name, tr("class no. {k}", k=k), 20, lines) for k, name in enumerate(names, start=1)
        ]
        # A key hides a name that starts with an underscore, and shows equal names once.
        taken = tr_as("a dashed line", "margin"), tr("mistake"), tr("outlier"), tr("slack")
        self.classes = [f"“{name}”" if name[:1] in "_" or name in taken else name for name in self.classes]
        if len(set(self.classes)) < len(names):  # long names that begin alike
            self.classes = [
                f"{k}: …{ending(name, 16)}" if short.endswith("…") and drawable(name) else f"{k}: {short}"
                for k, (name, short) in enumerate(zip(names, self.classes, strict=True), start=1)
            ]

    def _fitted(self, name: str, stand_in: str, width: int, lines: int = 1) -> str:
        name = " ".join(name.split())
        if not drawable(name):
            self.glossary.append(tr("{stand_in} is “{name}”.", stand_in=stand_in, name=name))
            return stand_in
        *first, last = wrapped(name, width)[:lines] or [""]
        rest = name[name.index(last, sum(map(len, first))) :]
        return "\n".join([*first, shortened(rest, width)])

    @property
    def remarks(self) -> list[str]:
        return [tr("No font here can draw some of your names, so they are numbered in order.")] if self.glossary else []


def captioned(kind: type[P], alt: str, size: tuple[int, int], remarks: Sequence[str]) -> P:
    """A picture with these sentences under it. They are drawn, so that the still has them too."""
    lines = wrapped(sentences(*remarks), LETTERS)
    picture = kind(sentences(alt, *remarks), (size[0], size[1] + LINE * len(lines)))
    if lines:
        picture.figure.supxlabel("\n".join(lines), x=0.012, ha="left", size=TYPE - 2, color=GREY, parse_math=False)
    return picture


def own_ticks(ax: Axes, origin: Array | Sequence[float] = (0, 0), unit: Array | Sequence[float] = (1, 1)) -> None:
    """Number the axes in the reader's units, in which the place p is origin + unit · p."""
    pixels = min(1.2 * ax.bbox.width, 400)  # as the layout will leave it, roughly
    for axis, zero, step in zip((ax.xaxis, ax.yaxis), origin, unit, strict=True):
        low, high = (zero + step * end for end in axis.get_view_interval())
        # No comma in a year, and enough digits to tell timestamps apart.
        form = "z,.13g" if max(-low, high) >= 10_000 else "z.13g"
        for bins in range(7, 0, -1):
            ticks = [t for t in MaxNLocator(bins, steps=[1, 2, 5, 10]).tick_values(low, high) if low <= t <= high]
            words = [format(t, form).replace("-", "−") for t in ticks]
            if axis is ax.yaxis or sum(8 * len(word) + 10 for word in words) <= pixels:
                break
        axis.set_ticks([(t - zero) / step for t in ticks], words)
