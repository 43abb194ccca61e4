"""Seeded inputs that several lessons' exercises share."""

from typing import Any

import numpy as np
from numpy.random import Generator

from .. import smo
from .._arrays import Array
from .._language import tr, tr_later
from ..checker.exercise import shown_as


def cloud(n: int, d: int, gap: float = 0.0) -> tuple[Array, Array]:
    """n points with d features, away from the origin. A positive gap makes them separable."""
    rng = np.random.default_rng(100 * n + d)
    y = rng.permutation(np.resize([1.0, -1.0, -1.0], n))
    X = rng.normal(size=(n, d))
    X[:, 0] = y * (gap + np.abs(X[:, 0])) if gap else X[:, 0] + y / 2
    return (X + 1).round(1), y


def gram(n: int, d: int) -> tuple[Array, Array]:
    """The Gram matrix and labels of an overlapping cloud."""
    X, y = cloud(n, d)
    return X @ X.T, y


def part_way(n: int, d: int, C: float, steps: int) -> Array:
    """The α of `gram(n, d)` after some steps of SMO, or at the end if that comes first."""
    return list(smo.steps(*gram(n, d), C, tol=1e-10))[:steps][-1].alpha


def tenths(rng: Generator, *shape: int, spread: float = 2.0) -> Any:
    """Random numbers with one decimal place, so that a learner can work them by hand. With no shape, one number."""
    drawn = rng.normal(0, spread, shape).round(1) + 0
    return drawn if shape else float(drawn)


def labels(rng: Generator, n: int) -> Array:
    """Both classes, in any proportion and any order."""
    return rng.permutation(np.where(np.arange(n) < rng.integers(1, n), 1.0, -1.0))


def points(rng: Generator, n: int) -> tuple[Array, Array]:
    """n labelled points with one to four features, around a random centre."""
    d = int(rng.integers(1, 5))
    return (tenths(rng, n, d) + tenths(rng, d)).round(1), labels(rng, n)


@shown_as(tr_later("the linear kernel, xᵀz"))
def linear(X: Array, Z: Array) -> Array:
    return X @ Z.T


@shown_as(tr_later("the kernel (xᵀz + 1)²"))
def quadratic(X: Array, Z: Array) -> Array:
    return (X @ Z.T + 1) ** 2


@shown_as(tr_later("the Gaussian kernel, with γ = 0.5"))
def gaussian(X: Array, Z: Array) -> Array:
    if np.ndim(X) != 2 or np.ndim(Z) != 2:
        raise ValueError(
            tr("kernel takes two matrices, with a row for each point. For one point pass X[[i]], not X[i].")
        )
    return np.exp(-0.5 * ((X[:, None] - Z) ** 2).sum(axis=2))
