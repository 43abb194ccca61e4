"""Lesson 14: what each word adds to f, more features than points, and the substrings that two strings share."""

from collections import Counter
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Annotation
from sklearn.feature_extraction.text import TfidfVectorizer

from ... import data
from ..._arrays import Array
from ..._language import commas, tr, tr_as
from ..._widths import shortened, width
from ...estimators import SVC
from ...live import LiveFigure, Share, drawable
from ...live.picture import FONTS
from ...plots.artists import Field, Marks, Scatter, Strokes, handles
from ...plots.fitting import refit
from ...plots.optimum import cleaned
from ...plots.style import BLUE, GREY, INK, ORANGE, PALE, PURPLE, TYPE, View, chart, key, label, move_label

__all__ = ["few_messages", "shared_substrings", "word_contributions"]

TRAINING, FEW = 2000, 400  # the first so many messages, as in the lesson
MESSAGES = (
    "Call now to claim your free prize",
    "Do not call now to claim your free prize",
    "Call now to claim your free prize. Sorry, I am on my way home, ok? Can we talk later?",
    "Are you from the US?",
    "Are you from the UK?",
    "Claimm yourr freee prizee",
)
MOST_TYPED = 2000  # characters of a message
ROWS = 12  # of words. A longer message shares the last row
LETTERS = 20  # along each side of the grid


@cache
def spam_filter() -> tuple[TfidfVectorizer, Array, float]:
    """The lesson's own model: its vectoriser, w and b."""
    texts, y = (part[:TRAINING] for part in data.messages())
    vectoriser = TfidfVectorizer()
    X = vectoriser.fit_transform(texts)
    model = SVC(kernel="linear", C=1, verbose=False).fit(X, y)
    return vectoriser, X.T @ (model.alpha_ * y), float(model.intercept_[0])


def word_contributions() -> LiveFigure:
    """Type a message, and see f built up from b, a word at a time."""
    vectoriser, w, b = spam_filter()
    vocabulary, split = vectoriser.get_feature_names_out(), vectoriser.build_analyzer()
    live = LiveFigure(tr("Starting from b, each word of a message moves f to the right, toward spam, or to the left."))
    names, ax, sums = live.figure.subplots(1, 3, sharey=True, width_ratios=[1.1, 4, 1.75])
    chart(ax, tr("f, as each word is added"), view=View((-2.5, 3.5), (ROWS + 1.7, -0.8))).set_yticks([])
    ax.spines["left"].set_visible(False)
    for margin in names, sums:
        margin.set_xlim(0, 1)
        margin.set_axis_off()
    sums.set_title("wⱼ × xⱼ", fontsize=TYPE, color=INK)
    Field(ax, margins=None, boundary="_").show_plane(np.array([1.0, 0]), 0)
    ax.set_title(tr("← ham"), loc="left", fontsize=TYPE, color=BLUE)
    ax.set_title(tr("spam →"), loc="right", fontsize=TYPE, color=ORANGE)
    links, ends = Strokes(ax, GREY, 0.9), handles(ax)
    bars = {sign: Strokes(ax, colour, 10, solid_capstyle="butt") for sign, colour in ((-1, BLUE), (1, ORANGE))}
    left = [label(names, "", (1, 0), ha="right", annotation_clip=False) for _ in range(ROWS + 2)]
    right = [label(sums, "", (1, 0), ha="right", annotation_clip=False, color=GREY) for _ in range(ROWS + 2)]
    message = live.text("message", tr_as("SMS", "message"), MESSAGES)

    def update() -> None:
        text = message.value[:MOST_TYPED]
        x = vectoriser.transform([text])
        terms = [
            (vocabulary[j], w[j] * xj, f"{w[j]:+z.2f} × {xj:.2f}") for j, xj in zip(x.indices, x.data, strict=True)
        ]
        words, steps, products = zip(("b", b, f"{b:+.2f}"), *_largest(terms), strict=True)
        totals = np.cumsum(steps)
        f, rows = float(totals[-1]), np.arange(len(steps) + 1) * min(1.7, (ROWS + 1) / len(steps))
        shown = totals.clip(-2.4, 3.4)
        for sign, bar in bars.items():
            moves = zip(shown, shown[1:], rows[1:], steps[1:], strict=False)
            bar.show(*([(start, row), (end, row)] for start, end, row, step in moves if sign * step > 0))
        links.show(*([(at, top), (at, bottom)] for at, top, bottom in zip(shown, rows, rows[1:], strict=False)))
        ends.show([(b, 0), (shown[-1], rows[-1])])
        _write(left, [*words, "f"], [(1, row) for row in rows])
        _write(right, [one.replace("-", "−") for one in (*products, f"{f:+z.2f}")], [(0.85, row) for row in rows])

        unknown = [word for word in dict.fromkeys(split(text)) if word not in vectoriser.vocabulary_]
        readings: dict[str, float | str] = {
            "f": f,
            tr("class"): tr("spam") if f > 0 else tr("ham"),
            tr("known words"): len(terms),
            tr_as("words", "unknown"): len(unknown),
        }
        if not terms:
            note = tr("No word here is in the vocabulary, so x = 0 and f = b.")
        elif unknown:
            note = tr(
                "These are not in the vocabulary, and count for nothing: {words}", words=shortened(commas(unknown), 60)
            )
        else:
            note = tr("The sum runs off the picture.") if (shown != totals).any() else ""
        cut = tr("Only the first {most:,} characters are read.", most=MOST_TYPED) if text != message.value else ""
        live.report(readings, note, warning=cut)

    return live.start(update)


