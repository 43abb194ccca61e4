"""Lesson 00: the playground."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ... import data
from ..._arrays import Array
from ..._language import tr, tr_as, tr_later
from ...live import LiveFigure, log_stops, trusted
from ...plots.fitting import DrawnSVC, one_sided
from ...plots.own_data import Classes, Features
from ...plots.scenes import Scene, own_scene, rounded
from ...plots.style import TOY, key

__all__ = ["playground"]

KERNELS = {
    "rbf": tr_later("Gaussian"),
    "linear": tr_later("linear"),
    "poly": tr_later("polynomial"),
    "laplacian": tr_later("Laplacian"),
    "sigmoid": tr_later("sigmoid"),
}
POLYNOMIAL = 2.4  # γ‖x‖² in the view's far corner. With more, degree 8 and the largest C would exhaust float64
PENGUINS = tr_later("Real birds: ● Adélie and ▲ Chinstrap. Measured by Kristen Gorman and Palmer Station LTER.")
SIGMOID = tr_later(
    "The sigmoid is no true kernel (lesson 08), so this solution may not be the best one. C stops at 100."
)


def _penguins() -> tuple[Array, Array]:
    X, y = data.penguins()
    return (X - X.mean(axis=0)) / (1.6 * X.std(axis=0)), y


class Source(NamedTuple):
    name: str
    load: Callable[[], tuple[Array, Array]]
    axes: tuple[str, str] = "x₁", "x₂"
    note: str = ""


SOURCES = {
    "moons": Source(tr_later("moons"), data.moons),
    "blobs": Source(tr_later("blobs"), data.blobs),
    "rings": Source(tr_later("rings"), data.rings),
    "xor": Source(tr_later("XOR"), data.xor),
    "spirals": Source(tr_later("spirals"), data.spirals),
    "penguins": Source(
        tr_later("penguins"), _penguins, (tr_later("bill length, rescaled"), tr_later("bill depth, rescaled")), PENGUINS
    ),
    "few": Source(tr_later("a few points"), lambda: data.blobs(10)),
}


def playground(
    X: Any = None,
    y: ArrayLike | None = None,
    features: Features = None,
    classes: Classes = None,
    scale: bool | None = None,
) -> LiveFigure:
    """An SVM to play with: C, γ, the kernel, the data set, and points to drag, add and remove.

    Pass X and y to see your own points. `features` and `classes` pick two of several, and `scale` standardises.
    """
    scene = own_scene(X, y, features, classes, scale) or Scene(*data.moons())
    live = scene.figure(tr("Two interlocking moons of points, and an SVM's curved decision boundary between them."))
    ax = scene.plane(live.figure.add_subplot(), TOY)
    machine = DrawnSVC(ax, scene.size(6), scene.classes)
    key(live, beside=True)
    # Distances enter the linear kernel's C and the Laplacian's γ in other powers than they do the Gaussian's.
    Cs = {"linear": _holding(1, 0.01 * scene.per_area, 10_000 * scene.per_area), "sigmoid": (0.01, 100)}
    low, high, opening = scene.gammas()
    gammas = {"laplacian": _holding(opening, *rounded(scene.per_area**0.5) * np.array([0.01, 100]))}
    corner = np.abs(ax.viewLim.get_points()).max(axis=0)
    polynomial = {"gamma": float(f"{POLYNOMIAL / (corner @ corner):.1g}"), "coef0": 1.0}

    def choose_kernel() -> None:
        gamma.enabled, degree.enabled = kernel.value not in {"linear", "poly"}, kernel.value == "poly"
        C.offer(log_stops(*Cs.get(kernel.value, (0.01, 10_000))))
        gamma.offer(log_stops(*gammas.get(kernel.value, (low, high))))

    def choose_data() -> None:
        chosen = SOURCES[live["data"].value]
        points.replace(*chosen.load())
        ax.set(xlabel=tr(chosen.axes[0]), ylabel=tr(chosen.axes[1]))

    C = live.log_slider("C", "C", 0.01, 10_000, 1)
    gamma = live.log_slider("gamma", "γ", low, high, opening)
    degree = live.slider("degree", tr("degree"), 1, 8, 3)
    kernel = live.menu("kernel", tr("kernel"), {key: tr(name) for key, name in KERNELS.items()}, choose_kernel)
    if not scene.own:
        live.menu("data", tr("data"), {key: tr(source.name) for key, source in SOURCES.items()}, choose_data)
    points = live.drag([ax], scene.X, scene.y, adds=scene.adds)
    choose_kernel()

    def update() -> None:
        X, y = points.X, points.y
        # The sigmoid has many optima, and neither the last fit nor a slider's last digit may choose among them.
        machine.model.warm_start = kernel.value != "sigmoid"
        shape = polynomial if kernel.value == "poly" else {"gamma": trusted(gamma.value), "coef0": 0.0}
        fitted = machine.fit(X, y, C=trusted(C.value), kernel=kernel.value, degree=degree.value, **shape)
        readings = {
            tr_as("how many", "points"): len(y),
            tr("support vectors"): int(machine.optimum.support.sum()) if fitted else None,
            tr("on the wrong side"): int(machine.wrong(X, y).sum()) if fitted else None,
        }
        trouble = tr(SIGMOID) if fitted and kernel.value == "sigmoid" else machine.trouble
        if scene.own:
            note = tr("This polynomial has γ = {gamma:g} and r = 1.", **shape) if kernel.value == "poly" else ""
        else:
            note = tr(SOURCES[live["data"].value].note)
        live.report(readings, note, warning=trouble or one_sided(machine.grid[2]))

    return live.start(update)


def _holding(opening: float, low: float, high: float) -> tuple[float, float]:
    """A slider's range, stretched to its opening value so that Reset can reach it."""
    return min(low, opening), max(high, opening)
