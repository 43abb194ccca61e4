"""The kernels of `svmteach.kernels`, arranged for speed: one side prepared once, and arithmetic done in place."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import row_norms

from .._arrays import Array
from .cache import BATCH
from .points import CANCELLED, Points, Rows, dense, middle, products, shifted, squared_distances
from .problem import EPSILON, Indices

LOG2_E = 1 / np.log(2)  # exponentials are most of the work, and exp2 is a quarter quicker than exp


class Kernel:
    """What the solver needs to know about a kernel."""

    definite = True  # every Gram matrix is positive semi-definite, so none need be checked
    separates_all = False  # any distinct points have a hard margin, whatever their labels
    block = BATCH
    by_rows = True  # a row costs no more alone than with all the others

    def against(self, Z: Points) -> Rows:
        """From points X to the matrix of K(xᵢ, zⱼ). X is sparse if Z is."""
        raise NotImplementedError

    def among(self, X: Points) -> Callable[[Indices], Array]:
        """From the numbers of some points to their rows of X's Gram matrix."""
        rows = self.against(X)
        return lambda chosen: rows(X[chosen])

    def diagonal(self, X: Points) -> Array:
        """K(x, x) for each point."""
        pieces = (X[i : i + 32] for i in range(0, X.shape[0], 32))
        return np.concatenate([self.against(piece)(piece).diagonal() for piece in pieces])

    def precision(self, X: Points) -> float:
        """The relative error of a kernel value among these points."""
        return EPSILON

    def times(self, X: Points, Z: Points, beta: Array) -> Array:
        """Σⱼ βⱼK(x, zⱼ) for each x, a block of rows at a time. β may have several columns."""
        if Z.shape[0] == 0:
            return np.zeros((X.shape[0], *beta.shape[1:]))
        rows, height = self.against(Z), max(64, self.block // Z.shape[0])
        like_Z = sparse.csr_matrix if sparse.issparse(Z) else dense
        return np.concatenate([rows(like_Z(X[i : i + height])) @ beta for i in range(0, X.shape[0], height)])


@dataclass(frozen=True)
class Linear(Kernel):
    """(x - c)ᵀ(z - c). When Σβ = 0, moving the origin to c changes only b, and it saves digits on distant data."""

    centre: Array

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Linear) and np.array_equal(self.centre, other.centre)

    def against(self, Z: Points) -> Rows:
        inner = products(shifted(Z, self.centre))
        return lambda X: inner(shifted(X, self.centre))

    def among(self, X: Points) -> Callable[[Indices], Array]:
        inner = products(centred := shifted(X, self.centre))
        return lambda chosen: inner(centred[chosen])

    def diagonal(self, X: Points) -> Array:
        return row_norms(shifted(X, self.centre), squared=True)

    def times(self, X: Points, Z: Points, beta: Array) -> Array:
        w, height = shifted(Z, self.centre).T @ beta, max(64, BATCH * X.shape[0] // (X.size + 1))
        return np.concatenate([shifted(X[i : i + height], self.centre) @ w for i in range(0, X.shape[0], height)])


@dataclass(frozen=True)
class Polynomial(Kernel):
    gamma: float
    coef0: float
    degree: int

    @property
    def definite(self) -> bool:  # type: ignore[override]
        return self.coef0 >= 0

    def against(self, Z: Points) -> Rows:
        inner = products(self.gamma * Z)

        def rows(X: Points) -> Array:
            base = inner(X)
            base += self.coef0
            power = base.copy() if self.degree else np.ones_like(base)
            for bit in f"{self.degree:b}"[1:]:  # repeated squaring: ** calls pow, which is far slower
                power *= power
                if bit == "1":
                    power *= base
            return power

        return rows


class Radial(Kernel):
    """A kernel that is 1 at a distance of 0, and decays from there."""

    separates_all = True

    def diagonal(self, X: Points) -> Array:
        return np.ones(X.shape[0])

    def precision(self, X: Points) -> float:
        return EPSILON / CANCELLED if sparse.issparse(X) else EPSILON


@dataclass(frozen=True)
class Gaussian(Radial):
    """‖x - z‖² = ‖x‖² - 2xᵀz + ‖z‖² is one matrix product, but it cancels: it is used only where that is safe."""

    gamma: float
    expand: bool
    centre: Array = field(compare=False)

    @classmethod
    def suited_to(cls, X: Points, gamma: float) -> "Gaussian":
        if sparse.issparse(X) or X.shape[1] <= 4:  # exact distances then cost little more
            return cls(gamma, False, np.empty(0))
        centre = middle(X)
        return cls(gamma, _reach(X - centre, gamma) < 1e3, centre)

    def precision(self, X: Points) -> float:
        return EPSILON * max(1.0, _reach(X - self.centre, self.gamma)) if self.expand else super().precision(X)

    def against(self, Z: Points) -> Rows:
        if not self.expand:
            distances = squared_distances(Z)
            return lambda X: _decay(distances(X), self.gamma)
        columns = self._columns(self._lifted(Z))
        return lambda X: _two_to_the(self._lifted(X) @ columns)

    def among(self, X: Points) -> Callable[[Indices], Array]:
        if not self.expand:
            return super().among(X)
        columns = self._columns(lifted := self._lifted(X))
        return lambda chosen: _two_to_the(lifted[chosen] @ columns)

    def _lifted(self, X: Array) -> Array:
        """(u, -½‖u‖², 1), where u is x in units that make the exponent -½‖u - v‖²."""
        U = (X - self.centre) * np.sqrt(2 * self.gamma * LOG2_E)
        return np.column_stack([U, np.einsum("ij,ij->i", U, U) / -2, np.ones(len(U))])

    @staticmethod
    def _columns(lifted: Array) -> Array:
        columns = lifted.T.copy()
        columns[[-2, -1]] = columns[[-1, -2]]
        return columns


@dataclass(frozen=True)
class Laplacian(Radial):
    gamma: float

    def against(self, Z: Points) -> Rows:
        distances = squared_distances(Z)
        return lambda X: _decay(np.sqrt(distances(X)), self.gamma)


@dataclass(frozen=True)
class Sigmoid(Kernel):
    gamma: float
    coef0: float
    definite = False

    def against(self, Z: Points) -> Rows:
        inner = products(self.gamma * Z)
        return lambda X: np.tanh(inner(X) + self.coef0)


@dataclass(frozen=True, eq=False)  # the same function need not give the same values twice
class Custom(Kernel):
    """A learner's own function of two tables of points, or of two lists of any objects."""

    function: Callable[[Points, Points], Array]
    definite = False
    block, by_rows = 2**22, False  # the function may prepare Z at every call, as by counting substrings

    def against(self, Z: Points) -> Rows:
        def rows(X: Points) -> Array:
            given = (side.tolist() if side.dtype == object and side.ndim == 1 else side for side in (X, Z))
            K = np.asarray(dense(self.function(*given)), dtype=np.float64, order="C")
            if K.shape != (X.shape[0], Z.shape[0]):
                raise ValueError(
                    "A kernel takes two tables of points and returns K(x, z) for every pair, as X @ Z.T does. "
                    f"For {X.shape[0]} and {Z.shape[0]} points this one returned the shape {K.shape}."
                )
            return K

        return rows


@dataclass(frozen=True, eq=False)
class Precomputed(Kernel):
    """A table of kernel values. Each point is just its number, in a column of its own."""

    table: Points
    definite = False

    def against(self, Z: Array) -> Rows:
        columns = Z[:, 0].astype(np.intp)
        if sparse.issparse(self.table) or 4 * len(Z) > len(self.table):  # whole rows are quick to copy
            return lambda X: np.ascontiguousarray(dense(self.table[X[:, 0].astype(np.intp)][:, columns]))
        return lambda X: self.table[X.astype(np.intp), columns]

    def diagonal(self, X: Array) -> Array:
        return self.table.diagonal()[X[:, 0].astype(np.intp)]


def _reach(X: Array, gamma: float) -> float:
    return gamma * float(np.einsum("ij,ij->i", X, X).max())


def _decay(distances: Array, gamma: float) -> Array:
    distances *= -gamma * LOG2_E
    return _two_to_the(distances)


def _two_to_the(exponents: Array) -> Array:
    # 10⁻¹⁵⁰ is as good as 0, and underflow is slow. Looking is quicker than clipping, and one row often settles it.
    if any(part.min(initial=0) < -500 for part in (exponents[:1], exponents[1:])):
        np.maximum(exponents, -500, out=exponents)
    return np.exp2(exponents, out=exponents)
