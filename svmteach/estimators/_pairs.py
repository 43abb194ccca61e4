"""Fit a machine for each pair of classes: small ones together on a shared Gram matrix, and the rest one at a time."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, combinations_with_replacement, compress
from math import isqrt
from typing import Any

import numpy as np

from .._arrays import Array
from ..errors import NotSeparableError
from ..solver.cache import Shares
from ..solver.margins import separate, separate_together
from ..solver.problem import Indices
from ._training import Training

FEWEST_CLASSES = 5  # with fewer there is too little to share, and a warm start gains more
SMALL = 600  # points in a class: with more, its pairs are as quick one at a time
MOST_TOGETHER = 2**19  # multipliers: each array of them takes 4 MB


class Pairs:
    """β for every point against each rival class, and b and the steps for each pair. A pair's second class is +1."""

    def __init__(self, training: Training, members: list[Indices], C: Array, labels: list[Any]) -> None:
        self.training, self.members, self.C, self.labels = training, members, C, labels
        count = len(members) * (len(members) - 1) // 2
        self.beta, self.b = np.zeros((len(members) - 1, len(C))), np.zeros(count)
        self.steps, self.done = np.zeros(count, dtype=np.int32), np.zeros(count, dtype=bool)
        if len(members) >= FEWEST_CLASSES and all(0 < C[rows].min() <= C[rows].max() < np.inf for rows in members):
            self.sizes = np.array([len(rows) for rows in members])
            self.first, self.second = np.triu_indices(len(members), 1)
            self.widths = np.maximum(self.sizes[self.first], self.sizes[self.second])
            training.start_cold()
            for classes, pairs in self._tiles():
                self._together(classes, pairs)
        for pair, (i, j) in compress(enumerate(combinations(range(len(members)), 2)), (~self.done).tolist()):
            self._alone(pair, i, j)

    def _alone(self, pair: int, i: int, j: int) -> None:
        y = np.zeros(len(self.C))
        y[self.members[i]], y[self.members[j]] = -1, 1
        rows = y.nonzero()[0]
        y, C, spent = y[rows], self.C[rows], int(self.steps[pair])
        places = np.where(y > 0, i, j - 1), rows  # a class skips itself in counting its rivals
        try:
            begun = (self.beta[places] / C, spent) if spent else None
            solution = self.training.solve(rows, partial(separate, y=y, C=C, rows=rows), begun)
        except NotSeparableError as error:
            if len(self.members) == 2:
                raise
            raise NotSeparableError(f"Classes {self.labels[i]!r} and {self.labels[j]!r}: {error}") from None
        self.beta[places], self.b[pair], self.steps[pair] = solution.beta, solution.b, self.training.effort.steps

    def _tiles(self) -> Iterator[tuple[Indices, Indices]]:
        """Sets of classes whose Gram matrix fits in the cache, and the small pairs to be solved on each."""
        most = isqrt(int(min(self.training.megabytes, 1e6) * 2**17))
        small = self.sizes <= min(SMALL, most // 4)
        counts = self.sizes * small
        small = small[self.first] & small[self.second]
        group = counts.cumsum() // (most + 1 if counts.sum() <= most else max(most // 2 - counts.max(), 1))
        for g, h in combinations_with_replacement(np.unique(group), 2):
            pairs = (small & (group[self.first] == g) & (group[self.second] == h)).nonzero()[0]
            if len(pairs) >= FEWEST_CLASSES:
                yield (
                    np.union1d(self.first[pairs], self.second[pairs]),
                    pairs[(-self.widths[pairs]).argsort(kind="stable")],
                )

    def _together(self, classes: Indices, pairs: Indices) -> None:
        """Solve these pairs, which come widest first. One that is not certified is left to be finished alone."""
        training, rows = self.training, np.concatenate([self.members[c] for c in classes])
        if not (gram := training.gram(rows)).definite or gram.single or gram.cache is None:
            return
        if len(rows) <= 64 * len(classes):  # nearly every point of a small class supports some pair
            gram.cache.fetch(np.arange(len(rows)))
        starts = np.zeros(len(self.members), dtype=np.intp)
        starts[classes] = self.sizes[classes].cumsum() - self.sizes[classes]
        while len(pairs):
            width = self.widths[pairs[0]]
            alike = np.count_nonzero(3 * self.widths[pairs] + 30 > 2 * width)
            batch, pairs = np.split(pairs, [min(alike, MOST_TOGETHER // (2 * width))])
            sides = np.column_stack([self.first[batch], self.second[batch]])
            # Each class is read as a run of the same width. Any neighbours that this takes in get y = 0.
            K = Shares(gram.cache, np.minimum(starts[sides], len(rows) - width), width)
            place = K.points.reshape(-1, 2, width) - starts[sides, None]
            y = (((0 <= place) & (place < self.sizes[sides, None])) * [[-1.0], [1.0]]).reshape(K.points.shape)
            points, most = rows[K.points], training.effort.limit
            beta, b, gap, steps = separate_together(gram, K, y, self.C[points], training.tol, most)

            at = np.flatnonzero(beta)
            i, j = sides[at // (2 * width)].T
            self.beta[np.where(y.take(at) > 0, i, j - 1), points.take(at)] = beta.take(at)
            self.b[batch], self.steps[batch], self.done[batch] = b, steps, ~np.isnan(gap)
            training.count(float(np.nansum(gap)), int(steps.sum()))
