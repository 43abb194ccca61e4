"""Lesson 06: a step, the choice of a pair, and when to stop."""

from typing import NamedTuple

import numpy as np

from ..._language import commas, sentences, tr
from ...checker.homework.draws import Draws
from ...checker.homework.exact import Exact, exact, friendly, numbered
from ...checker.homework.notation import answer, equation, factor, given, points, show, table, total, weighted_sum
from ...checker.homework.problem import Part, Problem, experiment, printed_numbers


class State(NamedTuple):
    """Part of the way through a run."""

    X: Exact
    y: Exact
    alpha: Exact
    C: Exact

    @property
    def w(self) -> Exact:
        return (self.alpha * self.y) @ self.X

    @property
    def wanted(self) -> Exact:
        return self.y - self.X @ self.w

    @property
    def rise(self) -> Exact:
        return np.where(self.y > 0, self.C - self.alpha, self.alpha)

    @property
    def fall(self) -> Exact:
        return self.C - self.rise

    def eta(self, i: int, j: int) -> Exact:
        return sum((self.X[i] - self.X[j]) ** 2)

    def t_best(self, i: int, j: int) -> Exact:
        return (self.wanted[i] - self.wanted[j]) / self.eta(i, j)

    def moved(self, i: int, j: int, t: Exact) -> Exact:
        return self.alpha + self.y * exact([t * ((k == i) - (k == j)) for k in range(len(self.y))])


def _state(draws: Draws, n: int) -> State:
    """A feasible α, with a short w."""
    while True:
        C = draws.integer(1, 3)
        y, halves = [draws.sign() for _ in range(n)], [draws.choice([0, 0, 1, 2, 2 * C]) for _ in range(n)]
        if abs(sum(y)) <= 1 and np.dot(halves, y) == 0:
            state = State(draws.points(n, 0, 3), exact(y), exact(halves) / 2, exact(C))
            if 0 < state.w @ state.w <= 10:
                return state


def one_step(draws: Draws) -> Problem:
    """One step."""
    while True:
        state, (i, j) = _state(draws, 4), draws.sample(range(4), 2)
        t = state.t_best(i, j)
        if 0 < t < min(state.rise[i], state.fall[j]) and friendly(t, parts=20):
            break
    X, y, alpha, C = state
    b_i, b_j, eta = state.wanted[i], state.wanted[j], state.eta(i, j)
    after = state._replace(alpha=state.moved(i, j, t))
    return Problem(
        tr("One step"),
        tr(
            "SMO, with $C = {C}$, has reached this $α$. Take one step, with $i = {i}$ and $j = {j}$.",
            C=given("C", C),
            i=given("i", i + 1),
            j=given("j", j + 1),
        )
        + points(X, y, alpha),
        [
            Part(
                tr("Find $w$, the intercepts $b_i$ and $b_j$ that would put the two points on their margins, and $η$."),
                equation(f"w = {weighted_sum(alpha, X, y)} = {answer('w', state.w)}"),
                tr(
                    "$b_i = y_i − wᵀx_i = {working_i} = {b_i}$, and $b_j = {working_j} = {b_j}$.",
                    working_i=f"{show(y[i])} − {factor(y[i] - b_i)}",
                    b_i=answer("b_i", b_i),
                    working_j=f"{show(y[j])} − {factor(y[j] - b_j)}",
                    b_j=answer("b_j", b_j),
                ),
                equation(f"η = ‖x_i − x_j‖² = ‖{show(X[i] - X[j])}‖² = {answer('η', eta)}"),
            ),
            Part(
                tr("Find the step $t$, clipped if it needs to be, and the new $α$."),
                tr(
                    "$t* = (b_i − b_j)/η = {working} = {t}$. "
                    "The box lets $α_i y_i$ rise by {rise} and $α_j y_j$ fall by {fall}, so the step is not clipped.",
                    working=f"{show(b_i - b_j)}/{show(eta)}",
                    t=answer("t", t),
                    rise=show(state.rise[i]),
                    fall=show(state.fall[j]),
                ),
                tr(
                    "Add $y_i t$ to $α_i$, and take $y_j t$ from $α_j$: $α = {new_alpha}$.",
                    new_alpha=answer("new α", after.alpha),
                ),
            ),
            Part(
                tr("How much does $D$ gain? What are $b_i$ and $b_j$ now?"),
                tr(
                    "The gain is $(b_i − b_j)t − ½ηt² = {working} = {gain}$.",
                    working=f"{show((b_i - b_j) * t)} − {show(eta * t**2 / 2)}",
                    gain=answer("gain", eta * t**2 / 2),
                ),
                tr(
                    "Now $w = {w}$, and both are {agreed}. An unclipped step always makes them equal.",
                    w=show(after.w),
                    agreed=answer("agreed", after.wanted[i]),
                ),
            ),
        ],
    )


