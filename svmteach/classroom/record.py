"""The record of what was copied into a folder, which tells an untouched lesson from the learner's work.

Learners keep their folders, so every later svmteach must read this format:

    {"format": 1, "files": {"00_start_here.ipynb": "<fingerprint of the lesson as it was copied>"}}

A copy of any course but ours also has "course": the path of that course's folder, or "." if it is that folder itself.
A folder in any language but English also has "language": its code, such as "zh".
"""

import hashlib
import json
from pathlib import Path
from typing import Any

from .._language import ENGLISH, tr
from ..checker.folders import RECORD
from .errors import CourseError
from .files import write_whole

FORMAT = 1


def fingerprint(content: bytes) -> str:
    """SHA-256 with CRLF read as LF, since git and Windows change line ends without the learner's help."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def read(folder: Path, name: str = RECORD) -> dict[str, str]:
    """Fingerprints by file name. A lost or damaged record is empty, which errs toward overwriting nothing."""
    return _stored(folder, name).get("files", {})


def language(folder: Path) -> str | None:
    """None if the record is lost or damaged."""
    return str(stored.get("language", ENGLISH)) if (stored := _stored(folder, RECORD)) else None


def _stored(folder: Path, name: str) -> dict[str, Any]:
    try:
        stored = json.loads((folder / name).read_bytes())
    except (OSError, ValueError):
        return {}
    match stored:
        case {"format": int(number)} if number > FORMAT:
            raise CourseError(
                tr("{folder} was made by a later svmteach. Upgrade svmteach, or name another folder.", folder=folder)
            )
        case {"format": 1, "files": dict()}:
            return stored
    return {}


def write(
    folder: Path, files: dict[str, str], name: str = RECORD, course: Path | None = None, code: str = ENGLISH
) -> None:
    origin = {"course": "." if course == folder else str(course)} if course else {}
    origin |= {"language": code} if code != ENGLISH else {}
    text = json.dumps({"format": FORMAT, "files": files} | origin, indent=1, sort_keys=True)
    write_whole(folder / name, f"{text}\n".encode())
