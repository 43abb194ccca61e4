"""Lesson 05: slack, the three KKT cases, and the hinge loss."""

import numpy as np

from ..._language import sentences, tr
from ...checker.homework.draws import Draws
from ...checker.homework.exact import Exact, exact, friendly, numbered, three_multipliers
from ...checker.homework.notation import answer, equation, factor, given, points, show, table, total, weighted_sum
from ...checker.homework.problem import Part, Problem, experiment, printed_numbers
from ...checker.homework.sketch import Sketch
from ..bands import held_by_three, labels, line


def _slack(yf: Exact) -> Exact:
    return np.maximum(exact(0), 1 - yf)


def price_of_slack(draws: Draws) -> Problem:
    """Slack, and the C at which two bands tie."""
    while True:
        X, (w, b) = draws.points(6, 0, 6), line(draws)
        y = labels(X @ w + b)
        y[draws.integer(0, 5)] *= -1
        yf = y * (X @ w + b)
        xi, doubled = _slack(yf), _slack(2 * yf)
        saved = sum(xi) - sum(doubled)
        if abs(sum(y)) <= 2 and all(yf != 0) and saved > 0 and friendly(tie := 3 * (w @ w) / 2 / saved):
            break
    C = draws.integer(2, 6)
    return Problem(
        tr("Slack and the objective"),
        tr(
            "Take the line with $w = {w}$ and $b = {b}$, and let $C = {C}$.",
            w=given("w", w),
            b=given("b", b),
            C=given("C", C),
        )
        + points(X, y),
        [
            Part(
                tr("Find the least slack $ξ$ that each point needs. Which point is a mistake?"),
                equation("ξ = max(0, 1 − y f(x))"),
                table({"$y f(x)$": yf, "$ξ$": xi}),
                tr("Only point {mistake} has $ξ > 1$.", mistake=answer("mistake", numbered(xi > 1))),
            ),
            Part(
                tr("Find the objective, $½‖w‖² + CΣξ_i$."),
                equation(f"{show(w @ w / 2)} + {C} × {show(sum(xi))} = {answer('J', w @ w / 2 + C * sum(xi))}"),
            ),
            Part(
                tr(
                    "Doubling $w$ and $b$ keeps the decision boundary, and halves the band. Find the total slack then. "
                    "Above what $C$ does the narrower band have the lower objective?"
                ),
                tr("Every $y f(x)$ doubles."),
                table({tr("new $ξ$"): doubled}),
                tr(
                    "The total is {new_slack}, which saves {saved}. But $½‖w‖²$ rises from {before} to {after}. "
                    "It is lower if $C > {rise} / {saved} = {tie}$.",
                    new_slack=answer("new slack", sum(doubled)),
                    saved=show(saved),
                    before=show(w @ w / 2),
                    after=show(2 * w @ w),
                    rise=show(3 * (w @ w) / 2),
                    tie=answer("tie", tie),
                ),
            ),
        ],
        Sketch(X, y, w, b),
    )


def _with_an_outlier(draws: Draws) -> tuple[Exact, Exact, Exact, Exact, Exact, Exact]:
    """X, y, w, b, α and C at a soft-margin optimum: three free points, one clear and one bounded, in any order."""
    while True:
        X, y, w, b, _ = held_by_three(draws, others=1)
        for _ in range(20):
            z, label, C = draws.points(1, 0, 6)[0], draws.sign(), exact(draws.choice([1, 2, 3, 4, 5]))
            if label * (w @ z + b) >= 1 or any((X == z).all(axis=1)):
                continue
            # The three supply what the outlier's term leaves of w, and point 1 balances its multiplier.
            free = three_multipliers(X[:3], y[:3], w - C * label * (z - X[0])) - exact([C * label * y[0], 0, 0])
            if all((free > 0) & (free < C)) and friendly(free, parts=20):
                order = draws.sample(range(5), 5)
                return exact([*X, z])[order], exact([*y, label])[order], w, b, exact([*free, 0, C])[order], C


def three_kinds(draws: Draws) -> Problem:
    """Free and bounded points, b and the gap."""
    X, y, w, b, alpha, C = _with_an_outlier(draws)
    yf = y * (X @ w + b)
    free, (bounded,), xi = numbered((alpha > 0) & (alpha < C)), numbered(alpha == C), _slack(yf)
    k = free[0] - 1
    return Problem(
        tr("Three kinds of point"),
        tr("These multipliers solve the soft-margin dual with $C = {C}$.", C=given("C", C)) + points(X, y, alpha),
        [
            Part(
                tr("Which support vectors are free, and which is bounded? Find $w$."),
                tr(
                    "Points {free} have $0 < α < C$, and are free. Point {bounded} has $α = C$.",
                    free=answer("free", free),
                    bounded=answer("bounded", bounded),
                ),
                equation(f"w = {weighted_sum(alpha, X, y)} = {answer('w', w)}"),
            ),
            Part(
                tr("Find $b$. What is $y − wᵀx$ for the bounded support vector, and why must it be left out?"),
                tr(
                    "Any free point will do. Point {k} gives $b = y − wᵀx = {working} = {b}$.",
                    k=k + 1,
                    working=f"{show(y[k])} − {factor(w @ X[k])}",
                    b=answer("b", b),
                ),
                tr(
                    "Point {bounded} gives {wanted}. "
                    "But $α = C$ promises only $y f(x) ≤ 1$, so it need not lie on its margin.",
                    bounded=bounded,
                    wanted=answer("wanted", (y - X @ w)[bounded - 1]),
                ),
            ),
            Part(
                tr("Find each point's slack, and show that the duality gap is zero."),
                table({"$y f(x)$": yf, "$ξ$": xi}),
                tr(
                    "The primal is $½‖w‖² + CΣξ_i = {working} = {J}$.",
                    working=f"{show(w @ w / 2)} + {show(C)} × {show(sum(xi))}",
                    J=answer("J", w @ w / 2 + C * sum(xi)),
                ),
                tr(
                    "The dual is $Σα_i − ½‖w‖² = {working} = {D}$.",
                    working=f"{show(sum(alpha))} − {show(w @ w / 2)}",
                    D=answer("D", sum(alpha) - w @ w / 2),
                ),
            ),
        ],
        Sketch(X, y, w, b),
    )


