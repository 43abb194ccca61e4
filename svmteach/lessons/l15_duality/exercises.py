"""Exercises on duality in general."""

import numpy as np
from numpy.random import Generator

from ..._arrays import Array
from ..._language import tr_later
from ...checker.exercise import Case, exercise
from ..inputs import tenths
from .hulls import greedy_weights

EXAMPLE = [[-1, 0]], [-3], [[1, 1]], [4]  # the lesson's z₁ ≥ 3 and z₁ + z₂ = 4, as G, h, A and c


@exercise(
    cases=lambda: [
        ([[1, 4], [3, 2]],),
        ([[-3, -1, 1], [0, 0, 0], [1, -1, -3]],),
        ([[5, 1, 2], [7, 6, 9]],),  # it has a saddle point
        ([[2, -8, 5, 1, 3]],),
        ([[-2], [-8], [-5], [-1], [-3]],),
        ([[-4e6, -1e6, -7e6], [-2e6, -3e6, -5e6]],),
        ([[4e6, 1e6, 7e6], [2e6, 3e6, 5e6]],),
    ],
    random=lambda rng, n: (tenths(rng, n, int(rng.integers(2, 7))),),
    mistakes={
        "The two are swapped. The min–max is the primal's value, and comes first.": lambda table: both_orders(table)[
            ::-1
        ],
        "Rows and columns have changed roles. The minimum is over z, so it chooses among the rows.": (
            lambda table: both_orders(table.T)
        ),
        "Your dual takes the smallest entry of each row. For fixed multipliers, the minimum runs down a column.": (
            lambda table: (table.max(axis=1).min(), table.min(axis=1).max())
        ),
        "Your primal takes the largest entry of each column. For a fixed z, the maximum runs along a row.": (
            lambda table: (table.max(axis=0).min(), table.min(axis=0).max())
        ),
    },
    parts=[tr_later("min–max"), tr_later("max–min")],
    hints=[
        "The inner operation is done first, once for each choice of the outer variable.",
        "`table.max(axis=1)` has the largest entry of each row.",
    ],
    reasoning="The primal takes each row's largest entry, and then the best row. The dual takes each column's smallest "
    "entry, and then the best column. The entry where that row and that column cross lies between the two values, "
    "which proves weak duality.",
)
def both_orders(table: Array) -> tuple[float, float]:
    return table.max(axis=1).min(), table.min(axis=0).max()


def _constraints(rng: Generator, n: int) -> tuple[Array, Array, Array, Array]:
    d, inequalities, equalities = int(rng.integers(2, 5)), int(rng.integers(2, n + 1)), int(rng.integers(1, 3))
    return tenths(rng, inequalities, d), tenths(rng, inequalities), tenths(rng, equalities, d), tenths(rng, equalities)


def _random_multipliers(rng: Generator, n: int) -> Case:
    G, h, A, c = _constraints(rng, n)
    return np.abs(tenths(rng, len(h))), tenths(rng, len(c)), G, h, A, c


