"""Any fitted model, ours or scikit-learn's, as it looks over the two features of a picture."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray
from scipy import sparse
from scipy.ndimage import gaussian_filter
from sklearn.base import is_regressor
from sklearn.metrics import pairwise_distances_argmin_min
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from .._arrays import Array
from .._language import tr, tr_later
from ..estimators import SVC
from .artists import Field, Region, Strokes, contours_of
from .grid import score_grid
from .own_data import Rows
from .style import INK, MANY_CLASSES, tint

MOST_FEATURES = 2000
HINGES = "hinge", "squared_hinge"
SLICE = tr_later(
    "The model takes {width:,} features. This is the slice along features={columns}, with the others at their medians, "
    "so a point may be predicted rightly and still lie on the wrong colour."
)


def classified_for(models: Iterable[Any], rows: Rows) -> Rows:
    """The rows with the models' classes, of which y may lack some. Two other labels are matched in sorted order."""
    known = {tuple(_classes_of(model)) for model in models}
    if not known:
        raise ValueError(tr("There is no model to draw. Pass a fitted one, or a dict from titles to models."))
    if max(map(len, known)) > 2 and len(known) > 1:
        raise ValueError(tr("These models do not all have the same classes. Draw each in a picture of its own."))
    classes, labels = max(known, key=len), rows.labels()
    if len(classes) <= 2 and len(labels) > 2:
        raise ValueError(
            tr("The model tells two classes apart, but y has {count}. Pass the rows of those two.", count=len(labels))
        )
    return rows.classified(classes if len(classes) > 2 or set(labels) <= set(classes) else None)


def _classes_of(model: Any) -> list[Any]:
    """The classes that it knows, which is none for a pair (w, b) or a function. Refuses what cannot be drawn."""
    if not hasattr(model, "fit"):
        if not callable(model) and not (isinstance(model, tuple | list) and len(model) == 2 and np.size(model[1]) == 1):
            raise TypeError(tr("A model must be a fitted classifier, a pair (w, b) or a decision function."))
        return []
    check_is_fitted(model)
    if is_regressor(model):
        raise ValueError(tr("This model predicts numbers, so it has no decision boundary. Try explorers.tube(X, y)."))
    return list(np.asarray(getattr(model, "classes_", [])).tolist())


