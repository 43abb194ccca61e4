"""Every live figure, driven from Python into every corner. Warnings are errors throughout the suite."""

import itertools
import json

import ipywidgets
import numpy as np
import pytest
from pictures import assert_fits, english_in, said_beside, written_on

from svmteach import explorers
from svmteach._language import speaking
from svmteach.live import Kind, drawable
from svmteach.live.controls import SLIDERS
from svmteach.live.recorder import DisplayList
from svmteach.live.widgets import Widgets

SLIDER_WIDGETS = ipywidgets.IntSlider, ipywidgets.FloatSlider, ipywidgets.FloatLogSlider, ipywidgets.SelectionSlider
CHOICES = Kind.MENU, Kind.CHECKBOX, Kind.TEXT


@pytest.fixture(params=explorers.__all__, scope="module")
def make(request):
    return getattr(explorers, request.param)


@pytest.fixture(scope="module")
def made(make):
    return make()


@pytest.fixture
def live(made):
    made.reset()
    return made


def ends(control):
    stops = list(control.stops)
    return [stops[0], stops[-1]] if control.kind in SLIDERS else stops if control.kind in CHOICES else []


def shown(live):
    return live.state()["layers"]


def assert_sensible(live):
    assert live.readings
    assert all(value is None or isinstance(value, str) or np.isfinite(value) for value in live.readings.values())
    assert live.note or None not in live.readings.values(), "a missing number needs its reason"
    json.dumps(live.state() | {"layers": None}, allow_nan=False)


def test_every_combination_of_ends(live):
    settings = {control: ends(control) for control in live.controls.values() if ends(control)}
    for values in itertools.product(*settings.values()):
        with live.one_frame():
            for control, value in zip(settings, values, strict=True):
                control.value = value
        assert_sensible(live)


def test_a_control_changes_the_picture_just_when_it_is_enabled(live):
    menus = [control for control in live.controls.values() if control.kind is Kind.MENU][:1]
    for choice in itertools.product(*(menu.stops for menu in menus)):
        for key, control in live.controls.items():
            with live.one_frame():
                live.reset()
                for menu, value in zip(menus, choice, strict=True):
                    menu.value = value
            enabled, pictures = control.enabled, set()
            for value in ends(control):
                control.value = value
                pictures.add(tuple(shown(live)))
            assert not pictures or (len(pictures) > 1) == enabled, (key, choice)


@pytest.mark.parametrize("name", ["descent", "smo_steps", "mistaken_digits"])
def test_a_stepper_stops_at_its_ends(name):
    live = getattr(explorers, name)()
    step, play = live["step"], live["play"]
    for button, end in zip(("back", "next"), ends(step), strict=True):
        step.value = end
        live[button].act()
        assert step.value == end
    play.value, visited = True, []
    while live.state()["pace"]:
        visited.append(step.value)
        live.perform([{"do": "tick"}])
    assert [*visited, step.value] == list(step.stops)


def test_points_anywhere(live):
    if live.points is None:
        assert live.state()["points"] is None
        return
    points, last = live.points, len(live.points.X) - 1
    for corner in itertools.product([-1e9, 1e9], repeat=2):
        points.move(last, corner)
        assert_sensible(live)
    live.reset()
    for row in range(min(last, 13)):  # one by one on top of the last, whatever their classes
        points.move(row, points.X[last])
        assert_sensible(live)
    for hair in 1e-12, 1e-7, 1e-3:
        live.reset()
        points.move(0, points.X[last] + hair)
        assert_sensible(live)


def test_any_text(live):
    boxes = [key for key, control in live.controls.items() if control.kind is Kind.TEXT]
    texts = "", " \n\t", "$x^{2$ \\ <b>&amp;", "免费 🎁 \0\ud83c İ", "zzqx", "free prize " * 100_000
    for typed, key in itertools.product(texts, boxes):
        live.perform([{"do": "choose", "key": key, "chosen": typed}])
        assert live[key].describe()["chosen"] == typed
        assert_sensible(live)
        assert_fits(live)