@exercise(
    cases=lambda: [
        ([2], [-1], *EXAMPLE),
        ([1], [2], *EXAMPLE),
        ([0], [0], *EXAMPLE),
        ([3], [0], *EXAMPLE),
        ([1, 2], [-1, 3], [[1, 2], [0, -1]], [1, -2], [[1, 0], [3, 1]], [2, 5]),  # square, so a lost .T raises no error
    ],
    random=_random_multipliers,
    mistakes={
        "This is the Lagrangian at z = 0. The dual function is its lowest value over all z.": (
            lambda alpha, beta, G, h, A, c: -alpha @ h - beta @ c
        ),
        "The terms −αᵀh and −βᵀc are missing. They do not depend on z, but they are part of the Lagrangian.": (
            lambda alpha, beta, G, h, A, c: least_norm_dual(alpha, beta, G, 0 * h, A, 0 * c)
        ),
        "αᵀh and βᵀc have the wrong sign. The constraints are Gz − h ≤ 0 and Az − c = 0.": (
            lambda alpha, beta, G, h, A, c: least_norm_dual(alpha, beta, G, -h, A, -c)
        ),
        "The equalities are left out. They have multipliers too.": (
            lambda alpha, beta, *problem: least_norm_dual(alpha, 0 * beta, *problem)
        ),
        "You treat a negative β as 0. The multiplier of an equality may have either sign.": (
            lambda alpha, beta, *problem: least_norm_dual(alpha, np.maximum(beta, 0), *problem)
        ),
        "Your z has the wrong sign. The gradient is z + Gᵀα + Aᵀβ, and it must be zero.": (
            lambda alpha, beta, G, h, A, c: 1.5 * np.sum((alpha @ G + beta @ A) ** 2) - alpha @ h - beta @ c
        ),
        "The squared length has the wrong sign. At the best z, the terms with z add up to ½‖z‖² − ‖z‖².": (
            lambda alpha, beta, G, h, A, c: 0.5 * np.sum((alpha @ G + beta @ A) ** 2) - alpha @ h - beta @ c
        ),
    },
    on_error="G and A have a row for each constraint, so the gradient of αᵀGz in z is `G.T @ alpha`.",
    hints=[
        "Set the Lagrangian's gradient in z to zero, and solve for z.",
        "The gradient of αᵀGz is Gᵀα. Put the z that you find back into the Lagrangian.",
    ],
    reasoning="The Lagrangian is convex in z, and its gradient vanishes at z = −(Gᵀα + Aᵀβ). There "
    "αᵀGz + βᵀAz = −‖z‖², so D = −½‖z‖² − αᵀh − βᵀc.",
)
def least_norm_dual(alpha: Array, beta: Array, G: Array, h: Array, A: Array, c: Array) -> float:
    z = -G.T @ alpha - A.T @ beta
    return float(z @ z / 2 + alpha @ (G @ z - h) + beta @ (A @ z - c))


def _random_offer(rng: Generator, n: int) -> Case:
    G, h, A, c = _constraints(rng, n)
    return tenths(rng, G.shape[1]), tenths(rng, len(h)), tenths(rng, len(c)), G, h, A, c


def _with(place: int, value: float, *case: Array) -> tuple[float, ...]:
    """The right answer, but for one of its four numbers."""
    return tuple(value if k == place else right for k, right in enumerate(kkt_residuals(*case)))


@exercise(
    cases=lambda: [
        ([3, 1], [2], [-1], *EXAMPLE),  # the solution
        ([2, 2], [0], [-2], *EXAMPLE),  # only the inequality is broken
        ([4, 0], [4], [0], *EXAMPLE),  # only complementary slackness
        ([3, 0], [3], [0], *EXAMPLE),  # only the equality, from below
        ([3, 1], [2], [1], *EXAMPLE),  # only stationarity
        ([1, 3], [-2], [-3], [[-1, 0]], [-1], [[1, 1]], [4]),  # only dual feasibility
        ([3, 1], [2, 1, 1], [-1], [[-1, 0], [0, 1], [0, -1]], [-3, 3, -3], [[1, 1]], [4]),  # the αg cancel in a sum
    ],
    random=_random_offer,
    mistakes={
        "Primal feasibility includes the equalities.": (
            lambda z, alpha, beta, G, h, A, c: kkt_residuals(z, alpha, beta, G, h, A, A @ z)
        ),
        "An equality can be broken in either direction. Take the absolute value of Az − c.": (
            lambda z, alpha, beta, G, h, A, c: kkt_residuals(z, alpha, beta, G, h, A, np.minimum(c, A @ z))
        ),
        "An inequality with room to spare is not broken. Only a positive entry of Gz − h counts.": (
            lambda z, alpha, beta, G, h, A, c: _with(
                1, np.abs(np.r_[G @ z - h, A @ z - c]).max(), z, alpha, beta, G, h, A, c
            )
        ),
        "A negative β breaks nothing. Only the multipliers of inequalities have a sign to keep.": (
            lambda z, alpha, beta, *problem: _with(2, max(0, *-alpha, *-beta), z, alpha, beta, *problem)
        ),
        "When every α is positive, dual feasibility holds, and its violation is 0.": (
            lambda z, alpha, *rest: _with(2, -alpha.min(), z, alpha, *rest)
        ),
        "Complementary slackness is a condition on each constraint. In a sum, two violations can cancel.": (
            lambda z, alpha, beta, G, h, A, c: _with(3, abs(alpha @ (G @ z - h)), z, alpha, beta, G, h, A, c)
        ),
    },
    on_error="G and A have a row for each constraint, so the gradient of αᵀGz in z is `G.T @ alpha`.",
    parts=[
        tr_later("stationarity"),
        tr_later("primal feasibility"),
        tr_later("dual feasibility"),
        tr_later("complementary slackness"),
    ],
    hints=[
        "Compute the vector g = Gz − h once. An inequality is broken only where g is positive.",
        "The gradient of the Lagrangian in z is z + Gᵀα + Aᵀβ.",
    ],
    reasoning="A condition that is an equation is measured by an absolute value, and one that is an inequality by how "
    "far it is on the wrong side. The problem is convex, so four zeros prove that z is optimal. Solvers stop when "
    "numbers such as these are small.",
)
def kkt_residuals(
    z: Array, alpha: Array, beta: Array, G: Array, h: Array, A: Array, c: Array
) -> tuple[float, float, float, float]:
    g = G @ z - h
    stationarity = np.abs(z + G.T @ alpha + A.T @ beta).max()
    feasibility = max(g.max(), np.abs(A @ z - c).max())
    return stationarity, feasibility, max(0, -alpha.min()), np.abs(alpha * g).max()


