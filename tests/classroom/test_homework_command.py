import hashlib
import io
import re
from base64 import b64decode

import pytest
from fontTools.ttLib import TTFont

from svmteach.checker.homework.notation import typeset
from svmteach.classroom.homework.folder import LESSONS, pages
from svmteach.cli import main
from svmteach.fonts import FAMILY

SEED = "a café by the <river>"


@pytest.fixture(scope="module")
def files():
    return pages(SEED)


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_sheets_and_keys_go_in_separate_folders_and_a_second_run_changes_nothing(tmp_path, files):
    written = []
    for _ in range(2):
        assert main(["homework", str(tmp_path), "--seed", SEED]) == 0
        assert contents(tmp_path) == {name: text.encode() for name, text in files.items()}
        written.append({path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.html")})
    assert written[0] == written[1]
    assert sorted(contents(tmp_path / "sheets")) == [f"{lesson}.html" for lesson in LESSONS]
    assert sorted(contents(tmp_path / "keys")) == [f"{lesson}_key.html" for lesson in LESSONS]


def test_pages_stand_alone_and_give_nothing_away(files):
    for name, text in files.items():
        assert text.count("<section>") == 4
        assert not re.search(r"river|café|https?:|src=|href=|url\(|<script|\$|Fraction|array\(", text)
        assert ("<b " in text) == name.startswith("keys/")
        assert text.count('class="boundary"') == (text.count('role="img"') if name.startswith("keys/") else 0)
    assert 'class="boundary"' in files["keys/02_margin_key.html"]


def test_a_page_has_the_title_of_its_lesson(files):
    assert "<h1>Homework 08 · Kernels, γ and C</h1>" in files["sheets/08_kernels.html"]
    assert "<h1>Key to homework 06 · SMO</h1>" in files["keys/06_smo_key.html"]


def test_every_page_of_a_sheet_has_the_name_line_and_the_lessons_number(files):
    for lesson in LESSONS:
        for problem in files[f"sheets/{lesson}.html"].split("<section>")[1:]:
            assert re.match(rf'<p class="name">Name .*Homework {lesson[:2]} ', problem)


def test_some_lessons_only(tmp_path, files, capsys):
    assert main(["homework", str(tmp_path), "--seed", SEED, "--lessons", "1,5"]) == 1
    assert "lesson 01 has no homework. Choose from 02, 03" in capsys.readouterr().err
    assert main(["homework", str(tmp_path), "--seed", SEED, "--lessons", "2,05"]) == 0
    assert contents(tmp_path) == {name: text.encode() for name, text in files.items() if re.search("/0[25]", name)}


def test_a_seed_gives_the_same_sheets_everywhere(files):
    # A change here changes the sheets of every lecturer who has kept a seed.
    released = [text for name, text in files.items() if re.match("sheets/0[2-8]", name)]
    sheets = "".join(text.partition("</header>")[2] for text in released)
    sheets = re.sub(r'<p class="name">.*?</p>', "", sheets)
    assert hashlib.sha256(sheets.encode()).hexdigest()[:16] == "c662399052628d5c"


def test_spaces_and_the_storing_of_accents_do_not_matter(files):
    assert pages(" a cafe\u0301  by the <river>\n") == files


def test_nothing_is_written_if_any_file_differs(tmp_path, capsys):
    (tmp_path / "keys").mkdir()
    (tmp_path / "keys/08_kernels_key.html").write_bytes(b"my notes")
    assert main(["homework", str(tmp_path), "--seed", SEED]) == 1
    assert contents(tmp_path) == {"keys/08_kernels_key.html": b"my notes"}
    assert "08_kernels_key.html" in capsys.readouterr().err


def test_a_chinese_page_carries_its_own_characters_and_the_english_pages_mark(tmp_path, files):
    for _ in range(2):  # the second run would refuse if the font's bytes changed
        assert main(["homework", str(tmp_path), "--seed", SEED, "--lessons", "2", "--language", "zh"]) == 0
    assert set(contents(tmp_path)) == {"sheets/02_margin.html", "keys/02_margin_key.html"}
    for name, content in contents(tmp_path).items():
        text = content.decode()
        assert re.search(r'<html lang="zh.*<h1>作业\w* 02 · 间隔</h1>.*<small>.*模型.*</header>', text, re.DOTALL)
        assert re.search(r"卷号 (\w+)", text)[1] == re.search(r"set (\w+)</small>", files[name])[1]
        font = TTFont(io.BytesIO(b64decode(re.search(r"base64,([^)]+)", text)[1])))
        assert {code for code in map(ord, text) if code >= 0x3000} == set(font.getBestCmap())
        assert re.findall(r"font-family: ([^,;]+)", text) == 3 * [f'"{FAMILY}"']  # first, for prose and for code
        assert len(content) < 100_000


def test_one_language_never_replaces_the_other(tmp_path, capsys):
    command = ["homework", str(tmp_path), "--seed", SEED, "--lessons", "2"]
    assert main(command) == 0
    english = contents(tmp_path)
    assert main([*command, "--language", "zh"]) == 1
    assert contents(tmp_path) == english
    assert "语言" in capsys.readouterr().err


def test_a_file_in_place_of_a_folder_is_explained(tmp_path, capsys):
    (tmp_path / "keys").write_bytes(b"mine")
    assert main(["homework", str(tmp_path), "--seed", SEED]) == 1
    assert contents(tmp_path) == {"keys": b"mine"}
    assert "Name a folder" in capsys.readouterr().err


def test_there_is_no_default_seed(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["homework", str(tmp_path)])
    assert "--seed" in capsys.readouterr().err
    assert main(["homework", str(tmp_path), "--seed", " "]) == 1
    assert "empty" in capsys.readouterr().err
    assert not contents(tmp_path)


@pytest.mark.parametrize(("seed", "warned"), [("7" + 20 * " ", True), (SEED, False)])
def test_only_a_short_seed_earns_a_warning(tmp_path, capsys, seed, warned):
    assert main(["homework", str(tmp_path), "--seed", seed]) == 0
    assert ("use a phrase" in capsys.readouterr().out) == warned


def test_typesetting():
    expected = '<span class="short">min <i>w</i><sup>T</sup><i>x</i><sub>12</sub> &lt; 2<sup>−<i>k</i></sup></span>'
    assert typeset("so $min wᵀx_12 < 2^(−k)$") == f"so {expected}"
