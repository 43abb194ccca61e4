"""check, hint, solution and use, as a learner meets them in a notebook."""

import linecache
from pathlib import Path

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup

from svmteach import exercises
from svmteach.checker import attempts
from svmteach.lessons.catalogue import catalogue

RIGHT = "def signed_distances(w, b, X):\n    return (X @ w + b) / np.linalg.norm(w)\n"
USE = 'signed_distances = exercises.use("signed_distances")'


class Learner:
    """A kernel's namespace, and the cards that it has shown."""

    def __init__(self):
        self.names, self.cards = {"np": np, "exercises": exercises, "__name__": "__main__"}, []

    def run(self, source):
        linecache.cache["cell.py"] = len(source), None, source.splitlines(True), "cell.py"
        exec(compile(source, "cell.py", "exec"), self.names)
        return repr(self.cards[-1]) if self.cards else ""

    def check(self, body):
        return self.run(f"def signed_distances(w, b, X):\n    {body}\nexercises.check(signed_distances)")


@pytest.fixture
def learner(monkeypatch, tmp_path):
    learner = Learner()
    monkeypatch.setattr(exercises, "display", learner.cards.append)
    monkeypatch.setattr(exercises, "_hints_given", exercises.Counter())
    monkeypatch.setattr("svmteach.checker.report._draw", lambda *_: None)
    monkeypatch.chdir(tmp_path)
    return learner


def save(name, *sources, **metadata):
    cells = [nbformat.v4.new_code_cell(source) for source in ("import numpy as np", *sources)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), name)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("...", "not attempted"),
        ("pass", "not attempted"),
        ("raise NotImplementedError", "not attempted"),
        ("return list((X @ w + b) / np.sqrt(w @ w))", "passed"),
        ("d = X @ w + b", "Is a `return` missing?"),
        ("return np.array([w.dot(x) + b for x in X])", "only after division by ‖w‖"),
        ("return ((X @ w + b) / np.linalg.norm(w))[:, None]", "shape (3,). Yours is an array of shape (3, 1)"),
        ("return -(X @ w + b) / np.linalg.norm(w)", "wrong sign"),
        ("return (X @ w + b) / 0", "It holds `"),
        ("return X.T[:1] @ np.ones(7)", "shapes that do not fit"),
        ("return feet(w, b, X)", 'feet = exercises.use("feet")'),
        ("return np.max(0, X @ w)", "use `np.maximum`"),
        ("return max(0, X @ w)", "use `np.maximum`"),
        ("return 1 if X @ w > 0 else -1", "use `np.where`"),
        ("if X @ w > 0:\n        return 1", "use `np.where`"),
        ("return 0 < X @ w < 1", "use `np.where`"),
        ("return X @ w or b", "use `np.where`"),
        ("w ^= 2", "a power is written `**`"),
        ("return w ^ 2", "a power is written `**`"),
        ("return X[:, 2]", "numbers of points and of features"),
        ("raise SystemExit(3)", "SystemExit: 3"),
    ],
)
def test_what_a_check_says(learner, body, said):
    assert said in learner.check(body)


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("return max(0, 1) if X.T[:1] @ np.ones(7) > 0 else 0", "shapes that do not fit"),
        ("α = 'é'; return α + 1 + (w ^ 2)", "stopped with an error.\n"),
        ("raise TypeError('ufunc bitwise_xor: the truth value of an array')", "stopped with an error.\n"),
        ("return np.linalg.inv(np.zeros((2, 2)))", "stopped with an error.\n"),
    ],
)
def test_advice_is_about_the_part_of_the_line_that_failed_whatever_the_error_says(learner, body, advice):
    assert advice in learner.check(body)


def test_a_function_with_no_source_still_gets_advice(learner):
    said = learner.run("exec('def feet(w, b, X): return X[99]')\nexercises.check(feet)")
    assert "numbers of points and of features" in said


def test_the_smallest_failing_input_is_shown_with_both_values(learner):
    said = learner.check("return (X @ w + b) / np.linalg.norm(w) + (len(w) != 2)")
    assert "w         [-2]" in said
    assert "expected  [1.5, 0, -2.5" in said
    assert "yours     [2.5, 1, -1.5" in said


