"""From bytes to text."""

import re

import charset_normalizer

from ...._language import sentences, tr
from ..report import Report, TableError, listed
from ..source import SAVE_AS

ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16",
    "utf_16_be": "UTF-16",
    "gb18030": "GBK",
    "cp1252": "Windows-1252",
}
_USUAL = ["utf_8", "gb18030", "cp1252"]
_WORD = re.compile(r"""[^\s,;|"，]*""")


def decode(data: bytes, encoding: str | None, report: Report) -> str:
    # Valid UTF-8 is no accident, but the detector takes some of it, such as −2.5, for GBK.
    if encoding is None and b"\0" not in data and data.decode(errors="ignore").encode() == data:
        encoding = "utf_8"
    if encoding is None:
        match = charset_normalizer.from_bytes(data, cp_isolation=list(ENCODINGS), threshold=1).best()
        if match is None:
            raise TableError(
                sentences(
                    tr("{file} is not text in UTF-8, UTF-16, GBK or Windows-1252.", file=report.name), tr(SAVE_AS)
                )
            )
        encoding = match.encoding
    try:
        text = data.decode(encoding).removeprefix("\ufeff").rstrip("\x1a")
    except (UnicodeError, LookupError) as error:
        cause = tr("{file} cannot be read as {encoding}.", file=report.name, encoding=encoding)
        raise TableError(cause, tr('Try encoding="utf-8" or "gbk".'), encoding=_USUAL) from error
    if "\0" in text or re.match(r'\s*(\[\s*[\[{]|\{\s*"|<[!?]|<html|%PDF)', text):
        raise TableError(
            sentences(tr("{file} does not hold a table that svmteach can read.", file=report.name), tr(SAVE_AS))
        )
    report.arguments["encoding"] = encoding
    if letter := re.search(r"[^\0-\x7f\s]", text):  # its word is shown, so that a wrong guess is plain to see
        i = letter.start()
        word = _WORD.findall(text[max(0, i - 40) : i][::-1])[0][::-1] + text[i] + _WORD.findall(text[i + 1 : i + 80])[0]
        report.note(
            tr(
                "The text was read as {encoding}, as in {word}.",
                encoding=ENCODINGS.get(encoding, encoding),
                word=listed([word]),
            ),
            encoding=_USUAL,
        )
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
