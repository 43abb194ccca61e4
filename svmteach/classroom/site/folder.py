"""Writes the site into a folder, and never over a file that is somebody's work."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from ..._language import tr, tr_later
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
    if obstacles:
        raise CourseError(
            f"nothing was written, since {folder} has files that svmteach did not write, or that have been changed "
            "since. Move these, or name another folder:" + "".join(f"\n  {name}" for name in sorted(obstacles))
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


def _obstacles(folder: Path, name: str, recorded: str | None) -> Iterator[str]:
    for parent in PurePosixPath(name).parents[:-1]:
        if (folder / parent).is_symlink() or (folder / parent).is_file():
            yield str(parent)
    path = folder / name
    if path.is_symlink() or path.is_dir() or (path.exists() and fingerprint(path.read_bytes()) != recorded):
        yield name
