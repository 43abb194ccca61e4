"""The problem's linear term and constraints, and all that they say about a given β."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.blas import dasum

from .._arrays import Array

Indices = NDArray[np.intp]
Each = Any  # a number, or an array with one for each problem
EPSILON = float(np.finfo(np.float64).eps)


@dataclass(frozen=True)
class Problem:
    """Maximise targetᵀβ - ε Σ|β| - ½ βᵀKβ subject to lower ≤ β ≤ upper and Σβ = total.

    Every bound is finite. In regression 0 lies between the two, and acts as a third; otherwise it is one of them.
    The arrays may also hold many problems, one in each row, for all but `objective`, `intercept` and `balanced`.
    """

    target: Array
    lower: Array
    upper: Array
    total: float = 0.0
    epsilon: float = 0.0

    def __getitem__(self, rows: Indices) -> "Problem":
        return Problem(self.target[rows], self.lower[rows], self.upper[rows], self.total, self.epsilon)

    def free(self, beta: Array) -> NDArray[np.bool_]:
        return (self.lower < beta) & (beta < self.upper) & (beta != 0)

    def side(self, chosen: Indices, sign: Array) -> tuple[Array, Array]:
        """The bounds of the chosen multipliers while each keeps its sign. Between them, D is a quadratic."""
        return self.lower[chosen] * (sign < 0), self.upper[chosen] * (sign > 0)

    def objective(self, beta: Array, wanted: Array) -> float:
        return float(beta.dot(self.target + wanted) / 2 - self.epsilon * dasum(beta))

    def demands(self, beta: Array, wanted: Array) -> tuple[Array, Array]:
        """The lower and upper bound that KKT puts on b at each point: D's slope, where βₖ can rise and can fall."""
        above = below = wanted
        if epsilon := self.epsilon:
            above, below = (
                wanted + np.where(beta < 0, epsilon, -epsilon),
                wanted - np.where(beta > 0, epsilon, -epsilon),
            )
        return np.where(beta < self.upper, above, -np.inf), np.where(beta > self.lower, below, np.inf)

    def interval(self, beta: Array, wanted: Array) -> tuple[Each, Each]:
        """The greatest lower bound on b, and the least upper bound."""
        lows, highs = self.demands(beta, wanted)
        return greatest(lows), least(highs)

    def violation(self, beta: Array, wanted: Array) -> Each:
        """By how much the bounds on b contradict each other. Zero or less means that β is optimal."""
        low, high = self.interval(beta, wanted)
        return low - high

    def intercept(self, beta: Array, wanted: Array) -> float:
        """The b that minimises the primal; where an interval does, its middle.

        This is `dual.intercept` with weights: the primal's slope rises by upper - lower as b passes each bₖ.
        """
        kinks, weights = wanted, self.upper - self.lower
        if self.epsilon:
            kinks, weights = np.r_[wanted - self.epsilon, wanted + self.epsilon], np.r_[self.upper, -self.lower]
        order = kinks.argsort()
        rise = weights[order].cumsum()
        level, blur = self.upper.sum() - self.total, len(beta) * EPSILON * rise[-1]
        ends = kinks[order].take(rise.searchsorted([level - blur, level + blur]), mode="clip")
        # Weights of very different sizes can hide in the blur, so hold b to what KKT allows.
        low, high = sorted(self.interval(beta, wanted))
        return float(min(max(ends[0], low), high) + min(max(ends[1], low), high)) / 2

    def gap(self, beta: Array, wanted: Array, b: Each) -> Each:
        """Primal minus dual, as a sum of terms that are each ≥ 0, so that nothing cancels."""
        short = (wanted.T - b).T

        def gain(bound: Array) -> Array:
            plain = (bound - beta) * short
            return plain - self.epsilon * (np.abs(bound) - np.abs(beta)) if self.epsilon else plain

        best = np.maximum(gain(self.lower), gain(self.upper))
        return (np.maximum(best, gain(0 * beta)) if self.epsilon else best).sum(axis=-1)

    def balanced(self, beta: Array) -> Array:
        """A β from inside the box, moved to meet Σβ = total while taking few multipliers off their bounds."""
        excess = beta.sum() - self.total
        if abs(excess) <= 4 * EPSILON * dasum(beta):
            return beta
        bound = self.lower if excess > 0 else self.upper
        if self.epsilon:  # those of the excess's own sign can bear it all, so none need cross 0
            bound = np.where(beta * excess > 0, 0, beta)
        share = np.minimum(np.abs(beta - bound), np.abs(beta)) * self.free(beta)
        if share.sum() > abs(excess):  # the free can bear it between them, and stay free
            return np.clip(beta - share * (excess / share.sum()), self.lower, self.upper)
        order = np.lexsort((-np.abs(beta), ~self.free(beta)))  # the free first, and of those the largest
        beta = beta.copy()
        for k in order[beta[order] != bound[order]]:
            if abs(excess) < abs(beta[k] - bound[k]):
                beta[k] -= excess
                break
            excess -= beta[k] - bound[k]
            beta[k] = bound[k]
        return beta

    def snapped(self, beta: Array, norms: Array) -> Array:
        """β with each multiplier that is only a hair from a bound put exactly on it."""
        size, far = np.abs(beta), np.where(beta < 0, self.lower, self.upper)
        gap = np.minimum(size, np.abs(far - beta))
        if np.count_nonzero(gap <= 4 * EPSILON * dasum(beta.ravel())) + np.count_nonzero(gap) == gap.size:
            return beta  # as a rule, all that are near a bound are on it
        # A hair is small beside both sums that a multiplier enters: Σβ, and w = Σβφ.
        # However short w is, a change in it that moves no f by more than the rounding of 1 is small too.
        w = np.maximum((size * norms).sum(axis=-1, keepdims=True), 1 / norms.max())
        hair = 4 * EPSILON * np.fmin(size.sum(axis=-1, keepdims=True), w / norms)
        return np.where(gap <= hair, far * (gap < size), beta)

    def aim(self, tol: float, size: float) -> Each:
        """The violation to aim for. In a box so small that f can barely vary, tol would accept any shape of f."""
        variation = greatest(self.upper - self.lower) * size
        return np.maximum(tol * np.minimum(variation, 1.0), 16 * EPSILON)


def greatest(values: Array) -> Each:
    """Along the last axis. For one problem, this takes a quarter of the time of `max`."""
    return values[values.argmax()] if values.ndim == 1 else values.max(axis=1)


def least(values: Array) -> Each:
    return values[values.argmin()] if values.ndim == 1 else values.min(axis=1)


def rounding(beta: Array, norms: Array, precision: float) -> Each:
    """How far rounding can move f at a support vector, given that |Kᵢⱼ| ≤ ‖φ(xᵢ)‖ ‖φ(xⱼ)‖."""
    return precision * np.vecdot(np.abs(beta), norms) * greatest(norms * (beta != 0))


def attainable(tol: float, noise: float) -> float:
    """The violation at which to stop. Once rounding is as wide as the margin, no step can be trusted to help."""
    return max(tol, noise) if noise < 1 else np.inf
