"""Lesson 10 on the static site."""

from ..._language import tr_later
from ...live.plans import HOME, Drag, Narrow, Plan, Recording, every

votes = Plan(
    Recording(tr_later("C and the rule"), [1, 2], C=every(2), rule=every(1)),
    Recording(tr_later("a square"), [3], Drag(12, HOME, (0, 0), (3, 2.4), label=tr_later("square"))),
)
mistaken_digits = Plan(narrow=Narrow("aa;bc;dd", heights=[150, 150, 150]))