def test_reset_restores_the_opening_state(live):
    readings, controls = dict(live.readings), live.state()["controls"]
    for control in live.controls.values():
        for value in ends(control):
            control.value = value
    if live.points:
        live.points.move(0, (0.3, 0.3))
    live["reset"].act()
    assert live.readings == pytest.approx(readings)
    assert live.state()["controls"] == controls


def test_drawing_only_what_changed_misses_nothing(live):
    shown(live)
    for key, control in live.controls.items():
        for value in ends(control):
            control.value = value
            assert shown(live) == DisplayList(live.figure).layers(), (key, value)
    if live.points:
        live.points.move(0, (0.3, 0.3))
    assert shown(live) == DisplayList(live.figure).layers()


def test_each_control_is_an_ipywidget_that_works_it_and_follows_it(live):
    widgets = Widgets(live)
    for key, widget in widgets.by_key.items():
        control = live[key]
        for value in ends(control):
            widget.value = value
            assert control.value == pytest.approx(value)
        for value in reversed(ends(control)):
            control.value = value
            assert widget.value == pytest.approx(control.value)
        assert isinstance(widget, SLIDER_WIDGETS) == (control.kind in SLIDERS)
    widgets.by_key["reset"].click()
    assert {key: not widget.disabled for key, widget in widgets.by_key.items()} == {
        key: control.enabled for key, control in live.controls.items()
    }
    widgets.close()


def test_no_label_is_cut_off(live):
    assert_fits(live)


def settings(live):
    """As it opens, with every slider and checkbox at either end, and at each choice of a menu."""
    yield {}
    scales = [control for control in live.controls.values() if control.kind in {*SLIDERS, Kind.CHECKBOX}]
    for menu in (control for control in live.controls.values() if control.kind is Kind.MENU):
        yield from ({menu.key: stop} for stop in reversed(menu.stops))
    for end in (0, -1) if scales else ():
        yield {control.key: list(control.stops)[end] for control in scales}


def numbers(live):
    return [None if isinstance(value, str) else value for value in live.readings.values()]


def test_in_chinese_it_has_other_words_and_the_same_numbers(live, make):
    with speaking("zh"):
        chinese = make()
    assert_fits(chinese)
    # Two names with one translation would share an entry.
    assert [len(key.texts) for key in chinese.figure.legends] == [len(key.texts) for key in live.figure.legends]
    typed = english_in(*(control.value.lower() for control in live.controls.values() if control.kind is Kind.TEXT))
    for setting in list(settings(live)):
        for code, figure in ("en", live), ("zh", chinese):
            with speaking(code), figure.one_frame():
                for key, value in setting.items():
                    figure[key].value = value
        written = written_on(chinese)
        assert english_in(*written, *said_beside(chinese)) <= typed, setting
        assert drawable("".join(written).replace("\n", "")), setting
        assert numbers(chinese) == pytest.approx(numbers(live), abs=1e-6), setting
        assert (chinese.warning, bool(chinese.note)) == (live.warning, bool(live.note)), setting


@pytest.mark.parametrize("name", ["playground", "support_vectors"])
def test_a_deleted_class_is_explained_and_can_come_back(name):
    live = getattr(explorers, name)()
    points = live.points
    points.replace(points.X[4:8], points.y[4:8])
    while len(points.y):
        points.remove(0)
        assert_sensible(live)
    assert "both classes" in live.note
    points.add((0, 0), -1)
    assert "both classes" in live.note
    points.add((1, 1), +1)
    assert live.readings["support vectors"] == 2
    assert not live.warning


def test_the_playground_opens_as_promised():
    live = explorers.playground()
    assert next(iter(live.controls)) == "C"
    assert (live.readings["points"], live["kernel"].value) == (200, "rbf")
    for kernel, usable in {"linear": "C", "poly": "C degree", "laplacian": "C gamma", "sigmoid": "C gamma"}.items():
        live["kernel"].value = kernel
        assert [key for key in ("C", "gamma", "degree") if live[key].enabled] == usable.split()
    for name in live["data"].stops:
        live["data"].value = name
        assert live.figure.axes[0].viewLim.count_contains(live.points.X) == len(live.points.X), name