def test_an_exception_points_at_the_learners_line(learner):
    said = learner.check("scores = X @ w + b\n    return scores / np.linalg.norm(w, axis=3)")
    assert "line 3, in signed_distances:  return scores / np.linalg.norm(w, axis=3)" in said


def test_the_wrong_part_of_an_answer_is_picked_out(learner):
    source = catalogue()["primal_qp"].source.replace("np.zeros", "np.ones")
    said = learner.run(f"{source}\nexercises.check(primal_qp)")
    assert "Look at your `q`" in said
    assert "expected  q = [0, 0]\nyours     q = [1, 1]" in said
    assert "G =" not in said


def test_an_array_left_over_from_the_lesson_is_named(learner):
    learner.run("X = np.ones((3, 2))\ndef scores(w, b):\n    return X @ w + b")
    assert "`scores` reads `X` from the notebook" in learner.check("return scores(w, b) / np.linalg.norm(w)")
    assert "from the notebook" not in learner.check("return X @ w + 7")


def test_a_value_just_short_of_a_limit_is_shown_in_full(learner):
    source = catalogue()["worst_pair"].source.replace("1e-8", "0")
    assert "0.0999999999999," in learner.run(f"{source}\nexercises.check(worst_pair)")


def test_an_error_in_a_borrowed_function_says_whose_it_is(learner):
    source = "def feet(w, b, X):\n    return signed_distances(w, b, X.T)\nexercises.check(feet)"
    assert "inside `signed_distances`. Using `signed_distances`: the course's" in learner.run(f"{USE}\n{source}")


def test_a_kernel_called_on_single_points_fails_before_lesson_08_needs_it(learner):
    source = """def kernel_scores(kernel, alpha, b, X, y, Z):
    return [sum(c * kernel(x, z) for c, x in zip(alpha * y, X)) + b for z in Z]"""
    assert "pass X[[i]], not X[i]" in learner.run(f"{source}\nexercises.check(kernel_scores)")


def test_a_kernel_among_the_inputs_is_shown_as_its_formula(learner):
    said = learner.run("def normalised_gram(kernel, X, Z): return 7\nexercises.check(normalised_gram)")
    assert "kernel    the linear kernel, xᵀz" in said


def test_changed_parameters_are_explained(learner):
    assert "The check calls `feet(w, b, X)`" in learner.run("def feet(x): return x\nexercises.check(feet)")


def test_changing_the_arguments_spoils_nothing(learner):
    for _ in range(2):
        assert "passed" in learner.check("n = np.linalg.norm(w); w /= n; d = X @ w + b / n; X[:] = 0; return d")
    assert "not right" in learner.check("X[:] = 0; w[:] = 1; return (X @ w + b) / np.linalg.norm(w)")
    learner.check("n = np.linalg.norm(w); w /= n; return X @ w + b / n")
    learner.run(f"{USE}\nw = np.array([3.0, 4.0]); signed_distances(w, 0, np.eye(2))")
    assert learner.names["w"].tolist() == [3, 4]


@pytest.mark.parametrize("body", ["return {!r}", "raise ValueError({!r})", "print({!r}); return 1"])
def test_the_learners_text_stays_text(learner, body):
    text = "<b id=x>a</b> `b` $c$"
    learner.check(body.format(text))
    page = BeautifulSoup(learner.cards[-1]._repr_html_(), "html.parser")
    assert not page.select("#x")
    assert any(text in pre.text for pre in page.select("pre"))


def test_an_endless_loop_is_stopped_and_its_printing_cut_short(learner, monkeypatch):
    monkeypatch.setattr(attempts, "PATIENCE", 0.05)
    said = learner.check("while True:\n        try: print('again' * 10_000)\n        except Exception: pass")
    assert "did not finish" in said
    assert len(said) < 10_000
    assert "does not pass yet" in learner.run(USE)
    assert "did not finish" in learner.check("while True: pass")


def test_an_interruption_gets_out(learner):
    with pytest.raises(KeyboardInterrupt):
        learner.check("raise KeyboardInterrupt")


