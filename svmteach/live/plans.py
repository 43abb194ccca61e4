"""What to draw beforehand of a live figure, for a viewer with no Python behind it.

Frames multiply, so a figure with many controls gets several recordings, each with the few that one step asks for.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .._language import tr
from .controls import Control, Kind
from .points import Points
from .readings import briefly

HOME = None  # in a path, the place where the point lies as the figure opens
STOPS_TO_A_LEG = 8


def every(stride: int) -> slice:
    """Of a control's stops. Its last stop and its opening one are always kept."""
    return slice(None, None, stride)


class Drag:
    """A point, by its row, and the corners of its path. Mark its `label`, and a recording's name, with `tr_later`."""

    def __init__(self, row: int, *corners: tuple[float, float] | None, label: str = "") -> None:
        self.row, self.corners, self.label = row, corners, label

    def control(self, points: Points) -> Control:
        """A slider along the path. It opens as near to the point as the path comes."""
        home = points.X[self.row]
        corners = np.array([home if corner is HOME else corner for corner in self.corners])
        along = np.arange(STOPS_TO_A_LEG * (len(corners) - 1) + 1) / STOPS_TO_A_LEG
        places = np.column_stack([np.interp(along, range(len(corners)), side) for side in corners.T])
        stops = {(x, y): f"({briefly(round(x, 2))}, {briefly(round(y, 2))})" for x, y in places.tolist()}
        opening = min(stops, key=lambda place: float(np.hypot(*(place - home))))
        slider = Control(f"point-{self.row}", tr(self.label) or tr("point"), Kind.STEPS, stops, opening)
        slider.act = lambda: points.move(self.row, slider.value)
        return slider


class Remove:
    """Points, by their rows, in the order in which they go."""

    def __init__(self, *rows: int) -> None:
        self.rows = list(rows)

    def control(self, points: Points) -> Control:
        X, y = points.X, points.y
        counts = {k: str(k) for k in range(len(self.rows) + 1)}
        slider = Control("removed", tr("points removed"), Kind.STEPS, counts, 0)
        slider.act = lambda: points.replace(*(np.delete(part, self.rows[: slider.value], axis=0) for part in (X, y)))
        return slider


class Recording:
    """`steps` are the numbers, in the list after the figure, of the things to try that it serves.

    `stops` holds some values of each control that works, or `every` so many. The others stay as they open.
    """

    def __init__(self, name: str, steps: Sequence[int], *gestures: Drag | Remove, **stops: slice | Sequence[Any]):
        self.name, self.steps, self.gestures, self.stops = name, steps, gestures, stops


class Narrow(NamedTuple):
    """The panels on a phone, as a mosaic such as "aa;bc", in which a is the first. Heights are in pixels."""

    mosaic: str
    heights: Sequence[int]
    widths: Sequence[float] | None = None


class Plan:
    """With no recordings, one is made of the figure's main controls. With no `narrow`, its panels form a column."""

    def __init__(self, *recordings: Recording, narrow: Narrow | None = None) -> None:
        self.recordings, self.narrow = recordings, narrow
