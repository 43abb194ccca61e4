"""Inputs for the exercises on kernel methods."""

import numpy as np
from numpy.random import Generator

from ..._arrays import Array
from ..._language import tr_later
from ...checker.exercise import Case, shown_as
from ..inputs import gaussian, labels, linear, points, quadratic, tenths


@shown_as(tr_later("the hinge loss, max(0, 1 − yf)"))
def hinge(y: Array, f: Array) -> Array:
    return np.maximum(0, 1 - y * f)


@shown_as(tr_later("the log loss, ln(1 + exp(−yf))"))
def log(y: Array, f: Array) -> Array:
    return np.logaddexp(0, -y * f)


@shown_as(tr_later("the squared loss, ½(y − f)²"))
def squared(y: Array, f: Array) -> Array:
    return (y - f) ** 2 / 2


@shown_as(tr_later("a squared loss that counts y more than f, (2y − f)²"))
def lopsided(y: Array, f: Array) -> Array:
    """The others are symmetric in y and f, so they cannot tell which came first."""
    return (2 * y - f) ** 2


def _any_C(rng: Generator) -> float:
    return float(rng.choice([0.1, 0.5, 2, 10]))


def random_model(rng: Generator, n: int) -> Case:
    X, y = points(rng, n)
    loss = (hinge, log, squared)[rng.integers(3)]
    return loss, tenths(rng, n, spread=0.3), tenths(rng), linear(X, X), y, _any_C(rng)


def random_projection(rng: Generator, n: int) -> Case:
    """Points whose Gram matrix is far from singular."""
    while True:
        kernel, d = (linear, quadratic, gaussian)[rng.integers(3)], int(rng.integers(1, 5))
        X, Z = tenths(rng, n // 3 + 1, d, spread=1), tenths(rng, int(rng.integers(1, 5)), d, spread=1)
        if np.linalg.eigvalsh(kernel(X, X))[0] > 0.1:
            return kernel, tenths(rng, len(Z)), Z, X


def random_regression(rng: Generator, n: int) -> Case:
    X, _ = points(rng, n)
    return (linear, gaussian)[rng.integers(2)](X, X), tenths(rng, n), _any_C(rng)


def random_passes(rng: Generator, n: int) -> Case:
    """Whole numbers, so that no rounding decides whether f is 0."""
    X = rng.integers(-2, 3, (n, 2)).astype(float)
    return (linear, quadratic)[rng.integers(2)](X, X), labels(rng, n), int(rng.integers(1, 7))
