"""The language in which the course speaks. A message's English text is its gettext id."""

import gettext
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

ENGLISH, DOMAIN = "en", "svmteach"
LOCALE = Path(__file__).with_name("locale")

_spoken = ENGLISH  # for the whole process, since a widget's callback may run on another thread


def languages() -> list[str]:
    return [ENGLISH, *sorted(path.parents[1].name for path in LOCALE.glob(f"*/LC_MESSAGES/{DOMAIN}.mo"))]


def language() -> str:
    return _spoken


def set_language(code: str) -> None:
    """Show figures, exercises and notes in this language from now on: "en" for English, "zh" for Chinese."""
    global _spoken
    if code not in languages():
        raise ValueError(f"There is no edition in the language {code!r}. Choose from {', '.join(languages())}.")
    _spoken = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = _spoken
    set_language(code)
    try:
        yield
    finally:
        set_language(before)


def tr(message: str, /, **fields: object) -> str:
    """The message, translated, with its fields filled in. Braces mean nothing in a message that has no fields."""
    words = message and _catalogue(_spoken).gettext(message)  # gettext keeps its header under ""
    return words.format(**fields) if fields else words


def tr_n(one: str, many: str, n: int, /, **fields: object) -> str:
    """For a message whose form depends on a count, which is its field `n`."""
    return _catalogue(_spoken).ngettext(one, many, n).format(n=n, **fields)


def tr_as(meaning: str, message: str, /, **fields: object) -> str:
    """For English words that have another meaning elsewhere, and so may need another translation."""
    words = _catalogue(_spoken).pgettext(meaning, message)
    return words.format(**fields) if fields else words


def tr_later(message: str) -> str:
    """Marks a constant, which is made before the language is known. Hand it to `tr` when it is shown."""
    return message


def sentences(*whole: str | None) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    gap = tr("{sentence} {next_sentence}", sentence="", next_sentence="")  # a translation may not be empty
    return gap.join(filter(None, whole))


def commas(items: Iterable[object]) -> str:
    return tr_as("between the items of a list", ", ").join(map(str, items))


def all_of(items: Iterable[object]) -> str:
    """Such as "a, b and c"."""
    *others, last = [*items] or [""]
    return tr("{others} and {last}", others=commas(others), last=last) if others else str(last)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    """The language is named, so that gettext never asks the machine's locale."""
    return gettext.NullTranslations() if code == ENGLISH else gettext.translation(DOMAIN, LOCALE, [code])
