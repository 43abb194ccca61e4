"""Each way of installing gives the whole course. No network is needed: the dependencies are this environment's."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement

from svmteach import fonts

ROOT = Path(__file__).resolve().parents[2]
LESSONS = sorted(path.name for path in ROOT.glob("notebooks/*.ipynb"))
TRANSLATED = sorted(path.relative_to(ROOT / "notebooks").as_posix() for path in ROOT.glob("notebooks/[!.]*/*.ipynb"))
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
REQUIRED = [Requirement(line) for line in PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]]


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def require(program):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")


def git(checkout, *arguments):
    settings = ["user.name=Test", "user.email=test@example.invalid", "commit.gpgsign=false", "core.autocrlf=true"]
    return run("git", *(word for setting in settings for word in ("-c", setting)), *arguments, cwd=checkout)


def commit(checkout):
    require("git")
    git(checkout, "init")
    git(checkout, "add", ".")
    git(checkout, "commit", "--message", "Start")


def from_git(checkout):
    commit(checkout)
    return f"git+{checkout.as_uri()}"


def from_zip(checkout):
    commit(checkout)
    git(checkout, "archive", "--output", "course.zip", "HEAD")
    shutil.unpack_archive(checkout / "course.zip", checkout.with_name("下载 (1)"))
    return checkout.with_name("下载 (1)")


def from_crlf_files(checkout):
    for path in [checkout / "pyproject.toml", *checkout.rglob("*.py"), *checkout.rglob("*.ipynb")]:
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    return checkout


def assert_carries_the_lessons(package, checkout, tmp_path):
    site, folder = tmp_path / "安装 here", tmp_path / "我的 课程"
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--no-build-isolation"]
    run(*pip, "--target", site, package)
    # The mark shows that the lessons come from this install, and not from the one under test.
    (site / "svmteach" / "notebooks" / LESSONS[0]).write_bytes(b"marked")
    command = shutil.which("svmteach", path=site / "bin")
    run(command, "copy", folder, cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(site)})

    assert sorted(path.name for path in folder.glob("*.ipynb")) == LESSONS
    assert (folder / LESSONS[0]).read_bytes() == b"marked"
    for name in LESSONS[1:]:
        assert (folder / name).read_bytes().splitlines() == (checkout / "notebooks" / name).read_bytes().splitlines()
    assert [name for name in TRANSLATED if not (site / "svmteach" / "notebooks" / name).is_file()] == []
    for name in "locale/zh/LC_MESSAGES/svmteach.mo", f"fonts/{fonts.FILE.name}":
        assert (site / "svmteach" / name).read_bytes() == (ROOT / "svmteach" / name).read_bytes()


@pytest.mark.parametrize("route", [from_git, from_zip, from_crlf_files])
def test_an_installed_svmteach_carries_the_lessons(checkout, tmp_path, route):
    assert_carries_the_lessons(route(checkout), checkout, tmp_path)


def test_the_wheel_holds_the_package_and_the_lessons_and_no_litter(built, tmp_path):
    checkout, sdist, wheel = built.checkout, built.sdist, built.wheel
    package = [path for path in (checkout / "svmteach").rglob("*") if path.is_file() and path.stem != "litter"]
    expected = {path.relative_to(checkout).as_posix() for path in package if ".ipynb_checkpoints" not in path.parts}
    expected |= {f"svmteach/notebooks/{name}" for name in LESSONS + TRANSLATED}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected
    with tarfile.open(sdist) as archive:
        assert not [name for name in archive.getnames() if "litter" in name]
    assert_carries_the_lessons(wheel, checkout, tmp_path)


def test_a_checkout_with_autocrlf_keeps_lf(checkout):
    commit(checkout)
    git(checkout, "clone", ".", "clone")
    for name in ("Makefile", f"notebooks/{LESSONS[0]}"):
        assert b"\r" not in (checkout / "clone" / name).read_bytes()


@pytest.mark.parametrize("edition", ["", "zh"])
def test_make_lab_opens_a_folder_that_git_ignores(checkout, edition):
    require("make")
    commit(checkout)
    recipe = run("make", "--dry-run", "lab", *([f"EDITION={edition}"] if edition else []), cwd=checkout)
    folder, *options = re.search(r"svmteach lab (.+)", recipe).group(1).split()
    assert folder == f"my-lessons-{edition}".removesuffix("-")
    run(sys.executable, "-m", "svmteach", "copy", folder, *options, cwd=checkout)
    assert (checkout / folder / LESSONS[0]).read_bytes() == (ROOT / "notebooks" / edition / LESSONS[0]).read_bytes()
    assert git(checkout, "status", "--porcelain") == ""


def test_make_explains_an_old_python(checkout, tmp_path):
    require("make")
    disguise = "import sys; sys.version_info, sys.version = (3, 10, 4), '3.10.4'"
    (tmp_path / "sitecustomize.py").write_text(disguise, encoding="utf-8")
    environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
    command = ["make", "lab", f"PYTHON={sys.executable}"]
    result = subprocess.run(command, cwd=checkout, env=environment, capture_output=True)
    assert result.returncode != 0
    assert re.search(rb"needs Python 3\.11 or later, but .* is 3\.10\.4", result.stderr)
    assert not (checkout / ".venv").exists()


def test_constraints_pin_every_requirement_within_its_range():
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").lower().splitlines()
    assert [line for line in lines if not re.fullmatch(r"[\w.-]+==[\w.]+", line)] == []
    pins = dict(line.split("==") for line in lines)
    for requirement in REQUIRED:
        assert pins[requirement.name] in requirement.specifier


def test_conda_gets_the_same_requirements():
    renamed = {"build": "python-build", "matplotlib": "matplotlib-base", "playwright": "playwright-python"}
    environment = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
    *from_conda, from_pip = environment["dependencies"]
    listed = [Requirement(line) for line in from_conda + from_pip["pip"] if not line.startswith("--")]
    ranges = {requirement.name: requirement.specifier for requirement in listed}
    for requirement in REQUIRED:
        assert ranges[renamed.get(requirement.name, requirement.name)] == requirement.specifier
