"""A page stands alone, so it carries the glyphs that it needs, and no others."""

import io
from base64 import b64encode

from fontTools import subset
from fontTools.ttLib import TTFont

from ...fonts import FAMILY, FILE, SYSTEM

STYLE = """\
@font-face {{ font-family: "{family}"; src: url(data:font/otf;base64,{font}); }}
body {{ font-family: Cambria, "Times New Roman", "Liberation Serif", {families}, serif; line-height: 1.6; }}
pre {{ font-family: Consolas, Menlo, "Liberation Mono", {families}, monospace; }}
"""


def style_for(text: str) -> str:
    """Adds to the Latin fonts of page.css. With no timestamp, a second run writes the same bytes."""
    subsetter = subset.Subsetter(subset.Options(name_IDs=["*"]))  # the names hold the credit and the licence
    subsetter.populate(text=text)
    with TTFont(FILE, recalcTimestamp=False, recalcBBoxes=False) as font:
        subsetter.subset(font)
        font.save(content := io.BytesIO())
    families = ", ".join(f'"{name}"' for name in (*SYSTEM, FAMILY))
    return STYLE.format(family=FAMILY, families=families, font=b64encode(content.getvalue()).decode())
