"""Lesson 07: lifting, the features behind a kernel, and an SVM that never lifts."""

from math import comb

import numpy as np

from ..._language import commas, sentences, tr
from ...checker.homework.draws import Draws
from ...checker.homework.exact import exact, friendly, three_multipliers
from ...checker.homework.notation import (
    answer,
    both,
    classified,
    combination,
    equation,
    factor,
    given,
    points,
    show,
    surd,
    table,
    total,
)
from ...checker.homework.problem import Part, Problem, experiment


def lifting(draws: Draws) -> Problem:
    """Lifting a line to a parabola."""
    while True:
        x, side = draws.numbers(3, -5, 5), draws.sign()
        y, lifted = side * exact([1, -1, 1]), exact([(at, at**2) for at in x])
        # The one parabola with f = y at all three points.
        bend = 2 * side / ((x[1] - x[0]) * (x[2] - x[1]))
        w, b = bend * exact([-x[0] - x[2], 1]), side + bend * x[0] * x[2]
        if min(three_multipliers(lifted, y, w)) > 0 and friendly(w, parts=120):
            break
    new = exact(draws.choice([at for at in range(-6, 7) if at not in x and w @ [at, at**2] + b != 0]))
    f = w @ [new, new**2] + b
    equations = [f"${combination([*lifted[k], 1], ['w_1', 'w_2', 'b'])} = {show(y[k])}$" for k in range(3)]
    differences = [f"${combination(lifted[k] - lifted[1], ['w_1', 'w_2'])} = {show(2 * side)}$" for k in (0, 2)]
    return Problem(
        tr("Lifting"),
        tr("These points have one feature. We lift them with $φ(x) = (x, x²)$.") + points(x, y),
        [
            Part(
                tr("Why can no $f(x) = wx + b$ separate them? Write down the lifted points, and sketch them."),
                tr("Such an $f$ changes sign at most once, and the labels change twice."),
                table({"$φ(x)$": lifted}),
            ),
            Part(
                tr("With a hard margin in feature space, all three are support vectors. Find $w$ and $b$."),
                tr("Each lies on its margin, so $wᵀφ(x) + b = y$: {equations}.", equations=commas(equations)),
                tr("Subtract the second from the others: {differences}.", differences=both(differences)),
                tr("So $w = {w}$, and then $b = {b}$.", w=answer("w", w), b=answer("b", b)),
            ),
            Part(
                tr("Write $f$ as a function of $x$. Find $f(x)$ and the class of $x = {new}$.", new=given("new", new)),
                equation(f"f(x) = {combination([w[1], w[0], b], ['x²', 'x', ''])}"),
                classified(f"f({show(new)}) = {total([w[1] * new**2, w[0] * new, b])} = {answer('f', f)}", f),
            ),
        ],
    )


def hidden_features(draws: Draws) -> Problem:
    """The features of a quadratic kernel."""
    gamma, r, d, p = draws.integer(1, 3), draws.integer(1, 4), draws.integer(4, 12), draws.integer(3, 4)
    x, z = draws.turned([(1, 2), (1, 3)]), draws.turned([(1, 1), (1, 2)])
    weights = [gamma**2, 2 * gamma**2, gamma**2, 2 * gamma * r, 2 * gamma * r, r**2]
    products = ["x_1²z_1²", "x_1 x_2 z_1 z_2", "x_2²z_2²", "x_1 z_1", "x_2 z_2", ""]
    u, v = x * z
    terms = exact(weights) * [u**2, u * v, v**2, u, v, 1]
    return Problem(
        tr("The features behind a kernel"),
        tr(
            "In the plane, let $K(x, z) = (γ xᵀz + r)²$, with $γ = {gamma}$ and $r = {r}$.",
            gamma=given("γ", gamma),
            r=given("r", r),
        ),
        [
            Part(
                tr(
                    "Find the positive numbers $c_1$ to $c_6$ for which $K(x, z) = ⟨φ(x), φ(z)⟩$, where "
                    "$φ(x) = (c_1 x_1², c_2 x_1 x_2, c_3 x_2², c_4 x_1, c_5 x_2, c_6)$."
                ),
                equation(f"({combination([gamma, gamma, r], products[3:])})² = {combination(weights, products)}"),
                tr(
                    "Each coefficient is shared between $x$ and $z$, so take its root: $c = {c}$.",
                    c=answer("c", np.array([surd(weight) for weight in weights], dtype=object)),
                ),
            ),
            Part(
                tr(
                    "For $x = {x}$ and $z = {z}$, find $K(x, z)$ both ways: from the formula, and from the features.",
                    x=given("x", x),
                    z=given("z", z),
                ),
                tr(
                    "$xᵀz = {product}$, so $K = {bracket}² = {K}$.",
                    product=show(x @ z),
                    bracket=factor(gamma * (x @ z) + r),
                    K=answer("K", (gamma * (x @ z) + r) ** 2),
                ),
                tr(
                    "Feature by feature, ${terms} = {by_features}$.",
                    terms=total(terms),
                    by_features=answer("by features", sum(terms)),
                ),
            ),
            Part(
                tr(
                    "Now let the points have {d} features, and raise the bracket to the power {p}. "
                    "How many entries has $φ(x)$, counting the constant?",
                    d=given("d", d),
                    p=given("p", p),
                ),
                tr(
                    "There is one for each product of up to $p = {p}$ of the $d = {d}$ features. "
                    "That is $d + p$ choose $p$: ${working} = {count}$.",
                    p=p,
                    d=d,
                    working=f"({' × '.join(str(d + p - k) for k in range(p))})/{p}!",
                    count=answer("count", comb(d + p, p)),
                ),
            ),
        ],
    )


