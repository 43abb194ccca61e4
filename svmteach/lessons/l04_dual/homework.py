"""Lesson 04: the Lagrangian, a dual by hand, and the KKT conditions."""

from ..._language import tr
from ...checker.homework.draws import Draws
from ...checker.homework.exact import exact, friendly, numbered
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
    table,
    weighted_sum,
)
from ...checker.homework.problem import Part, Problem, experiment
from ...checker.homework.sketch import Sketch
from ..bands import held_by_three, labels


def one_constraint(draws: Draws) -> Problem:
    """A Lagrangian with one constraint."""
    a = abs(draws.turned([(1, 2), (1, 3), (2, 4), (3, 4), (2, 2)])) * [1, draws.sign()]
    alpha, below = exact(draws.choice([0.5, 1, 1.5, 2, 3, 4])), draws.integer(-6, -1)
    c, left = alpha * (a @ a), combination(a, ["w_1", "w_2"])
    dual = combination([c, -(a @ a) / 2], ["α", "α²"])
    return Problem(
        tr("One constraint"),
        tr("Minimise $½‖w‖²$ subject to $aᵀw ≥ c$, where $a = {a}$ and $c = {c}$.", a=given("a", a), c=given("c", c)),
        [
            Part(
                tr("Write down the Lagrangian $ℒ(w, α)$, and find the dual objective $D(α)$."),
                tr(
                    "$ℒ = ½‖w‖² + α({c} − ({left}))$. Its gradient in $w$ is $w − αa$, so it is least at $w = αa$.",
                    c=show(c),
                    left=left,
                ),
                tr(
                    "Put that back, with $‖a‖² = {square}$: $D(α) = ½α²‖a‖² + α(c − α‖a‖²) = {D}$.",
                    square=show(a @ a),
                    D=answer("D(α)", dual),
                ),
            ),
            Part(
                tr("Find the best $α$ and the best $w$. Check that $D(α) = ½‖w‖²$."),
                tr(
                    "The slope ${slope}$ is zero at $α = {alpha}$, so $w = αa = {w}$.",
                    slope=combination([c, -(a @ a)], ["", "α"]),
                    alpha=answer("α", alpha),
                    w=answer("w", alpha * a),
                ),
                tr(
                    "$D = {working} = {D}$, and $½‖w‖² = ½ × {square}$ is the same.",
                    working=f"{show(c * alpha)} − {show(c * alpha / 2)}",
                    D=answer("D", c * alpha / 2),
                    square=show(c * alpha),
                ),
            ),
            Part(
                tr(
                    "Now let $c = {new_c}$. Find the best $α$ and $w$, and check complementary slackness.",
                    new_c=given("new c", below),
                ),
                tr(
                    "The slope ${slope}$ is negative for every $α ≥ 0$. So $α = {new_alpha}$ and $w = {new_w}$. "
                    "The constraint has {spare} to spare and its multiplier is 0, so $α(c − aᵀw) = 0$.",
                    slope=combination([below, -(a @ a)], ["", "α"]),
                    new_alpha=answer("new α", 0),
                    new_w=answer("new w", 0 * a),
                    spare=-below,
                ),
            ),
        ],
    )


def three_points(draws: Draws) -> Problem:
    """A three-point dual."""
    X, y, w, b, alpha = held_by_three(draws)
    u, v, names = y[1] * (X[1] - X[0]), y[1] * (X[2] - X[0]), ["α_2", "α_3"]
    D = combination([2, 2, -(u @ u) / 2, -(u @ v), -(v @ v) / 2], [*names, "α_2²", "α_2 α_3", "α_3²"])
    stationary = [f"${combination([edge @ u, edge @ v], names)} = 2$" for edge in (u, v)]
    while (new := draws.points(1, 0, 6)[0]) @ w + b in (-1, 0, 1):
        pass
    f, expansion = w @ new + b, combination([*alpha * y, b], [*(f"({show(k)})" for k in X @ new), ""])
    return Problem(
        tr("Three points by hand"),
        tr("Solve the hard-margin dual for these points.") + points(X, y),
        [
            Part(
                tr("Use $Σα_i y_i = 0$ to remove $α_1$. Write $w$, and then $D$, in terms of $α_2$ and $α_3$."),
                tr("$α_1 = α_2 + α_3$, so $w = Σα_i y_i x_i = α_2{u} + α_3{v}$.", u=show(u), v=show(v)),
                equation(f"D = Σα_i − ½‖w‖² = {answer('D(α)', D)}"),
            ),
            Part(
                tr("Maximise $D$, and give all three multipliers."),
                tr("Both derivatives are zero when {equations}.", equations=both(stationary)),
                tr(
                    "So $(α_1, α_2, α_3) = {alpha}$. None is negative, so this is the solution.",
                    alpha=answer("α", alpha),
                ),
            ),
            Part(
                tr("Find $w$ and $b$, and draw the band."),
                equation(f"w = {weighted_sum(alpha, X, y)} = {answer('w', w)}"),
                tr(
                    "Point 1 is a support vector, so $b = y_1 − wᵀx_1 = {working} = {b}$.",
                    working=f"{show(y[0])} − {factor(w @ X[0])}",
                    b=answer("b", b),
                ),
            ),
            Part(
                tr(
                    "Find $f(x)$ at the new point $x = {new}$ from its inner products with the three, without using "
                    "$w$. Which class is it given?",
                    new=given("new", new),
                ),
                tr("The inner products are {products}.", products=show(list(X @ new))),
                classified(f"f(x) = {expansion} = {answer('f', f)}", f),
            ),
        ],
        Sketch(X, y, w, b),
    )


