"""Lesson 00 on the static site."""

from ..._language import tr_later
from ...live.plans import HOME, Drag, Plan, Recording, every

playground = Plan(
    Recording(tr_later("C and γ"), [1], C=every(10), gamma=every(5)),
    Recording(tr_later("a point with no ring"), [2], Drag(147, HOME, (1.95, 0.15), (1.2, -0.95))),
    Recording(tr_later("a ringed point"), [2], Drag(13, HOME, (-0.45, 0.6), (-0.45, 1.3))),
    Recording(tr_later("the rings"), [3], C=every(5), kernel=["rbf", "linear", "poly"], data=["rings"]),
)
