"""Exercises on the margin."""

import numpy as np
from numpy.linalg import norm

from ..._arrays import Array
from ...checker.exercise import Case, exercise
from ..inputs import cloud
from ..l01_logistic_boundary.inputs import crowd, lone_point, scene


def _planes_and_points() -> list[Case]:
    return [
        ([1.2, 1.6], -4.0, [[3, 2], [1, 0.5], [0, 0]]),  # not square, or a slip in broadcasting would go unseen
        ([0, -0.5], 1.0, [[1, 2], [0, 0], [4, 5]]),
        ([-2], 1.0, [[-1], [0.5], [3], [0], [2], [7], [1], [4]]),
        ([1, -2, 0.5, 3], -1.0, cloud(4, 4)[0]),
        ([0.03, -0.04], 0.0, [[4, 3], [0, 0], [1, 2], [1, 2]]),  # a short w, and a point twice over
        ([300, 400], -500.0, [[1, 0.5001], [1, 0.4999], [3000, 0], [0, -4000]]),  # very near, and very far
        lone_point()[:3],
        crowd()[:3],
    ]


@exercise(
    cases=_planes_and_points,
    random=lambda rng, n: scene(rng, n)[:3],
    mistakes={
        "These are the values of f(x). They become distances only after division by ‖w‖.": lambda w, b, X: X @ w + b,
        "You divide by ‖w‖², which is `w @ w`. The length is its square root.": lambda w, b, X: (X @ w + b) / (w @ w),
        "The sign is lost. It should say on which side the point lies.": lambda w, b, X: abs(X @ w + b) / norm(w),
        "b is no part of the length: divide by ‖w‖, not ‖(w, b)‖.": lambda w, b, X: (X @ w + b) / norm([*w, b]),
        "Divide the whole of f(x) by ‖w‖, b included.": lambda w, b, X: X @ w / norm(w) + b,
        "The intercept b is missing from f(x).": lambda w, b, X: signed_distances(w, 0, X),
        "b enters with the wrong sign. f(x) is wᵀx + b.": lambda w, b, X: signed_distances(w, -b, X),
    },
    picture=lambda draw, yours, expected, w, b, X: draw.walks(
        X - np.outer(yours, w / norm(w)), X - np.outer(expected, w / norm(w)), w, b, X
    ),
    hints=["Along the normal vector w, f changes by ‖w‖ for each unit of distance.", "`np.linalg.norm(w)` is ‖w‖."],
    reasoning="A step of length 1 along w raises f by ‖w‖. So a point is f(x)/‖w‖ such steps from the decision "
    "boundary, where f is 0. `X @ w + b` gives f for every row at once, in any dimension.",
)
def signed_distances(w: Array, b: float, X: Array) -> Array:
    return (X @ w + b) / np.linalg.norm(w)


@exercise(
    cases=_planes_and_points,
    random=lambda rng, n: scene(rng, n)[:3],
    mistakes={
        "Each step has the right length, but leads away from the plane.": lambda w, b, X: 2 * X - feet(w, b, X),
        "Each step is ‖w‖ times what it should be. One division by ‖w‖ makes f(x) a distance, and another makes "
        "w a unit vector. One of the two is missing.": lambda w, b, X: X - np.outer(signed_distances(w, b, X), w),
        "Each step is ‖w‖² times what it should be. f(x) and w must each be divided by ‖w‖.": (
            lambda w, b, X: X - np.outer(X @ w + b, w)
        ),
        "Points on the negative side must move the other way, so keep the distance's sign.": (
            lambda w, b, X: X - np.outer(abs(signed_distances(w, b, X)), w / norm(w))
        ),
    },
    picture=lambda draw, *everything: draw.walks(*everything),
    hints=[
        "From x, go backward along the unit normal vector w/‖w‖, for the signed distance r.",
        "`np.outer(r, u)` has a row r[i] * u for each point.",
    ],
    reasoning="The foot is x − r w/‖w‖. On the negative side r is negative, and the same formula goes forward.",
)
def feet(w: Array, b: float, X: Array) -> Array:
    return X - np.outer(signed_distances(w, b, X), w / np.linalg.norm(w))


