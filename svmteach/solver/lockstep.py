"""SMO and Newton steps in turn, taken by many small problems at once, as the rows of one array.

A step of one small problem is nearly all NumPy's cost for each call. Here hundreds of problems share that cost, and
one Gram matrix. A problem that resists is left unfinished, for `working_set.solve`.
"""

import numpy as np
from numpy.typing import NDArray

from .._arrays import Array
from .cache import Shares
from .problem import Indices, Problem

BATCH = 2**16  # multipliers stepped at once: their arrays then stay near the processor
ROUNDS = 8
ROUGH = 0.001  # the violation at which Newton's method is first tried
WALK = 8  # Newton steps in a round
MOST_FREE = 150  # so many are free only when K is nearly diagonal, and then SMO does well alone
RIDGE = 1e-12  # as in `newton.direction`


def climb(problems: Problem, K: Shares, tol: Array, most: int) -> tuple[Array, Array, Indices]:
    """For each problem a feasible β, its gradient worked out afresh, and the steps taken: no more than `most`."""
    count, m = problems.target.shape
    beta, wanted, steps = np.zeros((count, m)), problems.target.copy(), np.zeros(count, dtype=np.intp)
    busy = np.arange(count)
    for turn in range(ROUNDS):
        left = min(8 + int(m / 4 * 1.5**turn), most - steps[busy].max(initial=0) - WALK)
        if len(busy) < 2 or left < 1:
            break
        unsettled = []
        for p in np.array_split(busy, 1 + len(busy) * m // BATCH):
            some, K_some, goal = problems[p], K[p], np.maximum(tol[p], ROUGH / 10**turn)
            now, slopes, violation, taken = _steps(some, K_some, beta[p], wanted[p], goal, left)
            steps[p] += taken + _walk(some, K_some, now, slopes, violation > tol[p])
            beta[p] = now = some.snapped(now, K_some.norms)
            wanted[p] = slopes = some.target - K_some.times(now)
            unsettled.append(p[some.violation(now, slopes) > tol[p]])
        busy = np.concatenate(unsettled)
    return beta, wanted, steps


def _steps(
    problems: Problem, K: Shares, beta: Array, wanted: Array, tol: Array, most: int
) -> tuple[Array, Array, Array, Indices]:
    """`pairs.steps`. Returns β, the gradient wherever β can rise, the violation, and the steps taken.

    Layer 0 of `room` and `slope` is for a β that rises, and layer 1 for one that falls.
    """
    all_room = np.stack([problems.upper - beta, beta - problems.lower])
    all_slope = np.where(all_room > 0, [wanted, -wanted], -np.inf)
    steps, busy, m = np.zeros(len(beta), dtype=np.intp), np.arange(len(beta)), beta.shape[1]
    violation = np.full(len(beta), np.inf)
    while len(busy) > len(beta) / 20 and most:  # the slowest few can wait for those of other batches
        room, slope, some, goal = all_room.take(busy, 1), all_slope.take(busy, 1), K[busy], tol[busy]
        rising, falling = slope
        starts = np.arange(0, slope.size, m).reshape(2, -1)  # `take` and `put` number all entries in one run
        halves, flat, taken = some.diagonal / 2, some.flat, np.zeros(len(busy), dtype=np.intp)
        while True:
            ahead = starts + slope.argmax(axis=2)
            top, bottom = slope.take(ahead)
            going = top + bottom > goal
            if not most or np.count_nonzero(going) <= 0.6 * len(busy):  # time to drop the finished ones
                break
            K_i = some.rows(ahead[0])
            half_eta = halves - K_i
            half_eta += halves.take(ahead[0])[:, None]
            gain = falling + top[:, None]
            gain *= np.abs(gain)
            gain /= np.maximum(half_eta, flat, out=half_eta)
            ahead[1] = starts[1] + gain.argmax(axis=1)
            behind = (ahead + rising.size) % slope.size  # the same two, in the other layer

            pull, limit = slope.take(ahead), room.take(ahead)
            t = np.minimum((pull[0] + pull[1]) / (2 * half_eta.take(behind[1])), np.minimum(*limit)) * going
            room.put(ahead, limit - t)
            room.put(behind, back := room.take(behind) + t)
            slope.put(ahead, np.where(limit > t, pull, -np.inf))
            slope.put(behind, np.where(back > 0, -pull, -np.inf))
            K_i -= some.rows(behind[1])
            K_i *= t[:, None]
            rising -= K_i
            falling += K_i
            taken, most = taken + going, most - 1
        all_room[:, busy], all_slope[:, busy], steps[busy] = room, slope, steps[busy] + taken
        violation[busy], busy = top + bottom, busy[going]
    rise, fall = all_room
    return np.where(rise < fall, problems.upper - rise, problems.lower + fall), all_slope[0], violation, steps


def _walk(problems: Problem, K: Shares, beta: Array, wanted: Array, chosen: NDArray[np.bool_]) -> Indices:
    """`newton.walk` of the chosen problems, for a few steps. It changes beta in place, and returns each one's count."""
    free, steps = problems.free(beta), np.zeros(len(beta), dtype=np.intp)
    sizes = free.sum(axis=1) * chosen
    order = sizes.argsort()
    order = order[(sizes[order] > 1) & (sizes[order] <= MOST_FREE)]
    while len(order):  # systems of like size go together, since each is padded to the largest
        p, order = np.split(order, [sizes[order].searchsorted(1.3 * sizes[order[0]] + 6)])
        m = sizes[p[-1]]
        at = p[:, None] * beta.shape[1] + (~free[p]).argsort(axis=1, kind="stable")[:, :m]
        K_moving, slopes, moving = K.blocks(at), wanted.take(at), free.take(at)
        for _ in range(WALK):
            d, here = _directions(K_moving, slopes, moving), beta.take(at)
            lower, upper = problems.lower.take(at), problems.upper.take(at)
            bound = np.where(d > 0, upper, lower)
            room = np.where(d != 0, (bound - here) / d, np.inf)
            t = np.minimum(room.min(axis=1, keepdims=True), 1)
            beta.put(at, np.where(room <= t, bound, np.clip(here + t * d, lower, upper)))
            steps[p] += 1
            moving &= room > t
            if not (on := (t[:, 0] < 1) & (moving.sum(axis=1) > 1)).any():
                break
            p, at, K_moving, moving = p[on], at[on], K_moving[on], moving[on]
            slopes = slopes[on] - (K_moving @ (t * d)[on, :, None])[..., 0]
    return steps


def _directions(K: Array, slopes: Array, moving: NDArray[np.bool_]) -> Array:
    """For each problem, the d that solves Kd + b = slopes and Σd = 0, and is 0 where not `moving`."""
    count, m = slopes.shape
    size = K.diagonal(axis1=1, axis2=2).max(axis=1, keepdims=True, where=moving, initial=1e-300)
    system, right = np.zeros((count, m + 1, m + 1)), np.zeros((count, m + 1, 1))
    np.multiply(K, (moving / size)[:, :, None], out=system[:, :m, :m])
    system[:, m, :m] = system[:, :m, m] = moving
    system.reshape(count, -1)[:, : -1 : m + 2] += np.where(moving, RIDGE, 1)
    right[:, :m, 0] = np.where(moving, slopes, 0)
    d = np.linalg.solve(system, right)[:, :m, 0] * moving / size
    d -= moving * (d.sum(axis=1) / moving.sum(axis=1))[:, None]
    return np.where(np.isfinite(d).all(axis=1, keepdims=True), d, 0)
