"""What a problem is made of."""

import io
import re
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
    """Code with random numbers of its own. `RandomState` is the one generator that NumPy has frozen.

    A line that the code prints is a message like any other, whose fields are filled with those of an f-string.
    """
    start = f"rng = np.random.RandomState({draws.integer(10_000, 99_999)})"
    return "\n".join(filter(None, ["import numpy as np", imports])) + f"\n\n{start}\n{dedent(body).strip()}"


@lru_cache
def output(code: str) -> str:
    """What an experiment prints. The key runs the very code on the sheet, so the two cannot drift apart."""
    printed = io.StringIO()
    exec(code, {"print": partial(print, file=printed)})
    return printed.getvalue().rstrip()


def printed_numbers(code: str) -> list[list[str]]:
    """The numbers on each line of the output. A translation changes the words, but must keep the order."""
    return [re.findall(r"-?\d+(?:\.\d+)?", line) for line in output(code).splitlines()]
