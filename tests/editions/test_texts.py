"""A translation has the code, the formulas and the layout of the English, and nothing else of it."""

import pytest
import twins
from build_notebooks import NOTEBOOKS
from lesson_sources import editions, english_of, translations
from translations import paired, passages, stale

from svmteach._language import languages

SOURCES = NOTEBOOKS / "source"
PROSE = [twins.links, twins.layout, twins.formulas, twins.stars, twins.english_prose]
CODE = [twins.code, twins.english_remarks, twins.english_strings]
# Lesson 14's model knows only English, so these are its data in every edition.
MESSAGES = {"You have won a prize", "Hi You have won a prize", "You have lost my keys", "See you at lunch"}
MESSAGES |= {"Call me now", "Call now to win", "Win cash now, win!", "Txt WIN to claim your prize"}

each_text = pytest.mark.parametrize("path", translations(SOURCES), ids=lambda path: f"{path.parent.name}/{path.stem}")


def test_every_language_has_every_lesson():
    assert list(editions(SOURCES)) == languages()
    wanted = [folder / path.name for folder in editions(SOURCES).values() for path in SOURCES.glob("*.md")]
    assert [path.relative_to(NOTEBOOKS).as_posix() for path in wanted if not path.exists()] == [], "translate these"


@each_text
def test_no_passage_is_stale(path):
    waiting = list(stale(path))
    assert not waiting, "\n".join([*waiting, "Update each, then run: python tools/translations.py --accept FILE:LINE"])


@each_text
def test_each_passage_agrees_with_its_twin(path):
    english, translated = passages(english_of(path)), passages(path)
    assert paired(english, translated), "give it the same cells and tags as the English"
    faults = [
        f"{one} {check.__name__}: {fault}"
        for twin, one in zip(english, translated, strict=True)
        for check in (CODE if one.is_code else PROSE)
        for fault in check(twin.text, one.text)
        if fault not in MESSAGES
    ]
    assert not faults, "\n".join(faults)


TEXT = """\
## The margin

**Predict.** Does the line move when you drag a point? See [lesson 02](02_margin.ipynb#cell-id=two-margins).

$$m = y f(x) \\quad \\text{for each point}$$

<details>
<summary>Why</summary>

1. <span class="no-site">It stays.</span>

</details>
"""
TRANSLATED_TEXT = """\
## 间隔

**先猜一猜**。拖动一个点，直线会动吗？见[第 02 课](02_margin.ipynb#cell-id=two-margins)。

$$m = y f(x) \\quad \\text{对每个点}$$

<details>
<summary>为什么</summary>

1. <span class="no-site">不动。</span>

</details>
"""
CELL = '''\
def fit(X, y):
    """The fitted model."""
    return SVC(kernel="linear", C=1).fit(X, y)  # the hard work

print(f"{name:8} has {count(X, 'x'):.2f} of 30 points", re.findall(r"\\w+", name), "the SVM", "all of them")
'''
TRANSLATED_CELL = '''\
def fit(X, y):
    """拟合好的模型。"""
    return SVC(kernel="linear", C=1).fit(X, y)  # 最费力的一步

print(f"30 个点中有 {count(X, 'x'):.2f} 个：{name:8}", re.findall(r"\\w+", name), "SVM", "全部")
'''
FAULTS = [
    (twins.links, "two-margins", "two"),
    (twins.layout, "## ", "### "),
    (twins.layout, "<summary>为什么</summary>", "为什么"),
    (twins.layout, "no-site", "needs-jupyter"),
    (twins.layout, "1. ", ""),
    (twins.formulas, "y f(x)", "f(x)"),
    (twins.formulas, "$$m = y f(x) \\quad \\text{对每个点}$$", ""),
    (twins.stars, "**。", "。**"),
    (twins.stars, "不动。", "*不动。*见"),
    (twins.stars, "不动。", "不动。\n\n*它们**正交**（orthogonal）。*\n\n"),
    (twins.english_prose, "间隔", "The margin"),
    (twins.english_prose, "拖动一个点，直线会动吗？", "Does the line move when you drag a point?"),
    (twins.code, "C=1", "C=2"),
    (twins.code, "linear", "rbf"),
    (twins.code, "\\w+", "\\w*"),
    (twins.code, ":.2f", ":.1f"),
    (twins.code, "count(X", "count(y"),
    (twins.code, "'x'", "'y'"),
    (twins.code, "：{name:8}", ""),
    (twins.code, "30", "40"),
    (twins.code, '    """拟合好的模型。"""\n', ""),
    (twins.english_remarks, "最费力的一步", "the hard work"),
    (twins.english_remarks, "拟合好的模型。", "The fitted model."),
    (twins.english_strings, "全部", "all of them"),
]


@pytest.mark.parametrize(("check", "right", "wrong"), FAULTS, ids=lambda value: getattr(value, "__name__", None))
def test_each_check_notices_its_fault(check, right, wrong):
    english, translated = (CELL, TRANSLATED_CELL) if check in CODE else (TEXT, TRANSLATED_TEXT)
    assert not check(english, translated)
    assert check(english, translated.replace(right, wrong))
