"""Lesson 08: bumps, a function that is no kernel, and building kernels."""

import numpy as np

from ..._language import tr, tr_as
from ...checker.homework.draws import Draws
from ...checker.homework.exact import exact, friendly
from ...checker.homework.notation import answer, combination, factor, given, matrix, points, show, surd, table
from ...checker.homework.problem import Part, Problem, experiment, printed_numbers


def two_bumps(draws: Draws) -> Problem:
    """Two Gaussian bumps."""
    start, step = draws.points(1, 0, 4)[0], draws.turned([(1, 1), (1, 2), (0, 2), (1, 3), (2, 2)])
    X, y, base = exact([start, start + step]), draws.sign() * exact([1, -1]), exact(draws.integer(2, 5))
    # Beside or behind a point, so that both squared distances are whole multiples of the pair's own.
    along, across = draws.choice([(-1, 0), (2, 0), (0, 1), (0, -1), (1, 1), (1, -1)])
    new = start + along * step + across * exact([-step[1], step[0]])
    apart, squares = step @ step, ((X - new) ** 2).sum(axis=1)
    heights = exact([base ** -int(square / apart) for square in squares])
    alpha, C, k = base / (base - 1), exact(draws.choice([0.3, 0.6, 0.9])), draws.choice([2, 3, 5, 10])
    return Problem(
        tr("Two bumps"),
        tr(
            "Use the Gaussian kernel with $γ = (ln {given_base})/{scale}$, so that "
            "$K(x, z) = {base}^(−‖x − z‖²/{apart})$.",
            given_base=given("base", base),
            scale=given("scale", apart),
            base=show(base),
            apart=show(apart),
        )
        + points(X, y),
        [
            Part(
                tr("Find $K_12$. Solve the hard-margin dual, and find $b$."),
                tr(
                    "$‖x_1 − x_2‖² = {apart}$, so $K_12 = {K12}$, and $K_11 = K_22 = 1$.",
                    apart=show(apart),
                    K12=answer("K12", 1 / base),
                ),
                tr(
                    "Both multipliers are the same, $α$, so $D = 2α − α²(1 − K_12)$. "
                    "It is greatest at $α = 1/(1 − K_12) = {alpha}$.",
                    alpha=answer("α", alpha),
                ),
                tr("From point 1, $b = y_1 − y_1 α(1 − K_12) = {b}$.", b=answer("b", 0)),
            ),
            Part(
                tr("Find $f$ at $x = {new}$. What does $f$ approach far from both points?", new=given("new", new)),
                tr(
                    "The squared distances are {square_1} and {square_2}, so the kernel values are {height_1} and "
                    "{height_2}.",
                    square_1=show(squares[0]),
                    square_2=show(squares[1]),
                    height_1=show(heights[0]),
                    height_2=show(heights[1]),
                ),
                tr(
                    "$f(x) = {working} = {f}$. Far away both bumps fade, and $f$ approaches $b = 0$.",
                    working=f"{factor(alpha)} × ({combination(y * heights, ['', ''])})",
                    f=answer("f", alpha * y @ heights),
                ),
            ),
            Part(
                tr(
                    "Now allow slack, with $C = {C}$, and keep the same $b$. Find $α$ and each point's slack.",
                    C=given("C", C),
                ),
                tr(
                    "The maximum of $D$ is outside the box, so $α = C = {soft_alpha}$. "
                    "At both points, $y f(x) = C(1 − K_12) = {yf}$, so $ξ = {slack}$.",
                    soft_alpha=answer("soft α", C),
                    yf=show(C / alpha),
                    slack=answer("slack", 1 - C / alpha),
                ),
            ),
            Part(
                tr(
                    "A change of units multiplies every coordinate by {k}. "
                    "By what must you divide $γ$ to keep the same model?",
                    k=given("k", k),
                ),
                tr(
                    "Every squared distance grows by a factor of ${k}²$, so divide by {divisor}.",
                    k=k,
                    divisor=answer("divisor", k**2),
                ),
            ),
        ],
    )


def no_kernel(draws: Draws) -> Problem:
    """A similarity that is no kernel."""
    while True:
        x, r = draws.numbers(3, -3, 6), draws.choice([4, 5, 8, 10, 16, 20, 25, 40])
        K = np.maximum(exact(0), r - (x[:, None] - x) ** 2)
        ends, link = 2 * r + 2 * K[0, 2], K[0, 1] + K[1, 2]
        t, lowest = -link / r, ends - link**2 / r
        if lowest < 0 and friendly(t, lowest):
            break
    return Problem(
        tr("A similarity put to the test"),
        tr(
            "For numbers $x$ and $z$, let $K(x, z) = max(0, {r} − (x − z)²)$. "
            "It is symmetric, never negative, and largest when $x = z$.",
            r=given("r", r),
        )
        + table({"$x$": x}),
        [
            Part(
                tr("Find the Gram matrix of the three points."),
                tr(
                    "The squared distances are {square_12}, {square_13} and {square_23}.",
                    square_12=show((x[1] - x[0]) ** 2),
                    square_13=show((x[2] - x[0]) ** 2),
                    square_23=show((x[2] - x[1]) ** 2),
                ),
                matrix(K),
            ),
            Part(
                tr("Let $c = (1, t, 1)$. Find the $t$ that makes $ΣΣc_i c_j K_ij$ lowest, and that lowest value."),
                tr(
                    "The sum is $K_22 t² + 2(K_12 + K_23)t + K_11 + 2K_13 + K_33 = {quadratic}$.",
                    quadratic=combination([r, 2 * link, ends], ["t²", "t", ""]),
                ),
                tr(
                    "Its slope is zero at $t = {t}$, where its value is {lowest}.",
                    t=answer("t", t),
                    lowest=answer("lowest", lowest),
                ),
            ),
            Part(
                tr("What follows? What would have followed if the value had been positive?"),
                tr(
                    "If $K$ were a kernel, the sum would be $‖Σc_i φ(x_i)‖²$, which cannot be negative. "
                    "So $K$ is no kernel. "
                    "A positive value would have proved nothing: the test must hold for all points and every $c$."
                ),
            ),
        ],
    )


