"""Writes the site into a folder, and never over a file that is somebody's work."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from ..._language import language, tr, tr_later
from .. import record
from ..errors import CourseError
from ..files import explained, refuse_file_as_folder, write_whole
from ..record import fingerprint

RECORD = ".svmteach-site.json"


def claim(folder: Path, names: Iterable[str]) -> dict[str, str]:
    """Refuse unless each name is free or is just as an earlier export left it. Returns that export's record."""
    with explained(tr_later("cannot write the site to {folder}: {reason}."), folder):
        refuse_file_as_folder(folder, tr("Name a folder for the site, such as site."))
        folder.mkdir(parents=True, exist_ok=True)
        written = record.read(folder, RECORD)
        obstacles = {obstacle for name in names for obstacle in _obstacles(folder, name, written.get(name))}
        if not written and (folder / RECORD).exists():
            obstacles.add(RECORD)
        before = _language_of(folder / "index.html")
    if obstacles:
        refusal = tr(
            "nothing was written, since {folder} has files that svmteach did not write, or that have been changed "
            "since. Move these, or name another folder:",
            folder=folder,
        )
        raise CourseError("\n  ".join([refusal, *sorted(obstacles)]))
    if before not in (None, language()):
        raise CourseError(
            tr(
                "{folder} holds the site in another language. Name another folder, or renew it with --language {code}.",
                folder=folder,
                code=before,
            )
        )
    return written


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    written = claim(folder, files)
    with explained(tr_later("cannot write the site to {folder}: {reason}."), folder):
        try:
            for name, content in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                write_whole(folder / name, content)
                written[name] = fingerprint(content)
        finally:  # so that an interrupted export can be run again
            if written:
                record.write(folder, written, RECORD)


def _language_of(page: Path) -> str | None:
    found = page.is_file() and re.search(rb'<html lang="([a-z]+)', page.read_bytes())
    return found[1].decode() if found else None


def _obstacles(folder: Path, name: str, recorded: str | None) -> Iterator[str]:
    for parent in PurePosixPath(name).parents[:-1]:
        if (folder / parent).is_symlink() or (folder / parent).is_file():
            yield str(parent)
    path = folder / name
    if path.is_symlink() or path.is_dir() or (path.exists() and fingerprint(path.read_bytes()) != recorded):
        yield name
