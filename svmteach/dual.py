"""The Lagrangian dual (lessons 04 and 05).

    maximise    D(α) = Σ αᵢ - ½ ΣΣ αᵢαⱼyᵢyⱼKᵢⱼ
    subject to  0 ≤ αᵢ ≤ C  and  Σ αᵢyᵢ = 0.

The points enter only through the Gram matrix K: X @ X.T, or any kernel's.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import qp
from ._arrays import Array, as_dual_problem, as_signs
from ._language import tr, tr_as
from .errors import NoOptimumError, NotSeparableError

__all__ = [
    "KKTReport",
    "duality_gap",
    "intercept",
    "kkt_report",
    "lagrangian",
    "objective",
    "qp_matrices",
    "solve",
    "wanted_intercepts",
    "weights",
]


def lagrangian(w: Array, b: float, alpha: Array, X: Array, y: Array) -> float:
    """ℒ = ½‖w‖² + Σ αᵢ(1 - yᵢf(xᵢ)), for the hard margin."""
    return float(np.dot(w, w) / 2 + np.dot(alpha, 1 - as_signs(y, len(X)) * (np.dot(X, w) + b)))


def objective(alpha: Array, K: Array, y: Array) -> float:
    """The dual objective D(α). For a feasible α it is a lower bound on the primal's optimum."""
    beta = _signed(alpha, y)
    return float(np.sum(alpha) - beta @ K @ beta / 2)


def qp_matrices(K: Array, y: Array, C: float = np.inf) -> tuple[Array, Array, Array, Array, Array, Array]:
    """P, q, G, h, A and c for `qp.solve`. It minimises, so the objective is -D(α)."""
    K, y = as_dual_problem(K, y, C)
    n = len(y)
    G, h = -np.eye(n), np.zeros(n)
    if np.isfinite(C):
        G, h = np.vstack([G, np.eye(n)]), np.r_[h, np.full(n, C)]
    return np.outer(y, y) * K, -np.ones(n), G, h, y[None, :], np.zeros(1)


def solve(K: Array, y: Array, C: float = np.inf) -> Array:
    """The best α, from a general QP solver. It stops just short of the bounds: expect 1e-12 for 0."""
    K, y = as_dual_problem(K, y, C)
    # The solver's tolerances are absolute, so centre K (Σαᵢyᵢ = 0 hides that from D) and give it size 1.
    K = K - K.mean(axis=0) - K.mean(axis=1)[:, None] + K.mean()
    size = float(np.abs(K).max()) or 1.0
    try:
        return np.clip(qp.solve(*qp_matrices(K / size, y, C * size)) / size, 0, C)
    except NoOptimumError:
        if np.isinf(C):
            raise NotSeparableError(
                "D(α) rises without limit: no plane separates the classes, or the gap between them is too thin for "
                "the QP solver. Use a finite C."
            ) from None
        raise ValueError("This C is too large for the QP solver. Scale your features, or lower C.") from None


def weights(alpha: Array, X: Array, y: Array) -> Array:
    """w = Σ αᵢyᵢxᵢ."""
    return _signed(alpha, y) @ X


def wanted_intercepts(alpha: Array, K: Array, y: Array) -> Array:
    """bᵢ = yᵢ - Σⱼ αⱼyⱼKᵢⱼ: the b that would put point i exactly on its margin."""
    return y - K @ _signed(alpha, y)


def intercept(alpha: Array, K: Array, y: Array) -> float:
    """The b that leaves the least total slack; where an interval does, its middle.

    At the optimum this is the bᵢ of any point with 0 < αᵢ < C. Sorting finds it without asking which points
    those are, which rounding makes hard to tell: the total slack has slope (number of bᵢ below b) - n₊.
    """
    wanted, n_plus = wanted_intercepts(alpha, K, y), np.count_nonzero(np.greater(y, 0))
    if not 0 < n_plus < len(y):
        raise ValueError("All the points have the same label. An intercept needs points of both classes.")
    return float(np.sort(wanted)[n_plus - 1 : n_plus + 1].mean())


def duality_gap(alpha: Array, K: Array, y: Array, C: float = np.inf) -> float:
    """Primal minus dual, for a feasible α. Neither is further than this from the optimum."""
    beta = _signed(alpha, y)
    rounding = 1e-6 * np.abs(beta).sum()
    if np.min(alpha) < -rounding or np.max(alpha) > C + rounding or abs(beta.sum()) > rounding:
        raise ValueError("This α is not feasible, so its gap proves nothing. It needs 0 ≤ αᵢ ≤ C and Σ αᵢyᵢ = 0.")
    norm_squared = beta @ K @ beta
    yf = y * (K @ beta + intercept(alpha, K, y))
    if np.isfinite(C):
        primal = norm_squared / 2 + C * np.maximum(0, 1 - yf).sum()
    else:  # only a feasible plane gives an upper bound, so rescale this one to m = 1
        primal = norm_squared / 2 / yf.min() ** 2 if yf.min() > 0 else np.inf
    return float(primal - objective(alpha, K, y))


@dataclass(frozen=True, repr=False)
class KKTReport:
    """For each point: α, yf(x), the case that α puts it in, and whether yf(x) is what that case requires."""

    alpha: Array
    yf: Array
    case: NDArray[np.str_]
    holds: NDArray[np.bool_]

    def __repr__(self) -> str:
        demands = {"α = 0": "yf ≥ 1", "free": "yf = 1", "α = C": "yf ≤ 1"}
        names = {"free": tr_as("a multiplier, in a column five wide", "free ")}
        verdicts = {True: tr_as("it holds", "yes"), False: tr_as("it holds", "NO")}
        rows = [
            f"{i:5} {alpha:z8.3f} {yf:z8.3f}   {names.get(case, case)}   {demands[case]}   {verdicts[holds]}"
            for i, (alpha, yf, case, holds) in enumerate(zip(self.alpha, self.yf, self.case, self.holds, strict=True))
        ]
        return "\n".join([tr("point        α       yf   case    needs    holds"), *rows])


def kkt_report(alpha: Array, b: float, K: Array, y: Array, C: float = np.inf, tol: float = 1e-4) -> KKTReport:
    """Check the KKT conditions point by point. A feasible α that passes at every point is optimal."""
    alpha = np.asarray(alpha, dtype=np.float64)
    yf = y * (K @ _signed(alpha, y) + b)
    near = tol * alpha.max()
    at_zero, at_C = alpha <= near, alpha >= C - near
    case = np.select([at_zero, at_C], ["α = 0", "α = C"], "free")
    holds = (at_C | (yf >= 1 - tol)) & (at_zero | (yf <= 1 + tol)) & (alpha >= -near) & (alpha <= C + near)
    return KKTReport(alpha, yf, case, holds)


def _signed(alpha: Array, y: Array) -> Array:
    """βᵢ = αᵢyᵢ."""
    if np.shape(alpha) != (len(y),):
        raise ValueError(f"alpha needs one entry for each of the {len(y)} labels, but its shape is {np.shape(alpha)}.")
    return alpha * as_signs(y, len(y))
