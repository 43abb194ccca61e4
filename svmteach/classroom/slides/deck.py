"""Which cells of a lesson become slides, which slides make a deck, and which lesson a lecturer means."""

import re
from dataclasses import dataclass
from pathlib import PurePath
from typing import NamedTuple
from unicodedata import east_asian_width

from nbformat import NotebookNode

from ..._language import tr
from ..errors import CourseError
from ..links import ONWARD
from ..pages.lesson import Lesson, tags
from ..pages.markup import MARKDOWN, prose
from ..pages.outputs import pictures

WORDS = "key", "predict", "remember"
PLAN = "deck-"  # a slide that is tagged deck-NAME is also in the deck called NAME
ROOM = 500  # characters on a slide, in a notebook that does not say where its slides end
CAPTION = 250  # and over a picture


@dataclass
class Slide:
    """`kind` is the tag that made it, or `picture` or `code`. `cell` is the number of the code cell that it shows.

    The text is Markdown. A live slide's own text is its prediction question.
    """

    kind: str
    text: str
    cell: int = 0
    things_to_try: str = ""
    answer: str = ""
    tags: tuple[str, ...] = ()


class Place(NamedTuple):
    """A slide, and the page on which it is numbered."""

    page: str
    lesson: Lesson
    slide: Slide


def has_slides(lesson: Lesson) -> bool:
    return bool(lesson.cells) and "no-slides" not in tags(lesson.cells[0])


def slides(lesson: Lesson) -> list[Slide]:
    """The cells that are tagged for it, or all of them if none of the text is."""
    texts = (cell for cell in lesson.cells if cell.cell_type == "markdown")
    whole = not any(tag in WORDS for cell in texts for tag in tags(cell))
    deck, before = [Slide("question", lesson.question)], None
    for number, cell in enumerate(lesson.cells, start=1):
        last = deck[-1]
        if {"no-slides", "question", "exercise"} & set(tags(cell)) or cell.cell_type == "raw":
            pass
        elif cell.cell_type == "code":
            if "live" in tags(cell) or "key" in tags(cell) or (whole and cell.outputs):
                kind = "live" if "live" in tags(cell) else "picture" if pictures(cell) else "code"
                asks = last.kind == "predict" and "ask-first" not in last.tags
                leads_in = asks or (whole and last.kind == "key" and _room(last.text) <= CAPTION)
                lead = deck.pop() if leads_in and not last.answer else Slide(kind, "")
                deck.append(Slide(kind, lead.text, number, tags=(*lead.tags, *tags(cell))))
        elif kind := next((tag for tag in tags(cell) if tag in WORDS), ""):
            deck.append(Slide(kind, prose(cell), tags=(*tags(cell),)))
        elif "answer" in tags(cell):
            # The slide has a fold of its own.
            last.answer = re.sub(r"\A<details>\s*<summary>.*?</summary>|</details>\Z", "", prose(cell).strip())
            if last.kind == "live" and before and before.cell_type == "markdown" and not tags(before):
                # With no question over the picture, the things to try take its place.
                last.text, last.things_to_try = (last.text, prose(before)) if last.text else (prose(before), "")
        elif whole:
            deck += [Slide("key", text, tags=(*tags(cell),)) for text in _slidefuls(cell, lesson.subject)]
        before = cell
    return deck


def whole_course(lessons: list[Lesson]) -> list[Place]:
    return [Place(lesson.page, lesson, slide) for lesson in lessons for slide in slides(lesson)]


def plans(lessons: list[Lesson]) -> dict[str, list[Place]]:
    """The decks that tags name. Each lesson's part of one opens with its title slide."""
    decks: dict[str, list[Place]] = {}
    for lesson in lessons:
        title, *rest = slides(lesson)
        for tag in sorted({tag for slide in rest for tag in slide.tags if re.fullmatch(rf"{PLAN}[\w-]+", tag)}):
            part = [title, *(slide for slide in rest if tag in slide.tags)]
            decks.setdefault(tag.removeprefix(PLAN), []).extend(Place(f"{tag}.html", lesson, one) for one in part)
    return decks


def _slidefuls(cell: NotebookNode, title: str) -> list[str]:
    """Cut between paragraphs, at each heading and wherever a slide is full, but never within a formula or a fold."""
    text = ONWARD.sub("", prose(cell))  # the slides run on by themselves
    lines = re.sub(rf"\A\s*#+ +(\w+ · )?{re.escape(title)} *$", "", text, flags=re.MULTILINE).split("\n")
    starts = [token.map[0] for token in MARKDOWN.parse("\n".join(lines)) if token.map and token.level == 0]
    texts: list[str] = []
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        block, last = "\n".join(lines[start:end]) + "\n", texts[-1] if texts else ""
        unfinished = last.count("$$") % 2 or last.count("<details") > last.count("</details") or _is_heading(last)
        if unfinished or (last and not _is_heading(block) and _room(last + block) <= ROOM):
            texts[-1] += block
        else:
            texts.append(block)
    return texts


def _room(text: str) -> int:
    """How much of a slide the text takes, in Latin letters. A picture or a table's row takes far more than it has."""
    letters = sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)
    return letters + CAPTION * len(re.findall(r"!\[|<img ", text)) + 40 * len(re.findall(r"^ *\|", text, re.MULTILINE))


def _is_heading(text: str) -> bool:
    return bool(re.fullmatch(r"#+ .*\s*", text))


def listing(lessons: list[Lesson], decks: dict[str, list[Place]]) -> str:
    rows = [(lesson.name, lesson.subject) for lesson in lessons]
    rows += [(name, tr("A deck of {n} slides from these lessons", n=len(deck))) for name, deck in decks.items()]
    return "\n".join(f"  {name:<28}{about}" for name, about in rows)


def choose(lessons: list[Lesson], wanted: str) -> str:
    """The page of the deck with that name, or else of a lesson: by its number, its file's name, or a part of that."""
    decks = plans(lessons)
    if deck := decks.get(wanted):
        return deck[0].page
    word = PurePath(wanted.strip()).name.lower().removesuffix(".ipynb")
    found = [lesson for lesson in lessons if word in (lesson.name.lower(), lesson.number)]
    if word.isdecimal():
        found = found or [lesson for lesson in lessons if lesson.number.zfill(9) == word.zfill(9)]
    else:
        found = found or [lesson for lesson in lessons if word in lesson.name.lower()]
    if found[1:]:
        trouble = tr("{name} could mean several lessons. Give the number or name of one of these:", name=repr(wanted))
        raise CourseError(f"{trouble}\n{listing(found, {})}")
    if not found:
        trouble = tr("{name} is not a lesson with slides. Give the number or name of one of these:", name=repr(wanted))
        raise CourseError(f"{trouble}\n{listing(lessons, decks)}")
    return found[0].page
