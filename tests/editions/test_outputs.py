"""What a translated notebook shows: the numbers of the English one, in its own language, wherever it is run."""

import re
from functools import cache

import nbformat
import pytest
import twins
from bs4 import BeautifulSoup
from build_notebooks import NOTEBOOKS, repeatable, target_of
from lesson_sources import translations

from svmteach._language import languages
from svmteach.classroom import running

TRANSLATED = [target_of(source) for source in translations(NOTEBOOKS / "source")]
# The exceptions of the mathematics and the estimators stay English.
STAY_ENGLISH = ["qp.py", "primal.py", "dual.py", "errors.py", "estimators/*.py"]
PRINTS_ENGLISH_DATA = {"14_text"}  # its messages, and the words in them


@cache
def cells(path):
    return nbformat.read(path, as_version=4).cells


def shown(outputs):
    """All that can be read: printed text, cards, captions that CSS writes, and the pictures' alternative text."""
    texts = []
    for output in outputs:
        data, picture = output.get("data", {}), output.get("metadata", {}).get("image/png", {})
        html = data.get("text/html", "")
        texts += [output.get("text", ""), data.get("text/plain", ""), picture.get("alt", "")]
        texts += [BeautifulSoup(html, "html.parser").text, *re.findall(r'content: "(.*?)"', html)] if html else []
    return "\n".join(filter(None, texts))


def printed(outputs):
    return "".join(output.get("text", "") for output in outputs)


@cache
def allowed():
    paths = [path for pattern in STAY_ENGLISH for path in (NOTEBOOKS.parent / "svmteach").glob(pattern)]
    return re.sub(r'"\n +f?"', "", "".join(path.read_text(encoding="utf-8") for path in paths))


def faults(english, translated, prints_english=False):
    found = twins.numbers(printed(english.outputs), printed(translated.outputs))
    worded = [output for output in translated.outputs if not (prints_english and "text" in output)]
    left = twins.phrases(shown(english.outputs), 3) & twins.phrases(shown(worded), 3)
    return found + [f"says {words!r}" for words in sorted(left) if words not in allowed()]


@pytest.mark.parametrize("path", TRANSLATED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_each_cell_shows_the_same_numbers_and_no_english(path):
    english, translated = cells(NOTEBOOKS / path.name), cells(path)
    assert [(cell.id, cell.metadata) for cell in translated] == [(cell.id, cell.metadata) for cell in english]
    code = [(twin, cell) for twin, cell in zip(english, translated, strict=True) if cell.cell_type == "code"]
    prints_english = path.stem in PRINTS_ENGLISH_DATA
    found = [f"{cell.id} {fault}" for twin, cell in code for fault in faults(twin, cell, prints_english)]
    assert not found, "\n".join(found)

    alone = [cell for _, cell in code if re.search(r"\b(explorers|exercises|workbench)\.", cell.source)]
    for cell in code[0][1], *alone:
        assert f'\nsvmteach.set_language("{path.parent.name}")\n' in f"{cell.source}\n", cell.id


def first(tag, folder):
    return next(cell for cell in cells(folder / "02_margin.ipynb") if tag in cell.metadata.get("tags", []))


@pytest.mark.parametrize("tag", ["live", "exercise"])
def test_a_caption_or_a_card_left_in_english_is_noticed(tag):
    assert faults(first(tag, NOTEBOOKS), first(tag, NOTEBOOKS))


def test_another_number_is_noticed():
    def cell(text):
        return nbformat.v4.new_code_cell(outputs=[nbformat.v4.new_output("stream", text=text)])

    assert faults(cell("w is 0.45, b is -1"), cell("b 是 -1，w 是 0.45")) == []
    assert faults(cell("w is 0.45, b is -1"), cell("b 是 1，w 是 0.45")) == ["lacks -1", "adds 1"]


@pytest.mark.parametrize("language", languages()[1:])
def test_a_cell_alone_speaks_its_own_language_whatever_the_locale(language, tmp_path, monkeypatch):
    """One kernel serves: the English cells come first, and it forgets its names and its language after each."""
    for name in "LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES":
        monkeypatch.setenv(name, {"zh": "zh_CN.UTF-8"}.get(language, language))
    stored = [first(tag, folder) for folder in (NOTEBOOKS, NOTEBOOKS / language) for tag in ("live", "exercise")]
    forget = "%reset -f\n__import__('svmteach').set_language('en')"
    sources = [stored[0].source, stored[1].source, forget, stored[2].source, forget, stored[3].source]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    assert running.run(notebook, tmp_path) == {}
    said = [shown(repeatable(cell.outputs)) for cell in notebook.cells if cell.source != forget]
    assert said == [shown(cell.outputs) for cell in stored]
    assert len(set(said)) == 4
