"""Exercises on the Lagrangian dual."""

import numpy as np
from numpy.random import Generator

from ... import smo
from ..._arrays import Array
from ..._language import tr_later
from ...checker.exercise import Case, exercise
from ..inputs import cloud, gram, part_way
from ..l01_logistic_boundary.inputs import crowd, one_of, scene, separated
from ..l02_margin.exercises import margin_of
from .inputs import blurred, feasible, optimal

THREE = [[1, 1.5], [1, 2.5], [3, 1.5]], [-1, 1, 1]


def _random_dual(rng: Generator, n: int) -> Case:
    _, _, X, y = scene(rng, n)
    return feasible(rng, y), (X @ X.T).round(2), y


@exercise(
    cases=lambda: [
        ([1, 1], [[1, 2], [2, 4]], [-1, 1]),
        ([0, 0, 0], *gram(3, 2)),
        ([3, 1, 2], [[2, 1, 0], [1, 5, 3], [0, 3, 4]], [-1, 1, 1]),
        (part_way(8, 3, 1.0, 4), *gram(8, 3)),
        ([1e-4, 2e-4, 1e-4], [[900, 0, -300], [0, 400, 0], [-300, 0, 100]], [1, -1, 1]),
        ([8e-6, 8e-6, 0], [[0, 0, 0], [0, 250000, 0], [0, 0, 1]], [-1, 1, 1]),
        ([2000, 500, 1500], [[0, 0, 0], [0, 0.01, 0], [0, 0, 0.04]], [1, -1, -1]),
        (np.where(gram(60, 5)[1] > 0, 0.2, 0.1), *gram(60, 5)),
    ],
    random=_random_dual,
    mistakes={
        "The ½ in front of the double sum is lost.": lambda alpha, K, y: dual_value(alpha, 2 * K, y),
        "The labels are missing from the double sum.": lambda alpha, K, y: alpha.sum() - alpha @ K @ alpha / 2,
        "This is −D, the form that a solver minimises.": lambda alpha, K, y: -dual_value(alpha, K, y),
        "The first sum, Σα, is missing. It has no labels in it: Σαy is 0 for every feasible α.": (
            lambda alpha, K, y: dual_value(alpha, K, y) - alpha.sum()
        ),
        "The double sum enters with the wrong sign. Half of it is subtracted from Σα.": (
            lambda alpha, K, y: dual_value(alpha, -K, y)
        ),
        "Your double sum has only the terms with i = j. It needs every pair.": (
            lambda alpha, K, y: dual_value(alpha, np.diag(K.diagonal()), y)
        ),
        "Entry (i, j) needs αᵢyᵢ times αⱼyⱼ, and yours has one of them twice. `np.outer` or `@` makes every pair.": (
            lambda alpha, K, y: alpha.sum() - np.sum(alpha**2 * K) / 2
        ),
    },
    hints=[
        "α and y appear in the double sum only as products. Name the vector `alpha * y`.",
        "ΣΣ cᵢcⱼKᵢⱼ is `c @ K @ c`.",
    ],
    reasoning="With c = αy, the double sum is cᵀKc, which is ‖w‖². So D = Σα − ½‖w‖², found without w or the points.",
)
def dual_value(alpha: Array, K: Array, y: Array) -> float:
    c = alpha * y
    return alpha.sum() - c @ K @ c / 2


