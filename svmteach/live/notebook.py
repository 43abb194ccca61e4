"""Putting something live into a notebook's cell, with a still picture for when there is no kernel."""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
from IPython.display import display

from .. import fonts
from .._language import language, tr, tr_later
from .cells import when_run_again
from .picture import Picture

STATIC = Path(__file__).with_name("static")
HINT = tr_later("This is a still picture. Run the cell in JupyterLab to make it live.")

# There are three outputs: the still, this switch, and the widget. The switch shows the widget while it has a canvas
# and a kernel, and the still at all other times, so a reopened notebook never says "model not found". No front end
# lets one output hide another except by its class, so pyproject.toml bounds JupyterLab's version. Others show both.
_OUTPUT = ".jp-OutputArea-child"
_LIVE = "+ * .svmteach-figure:not(.jupyter-widgets-disconnected) .svmteach-live"
_OWN = f"{_OUTPUT}:has(.svmteach-switch)"


def switch() -> str:
    return f"""<style class="svmteach-switch">
{_OUTPUT}:has(+ * .svmteach-switch):has(+ * {_LIVE}),
{_OWN}:has({_LIVE}),
{_OWN}:not(:has({_LIVE})) + * {{ display: none; }}
{_OUTPUT} .svmteach-switch {{ display: block; font-size: 0; }}
.svmteach-switch::after {{ content: {json.dumps(tr(HINT), ensure_ascii=False)}; font-size: 13px; opacity: 0.7; }}
</style>"""


def source(*files: Path) -> str:
    """Our scripts are plain ones, because neither a widget nor a page opened from disk may import a file."""
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


class View(anywidget.AnyWidget):
    """A script in the browser, and messages to and from it. Subclass it for each script, with `_esm` and `_css`.

    Messages are never saved into a notebook, as traits can be. They go through an ordinary widget: when a busy browser
    takes over two seconds to load a script, anywidget drops all messages to its own, for good. A change
    to a trait is such a message, so give each its value here.
    """

    channel = anywidget.WidgetTrait().tag(sync=True)

    def __init__(self, receive: Callable[[dict[str, Any], list[memoryview]], None], **traits: Any) -> None:
        super().__init__(channel=ipywidgets.Widget(), **traits)
        self.channel.on_msg(lambda _, content, buffers: receive(content, buffers))

    def tell(self, content: Mapping[str, Any], buffers: list[bytes]) -> None:
        self.channel.send(content, buffers)


class Font(View):
    """Shows nothing. The first in a browser's window asks for our font."""

    _esm = source(STATIC / "font.js")

    def __init__(self) -> None:
        content = {"family": fonts.FAMILY, "style": source(fonts.FALLBACK)}
        super().__init__(lambda *_: self.tell(content, [fonts.FILE.read_bytes()]))


def display_live(
    owner: object, still: Picture, children: Sequence[ipywidgets.Widget], closed: Callable[[], None] = lambda: None
) -> None:
    """Show the widgets until their cell is run again. `owner` is what the cell would keep as its result."""
    font = [Font()] if language() in fonts.LANGUAGES else []
    # The box is marked when its kernel goes, which brings the still back. An anywidget never is.
    box = ipywidgets.Box([*children, *font]).add_class("svmteach-figure")
    data, metadata = still.bundle()
    view = {"model_id": box.model_id, "version_major": 2, "version_minor": 0}
    display(data, metadata=metadata, raw=True)
    # The slides and the site can run a live figure again, and know one by this mark.
    display(
        {"text/html": switch(), "text/plain": ""}, metadata={"svmteach": "figure"} if owner is still else {}, raw=True
    )
    display({"application/vnd.jupyter.widget-view+json": view, "text/plain": tr(HINT)}, raw=True)

    def release() -> None:
        closed()
        _close(box)

    when_run_again(owner, release)


def _close(widget: ipywidgets.Widget) -> None:
    """ipywidgets keeps every widget until it is closed, even a layout or a style that it made itself."""
    values = [getattr(widget, name) for name in widget.keys]
    widget.close()
    for value in values:
        for inner in value if isinstance(value, tuple) else [value]:
            if isinstance(inner, ipywidgets.Widget):
                _close(inner)
