"""Exercises on why an SVM generalises, and on landmarks."""

import numpy as np
from numpy.random import Generator

from ... import data, dual
from ..._arrays import Array
from ...checker.exercise import Case, exercise
from ...kernels import Kernel
from ..inputs import cloud, gaussian, linear, points, quadratic, tenths


def _plane_and_points(rng: Generator, n: int) -> Case:
    """Usually every point is on its own side. One time in five, one is not."""
    while True:
        X, _ = points(rng, n)
        w, b = tenths(rng, X.shape[1]), tenths(rng)
        scores = X @ w + b
        if scores.min() < 0 < scores.max() and np.abs(scores).min() > 0.005:
            y = np.sign(scores)
            if rng.random() < 0.2 and abs(y.sum()) < n - 2:  # each class has a point to spare
                y[rng.integers(n)] *= -1
            return w, b, X, y


def _over(length: float, w: Array, b: float, X: Array, y: Array) -> float:
    return max(0, np.min(y * (X @ w + b))) / length


@exercise(
    cases=lambda: [
        ([3, 4], -7.0, [[0, 0], [3, 3]], [-1, 1]),
        ([2, -1], 0.0, [[1, 0], [0, 1], [3, 1]], [1, -1, 1]),
        ([1, 1], -3.0, [[0, 0], [3, 2], [1, 1], [4, 4]], [-1, 1, 1, 1]),
        ([4, -0.5, 0.25], -3.75, *cloud(8, 3, gap=1)),
        ([1, 2], -5.0, *data.twelve_points()),
        ([0, -2], 1.0, [[1, 2], [5, 0]], [-1, 1]),
        ([1, 1], -2.0, [[0, 0], [1, 1], [3, 2]], [-1, 1, 1]),
        ([1, 2], 0.0, [[1, 1], [-1, 0], [-2, -2]], [-1, 1, 1]),
        ([1, 3], -4.0, [[0, 0], [1, 1.0001], [3, 2]], [-1, 1, 1]),
        ([0.01, 0.03], 0.0, [[-400, -200], [300, 500], [900, 100]], [-1, 1, 1]),
        ([9, 1, -0.5, 0, 0.25, -0.25], -9.0, *cloud(9, 6, gap=1)),
    ],
    random=_plane_and_points,
    mistakes={
        "This is the margin, which allows for a move within a disc. The corner of a square reaches further.": (
            lambda w, *rest: _over(float(np.linalg.norm(w)), w, *rest)
        ),
        "Negative weights do not cancel positive ones. In the worst case, every feature moves the harmful way.": (
            lambda w, *rest: _over(w.sum(), w, *rest)
        ),
        "You divide by the sum of the weights, in which a negative one cancels a positive one. Add their sizes.": (
            lambda w, b, X, y: max(0, np.min(y * (X @ w + b)) / w.sum())
        ),
        "You add the weights and then take the size. Add their sizes, so that no two cancel.": (
            lambda w, *rest: _over(abs(w.sum()), w, *rest)
        ),
        "You leave out the labels, so a point on the wrong side counts as safe. With such a point, return 0.": (
            lambda w, b, X, y: np.abs(X @ w + b).min() / np.abs(w).sum()
        ),
        "You perturb only the feature whose weight is largest in size. All of them may be off at once.": (
            lambda w, *rest: _over(np.abs(w).max(), w, *rest)
        ),
        "A point is already on the wrong side, so the answer is 0.": (
            lambda w, b, X, y: np.min(y * (X @ w + b)) / np.abs(w).sum()
        ),
        "The margin over √d is right only when all the weights are of one size.": (
            lambda w, *rest: _over(np.linalg.norm(w) * np.sqrt(len(w)), w, *rest)
        ),
    },
    hints=[
        "f changes by w₁δ₁ + w₂δ₂ + …. How low can each term be, if no δ is larger than r in size?",
        "At worst, y f(x) falls by r (|w₁| + |w₂| + …). At the nearest point it starts from the functional margin.",
    ],
    reasoning="The worst case moves every feature by the full r, against its weight. With d equal weights, the answer "
    "is the margin divided by √d. So a change too faint to see in any one pixel can alter an image's class.",
)
def safe_misreading(w: Array, b: float, X: Array, y: Array) -> float:
    m = np.min(y * (X @ w + b))
    return max(m, 0) / np.abs(w).sum()


def _hard_margins() -> list[Case]:
    X, y = data.twelve_points()
    K, labels = gaussian(cloud(6, 2)[0], cloud(6, 2)[0]), cloud(6, 2)[1]
    line = np.append(np.arange(14.0), 1000)
    return [
        ([0, 2, 2], [[0, 0, 0], [0, 1, 2], [0, 2, 4]], [-1, -1, 1]),
        ([0, 2, 2, 0], np.outer([1.0, 2, 3, 10], [1, 2, 3, 10]), [-1, -1, 1, 1]),
        (dual.solve(K, labels).round(8), K, labels),
        ([2.5, 0, 0, 0, 0, 0, 2, 0.5, 0, 0, 0, 0], X @ X.T, y),
        ([2e-4, 2e-4, 0], np.outer([100.0, 0, -400], [100, 0, -400]), [1, -1, -1]),
        (2.0 * (line <= 1), np.outer(line, line), np.where(line == 0, 1.0, -1.0)),
    ]


def _hard_margin(rng: Generator, n: int) -> Case:
    """Adding I gives each point a feature of its own. Then any labels are separable, and one α is the best."""
    while True:
        X, y = points(rng, n)
        K = (X @ X.T + np.eye(n)).round(2)
        alpha = dual.solve(K, y)
        support = alpha > 1e-3
        if np.all(alpha[~support] < 1e-9):
            return np.where(support, alpha, 0), K, y