def _largest(terms: list[tuple[str, float, str]]) -> list[tuple[str, float, str]]:
    """A row for each word, from the most spam-like down. If there are too many, the weakest share one."""
    by_size = sorted(terms, key=lambda term: -abs(term[1]))
    own = len(terms) if len(terms) <= ROWS else ROWS - 1
    rows = [
        (shortened(word, 11), step, product) for word, step, product in sorted(by_size[:own], key=lambda term: -term[1])
    ]
    rest = sum(step for _, step, _ in by_size[own:])
    return rows + ([(tr("({count} more)", count=len(terms) - own), rest, f"{rest:+z.2f}")] if by_size[own:] else [])


def _write(labels: list[Annotation], texts: list[str], places: list[tuple[float, float]]) -> None:
    """Any labels that are left over go blank."""
    for k, one in enumerate(labels):
        one.set_text(texts[k] if k < len(texts) else "")
        move_label(one, places[k] if k < len(texts) else places[0])


def few_messages() -> LiveFigure:
    """With more words than messages, a linear SVM fits true labels and shuffled ones alike."""
    texts, labels = data.messages()
    vectoriser = TfidfVectorizer()
    X, y, y_held = vectoriser.fit_transform(texts[:FEW]), labels[:FEW], labels[TRAINING:]
    K, K_held = (X @ X.T).toarray(), (vectoriser.transform(texts[TRAINING:]) @ X.T).toarray()
    rng = np.random.default_rng(0)
    targets, heights = {False: y, True: rng.permutation(y)}, rng.uniform(-0.8, 0.8, len(y_held))
    model = SVC(kernel="precomputed", warm_start=True, verbose=False)

    live = LiveFigure(
        tr("Each message is placed by its value of f: the training messages above, the held-out ones below.")
    )
    top, bottom = live.figure.subplots(2, 1, sharex=True)
    old = _strip(top, tr("{count} training messages, with {width:,} features", count=FEW, width=X.shape[1]), "", 4.5)
    new = _strip(bottom, tr("{count:,} held-out messages", count=len(y_held)), "f(x)", 3.2)
    key(live)
    C, shuffled = live.log_slider("C", "C", 0.1, 100, 0.1**0.5), live.checkbox("shuffled", tr("shuffled labels"))

    def update() -> None:
        target = targets[shuffled.value]
        _, trouble = refit(model, K, target, C=C.value)
        c, b = model.alpha_ * target, model.intercept_[0]
        f, f_held = cleaned(K @ c + b), cleaned(K_held @ c + b)
        old.show(np.column_stack([f.clip(-2.45, 2.45), target + heights[:FEW]]), target)
        new.show(np.column_stack([f_held.clip(-2.45, 2.45), y_held + heights]), y_held)
        flagged = y_held[f_held > 0]
        readings = {
            tr("training error"): Share(np.mean((f > 0) != (target > 0))),
            tr("margin"): float(c @ K @ c) ** -0.5,
            tr("held-out precision"): Share(np.mean(flagged > 0)) if len(flagged) else None,
            tr("held-out recall"): Share(np.mean(f_held[y_held > 0] > 0)),
        }
        if not len(flagged):
            note = tr("No held-out message is called spam, so there is no precision to measure.")
        else:
            note = (
                tr("No α has reached C, so this is the hard margin.")
                if cleaned(model.alpha_.max() / C.value) < 1
                else ""
            )
        live.report(readings, note, warning=trouble)

    return live.start(update)


