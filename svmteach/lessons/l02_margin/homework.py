"""Lesson 02: distances, the two margins, and the widest band."""

import math

from ..._language import sentences, tr
from ...checker.homework.draws import Draws
from ...checker.homework.exact import cross, exact, numbered
from ...checker.homework.notation import answer, equation, factor, given, points, root, show, signed, table, total
from ...checker.homework.problem import Part, Problem, experiment
from ...checker.homework.sketch import Sketch
from ..bands import labels


def distance(draws: Draws) -> Problem:
    """Distance to a plane, and its foot."""
    w = draws.turned([(1, 2, 2), (2, 3, 6), (2, 4, 4), (1, 4, 8)])  # their lengths are whole
    foot = exact([draws.integer(-3, 4) for _ in w])
    along, y, k = draws.choice([-2, -1, 1, 2]), draws.sign(), draws.integer(2, 6)
    x, b, length = foot + along * w, -w @ foot, math.isqrt(int(w @ w))
    f, r = w @ x + b, along * length
    return Problem(
        tr("From a point to a plane"),
        tr(
            "With three features, a classifier has $w = {w}$ and $b = {b}$. "
            "The point $x = {x}$ has the label $y = {y}$.",
            w=given("w", w),
            b=given("b", b),
            x=given("x", x),
            y=given("y", signed(y)),
        ),
        [
            Part(
                tr("Find $f(x)$, and the signed distance $r$ from $x$ to the decision boundary."),
                equation(f"f(x) = wᵀx + b = {total([*w * x, b])} = {answer('f', f)}"),
                tr(
                    "$‖w‖ = √({squares}) = {length}$, so $r = f(x)/‖w‖ = {r}$.",
                    squares=total(w * w),
                    length=length,
                    r=answer("r", r),
                ),
            ),
            Part(
                tr(
                    "Find the foot, or orthogonal projection: the point of the decision boundary that is nearest to "
                    "$x$. Check that $f$ is 0 there."
                ),
                tr(
                    "Go back along $w$: $x − r w/‖w‖ = {working} = {foot}$.",
                    working=f"{show(x)} − {factor(along)}{show(w)}",
                    foot=answer("foot", foot),
                ),
                tr("There $f = {terms} = 0$.", terms=total([*w * foot, b])),
            ),
            Part(
                tr("Find $y f(x)/‖w‖$. Is the point on its own side?"),
                sentences(
                    equation(f"y r = {answer('margin', y * r)}"),
                    tr("It is positive, so the point is on its own side.")
                    if y * r > 0
                    else tr("It is negative: a mistake."),
                ),
            ),
            Part(
                tr("Multiply both $w$ and $b$ by {k}. What are $y f(x)$ and $y f(x)/‖w‖$ now?", k=given("k", k)),
                tr(
                    "$y f(x) = {working} = {new_yf}$. But $‖w‖$ has grown to {new_length}, so $y f(x)/‖w‖$ is still "
                    "{new_margin}. The plane has not moved.",
                    working=f"{k} × {factor(y * f)}",
                    new_yf=answer("new yf", k * y * f),
                    new_length=k * length,
                    new_margin=answer("new margin", y * r),
                ),
            ),
        ],
    )


def two_margins(draws: Draws) -> Problem:
    """The two margins of two lines."""
    while True:
        X, short = draws.points(5, 0, 6), draws.turned([(3, 4)])
        long = draws.turned([(6, 8), (0, 10), (0, 20), (12, 16)])
        if short @ long <= 0 or not cross(short, long):
            continue
        lines = [(w, draws.integer(-2, 2) - w @ draws.points(1, 2, 4)[0]) for w in (short, long)]
        y = labels(X @ short + lines[0][1])
        m_short, m_long = (min(y * (X @ w + b)) for w, b in lines)
        # The line with the larger functional margin must be the worse one.
        if abs(sum(y)) == 1 and 0 < m_short < m_long and m_short**2 * (long @ long) > m_long**2 * (short @ short):
            break
    named = dict(zip("AB", draws.sample(lines, 2), strict=True))
    yf = {name: y * (X @ w + b) for name, (w, b) in named.items()}
    m = {name: min(row) for name, row in yf.items()}
    length = {name: math.isqrt(int(w @ w)) for name, (w, _) in named.items()}
    better, worse = sorted(named, key=length.__getitem__)
    stated = (
        tr("Line {name} has $w = {w}$ and $b = {b}$.", name=name, w=given(f"w {name}", w), b=given(f"b {name}", b))
        for name, (w, b) in named.items()
    )
    return Problem(
        tr("Which line is better?"),
        tr("Two lines both separate these five points.") + points(X, y) + "".join(f"<p>{one}</p>" for one in stated),
        [
            Part(
                tr("Find the functional margin $m$ of each line."),
                table({tr("$y f(x)$ for {name}", name=name): row for name, row in yf.items()}),
                tr(
                    "Take the smallest in each row: {m_A} for A, and {m_B} for B.",
                    m_A=answer("m A", m["A"]),
                    m_B=answer("m B", m["B"]),
                ),
            ),
            Part(
                tr("Find the geometric margin of each line."),
                *(
                    tr(
                        "Line {name} has $‖w‖ = {length}$, so $m/‖w‖ = {m}/{length} = {margin}$.",
                        name=name,
                        length=length[name],
                        m=show(m[name]),
                        margin=answer(f"margin {name}", m[name] / length[name]),
                    )
                    for name in named
                ),
            ),
            Part(
                tr("Which line would an SVM prefer, and how wide is its empty band? Sketch that band."),
                tr(
                    "Line {better}, with a width of $2m/‖w‖ = {width}$. "
                    "Line {worse} has the larger $m$ only because it is written with a longer $w$.",
                    better=answer("better", better),
                    width=answer("width", 2 * m[better] / length[better]),
                    worse=worse,
                ),
            ),
        ],
        Sketch(X, y, named[better][0] / m[better], named[better][1] / m[better]),
    )


