"""The templates, scripts, styles and fonts of a set of pages. Nothing comes from the network."""

from collections.abc import Iterable
from pathlib import Path

import jinja2
from markupsafe import Markup, escape
from pygments.formatters import HtmlFormatter

from ... import fonts, live
from ..._language import commas, language, tr, tr_as
from .edition import lang, own_name
from .lesson import tags
from .markup import prose, python, to_html
from .outputs import has_widget, outputs, pictures

HERE = Path(__file__).parent
LIVE = Path(live.__file__).parent


def templates(folder: Path, others: Iterable[str] = ()) -> jinja2.Environment:
    """`others` are the languages, besides the one spoken, in which the pages have some words."""
    loader = jinja2.FileSystemLoader([folder, HERE])
    environment = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.filters["markdown"] = to_html
    environment.filters |= {one.__name__: one for one in (prose, python, tags, has_widget, outputs, pictures)}
    environment.filters |= {one.__name__: one for one in (commas, lang, own_name)}
    environment.globals |= {"tr": _tr, "tr_as": tr_as, "language": language(), "needs_font": _needs_font(others)}
    return environment


def assets(folder: Path, others: Iterable[str] = ()) -> dict[str, bytes]:
    """The shared files and those in this folder's `static`, by their address."""
    files = {
        f"assets/{path.relative_to(static).as_posix()}": path.read_bytes()
        for static in (LIVE / "static", HERE / "static", folder / "static")
        for path in sorted(static.rglob("[!.]*"))
        if path.is_file()
    } | {"assets/code.css": HtmlFormatter(style="friendly").get_style_defs("pre code").encode()}
    if _needs_font(others):
        files |= {f"assets/font/{path.name}": path.read_bytes() for path in (fonts.FILE, fonts.LICENCE)}
        files["assets/font/font.css"] = templates(HERE).get_template("font.css").render(fonts=fonts).encode()
    return files


def _needs_font(others: Iterable[str]) -> bool:
    return not fonts.LANGUAGES.isdisjoint([language(), *others])


def _tr(message: str, /, **fields: object) -> Markup:
    """A field may be HTML."""
    return escape(tr(message)).format(**fields)
