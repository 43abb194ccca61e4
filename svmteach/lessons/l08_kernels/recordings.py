"""Lesson 08 on the static site."""

from ..._language import tr_later
from ...live.plans import HOME, Drag, Narrow, Plan, Recording, every

bumps = Plan(Recording(tr_later("C and γ"), [], C=every(5), gamma=every(2)))
gram_matrix = Plan(
    Recording(
        tr_later("the kernel and γ"), [1, 2, 3], gamma=[0.01, 0.1, 0.316, 1, 1.58, 2, 3.16, 10, 100], kernel=every(1)
    ),
    Recording(tr_later("point 0"), [1], Drag(0, HOME, (-1.9, 1.9), label=tr_later("point 0"))),
    narrow=Narrow("ac;bb", heights=[240, 230]),
)
