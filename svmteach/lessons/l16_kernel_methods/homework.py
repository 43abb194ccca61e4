"""Lesson 16: a projection, kernel ridge regression, and the kernel perceptron."""

import numpy as np

from ..._language import tr
from ...checker.homework.draws import Draws
from ...checker.homework.exact import Exact, cross, exact, friendly
from ...checker.homework.notation import (
    answer,
    both,
    combination,
    equation,
    given,
    matrix,
    points,
    show,
    signed,
    table,
    total,
)
from ...checker.homework.problem import Part, Problem, experiment

UNKNOWNS = ["β_1", "β_2"]


def _solve(A: Exact, v: Exact) -> Exact:
    """Two equations in two unknowns, by Cramer's rule."""
    return exact([cross(v, A[:, 1]), cross(A[:, 0], v)]) / cross(*A)


def _equations(A: Exact, v: Exact) -> str:
    return both(f"${combination(row, UNKNOWNS)} = {show(side)}$" for row, side in zip(A, v, strict=True))


def wasted_length(draws: Draws) -> Problem:
    """A projection, and the risk that it saves."""
    while True:
        X = exact([draws.turned([(1, 1, 0), (1, 0, 0), (1, 2, 0), (1, 1, 1)]) for _ in range(2)])
        w, y, K = draws.turned([(1, 1, 2), (0.5, 1, 1), (1, 2, 2), (0.5, 1, 2)]), exact([1, -1]), X @ X.T
        if not (K[0, 1] and cross(*K)):
            continue
        f = X @ w
        beta, hinge = _solve(K, f), np.maximum(exact(0), 1 - y * f)
        along = beta @ X
        if friendly(beta, parts=4) and all(beta) and all(f) and any(hinge) and any(w != along):
            break
    C = exact(draws.choice([0.25, 0.5, 1, 2.5, 5]))
    penalty, risk, wrong = 1 / (2 * C), hinge.sum() / 2, exact(int(np.sum(y * f <= 0))) / 2
    before, after = (risk + penalty / 2 * (v @ v) for v in (w, along))
    return Problem(
        tr("The part that does nothing"),
        tr(
            "There are two training points with three features, and no intercept. Let $f(x) = wᵀx$, with $w = {w}$.",
            w=given("w", w),
        )
        + points(X, y),
        [
            Part(
                tr("Find the empirical risk under the 0/1 loss, and under the hinge loss."),
                tr(
                    "The values of $y f(x)$ are {values}. So the 0/1 risk is {wrong}.",
                    values=show(list(y * f)),
                    wrong=answer("0/1", wrong),
                ),
                tr(
                    "The hinge losses are {losses}, and their mean is {hinge}.",
                    losses=show(list(hinge)),
                    hinge=answer("hinge", risk),
                ),
            ),
            Part(
                tr(
                    "Find the projection $p = Σβ_i x_i$ of $w$ on to the span of the points. "
                    "Check that $w − p$ is orthogonal to both."
                ),
                tr("It must give the same $f$ at both points: {equations}.", equations=_equations(K, f)),
                tr(
                    "So $β = {beta}$ and $p = {p}$. Then $w − p = {rest}$, whose dot product with each is 0.",
                    beta=answer("β", beta),
                    p=answer("p", along),
                    rest=show(w - along),
                ),
            ),
            Part(
                tr(
                    "Let $C = {C}$. Find $λ$, and the regularised risk of $w$ and of $p$: the mean hinge loss plus "
                    "$λ/2$ times the squared length.",
                    C=given("C", C),
                ),
                tr(
                    "$λ = 1/(Cn) = {penalty}$. "
                    "The squared lengths are {square_w} and {square_p}, and the losses are the same.",
                    penalty=answer("λ", penalty),
                    square_w=show(w @ w),
                    square_p=show(along @ along),
                ),
                tr(
                    "So $w$ has {before}, and $p$ has {after}.",
                    before=answer("before", before),
                    after=answer("after", after),
                ),
            ),
            Part(
                tr("Could this $w$ minimise the regularised risk under some other loss?"),
                tr("No. Under any loss, $p$ has the same empirical risk, and it is shorter."),
            ),
        ],
    )


