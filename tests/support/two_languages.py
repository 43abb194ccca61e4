"""Reading a table in English and in Chinese, and finding English where there should be none."""

import io
import re

import numpy as np

from svmteach import load_table
from svmteach._language import speaking
from svmteach.data.tables import TableError

# A reader's own words, an argument with its value, a call, a file's ending, or a name in capitals.
_NOT_PROSE = re.compile(r"“.*?”|\w+=[!-~]*|\w+\(.*?\)|\w*\.[a-z]+|\b[A-Z][A-Z\d-]+\b", re.ASCII)
_NAMES = {"svmteach", "load_table", "Excel", "Windows", "Weka", "Octave", "GridSearchCV"}


def english_in(message):
    return set(re.findall(r"[A-Za-z_]{2,}", _NOT_PROSE.sub(" ", message))) - _NAMES


def read_in_chinese(content, **options):
    """The table or the refusal, once it is seen to be the English one in all but its words."""
    english, chinese = (_read(code, content, options) for code in ("en", "zh"))
    assert type(chinese) is type(english)
    for field in "X", "y", "feature_names", "column_names", "classes", "dropped", "arguments", "cures":
        np.testing.assert_equal(getattr(chinese, field, None), getattr(english, field, None))
    assert [(note.cures, note.warning) for note in chinese.notes] == [
        (note.cures, note.warning) for note in english.notes
    ]
    with speaking("zh"):
        said = [chinese, *chinese.notes, *getattr(chinese, "dropped", {}).values()]
        assert english_in("\n".join(map(str, said))) == set()
    return chinese


def _read(code, content, options):
    with speaking(code):
        try:
            return load_table(io.BytesIO(content.encode() if isinstance(content, str) else content), **options)
        except TableError as error:
            return error