def _optima() -> list[Case]:
    X, y = cloud(9, 3, gap=0.5)
    return [
        ([0.4, 0.4], [[1, 1], [3, 2]], [-1, 1]),
        ([0, 2.5, 2, 0.5], [[0, 0], *THREE[0]], [-1, *THREE[1]]),
        ([1e-11, 2.5, 2, 0.5, 3e-12], [[4, 4], *THREE[0], [0, 1]], [1, *THREE[1], -1]),
        (smo.solve(X @ X.T, y, np.inf, tol=1e-10)[0], X, y),
        # Just under the task's threshold, and just over it.
        ([9e-9, 2.5, 2, 0.5, 9e-9], [[1, 1.25], *THREE[0], [2, 2.5]], [-1, *THREE[1], 1]),
        ([0, 2e-8, 0, 2e-8, 0], [[0, 0], [5000, 0], [20000, 0], [15000, 0], [0, 9000]], [1, 1, -1, -1, 1]),
        # Every point is on its margin, one of them twice, and one with no multiplier.
        ([0, 0.2, 0.3, 0.5, 0], [[5, 3], [2, 3], [2, 3], [2, 1], [0, 1]], [1, 1, 1, -1, -1]),
        # The two largest multipliers are of one class.
        ([0.25, 0.25, 0.2, 0.1, 0.2], [[1, 3], [3, 3], [1, 1], [2, 1], [3, 1]], [1, 1, -1, -1, -1]),
    ]


def _random_optimum(rng: Generator, n: int) -> Case:
    while True:
        _, _, X, y = separated(rng, n + 2)  # larger than the teaching cases, whose α are round numbers
        if (alpha := optimal(X @ X.T, y, np.inf)) is not None:
            return blurred(rng, alpha, np.inf), X, y


def _b_from(rows: np.ndarray | list[int], alpha: Array, X: Array, y: Array) -> tuple[Array, float]:
    w = (alpha * y) @ X
    return w, (y - X @ w)[rows].mean()


@exercise(
    cases=_optima,
    random=_random_optimum,
    mistakes={
        "You average b over all the points. Only the support vectors are sure to lie on their margins.": (
            lambda alpha, X, y: _b_from(alpha >= 0, alpha, X, y)
        ),
        "Your average for b takes in multipliers below 1e-8. They are the solver's way of writing zero.": (
            lambda alpha, X, y: _b_from(alpha > 0, alpha, X, y)
        ),
        "You take b from the first multiplier that is not exactly 0. One below 1e-8 stands for zero too.": (
            lambda alpha, X, y: _b_from([int(np.argmax(alpha > 0))], alpha, X, y)
        ),
        "You find no support vector when all the multipliers are small. Only those below 1e-8 count as zero.": (
            lambda alpha, X, y: _b_from(alpha > 1e-6, alpha, X, y)
        ),
        "You take b from row 0, which need not be a support vector.": lambda alpha, X, y: _b_from([0], alpha, X, y),
        "b has the wrong sign: it is y − wᵀx.": lambda alpha, X, y: ((found := plane_from(alpha, X, y))[0], -found[1]),
        "A circle on its margin has f(x) = −1, so b is y − wᵀx, and not always 1 − wᵀx.": (
            lambda alpha, X, y: (w := (alpha * y) @ X, np.mean(1 - X[alpha > 1e-8] @ w))
        ),
        "You take b = 1 − wᵀx at the first support vector. That may be a circle, where f = −1, so b is y − wᵀx.": (
            lambda alpha, X, y: (w := (alpha * y) @ X, 1 - X[np.argmax(alpha > 1e-8)] @ w)
        ),
    },
    on_error="Any multiplier above 1e-8 marks a support vector, and there may be two of them or many.",
    picture=lambda draw, yours, expected, alpha, X, y: draw.planes(yours, expected, X, y),
    parts=["w", "b"],
    hints=["w is a linear combination of the rows of X.", "A support vector has y f(x) = 1. Solve that for b."],
    reasoning="Stationarity gives w = Σ αy x. Complementary slackness puts every support vector on its margin, so any "
    "of them gives b = y − wᵀx. The one with the largest α is surely a support vector, and needs no threshold.",
)
def plane_from(alpha: Array, X: Array, y: Array) -> tuple[Array, float]:
    w = (alpha * y) @ X
    k = np.argmax(alpha)
    return w, y[k] - X[k] @ w