def _squared_distances(K: Array) -> Array:
    return K.diagonal() - 2 * K.mean(axis=1) + K.mean()


@exercise(
    cases=_hard_margins,
    random=_hard_margin,
    mistakes={
        "You measure R from the origin. Measure it from the mean of the lifted points.": (
            lambda alpha, K, y: K.diagonal().max() * alpha.sum()
        ),
        "The ball must hold every point. Take the largest squared distance, and not the average.": (
            lambda alpha, K, y: _squared_distances(K).mean() * alpha.sum()
        ),
        "The ball must hold every point, and yours holds only the support vectors.": (
            lambda alpha, K, y: _squared_distances(K)[alpha > 1e-6].max() * alpha.sum()
        ),
        "Your ‖w‖² leaves out the labels. The weight of φ(xᵢ) in w is αᵢyᵢ.": (
            lambda alpha, K, y: _squared_distances(K).max() * (alpha @ K @ alpha)
        ),
        "This is R / margin. Return its square.": lambda *case: np.sqrt(radius_margin_ratio(*case)),
        "This is a quarter of the ratio. The margin is 1 / ‖w‖, and not the band's whole width, 2 / ‖w‖.": (
            lambda *case: radius_margin_ratio(*case) / 4
        ),
        "The margin is 1 / ‖w‖, so dividing by its square is multiplying by ‖w‖².": (
            lambda alpha, K, y: radius_margin_ratio(alpha, K, y) / alpha.sum() ** 2
        ),
    },
    hints=[
        "Call the mean c. Expand ‖φ(xᵢ) − c‖² into three inner products.",
        "⟨φ(xᵢ), c⟩ is the mean of row i of K, and ⟨c, c⟩ is the mean of all of K.",
        "Dividing by the squared margin is multiplying by ‖w‖².",
    ],
    reasoning="Both lengths live in feature space, and both come from the Gram matrix. Their ratio does not change if "
    "you move or magnify all the lifted points. The margin alone would grow if you merely multiplied K by 100.",
    tolerance=1e-4,
)
def radius_margin_ratio(alpha: Array, K: Array, y: Array) -> float:
    squared_distances = K.diagonal() - 2 * K.mean(axis=1) + K.mean()
    w_squared = (alpha * y) @ K @ (alpha * y)
    return squared_distances.max() * w_squared


def _landmarks(rng: Generator, n: int) -> Case:
    """M is far from singular and no projection needs large weights, so it does not matter how M is inverted."""
    kernel = (gaussian, quadratic, linear)[rng.integers(3)]
    while True:
        d = int(rng.integers(1, 5))
        X, Z = (tenths(rng, rows, d, spread=1) for rows in (n - 2, int(rng.integers(1, n))))
        M = kernel(Z, Z)
        if np.linalg.eigvalsh(M)[0] > 0.05 and np.linalg.norm(np.linalg.solve(M, kernel(Z, X)), axis=0).max() < 3:
            return kernel, X, Z


@exercise(
    cases=lambda: [
        (linear, [[3, 4], [1, 0]], [[2, 0]]),
        (gaussian, [[0], [0.5], [2], [10]], [[0], [1]]),
        (quadratic, cloud(5, 2)[0], cloud(3, 2)[0]),
        (linear, [[1, 2, 3], [0, 0, 0]], [[1, 0, 0], [1, 1, 0]]),
        (gaussian, [[0.01], [0.04], [-0.02], [0.03], [0.02]], [[0], [0.02]]),  # an eigenvalue of M is small, but counts
        (gaussian, 2 * cloud(30, 3)[0], 2 * cloud(14, 3)[0]),
    ],
    random=_landmarks,
    essence=np.nan_to_num,  # rounding may take a gap of 0 below 0, where its root is nan
    mistakes={
        "This is the squared length of the projection. You want what is left of K(x, x) without it.": (
            lambda kernel, X, Z: kernel(X, X).diagonal() - shadow_gaps(kernel, X, Z)
        ),
        "The landmarks' overlap is not divided out. The projection's squared length has M⁻¹ in the middle.": (
            lambda kernel, X, Z: kernel(X, X).diagonal() - np.sum(kernel(X, Z) ** 2, axis=1)
        ),
        "M stands where its inverse should. The projection's squared length is k(x)ᵀM⁻¹k(x).": (
            lambda kernel, X, Z: kernel(X, X).diagonal() - np.sum(kernel(X, Z) @ kernel(Z, Z) * kernel(X, Z), axis=1)
        ),
        "These are the distances. Return their squares.": lambda *case: np.sqrt(np.abs(shadow_gaps(*case))),
        "K(x, x) is 1 for the Gaussian, but not for every kernel.": (
            lambda kernel, X, Z: 1 - kernel(X, X).diagonal() + shadow_gaps(kernel, X, Z)
        ),
    },
    hints=[
        "The gap is orthogonal to the projection, so Pythagoras applies. The long side is φ(x).",
        "The projection's squared length is the inner product of x's Nyström features with themselves.",
    ],
    reasoning="The squared gap is K(x, x) − k(x)ᵀM⁻¹k(x). It is 0 at a landmark, and all of K(x, x) for a point unlike "
    "every landmark. Adding the point with the largest gap, again and again, spreads the landmarks over the data.",
)
def shadow_gaps(kernel: Kernel, X: Array, Z: Array) -> Array:
    k, M = kernel(Z, X), kernel(Z, Z)  # a column of k for each point
    return kernel(X, X).diagonal() - np.sum(k * np.linalg.solve(M, k), axis=0)
