"""A lecturer's course: what is handed out, what a learner's folder remembers, the checks, and the marks."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest
from handins import rows_of, write
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from svmteach import exercises
from svmteach.checker import survey
from svmteach.checker.sealed import seal, unseal
from svmteach.checker.verdicts import judge
from svmteach.classroom.course import find_lessons
from svmteach.classroom.pages.lesson import read_course
from svmteach.classroom.slides.deck import slides
from svmteach.cli import commands, main
from svmteach.lessons.catalogue import catalogue
from svmteach.live import LiveFigure

IMPORTS = "import numpy as np\nfrom svmteach import exercises\n"
USE = f"{IMPORTS}double, signed_distances = exercises.use('double', 'signed_distances')"
OPEN = f"""{IMPORTS}
@exercises.exercise(cases=[1, 2.5])
def double(x): return 2 * x
"""
PRIVATE = f"""{IMPORTS}
@exercises.exercise(cases=[([1, 2],)], further_cases=[[77]], mistakes={{"Twice only.": double}}, reasoning="Hush.")
def both(x, by=1):
    return double(double(x)), by
"""


def lesson(*cells):
    """A cell that starts with a # is Markdown."""
    made = [new_markdown_cell(cell) if cell.startswith("#") else new_code_cell(cell) for cell in cells]
    return nbformat.writes(new_notebook(cells=made))


def stub(name, body="...", parameters="x"):
    return f"{IMPORTS}def {name}({parameters}):\n    {body}\nexercises.check({name})"


def names(folder):
    return sorted(path.relative_to(folder).as_posix() for path in Path(folder).rglob("[!.]*.*"))


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(commands, "open_lab", lambda *_: None)
    files = {
        "1_sums.ipynb": lesson("# Sums", stub("double"), "import tools\nopen('data/a.csv')"),
        "week two.ipynb": lesson("# Two", USE, stub("both"), stub("feet", parameters="w, b, X")),
        "course_exercises.py": OPEN,
        "private_exercises.py": PRIVATE,
        "tools.py": "import math, deeper as d",
        "deeper.py": "'private_exercises.py'",
    }
    return write(tmp_path / "mine", files | dict.fromkeys(["data/a.csv", "marks.csv", "answers.py"], ""))


@pytest.fixture
def work(mine, monkeypatch):
    """In a learner's folder, a function that runs code and returns the last card."""
    assert main(["copy", "work", "--course", "mine"]) == 0
    monkeypatch.chdir("work")
    cards, known = [], {"exercises": exercises}
    monkeypatch.setattr(exercises, "display", cards.append)
    return lambda code: exec(code, known) or repr(cards[-1])


def test_only_what_the_notebooks_need_is_handed_out(mine):
    assert main(["copy", "out", "--course", "mine"]) == 0
    assert set(names(mine)) - set(names("out")) == {"answers.py", "marks.csv", "private_exercises.py"}
    checks = Path("out/course_checks.json").read_text(encoding="utf-8")
    assert "Twice only." in checks and not any(secret in checks for secret in ("77", "Hush", "double"))


def test_a_spare_copy_is_not_handed_out_in_silence(mine, capsys):
    write(mine, {"1_sums-Copy1.ipynb": lesson("# Sums")})
    assert main(["copy", "out", "--course", "mine"]) == 0
    assert "from this folder:\n  1_sums-Copy1.ipynb\n" in capsys.readouterr().out


def test_a_learner_has_the_checks_but_not_the_private_solution(work):
    assert "part 1 of your answer" in work(stub("both", "return 3 * x, 1"))
    assert "Twice only." in work(stub("both", "return 2 * x"))
    assert "private" in work("exercises.solution('both')")
    assert "no hints" in work("exercises.hint('both')")
    assert "def double(x):\n    return 2 * x" in work("exercises.solution('double')")
    assert "private" in work("both = exercises.use('both')")
    with pytest.raises(LookupError, match="Make yours pass"):
        work("both(5)")
    assert "passed, on all 1 inputs" in work(stub("both", "return 4 * x, 1"))
    assert "the course's, since no lesson here sets it" in work("exercises.use('signed_distances')")


def test_use_and_progress_follow_the_folder(work, monkeypatch):
    monkeypatch.setattr(survey, "SECONDS", 120)
    write(Path(), {"week two.ipynb": lesson("# Two", stub("both", "return 4 * x, 1"))})
    assert "yours, from week two.ipynb" in work("exercises.use('both')")
    assert work("exercises.progress()").startswith("1 of 2 exercises passed.\nGo on to lesson 01 · Sums")


@pytest.mark.parametrize("name", ["feet", "primal_qp", "elect", "recall_and_precision"])
def test_a_sealed_exercise_gives_the_same_diagnoses(name):
    exercise = replace(catalogue()[name], objection=None, essence=None)
    (sealed,) = unseal(seal([exercise]))
    for function in exercise.solution, *exercise.mistakes.values(), lambda *_: 0:
        theirs, ours = judge(sealed, function), judge(exercise, function)
        assert (theirs.status, theirs.diagnosis) == (ours.status, ours.diagnosis)


