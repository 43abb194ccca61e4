"""A picture with controls beside it, which is drawn again whenever one of them moves."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self

from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .._language import tr, tr_as
from .._threads import one_thread
from .controls import Control, Kind
from .panel import Panel
from .picture import Picture
from .points import Points
from .readings import Reading, written
from .recorder import DisplayList


class LiveFigure(Picture, Panel):
    """Draw on `figure`, ask for controls, and hand `start` the function that moves the artists.

    Whatever shows it takes its `png` and its `state`, and hands back what the viewer does to `perform`.
    """

    def __init__(self, alt: str, size: tuple[int, int] = (660, 380)) -> None:
        Picture.__init__(self, alt, size)
        Panel.__init__(self)
        self.points: Points | None = None
        self.readings: Mapping[str, Reading] = {}
        self.note = ""
        self.usual_note = ""  # for when `report` is given none
        self.warning = False
        self.watchers: list[Callable[[], None]] = []  # called after each frame
        self._update: Callable[[], None] | None = None
        self._display_list = DisplayList(self.figure)

    def drag(self, axes: Sequence[Axes], X: ArrayLike, y: ArrayLike, adds: Mapping[float, str] | None = None) -> Points:
        """Let these points be dragged. `adds` has the labels that a click can add, and lets one remove too."""
        if self.points:
            raise ValueError("A figure has one set of points to drag. Pass them all at once, told apart by y.")
        self.points = Points(axes, X, y, self.one_frame)
        if adds:
            tools: dict[Any, str] = {"move": tr_as("tool", "move"), "remove": tr_as("tool", "remove"), **adds}
            self._add(Control("tool", tr_as("tool", "points"), Kind.TOOLS, tools, "move"))
        return self.points

    def start(self, update: Callable[[], None]) -> Self:
        """Draw the first frame. `update` moves the artists to match the controls, and calls `report`."""
        self.button("reset", tr("Reset"), self.reset)
        self.lay_out()
        blank = not any(ax.has_data() for ax in self.figure.axes)
        with self.one_frame():
            self._update = update
        if blank:  # so it is `update` that draws, and it may have added labels
            self.lay_out()
        return self

    def report(self, readings: Mapping[str, Reading], note: str = "", *, warning: str = "") -> None:
        """The numbers and the sentence under the picture. None is a number that does not exist. A warning wins."""
        self.readings, self.note, self.warning = readings, warning or note or self.usual_note, bool(warning)

    def reset(self) -> None:
        with self.one_frame():
            super().reset()
            if self.points:
                self.points.reset()

    def redraw(self) -> None:
        if self._update is None:
            return
        try:
            with one_thread():
                self._update()
        except Exception as error:
            self.report({}, warning=tr("This could not be drawn: {error} Press Reset.", error=error))
            raise
        finally:
            for watcher in self.watchers:
                watcher()

    def state(self) -> dict[str, Any]:
        """All that a viewer shows, as stage.js and controls.js read it."""
        with self.lock:
            return {
                "alt": self.alt,
                "size": self.size,
                "layers": self._display_list.layers(),
                "points": self.points.describe(self._tool) if self.points else None,
                "keys": self._keys,
                "readings": [(label, written(value)) for label, value in self.readings.items()],
                "note": self.note,
                "warning": self.warning,
                "controls": [control.describe() for control in self.controls.values()],
                "pace": self.pace,
            }

    def perform(self, actions: Sequence[Mapping[str, Any]]) -> None:
        """Carry out what a viewer has done, as one frame."""
        with self.one_frame():
            for action in actions:
                if action["do"] == "choose":
                    self[action["key"]].choose(action["chosen"])
                elif action["do"] == "tick":
                    self.tick()
                elif self.points:
                    self.points.perform(action, self._tool)

    def png(self) -> bytes:
        with self.lock:
            return super().png()

    @property
    def _tool(self) -> str | float | None:
        return self["tool"].value if "tool" in self.controls else None

    @property
    def _keys(self) -> str:
        if self._tool is None:
            return tr("Space: next point · Arrows: move")
        return tr("Space: next point · Arrows: move · Enter: use the tool · Delete: remove")

    def _ipython_display_(self) -> None:
        from .widgets import show  # only a notebook needs ipywidgets

        show(self)
