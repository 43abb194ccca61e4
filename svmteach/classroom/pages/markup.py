"""A lesson's Markdown as HTML, with its formulas marked for formulas.js to typeset."""

import re
from html import escape

from markdown_it import MarkdownIt
from markupsafe import Markup
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from turbohtml.clean import DEFAULT_CSS_PROPERTIES, Policy, sanitize

# Code and \$ are matched first, so that a dollar in them starts no formula.
FORMULA = re.compile(
    r"(`+).+?\1|\\\$|\$\$(?P<display>.+?)\$\$|\$(?P<inline>[^$]+?)\$"
    r"|(?P<environment>\\begin\{(?P<name>[a-zA-Z]+\*?)\}.+?\\end\{(?P=name)\})",
    re.DOTALL,
)
NUMBERED = re.compile(r"(\\(?:begin|end)\{(?:align|alignat|equation|gather))\}")  # JupyterLab numbers none of them
STAND_IN = re.compile("\ue000(\\d+)\ue001")  # private-use characters, which Markdown takes for letters
PAUSE = re.compile(r"(?:\\qquad\s*)+|\\quad\s*(?=\\text\{(?:subject to|s\.t\.))")
LESSON_LINK = re.compile(r'(?<=<a href=")(?:\./)?([^"/:#]+)\.ipynb(?=["#])')
ATTRIBUTES = "align alt class color colspan data-tex height href id open rowspan src start style title width"
# As in JupyterLab, a notebook's HTML may shape its text and do no more. Any other tag is shown as it was typed.
HARMLESS = Policy(
    tags=Policy.relaxed().tags | {"details", "summary", "kbd", "center", "font"},
    attributes={"*": frozenset(ATTRIBUTES.split())},
    url_schemes=frozenset({"http", "https", "mailto", "data"}),
    css_properties=DEFAULT_CSS_PROPERTIES
    | {"background", "border", "border-left", "border-radius", "margin", "max-width", "min-width", "padding"},
    remove_with_content=frozenset({"style"}),
)


def python(code: str) -> Markup:
    return Markup(highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)))


def _fenced(code: str, language: str, _: str) -> str:
    return str(python(code)) if language == "python" else ""  # Markup would escape the tags that are added to it


MARKDOWN = MarkdownIt("commonmark", {"highlight": _fenced}).enable(["table", "strikethrough"])


def to_html(text: str, inline: bool = False) -> Markup:
    """As in JupyterLab, formulas are lifted out first: Markdown would eat their _ and \\, and skip a <summary>."""
    formulas: list[str] = []
    text = STAND_IN.sub("", text)

    def lift(match: re.Match[str]) -> str:
        if not match.lastgroup:
            return match[0]
        tex = re.sub(r"\n> ?", "\n", match[match.lastgroup])  # a formula may run over the lines of a quotation
        formulas.append(_formula(tex) if match["inline"] else _displayed(NUMBERED.sub(r"\1*}", tex)))
        return f"\ue000{len(formulas) - 1}\ue001"

    html = (MARKDOWN.renderInline if inline else MARKDOWN.render)(FORMULA.sub(lift, text))
    html = re.sub(r"<table>.*?</table>", r'<div class="table">\g<0></div>', html, flags=re.DOTALL)
    html = re.sub(r"<(h[2-4])>(.*?)</\1>", _with_anchor, html)
    return fit_for_a_page(STAND_IN.sub(lambda match: formulas[int(match[1])], html))


def prose(cell: NotebookNode) -> str:
    """A cell's Markdown, with the pictures that were pasted into it."""
    text = cell.source
    for name, forms in cell.get("attachments", {}).items():
        for kind, picture in forms.items():
            text = text.replace(f"attachment:{name}", f"data:{kind};base64,{''.join(picture.split())}")
    return text


def fit_for_a_page(html: str) -> Markup:
    return Markup(sanitize(LESSON_LINK.sub(lambda link: page_of(link[1]), html), HARMLESS))


def page_of(notebook: str) -> str:
    return "index_.html" if notebook.casefold() == "index" else f"{notebook}.html"  # index.html lists the lessons


def _formula(tex: str) -> str:
    return f'<span data-tex="{escape(tex.strip())}"></span>'


def _displayed(tex: str) -> str:
    """In pieces, if it has pauses at which a narrow screen can start a new line."""
    pieces = PAUSE.split(tex)
    pairs = ("{", "}"), (r"\begin", r"\end"), (r"\left", r"\right")
    if any(piece.count(opening) != piece.count(closing) for piece in pieces for opening, closing in pairs):
        pieces = [tex]
    return f'<span class="displayed">{"".join(map(_formula, pieces))}</span>'


def _with_anchor(heading: re.Match[str]) -> str:
    """JupyterLab's anchor, so that a link to a section works in both."""
    anchor = re.sub(r"<.*?>", "", STAND_IN.sub("", heading[2])).replace(" ", "-")
    return f'<{heading[1]} id="{anchor}">{heading[2]}</{heading[1]}>'
