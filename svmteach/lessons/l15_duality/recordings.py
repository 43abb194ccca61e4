"""Lesson 15 on the static site."""

from ..._language import tr_later
from ...live.plans import HOME, Drag, Plan, Recording, every

nearest_points = Plan(
    Recording(
        tr_later("the triangle"), [1], Drag(8, HOME, (3.3, 2.1), (2.5, 2.1), (1.3, 1.9), label=tr_later("triangle"))
    ),
    Recording(tr_later("the ringed circle"), [2], Drag(0, HOME, (2, 1.6), (3.5, 1.8), label=tr_later("ringed circle"))),
)
reduced_hulls = Plan(
    Recording("C", [1, 2], C=every(1)),
    Recording(tr_later("the circle"), [3], Drag(12, HOME, (1.6, 1.6), (0.6, 1), label=tr_later("circle")), C=[100]),
)
