"""The files that were handed in: what kind each is, and how to read it, on disk or inside zips."""

import contextlib
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, partial
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from ..._language import commas, tr
from ...checker import ipynb
from ...checker.ipynb import Notebook, UnreadableError
from .known import Syllabus, lessons_in

MB = 1_000_000
NAMED = 5  # data files in one folder, past which a note counts them
HEAD = 2000  # bytes by which a notebook is known under another name
LEFT_OUT = {"__MACOSX", "__pycache__", "site-packages", "node_modules", "Thumbs.db", "desktop.ini"}
IN_A_VENV = {"bin", "etc", "include", "lib", "lib64", "man", "scripts", "share", "pyvenv.cfg"}


class Kind(Enum):
    NOTEBOOK = auto()
    ZIP = auto()
    DOCUMENT = auto()  # it may be the work, in a form that cannot be graded
    OTHER = auto()
    FOLDER = auto()


ENDINGS = {
    Kind.NOTEBOOK: r"(?!\.).*\.ipynb(\.json|\.txt)?",
    Kind.ZIP: r".*\.zip",
    Kind.DOCUMENT: r".*\.(ipynb.*|rar|7z|tar|tgz|tar\.\w+|pdf|html?|py|docx?|odt|pages)",
}


@dataclass(frozen=True, eq=False)
class File:
    """`parts` is its path as the lecturer sees it, with a zip as a folder. A folder's own entry ends in ""."""

    parts: tuple[str, ...]
    kind: Kind
    path: Path  # of the file itself, or of the outermost zip
    syllabus: Syllabus  # by which its name and its cells are understood
    members: tuple[ZipInfo, ...] = ()  # which lead from that zip to the file
    head: str = ""  # of a file whose name does not say what it is
    problem: str = ""  # why it cannot be read

    @property
    def is_work(self) -> bool:
        return self.kind in (Kind.NOTEBOOK, Kind.ZIP, Kind.DOCUMENT)

    @property
    def size(self) -> int:
        return self.members[-1].file_size if self.members else self.path.stat().st_size

    @cached_property
    def notebook(self) -> Notebook | str:
        """The notebook that it holds, or why there is none."""
        try:
            return self.problem or ipynb.parse(self.read(), Path(self.parts[-1]))
        except UnreadableError as error:
            return str(error)

    @cached_property
    def lessons(self) -> set[str]:
        readable = self.kind is Kind.NOTEBOOK and self.notebook
        return lessons_in(readable, self.syllabus.catalogue) if isinstance(readable, Notebook) else set()

    @cached_property
    def _code(self) -> str:
        readable = self.kind is Kind.NOTEBOOK and self.notebook
        return "\n".join(cell.source for cell in readable.cells) if isinstance(readable, Notebook) else ""

    def mentions(self, name: str) -> bool:
        """Does its code name that file, or import it?"""
        module = re.escape(name.removesuffix(".py"))
        imported = name.endswith(".py") and re.search(rf"\b(import|from)\b.*\b{module}\b", self._code)
        return bool(name and (name in self._code or imported))

    def called(self, depth: int) -> str:
        return "/".join(self.parts[depth:] or self.parts[-1:])

    def read(self) -> bytes:
        with explained():
            if not self.members:
                return self.path.read_bytes()
            source: Path | io.BytesIO = self.path
            for member in self.members:
                with ZipFile(source) as archive:
                    source = io.BytesIO(content := read_member(archive, member))
            return content


def named(path: Path, syllabus: Syllabus) -> File:
    """A file that the lecturer names is a zip or a notebook."""
    return File((path.name,), Kind.ZIP if kind_of(path.name) is Kind.ZIP else Kind.NOTEBOOK, path, syllabus)