def choose_a_pair(draws: Draws) -> Problem:
    """Choosing the pair, and clipping."""
    while True:
        state = _state(draws, 5)
        wanted, up, low = state.wanted, state.rise > 0, state.fall > 0
        highest = numbered(up & (wanted == max(wanted[up])))
        i = highest[0] - 1
        gains = {k: (wanted[i] - wanted[k]) ** 2 / 2 / state.eta(i, k) for k in range(5) if wanted[k] < wanted[i]}
        gains = {k: gain for k, gain in gains.items() if low[k]}
        if len(highest) == 1 and len(set(gains.values())) == len(gains) >= 2:
            j = max(gains, key=gains.__getitem__)
            t = min(state.rise[i], state.fall[j])
            if t < state.t_best(i, j) and friendly(*gains.values(), state.t_best(i, j), parts=10_000):
                break
    X, y, alpha, C = state
    return Problem(
        tr("Choosing the pair"),
        tr(
            "In another run, with $C = {C}$, the values $b_k = y_k − wᵀx_k$ have been worked out for you.",
            C=given("C", C),
        )
        + table({"$x$": X, "$y$": y, "$α$": alpha, "$b_k$": wanted}),
        [
            Part(
                tr("Which points give a lower bound on $b$, and which give an upper bound? Find the KKT violation."),
                table({tr("$αy$ can rise by"): state.rise, tr("$αy$ can fall by"): state.fall}),
                tr(
                    "Where $αy$ can rise, $b_k$ is a lower bound: points {lower}. "
                    "Where it can fall, $b_k$ is an upper bound: points {upper}.",
                    lower=answer("lower", numbered(up)),
                    upper=answer("upper", numbered(low)),
                ),
                tr(
                    "The largest lower bound minus the smallest upper bound is ${working} = {violation}$.",
                    working=f"{show(wanted[i])} − {factor(min(wanted[low]))}",
                    violation=answer("violation", wanted[i] - min(wanted[low])),
                ),
            ),
            Part(
                tr(
                    "Take for $i$ the point with the largest lower bound. Among the points with an upper bound below "
                    "it, take for $j$ the one with the largest unclipped gain. Which are they?"
                ),
                tr("$i = {i}$. The unclipped gain is $(b_i − b_j)²/(2η)$.", i=answer("i", i + 1)),
                *(
                    tr(
                        "Point {k}: ${working} = {gain}$.",
                        k=k + 1,
                        working=f"{show(wanted[i] - wanted[k])}²/(2 × {show(state.eta(i, k))})",
                        gain=show(gain),
                    )
                    for k, gain in gains.items()
                ),
                tr("So $j = {j}$.", j=answer("j", j + 1)),
            ),
            Part(
                tr("Find $t*$, the step $t$ that is taken, and the new $α$."),
                tr(
                    "$t* = {working} = {t_star}$, so $t = min{limits} = {t}$. It is clipped.",
                    working=f"{show(wanted[i] - wanted[j])}/{show(state.eta(i, j))}",
                    t_star=answer("t*", state.t_best(i, j)),
                    limits=show(exact([state.t_best(i, j), state.rise[i], state.fall[j]])),
                    t=answer("t", t),
                ),
                tr(
                    "Both multipliers move by that same amount: $α = {new_alpha}$.",
                    new_alpha=answer("new α", state.moved(i, j, t)),
                ),
            ),
        ],
    )


