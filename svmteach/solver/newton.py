"""Newton steps on the free multipliers.

With the others held on their bounds, D is a quadratic in the free multipliers, and one linear system finds its top.
SMO, moving two at a time, needs about C steps to cross the same ground when that quadratic is nearly flat.
"""

from math import inf

import numpy as np
from scipy.linalg.blas import daxpy
from scipy.linalg.lapack import dposv

from .._arrays import Array
from .cache import Cache
from .effort import Effort
from .problem import EPSILON, Problem, greatest, least

MOST_LEAPS = 16
FEW = 80  # a system this small costs only a few SMO steps, and is never rationed
ALIKE = 16 * EPSILON  # slopes this alike mean that we are at the top, where the direction would be noise


def cost(m: int, n: int) -> int:
    """Roughly how many SMO steps on n points take as long as a Newton step on m. It affects only speed."""
    return 2 + int(m * m * (1 + m / 800) / 80 / (9 + n / 170))


def walk(problem: Problem, K: Cache, beta: Array, wanted: Array, allowance: int, effort: Effort) -> int:
    """Head for the top; on meeting a bound, leave that multiplier there and aim again.

    Changes beta and wanted in place. Stops early once it has spent its allowance, and returns what it spent.
    """
    free = problem.free(beta).nonzero()[0]
    before, slopes = beta[free], wanted[free]
    if problem.epsilon:
        slopes -= problem.epsilon * np.sign(before)
    if len(free) < 2 or greatest(slopes) - least(slopes) <= ALIKE * abs(slopes[0]):
        return 0
    # So few move, as a rule, that lists are quicker than arrays.
    now, lower, upper = before.tolist(), problem.lower[free].tolist(), problem.upper[free].tolist()
    ends = [(0.0, high) if here > 0 else (low, 0.0) for here, low, high in zip(now, lower, upper, strict=True)]
    moving, K_moving, spent = list(range(len(free))), K.block(free), 0
    while spent <= allowance and not effort.exhausted:
        spent += cost(len(moving), K.n) if len(moving) > FEW else 0
        effort.count(1)
        slopes -= slopes[0]
        d = direction(K_moving, slopes)
        bend = K_moving.dot(d)
        slope, curvature = float(d.dot(slopes)), float(d.dot(bend))
        if not 0 < slope < inf:
            break
        pace = list(zip(moving, d.tolist(), strict=True))
        rooms = [(ends[k][speed > 0] - now[k]) / speed if speed else inf for k, speed in pace]
        t, keep = min(slope / curvature if curvature > 0 else inf, *rooms), []
        for place, (k, speed) in enumerate(pace):
            if rooms[place] > t and ends[k][0] < (there := now[k] + t * speed) < ends[k][1]:
                now[k] = there
                keep.append(place)
            else:
                now[k] = ends[k][speed > 0]
        if not 1 < len(keep) < len(moving):
            break
        moving, kept = [moving[place] for place in keep], np.array(keep)
        K_moving, slopes = K_moving.take(kept, 0).take(kept, 1), daxpy(bend, slopes, len(d), -t)[kept]
    beta[free] = after = np.array(now)
    wanted -= K.combine(free, after - before)
    return spent


def leap(problem: Problem, K: Cache, beta: Array, wanted: Array, tol: float, effort: Effort) -> bool:
    """Go to the top, bounds or no; then bind all that overshot, free all that KKT finds fault with, and go again.

    A few such leaps do the work of a long walk, but they need not settle. Only if they do, to the optimum, are beta and
    wanted changed.
    """
    free, sign, epsilon = problem.free(beta), np.sign(beta), problem.epsilon
    trial, slopes = beta.copy(), wanted.copy()
    changes: list[int] = []
    while len(moving := free.nonzero()[0]) > 1 and len(changes) < MOST_LEAPS and not effort.exhausted:
        effort.count(1)
        K_moving, here, pull = K.block(moving), trial[moving], slopes[moving] - epsilon * sign[moving]
        lack = beta.sum() - trial.sum()  # the first multiplier makes it up
        level = pull - lack * K_moving[0]
        d = direction(K_moving, level - level[0])
        d[0] += lack
        b = pull[0] - K_moving[0] @ d
        trial[moving] = np.clip(here + d, *problem.side(moving, sign[moving]))
        over = trial[moving] != here + d
        slopes -= K.combine(moving, d)
        lows, highs = problem.demands(trial, slopes)
        rises, falls = ~free & (lows > b + tol / 2), ~free & (highs < b - tol / 2)
        changes.append(int(over.sum() + (rises | falls).sum()))
        if not changes[-1]:
            gain = (trial - beta) @ ((slopes + wanted) / 2 - b) - epsilon * (np.abs(trial) - np.abs(beta)).sum()
            if gain >= 0:
                beta[:], wanted[:] = trial, slopes
            return bool(gain >= 0)
        if over.mean() > 0.7 or (len(changes) > 4 and changes[-1] >= min(changes[:-3])):  # it is not settling
            break
        slopes -= K.combine(moving[over], (trial[moving] - here - d)[over])
        sign = np.where(free, sign, np.where(trial != 0, np.sign(trial), 1.0 * rises - falls))
        free[moving[over]] = False
        free |= rises | falls
    return False


def direction(K: Array, slopes: Array) -> Array:
    """The d with Σd = 0 that maximises slopesᵀd - ½ dᵀKd, for slopes that are measured from the first.

    The first multiplier pays for the others' moves, so the sum is zero however ill-conditioned K is. A ridge the size
    of K's rounding makes d very long, not infinite, wherever D is flat; it grows if K turns out to be indefinite.
    """
    m = len(slopes)
    ridge = m * EPSILON * max(map(abs, K.diagonal().tolist())) or EPSILON
    for _ in range(10):
        hessian = K - K[0]
        hessian = hessian.T - hessian[:, 0]  # its first row and column are 0, as is the first slope
        hessian.ravel("K")[:: m + 1] += ridge
        _, d, failed = dposv(hessian, slopes, True, True)
        if not failed:
            d[0] = -sum(d.tolist())
            return d
        ridge *= 100
    return np.zeros(m)
