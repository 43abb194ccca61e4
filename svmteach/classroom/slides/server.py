"""Serves the slides on loopback, to a browser that has the token.

The figures run in this process. There is no kernel, so a browser can work their controls and do nothing else.
"""

import asyncio
import json
import logging
import os
import secrets
import socket
import sys
import threading
import webbrowser
import zlib
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tornado.httpserver import HTTPServer
from tornado.web import Application, HTTPError, RequestHandler
from tornado.websocket import WebSocketHandler

from ..._language import speaking, tr
from ...live.feed import Feed
from ..errors import CourseError
from ..pages.assets import assets, templates
from ..pages.edition import caveat
from ..pages.figures import live_cells
from ..pages.lesson import Lesson, read_course
from .deck import choose, has_slides, listing, plans, whole_course
from .projected import enlarge

HERE = Path(__file__).parent
LOOPBACK = "127.0.0.1"
# Not from `mimetypes`, which on Windows asks the registry, where they are often wrong.
TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class Guarded(RequestHandler):
    """Admits a request with the token in its address, or in the cookie that such a request left."""

    def prepare(self) -> None:
        token, cookie = self.settings["token"], self.settings["cookie"]
        offered = self.get_query_argument("token", None) or self.get_cookie(cookie) or ""
        if secrets.compare_digest(offered.encode(), token.encode()):
            self.set_cookie(cookie, token, httponly=True, samesite="Lax")
        else:
            self.set_status(403)
            command = "<code>svmteach present</code>"
            self.finish(tr("Open the whole link that {command} printed, with its token.", command=command))


class File(Guarded):
    def get(self, address: str) -> None:
        address = address or "index.html"
        if address not in self.settings["files"]:
            raise HTTPError(404)
        self.set_header("Content-Type", TYPES.get(Path(address).suffix, "application/octet-stream"))
        self.write(self.settings["files"][address])


class FigureSocket(Guarded, WebSocketHandler):
    """One figure in one window."""

    feed: Feed | None = None

    def open(self, *address: str, **_: str) -> None:
        if (call := self.settings["calls"].get(address[0])) is None:
            self.close()
            return
        self.set_nodelay(True)
        try:
            live = call.figure()
        except CourseError as error:
            print(error, file=sys.stderr)
            self.close()
            return
        with speaking(call.language):
            enlarge(live)
        self.feed, self.language = Feed(live, partial(self.write_message, binary=True)), call.language

    def on_message(self, message: str | bytes) -> None:
        if self.feed:
            try:
                with speaking(self.language):
                    self.feed.receive(json.loads(message))
            except Exception:  # the figure says so in its note, and Reset must still work
                logging.getLogger(__name__).exception("A figure could not be drawn.")


def application(lessons: list[Lesson], caveat: str = "", **settings: Any) -> Application:
    pages = templates(HERE)
    files = {name: content for lesson in lessons for name, content in lesson.files.items()} | assets(HERE)
    calls = {f"{lesson.name}/{cell.number}": cell for lesson in lessons for cell in live_cells(lesson)}
    named = plans(lessons)
    # By `course`, a browser tells its place in these slides from its place in any others.
    pages.globals |= {"lessons": lessons, "course": zlib.crc32(repr([*named, *(one.page for one in lessons)]).encode())}
    files["index.html"] = pages.get_template("index.html").render(plans=named, caveat=caveat).encode()
    for deck in *named.values(), whole_course(lessons):
        page = pages.get_template("deck.html").render(deck=deck).encode()
        files |= {place.page: page for place in deck}
    routes: Any = [("/figures/(.*)", FigureSocket), ("/(.*)", File)]
    return Application(routes, files=files, calls=calls, log_function=lambda _: None, **settings)


def present(wanted: str | None, port: int, browser: bool, course: Path | None = None) -> None:
    """Serve every lesson until Ctrl-C, starting at the wanted one or else at the list. Port 0 is any free port."""
    if not (lessons := list(filter(has_slides, read_course(course)))):
        raise CourseError(tr("no notebook of this course has slides. Take the tag no-slides off one's first cell."))
    page = "" if wanted is None else quote(choose(lessons, wanted))
    if not 0 <= port <= 65535:
        raise CourseError(
            tr("there is no port {port}. Give one up to 65535, or leave out --port to get a free one.", port=port)
        )
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise CourseError(
            tr("cannot serve on port {port}: {reason}. Leave out --port to get a free one.", port=port, reason=reason)
        ) from error
    listener.setblocking(False)
    port, token = listener.getsockname()[1], secrets.token_hex(24)
    link = f"http://{LOOPBACK}:{port}/{page}?token={token}"

    async def serve() -> None:
        # All the ports of a host share its cookies, so each server names its own.
        pages = application(lessons, "" if course else caveat(), token=token, cookie=f"svmteach-{port}")
        HTTPServer(pages).add_socket(listener)
        if wanted is None:
            print(tr("The lessons:"), listing(lessons, plans(lessons)), sep="\n")
        print(tr("The slides are at {link}", link=link))
        print(tr("Press F there for full screen, and Ctrl-C here to stop."), flush=True)
        if browser:  # in a thread, since some browsers return only when they are closed
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        await asyncio.Event().wait()

    try:
        asyncio.run(serve())
    except KeyboardInterrupt:
        print(tr("Stopped."))
