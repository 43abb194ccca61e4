"""Lesson 15: the KKT conditions with an equality, a duality gap, and the nearest points of two hulls."""

from itertools import combinations

from ..._language import tr
from ...checker.homework.draws import Draws
from ...checker.homework.exact import exact, friendly, numbered
from ...checker.homework.notation import answer, combination, equation, factor, given, points, root, show, table
from ...checker.homework.problem import Part, Problem, experiment
from ...checker.homework.sketch import Sketch
from ..bands import held_by_three


def both_kinds(draws: Draws) -> Problem:
    """KKT with an equality and an inequality."""
    a, beta_0 = draws.turned([(1, 1), (1, 2), (1, 3), (2, 2)]), exact(draws.sign() * draws.integer(1, 3))
    c, free = -beta_0 * (a @ a), -beta_0 * a
    t = free[0] + abs(a[1]) * draws.integer(1, 3)
    z = exact([t, (c - a[0] * t) / a[1]])
    beta = -z[1] / a[1]
    alpha, best = t + beta * a[0], z @ z / 2
    first, second = combination([1, -a[0]], "αβ"), combination([-a[1]], "β")
    return Problem(
        tr("Both kinds of constraint"),
        tr(
            "Minimise $½‖z‖²$ over the plane, subject to $z_1 ≥ {t}$ and $aᵀz = {c}$, where $a = {a}$.",
            t=given("t", t),
            c=given("c", c),
            a=given("a", a),
        ),
        [
            Part(
                tr(
                    "Use the Lagrangian $ℒ = ½‖z‖² + α({t} − z_1) + β(aᵀz − {c})$. Write down the KKT conditions. "
                    "Why are they both necessary and sufficient here?",
                    t=show(t),
                    c=factor(c),
                ),
                tr(
                    "Stationarity: $z_1 = {first}$ and $z_2 = {second}$. "
                    "Also the two constraints, $α ≥ 0$, and $α({t} − z_1) = 0$.",
                    first=first,
                    second=second,
                    t=show(t),
                ),
                tr(
                    "The problem is convex, so they are sufficient. "
                    "Its constraints are affine and can be met, so Slater's condition holds, and they are necessary."
                ),
            ),
            Part(
                tr("Try $α = 0$. What are $β$ and $z$, and which condition fails?"),
                tr(
                    "Then $z = −βa$, so the equality gives $−{square}β = {c}$. "
                    "So $β = {first_beta}$ and $z = {first_z}$, which breaks $z_1 ≥ {t}$.",
                    square=show(a @ a),
                    c=show(c),
                    first_beta=answer("first β", beta_0),
                    first_z=answer("first z", free),
                    t=show(t),
                ),
            ),
            Part(
                tr("Find the optimal $z$, $α$ and $β$, and the values $p*$ and $d*$."),
                tr("The inequality must be active, and with the equality that gives $z = {z}$.", z=answer("z", z)),
                tr(
                    "Stationarity gives $β = {beta}$ and $α = {alpha}$, which is not negative. "
                    "So $p* = ½‖z‖² = {p_star}$. By strong duality, $d*$ is the same.",
                    beta=answer("β", beta),
                    alpha=answer("α", alpha),
                    p_star=answer("p*", best),
                ),
            ),
        ],
    )


def four_choices(draws: Draws) -> Problem:
    """A problem with a gap."""
    while True:
        g = exact([-draws.integer(3, 6), -draws.integer(1, 2), draws.integer(1, 2), draws.integer(3, 6)])
        order = draws.sample(range(4), 4)
        J, g = draws.numbers(4, 0, 14)[::-1][order], g[order]
        crossings = [(J[j] - J[i]) / (g[i] - g[j]) for i, j in combinations(range(4), 2)]
        alpha = max(crossings, key=lambda a: min(J + a * g))  # D is concave, and its top is at a kink
        lines, p = J + alpha * g, min(J[g < 0])
        d, tried = min(lines), exact(draws.integer(1, 3))
        if friendly(alpha) and alpha != tried and sum(lines == d) == 2:
            break
    (best,), (i, j) = numbered(p == J), numbered(lines == d)
    formulas = [combination([cost, slope], ["", "α"]) for cost, slope in zip(J, g, strict=True)]
    return Problem(
        tr("A duality gap"),
        tr("The unknown $z$ must be one of four choices. Minimise $J(z)$ subject to $g(z) ≤ 0$.")
        + table({"$J$": J, "$g$": g}, corner=tr("choice")),
        [
            Part(
                tr("Find the solution and $p*$."),
                tr(
                    "Choices {feasible} are feasible. The better is choice {best}, with $p* = {p_star}$.",
                    feasible=show(numbered(g < 0)),
                    best=answer("best", best),
                    p_star=answer("p*", p),
                ),
            ),
            Part(
                tr(
                    "Write the dual function $D(α)$ as the least of four lines. "
                    "What lower bound does $α = {tried}$ give?",
                    tried=given("tried", tried),
                ),
                equation(f"D(α) = min({', '.join(formulas)})"),
                tr(
                    "At $α = {tried}$ these are {values}, so $D = {D}$.",
                    tried=show(tried),
                    values=show(list(J + tried * g)),
                    D=answer("D", min(J + tried * g)),
                ),
            ),
            Part(
                tr("Sketch the lines for $α ≥ 0$. Find the best $α$, $d*$ and the duality gap."),
                tr(
                    "$D$ rises until the lines of choices {i} and {j} cross, and then falls. "
                    "They cross at $α = {alpha}$, where the other two lines are higher.",
                    i=i,
                    j=j,
                    alpha=answer("α", alpha),
                ),
                tr(
                    "So $d* = {d_star}$, and the gap is $p* − d* = {gap}$.",
                    d_star=answer("d*", d),
                    gap=answer("gap", p - d),
                ),
            ),
            Part(
                tr("The solution has $g(z) < 0$. Why does Slater's condition not rule out a gap?"),
                tr("It applies only to convex problems, and a set of four separate choices is not convex."),
            ),
        ],
    )


