"""Exercises with their code taken out: the inputs, and what the solution and each mistake give on them, as JSON.

Learners keep these files, so every later svmteach must read format 1.
"""

import builtins
import inspect
import json
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from .._language import tr
from .attempts import attempt
from .exercise import Case, Exercise, Function

FORMAT = 1
AS_THEY_ARE = "hints", "parts", "tolerance", "on_error"


class Sealed(Exercise):
    @property
    def source(self) -> str:
        return ""


def seal(exercises: Iterable[Exercise]) -> bytes:
    sealed = {exercise.name: _sealed(exercise) for exercise in exercises}
    return f"{json.dumps({'format': FORMAT, 'exercises': sealed})}\n".encode()


def unseal(content: bytes) -> list[Exercise]:
    stored = json.loads(content)
    if stored["format"] > FORMAT:
        raise ValueError("This file was made by a later svmteach. Upgrade svmteach.")
    return [_unsealed(name, fields) for name, fields in stored["exercises"].items()]


def _sealed(exercise: Exercise) -> dict[str, Any]:
    if exercise.objection or exercise.essence:
        raise ValueError(f"{exercise.name} has code that judges an answer, so it cannot be private.")
    return {field: getattr(exercise, field) for field in AS_THEY_ARE} | {
        "parameters": exercise.parameters,
        "inputs": _plain(exercise.inputs),
        "answers": _plain([answer for _, answer in exercise.trials]),
        "mistakes": {words: _results(slip, exercise.inputs) for words, slip in exercise.mistakes.items()},
    }


def _results(function: Function, inputs: Sequence[Case]) -> list[Any]:
    tried = [attempt(function, case) for case in inputs]
    return [{"raises": type(one.error).__name__} if one.error else _plain(one.value) for one in tried]


def _unsealed(name: str, fields: dict[str, Any]) -> Exercise:
    def recorded(results: list[Any]) -> Function:
        table = dict(zip(map(json.dumps, fields["inputs"]), results, strict=True))

        def look_up(*case: Any) -> Any:
            if (key := json.dumps(_plain(case))) not in table:
                raise LookupError(
                    tr("The course's `{name}` is private. Make yours pass, and run the `use` line again.", name=name)
                )
            return _value(table[key])

        return look_up

    solution: Any = recorded(fields["answers"])
    parameters = [inspect.Parameter(one, inspect.Parameter.POSITIONAL_OR_KEYWORD) for one in fields["parameters"]]
    solution.__name__, solution.__signature__ = name, inspect.Signature(parameters)
    mistakes = {words: recorded(results) for words, results in fields["mistakes"].items()}
    settings = {field: fields[field] for field in AS_THEY_ARE}
    return Sealed(solution, lambda: _value(fields["inputs"]), mistakes, private=True, **settings)


def _plain(value: Any) -> Any:
    match value:
        case np.ndarray() | np.generic() if value.dtype.kind in "biufU":
            return {"array": value.tolist(), "dtype": value.dtype.str, "shape": value.shape}
        case tuple():
            return {"tuple": _plain(list(value))}
        case dict():
            return {"dict": _plain(list(value.items()))}
        case list():
            return list(map(_plain, value))
        case None | int() | float() | str():
            return value
    raise ValueError(
        f"A private exercise takes and returns only numbers, text and arrays, and not a {type(value).__name__}."
    )


def _value(plain: Any) -> Any:
    match plain:
        case {"array": entries, "dtype": dtype, "shape": shape}:
            return np.array(entries, dtype).reshape(shape)[()]
        case {"tuple": parts}:
            return tuple(_value(parts))
        case {"dict": pairs}:
            return dict(_value(pairs))
        case {"raises": kind}:
            raise getattr(builtins, kind, Exception)
        case list():
            return list(map(_value, plain))
    return plain