def test_hints_come_one_at_a_time_and_then_the_solution_is_offered(learner):
    exercise = catalogue()["primal_qp"]
    for asked in 1, 2, 3, 4:
        said = learner.run('exercises.hint("primal_qp")')
        assert [hint in said for hint in exercise.hints] == [k < asked for k in range(3)]
        assert ("exercises.solution" in said) == (asked >= 3)
        assert exercise.source not in said
    said = learner.run('exercises.solution("primal_qp")')
    assert exercise.source in said
    assert exercise.reasoning in said


def test_a_wrong_name_gets_the_nearest(learner):
    with pytest.raises(ValueError, match="Is it 'signed_distances'"):
        learner.run('exercises.hint("signed_distance")')
    with pytest.raises(TypeError, match="without calling it"):
        learner.run("exercises.check(3.5)")


def test_use_takes_yours_only_if_it_passes(learner):
    assert "the course's, since no attempt" in learner.run(USE)
    assert "not your own" in learner.run("exercises.check(signed_distances)")
    assert "the course's" in learner.run(USE)
    learner.check("return X @ w")
    for _ in range(2):
        assert "the course's, since yours does not pass yet" in learner.run(USE)
    learner.run(RIGHT)
    for _ in range(2):
        assert "yours, from this notebook" in learner.run(USE)
    assert "passed" in learner.run("exercises.check(signed_distances)")


def test_use_runs_only_what_the_function_needs_from_a_saved_lesson_and_shows_it(learner):
    function = "def signed_distances(w, b, X):\n    return (X @ w + b) / length(w)\nopen('surprise', 'w')"
    helper = "HALF = 0.5\nX = open('surprise', 'w')\n%time 1\ndef length(w):\n    return np.sum(w**2) ** HALF"
    save("02_margin.ipynb", function, "oops(", helper, USE)
    said = learner.run(USE)
    assert "yours, from 02_margin.ipynb" in said
    assert "HALF = 0.5" in said
    assert learner.names["signed_distances"](np.array([3.0, 4]), 0, np.eye(2)).tolist() == [0.6, 0.8]
    assert [path.name for path in Path().iterdir()] == ["02_margin.ipynb"]


def test_use_follows_star_imports_and_values_that_are_built_up(learner):
    function = "def signed_distances(w, b, X):\n    return (X @ w + b) / norm(w) ** power"
    save("02_margin.ipynb", "from numpy.linalg import *", "power = 5\npower += 1\npower = 2\npower /= 2", function)
    assert "yours, from 02_margin.ipynb" in learner.run(USE)


def test_the_courses_function_still_builds_on_yours(learner):
    save("02_margin.ipynb", "calls = []", RIGHT.replace("    return", "    calls.append(1)\n    return"))
    said = learner.run('feet = exercises.use("feet")')
    assert "`signed_distances`: yours" in said
    assert "`feet`: the course's" in said
    calls = learner.names["feet"].__wrapped__.__globals__["signed_distances"].__wrapped__.__globals__["calls"]
    calls.clear()
    learner.names["feet"](np.ones(2), 0, np.eye(2))
    assert calls == [1]


def test_a_function_of_yours_is_listed_with_the_parts_that_it_calls(learner):
    save("06_smo.ipynb", catalogue()["step_limits"].source)
    learner.run('train_smo, kernel_scores = exercises.use("train_smo", "kernel_scores")')
    said = learner.run(catalogue()["svm_scores"].source + '\nsvm_scores = exercises.use("svm_scores")')
    assert "`svm_scores`: yours, from this notebook" in said
    assert "`smo_step`: the course's" in said
    assert "`step_limits`: yours, from 06_smo.ipynb" in said


def test_use_sees_a_lesson_that_was_saved_since_it_last_looked(learner):
    assert "the course's" in learner.run(USE)
    save("02_margin.ipynb", RIGHT)
    for _ in range(2):
        assert "yours, from 02_margin.ipynb" in learner.run(USE)


def test_a_solved_corrupt_or_failing_lesson_is_never_called_yours(learner):
    Path("02_broken.ipynb").write_text("{", encoding="utf-8")
    save("02_solved.ipynb", RIGHT, svmteach={"edition": "solved"})
    assert "the solved edition's" in learner.run(USE)
    save("02_margin.ipynb", RIGHT.replace("+ b", "- b"))
    learner.names.pop("signed_distances")
    assert "the course's, since yours, in 02_margin.ipynb, does not pass yet" in learner.run(USE)
