"""Lesson 07 on the static site."""

from ..._language import tr_later
from ...live.plans import Plan, Recording, every

lift = Plan(
    Recording(tr_later("lift"), [1], lift=every(2), plane=every(1)),
    Recording(tr_later("tilt and turn"), [2, 3], tilt=every(5), turn=every(6)),
)
