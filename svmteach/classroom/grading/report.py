"""The results, as a table for the terminal and as a CSV file for a spreadsheet."""

from collections.abc import Callable, Sequence
from pathlib import Path

from ..._language import tr, tr_as, tr_later
from ..._widths import width
from ...checker.cards import padded
from ...checker.exercise import Exercise
from ...checker.folders import in_order
from ...checker.verdicts import Status
from ...data.spreadsheet import as_text, csv_bytes
from ..errors import CourseError
from ..files import write_whole
from .marks import Result

STATUSES = {
    Status.PASSED: tr_later("{exercise}: passed: {reason}"),
    Status.BLANK: tr_later("{exercise}: not attempted: {reason}"),
    Status.WRONG: tr_later("{exercise}: wrong: {reason}"),
    Status.ERROR: tr_later("{exercise}: error: {reason}"),
}


def table(results: Sequence[Result], remarks: Sequence[str] = ()) -> str:
    """The reasons first, so that the marks are what stays on the screen. The last line is the total."""
    lines = []
    for result in results:
        if reasons := _remarks(result, lambda status: tr(STATUSES[status])):
            lines += [_printable(result.name), *(f"  {reason}" for reason in reasons), ""]
    lines += [*map(_printable, remarks), ""] if remarks else []
    lessons = sorted({exercise.lesson for result in results for exercise in result.marks}, key=in_order)
    rows = [[tr_as("column of marks", "learner"), *lessons, tr_as("column of marks", "total")]]
    for result in results:
        shares = (_share(result, lesson) for lesson in lessons)
        rows.append([_printable(result.name), *shares, f"{result.passed}/{len(result.marks)}"])
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        shares = (" " * (room - width(cell)) + cell for cell, room in zip(cells, widths[1:], strict=True))
        lines.append("  ".join([padded(name, widths[0]), *shares]))
    passed, total = sum(result.passed for result in results), sum(len(result.marks) for result in results)
    return "\n".join([*lines, "", tr("{passed} of {total} exercises passed", passed=passed, total=total)])


def write_csv(results: Sequence[Result], path: Path) -> None:
    """A row for each learner, with 1 or 0 for each exercise. Its columns and statuses stay English."""
    marked = {exercise for result in results for exercise in result.marks}
    exercises = sorted(marked, key=lambda exercise: list(exercise.catalogue).index(exercise.name))
    rows: list[list[object]] = [["learner", "passed", "out of", *map(_heading, exercises), "notes"]]
    for result in results:
        marks = (int(result.marks[one].passed) if one in result.marks else "" for one in exercises)
        notes = as_text("; ".join(_remarks(result, STATUSES.__getitem__)))
        rows.append([as_text(_printable(result.name)), result.passed, len(result.marks), *marks, notes])
    try:
        write_whole(path, csv_bytes(rows))
    except OSError as error:
        raise CourseError(
            tr(
                "cannot write {path}: {reason}. If it is open in a spreadsheet, close it.",
                path=path,
                reason=error.strerror,
            )
        ) from error


def _heading(exercise: Exercise) -> str:
    return f"{exercise.lesson} {exercise.name}"


def _remarks(result: Result, wording: Callable[[Status], str]) -> list[str]:
    marks = {_heading(exercise): mark for exercise, mark in result.marks.items() if mark.reason}
    failures = [wording(mark.status).format(exercise=name, reason=mark.reason) for name, mark in marks.items()]
    return [_printable(remark) for remark in (*failures, *result.notes)]


def _share(result: Result, lesson: str) -> str:
    marks = [mark for exercise, mark in result.marks.items() if exercise.lesson == lesson]
    if all(mark.status is Status.MISSING for mark in marks):
        return f"-/{len(marks)}" if marks else ""
    return f"{sum(mark.passed for mark in marks)}/{len(marks)}"


def _printable(text: str) -> str:
    """On one line, with nothing that a terminal would obey."""
    return "".join(c if c.isprintable() else " " if c.isspace() else ascii(c)[1:-1] for c in text)