def two_point_ridge(draws: Draws) -> Problem:
    """Kernel ridge regression on two points."""
    while True:
        x, y = draws.numbers(2, -2, 2), exact(draws.sample(range(-6, 10), 2))
        C, K = exact(draws.choice([0.2, 0.25, 0.5, 1])), (np.outer(x, x) + 1) ** 2
        A = K + exact([[1, 0], [0, 1]]) / C
        beta = _solve(A, y)
        if K[0, 1] and all(beta) and friendly(beta):
            break
    polynomial, fitted = exact([beta @ x**2, 2 * beta @ x, beta.sum()]), K @ beta
    new = draws.choice([z for z in range(-3, 4) if z not in x])
    return Problem(
        tr("Kernel ridge by hand"),
        tr(
            "Use the kernel $K(x, z) = (xz + 1)²$, the squared loss $(y − f)²/2$, no intercept, and $C = {C}$.",
            C=given("C", C),
        )
        + table({"$x$": x, tr("label"): y}),
        [
            Part(
                tr("Find the Gram matrix, and the coefficients $β$."),
                tr(
                    "$K_11 = {K11}$, $K_12 = {K12}$ and $K_22 = {K22}$. Add $1/C = {ridge}$ to the diagonal.",
                    K11=answer("K11", K[0, 0]),
                    K12=answer("K12", K[0, 1]),
                    K22=answer("K22", K[1, 1]),
                    ridge=show(1 / C),
                ),
                tr("Then {equations}, so $β = {beta}$.", equations=_equations(A, y), beta=answer("β", beta)),
            ),
            Part(
                tr("Write $f(x)$ as a polynomial, and predict the label at $x = {new}$.", new=given("new", new)),
                equation(f"f(x) = Σβ_i (x_i x + 1)² = {combination(polynomial, ['x²', 'x', ''])}"),
                tr(
                    "So the prediction is {prediction}.",
                    prediction=answer("prediction", polynomial @ exact([new**2, new, 1])),
                ),
            ),
            Part(
                tr(
                    "Find the errors $y − f(x)$ at the two training points. How are they related to $β$? "
                    "Why is kernel ridge regression hardly ever sparse?"
                ),
                tr(
                    "The values of $f$ are {values}, so the errors are {errors}. "
                    "Multiplied by $C = {C}$, they are $β$.",
                    values=show(list(fitted)),
                    errors=answer("errors", y - fitted),
                    C=show(C),
                ),
                tr(
                    "A coefficient is zero only if its point is fitted exactly, since the squared loss has no flat "
                    "part."
                ),
            ),
        ],
    )


def _perceptron(K: Exact, y: Exact, passes: int) -> tuple[Exact, Exact]:
    """For each pass, the yf that each visit finds, and α at the end of it."""
    alpha, found, counts = 0 * y, [], []
    for _ in range(passes):
        found.append(0 * y)
        for i in range(len(y)):
            found[-1][i] = y[i] * ((K[i] + 1) @ (alpha * y))
            alpha[i] += int(found[-1][i] <= 0)
        counts.append(alpha.copy())
    return exact(found), exact(counts)


