"""The stills, and a reader's own words, in Chinese. A missing glyph is a warning, and so an error."""

import numpy as np
import pytest
from pictures import assert_fits, english_in, said_beside, written_on

from svmteach import SVC, data, explorers, plots
from svmteach._widths import ending, shortened, width, wrapped
from svmteach.plots import answers

CODE = {"explorers", "price", "slack", "features", "classes", "column", "NaN"}
X, y = data.twelve_points()
W = np.array([1.0, 2.0])
STILLS = {
    "distance": plots.distance_diagram,
    "convexity": plots.convexity_diagram,
    "saddle": plots.saddle_diagram,
    "demands": lambda: plots.demands_on_b({"α = 0": np.zeros(12)}, X @ X.T, y, 1),
    "lift": lambda: plots.lift_diagram(np.arange(-2.0, 3), np.array([1, -1, -1, -1, 1]), np.array([0, 1]), -2.5),
    "projection": lambda: plots.projection_diagram(np.array([4.0, 1]), W),
    "digits": lambda: plots.digit_rows({"0": np.zeros((1, 64))}),
    "points": lambda: plots.points(X, y),
    "lines": lambda: plots.lines(X, y, {"A": (W, -5)}, new_point=(2, 2)),
    "boundaries": lambda: plots.boundaries(X, y, SVC().fit(X, y)),
    "curves": lambda: plots.curves([1, 2], {"A": [1, 2], "B": [2, 1]}, "x", "y"),
    "walks": lambda: answers.walks(X + 1, X - 1, W, -5, X),
    "band": lambda: answers.band(0.2, 0.4, W, -5, X, y),
    "planes": lambda: answers.planes((W, -4), (W, -5), X, y),
    "box": lambda: answers.box(W / 3, W / 4, W / 5, 1, 1),
    "against": lambda: answers.against(y, y, -y, "x", "y"),
}


@pytest.mark.parametrize("name", STILLS)
def test_a_still_is_in_chinese(name, chinese):
    picture = STILLS[name]()
    assert not english_in(picture.alt, *written_on(picture))
    picture.lay_out()
    assert_fits(picture)


def test_a_readers_names_are_kept_and_the_remarks_are_chinese(chinese):
    rng = np.random.default_rng(0)
    points, labels = rng.normal(size=(30, 3)) * [1, 50, 1], np.resize(["margin", "间隔边界", "鳄鱼"], 30)
    points[0, 0] = np.nan
    live = explorers.support_vectors(points, labels)
    assert [text.get_text() for text in live.figure.legends[0].texts[:2]] == ["margin", "“间隔边界”"]
    assert "price_of_slack" in live.note, "these points overlap"
    assert english_in(*written_on(live), *said_beside(live)) <= {"margin", *CODE}
    assert_fits(live)


def test_a_chinese_string_is_drawn_in_the_grid_of_substrings():
    live = explorers.shared_substrings()
    live["s"].value = live["t"].value = "免费领取"
    assert set("免费领取") <= set(written_on(live))
    assert live.readings["K(s, t)"] == 2
    assert_fits(live)


@pytest.mark.parametrize("most", range(12, 24))
def test_text_with_no_spaces_is_wrapped_by_its_width(most):
    text = "有 1 行因含缺失值（NaN）而略去。特征已标准化：滑块（和读数）按“标准化”后的尺度计。"
    lines = wrapped(text, most)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(most / 3 < width(line) <= most + 1 for line in lines[:-1])
    assert not any(line[0] in "，。：）”" or line[-1] in "（“" for line in lines)


def test_text_is_shortened_by_its_width():
    assert (shortened("支持向量机", 10), shortened("支持向量机", 8), ending("支持向量机", 5)) == (
        "支持向量机",
        "支持向…",
        "量机",
    )
