"""Pictures of handwritten digits."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.image import AxesImage
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from .._language import tr
from ..live import Picture, own_style
from .style import INK, PALE, TYPE, chart, semicolons

INK_ON_PAPER: dict[str, Any] = {"cmap": "Greys", "vmin": 0, "vmax": 16, "interpolation": "none"}


def digit_panel(ax: Axes, pixels: ArrayLike, title: str = "") -> AxesImage:
    chart(ax, title=title).set(xticks=[], yticks=[])
    ax.spines[:].set(visible=True, color=PALE)
    return ax.imshow(np.reshape(pixels, (8, 8)), **INK_ON_PAPER)


@own_style
def digit_rows(rows: Mapping[str, ArrayLike]) -> Picture:
    """A named row of 8 × 8 digits for each entry: the first ten of each."""
    picture = Picture(tr("Rows of handwritten digits: {names}.", names=semicolons(rows)), (660, 8 + 94 * len(rows)))
    for (ax,), (name, images) in zip(picture.figure.subplots(len(rows), squeeze=False), rows.items(), strict=True):
        for k, pixels in enumerate(np.asarray(images)[:10]):
            ax.imshow(np.reshape(pixels, (8, 8)), extent=(9 * k, 9 * k + 8, 0, 8), **INK_ON_PAPER)
            ax.add_patch(Rectangle((9 * k, 0), 8, 8, fill=False, edgecolor=PALE))
        ax.set(xlim=(-0.2, 89.2), ylim=(-0.2, 8.2))
        ax.set_axis_off()
        ax.set_title(name, loc="left", fontsize=TYPE, color=INK, parse_math=False)
    return picture
