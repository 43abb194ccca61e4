import logging

import pytest
from make_font import DEJAVU, ROOT, characters_in, written

from svmteach import fonts
from svmteach.live import Picture, drawable, own_style


def test_every_character_of_every_edition_is_in_one_of_our_fonts():
    ours, texts = characters_in(DEJAVU) | characters_in(fonts.FILE), written()
    assert "向" in texts[ROOT / "notebooks" / "source" / "zh" / "summary.md"]
    missing = {file.name: "".join(sorted(used - ours)) for file, used in texts.items() if used - ours}
    assert not missing, "Rebuild the font, as svmteach/fonts/README.md says."


def test_the_font_is_small():
    assert fonts.FILE.stat().st_size < 1_000_000


@pytest.mark.parametrize("weight", ["normal", "bold"])
def test_chinese_is_drawn_with_no_complaint(weight, caplog):
    @own_style
    def drawn(words):
        picture = Picture("Some words.", (160, 120))
        picture.figure.subplots().text(0.1, 0.3, words, weight=weight)
        return picture.png()

    with caplog.at_level(logging.WARNING):
        assert drawn("间隔") != drawn("向量")  # as two pairs of boxes would be
    assert not caplog.records
    assert drawable("支持向量，α ≥ 0。")