def never_lifting(draws: Draws) -> Problem:
    """A two-point kernel SVM."""
    while True:
        three, r = draws.points(3, -2, 2), draws.integer(1, 2)
        gram = (three @ three.T + r) ** 2
        X, new, K, towards = three[:2], three[2], gram[:2, :2], gram[2, :2]
        eta = K[0, 0] + K[1, 1] - 2 * K[0, 1]
        if friendly(alpha := 2 / eta, parts=200):
            y = draws.sign() * exact([1, -1])
            b = y[0] - alpha * y @ K[0]
            if f := alpha * y @ towards + b:
                break

    entries = [
        equation(f"K_{i + 1}{j + 1} = ({show(X[i] @ X[j])} + {r})² = {answer(f'K{i + 1}{j + 1}', K[i, j])}")
        for i, j in [(0, 0), (0, 1), (1, 1)]
    ]

    def terms(values: list[int]) -> str:
        return f"{show(alpha)} × ({total(y * values)})"

    return Problem(
        tr("An SVM that never lifts"),
        tr("Train a hard-margin SVM on two points, with $K(x, z) = (xᵀz + {r})²$.", r=given("r", r)) + points(X, y),
        [
            Part(
                tr("Find the Gram matrix."),
                *entries[:-1],
                sentences(entries[-1], tr("By symmetry, $K_21 = K_12$.")),
            ),
            Part(
                tr("Solve the dual, and find $b$."),
                tr(
                    "$Σα_i y_i = 0$ makes both multipliers the same, $α$. "
                    "Then $D = 2α − ½α²(K_11 − 2K_12 + K_22) = 2α − {half_eta}α²$, which is greatest at $α = {alpha}$.",
                    half_eta=show(eta / 2),
                    alpha=answer("α", alpha),
                ),
                tr(
                    "From point 1, $b = y_1 − Σα_i y_i K_i1 = {working} = {b}$.",
                    working=f"{show(y[0])} − {terms(K[0])}",
                    b=answer("b", b),
                ),
            ),
            Part(
                tr("Find $f(x)$ and the class of $x = {new}$.", new=given("new", new)),
                tr(
                    "Its kernel values with the two points are {first} and {second}.",
                    first=show(towards[0]),
                    second=show(towards[1]),
                ),
                classified(f"f(x) = {terms(towards)} + {factor(b)} = {answer('f', f)}", f),
            ),
        ],
    )


def moved_disc(draws: Draws) -> Problem:
    """A disc, moved off centre."""
    centre = [draws.sign() * draws.integer(7, 12) / 10 for _ in range(2)]
    report = tr("shift {shift}, r = {r}: {wrong} wrong", shift="{shift}", r="{r}", wrong="{wrong.sum()}")
    code = f"""
        X = rng.uniform(-2, 2, (100, 2))
        y = np.where(np.linalg.norm(X, axis=1) > 1.{draws.integer(3, 6)}, 1, -1)
        for shift in [0, 0], {centre}:
            for r in 0, 1:
                model = SVC(kernel="poly", degree=2, gamma=1, coef0=r, C=100)
                wrong = model.fit(X + shift, y).predict(X + shift) != y
                print(f"{report}")
    """
    return Problem(
        tr("Experiment: a disc, moved"),
        tr(
            "The circles fill a disc, and the triangles lie outside it. "
            "We try $(xᵀz + r)²$ before and after moving all the points."
        ),
        [
            Part(
                tr("Before you run it: which of the four models will do badly?"),
                tr(
                    "The one with $r = 0$ on the moved points. Its features all have degree 2, so $f(−x) = f(x)$, and "
                    "the moved disc does not have that symmetry."
                ),
            ),
            Part(
                tr("Run it, and write down the four counts."),
                tr("They are printed above. With a finite $C$, even the right shape may give up a point at the rim."),
            ),
            Part(
                tr(
                    "Write out the equation of a circle with centre $(c_1, c_2)$. "
                    "Which features does it need that $r = 0$ lacks?"
                ),
                tr("$x_1² + x_2² − 2c_1 x_1 − 2c_2 x_2$ is constant on it. So it needs plain $x_1$ and $x_2$."),
            ),
        ],
        code=experiment(draws, "from svmteach import SVC", code),
    )


PROBLEMS = lifting, hidden_features, never_lifting, moved_disc
