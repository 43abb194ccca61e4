"""Learners keep their notebooks, so those of a release must run and grade as they did then."""

import ast
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
import record_cells
from handins import marks, notebook, remarks, rows_of, syllabus, write

from svmteach import exercises
from svmteach._language import languages, speaking
from svmteach.checker import ipynb
from svmteach.checker.cards import width
from svmteach.classroom.course import find_lessons, our_lessons
from svmteach.classroom.grading import kernel, known
from svmteach.classroom.grading.plan import plan
from svmteach.cli.editions import solve

RELEASED = json.loads((Path(__file__).parent / "released" / "0.1.0.json").read_bytes())
MARGIN = "02_margin.ipynb"


def copy_of(name, solved=lambda source: False, edit=lambda source: source, **metadata):
    cells = [
        {
            "source": edit(cell["solved"] if "solved" in cell and solved(cell["source"]) else cell["source"]),
            "metadata": {"tags": cell.get("tags", [])},
        }
        for cell in RELEASED[name]
    ]
    return notebook(*cells, **metadata)


def answered():
    """The solved edition, and a learner who has done some exercises, some of them wrongly."""
    files = {f"solved/{name}": copy_of(name, bool, svmteach=ipynb.SOLVED) for name in RELEASED}
    files["partly/02_margin.ipynb"] = copy_of(
        "02_margin.ipynb",
        lambda source: "def margin_of" not in source,
        lambda source: source.replace("return (X @ w + b) / np.linalg.norm(w)", "return X @ w + b"),
    )
    files["partly/08_kernels.ipynb"] = copy_of(
        "08_kernels.ipynb",
        lambda source: "def svm_scores" in source or "def could_be_gram" in source,
        lambda source: source.replace("eigvalsh(K).min()", "eigvalsh(k).min()").replace("bills, 1.0", "bills, 2.0"),
    )
    files["partly/05_slack.ipynb"] = copy_of("05_slack.ipynb")
    return files


def with_slips(solved, code):
    """One wrong answer, which sets a language even while it is checked, and a cell that raises."""
    right = "return (X @ w + b) / np.linalg.norm(w)"
    cells = [cell.source for cell in ipynb.parse(solved, Path()).cells]
    wrong = (cell.replace(right, f"svmteach.set_language({code!r}); return X @ w + b") for cell in cells)
    return notebook(*wrong, "from svmteach import set_language\nset_language('中文')\n1 / 0")


def what_is_run(content):
    steps = plan(ipynb.parse(content, Path()), syllabus().cells, syllabus().catalogue)
    return [replace(step, cell=0) for step in steps]


@pytest.fixture(scope="module")
def changed():
    """Today's solved lessons, less those of which the grader would run just what it runs of the released one."""
    today = {path.name: solve(path.read_bytes(), syllabus().catalogue) for path in find_lessons()}
    released = {name: what_is_run(copy_of(name, bool)) for name in RELEASED}
    return {name: content for name, content in today.items() if what_is_run(content) != released.get(name)}


def code_of(content):
    """What the grader would run, less comments, docstrings and the choice of language."""
    trees = [ast.parse(step.source) for step in what_is_run(content)]
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            del node.body[0]
    return [code for code in map(ast.unparse, trees) if not re.match(r"import svmteach$|svmteach.set_language", code)]


@pytest.fixture(scope="module")
def translated():
    """The solved Chinese lessons: 02, and any of which the grader would run other code than of the English one."""
    english = {path.name: code_of(solve(path.read_bytes(), syllabus().catalogue)) for path in find_lessons()}
    with speaking("zh"):
        chinese = {path.name: solve(path.read_bytes(), syllabus().catalogue) for path in find_lessons()}
    return {name: content for name, content in chinese.items() if name == MARGIN or code_of(content) != english[name]}


@pytest.fixture(scope="module")
def rows(tmp_path_factory, changed, translated):
    files = answered() | {f"today/{name}": content for name, content in changed.items()}
    files |= {f"王芳/{name.replace('.', ' - 副本.')}": content for name, content in translated.items()}
    files[f"李明/{MARGIN}"] = with_slips(translated[MARGIN], "zh")
    return rows_of(write(tmp_path_factory.mktemp("released") / "class", files))[0]