def building(draws: Draws) -> Problem:
    """Building a kernel, and breaking it."""
    g, (a, r), u = draws.integer(2, 4), draws.sample(range(1, 7), 2), draws.integer(1, 2)
    middle = a + g * r
    same, opposite = ((g * k + a) * (k + r) for k in (u**2, -(u**2)))
    return Problem(
        tr("How much can be taken away?"),
        tr(
            "For numbers $x$ and $z$, let $K(x, z) = ({g}xz + {a})(xz + {r}) − s xz$, where $s$ is a constant.",
            g=given("g", g),
            a=given("a", a),
            r=given("r", r),
        ),
        [
            Part(
                tr("Use the rules for building kernels to prove that $K$ is a kernel when $s = 0$."),
                tr(
                    "The linear kernel $xz$ is a kernel, and so is a positive constant. "
                    "Each bracket is a sum of those with positive weights, and a product of kernels is a kernel."
                ),
            ),
            Part(
                tr(
                    "For the two points {u} and −{size}, and $c = (1, −1)$, find $ΣΣc_i c_j K_ij$ in terms of $s$.",
                    u=given("u", u),
                    size=u,
                ),
                tr(
                    "$K_11 = K_22 = {same}$, and $K_12 = {opposite}$.",
                    same=combination([same, -(u**2)], ["", "s"]),
                    opposite=combination([opposite, u**2], ["", "s"]),
                ),
                tr(
                    "The sum is $K_11 − 2K_12 + K_22 = {sum}$.",
                    sum=answer("sum", combination([2 * (same - opposite), -4 * u**2], ["", "s"])),
                ),
            ),
            Part(
                tr("Find the largest $s$ for which $K$ is a kernel, and prove it. Give a feature map for that $s$."),
                tr("By (b), any $s$ above {middle} makes a squared length negative.", middle=middle),
                tr(
                    "Multiplied out, $K = {g}x²z² + ({middle} − s)xz + {constant}$. "
                    "For $s ≤ {middle}$ that is a sum of kernels with no negative weight. So the largest is $s = {s}$.",
                    g=g,
                    middle=middle,
                    constant=a * r,
                    s=answer("s", middle),
                ),
                tr(
                    "Then the middle term has gone, and $φ(x) = ({square} x², {constant})$ will do.",
                    square=answer("square", surd(g)),
                    constant=answer("constant", surd(a * r)),
                ),
            ),
        ],
    )


def sweep_gamma(draws: Draws) -> Problem:
    """γ and held-out error."""
    report = tr(
        "{gamma}: training {training}, held out {held_out}",
        gamma="{gamma}",
        training="{training:.1%}",
        held_out="{held_out:.1%}",
    )
    code = f"""
        X = rng.uniform(-2, 2, (1100, 2))
        wave = 1.3 * np.sin(2.{draws.integer(1, 9)} * X[:, 0]) + rng.normal(0, 0.3, 1100)
        y = np.where(X[:, 1] > wave, 1, -1)
        for gamma in 0.01, 0.1, 1, 10, 100:
            wrong = SVC(gamma=gamma, C=10).fit(X[:100], y[:100]).predict(X) != y
            training, held_out = wrong[:100].mean(), wrong[100:].mean()
            print(f"{report}")
    """
    code = experiment(draws, "from svmteach import SVC", code)
    errors = {gamma: float(error) for gamma, _, error in printed_numbers(code)}
    best = [gamma for gamma, error in errors.items() if error == min(errors.values())]
    return Problem(
        tr("Experiment: choosing γ"),
        tr("The classes lie above and below a noisy wave. We train on 100 points, and hold out 1,000."),
        [
            Part(
                tr("Before you run it: sketch how you expect the two errors to change as $γ$ rises."),
                tr(
                    "The training error ends near 0, though it need not fall at every step. "
                    "The held-out error is high at both ends, and lowest in between."
                ),
            ),
            Part(
                tr("Run it, and write down the errors. Which $γ$ would you choose, and why?"),
                tr(
                    "Choose {best}, for the lowest held-out error. The training error rewards learning the noise.",
                    best=tr_as("between values that are equally good", " or ").join(best),
                ),
            ),
            Part(
                tr(
                    "Name the trouble at each end of the range. "
                    "At $γ = 100$, what is $f$ at a point that is far from every training point?"
                ),
                tr(
                    "At 0.01 the model is too rigid to follow the wave: underfitting, or high bias. "
                    "At 100 it is overfitting, or high variance. A bump then reaches only about $1/√γ = 0.1$, so at "
                    "such a point $f$ is about $b$, whatever its class."
                ),
            ),
        ],
        code=code,
    )


PROBLEMS = two_bumps, no_kernel, building, sweep_gamma
