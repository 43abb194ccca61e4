"""Exercises on kernel methods."""

from collections.abc import Callable

import numpy as np

from ..._arrays import Array
from ..._language import tr_later
from ...checker.exercise import exercise
from ...kernels import Kernel
from ..inputs import gaussian, linear, quadratic
from . import inputs

Loss = Callable[[Array, Array], Array]


def _risk(loss: Loss, f: Array, y: Array, squared_length: float, penalty: float) -> float:
    return loss(y, f).mean() + penalty / 2 * squared_length


@exercise(
    cases=lambda: [
        (inputs.hinge, [-0.5, 0.5], 0.25, [[1, 0], [0, 4]], [-1, 1], 2.0),
        (inputs.log, [0, 0, 0], 0.0, np.eye(3), [1, -1, 1], 1.0),
        (inputs.squared, [1, -2, 1], 1.0, [[2, 1, 0], [1, 2, 1], [0, 1, 2]], [0.5, 3, -2], 0.1),
        (inputs.lopsided, [1, 0, -1], 0.5, [[2, 1, 0], [1, 2, 1], [0, 1, 2]], [1, 3, -2], 5.0),
    ],
    random=inputs.random_model,
    mistakes={
        "This is J, with C times the total loss. Divide it by Cn.": lambda loss, beta, b, K, y, C: (
            C * len(y) * regularised_risk(loss, beta, b, K, y, C)
        ),
        "You use λ = 1/C. That goes with the total loss; with the mean, λ = 1/(Cn).": lambda loss, beta, b, K, y, C: (
            regularised_risk(loss, beta, b, K, y, C / len(y))
        ),
        "The ½ in front of λ‖w‖² is missing.": lambda loss, beta, b, K, y, C: regularised_risk(
            loss, beta, b, K, y, C / 2
        ),
        "You take βᵀβ for ‖w‖². It is βᵀKβ.": lambda loss, beta, b, K, y, C: _risk(
            loss, K @ beta + b, y, float(beta @ beta), 1 / (C * len(y))
        ),
        "The intercept b is missing from f.": lambda loss, beta, b, K, y, C: regularised_risk(loss, beta, 0, K, y, C),
        "You multiply β by y. Unlike α, the coefficient β already has its sign.": lambda loss, beta, b, K, y, C: (
            regularised_risk(loss, beta * y, b, K, y, C)
        ),
        "The loss takes the labels first: call `loss(y, f)`.": lambda loss, *rest: regularised_risk(
            lambda y, f: loss(f, y), *rest
        ),
    },
    hints=[
        "Both f at the training points and ‖w‖² come from the vector `K @ beta`.",
        "The empirical risk is a mean. Divide ½‖w‖² + CΣℓ by Cn, and see what multiplies ½‖w‖².",
    ],
    reasoning="This is the kernelised primal divided by Cn, so the two have the same minimiser. In this form, the "
    "numbers from training sets of different sizes can be compared.",
)
def regularised_risk(loss: Loss, beta: Array, b: float, K: Array, y: Array, C: float) -> float:
    penalty = 1 / (C * len(y))
    return loss(y, K @ beta + b).mean() + penalty / 2 * (beta @ K @ beta)


def _with_beta(beta: Array, kernel: Kernel, a: Array, Z: Array, X: Array) -> tuple[Array, float]:
    return beta, float(a @ kernel(Z, Z) @ a - beta @ kernel(X, X) @ beta)


def _with_saving(
    saving: Callable[[float, float], float], kernel: Kernel, a: Array, Z: Array, X: Array
) -> tuple[Array, float]:
    """The right β, and some function of the squared lengths before and after."""
    beta, saved = span_projection(kernel, a, Z, X)
    before = float(a @ kernel(Z, Z) @ a)
    return beta, saving(before, max(before - saved, 0))


@exercise(
    cases=lambda: [
        (linear, [1], [[3, 1]], [[1, 1]]),
        (gaussian, [2], [[1]], [[0], [1]]),  # w is in the span already
        (linear, [2], [[0, 0, 1]], [[1, 0, 0], [1, 2, 0]]),  # and orthogonal to it
        (quadratic, [1, -2], [[1, 0], [0, 2]], [[1, 1], [-1, 0], [0, 0]]),
    ],
    random=inputs.random_projection,
    parts=["β", tr_later("the fall in ‖w‖²")],
    mistakes={
        "These β are the values ⟨w, φ(xᵢ)⟩. Find the β for which Kβ equals those values.": lambda kernel, a, Z, X: (
            _with_beta(kernel(X, Z) @ a, kernel, a, Z, X)
        ),
        "You project on to each φ(xᵢ) separately. That works only if they are orthogonal to one another.": (
            lambda kernel, a, Z, X: _with_beta(kernel(X, Z) @ a / kernel(X, X).diagonal(), kernel, a, Z, X)
        ),
        "This is the squared length that is left. Return the amount that has gone.": lambda *case: _with_saving(
            lambda before, after: after, *case
        ),
        "This is the fall in the length ‖w‖. Return the fall in its square.": lambda *case: _with_saving(
            lambda before, after: np.sqrt(before) - np.sqrt(after), *case
        ),
    },
    hints=[
        "The projection has the same inner product with each φ(xᵢ) as w has. That is n equations for β.",
        "A linear combination of lifted points, with coefficients c and Gram matrix G, has the squared length cᵀGc.",
    ],
    reasoning="The projection is the one function in the span that has the same values at the training points, so Kβ "
    "must equal those values. By Pythagoras, the fall in ‖w‖² is the squared length of the part that was dropped.",
)
def span_projection(kernel: Kernel, a: Array, Z: Array, X: Array) -> tuple[Array, float]:
    values = kernel(X, Z) @ a
    beta = np.asarray(np.linalg.solve(kernel(X, X), values))
    return beta, float(a @ kernel(Z, Z) @ a - beta @ values)


