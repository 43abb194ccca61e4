"""The result as a scikit-learn script. Whatever came from the learner's file enters it through repr, as data."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path, PurePath
from pprint import pformat

from .._language import ENGLISH, language, tr, tr_later
from ..data.tables import Table
from .analysis import EPSILON, WORDS, Setting, Split, Task, labels

NAME = "model.py"
ENDINGS = ".csv", ".tsv", ".xlsx", ".xls", ".ods", ".mat", ".arff"
TEMPLATE = '''\
"""{purpose}"""

import argparse
from pathlib import Path

import numpy as np
{imports}

from svmteach import {ours}
{language}
how_to_read = {arguments}
table = load_table(Path(__file__).with_name({data!r}), **how_to_read)
X, y, lines = table.X, table.y, table.lines
{leave_out}
# {on_split}
drawn = np.random.default_rng(0).integers(4, size=lines.max() // 4 + 1)
test = drawn[lines // 4] == lines % 4

# {on_search}
{svm}
prepare = {prepare}
model = make_pipeline(prepare, svm).fit(X[~test], y[~test])

guesses = model.predict(X[test])
{report}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="new rows to predict, with the same columns")
    parser.add_argument("output", nargs="?", help="the CSV file to write; by default FILE_predictions.csv")
    reading = parser.add_argument_group("how to read the file, as for load_table")
    for option in "--sheet", "--decimal", "--separator", "--encoding":
        reading.add_argument(option)
    reading.add_argument("--header", action=argparse.BooleanOptionalAction)
    for option, kind in ("--missing", str), ("--variables", str), ("--skip", int):
        reading.add_argument(option, nargs="*", type=kind)
    options = vars(parser.parse_args())
    file, output = options.pop("file"), options.pop("output")
    if file:
        try:
            new = load_table(file, like=table, **options)
            saved = save_predictions(output or f"{{file.stem}}_predictions.csv", new, model.predict(new.X))
        except (ValueError, OSError) as error:
            parser.error(str(error))
        print(new)
        {closing}
'''
LEAVE_OUT = """
kept = ~np.isin(y, {values!r})  # {comment}
X, y, lines = X[kept], y[kept], lines[kept]
"""
CLASSIFIER = "svm = SVC({arguments}, class_weight={weights!r})"
REGRESSOR = """\
# {comment}
svm = TransformedTargetRegressor(SVR({arguments}, epsilon={epsilon!r}), transformer=StandardScaler())"""


def compose(table: Table, parts: Split, task: Task, setting: Setting) -> str:
    # The script reads the very same file, so it needs no schema.
    reading = {key: value for key, value in table.arguments.items() if key != "schema"}
    arguments = (f"    {key!r}: {_wrapped(value, len(key) + 8)},\n" for key, value in reading.items())
    leave_out = LEAVE_OUT.format(
        values=labels(table, parts.too_small).tolist(), comment=tr("classes with too few rows to learn from")
    )
    svm = (REGRESSOR if task.continuous else CLASSIFIER).format(
        arguments=_keywords(setting.arguments),
        weights=task.weights,
        epsilon=EPSILON,
        comment=tr("The label is standardised too, so epsilon is in units of its standard deviation."),
    )
    translated = language() != ENGLISH  # then the script's notes and reasons are to be, as the workbench's are
    return TEMPLATE.format(
        purpose=tr("Train and test the SVM that the svmteach workbench chose, and predict a file."),
        imports=_imports(task),
        ours="load_table, save_predictions" + ", set_language" * translated,
        language=f"\nset_language({language()!r})\n" * translated,
        arguments="{\n" + "".join(arguments) + "}",
        data=_data_name(table.name),
        leave_out=leave_out if parts.too_small else "",
        on_split=tr("The test set is one line, at random, of every four in the file."),
        on_search=tr("The hyperparameters were chosen by cross-validation, on training rows alone."),
        svm=svm,
        prepare=f"TfidfVectorizer({_keywords(WORDS)})" if task.text else "StandardScaler()",
        report="\n".join(_errors() if task.continuous else _accuracies()),
        closing=_printed(
            tr_later("predicted {done} of {rows} rows, and wrote {file}"),
            done="len(new.X)",
            rows="len(new.rows)",
            file="saved",
        ),
    )


def write(script: str, name: str, content: bytes, parent: Path) -> Path:
    """Put the script and a copy of the data in a folder that did not exist before, and return the folder."""
    for number in count(1):
        folder = parent / (f"{stem(name)}_svm" if number == 1 else f"{stem(name)}_svm_{number}")
        try:
            folder.mkdir()
        except FileExistsError:
            continue
        break
    (folder / _data_name(name)).write_bytes(content)
    (folder / NAME).write_text(script, encoding="utf-8")
    return folder


def stem(name: str) -> str:
    """A file's name, fit to begin another's."""
    return re.sub(r"\W+", "_", PurePath(name).stem).strip("_")[:40] or "table"


def _accuracies() -> Iterator[str]:
    share, balanced = "np.mean(guesses == y[test]):.1%", "balanced_accuracy_score(y[test], guesses):.1%"
    yield _printed(tr_later("test accuracy {share}, on {rows} rows"), share=share, rows="test.sum()")
    yield _printed(tr_later("balanced accuracy {share}"), share=balanced)
    yield "print(confusion_matrix(y[test], guesses, labels=model.classes_))"


def _errors() -> Iterator[str]:
    mean, root = "mean_absolute_error(y[test], guesses):.6g", "root_mean_squared_error(y[test], guesses):.6g"
    yield _printed(tr_later("test mean absolute error {error}, on {rows} rows"), error=mean, rows="test.sum()")
    yield _printed(tr_later("root mean square error {error}"), error=root)


def _printed(message: str, **expressions: str) -> str:
    """The line of the script that prints a message, with these expressions in its fields."""
    text = tr(message, **{name: f"{{{code}}}" for name, code in expressions.items()})
    return f"print(f{json.dumps(text, ensure_ascii=False)})"


def _imports(task: Task) -> str:
    metrics = "mean_absolute_error, root_mean_squared_error", "balanced_accuracy_score, confusion_matrix"
    needed = {
        "compose import TransformedTargetRegressor": task.continuous,
        "feature_extraction.text import TfidfVectorizer": task.text,
        f"metrics import {metrics[0] if task.continuous else metrics[1]}": True,
        "pipeline import make_pipeline": True,
        "preprocessing import StandardScaler": task.continuous or not task.text,
        f"svm import {'SVR' if task.continuous else 'SVC'}": True,
    }
    return "\n".join(f"from sklearn.{names}" for names, wanted in needed.items() if wanted)


def _keywords(arguments: Mapping[str, object]) -> str:
    return ", ".join(f"{key}={value!r}" for key, value in arguments.items())


def _wrapped(value: object, indent: int) -> str:
    """A list is cut into lines. pformat would cut a long string too, which needs brackets."""
    text = pformat(value, width=84 - indent, compact=True) if isinstance(value, list) else repr(value)
    return text.replace("\n", "\n" + " " * indent)


def _data_name(name: str) -> str:
    ending = PurePath(name).suffix.lower()
    return "data" + (ending if ending in ENDINGS else ".txt")
