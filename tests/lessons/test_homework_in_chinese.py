"""The Chinese homework is the English homework in other words, so that a class may mix the two."""

import ast
import re
from collections import Counter

import pytest
from bs4 import BeautifulSoup

from svmteach._language import speaking
from svmteach.classroom.homework import page
from svmteach.classroom.homework.folder import LESSONS, problems
from svmteach.lessons.l14_text.homework import WORDS

CLASSES = {"triangle": "三角形", "circle": "圆点"}
KEPT = {"SVM", "SMO", "KKT", "Gram", "Slater", "JupyterLab", "DNA", "TF", "IDF", "idf", "df", "log", "hinge", "mu"}


@pytest.fixture(scope="module", params=LESSONS)
def keys(request):
    """In English and in Chinese, for three seeds. A key repeats all that is on the sheet."""

    def key(language):
        with speaking(language):
            drawn = [problem for seed in "abc" for problem in problems(request.param, seed)]
            return BeautifulSoup(page.key("", "", drawn), "html.parser").body

    return key("en"), key("zh")


def texts(soup, selector):
    return [tag.text.replace("、", ", ") for tag in soup.select(selector)]


def numbers(text):
    return re.findall(r"[-−+]?\d+(?:[./]\d+)?", text)


def without_words(code):
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            node.values = [value for value in node.values if isinstance(value, ast.FormattedValue)]
    return re.sub(r"(?<=[ (])'[^']*'", "''", ast.unparse(tree))


def test_the_numbers_answers_and_formulas_are_the_same(keys):
    def labelled(soup):
        return Counter((tag["data-name"], tag.text.replace("、", ", ")) for tag in soup.select("[data-name]"))

    english, chinese = keys
    assert labelled(chinese) == Counter((name, CLASSES.get(text, text)) for name, text in labelled(english).elements())
    assert texts(chinese, "td") == texts(english, "td")
    for ours, theirs in zip(chinese.select(".setting, li > div"), english.select(".setting, li > div"), strict=True):
        assert set(texts(ours, ".short, .long")) == set(texts(theirs, ".short, .long"))
        assert set(numbers(ours.get_text(" "))) == set(numbers(theirs.get_text(" ")))


def test_an_experiment_runs_the_same_code_and_prints_its_numbers_in_the_same_order(keys):
    english, chinese = keys
    assert [*map(without_words, texts(chinese, ".code"))] == [*map(without_words, texts(english, ".code"))]
    assert [*map(numbers, texts(chinese, ".output"))] == [*map(numbers, texts(english, ".output"))]


def test_no_english_is_left_but_names_and_data(keys):
    _, chinese = keys
    symbols = {id(text) for tag in chinese.select(".short, .long, .code") for text in tag.strings}
    prose = [text for text in chinese.strings if id(text) not in symbols]
    words = re.findall(r"[A-Za-z]{2,}", " ".join([*prose, *(svg["aria-label"] for svg in chinese(role="img"))]))
    assert {word for word in words if word.strip("ACG")} - KEPT - set(WORDS) == set()
