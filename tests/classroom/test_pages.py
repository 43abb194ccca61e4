"""The parts of `present` and `export` that need no browser."""

import socket

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from svmteach.classroom.course import find_lessons
from svmteach.classroom.pages.lesson import Lesson, read_lesson
from svmteach.classroom.pages.markup import to_html
from svmteach.classroom.site import folder as site_folder
from svmteach.classroom.slides.deck import choose, plans, slides
from svmteach.cli import main
from svmteach.live.notebook import HINT, switch


def tagged(tag, text, kind=new_markdown_cell):
    return kind(text, metadata={"tags": [tag]})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$a_1 * b_2 * c < 1$", '<span data-tex="a_1 * b_2 * c &lt; 1">'),
        ("`$x$` and `$y$`", "<code>$x$</code> and <code>$y$</code>"),
        (r"\$5 or \$6", "$5 or $6"),
        ("<details>\n<summary>Why $w$?</summary>\n</details>", '<summary>Why <span data-tex="w">'),
        ("| a |\n|--|\n| $|x|$ |", '<td><span data-tex="|x|"></span></td>'),
        ("> $a +\n> b$", 'data-tex="a +\nb"'),
        (r"$$a, \qquad b$$", '<span data-tex="a,"></span><span data-tex="b"></span>'),
        (r"$$\left( a \qquad b \right)$$", r'data-tex="\left( a \qquad b \right)"'),
        ("[on](03_primal.ipynb#Why-1)", 'href="03_primal.html#Why-1"'),
        ("[out](https://example.invalid/a.ipynb)", 'href="https://example.invalid/a.ipynb"'),
        ("```python\nx\n```", '<pre><code class="language-python"><span class="n">x</span>'),
        ("```text\n<b>$x$\n```", '<code class="language-text">&lt;b&gt;$x$'),
        (r"\begin{align}a \\ b\end{align}", r'"displayed"><span data-tex="\begin{align*}a \\ b\end{align*}"'),
        ("## Why 1", '<h2 id="Why-1">'),
    ],
)
def test_markdown(text, expected):
    assert expected in to_html(text)


def test_slides_come_from_the_tags_alone():
    cells = [
        tagged("question", "# 01 · A\n\n**Why?**"),
        new_markdown_cell("prose"),
        tagged("predict", "guess"),
        tagged("live", "first()", new_code_cell),
        new_markdown_cell("try"),
        tagged("answer", "<details>\n<summary>Seen</summary>so</details>"),
        new_markdown_cell("more prose"),
        tagged("key", "formula"),
        tagged("live", "second()", new_code_cell),
        tagged("concept", "quiz"),
        tagged("remember", "this"),
    ]
    assert [tuple(vars(slide).values())[:5] for slide in slides(Lesson("01_a", "01 · A", "Why?", cells))] == [
        ("question", "Why?", 0, "", ""),
        ("live", "guess", 4, "try", "so"),
        ("key", "formula", 0, "", ""),
        ("live", "", 9, "", ""),
        ("remember", "this", 0, "", ""),
    ]


def test_tags_name_a_deck_in_any_notebook():
    def lesson(name, *tags):
        return Lesson(name, name, "", [tagged(tag, f"## {name} {k}\n\nWords.") for k, tag in enumerate(tags)])

    lessons = [lesson("a", "deck-week-1", "deck-b"), lesson("b", "deck-../x"), lesson("c", "other", "deck-week-1")]
    decks = plans(lessons)
    assert set(decks) == {"week-1", "b"}
    assert [place.slide.text[:6] or place.lesson.name for place in decks["week-1"]] == ["a", "## a 0", "c", "## c 1"]
    assert choose(lessons, "week-1") == "deck-week-1.html"


@pytest.mark.parametrize("wanted", ["2", "02", "Margin", "02_margin", "notebooks/02_margin.ipynb"])
def test_a_lesson_has_many_names(wanted):
    assert choose([read_lesson(path) for path in find_lessons()[:4]], wanted) == "02_margin.html"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["99"], "02_margin"), (["kernel"], "several"), (["nothing"], "not a lesson"), (["--port", "70000"], "no port")],
)
def test_present_explains_a_bad_request(capsys, arguments, words):
    assert main(["present", "--no-browser", *arguments]) == 1
    assert words in capsys.readouterr().err


def test_present_explains_a_busy_port(capsys):
    with socket.create_server(("127.0.0.1", 0)) as rival:
        assert main(["present", "--no-browser", "--port", str(rival.getsockname()[1])]) == 1
    assert "Leave out --port" in capsys.readouterr().err


@pytest.fixture
def export(tmp_path):
    """Exports a course of one short lesson with the given title, and returns the exit status."""
    lesson = tmp_path / "01_short.ipynb"

    def export(folder, title="Short"):
        shown = [{"image/png": "AAAA", "text/plain": "a bench"}, {"text/html": switch()}, {"text/plain": HINT}]
        outputs = [*(new_output("display_data", data) for data in shown), new_output("stream", text="<b>1</b>")]
        cells = [tagged("question", f"# 01 · {title}\n\n**Why?**"), new_code_cell("workbench()", outputs=outputs)]
        nbformat.write(new_notebook(cells=cells), lesson)
        return main(["export", str(folder), "--course", str(tmp_path)])

    return export


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_an_ordinary_widget_exports_as_its_still_and_printed_text_stays_text(export, tmp_path):
    assert export(tmp_path / "site") == 0
    page = (tmp_path / "site/01_short.html").read_text(encoding="utf-8")
    assert 'alt="a bench"' in page
    assert "&lt;b&gt;1&lt;/b&gt;" in page
    assert HINT not in page


def test_a_second_export_renews_its_own_files_and_leaves_the_rest(export, tmp_path):
    folder = tmp_path / "site"
    assert export(folder) == 0
    mine = {folder / "notes.html": b"mine", folder / "assets/mine.css": b"also mine"}
    for path, content in mine.items():
        path.write_bytes(content)
    assert export(folder, "Renamed") == 0
    assert b"Renamed" in (folder / "index.html").read_bytes()
    assert mine.items() <= contents(folder).items()


@pytest.mark.parametrize(
    ("name", "exported_before"),
    [("index.html", False), ("assets", False), (site_folder.RECORD, False), ("01_short.html", True)],
)
def test_a_file_in_the_way_stops_the_export_before_anything_is_written(export, tmp_path, capsys, name, exported_before):
    folder = tmp_path / "site"
    folder.mkdir()
    if exported_before:
        export(folder)
    (folder / name).write_bytes(b"mine")
    before = contents(folder)
    assert export(folder, "Renamed") == 1
    assert f"\n  {name}" in capsys.readouterr().err
    assert contents(folder) == before


def test_a_file_is_no_folder(export, tmp_path, capsys):
    (tmp_path / "site").write_bytes(b"mine")
    assert export(tmp_path / "site" / "inner") == 1
    assert "is a file" in capsys.readouterr().err


def test_an_interrupted_export_can_be_run_again(export, tmp_path, monkeypatch):
    write = site_folder.write_whole

    def interrupted(path, content):
        if path.name == "index.html":
            raise KeyboardInterrupt
        write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(site_folder, "write_whole", interrupted)
        assert export(tmp_path / "site") == 130
    assert export(tmp_path / "site") == 0
