"""Lesson 04 on the static site."""

from ..._language import tr_later
from ...live.plans import HOME, Drag, Narrow, Plan, Recording

climb_the_dual = Plan(narrow=Narrow("aa;bc", heights=[250, 250], widths=[3, 1]))
forces = Plan(
    Recording(
        tr_later("along the green line"), [1], Drag(0, HOME, (2.3, 0.85), (3.1, 0.45), label=tr_later("ringed circle"))
    ),
    Recording(
        tr_later("toward the decision boundary"),
        [2],
        Drag(0, HOME, (1.16, 1.82), (1.32, 2.14), label=tr_later("ringed circle")),
    ),
)
