"""Who gets a row, and what is said of each file. The notebooks are untouched, so no kernel is needed."""

import struct

import pytest
from handins import notebook, rows_of, submissions, write, zipped

from svmteach.checker import ipynb
from svmteach.classroom.course import find_lessons
from svmteach.classroom.grading import zips
from svmteach.classroom.grading.files import Kind

START, _, TWO, THREE = (notebook(*(cell.source for cell in ipynb.read(path).cells[-5:])) for path in find_lessons()[:4])
WHEN, THEN = "attempt_2026-03-01-10-00-00", "attempt_2026-03-02-09-30-00"

# The files, and how many notebooks each row has.
DOWNLOADS = {
    "canvas": (
        {
            "leeann_101_5001_02_margin.ipynb": TWO,
            "leeann_101_5002_03_primal-1.ipynb": THREE,
            "leeann_LATE_202_5003_02_margin.ipynb": TWO,
            "müllerjörg_303_5004_hw.zip": {"hw/02_margin.ipynb": TWO, "__MACOSX/hw/._02_margin.ipynb": "x"},
            "project_team_404_5005_ours.ipynb": TWO,
            "wubo_505_text.html": "",
            "LATE_anon_aB3xY_5006_02_margin.ipynb": TWO,
        },
        {"leeann (101)": 2, "leeann (202)": 1, "müllerjörg": 1, "project_team": 1, "wubo": 0, "anon_aB3xY": 1},
    ),
    "moodle's folders": (
        {
            "Ann Lee_11_assignsubmission_file_/02_margin.ipynb": TWO,
            "Ann Lee_11_assignsubmission_onlinetext_/onlinetext.html": "",
            "Ann Lee_12_assignsubmission_file/work.zip": {"foo.ipynb": TWO, "bar.ipynb": TWO},
            "王芳_13_assignsubmission_onlinetext/onlinetext.html": "",
        },
        {"Ann Lee (11)": 1, "Ann Lee (12)": 2, "王芳": 0},
    ),
    "moodle's files": (
        {
            "Ann Lee_11_assignsubmission_file_02_margin.ipynb": TWO,
            "Ann Lee_11_assignsubmission_file_03_primal.ipynb": THREE,
            "Default group_assignsubmission_file_02_margin.ipynb": TWO,
        },
        {"Ann Lee": 2, "Default group": 1},
    ),
    "blackboard": (
        {
            f"HW_2_a_lee_{WHEN}.txt": "Name: Ann Lee (a_lee)\r\nAssignment: HW_2\r\n",
            f"HW_2_a_lee_{WHEN}_02_margin.ipynb": TWO,
            f"HW_2_a_lee_{THEN}_02_margin.ipynb": TWO,
            f"HW_2_a_wu_{WHEN}_02_margin.ipynb": TWO,
            f"HW_2_a_ito_{WHEN}.txt": "Name: Aki Ito (a_ito)\n",
        },
        {"a_lee": 2, "a_wu": 1, "a_ito": 0},
    ),
    "blackboard without receipts": (
        {f"HW_2_ann_lee_{WHEN}_x.ipynb": TWO, f"HW_2_bob_lee_{WHEN}_x.ipynb": TWO},
        {"ann_lee": 1, "bob_lee": 1},
    ),
    "blackboard in another language": (
        {f"作业2_{user}_尝试_2026-03-01-10-00-00_{k}.ipynb": TWO for user in ("pb01", "pb02") for k in "ab"},
        {"pb01": 2, "pb02": 2},
    ),
    "nearly blackboard": (
        {f"02_margin_{name}_2026-03-01-10-00-00_final.ipynb": TWO for name in ("ann", "bob")},
        {"margin (ann)": 1, "margin (bob)": 1},
    ),
    "dated copies": (
        {f"{name}_02_final_2026-03-01-10-00-00_v2.ipynb": TWO for name in ("ann", "bob")},
        {"ann": 1, "bob": 1},
    ),
    "two downloads": (
        {
            "week 2.zip": {"leeann_101_5001_02_margin.ipynb": TWO, "wubo_202_5002_02_margin.ipynb": TWO},
            "week 3.zip": {"leeann_101_6001_03_primal.ipynb": THREE},
        },
        {"leeann": 2, "wubo": 1},
    ),
    "a download and a file that came by mail": (
        {"leeann_101_5001_02_margin.ipynb": TWO, "carl.ipynb": TWO, "02_margin.ipynb": TWO},
        {"leeann": 1, "carl": 1, "02_margin.ipynb": 1},
    ),
    "names and lessons": (
        {"ann_02.ipynb": TWO, "Ann03.ipynb": THREE, "bob_02_final.ipynb": TWO, "cy.pdf": "", "di.ipynb": "{"},
        {"Ann": 2, "bob": 1, "cy": 0, "di": 1},
    ),
    "names alone": ({"ann.ipynb": TWO, "bob.ipynb": THREE}, {"ann": 1, "bob": 1}),
    "namesakes": (
        {"ann.ipynb": TWO, "ann (1).ipynb": TWO, "bob.ipynb": TWO},
        {"ann.ipynb": 1, "ann (1).ipynb": 1, "bob": 1},
    ),
    "one name and none": ({"02_margin.ipynb": TWO, "02_margin_bob.ipynb": TWO}, {"02_margin.ipynb": 1, "bob": 1}),
    "one notebook and one archive": ({"ann.ipynb": TWO, "bob.rar": ""}, {"ann": 1, "bob": 0}),
    "numbers": ({"hw2_10001.ipynb": TWO, "hw2_10002.ipynb": TWO}, {"10001": 1, "10002": 1}),
    "numbered learners": ({"student_1.ipynb": TWO, "student_2.ipynb": TWO}, {"student_1": 1, "student_2": 1}),
    "nearly canvas": (
        {"cs_101_2026_ann.ipynb": TWO, "cs_101_2026_bob.ipynb": TWO},
        {"cs_101_2026_ann": 1, "cs_101_2026_bob": 1},
    ),
    "zips": (
        {"ann.zip": {"02.ipynb": TWO}, "bob.zip": {"x/02.ipynb": TWO}, "cy.zip": "x"},
        {"ann": 1, "bob": 1, "cy": 0},
    ),
    "folders": (
        {
            "ann/02_margin.ipynb": TWO,
            "ann/02_margin_by_loops.ipynb": TWO,
            "ann/data/img_1_2_a.png": "",
            "ann/data/img_2_3_a.png": "",
            "bob/old/02.ipynb": TWO,
            "bob/new/02.ipynb": TWO,
            "cy/leecy_101_5001_02_margin.ipynb": TWO,
            "cy/leecy_101_5002_02_margin-1.ipynb": TWO,
            "di/hw.7z": "",
            "ed.zip": {"02.ipynb": TWO},
        },
        {"ann": 2, "bob": 2, "cy": 2, "di": 0, "ed": 1},
    ),
    "sections": (
        {"am/ann/02.ipynb": TWO, "am/bob/02.ipynb": TWO, "pm/ann.ipynb": TWO, "pm/cy.ipynb": TWO},
        {"am/ann": 1, "am/bob": 1, "pm/ann": 1, "pm/cy": 1},
    ),
    "one learner": (
        dict.fromkeys(["02_margin.ipynb", "02_margin-Copy1.ipynb", "02_margin (1).ipynb", "Untitled.ipynb"], TWO)
        | {"03_primal.ipynb": THREE, "bishop.pdf": "", "doodles.ipynb": notebook("1"), "papers/vapnik.pdf": ""},
        {"class": 6},
    ),
    "one learner, on Chinese Windows": (
        {"02_margin.ipynb": TWO, "02_margin - 副本.ipynb": TWO, "02_margin（1）.ipynb": TWO, "第3课作业.ipynb": THREE},
        {"class": 4},
    ),
    "Chinese names, with no spaces": (
        {
            "张三第二次作业.ipynb": TWO,
            "张三作业3最终版.ipynb": THREE,
            "2026001李四_02_margin - 副本 (2).ipynb": TWO,
            "【作业】2026001李四（第3课）.ipynb": THREE,
        },
        {"张三": 2, "2026001李四": 2},
    ),
    "one learner, by name": ({"ann_02.ipynb": TWO, "ann_03_2026-03-01.ipynb": THREE, "hw2.pdf": ""}, {"class": 2}),
}


