"""What a picture says, and whether it has room to."""

import re

from matplotlib.text import Text

from svmteach.live import Kind

KEPT = {"SVM", "SMO", "KKT", "Gram", "Sigmoid", "hinge", "Kristen", "Gorman", "Palmer", "Station", "LTER"}


def english_in(*texts):
    return set(re.findall("[A-Za-z]{3,}", " ".join(texts))) - KEPT


def written_on(picture):
    return [text.get_text() for text in picture.figure.findobj(Text)]


def said_beside(live):
    """But for a text box's examples, which are data, and a checkbox's stops, which are never shown."""
    controls, unread = live.controls.values(), {Kind.TEXT, Kind.CHECKBOX}
    stops = [name for control in controls if control.kind not in unread for name in control.stops.values()]
    values = [value for value in live.readings.values() if isinstance(value, str)]
    return [live.alt, live.note, *live.readings, *values, *(control.label for control in controls), *stops]


def assert_fits(picture):
    drawn = picture.figure.get_tightbbox().transformed(picture.figure.dpi_scale_trans)
    assert min(drawn.x0, drawn.y0) >= 0
    assert drawn.x1 <= picture.size[0]
    assert drawn.y1 <= picture.size[1]
