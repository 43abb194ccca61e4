"""A lesson's problems as two pages of HTML: the sheet, and its key."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from ..._language import ENGLISH, language, tr, tr_as
from ...checker.homework.notation import typeset
from ...checker.homework.problem import Problem, output
from ...checker.homework.sketch import draw
from ...fonts import LANGUAGES
from ..pages.edition import caveat
from .font import style_for

STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")


def sheet(title: str, batch: str, problems: Sequence[Problem]) -> str:
    """Each problem has a page, and the rest of the page is for working."""
    rules = tr(
        "Do problems 1 to 3 by hand, and show your working. Give exact answers, or three decimal places for a square "
        "root. As in the lessons, a circle has $y = −1$ and a triangle has $y = +1$."
    )
    parts = [[part.question for part in problem.parts] for problem in problems]
    return _page("sheet", tr("Homework {title}", title=escape(title)), typeset(rules), batch, problems, parts)


def key(title: str, batch: str, problems: Sequence[Problem]) -> str:
    warning = tr("Not for handing out. It belongs to the sheets marked {batch}.", batch=batch)
    parts = [
        [f'<div class="question">{part.question}</div>{_steps(part.steps)}' for part in problem.parts]
        for problem in problems
    ]
    return _page("key", tr("Key to homework {title}", title=escape(title)), warning, batch, problems, parts)


def _steps(steps: Sequence[str]) -> str:
    return "".join(f"<div>{step}</div>" for step in steps)


def _page(kind: str, title: str, note: str, batch: str, problems: Sequence[Problem], parts: list[list[str]]) -> str:
    translated = caveat() and f"<p><small>{caveat()}</small></p>"
    lines = [f"<header><h1>{title}</h1><p>{note}</p>{translated}</header>"]
    for number, (problem, items) in enumerate(zip(problems, parts, strict=True), 1):
        top = _name_line(title) if kind == "sheet" else ""
        lines.append(f"<section>{top}<h2>{number}. {problem.title} <small>{batch}</small></h2>")
        picture = draw(problem.sketch, solved=kind == "key") if problem.sketch else ""
        lines.append(f'<div class="setting">{picture}{typeset(problem.setting)}</div>')
        if problem.code:
            run_it = tr("In the course's JupyterLab, open a new notebook, and type this into a cell.")
            lines.append(f'<p>{run_it}</p><pre class="code">{escape(problem.code)}</pre>')
            if kind == "key":
                lines.append(f'<p>{tr("It prints:")}</p><pre class="output">{escape(output(problem.code))}</pre>')
        lines += ["<ol>", *(f"<li>{typeset(item)}</li>" for item in items), "</ol></section>"]
    return _document(kind, title, "\n".join(lines))


def _name_line(title: str) -> str:
    """A page that comes loose from the others must still say whose it is, and of what."""
    name, date = tr_as("of a student", "Name"), tr("Date")
    return f'<p class="name">{name} <span></span> {date} <span></span> <small>{title}</small></p>'


def _document(kind: str, title: str, body: str) -> str:
    style = STYLE + (style_for(body) if language() in LANGUAGES else "")
    lang = "en-GB" if language() == ENGLISH else language()
    return (
        f'<!DOCTYPE html>\n<html lang="{lang}">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<title>{title}</title>\n<style>\n{style}</style>\n<body class="{kind}">\n{body}\n</body>\n</html>\n'
    )
