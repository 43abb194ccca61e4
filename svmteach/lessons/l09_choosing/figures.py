"""Lesson 09: what units do to a kernel, and the map of validation error."""

import numpy as np
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.preprocessing import StandardScaler

from ... import data
from ..._arrays import Array
from ..._language import tr, tr_as
from ...estimators import SVC
from ...live import LiveFigure, Share, Steering
from ...plots.artists import Field, Marks, Scatter, Strokes, rings
from ...plots.fitting import DrawnSVC, one_sided, refit
from ...plots.grid import score_grid
from ...plots.style import GREEN, PURPLE, View, chart, key, number, plane

__all__ = ["stretching", "validation_map"]


def stretching() -> LiveFigure:
    """Stretch one axis, as a change of unit would, and watch the model break."""
    X, y = data.penguins(features=["bill_length_mm", "body_mass_g"])
    X, X_held, y, y_held = train_test_split(StandardScaler().fit_transform(X), y, test_size=0.4, random_state=0)
    model, angle = SVC(warm_start=True), np.linspace(0, 2 * np.pi, 400)

    live = LiveFigure(
        tr("Penguins by bill length and body mass, and the oval within which the kernel sees a neighbour.")
    )
    ax = plane(
        live.figure.add_subplot(),
        View((-3.9, 3.9), (-2.9, 2.9)),
        names=(tr("bill length, in sd"), tr("body mass, in sd")),
    )
    Scatter(ax, 6, names=(tr("Adélie"), tr("Chinstrap"))).show(X, y)
    field, reach = Field(ax, margins=None), Strokes(ax, PURPLE, 2, label=tr("one bump's\nreach"))
    key(live, beside=True)
    stretch = live.log_slider("stretch", tr("stretch mass by"), 0.01, 100, 1)
    standardise = live.checkbox("standardise", tr("standardise first"))

    def update() -> None:
        unit = np.array([1, stretch.value])
        if standardise.value:  # centring would change no distance
            unit = unit / (X * unit).std(axis=0)
        gamma = 1 / (2 * (X * unit).var())  # what gamma="scale" means
        _, trouble = refit(model, X * unit, y, gamma=gamma)
        xs, ys, f = score_grid(lambda points: model.decision_function(points * unit), ax, nodes=70)
        field.show(xs, ys, f)
        radii = np.minimum(1 / (unit * np.sqrt(gamma)), 50)
        reach.show(radii * np.column_stack([np.cos(angle), np.sin(angle)]))
        readings = {
            tr("held-out error"): Share(np.mean(model.predict(X_held * unit) != y_held)),
            tr("always guessing ●"): Share(np.mean(y_held > 0)),
            tr("mass's share of ‖x − z‖²"): Share((X * unit).var(axis=0)[1] / (X * unit).var(axis=0).sum()),
        }
        live.report(readings, one_sided(f), warning=trouble)

    return live.start(update)


def _validation_errors(X: Array, y: Array, Cs: Array, gammas: Array) -> Array:
    """The five-fold error for each C (rows) and γ (columns). Along a column, each fit starts from the last."""
    mistakes = np.zeros((len(Cs), len(gammas)))
    for train, held in StratifiedKFold(5).split(X, y):
        scaler, model = StandardScaler().fit(X[train]), SVC(warm_start=True)
        seen, unseen = scaler.transform(X[train]), scaler.transform(X[held])
        for column, row in np.ndindex(len(gammas), len(Cs)):
            model.C, model.gamma = float(Cs[row]), float(gammas[column])
            mistakes[row, column] += np.sum(model.fit(seen, y[train]).predict(unseen) != y[held])
    return mistakes / len(y)


def validation_map() -> LiveFigure:
    """Click a cell of the map of cross-validation error, and see that model."""
    X, y = data.breast_cancer()
    X, _, y, _ = train_test_split(X[:, :2], y, train_size=150, stratify=y, random_state=0)
    log_Cs, log_gammas = np.arange(-1, 3.1, 0.5), np.arange(-2, 2.1, 0.5)
    errors = _validation_errors(X, y, 10**log_Cs, 10**log_gammas)
    X = StandardScaler().fit_transform(X)

    live = LiveFigure(
        tr("A map of validation error over γ and C, lowest on a diagonal, beside the chosen cell's model.")
    )
    left, right = live.figure.subplots(1, 2)
    chart(
        left, "γ", "C", tr("validation error, {least:.0%} (white) to {most:.0%}", least=errors.min(), most=errors.max())
    )
    edges = (-2.25, 2.25, -1.25, 3.25)
    shade = np.sqrt(errors - errors.min())  # the root shows the small differences near the bottom
    left.imshow(shade, "Greys", vmax=1.35 * shade.max(), origin="lower", extent=edges, interpolation="none")
    left.set_xticks(log_gammas[::2], map(number, 10 ** log_gammas[::2]))
    left.set_yticks(log_Cs[::2], map(number, 10 ** log_Cs[::2]))
    places = np.stack(np.meshgrid(log_gammas, log_Cs), axis=-1)
    Marks(left, "*", GREEN, 15, label=tr_as("error", "lowest"), zorder=5).show(places[errors == errors.min()])
    Marks(left, ".", GREEN, 10, label=tr("nearly as low")).show(places[errors < errors.min() + 0.0201])
    # Hollow, so that the cell's dot or star shows through, and edged with white for the dark cells.
    edge, grip = rings(left, 19, "_", "white", 4), rings(left, 19, tr_as("choice", "yours"), PURPLE, 2.4)
    plane(right, View((-2.3, 4.1), (-2.7, 3.7)), tr("that model"), (tr("radius, in sd"), tr("texture, in sd")))
    machine = DrawnSVC(right, 5.5, (tr("benign"), tr("malignant")))
    key(live, without=machine.model_lines)
    C, gamma = (
        live.log_slider("C", "C", 0.1, 1000, 10, per_decade=2),
        live.log_slider("gamma", "γ", 0.01, 100, 1, per_decade=2),
    )
    steering = Steering(live, left, gamma, C)

    def update() -> None:
        steering.sync()
        column, row = np.abs(log_gammas - steering.place[0]).argmin(), np.abs(log_Cs - steering.place[1]).argmin()
        edge.show(steering.place)
        grip.show(steering.place)
        machine.fit(X, y, C=C.value, gamma=gamma.value)
        readings = {
            tr("training error"): Share(machine.wrong(X, y).mean()),
            tr("validation error"): Share(errors[row, column]),
            tr("lowest on the map"): Share(errors.min()),
            tr("support vectors"): int(machine.optimum.support.sum()),
        }
        live.report(readings, one_sided(machine.grid[2]), warning=machine.trouble)

    return live.start(update)
