"""From a kernel's name and parameters to the solver's kernel."""

from math import isfinite
from numbers import Real

import numpy as np
from scipy import sparse

from .._arrays import Array
from ..solver import kernels
from ..solver.points import Points, middle
from ._inputs import positive

KERNELS = "linear", "poly", "rbf", "laplacian", "sigmoid", "precomputed"


def read_kernel(
    kernel: object, X: Points, weights: Array | None, gamma: object, coef0: object, degree: object, centred: bool
) -> tuple[kernels.Kernel, Points]:
    """The solver's kernel, and the points as that kernel takes them."""
    if not (callable(kernel) or (isinstance(kernel, str) and kernel in KERNELS)):
        raise ValueError(f"Unknown kernel {kernel!r}. Use one of {KERNELS} ('rbf' is the Gaussian), or a function.")
    if not (isinstance(degree, Real) and float(degree).is_integer() and float(degree) >= 0):
        raise ValueError(f"degree must be a whole number, 0 or more, but it is {degree!r}. Try degree=3.")
    if not (isinstance(coef0, Real) and isfinite(coef0)):
        raise ValueError(f"coef0 must be a finite number, but it is {coef0!r}. Try coef0=1.")
    unused = callable(kernel) or kernel in ("linear", "precomputed")
    if not (isinstance(gamma, str) and gamma in ("scale", "auto")) and not (unused and gamma == 0):
        gamma = positive("gamma", gamma, "Try gamma='scale'.")

    if callable(kernel):
        return kernels.Custom(kernel), X
    if kernel == "precomputed":
        if X.shape[0] != X.shape[1]:
            raise ValueError(
                f"With kernel='precomputed', X must be the square Gram matrix, but its shape is {X.shape}."
            )
        return kernels.Precomputed(X), np.arange(X.shape[0], dtype=np.float64)[:, None]
    counted, weights = (X, None) if weights is None else (X[weights > 0], weights[weights > 0])
    if kernel == "linear":
        return kernels.Linear(middle(counted) if centred else np.zeros(X.shape[1])), X
    width = gamma if isinstance(gamma, float) else 1 / X.shape[1] if gamma == "auto" else _scale(counted, weights)
    if kernel == "rbf":
        return kernels.Gaussian.suited_to(counted, width), X
    if kernel == "laplacian":
        return kernels.Laplacian(width), X
    if kernel == "poly":
        return kernels.Polynomial(width, float(coef0), int(float(degree))), X
    return kernels.Sigmoid(width, float(coef0)), X


def _scale(X: Points, weights: Array | None) -> float:
    """γ for gamma="scale". The variance is weighted, so that a weight of 2 is the same as a repeated row."""
    if X.min() == X.max():  # the variance would be a rounding error, not 0
        return 1.0
    n, d = X.shape
    share = np.full(n, 1 / n) if weights is None else weights / weights.sum()
    mean = (share @ X).sum() / d
    if sparse.issparse(X):
        stored = np.diff(X.indptr)
        spread = share.repeat(stored) @ (X.data - mean) ** 2 + share @ (d - stored) * mean**2
    else:
        spread = (share @ (X - mean) ** 2).sum()
    gamma = float(1 / spread)
    if not 0 < gamma < np.inf:
        raise ValueError(
            "The variance of X is beyond the range of float64, so gamma has no value. Scale your features."
        )
    return gamma
