"""Run one notebook, and mark each function where it stands. Trouble costs only the cell or exercise that caused it."""

import json
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...checker.catalogue import Catalogue
from ...checker.verdicts import Status
from .kernel import Kernel
from .marking import Bound
from .plan import Step

STALLS = 3  # after so many statements have run out of time, only the vital ones are tried
LONGEST = 600  # characters of an error's message


@dataclass(frozen=True)
class Mark:
    status: Status
    reason: str = ""

    @property
    def passed(self) -> bool:
        return self.status is Status.PASSED


MISSING, BLANK = Mark(Status.MISSING), Mark(Status.BLANK)


@dataclass
class Attempt:
    """A function that the learner gave an exercise's name."""

    name: str
    step: Step
    mark: Mark = BLANK
    costly: bool = False  # its check ran out of time, or killed the kernel
    stale: bool = True  # something that it depends on has changed since its check


@dataclass
class Run:
    attempts: list[Attempt] = field(default_factory=list)
    stand_ins: list[tuple[str, Step, Bound]] = field(default_factory=list)  # the name, where, and how
    troubles: dict[int, str] = field(default_factory=dict)  # by cell


async def run(steps: Sequence[Step], catalogue: Catalogue, names: Sequence[str], scratch: Path, seconds: float) -> Run:
    """When a kernel is lost, another repeats the steps that went well, and carries on from there."""
    sitting = _Sitting(steps, names, seconds)
    while sitting.waiting:
        async with Kernel(catalogue, scratch, seconds) as kernel:
            await sitting.until_lost(kernel)
    return sitting.result


class _Sitting:
    def __init__(self, steps: Sequence[Step], names: Sequence[str], seconds: float) -> None:
        self.result, self._names, self._seconds = Run(), names, seconds
        self.waiting: deque[Step | Attempt] = deque(steps)
        self._done: list[Step] = []
        self._latest: dict[str, Attempt] = {}
        self._stopped: set[int] = set()  # cells that Jupyter would have given up
        self._stalls, self._ended = 0, False

    async def until_lost(self, kernel: Kernel) -> None:
        for step in list(self._done):
            if (await kernel.run(step.source, step.theirs)).lost or (await kernel.news()).lost:
                self._done.remove(step)
                return
        lost = False
        while self.waiting and not lost:
            task = self.waiting.popleft()
            lost = await (self._run(task, kernel) if isinstance(task, Step) else self._check(task, kernel))
            if not self.waiting and not self._ended:  # a later cell may have supplied what a function lacked
                self._ended = True
                self.waiting += (one for one in self._unpassed() if one.stale or not one.costly)

    async def _run(self, step: Step, kernel: Kernel) -> bool:
        if not step.vital and (self._stalls >= STALLS or (step.theirs and step.cell in self._stopped)):
            return False
        outcome = await kernel.run(step.source, step.theirs)
        self._stalls += outcome.stalled
        if outcome.trouble:
            self.result.troubles.setdefault(step.cell, outcome.told(step.cell)[:LONGEST])
            self._stopped.add(step.cell)
        if outcome.lost or (news := await kernel.news()).lost:
            return True
        if not outcome.stalled:
            self._done.append(step)
        for attempt in self._latest.values():
            attempt.stale |= attempt.name in step.affects
        for name, kind in json.loads(news.value or "{}").items():
            if name in self._names and Bound(kind) is Bound.ATTEMPT:
                self._latest[name] = Attempt(name, step)
                self.result.attempts.append(self._latest[name])
            elif name in self._names:
                self.result.stand_ins.append((name, step, Bound(kind)))
        self.waiting.extendleft(reversed([one for one in self._unpassed() if one.stale and not one.costly]))
        return False

    async def _check(self, attempt: Attempt, kernel: Kernel) -> bool:
        start = time.monotonic()
        outcome = await kernel.mark(attempt.name)
        attempt.costly, attempt.stale = outcome.lost or time.monotonic() - start >= self._seconds, False
        status, reason = (Status.ERROR, outcome.told()) if outcome.trouble else json.loads(outcome.value)
        mark = Mark(Status(status), reason[:LONGEST])
        if (attempt.mark.status, mark.status) != (Status.WRONG, Status.ERROR):  # that would be a later cell's doing
            attempt.mark = mark
        return outcome.lost

    def _unpassed(self) -> list[Attempt]:
        return [attempt for attempt in self._latest.values() if not attempt.mark.passed]
