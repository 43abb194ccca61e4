"""Squared paper with the points on it, for a student to draw on."""

from typing import NamedTuple

from ..._language import tr
from .exact import Exact, exact

SQUARES, SIDE = 6, 20
END = SQUARES * SIDE


class Sketch(NamedTuple):
    """Points with whole coordinates from 0 to 6, and the band, with edges at f = ±1, that only the key shows."""

    X: Exact
    y: Exact
    w: Exact
    b: Exact


def draw(sketch: Sketch, solved: bool) -> str:
    """Circles for −1 and triangles for +1, as in the lessons."""
    shapes = []
    for k in range(SQUARES + 1):
        at = SIDE * k
        shapes.append(f'<path class="rule" d="M{at} 0V{END}M0 {at}H{END}"/>')
        shapes.append(f'<text x="{at}" y="{END + 13}">{k}</text><text x="-11" y="{END - at + 3}">{k}</text>')
    shapes.append(f'<text x="{END + 13}" y="{END + 13}">x₁</text><text x="-11" y="-9">x₂</text>')
    if solved:
        shapes.append(_band(sketch.w, sketch.b))
    for k, ((x1, x2), label) in enumerate(zip(sketch.X, sketch.y, strict=True), 1):
        mark = '<path class="plus" d="M0-5 4.5 3h-9z"/>' if label > 0 else '<circle class="minus" r="3.6"/>'
        number = f'<text class="number" x="7" y="-4">{k}</text>'
        shapes.append(f'<g transform="translate({SIDE * x1} {END - SIDE * x2})">{mark}{number}</g>')
    label = tr("The points of the table, on squared paper")
    return f'<svg viewBox="-20 -18 {END + 40} {END + 36}" role="img" aria-label="{label}">{"".join(shapes)}</svg>'


def _band(w: Exact, b: Exact) -> str:
    along = 2 * SQUARES * exact([-w[1], w[0]]) / max(abs(w))  # far enough to cross the whole paper
    paths = []
    for level, kind in (-1, "edge"), (0, "boundary"), (1, "edge"):
        foot = (level - b) * w / (w @ w)
        ends = " ".join(
            f"{float(SIDE * x1):.1f} {float(END - SIDE * x2):.1f}" for x1, x2 in (foot - along, foot + along)
        )
        paths.append(f'<path class="{kind}" d="M{ends}"/>')
    return f'<svg width="{END}" height="{END}">{"".join(paths)}</svg>'  # an inner picture clips what it holds
