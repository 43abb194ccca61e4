"""Exercises on slack and C."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ..._arrays import Array
from ..._language import tr
from ...checker.exercise import Case, exercise
from ..inputs import cloud, gram, part_way
from ..l01_logistic_boundary.inputs import crowd, lone_point, one_of, scene
from ..l04_dual.inputs import blurred, optimal

FOUR = [[3], [0.5], [-1], [-2]], [1, 1, 1, -1]


@exercise(
    cases=lambda: [
        ([2], -0.5, *FOUR),
        ([0, 0], 0.0, *cloud(3, 2)),
        ([1, -2, 0.5], 0.3, *cloud(8, 3)),
        ([1], 0.0, [[1], [-1], [0], [0.9999], [-1.0001], [5000]], [1, -1, -1, 1, -1, -1]),  # on and near each line
        lone_point(),
        crowd(),
    ],
    random=scene,
    mistakes={
        "Slack cannot be negative. A point beyond its margin needs none.": lambda w, b, X, y: 1 - y * (X @ w + b),
        "You measure from the decision boundary. Slack is measured from the margin, y f(x) = 1.": (
            lambda w, b, X, y: np.maximum(0, -y * (X @ w + b))
        ),
        "Slack is measured in units of f, so do not divide by ‖w‖.": lambda w, b, X, y: (
            slacks(w, b, X, y) / np.linalg.norm(w)
        ),
        "You compare a distance with 1. The margin is where y f(x) is 1, so do not divide by ‖w‖.": (
            lambda w, b, X, y: np.maximum(0, 1 - y * (X @ w + b) / np.linalg.norm(w))
        ),
        "The labels are missing. A circle needs f(x) ≤ −1.": lambda w, b, X, y: slacks(w, b, X, abs(y)),
        "The label multiplies all of f(x), b included.": lambda w, b, X, y: np.maximum(0, 1 - (y * (X @ w) + b)),
        "With labels 0 and 1 every circle needs a slack of 1. Keep −1 and +1.": lambda w, b, X, y: slacks(
            w, b, X, y > 0
        ),
        "This is one number, the greatest 1 − y f(x). For a slack at each point use `np.maximum`, and not `np.max`.": (
            lambda w, b, X, y: np.max(1 - y * (X @ w + b))
        ),
    },
    picture=lambda draw, yours, expected, w, b, X, y: draw.against(
        y * (X @ w + b), yours, expected, "y f(x)", tr("slack")
    ),
    hints=[
        "ξ must be at least 1 − y f(x), and at least 0.",
        "`np.maximum` works entry by entry, and `np.max` does not.",
    ],
    reasoning="Each ξ has two lower bounds, 0 and 1 − y f(x). The least that meets both is the greater of them.",
)
def slacks(w: Array, b: float, X: Array, y: Array) -> Array:
    return np.maximum(0, 1 - y * (X @ w + b))


def _unguarded(w: Array, b: float, X: Array, y: Array, C: float) -> float:
    return w @ w / 2 + C * slacks(w, b, X, y).sum()


@exercise(
    cases=lambda: [
        ([2], -0.5, *FOUR, 3.0),
        ([1, 2], -5.0, [[1, 1.5], [1, 2.5], [3, 1.5]], [-1, 1, 1], np.inf),
        ([1, 1], -3.0, [[1, 1.5], [1, 2.5], [3, 1.5]], [-1, 1, 1], np.inf),
        ([1, -2, 0.5], 0.3, *cloud(8, 3), 0.1),
        *(([1], 0.0, [[2], [-1], [1 - 1e-7], [-3], [4]], [1, -1, 1, -1, 1], C) for C in (1e12, np.inf)),  # tiny slack
        *(([-2], 1.0, [[2], [-1], [3], [-3], [4]], [-1, 1, -1, 1, -1], C) for C in (3.0, np.inf)),  # room to spare
        ([0, 0], 0.5, *cloud(3, 2), 2.0),
        *((*lone_point(), C) for C in (0.001, np.inf)),
        (*crowd()[:3], -crowd()[3], 2.5),
    ],
    random=lambda rng, n: (*scene(rng, n), one_of(rng, 0.01, 0.5, 1, 2.5, 100, np.inf)),
    mistakes={
        "The ½ in front of ‖w‖² is lost.": lambda w, b, X, y, C: soft_objective(w, b, X, y, C) + w @ w / 2,
        "The length of w is not squared.": lambda w, b, X, y, C: (
            soft_objective(w, b, X, y, C) + (np.linalg.norm(w) - w @ w) / 2
        ),
        "This plane needs no slack, so its objective is ½‖w‖² even when C is infinite.": lambda w, b, X, y, C: (
            np.inf if C == np.inf else soft_objective(w, b, X, y, C)
        ),
        "C multiplies the sum of the slacks, not their mean.": lambda w, b, X, y, C: soft_objective(
            w, b, X, y, C / len(y)
        ),
        "When C is infinite you add nothing for slack. For a plane that needs any, the objective is `np.inf`.": (
            lambda w, b, X, y, C: soft_objective(w, b, X, y, 0 if C == np.inf else C)
        ),
        "∞ × 0 is `nan` to a computer. With no slack there is no penalty, whatever C is.": _unguarded,
        "∞ × 0 is `nan` to a computer, so one point with no slack spoils the sum. Such a point adds nothing.": (
            lambda w, b, X, y, C: w @ w / 2 + np.sum(C * slacks(w, b, X, y))
        ),
        "The ½ in front of ‖w‖² is lost. Also, with no slack and an infinite C you get ∞ × 0, which is `nan`.": (
            lambda w, *rest: _unguarded(w, *rest) + w @ w / 2
        ),
        "C multiplies the sum of the slacks, not their mean. Also, with no slack and an infinite C you get ∞ × 0, "
        "which is `nan`.": lambda w, b, X, y, C: _unguarded(w, b, X, y, C / len(y)),
    },
    hints=["Add ½‖w‖² to C times the total slack.", "Try `np.inf * 0`. Treat a total slack of 0 separately."],
    reasoning="The penalty is C times the total slack. At C = ∞ it is 0 for a feasible plane and ∞ for any other, "
    "which is the hard margin with its constraints written as a penalty.",
)
def soft_objective(w: Array, b: float, X: Array, y: Array, C: float) -> float:
    total = slacks(w, b, X, y).sum()
    penalty = C * total if total > 0 else 0
    return np.sum(w**2) / 2 + penalty


def _not_the_box(answer: Any, expected: Any, n: int, C: float) -> str | None:
    """The rows may come in any order and at any positive scale, and may be repeated."""
    G, h = (np.asarray(part, dtype=float) for part in answer)
    if G.ndim != 2 or G.shape[1] != n or h.shape != (len(G),):
        return tr("G has the wrong shape, or h has. G needs {n} columns, and h one entry for each row of G.", n=n)
    if not np.isfinite(h).all():
        return tr(
            "h holds `inf` or `nan`, which a solver cannot take. An infinite C is no bound on α, and needs no rows."
        )
    rows = np.flatnonzero(G.any(axis=1) | (h < 0))  # a row such as 0 ≤ 1 does no harm
    G, h = G[rows], h[rows]
    yours, ours = (np.column_stack([G, h]) / np.abs(G).sum(axis=1, keepdims=True) for G, h in ((G, h), expected))
    same = np.isclose(yours[:, None], ours, rtol=1e-6).all(axis=2)
    if not same.any(axis=1).all():
        return tr("Row {row} of Gα ≤ h says neither −αᵢ ≤ 0 nor αᵢ ≤ C.", row=rows[np.argmin(same.any(axis=1))])
    if not same.any(axis=0).all():
        upper, i = divmod(np.argmin(same.any(axis=0)), n)
        return tr("A bound is missing: no row says `{bound}`.", bound=f"alpha[{i}] {'<= C' if upper else '>= 0'}")
    return None


@exercise(
    cases=lambda: [(2, 3.0), (1, 0.5), (2, np.inf), (5, 10.0), (3, 1e-7), (3, 1e12), (3, 1 / 3), (40, 2.0)],
    random=lambda rng, n: (n, one_of(rng, 0.01, 0.25, 1, 7.5, 1000, np.inf)),
    objection=_not_the_box,
    essence=lambda answer: np.unique(np.column_stack(answer), axis=0),
    mistakes={
        "Your rows say α ≤ 0 and −α ≤ C. The rows for −α go with 0, and the rows for +α go with C.": (
            lambda n, C: (-box_constraints(n, C)[0], box_constraints(n, C)[1])
        ),
        "For a finite C the bounds are swapped: the rows for −α go with 0, and the rows for +α go with C.": (
            lambda n, C: (box_constraints(n, C)[0] * (1 if C == np.inf else -1), box_constraints(n, C)[1])
        ),
        "This is the hard margin's α ≥ 0. The bound α ≤ C needs n more rows.": lambda n, C: box_constraints(n, np.inf),
    },
    parts=["G", "h"],
    hints=["0 ≤ αᵢ ≤ C is two inequalities, and each must be written with ≤.", "Stack `-np.eye(n)` on `np.eye(n)`."],
    reasoning="α ≥ 0 becomes −Iα ≤ 0, and α ≤ C is Iα ≤ C. Those last n rows are all that slack changes in the dual.",
)
def box_constraints(n: int, C: float) -> tuple[Array, Array]:
    if C == np.inf:
        return -np.eye(n), np.zeros(n)
    return np.vstack([-np.eye(n), np.eye(n)]), np.concatenate([np.zeros(n), np.full(n, C)])


def _optima() -> list[Case]:
    def on_a_line(alpha: list[float], x: list[float], y: list[int], C: float) -> Case:
        return alpha, np.outer(x, x).astype(float), y, C

    either_way_round: list[Case] = [
        ([0, 0.5, 0.5, 0], [-2.5, 0, 1, 3], [-1, -1, 1, 1], 0.5),  # points with α = 0 set both ends
        ([0.5, 0, 0.5, 0], [0, 2, 1, 8], [-1, 1, 1, 1], 0.5),  # and just one end
        ([0.5, 1, 0.5, 1, 1], [0, 1, 2, 3, 3], [-1, 1, -1, 1, -1], 1.0),  # w = 0, and the free are of one class
        # Just within the task's threshold, and just outside it.
        ([9e-9, 0.5 - 9e-9, 0.5, 0, 0], [-4, 0, 1, 5, 6], [-1, -1, 1, 1, 1], 0.5),
        ([2e-8, 4e-8, 4e-8, 2e-8, 0], [0, 12500, 5000, 20000, 30000], [-1, -1, 1, 1, 1], 4e-8),
        ([4e-8, 4e-8, 4e-8, 4e-8, 0], [0, 500, 1500, 3500, 9000], [-1, -1, 1, 1, 1], 4e-8),
    ]
    return [
        on_a_line([0.5, 0.5], [1, 3], [-1, 1], 2.0),
        on_a_line([0.5, 1, 1, 0.5], [0, 2.5, 1, 4], [-1, -1, 1, 1], 1.0),
        on_a_line([0.01] * 4, [0, 1, 3, 7], [-1, -1, 1, 1], 0.01),
        on_a_line([1e-11, 0.1 - 1e-11, 0.1, 0, 0], [-9, 1, 2, 12, 20], [-1, -1, 1, 1, 1], 0.1),
        (part_way(9, 3, 1.0, 10_000), *gram(9, 3), 1.0),
        on_a_line([0, 0, 0.01, 0.01], [0, 1, 2, 5], [-1, -1, -1, 1], 0.01),
        *(
            on_a_line(alpha, x, [side * label for label in y], C)
            for side in (1, -1)
            for alpha, x, y, C in either_way_round
        ),
    ]


def _random_optimum(rng: Generator, n: int) -> Case:
    none_free = rng.integers(2)
    while True:
        _, _, X, y = scene(rng, n + 2)  # larger than the teaching cases, whose α are round numbers
        K, C = (X @ X.T).round(2), one_of(rng, 0.01, 0.02, 0.05) if none_free else one_of(rng, 0.1, 0.5, 1, 10)
        if (alpha := optimal(K, y, C)) is not None and _free(alpha, C).any() != none_free:
            return blurred(rng, alpha, C), K, y, C


def _mean_over(rows: np.ndarray, alpha: Array, K: Array, y: Array) -> float:
    return (y - K @ (alpha * y))[rows].mean()


def _middle(lower: np.ndarray, upper: np.ndarray, alpha: Array, K: Array, y: Array) -> float:
    b_k = y - K @ (alpha * y)
    return (b_k[lower].max() + b_k[upper].min()) / 2


@exercise(
    cases=_optima,
    random=_random_optimum,
    mistakes={
        "You average over all the support vectors. The bounded ones, with α = C, need not be on their margins.": (
            lambda alpha, K, y, C: _mean_over(alpha > 1e-8, alpha, K, y)
        ),
        "You average over the bounded support vectors as well as the free. Only the free are sure to be "
        "on their margins.": (
            lambda alpha, K, y, C: (
                _mean_over(alpha > 1e-8, alpha, K, y) if _free(alpha, C).any() else soft_intercept(alpha, K, y, C)
            )
        ),
        "Here no support vector is free, so there is nothing to average. Take the middle of the interval.": (
            lambda alpha, K, y, C: _mean_over(_free(alpha, C), alpha, K, y)
        ),
        "Here no support vector is free, so there is none to take b from. Take the middle of the interval.": (
            lambda alpha, K, y, C: (y - K @ (alpha * y))[_free(alpha, C)][0]
        ),
        "When no support vector is free, you average over the bounded ones. They only give bounds on b: take the "
        "middle of the interval.": lambda alpha, K, y, C: (
            soft_intercept(alpha, K, y, C) if _free(alpha, C).any() else _mean_over(alpha > 1e-8, alpha, K, y)
        ),
        "Your interval comes from the points with α = C alone. Those with α = 0 bound b too.": (
            lambda alpha, K, y, C: (
                soft_intercept(alpha, K, y, C)
                if _free(alpha, C).any()
                else _middle((y < 0) & (alpha > 1e-8), (y > 0) & (alpha > 1e-8), alpha, K, y)
            )
        ),
        "Circles give lower bounds and triangles upper bounds only when α = C. With α = 0 it is the other way round.": (
            lambda alpha, K, y, C: (
                soft_intercept(alpha, K, y, C) if _free(alpha, C).any() else _middle(y < 0, y > 0, alpha, K, y)
            )
        ),
        "You average over all the points. Only the free support vectors are sure to be on their margins.": (
            lambda alpha, K, y, C: _mean_over(alpha >= 0, alpha, K, y)
        ),
    },
    on_error="There may be no free support vector, or no bounded one. Only a multiplier within 1e-8 of 0 or of C "
    "counts as being there.",
    hints=[
        "`y - K @ (alpha * y)` holds each bₖ: the intercept that would put point k on its margin.",
        "A triangle with α < C, or a circle with α > 0, needs b ≥ bₖ. A triangle with α > 0, or a circle "
        "with α < C, needs b ≤ bₖ.",
        "A free point is in both groups. So the middle of the interval is right in every case.",
    ],
    reasoning="Each KKT case gives a lower bound on b, an upper bound, or both. Take the middle between the greatest "
    "lower bound and the least upper bound. A free support vector gives both, so if there is one, the interval closes "
    "on its bₖ.",
)
def soft_intercept(alpha: Array, K: Array, y: Array, C: float) -> float:
    b_k = y - K @ (alpha * y)
    above_0, below_C = alpha > 1e-8, alpha < C - 1e-8
    lower = b_k[np.where(y > 0, below_C, above_0)]
    upper = b_k[np.where(y > 0, above_0, below_C)]
    return (lower.max() + upper.min()) / 2


def _free(alpha: Array, C: float) -> np.ndarray:
    return (alpha > 1e-8) & (alpha < C - 1e-8)
