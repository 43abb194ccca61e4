"""Exercises on many classes, and probabilities."""

from itertools import combinations

import numpy as np
from numpy.random import Generator

from ..._arrays import Array
from ..._language import tr_later
from ...checker.exercise import Case, exercise
from ..inputs import tenths


def _for_each_class(values: Array, k: int, against: float = -1) -> Array:
    """Add each pair's value to its first class, and `against` times it to its second."""
    first, second = np.eye(k)[np.transpose(list(combinations(range(k), 2)))]
    return values @ (first + against * second)


def _leaders(scores: Array, k: int) -> Array:
    votes = _for_each_class(np.sign(scores), k)
    return votes == votes.max(axis=1, keepdims=True)


def _duels(rng: Generator, n: int) -> Case:
    """No value of f is zero and no two totals are equal, since the task leaves those cases open."""
    k = int(rng.integers(3, 4 + n // 3))
    rows: list[Array] = []
    while len(rows) < n - 2:
        row = tenths(rng, k * (k - 1) // 2)
        if row.all() and np.diff(np.sort(_for_each_class(row, k))).min() > 0.05:
            rows.append(row)
    return np.array(rows), k


@exercise(
    cases=lambda: [
        ([[1, 2, -1], [-1, -2, -1], [0.5, -1, 2]], 3),
        ([[0.1, 0.2, 5], [2, -1, 1.5], [1, -3, 0.5], [-2, 1, -4]], 3),
        ([[1, 0.1, -5, 0.1, 0.1, 0.1], [0.2, -0.1, 0.1, -0.1, 0.3, -0.1]], 4),
        ([[0.1, 0.1, 1], [0.1, 0.1, 5], [-0.1, 0.2, 0.1], [1, 1, 1], [-1, -1, -1]], 3),
        (np.random.default_rng(0).normal(size=(12, 6)).round(2), 4),
        ([[0.5], [-2], [-0.1], [3]], 2),
        ([[-1, 3, 1], [106, -110, 107]], 3),  # in the first row, a loser's total equals the winner's
        ([[1e-9, 1e-9, 5], [5, -1e-9, -1e-9], [1e-4, -2e-4, 4e-4]], 3),
        ([[1, -1, -1, 1e7, -1, 1, -1, -1, -1, -1]], 5),  # the class with the most votes has the lowest total
        ([[1, 1, -1, -3, 1, 1, -1, 1, 1, 1]], 5),  # all five tie for the most votes
        (np.random.default_rng(0).normal([[0], [0], [0], [1], [-1], [-9]], size=(6, 66)), 12),
    ],
    random=_duels,
    mistakes={
        "You give every tie to the lowest class. Break it by the total of the values of f.": (
            lambda scores, k: _leaders(scores, k).argmax(axis=1)
        ),
        "You go by the totals alone. They only settle a tie for the most votes.": (
            lambda scores, k: _for_each_class(scores, k).argmax(axis=1)
        ),
        "You choose the class that would win if every value changed sign. A positive value favours `first`.": (
            lambda scores, k: elect(-scores, k)
        ),
        "A positive value is a vote for `first`, and you give that vote to `second`.": (
            lambda scores, k: np.where(_leaders(-scores, k), _for_each_class(scores, k), -np.inf).argmax(axis=1)
        ),
        "A value of f counts for the first class of its pair, and against the second: subtract it there.": (
            lambda scores, k: np.where(_leaders(scores, k), _for_each_class(scores, k, 1), -np.inf).argmax(axis=1)
        ),
        "The leaders' totals can all be negative, so a total of 0 does not rule a class out.": (
            lambda scores, k: (_leaders(scores, k) * _for_each_class(scores, k)).argmax(axis=1)
        ),
        "After a tie you compare the totals of all the classes. Only those with the most votes can win.": (
            lambda scores, k: np.where(
                _leaders(scores, k).sum(axis=1) > 1, _for_each_class(scores, k).argmax(axis=1), elect(scores, k)
            )
        ),
        "You add the totals to the votes, so a large total can outweigh a vote. They only settle a tie.": (
            lambda scores, k: (_for_each_class(np.sign(scores), k) / 2 + _for_each_class(scores, k)).argmax(axis=1)
        ),
    },
    hints=[
        "Fill two tables, of votes and of totals, each with a row for each point and a column for each class.",
        "Replace the total by `-np.inf` for every class that lacks the most votes. Then take the highest.",
    ],
    reasoning="A vote throws away the size of f, and the totals keep it. They come second because at a point of "
    "neither of a classifier's two classes, f can be large and mean nothing.",
)
def elect(scores: Array, k: int) -> Array:
    votes, totals = np.zeros((2, len(scores), k))
    for score, (first, second) in zip(scores.T, combinations(range(k), 2), strict=True):
        votes[:, first] += score > 0
        votes[:, second] += score < 0
        totals[:, first] += score
        totals[:, second] -= score
    leaders = votes == votes.max(axis=1, keepdims=True)
    return np.where(leaders, totals, -np.inf).argmax(axis=1)


def _confusion(rng: Generator, n: int) -> Case:
    """Every class has some points, but not every class is predicted."""
    k = int(rng.integers(2, n))
    while True:
        counts = rng.integers(0, 10, (k, k)) * (rng.random((k, k)) < 0.7) * (rng.random(k) < 0.8)
        if counts.any(axis=1).all():
            return (counts.astype(float),)


@exercise(
    cases=lambda: [
        ([[8, 2], [1, 4]],),
        ([[5, 0, 0], [3, 0, 1], [1, 0, 9]],),
        ([[20, 1, 0, 4], [2, 7, 1, 0], [0, 3, 12, 0], [5, 0, 0, 1]],),
        ([[1, 0], [0, 1]],),
        ([[0, 3], [2, 0]],),
        ([[0, 2, 0], [0, 5, 0], [0, 1, 0]],),
        ([[1, 40000, 0], [30000, 90000, 2], [0, 0, 1]],),
    ],
    random=_confusion,
    mistakes={
        "The two are swapped. A row is a true class, so the rows' totals go with recall.": (
            lambda confusion: recall_and_precision(confusion)[::-1]
        ),
        "Your recall divides by the columns' totals, and your precision by the rows'. A row is a true class.": (
            lambda confusion: (confusion.diagonal() / confusion.sum(0), confusion.diagonal() / confusion.sum(1))
        ),
        "A class that is never predicted gives 0 / 0. Its precision is to be 0.": (
            lambda confusion: (confusion.diagonal() / confusion.sum(1), confusion.diagonal() / confusion.sum(0))
        ),
        "You give a precision of 1 to a class that is never predicted. It is to be 0.": lambda confusion: (
            recall_and_precision(confusion)[0],
            recall_and_precision(confusion)[1] + (confusion.sum(axis=0) == 0),
        ),
        "You divide by the number of all the points. Divide by the class's own row, or its own column.": (
            lambda confusion: (confusion.diagonal() / confusion.sum(),) * 2
        ),
    },
    parts=[tr_later("recall"), tr_later("precision")],
    hints=[
        "Both have the diagonal on top. What do a row's total and a column's total count?",
        "`confusion.sum(axis=0)` gives the columns' totals. Where one is 0, the diagonal is 0 too, so divide by 1.",
    ],
    reasoning="Recall asks whether a class is found, and precision asks whether to believe the model when it names "
    "that class. Either is easy alone: call everything an 8, and the recall of 8 is perfect.",
)
def recall_and_precision(confusion: Array) -> tuple[Array, Array]:
    right = confusion.diagonal()
    return right / confusion.sum(axis=1), right / np.maximum(confusion.sum(axis=0), 1)


def _forecasts() -> list[Case]:
    rng = np.random.default_rng(0)
    p = rng.random(30).round(2) * 0.99 + 0.003
    return [
        ([0.1, 0.3, 0.6, 0.7, 0.8], [-1, 1, -1, -1, 1], 2),
        ([0, 0.2, 0.8, 0.9, 1, 1], [-1, 1, 1, 1, 1, -1], 4),
        (p, np.where(rng.random(30) < p, 1.0, -1.0), 5),
        ([0, 1], [1, 1], 2),
        ([0.3, 0.4], [-1, -1], 2),
        ([0.1, 0.2, 0.3, 0.4], [1, -1, -1, -1], 2),
        ([0.25, 0.5, 0.75], [1, -1, 1], 2),
        ([0.5, 0.5, 0.5, 0.5], [1, -1, -1, 1], 3),
        ([0.25, 0.49999, 0.50001, 0.75], [-1, 1, -1, 1], 2),
        ([0.0001, 0.0003, 0.9998], [-1, -1, 1], 5),
        ([0.3, 0.305, 0.6, 0.98, 0.99, 1], [1, -1, 1, 1, 1, -1], 128),
    ]


def _forecast(rng: Generator, n: int) -> Case:
    """A probability falls on an edge only if the edges are exact in binary. Otherwise rounding would pick its bin."""
    bins, percent = int(rng.choice([1, 2, 3, 4, 5, 7, 8, 10, 20])), np.arange(101)
    on_edge = percent * bins % 100 == 0
    chance = np.where(on_edge, 10 if bins.bit_count() == 1 else 0, 1)
    return rng.choice(percent, n, p=chance / chance.sum()) / 100, rng.choice([-1.0, 1.0], n), bins


def _binned_by(which: Array, p: Array, y: Array) -> float:
    """The calibration error, given each point's bin. A point in bin -1 is left out."""
    return np.abs(np.bincount(which.astype(int) + 1, p - (y > 0))[1:]).sum() / len(p)


def _gaps(p: Array, y: Array, bins: int) -> Array:
    """The gap in each bin that has points."""
    which = np.minimum(np.floor(p * bins), bins - 1)
    return np.abs([np.mean(p[which == k] - (y[which == k] > 0)) for k in np.unique(which)])


@exercise(
    cases=_forecasts,
    random=_forecast,
    mistakes={
        "Every bin that has points counts the same in your average. Weight each by its share of the points.": (
            lambda p, y, bins: _gaps(p, y, bins).mean()
        ),
        "You divide the sum of the gaps by the number of bins. Weight each gap by its bin's share of the points.": (
            lambda p, y, bins: _gaps(p, y, bins).sum() / bins
        ),
        "The gaps keep their signs, so too high in one bin cancels too low in another. Take absolute values.": (
            lambda p, y, bins: np.mean(p - (y > 0))
        ),
        "This is the gap of all the points together. Take each bin's absolute difference, and then average.": (
            lambda p, y, bins: abs(np.mean(p - (y > 0)))
        ),
        "You compare each point with its own label. Average within a bin first, and then take the absolute value.": (
            lambda p, y, bins: np.abs(p - (y > 0)).mean()
        ),
        "The labels are ±1, so their mean is not the share of triangles. Average `y > 0`.": (
            lambda p, y, bins: np.abs(np.bincount(np.minimum(p * bins, bins - 1).astype(int), p - y)).sum() / len(p)
        ),
        "A probability of exactly 1 belongs to the last bin, and you leave it out.": (
            lambda p, y, bins: _binned_by(np.where(p < 1, p * bins, -1), p, y)
        ),
        "A probability of exactly 1 belongs to the last bin, and you give it a bin of its own.": (
            lambda p, y, bins: _binned_by(p * bins, p, y)
        ),
        "Each bin includes its lower end. Yours leave it out, so a probability of 0 is in no bin.": (
            lambda p, y, bins: _binned_by(np.ceil(p * bins) - 1, p, y)
        ),
        "A probability on the edge between two bins belongs to the upper one. You put it in the lower.": (
            lambda p, y, bins: _binned_by(np.maximum(np.ceil(p * bins) - 1, 0), p, y)
        ),
        "Your bins run from the smallest p to the largest. They are to run from 0 to 1.": (
            lambda p, y, bins: np.abs(np.histogram(p, bins, weights=p - (y > 0))[0]).sum() / len(p)
        ),
    },
    hints=[
        "`(p * bins).astype(int)` numbers the bins, except where p is 1.",
        "Loop over `np.unique` of those numbers, and you never meet an empty bin.",
    ],
    reasoning="This is the reliability plot's average distance from the diagonal. A low value is not enough: giving "
    "every point the overall share of triangles gives 0, and tells you nothing. The log loss penalises that too.",
)
def calibration_error(p: Array, y: Array, bins: int) -> float:
    which = np.minimum((p * bins).astype(int), bins - 1)
    error = 0.0
    for number in np.unique(which):
        inside = which == number
        error += inside.mean() * abs(p[inside].mean() - np.mean(y[inside] > 0))
    return error
