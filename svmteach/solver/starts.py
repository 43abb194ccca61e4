"""Where to start: from the last fit if that looks promising, and otherwise cold."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.linalg.blas import dasum

from .._arrays import Array
from .effort import Effort
from .gram import MOST_WHOLE, Gram
from .problem import Problem
from .working_set import Solution, solve

HOPELESS = 1e3  # a guess that puts f this far out is slower than none
SAMPLE = 48  # points
ROUGH = 0.1  # the tolerance for a fit that serves only as a start


@dataclass(frozen=True)
class WarmStart:
    """What one fit leaves for the next. It can only save time: any feasible start leads to the same f."""

    fill: Array  # β/C: as C changes, α scales with it, and ±1 stays exactly on the bound
    marks: Array  # a number per point, by which to tell where points have come or gone
    gram: Gram | None  # kept if it is small, in case only C changes

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"gram": None}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state, gram=None)  # one that an earlier release pickled has other fields

    def fill_for(self, marks: Array) -> Array:
        """The fill for a new list of points: line up the two lists from the front, and after a break from the back."""
        if len(marks) == len(self.marks):  # points may have moved, but each keeps its place
            return self.fill
        shared = min(len(marks), len(self.marks))
        differ = (marks[:shared] != self.marks[:shared]).nonzero()[0]
        front = differ[0] if len(differ) else shared
        back = len(self.fill) - (shared - front)
        return np.concatenate([self.fill[:front], np.zeros(len(marks) - shared), self.fill[back:]])


def solve_from(problem: Problem, gram: Gram, guess: Array | None, tol: float, effort: Effort) -> Solution:
    """The optimum, with or without a guess at β. The guess need not be feasible."""
    solution = resume(problem, gram, guess, tol, effort)
    return solution or solve(problem, gram, _cold_start(problem, gram, effort), tol, effort)


def solve_in_units(
    size: float, problem: Problem, gram: Gram, guess: Array | None, tol: float, effort: Effort
) -> Solution:
    """`solve_from` for an f of about the given size. The solver expects 1, the height of a classifier's margins."""
    unit = float(np.exp2(np.floor(np.log2(size)))) if size else 1.0  # dividing by a power of 2 rounds nothing
    scaled = Problem(*(part / unit for part in vars(problem).values()))
    width = scaled.upper - scaled.lower
    if not 0 < width.min() <= width.max() < np.inf:
        raise ValueError("The multipliers are beyond the range of float64. Scale your data and any weights.")
    found = solve_from(scaled, gram, None if guess is None else guess / unit, tol / max(unit, 1), effort)
    beta, b, wanted, gap = found.beta * unit, found.b * unit, found.wanted * unit, found.gap * unit * unit
    return Solution(beta, b, wanted, gap, found.settled, found.rounding * unit, unit)


def resume(problem: Problem, gram: Gram, guess: Array | None, tol: float, effort: Effort) -> Solution | None:
    """The solution from a guess at β, or None if it is better to start cold."""
    if guess is None or not gram.definite:  # an indefinite K has many optima, and the start would choose among them
        return None
    beta = problem.balanced(guess.clip(problem.lower, problem.upper))
    wanted = problem.target - gram.times(beta)
    # Dragging a point under a large C can sink D below 0, its value at a cold start, and still leave a good guess.
    if not problem.objective(beta, wanted) > -HOPELESS * dasum(beta):
        return None
    solution = solve(problem, gram, beta, tol, effort, wanted)
    return solution if solution.converged or effort.exhausted else None


def _cold_start(problem: Problem, gram: Gram, effort: Effort) -> Array:
    """β = 0; but a large problem works up to a large C tenfold at a time, since SMO is quick while C is small."""
    beta = np.zeros(len(problem.target))
    if problem.total:
        return _outermost(problem, gram)
    if len(beta) <= MOST_WHOLE or not gram.definite:
        return beta
    C = np.maximum(problem.upper, -problem.lower)
    decades = int(np.log10(np.clip(C.max() * gram.size, 1, 1e16)))
    for decade in range(decades, 0, -1):
        lesser = replace(problem, lower=problem.lower / 10.0**decade, upper=problem.upper / 10.0**decade)
        rung = solve(lesser, gram, beta, ROUGH, effort)
        fill = rung.beta / (C / 10.0**decade)
        # D(sβ) is greatest at s = 1 + CΣξ/‖w‖². With little slack left, α no longer grows with C.
        norm_squared = rung.beta @ (problem.target - rung.wanted)
        if not rung.converged or problem.objective(rung.beta, rung.wanted) < 4.5 * norm_squared:
            return rung.beta
        beta = fill * (C / 10.0 ** (decade - 1))
    return beta


def _outermost(problem: Problem, gram: Gram) -> Array:
    """One class: give the whole total to the points that are least like a sample of all. Most will keep it."""
    sample = np.zeros(gram.n)
    sample[:: 1 + gram.n // SAMPLE] = 1
    order, beta = (gram.times(sample) - sample * gram.diagonal).argsort(), np.zeros(gram.n)
    room = problem.upper[order]
    beta[order] = np.clip(problem.total - (room.cumsum() - room), 0, room)
    return problem.balanced(beta)
