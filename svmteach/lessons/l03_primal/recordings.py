"""Lesson 03 on the static site."""

from ..._language import tr_later
from ...live.plans import HOME, Drag, Plan, Recording, every

feasible_region = Plan(
    Recording(
        tr_later("the diamond, up and down"), [1], Drag(0, (2, -6.4), HOME, (2, -1.6), label=tr_later("diamond"))
    ),
    Recording(
        tr_later("the diamond, to the left"), [2], Drag(0, HOME, (1.2, -2.4), (0.4, -0.8), label=tr_later("diamond"))
    ),
    Recording(tr_later("the inner triangle"), [3], inner=every(1)),
)
