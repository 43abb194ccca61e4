"""A folder of lessons is in one language, which the commands keep to and speak."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from handins import notebook, write

from svmteach.classroom import course
from svmteach.cli import commands, main

FIRST, MARGIN, RECORD = "00_start_here.ipynb", "02_margin.ipynb", ".svmteach.json"
OURS = {code: {path.name: path for path in course.our_lessons(code)} for code in ("en", "zh")}
EITHER_WAY = pytest.mark.parametrize(("held", "other"), [("en", "zh"), ("zh", "en")])


@pytest.fixture(autouse=True)
def opened(home, tmp_path, monkeypatch):
    """The folder of each call to JupyterLab. The course is cut down to three lessons, which is quicker."""
    for code, lessons in OURS.items():
        three = {name: lessons[name].read_bytes() for name in (FIRST, MARGIN, "05_slack.ipynb")}
        write(tmp_path / "package" / "notebooks" / code.replace("en", ""), three)
    monkeypatch.setattr(course, "PACKAGE", tmp_path / "package")
    calls = []
    monkeypatch.setattr(commands, "open_lab", lambda lesson, options: calls.append(lesson.parent))
    monkeypatch.chdir(tmp_path)
    return calls


@pytest.fixture
def run(capsys):
    def run(command, status=0):
        assert main(command.split()) == status
        return "".join(capsys.readouterr())

    return run


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def holds(folder):
    headings = (json.loads(path.read_bytes())["cells"][0]["source"][0] for path in Path(folder).glob("0[025]*"))
    (code,) = {"zh" if is_chinese(heading) else "en" for heading in headings}
    return code


def is_chinese(text):
    return bool(re.search("[\u4e00-\u9fff]", text))


@pytest.mark.parametrize("option", ["--language zh", "--language=ZH", "--language zh-CN", "--language zh_CN.UTF-8"])
def test_the_ways_to_name_a_language(run, option):
    assert is_chinese(run(f"{option} --no-browser here"))
    assert holds("here") == json.loads(Path("here", RECORD).read_bytes())["language"] == "zh"


def test_an_unknown_language_lists_the_choices(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["lab", "--language", "cn"])
    assert "Choose from en, zh" in capsys.readouterr().err


@pytest.mark.parametrize("lost", [False, True])
@pytest.mark.parametrize("command", ["lab", "copy"])
def test_a_folder_keeps_to_its_language(run, command, lost):
    run("copy here --language zh")
    Path("here", FIRST).unlink()
    if lost:
        Path("here", RECORD).unlink()
    assert is_chinese(run(f"{command} here"))
    assert holds("here") == "zh"


@EITHER_WAY
@pytest.mark.parametrize("record", [None, b'{"format": 1, "fi'])
@pytest.mark.parametrize("solved", ["", "--solutions"])
def test_neither_language_goes_where_the_other_is(run, opened, held, other, record, solved):
    run(f"copy here --language {held} {solved}")
    Path("here", FIRST).unlink()
    if record is not None:
        Path("here", RECORD).write_bytes(record)
    before = contents("here")
    for command in "copy", "lab", "copy --solutions":
        assert f"here-{other}" in run(f"{command} here --language {other}", status=1)
    assert (contents("here"), opened) == (before, [])
    run(f"copy here-{other} --language {other}")
    assert holds(f"here-{other}") == other


def test_a_released_copy_is_english(run):
    write(Path("here"), {FIRST: "hello\n", RECORD: json.dumps({"format": 1, "files": {FIRST: "5891b5"}})})
    run("copy here --language zh", status=1)
    assert not is_chinese(run("copy here"))
    assert "language" not in json.loads(Path("here", RECORD).read_bytes())


def test_one_lesson_that_sets_another_language_does_not_decide(run):
    run("copy here")
    Path("here", RECORD).unlink()
    write(Path("here"), {FIRST: notebook('svmteach.set_language("zh")')})
    assert not is_chinese(run("copy here"))


def test_other_notebooks_are_no_edition(run):
    write(Path("here"), {"01_pandas.ipynb": notebook("x = 1")})
    run("copy here --language zh")
    assert holds("here") == "zh"


def test_a_language_of_a_later_release_is_left_alone(run):
    write(Path("here"), {RECORD: '{"format": 1, "files": {}, "language": "fr"}'})
    assert "Upgrade" in run("copy here", status=1)
    assert list(contents("here")) == [RECORD]


@EITHER_WAY
def test_each_language_has_a_default_folder(run, opened, held, other):
    for options in f"--language {held}", "", f"--language {other}", f"--language {held}", "":
        run(f"lab {options}")
    assert list(map(holds, opened)) == [held, held, other, held, "en"]
    assert {folder.name for folder in opened} == {"svmteach-lessons", "svmteach-lessons-zh"}
    assert run("lab ~/svmteach-lessons-zh --language en", status=1).endswith("svmteach-lessons.\n")


@pytest.mark.parametrize("folder", ["~/svmteach-lessons-zh", "my-lessons-zh"])
def test_progress_finds_the_chinese_folder(run, folder, monkeypatch):
    monkeypatch.setattr("svmteach.checker.progress.progress_card", lambda *_: "")  # it would start a process
    run(f"copy {folder} --language zh")
    assert f"{Path(folder).name} 中的进度" in run("progress")


def test_the_usual_folder_may_be_the_chinese_one(run, opened):
    run("copy ~/svmteach-lessons --language zh")
    for options in "", "--language zh", "--language en":
        run(f"lab {options}")
    assert [folder.name.removeprefix("svmteach-lessons") for folder in opened] == ["", "", "-en"]


def test_an_update_keeps_a_learners_work(run):
    run("copy here --language zh")
    write(Path("here"), {MARGIN: "我的答案"})
    write(Path("package/notebooks/zh"), dict.fromkeys([FIRST, MARGIN], notebook("newer = 2")))
    assert "原样保留" in run("copy here")
    assert b"newer = 2" in contents("here")[FIRST]
    assert contents("here")[MARGIN].decode() == "我的答案"


def test_the_solved_edition_explains_in_chinese(run):
    run("copy here --language zh --solutions")
    solved = json.loads(Path("here", MARGIN).read_bytes())
    why = ["".join(cell["source"]) for cell in solved["cells"] if cell["metadata"].get("tags") == ["solution"]]
    assert [is_chinese(text.partition("。")[2]) for text in why] == [True] * 4
    assert solved["metadata"]["svmteach"] == {"edition": "solved"}


def test_a_course_that_starts_from_the_chinese_lessons(run):
    run("copy mine --language zh")
    run("lab mine --course mine")
    Path("mine", MARGIN).unlink()
    write(Path("mine"), {"06_mine.ipynb": notebook("x = 1")})
    assert is_chinese(run("copy handout --course mine"))
    assert is_chinese(run("lab work --course handout")) and is_chinese(run("lab work"))
    last = "".join(json.loads(Path("work/05_slack.ipynb").read_bytes())["cells"][-1]["source"])
    assert last.endswith("**下一课：** [06 · mine](06_mine.ipynb)")
    assert MARGIN not in contents("work")

    run("copy english")
    before = contents("english")
    run("copy english --course handout", status=1)
    assert contents("english") == before


def test_we_speak_any_language_around_a_lecturers_lessons(run):
    write(Path("mine"), {"1_sums.ipynb": notebook("x = 1")})
    said = [run(f"copy work {options}") for options in ("--course mine", "--language zh", "", "--language en", "")]
    assert list(map(is_chinese, said)) == [False, True, True, False, False]


def test_the_chinese_originals_are_no_place_to_work(run):
    write(Path("notebooks"), {"source/zh/00_start_here.md": ""})
    shutil.copytree("package/notebooks/zh", "notebooks/zh")
    assert "my-lessons" in run("copy notebooks/zh", status=1)


@pytest.mark.parametrize("locale", [{"LC_ALL": "C", "PYTHONUTF8": "0"}, {"PYTHONIOENCODING": "cp1252"}], ids=str)
def test_a_console_that_cannot_spell_chinese(locale):
    for options, status in ([], 0), (["--solutions"], 1):
        command = [sys.executable, "-m", "svmteach", "copy", "here", "--language", "zh", *options]
        result = subprocess.run(command, env=os.environ | locale, capture_output=True)
        assert result.returncode == status
        assert b"here" in result.stdout + result.stderr and b"Traceback" not in result.stderr
