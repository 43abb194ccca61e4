"""Live figures in real JupyterLab: mouse, touch and keyboard."""

import base64
import io

import numpy as np
import pytest
from lab_driver import command, find, fonts_used, frames, jupyterlab, new_frame, readings, run_all
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from svmteach import explorers, fonts

expect.set_options(timeout=60_000)


def pixels(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def canvas_png(figure):
    return base64.b64decode(figure.locator("canvas").evaluate("c => c.toDataURL()").partition(",")[2])


def expect_reading(figure, label, value):
    expect(figure.locator(f".svmteach-readings div:has(span:text-is('{label}')) b")).to_have_text(value)


@pytest.fixture(scope="module")
def page(lab):
    cells = [f"explorers.{name}()" for name in explorers.__all__]
    with lab.open(lab.write("from svmteach import explorers", *cells), has_touch=True, device_scale_factor=2) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))  # Playwright 1.58 refuses a built-in method
        run_all(page, len(cells))
        yield page
        assert not errors


@pytest.fixture
def show(page):
    def show(name):
        figure = page.locator(".svmteach-figure").nth(explorers.__all__.index(name))
        with new_frame(figure):
            find(figure, "reset").click()
        figure.evaluate("f => f.scrollIntoView({block: 'center'})")
        figure.locator("canvas").hover()  # waits until it has stopped moving
        return figure

    return show


@pytest.fixture(scope="module")
def on_screen():
    """Where a place in the data of `support_vectors` is, in the window."""
    twin = explorers.support_vectors()

    def on_screen(figure, place):
        box, (x, y) = figure.locator("canvas").bounding_box(), twin.figure.axes[0].transData.transform(place)
        scale = box["width"] / twin.size[0]
        return box["x"] + x * scale, box["y"] + box["height"] - y * scale

    return on_screen


@pytest.mark.parametrize("name", explorers.__all__)
def test_the_canvas_matches_matplotlibs_own_still_and_fits_a_laptop(page, show, name):
    figure = show(name)
    still = figure.locator("xpath=ancestor::*[contains(@class, 'jp-OutputArea ')]").locator(".jp-RenderedImage img")
    expect(still).to_be_hidden()
    ours, theirs = pixels(canvas_png(figure)), pixels(base64.b64decode(still.get_attribute("src").partition(",")[2]))
    # Blurred, since Agg snaps lines and letters to whole pixels. A lost marker still differs by over 100.
    ours, theirs = (
        np.asarray(image.resize((660, 380), Image.Resampling.BOX).filter(ImageFilter.GaussianBlur(2)), dtype=float)
        for image in (ours, theirs)
    )
    assert np.abs(ours - theirs).max() < 50
    assert np.abs(ours - theirs).mean() < 1.5

    canvas, controls = (figure.locator(part).bounding_box() for part in ("canvas", ".svmteach-controls"))
    assert controls["x"] >= canvas["x"] + canvas["width"]
    for part in figure.locator(
        ".svmteach-controls :is(.widget-readout, .slider-container, select, button):visible"
    ).all():
        box = part.bounding_box()
        assert box["x"] + box["width"] <= controls["x"] + controls["width"] + 1
    assert figure.bounding_box()["height"] < 560  # what the browser's and JupyterLab's own bars leave of 768


def test_a_slider_changes_the_picture_by_key_and_by_mouse(page, show):
    figure = show("playground")
    opening, handle = canvas_png(figure), figure.get_by_role("slider").first
    with new_frame(figure):
        handle.press("ArrowUp")
    assert canvas_png(figure) != opening
    assert handle.get_attribute("aria-label") == "C"

    handle.hover()
    page.mouse.down()
    page.mouse.move(0, 400, steps=20)
    expect_reading(figure, "support vectors", "200")  # before the button is released
    page.mouse.up()
    assert canvas_png(show("playground")) == opening


def test_typing_goes_to_the_box_and_not_to_jupyterlab(page, show):
    figure, cells = show("word_contributions"), page.locator(".jp-Cell").count()
    box, typed = figure.get_by_role("textbox"), "add a $1 <b>prize</b>, xx 00"
    box.press("Control+a")
    box.press_sequentially(typed)
    twin = explorers.word_contributions()
    twin["message"].value = typed
    expect(figure.locator(".svmteach-note")).to_have_text(twin.note)
    expect_reading(figure, *twin.state()["readings"][0])
    expect(box).to_have_value(typed)
    assert page.locator(".jp-Cell").count() == cells


