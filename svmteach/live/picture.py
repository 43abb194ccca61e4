"""A matplotlib figure as a still picture in a notebook."""

import io
from base64 import b64encode
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import matplotlib.style
import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontEntry, FontProperties, fontManager, get_font
from matplotlib.layout_engine import ConstrainedLayoutEngine
from PIL import Image

from .. import fonts

DPI = 100  # one figure pixel is one CSS pixel
_LAYOUT = ConstrainedLayoutEngine(w_pad=0.07, h_pad=0.06, wspace=0.02, hspace=0.02)
F = TypeVar("F", bound=Callable[..., Any])


def _fallbacks() -> Iterator[str]:
    """Our font, then the system's for Chinese, Japanese and Korean.

    Each is listed again, under a name of ours, as both normal and bold: matplotlib complains of a weight that it lacks.
    """
    installed = [FontEntry(fname=str(fonts.FILE), name=fonts.FAMILY, size="scalable"), *fontManager.ttflist]
    for name in fonts.FAMILY, *fonts.SYSTEM, "Noto Sans CJK JP", "Malgun Gothic":
        if faces := [face for face in installed if face.name == name]:
            for weight in 400, 700:
                nearest = min(faces, key=lambda face: fontManager.score_weight(weight, face.weight))
                fontManager.ttflist.append(replace(nearest, name=f"svmteach {name}", weight=weight))
            yield f"svmteach {name}"


FONTS = ["DejaVu Sans", *_fallbacks()]  # the first comes with matplotlib


def own_style(function: F) -> F:
    """Keep a reader's matplotlib settings out of the artists that the function makes.

    Those settings belong to the whole process, so no callback may call such a function: it may be on another thread.
    """
    # By name, since what "sans-serif" means is looked up each time that a word is drawn.
    return matplotlib.style.context(["default", {"font.family": FONTS}])(function)


def drawable(text: str) -> bool:
    """Whether the fonts have all its letters."""
    faces = [get_font(fontManager.findfont(FontProperties(family=[name]))) for name in FONTS]
    return all(any(face.get_char_index(ord(letter)) for face in faces) for letter in text)


def _unsnapped(draw: Callable[..., None], gc: Any, *arguments: Any, **named: Any) -> None:
    gc.set_snap(False)
    draw(gc, *arguments, **named)


class _Outlines(RendererAgg):
    """Draws as the canvas does: letters as outlines, with no hinting, and markers just where they belong."""

    get_text_width_height_descent = RendererBase.get_text_width_height_descent

    def __init__(self, width: int, height: int, dpi: float) -> None:
        super().__init__(width, height, dpi)
        for name in "draw_text", "draw_markers":  # in place of Agg's own, which fit them to whole pixels
            setattr(self, name, partial(_unsnapped, partial(getattr(RendererBase, name), self)))


class _Canvas(FigureCanvasAgg):
    def get_renderer(self) -> RendererAgg:
        return _Outlines(1, 1, self.figure.dpi)  # for measuring only


class Picture:
    """A figure, and the words that stand in for it. `size` is in CSS pixels.

    It never touches pyplot, whose state is global: widget callbacks may run on another thread.
    """

    def __init__(self, alt: str, size: tuple[int, int] = (660, 380)) -> None:
        self.alt = alt
        self.size = size
        self.figure = Figure(figsize=(size[0] / DPI, size[1] / DPI), dpi=DPI, layout=_LAYOUT, facecolor="white")
        _Canvas(self.figure)

    def lay_out(self) -> None:
        """Make room for the labels. It is done only when asked, so that nothing jumps as a figure moves."""
        self.figure.set_layout_engine(_LAYOUT)
        for _ in range(2):  # axes of equal scale shrink after the first pass, and their labels move
            _LAYOUT.execute(self.figure)
            for ax in self.figure.axes:
                ax.apply_aspect()
        self.figure.set_layout_engine("none")  # None would mean "as the reader's settings say"

    def png(self) -> bytes:
        """The still: at twice its size, to be sharp on a dense screen, and in 256 colours, to keep notebooks small."""
        if self.figure.get_layout_engine() is _LAYOUT:
            self.lay_out()
        dpi, small = self.figure.dpi, io.BytesIO()
        renderer = _Outlines(2 * self.size[0], 2 * self.size[1], 2 * dpi)
        try:
            self.figure.set_dpi(2 * dpi)
            self.figure.draw(renderer)
        finally:
            self.figure.set_dpi(dpi)
        _with_palette(Image.fromarray(np.asarray(renderer.buffer_rgba())).convert("RGB")).save(small, format="png")
        return small.getvalue()

    def bundle(self) -> tuple[dict[str, str], dict[str, Any]]:
        """The still as a notebook's output: its data and its metadata."""
        data = {"image/png": b64encode(self.png()).decode("ascii"), "text/plain": self.alt}
        return data, {"image/png": {"width": self.size[0], "alt": self.alt}}

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        return self.bundle()


def _with_palette(image: Image.Image) -> Image.Image:
    """In 256 colours, of which the 32 commonest are exact. Left to itself, Pillow merges the pale shades."""
    rough = image.quantize(224, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    indices, palette = np.array(rough), np.resize(rough.getpalette() or [], (256, 3)).astype(np.uint8)
    packed = np.asarray(image.convert("RGBX")).view(np.uint32)[..., 0]
    colours, counts = np.unique(packed[::3, ::3], return_counts=True)
    for index, colour in enumerate(colours[np.argsort(-counts, kind="stable")[:32]], start=224):
        indices[packed == colour], palette[index] = index, colour.reshape(1).view(np.uint8)[:3]
    result = Image.fromarray(indices)
    result.putpalette(palette.tobytes())
    return result
