"""The commands: run the one that was asked for, and say what happened."""

import argparse
import io
import re
import sys
from pathlib import Path

from .._language import ENGLISH, commas, language, languages, speaking, tr, tr_later
from ..checker.folders import PRIVATE, SEALED, course_of, notebooks_in, twins_of
from ..classroom import record
from ..classroom.course import find_lessons
from ..classroom.errors import CourseError
from .arguments import parse
from .copying import Outcome, copy_lessons, remember
from .editions import edition, is_solved
from .lab import open_lab
from .languages import default_folder, language_of, refuse_another_language

NEWS = {
    Outcome.COPIED: tr_later("Copied:"),
    Outcome.UPDATED: tr_later("Updated, since you had not changed them:"),
    Outcome.OUTDATED: tr_later(
        "A newer edition of these exists, but you have changed or saved yours, so they were kept:"
    ),
    Outcome.UNKNOWN: tr_later(
        "These differ from the course's and svmteach has no record of writing them, so they were kept:"
    ),
    Outcome.DROPPED: tr_later("These are no longer in the course. They were kept, and you may delete them:"),
}


def main(arguments: list[str] | None = None) -> int:
    """Run the `svmteach` command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # the console may be unable to spell the folder's name
    request = parse(sys.argv[1:] if arguments is None else arguments)
    try:
        with speaking(request.language or ENGLISH):
            _settle(request)
        with speaking(request.language):
            COMMANDS[request.command](request)
    except CourseError as error:
        print(f"svmteach: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _settle(request: argparse.Namespace) -> None:
    """Fill in the folder and the language where they were left out, since each may follow from the other."""
    course = getattr(request, "course", None)
    code = request.language or (course and language_of(course))
    if request.command == "lab":
        request.folder = request.folder or default_folder(code, course)
    elif request.command == "progress":
        request.folder = request.folder or _saved_lessons(code) or default_folder(code)
    if request.command in ("lab", "copy", "progress") and course in (None, course_of(request.folder)):
        code = request.language or language_of(request.folder) or code
    request.language = code or ENGLISH
    if request.language not in languages():
        raise CourseError(
            tr('these lessons are in "{code}", which this svmteach does not speak. Upgrade it.', code=request.language)
        )


def _copy(request: argparse.Namespace) -> None:
    course = request.course or course_of(request.folder)
    lessons = find_lessons(course)
    if course and course.resolve() == request.folder.resolve() and request.solutions == is_solved(lessons, course):
        if request.course or language() != language_of(course):
            remember(request.folder, request.folder)
        print(tr("{folder} is a course of its own, so nothing was copied into it.", folder=request.folder), flush=True)
        return
    refuse_another_language(lessons, request.folder, course)
    deleted = [name for name in record.read(request.folder) if not (request.folder / name).exists()]
    outcomes = copy_lessons(edition(lessons, request.folder, request.solutions), request.folder, course)
    for kind, heading in NEWS.items():
        if names := [name for name, outcome in outcomes.items() if outcome is kind]:
            print(tr(heading), *names, sep="\n  ")
    if {Outcome.OUTDATED, Outcome.UNKNOWN} & set(outcomes.values()):
        print(tr("To get the course's edition of a kept file, rename yours and run this command again."))
    if deleted and not course:
        print(
            tr("Deleted lessons come back. To make this folder a course of your own, also give its name to --course.")
        )
    if request.command == "copy" and (spare := [path.name for path in lessons if re.search(r"-Copy\d+$", path.stem)]):
        heading = tr("These look like spare copies. If so, delete them from the course and from this folder:")
        print(heading, *spare, sep="\n  ")
    if request.solutions:
        print(tr("The solved lessons are in {folder}", folder=request.folder), flush=True)
    else:
        print(tr("Your lessons are in {folder}", folder=request.folder), flush=True)


def _lab(request: argparse.Namespace) -> None:
    course = request.course or course_of(request.folder)
    if course and not request.course and not notebooks_in(course) and (lessons := notebooks_in(request.folder)):
        print(tr("The course that this folder was copied from is not here, so its lessons stay as they are."))
    else:
        request.solutions = is_solved(lessons := find_lessons(course), request.folder)
        _copy(request)
    print(tr("Starting JupyterLab. Press Ctrl-C here to stop it."), flush=True)
    open_lab(request.folder / lessons[0].name, request.jupyter_options)


def _check(request: argparse.Namespace) -> None:
    from tqdm import tqdm

    from .checking import faults  # slow to import

    found = 0
    for fault in faults(find_lessons(request.course)):
        tqdm.write(fault)
        found += 1
    if found:
        raise CourseError(tr("the course is not ready to hand out. Faults found: {count}.", count=found))
    print(tr("Every notebook runs, every solution passes and every stub fails, and no link is dead."))


def _progress(request: argparse.Namespace) -> None:
    from ..checker.progress import holds_lessons, progress_card  # they need NumPy, which is slow to import
    from ..lessons.catalogue import catalogue_in

    folder = request.folder
    if not holds_lessons(course := catalogue_in(folder), folder):
        raise CourseError(
            tr("there are no lessons in {folder}. Name the folder in which you saved yours.", folder=folder)
        )
    card = progress_card(course, folder)
    print(tr("In {folder}:", folder=folder), repr(card).replace("`", ""), sep="\n")


def _saved_lessons(code: str | None) -> Path | None:
    """This folder, if it holds lessons, or one in which `make lab` keeps them: for choice, one in that language."""
    from ..checker.progress import holds_lessons
    from ..lessons.catalogue import catalogue_in

    usual = Path("my-lessons").absolute()
    made = sorted([usual, *twins_of(usual)], key=lambda folder: code not in (None, language_of(folder)))
    return next((folder for folder in (Path.cwd(), *made) if holds_lessons(catalogue_in(folder), folder)), None)


def _homework(request: argparse.Namespace) -> None:
    from ..classroom.homework.folder import write_homework  # it needs NumPy, which is slow to import

    write_homework(request.folder, request.seed, request.lessons, request.course)
    print(tr("The sheets to hand out are in {folder}", folder=request.folder / "sheets"))
    print(tr("The keys, for you alone, are in {folder}", folder=request.folder / "keys"))
    if len(" ".join(request.seed.split())) < 12:
        print(tr("A student could find so short a seed by trying them all. For marked work, use a phrase."))


def _present(request: argparse.Namespace) -> None:
    from ..classroom.slides import present  # slow to import, like export

    present(request.lesson, request.port, not request.no_browser, request.course)


def _export(request: argparse.Namespace) -> None:
    from ..classroom.site import export

    size = export(request.folder, request.course, request.source, dict(request.twin))
    print(tr("The site takes {size:.0f} MB. Open {page}", size=size / 1e6, page=request.folder / "index.html"))


def _grade(request: argparse.Namespace) -> None:
    from ..classroom import grading  # slow to import, and only this command needs it
    from ..lessons.catalogue import LAST_RELEASED, catalogue

    lessons, remarks = find_lessons(request.course), []
    exercises = catalogue(folder := lessons[0].parent)
    optional = [] if request.course else [lesson for lesson in exercises.lessons if lesson > LAST_RELEASED]
    syllabus = grading.Syllabus(lessons, exercises, optional)
    if (folder / SEALED).exists() and not (folder / PRIVATE).exists():
        remarks.append(
            tr(
                "{folder} has no {file}, so no further cases were tried. Name the lecturer's own folder.",
                folder=folder,
                file=PRIVATE,
            )
        )
    submissions = grading.find_submissions(request.paths, syllabus, remarks.append)
    if not request.course and (unknown := {name for one in submissions for name in one.asked} - exercises.keys()):
        names = commas(sorted(unknown)[:5])
        remarks.append(
            tr(
                "svmteach's lessons do not set {names}. For a course of your own, give its folder to --course.",
                names=names,
            )
        )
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
