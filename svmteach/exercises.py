"""The exercises: check a function, ask for help, build on it later, and see how far you have come.

Learners' notebooks call these functions and name the exercises, so neither may ever change.
docs/exercises.md is the guide.
"""

import difflib
import os
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from IPython.display import display

from ._language import tr, tr_later
from .checker.cards import GREY, PURPLE, Card
from .checker.exercise import Exercise, Function, exercise, solved_by
from .checker.folders import OPEN
from .checker.lending import own
from .checker.progress import holds_lessons, progress_card
from .checker.recall import Recall
from .checker.report import report
from .checker.verdicts import judge, under_check
from .lessons.catalogue import catalogue_in

__all__ = ["check", "exercise", "hint", "progress", "solution", "use"]

_hints_given: Counter[str] = Counter()


def check(function: Function) -> None:
    """Try your function on several inputs, and show what is wrong with it, if anything. Its name says which it is."""
    exercise = _find(function)
    theirs = own(sys._getframe(1).f_globals.get(function) if isinstance(function, str) else function)
    if theirs is None:
        card = Card(GREY, tr("`{name}` is not your own function just now.", name=exercise.name))
        display(card.say(tr("Run the cell that defines yours.")))
    else:
        display(report(exercise, judge(exercise, theirs)))


def hint(name: str | Function) -> None:
    """Show one more hint for an exercise each time that you ask."""
    exercise = _find(name)
    name, count = exercise.name, len(exercise.hints)
    if not exercise.hints:
        display(Card(PURPLE, tr("`{name}` has no hints.", name=name)))
        return
    given = _hints_given[name] = min(_hints_given[name] + 1, count)
    card = Card(PURPLE, tr("Hint {given} of {count} for `{name}`", given=given, count=count, name=name))
    for number, words in enumerate(exercise.hints[:given], start=1):
        card.say(f"{number}. {tr(words)}")
    if given < count:
        display(card.say(tr("Run this again for the next hint.")))
    elif exercise.private:
        display(card.say(tr("That was the last.")))
    else:
        offer = tr('That was the last. For the worked solution, run `exercises.solution("{name}")`.', name=name)
        display(card.say(offer))


def solution(name: str | Function) -> None:
    """Show the worked solution of an exercise."""
    exercise = _find(name)
    if exercise.private:  # from the lecturer too, whose saved outputs are handed out
        display(Card(PURPLE, tr("The solution to `{name}` is private in this course.", name=exercise.name)))
    else:
        card = Card(PURPLE, tr("A solution to `{name}`", name=exercise.name))
        display(card.say(tr(exercise.reasoning)).code(exercise.source))


def use(name: str, *more: str) -> Any:
    """An earlier exercise's function, or a tuple of several: yours if it passes, else the course's. It says which.

    Yours is looked for in this kernel, and then in your saved copy of its lesson, in this folder or in that of
    another language beside it. From a saved copy, only the function and the definitions that it refers to are run, and
    they are shown.
    """
    asked = [_find(one) for one in (name, *more)]
    if circular := [exercise.name for exercise in asked if exercise.name in under_check]:
        raise RuntimeError(tr("{name} cannot be built on itself. `use` fetches an earlier exercise.", name=circular[0]))
    recall = Recall(asked[0].catalogue, sys._getframe(1).f_globals)
    functions = tuple(recall.choose(exercise.name) for exercise in asked)
    card = Card(GREY)
    in_use = recall.parts | recall.choices
    for one in filter(in_use.__contains__, recall.catalogue):
        card.say(in_use[one].explained(one))
    for file, code in recall.code.items():
        card.fold(tr("What was run from {file}, to check it", file=file), "\n\n".join(dict.fromkeys(code)))
    display(card)
    return functions if more else functions[0]


def progress(folder: str | os.PathLike[str] = ".") -> None:
    """Show what has passed in each saved lesson, what was tried, and what comes next. Save your notebooks first."""
    course = catalogue_in(path := Path(folder).expanduser().absolute())
    if holds_lessons(course, path):
        display(progress_card(course, path))
    else:
        cure = tr('Name the folder in which you saved yours, as in `exercises.progress("~/svmteach-lessons")`.')
        display(Card(GREY, tr("There are no lessons with exercises in {folder}.", folder=path)).say(cure))


def _find(what: Any) -> Exercise:
    name = what if isinstance(what, str) else getattr(what, "__name__", None)
    if name is None:
        raise TypeError(tr("Give the function itself, without calling it, as in exercises.check(classify)."))
    if name not in (course := catalogue_in(Path.cwd())):
        if solved_by(what):
            raise ValueError(f"A model solution counts only in a file. Move {name} to {OPEN}, beside this notebook.")
        nearest = difflib.get_close_matches(name, course, n=1, cutoff=0)[0]
        words = tr_later("No exercise is called {name}. Keep the name that the exercise gives. Is it {nearest}?")
        raise ValueError(tr(words, name=repr(name), nearest=repr(nearest)))
    return course[name]
