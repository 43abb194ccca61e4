"""Exercises on the primal problem."""

import numpy as np
from numpy.linalg import norm

from ... import qp
from ..._arrays import Array
from ..._language import tr_later
from ...checker.exercise import exercise
from ..inputs import cloud
from ..l01_logistic_boundary.inputs import crowd, scene, separated
from ..l02_margin.exercises import best_intercept


@exercise(
    cases=lambda: [
        ([1, 1], [[1, 1], [3, 3]], [-1, 1]),
        ([0.1, 0.2], [[1, 1.5], [1, 2.5], [4, 3]], [-1, 1, 1]),
        ([-50], [[0], [1], [3], [4], [9]], [1, 1, -1, -1, -1]),
        ([3, 0.1, -0.2], *cloud(8, 3, gap=0.5)),
        ([1, 0], [[2, 0], [2.04, 1], [2.04, 1], [2, 5]], [-1, 1, 1, -1]),  # a narrow gap, with ties on both sides
        ([0, -300], [[0, 20], [1, 50], [2, 60], [3, 10]], [1, -1, -1, 1]),
        (crowd()[0], *crowd()[2:]),
    ],
    random=lambda rng, n: ((drawn := separated(rng, n))[0], *drawn[2:]),
    mistakes={
        "You have rescaled w but not b, which moves the plane.": (
            lambda w, X, y: (canonical_plane(w, X, y)[0], best_intercept(w, X, y))
        ),
        "This is the best plane, but at the scale of the given w. Divide w and b by the functional margin.": (
            lambda w, X, y: (w, best_intercept(w, X, y))
        ),
        "Your plane has m = ½. The gap between the classes is 2m, so divide by half of the gap.": (
            lambda w, X, y: tuple(part / 2 for part in canonical_plane(w, X, y))
        ),
        "You have made ‖w‖ = 1. The canonical form has m = 1.": (
            lambda w, X, y: (w / norm(w), best_intercept(w, X, y) / norm(w))
        ),
        "You divide by the geometric margin. It is the functional margin that must become 1.": (
            lambda w, X, y: tuple(part * norm(w) for part in canonical_plane(w, X, y))
        ),
    },
    parts=["w", "b"],
    hints=["First find b. Then find the functional margin m of (w, b).", "Dividing w and b by k divides m by k."],
    reasoning="`best_intercept` centres the plane, so both classes have the same least y f(x). That is m, which is "
    "positive. Dividing w and b by m leaves the plane where it is, and makes the functional margin 1.",
)
def canonical_plane(w: Array, X: Array, y: Array) -> tuple[Array, float]:
    b = best_intercept(w, X, y)
    m = np.min(y * (X @ w + b))
    return w / m, b / m


def _changed(X: Array, y: Array, **parts: Array) -> tuple[Array, ...]:
    return tuple((dict(zip("PqGh", primal_qp(X, y), strict=True)) | parts).values())


@exercise(
    cases=lambda: [
        ([[2], [3], [5]], [-1, 1, 1]),
        ([[1, 1.5], [1, 2.5], [3, 1.5]], [-1, 1, 1]),
        cloud(2, 4),
        cloud(7, 3),
        ([[0, 0], [2, 0], [2, 0], [-300, 0]], [-1, 1, 1, -1]),  # a point twice over, and a feature that is always 0
        crowd()[2:],
    ],
    random=lambda rng, n: scene(rng, n)[2:],
    mistakes={
        "Your P puts b in the objective too. Its last diagonal entry should be 0.": lambda X, y: _changed(
            X, y, P=np.eye(X.shape[1] + 1)
        ),
        "The solver supplies the ½ itself, so the entries of P for w are 1 and not ½.": (
            lambda X, y: _changed(X, y, P=primal_qp(X, y)[0] / 2)
        ),
        "Your constraints read Gz ≥ h, and the solver wants Gz ≤ h. Negate both sides.": (
            lambda X, y: _changed(X, -y, h=np.ones(len(y)))
        ),
        "G is negated but h is not: −y f(x) ≤ −1.": lambda X, y: _changed(X, y, h=np.ones(len(y))),
        "The label multiplies b too, so the last column of G is −y.": (
            lambda X, y: _changed(X, y, G=np.column_stack([-y[:, None] * X, -np.ones(len(y))]))
        ),
    },
    parts=["P", "q", "G", "h"],
    hints=[
        "With `n, d = X.shape` there are d + 1 unknowns and n constraints. Write down the four shapes first.",
        "Add a column of ones to X, so that the values of f are that matrix times z.",
        "`y[:, None] * M` multiplies row i of M by y[i].",
    ],
    reasoning="½ zᵀPz must be ½‖w‖², so P is the identity with a 0 in b's place. With a 1 appended to each point, "
    "f(x) = (x, 1)ᵀz. Negating y f(x) ≥ 1 gives a row −y (x, 1) of G, and −1 in h.",
)
def primal_qp(X: Array, y: Array) -> tuple[Array, Array, Array, Array]:
    n, d = X.shape
    P = np.diag([1.0] * d + [0.0])
    G = -y[:, None] * np.column_stack([X, np.ones(n)])
    return P, np.zeros(d + 1), G, -np.ones(n)


@exercise(
    cases=lambda: [
        ([[1, 1], [3, 2]], [-1, 1]),
        ([[0], [0.1], [0.3], [5]], [1, 1, -1, -1]),
        ([[1, 1.5], [1, 2.5], [3, 1.5], [0, 0]], [-1, 1, 1, -1]),
        cloud(12, 5, gap=0.5),
        ([[0], [0.002], [-0.01], [0.02]], [-1, 1, -1, 1]),  # so narrow that a soft margin would take slack
        ([[0, 0], [9, 12], [-1, 0], [12, 12]], [1, -1, 1, -1]),
        ([[0, 1], [2, 1], [0, -1], [2, -1], [2, -1]], [1, 1, -1, -1, -1]),  # every point is on its margin
        cloud(3, 8, gap=0.5),
        crowd(60, 6)[2:],
    ],
    random=lambda rng, n: separated(rng, n)[2:],
    mistakes={
        "1/‖w‖ is the margin, on one side. The band is twice as wide.": (
            lambda X, y: (*(found := widest_band(X, y))[:2], found[2] / 2)
        ),
        "The width is 2/‖w‖, and you have 2/‖w‖².": lambda X, y: (*(found := widest_band(X, y))[:2], found[2] ** 2 / 2),
        "The length is that of w alone, and you have included b.": (
            lambda X, y: (*(found := widest_band(X, y))[:2], 2 / norm([*found[0], found[1]]))
        ),
    },
    tolerance=1e-4,
    parts=["w", "b", tr_later("width")],
    hints=["`qp.solve(*primal_qp(X, y))` returns z.", "b is the last entry of z, however many features there are."],
    reasoning="The solver's z is w followed by b. At the optimum m = 1, so the band runs from f = −1 to f = +1. "
    "f rises by ‖w‖ for each unit of distance, so a rise of 2 takes a distance of 2/‖w‖.",
)
def widest_band(X: Array, y: Array) -> tuple[Array, float, float]:
    z = qp.solve(*primal_qp(X, y))
    w, b = z[:-1], z[-1]
    return w, b, 2 / np.linalg.norm(w)