class Seen:
    """A model over the plane of these rows. It takes the columns that were `chosen`, or all of X and is `sliced`."""

    def __init__(self, model: Any, rows: Rows, chosen: bool) -> None:
        self._model, self._rows, source = model, rows, rows.source
        takes = np.size(model[0]) if isinstance(model, tuple | list) else getattr(model, "n_features_in_", source.width)
        if takes != source.width and not (chosen and takes == len(rows.columns)):
            raise ValueError(
                tr(
                    "The model takes {takes:,} features, but X has {width:,}. "
                    "Pass the columns that it was fitted to, or name them with features=(…, …).",
                    takes=takes,
                    width=source.width,
                )
            )
        if takes > MOST_FEATURES:
            raise ValueError(
                tr(
                    "A picture is no guide to {takes:,} features. Fit a model to two of them, and draw that.",
                    takes=takes,
                )
            )
        self.sliced = takes > len(rows.columns)
        self._columns = list(range(takes)) if self.sliced else rows.columns
        cells = source.cells[rows.numbers][:, self._columns]
        self._cells = cells.toarray() if sparse.issparse(cells) else cells

    def draw(self, ax: Axes, margins: bool) -> None:
        model = self._model
        if hasattr(model, "fit") and (len(self._rows.classes) > 2 or not hasattr(model, "decision_function")):
            self._draw_regions(ax)
            return
        field = Field(ax, "" if margins and self._has_margins() else None)
        if isinstance(model, SVC) and self._cells.shape[1] == 2 and not hasattr(model, "feature_names_in_"):
            field.show(*score_grid(model, ax))
        elif isinstance(model, tuple | list):
            corners = np.array(ax.get_xlim()), np.array(ax.get_ylim())
            f = self._inputs(np.stack(np.meshgrid(*corners), axis=-1).reshape(-1, 2)) @ np.ravel(model[0]) + model[1]
            field.show(*corners, f.reshape(2, 2).astype(float))
        else:
            f = getattr(model, "decision_function", model)
            field.show(*score_grid(lambda places: f(self._inputs(places)), ax, self._nodes))

    def support(self) -> NDArray[np.bool_]:
        """Which rows are its support vectors. They are found by value, since X need not be what it was fitted to."""
        last, steps = _unwrapped(self._model)
        vectors = getattr(last, "support_vectors_", np.empty((0, 0)))
        if not vectors.shape[0]:
            return np.zeros(len(self._cells), dtype=bool)
        points = self._named(self._cells)
        for step in steps:
            points = step.transform(points)
        points = points if sparse.issparse(points) else np.asarray(points, dtype=float)
        _, distances = pairwise_distances_argmin_min(points, vectors, metric="manhattan")
        return np.asarray(distances <= 1e-12 * abs(vectors).max() * vectors.shape[1])

    @property
    def _nodes(self) -> int:
        return 150 if self._cells.shape[1] < 100 else 60

    def _draw_regions(self, ax: Axes) -> None:
        def winners(places: Array) -> Array:
            return (self._model.predict(self._inputs(places))[:, None] == self._model.classes_).argmax(axis=1)

        xs, ys, winner = score_grid(winners, ax, self._nodes * 5 // 3)
        # Blurred by one node, so that an edge is a line and not a staircase.
        shares = np.array([gaussian_filter(1.0 * (winner == k), 1) for k in range(len(self._model.classes_))])
        edges: list[Any] = []
        for k, (_, colour) in enumerate(MANY_CLASSES[: len(shares)]):
            contours = contours_of(xs, ys, shares[k] - np.delete(shares, k, axis=0).max(axis=0))
            Region(ax, tint(colour)).show(contours)
            edges += contours.lines(0)
        Strokes(ax, INK, 1.4, label=tr("decision boundary")).show(*edges)

    def _has_margins(self) -> bool:
        """f = ±1 means nothing to a classifier that is no SVM."""
        last, _ = _unwrapped(self._model)
        return not hasattr(last, "fit") or hasattr(last, "support_") or getattr(last, "loss", "") in HINGES

    def _inputs(self, places: Array) -> Any:
        """What the model takes at these places in the picture."""
        shown = len(self._rows.columns)
        if not self.sliced:
            return self._named(places[:, :shown])
        typical = [self._typical(k) for k in self._columns]
        cells = np.tile(np.array(typical, dtype=object if self._cells.dtype == object else float), (len(places), 1))
        cells[:, self._rows.columns] = places[:, :shown]
        return self._named(cells)

    def _typical(self, k: int) -> Any:
        """The median of a column, or its commonest value if it holds no numbers."""
        numbers = self._rows.source.numbers(k)
        return Counter(self._cells[:, k]).most_common(1)[0][0] if numbers is None else np.nanmedian(numbers)

    def _named(self, cells: NDArray[Any]) -> Any:
        """A data frame, for a model that was fitted to one."""
        frame = self._rows.source.given
        if not (hasattr(self._model, "feature_names_in_") and hasattr(frame, "columns")):
            return cells
        return type(frame)({frame.columns[k]: list(column) for k, column in zip(self._columns, cells.T, strict=True)})


def _unwrapped(model: Any) -> tuple[Any, list[Any]]:
    """The classifier at the end of any searches and pipelines, and the steps that lead to it."""
    if hasattr(model, "best_estimator_"):
        return _unwrapped(model.best_estimator_)
    if not isinstance(model, Pipeline):
        return model, []
    last, steps = _unwrapped(model[-1])
    return last, [*(step for _, step in model.steps[:-1] if hasattr(step, "transform")), *steps]
