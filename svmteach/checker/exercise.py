"""What an exercise is."""

import ast
import copy
import inspect
import re
import textwrap
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, TypeVar

import numpy as np

from .._language import tr
from .graph import statements, used_by

Function = Callable[..., Any]
Case = tuple[Any, ...]
F = TypeVar("F", bound=Function)
COMMENT = re.compile(r"(?<=# ).+")
SIZES = 3, 12  # of the first random input and the last: roughly, how many points each has


@dataclass(frozen=True, eq=False)
class Exercise:
    """A model solution, and what it takes to judge another. docs/exercises.md explains each field."""

    solution: Function
    cases: Callable[[], Sequence[Case]] = list
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    hints: Sequence[str] = ()
    reasoning: str = ""
    random: Callable[[np.random.Generator, int], Case] | None = None
    further_cases: Callable[[], Sequence[Case]] = list
    draws: int = 30
    seed: int = 0
    parts: Sequence[str] = ()
    objection: Callable[..., str | None] | None = None
    essence: Function | None = None
    picture: Function | None = None
    tolerance: float = 1e-6
    on_error: str = ""
    # The catalogue that gathers it fills in these.
    private: bool = False
    lesson: str = ""
    catalogue: Mapping[str, "Exercise"] = field(default_factory=dict, repr=False)

    @property
    def name(self) -> str:
        return self.solution.__name__

    @property
    def label(self) -> str:
        """As its lesson heads it, such as 2B."""
        names = [name for name, one in self.catalogue.items() if one.lesson == self.lesson]
        return f"{int(self.lesson) if self.lesson.isdecimal() else ''}{chr(ord('A') + names.index(self.name))}"

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    @property
    def builds_on(self) -> list[str]:
        """The other exercises that the model solution calls."""
        used = used_by(statements(self.source)) - {self.name}
        return [name for name in self.catalogue if name in used]

    @cached_property
    def trials(self) -> list[tuple[Case, Any]]:
        """Each input with our answer to it, smallest first. Of two that are as small, a written case comes first."""
        rng = np.random.default_rng([zlib.crc32(self.name.encode()), self.seed])
        sizes = np.linspace(*SIZES, self.draws).round().astype(int).tolist()
        drawn = [self.random(rng, n) for n in sizes] if self.random else []
        given = (case if isinstance(case, tuple) else (case,) for case in (*self.cases(), *drawn))
        cases = (tuple(map(_as_array, case)) for case in given)
        trials = [(case, self._answer(case)) for case in cases]
        return sorted(trials, key=lambda trial: (_size(trial[0]), _size(trial[1])))

    def _answer(self, case: Case) -> Any:
        try:
            answer = self.solution(*copy.deepcopy(case))
        except TypeError:
            if takes(self.solution, case):
                raise
            raise ValueError(
                f"A case does not fit {self.name}({', '.join(self.parameters)}). "
                "Give a list of cases, and write each as a tuple of the arguments, in round brackets."
            ) from None
        if answer is None:
            raise ValueError(f"The solution to {self.name} returns None. Is a `return` missing?")
        return answer

    @property
    def inputs(self) -> list[Case]:
        return [case for case, _ in self.trials]

    @property
    def source(self) -> str:
        """The model solution as a learner would write it: with no decorator, no annotations, and in their language."""
        return COMMENT.sub(lambda words: tr(words[0]), self._source)

    @cached_property
    def _source(self) -> str:
        text = textwrap.dedent(inspect.getsource(self.solution))
        function: Any = ast.parse(text).body[0]
        lines, start = text.splitlines(), function.body[0].lineno - 1
        if function.body[0].lineno == function.lineno:  # it is all on one line
            lines, start = ["", *(f"    {ast.unparse(node)}" for node in function.body)], 1
        while lines[start - 1].lstrip().startswith("#"):  # a comment is no node
            start -= 1
        for parameter in ast.walk(function.args):
            parameter.annotation = None  # type: ignore[attr-defined]
        return "\n".join([f"def {self.name}({ast.unparse(function.args)}):", *lines[start:]]).rstrip()

    def in_full(self) -> "Exercise":
        """As it is marked: with the cases that a learner's own check leaves out."""
        return replace(self, cases=lambda: [*self.cases(), *self.further_cases()])


def exercise(**fields: Any) -> Callable[[F], F]:
    """Make the decorated function the model solution of an exercise. It stays an ordinary function.

    cases: a list of tuples of arguments, on each of which a learner's function must agree with this one.
    further_cases: more of them, which are tried only when the work is marked.
    random: a function (rng, n) that returns one more tuple of arguments, with about n points.
    mistakes: what to tell the learner, each with a function that makes that mistake.
    hints: a list of them. reasoning: why the solution works. tolerance: 1e-6, relative and absolute, unless given.
    """
    if not (fields.get("cases") or fields.get("random")):
        raise ValueError("An exercise needs inputs to be tried on. Give it cases, such as cases=[(1, 2), (3, 4)].")
    if not isinstance(mistakes := fields.get("mistakes", {}), Mapping) or not all(map(callable, mistakes.values())):
        raise ValueError('Give each mistake its words and a function, such as mistakes={"Square it.": lambda x: x}.')
    if isinstance(fields.get("hints"), str):
        fields["hints"] = [fields["hints"]]
    for name in "cases", "further_cases":
        if not callable(cases := fields.get(name, list)):
            fields[name] = partial(list, list(cases))

    def mark(solution: F) -> F:
        solution.exercise = Exercise(solution, **fields)  # type: ignore[attr-defined]
        return solution

    return mark


def solved_by(value: Any) -> Exercise | None:
    """The exercise, if the value is its model solution."""
    found = getattr(value, "exercise", None)
    return found if isinstance(found, Exercise) else None


def shown_as(words: str) -> Callable[[F], F]:
    """For a function among an exercise's inputs: what the learner is shown in its place."""

    def mark(function: F) -> F:
        function.shown_as = words  # type: ignore[attr-defined]
        return function

    return mark


def takes(function: Function, case: Case) -> bool:
    try:
        inspect.signature(function).bind(*case)
    except TypeError:
        return False
    except ValueError:  # a built-in function may not say
        pass
    return True


def _as_array(argument: Any) -> Any:
    if not isinstance(argument, list):
        return argument
    return array if (array := np.array(argument)).dtype.kind == "U" else array.astype(float)


def _size(value: Any) -> int:
    """How many numbers its arrays hold."""
    if isinstance(value, tuple):
        return sum(map(_size, value))
    return value.size if isinstance(value, np.ndarray) else 0
