"""Exercises on regression and novelty."""

import numpy as np

from ... import qp
from ..._arrays import Array
from ..._language import tr_later
from ...checker.exercise import exercise
from ...kernels import Kernel
from ..inputs import cloud, gaussian
from .inputs import any_tube, multipliers, one_class, solved_tube, solved_wave


@exercise(
    cases=lambda: [
        ([-0.5, 0.5], 0.25, [[0, 0], [0, 4]], [0, 4], 2.0, 0.5),
        ([-1, -1, 2], 1.5, np.eye(3), [0, 0, 4], 10.0, 0.5),
        ([0.5, -1, 0, 0.5], 1.0, gaussian(cloud(4, 2)[0], cloud(4, 2)[0]), [3, -2, 1, 0], 1.5, 0.25),
        ([0, 0], 0.0, np.eye(2), [0, 3], 1.0, 0.5),
        ([1, -1], -2.0, [[1, 1], [1, 1]], [-1, -4], 1.0, 0.0),
        ([0.5, -0.5], 1.0, np.eye(2), [2, 1], 3.0, 2.0),
        ([0.0002, 0, -0.0002], 0.0, np.eye(3), [1, 0.5005, -1], 100.0, 0.5),
    ],
    random=any_tube,
    mistakes={
        "A point below the tube takes slack too. Use the size of the error.": lambda beta, b, K, y, C, epsilon: (
            beta @ K @ beta / 2 + C * np.maximum(0, y - K @ beta - b - epsilon).sum(),
            tube_bounds(beta, b, K, y, C, epsilon)[1],
        ),
        "A point inside the tube has a slack of 0, and never a negative one.": lambda beta, b, K, y, C, epsilon: (
            beta @ K @ beta / 2 + C * (np.abs(y - K @ beta - b) - epsilon).sum(),
            tube_bounds(beta, b, K, y, C, epsilon)[1],
        ),
        "You count slack only where β ≠ 0. This β may not be optimal, so any point can lie outside the tube.": (
            lambda beta, b, K, y, C, epsilon: (
                beta @ K @ beta / 2 + C * np.maximum(0, np.abs(y - K @ beta - b) - epsilon)[beta != 0].sum(),
                tube_bounds(beta, b, K, y, C, epsilon)[1],
            )
        ),
        "Your errors leave out b. The prediction is `K @ beta + b`.": (
            lambda beta, b, K, y, C, epsilon: tube_bounds(beta, 0, K, y, C, epsilon)
        ),
        "The slack is not multiplied by C.": (lambda beta, b, K, y, C, epsilon: tube_bounds(beta, b, K, y, 1, epsilon)),
        "Your dual lacks the term −ε Σ|βᵢ|. It needs the absolute values, since Σβᵢ is always 0.": (
            lambda beta, b, K, y, C, epsilon: (
                tube_bounds(beta, b, K, y, C, epsilon)[0],
                tube_bounds(beta, b, K, y, C, 0)[1],
            )
        ),
        "The two are swapped. The primal's value comes first.": (lambda *case: tube_bounds(*case)[::-1]),
    },
    parts=[tr_later("primal"), tr_later("dual")],
    hints=[
        "Since w = Σ βᵢ φ(xᵢ), ‖w‖² is `beta @ K @ beta`, and the predictions are `K @ beta + b`.",
        "At most one of a point's two slacks is needed, and it is the ε-insensitive loss.",
    ],
    reasoning="Any w and b are feasible once they have their slack, so the primal's value is an upper bound on the "
    "optimum. Any feasible β gives a lower bound. When the two meet, both are optimal.",
)
def tube_bounds(beta: Array, b: float, K: Array, y: Array, C: float, epsilon: float) -> tuple[float, float]:
    half_w_squared = beta @ K @ beta / 2
    slack = np.maximum(0, np.abs(y - K @ beta - b) - epsilon)
    return half_w_squared + C * slack.sum(), y @ beta - epsilon * np.abs(beta).sum() - half_w_squared


def _from_first(beta: Array, K: Array, y: Array, C: float, epsilon: float) -> float:
    """The b of the first free support vector. With a mistake in it, that differs from the mean over them all."""
    i = np.flatnonzero((np.abs(beta) > 1e-6) & (np.abs(beta) < C - 1e-6))[0]
    return y[i] - K[i] @ beta - epsilon * np.sign(beta[i])


