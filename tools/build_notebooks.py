"""Run the lessons in notebooks/source and write them, with their outputs, to notebooks.

A translation goes likewise from notebooks/source/LANGUAGE to notebooks/LANGUAGE.
The lists of lessons in the docs, and the grader's record of the cells, are brought up to date too.
Whatever varies from run to run is left out, so two builds in one environment match byte for byte.
"""

import argparse
import ast
import contextlib
import re
import sys
import tempfile
import time
from functools import cache
from itertools import takewhile
from pathlib import Path

import jupytext
import nbformat
import record_cells
from lesson_lists import lesson_text, stale_pages
from lesson_sources import LessonError, editions, english_of, language_of
from nbformat import NotebookNode

from svmteach._language import ENGLISH
from svmteach.classroom import running

NOTEBOOKS = Path(__file__).resolve().parents[1] / "notebooks"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def cells_of(text: str) -> list[NotebookNode]:
    parsed = jupytext.reads(text, {"extension": ".md", "split_at_heading": True})
    cells = [cell for cell in parsed.cells if cell.source.strip()]
    # Jupytext would run a fence such as ```bash, which a lesson only means to show.
    language = parsed.metadata.jupytext.get("main_language", "python")
    if language != "python" or any(cell.cell_type == "code" and cell.source.startswith("%%") for cell in cells):
        raise LessonError("Only plain Python may run. To show other code, fence it as ```text or put it in a region.")
    for cell in cells:
        for layout in ("lines_to_next_cell", "region_name"):
            cell.metadata.pop(layout, None)
    return cells


def heading(cell: NotebookNode) -> str:
    return found[1] if cell.cell_type == "markdown" and (found := re.match(r"#+ (.+)", cell.source)) else ""


def with_language(code: str, language: str) -> str:
    """A cell that imports from svmteach may be the first to be run, so it names its language after its imports."""
    lines, body = code.split("\n"), ast.parse(code).body
    for start, node in enumerate(body):
        if isinstance(node, ast.ImportFrom) and str(node.module).partition(".")[0] == "svmteach":
            *_, last = takewhile(lambda one: isinstance(one, ast.Import | ast.ImportFrom), body[start:])
            lines.insert(last.end_lineno or 0, f'\nsvmteach.set_language("{language}")')
            lines.insert(node.lineno - 1, "import svmteach")
            break
    return "\n".join(lines)


def read(source: Path) -> NotebookNode:
    """The notebook that a text source describes, not yet run."""
    cells, language = cells_of(lesson_text(source)), language_of(source)
    # Links name a section by its cell, since JupyterLab before 4.7 misses a heading in a notebook not yet open.
    # The names come from the English headings, so that a link is the same in every edition.
    headings = filter(None, map(heading, cells if language == ENGLISH else cells_of(lesson_text(english_of(source)))))
    for number, cell in enumerate(cells, start=1):
        name = "-".join(re.findall(r"[a-z0-9]+", next(headings, "").lower()))[:64] if heading(cell) else ""
        cell.id = name if name and all(name != earlier.id for earlier in cells[: number - 1]) else f"cell-{number:03}"
        if cell.cell_type == "code" and language != ENGLISH:
            try:
                cell.source = with_language(cell.source, language)
            except SyntaxError as error:
                raise LessonError(f"This cell is not Python: {error}\n\n{cell.source}") from error
    return nbformat.v4.new_notebook(cells=cells, metadata=nbformat.from_dict(METADATA))


@cache
def untouched(sources: Path) -> dict[str, NotebookNode]:
    """The lessons by file name, for the cells that look for a learner's saved work. A faulty one is reported later."""
    lessons = {}
    for source in sources.glob("*.md"):
        with contextlib.suppress(LessonError):
            lessons[f"{source.stem}.ipynb"] = read(source)
    return lessons


def run(notebook: NotebookNode, sources: Path) -> None:
    """Fill in the outputs, from a fresh kernel in a folder like a new learner's."""
    with tempfile.TemporaryDirectory() as folder:
        for name, lesson in untouched(sources).items():
            nbformat.write(lesson, Path(folder, name))
        for number, trouble in running.run(notebook, Path(folder)).items():
            raise LessonError(f"This cell failed. {trouble}\n\n{notebook.cells[number - 1].source}")


def refuse_complaints(cell: NotebookNode) -> None:
    """Fail on stderr."""
    for output in cell.outputs:
        if output.get("name") == "stderr":
            raise LessonError(f"This cell wrote to stderr:\n\n{cell.source}\n\n{output.text}")


def repeatable(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """The outputs without widget views, whose ids are random, and with printed text joined where it was cut."""
    kept: list[NotebookNode] = []
    for output in outputs:
        output.get("data", {}).pop(WIDGET_VIEW, None)
        if kept and kept[-1].output_type == output.output_type == "stream":
            kept[-1].text += output.text
        else:
            kept.append(output)
    return kept


def written(notebook: NotebookNode) -> list[tuple]:
    """All of a notebook that comes from its source, and not from running it."""
    return [(cell.id, cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]


def target_of(source: Path) -> Path:
    return NOTEBOOKS / source.relative_to(NOTEBOOKS / "source").with_suffix(".ipynb")


def is_stale(source: Path, target: Path) -> bool:
    return not target.exists() or written(read(source)) != written(nbformat.read(target, as_version=4))


def build(source: Path, target: Path) -> bool:
    """Build one lesson, and say whether the target changed."""
    notebook = read(source)
    run(notebook, source.parent)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            refuse_complaints(cell)
            cell.outputs = repeatable(cell.outputs)
    notebook.metadata = nbformat.from_dict(METADATA)  # running added the Python version and the widgets' state
    content = (nbformat.writes(notebook) + "\n").encode("utf-8")
    if target.exists() and target.read_bytes() == content:
        return False
    target.parent.mkdir(exist_ok=True)
    target.write_bytes(content)
    return True


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    which = "how a lesson's name starts (default: all). One whose text is out of date is always built"
    parser.add_argument("lessons", nargs="*", metavar="NN", help=which)
    folders = editions(NOTEBOOKS / "source")
    parser.add_argument("--language", choices=folders, help="build only this edition (default: all)")
    options = parser.parse_args(arguments)
    prefixes, wanted = options.lessons, [options.language] if options.language else folders
    sources = [source for language in wanted for source in sorted(folders[language].glob("*.md"))]
    for prefix in prefixes:
        if not any(source.name.startswith(prefix) for source in sources):
            choices = ", ".join(sorted({source.stem for source in sources}))
            parser.error(f"no lesson starts with {prefix!r}; choose from {choices}")

    try:
        for page, text in stale_pages(NOTEBOOKS.parent).items():
            page.write_text(text, encoding="utf-8", newline="\n")
            print(f"{page.name:<49}written")
    except LessonError as error:
        print(error, file=sys.stderr)
        return 1

    failed = False
    for source in sources:
        target, start = target_of(source), time.perf_counter()
        name = target.relative_to(NOTEBOOKS).with_suffix("").as_posix()
        try:
            # A new lesson changes the text of the first, and of the one before it.
            if prefixes and not source.name.startswith(tuple(prefixes)) and not is_stale(source, target):
                continue
            outcome = "written" if build(source, target) else "unchanged"
        except LessonError as error:
            print(f"{name}.md: {error}", file=sys.stderr)
            outcome, failed = "FAILED", True
        print(f"{name:<40}{time.perf_counter() - start:5.1f} s  {outcome}", flush=True)
    if not failed:
        record_cells.record(record_cells.built(NOTEBOOKS))
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
