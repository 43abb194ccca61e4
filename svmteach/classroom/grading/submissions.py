"""Who is being graded, and which files are theirs. In doubt, files go in separate rows."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..._language import tr
from ...checker.ipynb import Notebook
from ..errors import CourseError
from . import platforms
from .entries import Entry, entries, holds_a_class, of_several
from .files import File, Kind, in_folder, listing, named
from .known import Syllabus
from .zips import with_contents


@dataclass(frozen=True)
class Submission:
    """One row of the results."""

    name: str
    long_name: str  # for when another row has the same name
    files: list[File]
    depth: int = 0  # how many parts of the files' paths only lead to this learner
    shared: list[File] = field(default_factory=list)  # files beside theirs, which their code may read
    notes: list[str] = field(default_factory=list)
    whole_course: bool = True

    @property
    def asked(self) -> set[str]:
        """The functions that its notebooks set with no tag, as a lecturer's own do."""
        readable = (file.notebook for file in self.notebooks if isinstance(file.notebook, Notebook))
        return {name for one in readable for cell in one.cells for name in cell.asks_for if not cell.exercise}

    @property
    def notebooks(self) -> list[File]:
        return [file for file in self.files if file.kind is Kind.NOTEBOOK]


def find_submissions(paths: Sequence[Path], syllabus: Syllabus, say: Callable[[str], None] = print) -> list[Submission]:
    """`say` is told what concerns no one row."""
    found: dict[object, Submission] = {}
    for path in dict.fromkeys(Path(os.path.abspath(path)) for path in paths):  # noqa: PTH100 (a link keeps its name)
        try:
            found |= {(row.long_name, *(file.path for file in row.files)): row for row in _at(path, syllabus, say)}
        except OSError as error:
            raise CourseError(
                tr(
                    "cannot read {path}: {reason}. Name a notebook, a folder or a zip.",
                    path=path,
                    reason=error.strerror,
                )
            ) from error
    count = Counter(row.name for row in found.values())
    rows = [row if count[row.name] == 1 else replace(row, name=row.long_name) for row in found.values()]
    count = Counter(row.name for row in rows)
    return [row if count[row.name] == 1 else replace(row, name=f"{row.name} #{k}") for k, row in enumerate(rows, 1)]


def _at(path: Path, syllabus: Syllabus, say: Callable[[str], None]) -> list[Submission]:
    place = path.relative_to(Path.cwd()) if Path.cwd() in path.parents else path
    if not path.is_file():
        listed, name = in_folder(path, syllabus), path.name
        if not any(file.is_work for file in listed):
            raise CourseError(
                tr("there are no notebooks in {path}. Name a notebook, or a folder or zip that has some.", path=path)
            )
    elif named(path, syllabus).kind is Kind.ZIP:
        listed, name, place = [named(path, syllabus)], path.stem, place.parent
    else:
        beside = in_folder(path.parent, syllabus, deep=False) if os.access(path.parent, os.R_OK) else []
        return [Submission(path.name, place.as_posix(), [named(path, syllabus)], shared=beside, whole_course=False)]

    work = [file for file in listed if file.is_work]

    def is_download(archive: File, inside: list[File]) -> bool:
        """Is the zip all that there is to grade, or full of a platform's names without having one itself?"""
        if any(platforms.label(part, syllabus) for part in archive.parts):
            return False
        return (work == [archive] and len(archive.parts) == 1) or bool(platforms.labels(inside))

    files = [one for file in listed for one in with_contents(file, is_download)]
    return _Sorter(files, place, syllabus, say).rows(name)