@exercise(
    cases=lambda: [
        ([-1, -1, 2], np.eye(3), [0, 0, 4], 10.0, 0.5),
        ([-0.5, -0.5, 0, 1], np.eye(4), [0, 0, 1.25, 4], 1.0, 0.5),
        solved_wave(9, 1.0, 0.25),
        ([1, -0.5, -0.5], np.eye(3), [4, 0, 0], 1.0, 0.5),
        ([0.5, -1, 0.5], np.eye(3), [-1, -5, -1], 1.0, 0.5),
        ([-0.25, 0.25, 0], [[0, 0, 0], [0, 4, 2], [0, 2, 1]], [3, 4, 3.5], 2.0, 0.0),
        # Just within 1e-6 of a limit, and then just beyond it.
        ([4e-7, 0.5, -0.5000008, 4e-7], np.eye(4), [1, 2, 0, 1], 1.0, 0.5),
        ([0.9999996, 0.5, -0.5, -0.9999996], np.eye(4), [4, 2, 0, -3], 1.0, 0.5),
        ([10, 2e-6, -2e-6, -10], np.eye(4), [15, 1.500002, 0.499998, -11], 10.0, 0.5),
        ([0.05, 0.049998, -0.049998, -0.05], np.eye(4), [4, 1.549998, 0.450002, -1], 0.05, 0.5),
    ],
    random=solved_tube,
    mistakes={
        "A free support vector lies on an edge of the tube, ε away from the curve. You put it on the curve.": (
            lambda beta, K, y, C, epsilon: tube_intercept(beta, K, y, C, 0)
        ),
        "You put the first free support vector on the curve. It lies on an edge of the tube, ε away.": (
            lambda beta, K, y, C, epsilon: _from_first(beta, K, y, C, 0)
        ),
        "You use the wrong edge. A point with β > 0 lies above the curve.": (
            lambda beta, K, y, C, epsilon: tube_intercept(beta, K, y, C, -epsilon)
        ),
        "You put the first free support vector on the wrong edge. With β > 0 it lies above the curve.": (
            lambda beta, K, y, C, epsilon: _from_first(beta, K, y, C, -epsilon)
        ),
        "A point with |β| = C may lie anywhere outside the tube. Use only the free ones.": (
            lambda beta, K, y, C, epsilon: tube_intercept(beta, K, y, np.inf, epsilon)
        ),
        "You take the first support vector, free or not. One with |β| = C may lie anywhere outside the tube.": (
            lambda beta, K, y, C, epsilon: _from_first(beta, K, y, np.inf, epsilon)
        ),
        "A free support vector may have a negative β. It is |β| that lies between 0 and C.": (
            lambda beta, K, y, C, epsilon: np.mean((y - K @ beta - epsilon)[(beta > 1e-6) & (beta < C - 1e-6)])
        ),
        "You put every free point on the upper edge. Those with β < 0 lie on the lower one.": (
            lambda beta, K, y, C, epsilon: tube_intercept(beta, K, y, C, 0) - epsilon
        ),
        "You put the first free support vector on the upper edge. With β < 0 it lies on the lower one.": (
            lambda beta, K, y, C, epsilon: _from_first(beta, K, y, C, 0) - epsilon
        ),
        "You count a point as free although its |β| is within 1e-6 of 0 or of C. Treat it as being at that limit.": (
            lambda beta, K, y, C, epsilon: np.mean(
                (y - K @ beta - epsilon * np.sign(beta))[(beta != 0) & (np.abs(beta) < C)]
            )
        ),
        "You miss a free support vector whose |β| is close to 0 or to C. Only within 1e-6 is it at that limit.": (
            lambda beta, K, y, C, epsilon: tube_intercept(beta * (np.abs(beta) > 1e-5), K, y, C - 1e-5, epsilon)
        ),
    },
    on_error="A free β may have either sign. Only a |β| within 1e-6 of 0 or of C is at that limit.",
    hints=[
        "Which constraint is active when 0 < β < C? Write it as an equation, and solve for b.",
        "On either edge, y − f(x) is ε times `np.sign(beta)`.",
    ],
    reasoning="A free multiplier means no slack and an active constraint. So y − f(x) is ε on the upper edge and −ε on "
    "the lower. Every free point gives the same b, and the mean smooths out rounding.",
    tolerance=1e-4,
)
def tube_intercept(beta: Array, K: Array, y: Array, C: float, epsilon: float) -> float:
    free = (np.abs(beta) > 1e-6) & (np.abs(beta) < C - 1e-6)
    wanted = y - K @ beta - epsilon * np.sign(beta)
    return wanted[free].mean()


