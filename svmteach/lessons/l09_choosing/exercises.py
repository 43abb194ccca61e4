"""Exercises on scaling, folds and choosing hyperparameters."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ..._arrays import Array
from ..._language import tr, tr_later
from ...checker.compare import misfit
from ...checker.exercise import Case, exercise
from ..inputs import cloud, labels, points, tenths


def _measurements(rng: Generator, n: int) -> Case:
    """Each feature has its own unit, and none is nearly constant."""
    while True:
        X, _ = points(rng, n)
        if X.std(axis=0).min() > 0.5:
            d = X.shape[1]
            return tenths(rng, d), tenths(rng), (X * rng.choice([1, 10, 1000], d)).round(1)


def _divided_by(spread: Array, w: Array, b: float, X: Array) -> tuple[Array, float]:
    return w / spread, b - w / spread @ X.mean(axis=0)


@exercise(
    cases=lambda: [
        ([4], 1.0, [[1], [5]]),
        ([1, -2], 0.5, [[40, 3000], [50, 3000], [40, 4000], [50, 4000]]),
        ([0.5, 0, -1.5], -2.0, cloud(7, 3)[0] * [1, 10, 0.1]),
        ([2, -3], 0.0, [[-1, 4], [-7, 5]]),
        ([0, 0], 1.5, [[1, 2], [3, 8], [5, 5]]),
        ([1, 2, -1], 1.0, [[0, 1, 4], [6, 3, 2]]),
        ([1], -1.0, [[0.01], [0.05], [0.01], [0.05]]),
    ],
    random=_measurements,
    mistakes={
        "The weights are right, but subtracting the means also changes the intercept.": (
            lambda w, b, X: (w / X.std(axis=0), b)
        ),
        "A feature is divided by its standard deviation, so its weight is too. You multiply.": (
            lambda w, b, X: _divided_by(1 / X.std(axis=0), w, b, X)
        ),
        "You divide by the variance. Divide by its square root, the standard deviation.": (
            lambda w, b, X: _divided_by(X.var(axis=0), w, b, X)
        ),
        "Your standard deviations divide by n − 1. Those of `X.std(axis=0)` divide by n.": (
            lambda w, b, X: _divided_by(X.std(axis=0, ddof=1), w, b, X)
        ),
        "The means are divided by the standard deviations too. Use the new weights in the intercept.": (
            lambda w, b, X: (w / X.std(axis=0), b - w @ X.mean(axis=0))
        ),
        "The means are subtracted from x, so their share of f is subtracted from b. You add it.": (
            lambda w, b, X: (w / X.std(axis=0), b + w / X.std(axis=0) @ X.mean(axis=0))
        ),
        "Each feature has its own mean and standard deviation. Pass `axis=0`.": (
            lambda w, b, X: (w / X.std(), b - w.sum() / X.std() * X.mean())
        ),
    },
    parts=["w", "b"],
    hints=[
        "With one feature, f is w (x − mean) / sd + b. Multiply that out.",
        "What multiplies x is the new weight. All that is left over, from every feature, is the new intercept.",
    ],
    reasoning="w (x − mean) / sd + b = (w / sd) x + b − (w / sd) mean, feature by feature. So a weight in the original "
    "units says as much about the unit as about the feature. To see which features matter, compare standardised ones.",
)
def original_units(w: Array, b: float, X: Array) -> tuple[Array, float]:
    per_unit = w / X.std(axis=0)
    return per_unit, b - per_unit @ X.mean(axis=0)


def _labels_and_folds(rng: Generator, n: int) -> Case:
    """One class may be too small to reach every fold, but not both."""
    y = labels(rng, n + int(rng.integers(n)))
    return y, int(rng.integers(2, max(np.sum(y > 0), np.sum(y < 0)) + 1))


def _uneven(answer: Any, expected: Array, y: Array, folds: int) -> str | None:
    if form := misfit(answer, expected):
        return form
    member = np.asarray(answer)[:, None] == np.arange(folds)
    if not member.any(axis=1).all():
        return tr("Every point needs a whole number from 0 to {last}.", last=folds - 1)
    groups = {
        tr_later("Your folds hold {counts} circles. Those counts may differ by at most 1."): y < 0,
        tr_later("Your folds hold {counts} triangles. Those counts may differ by at most 1."): y > 0,
        tr_later("Your folds hold {counts} points. Those counts may differ by at most 1."): y != 0,
    }
    for words, rows in groups.items():
        counts = member[rows].sum(axis=0)
        if np.ptp(counts) > 1:
            return tr(words, counts=counts.tolist())
    return None


@exercise(
    cases=lambda: [
        ([-1, -1, 1, 1], 2),
        ([1, -1, 1, -1, 1, -1], 2),
        ([-1, 1, -1, -1, 1, -1, -1, 1], 3),
        (cloud(23, 2)[1], 5),
        ([1, -1, -1, -1], 3),
        ([1, 1, 1, 1, 1, -1, -1], 3),
        ([-1, -1, -1, -1, -1, 1], 3),
        (cloud(320, 2)[1], 12),
    ],
    random=_labels_and_folds,
    objection=_uneven,
    mistakes={
        "You cut the rows into blocks. If the table is sorted by class, a fold may then hold only one class.": (
            lambda y, folds: np.arange(len(y)) * folds // len(y)
        ),
        "You split the rows into runs without looking at their labels, so one fold may get all the triangles.": (
            lambda y, folds: np.sort(np.arange(len(y)) % folds)
        ),
        "You deal the rows out without looking at their labels, so one fold may get all the triangles.": (
            lambda y, folds: np.arange(len(y)) % folds
        ),
        "Each class starts at fold 0, so the spare points of both pile up. Carry on where the first class stopped.": (
            lambda y, folds: (np.where(y > 0, np.cumsum(y > 0), np.cumsum(y < 0)) - 1) % folds
        ),
    },
    hints=[
        "Deal the points like cards: one to each fold in turn, and round again.",
        "Deal all the circles first, and go straight on with the triangles. `np.argsort(y)` gives that order.",
    ],
    reasoning="Any run of cards dealt in turn is shared out evenly, to within one. The circles are such a run, the "
    "triangles are another, and so is the whole pack. Without this, a fold could have none of a rare class.",
)
def stratified_folds(y: Array, folds: int) -> Array:
    fold = np.zeros(len(y), dtype=int)
    fold[np.argsort(y, kind="stable")] = np.arange(len(y)) % folds
    return fold


def _error_map(rng: Generator, cells: int) -> Case:
    """Errors within a few standard errors of the lowest, and none so near the limit that rounding decides."""
    rows, columns = rng.integers(2, 3 + cells // 3, 2)
    Cs, gammas = (np.sort(rng.choice(10.0 ** np.arange(-4, 5), size, replace=False)) for size in (rows, columns))
    while True:
        n = int(rng.choice([20, 50, 100, 200, 1000]))
        fewest = rng.integers(1, int(0.6 * n))
        allowance = np.sqrt(fewest * (1 - fewest / n))  # the standard error, in points
        if abs(allowance - round(allowance)) > 0.01:
            wrong = fewest + rng.integers(1, int(3 * allowance) + 2, (rows, columns))
            wrong[rng.integers(rows), rng.integers(columns)] = fewest
            return wrong / n, Cs, gammas, n


def _first_good(good: Array, Cs: Array, gammas: Array) -> tuple[float, float]:
    column, row = np.argwhere(good.T)[0]
    return Cs[row], gammas[column]


@exercise(
    cases=lambda: [
        ([[0.3, 0.12], [0.11, 0.1]], [1, 10], [0.1, 0.5], 100),
        ([[0.4, 0.0, 0.3], [0.01, 0.0, 0.2]], [1, 10], [0.01, 0.1, 1], 50),
        ([[0.37, 0.23], [0.26, 0.2], [0.25, 0.22]], [0.1, 1, 10], [0.03, 0.3], 100),
        ([[0.4, 0.3, 0.105], [0.2, 0.11, 0.1], [0.12, 0.105, 0.13]], [1, 10, 100], [0.01, 0.1, 1], 400),
        ([[0.75, 0.5], [0.625, 0.75]], [2, 8], [0.25, 4], 16),  # at the limit, and exactly so in binary
        ([[0.5625, 0.5], [0.75, 0.4375]], [2, 8], [0.25, 4], 16),  # just beyond it
        ([[0.3, 0.1], [0.1, 0.3]], [1, 10], [0.1, 1], 100),
        ([[0.2, 0.2, 0.2], [0.2, 0.2, 0.2]], [1, 10], [0.1, 1, 10], 50),
        ([[0.5, 0.3, 0.12, 0.1]], [5], [1, 2, 3, 4], 100),
        ([[0.5], [0.3], [0.12], [0.1]], [1, 2, 3, 4], [5], 100),
        ([[0.00013, 0.00012], [0.00014, 0.0001], [0.00015, 0.00011]], [1, 10, 100], [0.1, 1], 1_000_000),
    ],
    random=_error_map,
    mistakes={
        "You take a cell with the lowest error, e. A smoother one lies within its standard error, √(e (1 − e) / n).": (
            lambda errors, Cs, gammas, n: _first_good(errors == errors.min(), Cs, gammas)
        ),
        "This is the first cell with the lowest error, row by row. Another good cell is smoother.": (
            lambda errors, Cs, gammas, n: _first_good(errors.T == errors.min(), gammas, Cs)[::-1]
        ),
        "You allow each cell its own standard error. Use that of the lowest error for them all.": (
            lambda errors, Cs, gammas, n: _first_good(
                errors <= errors.min() + np.sqrt(errors * (1 - errors) / n), Cs, gammas
            )
        ),
        "You take the smallest C first. Take the smallest γ, and let C settle a tie.": (
            lambda errors, Cs, gammas, n: smoothest_good_cell(errors.T, gammas, Cs, n)[::-1]
        ),
        "You allow two standard errors. The rule allows one.": (
            lambda errors, Cs, gammas, n: smoothest_good_cell(errors, Cs, gammas, n / 4)
        ),
        "These are the right values in the wrong order. Return C first.": (
            lambda *case: smoothest_good_cell(*case)[::-1]
        ),
        "These are the cell's row and column. Return the values of C and γ there.": (
            lambda errors, Cs, gammas, n: smoothest_good_cell(errors, np.arange(len(Cs)), np.arange(len(gammas)), n)
        ),
    },
    parts=["C", "gamma"],
    hints=[
        "First find the limit: the lowest error, plus its standard error. A cell at the limit is good too.",
        "Go through the columns from the left, and down each one. Stop at the first good cell.",
    ],
    reasoning="Luck alone moves an error by about one standard error. So which of the good cells comes lowest says "
    "little, and we spend the choice on a smoother boundary.",
)
def smoothest_good_cell(errors: Array, Cs: Array, gammas: Array, n: float) -> tuple[float, float]:
    lowest = errors.min()
    good = errors <= lowest + np.sqrt(lowest * (1 - lowest) / n)
    column = good.any(axis=0).argmax()  # argmax finds the first True
    return Cs[good[:, column].argmax()], gammas[column]
