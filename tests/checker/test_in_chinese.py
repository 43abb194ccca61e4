"""The exercises in another language: the same verdicts, no English, and no work lost by changing over."""

import ast
import contextlib
import re
from dataclasses import replace
from pathlib import Path

import build_notebooks
import numpy as np
import pytest
from bs4 import BeautifulSoup
from handins import notebook, write

from svmteach import exercises
from svmteach._language import language, speaking, tr
from svmteach._widths import width
from svmteach.checker import survey
from svmteach.checker.exercise import COMMENT
from svmteach.checker.report import report
from svmteach.checker.verdicts import Status, judge, status_of
from svmteach.lessons.catalogue import catalogue

pytestmark = pytest.mark.usefixtures("chinese")

ALL = catalogue()
each_exercise = pytest.mark.parametrize("exercise", ALL.values(), ids=list(ALL))
NAMES = {"Gram", "Nyström", "True", "False", "Python", "scikit", "learn", "winter", "ipynb"}
OPENING = 'import numpy as np\nimport svmteach\nsvmteach.set_language("{}")\n'


def english_in(card):
    """The words of four letters or more, but for code, values and names."""
    page = BeautifulSoup(card._repr_html_(), "html.parser")
    for code in page(["code", "pre"]):
        code.decompose()
    assert "`" not in page.get_text()
    return set(re.findall("[A-Za-zö]{4,}", page.get_text(" "))) - NAMES


def defined(source, name):
    exec(source, names := {"np": np})
    return names[name]


@pytest.fixture
def cards(monkeypatch, tmp_path):
    monkeypatch.setattr(exercises, "display", (shown := []).append)
    monkeypatch.setattr(exercises, "_hints_given", exercises.Counter())
    monkeypatch.chdir(tmp_path)
    return shown


@each_exercise
def test_every_verdict_is_the_same_and_in_chinese(exercise):
    exercise = replace(exercise, random=None, picture=None)  # for speed
    nonsense = [lambda *case, answer=answer: answer for answer in (0, (1, 2), [[np.nan]])]
    for function in exercise.solution, *exercise.mistakes.values(), *nonsense, lambda *case: 1 / 0:
        verdict = judge(exercise, function)
        with speaking("en"):
            assert verdict.status is status_of(exercise, function)
        assert english_in(report(exercise, verdict)) <= set(exercise.parameters)


@each_exercise
def test_each_mistake_keeps_words_of_its_own_and_all_code_is_kept(exercise):
    assert len(set(map(tr, exercise.mistakes))) == len(exercise.mistakes)
    for words in *exercise.mistakes, *exercise.hints, exercise.reasoning, exercise.on_error:
        assert set(re.findall("`.+?`", tr(words))) == set(re.findall("`.+?`", words))


@each_exercise
def test_an_untouched_stub_is_not_attempted(exercise):
    (lesson,) = build_notebooks.NOTEBOOKS.glob(f"source/zh/{exercise.lesson}_*.md")
    (stub,) = re.findall(rf"^def {exercise.name}\(.*\n(?: .*\n)+", lesson.read_text(encoding="utf-8"), re.MULTILINE)
    verdict = judge(exercise, defined(stub, exercise.name))
    assert verdict.status is Status.BLANK
    assert not english_in(report(exercise, verdict))


@each_exercise
def test_the_hints_and_the_solution_are_in_chinese_and_the_code_is_untouched(exercise, cards):
    for _ in exercise.hints:
        exercises.hint(exercise.name)
    exercises.solution(exercise.name)
    assert not any(map(english_in, cards))
    assert exercise.source in repr(cards[-1])
    assert not any(comment.isascii() for comment in COMMENT.findall(exercise.source))
    tree = ast.parse(exercise.source)
    assert not ast.get_docstring(tree.body[0]), "the stub has the docstring, in its lesson's language"
    with speaking("en"):
        assert ast.dump(tree) == ast.dump(ast.parse(exercise.source))


def test_a_card_lines_up_as_plain_text(cards):
    exercises.check(defined("def classify(w, b, X): return 0", "classify"))
    assert "\nb         -3\n" in repr(cards[0])
    assert "\n正确答案  [-1,  1]\n你的答案  0\n" in repr(cards[0])


def test_an_unknown_name_is_explained():
    with pytest.raises(ValueError, match=r"没有名为 'foot' 的练习.*'feet'"):
        exercises.hint("foot")


def lesson(code, *sources, title="02", **metadata):
    heading = {"cell_type": "markdown", "source": f"# {title}"}
    return notebook(heading, *(OPENING.format(code) + source for source in sources), **metadata)


RIGHT, BLANK = ALL["signed_distances"].source, 'def signed_distances(w, b, X):\n    """距离。"""\n    ...'


@pytest.mark.parametrize(
    ("spoken", "other", "here", "there"), [("zh", "en", "svm-zh", "svm"), ("en", "zh", "svm", "svm-zh")]
)
def test_use_finds_work_in_the_other_language_and_keeps_its_own(spoken, other, here, there, cards, tmp_path):
    write(tmp_path, {f"{here}/02_a.ipynb": lesson(spoken, BLANK), f"{there}/02_a.ipynb": lesson(other, RIGHT)})
    write(tmp_path, {"elsewhere/02_a.ipynb": lesson(spoken, BLANK)})
    for folder, source, theirs in (there, "", True), (here, "", True), (here, BLANK, True), ("elsewhere", "", False):
        with speaking(spoken), contextlib.chdir(folder):
            exec(f'{source}\nlent = exercises.use("signed_distances")', names := {"exercises": exercises})
            assert (names["lent"].choice.theirs, language()) == (theirs, spoken)
        assert (str(Path("..", there, "02_a.ipynb")) in repr(cards[-1])) is (folder == here)
    assert bool(english_in(cards[0])) is bool(english_in(cards[-1])) is (spoken == "en")


def test_a_solved_edition_next_door_is_not_the_learners_work(cards, tmp_path, monkeypatch):
    solved = lesson("en", RIGHT, svmteach={"edition": "solved"})
    write(tmp_path, {"svm/02_a.ipynb": solved, "svm-zh/02_a.ipynb": lesson("zh", BLANK)})
    monkeypatch.chdir("svm-zh")
    assert not exercises.use("signed_distances").choice.theirs


def test_progress_counts_both_folders_and_leads_to_this_one(cards, tmp_path, monkeypatch):
    monkeypatch.setattr(survey, "SECONDS", 120)
    files = {
        "svm/02_a.ipynb": lesson("en", RIGHT, title="02 · The margin"),
        "svm-zh/02_b.ipynb": lesson("zh", BLANK, "def feet(w, b, X): return X", title="02 · 间隔"),
        "svm-zh/03_c.ipynb": lesson("zh", "", title="03 · 主问题"),
        "svm-zh/04_d.ipynb": "[]",
    }
    exercises.progress(write(tmp_path, files) / "svm-zh")
    text = repr(cards[0])
    assert f"已通过 1 道，另有 1 道尝试过。\n你在 `{tmp_path / 'svm'}` 中" in text
    assert '<a href="02_b.ipynb">02 · 间隔</a>' in cards[0]._repr_html_()
    assert english_in(cards[0]) == {"JSON"}
    assert len({width(start) for start in re.findall(r"^(\d\d.*)\d / \d", text, re.MULTILINE)}) == 1