def _random_hull(rng: Generator, n: int) -> Case:
    while True:
        X, direction = tenths(rng, n, d := int(rng.integers(2, 4))), tenths(rng, d)
        if np.diff(np.sort(X @ direction)).min() > 1e-3:
            return X, direction, int(rng.integers(100 // n + 1, 70)) / 100


def _weighted(X: Array, order: Array, weights: Array) -> Array:
    return weights @ X[np.argsort(order)]


@exercise(
    cases=lambda: [
        ([[0], [2], [10]], [1], 0.5),
        ([[0], [2], [10]], [-1], 0.4),
        ([[0, 0], [4, 0], [0, 4], [3, 3]], [2, 1], 0.25),  # only the mean is left
        ([[0, 0], [4, 0], [0, 4], [3, 3]], [2, 1], 1.0),
        ([[0, 0], [4, 0], [0, 4], [3, 3]], [-1, 2], 2.5),
        ([[5, -1]], [1, 1], 1.0),
        (np.arange(60.0).reshape(30, 2) % 31, [1, 0.01], 0.035),
    ],
    random=_random_hull,
    mistakes={
        "This is a corner of the whole hull. No point may have a weight above mu.": (
            lambda X, direction, mu: hull_corner(X, direction, 1)
        ),
        "This is the corner in the opposite direction. `np.argsort` puts the smallest first.": (
            lambda X, direction, mu: hull_corner(X, -direction, mu)
        ),
        "Your weights can add up to less than 1. What is left after the full shares goes to the next point.": (
            lambda X, direction, mu: _weighted(X, -X @ direction, mu * (greedy_weights(len(X), mu) > mu - 1e-9))
        ),
        "Your weights can add up to more than 1. The last point to get any weight gets only what is left.": (
            lambda X, direction, mu: _weighted(X, -X @ direction, mu * (greedy_weights(len(X), mu) > 1e-9))
        ),
        "You share the weight equally among the furthest points. Give each the most that it may take.": (
            lambda X, direction, mu: X[np.argsort(-X @ direction)[: int(np.ceil(1 / mu))]].mean(axis=0)
        ),
    },
    hints=[
        "You have a total weight of 1 to give out. Which point should get as much of it as possible?",
        "Sort the points by `X @ direction`. Give each in turn mu, or what is left if that is less.",
    ],
    reasoning="`direction @ u` is a weighted mean of the numbers `X @ direction`. Moving weight from a smaller one to "
    "a larger one raises it, so the best weights fill the furthest points first. This is how the lesson's figure "
    "finds the corners of its hulls.",
)
def hull_corner(X: Array, direction: Array, mu: float) -> Array:
    furthest_first = X[np.argsort(-X @ direction)]
    left = 1 - mu * np.arange(len(X))  # the weight that remains when each point's turn comes
    return np.clip(left, 0, mu) @ furthest_first
