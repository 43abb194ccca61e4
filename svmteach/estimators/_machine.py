"""What the three estimators share: a kernel, a certificate, and f(x) = Σ βᵢK(xᵢ, x) + b."""

import inspect
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags

from .._arrays import Array
from .._threads import one_thread
from ..kernels import Kernel
from ..solver.gram import finite
from ..solver.kernels import Linear, Precomputed
from ..solver.points import Points, dense, shifted
from ..solver.problem import Indices
from ..solver.working_set import Solution
from . import _inputs
from ._kernels import read_kernel
from ._points import read_points
from ._training import Training

Term = Callable[[slice, Array], Array]  # from some support vectors and their β, to their part of a sum


class Machine(BaseEstimator):
    """A subclass's `fit_quietly` calls `_forget`, reads its inputs, solves inside `_training`, and ends with `_keep`.

    Its `fit` is that and `_warn`. `fit_quietly` and `gram` are for our own figures, and are not public.
    """

    kernel: str | Kernel
    degree: int
    gamma: float | str
    coef0: float
    tol: float
    warm_start: bool
    max_iter: int
    verbose: bool | None
    shrinking: bool = True  # these values serve a model that was pickled before it had such parameters
    cache_size: float = 200
    n_iter_: int | NDArray[np.int32]

    _centred: ClassVar[bool] = True  # may the linear kernel move the origin? Only if Σβ = 0

    def set_params(self, **params: Any) -> Self:
        """Change some parameters, as in scikit-learn."""
        if not params.keys() <= _parameters(type(self).__init__):  # a kernel's own, or a misspelling
            return super().set_params(**params)
        for name, value in params.items():  # scikit-learn would first read them all, for a third of a warm fit's time
            setattr(self, name, value)
        return self

    @property
    def coef_(self) -> Points:
        self._require_fit()
        if not isinstance(self._kernel, Linear):
            raise AttributeError("Only the linear kernel has coef_: other kernels never compute w. See dual_coef_.")
        return self._beta_by_machine() @ shifted(self.support_vectors_, self._kernel.centre)

    def gram(self, X: Array) -> Array:
        """K(xᵢ, xⱼ) for these points, as the last fit saw it: the linear kernel may measure from the data's centre."""
        self._require_fit()
        if self._kernel is None:
            raise ValueError("With kernel='precomputed' the model has no kernel of its own to apply to points.")
        return self._kernel.against(X)(X)

    def _forget(self) -> None:
        """Start unfitted, so that a fit which fails or is interrupted leaves no stale model."""
        for learned in [name for name in vars(self) if name[-1] == "_" != name[0]]:
            delattr(self, learned)

    @contextmanager
    def _training(self, X: Points, weights: Array) -> Iterator[Training]:
        tol = _inputs.positive("tol", self.tol, "Try tol=1e-6.")
        effort = _inputs.read_effort(self.max_iter, self.verbose, X.shape[0])
        megabytes = _inputs.positive("cache_size", self.cache_size, "Try cache_size=200.")
        # The solver checks its own numbers, and says more than NumPy's "overflow encountered" would.
        with one_thread(), np.errstate(all="ignore"), effort:
            shape = self.gamma, self.coef0, self.degree
            uneven = weights if np.count_nonzero(weights != 1) else None
            kernel, points = read_kernel(self.kernel, X, uneven, *shape, centred=self._centred)
            last = getattr(self, "_starts", []) if self.warm_start else None
            yield Training(kernel, points, tol, effort, last, megabytes)
        self.shape_fit_ = X.shape

    def _keep(self, training: Training, support: Indices, dual_coef: Array, b: Array) -> None:
        """Store the model and its certificate."""
        self._starts = training.starts
        self.doubts_ = tuple(training.doubts.values())
        self.duality_gap_, self.converged_ = training.gap, not self.doubts_
        self.fit_status_ = int(not self.converged_)
        self._kernel = None if isinstance(training.kernel, Precomputed) else training.kernel
        self.support_ = support.astype(np.int32)
        self.support_vectors_ = np.empty((0, 0)) if self._kernel is None else training.points[support]
        # Sparse points give sparse coefficients, since code written for scikit-learn goes on to call `toarray`.
        self.dual_coef_ = sparse.csr_matrix(dual_coef) if sparse.issparse(self.support_vectors_) else dual_coef
        # The linear kernel measures from the data's centre. Prediction does too, but intercept_ is from the origin.
        self._b = b
        self.intercept_ = b - self.coef_ @ self._kernel.centre if isinstance(self._kernel, Linear) else b.copy()

    def _warn(self) -> Self:
        for doubt in self.doubts_:
            warnings.warn(doubt, stacklevel=3)  # at the line that called `fit`
        return self

    def _unpack(self, training: Training, rows: Indices, solution: Solution) -> tuple[Indices, Array, Array]:
        """For a machine with one problem and no classes: store α and the counts, and return what `_keep` takes."""
        self.alpha_ = np.bincount(rows, np.abs(solution.beta), training.n)
        support = np.flatnonzero(self.alpha_)
        self.n_support_, self.n_iter_ = np.array([len(support)], dtype=np.int32), training.effort.steps
        return support, solution.beta[None, solution.beta != 0], np.array([solution.b])

    def _read(self, X: ArrayLike) -> Points:
        """The points at which to predict, checked."""
        self._require_fit()
        return read_points(self, X, training=False)

    def _f(self, X: Points) -> Array:
        """f(x) for each row. With kernel="precomputed", a row holds K(x, xᵢ) for every training point."""

        def term(part: slice, beta: Array) -> Array:
            if self._kernel is not None:
                return self._kernel.times(X, self.support_vectors_[part], beta)
            padded = np.zeros((X.shape[1], *beta.shape[1:]))  # cheaper than copying columns out of X
            padded[self.support_[part]] = beta
            return X @ padded

        with one_thread(), np.errstate(all="ignore"):
            return finite(self._sum(term, X.shape[0]) + self._b)

    def _sum(self, term: Term, height: int) -> Array:
        """A sum over the support vectors, of terms that have the given number of rows."""
        return term(slice(None), dense(self.dual_coef_)[0])

    def _beta_by_machine(self) -> Points:
        """A row for each machine, and a column for each support vector."""
        return self.dual_coef_

    def _require_fit(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(
                f"This {type(self).__name__} is not fitted yet, or its last fit failed. Call fit first."
            )

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "dual_coef_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.kernel == "precomputed"
        tags.input_tags.sparse = True
        return tags


@cache
def _parameters(constructor: Callable[..., None]) -> frozenset[str]:
    return frozenset(list(inspect.signature(constructor).parameters)[1:])