def test_the_solved_edition_gets_full_marks(rows):
    assert rows["solved"]["passed"] == "41"
    lessons = [name for name in RELEASED if "01" < name < "13"]
    assert rows["solved"]["notes"].split("; ")[0] == f"from the solved edition: {', '.join(lessons)}"
    assert ": cell " not in rows["solved"]["notes"]


@pytest.mark.parametrize("lesson", sorted(syllabus().catalogue.lessons))
def test_so_does_todays(rows, changed, lesson):
    row = rows["today" if any(name.startswith(lesson) for name in changed) else "solved"]
    assert set(marks(row, lesson)) == {"1"}
    assert ": cell " not in row["notes"]


def test_so_does_the_chinese_one(rows, translated):
    assert {mark for name in translated for mark in marks(rows["王芳"], name[:2])} == {"1"}
    assert ": cell " not in rows["王芳"]["notes"]


def test_the_report_is_in_the_lecturers_language_and_the_marks_are_the_same(rows, translated, tmp_path):
    english = rows["李明"]
    assert remarks(english)[0] == remarks(rows["partly"])[0]
    assert "raised ZeroDivisionError" in english["notes"]

    folder = write(tmp_path / "李明", {MARGIN: with_slips(translated[MARGIN], "en")})
    found, said = rows_of(folder, "--language", "zh", "--lessons", "02")
    assert marks(found["李明"], "02") == marks(english, "02") == "0111"
    assert found["李明"].keys() <= english.keys()
    assert re.match("02 signed_distances: wrong: [\u4e00-\u9fff]", remarks(found["李明"])[0])
    assert "抛出了 ZeroDivisionError" in said and "wrong" not in said
    heading, row = said.splitlines()[-4:-2]
    assert width(heading) == width(row) and heading.startswith("学生")


@pytest.mark.parametrize(("edition", "report"), [("zh", "en"), ("en", "zh")])
def test_an_untouched_copy_in_the_other_language_gets_none(tmp_path, monkeypatch, edition, report):
    monkeypatch.delattr(kernel, "AsyncKernelManager")
    folder = write(tmp_path / "ann", {path.name: path.read_bytes() for path in our_lessons(edition)})
    row = rows_of(folder, "--language", report)[0]["ann"]
    assert (row["passed"], row["out of"], row["notes"]) == ("0", str(len(syllabus().catalogue)), "")


def test_a_partly_answered_copy_gets_the_marks_that_it_got(rows):
    assert [marks(rows["partly"], lesson) for lesson in ("02", "05", "08")] == ["0101", "0000", "0001"]
    assert rows["partly"]["passed"] == "3"
    said = [remark.split(":")[:2] for remark in remarks(rows["partly"])]
    assert said[:2] == [["02 signed_distances", " wrong"], ["08 could_be_gram", " error"]]
    assert [remark[0] for remark in said[2:]] == ["missing, and counted as not passed"]


def test_an_untouched_copy_starts_no_kernel(tmp_path, monkeypatch):
    monkeypatch.delattr(kernel, "AsyncKernelManager")
    row = rows_of(write(tmp_path / "ann", {name: copy_of(name) for name in RELEASED}))[0]["ann"]
    assert (row["passed"], row["notes"]) == ("0", "")


@pytest.mark.parametrize("name", RELEASED)
def test_every_cell_still_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, cards = {}, []
    monkeypatch.setattr(exercises, "display", cards.append)
    for cell in RELEASED[name]:
        exec(cell["source"], names)
    stubs = sum("exercise" in cell.get("tags", []) for cell in RELEASED[name])
    assert sum("not attempted" in repr(card) for card in cards) == stubs


def test_the_grader_has_a_record_of_every_built_cell():
    recorded = known.LessonCells([]).digests
    lessons = [path for code in languages() for path in our_lessons(code)]
    assert known.LessonCells(lessons).digests == recorded, "run `python tools/record_cells.py`"


def test_the_record_only_grows(tmp_path, monkeypatch):
    write(tmp_path, {"record": "", "old.ipynb": notebook("x = 1"), "new.ipynb": notebook("x = 2\n")})
    monkeypatch.setattr(known, "RECORD", tmp_path / "record")
    for name in "old.ipynb", "new.ipynb":
        record_cells.main([str(tmp_path / name)])
    assert [f"x = {k}" in known.LessonCells([]) for k in (1, 2, 3)] == [True, True, False]
