"""From whatever a reader passes as X and y, to the few columns and rows that a picture can show.

Whatever is left out on the way is put into a remark, which the picture then carries.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from .._arrays import Array
from .._language import commas, tr
from ..data.tables import Table

Features = Sequence[int | str] | int | str | None
Classes = Sequence[Any] | None
LARGEST = 1e100  # its square is still a float
MOST_CLASSES = 50  # more different labels than this are taken for measurements


class Columns:
    """An array, a data frame, a sparse matrix or a `Table`, read a column at a time."""

    cells: Any
    given: Any

    def __init__(self, X: Any) -> None:
        names = X.feature_names if isinstance(X, Table) else getattr(X, "columns", None)
        if isinstance(X, Table) and X.text:
            raise ValueError(tr("This table holds text, which has no two features to draw. Pass columns of numbers."))
        self.given = X.X if isinstance(X, Table) else X
        try:
            self.cells = sparse.csc_array(self.given) if sparse.issparse(self.given) else np.asarray(self.given)
        except ValueError as error:
            raise ValueError(tr("X must be a table of numbers whose rows all have the same length.")) from error
        if self.cells.ndim not in (1, 2):
            raise ValueError(
                tr(
                    "X must have a row for each point and a column for each feature, but its shape is {shape}. "
                    "To read a file, use svmteach.load_table.",
                    shape=self.cells.shape,
                )
            )
        if self.cells.ndim == 1:
            self.cells, names = self.cells[:, None], [X.name] if getattr(X, "name", None) else names
        self.height, self.width = self.cells.shape
        if not self.height or not self.width:
            raise ValueError(tr("X is empty. Give it at least one row and one column."))
        if names is None:
            names = [("x",), ("x₁", "x₂")][self.width - 1] if self.width <= 2 else range(self.width)
        self.names = [name if isinstance(name, str) else f"column {name}" for name in names]

    def numbers(self, k: int) -> Array | None:
        """Column k, with NaN for a gap. None if it holds something other than numbers."""
        return _numbers(self.cells[:, [k]].toarray()[:, 0] if sparse.issparse(self.cells) else self.cells[:, k])

    def choose(self, features: Features, count: int) -> list[int]:
        """The columns that were asked for, or else the first that vary. Those with only two values come last."""
        if features is None:
            if self.width <= count:
                return list(range(self.width))
            filled = np.diff(self.cells.indptr).nonzero()[0] if sparse.issparse(self.cells) else range(self.width)
            varied = ((int(k), column) for k in filled if (column := self.numbers(k)) is not None and spread(column))
            coarse = {k: len(np.unique(column)) <= 2 for k, column in islice(varied, 50)}
            return sorted(sorted(coarse, key=coarse.__getitem__)[:count]) or [0]
        chosen = [self._find(feature) for feature in np.ravel(np.array(features, dtype=object))]
        if not 0 < len(chosen) <= count or len(set(chosen)) < len(chosen):
            raise ValueError(
                tr("features must be one column, by name or number, such as features=0.")
                if count == 1
                else tr("features must be two different columns, by name or number, such as features=(0, 1).")
            )
        return chosen

    def _find(self, feature: Any) -> int:
        if isinstance(feature, int | np.integer) and -self.width <= feature < self.width:
            return int(feature) % self.width
        if feature in self.names:
            return self.names.index(feature)
        raise ValueError(
            tr(
                "X has no feature {feature}. Give a number from 0 to {last}, or a name: {names}.",
                feature=repr(feature),
                last=self.width - 1,
                names=_some(self.names),
            )
        )

    def take(self, columns: Sequence[int]) -> Array:
        return np.column_stack([_measurements(self.numbers(k), self.names[k]) for k in columns])


@dataclass(frozen=True)
class Rows:
    """Rows of the chosen columns, in the reader's units. Once there are `classes`, y holds a place in that list."""

    source: Columns
    columns: list[int]
    X: Array
    y: NDArray[Any]
    numbers: NDArray[np.intp]  # of these rows in the source
    remarks: tuple[str, ...] = ()
    classes: tuple[Any, ...] = ()
    table: Table | None = None
    target: str = "y"  # what y is called

    @property
    def names(self) -> list[str]:
        return [self.source.names[k] for k in self.columns]

    @property
    def class_names(self) -> list[str]:
        names = self.table.class_names(self.classes) if self.table and self.classes else self.classes
        return [name if isinstance(name, str) else _name_of(name, signed=-1 in self.classes) for name in names]

    @property
    def narrowed(self) -> list[str]:
        """The remark that columns were left out, if any were."""
        width, columns = self.source.width, tuple(self.columns)
        if len(columns) == width:
            return []
        if len(columns) == 1:
            return [
                tr(
                    "Only 1 of the {width:,} features is used: features={column}. Pass another to change it.",
                    width=width,
                    column=columns[0],
                )
            ]
        return [
            tr(
                "Only 2 of the {width:,} features are used: features={columns}. Pass others to change them.",
                width=width,
                columns=columns,
            )
        ]

    def only(self, kept: NDArray[Any], *remarks: str) -> Self:
        said = self.remarks + remarks
        return replace(self, X=self.X[kept], y=self.y[kept], numbers=self.numbers[kept], remarks=said)

    def measured(self) -> Self:
        """With a number for each y."""
        if (y := _numbers(self.y)) is None:
            raise ValueError(tr("Regression needs a number for each y. For classes, try explorers.playground(X, y)."))
        if (huge := np.abs(y) >= LARGEST).any():
            raise ValueError(tr("y is infinite or too large to draw in row {row}. Drop that row.", row=huge.argmax()))
        return replace(self, y=y)

    def classified(self, classes: Classes = None) -> Self:
        """With these classes, which must include every label; or with those in y, in sorted order."""
        if classes is None:
            classes = self.labels()
            if len(classes) < 2:
                raise ValueError(
                    tr(
                        "Every point has the label {label}, and a classifier needs two different labels. "
                        "Add points of another class, or try explorers.novelty(X).",
                        label=repr(classes[0]),
                    )
                )
        places = {label: k for k, label in enumerate(classes)}
        if strangers := [label for label in self.labels() if label not in places]:
            raise ValueError(
                tr(
                    "y holds {strangers}, but the classes are {classes}. Use the same labels.",
                    strangers=_some(strangers),
                    classes=_some(classes),
                )
            )
        return replace(self, y=np.array([places[label] for label in self.y.tolist()]), classes=tuple(classes))

    def like(self, other: Any) -> "Rows":
        """The same columns and classes of other points: a pair (X, y), or a `Table`."""
        if not isinstance(other, Table) and not (isinstance(other, tuple | list) and len(other) == 2):
            raise ValueError(tr("The held-out points must be a pair (X, y), or a table from load_table."))
        X, y = (other, None) if isinstance(other, Table) else other
        source = Columns(X)
        if source.width != self.source.width:
            raise ValueError(
                tr(
                    "The held-out points have {theirs} features, but X has {width}.",
                    theirs=source.width,
                    width=self.source.width,
                )
            )
        by_name = set(self.names) <= set(source.names)
        return read(X, y, self.names if by_name else self.columns).classified(self.classes)

    def labels(self) -> list[Any]:
        labels = sorted(set(self.y.tolist()), key=lambda label: (isinstance(label, str), label))
        fractions = len(labels) > 2 and any(isinstance(label, float) and label % 1 for label in labels)
        if fractions or len(labels) > MOST_CLASSES or (self.table and self.table.continuous):
            raise ValueError(
                tr(
                    "y has {count:,} different values, which look like measurements and not like classes. "
                    "Pass a class for each point, or try regression: explorers.tube(X, y).",
                    count=len(labels),
                )
            )
        return labels

    def two_of(self, pair: Classes) -> Self:
        """The rows of two classes, given by label or by name. By default they are the first two."""
        known = dict(zip(self.class_names, range(len(self.classes)), strict=True))
        known |= {label: k for k, label in enumerate(self.classes)}
        places = [0, 1] if pair is None else [known.get(label, -1) for label in np.ravel(np.array(pair, dtype=object))]
        if len(places) != 2 or len(set(places) - {-1}) != 2:
            offered = self.class_names if self.table else self.classes
            raise ValueError(
                tr(
                    "classes must be two different labels out of {offered}, but it is {pair}.",
                    offered=_some(offered),
                    pair=repr(pair),
                )
            )
        remark = tr(
            "Only 2 of the {count} classes are used. Pick others with classes=(…,\xa0…).", count=len(self.classes)
        )
        kept = self.only(np.isin(self.y, places), *[remark] * (len(self.classes) > 2))
        if not len(kept.X):
            raise ValueError(tr("No row belongs to either of the two classes. Pick others with classes=(…, …)."))
        return replace(kept, y=(kept.y == places[1]).astype(int), classes=tuple(self.classes[k] for k in places))

    def sample(self, most: int) -> Self:
        """These rows, or the same sample of them every time if there are too many."""
        if len(self.X) <= most:
            return self
        remark = (
            tr("This is a stratified sample: {most:,} of {count:,} rows.", most=most, count=len(self.X))
            if self.classes
            else tr("This is a random sample: {most:,} of {count:,} rows.", most=most, count=len(self.X))
        )
        return self.only(self.draw(most), remark)

    def draw(self, count: int) -> NDArray[np.bool_]:
        """Pick so many rows at random, with the classes in proportion and none left out."""
        strata, turn = self.y if self.classes else np.zeros(len(self.X)), np.empty(len(self.X))
        rng = np.random.default_rng(0)
        for stratum in np.unique(strata):
            members = np.flatnonzero(strata == stratum)
            turn[rng.permutation(members)] = np.arange(len(members)) / len(members)
        return np.isin(np.arange(len(turn)), np.argsort(turn, kind="stable")[:count])


