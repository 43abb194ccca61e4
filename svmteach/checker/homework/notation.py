"""Numbers, sums and tables as the sheets print them.

Problems are written in HTML, with mathematics between dollars. There, `x_12` has a subscript, and `2^(−k)` a power.
"""

import math
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from html import escape

import numpy as np

from ..._language import commas, tr, tr_as
from .exact import Exact, exact, friendly

TOKEN = re.compile(
    r"(?P<tag></?(?:b|span)\b[^>]*>)|(?P<word>max|min|exp|ln)|_(?P<below>[a-zAB0-9]+)(?P<gap> (?=[^\W\d]))?"
    r"|\^\((?P<above>[^)]*)\)|(?P<letter>[A-Za-zα-ω])|(?P<other>.)"
)


def typeset(text: str) -> str:
    return re.sub(r"\$([^$]+)\$", lambda found: _formula(found[1]), text)


def _formula(source: str) -> str:
    short = len(re.sub(r"</?(b|span)\b[^>]*>", "", source)) < 45
    return f'<span class="{"short" if short else "long"}">{TOKEN.sub(_token, source)}</span>'


def _token(found: re.Match[str]) -> str:
    if found["below"]:
        return f"<sub>{TOKEN.sub(_token, found['below'])}</sub>"
    if found["above"]:
        return f"<sup>{TOKEN.sub(_token, found['above'])}</sup>"
    if found["letter"]:
        return f"<i>{found[0]}</i>"
    if found["other"]:
        return "<sup>T</sup>" if found[0] == "ᵀ" else escape(found[0])
    return found[0]


def show(value: Exact) -> str:
    """A short decimal if there is one, or else a fraction. A vector goes in brackets, and a list is for prose."""
    if isinstance(value, str):
        return value
    if isinstance(value, np.ndarray):
        return f"({', '.join(map(show, value))})"
    if isinstance(value, list):
        return commas(map(show, value))
    decimal = friendly(value, parts=10**5)
    return str(Decimal(value.numerator) / value.denominator if decimal else value).replace("-", "−")


def factor(value: Exact) -> str:
    """A number in a product or after a minus, in brackets if it needs them."""
    text = show(value)
    return f"({text})" if text[0] == "−" or "/" in text else text


def signed(label: Exact) -> str:
    return "+1" if label > 0 else "−1"


def combination(coefficients: Iterable[Exact], terms: Iterable[str]) -> str:
    """Such as 2x_1 − x_2 + 3, with no term of 0 and no factor of 1."""
    text = ""
    for coefficient, term in zip(coefficients, terms, strict=True):
        if coefficient:
            size = factor(abs(coefficient)) if term else show(abs(coefficient))
            text += f" {'+' if coefficient > 0 else '−'} {'' if size == '1' and term else size}{term}"
    return re.sub(r"^ − ", "−", text.removeprefix(" + ")) or "0"


def total(values: Exact) -> str:
    """A sum, written out."""
    return combination(values, [""] * len(values))


def given(name: str, value: Exact) -> str:
    """A number in a question, labelled so that the tests can read the page as printed."""
    return f'<span data-name="{name}">{show(value)}</span>'


def answer(name: str, value: Exact) -> str:
    """A result in a key, in bold, and labelled likewise."""
    return f'<b data-name="{name}">{show(value)}</b>'


def root(name: str, square: Exact) -> str:
    """The square root as an answer: = and the number if it is a fraction, or else ≈ and three decimals."""
    near = exact(math.isqrt(square.numerator)) / math.isqrt(square.denominator)
    return f"= {answer(name, near)}" if near**2 == square else f"≈ {answer(name, f'{math.sqrt(square):.3f}')}"


def surd(square: int) -> str:
    """The square root of a whole number, exactly."""
    return str(math.isqrt(square)) if math.isqrt(square) ** 2 == square else f"√{square}"


def equation(formula: str) -> str:
    """A formula that is a whole sentence, and so ends as the language's sentences do."""
    return tr("${formula}$.", formula=formula)


def both(equations: Iterable[str]) -> str:
    """Two equations that hold together."""
    first, second = equations
    return tr_as("between two equations", "{first} and {second}", first=first, second=second)


def classified(formula: str, f: Exact) -> str:
    """The working of f at a new point, and then its class as an answer."""
    if f > 0:
        return tr('${formula}$, so it is a <b data-name="class">triangle</b>.', formula=formula)
    return tr('${formula}$, so it is a <b data-name="class">circle</b>.', formula=formula)


def table(rows: Mapping[str, Exact], corner: str = "") -> str:
    """A column for each point, and a row for each quantity."""
    numbers = "".join(f"<th>{k}</th>" for k, _ in enumerate(next(iter(rows.values())), 1))
    lines = [f"<tr><th>{corner or tr('point')}</th>{numbers}</tr>"]
    for name, values in rows.items():
        cells = "".join(f"<td>{cell}</td>" for cell in map(signed if name == "$y$" else show, values))
        lines.append(f"<tr><th>{name}</th>{cells}</tr>")
    return f"<table>{''.join(lines)}</table>"


def matrix(K: Exact) -> str:
    return table({tr("row {k}", k=k): row for k, row in enumerate(K, 1)}, tr("column"))


def points(X: Exact, y: Exact, alpha: Exact = None) -> str:
    return table({"$x$": X, "$y$": y} | ({} if alpha is None else {"$α$": alpha}))


def weighted_sum(alpha: Exact, X: Exact, y: Exact) -> str:
    """Σαyx, written out."""
    return combination(alpha * y, map(show, X))
