"""Exercises on the kernel trick."""

from typing import Any

import numpy as np

from ..._arrays import Array
from ..._language import tr
from ...checker.exercise import exercise
from ...kernels import Kernel
from ..inputs import cloud, gaussian, gram, linear, part_way, quadratic
from . import inputs

ROOT_2 = np.sqrt(2)


def _not_the_features(answer: Any, expected: Array, X: Array) -> str | None:
    """Any features will do that have the right inner products."""
    features = np.asarray(answer, dtype=float)
    if features.ndim != 2 or len(features) != len(X):
        return tr(
            "The answer has the wrong shape. It needs a row for each of the {n} points, and has shape {shape}.",
            n=len(X),
            shape=features.shape,
        )
    yours, kernel = features @ features.T, quadratic(X, X)
    for i, j in np.argwhere(~np.isclose(yours, kernel))[:1]:
        return tr(
            "Your row {i} times your row {j} is {yours:z.7g}, and K is {kernel:z.7g}. "
            "Multiply out (xᵀz + 1)² for this input, and give each of its terms a feature.",
            i=i,
            j=j,
            yours=yours[i, j],
            kernel=kernel[i, j],
        )
    return None


def _products(X: Array, single: float, mixed: float, constant: float = 1) -> Array:
    """The features 1, xₖ, xₖxₗ and xₖ², with a weight for each of the first three kinds."""
    k, m = np.triu_indices(X.shape[1], 1)
    return np.column_stack([np.full(len(X), constant), single * X, mixed * X[:, k] * X[:, m], X**2])


@exercise(
    cases=lambda: [
        ([[2], [3]],),
        ([[1, -2, 3]],),
        ([[1], [-1], [1]],),
        ([[0.001], [20], [0.1234]],),
        ([[1, 2], [3, 1], [0, 0]],),
        (cloud(5, 3)[0],),
        (cloud(20, 4)[0],),
        (cloud(3, 15)[0],),
    ],
    random=inputs.random_points,
    objection=_not_the_features,
    essence=lambda features: np.inner(features, features),
    on_error="`X` may have any number of rows, and any number of columns.",
    mistakes={
        "The weights are missing: the expansion has each mixed term twice.": lambda X: _products(X, 1, 1),
        "The weight should be √2, not 2, since φ(x) and φ(z) each bring one.": lambda X: _products(X, 2, 2),
        "Your features give xᵀz once, and the expansion has it twice.": lambda X: _products(X, 1, ROOT_2),
        "Your features give each term such as x₁x₂z₁z₂ once, and the expansion has it twice.": (
            lambda X: _products(X, ROOT_2, 1)
        ),
        "This is the Gram matrix. Return the features, whose dot products make it.": lambda X: quadratic(X, X),
        "The products of two different features, such as x₁x₂, are missing.": lambda X: _products(X, ROOT_2, 0),
        "The features of degree 1, such as x₁, are missing.": lambda X: _products(X, 0, ROOT_2),
        "The constant feature, 1, is missing.": lambda X: _products(X, ROOT_2, ROOT_2, 0),
        "Yours are the features of (xᵀz)². The + 1 brings in the lower degrees.": lambda X: _products(X, 0, ROOT_2, 0),
    },
    hints=[
        "xᵀz + 1 is a plain dot product, if each point is given one more feature that is always 1.",
        "(uᵀv)² = ΣΣ (uₖuₗ)(vₖvₗ). So all the products uₖuₗ will do, with no weights if you keep both orders.",
    ],
    reasoning="Put u = (1, x) and v = (1, z). Then (xᵀz + 1)² = (uᵀv)², the sum over k and l of (uₖuₗ)(vₖvₗ), so the "
    "products uₖuₗ are features. Merging uₖuₗ with uₗuₖ gives a shorter list with weights √2. "
    "A kernel has many feature maps.",
)
def quadratic_features(X: Array) -> Array:
    U = np.column_stack([np.ones(len(X)), X])
    return np.array([np.outer(u, u).ravel() for u in U])


@exercise(
    cases=lambda: [
        ([[1, 2]], [[3, 1]], 2, 0.5, 1.0),
        ([[1, 2], [0, -1]], [[3, 1], [1, 1], [-2, 0]], 3, 2.0, 0.0),
        ([[1], [-2], [3]], [[2]], 1, 1.0, 2.0),
        ([[1], [-2], [3]], [[2], [1]], 2, 1.0, -1.0),
        (cloud(4, 3)[0], cloud(5, 3)[0], 4, 0.1, 1.5),
        ([[1], [2]], [[-3], [0]], 3, 1.0, 1.0),
        ([[10, 20], [0, 0]], [[30, -10], [-20, 0]], 7, 2.0, 1.0),
        ([[0.1], [0.3]], [[0.2], [-1]], 2, 0.5, 0.0),
    ],
    random=inputs.random_polynomial,
    mistakes={
        "γ multiplies only the dot product, not r.": lambda X, Z, degree, gamma, r: (gamma * (X @ Z.T + r)) ** degree,
        "r belongs inside the power.": lambda X, Z, degree, gamma, r: (gamma * X @ Z.T) ** degree + r,
        "γ belongs inside the power.": lambda X, Z, degree, gamma, r: gamma * (X @ Z.T + r) ** degree,
        "r is missing.": lambda X, Z, degree, gamma, r: (gamma * X @ Z.T) ** degree,
        "Your power is always 2. It should be `degree`.": lambda X, Z, degree, gamma, r: (gamma * X @ Z.T + r) ** 2,
        "γ is missing.": lambda X, Z, degree, gamma, r: (X @ Z.T + r) ** degree,
        "The matrix is transposed. It needs a row for each point of X.": lambda *case: polynomial_gram(*case).T,
    },
    hints=["`X @ Z.T` holds the dot product of every row of X with every row of Z.", "`**` works entry by entry."],
    reasoning="One matrix product gives all the dot products, and the rest is done to each entry. The cost does not "
    "depend on the degree, though the number of features does.",
)
def polynomial_gram(X: Array, Z: Array, degree: int, gamma: float, r: float) -> Array:
    return (gamma * X @ Z.T + r) ** degree


