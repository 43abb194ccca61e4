"""List the translated passages whose English has changed, or accept those that you have brought up to date.

A passage is a cell. Beside each translation's texts is a record of the English passages from which it was made.
"""

import argparse
import hashlib
import json
import re
import sys
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from build_notebooks import NOTEBOOKS, cells_of
from lesson_sources import LessonError, english_of, read_source, translations

RECORD = "translated_from.json"


class Passage(NamedTuple):
    path: Path
    line: int
    kind: tuple[str, ...]  # the cell's type and its tags
    text: str

    @property
    def is_code(self) -> bool:
        return self.kind[0] == "code"

    @property
    def digest(self) -> str:
        """Prose may be wrapped anew without going stale."""
        return hashlib.sha256((self.text if self.is_code else " ".join(self.text.split())).encode()).hexdigest()[:8]

    def __str__(self) -> str:
        place = self.path.relative_to(self.path.parents[2 if self.path == english_of(self.path) else 3])
        return f'{place.as_posix()}:{self.line} "{" ".join(self.text.split())[:30]}…"'


def passages(path: Path) -> list[Passage]:
    whole, text = path.read_text(encoding="utf-8-sig"), read_source(path).text
    found, end = [], len(whole) - len(text)
    for cell in cells_of(text):
        start = whole.index(cell.source, end)
        kind, end = (cell.cell_type, *cell.metadata.get("tags", [])), start + len(cell.source)
        found.append(Passage(path, whole.count("\n", 0, start) + 1, kind, cell.source))
    return found


def paired(english: list[Passage], translated: list[Passage]) -> bool:
    return [one.kind for one in english] == [one.kind for one in translated]


def read_record(folder: Path) -> dict[str, list[str]]:
    return json.loads((folder / RECORD).read_bytes()) if (folder / RECORD).exists() else {}


def changes(path: Path, english: list[Passage]) -> Iterator[tuple[range, range]]:
    """Where the English differs from the record: the places that those passages had, and those that they have."""
    then, now = read_record(path.parent).get(path.name, []), [one.digest for one in english]
    for change, start, end, new_start, new_end in SequenceMatcher(None, then, now, autojunk=False).get_opcodes():
        if change != "equal":
            yield range(start, end), range(new_start, new_end)


def stale(path: Path) -> Iterator[str]:
    english, translated = passages(english_of(path)), passages(path)
    for then, now in changes(path, english):
        # Until it gains or loses the same cells as the English, a translation keeps the places of the record.
        places = now if paired(english, translated) else then
        old, new = translated[places.start : places.stop], english[now.start : now.stop]
        yield from (f"{one} is stale: its English is now {twin}" for one, twin in zip(old, new, strict=False))
        yield from (f"{one} is stale: its English is gone" for one in old[len(new) :])
        for before in translated[: max(places.stop, 1)][-1:]:
            yield from (f"{before} needs a passage next to it, for {twin}" for twin in new[len(old) :])


def accept(path: Path, line: int | None = None) -> None:
    """Record that the passage on that line, or else every one, says what the English says today."""
    english, translated = passages(english_of(path)), passages(path)
    if not paired(english, translated):
        raise LessonError(f"First give {path.parent.name}/{path.name} the same cells and tags as the English.")
    digests = [one.digest for one in english]
    if line is not None:
        accepted = sum(one.line <= line for one in translated) - 1
        for place in (place for _, now in changes(path, english) for place in now if place != accepted):
            digests[place] = "stale"
    record = json.dumps(read_record(path.parent) | {path.name: digests}, indent=0, sort_keys=True)
    (path.parent / RECORD).write_text(f"{record}\n", encoding="utf-8", newline="\n")


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    which = "a passage as it is listed, such as notebooks/source/zh/05_slack.md:120, or a whole file"
    parser.add_argument("--accept", nargs="+", default=[], metavar="FILE[:LINE]", help=which)
    texts = translations(NOTEBOOKS / "source")
    try:
        for place in parser.parse_args(arguments).accept:
            file, *line = re.split(r":(?=\d+$)", place)
            if (path := Path(file).resolve()) not in texts:
                parser.error(f"{place} is no translated passage. Name {which}.")
            accept(path, *map(int, line))
        waiting = [passage for path in texts for passage in stale(path)]
    except LessonError as error:
        print(error, file=sys.stderr)
        return 1
    print("\n".join(waiting) or "No passage is stale.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
