"""Solve a problem of any size, and say how good the answer is.

A large problem is taken a piece at a time. The free multipliers and the worst violators form a working set, whose Gram
matrix is small enough to hold; the rest stand still. One matrix product then brings the whole gradient up to date.
"""

from dataclasses import dataclass, replace

import numpy as np

from .._arrays import Array
from . import dense
from .cache import Cache
from .effort import Effort
from .gram import SINGLE, Gram
from .problem import Indices, Problem, attainable, rounding

NEWCOMERS = 256  # from each side of b, per round
MOST_FREE = 2000  # the working set's Gram matrix then takes at most 50 MB
EXACT = 1e-12  # a violation this small leaves no better b to look for
HARMLESS = 1e-4  # rounding that moves f by less than this, where the margins are at ±1, ruins nothing


@dataclass(frozen=True)
class Solution:
    """β and b, with the evidence for them."""

    beta: Array
    b: float
    wanted: Array
    gap: float
    settled: bool  # KKT holds to within the tolerance, or as nearly as rounding lets anyone tell
    rounding: float  # how far rounding may have moved f
    unit: float = 1.0  # the size of f, by which to judge that

    @property
    def precise(self) -> bool:
        return self.rounding <= HARMLESS * self.unit

    @property
    def converged(self) -> bool:
        return self.settled and self.precise


def solve(
    problem: Problem, gram: Gram, beta: Array, tol: float, effort: Effort, wanted: Array | None = None
) -> Solution:
    """The optimum, from any feasible β. Pass its gradient if that is known."""
    aim = problem.aim(tol, gram.size)
    wanted = problem.target - gram.times(beta) if wanted is None else wanted
    if gram.cache is None:
        beta, wanted = _climb_in_pieces(problem, gram, beta, wanted, aim, effort)
    else:
        beta, wanted = dense.climb(problem, gram.cache, beta, wanted, aim, effort)
    (low, high), noise = problem.interval(beta, wanted), rounding(beta, gram.norms, gram.precision)
    violation = low - high
    b = (low + high) / 2 if -np.inf < violation <= min(EXACT, aim) else problem.intercept(beta, wanted)
    settled = violation <= max(tol, aim, 4 * noise)
    if settled and violation > tol:  # a violation that is put down to rounding counts as rounding
        noise = max(noise, violation)
    if gram.single:
        noise = max(noise, rounding(beta, gram.norms, SINGLE))
    return Solution(beta, b, wanted, problem.gap(beta, wanted, b), settled, noise)


def _climb_in_pieces(
    problem: Problem, gram: Gram, beta: Array, wanted: Array, tol: float, effort: Effort
) -> tuple[Array, Array]:
    drift, exact, moved = 0.0, False, np.zeros(len(beta), dtype=bool)
    lots = np.random.default_rng(0)  # the same draws every time, so that a fit repeats exactly
    for _ in range(1000 + effort.limit // 1000):  # a round can take few steps, so rounds need a bound of their own
        noise = rounding(beta, gram.norms, gram.precision)
        if drift > max(tol / 100, 10 * noise):  # the updates' rounding has begun to matter
            wanted, drift = problem.target - gram.times(beta), 0.0
        effort.violation = violation = problem.violation(beta, wanted)
        goal = max(attainable(tol, noise), 2 * noise)  # this gradient and the piece's each have their own rounding
        if effort.exhausted or (exact and violation <= goal):
            break

        chosen, complete = _working_set(problem, beta, wanted, moved + lots.random(len(beta)))
        K, old, new = Cache.of(gram.block(chosen)), beta[chosen], beta.copy()
        piece = replace(problem[chosen], target=wanted[chosen] + K.times(old), total=old.sum())
        if exact := complete or violation <= 10 * goal:
            new[chosen] = dense.climb(piece, K, old, wanted[chosen], tol, effort)[0]
        else:  # while violators wait outside, an exact answer would be wasted
            new[chosen] = dense.climb_roughly(piece, K, old, wanted[chosen], violation / 10, effort)
        wanted = wanted - gram.times(new - beta)
        drift += rounding(new - beta, gram.norms, gram.precision)
        beta, moved = new, new != beta
    return beta, wanted


def _working_set(problem: Problem, beta: Array, wanted: Array, claim: Array) -> tuple[Indices, bool]:
    """The points to work on, and whether they include every one that KKT finds fault with.

    If too many are free, those with the highest claim get in: the ones that have just moved, and then some by lot.
    The worst violators alone would undo one another's work, round after round.
    """
    lows, highs = problem.demands(beta, wanted)
    b = problem.intercept(beta, wanted)
    chosen, newcomers = problem.free(beta), NEWCOMERS
    if crowded := np.count_nonzero(chosen) > MOST_FREE:
        free, newcomers = chosen.nonzero()[0], NEWCOMERS + MOST_FREE // 5
        chosen[free[claim[free].argsort()[: -3 * MOST_FREE // 5]]] = False
    for complaint in lows - b, b - highs:
        waiting = np.flatnonzero(~chosen & (complaint > -np.inf))
        queue = waiting[(-complaint[waiting]).argsort(kind="stable")]
        # The worst violators lie together, and moving a few satisfies them all. So draw from the whole queue of
        # violators, most densely from its head: on 2-D data that takes far fewer rounds.
        surplus = 0 if crowded else max(0, int(np.count_nonzero(complaint[queue] >= 0)) - newcomers)
        places = np.arange(min(newcomers, len(queue)))
        chosen[queue[places + surplus * places**2 // newcomers**2]] = True
    return np.flatnonzero(chosen), bool(chosen[(lows > b) | (highs < b)].all())
