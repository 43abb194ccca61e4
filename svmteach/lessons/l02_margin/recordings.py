"""Lesson 02 on the static site."""

from ..._language import tr_later
from ...live.plans import HOME, Drag, Plan, Recording, Remove, every

own_line = Plan(
    Recording(
        tr_later("the two diamonds"),
        [],
        Drag(0, HOME, (0, 2), label=tr_later("left diamond")),
        Drag(1, HOME, (3, 2), label=tr_later("right diamond")),
        reveal=every(1),
    )
)
support_vectors = Plan(
    Recording(tr_later("a point with no ring"), [1], Drag(4, HOME, (0, 0.5), (2, 0), (2.6, 1.1))),
    Recording(tr_later("removing points"), [2], Remove(1, 2, 3, 4, 5, 8, 9, 10, 11, 7)),
    Recording(tr_later("a circle among the triangles"), [3], Drag(2, HOME, (2, 1.8), (2.8, 2.1))),
)