def test_a_dragged_point_moves_the_boundary_as_it_goes(page, show, on_screen):
    figure = show("support_vectors")
    opening = canvas_png(figure)
    page.mouse.move(*on_screen(figure, (1, 1.5)))
    page.mouse.down()
    page.mouse.move(*on_screen(figure, (1, 2)), steps=10)
    expect_reading(figure, "margin", "0.224")
    assert canvas_png(figure) != opening
    page.mouse.move(*on_screen(figure, (2.8, 2.2)), steps=10)
    page.mouse.up()
    expect(figure.locator(".svmteach-warning")).to_contain_text("No line separates")


def test_a_drag_of_two_pixels_counts(page, show, on_screen):
    figure = show("support_vectors")
    x, y = on_screen(figure, (1, 1.5))
    page.mouse.move(x, y)
    page.mouse.down()
    with new_frame(figure):
        page.mouse.move(x, y - 2)
    page.mouse.up()
    assert float(readings(figure)["margin"]) < 0.44


def test_a_steppers_number_cannot_be_typed_over(page, show):
    number = show("descent").locator(".widget-readout")
    number.click()
    page.keyboard.type("300")
    assert number.inner_text() == "10"


def test_a_burst_of_moves_builds_no_backlog(page, show, on_screen):
    figure = show("support_vectors")
    page.mouse.move(*on_screen(figure, (1, 1.5)))
    page.mouse.down()
    before, path = frames(figure), [on_screen(figure, (1, height)) for height in np.linspace(1.6, 2, 200)]
    figure.locator("canvas").evaluate(
        """(canvas, path) => path.forEach(([clientX, clientY]) =>
            canvas.dispatchEvent(new PointerEvent("pointermove", {clientX, clientY, isPrimary: true})))""",
        path,
    )
    expect_reading(figure, "margin", "0.224")
    page.mouse.up()
    assert frames(figure) - before <= 3


# Holds back what the page sends, in order, for a time or until it is let go.
DELAY = """(milliseconds) => {
  const send = (window.sendAtOnce ??= WebSocket.prototype.send);
  window.gate = milliseconds === null ? new Promise((open) => (window.letGo = open)) : null;
  WebSocket.prototype.send = milliseconds === 0 ? send : function (message) {
    gate ? gate.then(() => send.call(this, message)) : setTimeout(() => send.call(this, message), milliseconds);
  };
}"""


def colour_at(figure, x, y):
    return figure.locator("canvas").evaluate(
        """(c, [x, y]) => {
          const box = c.getBoundingClientRect(), scale = c.width / box.width;
          return [...c.getContext("2d").getImageData((x - box.left) * scale, (y - box.top) * scale, 1, 1).data];
        }""",
        [x, y],
    )


def test_a_dragged_point_follows_the_pointer_ahead_of_the_fit(page, show, on_screen):
    figure = show("support_vectors")
    start, end, before = on_screen(figure, (1, 1.5)), on_screen(figure, (1, 2)), frames(figure)
    blue = colour_at(figure, *start)
    assert colour_at(figure, *end) != blue
    page.evaluate(DELAY, None)
    try:
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=5)
        page.mouse.up()
        assert colour_at(figure, *end) == blue != colour_at(figure, *start)
        assert frames(figure) == before
    finally:
        page.evaluate(f"letGo(), ({DELAY})(0)")
    expect_reading(figure, "margin", "0.224")


def test_on_a_slow_socket_the_last_picture_shows_the_last_position(page, show, on_screen):
    figure = show("support_vectors")
    page.evaluate(DELAY, 100)
    try:
        page.mouse.move(*on_screen(figure, (1, 1.5)))
        page.mouse.down()
        for place in (0, 3), (2.5, 0.2), (1, 2):
            page.mouse.move(*on_screen(figure, place), steps=15)
        page.mouse.up()
        expect_reading(figure, "margin", "0.224")
        page.wait_for_timeout(500)  # for any stale picture to arrive
        assert readings(figure)["margin"] == "0.224"
        assert colour_at(figure, *on_screen(figure, (1, 2))) == colour_at(figure, *on_screen(figure, (1, 1)))
    finally:
        page.evaluate(DELAY, 0)


def test_the_kernel_shows_as_busy_for_code_and_not_for_a_figure(page, show):
    figure, kernel = show("support_vectors"), "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
    page.evaluate(f"window.seen = [], {kernel}.statusChanged.connect((_, status) => seen.push(status))")
    with new_frame(figure):
        find(figure, "reset").click()
    page.evaluate(f"{kernel}.requestExecute({{code: 'pass'}}).done.then(() => {{}})")
    assert page.evaluate("seen") == ["busy", "idle"]


