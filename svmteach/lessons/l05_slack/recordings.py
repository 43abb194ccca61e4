"""Lesson 05 on the static site."""

from ..._language import tr_later
from ...live.plans import HOME, Drag, Narrow, Plan, Recording, every

outlier = Plan(
    Recording(
        tr_later("down among the circles"), [1], Drag(12, HOME, (0.6, 0.75), label=tr_later("outlier")), C=every(5)
    ),
    Recording(
        tr_later("up among the triangles"),
        [2],
        Drag(12, HOME, (2.5, 2.5), (3, 3), (2.5, 3.6), label=tr_later("outlier")),
    ),
    Recording("C", [3], C=every(1)),
)
price_of_slack = Plan(narrow=Narrow("aaa;.b.", heights=[290, 240], widths=[1, 4, 1]))