def counting_mistakes(draws: Draws) -> Problem:
    """The kernel perceptron, pass by pass."""
    while True:
        x = exact(draws.sample(range(-3, 4), 3))
        outer = draws.sign()
        y, K = exact([-outer if min(x) < at < max(x) else outer for at in x]), (np.outer(x, x) + 1) ** 2
        found, counts = _perceptron(K, y, 3)
        if all(found[2] > 0) and not all(found[1] > 0):
            break
    beta = counts[-1] * y
    polynomial = exact([beta @ x**2, 2 * beta @ x, 2 * beta.sum()])
    passes = [
        tr(
            "Pass {k} finds $y f(x) = {values}$, and ends with $α = {alpha}$.",
            k=k,
            values=", ".join(map(show, values)),
            alpha=answer(f"pass {k}", alpha),
        )
        for k, (values, alpha) in enumerate(zip(found, counts, strict=True), 1)
    ]
    return Problem(
        tr("Counting mistakes"),
        tr("Train the kernel perceptron, with its intercept, on these points. Use $K(x, z) = (xz + 1)²$.")
        + points(x, y),
        [
            Part(tr("Find the Gram matrix."), matrix(K)),
            Part(
                tr(
                    "Start from $α = 0$, and visit the points in order until a pass makes no update. "
                    "Give $α$ after each pass."
                ),
                tr("At point $i$, $f = Σα_j y_j (K_ij + 1)$, and there is an update if $y f(x) ≤ 0$."),
                *passes,
            ),
            Part(
                tr("Find $b$, and write $f(x)$ as a polynomial."),
                equation(f"b = Σα_i y_i = {total(beta)} = {answer('b', beta.sum())}"),
                tr(
                    "So $f(x) = {polynomial}$, whose coefficients are {f}.",
                    polynomial=combination(polynomial, ["x²", "x", ""]),
                    f=answer("f", polynomial),
                ),
            ),
            Part(
                tr("What would happen with the linear kernel?"),
                tr(
                    "It would never stop. The middle point has the label {middle} and both ends have {outer}, so no "
                    "single cut separates them, and every pass has an update.",
                    middle=signed(-outer),
                    outer=signed(outer),
                ),
            ),
        ],
    )


def points_kept(draws: Draws) -> Problem:
    """The points that two losses keep."""
    report = tr('f"noise {noise}: points kept", *kept, "and held-out errors", *errors', noise="{noise}")
    code = f"""
        X = rng.uniform(-2, 2, (1200, 2))
        for noise in 0.05, 0.3, 1.5:
            radius = np.linalg.norm(X, axis=1) + rng.normal(0, noise, 1200)
            y = np.where(radius > 1.{draws.integer(45, 65)}, 1, -1)
            svm = SVC(gamma=0.5, C=10).fit(X[:200], y[:200])
            K = kernels.gaussian(X, X[:200], gamma=0.5)
            beta = np.linalg.solve(K[:200] + np.eye(200) / 10, y[:200])
            kept = len(svm.support_), np.count_nonzero(beta)
            wrong = svm.predict(X) != y, np.sign(K @ beta) != y
            errors = [f"{{each[200:].mean():.0%}}" for each in wrong]
            print({report})
    """
    return Problem(
        tr("Experiment: which points are kept?"),
        tr(
            "The classes lie inside and outside a circle, blurred by noise. We train an SVM and kernel ridge "
            "regression on 200 points, and hold out 1,000. "
            "Each pair of numbers is for the SVM and then for kernel ridge."
        ),
        [
            Part(
                tr(
                    "Before you run it: how will the number of coefficients that are not zero change with the noise, "
                    "for each model?"
                ),
                tr("It rises for the SVM. Kernel ridge keeps all 200, whatever the noise is."),
            ),
            Part(
                tr("Run it, and write down the results. Explain both counts by the slopes of the losses."),
                tr(
                    "Each coefficient is $−C$ times a slope. The hinge is flat beyond $y f(x) = 1$, and noise leaves "
                    "fewer points there. The squared loss has a slope of zero only at an exact fit."
                ),
            ),
            Part(
                tr("Does the SVM's sparsity cost it much accuracy here? What does it save, and when?"),
                tr(
                    "No: the held-out errors are within a few percentage points of each other. "
                    "A prediction needs a kernel value for each point that is kept, so it saves most time and memory "
                    "when the classes overlap least."
                ),
            ),
        ],
        code=experiment(draws, "from svmteach import SVC, kernels", code),
    )


PROBLEMS = wasted_length, two_point_ridge, counting_mistakes, points_kept