def read(X: Any, y: ArrayLike | None, features: Features = None, count: int = 2, labelled: bool = True) -> Rows:
    """`count` columns of X at the most, and the rows that have no gap in them or in y. A `Table` brings its own y."""
    source, table = Columns(X), X if isinstance(X, Table) and y is None else None
    y = table.y if table else y
    if y is None and labelled:
        raise ValueError(tr("y is missing. Pass the points and a label for each: (X, y), or a table from load_table."))
    labels = np.asarray(y, dtype=object if isinstance(y, list) else None) if labelled else np.zeros(source.height)
    if labels.size != source.height or labels.size not in (*labels.shape, 1):  # a row or a column will do
        raise ValueError(
            tr(
                "y must hold one label for each of the {count:,} rows, but its shape is {shape}.",
                count=source.height,
                shape=labels.shape,
            )
        )
    labels, columns = labels.ravel(), source.choose(features, count)
    target = table.label if table else str(getattr(y, "name", None) or "y")
    rows = Rows(source, columns, source.take(columns), labels, np.arange(source.height), table=table, target=target)
    gaps = np.isnan(rows.X).any(axis=1) | _gaps(labels)
    if gaps.all():
        raise ValueError(
            tr("Every row has a missing value (NaN) in y or in {names}. Fill the gaps first.", names=_some(rows.names))
        )
    remarks = [tr("Rows left out for a missing value (NaN): {count:,}.", count=gaps.sum())] if gaps.any() else []
    return rows.only(~gaps, *remarks)


