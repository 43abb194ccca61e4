"""Every list of lessons, made from their sources and their folders.

A page or a lesson asks for one with `<!-- list NAME --><!-- end -->`, and the list goes between the two marks.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from pathlib import Path

from lesson_sources import LessonError, Source, language_of, read_course, read_source

from svmteach import lessons
from svmteach._language import sentences, speaking, tr, tr_as

Course = Sequence[Source]
MARKS = re.compile(r"<!-- list ([a-z_]+) -->(?:(?!<!--).)*(<!-- end -->)?", re.DOTALL)


def what_you_move(course: Course) -> str:
    if silent := [one.path.name for one in course if not one.moves]:
        raise LessonError(f"{silent[0]} needs `moves` in its header, to say what the reader moves.")
    rows = ([one.number, f"[{one.subject}](notebooks/{one.notebook})", one.moves] for one in course)
    return table("| | Lesson | You move |\n|:--|:--|:--|", rows)


def questions(course: Course) -> str:
    """For the first lesson, which does not list itself."""
    rows = (
        [
            f"[{one.number} {one.subject}]({one.notebook})",
            one.question,
            " + ".join(one.minutes),
            str(one.exercise_minutes or ""),
        ]
        for one in course[1:]
    )
    return table(tr("| Lesson | The question | Minutes | Exercises, minutes |") + "\n|:--|:--|--:|--:|", rows)


def hours(course: Course) -> str:
    """The optional lessons that close the course are counted apart."""
    minutes = [sum(map(int, one.minutes)) + one.exercise_minutes for one in course]
    end = max(count for count, one in enumerate(course, start=1) if not one.optional)
    main, extra = sum(minutes[:end]) / 60, sum(minutes[end:]) / 60
    span = {"first": course[0].number, "last": course[end - 1].number}
    return sentences(
        tr("Lessons {first} to {last} take about {hours:.0f} hours, with their exercises.", **span, hours=main),
        tr("The optional lessons after them take about {hours:.0f} more.", hours=extra) if extra else "",
    )


def demonstrations(course: Course) -> str:
    rows = (
        [f"{one.number} `{shown.figure}`", shown.ask, shown.move, shown.wrong, shown.happens]
        for one in course
        for shown in one.demonstrations
    )
    heading = "| Lesson, figure | Ask | Move | The likely wrong prediction | What happens |\n|:--|:--|:--|:--|:--|"
    return table(heading, rows)


def homework(course: Course) -> str:
    rows = (
        [name[:2], *((pose.__doc__ or "").partition("\n")[0].removesuffix(".") for pose in module.PROBLEMS)]
        for name, module in lessons.parts("homework").items()
    )
    return table("| Lesson | Problem 1 | Problem 2 | Problem 3 | Experiment |\n|---|---|---|---|---|", rows)


def figures(course: Course) -> str:
    return ", ".join(f"`{name}`" for module in lessons.parts("figures").values() for name in module.__all__)


def exercise_count(course: Course) -> str:
    return str(sum(one.exercises for one in course))


def exercise_lessons(course: Course) -> str:
    """Such as "01 to 12 and 14"."""
    runs = [[one.number for one in run] for wanted, run in groupby(course, lambda one: one.exercises > 0) if wanted]
    spans = (tr("{first} to {last}", first=run[0], last=run[-1]) if run[1:] else run[0] for run in runs)
    return tr_as("between lessons' numbers", " and ").join(spans)


LISTS: dict[str, Callable[[Course], str]] = {
    make.__name__: make
    for make in (what_you_move, questions, hours, demonstrations, homework, figures, exercise_count, exercise_lessons)
}


def table(heading: str, rows: Iterable[Sequence[str]]) -> str:
    return "\n".join([heading, *("| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows)])


def listed(marks: re.Match[str], course: Course) -> str:
    name, end = marks.groups()
    if not end:
        raise LessonError(f"The list called {name} needs <!-- end --> after it.")
    if name not in LISTS:
        raise LessonError(f"There is no list called {name}. Choose from {', '.join(LISTS)}.")
    return LISTS[name](course)


def marked(marks: re.Match[str], course: Course) -> str:
    text = listed(marks, course)
    gap = "\n" if "\n" in text else ""  # a table needs lines of its own
    return f"<!-- list {marks[1]} -->{gap}{text}{gap}<!-- end -->"


def closing_link(source: Source, course: Course) -> str:
    later = course[course.index(source) + 1 :] if source in course else []
    links = [f"[{one.number} · {one.subject}]({one.notebook})" for one in later[:2]]
    if later[1:] and later[0].optional:
        return tr("**Next:** {lesson}, or go straight to {later}.", lesson=links[0], later=links[1])
    return tr("**Next:** {lesson}", lesson=links[0]) if later else ""


def lesson_text(path: Path) -> str:
    """The lesson as a learner reads it: with its lists and its link to the next, and with no header or marks."""
    source, course = read_source(path), read_course(path.parent)
    with speaking(language_of(path)):
        text, link = MARKS.sub(lambda marks: listed(marks, course), source.text), closing_link(source, course)
    return f"{text}\n{link}\n" if link else text


def stale_pages(root: Path) -> dict[Path, str]:
    """What each page of the docs should say, where it says something else."""
    course = read_course(root / "notebooks" / "source")
    stale = {}
    for page in [*root.glob("*.md"), *root.glob("docs/*.md")]:
        text = page.read_text(encoding="utf-8")
        if (fresh := MARKS.sub(lambda marks: marked(marks, course), text)) != text:
            stale[page] = fresh
    return stale
