"""The support vector classifier."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.base import ClassifierMixin, clone
from sklearn.exceptions import NotFittedError
from sklearn.utils.metaestimators import available_if

from .._arrays import Array
from ..kernels import Kernel
from ..solver.points import Points, dense
from . import _inputs
from ._machine import Machine, Term
from ._pairs import Pairs
from ._points import read_points
from ._probability import Seed, calibrate
from ._votes import contests, tally

MOST_VALUES = 2**22  # values of f held at once while voting: 32 MB


class SVC(ClassifierMixin, Machine):
    """A support vector classifier that certifies its answer. Shapes and signs are those of scikit-learn's SVC.

    With k > 2 classes it fits a machine for each pair of them, and the machines vote.

    Parameters
    ----------
    C : the penalty on slack. `np.inf` is the hard margin, and raises `NotSeparableError` if there is none.
    kernel : "linear", "poly", "rbf", "laplacian", "sigmoid", "precomputed", or a function of two tables of points.
        A function may also take two lists of any objects, such as strings.
    degree, gamma, coef0 : the kernel's p, γ and r. γ may be "scale", 1/(d · X.var()), or "auto", 1/d.
    tol : how far the KKT conditions may be violated, in units of f.
    class_weight : factors on C, as a dict from label to weight, or "balanced".
    warm_start : start from the last fit, whatever has changed since. It gives the same f, and sooner.
        With five classes or more it has no effect: the pairs are then solved together.
    max_iter : the most steps to take for each pair; -1 means 50,000 + 100n.
    verbose : show progress always (True), never (False), or once a fit has taken two seconds (None).
    decision_function_shape : with k > 2, a column for each class ("ovr") or for each pair ("ovo").
    break_ties : give a tied vote to the class with the most confidence, not to the first.
    probability : also fit `predict_proba`, by Platt scaling on five folds. That takes about five times as long.
    random_state : the seed for those folds. Nothing else is random.
    shrinking : accepted as in scikit-learn, and has no effect.
    cache_size : the megabytes in which to keep kernel values. A larger problem is solved a piece at a time.

    Attributes
    ----------
    alpha_ : α for every training point, exactly 0 or exactly C at the bounds. With k > 2 it has k - 1 rows,
        one for each rival of the point's class, as dual_coef_ has.
    duality_gap_ : primal minus dual, summed over the pairs. It is NaN for an indefinite Gram matrix.
    converged_ : whether the answer is certified. If it is not, `fit` has warned why.
    doubts_ : those warnings, as a tuple with at most one of each kind. It is empty if the answer is certified.
    classes_ : the labels in sorted order. Of two, f is positive for the second; with more, for each pair's first.
    support_, support_vectors_, n_support_ : the points with α > 0, class by class.
    dual_coef_, intercept_, coef_ : αy of those points, b, and for the linear kernel w.
    class_weight_, n_iter_ : the factor on C for each class, and the number of steps taken for each pair.
    fit_status_, shape_fit_ : 0 if the answer is certified and 1 if not, and the shape of the training X.
    """

    probability: bool = False  # these values serve a model that was pickled before it had such parameters
    random_state: Seed = None

    def __init__(
        self,
        C: float = 1.0,
        kernel: str | Kernel = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        tol: float = 1e-6,
        class_weight: dict[Any, float] | str | None = None,
        warm_start: bool = False,
        max_iter: int = -1,
        verbose: bool | None = None,
        decision_function_shape: str = "ovr",
        break_ties: bool = False,
        *,
        probability: bool = False,
        random_state: Seed = None,
        shrinking: bool = True,
        cache_size: float = 200,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.tol = tol
        self.class_weight = class_weight
        self.warm_start = warm_start
        self.max_iter = max_iter
        self.verbose = verbose
        self.decision_function_shape = decision_function_shape
        self.break_ties = break_ties
        self.probability = probability
        self.random_state = random_state
        self.shrinking = shrinking
        self.cache_size = cache_size

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Find the boundaries. A point's weight multiplies its C, and a weight of 0 is the same as leaving it out."""
        return self.fit_quietly(X, y, sample_weight)._warn()

    def fit_quietly(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Internal: fit, and leave `doubts_` for the caller to report."""
        self._forget()
        C = _inputs.positive("C", self.C, "Try C=1, or C=np.inf for the hard margin.", or_infinite=True)
        if self.decision_function_shape not in ("ovr", "ovo"):
            raise ValueError(f"decision_function_shape must be 'ovr' or 'ovo', not {self.decision_function_shape!r}.")
        points = read_points(self, X, training=True)
        classes, codes = _inputs.read_classes(y, points.shape[0])
        class_weight = _inputs.read_class_weight(self.class_weight, classes, codes)
        weights = _inputs.read_sample_weight(sample_weight, points.shape[0])
        present = np.bincount(codes, weights).nonzero()[0]
        if len(present) == 1:
            raise ValueError("Only one class has any sample weight. Give a positive weight to points of two classes.")
        counted = codes if sample_weight is None else np.where(weights > 0, codes, -1)
        members = [(counted == code).nonzero()[0] for code in present.tolist()]

        with self._training(points, weights) as training:
            pairs = Pairs(training, members, C * class_weight[codes] * weights, classes[present].tolist())
        beta, b, self.n_iter_ = pairs.beta, pairs.b, pairs.steps

        self.classes_, self.class_weight_ = classes[present], class_weight[present]
        self.alpha_ = np.abs(beta[0] if len(present) == 2 else beta)
        supports = self.alpha_ if len(present) == 2 else self.alpha_.max(axis=0)
        by_class = [rows[supports[rows].nonzero()] for rows in members]
        self.n_support_ = np.array([len(rows) for rows in by_class], dtype=np.int32)
        support = np.concatenate(by_class)
        if len(present) > 2:  # scikit-learn keeps LIBSVM's sign here, and reverses it for two classes
            beta, b = -beta, -b
        self._calibration = None
        if self._wants_probability():
            fold = clone(self).set_params(probability=False, warm_start=False, decision_function_shape="ovr")
            self._calibration = calibrate(fold, points, codes, weights, class_weight, self.random_state)
        self._keep(training, support, beta.take(support, axis=1), b)
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """f(x) for each row. With k > 2, each class's votes plus a confidence within ±⅓, or for "ovo" each pair's f."""
        points = self._read(X)
        return self._f(points) if self.decision_function_shape == "ovo" else self._by_class(points)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class of each row."""
        values = self._by_class(self._read(X))
        if len(self.classes_) == 2:
            return self.classes_[(values > 0).astype(np.intp)]
        return self.classes_[(values if self.break_ties else values.round()).argmax(axis=1)]

    def _wants_probability(self) -> bool:
        return bool(self.probability) and self.probability != "deprecated"  # scikit-learn's own default

    def _offers_probability(self) -> bool:
        if not self._wants_probability():
            raise AttributeError("An SVM gives no probabilities unless it is fitted with probability=True.")
        return True

    @available_if(_offers_probability)
    def predict_proba(self, X: ArrayLike) -> Array:
        """Each class's probability for each row. Near a boundary, the likeliest class may not be `predict`'s."""
        points = self._read(X)
        if (calibration := getattr(self, "_calibration", None)) is None:
            raise NotFittedError("This SVC was fitted with probability=False. Call fit again.")
        return calibration.predict_proba(self._by_class(points).reshape(points.shape[0], -1))

    @available_if(_offers_probability)
    def predict_log_proba(self, X: ArrayLike) -> Array:
        """The logarithm of `predict_proba`."""
        return np.log(self.predict_proba(X))

    def _by_class(self, X: Points) -> Array:
        if len(self.classes_) == 2:
            return self._f(X)
        height = MOST_VALUES // len(self.intercept_)
        blocks = (X[i : i + height] for i in range(0, X.shape[0], height))
        return np.concatenate([tally(self._f(block), len(self.classes_)) for block in blocks])

    def _sum(self, term: Term, height: int) -> Array:
        """With k > 2, a column for each pair. Each class's support vectors serve all its pairs at once."""
        if len(self.classes_) == 2:
            return super()._sum(term, height)
        total, ends = np.zeros((height, len(self._b)), order="F"), self.n_support_.cumsum()
        beta = dense(self.dual_coef_)
        for c, pairs in enumerate(contests(len(self.classes_))):
            part = slice(ends[c] - self.n_support_[c], ends[c])
            total[:, pairs] += term(part, beta[:, part].T)
        return total

    def _beta_by_machine(self) -> Points:
        if len(self.classes_) == 2:
            return self.dual_coef_
        beta = dense(self.dual_coef_)
        rival, vector = beta.nonzero()
        pair = contests(len(self.classes_)).repeat(self.n_support_, axis=0)[vector, rival]
        return sparse.csr_matrix((beta[rival, vector], (pair, vector)), shape=(len(self._b), beta.shape[1]))