def spread(column: Array) -> float:
    """The standard deviation, or 0 where the values differ by rounding at the most."""
    known = column[np.abs(column) < LARGEST]
    return float(known.std()) if known.size and np.ptp(known) > max(1e-13 * np.abs(known).max(), 1 / LARGEST) else 0.0


def _gaps(cells: NDArray[Any]) -> NDArray[np.bool_]:
    if cells.dtype.kind != "O":
        return cells != cells
    # pandas' NA answers a comparison with NA.
    return np.array(
        [cell is None or not isinstance(same := cell == cell, bool | np.bool_) or not same for cell in cells]
    )


def _numbers(cells: NDArray[Any]) -> Array | None:
    if cells.dtype.kind in "cmMV":
        return None
    try:
        return (np.where(_gaps(cells), np.nan, cells) if cells.dtype.kind == "O" else cells).astype(np.float64)
    except (TypeError, ValueError):
        return None


def _measurements(column: Array | None, name: str) -> Array:
    if column is None:
        raise ValueError(
            tr(
                "The feature “{name}” holds something other than real numbers. Use another, or turn it into numbers.",
                name=name,
            )
        )
    if (huge := np.abs(column) >= LARGEST).any():
        raise ValueError(
            tr(
                "The feature “{name}” is infinite or too large to draw in row {row}. Drop that row.",
                name=name,
                row=huge.argmax(),
            )
        )
    return column


def _name_of(label: Any, signed: bool) -> str:
    if isinstance(label, bool | np.bool_) or not isinstance(label, int | float | np.number):
        return str(label)
    return tr("class {label}", label="+1" if signed and label == 1 else f"{label}".removesuffix(".0").replace("-", "−"))


def _some(things: Sequence[Any]) -> str:
    return commas([*map(repr, things[:8]), *["…"] * (len(things) > 8)])
