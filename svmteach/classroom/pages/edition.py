"""What a page says of the edition that it belongs to."""

from ..._language import ENGLISH, language, tr


def caveat() -> str:
    """For pages of our own course. The English needs none."""
    words = tr("This edition was translated from English by a model, and has not yet been reviewed by a native reader.")
    return "" if language() == ENGLISH else words
