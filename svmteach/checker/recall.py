"""Choosing the version of an earlier exercise to build on: the learner's if it passes, and otherwise ours.

Nothing is stored. The learner's is the one in the kernel or, failing that, the one in their saved copy of its lesson.
"""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import FunctionType
from typing import Any

from .._language import tr_later
from .exercise import Exercise, Function
from .graph import reads
from .lending import Choice, choice_behind, lend, own
from .saved import copies, saved, twin_copies
from .verdicts import Status, status_of


@dataclass
class Recall:
    """One request. It notes every choice that it makes, and all the code that it takes from a file."""

    catalogue: Mapping[str, Exercise]
    namespace: dict[str, Any]
    choices: dict[str, Choice] = field(default_factory=dict)
    code: dict[str, list[str]] = field(default_factory=dict)
    parts: dict[str, Choice] = field(default_factory=dict)  # chosen earlier, and called by a function chosen now

    def choose(self, name: str) -> Function:
        if name not in self.choices:
            exercise = self.catalogue[name]
            self.choices[name] = Choice(exercise.solution)  # in case two call each other
            self.choices[name] = self._choose(exercise)
        return lend(self.choices[name])

    def _choose(self, exercise: Exercise) -> Choice:
        live = _as_it_stands(self.namespace.get(exercise.name)).live
        status = status_of(exercise, live) if live else Status.BLANK
        if live and status is Status.PASSED:
            self._note_parts(live)
            return _in_this_notebook(live)
        whose, blamed = tr_later("Using `{name}`: the course's, since no attempt of yours was found."), ""
        if status is not Status.BLANK:
            whose = tr_later("Using `{name}`: the course's, since yours does not pass yet.")
        elif not exercise.lesson:
            whose = tr_later("Using `{name}`: the course's, since no lesson here sets it.")
        here = copies(exercise.lesson, Path())[0] if live is None else []
        for notebook in here + twin_copies(exercise.lesson, Path()) if status is Status.BLANK else []:
            file, trial = os.path.relpath(notebook.path), replace(self, choices=dict(self.choices))
            found = saved(exercise, notebook, trial.choose)
            if found.status is not Status.BLANK:
                whose, blamed = (
                    tr_later("Using `{name}`: the course's, since yours, in {file}, does not pass yet."),
                    file,
                )
            if found.code:
                self.code.setdefault(file, []).extend(found.code)
            if found.function and found.status is Status.PASSED:
                self.choices |= trial.choices
                whose = tr_later("Using `{name}`: yours, from {file}.")
                if notebook.solved:
                    whose = tr_later("Using `{name}`: the solved edition's, from {file}.")
                return Choice(found.function, theirs=True, whose=whose, file=file)
        if not exercise.source:
            whose = tr_later("Using `{name}`: none yet. The course's is private, so yours must pass.")
            return Choice(exercise.solution, whose=whose, live=live)
        # Ours still calls theirs, so one skipped exercise does not hide the work beneath it.
        home = exercise.solution.__globals__ | {name: self.choose(name) for name in exercise.builds_on}
        ours = exercise.solution
        function = FunctionType(ours.__code__, home, None, ours.__defaults__, ours.__closure__)
        return Choice(function, whose=whose, live=live, file=blamed)

    def _note_parts(self, function: Function) -> None:
        """A function that already exists calls whatever has the other exercises' names, so say whose those are."""
        found = reads(function, lambda name, value: _as_it_stands(value).function if name in self.catalogue else None)
        for values in found.values():
            for name, value in values.items():
                if name in self.catalogue and callable(value):
                    self.parts.setdefault(name, _as_it_stands(value))


def _as_it_stands(value: Any) -> Choice:
    """Whose function a name has now."""
    return choice_behind(value) or (_in_this_notebook(value) if own(value) else Choice(value))


def _in_this_notebook(function: Function) -> Choice:
    return Choice(function, theirs=True, whose=tr_later("Using `{name}`: yours, from this notebook."), live=function)
