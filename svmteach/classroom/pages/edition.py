"""What a page says of the edition that it belongs to."""

from ..._language import ENGLISH, language, speaking, tr, tr_as


def caveat() -> str:
    """For pages of our own course. The English needs none."""
    words = tr("This edition was translated from English by a model, and has not yet been reviewed by a native reader.")
    return "" if language() == ENGLISH else words


def lang(code: str) -> str:
    """As HTML names it."""
    return "en-GB" if code == ENGLISH else code


def own_name(code: str) -> str:
    with speaking(code):
        return tr_as("the name of your language, in that language", "English")
