"""Exercises on SMO."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ... import dual, smo
from ..._arrays import Array
from ..._language import tr, tr_later
from ...checker.compare import agree, like, misfit
from ...checker.exercise import Function, exercise
from ..l05_slack.exercises import soft_intercept
from . import inputs


def _draw_limits(draw: Any, yours: Any, expected: Any, alpha: Array, i: int, j: int, y: Array, C: float) -> Any:
    ends = (alpha[[i, j]] + np.outer(t, [y[i], -y[j]]) for t in (yours, expected))
    return draw.box(*ends, alpha[[i, j]], -y[i] * y[j], C)


@exercise(
    cases=inputs.segments,
    random=inputs.random_segment,
    mistakes={
        "The limits are swapped. The least t comes first, and is never positive.": (
            lambda *case: step_limits(*case)[::-1]
        ),
        "Rising and falling are swapped: as t grows, αᵢyᵢ rises and αⱼyⱼ falls.": (
            lambda alpha, i, j, y, C: step_limits(alpha, j, i, y, C)
        ),
        "The labels are missing. For a circle, αy rises when α falls.": (
            lambda alpha, i, j, y, C: step_limits(alpha, i, j, abs(y), C)
        ),
        "These are L and H, the limits on αⱼ. Return the limits on t.": lambda alpha, i, j, y, C: tuple(
            sorted(alpha[j] - y[j] * t for t in step_limits(alpha, i, j, y, C))
        ),
        "Only αᵢ is kept in the box. The step moves αⱼ too.": lambda alpha, i, j, y, C: tuple(
            sorted(y[i] * (end - alpha[i]) for end in (0, C))
        ),
        "Your least t is always 0. A step may go backward too.": lambda *case: (0, step_limits(*case)[1]),
        "The least t is a step backward, so it is never positive. You return its size.": lambda *case: tuple(
            np.abs(step_limits(*case))
        ),
    },
    picture=_draw_limits,
    parts=[tr_later("least"), tr_later("greatest")],
    hints=[
        "Use the lesson's table to find how far each αy can rise, and how far it can fall.",
        "A positive t needs αᵢyᵢ to rise and αⱼyⱼ to fall. A negative t needs the opposite.",
    ],
    reasoning="Going forward, αᵢyᵢ rises and αⱼyⱼ falls, and the first to reach a bound stops both. Going backward "
    "they change roles. The start is in the box, so 0 always lies between the two limits.",
)
def step_limits(alpha: Array, i: int, j: int, y: Array, C: float) -> tuple[float, float]:
    rise = np.where(y > 0, C - alpha, alpha)
    fall = np.where(y > 0, alpha, C - alpha)
    return -min(fall[i], rise[j]), min(rise[i], fall[j])


def _moved(alpha: Array, i: int, j: int, y: Array, t: float) -> Array:
    new = alpha.copy()
    new[[i, j]] += y[i] * t, -y[j] * t
    return new


def _unclipped(alpha: Array, i: int, j: int, K: Array, y: Array, C: float) -> Array:
    return _moved(alpha, i, j, y, smo.step(alpha, i, j, K, y, C).t_best)


def _clipped_to(limits: Callable[[float, float], tuple[float, float]]) -> Function:
    """The right step, except that t is clipped to limits(least t, greatest t)."""

    def step(alpha: Array, i: int, j: int, K: Array, y: Array, C: float) -> Array:
        t_best = smo.step(alpha, i, j, K, y, C).t_best
        return _moved(alpha, i, j, y, np.clip(t_best, *limits(*step_limits(alpha, i, j, y, C))))

    return step


def _for_twins(choose_t: Callable[[float, float, float], float]) -> Function:
    """The right step, except that when η = 0 it takes choose_t(bᵢ - bⱼ, least t, greatest t)."""

    def step(alpha: Array, i: int, j: int, K: Array, y: Array, C: float) -> Array:
        if smo.curvature(K, i, j):
            return smo_step(alpha, i, j, K, y, C)
        wanted = dual.wanted_intercepts(alpha, K, y)
        return _moved(alpha, i, j, y, choose_t(wanted[i] - wanted[j], *step_limits(alpha, i, j, y, C)))

    return step


@exercise(
    cases=inputs.steps,
    random=inputs.random_step,
    mistakes={
        "With η = 0 you take no step. The gain is then linear in t, so go to the better end of the segment.": (
            _for_twins(lambda slope, low, high: 0)
        ),
        "With η = 0 you always take the greatest t. If the slope bᵢ − bⱼ is negative, the least t is better.": (
            _for_twins(lambda slope, low, high: high)
        ),
        "When η and bᵢ − bⱼ are both zero, you divide 0 by 0. Put a tiny number in place of η.": (
            _for_twins(lambda slope, low, high: np.clip(slope * np.inf, low, high))
        ),
        "You clip each multiplier separately, which breaks Σαy = 0. Clip the step t, once.": (
            lambda alpha, i, j, K, y, C: np.clip(_unclipped(alpha, i, j, K, y, C), 0, C)
        ),
        "The step is not clipped, so a multiplier can leave the box.": _unclipped,
        "When bᵢ < bⱼ, t is negative. It must be clipped from below as well.": (
            _clipped_to(lambda low, high: (-np.inf, high))
        ),
        "You never take a negative t. When bᵢ < bⱼ, the best step is backward.": (
            _clipped_to(lambda low, high: (0, high))
        ),
        "The α that you return is the one that you were given.": lambda alpha, *rest: alpha,
    },
    picture=lambda draw, yours, expected, alpha, i, j, K, y, C: draw.box(
        yours[[i, j]], expected[[i, j]], alpha[[i, j]], -y[i] * y[j], C
    ),
    hints=[
        "The bₖ are `y - K @ (alpha * y)`, and the maximum of the parabola is at (bᵢ − bⱼ)/η.",
        "Put `max(eta, 1e-12)` in place of η, and clip t between the two ends from `step_limits`.",
        "Add yᵢt to αᵢ and take yⱼt from αⱼ, in a copy of α.",
    ],
    reasoning="The gain increases all the way to t*, so the best t in an interval is t*, clipped to it. One t moves "
    "both multipliers, which keeps Σαy. When η = 0, a tiny η sends t* far away, and the box stops the step.",
)
def smo_step(alpha: Array, i: int, j: int, K: Array, y: Array, C: float) -> Array:
    b_k = y - K @ (alpha * y)
    eta = max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12)
    least, greatest = step_limits(alpha, i, j, y, C)
    t = np.clip((b_k[i] - b_k[j]) / eta, least, greatest)
    new = alpha.copy()
    new[i] += y[i] * t
    new[j] -= y[j] * t
    return new


WRONG_I = (
    tr_later("Your i is row {row}, whose αy can rise by {room:z.3g}. 1e-8 or less counts as 0."),
    tr_later("Your i has bₖ = {yours:z.7g}, but row {row} has {best:z.7g}, and its αy can rise by {room:.3g}."),
)
WRONG_J = (
    tr_later("Your j is row {row}, whose αy can fall by {room:z.3g}. 1e-8 or less counts as 0."),
    tr_later("Your j has bₖ = {yours:z.7g}, but row {row} has {best:z.7g}, and its αy can fall by {room:.3g}."),
)


def _not_the_worst(answer: Any, expected: Any, alpha: Array, K: Array, y: Array, C: float) -> str | None:
    """Of several equal bounds on b, any will do."""
    if fault := misfit(answer, expected):
        return fault
    i, j, violation = answer
    if not all(isinstance(k, int | np.integer) and 0 <= k < len(y) for k in (i, j)):
        return tr("i and j should be row numbers, as integers.")
    wanted, (rise, fall) = dual.wanted_intercepts(alpha, K, y), smo.room(alpha, y, C)
    for k, best, room, (stuck, beaten) in zip((i, j), expected, (rise, fall), (WRONG_I, WRONG_J), strict=False):
        if room[k] <= 1e-8:
            return tr(stuck, row=k, room=room[k])
        if not np.isclose(wanted[k], wanted[best]):
            return tr(beaten, yours=wanted[k], row=best, best=wanted[best], room=room[best])
    if not agree(violation, expected[2], 1e-6):
        return tr("The pair is right, but the violation is not its bᵢ − bⱼ.")
    return None


def _renumbered(alpha: Array, K: Array, y: Array, C: float) -> tuple[int, int, float]:
    """The places of i within I_up, and of j within I_low."""
    (i, j, violation), (rise, fall) = worst_pair(alpha, K, y, C), smo.room(alpha, y, C)
    return int(np.sum(rise[:i] > 1e-8)), int(np.sum(fall[:j] > 1e-8)), violation


@exercise(
    cases=inputs.violations,
    random=inputs.random_violation,
    objection=_not_the_worst,
    mistakes={
        "You choose among all the points. αᵢyᵢ must be able to rise, and αⱼyⱼ to fall.": (
            lambda alpha, K, y, C: ((b := y - K @ (alpha * y)).argmax(), b.argmin(), np.ptp(b))
        ),
        "i and j are swapped. i has the largest bₖ.": lambda *case: ((p := worst_pair(*case))[1], p[0], p[2]),
        "The violation has a sign: it is negative when a whole interval of b meets the KKT conditions.": (
            lambda *case: (*(p := worst_pair(*case))[:2], abs(p[2]))
        ),
        "You return 0 in place of a negative violation. Return bᵢ − bⱼ as it is.": (
            lambda *case: (*(p := worst_pair(*case))[:2], max(p[2], 0))
        ),
        "Your i and j are places within I_up and I_low. Return their rows among all the points.": _renumbered,
    },
    parts=["i", "j", tr_later("violation")],
    hints=[
        "Find every bₖ, and how far each αₖyₖ can rise and fall.",
        "`np.where(rise > 1e-8, b_k, -np.inf)` keeps the row numbers, and hides the points outside I_up.",
    ],
    reasoning="A point whose αy can rise gives a lower bound on b, and one whose αy can fall gives an upper bound. "
    "Giving the others −∞ or +∞ leaves them out without renumbering the rest. A violation of 0 or less means that the "
    "KKT conditions hold.",
)
def worst_pair(alpha: Array, K: Array, y: Array, C: float) -> tuple[int, int, float]:
    b_k = y - K @ (alpha * y)
    rise = np.where(y > 0, C - alpha, alpha)
    fall = np.where(y > 0, alpha, C - alpha)
    i = int(np.argmax(np.where(rise > 1e-8, b_k, -np.inf)))
    j = int(np.argmin(np.where(fall > 1e-8, b_k, np.inf)))
    return i, j, b_k[i] - b_k[j]


def _not_optimal(answer: Any, expected: Any, K: Array, y: Array, C: float) -> str | None:
    """α need not be unique, so it is judged by the KKT conditions, with some leeway for other solvers."""
    if fault := misfit(answer, expected):
        return fault
    alpha, b = like(answer, expected)
    if not ((alpha > -1e-7) & (alpha < C + 1e-7)).all():
        return tr("A multiplier is outside the box.")
    if abs(alpha @ y) > 1e-6:
        return tr("Σαy is {total:.3g}, and should be 0.", total=alpha @ y)
    wanted, (rise, fall) = dual.wanted_intercepts(alpha, K, y), smo.room(alpha, y, C)
    violation = wanted[rise > 1e-5].max() - wanted[fall > 1e-5].min()
    if violation > 5e-5:
        return tr(
            "Your α is feasible, but its KKT violation is still {violation:.3g}. "
            "It must go below 1e-6, however many steps that takes.",
            violation=violation,
        )
    return None if abs(b - dual.intercept(alpha, K, y)) < 1e-4 else tr("Your α is optimal, but b does not go with it.")


def _after(steps: int, K: Array, y: Array, C: float) -> tuple[Array, float]:
    alpha = np.zeros(len(y))
    for _ in range(steps):
        alpha = smo_step(alpha, *worst_pair(alpha, K, y, C)[:2], K, y, C)
    return alpha, soft_intercept(alpha, K, y, C)


@exercise(
    cases=inputs.problems,
    random=inputs.problem,
    draws=20,
    objection=_not_optimal,
    tolerance=1e-4,
    on_error="α must hold floats, and be replaced by what `smo_step` returns. A negative violation ends the loop too.",
    mistakes={
        "Your α is still all zeros. Does the loop take a step, and keep the α that `smo_step` returns?": (
            lambda K, y, C: _after(0, K, y, C)
        ),
        "You return the α of the first step. Go on from it until the violation has gone.": (
            lambda K, y, C: _after(1, K, y, C)
        ),
    },
    parts=["alpha", "b"],
    hints=[
        "Start from `np.zeros(len(y))`, which is feasible.",
        "In a loop: find the pair, leave if the violation is small, and step.",
    ],
    reasoning="While the violation is positive, its pair has a step that raises D, and every step stays feasible. When "
    "it has gone the KKT conditions hold, so α is optimal. Only then is b needed.",
)
def train_smo(K: Array, y: Array, C: float) -> tuple[Array, float]:
    alpha = np.zeros(len(y))
    while True:
        i, j, violation = worst_pair(alpha, K, y, C)
        if violation < 1e-6:
            return alpha, soft_intercept(alpha, K, y, C)
        alpha = smo_step(alpha, i, j, K, y, C)
