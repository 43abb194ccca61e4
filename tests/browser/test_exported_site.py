"""The site that `svmteach export` writes, opened from disk with the network cut off."""

import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import nbformat
import pytest
from lab_driver import find, fonts_used, new_frame, readings
from nbformat.v4 import new_markdown_cell, new_notebook
from playwright.sync_api import expect

from svmteach import explorers, fonts
from svmteach.classroom.course import find_lessons
from svmteach.classroom.pages.lesson import read_lesson, tags
from svmteach.classroom.site.narrow import WIDTH
from svmteach.cli import main

expect.set_options(timeout=60_000)
LESSONS = {path.stem: read_lesson(path) for path in find_lessons()}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
PROSE = """() => {
  const copy = document.body.cloneNode(true);
  copy.querySelectorAll("pre, code, style").forEach(node => node.remove());
  return copy.textContent;
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "课程 #1"
    command = [sys.executable, "-m", "svmteach", "export", folder]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    assert result.returncode == 0, result.stderr
    assert "100%" in result.stderr
    return folder


@pytest.fixture
def visit(site, offline):
    def visit(name, **options):
        page = offline(site.as_uri(), **options)
        page.goto((site / f"{name}.html").as_uri())
        page.locator(".typeset").wait_for(state="attached")
        return page

    return visit


def woken(page, number=0):
    figure = page.locator(".svmteach-figure").nth(number)
    figure.evaluate("figure => figure.scrollIntoView()")
    figure.locator("canvas").wait_for()
    return figure


def picture(figure):
    return figure.locator("canvas").evaluate("canvas => canvas.toDataURL()")


def as_shown(live):
    return dict(live.state()["readings"])


def test_the_site_is_small(site):
    assert sum(path.stat().st_size for path in site.rglob("*")) < 40e6


@pytest.mark.parametrize("name", ["index", *LESSONS])
def test_a_page_is_typeset_is_linked_fits_a_phone_and_has_sliders_that_work(site, visit, name):
    page = visit(name, **PHONE)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert not set(page.evaluate(PROSE)) & set("$\\\ue000")
    assert page.locator(".katex-error, [data-tex]:empty").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]

    links = [urlsplit(link) for link in page.eval_on_selector_all("a[href]", "links => links.map(a => a.href)")]
    for link in (link for link in links if link.scheme == "file"):
        target = Path(url2pathname(link.path))
        assert target.parent == site
        assert target.is_file()
        assert not link.fragment or f'id="{unquote(link.fragment)}"' in target.read_text(encoding="utf-8")
    if name == "index":
        assert [Path(link.path).stem for link in links] == list(LESSONS)
        return

    cells = LESSONS[name].cells
    pictures = [output for cell in cells for output in cell.get("outputs", []) if "image/png" in output.get("data", {})]
    assert page.locator("img.still").count() == len(pictures)
    assert "Run the cell in JupyterLab" not in page.content()
    assert "no attempt" not in page.content()
    count = page.locator(".svmteach-figure").count()
    assert count == sum("live" in tags(cell) for cell in cells)
    for figure in (woken(page, number) for number in range(count)):
        assert figure.locator("canvas").evaluate("canvas => canvas.parentNode.style.cssText").endswith(f" {WIDTH}px;")
        menu = figure.locator(".recordings select")
        for recording in range(menu.locator("option").count() or 1):
            if menu.count():
                menu.select_option(index=recording)
            pictures = set()
            for key in "Home", "End":
                figure.get_by_role("slider", disabled=False).or_(figure.locator(".controls select")).first.press(key)
                pictures.add(picture(figure))
            assert len(pictures) == 2
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


@pytest.mark.parametrize(("name", "call"), [("08_kernels", "gamma_and_C"), ("09_choosing", "validation_map")])
def test_C_and_gamma_open_as_the_figure_does_and_then_show_what_it_would(visit, name, call):
    twin = getattr(explorers, call)()
    figure = woken(visit(name), 1)
    opening = readings(figure)
    assert opening == as_shown(twin)
    for control, key, value in ("gamma", "End", 100), ("C", "End", max(twin["C"].stops)), ("gamma", "Home", 0.01):
        slider = find(figure, control).get_by_role("slider")
        with new_frame(figure):
            slider.press(key)
        twin[control].value = value
        assert readings(figure) == as_shown(twin)
        expect(slider).to_have_attribute("aria-valuetext", f"{value:,g}")
    find(figure, "reset").click()
    assert readings(figure) == opening


def test_a_menu_changes_the_note_and_greys_a_slider(visit):
    figure = woken(visit("08_kernels"), 2)
    expect(figure.locator(".svmteach-warning")).to_contain_text("not a kernel")
    find(figure, "kernel").get_by_role("combobox").select_option("linear")
    expect(figure.locator(".svmteach-note")).to_contain_text("passes")
    expect(figure.get_by_role("slider")).to_be_disabled()


def test_a_text_box_becomes_a_menu_of_its_examples(visit):
    figure, twin = woken(visit("14_text")), explorers.word_contributions()
    expect(figure.locator("figcaption")).to_contain_text("from a menu")
    for example in reversed(twin["message"].stops):
        figure.get_by_role("combobox").select_option(example)
        twin["message"].value = example
        assert readings(figure) == as_shown(twin)


def test_frames_come_when_their_figure_is_near_and_in_the_shape_of_the_screen(visit):
    def loaded():
        return page.eval_on_selector_all("[src*=frames]", "all => all.map(script => script.src.split('kernels-')[1])")

    page = visit("08_kernels")
    assert loaded() == []
    figure = woken(page, 2)
    assert loaded() == ["3-wide.js"]
    find(figure, "gamma").get_by_role("slider").press("End")
    wide, before = figure.locator("canvas").element_handle(), readings(figure)
    page.set_viewport_size(PHONE["viewport"])
    figure.evaluate("figure => figure.scrollIntoView()")
    wide.wait_for_element_state("hidden")
    assert "3-narrow.js" in loaded() and readings(figure) == before


def test_a_stepper_steps_plays_to_its_end_and_starts_again(visit):
    page = visit("06_smo")
    figure = woken(page)
    page.clock.install()
    step = figure.get_by_role("slider")
    for button, value in ("Next", "3"), ("Back", "2"), ("Back", "1"), ("Back", "1"):
        figure.get_by_role("button", name=button).click()
        expect(step).to_have_attribute("aria-valuetext", value)
    figure.get_by_role("button", name="Play").click()
    page.clock.run_for(30_000)
    expect(step).to_have_attribute("aria-valuetext", "17")
    figure.get_by_role("button", name="Play").click()
    figure.get_by_role("button", name="Pause").click()
    assert int(step.get_attribute("aria-valuetext")) < 17


def on_screen(figure, twin, place):
    figure.locator("canvas").scroll_into_view_if_needed()
    box = figure.locator("canvas").bounding_box()
    x, y = twin.figure.axes[0].transData.transform(place) * box["width"] / twin.size[0]
    return box["x"] + x, box["y"] + box["height"] - y


def test_a_steps_button_opens_its_path_and_the_point_can_be_dragged_along_it(visit):
    page, twin = visit("05_slack"), explorers.outlier()
    figure = woken(page)
    page.get_by_role("button", name="up among the triangles").click()
    start, end = (on_screen(figure, twin, place) for place in ((2, 1.75), (3.05, 3)))
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()
    twin.points.move(12, (3, 3))
    assert readings(figure) == as_shown(twin)
    expect(figure.get_by_role("slider")).to_have_attribute("aria-valuetext", "(3, 3)")


def test_a_cell_of_the_map_can_be_clicked(visit):
    page, twin = visit("09_choosing"), explorers.validation_map()
    figure = woken(page, 1)
    page.mouse.click(*on_screen(figure, twin, (2, 3)))
    twin["C"].value, twin["gamma"].value = 1000, 100
    assert readings(figure) == as_shown(twin)


def test_a_concept_question_can_be_answered(visit):
    question = visit("02_margin").locator(".concept").first
    expect(question.get_by_text("Right.")).to_be_hidden()
    for option in question.locator("summary").all():
        option.click()
    expect(question.get_by_text("Right.")).to_be_visible()


def test_paper_has_the_pictures_and_the_algebra_but_no_controls_or_solutions(visit):
    page = visit("04_dual", viewport={"width": 660, "height": 900})
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("img.still:visible").count() == page.locator("img.still").count() > 0
    assert page.locator(":is(canvas, input, nav):visible").count() == 0
    assert page.locator(".answer details[open]").count() == page.locator(".answer").count() > 0
    assert page.locator(":is(.concept, .pencil) details[open]").count() == 0
    assert not page.evaluate(
        "[...document.querySelectorAll('.displayed, pre')].some(e => e.scrollWidth > e.clientWidth + 2)"
    )
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.locator("details[open]").count() == 0


def test_chinese_is_set_in_our_font_from_the_first(tmp_path, offline):
    text = "# 间隔\n\n*向量* `代码` $\\text{约束}$，完"
    nbformat.write(new_notebook(cells=[new_markdown_cell(text)]), tmp_path / "a.ipynb")
    assert main(["export", str(tmp_path / "site"), "--course", str(tmp_path), "--language", "zh"]) == 0
    page = offline(tmp_path.as_uri())
    page.goto((tmp_path / "site/a.html").as_uri())
    page.locator(".typeset").wait_for(state="attached")
    for selector in "h1", "em", "code", ".cjk_fallback", ".katex .punctuation":
        assert fonts_used(page, selector) == {fonts.FAMILY}, selector