def floor_and_ceiling(draws: Draws) -> Problem:
    """KKT, and bounds on the optimum."""
    while True:
        X, (i, j) = draws.points(5, 0, 6), draws.sample(range(5), 2)
        step = X[j] - X[i]
        a = 2 / (step @ step)
        if not friendly(a):
            continue
        w = a * step
        b = 1 - w @ X[j]
        y = labels(X @ w + b)
        yf = y * (X @ w + b)
        if abs(sum(y)) == 1 and sum(yf < 1) == 1 and min(yf) > 0 and friendly(a / min(yf) ** 2, parts=10_000):
            break
    alpha, m = exact([a * (k in (i, j)) for k in range(5)]), min(yf)
    return Problem(
        tr("Has the solver finished?"),
        tr("A hard-margin solver was stopped at this $α$, which is feasible.") + points(X, y, alpha),
        [
            Part(
                tr("Find $w$, $D(α)$, and the $b$ that the points with $α > 0$ give."),
                equation(f"w = {weighted_sum(alpha, X, y)} = {answer('w', w)}"),
                equation(f"D = Σα_i − ½‖w‖² = {show(2 * a)} − {show(a)} = {answer('D', a)}"),
                tr(
                    "Point {j} gives $b = 1 − {product} = {b}$, and point {i} agrees.",
                    j=j + 1,
                    product=factor(w @ X[j]),
                    b=answer("b", b),
                    i=i + 1,
                ),
            ),
            Part(
                tr("One point breaks a KKT condition. Which point, and which condition?"),
                table({"$y f(x)$": yf}),
                tr(
                    "Point {broken} breaks primal feasibility, $y f(x) ≥ 1$. So the solver has not finished.",
                    broken=answer("broken", numbered(yf < 1)),
                ),
            ),
            Part(
                tr(
                    "Rescale this line to its canonical form. "
                    "What lower and upper bounds do you now have on the optimal objective?"
                ),
                tr(
                    "Dividing by $m = {m}$ makes the line feasible, with $w = {w}$ and $b = {b}$.",
                    m=show(m),
                    w=show(w / m),
                    b=show(b / m),
                ),
                tr(
                    "By weak duality the lower bound is $D = {lower}$, and the upper bound is this line's "
                    "$½‖w‖² = {upper}$.",
                    lower=answer("lower", a),
                    upper=answer("upper", a / m**2),
                ),
            ),
        ],
        Sketch(X, y, w, b),
    )


def throw_points_away(draws: Draws) -> Problem:
    """Throwing points away."""
    report = tr(
        "{n} points: sum of alpha {total}, w.w {square}", n="{keep.sum()}", total="{a.sum():.3f}", square="{w @ w:.3f}"
    )
    code = f"""
        y = np.resize([-1, 1], 40)
        X = rng.uniform(-1, 1, (40, 2)) + np.outer(y, [1.1, 0.{draws.integer(2, 9)}])
        alpha = dual.solve(X @ X.T, y)
        print("{tr("support vectors: rows")}", np.flatnonzero(alpha > 1e-4))
        for keep in alpha >= 0, alpha > 1e-4, np.arange(40) != np.argmax(alpha * y):
            a = dual.solve(X[keep] @ X[keep].T, y[keep])
            w = dual.weights(a, X[keep], y[keep])
            print(f"{report}")
    """
    return Problem(
        tr("Experiment: throwing points away"),
        tr(
            "We train on all 40 points, then on the support vectors alone, and then on all but the triangle with the "
            "largest multiplier."
        ),
        [
            Part(
                tr("Before you run it: what will each removal do to $‖w‖²$?"),
                tr(
                    "The points with $α = 0$ play no part, so the first changes nothing. "
                    "The second removes a constraint whose multiplier was positive. Unless other points on the margin "
                    "can take its place, which with random points is most unlikely, $‖w‖²$ falls and the band widens."
                ),
            ),
            Part(
                tr("Run it, and write down the support vectors and the three results."), tr("They are printed above.")
            ),
            Part(
                tr("Explain why $Σα_i$ and $‖w‖²$ are equal each time."),
                tr("At the optimum the duality gap is zero: $Σα_i − ½‖w‖² = ½‖w‖²$. So $Σα_i = ‖w‖²$."),
            ),
        ],
        code=experiment(draws, "from svmteach import dual", code),
    )


PROBLEMS = one_constraint, three_points, floor_and_ceiling, throw_points_away
