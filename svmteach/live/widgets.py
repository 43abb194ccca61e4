"""A live figure in a notebook: an ipywidget for each control, beside the canvas."""

import math
from itertools import pairwise
from typing import Any

import ipywidgets

from .._language import tr
from .controls import Control, Kind
from .feed import Feed
from .figure import LiveFigure
from .notebook import STATIC, View, display_live, source

SCRIPTS = "dom", "painter", "handles", "stage", "link", "keys", "notebook"


class Canvas(View):
    _esm = source(*(STATIC / f"{name}.js" for name in SCRIPTS))
    _css = source(STATIC / "live.css")


def _settings(control: Control) -> dict[str, Any]:
    """The traits of its widget, in an order in which they can be set."""
    traits: dict[str, Any] = {"disabled": not control.enabled, "description": control.label}
    if control.kind in (Kind.SLIDER, Kind.LOG_SLIDER):
        places = [round(control.place(stop), 10) for stop in control.stops]
        step = round(min(high - low for low, high in pairwise(places)), 9)
        traits |= {"min": places[0], "max": places[-1], "step": step}
    elif control.kind is Kind.TOGGLE:
        traits["description"] = control.stops[control.value]
    return traits | ({"value": control.value} if control.stops else {})


def _widget(control: Control) -> Any:
    traits, options = _settings(control), [(name, stop) for stop, name in control.stops.items()]
    match control.kind:
        case Kind.SLIDER if isinstance(traits["step"], int):
            return ipywidgets.IntSlider(**traits)
        case Kind.SLIDER:
            decimals = 0 if traits["step"] >= 5 else max(2, math.ceil(-math.log10(traits["step"])))
            return ipywidgets.FloatSlider(readout_format=f".{decimals}f", **traits)
        case Kind.LOG_SLIDER:
            short = max(-traits["min"], traits["max"]) <= 7
            return ipywidgets.FloatLogSlider(readout_format=".3r" if short else ".2e", **traits)
        case Kind.STEPS:
            return ipywidgets.SelectionSlider(options=options, **traits)
        case Kind.MENU:
            return ipywidgets.Dropdown(options=options, **traits)
        case Kind.TOOLS:
            return ipywidgets.ToggleButtons(options=options, **traits)
        case Kind.CHECKBOX:
            return ipywidgets.Checkbox(indent=False, **traits)
        case Kind.TOGGLE:
            return ipywidgets.ToggleButton(**traits)
        case Kind.TEXT:
            return ipywidgets.Textarea(rows=3, **traits)
        case Kind.BUTTON:
            return ipywidgets.Button(**traits)
    raise ValueError(f"A control of the kind {control.kind} has no ipywidget.")


class Widgets:
    """One showing of a figure. The widgets follow its controls, and the controls follow them."""

    def __init__(self, live: LiveFigure) -> None:
        self._live, self._following = live, False
        self.by_key = {key: self._bound(control) for key, control in live.controls.items()}
        self.canvas = Canvas(lambda request, _: self._feed.receive(request))
        self._feed = Feed(live, lambda news: self.canvas.tell({}, [news]))
        tips = [ipywidgets.Label(tr("You can drag in the picture.")).add_class("svmteach-tip")] if live.points else []
        panel = ipywidgets.Box([*self.by_key.values(), *tips]).add_class("svmteach-controls")
        self.children = [self.canvas, panel]
        live.watchers.append(self._follow)

    def close(self) -> None:
        self._feed.close()
        self._live.watchers.remove(self._follow)

    def _bound(self, control: Control) -> Any:
        def moved(change: Any) -> None:
            with self._live.lock:
                if not self._following:
                    control.value = change.new

        widget = _widget(control).add_class(f"svmteach-{control.kind}").add_class(f"svmteach-key-{control.key}")
        if control.stops:
            widget.observe(moved, "value")
        else:
            widget.on_click(lambda _: control.act())
        return widget

    def _follow(self) -> None:
        self._following = True
        try:
            for key, widget in self.by_key.items():
                for name, value in _settings(self._live[key]).items():
                    if getattr(widget, name) != value:
                        setattr(widget, name, value)
        finally:
            self._following = False


def show(live: LiveFigure) -> Widgets:
    widgets = Widgets(live)
    display_live(live, live, widgets.children, widgets.close)
    return widgets