@exercise(
    cases=lambda: [
        ([1.2, 1.6], -4.0, [[3, 2], [1, 0.5]], [1, -1]),
        ([1, 1], -3.0, [[1, 1.5], [3, 2], [0, 0.5]], [-1, 1, 1]),
        ([2, 0], -2.0, [[1, 5], [3, 2], [0, 0]], [1, 1, -1]),
        ([3, 0.1, -0.2], -3.0, *cloud(8, 3, gap=0.5)),
        ([1, 0], 0.0, [[1e-4, 0], [-2, 1], [3, 1]], [1, -1, 1]),  # only just right
        ([1, 0], 0.0, [[3, 1], [-2, 1], [1e-4, 0]], [1, -1, -1]),  # only just wrong
        ([2, 0], -2.0, [[3, 2], [1, 5], [0, 0]], [-1, 1, -1]),  # a point on the boundary, and a worse one
        ([0.03, 0.04], 0.0, [[3000, 4000], [-6000, 0], [-6000, 0]], [1, -1, -1]),
        crowd(),
    ],
    random=scene,
    mistakes={
        "This is the functional margin m. Divide by ‖w‖.": lambda w, b, X, y: min(y * (X @ w + b)),
        "This is the distance to the nearest point, with no sign. An absolute value hides mistakes, which must count "
        "as negative.": lambda w, b, X, y: min(abs(signed_distances(w, b, X))),
        "You take the point that is nearest to the decision boundary. If there are mistakes, the margin is set by the "
        "worst, however far away it is.": lambda w, b, X, y: min(y * signed_distances(w, b, X), key=abs),
        "The size is right, but the sign is lost. The margin is negative if the plane makes a mistake.": (
            lambda w, b, X, y: abs(margin_of(w, b, X, y))
        ),
        "This is the width of the band. The margin is half of it.": lambda w, b, X, y: 2 * margin_of(w, b, X, y),
        "The labels are missing, so a circle on its own side counts as a mistake.": lambda w, b, X, y: min(
            signed_distances(w, b, X)
        ),
        "With labels 0 and 1 every circle counts as 0. Keep −1 and +1.": lambda w, b, X, y: margin_of(w, b, X, y > 0),
    },
    picture=lambda draw, *everything: draw.band(*everything),
    hints=["Make each distance positive when its point is on its own side.", "A line is as safe as its worst point."],
    reasoning="Multiplying by y makes a signed distance positive for a correct point and negative for a mistake. The "
    "smallest is then the nearest point if all are correct, and the worst mistake if not.",
)
def margin_of(w: Array, b: float, X: Array, y: Array) -> float:
    return np.min(y * signed_distances(w, b, X))


@exercise(
    cases=lambda: [
        ([1, 2], [[1, 1], [3, 2], [4, 3]], [-1, 1, 1]),
        ([1, 0], [[0, 0], [3, 1], [2, 2], [7, 0]], [-1, -1, 1, 1]),
        ([-2, -1], [[1, 1], [3, 2], [4, 3], [0, 0]], [-1, 1, 1, -1]),
        ([3, 0.1, -0.2], *cloud(8, 3, gap=0.5)),
        ([1, 1], [[1, 2], [2, 1], [2, 1], [0, 0]], [1, -1, 1, -1]),  # the classes touch
        ([1, 0], [[2000, 0], [2003, 1], [2004, 0], [2009, 2]], [-1, -1, 1, 1]),
        ([0.01, 0], [[-0.01, 0], [0.02, 1], [0.05, 0], [-3, 2]], [-1, 1, 1, -1]),
        (crowd()[0], *crowd()[2:]),
    ],
    random=lambda rng, n: ((drawn := scene(rng, n))[0], *drawn[2:]),
    mistakes={
        "The decision boundary is where wᵀx = −b, so b is minus the middle of the gap.": lambda w, X, y: (
            -best_intercept(w, X, y)
        ),
        "You have centred the line between the class means. Only the worst point of each class matters.": (
            lambda w, X, y: -((X @ w)[y > 0].mean() + (X @ w)[y < 0].mean()) / 2
        ),
        "You have taken each class's safest point. Take the triangle of least wᵀx and the circle of greatest.": (
            lambda w, X, y: best_intercept(w, X, -y)
        ),
        "This b goes with w/‖w‖. The answer must go with w as it is given.": lambda w, X, y: best_intercept(
            w / norm(w), X, y
        ),
        "This is half the difference between the ends of the gap. Its middle is half their sum, and b is minus that.": (
            lambda w, X, y: ((X @ w)[y > 0].min() - (X @ w)[y < 0].max()) / 2
        ),
        "This is minus half the difference between the ends of the gap. You need minus half their sum.": (
            lambda w, X, y: -((X @ w)[y > 0].min() - (X @ w)[y < 0].max()) / 2
        ),
    },
    picture=lambda draw, yours, expected, w, X, y: draw.planes((w, yours), (w, expected), X, y),
    hints=[
        "Raising b helps every triangle and hurts every circle by the same amount.",
        "At the best b, the worst triangle and the worst circle have the same y f(x).",
    ],
    reasoning="Let p be the least wᵀx of a triangle and q the greatest of a circle. Then m = min(p + b, −q − b). One "
    "term rises with b and the other falls, so m is greatest where they meet: b = −(p + q)/2. Nothing "
    "here needs p > q.",
)
def best_intercept(w: Array, X: Array, y: Array) -> float:
    along = X @ w
    return -(along[y > 0].min() + along[y < 0].max()) / 2
