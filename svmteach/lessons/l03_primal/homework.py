"""Lesson 03: canonical form, the constraints, and the quadratic program."""

from ..._language import commas, tr
from ...checker.homework.draws import Draws
from ...checker.homework.exact import exact, numbered
from ...checker.homework.notation import answer, both, combination, factor, given, points, root, show, table
from ...checker.homework.problem import Part, Problem, experiment
from ...checker.homework.sketch import Sketch
from ..bands import held_by_three, labels


def canonical_form(draws: Draws) -> Problem:
    """Canonical form."""
    while True:
        X, w = draws.points(5, 0, 6), draws.turned([(1, 2), (1, 3), (2, 3), (3, 4), (2, 4), (2, 2)])
        b = draws.integer(-2, 2) - w @ draws.points(1, 2, 4)[0]
        y = labels(X @ w + b)
        yf = y * (X @ w + b)
        if abs(sum(y)) == 1:
            m, circle, triangle = min(yf), min(yf[y < 0]), min(yf[y > 0])
            centred = (circle + triangle) / 2
            if m in (2, 4) and centred in (4, 5, 10) and centred > m:
                break
    new_b = b + (circle - triangle) / 2
    return Problem(
        tr("Canonical form"),
        tr("The line with $w = {w}$ and $b = {b}$ separates these points.", w=given("w", w), b=given("b", b))
        + points(X, y),
        [
            Part(
                tr("Find $m$, and write the line in canonical form."),
                table({"$y f(x)$": yf}),
                tr(
                    "The smallest is $m = {m}$. Divide by it: $w = {canonical_w}$ and $b = {canonical_b}$.",
                    m=answer("m", m),
                    canonical_w=answer("canonical w", w / m),
                    canonical_b=answer("canonical b", b / m),
                ),
            ),
            Part(
                tr(
                    "Find the objective $½‖w‖²$ of the canonical form. "
                    "Why can no other way of writing this line be feasible and do better?"
                ),
                tr(
                    "$½‖w‖² = ½ × {square} = {objective}$. Any smaller multiple has $m < 1$, and breaks a constraint. "
                    "Any larger one has a longer $w$.",
                    square=show(w @ w / m**2),
                    objective=answer("objective", w @ w / m**2 / 2),
                ),
            ),
            Part(
                tr(
                    "Keep the direction of $w$, but slide the line to the best place. "
                    "Find its canonical form there, and the new objective."
                ),
                tr(
                    "In the table, the nearest circle has {circle} and the nearest triangle {triangle}. "
                    "Changing $b$ to {new_b} gives both their mean, $m = {centred}$.",
                    circle=show(circle),
                    triangle=show(triangle),
                    new_b=show(new_b),
                    centred=show(centred),
                ),
                tr(
                    "Divide by it: $w = {slid_w}$ and $b = {slid_b}$, with $½‖w‖² = {slid_objective}$.",
                    slid_w=answer("slid w", w / centred),
                    slid_b=answer("slid b", new_b / centred),
                    slid_objective=answer("slid objective", w @ w / centred**2 / 2),
                ),
            ),
        ],
        Sketch(X, y, w / centred, new_b / centred),
    )


def one_feature(draws: Draws) -> Problem:
    """The primal with one feature."""
    gap, side, left = draws.choice([1, 2, 4, 5, 8]), draws.sign(), draws.integer(-4, 4)
    x = exact([left - draws.integer(1, 3), left, left + gap, left + gap + draws.integer(1, 3)])
    y = exact([-side, -side, side, side])
    w = exact(2 * side) / gap
    b = y[1] - w * x[1]
    rules = [f"${combination([at, 1], 'wb')} {'≥ 1' if sign > 0 else '≤ −1'}$" for at, sign in zip(x, y, strict=True)]
    c = draws.integer(2, 5)
    return Problem(
        tr("The primal with one feature"),
        tr("Here $f(x) = wx + b$, and we minimise $½w²$.") + points(x, y),
        [
            Part(
                tr("Write down the four constraints on $w$ and $b$."),
                tr("$y f(x) ≥ 1$ gives {constraints}.", constraints=commas(rules)),
            ),
            Part(
                tr("Solve the problem. Which constraints are active, and what is the geometric margin?"),
                tr(
                    "Subtract the constraints of points 2 and 3 to remove $b$: ${difference} ≥ 2$. "
                    "The $w$ nearest to 0 that obeys this is $w = {w}$.",
                    difference=combination([side * gap], "w"),
                    w=answer("w", w),
                ),
                tr(
                    "Both are then equalities, so $b = {working} = {b}$.",
                    working=f"{show(y[1])} − {factor(w)} × {factor(x[1])}",
                    b=answer("b", b),
                ),
                table({"$y f(x)$": y * (w * x + b)}),
                tr(
                    "All four hold, and those of points {active} are active. The margin is $1/|w| = {margin}$.",
                    active=answer("active", [2, 3]),
                    margin=answer("margin", 1 / abs(w)),
                ),
            ),
            Part(
                tr(
                    "Suppose that we had required $y f(x) ≥ {c}$ instead. "
                    "Find $w$, $b$, and the $x$ at which the decision boundary lies.",
                    c=given("c", c),
                ),
                tr(
                    "Every feasible pair is multiplied by {c}, so $w = {new_w}$ and $b = {new_b}$. "
                    "The decision boundary is at $x = −b/w = {cut}$, as it was before. The 1 is only a choice of unit.",
                    c=c,
                    new_w=answer("new w", c * w),
                    new_b=answer("new b", c * b),
                    cut=answer("cut", -b / w),
                ),
            ),
        ],
    )