def widest_band(draws: Draws) -> Problem:
    """The widest band, with a proof."""
    while True:
        X, trial = draws.points(5, 0, 6), draws.turned([(3, 4)])
        i, j = draws.sample(range(5), 2)
        w = X[j] - X[i]
        b = -w @ (X[i] + X[j]) / 2
        y = labels(X @ w + b)
        yf, along = y * (X @ w + b), X @ trial
        if abs(sum(y)) == 1 and sorted(yf)[2] > w @ w / 2 > 1 and cross(w, trial):
            last, first = max(along[y < 0]), min(along[y > 0])
            if last < first:
                break
    return Problem(
        tr("The widest band"),
        tr("First find the best line for one direction of $w$, and then the best line of all.") + points(X, y),
        [
            Part(
                tr(
                    "Keep $w = {trial}$ fixed. Which $b$ gives the largest geometric margin, and what is that margin?",
                    trial=given("trial", trial),
                ),
                table({"$wᵀx$": along}),
                tr(
                    "The last circle is at {last} and the first triangle at {first}. "
                    "The line goes midway, so $b = {working} = {trial_b}$.",
                    last=show(last),
                    first=show(first),
                    working=f"−({show(last)} + {factor(first)})/2",
                    trial_b=answer("trial b", -(last + first) / 2),
                ),
                tr(
                    "Then $m = {m}$ and $‖w‖ = 5$, so the margin is {trial_margin}.",
                    m=show((first - last) / 2),
                    trial_margin=answer("trial margin", (first - last) / 10),
                ),
            ),
            Part(
                tr(
                    "Find the closest pair of points with opposite labels. "
                    "What upper bound does it put on the margin of any line, and why?"
                ),
                tr(
                    "Points {pair} are $√{square}$ apart. A separating line crosses the segment between them, so it "
                    "comes within half that length of one of them. No margin exceeds $√{square} / 2 {limit}$.",
                    pair=answer("pair", numbered(yf == min(yf))),
                    square=show(w @ w),
                    limit=root("limit", w @ w / 4),
                ),
            ),
            Part(
                tr(
                    "Let $w$ be the step from the circle of that pair to its triangle. "
                    "Find the best $b$, and show that this line reaches the bound. Draw it."
                ),
                tr(
                    "$w = {working} = {w}$. The midpoint ${midpoint}$ must have $f = 0$, so $b = {b}$.",
                    working=f"{show(X[j])} − {show(X[i])}",
                    w=answer("w", w),
                    midpoint=show((X[i] + X[j]) / 2),
                    b=answer("b", b),
                ),
                table({"$y f(x)$": yf}),
                tr(
                    "So $m/‖w‖ = {m} / √{square} {margin}$. This is the bound, so no line does better.",
                    m=show(min(yf)),
                    square=show(w @ w),
                    margin=root("margin", w @ w / 4),
                ),
            ),
        ],
        Sketch(X, y, w / min(yf), b / min(yf)),
    )


def more_points(draws: Draws) -> Problem:
    """The margin as points are added."""
    c1, c2 = exact(draws.integer(12, 18)) / 10, exact(draws.integer(2, 9)) / 10
    report = tr("{n} points: margin {margin}", n="{n}", margin="{gaps.max() / 2:.3f}")
    code = f"""
        y = np.resize([-1, 1], 400)
        X = rng.uniform(-1, 1, (400, 2)) + np.outer(y, [{show(c1)}, {show(c2)}])
        angles = np.radians(np.arange(-90, 90, 0.1))
        for n in 4, 16, 64, 400:
            along = X[:n] @ [np.cos(angles), np.sin(angles)]
            gaps = along[y[:n] > 0].min(axis=0) - along[y[:n] < 0].max(axis=0)
            print(f"{report}")
    """
    return Problem(
        tr("Experiment: more points"),
        tr(
            "The classes fill two squares of side 2. "
            "We find the best margin for the first $n$ points, by trying angles."
        ),
        [
            Part(
                tr("Before you run it: can adding points ever raise the best margin? Give a reason."),
                tr("No. Each line's margin is a minimum over the points, and more points can never raise a minimum."),
            ),
            Part(tr("Run it, and write down the four margins."), tr("They are printed above, and they never rise.")),
            Part(
                tr("From the code, what would the margin approach with ever more points?"),
                tr(
                    "The squares are centred at $±{centre}$. Their facing sides are at $x_1 = ±{half_gap}$, and "
                    "overlap in height. The points come to fill the squares, so the margin falls to {half_gap}.",
                    centre=show(exact([c1, c2])),
                    half_gap=show(c1 - 1),
                ),
            ),
        ],
        code=experiment(draws, "", code),
    )


PROBLEMS = distance, two_margins, widest_band, more_points
