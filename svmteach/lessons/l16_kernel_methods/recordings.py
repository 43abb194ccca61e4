"""Lesson 16 on the static site."""

from ..._language import tr_later
from ...live.plans import Narrow, Plan, Recording, every

three_losses = Plan(
    Recording(tr_later("C and γ"), [], C=every(2), gamma=every(2)), narrow=Narrow("abc;def", heights=[170, 170])
)