def subgradient_step(draws: Draws) -> Problem:
    """A subgradient step."""
    while True:
        X, y = draws.points(4, -3, 3), exact(draws.sample([-1, -1, 1, 1], 4))
        w, b = draws.turned([(1, 1), (1, 2), (0, 1)]), exact(draws.integer(-2, 2))
        yf = y * (X @ w + b)
        if sum(yf < 1) in (2, 3) and all(yf != 1) and min(yf) >= -3:
            break
    C, rate, short = draws.integer(1, 3), exact(draws.choice([0.1, 0.2])), yf < 1
    dw, db = w - C * y[short] @ X[short], -C * sum(y[short])
    new_w, new_b = w - rate * dw, b - rate * db
    new_yf = y * (X @ new_w + new_b)
    J, new_J = w @ w / 2 + C * sum(_slack(yf)), new_w @ new_w / 2 + C * sum(_slack(new_yf))
    return Problem(
        tr("One step down the hinge"),
        tr(
            "Subgradient descent, with $C = {C}$, has reached $w = {w}$ and $b = {b}$.",
            C=given("C", C),
            w=given("w", w),
            b=given("b", b),
        )
        + points(X, y),
        [
            Part(
                tr("Find each point's hinge loss, and $J(w, b)$."),
                table({"$y f(x)$": yf, tr("hinge loss"): _slack(yf)}),
                equation(f"J = {show(w @ w / 2)} + {C} × ({total(_slack(yf))}) = {answer('J', J)}"),
            ),
            Part(
                tr("Find $∇_w J$ and $∂J/∂b$."),
                tr("Only points {short} have $y f(x) < 1$, so only they contribute.", short=show(numbered(short))),
                equation(f"∇_w J = w − CΣy_i x_i = {show(w)} − {C} × {show(y[short] @ X[short])} = {answer('dw', dw)}"),
                equation(f"∂J/∂b = −CΣy_i = −{C} × {factor(sum(y[short]))} = {answer('db', db)}"),
            ),
            Part(
                tr(
                    "Take one step with the learning rate {rate}. Find the new $w$, $b$ and $J$. Did $J$ fall?",
                    rate=given("rate", rate),
                ),
                tr(
                    "Subtract {rate} times each slope: $w = {new_w}$ and $b = {new_b}$.",
                    rate=show(rate),
                    new_w=answer("new w", new_w),
                    new_b=answer("new b", new_b),
                ),
                table({tr("new $y f(x)$"): new_yf}),
                sentences(
                    equation(
                        f"J = {show(new_w @ new_w / 2)} + {C} × {show(sum(_slack(new_yf)))} = {answer('new J', new_J)}"
                    ),
                    tr("It fell.") if new_J < J else tr("It did not: a subgradient step can overshoot."),
                ),
            ),
        ],
    )


def sweep_C(draws: Draws) -> Problem:
    """Width against slack."""
    report = tr(
        "C = {C}: width {width}, total slack {slack}",
        C="{C}",
        width="{2 / np.linalg.norm(w):.2f}",
        slack="{xi.sum():.2f}",
    )
    code = f"""
        y = np.resize([-1, 1], 60)
        X = rng.normal(size=(60, 2)) + np.outer(y, [0.{draws.integer(6, 9)}, 0.{draws.integer(4, 9)}])
        for C in 0.01, 0.1, 1, 10:
            w, b = primal.solve(X, y, C)
            xi = np.maximum(0, 1 - y * (X @ w + b))
            print(f"{report}")
    """
    code = experiment(draws, "from svmteach import primal", code)
    _, _, slack = printed_numbers(code)[-1]
    return Problem(
        tr("Experiment: what C does"),
        tr("Two clouds overlap. We solve the soft-margin primal for four values of $C$."),
        [
            Part(
                tr("Before you run it: as $C$ rises, what will the width and the total slack do?"),
                tr("Slack is penalised more, so there is less of it, and the band narrows. Neither can rise."),
            ),
            Part(tr("Run it, and write down the four widths and totals."), tr("They are printed above.")),
            Part(
                tr("From the last line alone, what upper bound can you put on the number of mistakes at $C = 10$?"),
                tr(
                    "Each mistake needs $ξ ≥ 1$, and the total is {slack}. So there are at most {most}.",
                    slack=slack,
                    most=int(float(slack)),
                ),
            ),
        ],
        code=code,
    )


PROBLEMS = price_of_slack, three_kinds, subgradient_step, sweep_C
