"""A lesson's problems as two pages of HTML: the sheet, and its key."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from ...checker.homework.notation import typeset
from ...checker.homework.problem import Problem, output
from ...checker.homework.sketch import draw

STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
RULES = (
    "Do problems 1 to 3 by hand, and show your working. Give exact answers, or three decimal places for a square "
    "root. As in the lessons, a circle has $y = −1$ and a triangle has $y = +1$."
)
NAME = '<p class="name">Name <span></span> Date <span></span> <small>{title}</small></p>'
RUN_IT = "In the course's JupyterLab, open a new notebook, and type this into a cell."


def sheet(title: str, batch: str, problems: Sequence[Problem]) -> str:
    """Each problem has a page, and the rest of the page is for working."""
    header = f"<p>{typeset(RULES)}</p>"
    parts = [[part.question for part in problem.parts] for problem in problems]
    return _page("sheet", f"Homework {escape(title)}", header, batch, problems, parts)


def key(title: str, batch: str, problems: Sequence[Problem]) -> str:
    header = f"<p>Not for handing out. It belongs to the sheets marked {batch}.</p>"
    parts = [
        [f'<div class="question">{part.question}</div>{_steps(part.steps)}' for part in problem.parts]
        for problem in problems
    ]
    return _page("key", f"Key to homework {escape(title)}", header, batch, problems, parts)


def _steps(steps: Sequence[str]) -> str:
    return "".join(f"<div>{step}</div>" for step in steps)


def _page(kind: str, title: str, header: str, batch: str, problems: Sequence[Problem], parts: list[list[str]]) -> str:
    lines = [
        '<!DOCTYPE html>\n<html lang="en-GB">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<title>{title}</title>\n<style>\n{STYLE}</style>\n<body class="{kind}">',
        f"<header><h1>{title}</h1>{header}</header>",
    ]
    for number, (problem, items) in enumerate(zip(problems, parts, strict=True), 1):
        # A page that comes loose from the others must still say whose it is, and of what.
        top = NAME.format(title=title) if kind == "sheet" else ""
        lines.append(f"<section>{top}<h2>{number}. {problem.title} <small>{batch}</small></h2>")
        picture = draw(problem.sketch, solved=kind == "key") if problem.sketch else ""
        lines.append(f'<div class="setting">{picture}{typeset(problem.setting)}</div>')
        if problem.code:
            lines.append(f'<p>{RUN_IT}</p><pre class="code">{escape(problem.code)}</pre>')
            if kind == "key":
                lines.append(f'<p>It prints:</p><pre class="output">{escape(output(problem.code))}</pre>')
        lines += ["<ol>", *(f"<li>{typeset(item)}</li>" for item in items), "</ol></section>"]
    return "\n".join([*lines, "</body>\n</html>\n"])
