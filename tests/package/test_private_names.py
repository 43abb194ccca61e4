"""No module uses a private name of another package, whether that package is ours or a library."""

import ast
from collections import Counter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = sorted({path.parent for top in ("svmteach", "tools") for path in (ROOT / top).rglob("*.py")})
SHARED = {"svmteach._arrays", "svmteach._language", "svmteach._threads", "svmteach._widths"}
# Python documents these, in spite of the underscore.
DOCUMENTED = {"_asdict", "_fields", "_make", "_replace", "_getframe", "_exit"}


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def imports(tree, package):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def may_import(name, package):
    """A private name belongs to the folder in which it is found."""
    words = name.split(".")
    first = next((k for k, word in enumerate(words) if is_private(word)), None)
    if first is None or ".".join(words[: first + 1]) in SHARED:
        return not any(map(is_private, words[2:]))
    home = words[:first] if ROOT.joinpath(*words[:first]).is_dir() else words[: first - 1]
    return home == package.split(".")


def defined(trees):
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.Name(name, ast.Store()) | ast.Attribute(ast.Name("self"), name, ast.Store()):
                yield name


def trespasses(package, files):
    """Private imports from elsewhere, and private attributes that none of the package's files defines."""
    trees = {file: ast.parse(text) for file, text in files.items()}
    own = Counter([*defined(trees.values()), *DOCUMENTED])
    for file, tree in trees.items():
        yield from (f"{file}: {name}" for name in imports(tree, package) if not may_import(name, package))
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and is_private(node.attr):
                overrides = ast.unparse(node.value) == "super()"  # then one definition is only the override
                if own[node.attr] <= overrides:
                    yield f"{file}: .{node.attr}"


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.relative_to(ROOT).as_posix())
def test_a_package_keeps_to_its_own_private_names(folder):
    files = {path.name: path.read_bytes() for path in folder.glob("*.py")}
    assert list(trespasses(".".join(folder.relative_to(ROOT).parts), files)) == []


@pytest.mark.parametrize(
    ("code", "allowed"),
    [
        ("from .._arrays import Array", True),
        ("from .. import _threads, __version__", True),
        ("from .style import _COLOURS", True),
        ("class A:\n def _f(self): self._f()", True),
        ("from .._arrays import _hidden", False),
        ("from ..primal import _hidden", False),
        ("from ..estimators._svc import SVC", False),
        ("from sklearn.utils._param_validation import Interval", False),
        ("import _thread", False),
        ("from .. import primal\nprimal._hidden()", False),
        ("class A(BaseEstimator):\n def f(self): self._get_param_names()", False),
        ("class A(BaseEstimator):\n def _f(self): super()._f()", False),
    ],
)
def test_what_counts_as_trespass(code, allowed):
    assert (not list(trespasses("svmteach.plots", {"trial.py": code}))) == allowed