def two_hulls(draws: Draws) -> Problem:
    """The hard margin from the nearest points."""
    while True:
        X, y, w, b, alpha = held_by_three(draws, others=2)
        s = alpha[0]
        if y[3] != y[4] and friendly(t := alpha[2] / s):
            break
    edge = X[2] - X[1]
    foot = X[1] + t * edge
    u, v = (X[0], foot) if y[0] > 0 else (foot, X[0])
    square = (u - v) @ (u - v)
    return Problem(
        tr("The nearest points of two hulls"),
        tr("These points can be separated.") + points(X, y),
        [
            Part(
                tr(
                    "Draw the two convex hulls. "
                    "Find their nearest points: $u$ for the triangles and $v$ for the circles."
                ),
                tr(
                    "One is point 1. The other is its foot on the edge from point 2 to point 3, $x_2 + t(x_3 − x_2)$, "
                    "where $t = (x_1 − x_2)ᵀ(x_3 − x_2)/‖x_3 − x_2‖² = {working} = {t}$.",
                    working=f"{show((X[0] - X[1]) @ edge)}/{show(edge @ edge)}",
                    t=show(t),
                ),
                tr("So $u = {u}$ and $v = {v}$.", u=answer("u", u), v=answer("v", v)),
            ),
            Part(
                tr("From $u$ and $v$, find the width of the band, $w$ and $b$."),
                tr("The width is $‖u − v‖ = √{square} {width}$.", square=factor(square), width=root("width", square)),
                tr("$w = 2(u − v)/‖u − v‖² = {w}$, and $b = −wᵀ(u + v)/2 = {b}$.", w=answer("w", w), b=answer("b", b)),
            ),
            Part(
                tr("Find all five multipliers."),
                tr(
                    "The weights are $λ = {weights}$, and each class has the total $s = 2/‖u − v‖² = {s}$.",
                    weights=show(alpha / s),
                    s=show(s),
                ),
                tr("So $α = sλ = {alpha}$.", alpha=answer("α", alpha)),
            ),
            Part(
                tr(
                    "Now use a soft margin, with $C$ equal to the sum of those multipliers. "
                    "What is the cap $μ$, and what are the reduced hulls?"
                ),
                tr(
                    "Here $C = 2s$. No multiplier exceeds that, so $α$ and $s$ stay, and $μ = C/s = {mu}$. "
                    "No weight can exceed 1 anyway, so the reduced hulls are the whole hulls.",
                    mu=answer("μ", 2),
                ),
            ),
        ],
        Sketch(X, y, w, b),
    )


def shrinking_hulls(draws: Draws) -> Problem:
    """From C to the cap on the weights."""
    apart = tr("the class means are {distance} apart", distance="{np.linalg.norm(means):.3f}")
    report = tr(
        "C {C}: mu {mu}, distance {distance}, width {width}",
        C="{C}",
        mu="{C / s:.3f}",
        distance="{w / s:.3f}",
        width="{2 / w:.2f}",
    )
    code = f"""
        y = np.resize([-1, 1], 40)
        X = rng.normal(size=(40, 2)) + np.outer(y, [0.7, 0.{draws.integer(2, 6)}])
        means = X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0)
        print(f"{apart}")
        for C in 0.001, 0.03, 0.3, 3:
            model = SVC(kernel="linear", C=C).fit(X, y)
            s, w = abs(model.dual_coef_).sum() / 2, np.linalg.norm(model.coef_)
            print(f"{report}")
    """
    return Problem(
        tr("Experiment: shrinking the hulls"),
        tr(
            "Two classes have 20 points each. For four values of $C$, we find the cap $μ$, the distance between the "
            "reduced hulls, and the width of the band."
        ),
        [
            Part(
                tr("Before you run it: how will $μ$ and the distance change as $C$ rises? How small can $μ$ be?"),
                tr(
                    "$μ$ never falls, so the hulls never shrink, and their distance never rises. "
                    "Twenty weights must add up to 1, so $μ ≥ 1/20$."
                ),
            ),
            Part(tr("Run it, and write down the results."), tr("They are printed above.")),
            Part(
                tr("Explain the distance at the smallest $C$."),
                tr("There $μ = 1/20$, so all the weights are equal, and each reduced hull is just its class's mean."),
            ),
            Part(
                tr("Explain why the distance is never more than the width."),
                tr(
                    "Every support vector has $y f(x) ≤ 1$, and $u$ and $v$ are weighted means of support vectors. "
                    "So $f(u) − f(v) ≤ 2$. Since $w$ points along $u − v$, that says $‖w‖ ‖u − v‖ ≤ 2$."
                ),
            ),
        ],
        code=experiment(draws, "from svmteach import SVC", code),
    )


PROBLEMS = both_kinds, four_choices, two_hulls, shrinking_hulls
