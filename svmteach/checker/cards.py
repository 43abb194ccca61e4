"""What the learner sees: a card, as HTML and as plain text. Its words take the theme's own colour."""

import contextlib
import re
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from .._language import tr
from .._widths import width

if TYPE_CHECKING:
    from ..live import Picture

GREY, GREEN, AMBER, RED, PURPLE = "#8a8f98", "#009e73", "#e69f00", "#e5484d", "#a86bc4"
LONGEST = 1200  # characters of any one value
# MathJax leaves <pre> and <code> alone, so a learner's dollar signs stay as they are.
PRE = '<pre style="margin:0;padding:0;background:none;color:inherit;white-space:pre-wrap;text-align:left">{}</pre>'
CODE = '<code style="padding:0;background:none;color:inherit;font-size:95%">{}</code>'


class Card:
    def __init__(self, colour: str, title: str = "") -> None:
        self._colour = colour
        self._html: list[str] = []
        self._text: list[str] = []
        if title:
            self.add(f"<b>{inline(title)}</b>", title)

    def say(self, words: str) -> Self:
        """A paragraph, with `code` in backticks."""
        return self.add(inline(words), words)

    def code(self, source: str) -> Self:
        return self.add(PRE.format(escape(source)), source)

    def fold(self, title: str, source: str) -> Self:
        summary = f'<summary style="cursor:pointer;display:list-item">{escape(title)}</summary>'
        return self.add(f"<details>{summary}{PRE.format(escape(source))}</details>", f"{title}:\n{source}")

    def rows(self, rows: Mapping[str, str]) -> Self:
        row = '<div style="display:flex"><div style="width:90px;min-width:90px">{}</div>{}</div>'
        html = "".join(row.format(escape(name), PRE.format(escape(text))) for name, text in rows.items())
        return self.add(
            html, "\n".join(padded(name, 10) + text.replace("\n", "\n" + " " * 10) for name, text in rows.items())
        )

    def picture(self, picture: "Picture") -> Self:
        data = f"data:image/png;base64,{b64encode(picture.png()).decode('ascii')}"
        size = f'width="{picture.size[0]}" style="max-width:100%;height:auto;border-radius:4px"'
        return self.add(f'<img src="{data}" alt="{escape(picture.alt)}" {size}>', f"[{picture.alt}]")

    def add(self, html: str, text: str) -> Self:
        """Anything else, in both forms. `html` must be escaped already."""
        self._html.append(f'<div style="margin:5px 0">{html}</div>')
        self._text.append(text)
        return self

    def __repr__(self) -> str:
        return "\n".join(self._text)

    def _repr_html_(self) -> str:
        style = f"border-left:4px solid {self._colour};background:{self._colour}1a;padding:2px 12px;max-width:820px"
        return f'<div class="svmteach-card" style="{style};line-height:1.5">{"".join(self._html)}</div>'


def written(value: Any) -> str:
    """A value as short text, with enough digits to show a difference that the check minds."""
    try:
        text = _written(value)
    except Exception:  # its own __repr__ is broken
        text = tr("a {type}", type=type(value).__name__)
    return text if len(text) <= LONGEST else text[:LONGEST] + " …"


def error_text(error: BaseException) -> str:
    with contextlib.suppress(Exception):  # its own __str__ may be broken
        return " ".join([f"{type(error).__name__}: {error}"[:600], *getattr(error, "__notes__", [])])
    return type(error).__name__


def _written(value: Any) -> str:
    if isinstance(value, tuple):
        parts = [_written(part) for part in value]
        return (",\n" if any("\n" in part for part in parts) else ",  ").join(parts)
    if isinstance(value, np.ndarray):
        return np.array2string(value, 90, separator=", ", threshold=120, formatter={"float_kind": _written})
    if isinstance(value, float | np.floating):
        # Just short of a round number, such as a limit, the difference may be the whole point.
        nearly_round = value and 1e-13 < abs(float(f"{value:.2g}") / float(value) - 1) < 1e-7
        return f"{value:z.{15 if nearly_round else 7}g}"
    if isinstance(words := getattr(value, "shown_as", None), str):
        return tr(words)
    return repr(value.item() if isinstance(value, np.generic) else value)


def padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def inline(words: str) -> str:
    return re.sub(r"`([^`]+)`", lambda found: CODE.format(found[1]), escape(words, quote=False))