def _random_bounds(rng: Generator, n: int) -> Case:
    w, b, X, y = (separated if rng.integers(2) else scene)(rng, n + 1)
    scale = one_of(rng, 1, 1, 10)
    return scale * w, scale * b, feasible(rng, y), X, y


def _unscaled(least: float, w: Array, b: float, alpha: Array, X: Array, y: Array) -> tuple[float, float]:
    """The lower bound, and ½‖w‖² as it stands if every y f(x) is above `least`."""
    return dual_value(alpha, X @ X.T, y), float(w @ w) / 2 if min(y * (X @ w + b)) > least else np.inf


@exercise(
    cases=lambda: [
        ([1], -2.0, [0.25, 0.25], [[0], [4]], [-1, 1]),
        ([1, 1], -3.0, [2, 1, 1], *THREE),
        ([1, 2], -5.0, [2.5, 2, 0.5], *THREE),
        ([1, 0], -2.0, [2, 1, 1], *THREE),
        ([0, 1], -1.5, [2, 1, 1], *THREE),
        ([3, 0.1, -0.2], -3.0, np.zeros(8), *cloud(8, 3, gap=0.5)),
        ([0.02, 0.04], -0.1, [0.02, 0.01, 0.01], *THREE),
        ([1000, 2000], -5000.0, [50, 20, 30], *THREE),  # a lower bound below zero
        ([-1, -2], 5.0, [2, 1, 1], *THREE),  # only a negative number would make this plane feasible
        ([1, 0], 0.0, [1, 1, 0], [[-1e-7, 0], [1, 1], [2, 0]], [-1, 1, 1]),  # it separates, but only just
        (*crowd(60)[:2], np.where(crowd(60)[3] > 0, 0.02, 0.01), *crowd(60)[2:]),
    ],
    random=_random_bounds,
    mistakes={
        "Your upper bound is ½‖w‖² for w as it is given. Rescale the plane to m = 1 first.": (
            lambda *case: _unscaled(0, *case)
        ),
        "Your upper bound is ½‖w‖² for w as it is given, feasible or not. Rescale to m = 1, if that is possible.": (
            lambda *case: _unscaled(-np.inf, *case)
        ),
        "You judge the plane at the scale at which it is given. Any plane with m > 0 can be rescaled to m = 1.": (
            lambda *case: _unscaled(1 - 1e-9, *case)
        ),
        "A plane that does not separate the points gives no upper bound, however it is scaled.": (
            lambda w, b, alpha, X, y: (dual_value(alpha, X @ X.T, y), 0.5 / margin_of(w, b, X, y) ** 2)
        ),
        "The two are swapped. The dual gives the lower bound, which comes first.": (
            lambda *case: floor_and_ceiling(*case)[::-1]
        ),
        "The upper bound has lost its ½.": lambda *case: ((found := floor_and_ceiling(*case))[0], 2 * found[1]),
        "You divide w by the geometric margin, which is what `margin_of` returns. It is the functional margin that "
        "must become 1.": (lambda w, *rest: ((found := floor_and_ceiling(w, *rest))[0], found[1] * (w @ w))),
    },
    parts=[tr_later("lower bound"), tr_later("upper bound")],
    hints=[
        "The lower bound is D(α), and the Gram matrix is `X @ X.T`.",
        "In canonical form the margin is 1/‖w‖. So write ½‖w‖² in terms of the margin, which no rescaling changes.",
    ],
    reasoning="By weak duality, D(α) is a lower bound. Of all the feasible ways to write the plane, the canonical one "
    "has the shortest w, of length 1/margin, so the least upper bound is 1/(2 margin²). With no positive margin, "
    "none is feasible.",
)
def floor_and_ceiling(w: Array, b: float, alpha: Array, X: Array, y: Array) -> tuple[float, float]:
    margin = margin_of(w, b, X, y)
    return dual_value(alpha, X @ X.T, y), 0.5 / margin**2 if margin > 0 else np.inf