def _strip(ax: Axes, title: str, xlabel: str, size: float) -> Scatter:
    """A row for each class. Within it the heights mean nothing, and only keep the points apart."""
    chart(ax, xlabel, "", title, View((-2.5, 2.5), (-2, 2))).set_yticks([-1, 1], [tr("ham"), tr("spam")])
    Field(ax).show_plane(np.array([1.0, 0]), 0)
    return Scatter(ax, size, (tr("ham"), tr("spam")), markeredgewidth=0.25)


def shared_substrings() -> LiveFigure:
    """The spectrum kernel counts the pairs of places at which two strings agree for k characters."""
    live = LiveFigure(tr("A grid with one string along each side, and a stroke wherever they share k characters."))
    grid, right = live.figure.subplots(1, 2, width_ratios=[2, 1])
    grid.set(xlim=(-0.07, 1.01), ylim=(1.01, -0.07), aspect="equal")
    grid.set_axis_off()
    rules, runs = Strokes(grid, PALE, 0.6, zorder=1), Strokes(grid, PURPLE, 7, alpha=0.25, solid_capstyle="round")
    starts = Marks(grid, "o", PURPLE, 7, label=tr("a match starts here"))
    down, across = ([label(grid, "", (0, 0), family=["monospace", *FONTS]) for _ in range(LETTERS)] for _ in range(2))
    lengths = range(1, 7)
    chart(right, "k", "", tr("normalised kernel"), View((0.6, 6.4), (-0.04, 1.04))).set(xticks=lengths, box_aspect=1.4)
    curve, chosen = Strokes(right, INK, 1.6, marker="o", markersize=4), handles(right, tr("this k"))
    key(live)
    k = live.slider("k", "k", 1, 6, 3)
    first = live.text("s", tr("s, down the side"), ["claim your prize", "banana", "free prize"])
    second = live.text(
        "t", tr("t, along the top"), ["claimm yourr prizee", "your prize claim", "are you home yet", "ananas"]
    )

    def update() -> None:
        s, t, n = first.value[:LETTERS], second.value[:LETTERS], k.value
        cell = 1 / max(len(s), len(t), 8)
        centres = cell * (np.arange(LETTERS) + 0.5)
        _write(down, [*map(_drawable, s)], [(-0.04, at) for at in centres])
        _write(across, [*map(_drawable, t)], [(at, -0.04) for at in centres])
        points = cell * grid.bbox.height * 72 / live.figure.dpi  # on a slide, type is larger and the cells are not
        for letter in (*down, *across):
            letter.set_fontsize(min(TYPE, round(0.9 * points, 1)))
        rules.show(
            *(cell * np.array([(0, i), (len(t), i)]) for i in range(len(s) + 1)),
            *(cell * np.array([(j, 0), (j, len(s))]) for j in range(len(t) + 1)),
        )
        pairs = [(j, i) for i, u in enumerate(_substrings(s, n)) for j, v in enumerate(_substrings(t, n)) if u == v]
        places = cell * (np.reshape(pairs, (-1, 2)) + 0.5)
        starts.show(places)
        runs.show(*([place, place + cell * (n - 1)] for place in places))
        cosines = {
            m: _spectrum(s, t, m) / own**0.5 for m in lengths if (own := _spectrum(s, s, m) * _spectrum(t, t, m))
        }
        curve.show(np.reshape(list(cosines.items()), (-1, 2)))
        chosen.show([(n, cosines[n])] if n in cosines else [])
        readings = {"K(s, t)": len(pairs), "K(s, s)": _spectrum(s, s, n), "K(t, t)": _spectrum(t, t, n)}
        note = "" if n in cosines else tr("A string shorter than k has no substring of that length, so φ is 0.")
        cut = tr("Only the first {most} characters of each string are compared.", most=LETTERS)
        live.report(
            readings | {tr("normalised"): cosines.get(n)}, note, warning=cut * ((s, t) != (first.value, second.value))
        )

    return live.start(update)


def _substrings(s: str, k: int) -> list[str]:
    return [s[i : i + k] for i in range(len(s) - k + 1)]


def _spectrum(s: str, t: str, k: int) -> int:
    in_t = Counter(_substrings(t, k))
    return sum(in_t[u] for u in _substrings(s, k))


def _drawable(character: str) -> str:
    """Latin letters, and wide characters that the fonts have. Any other is still compared, and drawn as a box."""
    if character.isspace():
        return "␣"
    known = character < "\u0180" or (width(character) == 2 and drawable(character))
    return character if character.isprintable() and known else "□"
