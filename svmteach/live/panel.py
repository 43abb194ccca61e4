"""The controls beside a picture. They appear in the order in which they are asked for."""

import math
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from .._language import tr, tr_as
from .controls import OFF_ON, Control, Kind
from .readings import briefly


def log_stops(low: float, high: float, per_decade: int = 10) -> dict[float, str]:
    exponents = math.log10(low) + np.arange(round(math.log10(high / low) * per_decade) + 1) / per_decade
    return {stop: briefly(stop) for stop in (10 ** exponents.round(10)).tolist()}


class Panel:
    """`panel["C"]` is the control whose key is C. A subclass says in `redraw` what a change does."""

    def __init__(self) -> None:
        self.controls: dict[str, Control] = {}
        self.lock = threading.RLock()  # a browser's requests may come on another thread
        self._opening: dict[Control, Any] = {}
        self._holds = 0
        self.seconds = 0.0  # that a stepper rests on each step, as it plays

    def __getitem__(self, key: str) -> Control:
        return self.controls[key]

    def slider(self, key: str, label: str, low: float, high: float, value: float, step: float | None = None) -> Control:
        """Whole numbers if all are ints. Otherwise the default step is the power of ten that makes 10 to 100 steps."""
        if step is None:
            whole = all(isinstance(number, int | np.integer) for number in (low, high, value))
            step = 1 if whole or high <= low else 10.0 ** math.floor(math.log10((high - low) / 10))
        stops = (low + step * np.arange(round((high - low) / step) + 1)).round(10)
        return self._scale(key, label, Kind.SLIDER, stops + 0 * value, value)

    def log_slider(self, key: str, label: str, low: float, high: float, value: float, per_decade: int = 10) -> Control:
        return self._scale(key, label, Kind.LOG_SLIDER, np.array(list(log_stops(low, high, per_decade))), value)

    def menu(self, key: str, label: str, names: Mapping[Any, str], then: Callable[[], None] | None = None) -> Control:
        """It opens at its first value. `then` is called at a new choice, before the figure is drawn."""
        return self._add(Control(key, label, Kind.MENU, names, next(iter(names))), then)

    def checkbox(self, key: str, label: str, value: bool = False) -> Control:
        return self._add(Control(key, label, Kind.CHECKBOX, OFF_ON, value))

    def text(self, key: str, label: str, examples: Sequence[str]) -> Control:
        """A box that takes any text, of any length. It opens at the first example, and the site offers them all."""
        return self._add(Control(key, label, Kind.TEXT, {example: example for example in examples}, examples[0]))

    def button(self, key: str, label: str, action: Callable[[], None]) -> Control:
        return self._add(Control(key, label, Kind.BUTTON), action)

    def stepper(self, label: str, steps: Sequence[int], value: int, seconds: float = 0.7) -> Control:
        """A slider over the given steps, with the keys "step", "back", "next" and "play"."""

        def go(by: int) -> None:
            play.value = False
            step.choose(max(step.index + by, 0))

        def rewind() -> None:
            if play.value and step.value == steps[-1]:
                step.choose(0)

        step = self._add(Control("step", label, Kind.STEPS, {t: f"{t:,}" for t in steps}, value))
        self.button("back", tr_as("step", "Back"), lambda: go(-1))
        self.button("next", tr_as("step", "Next"), lambda: go(+1))
        names = {False: tr("Play"), True: tr("Pause")}
        play = self._add(Control("play", names[False], Kind.TOGGLE, names, False), rewind)
        self.seconds = seconds
        return step

    @property
    def pace(self) -> float | None:
        """While it plays, the seconds after which a viewer should call for a `tick`."""
        return self.seconds if self.seconds and self["play"].value else None

    def tick(self) -> None:
        if self.pace:
            step = self["step"]
            step.choose(step.index + 1)
            self["play"].value = step.index < len(step.stops) - 1

    def reset(self) -> None:
        with self.one_frame():
            for control, value in self._opening.items():
                control.value = value

    @contextmanager
    def one_frame(self) -> Iterator[None]:
        """However many things change inside, draw once at the end."""
        with self.lock:
            self._holds += 1
            try:
                yield
                if self._holds == 1:  # still held, since drawing may move a control itself
                    self.redraw()
            finally:
                self._holds -= 1

    def redraw(self) -> None:
        raise NotImplementedError

    def _scale(self, key: str, label: str, kind: Kind, stops: np.ndarray, value: float) -> Control:
        if len(stops) < 2:
            raise ValueError(f"The slider {key} cannot move. Give it a low below its high, and a smaller step.")
        stops[np.abs(stops - value).argmin()] = value  # to its last digit
        return self._add(Control(key, label, kind, {stop: briefly(stop) for stop in stops.tolist()}, value))

    def _add(self, control: Control, then: Callable[[], None] | None = None) -> Control:
        def act() -> None:
            with self.one_frame():
                if then:
                    then()

        control.act = act
        self.controls[control.key] = control
        if control.stops:
            self._opening[control] = control.value
        return control
