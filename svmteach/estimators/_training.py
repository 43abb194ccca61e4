"""One call of `fit`: the problems that it solves, what they leave for the next call, and what they prove."""

from collections.abc import Callable

import numpy as np

from .._arrays import Array
from ..solver.effort import Effort
from ..solver.gram import MOST_WHOLE, Gram
from ..solver.kernels import Kernel, Precomputed
from ..solver.points import Points
from ..solver.problem import Indices
from ..solver.starts import WarmStart
from ..solver.working_set import Solution
from ._warnings import doubts

Formulation = Callable[..., tuple[Solution, Array]]  # `separate`, `regress` or `enclose`, with its own data bound


class Training:
    """Solves one problem, or one for each pair of classes. `last` is the previous fit's `starts`; None starts cold."""

    def __init__(
        self, kernel: Kernel, points: Points, tol: float, effort: Effort, last: list[WarmStart] | None, megabytes: float
    ) -> None:
        self.kernel, self.points, self.tol, self.effort, self.megabytes = kernel, points, tol, effort, megabytes
        self.n = points.shape[0]
        self._marks = _marks(kernel, points)
        self._last, self._warm = iter(last or []), last is not None
        self.starts: list[WarmStart] = []
        self.gap = 0.0
        self.doubts: dict[type, Warning] = {}  # one of each kind: ten classes should not warn 45 times

    def start_cold(self) -> None:
        """Take nothing from the last fit, and leave nothing for the next."""
        self._last, self._warm = iter([]), False

    def gram(self, rows: Indices) -> Gram:
        return Gram(self.kernel, self._chosen(rows), self.megabytes)

    def solve(self, rows: Indices, formulation: Formulation, begun: tuple[Array, int] | None = None) -> Solution:
        """Solve one problem on the given rows. If it was `begun` elsewhere, that is its fill and its steps so far."""
        last, marks = next(self._last, None), self._marks[rows]
        known = last.gram if last and last.gram and last.gram.matches(self.kernel, self._chosen(rows)) else None
        gram = known or self.gram(rows)
        guess, spent = begun or (last.fill_for(marks) if last else None, 0)
        self.effort.renew(spent)
        solution, fill = formulation(gram=gram, fill=guess, tol=self.tol, effort=self.effort)

        self.starts.append(WarmStart(fill, marks, gram if self._warm and self.n <= MOST_WHOLE else None))
        self.gap += float(solution.gap) if gram.definite else np.nan
        for doubt in doubts(solution, gram, self.effort.steps):
            self.doubts.setdefault(type(doubt), doubt)
        return solution

    def count(self, gap: float, steps: int) -> None:
        """Add the gap and the steps of problems that were solved elsewhere."""
        self.gap += gap
        self.effort.renew()
        self.effort.count(steps)

    def _chosen(self, rows: Indices) -> Points:
        return self.points if len(rows) == self.n and (rows[1:] > rows[:-1]).all() else self.points[rows]


def _marks(kernel: Kernel, points: Points) -> Array:
    """A number for each point, by which a warm start tells where points have come or gone."""
    if isinstance(kernel, Precomputed):
        return kernel.diagonal(points)
    return points.dot(np.ones(points.shape[1])) if points.ndim == 2 and points.dtype == float else np.zeros(len(points))