def when_to_stop(draws: Draws) -> Problem:
    """Stopping, and the interval for b."""
    while True:
        x, side, C = draws.numbers(6, -6, 8), draws.sign(), exact(draws.choice([0.05, 0.1, 0.2, 0.25]))
        y = side * exact(draws.choice([(-1, -1, -1, 1, 1, 1), (-1, -1, 1, -1, 1, 1)]))
        state = State(x[:, None], y, C * exact([0, 1, 1, 1, 1, 0]), C)
        wanted, up, (w,) = state.wanted, state.rise > 0, state.w
        low, high = max(wanted[up]), min(wanted[~up])
        if low < high:
            break
    b = (low + high) / 2
    xi = np.maximum(exact(0), 1 - y * (w * x + b))
    return Problem(
        tr("When to stop"),
        tr("With one feature and $C = {C}$, SMO has reached this $α$.", C=given("C", C)) + points(x, y, state.alpha),
        [
            Part(
                tr("Find $w$, and the intercept $b_k$ that would put each point on its margin."),
                tr(
                    "$w = Σα_k y_k x_k = {working} = {w}$, and $b_k = y_k − w x_k$.",
                    working=f"{show(C)} × ({total((y * x)[1:-1])})",
                    w=answer("w", w),
                ),
                table({"$b_k$": wanted}),
            ),
            Part(
                tr("Show that SMO has finished. Which values of $b$ are optimal, and which is it the custom to take?"),
                tr(
                    "Points {lower} give lower bounds on $b$, and the largest is {low}. "
                    "The others give upper bounds, and the smallest is {high}.",
                    lower=show(numbered(up)),
                    low=answer("low", low),
                    high=answer("high", high),
                ),
                tr(
                    "No pair violates the KKT conditions, which hold for every $b$ between the two. "
                    "The middle is $b = {b}$.",
                    b=answer("b", b),
                ),
            ),
            Part(
                tr("Confirm it another way: find $D(α)$, and the primal objective at that $b$."),
                equation(f"D = Σα_k − ½w² = {show(4 * C)} − {show(w**2 / 2)} = {answer('D', 4 * C - w**2 / 2)}"),
                table({"$ξ$": xi}),
                tr(
                    "$½w² + CΣξ_k = {working} = {J}$. The gap is zero.",
                    working=f"{show(w**2 / 2)} + {show(C)} × {show(sum(xi))}",
                    J=answer("J", w**2 / 2 + C * sum(xi)),
                ),
            ),
        ],
    )


def first_step(draws: Draws) -> Problem:
    """The first step at three values of C."""
    start = tr("C = {C}: rows {rows} move by {t},", C="{C}", rows="{np.flatnonzero(first)}", t="{first.max():.3f}")
    end = tr("and D ends at {D}", D="{dual.objective(last, K, y):.3f}")
    # Later steps can turn on a rounding error, so their number is not asked for.
    code = f"""
        y = np.resize([-1, 1], 12)
        X = rng.normal(size=(12, 2)) + np.outer(y, [0.{draws.integer(3, 7)}, 0.{draws.integer(2, 6)}])
        K = X @ X.T
        for C in 0.1, 1, 10:
            run = list(smo.steps(K, y, C))
            first, last = run[0].alpha, run[-1].alpha
            print(f"{start}")
            print(f"    {end}")
    """
    code = experiment(draws, "from svmteach import dual, smo", code)
    clipped = [C for C, _, _, t in printed_numbers(code)[::2] if float(C) == float(t)]
    return Problem(
        tr("Experiment: the first step"),
        tr("We run SMO from $α = 0$ at three values of $C$, and look at its first step and at where it ends."),
        [
            Part(
                tr("Before you run it: will the first pair depend on $C$? Will the length of the first step?"),
                tr(
                    "At $α = 0$ every triangle gives $b ≥ 1$, and every circle gives $b ≤ −1$. "
                    "So $i$ is a triangle and $j$ is its nearest circle, whatever $C$ is. "
                    "The step is $t = min(2/η, C)$, which depends on $C$ only while it is clipped."
                ),
            ),
            Part(
                tr("Run it, and write down the results. For which $C$ was the first step clipped?"),
                sentences(
                    tr("A clipped first step moves its two multipliers by exactly $C$."),
                    tr("That happens for {values}.", values=commas(clipped))
                    if clipped
                    else tr("That happens for none."),
                ),
            ),
            Part(
                tr("Why can the final $D$ never fall as $C$ rises?"),
                tr("A larger box holds every $α$ that the smaller one did, and $D$ itself has no $C$ in it."),
            ),
        ],
        code=code,
    )


PROBLEMS = one_step, choose_a_pair, when_to_stop, first_step
