"""What a problem is made of."""

import io
from collections.abc import Sequence
from functools import lru_cache, partial
from textwrap import dedent
from typing import NamedTuple

from .draws import Draws
from .sketch import Sketch


class Part:
    """A question for the sheet, and the steps of its working for the key."""

    def __init__(self, question: str, *steps: str) -> None:
        self.question, self.steps = question, steps


class Problem(NamedTuple):
    title: str
    setting: str
    parts: Sequence[Part]
    sketch: Sketch | None = None
    code: str = ""  # only an experiment has any


def experiment(draws: Draws, imports: str, body: str) -> str:
    """Code with random numbers of its own. `RandomState` is the one generator that NumPy has frozen."""
    start = f"rng = np.random.RandomState({draws.integer(10_000, 99_999)})"
    return "\n".join(filter(None, ["import numpy as np", imports])) + f"\n\n{start}\n{dedent(body).strip()}"


@lru_cache
def output(code: str) -> str:
    """What an experiment prints. The key runs the very code on the sheet, so the two cannot drift apart."""
    printed = io.StringIO()
    exec(code, {"print": partial(print, file=printed)})
    return printed.getvalue().rstrip()
