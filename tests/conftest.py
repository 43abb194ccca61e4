import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from svmteach._language import speaking

ROOT = Path(__file__).resolve().parents[1]
SLOW = [
    "browser/*",
    "tools/test_build_notebooks.py",
    "tools/test_new_lesson.py",
    "package/test_colab.py",
    "package/test_install.py",
    "cli/test_lab.py",
    "test_own_course.py",
    "classroom/test_another_folder.py",
    "classroom/test_site_steps.py",
    "grading/test_grading.py",
    "grading/test_grading_answers.py",
    "grading/test_grading_released.py",
    "checker/test_progress.py",
    "editions/test_outputs.py",
    "figures/test_any_route.py",
    "figures/test_every_figure.py",
    "figures/test_in_a_kernel.py",
    "figures/test_own_points.py",
    "figures/test_readers_settings.py",
    "lessons/*/test_claims.py",
    "lessons/test_checks.py",
    "lessons/test_homework_*.py",
    "lessons/test_notebooks.py",
    "lessons/test_exercises.py",
    "estimators/test_estimators_live.py",
    "solver/test_solver_warm_start.py",
    "workbench/*",
]


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow files")


def pytest_ignore_collect(collection_path, config):
    return (config.getoption("quick") and any(map(collection_path.match, SLOW))) or None


def pytest_collection_modifyitems(items):
    """The slow files and the notebooks go first, so that the workers finish together on the quick ones."""
    slow = {path: any(map(path.match, [*SLOW, "*.ipynb"])) for path in {item.path for item in items}}
    items.sort(key=lambda item: not slow[item.path])


@pytest.fixture(autouse=True)
def english():
    """A cell of another edition sets its language for the whole process."""
    with speaking("en"):
        yield


@pytest.fixture
def chinese():
    with speaking("zh"):
        yield


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty home folder, for this process and its children."""
    folder = tmp_path / "home"
    folder.mkdir()
    for name in [name for name in os.environ if name.startswith(("JUPYTER", "XDG_", "IPYTHON"))]:
        monkeypatch.delenv(name)
    for name in ("HOME", "USERPROFILE", "APPDATA"):
        monkeypatch.setenv(name, str(folder))
    return folder


@pytest.fixture
def rival_kernel(home, monkeypatch):
    """A "python3" kernel of the user's own, first in Jupyter's search, that dies as it starts."""
    spec = home / "jupyter" / "kernels" / "python3"
    spec.mkdir(parents=True)
    kernel = {"argv": [sys.executable, "-c", "pass"], "display_name": "Rival", "language": "python"}
    (spec / "kernel.json").write_text(json.dumps(kernel), encoding="utf-8")
    monkeypatch.setenv("JUPYTER_PATH", str(home / "jupyter"))


@pytest.fixture(scope="session")
def copy_checkout():
    """Copies what it takes to build and install the project, to an awkward path in the given folder."""

    def copy(parent):
        folder = parent / "支持 向量机"
        for name in ("svmteach", "notebooks", "tools", "docs"):
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        files = "pyproject.toml constraints.txt Makefile README.md README.zh.md LICENSE .gitignore .gitattributes"
        for name in files.split():
            shutil.copy(ROOT / name, folder)
        return folder

    return copy


@pytest.fixture
def checkout(tmp_path, copy_checkout):
    return copy_checkout(tmp_path)