def _rho_from(rows: slice, kernel: Kernel, X: Array, nu: float, Z: Array) -> Array:
    """The values of f, with ρ taken from these of the support vectors, free or not."""
    alpha = multipliers(kernel(X, X), nu)
    return kernel(Z, X) @ alpha - np.mean(kernel(X, X)[alpha > 1e-6][rows] @ alpha)


@exercise(
    cases=lambda: [
        (gaussian, [[0], [2]], 0.25, [[0], [1], [10]]),
        (gaussian, [[0], [0.5], [1], [5]], 0.65, [[0.5], [3], [5]]),
        (gaussian, cloud(12, 2)[0], 0.45, cloud(4, 2)[0]),
        (gaussian, [[0], [0], [2], [2]], 0.5, [[0], [1], [3], [-1]]),
        (gaussian, cloud(40, 2)[0], 0.2, cloud(5, 2)[0]),
        # The only free α is 6e-6, and then the only two are 1 - 5e-5.
        (gaussian, [[0], [0.5], [0.75], [1]], 0.5000015, [[0], [0.75], [2], [5]]),
        (gaussian, [[0], [0.5], [0.75], [1]], 0.499975, [[0], [0.75], [2], [5]]),
    ],
    random=one_class,
    mistakes={
        "This is Σ αᵢ K(xᵢ, z) alone. Subtract ρ.": (
            lambda kernel, X, nu, Z: kernel(Z, X) @ multipliers(kernel(X, X), nu)
        ),
        "A point with α = 1 may lie outside the boundary. Take ρ from the free support vectors only.": (
            lambda *case: _rho_from(slice(None), *case)
        ),
        "You take ρ from the first support vector, free or not. One with α = 1 may lie outside the boundary.": (
            lambda *case: _rho_from(slice(1), *case)
        ),
        "The multipliers add up to νn, and yours add up to ν.": (
            lambda kernel, X, nu, Z: fence_scores(kernel, X, nu / len(X), Z)
        ),
        "Your f is ours divided by νn, as in the paper. Here each α is at most 1, and they add up to νn.": (
            lambda kernel, X, nu, Z: fence_scores(kernel, X, nu, Z) / (nu * len(X))
        ),
        "This is f at the training points. Evaluate it at the new points, Z.": (
            lambda kernel, X, nu, Z: fence_scores(kernel, X, nu, X)
        ),
    },
    on_error="There may be just one free support vector. Only an α within 1e-6 of 0 or of 1 is at that limit.",
    tolerance=1e-3,
    hints=[
        "The QP has P = K and q = 0. The box goes into G and h, and the total into A and c.",
        "A free support vector lies on the decision boundary, where f = 0. So Σ αᵢ K(xᵢ, x) there is ρ.",
    ],
    reasoning="The dual gives the heights of the bumps, but ρ dropped out of it, just as b did in lesson 04. "
    "Complementary slackness brings it back. Far from the data Gaussian bumps vanish, and f is −ρ.",
)
def fence_scores(kernel: Kernel, X: Array, nu: float, Z: Array) -> Array:
    K, n = kernel(X, X), len(X)
    G, h = np.vstack([-np.eye(n), np.eye(n)]), np.concatenate([np.zeros(n), np.ones(n)])
    alpha = qp.solve(K, np.zeros(n), G, h, A=np.ones((1, n)), c=np.array([nu * n]))
    free = (alpha > 1e-6) & (alpha < 1 - 1e-6)
    rho = np.mean(K[free] @ alpha)
    return kernel(Z, X) @ alpha - rho
