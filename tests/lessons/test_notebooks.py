"""What must hold of every committed notebook, in every edition."""

import re
from functools import cache
from urllib.parse import unquote, urlsplit

import build_notebooks
import nbformat
import pytest
import record_cells
from bs4 import BeautifulSoup
from build_notebooks import NOTEBOOKS, target_of, written
from lesson_lists import stale_pages
from lesson_sources import read_course, translations
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from svmteach import lessons

BUILT = record_cells.built(NOTEBOOKS)
SOURCES = sorted(NOTEBOOKS.glob("source/*.md"))
SOURCE_OF = {target_of(source): source for source in SOURCES + translations(NOTEBOOKS / "source")}
MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin, double_inline=True)
CODE = re.compile(r"(`+).*?\1", re.DOTALL)
MATH = re.compile(r"(?<!\\)(\$\$?).+?(?<!\\)\1", re.DOTALL)
MACHINE_PATH = re.compile(
    r"(?<![\w.~/<])/(home|root|Users|tmp|var|usr|opt|private)/|\b[A-Z]:\\Users\\|site-packages|ipykernel_\d"
)

each_notebook = pytest.mark.parametrize("path", BUILT, ids=lambda path: path.relative_to(NOTEBOOKS).as_posix())


@cache
def read(path):
    return nbformat.read(path, as_version=4)


def cells(path, kind):
    return [cell for cell in read(path).cells if cell.cell_type == kind]


def page(path):
    """The notebook's prose as HTML."""
    return BeautifulSoup("".join(MARKDOWN.render(cell.source) for cell in cells(path, "markdown")), "html.parser")


@cache
def anchors(path):
    """Only cells that are named after a heading: the others are numbered, and move when a lesson is edited."""
    return {f"cell-id={cell.id}" for cell in read(path).cells if not cell.id.startswith("cell-")}


def test_every_source_has_its_notebook_and_no_notebook_lacks_a_source():
    assert SOURCES
    assert BUILT == sorted(SOURCE_OF), "run `make notebooks`"


def test_every_lessons_folder_is_named_after_its_source():
    folders = {path.parent.name for path in NOTEBOOKS.parent.glob("svmteach/lessons/*/*.py")}
    assert folders
    assert folders <= {f"l{path.stem}" for path in SOURCES}


def test_the_lists_in_the_docs_are_up_to_date():
    assert list(stale_pages(NOTEBOOKS.parent)) == [], "run `make notebooks`"


def test_a_lessons_header_has_notes_on_each_of_its_figures_and_no_others():
    figures = {name: set(module.__all__) for name, module in lessons.parts("figures").items()}
    for source in read_course(NOTEBOOKS / "source"):
        assert {notes.figure for notes in source.demonstrations} == figures.get(source.path.stem, set())


@each_notebook
def test_cells_match_the_source(path):
    source = build_notebooks.read(SOURCE_OF[path])
    assert written(read(path)) == written(source), "edit notebooks/source, then run `make notebooks`"


@each_notebook
def test_every_cell_ran_once_in_order_without_complaint(path):
    for count, cell in enumerate(cells(path, "code"), start=1):
        assert cell.execution_count == count
        build_notebooks.refuse_complaints(cell)


@each_notebook
def test_no_widget_state(path):
    assert read(path).metadata == build_notebooks.METADATA
    assert "application/vnd.jupyter.widget" not in path.read_text(encoding="utf-8")


@each_notebook
def test_no_machine_paths(path):
    for cell in read(path).cells:
        texts = [cell.source]
        for output in cell.get("outputs", []):
            texts.append(output.get("text", ""))
            texts += [text for kind, text in output.get("data", {}).items() if kind.startswith("text/")]
        shown = "\n".join(texts)
        assert not MACHINE_PATH.search(shown), cell.id
        assert str(NOTEBOOKS.parent / "svmteach") not in shown, cell.id


@each_notebook
def test_nothing_is_hidden_from_nbval(path):
    for cell in cells(path, "code"):
        markers = " ".join([cell.source, *cell.metadata.get("tags", [])])
        assert not re.search(r"nbval[-_]|pytest_validate|raises-exception|skip-execution", markers, re.I), cell.id


@each_notebook
def test_mathematics_is_set_off_by_dollars_only(path):
    for cell in cells(path, "markdown"):
        assert "```math" not in cell.source, cell.id
        prose = MATH.sub("", CODE.sub("", cell.source))
        assert not re.findall(r"\\[(\[].*|\\begin\{.*|(?<!\\)\$.*", prose), cell.id


@each_notebook
def test_relative_links_work_in_a_learners_copy(path):
    """That copy holds the notebooks and nothing else."""
    for element in page(path).select("[href], [src]"):
        link = urlsplit(element.get("href") or element["src"])
        if link.scheme:
            continue
        target = path.parent / (unquote(link.path) or path.name)
        assert target in BUILT and target.parent == path.parent, link.geturl()
        assert not link.fragment or unquote(link.fragment) in anchors(target), link.geturl()


ALONE = [
    pytest.param(cell.source, id=f"{path.stem} {cell.id}")
    for path in SOURCES
    for cell in build_notebooks.read(path).cells
    if cell.cell_type == "code" and re.search(r"\b(explorers|exercises|workbench)\.", cell.source)
]


@pytest.mark.parametrize("cell", ALONE)
def test_a_live_or_exercise_cell_runs_alone(cell, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(cell, names)
    assert names.keys() & {"explorers", "exercises", "workbench"}