@exercise(
    cases=lambda: [
        (quadratic, [0.5, 0.5], -1.0, [[1], [2]], [-1, 1], [[3]]),
        (linear, [2.5, 2, 0.5], -5.0, [[1, 1.5], [1, 2.5], [3, 1.5]], [-1, 1, 1], [[2, 0.5], [0, 0], [4, 4]]),
        (quadratic, part_way(6, 3, 1.0, 2), 0.3, *cloud(6, 3), cloud(4, 3)[0]),
        (gaussian, [1, 1], 0.5, [[0, 0], [1, 2]], [-1, 1], [[1, 1], [0, 2]]),  # it takes only matrices
        (linear, [0.00005, 0.00005], 0.0, [[-100], [100]], [-1, 1], [[300], [-50]]),  # a tiny α still counts
    ],
    random=inputs.random_machine,
    mistakes={
        "The labels are missing. A circle's term has the coefficient −α.": lambda kernel, alpha, b, X, y, Z: (
            kernel(Z, X) @ alpha + b
        ),
        "The intercept b is missing.": lambda kernel, alpha, b, X, y, Z: kernel(Z, X) @ (alpha * y),
        "b is subtracted. It should be added.": lambda kernel, alpha, b, *rest: kernel_scores(kernel, alpha, -b, *rest),
        "You add b for each support vector. Add it once, outside the sum.": lambda kernel, alpha, b, *rest: (
            kernel_scores(kernel, alpha, np.count_nonzero(alpha) * b, *rest)
        ),
        "You add b for each training point. Add it once, outside the sum.": lambda kernel, alpha, b, X, *rest: (
            kernel_scores(kernel, alpha, len(X) * b, X, *rest)
        ),
        "You use the plain dot product. Call the kernel that is given.": lambda _, *rest: kernel_scores(linear, *rest),
        "These are the classes. Return the values of f themselves.": lambda *case: np.sign(kernel_scores(*case)),
    },
    hints=[
        "`kernel(Z, X)` has a row for each new point, and a column for each training point.",
        "Weight the columns by αy.",
    ],
    reasoning="Each row of `kernel(Z, X)` compares one new point with the training points, and multiplying by αy adds "
    "up their terms. Points with α = 0 add nothing, so we need not compute their columns.",
)
def kernel_scores(kernel: Kernel, alpha: Array, b: float, X: Array, y: Array, Z: Array) -> Array:
    support = alpha > 0
    return kernel(Z, X[support]) @ (alpha * y)[support] + b


@exercise(
    cases=lambda: [
        ([1, 1], [[1, 3], [3, 9]], [-1, 1]),
        ([3, 1, 2], [[2, 1, 0], [1, 5, 3], [0, 3, 4]], [-1, 1, 1]),
        (part_way(8, 3, 1.0, 4), *gram(8, 3)),
        ([0.00005, 0.00005], [[10000, -10000], [-10000, 10000]], [-1, 1]),  # a wide band, from a tiny α
        ([300, 300], [[100, 0], [0, 100]], [1, -1]),  # a narrow one
    ],
    random=inputs.random_band,
    mistakes={
        "You return 2/‖w‖². The double sum is ‖w‖², so take its square root.": lambda *case: (
            lifted_width(*case) ** 2 / 2
        ),
        "This is ‖w‖. The width is 2/‖w‖.": lambda *case: 2 / lifted_width(*case),
        "You return 1/‖w‖, which is the margin on one side. The band is twice as wide.": lambda *case: (
            lifted_width(*case) / 2
        ),
        "You take Σα for ‖w‖², which holds at a hard margin's optimum but not for every α. Use the double sum.": (
            lambda alpha, K, y: 2 / np.sqrt(alpha.sum())
        ),
        "The labels are missing from w.": lambda alpha, K, y: lifted_width(alpha, K, abs(y)),
    },
    hints=[
        "The width is 2/‖w‖, and ‖w‖² = ⟨w, w⟩.",
        "Put w = Σ αy φ(x) into both places. You have met the double sum in D.",
    ],
    reasoning="‖w‖² = ΣΣ αᵢαⱼyᵢyⱼ⟨φ(xᵢ), φ(xⱼ)⟩, and each inner product is an entry of K. So we can "
    "measure w without having it.",
)
def lifted_width(alpha: Array, K: Array, y: Array) -> float:
    c = alpha * y
    return float(2 / np.sqrt(c @ K @ c))
