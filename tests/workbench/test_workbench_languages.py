"""In Chinese the workbench goes through the same states to the same model, and none of its own words is English."""

import ast
import io
import re
import runpy
import sys
from pathlib import Path

import pytest
from bench import Learner, as_csv, calves, fruit, messages
from two_languages import english_in

from svmteach._language import speaking
from svmteach.workbench import analysis, view, widget

CHINESE = {"id": "编号", "weight": "{重量}", "farm": "产地", "kind": "品种", "apple": "苹果", "melon": "瓜"}
CHINESE |= {"north": "北", "south": "南", "west": "西", "height": "身高", "noise": "噪声", "age": "日龄", " days": "天"}
CHINESE |= {"message": "短信", "spam": "垃圾", "ham": "正常"}
HIDDEN = {"off", "on"}  # a checkbox does not show the names of its stops
NOT_WORDS = {"key", "kind", "chosen", "fields", "code"}


def in_gbk(rows):
    """With no English in it: each other word of a message becomes one character."""
    text = re.sub(
        " days|[a-z]+", lambda word: CHINESE.get(word[0]) or chr(0x4E00 + sum(word[0].encode())), as_csv(rows).decode()
    )
    return text.encode("gbk")


def leaves(shown, key=None):
    if not isinstance(shown, dict | list):
        yield key, shown
        return
    for name, part in shown.items() if isinstance(shown, dict) else enumerate(shown):
        yield from leaves(part, key if key in NOT_WORDS else name)


def states(rows, label):
    """Each state from the opening to the predictions."""
    head, *body = rows
    learner = Learner(io.BytesIO(in_gbk(rows)), name="表.csv", label=CHINESE[label])
    yield learner.view
    yield learner.upload("空.csv", b"").view
    yield learner.ask("search").view
    yield learner.ask("script").view
    yield learner.train().view
    yield learner.ask("script").view
    Path("新.csv").write_bytes(in_gbk([head, *body[:5], [body[5][0]] + [""] * (len(head) - 1)]))
    predicted = learner.upload("新.csv", Path("新.csv").read_bytes(), "predict").view
    yield predicted


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    """Two settings to search, and no live picture, which has no words."""
    monkeypatch.setattr(widget.Workbench, "_draw", lambda *_: None)
    grid = analysis.grid
    monkeypatch.setattr(analysis, "grid", lambda task, train: grid(task, train)[-2:])


@pytest.mark.parametrize(
    ("rows", "label"),
    [([*fruit(40), ["F-9", "4.5", "west", "pear"]], "kind"), (calves(40), "age"), (messages(40), "kind")],
    ids=["classes", "numbers", "text"],
)
def test_the_states_and_the_script_differ_only_in_their_words(rows, label, tmp_path, monkeypatch):
    seen, scripts = {}, {}
    monkeypatch.setattr(sys, "argv", ["model.py", "新.csv"])
    for code in "en", "zh":
        (tmp_path / code).mkdir()
        monkeypatch.chdir(tmp_path / code)
        with speaking(code):
            seen[code] = list(leaves(list(states(rows, label))))
        scripts[code] = Path("表_svm/model.py").read_text(encoding="utf-8")
    for (key, english), (same_key, chinese) in zip(seen["en"], seen["zh"], strict=True):
        assert key == same_key
        if isinstance(chinese, str) and key not in NOT_WORDS:
            assert english_in(chinese) <= HIDDEN
        elif key != "code":
            assert chinese == english

    printed = [re.findall(r'print\(f"(.*)"\)', script) for script in scripts.values()]
    for english, chinese in zip(*printed, strict=True):
        assert re.findall("{.*?}", english) == re.findall("{.*?}", chinese) and not chinese.isascii()
    silent = (re.sub(r'print\(f".*"\)', "print()", script) for script in scripts.values())
    english, chinese = (list(map(ast.unparse, ast.parse(script).body)) for script in silent)
    assert [line for line in english[1:] if line not in chinese] == [
        "from svmteach import load_table, save_predictions"
    ]
    assert not any(comment.isascii() for comment in [chinese[0], *re.findall("# .*", scripts["zh"])])
    runpy.run_path("表_svm/model.py", run_name="__main__")  # from English, as a new process would be
    assert Path("新_predictions_2.csv").read_bytes() == Path("新_predictions.csv").read_bytes()


def test_the_browser_is_handed_its_words_in_chinese(chinese):
    assert not any(word.isascii() for _, word in leaves(view.words()))


def test_a_field_takes_the_punctuation_of_a_chinese_keyboard(chinese):
    learner = Learner(io.BytesIO(in_gbk(fruit(40)))).type("skip", "2，3、4；5").type("missing", "无；不详")
    assert [learner.session.table.arguments[key] for key in ("skip", "missing")] == [[2, 3, 4, 5], ["无", "不详"]]


def test_a_pair_of_characters_is_shown_as_a_word(chinese):
    rows = [["评论", "类别"], *([chr(0x4E00 + k) + ["难吃", "满意"][k % 2], "差好"[k % 2]] for k in range(40))]
    (weights,) = Learner(io.BytesIO(as_csv(rows))).train().view["panels"]["picture"]["tables"]
    assert "“满意”" in dict(weights["rows"])["好"]


def test_the_still_has_the_names_that_the_fonts_can_show(chinese):
    content = in_gbk(fruit(40)).decode("gbk").replace("产地", "\U00013000").encode()
    ax = Learner(io.BytesIO(content)).bench._still.figure.axes[0]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("{重量}", "特征 2")


def test_running_out_of_memory_is_told_in_the_workbenchs_own_words(chinese, monkeypatch):
    def exhausted(*_):
        raise MemoryError("Unable to allocate")

    learner = Learner(io.BytesIO(in_gbk(fruit(40))))
    monkeypatch.setattr(analysis, "search", exhausted)
    with pytest.raises(MemoryError):
        learner.ask("search")
    assert "内存" in learner.warnings and english_in(learner.warnings) == set()
