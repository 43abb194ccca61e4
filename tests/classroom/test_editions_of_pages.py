"""The slides and the site in Chinese, as far as they need no browser."""

import json
import re
from urllib.parse import urljoin

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from svmteach import fonts
from svmteach._language import language, speaking
from svmteach.classroom.course import find_lessons
from svmteach.classroom.pages.edition import caveat
from svmteach.classroom.pages.figures import LiveCell
from svmteach.classroom.pages.lesson import Lesson, read_lesson
from svmteach.classroom.pages.markup import to_html
from svmteach.classroom.site import build
from svmteach.classroom.slides.deck import has_slides, slides
from svmteach.cli import main

# What the scripts and the style sheets go by.
PARTS = re.compile(r'<(?:h\d|ol|ul|li|details|table|tr|pre|blockquote)\b|class="(?:displayed|no-s\w+|needs-jupyter)"')
PAUSES = re.compile(r'</span><span data-tex="')


def skeleton(markdown):
    html = to_html(markdown)
    return bool(markdown), PARTS.findall(html), len(PAUSES.findall(html))


@pytest.mark.parametrize("english", find_lessons(), ids=lambda path: path.stem)
def test_a_chinese_deck_and_page_have_the_structure_of_the_english(english):
    def structure(lesson):
        deck = [
            (one.kind, one.cell, one.tags, *map(skeleton, (one.text, one.things_to_try, one.answer)))
            for one in slides(lesson)
        ]
        page = [
            (cell.metadata.get("tags"), cell.cell_type == "markdown" and skeleton(cell.source)) for cell in lesson.cells
        ]
        if lesson.name == "summary":  # it ends with the glossary, in which a translation may settle further terms
            page.pop()
        return lesson.number, page, deck if has_slides(lesson) else None

    assert structure(read_lesson(english.parent / "zh" / english.name)) == structure(read_lesson(english))


def test_a_wide_character_takes_the_room_of_two_letters():
    def count(paragraph):
        return len(slides(Lesson("a", "A", "", [new_markdown_cell(f"{paragraph}\n\n" * 4)])))

    assert count("间" * 200) == count("ab" * 200) > count("a" * 200)


def test_a_live_cell_keeps_its_language_to_itself():
    above = "import svmteach\nfrom svmteach import explorers\nsvmteach.set_language('zh')"
    cell = LiveCell(Lesson("a", "A", "", [new_code_cell(above), new_code_cell("explorers.own_line()")]), 2)
    assert [cell.figure()["reset"].label for _ in range(2)] == ["重置", "重置"]
    assert (language(), cell.language) == ("en", "zh")


@pytest.fixture
def export(tmp_path):
    """Exports a lecturer's course of one short lesson, and returns the exit status."""
    cells = [new_markdown_cell("# 01 · 间隔"), new_code_cell("1", outputs=[new_output("stream", text="1")])]
    nbformat.write(new_notebook(cells=cells), tmp_path / "01_间隔 #1.ipynb")
    return lambda folder, *options: main(["export", str(tmp_path / folder), "--course", str(tmp_path), *options])


def page(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def test_only_a_site_with_chinese_on_it_has_the_font(export, tmp_path):
    for folder, options in {"en": [], "zh": ["--language", "zh"], "both": ["--twin", "zh=../zh"]}.items():
        assert export(folder, *options) == 0
        index = page(tmp_path / folder / "index.html")
        assert index.html["lang"] == ("zh" if folder == "zh" else "en-GB")
        assert ("--language zh" in index.pre.text) == (folder == "zh")
        assert bool(index.select("link[href*=font]")) == bool(options)
        for file in fonts.FILE, fonts.LICENCE:
            assert (tmp_path / folder / "assets/font" / file.name).exists() == bool(options)


def test_only_our_own_translation_says_that_a_model_made_it(export, tmp_path, monkeypatch):
    assert export("theirs", "--language", "zh") == 0
    monkeypatch.setattr(build, "read_course", lambda _: [Lesson("01_a", "01 · A", "", [])])
    for code in "en", "zh":
        with speaking(code):
            build.export(tmp_path / code)
    with speaking("zh"):
        carrying = {path.relative_to(tmp_path) for path in tmp_path.glob("*/*.html") if caveat() in page(path).text}
    assert {path.as_posix() for path in carrying} == {"zh/index.html", "zh/01_a.html"}


def test_each_page_links_to_its_twin_by_the_twins_own_name(export, tmp_path):
    assert export("site", "--twin", "zh=zh/index.html") == export("site/zh", "--language", "zh", "--twin", "en=..") == 0
    for here, there, name in ("site", "site/zh", "中文"), ("site/zh", "site", "English"):
        for file in "index.html", "01_间隔 #1.html":
            [link] = page(tmp_path / here / file).select("a[rel=alternate]")
            assert link.text == name
            assert urljoin((tmp_path / here / file).as_uri(), link["href"]) == (tmp_path / there / file).as_uri()


@pytest.mark.parametrize("twin", ["zh", "zh=", "fr=fr", r"zh=C:\site", "zh=https://example.invalid/?page=1"])
def test_a_twin_needs_a_language_and_a_folder(export, capsys, twin):
    with pytest.raises(SystemExit):
        export("site", "--twin", twin)
    assert "argument --twin" in capsys.readouterr().err


def test_a_site_is_not_its_own_twin(export, tmp_path):
    assert export("site", "--twin", "en=..") == 1
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(("first", "second"), [("en", "zh"), ("zh", "en")])
def test_one_language_never_replaces_the_other(export, tmp_path, capsys, first, second):
    def contents():
        return {path: path.read_bytes() for path in (tmp_path / "site").rglob("*.*") if path.is_file()}

    assert export("site", "--language", first) == 0
    before = contents()
    assert export("site", "--language", second) == 1
    assert f"--language {first}" in capsys.readouterr().err
    assert export("site", "--language", first) == 0
    assert contents() == before
    assert json.loads(before[tmp_path / "site/.svmteach-site.json"]).keys() == {"format", "files"}
