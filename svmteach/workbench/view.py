"""A session as its controls, its remarks and its panels, in plain text for the browser to lay out."""

from collections.abc import Iterator, Mapping
from typing import Any

from .._language import tr, tr_as
from ..data.tables.report import Cures, Note
from ..live import Control, Kind
from ..live.controls import OFF_ON
from ..plots.style import number
from . import advice, analysis, panels, remarks
from .reading import Reading
from .remarks import Remark
from .session import Session

ROUTINE = "encoding", "separator", "header", "label"  # notes on these go last: there is room for only a few
SETTLED = "label", "columns", "categorical", "text", "continuous", "merge_spellings"  # for a second file, by the first


def words() -> dict[str, Any]:
    """What workbench.js writes by itself."""
    return {
        "tabs": {
            "file": tr_as("a tab", "File"),
            "picture": tr_as("a tab", "Picture"),
            "search": tr_as("a tab", "Search"),
            "test": tr_as("a tab", "Test"),
            "predict": tr_as("a tab", "Predict"),
            "script": tr_as("a tab", "Script"),
        },
        "fields": {
            "missing": tr("Cells that mean a gap"),
            "skip": tr("Lines to skip"),
            "categorical": tr("Columns of categories"),
            "separator": tr("Between the cells"),
            "variables": tr("Variables, label last"),
        },
        "aboutFields": tr(
            "Put a semicolon between entries, and press Enter. The buttons in the notes change the other guesses."
        ),
        "features": tr("Features"),
        "notes": tr_as("on how a file was read", "Notes"),
        "plot": tr("A scatter plot."),
        "progress": tr("The search's progress"),
        "reading": tr("Reading…"),
    }


def controls(session: Session) -> list[Control]:
    """desk.py says what each one does, and workbench.js where it stands."""
    table, task, trained = session.table, session.task, session.model is not None
    names, labelled = {name: name for name in session.names}, session.label is not None
    others = {name: name for name in session.names if name != session.label}
    features = dict(enumerate(table.feature_names if table and session.parts and not task.linear else []))
    across, up = session.pair if features else (None, None)
    heights = {up: session.label or ""} if task.continuous else features
    search = (
        tr_as("the search", "Stop") if session.searching else tr("Search C") if task.linear else tr("Search C and γ")
    )
    kinds = {False: tr_as("the label is", "a class"), True: tr_as("the label is", "a number")}
    return [
        Control("upload", tr("Upload a file"), Kind.FILE),
        Control("penguins", tr("Penguins"), Kind.BUTTON),
        Control("label", tr_as("the column to predict", "Label"), Kind.MENU, names, session.label),
        Control(
            "continuous",
            tr_as("the kind of label", "It is"),
            Kind.MENU,
            kinds,
            task.continuous if table else None,
            labelled,
        ),
        Control("all", tr("Untick all") if session.columns else tr("Tick the usual"), Kind.BUTTON, enabled=labelled),
        Control("features", tr("Features"), Kind.TICKS, others, set(session.columns), labelled),
        Control("balance", tr("balance the classes"), Kind.CHECKBOX, OFF_ON, task.balanced, not task.continuous),
        Control("search", search, Kind.BUTTON, enabled=bool(session.parts)),
        Control("test", tr("Evaluate on the test set"), Kind.BUTTON, enabled=trained),
        Control("predict", tr("Predict another file"), Kind.FILE, enabled=trained),
        Control("script", tr("Write the script"), Kind.BUTTON, enabled=trained),
        Control("across", tr_as("the horizontal axis", "across"), Kind.MENU, features, across),
        Control("up", tr_as("the vertical axis", "up"), Kind.MENU, heights, up, not task.continuous),
        Control("guess", tr("Guess them all again"), Kind.BUTTON, enabled=bool(session.file.options)),
    ]


def describe(session: Session) -> dict[str, Any]:
    status, progress = _status(session)
    in_force: dict[str, Any] = {"columns": session.columns, "label": session.label} | session.file.in_force
    said = [*_advice(session), *_notes(session.file)]
    shown = dict(panels.of(session))
    if new := session.new:
        about_new = [one._replace(cures=_unsettled(one.cures)) for one in [*filter(None, [new.problem]), *_notes(new)]]
        shown["predict"]["remarks"] = [remarks.describe(one, new.in_force, "cure-new") for one in about_new]
        shown["predict"]["fields"] = _unsettled(new.fields()) if new.problem else {}
    return {
        "file": session.file.name,
        "controls": [control.describe() for control in controls(session)],
        "searching": session.searching,
        "status": status,
        "progress": progress,
        "remarks": [remarks.describe(one, in_force, "cure") for one in said],
        "panels": shown,
    }


def _status(session: Session) -> tuple[str, float]:
    if not (session.table and session.parts):
        return "", 0
    train, test = session.parts.train, session.parts.test
    done, settings = len(session.validation), len(analysis.grid(session.task, train))
    if session.searching:
        doing = (
            tr("Trying setting {number} of {settings}…", number=done + 1, settings=settings)
            if done < settings
            else tr("Training the best…")
        )
        return doing, done / (settings + 1)
    if session.model is None:
        return tr("{train:,} rows to train on, and {test:,} locked away.", train=len(train.y), test=len(test.y)), 0
    C, gamma = chosen = analysis.best(session.validation)
    values = f"C = {number(C)}" if gamma is None else tr("C = {C}, γ = {gamma}", C=number(C), gamma=number(gamma))
    measure, result = panels.validated(session.task, session.validation[chosen], session.table.unit)
    return tr("{setting}. {measure}: {result}.", setting=values, measure=measure, result=result), 1


def _advice(session: Session) -> Iterator[Remark]:
    """The latest step first."""
    if session.problem:
        yield session.problem
        if session.names and not session.label:
            yield Remark(tr("Choose the column to predict from the Label menu."))
    if session.scores:
        yield from advice.on_test(session.scores, session.looks)
    if session.parts and session.model is not None:
        yield from advice.on_search(session.validation, analysis.guessing(session.task, session.parts.train))
    if session.table and session.parts:
        yield from advice.on_table(session.table, session.parts, session.usual, session.balanced)


def _notes(file: Reading) -> list[Remark]:
    notes = sorted(file.notes, key=lambda note: (not note.warning, note.argument in ROUTINE))
    return [Remark(note.reason, _beyond_the_controls(note), note.warning) for note in notes]


def _unsettled(arguments: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in arguments.items() if key not in SETTLED}


def _beyond_the_controls(note: Note) -> Cures:
    """A button for what a tick or a menu already does is clutter, unless something is amiss."""
    return {key: values for key, values in note.cures.items() if note.warning or key not in ("label", "columns")}
