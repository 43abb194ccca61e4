"""Carries the learner's requests from the browser to the desk, and its view back.

Both travel as messages, never as traits. JupyterLab can save a widget's traits into the notebook, and then ipywidgets'
own controls would leave the upload there, or its names and its picture.
"""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from traitlets import Dict

from .._language import tr
from ..data.tables.source import MAX_BYTES, Source
from ..live.notebook import STATIC, View, display_live, source
from . import picture, view
from .desk import Desk
from .remarks import Remark
from .session import Session

HERE = Path(__file__).parent


def start(path: Source | None = None, **options: Any) -> "Workbench":
    """The workbench, on the file at `path` or else on the penguins. `options` are those of load_table."""
    return Workbench(Session.of_penguins(**options) if path is None else Session(path, **options))


class Bench(View):
    _esm = source(STATIC / "dom.js", STATIC / "controls.js", STATIC / "keys.js", HERE / "workbench.js")
    _css = source(STATIC / "live.css", HERE / "workbench.css")
    words = Dict().tag(sync=True)


class Workbench:
    def __init__(self, session: Session) -> None:
        self._desk = Desk(session)
        self._plot, self._blank = picture.Plot(), picture.blank()
        # Drawn now, so that a later upload can never become the picture that is saved.
        self._still = self._blank
        if session.table and session.parts and not session.task.linear:
            self._still = picture.still(session.table, session.parts, session.pair)
        self._drawn: tuple[object, ...] = ()
        self._png = b""
        self._lock = threading.Lock()

    def _ipython_display_(self) -> None:
        bench: Bench = Bench(lambda request, buffers: self._receive(request, buffers, bench.tell), words=view.words())
        display_live(self, self._still, [bench])

    def _receive(self, request: dict[str, Any], buffers: list[memoryview], answer: Callable[..., None]) -> None:
        desk = self._desk
        with self._lock:
            if request["key"] == "piece":
                desk.upload.seek(request["start"])
                desk.upload.write(buffers[0])
                return
            try:
                desk.perform(request["key"], request.get("chosen"))
                self._draw(desk.session)
            except Exception as error:
                desk.session.stop_search()
                desk.trouble = Remark(_failure(error))
                raise
            finally:
                answer({"request": request, "view": desk.describe(), "limit": MAX_BYTES}, [self._png])

    def _draw(self, session: Session) -> None:
        parts, pair, model = subject = session.parts, session.pair, session.model
        if not self._drawn or any(new is not old for new, old in zip(subject, self._drawn, strict=True)):
            drawn = self._plot.show(parts, pair, model) if parts and not session.task.linear else self._blank
            self._png, self._drawn = drawn.png(), subject


def _failure(error: Exception) -> str:
    """A library's own words are in English, so they are the last resort."""
    if isinstance(error, MemoryError):
        return tr("The computer ran out of memory. Choose fewer features, or save a sample of the rows as a new file.")
    return tr("That did not work: {error}", error=error)
