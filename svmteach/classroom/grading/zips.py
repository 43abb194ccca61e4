"""Listing a zip, and the zips inside it, within limits. Nothing is unpacked, so no name in a zip can do harm."""

import contextlib
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import partial
from zipfile import ZipFile, ZipInfo

from ..._language import tr, tr_later
from ...checker.ipynb import UnreadableError
from .files import HEAD, MB, File, Kind, examined, explained, in_order, kind_of, read_member, visible

LARGEST = {Kind.NOTEBOOK: 100 * MB, Kind.ZIP: 500 * MB}
DEEPEST = 4  # zips, one inside another


class Amount(Enum):
    """What a zip may hold too much of, with what is said if it does."""

    FILES = tr_later("it is past a zip's limit of {limit:,} files. If you trust it, unpack it")
    READ = tr_later("it is past a zip's limit of {limit:,} notebooks and zips. If you trust it, unpack it")
    MB_READ = tr_later("it is past a zip's limit of {limit:,} MB of notebooks and zips. If you trust it, unpack it")


# All that one learner's zip may hold, with the zips inside it. A whole class's may hold CLASS times as much.
LIMITS = {Amount.FILES: 100_000, Amount.READ: 500, Amount.MB_READ: 1_000}
CLASS = 20
ENCRYPTED, UTF8 = 0x1, 0x800  # a member's flags
IsDownload = Callable[[File, list[File]], bool]


@dataclass
class _Allowance:
    times: int
    spent: Counter[Amount] = field(default_factory=Counter)

    def spend(self, amounts: dict[Amount, float]) -> None:
        for what, amount in amounts.items():
            if self.spent[what] + amount > (limit := self.times * LIMITS[what]):
                raise UnreadableError(tr(what.value, limit=limit))
        self.spent.update(amounts)


def with_contents(file: File, is_download: IsDownload) -> list[File]:
    """The file and, if it is a zip, all that it holds. `is_download` says if a zip's files are a whole class's."""
    return _opened(file, None, is_download, [])


def _opened(file: File, outer: ZipFile | None, is_download: IsDownload, around: list[_Allowance]) -> list[File]:
    if file.kind is not Kind.ZIP or file.problem:
        return [file]
    try:
        if len(around) == DEEPEST:
            raise UnreadableError(tr("it lies inside {count} other zips. Unpack those", count=DEEPEST))
        with explained():
            archive = ZipFile(io.BytesIO(read_member(outer, file.members[-1])) if outer else file.path)
        with archive:
            _Allowance(CLASS).spend({Amount.FILES: len(archive.infolist())})  # before the work of listing them
            inside = _listed(file, archive)
            read = [one.size / MB for one in inside if one.kind in LARGEST and not one.problem]
            allowances = [_Allowance(CLASS if is_download(file, inside) else 1), *around]
            for allowance in allowances:
                allowance.spend({Amount.FILES: len(inside), Amount.READ: len(read), Amount.MB_READ: sum(read)})
            return [file, *(found for one in inside for found in _opened(one, archive, is_download, allowances))]
    except UnreadableError as error:
        return [replace(file, problem=str(error))]


def _listed(file: File, archive: ZipFile) -> list[File]:
    found, encoding = [], _encoding(archive)
    for member in archive.infolist():
        parts = tuple(part for part in re.split(r"[/\\]", _name(member, encoding)) if part not in ("", ".", ".."))
        here, members = file.parts + parts, (*file.members, member)
        if not parts or not visible(parts):
            continue
        if len(parts) > 50 or len(member.filename) > 1000:
            raise UnreadableError(tr("a path in it is over 50 folders deep, or 1,000 characters long"))
        if member.filename.endswith(("/", "\\")):
            found.append(File((*here, ""), Kind.FOLDER, file.path, file.syllabus, members))
            continue
        if member.flag_bits & ENCRYPTED:
            raise UnreadableError(tr("it needs a password. Unpack it, or ask for it again"))
        one = File(here, kind_of(here[-1]), file.path, file.syllabus, members)
        one = examined(one, partial(read_member, archive, member, HEAD))
        if one.kind in LARGEST and one.size > LARGEST[one.kind]:
            problem = tr("it is over {limit} MB. If you trust it, unpack it", limit=LARGEST[one.kind] // MB)
            one = replace(one, problem=problem)
        found.append(one)
    if all(one.kind is Kind.FOLDER for one in found):
        raise UnreadableError(tr("it is empty, or holds only hidden files"))
    return in_order(found)


def _encoding(archive: ZipFile) -> str:
    """Of the names that state none, which Python has read as cp437. A short one alone may fit two encodings."""
    names = " ".join(member.filename for member in archive.infolist() if not member.flag_bits & UTF8)
    with contextlib.suppress(UnicodeError):
        names.encode("cp437", "replace").decode()
        return "utf-8"  # as macOS and Linux write them
    # Chinese Windows writes GBK, which comes out as box-drawing characters. No real name has those.
    return "gbk" if re.search("[\u2500-\u259f]", names) else "cp437"


def _name(member: ZipInfo, encoding: str) -> str:
    name = member.filename
    if not member.flag_bits & UTF8:
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode(encoding)
    return unicodedata.normalize("NFC", name)