@pytest.mark.parametrize("packing", ["folder", "zip", "zip of the folder", "zip in a folder"])
@pytest.mark.parametrize("kind", DOWNLOADS)
def test_each_learner_has_one_row(tmp_path, kind, packing):
    files, expected = DOWNLOADS[kind]
    inside = {f"class/{name}": content for name, content in files.items()}
    name, packed = {
        "folder": ("class", inside),
        "zip": ("class.zip", {"class.zip": files}),
        "zip of the folder": ("class.zip", {"class.zip": inside}),
        "zip in a folder": ("class", {"class/submissions.zip": files}),
    }[packing]
    found = submissions(write(tmp_path, packed) / name)
    assert {row.name.lower(): len(row.notebooks) for row in found} == {
        learner.lower(): count for learner, count in expected.items()
    }


@pytest.mark.parametrize("kind", DOWNLOADS)
def test_whatever_is_not_graded_is_named(tmp_path, kind):
    rows, said = rows_of(write(tmp_path / "class", DOWNLOADS[kind][0]), "--lessons", "02,03")
    assert len(rows) == len(DOWNLOADS[kind][1])
    for name, content in DOWNLOADS[kind][0].items():
        if isinstance(content, str) and content not in (TWO, THREE) and not content.startswith("Name:"):
            assert name.split("/")[-1] in said


