"""Puts the site together: a page for each lesson, scripts of frames for each live figure, and the assets."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..._language import language, speaking, tr, tr_as
from ...live import Kind
from ..errors import CourseError
from ..pages.assets import assets, templates
from ..pages.edition import caveat
from ..pages.figures import LiveCell, live_cells
from ..pages.lesson import Lesson, read_course
from . import marks
from .folder import claim, write_site
from .frames import draw_frames
from .narrow import make_narrow, rows
from .offer import left_out, plan_for, recordings

HERE = Path(__file__).parent
SHAPES = "wide", "narrow"


def export(folder: Path, course: Path | None = None, source: str = "", twins: Mapping[str, str] | None = None) -> int:
    """Write the site, and return its size in bytes. `source` is the address at which a reader can get the course.

    `twins` has the address of the same site in other languages, by their codes. Each ends with a slash.
    """
    if language() in (twins := twins or {}):
        raise CourseError(tr("this site is itself in {code}. Give --twin another language.", code=language()))
    lessons = read_course(course)
    calls = {name: call for lesson in lessons for name, call in _calls(lesson).items()}
    files = {name: content for lesson in lessons for name, content in lesson.files.items()} | assets(HERE, twins)
    scripts = [_script(name, shape) for name in calls for shape in SHAPES]
    claim(folder, [*files, "index.html", *(lesson.page for lesson in lessons), *scripts])  # before the long wait

    figures = {}
    for name, call in tqdm(calls.items(), tr("Drawing the figures"), unit=tr_as("unit of progress", "figure")):
        frames, figures[name] = _draw(call)
        for shape, packed in zip(SHAPES, frames, strict=True):
            files[_script(name, shape)] = f'loadFrames({json.dumps(name)}, "{shape}", "{packed}");\n'.encode()

    pages = templates(HERE, twins)
    pages.filters |= {"script": _script, "marked": marks.marked}
    pages.tests |= {"on_site": marks.on_site, "needing_jupyter": marks.needs_jupyter, "marked": marks.is_marked}
    pages.globals |= {"badge": marks.badge(), "around": marks.AROUND, "shapes": SHAPES}
    pages.globals |= {"twins": twins, "caveat": "" if course else caveat()}
    index = pages.get_template("index.html").render(lessons=lessons, own_course=course is not None, source=source)
    files["index.html"] = index.encode()
    for before, lesson, after in zip([None, *lessons], lessons, [*lessons[1:], None], strict=False):
        own = {name: figures[name] for name in _calls(lesson)}
        page = pages.get_template("lesson.html").render(lesson=lesson, before=before, after=after, figures=own)
        files[lesson.page] = page.encode()
    write_site(folder, files)
    return sum(map(len, files.values()))


def _draw(call: LiveCell) -> tuple[list[str], dict[str, Any]]:
    """The figure's frames in each shape, and what its page must say about it."""
    wide, narrow = call.figure(), call.figure()
    plan = plan_for(call.lesson.cells[call.number - 1].source)
    with speaking(call.language):
        make_narrow(narrow, plan.narrow)
        chosen = recordings(wide, plan)
        frames = [draw_frames(live, chosen) for live in (wide, narrow)]
    return frames, {
        "recordings": chosen,
        "left_out": left_out(wide, chosen),
        "paths": any(recording.gestures for recording in chosen),
        "points": wide.points is not None,
        "stacked": rows(narrow) > rows(wide),
        "text": any(control.kind is Kind.TEXT for control in wide.controls.values()),
    }


def _calls(lesson: Lesson) -> dict[str, LiveCell]:
    """Each live figure's cell, by a name that counts the figures of its lesson."""
    cells = (call for call in live_cells(lesson) if marks.on_site(lesson.cells[call.number - 1]))
    return {f"{lesson.name}-{number}": cell for number, cell in enumerate(cells, 1)}


def _script(figure: str, shape: str) -> str:
    return f"assets/frames/{figure}-{shape}.js"
