"""Lesson 14: TF-IDF, a spam filter's weights and threshold, and the spectrum kernel."""

from collections import Counter
from itertools import pairwise

from ..._language import commas, tr
from ...checker.homework.draws import Draws
from ...checker.homework.exact import exact
from ...checker.homework.notation import answer, combination, equation, given, root, show, table
from ...checker.homework.problem import Part, Problem, experiment, printed_numbers

WORDS = "call", "cash", "claim", "free", "home", "later", "lunch", "now", "prize", "sorry"


def weighted_words(draws: Draws) -> Problem:
    """TF-IDF and cosine similarity."""
    words, n = sorted(draws.sample(WORDS, 4)), draws.choice([16, 32, 64])
    idf = exact(draws.sample([0, 1, 2, draws.integer(3, 4)], 4))
    while True:
        first, second = (exact([draws.integer(0, 3) for _ in words]) for _ in range(2))
        u, v = first * idf, second * idf
        if 0 < (u @ v) ** 2 < (u @ u) * (v @ v):
            break
    rows = {"df": exact([n // 2 ** int(bits) for bits in idf]), tr("message A"): first, tr("message B"): second}
    quoted = [f"“{word}”" for word in words]
    cosine, times = f"{float(u @ v) / float((u @ u) * (v @ v)) ** 0.5:.3f}", draws.integer(2, 5)
    return Problem(
        tr("Weighing words"),
        tr(
            "Words 1 to 4 are {words}. The table says how many of the {n} training messages contain each, and how "
            "often it occurs in two messages. They have no other words.",
            words=commas(quoted),
            n=given("n", n),
        )
        + table(rows, tr("word")),
        [
            Part(
                tr(
                    "Find each word's idf, log₂($n$/df), and the TF-IDF vectors before they are scaled: $u$ for "
                    "message A, and $v$ for B."
                ),
                tr("The idf are {idf}. A word that is in every message gets 0.", idf=answer("idf", idf)),
                tr(
                    "Multiply the counts by them: $u = {u}$ for A, and $v = {v}$ for B.",
                    u=answer("u", u),
                    v=answer("v", v),
                ),
            ),
            Part(
                tr("Scale both to length 1, and call them $x$ and $z$. Find $xᵀz$, to three decimals."),
                tr(
                    "$uᵀv = {product}$, $‖u‖² = {square_u}$ and $‖v‖² = {square_v}$.",
                    product=show(u @ v),
                    square_u=show(u @ u),
                    square_v=show(v @ v),
                ),
                tr(
                    "So $xᵀz = {working} ≈ {cosine}$.",
                    working=f"{show(u @ v)}/√({show(u @ u)} × {show(v @ v)})",
                    cosine=answer("cosine", cosine),
                ),
            ),
            Part(
                tr(
                    "Message A is written out {times} times, as one long message. Find the length of its unscaled "
                    "vector, divided by $‖u‖$. What happens to $x$? What would natural logarithms have changed?",
                    times=given("times", times),
                ),
                tr(
                    "Every count is multiplied by {times}, and so the length is multiplied by {ratio}. "
                    "Scaling removes that factor, so $x$ stays. "
                    "Another base multiplies every idf by one constant, which scaling removes too.",
                    times=times,
                    ratio=answer("ratio", times),
                ),
            ),
        ],
    )


def moving_the_threshold(draws: Draws) -> Problem:
    """Weights, precision and recall."""
    while True:
        w, b = exact([draws.integer(1, 6), draws.integer(1, 4), -draws.integer(1, 4)]) / 2, exact(-0.75)
        X = exact([[draws.integer(0, 2) for _ in w] for _ in range(6)])
        y, f = exact(draws.sample([1, 1, 1, -1, -1, -1], 6)), X @ w + b
        spam, flagged, top_ham = y > 0, f > 0, max(f[y < 0])
        if top_ham > 0 and any(f[spam] > top_ham) and not all(flagged) and len(set(f)) == 6:
            break
    caught, safe = int(sum(spam & flagged)), int(sum(f[spam] > top_ham))
    sorry = int(max(f) // -w[2]) + 1
    return Problem(
        tr("Moving the threshold"),
        tr(
            "A filter counts the words “prize”, “call” and “sorry”, in that order, with no scaling. "
            "It has $w = {w}$ and $b = {b}$. Here are six held-out messages, and +1 is spam.",
            w=given("w", w),
            b=given("b", b),
        )
        + table({"$x$": X, "$y$": y}, tr("message")),
        [
            Part(
                tr("Find $f$ for each message, and the precision and the recall for spam."),
                table({"$f$": f}, tr("message"))
                + tr(
                    "It flags {flagged} of the messages and catches {caught} of the 3 that are spam. "
                    "So the precision is {precision}, and the recall is {recall}.",
                    flagged=sum(flagged),
                    caught=caught,
                    precision=answer("precision", exact(caught) / int(sum(flagged))),
                    recall=answer("recall", exact(caught) / 3),
                ),
            ),
            Part(
                tr("Now call a message spam only if $f > τ$. Find the lowest $τ$ that loses no ham, and its recall."),
                tr(
                    "The highest ham has $f = {top_ham}$, so $τ = {tau}$. "
                    "That leaves {safe} of the spam above it, for a recall of {safe_recall}.",
                    top_ham=show(top_ham),
                    tau=answer("τ", top_ham),
                    safe=safe,
                    safe_recall=answer("safe recall", exact(safe) / 3),
                ),
            ),
            Part(
                tr(
                    "Go back to $τ = 0$. "
                    "How many more times must the message with the highest $f$ say “sorry” to pass as ham?"
                ),
                tr(
                    "Each one adds {weight}. So $m$ more give ${f}$, which is first negative at $m = {sorry}$.",
                    weight=show(w[2]),
                    f=combination([max(f), w[2]], ["", "m"]),
                    sorry=answer("sorry", sorry),
                ),
            ),
        ],
    )


def two_strings(draws: Draws) -> Problem:
    """The spectrum kernel."""
    while True:
        s, t, new = ("".join(draws.choice("ACG") for _ in range(draws.integer(5, 7))) for _ in range(3))
        pairs = [Counter(map("".join, pairwise(one))) for one in (s, t, new)]
        shown = sorted(set().union(*pairs))
        X = exact([[counts[pair] for pair in shown] for counts in pairs])
        K = X @ X.T
        if K[0, 1] and K[0, 2] != K[1, 2] and K[0, 0] != K[1, 1]:
            break
    apart = K[0, 0] - 2 * K[0, 1] + K[1, 1]
    alpha = 2 / apart
    b = 1 - alpha * (K[0, 0] - K[0, 1])
    spectra = [commas(f"{pair} {count}" for pair, count in sorted(counts.items())) for counts in pairs]
    return Problem(
        tr("Two strands of DNA"),
        tr(
            "String 1 is {s}, of class +1. String 2 is {t}, of class −1. "
            "Use the spectrum kernel with $k = 2$, not normalised.",
            s=given("s", s),
            t=given("t", t),
        ),
        [
            Part(
                tr("Count each string's substrings of length 2, and find $K_11$, $K_12$ and $K_22$."),
                tr("String 1: {counts}.", counts=spectra[0]),
                tr("String 2: {counts}.", counts=spectra[1]),
                tr(
                    "Multiply matching counts, and add: $K_11 = {K11}$, $K_12 = {K12}$ and $K_22 = {K22}$.",
                    K11=answer("K11", K[0, 0]),
                    K12=answer("K12", K[0, 1]),
                    K22=answer("K22", K[1, 1]),
                ),
            ),
            Part(
                tr("Solve the hard-margin dual. Find $b$, and the width of the band in feature space."),
                tr(
                    "Both multipliers are the same, $α$. With $K_11 − 2K_12 + K_22 = {apart}$, the dual objective is "
                    "${D}$, which is greatest at $α = {alpha}$.",
                    apart=show(apart),
                    D=combination([2, -apart / 2], ["α", "α²"]),
                    alpha=answer("α", alpha),
                ),
                tr("From string 1, $b = 1 − α(K_11 − K_12) = {b}$.", b=answer("b", b)),
                tr(
                    "The width is the distance between the two lifted strings, $√{apart} {width}$.",
                    apart=show(apart),
                    width=root("width", apart),
                ),
            ),
            Part(
                tr("Find $f$ for the new string {new}.", new=given("new", new)),
                tr(
                    "Its counts are {counts}. "
                    "So its kernel values are {first} with string 1 and {second} with string 2.",
                    counts=spectra[2],
                    first=show(K[0, 2]),
                    second=show(K[1, 2]),
                ),
                equation(
                    f"f = α({show(K[0, 2])} − {show(K[1, 2])}) + b = {answer('f', alpha * (K[0, 2] - K[1, 2]) + b)}"
                ),
            ),
        ],
    )


def more_messages(draws: Draws) -> Problem:
    """More features than messages."""
    report = tr(
        "n {n}, d {d}: {wrong} wrong, recall {recall}",
        n="{n}",
        d="{X.shape[1]}",
        wrong="{wrong}",
        recall="{found.mean():.0%}",
    )
    code = f"""
        texts, y = data.messages()
        order = rng.permutation(len(y))
        held = order[-1000:]
        for n in 100, 200, 800:
            words, rows = TfidfVectorizer(), order[:n]
            X = words.fit_transform(texts[rows])
            model = SVC(kernel="linear", C=100).fit(X, y[rows])
            wrong = np.sum(model.predict(X) != y[rows])
            found = model.predict(words.transform(texts[held]))[y[held] > 0] > 0
            print(f"{report}")
    """
    imports = "from sklearn.feature_extraction.text import TfidfVectorizer\nfrom svmteach import SVC, data"
    code = experiment(draws, imports, code)
    (_, least, _, low), *_, (_, most, _, high) = (map(int, line) for line in printed_numbers(code))
    return Problem(
        tr("Experiment: more features than messages"),
        tr(
            "We train a linear SVM on $n$ real messages, count its training mistakes, and measure its recall for spam "
            "on 1,000 others."
        ),
        [
            Part(
                tr(
                    "Before you run it: with 8 times the messages, do you expect 8 times the features? "
                    "How many training mistakes do you expect?"
                ),
                tr(
                    "Fewer than 8 times, since later messages repeat earlier words. With $d > n$ the messages are "
                    "linearly independent, or nearly all are, so expect no training mistakes."
                ),
            ),
            Part(
                tr("Run it. By what factor did $d$ grow, and what happened to the recall?"),
                tr(
                    "$d$ grew from {least} to {most}, a factor of {growth:.1f}. "
                    "The recall went from {low}% to {high}%.",
                    least=least,
                    most=most,
                    growth=most / least,
                    low=low,
                    high=high,
                ),
            ),
            Part(
                tr("A friend wants to raise the recall at $n = 100$ with a more flexible kernel. What do you advise?"),
                tr(
                    "The model already fits every training message, so flexibility is not what it lacks. "
                    "It has seen few spam words, and a kernel on these vectors knows no others. "
                    "Label more messages, or lower the threshold and accept a lower precision."
                ),
            ),
        ],
        code=code,
    )


PROBLEMS = weighted_words, moving_the_threshold, two_strings, more_messages