class _Sorter:
    """`place` is where the files' paths start."""

    def __init__(self, files: list[File], place: Path, syllabus: Syllabus, say: Callable[[str], None]) -> None:
        self._files, self._place, self._syllabus, self._say = files, place, syllabus, say
        self._labels = platforms.labels(files)
        self._owners: defaultdict[platforms.Learner, list[File]] = defaultdict(list)

    def rows(self, name: str) -> list[Submission]:
        unlabelled = self._in(self._files, (), name)
        return self._labelled() + unlabelled

    def _labelled(self) -> list[Submission]:
        labels, owners = self._labels, self._owners
        rows, receipts, namesakes = [], 0, Counter(learner.name for learner in owners)
        for learner, files in owners.items():
            work = [file for file in files if not labels[file][1].receipt] or files
            receipts += len(files) - len(work)
            depth, label = labels[work[0]]
            name = f"{learner.name} ({learner.id or learner.platform})" if namesakes[learner.name] > 1 else learner.name
            notes = [tr("{platform} says that it was handed in late", platform=learner.platform)] * label.late
            # A folder with their name in it need not be repeated in every note.
            depth += all(file.parts[: depth + 1] == work[0].parts[: depth + 1] for file in work) and not label.rest
            if len({file.parts[:depth] for file in work}) > 1:
                depth = 0
            rows.append(Submission(name, self._long(name), work, depth, notes=notes))
        if receipts:
            self._say(
                tr(
                    "Blackboard's receipts ({count} .txt files) were not graded. They may hold learners' comments.",
                    count=receipts,
                )
            )
        return rows

    def _in(self, files: list[File], at: tuple[str, ...], name: str) -> list[Submission]:
        """What lies loose in a folder is one learner's or several's, and each folder inside it is another's."""
        labelled = dict.fromkeys(file for file in files if file in self._labels and self._labels[file][0] == len(at))
        for file in labelled:
            self._owners[self._labels[file][1].learner].append(file)
        inside, among_others = entries([file for file in files if file not in labelled], len(at)), bool(labelled)
        work = [entry for entry in inside if entry.is_work]
        classes = [entry for entry in work if self._is_a_class(entry)]
        if len(work) == 1 and not among_others and (work[0].is_wrapper or classes):
            self._nobodys([file for entry in inside if entry not in work for file in entry.files])
            inner = name if work[0].tag in ("", name) else f"{name}/{work[0].tag}"
            return self._in(work[0].files, (*at, work[0].name), inner)

        folders = [entry for entry in inside if entry.is_folder and entry not in classes]
        loose = [entry for entry in inside if not entry.is_folder and entry not in classes]
        others = among_others or bool(classes) or any(folder.has_notebooks for folder in folders)
        if several := of_several(loose, name, self._syllabus):
            self._say(
                tr(
                    "{folder} seems to hold several learners' work, so it was sorted by the files' names.",
                    folder=self._long(*at),
                )
            )
        if several or among_others or (others and not any(entry.is_notebook for entry in loose)):
            rows, spare = self._by_name(loose, several)
        elif any(entry.is_work for entry in loose):
            rows, spare = [Submission(name, self._long(*at), _files(loose), len(at))], []
        else:
            rows, spare = [], loose

        flat = among_others or several or any(entry.is_notebook for entry in loose)
        for folder in folders:  # beside notebooks, a folder may be data, and not a learner who handed in nothing
            if not flat or folder.has_notebooks or (folder.is_work and (others or several)):
                rows.append(Submission(folder.name, self._long(*at, folder.name), folder.files, len(at) + 1))
            elif rows and not (others or several):
                rows[0].files.extend(folder.files)
            else:
                spare.append(folder)
        for entry in classes:
            for row in self._in(entry.files, (*at, entry.name), entry.name):
                label = row.name if row.name.startswith(entry.name) else f"{entry.name}/{row.name}"
                notes = row.notes or [
                    tr(
                        "it is not clear whose work this is, so it has a row of its own: "
                        "{name} seems to hold several learners",
                        name=entry.name,
                    )
                ]
                rows.append(replace(row, name=label, notes=notes))
        self._nobodys(_files(spare))
        return rows

    def _is_a_class(self, entry: Entry) -> bool:
        """A folder with one learner's files from a download is theirs, and keeps the name that the lecturer gave it."""
        learners = {self._labels[file][1].learner for file in entry.files if file in self._labels}
        return len(learners) > (1 if entry.is_folder else 0) or holds_a_class(entry)

    def _by_name(self, loose: list[Entry], flat: bool) -> tuple[list[Submission], list[Entry]]:
        """The rows, and what belongs in none of them."""
        owners: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in loose:
            owners[entry.tag.casefold()].append(entry)
        rows, spare, shared = [], [], _files(loose)
        for tag, theirs in owners.items():
            work = [entry for entry in theirs if entry.is_hand_in(loose, flat)]
            lessons = [lesson for entry in work for lesson in entry.lessons]
            at = theirs[0].files[0].parts[: theirs[0].depth]
            if tag and work and len(lessons) == len(set(lessons)):
                rows.append(Submission(work[0].tag, self._long(*at, work[0].name), _files(theirs), len(at), shared))
                continue
            spare += [entry for entry in theirs if entry not in work]
            for entry in work:
                notes = [tr("it is not clear whose work this is, so it has a row of its own: {name}", name=entry.name)]
                rows.append(Submission(entry.name, self._long(*at, entry.name), entry.files, len(at), shared, notes))
        return rows, spare

    def _nobodys(self, files: list[File]) -> None:
        if names := listing(files, 0):
            self._say(tr("In {folder}, these are in nobody's row: {files}", folder=self._long(), files=names))

    def _long(self, *parts: str) -> str:
        return self._place.joinpath(*parts).as_posix()


def _files(found: list[Entry]) -> list[File]:
    return [file for entry in found for file in entry.files]