def test_our_notebooks_set_our_exercises_in_their_order():
    found = [(one.name, one.lesson) for one in catalogue(find_lessons()[0].parent).assigned.values()]
    built = {path.name[:2] for path in find_lessons()}
    assert found == [(one.name, one.lesson) for one in catalogue().values() if one.lesson in built]


def test_a_second_version_loses_no_work(mine, capsys):
    main(["copy", "work", "--course", "mine"])
    ours = {"1_sums.ipynb": lesson("my work"), "data/a.csv": "my rows"}
    write(Path("work"), ours)
    write(mine, {"1_sums.ipynb": lesson("'data/a.csv'", stub("double")), "data/a.csv": "new", "2_more.ipynb": lesson()})
    (mine / "week two.ipynb").unlink()
    (mine / "private_exercises.py").unlink()
    capsys.readouterr()
    assert main(["lab", "work"]) == 0
    assert {name: Path("work", name).read_text(encoding="utf-8") for name in ours} == ours
    said = capsys.readouterr().out
    assert "Copied:\n  2_more.ipynb" in said and "kept:\n  1_sums.ipynb\n  data/a.csv" in said
    assert "no longer in the course" in said and Path("work/week two.ipynb").exists()
    assert not Path("work/course_checks.json").exists()


@pytest.mark.parametrize("lost", ["mine", "work/.svmteach.json"])
def test_our_lessons_never_go_into_a_copy_of_another_course(mine, lost):
    main(["lab", "--no-browser", "--course", "mine", "work"])
    stored, before = json.loads(Path("work/.svmteach.json").read_bytes()), names("work")
    assert (stored["format"], stored["course"]) == (1, str(mine))
    Path(lost).rename("elsewhere")
    assert main(["lab", "work"]) == 0
    assert names("work") == before


def test_a_deleted_lesson_comes_back_until_the_folder_is_a_course(mine, capsys):
    main(["copy", "ours"])
    for command, back in ("lab ours", True), ("lab ours --course=ours", False), ("lab ours", False):
        Path("ours/02_margin.ipynb").unlink(missing_ok=True)
        assert main(command.split()) == 0
        assert Path("ours/02_margin.ipynb").exists() == back == ("--course" in capsys.readouterr().out)
    assert main(["lab", str(Path("ours").rename("moved"))]) == 0
    assert not Path("moved/02_margin.ipynb").exists()


def test_marks_come_from_the_lecturers_checks(mine):
    main(["copy", "class/ann", "--course", "mine", "--solutions"])
    main(["copy", "class/ben", "--course", "mine"])
    tampered = {
        "course_exercises.py": OPEN.replace("2 * x", "0"),
        "1_sums.ipynb": lesson("import course_exercises", stub("double", "return 0")),
        "week two.ipynb": lesson(stub("both", "return [4, 8], 1")),
    }
    write(Path("class/ben"), tampered)
    write(
        Path("class/cat"),
        {"x.ipynb": lesson("import tools\nopen('data/a.csv')\nk = 2", stub("double", "return k * x"))},
    )
    rows, _ = rows_of(Path("class").absolute(), "--course", mine)
    assert list(rows["ann"])[3:-1] == ["01 double", "week two both", "week two feet"]
    assert [rows[name]["passed"] for name in ("ann", "ben", "cat")] == ["3", "0", "1"]
    assert "cell" not in rows["cat"]["notes"]
    assert "both: wrong: It passes the learner's own check" in rows["ben"]["notes"]
    assert "double: wrong: The values differ" in rows["ben"]["notes"]


def test_check_names_each_fault_by_file_and_cell(tmp_path, capsys):
    more = """
@exercises.exercise(cases=[1], mistakes={"Squared.": lambda x: x * x, "Two.": lambda x, y: x})
def same(x): return helper(x)
def helper(x): return x
@exercises.exercise(cases=[0])
def inverse(x): return 1 / x
@exercises.exercise(cases=[0])
def spare(x): return x
"""
    links = (
        "# A\n[ours](03_primal.ipynb) [typo](03_primel.ipynb) ![](a.png) [here](#A) [no](#B) [web](https://a.invalid)"
    )
    cells = links, stub("double", "return x + x"), stub("same"), stub("inverse"), "open('da' + 'ta')", stub("double")
    files = {"1_a.ipynb": lesson(*cells[:5]), "2_b.ipynb": lesson(cells[5]), "3_c.ipynb": "{", "data": ""}
    assert main(["check", str(write(tmp_path, files | {"course_exercises.py": OPEN + more}))]) == 1
    expected = [
        "3_c.ipynb is damaged",
        "course_exercises.py: No notebook sets spare",
        "1_a.ipynb, cell 1: It links to 03_primel.ipynb",
        "1_a.ipynb, cell 1: It links to B, which is no section",
        "1_a.ipynb, cell 1: It links to a.png",
        "1_a.ipynb, cell 2: The stub of double passes",
        '1_a.ipynb, cell 3: A mistake of same cannot be called: "Two."',
        '1_a.ipynb, cell 3: A mistake passes the check of same: "Squared."',
        "1_a.ipynb, cell 3: The solution to same does not pass in this cell",
        "course_exercises.py, line 11: ZeroDivisionError",
        "1_a.ipynb, cell 5: It raised FileNotFoundError",
        "2_b.ipynb, cell 1: double is set in 1_a.ipynb already",
    ]
    for words, line in zip(expected, capsys.readouterr().out.splitlines(), strict=True):
        assert words in line


