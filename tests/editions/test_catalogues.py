"""Every message is a whole sentence in the code, and has a sound translation in every catalogue."""

import ast
import gettext
import io
import re
from functools import cache
from string import Formatter

import catalogues
import pytest
import twins
from babel.messages import Catalog

from svmteach._language import languages

each_language = pytest.mark.parametrize("language", languages()[1:])
template, read = cache(catalogues.messages), cache(catalogues.read)


def forms(texts):
    return [texts] if isinstance(texts, str) else list(texts)


def fields(text):
    """Each with its format. Braces that hold no name belong to a formula, or to code."""
    try:
        return {(name, spec, cast) for _, name, spec, cast in Formatter().parse(text) if name and name.isidentifier()}
    except ValueError:
        return {"a brace on its own"}


def verbatim(text):
    """Code, formulas, links and tags, without the words and the stops in a formula."""
    found = re.findall(r"`[^`]+`|\$\$.+?\$\$|\$.+?\$|\]\([^)]*\)|</?[a-z]+>", text, re.DOTALL)
    return {re.sub(r"\\text\{+[^{}]*\}+|\s|[.,](?=\$+$)", "", one) for one in found}


def faults_of(english, translated, language):
    if not translated:
        return ["is not translated"]
    return [
        *twins.unshared(fields(english), fields(translated)),
        *twins.unshared(verbatim(english), verbatim(translated.replace(f"lessons-{language}", "lessons"))),
        *(twins.stars(english, translated) if "*" in translated else []),
        *(["is still in English"] if translated == english and twins.phrases(english, 3) else []),
    ]


def faults(wanted, catalogue):
    def keys(messages):
        return [(one.context, one.id) for one in messages if one.id]

    found = twins.unshared(keys(wanted), keys(catalogue)) + [f"{one!r} is obsolete" for one in catalogue.obsolete]
    for message in (one for one in catalogue if one.id):
        found += [f"{message.id!r} is fuzzy"] * message.fuzzy
        for translated in forms(message.string):
            # A singular may leave out its count, or keep it.
            fewest = min((faults_of(english, translated, catalogue.locale) for english in forms(message.id)), key=len)
            found += [f"{message.id!r} {fault}" for fault in fewest]
    return found


@each_language
def test_every_message_has_a_sound_translation(language):
    found = faults(template(), read(language))
    assert not found, "\n".join([*found, "Run `make catalogues`, mend the .po file, and run it again."])


@each_language
def test_the_compiled_catalogue_is_up_to_date(language):
    def said(content):
        return gettext.GNUTranslations(io.BytesIO(content))._catalog | {"": "its header names Babel's version"}

    shipped = catalogues.source_of(language).with_suffix(".mo").read_bytes()
    assert said(shipped) == said(catalogues.compiled(read(language))), "run `make catalogues`"


MESSAGE, TRANSLATION = "**Next:** set `C` so that you get $w = {w:.2f}$.", "**下一步：** 调节 `C`，使 $w = {w:.2f}$。"


@pytest.mark.parametrize(
    "change",
    [
        {"id": "Another."},
        {"flags": ["fuzzy"]},
        {"string": ""},
        {"string": MESSAGE},
        *(
            {"string": TRANSLATION.replace(*pair)}
            for pair in [("{w", "{b"), (".2f", ".1f"), ("。", "}"), ("** ", "**")]
        ),
        *({"string": TRANSLATION.replace(*pair)} for pair in [("`C`", "`c`"), ("w =", "w >")]),
    ],
)
def test_a_faulty_translation_is_noticed(change):
    def catalogue(**changed):
        made = Catalog()
        made.add(**{"id": MESSAGE, "string": TRANSLATION} | changed)
        return made

    assert not faults(catalogue(), catalogue())
    assert faults(catalogue(), catalogue(**change))


def misuses(code):
    """Calls whose message is put together in code, where no catalogue can see it, or that fill the wrong fields."""
    for call in ast.walk(ast.parse(code)):
        if isinstance(call, ast.Call) and (name := getattr(call.func, "id", "")) in catalogues.ARGUMENTS:
            texts, given = call.args[: catalogues.ARGUMENTS[name]], {keyword.arg for keyword in call.keywords}
            if not all(isinstance(text, ast.Constant) for text in texts):
                if any(map(is_made_in_code, texts)):
                    yield ast.unparse(call)
            elif given and None not in given:
                wanted = {field[0] for text in texts for field in fields(text.value)}
                if wanted - given - ({"n"} if name == "tr_n" else set()):
                    yield ast.unparse(call)


def is_made_in_code(node):
    match node:
        case ast.IfExp(_, first, second) | ast.BoolOp(_, [first, second]):
            return any(is_made_in_code(one) or (isinstance(one, ast.Constant) and one.value) for one in (first, second))
        case ast.JoinedStr() | ast.BinOp() | ast.Call(ast.Attribute(_, "format" | "join")):
            return True
    return False


def test_no_message_is_put_together_in_code():
    paths = [*catalogues.ROOT.glob("svmteach/**/*.py"), *catalogues.ROOT.glob("tools/*.py")]
    codes = {path.relative_to(catalogues.ROOT).as_posix(): path.read_text(encoding="utf-8") for path in paths}
    assert [f"{name}: {call}" for name, code in codes.items() if "_language" in code for call in misuses(code)] == []


@pytest.mark.parametrize(
    "call",
    [
        'tr(f"{n} rows")',
        'tr("Row " + name)',
        'tr(" ".join(words))',
        'tr("Yes" if right else "No")',
        'tr_n("One row", f"{n} rows", n)',
        'tr_as("a verb", "{} it".format(verb))',
        'tr("{count} of {total}", count=1, totl=2)',
    ],
)
def test_a_misuse_is_noticed(call):
    assert len(list(misuses(f'tr(CONSTANT), tr_n("{{n}} {{of}}", "{{n}} {{of}}", 2, of=3), {call}'))) == 1
