"""How far a learner has come: a card with a row for each lesson, and the next step."""

import re
from dataclasses import dataclass
from enum import Enum
from html import escape
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from .._language import commas, sentences, tr, tr_later
from .._widths import width
from .cards import GREEN, GREY, Card, inline, padded
from .catalogue import Catalogue
from .exercise import Exercise
from .folders import copies_of, number_of, twins_of
from .ipynb import Notebook
from .saved import copies, twin_copies
from .survey import SECONDS, survey
from .verdicts import Status

CELL = '<td style="text-align:left;vertical-align:top;padding:2px 16px 2px 0;white-space:{}">{}</td>'


class State(Enum):
    PASSED = tr_later("✓ passed: {names}")
    TRIED = tr_later("✗ tried: {names}")
    TO_DO = tr_later("○ to do: {names}")


STATES: dict[Status | None, State] = {Status.PASSED: State.PASSED, Status.BLANK: State.TO_DO}  # any other was tried


@dataclass(frozen=True)
class Row:
    """One lesson. `notebook` is None if no copy of it can be read."""

    title: str
    notebook: Notebook | None
    states: dict[Exercise, State]
    notes: list[str]

    def having(self, *states: State) -> list[Exercise]:
        return [exercise for exercise, state in self.states.items() if state in states]

    @property
    def begun(self) -> bool:
        return bool(self.having(State.PASSED, State.TRIED))

    @property
    def count(self) -> str:
        return tr("{passed} of {total}", passed=len(self.having(State.PASSED)), total=len(self.states))

    @property
    def details(self) -> list[str]:
        if not self.begun:
            return self.notes or [tr("not started")]
        listed = {state: commas(map(_named, self.having(state))) for state in State}
        return [tr(state.value, names=names) for state, names in listed.items() if names] + self.notes

    def link(self, exercise: Exercise | None = None) -> str:
        """To the lesson, or to the task that stands above an exercise's cell."""
        if not self.notebook:
            return escape(self.title)
        address = quote(self.notebook.path.name)
        stub = next((cell.number for cell in self.notebook.cells if exercise and exercise.name in cell.functions), 0)
        for task in [text for text in self.notebook.texts if text.number < stub and text.id][-1:]:
            address += f"#cell-id={quote(task.id)}"
        return f'<a href="{address}">{escape(self.title)}</a>'


def holds_lessons(catalogue: Catalogue, folder: Path) -> bool:
    return any(copies_of(lesson, folder) for lesson in catalogue.lessons)


def progress_card(catalogue: Catalogue, folder: Path) -> Card:
    statuses = survey(catalogue, folder)
    lessons = groupby(catalogue.assigned.values(), lambda exercise: exercise.lesson)
    rows = [_row(lesson, {one: statuses[one.name] for one in exercises}, folder) for lesson, exercises in lessons]
    passed, tried = (sum(len(row.having(state)) for row in rows) for state in (State.PASSED, State.TRIED))
    title = tr_later("{passed} of {total} exercises passed.")
    if tried:
        title = tr_later("{passed} of {total} exercises passed, and {tried} more tried.")
    card = Card(GREEN if passed else GREY, tr(title, passed=passed, total=len(statuses), tried=tried))
    for twin in twins_of(folder):
        if any(copy.path.parent == twin for lesson in catalogue.lessons for copy in twin_copies(lesson, folder)):
            card.say(tr("Your work in `{folder}` counts too.", folder=twin))
    return card.add(*_next(rows, catalogue.ending)).add(*_table(rows))


def _row(lesson: str, statuses: dict[Exercise, Status | None], folder: Path) -> Row:
    notebooks, unreadable = copies(lesson, folder)
    notes = [tr("{file} was left out: {why}", file=path.name, why=why) for path, why in unreadable.items()]
    notes += [
        tr(
            "{exercise} crashed, or was still running after {seconds:g} seconds. Its own check waits longer.",
            exercise=_named(exercise),
            seconds=SECONDS,
        )
        for exercise, status in statuses.items()
        if status is None
    ]
    states = {exercise: STATES.get(status, State.TRIED) for exercise, status in statuses.items()}
    if not notebooks:
        missing = tr("no notebook here has a name that starts with {lesson}_", lesson=lesson)
        return Row(lesson, None, states, notes or [missing])
    latest = notebooks[0]
    heading = re.match(r"# (.{1,60})$", latest.texts[0].source, re.MULTILINE) if latest.texts else None
    notes += [tr("this is the solved edition")] if latest.solved else []
    title = heading[1] if heading else latest.path.stem
    return Row(f"{lesson} · {title}" if number_of(lesson) and not number_of(title) else title, latest, states, notes)


def _next(rows: list[Row], ending: str) -> tuple[str, str]:
    """The first exercise left in the furthest lesson begun, or after it. A skipped lesson waits until the end."""
    furthest = max((k for k, row in enumerate(rows) if row.begun), default=0)
    for row in rows[furthest:] + rows[:furthest]:
        if left := row.having(State.TRIED, State.TO_DO):
            words = tr("Go on with exercise {exercise}, in lesson {lesson}")
            if not row.begun:  # it is to be read from the top
                words = tr("Go on to lesson {lesson}")
            exercise, link = _named(left[0]), row.link(left[0] if row.begun else None)
            html = inline(words).format(exercise=inline(exercise), lesson=link)
            return html, words.format(exercise=exercise, lesson=row.title)
    words = sentences(tr("That is all of them."), tr(ending))
    return inline(words), words


def _table(rows: list[Row]) -> tuple[str, str]:
    html, text, widest = [], [], max(width(row.title) for row in rows)
    for row in rows:
        details = "<br>".join(map(inline, row.details))
        cells = CELL.format("nowrap", row.link()), CELL.format("nowrap", row.count), CELL.format("normal", details)
        html.append(f'<tr style="background:none">{"".join(cells)}</tr>')
        below = "\n      " if row.begun else "  "
        text.append(f"{padded(row.title, widest)}  {row.count}" + "".join(below + line for line in row.details))
    style = "margin:0;font-size:inherit;table-layout:auto"
    return f'<table style="{style}">{"".join(html)}</table>', "\n" + "\n".join(text)


def _named(exercise: Exercise) -> str:
    return f"{exercise.label}\N{NO-BREAK SPACE}`{exercise.name}`"
