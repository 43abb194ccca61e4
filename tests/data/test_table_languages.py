"""The language changes a table's notes, and nothing else. test_table_formats.py has more files."""

import csv
import io
import pickle

import numpy as np
import pytest
from scipy.io import savemat
from two_languages import read_in_chinese

from svmteach import load_table, save_predictions
from svmteach.data.tables import Table


def rows(head, row, n=24):
    return "\n".join([head, *(row(k) for k in range(n))])


def matlab(**variables):
    savemat(file := io.BytesIO(), variables)
    return file.getvalue()


FAULTS = {
    "全是缺失值": lambda k: "",
    "大半是缺失值": lambda k: "" if k > 2 else k,
    "同一个词": lambda k: "here",
    "日期或时间": lambda k: f"2024-01-{k + 1:02}",
    "数字与文字混杂": lambda k: k if k % 3 else f"w{k}",
    "自由文本": lambda k: f"w{k}",
    "是行号": lambda k: k + 1,
}
PETS = rows("size,coat,kind", lambda k: f"{k / 7:.2f} kg,{['Red', 'red', 'grey', 'tan'][k % 4]},{'ab'[k % 2]}")
COLUMN = np.arange(12.0)[:, None]


@pytest.mark.parametrize("words", FAULTS)
def test_each_fault_is_told_of_a_feature_and_of_a_label(words):
    content = rows("size,kind,odd", lambda k: f"{k / 7},{'ab'[k % 2]},{FAULTS[words](k)}")
    assert words in str(read_in_chinese(content, label="kind").notes)
    assert "“odd”" in str(read_in_chinese(content))


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        (PETS, {}, "“red”并入“Red”"),
        (PETS, {"label": "size"}, "连续的数值"),
        (rows("who,kind", lambda k: f"w{k},{k % 2}"), {"columns": ["who"]}, "SVM 需要的是数字"),
        (PETS, {"label": "sort"}, "没有名为“sort”的列"),
        (PETS + "\n,NA,a\nheavy,tan,b\n1 kg,tan\n2 kg,tan,c", {}, "已丢弃：第 26–28 行"),
        (rows("size,kind", lambda k: f"{k / 7},c{k % 14}", 70), {}, "共有 14 个类别"),
        (rows("size,kind", lambda k: f"{k / 7 if k % 2 else ''},{k % 3}", 40), {"columns": [0]}, "及另外 12 行"),
        (rows("标记,密度,产地", lambda k: f"{k % 2},{k / 7},{'南北'[k % 3 % 2]}").encode("gbk"), {}, "“标记”也许才是"),
        (rows("kind\tmessage", lambda k: f"{k % 2}\tsee you at {k}"), {"label": 0}, "保留为文本"),
        (matlab(X=COLUMN % [5, 7], y=COLUMN % 2), {}, "读入的是“X”、“y”"),
        (matlab(A=COLUMN % [5, 7], b=COLUMN % 2, c=COLUMN % 3), {}, "无法判断"),
        ("@relation r\n@attribute x real\n@attribute y {a,b}\n@data\n1,a\n2,b\n", {}, "ARFF 格式"),
        ("+1 1:0.5 3:2\n-1 2:1\n", {}, "LIBSVM 格式"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_guesses_and_refusals_are_the_same_and_in_chinese(content, options, words):
    result = read_in_chinese(content, **options)
    assert words in " ".join([*result.notes, getattr(result, "reason", "")])


def test_a_readers_own_words_and_braces_stay_as_they_are(chinese):
    table = read_in_chinese(
        rows("{0},{column} {,Features", lambda k: f"{k / 7},{'{}'[k % 2]},{['recall', '%s'][k % 2]}")
    )
    assert table.classes == ["%s", "recall"]
    assert all(f"“{name}”" in table._repr_html_() for name in ["{column} {", "Features", "recall", "}"])


def test_predictions_have_chinese_columns_and_reasons(chinese, tmp_path):
    first = load_table(io.BytesIO(PETS.encode()))
    new = read_in_chinese("size,coat\n1,tan\n2,{blue}\n,tan\n", like=first)
    with save_predictions(tmp_path / "out.csv", new, [1]).open(encoding="utf-8-sig", newline="") as file:
        saved = [row[:3] for row in csv.reader(file)]
    assert saved[:2] == [["行号", "kind（预测）", "未预测的原因"], ["2", "b", ""]]
    assert [row[2] for row in saved[2:]] == [
        "在“coat”一列中，“{blue}”是第一张表里没有的取值。",
        "在“size”一列中有缺失值。",
    ]


def test_a_table_that_the_first_release_pickled_is_still_shown(chinese):
    fields = "X y feature_names name column_names label columns classes continuous encoded lines arguments"
    table, old = load_table(io.BytesIO(PETS.encode())), object.__new__(Table)
    vars(old).update({name: getattr(table, name) for name in fields.split()}, notes=["Line 1 names the columns."])
    opened = pickle.loads(pickle.dumps(old))
    assert all("24 行" in shown and old.notes[0] in shown for shown in (repr(opened), opened._repr_html_()))
