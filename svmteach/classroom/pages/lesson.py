"""A course's notebooks, read for their tagged cells. Where a picture has no tag, it is given one."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ..._language import tr
from ...checker.folders import number_of
from ...checker.ipynb import Cell
from ..course import find_lessons, named_files
from ..errors import CourseError
from ..links import followed, title
from .markup import page_of
from .outputs import has_live_figure, has_own_picture, has_widget


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


@dataclass(frozen=True)
class Lesson:
    """`name` is the file's stem. `title` and `question` are Markdown, and only a tagged opening has a question."""

    name: str
    title: str
    question: str
    cells: list[NotebookNode]
    folder: Path = Path()

    @property
    def number(self) -> str:
        return number_of(self.name)

    @property
    def subject(self) -> str:
        return self.title.removeprefix(f"{self.number} · ")

    @property
    def page(self) -> str:
        return page_of(self.name)

    @property
    def files(self) -> dict[str, bytes]:
        """The pictures and other files that its text shows or links to."""
        texts = (cell.source for cell in self.cells if cell.cell_type == "markdown")
        return {name: path.read_bytes() for name, path in named_files(self.folder, texts).items()}


def read_course(course: Path | None = None) -> list[Lesson]:
    """With the outputs that were saved. A notebook with a cell that has never been run is run first."""
    paths, lessons = find_lessons(course), []
    for path, content in zip(paths, followed(paths).values(), strict=True):
        notebook = parse(path, content)
        code = [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]
        if any(cell.execution_count is None and not cell.outputs for cell in code):
            from ..running import run  # slow to import

            print(tr("Running {file}, which was saved without its outputs.", file=path.name), file=sys.stderr)
            for number, trouble in run(notebook, path.parent).items():
                print(tr("{file}, cell {cell}: {fault}", file=path.name, cell=number, fault=trouble), file=sys.stderr)
        lessons.append(as_lesson(path, notebook))
    return lessons


def read_lesson(path: Path) -> Lesson:
    """By itself, and just as it was saved."""
    return as_lesson(path, parse(path, path.read_bytes()))


def parse(path: Path, content: bytes) -> NotebookNode:
    try:
        notebook = nbformat.convert(nbformat.reader.reads(content.decode("utf-8-sig")), 4)
        for number, cell in enumerate(notebook.cells, start=1):
            cell.setdefault("id", f"cell-{number:03}")
            if cell.cell_type == "code":
                cell.update({"outputs": [], "execution_count": None} | cell)
            cell.source = cell.source.replace("\r\n", "\n")
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        raise CourseError(
            tr(
                "{path} is damaged, or is no notebook. Put a whole copy in its place, or move it out of the course.",
                path=path,
            )
        ) from error
    return notebook


def as_lesson(path: Path, notebook: NotebookNode) -> Lesson:
    cells = [_tagged(cell) for cell in notebook.cells]
    asking = next((cell.source for cell in cells if "question" in tags(cell)), "")
    question = re.sub(r"\A#.*", "", asking).strip()
    question = bold[1] if (bold := re.fullmatch(r"\*\*([^*]+)\*\*", question)) else question
    return Lesson(path.stem, title(path.stem, cells), question, cells, path.parent)


def _tagged(cell: NotebookNode) -> NotebookNode:
    """A live figure is `live`, any other picture of the notebook's own drawing `key`, and a stub `exercise`."""
    if cell.cell_type == "code" and ("exercises.check(" in cell.source or Cell(0, cell.source, False).asks_for):
        cell.metadata["tags"] = list(dict.fromkeys([*tags(cell), "exercise"]))
    elif cell.cell_type == "code" and has_live_figure(cell):
        cell.metadata["tags"] = list(dict.fromkeys([*tags(cell), "live"]))
    elif cell.cell_type == "code" and has_own_picture(cell) and not has_widget(cell):
        cell.metadata["tags"] = [*(tag for tag in tags(cell) if tag not in ("live", "key")), "key"]
    return cell
