"""A page stands alone, so it carries the glyphs that it needs, and no others."""

import io
from base64 import b64encode

from fontTools import subset
from fontTools.ttLib import TTFont

from ...fonts import FAMILY, FILE

# Ours has no Latin letters, and must come first: behind another font, Chromium leaves short headings as boxes.
STYLE = """\
@font-face {{ font-family: "{family}"; src: url(data:font/otf;base64,{font}); }}
body {{ font-family: "{family}", Cambria, "Times New Roman", "Liberation Serif", serif; line-height: 1.6; }}
pre {{ font-family: "{family}", Consolas, Menlo, "Liberation Mono", monospace; }}
"""


def style_for(text: str) -> str:
    """CSS to follow page.css. With no timestamp, a second run writes the same bytes."""
    subsetter = subset.Subsetter(subset.Options(name_IDs=["*"]))  # the names hold the credit and the licence
    subsetter.populate(text=text)
    with TTFont(FILE, recalcTimestamp=False, recalcBBoxes=False) as font:
        subsetter.subset(font)
        font.save(content := io.BytesIO())
    return STYLE.format(family=FAMILY, font=b64encode(content.getvalue()).decode())
