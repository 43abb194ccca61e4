"""Handing a function to a learner to build on, and telling afterwards whose it is."""

import copy
import functools
from dataclasses import dataclass
from typing import Any

from .._language import sentences, tr, tr_later
from .exercise import Function, solved_by


@dataclass(frozen=True)
class Choice:
    """`live` is the learner's attempt in this kernel, which the choice displaces.

    `whose` is only for the reader, and may name the `file`. It is translated late, since a choice outlives its cell.
    """

    function: Function
    theirs: bool = False
    whose: str = tr_later("Using `{name}`: the course's.")
    live: Function | None = None
    file: str = ""

    def explained(self, name: str) -> str:
        return tr(self.whose, name=name, file=self.file)


def lend(choice: Choice) -> Function:
    """The chosen function, given copies of its arguments as it was in its check."""

    @functools.wraps(choice.function)
    def lent(*arguments: Any, **named: Any) -> Any:
        try:
            return choice.function(*copy.deepcopy(arguments), **copy.deepcopy(named))
        except Exception as error:
            name = lent.__name__
            error.add_note(sentences(tr("This arose inside `{name}`.", name=name), choice.explained(name)))
            raise

    lent.choice = choice  # type: ignore[attr-defined]
    return lent


def choice_behind(value: Any) -> Choice | None:
    """None unless the value came from `lend`."""
    choice = getattr(value, "choice", None)
    return choice if isinstance(choice, Choice) else None


def own(value: Any) -> Function | None:
    """The learner's own function behind a value, or None if it is a model solution, the library's, or no function."""
    if choice := choice_behind(value):
        return choice.function if choice.theirs else None
    ours = solved_by(value) or str(getattr(value, "__module__", "")).startswith("svmteach.")
    return value if callable(value) and not ours else None
