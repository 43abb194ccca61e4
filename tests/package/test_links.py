"""Every relative link in the README and the docs leads to a file, and to a heading if it names one."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]


def html(path):
    return BeautifulSoup(MarkdownIt().enable("table").render(path.read_text(encoding="utf-8")), "html.parser")


def anchors(path):
    """As GitHub names them."""
    return {
        re.sub(r"[^\w -]", "", heading.text.lower()).replace(" ", "-") for heading in html(path)(re.compile(r"h\d"))
    }


def broken_links(page):
    for element in html(page).select("[href], [src]"):
        link = urlsplit(element.get("href") or element["src"])
        target = page.parent / (unquote(link.path) or page.name)
        if not link.scheme and (
            not target.exists() or (link.fragment and unquote(link.fragment) not in anchors(target))
        ):
            yield link.geturl()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    assert list(broken_links(page)) == []


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    page = tmp_path / "a.md"
    page.write_text("# C, and `γ`\n\n[1](#c-and-γ) [2](a.md#c) ![3](b.png) [4](https://example.org)", encoding="utf-8")
    assert list(broken_links(page)) == ["a.md#c", "b.png"]
