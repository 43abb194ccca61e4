"""Lesson 11 on the static site."""

from ..._language import tr_later
from ...live.plans import HOME, Drag, Plan, Recording, every

tube = Plan(
    Recording("ε", [1], epsilon=every(1)),
    Recording(tr_later("a point with no ring"), [2], Drag(14, (-0.06, -0.15), HOME, (-0.06, 0.6), (-0.06, 2.3))),
    Recording(
        tr_later("C and γ, with that point at the top"), [3], Drag(14, (-0.06, 2.3)), C=every(10), gamma=every(5)
    ),
)
novelty = Plan(
    Recording(tr_later("ν, at two values of γ"), [1, 3], nu=every(1), gamma=[1, 10]),
    Recording("γ", [2], gamma=every(2)),
)