def in_folder(folder: Path, syllabus: Syllabus, parts: tuple[str, ...] = (), deep: bool = True) -> list[File]:
    """The files at any depth, with zips left shut. A link to a folder is followed only at the top."""
    found = []
    for path in folder.iterdir():
        here = (*parts, unicodedata.normalize("NFC", path.name))
        try:
            if not visible(here):
                continue
            if path.is_file():
                found.append(examined(File(here, kind_of(path.name), path, syllabus), partial(_head, path)))
            elif not path.is_dir() or (parts and path.is_symlink()):
                found.append(
                    File(here, kind_of(path.name), path, syllabus, problem=tr("it is a link, or no ordinary file"))
                )
            elif deep:
                found += [File((*here, ""), Kind.FOLDER, path, syllabus), *in_folder(path, syllabus, here)]
        except OSError as error:
            problem = tr("it cannot be opened ({reason})", reason=error.strerror)
            found.append(File(here, Kind.DOCUMENT, path, syllabus, problem=problem))
    return found if parts else in_order(found)


def listing(files: list[File], depth: int) -> str:
    """Their names, for a note. Whatever may be work is named, and a crowd of other files is counted."""
    crowds: defaultdict[tuple[str, bool], list[str]] = defaultdict(list)
    for file in files:
        if file.kind is not Kind.FOLDER and not (file.kind is Kind.ZIP and not file.problem):
            folder = "/".join(file.parts[depth:-1][:1])
            crowds[folder, file.is_work and not (folder and file.parts[-1].endswith(".py"))].append(file.called(depth))
    said = []
    for (folder, is_work), names in crowds.items():
        some, others = commas(names[: NAMED - 2]), len(names[NAMED - 2 :])
        if is_work or len(names) <= NAMED:
            said += names
        elif folder:
            said.append(tr("{files} and {count:,} more in {folder}", files=some, count=others, folder=folder))
        else:
            said.append(tr("{files} and {count:,} more", files=some, count=others))
    return commas(said)


def examined(file: File, start: Callable[[], bytes]) -> File:
    """A browser or a mail program may have changed a notebook's ending, or dropped it."""
    kind, head = file.kind, ""
    if kind is Kind.OTHER and Path(file.parts[-1]).suffix.lower() in ("", ".json", ".txt"):
        with contextlib.suppress(UnreadableError), explained():
            head = start().decode(errors="replace")
    if re.match(r'\W*"(cells"\s*:\s*\[\s*\{.*"cell_type|nbformat|metadata".*"kernelspec)"', head, re.S):
        kind = Kind.NOTEBOOK
    return replace(file, kind=kind, head=head)


def kind_of(name: str) -> Kind:
    return next((kind for kind, ending in ENDINGS.items() if re.fullmatch(ending, name, re.I | re.S)), Kind.OTHER)


def visible(parts: tuple[str, ...]) -> bool:
    """Not a checkpoint, nor what an archiver or Python leaves behind. A hidden notebook is listed, to be reported."""
    *folders, name = parts
    hidden = name.startswith(".") and not re.fullmatch(r"\.[^_].*\.ipynb", name)
    return not hidden and LEFT_OUT.isdisjoint(parts) and not any(folder.startswith(".") for folder in folders)


def in_order(files: list[File]) -> list[File]:
    """Sorted, and without the insides of any virtual environment."""
    venvs = {file.parts[:-1] for file in files if file.parts[-1] == "pyvenv.cfg"}
    kept = [
        file
        for file in files
        if not any(file.parts[:k] in venvs and part.lower() in IN_A_VENV for k, part in enumerate(file.parts))
    ]
    return sorted(kept, key=lambda file: [(part.casefold(), part) for part in file.parts])


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(HEAD)


def read_member(archive: ZipFile, member: ZipInfo, size: int | None = None) -> bytes:
    """No more than the member claims to hold."""
    with archive.open(member) as file:
        return file.read(size or member.file_size)


@contextlib.contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except UnreadableError:
        raise
    except OSError as error:
        raise UnreadableError(tr("it cannot be opened ({reason})", reason=error.strerror or error)) from error
    except Exception as error:  # each method of compression has errors of its own
        raise UnreadableError(
            tr("the zip is corrupt, or of a kind that Python cannot read ({reason})", reason=error)
        ) from error
