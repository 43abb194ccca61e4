"""Two classes: the soft margin and the hard margin."""

from dataclasses import replace
from typing import Any

import numpy as np

from .._arrays import Array
from ..errors import NotSeparableError
from . import lockstep
from .cache import Shares
from .effort import Effort
from .gram import Gram
from .points import fingerprints
from .problem import Each, Indices, Problem, greatest, least, rounding
from .starts import resume, solve_from
from .working_set import HARMLESS, Solution, solve

ENDLESS = 1e30  # stands in for C = ∞, in units of 1/K(x, x)


def separate(
    gram: Gram, y: Array, C: Array, fill: Array | None, tol: float, effort: Effort, rows: Indices | None = None
) -> tuple[Solution, Array]:
    """The classifier for labels ±1 and a penalty C per point, and its fill β/C. Errors number the points by `rows`."""
    if least(C) == np.inf:
        return _hard_margin(gram, y, fill, tol, effort, np.arange(len(y)) if rows is None else rows)
    if not 0 < least(C) <= greatest(C) < np.inf:
        raise ValueError(
            "C times a class weight or sample weight is beyond the range of float64. Bring both nearer to 1."
        )
    solution = solve_from(_classification(y, C), gram, None if fill is None else fill * C, tol, effort)
    fill = solution.beta / C
    if greatest(fill * y) < 1:  # no point has slack
        gap = _gap_without_slack(solution.beta, solution.wanted, solution.b, y)
        solution = replace(solution, gap=min(gap, solution.gap))
    return solution, fill


def separate_together(gram: Gram, K: Shares, y: Array, C: Array, tol: float, most: int) -> tuple[Any, ...]:
    """Many small classifiers, one for each row of y and C. A point with y = 0 takes no part.

    Returns β, b, the duality gap and the steps taken for each. A gap of NaN means that β is feasible but no more.
    """
    problems = _classification(y, C)
    aim = problems.aim(tol, gram.size)
    beta, wanted, steps = lockstep.climb(problems, K, aim, most)
    low, high = problems.interval(beta, wanted)
    b = (low + high) / 2
    gap = np.minimum(problems.gap(beta, wanted, b), _gap_without_slack(beta, wanted, b, y))
    certified = (low - high <= aim) & (rounding(beta, K.norms, gram.precision) <= np.minimum(aim, HARMLESS))
    return beta, b, np.where(certified, gap, np.nan), steps


def _classification(y: Array, C: Array) -> Problem:
    bound = y * C
    return Problem(y, lower := np.minimum(bound, 0.0), bound - lower)


def _hard_margin(
    gram: Gram, y: Array, fill: Array | None, tol: float, effort: Effort, rows: Indices
) -> tuple[Solution, Array]:
    """Climb with no upper bound on α to speak of.

    If a margin exists, then D > 0 keeps Σα below twice its final value all the way up. If none does, α grows until
    rounding swamps f, where the solver stops. So a swamped f proves that any margin is too thin for float64.
    """
    if not gram.definite:
        raise ValueError(
            "A hard margin needs a true kernel, but this Gram matrix has a negative eigenvalue. "
            "Use a finite C, or another kernel such as 'rbf'. If its values were rounded, keep them in float64."
        )
    C = np.full(len(y), min(ENDLESS / (gram.size or 1.0), 1e300))
    problem = _classification(y, C)
    solution = resume(problem, gram, None if fill is None else fill * C, tol, effort)
    solution = solution or solve(problem, gram, np.zeros(len(y)), tol, effort)
    gap, fill = _gap_without_slack(solution.beta, solution.wanted, solution.b, y), solution.beta / C
    if np.isfinite(gap) and solution.rounding < 1 and np.abs(fill).max() < 1:
        return replace(solution, gap=gap), fill
    raise _why_no_margin(gram, y, solution, rows)


def _gap_without_slack(beta: Array, wanted: Array, b: Each, y: Array) -> Each:
    """The gap to the same plane rescaled to m = 1. It pays no slack, so a huge C cannot magnify its rounding."""
    m = (y * ((y - wanted).T + b).T).min(axis=-1, where=y != 0, initial=np.inf)
    norm_squared = (beta * (y - wanted)).sum(axis=-1)
    gap = norm_squared / 2 / m / m + norm_squared / 2 - (beta * y).sum(axis=-1)
    return np.where(m > 0, np.maximum(gap, 0), np.inf)[()]


def _why_no_margin(gram: Gram, y: Array, last: Solution, rows: Indices) -> ValueError:
    """NotSeparableError, unless a margin is known to exist or the search was cut short."""
    points = fingerprints(gram.points)
    positive = {point: i for i, point in enumerate(points) if y[i] > 0}
    for j, point in enumerate(points):
        if y[j] < 0 and (i := positive.get(point)) is not None:
            return NotSeparableError(
                f"Rows {rows[min(i, j)]} and {rows[max(i, j)]} are the same point with different labels, "
                "so no boundary separates the classes. Allow slack with a finite C."
            )
    if not last.settled and last.rounding < 1:
        return ValueError(
            "The solver ran out of steps, so whether a hard margin exists is undecided. "
            "Use a finite C, scale your features, or raise max_iter."
        )
    if gram.single:
        return ValueError(
            "The kernel's values were rounded to float32, which hides whether a hard margin exists. "
            "Compute them in float64, or use a finite C."
        )
    if gram.kernel.separates_all:
        return ValueError(
            "This kernel separates any distinct points, but here the margin is too thin to compute. "
            "Raise gamma, or use a finite C."
        )
    return NotSeparableError(
        "No boundary of this kernel separates the two classes, or the gap is too thin for float64 to tell from zero. "
        "Allow slack with a finite C. If the features differ greatly in size, scale them."
    )
