"""Wrapping and shortening by width, in letters. A wide character counts as two, and a line may end after one."""

import textwrap
from itertools import accumulate
from unicodedata import category, combining, east_asian_width

CLOSING = "Pe", "Pf", "Po"  # Unicode's categories of closing brackets, closing quotes, and stops and commas


def width(text: str) -> int:
    return sum(0 if combining(c) else 2 if east_asian_width(c) in ("W", "F") else 1 for c in text)


def wrapped(text: str, most: int) -> list[str]:
    """textwrap breaks only at spaces and hyphens, so it gets a stand-in with a letter for each unit of width."""
    cells = [_stand_in(character, after) for character, after in zip(text, text[1:] + " ", strict=False)]
    plain, starts = "".join(cells), [0, *accumulate(map(len, cells))]
    lines, end = [], 0
    for line in textwrap.wrap(plain, most, expand_tabs=False, replace_whitespace=False):
        start = plain.index(line, end)
        end = start + len(line)
        lines.append("".join(character for character, at in zip(text, starts, strict=False) if start <= at < end))
    return lines


def shortened(text: str, most: int) -> str:
    return text if width(text) <= most else _beginning(text, most - 1).rstrip() + "…"


def ending(text: str, most: int) -> str:
    return _beginning(text[::-1], most)[::-1]


def _beginning(text: str, most: int) -> str:
    return text[: sum(end <= most for end in accumulate(map(width, text)))]


def _stand_in(character: str, after: str) -> str:
    if width(character) < 2:
        return character
    return "xx" if category(character) == "Ps" or category(after) in CLOSING else "x "
