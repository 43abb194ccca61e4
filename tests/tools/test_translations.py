"""A translation is built from its own text, and is told when the English has moved on."""

import build_notebooks
import pytest
import translations
from lesson_sources import LessonError

ENGLISH = """\
---
moves: a point
---

# 00 · Start

**Why?**

*5 minutes.*

<!-- list hours --><!-- end -->

## The margin

It is wide.

```python
import numpy as np

from svmteach import data

X, y = data.moons()
```

## The end

That is all.

```python
print(len(X))
```
"""
CHINESE = ENGLISH.partition("---\n\n")[2]
for words in (
    "Start|开始",
    "Why?|为什么？",
    "5 minutes.|五分钟",
    "The margin|间隔",
    "It is wide.|很宽。",
    "The end|结尾",
):
    CHINESE = CHINESE.replace(*words.split("|"))


@pytest.fixture
def texts(tmp_path, monkeypatch, capsys):
    for module in build_notebooks, translations:
        monkeypatch.setattr(module, "NOTEBOOKS", tmp_path / "notebooks")
    monkeypatch.chdir(tmp_path)
    english, chinese = (tmp_path / "notebooks" / "source" / folder / "00_start.md" for folder in ("", "zh"))
    chinese.parent.mkdir(parents=True)
    english.write_text(ENGLISH, encoding="utf-8")
    chinese.write_text(CHINESE, encoding="utf-8")
    assert translations.main(["--accept", "notebooks/source/zh/00_start.md"]) == 0
    assert capsys.readouterr().out == "No passage is stale.\n"
    return english, chinese


def edit(path, old, new):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_it_takes_its_ids_and_its_minutes_from_the_english_and_names_its_language(texts):
    edit(texts[0], "5 minutes", "420 minutes")
    english, chinese = (build_notebooks.read(path).cells for path in texts)
    assert [cell.id for cell in chinese] == [cell.id for cell in english]
    assert chinese[1].id == "the-margin"
    assert " 7 小时" in chinese[0].source
    imports = "import numpy as np\n\nimport svmteach\nfrom svmteach import data"
    assert chinese[2].source == f'{imports}\n\nsvmteach.set_language("zh")\n\nX, y = data.moons()'
    assert chinese[4].source == "print(len(X))"


def test_a_lesson_with_no_translation_yet_is_left_out_of_that_edition(texts):
    texts[0].with_name("01_next.md").write_text(ENGLISH.replace("00 ·", "01 ·"), encoding="utf-8")
    english, chinese = (build_notebooks.read(path).cells[-1].source for path in texts)
    assert (english, chinese) == ("**Next:** [01 · Start](01_next.ipynb)", "print(len(X))")


@pytest.mark.parametrize(("name", "cure"), [("zh/01_other.md", "file name"), ("xx/00_start.md", "catalogues ARGS=xx")])
def test_a_text_with_no_twin_or_no_catalogue_is_explained(texts, name, cure):
    (path := texts[0].parent / name).parent.mkdir(exist_ok=True)
    path.write_text(CHINESE, encoding="utf-8")
    with pytest.raises(LessonError, match=cure):
        build_notebooks.read(path)


MARGIN, CODE = 'notebooks/source/zh/00_start.md:9 "## 间隔 很宽。…"', 'notebooks/source/zh/00_start.md:14 "import numpy'


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("is wide", "is\nwide", []),
        ("a point", "two points", []),
        ("wide", "narrow", [f'{MARGIN} is stale: its English is now notebooks/source/00_start.md:13 "## The margin']),
        ("moons()", "moons()  # 200 points", [CODE]),
        ("wide.\n", "wide.\n\n## New\n", [f"{MARGIN} needs a passage next to it, for notebooks/source/00_start.md:17"]),
        ("## The margin\n\nIt is wide.\n\n", "", [f"{MARGIN} is stale: its English is gone"]),
    ],
)
def test_a_change_to_the_english_names_just_the_passage_that_it_outdates(texts, old, new, expected):
    edit(texts[0], old, new)
    for said, start in zip(translations.stale(texts[1]), expected, strict=True):
        assert said.startswith(start)


def test_passages_are_accepted_one_by_one_once_the_cells_pair_again(texts, capsys):
    english, chinese = texts

    def still_stale(line):
        assert translations.main(["--accept", f"notebooks/source/zh/00_start.md:{line}"]) == 0
        return [said.split()[0].rpartition(":")[2] for said in translations.stale(chinese)]

    edit(english, "## The margin", "## New\n\n## The margin")
    edit(english, "That is all.", "There is more.")
    assert translations.main(["--accept", str(chinese)]) == 1
    assert "the same cells" in capsys.readouterr().err
    edit(chinese, "## 间隔", "## 新的\n\n## 间隔")
    assert still_stale(1) == ["9", "23"]
    assert still_stale(25) == ["9"]
    assert still_stale(9) == []


@pytest.mark.parametrize("place", ["notebooks/source/00_start.md", "notebooks/source/zh/00_start.md:x", "zh", ""])
def test_only_a_translated_passage_can_be_accepted(texts, capsys, place):
    with pytest.raises(SystemExit, match="2"):
        translations.main(["--accept", place])
    assert "is no translated passage" in capsys.readouterr().err