def active_constraints(draws: Draws) -> Problem:
    """w and b from the active constraints."""
    X, y, w, b, _ = held_by_three(draws, others=2)
    order = draws.sample(range(5), 5)
    first, second, third = (order.index(k) + 1 for k in range(3))
    equations = [f"${combination([*X[k], 1], ['w_1', 'w_2', 'b'])} = {show(y[k])}$" for k in range(3)]
    differences = [f"${combination(X[k] - X[0], ['w_1', 'w_2'])} = {show(y[k] - y[0])}$" for k in (1, 2)]
    X, y, k = X[order], y[order], draws.integer(0, 4)
    return Problem(
        tr("Three active constraints"),
        tr(
            "A solver reports that the constraints of points {active} are active at the optimum.",
            active=given("active", sorted([first, second, third])),
        )
        + points(X, y),
        [
            Part(
                tr(
                    "The solver was given $Gz ≤ h$, with $z = (w_1, w_2, b)$. "
                    "Write the row of $G$ and the entry of $h$ for point {k}.",
                    k=given("k", k + 1),
                ),
                tr(
                    "Multiply $y(wᵀx + b) ≥ 1$ by −1. The row is $−y(xᵀ, 1) = {G}$, and the entry is {h}.",
                    G=answer("G", -y[k] * exact([*X[k], 1])),
                    h=answer("h", -1),
                ),
            ),
            Part(
                tr("Use the active constraints to find $w$ and $b$."),
                tr(
                    "An active constraint says that $f(x) = y$. For points {first}, {second} and {third}: {equations}.",
                    first=first,
                    second=second,
                    third=third,
                    equations=commas(equations),
                ),
                tr("Subtract the first from the others: {differences}.", differences=both(differences)),
                tr("So $w = {w}$, and then the first gives $b = {b}$.", w=answer("w", w), b=answer("b", b)),
            ),
            Part(
                tr(
                    "Check that your answer is feasible. "
                    "Find its objective and the width of its band, and draw the band."
                ),
                table({"$y f(x)$": y * (X @ w + b)}),
                tr(
                    "None is below 1, and only points {active} touch the band. "
                    "The objective is $½‖w‖² = {objective}$, and the width is $2/√{square} {width}$.",
                    active=show(numbered(y * (X @ w + b) == 1)),
                    objective=answer("objective", w @ w / 2),
                    square=show(w @ w),
                    width=root("width", 4 / (w @ w)),
                ),
            ),
        ],
        Sketch(X, y, w, b),
    )


def change_of_units(draws: Draws) -> Problem:
    """Enlarging and shifting the points."""
    k, shift = draws.choice([2, 4, 5, 10]), draws.integer(2, 9)
    report = tr("w = {w}, b = {b}, active rows {rows}", w="({w[0]:.3f}, {w[1]:.3f})", b="{b:.3f}", rows="{active}")
    code = f"""
        y = np.resize([-1, 1], 30)
        X = rng.uniform(-1, 1, (30, 2)) + np.outer(y, [1.1, 0.{draws.integer(2, 9)}])
        for points in X, {k} * X, X + {shift}:
            w, b = primal.solve(points, y)
            active = np.flatnonzero(y * (points @ w + b) < 1.0001)
            print(f"{report}")
    """
    return Problem(
        tr("Experiment: a change of units"),
        tr("We solve the primal for some points, then for the same points enlarged, and then for them shifted."),
        [
            Part(
                tr("Before you run it: what will each change do to $w$, to $b$ and to the margin?"),
                tr(
                    "Enlarging divides $w$ by {k} and keeps $b$, so the margin is {k} times as large. "
                    "Shifting keeps $w$ and the margin, and takes ${shift}(w_1 + w_2)$ from $b$.",
                    k=k,
                    shift=shift,
                ),
            ),
            Part(tr("Run it, and write down the three solutions."), tr("They are printed above, and agree with (a).")),
            Part(
                tr("Explain what you see in the active rows."),
                tr("They are the same each time. The changes in (a) leave every point's $y f(x)$ exactly as it was."),
            ),
        ],
        code=experiment(draws, "from svmteach import primal", code),
    )


PROBLEMS = canonical_form, one_feature, active_constraints, change_of_units
