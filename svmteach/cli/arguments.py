"""What may be typed after `svmteach`: the commands, their options and their help."""

import argparse
import contextlib
import os
import re
from pathlib import Path

from .. import __version__
from .._language import languages
from ..checker.folders import lesson_of, number_of
from .languages import DEFAULT_FOLDER

# Options that take no value, so the word after one is DIR.
SWITCHES = {"--no-browser", "--allow-root", "--debug", "--help"}


def parse(arguments: list[str]) -> argparse.Namespace:
    """The request, whose `command` names what to run. Bad arguments end the program, with the usage."""
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments = ["lab", *arguments]
    parser = _parser()
    if arguments[0] != "lab":
        request, rest = parser.parse_known_args(arguments)
        if getattr(request, "lessons", None) and rest and all(map(number_of, rest)):
            meant = ",".join(_lessons(",".join([*request.lessons, *rest])))
            parser.error(f"put commas between the lessons, and no spaces: --lessons {meant}")
        return parser.parse_args(arguments)
    own, options = _split_off_options(arguments)
    return parser.parse_args(own, argparse.Namespace(jupyter_options=options))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="svmteach",
        description="An interactive course on support vector machines. With no command, runs `lab`.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"svmteach {__version__}")
    commands = parser.add_subparsers(title="commands", dest="command", required=True)

    lab = commands.add_parser(
        "lab",
        help="copy the lessons to a folder and open JupyterLab there",
        usage="svmteach lab [DIR] [--course DIR] [--language CODE] [JupyterLab options]",
        description="Copy the lessons to DIR, as `copy` does, and open the first in JupyterLab.",
        epilog="Other options go to JupyterLab, for example --no-browser or --port 8890. Put DIR before them.",
        allow_abbrev=False,
    )
    where = f"default: {DEFAULT_FOLDER}, or for another language {DEFAULT_FOLDER}-CODE"
    lab.add_argument("folder", metavar="DIR", type=_folder, nargs="?", help=where)

    copy = commands.add_parser(
        "copy",
        help="only copy the lessons to a folder",
        description="Copy missing lessons to DIR and update untouched ones. A file that you changed is never replaced.",
        allow_abbrev=False,
    )
    copy.add_argument("folder", metavar="DIR", type=_folder, help="created if need be")
    copy.add_argument("--solutions", action="store_true", help="write the solved edition, in a folder of its own")

    check = commands.add_parser(
        "check",
        help="check a course of your own before you hand it out",
        description="Run each notebook in DIR as a learner will get it, and try every exercise, live figure and link.",
        epilog="This runs the course's code, so it must be one that you trust. Any fault makes the exit status 1.",
        allow_abbrev=False,
    )
    check.add_argument("course", metavar="DIR", type=_folder, help="the course's folder")

    progress = commands.add_parser(
        "progress",
        help="show which exercises you have passed, and what comes next",
        description="Check the exercises in your saved lessons, by running your functions. Nothing is written or sent.",
        allow_abbrev=False,
    )
    where = f"default: the first of this folder, my-lessons in it, and {DEFAULT_FOLDER} that holds lessons"
    progress.add_argument("folder", metavar="DIR", type=_folder, nargs="?", help=where)

    homework = commands.add_parser(
        "homework",
        help="write printable homework sheets, and their keys",
        description="For each lesson that has homework, write a sheet in DIR/sheets and its worked key in DIR/keys.",
        allow_abbrev=False,
    )
    homework.add_argument("folder", metavar="DIR", type=_folder, help="created if need be")
    homework.add_argument("--seed", required=True, help="a whole number or a phrase, which you keep secret")

    present = commands.add_parser(
        "present",
        help="show a lesson as slides, with live figures",
        description="Open LESSON as slides in the browser. Without LESSON, list the lessons to choose from.",
        allow_abbrev=False,
    )
    present.add_argument("lesson", metavar="LESSON", nargs="?", help="such as 2 or margin; or a deck: lecture")
    present.add_argument("--port", type=int, default=0, help="default: any free port")
    present.add_argument("--no-browser", action="store_true", help="only print the link")

    export = commands.add_parser(
        "export",
        help="write the course as a static site",
        description="Write the course to DIR as web pages. A file that you made or changed is never replaced.",
        allow_abbrev=False,
    )
    export.add_argument("folder", metavar="DIR", type=_folder, help="created if need be")
    export.add_argument("--source", metavar="URL", default="", help="where the site's readers can download svmteach")
    twin = "link each page to the same site in another language, such as zh=zh or en=.. (repeatable)"
    export.add_argument("--twin", metavar="CODE=URL", type=_twin, action="append", default=[], help=twin)

    grade = commands.add_parser(
        "grade",
        help="run learners' notebooks and mark their coding exercises",
        description="Run each notebook in a fresh kernel, and mark its coding exercises by what the code does. "
        "A folder or zip is marked out of the whole course, so a missing lesson counts as not passed. "
        "A notebook that is named by itself is marked out of its own lesson.",
        epilog="This runs the learners' code on your computer, with your permissions and no sandbox. "
        "The solutions ship with the package, so any learner can read them: a pass does not show whose work it is.",
        allow_abbrev=False,
    )
    where = "a notebook, or a folder or zip: one learner's, a class's, or a Canvas, Moodle or Blackboard download"
    grade.add_argument("paths", metavar="PATH", type=_folder, nargs="+", help=where)
    grade.add_argument("--csv", metavar="FILE", type=_csv, help="also write the marks for a spreadsheet")
    grade.add_argument("--lessons", metavar="NN,NN", type=_lessons, default=[], help="mark only these, such as 02,03")
    limit = "time limit for each statement of a learner's, and each call of their functions (default: %(default)s)"
    grade.add_argument("--timeout", metavar="SECONDS", type=_seconds, default=20, help=limit)

    homework.add_argument("--lessons", metavar="NN,NN", type=_lessons, default=[], help="only these, such as 02,03")
    trust = "a folder of notebooks to use in place of svmteach's own. Its code is run, so it must be one that you trust"
    for command in lab, copy, homework, present, export, grade:
        command.add_argument("--course", metavar="DIR", type=_folder, help=trust)
    edition = (
        f"the language of svmteach's lessons and messages: {', '.join(languages())} "
        "(default: that of the lessons' folder or of the course, or else en)"
    )
    for command in commands.choices.values():
        command.add_argument("--language", metavar="CODE", type=_language, help=edition)
    return parser


