"""What a page cannot do is left out, or marked where it stands. The lesson says which, by a tag or a span's class."""

from markupsafe import Markup
from nbformat import NotebookNode
from turbohtml import parse_fragment

from ..._language import tr
from ..pages.lesson import tags
from ..pages.outputs import has_widget

LEFT_OUT, NEEDS_JUPYTER = "no-site", "needs-jupyter"
AROUND = {"badge": Markup('<a class="badge" href="index.html#jupyterlab">'), "end": Markup("</a>")}  # its words


def badge() -> Markup:
    return AROUND["badge"] + tr("needs JupyterLab") + AROUND["end"]


def on_site(cell: NotebookNode) -> bool:
    return LEFT_OUT not in tags(cell)


def needs_jupyter(cell: NotebookNode) -> bool:
    """What such a code cell prints is about the learner's own work, so only its pictures are shown."""
    return bool({NEEDS_JUPYTER, "exercise", "finale"} & set(tags(cell)))


def is_marked(cell: NotebookNode) -> bool:
    return needs_jupyter(cell) or (cell.cell_type == "code" and has_widget(cell))


def marked(html: Markup) -> Markup:
    text = parse_fragment(html)
    for span in text.select(f".{NEEDS_JUPYTER}"):
        span.insert_adjacent_html("beforeend", f" {badge()}")
    text.remove(f".{LEFT_OUT}")
    return Markup(text.inner_html)
