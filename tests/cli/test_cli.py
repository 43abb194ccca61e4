"""The command line, short of starting JupyterLab."""

import os
import subprocess
import sys

import pytest

import svmteach
from svmteach.classroom import course
from svmteach.cli import commands, main

FIRST = "00_start_here.ipynb"


@pytest.fixture
def opened(home, tmp_path, monkeypatch):
    """The lesson and options of each call to JupyterLab."""
    calls = []
    monkeypatch.setattr(commands, "open_lab", lambda lesson, options: calls.append((lesson, options)))
    monkeypatch.chdir(tmp_path)
    return calls


@pytest.mark.parametrize(
    ("command", "folder", "options"),
    [
        ("", "home/svmteach-lessons", []),
        ("lab", "home/svmteach-lessons", []),
        ("--no-browser", "home/svmteach-lessons", ["--no-browser"]),
        ("lab --port 8890", "home/svmteach-lessons", ["--port=8890"]),
        ("lab ~/svm", "home/svm", []),
        ("lab ~draft", "~draft", []),
        ("lab --no-browser here", "here", ["--no-browser"]),
        ("lab --port 8890 here", "here", ["--port=8890"]),
        ("lab --port=8890 here", "here", ["--port=8890"]),
        ("lab here --custom-css --ip ::1", "here", ["--custom-css", "--ip=::1"]),
    ],
)
def test_lab_copies_then_opens_the_first_lesson(opened, tmp_path, command, folder, options):
    assert main(command.split()) == 0
    assert opened == [(tmp_path / folder / FIRST, options)]
    assert (tmp_path / folder / FIRST).is_file()


def test_copy_only_copies(opened, tmp_path):
    assert main(["copy", "here"]) == 0
    assert opened == []
    for lesson in course.find_lessons():
        assert (tmp_path / "here" / lesson.name).read_bytes() == lesson.read_bytes()


def test_it_says_when_a_newer_lesson_exists_and_how_to_get_it(tmp_path, monkeypatch, capsys):
    original, folder = tmp_path / FIRST, tmp_path / "mine"
    monkeypatch.setattr(commands, "find_lessons", lambda course: [original])
    original.write_bytes(b'{"cells": []}')
    main(["copy", str(folder)])
    (folder / FIRST).write_bytes(b"my work")
    capsys.readouterr()

    main(["copy", str(folder)])
    assert capsys.readouterr().out == f"Your lessons are in {folder}\n"

    original.write_bytes(b'{"cells": [{"source": "better"}]}')
    assert main(["copy", str(folder)]) == 0
    said = capsys.readouterr().out
    assert "A newer edition" in said
    assert FIRST in said
    assert "rename yours and run this command again" in said


@pytest.mark.parametrize("arguments", [["copy"], ["copy", ""], ["copy", "a", "--port=1"], ["lab", "a", "b"], ["lba"]])
def test_a_wrong_command_shows_the_usage_and_writes_nothing(opened, tmp_path, capsys, arguments):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert "usage: svmteach" in capsys.readouterr().err
    assert [path.name for path in tmp_path.rglob("*")] == ["home"]


def test_an_error_is_one_sentence_and_opens_nothing(opened, tmp_path, capsys):
    (tmp_path / "notes.txt").touch()
    assert main(["lab", "notes.txt"]) == 1
    assert capsys.readouterr().err.startswith(f"svmteach: {tmp_path / 'notes.txt'} is a file.")
    assert opened == []


def test_an_install_without_lessons_says_so(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(course, "PACKAGE", tmp_path / "svmteach")
    assert main(["copy", str(tmp_path)]) == 1
    assert "Install svmteach again" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("command", "expected"),
    [("--version", f"svmteach {svmteach.__version__}\n"), ("--help", "copy"), ("lab --help", "--no-browser")],
)
def test_version_and_help(capsys, command, expected):
    with pytest.raises(SystemExit, match="0"):
        main(command.split())
    assert expected in capsys.readouterr().out


def test_copying_imports_nothing_slow(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "svmteach", "copy", tmp_path]
    log = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "svmteach.cli" in imported
    assert not imported & {"numpy", "scipy", "sklearn", "matplotlib", "jupyterlab", "jupyter_server", "IPython"}


@pytest.mark.parametrize(
    "locale", [{"LC_ALL": "C", "PYTHONUTF8": "0"}, {"PYTHONIOENCODING": "cp1252"}, {"PYTHONIOENCODING": "gbk"}], ids=str
)
def test_a_console_that_is_not_utf8(tmp_path, locale):
    folder = tmp_path / "我的 课程 한글"
    command = [sys.executable, "-m", "svmteach", "copy", folder]
    result = subprocess.run(command, env={**os.environ, **locale}, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
    assert (folder / FIRST).read_bytes() == course.find_lessons()[0].read_bytes()


@pytest.mark.parametrize("command", ["grade work", "homework out --seed 1"])
@pytest.mark.parametrize("lessons", ["05 06", "5, 6"])
def test_lessons_with_spaces_between_them(capsys, command, lessons):
    with pytest.raises(SystemExit, match="2"):
        main(f"{command} --lessons {lessons}".split())
    assert "--lessons 05,06" in capsys.readouterr().err
