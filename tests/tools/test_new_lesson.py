"""A lesson is its text and its folder. Add both to a copy of the checkout, and it turns up everywhere."""

import os
import re
import subprocess
import sys

import nbformat
from build_notebooks import NOTEBOOKS
from lesson_lists import stale_pages
from lesson_sources import read_course

from svmteach.classroom.grading import known

COURSE = read_course(NOTEBOOKS / "source")
NN = f"{int(COURSE[-1].number) + 1:02}"
ALL_BUT_EXERCISES = re.compile(r'```python(?! tags=\["exercise"\]).*?```', re.DOTALL)

TEXT = f"""\
---
moves: a point, to the origin
demonstrations:
  - figure: homing
    ask: Does it arrive?
    move: the step
    wrong: No
    happens: It does.
---

<!-- #region tags=["question"] -->
# {NN} · Half & half

**Where does halving
end?**
<!-- #endregion -->

*Two sittings: there (5 minutes), and back (7 minutes).*

```python tags=["live"]
from svmteach import explorers

explorers.homing()
```

```python tags=["exercise"]
from svmteach import exercises


def halved(x):
    ...


exercises.check(halved)
```
"""
FIGURES = """\
from ...live import LiveFigure

__all__ = ["homing"]


def homing():
    live = LiveFigure("A point on its way to the origin.")
    (point,) = live.figure.subplots().plot([1], [0], "o")
    step = live.stepper("step", [0, 1, 2], 0)
    return live.start(lambda: point.set_xdata([0.5**step.value]))
"""
EXERCISES = """\
from ...checker.exercise import exercise


@exercise(
    cases=lambda: [([2, 4],)],
    random=lambda rng, n: (rng.normal(size=n),),
    mistakes={},
    hints=["Divide."],
    reasoning="Two halves make a whole.",
)
def halved(x):
    return x / 2
"""
HOMEWORK = '''\
from ...checker.homework.problem import Part, Problem


def halving(draws):
    """Half of an even number."""
    half = draws.integer(1, 9)
    return Problem("Halving", f"Take {2 * half}.", [Part("What is half of it?", f"It is {half}.")])


PROBLEMS = (halving,)
'''


def python(checkout, *arguments):
    environment = {**os.environ, "PYTHONPATH": str(checkout), "PYTHONUTF8": "1"}
    result = subprocess.run(
        [sys.executable, *arguments], cwd=checkout, env=environment, capture_output=True, encoding="utf-8"
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_a_new_lesson_is_in_every_list_and_every_command(checkout, tmp_path):
    name = f"{NN}_halving"
    source, folder = checkout / "notebooks" / "source" / f"{name}.md", checkout / "svmteach" / "lessons" / f"l{name}"
    source.write_text(TEXT, encoding="utf-8")
    folder.mkdir()
    for module, code in {"__init__": "", "figures": FIGURES, "exercises": EXERCISES, "homework": HOMEWORK}.items():
        (folder / f"{module}.py").write_text(code, encoding="utf-8")
    linking = COURSE[-2:] if COURSE[-1].optional else COURSE[-1:]
    for before in (source.with_name(one.path.name) for one in linking):  # built again for the link, so spare the code
        before.write_text(ALL_BUT_EXERCISES.sub("", before.read_text(encoding="utf-8")), encoding="utf-8")

    def page(path):
        return (checkout / path).read_text(encoding="utf-8")

    def cells(notebook):
        return nbformat.read(checkout / "notebooks" / notebook, as_version=4).cells

    assert {path.name for path in stale_pages(checkout)} >= {"README.md", "teaching.md"}
    built = re.findall(r"^([\w/]*\d\d)_", python(checkout, "tools/build_notebooks.py", NN), re.MULTILINE)
    assert built == ["00", *(one.number for one in linking), NN], "and no translation, until it has this lesson"

    count = 1 + sum(one.exercises for one in COURSE)
    assert f"| {NN} | [Half & half](notebooks/{name}.ipynb) | a point, to the origin |\n" in page("README.md")
    assert f"-->{count}<!--" in page("README.md")
    assert f"| {NN} `homing` | Does it arrive? | the step | No | It does. |\n" in page("docs/teaching.md")
    assert f"| {NN} | Half of an even number |\n" in page("docs/homework.md")
    assert ", `homing`" in page("docs/api.md")

    start = "\n".join(cell.source for cell in cells(COURSE[0].notebook))
    assert f"| [{NN} Half & half]({name}.ipynb) | Where does halving end? | 5 + 7 |  |\n" in start
    assert re.search(rf"^Lessons 01 .* {NN} end", start, re.MULTILINE)
    assert cells(COURSE[-1].notebook)[-1].source.endswith(f"**Next:** [{NN} · Half & half]({name}.ipynb)")

    title, figure, stub = cells(f"{name}.ipynb")[0], *cells(f"{name}.ipynb")[-2:]
    assert title.metadata.tags == ["question"]
    assert any("image/png" in output.data for output in figure.outputs)
    assert known.digest(stub.source) in page(known.RECORD.relative_to(NOTEBOOKS.parent))

    assert f" of {count} exercises" in python(checkout, "-m", "svmteach", "progress", "notebooks")
    python(checkout, "-m", "svmteach", "homework", tmp_path / "set", "--seed", "7")
    assert f"<h1>Homework {NN} · Half &amp; half</h1>" in page(tmp_path / "set" / "sheets" / f"{name}.html")
    assert "It is " in page(tmp_path / "set" / "keys" / f"{name}_key.html")
