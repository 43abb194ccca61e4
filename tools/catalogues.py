"""Gather every message, bring each language's catalogue up to date with them, and compile it."""

import argparse
import ast
import io
from collections.abc import Iterator
from pathlib import Path

import jinja2
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from jinja2.ext import extract_from_ast
from lesson_sources import read_course

from svmteach._language import DOMAIN, LOCALE
from svmteach.checker.exercise import COMMENT
from svmteach.lessons.catalogue import catalogue

ROOT = Path(__file__).resolve().parents[1]
ARGUMENTS = {"tr": 1, "tr_later": 1, "tr_n": 2, "tr_as": 2}  # how many of each function's are text to translate

Call = tuple[str, tuple[str, ...]]


def python_calls(path: Path) -> Iterator[Call]:
    """Babel's own reader misses a call inside an f-string."""
    calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if (name := getattr(call.func, "id", "")) in ARGUMENTS:
            texts = [one.value for one in call.args[: ARGUMENTS[name]] if isinstance(one, ast.Constant)]
            if len(texts) == ARGUMENTS[name]:
                yield name, tuple(map(str, texts))


def template_calls(path: Path) -> Iterator[Call]:
    template = jinja2.Environment().parse(path.read_text(encoding="utf-8"))
    for _, name, found in extract_from_ast(template, list(ARGUMENTS), babel_style=False):
        if found:
            yield name, tuple(map(str, found[: ARGUMENTS[name]]))


def declared() -> Iterator[tuple[str, str]]:
    """An exercise's words and a lesson's short question need no mark: they are translated as they are shown."""
    for source in read_course(ROOT / "notebooks" / "source"):
        if source.short_question:
            yield source.path.relative_to(ROOT).as_posix(), source.short_question
    for exercise in catalogue().values():
        file = exercise.solution.__module__.replace(".", "/") + ".py"
        comments = COMMENT.findall(exercise.source)
        for words in (*exercise.mistakes, *exercise.hints, exercise.reasoning, exercise.on_error, *comments):
            if words:
                yield file, words


def messages() -> Catalog:
    """Each with the files that use it, and no line numbers, which any edit would change."""
    found = Catalog(fuzzy=False)
    sources = [*ROOT.glob("svmteach/**/*.py"), *ROOT.glob("svmteach/**/*.html"), *ROOT.glob("tools/*.py")]
    for path in sorted(sources):
        place = [(path.relative_to(ROOT).as_posix(), 0)]
        for name, texts in python_calls(path) if path.suffix == ".py" else template_calls(path):
            meaning = texts[0] if name == "tr_as" else None
            found.add(texts if name == "tr_n" else texts[-1], locations=place, context=meaning)
    for file, words in declared():
        found.add(words, locations=[(file, 0)])
    return found


def source_of(language: str) -> Path:
    return LOCALE / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def read(language: str) -> Catalog:
    with source_of(language).open("rb") as file:
        return read_po(file)


def compiled(translations: Catalog) -> bytes:
    write_mo(content := io.BytesIO(), translations)
    return content.getvalue()


def write(language: str, translations: Catalog) -> None:
    (path := source_of(language)).parent.mkdir(parents=True, exist_ok=True)
    for message in translations:
        message.flags.discard("python-format")  # Babel takes "5% of" for a field
    with path.open("wb") as file:
        write_po(file, translations, width=0, ignore_obsolete=True, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(read(language)))


def update(language: str, template: Catalog) -> None:
    """A reworded message keeps its old translation, marked fuzzy, which is not shown until the mark is taken off."""
    translations = read(language) if source_of(language).exists() else Catalog(language, project=DOMAIN, fuzzy=False)
    translations.update(template, update_creation_date=False)
    write(language, translations)
    waiting = [message for message in translations if message.id and (message.fuzzy or not any(message.string or ""))]
    print(f"{source_of(language).relative_to(ROOT)}: {len(translations)} messages, {len(waiting)} to translate")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", help="such as zh, or a new one (default: all that have a catalogue)")
    template = messages()
    for language in parser.parse_args(arguments).languages or sorted(path.name for path in LOCALE.iterdir()):
        update(language, template)


if __name__ == "__main__":
    main()