def test_no_quick_click_is_lost(page, show):
    figure = show("playground")
    with new_frame(figure):
        find(figure, "tool").get_by_role("button").last.click()
    box = figure.locator("canvas").bounding_box()
    places = [(box["x"] + 100 + 25 * k, box["y"] + 60) for k in range(12)]
    for place in places:
        page.mouse.click(*place)
    expect_reading(figure, "points", "212")
    with new_frame(figure):
        find(figure, "tool").get_by_role("button").nth(1).click()
    for place in places:
        page.mouse.click(*place)
    expect_reading(figure, "points", "200")


def test_a_finger_drags_a_point(page, show, on_screen):
    figure, device = show("support_vectors"), page.context.new_cdp_session(page)
    for kind, height in ("touchStart", 1.5), ("touchMove", 1.75), ("touchMove", 2):
        x, y = on_screen(figure, (1, height))
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect_reading(figure, "margin", "0.224")


def test_the_keyboard_moves_and_removes_points_and_leaves_the_notebook_alone(page, show):
    figure, cells = show("support_vectors"), page.locator(".jp-Cell").count()
    canvas = figure.locator("canvas")
    canvas.focus()
    for _ in range(12):  # once round all the points, so that row 0 has had its turn
        with new_frame(figure):
            canvas.press("Shift+ArrowRight")
        canvas.press("Space")
    expect_reading(figure, "margin", "0.447")  # every point has moved equally
    for key in "xdd":
        canvas.press(key)
    for _ in range(12):
        with new_frame(figure):
            canvas.press("Delete")
    expect(figure.locator(".svmteach-warning")).to_contain_text("both classes")
    assert page.locator(".jp-Cell").count() == cells


def test_play_runs_the_steps(show):
    figure = show("smo_steps")
    with new_frame(figure):
        find(figure, "back").click()
    assert readings(figure)["D(α)"] == "2.000"
    find(figure, "play").click()
    expect_reading(figure, "D(α)", "11.500")


def test_the_font_comes_once_and_only_for_chinese(page):
    ours = f"[...document.fonts].filter(font => font.family.includes('{fonts.FAMILY}')).length"
    assert page.evaluate(ours) == 0
    command(page, "notebook:insert-cell-below")
    code = (
        "from svmteach._language import speaking\nwith speaking('zh'): display(*(explorers.own_line() for _ in 'ab'))"
    )
    command(page, "notebook:replace-selection", text=code)
    command(page, "notebook:run-cell")
    expect(page.get_by_role("button", name="重置")).to_have_count(2)
    page.wait_for_function(ours)
    page.get_by_role("button", name="重置").last.evaluate("button => (button.id = 'reset', button.scrollIntoView())")
    assert fonts_used(page, "#reset") <= {fonts.FAMILY, *fonts.SYSTEM}
    assert fonts_used(page, "#reset") and page.evaluate(ours) == 1


def test_a_chinese_lab_has_the_font_before_any_cell_runs(browser):
    with jupyterlab(browser, "--language=zh") as lab, lab.open("refresher.ipynb") as page:
        page.locator("h1").evaluate("heading => (heading.id = 'title', heading.innerHTML = '向量')")
        assert page.evaluate(f"document.fonts.load('1em \"{fonts.FAMILY}\"').then(found => found.length)") == 1
        assert fonts_used(page, "#title") and fonts_used(page, "#title") <= {fonts.FAMILY, *fonts.SYSTEM}
        stack = page.evaluate("getComputedStyle(document.body).getPropertyValue('--svmteach-fonts')")
        assert stack == ", ".join(f'"{name}"' for name in (*fonts.SYSTEM, fonts.FAMILY))


def test_the_still_shows_before_running_after_a_restart_and_on_reopening(lab):
    def still(page):
        return page.locator(".jp-CodeCell", has_text="explorers.playground()").locator(".jp-RenderedImage img")

    def expect_still(page):
        expect(still(page)).to_be_visible()
        expect(page.locator(".svmteach-live")).to_be_hidden()
        expect(page.get_by_text("model not found")).to_be_hidden()

    with lab.open("00_start_here.ipynb") as page:
        expect_still(page)
        run_all(page)
        expect(still(page)).to_be_hidden()
        command(page, "docmanager:save")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        expect_still(page)
    assert "widget-view" in (lab.folder / "00_start_here.ipynb").read_text(encoding="utf-8")
    with lab.open("00_start_here.ipynb") as page:
        page.get_by_text("model not found").wait_for(state="attached")  # the fault that the still must cover
        expect_still(page)