def test_a_doubt_is_said(tmp_path):
    rows, said = rows_of(write(tmp_path / "class", DOWNLOADS["namesakes"][0]), "--lessons", "02")
    assert ["not clear whose" in row["notes"] for row in rows.values()] == [True, True, False]
    assert "several learners" in said


def test_many_copies_of_a_lesson_are_not_one_learners(tmp_path):
    write(tmp_path, {f"02_margin ({k}).ipynb": TWO for k in range(12)})
    assert len(submissions(tmp_path)) == 12


def locked(content):
    """The zip, with its only member flagged as encrypted."""
    flags = content.rindex(b"PK\x01\x02") + 8
    return content[:flags] + b"\x01" + content[flags + 1 :]


def claiming(size, content):
    """The zip, with its only member said to be of that size."""
    field = content.rindex(b"PK\x01\x02") + 24
    return content[:field] + struct.pack("<I", size) + content[field + 4 :]


ONE = zipped({"02.ipynb": TWO})


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("hw.zip", locked(ONE), "password"),
        ("hw.zip", ONE[:-30], "corrupt"),
        ("hw.zip", ONE[:60] + bytes(20) + ONE[80:], "corrupt"),
        ("hw.zip", claiming(10, ONE), "corrupt"),
        ("hw.zip", claiming(2**31, ONE), "over 100 MB"),
        ("hw.zip", {}, "empty"),
        ("hw.zip", {"a/" * 400 + "02.ipynb": TWO}, "50 folders deep"),
        ("hw.zip", {"_" * 60_000 + ".ipynb": TWO}, "1,000 characters"),
        ("hw.zip", {"a.zip": {"b.zip": {"c.zip": {"d.zip": ONE}}}}, "inside 4 other zips"),
        (
            "hw.zip",
            {f"{k}.zip": dict.fromkeys(map("{}.ipynb".format, range(501)), "") for k in range(2)},
            "limit of 500",
        ),
        ("hw.rar", "Rar!", "not notebooks"),
        ("02_margin.py", "", "not notebooks"),
        ("02_margin.ipynb.html", "", "not notebooks"),
        ("photo.jpg", "", "not notebooks"),
        ("x" * 240 + ".pdf", "", "not notebooks"),
        ("03_primal.ipynb", THREE, "none of the exercises"),
        ("00_start_here.ipynb", START, "none of the exercises"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_learner_with_nothing_to_grade_has_a_row_that_says_why(tmp_path, name, content, why):
    rows, _ = rows_of(write(tmp_path / "class", {"ann/02.ipynb": TWO, f"bob/{name}": content}), "--lessons", "02")
    assert rows["ann"]["notes"] == ""
    assert (rows["bob"]["passed"], rows["bob"]["out of"]) == ("0", "4")
    assert name in rows["bob"]["notes"]
    assert why in rows["bob"]["notes"]


def test_one_learners_zip_does_not_use_up_the_allowance_of_the_class(tmp_path, monkeypatch):
    monkeypatch.setitem(zips.LIMITS, zips.Amount.MB_READ, 0.01)
    files = {"ann_1_11_a.zip": {"02.ipynb": " " * 10**6}, "bob_2_12_b.zip": {"02.ipynb": TWO}}
    rows, _ = rows_of(write(tmp_path, {"all.zip": files}) / "all.zip", "--lessons", "02")
    assert "past a zip's limit" in rows["ann"]["notes"]
    assert rows["bob"]["notes"] == ""


@pytest.mark.parametrize("name", ["02.IPYNB", "02.ipynb.json", "02.ipynb.txt", "02_margin.json", "02_margin"])
def test_a_notebook_is_known_under_another_ending(tmp_path, name):
    write(tmp_path, {name: TWO, "settings.json": '{"cells": [1, 2]}'})
    assert [file.parts for file in submissions(tmp_path)[0].notebooks] == [(name,)]


def test_data_and_environments_do_not_drown_the_notes(tmp_path):
    files = {"02.ipynb": TWO, "00.ipynb": START, "data/report.pdf": ""} | {f"data/{k}.csv": "" for k in range(300)}
    files |= dict.fromkeys([".venv/a.py", "env/pyvenv.cfg", "env/bin/a.py", "env/share/a.ipynb", ".DS_Store"], "")
    write(tmp_path, {"ann.zip": files} | {f"class/ann/{name}": content for name, content in files.items()})
    for packed in "ann.zip", "class":
        notes = rows_of(tmp_path / packed, "--lessons", "02")[0]["ann"]["notes"]
        assert notes.endswith(": data/0.csv, data/1.csv, data/10.csv and 297 more in data, data/report.pdf")
        assert ";" not in notes


def test_names_in_a_zip_lead_nowhere(tmp_path):
    write(tmp_path, {"two/deep/a.zip": {"../../02.ipynb": TWO, "/etc/x.py": "", "..\\..\\y.py": ""}})
    files = submissions(tmp_path / "two/deep/a.zip")[0].files
    assert {file.parts[1:] for file in files if file.kind is not Kind.ZIP} == {
        ("02.ipynb",),
        ("etc", "x.py"),
        ("y.py",),
    }
    assert [path.name for path in tmp_path.rglob("*.*")] == ["a.zip"]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [("王芳 李明", "utf-8"), ("王芳 谢伟 李喆 陈玥", "gbk"), ("Hélène Götz", "cp437")],  # 谢伟 in GBK is UTF-8 too
)
def test_names_in_a_zip_that_states_no_encoding(tmp_path, names, encoding):
    stand_ins = {chr(65 + k) * 12: name.encode(encoding).ljust(12, b"_") for k, name in enumerate(names.split())}
    content = zipped({f"{stand_in}.ipynb": TWO for stand_in in stand_ins})
    for stand_in, name in stand_ins.items():
        content = content.replace(stand_in.encode(), name)
    assert {row.name for row in submissions(write(tmp_path, {"a.zip": content}) / "a.zip")} == set(names.split())
