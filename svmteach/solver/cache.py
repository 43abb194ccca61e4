"""The rows of a Gram matrix, each computed when it is first needed and then kept, for one problem or for many."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.linalg.blas import daxpy
from scipy.sparse import csr_array

from .._arrays import Array
from .problem import EPSILON, Indices

Compute = Callable[[Indices], Array]
BATCH = 2**17  # kernel values at a time: 1 MB, which stays in the processor's cache
MOST_NEARNESS = 2**21  # values: 16 MB
TINY = 1e-300


class Cache:
    """Row i is `store[slots[i]]`, unless its slot is -1. Memory that no row has filled costs nothing."""

    def __init__(self, diagonal: Array, compute: Compute, ahead: bool = False, whole: Array | None = None) -> None:
        self.n, self.diagonal, self.compute, self.ahead = len(diagonal), diagonal, compute, ahead
        self.norms = np.sqrt(np.abs(diagonal))  # ‖φ(xᵢ)‖
        self.largest = float(np.abs(diagonal).max())
        self.flat = EPSILON * np.abs(diagonal) + TINY  # stands in for η ≤ 0, in each point's own units
        self.store = np.empty((self.n, self.n)) if whole is None else whole
        self.slots = np.full(self.n, -1) if whole is None else np.arange(self.n)
        self.filled, self._small = (0, False) if whole is None else (self.n, whole.size <= BATCH)
        self._nearness: dict[int, Array] = {}

    @classmethod
    def of(cls, K: Array) -> "Cache":
        return cls(K.diagonal().copy(), K.__getitem__, whole=K)

    def fetch(self, wanted: Indices) -> None:
        """Compute those of these rows, all different, that are missing."""
        if self.filled == self.n:
            return
        missing, height = wanted[self.slots[wanted] < 0], max(32, BATCH // self.n)
        for start in range(0, len(missing), height):
            batch = missing[start : start + height]
            end = self.filled + len(batch)
            self.store[self.filled : end] = self.compute(batch)
            self.slots[batch], self.filled = np.arange(self.filled, end), end

    def fetch_ahead(self, i: int, urgency: Callable[[], Array]) -> None:
        """Row i and, where a matrix product makes several rows nearly as cheap as one, the most urgent others."""
        if not self.ahead or self.filled < 16:  # at first the urgent ones change at every step
            self.store[self.filled] = self.compute(np.array([i]))
            self.slots[i], self.filled = self.filled, self.filled + 1
            return
        extra = min(8 + self.filled // 64, 32)
        need = np.where(self.slots < 0, urgency(), -np.inf)
        need[i] = np.inf
        first = need.argpartition(-extra)[-extra:]
        self.fetch(first[need[first] > 0])

    def block(self, chosen: Indices) -> Array:
        """The Gram matrix of the chosen points."""
        if self._small:
            return self.store.take(chosen, 0).take(chosen, 1)
        self.fetch(chosen)
        return self.store.ravel().take(self.slots[chosen, None] * self.n + chosen)

    def times(self, beta: Array) -> Array:
        """Kβ."""
        if self._small:
            return beta.dot(self.store)
        return self.combine(support := beta.nonzero()[0], beta[support])

    def combine(self, chosen: Indices, weights: Array) -> Array:
        """The weighted sum of the chosen rows."""
        self.fetch(chosen)
        if len(chosen) * self.n <= BATCH:
            return weights.dot(self.store.take(self.slots[chosen], axis=0))
        total = np.zeros(self.n)
        for slot, weight in zip(self.slots[chosen].tolist(), weights.tolist(), strict=True):
            daxpy(self.store[slot], total, self.n, weight)  # total += weight * row, with no copy of the row
        return total

    def nearness(self, i: int) -> Array:
        """1/√η from point i, whose row is here, to every other."""
        if (known := self._nearness.get(i)) is None:
            if len(self._nearness) * self.n > MOST_NEARNESS:
                self._nearness.clear()
            eta = daxpy(self.store[self.slots[i]], self.diagonal + self.diagonal[i], self.n, -2.0)
            np.maximum(eta, np.full(self.n, self.flat[i]), out=eta)
            known = self._nearness[i] = np.reciprocal(np.sqrt(eta, eta), eta)
        return known


class Shares:
    """The Gram matrices of many problems, as parts of one.

    Problem p has two runs of `width` points, which begin at `starts[p]`. Runs are copied five times as fast as entries
    can be picked. An index `at` counts through all the problems' points in turn.
    """

    def __init__(self, cache: Cache, starts: Indices, width: int) -> None:
        self.cache, self.starts, self.width = cache, starts, width
        self.points = (starts[:, :, None] + np.arange(width)).reshape(len(starts), -1)

    @cached_property
    def _runs(self) -> NDArray[np.void]:
        """The run that begins at each entry of the store. As one item of raw bytes, it is copied twice as fast."""
        runs = sliding_window_view(self.cache.store.ravel(), self.width)
        return runs.view(f"V{runs.itemsize * self.width}")[:, 0]

    def __getitem__(self, chosen: Indices) -> "Shares":
        """Those of some problems, given in rising order."""
        return self if len(chosen) == len(self.starts) else Shares(self.cache, self.starts[chosen], self.width)

    @cached_property
    def diagonal(self) -> Array:
        return self.cache.diagonal.take(self.points)

    @cached_property
    def flat(self) -> Array:
        return self.cache.flat.take(self.points)

    @cached_property
    def norms(self) -> Array:
        return self.cache.norms.take(self.points)

    def rows(self, at: Indices, problems: Indices | slice = slice(None)) -> Array:
        """A row from the Gram matrix of each problem."""
        return self._runs[self._offsets(at)[:, None] + self.starts[problems]].view(self.cache.store.dtype)

    def blocks(self, at: Indices) -> Array:
        """For each row of indices, the Gram matrix of those points."""
        return self.cache.store.take(self._offsets(at)[:, :, None] + self.points.take(at)[:, None, :])

    def times(self, beta: Array) -> Array:
        """Kβ for each problem."""
        at, (count, m) = np.flatnonzero(beta), beta.shape
        total = np.zeros((count, m))
        for part in np.array_split(at, 1 + len(at) * m // BATCH) if len(at) else ():
            owners = part // m
            first, ends = owners[0], owners.searchsorted(np.arange(owners[0], owners[-1] + 2))
            weights = csr_array((beta.take(part), np.arange(len(part)), ends))  # adds up each problem's rows
            total[first : owners[-1] + 1] += weights @ self.rows(part, owners)
        return total

    def _offsets(self, at: Indices) -> Indices:
        """Where these points' rows begin in the store, once they are there."""
        cache, points = self.cache, self.points.take(at)
        if cache.filled < cache.n and np.count_nonzero(missing := cache.slots.take(points) < 0):
            cache.fetch(np.unique(points[missing]))
        return cache.slots.take(points) * cache.n
