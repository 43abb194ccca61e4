"""Does what a control asks, and sees that no upload costs the learner their work."""

import io
from pathlib import Path
from typing import Any

from .._language import sentences, tr
from ..data.tables import TableError
from ..data.tables.source import MAX_BYTES, too_large
from . import remarks, view
from .reading import Reading, parse
from .remarks import Remark
from .session import Session


class Desk:
    """`session` is on show. An upload that cannot be used yet is `waiting`, and the last one with a model is `kept`."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.waiting: Session | None = None
        self.kept: Session | None = None
        self.trouble: Remark | None = None  # with the last request
        self.upload = io.BytesIO()
        self._folder = Path.cwd()

    def perform(self, key: str, chosen: Any) -> None:
        waiting = self.waiting
        if key not in ("step", "show"):  # those are not the learner's doing, so a message stays
            self.waiting = self.trouble = None
        try:
            match key:
                case "upload" if (content := self._received(**chosen)) is not None:
                    self._offer(Session(io.BytesIO(content), name=chosen["name"]))
                case "predict" if (content := self._received(**chosen)) is not None:
                    self.session.predict(Reading(chosen["name"], content), self._folder)
                case "penguins":
                    self._open(Session.of_penguins())
                case "kept" if self.kept:
                    self._open(self.kept)
                case "waiting" if waiting and chosen[0] == "file":
                    self._open(waiting)
                case "waiting" if waiting:
                    waiting.cure(*chosen)
                    self._offer(waiting)
                case _:
                    self._work(key, chosen)
        except TableError as error:
            self.trouble = Remark(error.reason)
        except OSError as error:
            self.trouble = Remark(
                tr("The file could not be written ({cause}). Is this folder read-only, or full?", cause=error.strerror)
            )

    def describe(self) -> dict[str, Any]:
        """`news` is what went wrong with the last request. It shows under every tab."""
        shown = view.describe(self.session)
        shown["news"] = [remarks.describe(self.trouble, {}, "")] if self.trouble else []
        if self.waiting and (problem := self.waiting.problem):
            file = self.waiting.file
            # Opened, it has menus and fields besides these buttons. A picture has nothing to mend.
            cures = {**problem.cures, "file": [file.name] if self.waiting.names or problem.cures or file.notes else []}
            unopened = tr("{file} was not opened, and nothing here has changed.", file=file.name)
            refusal = Remark(sentences(unopened, problem.text), cures)
            shown["news"].append(remarks.describe(refusal, file.in_force, "waiting"))
        if self.kept:
            name = self.kept.file.name
            reminder = Remark(tr("Your model for {file} is kept.", file=name), {"back": [name]}, warning=False)
            warnings = sum(remark["warning"] for remark in shown["remarks"])
            shown["remarks"].insert(warnings, remarks.describe(reminder, {}, "kept"))
        return shown

    def _work(self, key: str, chosen: Any) -> None:
        session = self.session
        stops = next((list(control.stops) for control in view.controls(session) if control.key == key), [])
        match key:
            case "label" | "continuous" | "balance":
                session.cure(key, stops[chosen])
            case "all" if session.columns:
                session.choose_features([])
            case "all":
                session.choose_label(session.label)
            case "features":
                session.choose_features([stops[k] for k in chosen])
            case "across" | "up" if chosen in stops:
                session.pair = (chosen, session.pair[1]) if key == "across" else (session.pair[0], chosen)
            case "cure":
                session.cure(*chosen)
            case "type":
                session.cure(chosen[0], parse(*chosen))
            case "guess":
                session.guess_again()
            case "search":
                session.begin_search()
            case "stop":
                session.stop_search()
            case "step" if session.searching:  # the browser asks for each, so between two it can ask for anything
                session.step()
            case "test":
                session.test()
            case "script" if not session.scores:
                self.trouble = Remark(
                    tr("Press “Evaluate on the test set” first, since the script prints that result too.")
                )
            case "script":
                session.write_script(self._folder)
            case "cure-new" if session.new:
                session.new.choose(*chosen)
                session.predict(session.new, self._folder)
            case "type-new":
                self._work("cure-new", [chosen[0], parse(*chosen)])

    def _received(self, name: str, size: int) -> bytes | None:
        content, self.upload = self.upload.getvalue()[:size], io.BytesIO()
        if size > MAX_BYTES:
            self.trouble = Remark(too_large(name))
        elif len(content) < size:
            self.trouble = Remark(
                tr("{file} could not be read. If Excel has it, close it, and upload it again.", file=name)
            )
        return None if self.trouble else content

    def _offer(self, session: Session) -> None:
        if session.parts or (session.names and not self.session.names):
            self._open(session)
        else:
            self.waiting = session

    def _open(self, session: Session) -> None:
        self.session.stop_search()
        if self.session.model is not None:
            self.kept = self.session
        elif self.kept is session:
            self.kept = None
        self.session = session
