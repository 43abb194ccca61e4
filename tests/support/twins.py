"""What a translated passage must share with its English twin. Each function gives a list of what is wrong."""

import ast
import re
from collections import Counter
from functools import cache

from bs4 import BeautifulSoup
from build_notebooks import NOTEBOOKS
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin, double_inline=True)
NUMBER = re.compile(r"[-−+]?\d+(?:[.,]\d+)*(?:e[-+]?\d+)?%?")
WORD = r"(?:[A-Za-z][a-z']+|[Aa])(?![(\w])"
WORDS_IN_FORMULA = re.compile(r"\\text\{[^{}]*\}")


@cache
def page(text):
    return BeautifulSoup(MARKDOWN.render(text), "html.parser")


def unshared(english, translated):
    ours, theirs = Counter(english), Counter(translated)
    return [f"lacks {one}" for one in ours - theirs] + [f"adds {one}" for one in theirs - ours]


def numbers(english, translated):
    return unshared(NUMBER.findall(english), NUMBER.findall(translated))


def links(english, translated):
    def of(text):
        return [one.get("href") or one["src"] for one in page(text).select("[href], [src]")]

    return unshared(of(english), of(translated))


def layout(english, translated):
    """Headings, folds, items, rows, the marks that the site goes by, and the lists that the build fills in."""

    def of(text):
        parts = page(text).select("h1, h2, h3, h4, h5, details, summary, li, tr, pre, span[class]:not(.math)")
        names = [" ".join([part.name, *part.get("class", [])]) for part in parts]
        return names + re.findall(r"<!-- list \w+ -->", text)

    # The glossary may gain a row, for a term that is one only in the translation.
    return [fault for fault in unshared(of(english), of(translated)) if fault != "adds tr"]


def formulas(english, translated):
    def of(text):
        shown = [WORDS_IN_FORMULA.sub(r"\\text{}", one.text) for one in page(text).select("div.math")]
        return [f"formula {count}: {' '.join(one.split())}" for count, one in enumerate(shown, start=1)]

    return unshared(of(english), of(translated))


def prose(text, but="code, .math"):
    """As it is shown, in the pieces between which there is markup."""
    hidden = {id(string) for part in page(text).select(but) for string in part.strings}
    return [string for string in page(text).strings if id(string) not in hidden]


def stars(english, translated):
    """CommonMark leaves the stars of `**文。**字` as they are, since they follow punctuation and precede a letter.

    JupyterLab also shows those of italics that hold bold type, if that begins between two letters.
    """
    shown = [piece for piece in prose(translated) if "*" in piece]
    nested = re.findall(r"(?m)^\*[^*\s].*\w\*\*\w.*[^*]\*$", translated)
    return nested + (shown if "".join(shown).count("*") > "".join(prose(english)).count("*") else [])


class Skeleton(ast.NodeTransformer):
    """Takes the strings out of code, and keeps them in `strings`. An f-string's fields may come in any order."""

    def __init__(self, tree):
        self.strings = []
        self.shape = ast.unparse(self.visit(tree))

    def visit_Expr(self, node):
        is_docstring = isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)
        return ast.Expr(ast.Name("docstring")) if is_docstring else self.generic_visit(node)

    def visit_Constant(self, node):
        if not isinstance(node.value, str):
            return node
        self.strings.append(node.value)
        return ast.Name("string")

    def visit_JoinedStr(self, node):
        self.strings.append("".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values))
        fields = []
        for part in (part for part in node.values if isinstance(part, ast.FormattedValue)):
            value, spec = Skeleton(part.value), part.format_spec and ast.unparse(part.format_spec)
            fields.append((f"field({value.shape}, {part.conversion}, {spec})", value.strings))
        fields.sort(key=lambda field: field[0])
        self.strings += [string for _, strings in fields for string in strings]
        return ast.Name(f"string({', '.join(shape for shape, _ in fields)})")


def words(text):
    return set(re.findall(r"\w+", text))


@cache
def english_vocabulary():
    """The words and the characters of the English lessons' code."""
    texts = "".join(path.read_text(encoding="utf-8") for path in NOTEBOOKS.glob("source/*.md"))
    cells = "".join(re.findall(r"^```python.*?^```", texts, re.MULTILINE | re.DOTALL))
    return words(cells) | set(cells)


def is_translation(english, translated):
    """It has a word or a character that no English cell has, or merely drops an article. It brings in no number."""
    foreign = (words(translated) | set(translated)) - english_vocabulary()
    bare = translated == re.sub(r"\b(the|an?) ", "", english)
    return bool(foreign or bare) and set(NUMBER.findall(translated)) <= set(NUMBER.findall(english))


@cache
def skeleton(source):
    return Skeleton(ast.parse(source))


def code(english, translated):
    ours, theirs = skeleton(english), skeleton(translated)
    if ours.shape != theirs.shape:
        return unshared(ours.shape.splitlines(), theirs.shape.splitlines()) or ["has its lines in another order"]
    pairs = zip(ours.strings, theirs.strings, strict=True)
    return [
        f"{new!r} is no translation of {old!r}" for old, new in pairs if old != new and not is_translation(old, new)
    ]


def phrases(text, length):
    """Every run of so many English words."""
    runs = (run.split() for run in re.findall(rf"(?<![\w.]){WORD}(?:,? +{WORD})+", text))
    return {" ".join(run[start : start + length]) for run in runs for start in range(len(run) - length + 1)}


def english_prose(english, translated):
    """A block that is as it was, or five words in a row. Titles and terms may stay, in quotes, brackets or italics."""

    def blocks(text):
        found = page(text).select("h1, h2, h3, h4, h5, p, li, summary")
        wording = {id(piece) for piece in prose(text) if re.search(r"[A-Za-z][a-z]{2}", piece)}
        return {" ".join(block.text.split()) for block in found if wording & set(map(id, block.strings))}

    original = " ".join("|".join(prose(english)).split())
    unquoted = re.sub(
        r'“.*?”|".*?"|（.*?）|\(.*?\)', "|", " ".join("|".join(prose(translated, "code, .math, em, td")).split())
    )
    return sorted((blocks(english) & blocks(translated)) | (phrases(original, 5) & phrases(unquoted, 5)))


def english_remarks(english, translated):
    """Comments and docstrings."""

    def of(source):
        return {remark for remark in re.findall(r'# .*|(?s:""".*?""")', source) if phrases(remark, 2)}

    return sorted(of(english) & of(translated))


def english_strings(english, translated):
    return sorted(one for one in {*skeleton(english).strings} & {*skeleton(translated).strings} if phrases(one, 2))