@pytest.mark.parametrize(
    ("private", "said"),
    [
        ("x = (", "SyntaxError"),
        ("\n\nnp.zeros(1)", "private_exercises.py, line 3: NameError"),
        (OPEN, "double is in both"),
        (PRIVATE.replace("[([1, 2],)]", "[]"), "needs inputs"),
        (PRIVATE.replace("by=1", "by=abs"), "only numbers, text and arrays"),
        (PRIVATE.replace("reasoning", "objection"), "cannot be private"),
        (PRIVATE.replace("return ", ""), "returns None"),
        (PRIVATE.replace("([1, 2],)", "(1, 2, 3)"), "does not fit both(x, by)"),
        (PRIVATE.replace(": double}", "}"), "its words and a function"),
    ],
)
def test_a_faulty_file_of_exercises_is_explained_and_nothing_is_handed_out(mine, capsys, private, said):
    write(mine, {"private_exercises.py": private})
    assert main(["copy", "out", "--course", "mine"]) == 1
    assert said in capsys.readouterr().err
    assert not Path("out").exists()


def test_an_edit_to_the_exercises_counts_at_once(mine, work, monkeypatch):
    monkeypatch.chdir(mine)
    assert "passed" in work(stub("double", "return 2 * x"))
    write(mine, {"course_exercises.py": OPEN.replace("2 * x", "x + 100")})
    assert "not right yet" in work(stub("double", "return 2 * x"))
    assert "private" in work("exercises.solution('both')")


@pytest.mark.parametrize("private", [True, False])
def test_swapped_folders_leave_the_course_alone(mine, capsys, private):
    if not private:
        (mine / "private_exercises.py").unlink()
    main(["copy", "out", "--course", "mine"])
    if private:
        Path("out/.svmteach.json").unlink()
    before = set(mine.rglob("*"))
    assert main(["copy", "mine", "--course", "out"]) == 1
    assert "after --course" in capsys.readouterr().err and set(mine.rglob("*")) == before


def test_the_check_may_stand_in_a_later_cell(mine):
    example, blank = "def double(x):\n    return 'an example'", "def double(x):\n    raise NotImplementedError"
    write(mine, {"1_sums.ipynb": lesson(IMPORTS, example, blank, "# Try it", "exercises.check(double)")})
    assert catalogue(mine)["double"].lesson == "01"
    assert main(["copy", "solved", "--course", "mine", "--solutions"]) == 0
    cells = nbformat.read("solved/1_sums.ipynb", 4).cells
    assert [cell.source for cell in cells[1:3]] == [example, "def double(x):\n    return 2 * x"]


def test_grading_without_the_course_says_so(mine, capsys):
    write(Path("class/ann"), {"1_sums.ipynb": lesson(stub("double"))})
    assert main(["grade", "class"]) == 0
    assert "do not set double. For a course of your own, give its folder to --course" in capsys.readouterr().out


def test_a_stub_with_no_tag_gets_no_slide(mine):
    write(
        mine,
        {"1_sums.ipynb": lesson("# Sums\nAdd.", stub("double"), "exercises.check(double)"), "week two.ipynb": lesson()},
    )
    assert [slide.kind for slide in slides(read_course(mine)[0])] == ["question", "key"]


def test_a_figure_that_update_draws_has_room_for_its_labels():
    live = LiveFigure("A line.")
    ax = live.figure.add_subplot()
    with pytest.raises(ValueError, match="cannot move"):
        live.slider("t", "t", 0, 0.4, 0.2, step=1)
    live.start(lambda: (ax.clear(), ax.plot([1, 2]), ax.set(title="Title", xlabel="x")))
    assert 0 <= ax.get_tightbbox().y0 < ax.get_tightbbox().y1 <= live.size[1]


@pytest.mark.parametrize(
    ("numbers", "first"), [((0.1, 2, 0.5), [0.1, 0.2]), ((0, 1, 0.5), [0, 0.1]), ((1, 4, 3), [1, 2])]
)
def test_a_slider_with_no_step_gets_one_that_suits_it(numbers, first):
    stops = list(LiveFigure("A line.").slider("t", "t", *numbers).stops)
    assert stops[:2] == first and stops[-1] == numbers[1]


def test_homework_follows_a_renumbered_lesson(tmp_path):
    shutil.copy(find_lessons()[5], tmp_path / "01_slack.ipynb")
    assert main(["homework", str(tmp_path / "out"), "--seed", "1", "--course", str(tmp_path)]) == 0
    assert names(tmp_path / "out") == ["keys/01_slack_key.html", "sheets/01_slack.html"]
    assert "Homework 01 · " in (tmp_path / "out/sheets/01_slack.html").read_text(encoding="utf-8")
