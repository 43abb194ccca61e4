"""What the grader knows of the course: the text of its cells in every release, and which lesson a notebook holds."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ...checker import ipynb
from ...checker.catalogue import Catalogue
from ...checker.exercise import Exercise
from ...checker.ipynb import Notebook
from ..handout import companions

RECORD = Path(__file__).with_name("lesson_cells.txt")  # of every language: tools/record_cells.py adds to it


class LessonCells:
    """The code cells of these lessons, and of all that were ever recorded, since learners keep their copies."""

    def __init__(self, lessons: Iterable[Path]) -> None:
        self.digests = set(RECORD.read_text(encoding="ascii").split())
        self.digests |= {digest(cell.source) for path in lessons for cell in ipynb.read(path).cells}

    def __contains__(self, source: object) -> bool:
        return digest(str(source)) in self.digests


def digest(source: str) -> str:
    return hashlib.sha256(source.strip().encode(errors="replace")).hexdigest()[:16]


class Syllabus:
    """The course that is being graded: today's lessons, and their exercises. The grader knows it by nothing else.

    An `optional` lesson counts only if it is asked for, or somebody has handed it in.
    """

    def __init__(self, lessons: Sequence[Path], catalogue: Catalogue, optional: Iterable[str] = ()) -> None:
        self.catalogue, self.cells, self.optional = catalogue, LessonCells(lessons), set(optional)
        self.files = companions(lessons)
        titles = [*(path.stem for path in lessons), *catalogue]
        self.words = {
            word for title in titles for word in re.split(r"[\s_-]+", title.casefold())
        }  # in a file's name, these are nobody's


def lessons_in(notebook: Notebook, catalogue: Mapping[str, Exercise]) -> set[str]:
    """Told by its exercises, since files get renamed. One pasted in from another lesson does not count."""
    tagged = [name for cell in notebook.cells if cell.exercise for name in cell.functions]
    anywhere = [name for cell in notebook.cells for name in cell.functions]
    mentioned = [name for cell in notebook.cells for name in re.findall(r"\w+", cell.source)]
    as_text = [name for cell in notebook.texts for name in cell.functions]
    for names in tagged, anywhere, mentioned, as_text:
        if lessons := {catalogue[name].lesson for name in names if name in catalogue} - {""}:
            return lessons
    return set()
