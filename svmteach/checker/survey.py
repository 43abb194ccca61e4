"""Judging every exercise in a folder, in a process of its own, where a function that hangs or crashes does no harm."""

import builtins
import faulthandler
import math
import os
import subprocess
import sys
from pathlib import Path

from IPython.display import display

from .._language import tr, tr_later
from . import attempts
from .catalogue import Catalogue
from .lending import Choice, lend
from .saved import copies, saved, twin_copies
from .verdicts import Status

SECONDS = 5.0  # for all the inputs of one exercise


def survey(catalogue: Catalogue, folder: Path) -> dict[str, Status | None]:
    """Each exercise's status, or None where its function was stopped, or took the process down with it."""
    found: dict[str, Status | None] = {}
    while left := [name for name in catalogue.assigned if name not in found]:
        ran = subprocess.run(
            [sys.executable, "-P", "-m", __name__, catalogue.address, str(SECONDS), *left],
            cwd=folder,
            env=os.environ | {"MPLBACKEND": "agg"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
        if not ran.stdout:
            raise RuntimeError(tr("The exercises could not be checked. Install svmteach again.") + f"\n{ran.stderr}")
        for line in ran.stdout.splitlines():
            name, _, status = line.partition(":")
            found[name] = Status(status) if status else None
    return found


def _judge_each(catalogue: Catalogue, seconds: float, names: list[str]) -> None:
    """Write a line for each exercise, with the name first, so that a line with no status shows where it stopped."""
    results = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever the learner's code writes must not be taken for a result
    sys.path.append("")  # as in a kernel, their own modules and `display` are at hand
    vars(builtins).update(display=display)
    attempts.PATIENCE = math.inf  # here `seconds` is the only limit
    choices = {name: Choice(exercise.solution) for name, exercise in catalogue.items()}
    for name in names:
        exercise, status = catalogue[name], Status.BLANK
        print(name, end=":", file=results, flush=True)
        for notebook in copies(exercise.lesson, Path())[0] + twin_copies(exercise.lesson, Path()):
            faulthandler.dump_traceback_later(seconds, exit=True)  # it ends even a call that is stuck outside Python
            found = saved(exercise, notebook, lambda other: lend(choices[other]))
            status = status if found.status is Status.BLANK else found.status
            if found.function and status is Status.PASSED:
                choices[name] = Choice(found.function, theirs=True, whose=tr_later("Using `{name}`: yours."))
                break
        faulthandler.cancel_dump_traceback_later()
        print(status, file=results, flush=True)
    os._exit(0)  # a thread of theirs must not hold up the answer


if __name__ == "__main__":
    _judge_each(Catalogue.at(sys.argv[1]), float(sys.argv[2]), sys.argv[3:])
