"""What most live figures share: an SVM that is fitted again on every frame, and drawn."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from .._arrays import Array
from .._language import tr, tr_as
from ..errors import NotSeparableError
from ..estimators import SVC, SVR, OneClassSVM
from .artists import Field, Scatter, rings
from .grid import score_grid
from .optimum import TOLERANCE, Optimum


class _Inseparable(str):
    """The message that there is no hard margin. Code knows it by its type."""


def one_sided(f: Array) -> str:
    """Why a grid of values of f shows no decision boundary, or nothing if it shows one."""
    return (
        "" if np.ptp(np.sign(f.round(6))) else tr("The whole view goes to one class, so it has no decision boundary.")
    )


def refit(model: SVC | SVR | OneClassSVM, X: Array, y: ArrayLike | None, **params: Any) -> tuple[bool, str]:
    """Fit, and return whether there is a model to draw, and anything that the learner should be told."""
    if isinstance(model, SVC) and len(np.unique(np.asarray(y))) < 2:
        return False, tr("A decision boundary needs points of both classes. Add some, or press Reset.")
    if len(X) == 0:
        return False, tr("There are no points. Add some, or press Reset.")
    try:
        # Catching warnings would change them for the whole process, and a callback may run beside a learner's cell.
        model.set_params(tol=TOLERANCE, **params).fit_quietly(X, y)  # type: ignore[arg-type]  # only one class has no y
    except NotSeparableError:
        return False, _Inseparable(
            tr("No line separates these points, so there is no hard margin. Drag the stray point back.")
        )
    except ValueError as error:  # such as a margin too thin to compute
        return False, _quoted(error)
    return True, _quoted(model.doubts_[0]) if model.doubts_ else ""


def _quoted(reason: Exception) -> str:
    return tr_as("introduces the solver's words, which are English", "{reason}", reason=reason)


def width_of(w: Array, X: Array) -> float | None:
    """2/‖w‖, or None where w is too short to tell these points apart, and there is no band."""
    length = float(np.linalg.norm(w))
    return 2 / length if length * np.ptp(X, axis=0).max() > 1e-7 else None


class DrawnSVC:
    """Points, decision boundary, margins and ringed support vectors. After `fit`, `trouble` says what is amiss."""

    def __init__(self, ax: Axes, size: float = 8.5, names: Sequence[str] = (), **params: Any) -> None:
        self.model = SVC(warm_start=True, verbose=False, **params)
        self.trouble = ""
        self.ax = ax
        self._scatter = Scatter(ax, size, names)
        self._field = Field(ax)
        self._rings = rings(ax, 1.85 * size, width=size / 8)
        self.model_lines = [*self._field.lines, self._rings.line]

    def fit(self, X: Array, y: Array, **params: Any) -> bool:
        self._scatter.show(X, y)
        fitted, self.trouble = refit(self.model, X, y, **params)
        if fitted:
            self.optimum, self._X = Optimum(self.model, X, y), X
            xs, ys, f = score_grid(self.model, self.ax)
            self.grid = xs, ys, self.optimum.zeroed(f)
            self._field.show(*self.grid)
            self._rings.show(X[self.optimum.support])
        else:
            self._field.hide()
            self._rings.show()
        return fitted

    @property
    def inseparable(self) -> bool:
        return isinstance(self.trouble, _Inseparable)

    @property
    def plane(self) -> tuple[Array, float]:
        """w and b, under the linear kernel."""
        return self.model.coef_[0], float(self.model.intercept_[0])

    @property
    def width(self) -> float | None:
        return width_of(self.plane[0], self._X)

    def wrong(self, X: Array, y: Array) -> NDArray[np.bool_]:
        """Which of these points the model gets wrong. As in `predict`, f = 0 means class −1."""
        return ((self.optimum.f if X is self._X else self.optimum.f_at(X)) > 0) != (y > 0)
