"""SMO and Newton steps in turn, on a Gram matrix whose rows can all be kept.

SMO is good at finding which multipliers belong on a bound, and Newton's method at placing the rest.
"""

import numpy as np
from scipy.linalg.blas import dasum

from .._arrays import Array
from . import newton, pairs
from .cache import Cache
from .effort import Effort
from .problem import EPSILON, Problem, attainable, rounding

HEAD_START = 200  # in SMO steps: what Newton's method may spend before SMO has spent anything
SHARE = 4  # SMO gets this many times as long as Newton's walks
FEWEST_LEAPING = 20  # with fewer free multipliers, a walk is short anyway
MOST_CHECKS = 20  # two are usual; more than this is a chase after rounding errors


def climb(problem: Problem, K: Cache, beta: Array, wanted: Array, tol: float, effort: Effort) -> tuple[Array, Array]:
    """From a feasible β and its gradient to the optimum and its own, worked out afresh.

    It ends on a Newton step unless that would be dear, so a small problem's answer is exact, as a rule.
    """
    ascent = Ascent(problem, K, beta, wanted, tol, effort)
    if not np.count_nonzero(beta):
        ascent.settle()
    for _ in range(MOST_CHECKS):
        if newton.cost(K.n, K.n) <= ascent.allowance or ascent.cost() <= ascent.allowance:
            ascent.walk()
        if ascent.finished() and ascent.tidy().finished():
            break
        ascent.settle()
    else:
        ascent.tidy()
    return ascent.beta, ascent.wanted


def climb_roughly(problem: Problem, K: Cache, beta: Array, wanted: Array, tol: float, effort: Effort) -> Array:
    """From a feasible β to one that meets KKT to within tol, and no further."""
    ascent = Ascent(problem, K, beta, wanted, tol, effort)
    ascent.settle()
    return ascent.beta


class Ascent:
    """A feasible β on its way up, and its gradient."""

    def __init__(self, problem: Problem, K: Cache, beta: Array, wanted: Array, tol: float, effort: Effort) -> None:
        self.problem, self.K, self.tol, self.effort = problem, K, tol, effort
        self.beta, self.wanted = beta.copy(), wanted.copy()
        # A walk may spend a share of what SMO has spent in all, and SMO then works that off. So neither can waste
        # much of the time, and a long walk that was cut short is allowed twice as much next time.
        self.allowance, self.owed, self.next_leap = HEAD_START, 0, 0

    def tolerance(self) -> float:
        if EPSILON * dasum(self.beta) * self.K.largest < min(self.tol, 1):  # a bound on the rounding, and much quicker
            return self.tol
        return attainable(self.tol, rounding(self.beta, self.K.norms, EPSILON))

    def finished(self) -> bool:
        violation = self.problem.violation(self.beta, self.wanted)
        return bool(self.effort.exhausted or violation <= self.tol or violation <= self.tolerance())

    def settle(self) -> None:
        while not self.effort.exhausted and self._step_until_zigzag():
            if self.effort.steps >= self.next_leap and np.count_nonzero(self.problem.free(self.beta)) > FEWEST_LEAPING:
                if newton.leap(self.problem, self.K, self.beta, self.wanted, self.tolerance(), self.effort):
                    return
                self.next_leap = 2 * self.effort.steps
            self.walk()

    def walk(self) -> None:
        self.owed = newton.walk(self.problem, self.K, self.beta, self.wanted, self.allowance, self.effort)

    def cost(self) -> int:
        return newton.cost(int(np.count_nonzero(self.problem.free(self.beta))), self.K.n)

    def tidy(self) -> "Ascent":
        """Undo the rounding of many steps: drift in Σβ and the gradient, and multipliers a hair from their bounds."""
        self.beta = self.problem.snapped(self.problem.balanced(self.beta), self.K.norms)
        self.wanted = self.problem.target - self.K.times(self.beta)
        return self

    def _step_until_zigzag(self) -> bool:
        """Take SMO steps until its zigzags have cost as much as two Newton steps (True), or KKT holds (False)."""
        steps, zigzags, patience, left, unsettled = 0, 0, 2, self.effort.left, False
        taking = pairs.steps(self.problem, self.K, self.beta, self.wanted, self.tolerance())
        for zigzag in taking:
            steps, zigzags = steps + 1, zigzags + zigzag
            due = zigzags >= patience and steps >= SHARE * self.owed
            if unsettled := steps >= left or (due and zigzags >= (patience := 2 * self.cost())):
                break
        taking.close()
        self.allowance += steps // SHARE
        self.effort.count(steps)
        return unsettled