def _split_off_options(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Our arguments and JupyterLab's. Left to itself, argparse would take the 8890 of `--port 8890` for DIR."""
    own: list[str] = []
    options: list[str] = []
    awaits_value = False
    for word in arguments:
        ours = word in ("-h", "--help") or word.partition("=")[0] in ("--course", "--language")
        if word.startswith("-") and not ours:
            options.append(word)
        elif awaits_value and not word.startswith("-"):
            options[-1] += f"={word}"
        else:
            own.append(word)
        awaits_value = word.startswith("--") and "=" not in word and word not in SWITCHES and not ours
    return own, options


def _folder(text: str) -> Path:
    if not text.strip():
        raise argparse.ArgumentTypeError("the name is empty. For the current folder, give a dot.")
    # Windows shells leave ~ to us. Unlike Path.expanduser, this leaves a name such as ~draft alone.
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111


def _csv(text: str) -> Path:
    path = _folder(text)
    if path.suffix.lower() != ".csv":  # or `--csv *.ipynb` would replace somebody's notebook
        raise argparse.ArgumentTypeError("the name must end in .csv, as marks.csv does.")
    if not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {path.parent}. Create it first.")
    return path


def _language(text: str) -> str:
    """Such as "zh", for which a locale's name, such as zh-CN or zh_CN.UTF-8, will do."""
    if (code := re.split(r"[-_]", text.lower())[0]) not in languages():
        raise argparse.ArgumentTypeError(f"there is no edition in {text!r}. Choose from {', '.join(languages())}.")
    return code


def _twin(text: str) -> tuple[str, str]:
    """A language, and the address of a site's folder."""
    code, _, address = text.partition("=")
    if not re.fullmatch(r"(?i:https?://[^?#]+)|[^?#:]+", address):
        raise argparse.ArgumentTypeError(
            "give a language and its site's folder, as a web address or a path from DIR, such as zh=../site-zh."
        )
    return _language(code), address.replace("\\", "/").removesuffix("/index.html").rstrip("/") + "/"


def _lessons(text: str) -> list[str]:
    names = re.split(r"[,，、]", text.strip(",，、"))
    return [lesson_of(Path(f"{name.strip()}.ipynb")) for name in names]


def _seconds(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < float(text) < float("inf"):
            return float(text)
    raise argparse.ArgumentTypeError("give a positive number of seconds, such as 60.")
