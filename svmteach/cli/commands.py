"""The commands: run the one that was asked for, and say what happened."""

import argparse
import io
import sys
from pathlib import Path

from .._language import ENGLISH, speaking
from ..checker.folders import PRIVATE, SEALED, course_of, notebooks_in
from ..classroom import record
from ..classroom.course import find_lessons
from ..classroom.errors import CourseError
from .arguments import DEFAULT_FOLDER, parse
from .copying import Outcome, copy_lessons, remember
from .editions import edition, is_solved
from .lab import open_lab

NEWS = {
    Outcome.COPIED: "Copied",
    Outcome.UPDATED: "Updated, since you had not changed them",
    Outcome.OUTDATED: "A newer edition of these exists, but you have changed or saved yours, so they were kept",
    Outcome.UNKNOWN: "These differ from the course's and svmteach has no record of writing them, so they were kept",
    Outcome.DROPPED: "These are no longer in the course. They were kept, and you may delete them",
}


def main(arguments: list[str] | None = None) -> int:
    """Run the `svmteach` command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # the console may be unable to spell the folder's name
    request = parse(sys.argv[1:] if arguments is None else arguments)
    try:
        with speaking(request.language or ENGLISH):
            COMMANDS[request.command](request)
    except CourseError as error:
        print(f"svmteach: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _copy(request: argparse.Namespace) -> None:
    course = request.course or course_of(request.folder)
    lessons = find_lessons(course)
    if course and course.resolve() == request.folder.resolve() and request.solutions == is_solved(lessons, course):
        if request.course:
            remember(request.folder, request.folder)
        print(f"{request.folder} is a course of its own, so nothing was copied into it.", flush=True)
        return
    deleted = [name for name in record.read(request.folder) if not (request.folder / name).exists()]
    outcomes = copy_lessons(edition(lessons, request.folder, request.solutions), request.folder, course)
    for kind, heading in NEWS.items():
        if names := [name for name, outcome in outcomes.items() if outcome is kind]:
            print(f"{heading}:", *names, sep="\n  ")
    if {Outcome.OUTDATED, Outcome.UNKNOWN} & set(outcomes.values()):
        print("To get the course's edition of a kept file, rename yours and run this command again.")
    if deleted and not course:
        print("Deleted lessons come back. To make this folder a course of your own, also give its name to --course.")
    print(f"{'The solved' if request.solutions else 'Your'} lessons are in {request.folder}", flush=True)


def _lab(request: argparse.Namespace) -> None:
    course = request.course or course_of(request.folder)
    if course and not request.course and not notebooks_in(course) and (lessons := notebooks_in(request.folder)):
        print("The course that this folder was copied from is not here, so its lessons stay as they are.")
    else:
        request.solutions = is_solved(lessons := find_lessons(course), request.folder)
        _copy(request)
    print("Starting JupyterLab. Press Ctrl-C here to stop it.", flush=True)
    open_lab(request.folder / lessons[0].name, request.jupyter_options)


def _check(request: argparse.Namespace) -> None:
    from tqdm import tqdm

    from .checking import faults  # slow to import

    found = 0
    for fault in faults(find_lessons(request.course)):
        tqdm.write(fault)
        found += 1
    if found:
        raise CourseError(f"the course is not ready to hand out. Faults found: {found}.")
    print("Every notebook runs, every solution passes and every stub fails, and no link is dead.")


def _progress(request: argparse.Namespace) -> None:
    from ..checker.progress import holds_lessons, progress_card  # they need NumPy, which is slow to import
    from ..lessons.catalogue import catalogue_in

    nearby = (Path.cwd(), Path("my-lessons").absolute())  # the second is where `make lab` keeps them
    found = (folder for folder in nearby if holds_lessons(catalogue_in(folder), folder))
    folder = request.folder or next(found, Path(DEFAULT_FOLDER).expanduser())
    if not holds_lessons(course := catalogue_in(folder), folder):
        raise CourseError(f"there are no lessons in {folder}. Name the folder in which you saved yours.")
    card = progress_card(course, folder)
    print(f"In {folder}:", repr(card).replace("`", ""), sep="\n")


def _homework(request: argparse.Namespace) -> None:
    from ..classroom.homework.folder import write_homework  # it needs NumPy, which is slow to import

    write_homework(request.folder, request.seed, request.lessons, request.course)
    print(f"The sheets to hand out are in {request.folder / 'sheets'}")
    print(f"The keys, for you alone, are in {request.folder / 'keys'}")
    if len(" ".join(request.seed.split())) < 12:
        print("A student could find so short a seed by trying them all. For marked work, use a phrase.")


def _present(request: argparse.Namespace) -> None:
    from ..classroom.slides import present  # slow to import, like export

    present(request.lesson, request.port, not request.no_browser, request.course)


def _export(request: argparse.Namespace) -> None:
    from ..classroom.site import export

    size = export(request.folder, request.course, request.source)
    print(f"The site takes {size / 1e6:.0f} MB. Open {request.folder / 'index.html'}")


def _grade(request: argparse.Namespace) -> None:
    from ..classroom import grading  # slow to import, and only this command needs it
    from ..lessons.catalogue import LAST_RELEASED, catalogue

    lessons, remarks = find_lessons(request.course), []
    exercises = catalogue(folder := lessons[0].parent)
    optional = [] if request.course else [lesson for lesson in exercises.lessons if lesson > LAST_RELEASED]
    syllabus = grading.Syllabus(lessons, exercises, optional)
    if (folder / SEALED).exists() and not (folder / PRIVATE).exists():
        remarks.append(f"{folder} has no {PRIVATE}, so no further cases were tried. Name the lecturer's own folder.")
    submissions = grading.find_submissions(request.paths, syllabus, remarks.append)
    if not request.course and (unknown := {name for one in submissions for name in one.asked} - exercises.keys()):
        names = ", ".join(sorted(unknown)[:5])
        remarks.append(f"svmteach's lessons do not set {names}. For a course of your own, give its folder to --course.")
    results = grading.grade(submissions, syllabus, request.lessons, request.timeout)
    print(grading.table(results, remarks), flush=True)
    if request.csv:
        grading.write_csv(results, request.csv)


COMMANDS = {
    "lab": _lab,
    "copy": _copy,
    "check": _check,
    "progress": _progress,
    "homework": _homework,
    "present": _present,
    "export": _export,
    "grade": _grade,
}