def _ridge(K: Array, y: Array, C: float) -> Array:
    return np.linalg.solve(K + np.eye(len(y)) / C, y).astype(float)


@exercise(
    cases=lambda: [
        ([[0, 0], [0, 1]], [1, 3], 2.0),
        ([[2]], [5], 0.5),
        ([[1, 2, 3], [2, 4, 6], [3, 6, 9]], [4, 4, 4], 3.0),  # b alone fits these
        ([[1, 1, 0], [1, 1, 0], [0, 0, 1]], [1, -1, 2], 1000.0),  # one point has two labels
    ],
    random=inputs.random_regression,
    parts=["β", "b"],
    mistakes={
        "This is kernel ridge with no intercept. Now f = Kβ + b, and Σβ = 0 is one more equation.": lambda K, y, C: (
            _ridge(K, y, C),
            0.0,
        ),
        "You take the mean label for b. But Kβ need not have a mean of zero, so solve for β and b together.": (
            lambda K, y, C: (_ridge(K, y - y.mean(), C), y.mean())
        ),
        "Adding 1 to the kernel penalises b like any other weight. Here b is free, and Σβ = 0.": lambda K, y, C: (
            _ridge(K + 1, y, C),
            _ridge(K + 1, y, C).sum(),
        ),
        "You add C to the diagonal of K. Add 1/C.": lambda K, y, C: ridge_with_intercept(K, y, 1 / C),
        "You add 1/(Cn) to the diagonal of K. The loss here is a total, so add 1/C.": lambda K, y, C: (
            ridge_with_intercept(K, y, C * len(y))
        ),
    },
    hints=[
        "Stationarity gives β = C(y − Kβ − b) and Σβ = 0. These are n + 1 linear equations in n + 1 unknowns.",
        "Solve them at once, or solve (K + I/C)β = y − b for an unknown b, and then choose b so that Σβ = 0.",
    ],
    reasoning="β is the ridge solution for the labels y − b. That is the solution for y, less b times the solution for "
    "labels that are all 1, and just one b makes its sum zero. So the least-squares SVM needs no QP solver.",
)
def ridge_with_intercept(K: Array, y: Array, C: float) -> tuple[Array, float]:
    A = K + np.eye(len(y)) / C
    for_labels, for_ones = np.linalg.solve(A, y), np.linalg.solve(A, np.ones(len(y)))
    b = for_labels.sum() / for_ones.sum()
    return for_labels - b * for_ones, b


def _visits(K: Array, y: Array, passes: int, wrong: np.ufunc = np.less_equal) -> Array:
    """α at the start, and after each visit."""
    history = [np.zeros(len(y))]
    for i in passes * list(range(len(y))):
        alpha = history[-1].copy()
        alpha[i] += wrong(y[i] * ((K[i] + 1) @ (alpha * y)), 0)
        history.append(alpha)
    return np.array(history)


@exercise(
    cases=lambda: [
        ([[1, -1], [-1, 1]], [-1, 1], 1),
        ([[1, -1], [-1, 1]], [-1, 1], 3),  # the passes go on after the last update
        ([[1, 1], [1, 1]], [1, -1], 2),  # one point has both labels
        ([[1, 2, 3], [2, 4, 6], [3, 6, 9]], [-1, 1, 1], 30),
    ],
    random=inputs.random_passes,
    mistakes={
        "This is the last α. Return the mean over all the visits.": lambda *case: _visits(*case)[-1],
        "A point with yf = 0 needs an update too. Otherwise α never leaves 0.": lambda K, y, passes: _visits(
            K, y, passes, np.less
        )[1:].mean(axis=0),
        "The intercept b = Σαy is missing from f.": lambda K, y, passes: averaged_perceptron(K - 1, y, passes),
        "You note α once in each pass. Note it after every visit to a point.": lambda K, y, passes: _visits(
            K, y, passes
        )[len(y) :: len(y)].mean(axis=0),
        "You note α before each visit. Note it afterwards.": lambda *case: _visits(*case)[:-1].mean(axis=0),
        "These are the signed coefficients αy. Return α itself.": lambda K, y, passes: (
            y * averaged_perceptron(K, y, passes)
        ),
    },
    hints=[
        "Keep a running total beside α, and add α to it after every visit. Do not stop early.",
        "There are `passes` times n visits. If you keep a list of the vectors, append a copy of α each time.",
    ],
    reasoning="f is linear in α, so the mean α gives the mean of all the decision functions along the way. One that "
    "lasted for many visits with no mistake counts many times, and one that failed at once counts only once.",
)
def averaged_perceptron(K: Array, y: Array, passes: int) -> Array:
    alpha, total = np.zeros(len(y)), np.zeros(len(y))
    for _ in range(passes):
        for i in range(len(y)):
            if y[i] * ((K[i] + 1) @ (alpha * y)) <= 0:
                alpha[i] += 1
            total += alpha
    return total / (passes * len(y))
