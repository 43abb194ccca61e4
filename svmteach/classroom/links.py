"""Make a course's notebooks follow their folder: the numbers, the links, the contents, and the way to the next lesson.

A notebook that follows it already, as ours do, is left as it is, byte for byte.
"""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from .._language import tr
from ..checker.folders import number_of, subject_of
from .files import read_whole

Stored = dict[str, Any]  # a notebook or a cell, as it is in its file
_LINK = r"\[(?P<words>[^\[\]]*)\]\(<?(?:\./)?(?P<name>[^()/:#<>\n]+)\.ipynb(?P<place>#[^)>\s]*)?>?\)"
LINK = re.compile(rf"(`+)[^`]+?\1|{_LINK}")  # code is matched first, so that it holds no link
ONWARD = re.compile(rf"^(?P<label>\*\*[^*\n]+[:：]\*\* ?){_LINK}.*\s*\Z", re.MULTILINE)
CONTENTS = re.compile(r"(?<=[-:]\|\n)(?:\| \[[^\]\n]+\]\([^)\n]+\.ipynb\) \|.*(?:\n|\Z)){2,}")
HEADING = re.compile(r"\A\s*#+ +(?:\d+[a-z]? · )?(.+)")


def followed(lessons: Sequence[Path]) -> dict[str, bytes]:
    """Each notebook by its file's name. One that cannot be read is left for whoever opens it to complain of."""
    files = {path.name: read_whole(path) for path in lessons}
    notebooks = {name.removesuffix(".ipynb"): _parsed(content) for name, content in files.items()}
    titles = {name: title(name, notebook["cells"] if notebook else []) for name, notebook in notebooks.items()}
    for name, notebook in notebooks.items():
        if notebook and _follow(name, notebook, titles):
            files[f"{name}.ipynb"] = written(notebook)
    return files


def written(notebook: Stored) -> bytes:
    return f"{json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False)}\n".encode(errors="backslashreplace")


def title(name: str, cells: Sequence[Stored]) -> str:
    """Such as "05 · Slack": the file's number, and the heading with which its text opens, or else its name."""
    opening = next((_text(cell) for cell in cells if cell["cell_type"] == "markdown"), "")
    subject = found[1].strip() if (found := HEADING.match(opening)) else subject_of(name).replace("_", " ")
    return " · ".join(filter(None, [number_of(name), subject]))


def moved_to(name: str, names: Sequence[str]) -> str | None:
    """What a notebook is called in this course, where it may have another number."""
    if name in names:
        return name
    alike = [other for other in names if subject_of(other) == subject_of(name)]
    return alike[0] if len(alike) == 1 else None


def _parsed(content: bytes) -> Stored | None:
    try:
        notebook = json.loads(content)
        return notebook if [(cell["cell_type"], _text(cell)) for cell in notebook["cells"]] else None
    except (ValueError, KeyError, TypeError):
        return None


def _text(cell: Stored) -> str:
    return "".join(cell["source"])


def _follow(name: str, notebook: Stored, titles: dict[str, str]) -> bool:
    """Say whether anything had to change."""
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
    before = list(map(_text, cells))
    texts, numbered = list(before), [other for other in titles if number_of(other)]
    if name in numbered:
        later = numbered[numbered.index(name) + 1 :]
        texts[:1] = [re.sub(r"\A# \d+[a-z]? · ", f"# {number_of(name)} · ", text) for text in texts[:1]]
        if name == numbered[0]:
            texts = [CONTENTS.sub(lambda rows: _contents(rows[0], later, titles), text) for text in texts]
        if onward := [k for k, text in enumerate(texts) if ONWARD.search(text)][-1:]:
            texts[onward[0]] = ONWARD.sub(lambda line: _onward(line, later, titles), texts[onward[0]])
        elif later:
            texts.append(tr("**Next:** {lesson}", lesson=_link(later[0], titles)))
            cells.append({"cell_type": "markdown", "metadata": {}, "source": []})
            cells[-1] |= {"id": "next-lesson"} if notebook.get("nbformat_minor", 0) >= 5 else {}
            notebook["cells"].append(cells[-1])
    texts = [LINK.sub(lambda link: _relinked(link, list(titles)), text) for text in texts]
    for cell, text in zip(cells, texts, strict=True):
        cell["source"] = text.splitlines(keepends=True)
    return texts != before


def _link(name: str, titles: dict[str, str]) -> str:
    return f"[{re.sub(r'[][]', '', titles[name])}]({quote(name)}.ipynb)"


def _relinked(link: re.Match[str], names: list[str]) -> str:
    if not link["name"] or (old := unquote(link["name"])) in names:
        return link[0]
    if not (new := moved_to(old, names)):
        return link["words"]
    words = re.sub(rf"\b{number_of(old)}\b", number_of(new), link["words"]) if number_of(old) else link["words"]
    return f"[{words}]({quote(new)}.ipynb{link['place'] or ''})"


def _onward(line: re.Match[str], later: list[str], titles: dict[str, str]) -> str:
    """The closing line may also offer a way past the next lesson."""
    links = [link for link in LINK.finditer(line[0]) if link["name"]]
    if [link[0] for link in links] == [_link(name, titles) for name in later[: len(links)]]:
        return line[0]
    return line["label"] + _link(later[0], titles) if later else ""


def _contents(table: str, later: list[str], titles: dict[str, str]) -> str:
    """The first lesson's table of the others, each of whose rows starts with a link."""
    rows = {moved_to(unquote(row.partition("](")[2].partition(".ipynb")[0]), later): row for row in table.splitlines()}
    lines = [
        rows.get(name) or f"| {_link(name, titles).replace(' · ', ' ', 1).replace('|', '&#124;')} |" for name in later
    ]
    return "\n".join(lines) + "\n" * table.endswith("\n")
