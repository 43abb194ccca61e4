"""One small table, saved in the ways that people save it, always gives the same X and y."""

import datetime
import io
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from two_languages import read_in_chinese

from svmteach import load_table
from svmteach.data.tables import source

NAMES = ["length", "mass", "kind"]
X = [[5.1, 3750], [4.9, 3800], [-0.25, 3250], [6.4, 4675], [7.0, 5200], [5.5, 4100]]
KINDS = ["cat", "cat", "cat", "dog", "dog", "dog"]
BODY = "".join(f"{a},{b},{kind}\n" for (a, b), kind in zip(X, KINDS, strict=True))
HEAD = "length,mass,kind\n"
CSV = HEAD + BODY


def load(content, **options):
    """Every reading in this file also shows that `.arguments` repeats it."""
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    table = load_table(file, **options)
    again = load_table(file, **table.arguments)
    assert np.array_equal(table.X, again.X) and np.array_equal(table.y, again.y)
    return table


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    book.save(file)
    return file.getvalue()


SPELLINGS = {
    "plain": CSV,
    "tabs": CSV.replace(",", "\t"),
    "aligned with spaces": "".join(f"  {line}\n" for line in CSV.replace(",", " \t  ").splitlines()),
    "spaces and decimal commas": CSV.replace(",", " ").replace(".", ","),
    "semicolons and decimal commas": CSV.replace(",", ";").replace(".", ","),
    "Chinese commas": CSV.replace(",", "，"),
    "Excel's hint": "sep=:\n" + CSV.replace(",", ":"),
    "Windows line ends": CSV.replace("\n", "\r\n"),
    "old Mac line ends": CSV.replace("\n", "\r"),
    "trailing separators": CSV.replace("\n", ",\n"),
    "titles": "Pets of the street\nExported,2024\n\n" + CSV,
    "a long title and spaces": "All the pets of our street\n" + CSV.replace(",", " "),
    "padded titles": "Pets,,\n,,\n" + CSV,
    "a title with commas": "Pets, spring, east side\n" + CSV,
    "a title with a comma above decimal commas": "Pets, spring\n" + CSV.replace(",", " ").replace(".", ","),
    "units": HEAD + "cm,g,\n" + BODY,
    "group titles": "size,size,\n" + CSV,
    "totals and a source": CSV + "Total,24775,\nSource: our survey\n",
    "the header again": CSV.replace("6.4", HEAD + "6.4"),
    "remarks and rules": "# by hand\n" + HEAD + "---,---,---\n" + BODY.replace("6.4", "# dogs\n\n6.4"),
    "numpy's header": "# " + CSV,
    "numpy's header with spaces": "# " + CSV.replace(",", " "),
    "pandas' index": "," + HEAD + "".join(f"{i},{line}\n" for i, line in enumerate(BODY.split())),
    "R's row names": HEAD + "".join(f'"{i}",{line}\n' for i, line in enumerate(BODY.split(), 1)),
    "thousands": CSV.replace("3750", '"3,750"'),
    "single quotes": "".join("'" + line.replace(",", "','") + "'\n" for line in CSV.split()),
    "a true minus sign": CSV.replace("-", "−"),
    "units in cells": HEAD + "".join(line.replace(",", " cm,", 1) + "\n" for line in BODY.split()),
    "untidy labels": CSV.replace("cat", " Cat.", 1),
    "a workbook": workbook(
        cover=[["About this file"]],
        pets=[["Pets"], [], NAMES, *([*x, kind] for x, kind in zip(X, KINDS, strict=True))],
    ),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_table(spelling):
    assert read_in_chinese(SPELLINGS[spelling]).notes
    table = load(SPELLINGS[spelling])
    assert table.X.tolist() == X
    assert table.y.tolist() == [-1, -1, -1, 1, 1, 1]
    assert (table.feature_names, table.label, table.classes) == (NAMES[:2], "kind", ["cat", "dog"])


@pytest.mark.parametrize(
    ("encoding", "names"),
    [(encoding, ["密度", "含糖率", "好瓜"]) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gbk")]
    + [(encoding, ["Größe", "Länge", "espèce"]) for encoding in ("utf-8", "cp1252")],
)
def test_encodings(encoding, names):
    assert load((",".join(names) + "\n" + BODY).encode(encoding)).column_names == names


@pytest.mark.parametrize("title", ["", "Pets\n\n"])
@pytest.mark.parametrize("body", [BODY, BODY.replace(",", ";").replace(".", ",")])
def test_without_a_header_no_row_is_lost(title, body):
    table = load(title + body)
    assert table.X.tolist() == X
    assert table.column_names == ["column 0", "column 1", "column 2"]


def test_names_may_be_numbers():
    assert load("0,1,2\n" + BODY.replace("cat", "0").replace("dog", "1")).X.tolist() == X
    assert load("2019,2020,kind\n" + BODY).feature_names == ["2019", "2020"]
    assert load("400nm,410nm,kind\n" + BODY).feature_names == ["400nm", "410nm"]


def test_an_odd_first_row_is_still_data():
    assert len(load("more,a\n2,b\n4,a\n" * 4).X) == 12
    assert len(load("5more,a\n2,b\n4,a\n" * 4).X) == 12
    assert len(load("1.5,,,,a\n" + "2.5,1,2,3,b\n3.5,1,2,3,a\n" * 2, columns=[0]).X) == 5


@pytest.mark.parametrize("head", ["mass,coat,kind", "Our pets\nbody mass,coat,kind", "mass , coat , kind"])
@pytest.mark.parametrize("separator", ",;，|")
def test_a_space_before_a_unit_is_no_separator(head, separator):
    body = "".join(f"{k}.5 kg,{'rb'[k % 2]},{kind}\n" for k, kind in enumerate(KINDS * 4))
    table = load(f"{head}\n{body}".replace(",", separator))
    assert table.X.tolist() == [[k + 0.5, 1 - k % 2] for k in range(24)]


def test_between_tabs_a_space_belongs_to_its_cell():
    assert load("2024-01-02 12:00\t1.5\ta\n2024-01-03 12:00\t2.5\tb\n").feature_names == ["column 1"]


@pytest.mark.parametrize("later", ["see you", 'it is 5"', '"no" she said'])
def test_between_tabs_a_stray_quotation_mark_swallows_no_row(later):
    messages = ['"win a prize', "late again", later, "call now"]
    text = "".join(f"{message}\t{kind}\n" for message, kind in zip(messages, "abab", strict=True))
    assert load(text, text=0, header=False).X.tolist() == messages


@pytest.mark.parametrize("row", ['"two\nlines"\t{}\tx', 'x\t"two\nlines"\t{}', 'x\t{}\t"two\n\nlines"'])
def test_between_tabs_a_quoted_cell_may_still_have_several_lines(row):
    cells = row.split("\t")
    label, text = cells.index("{}"), next(i for i, cell in enumerate(cells) if cell[0] == '"')
    table = load("\n".join(map(row.format, "abab")), label=label, text=text, header=False, separator="\t")
    assert table.X.tolist() == ["two lines"] * 4


def test_an_apostrophe_is_a_quote_only_round_a_whole_cell():
    assert load("1.5,'a, b'\n2.5,'it\\'s'\n", header=False).classes == ["a, b", "it's"]
    assert load("'t Zand,1.5,'s Hof\nEde,2.5,Epe\n", header=False).classes == ["'s Hof", "Epe"]


@pytest.mark.parametrize("row", ["{kind},{0},{1}\n", "{0},{1},{kind}\n"])
def test_a_header_may_leave_out_the_label(row):
    table = load("length,mass\n" + "".join(row.format(*x, kind=kind) for x, kind in zip(X, KINDS, strict=True)))
    assert (table.X.tolist(), table.feature_names, table.classes) == (X, NAMES[:2], ["cat", "dog"])
    assert any(note.warning and "one name short" in note for note in table.notes)


def test_the_encoding_note_shows_a_whole_word():
    assert "“longueur_du_pétale_moyen”" in load(CSV.replace("mass", "longueur_du_pétale_moyen")).notes[0]


def test_a_table_of_words_has_a_header_unless_its_first_row_recurs():
    body = "sun,hot,no\nrain,hot,yes\nsun,cold,yes\nrain,cold,no\n"
    assert len(load(body).X) == len(load("sky,air,play\n" + body).X) == 4


def test_the_layout_can_be_dictated():
    assert load(BODY, header=True).X.tolist() == X[1:]
    assert load(CSV, skip=[2, 7]).X.tolist() == X[1:-1]
    assert load(CSV.replace(",", "~"), separator="~").X.tolist() == X
    assert load(("длина" + CSV[6:]).encode("cp1251"), encoding="cp1251").feature_names[0] == "длина"


def test_a_doubtful_decimal_mark_is_not_guessed():
    text = "a;b;kind\n1,250;1;cat\n2,500;7;dog\n"
    with pytest.raises(ValueError, match=r"“1,250” on line 2.*decimal="):
        load(text)
    assert load(text, decimal=",").X[:, 0].tolist() == [1.25, 2.5]
    assert load(text, decimal=".").X[:, 0].tolist() == [1250, 2500]
    assert load(text, columns=["b"]).X.tolist() == [[1], [7]]
    assert load(text.replace(";7;", ";0,7;")).X[:, 0].tolist() == [1.25, 2.5]


def test_libsvm():
    table = load("# two points\n+1 1:0.5 3:2 \n-1 2:1e-1 # a remark\n-1\n")
    assert table.X.tolist() == [[0.5, 0, 2], [0, 0.1, 0], [0, 0, 0]]
    assert (table.y.tolist(), table.lines.tolist()) == ([1, -1, -1], [2, 3, 4])
    assert load("1 0:3 1:4\n2 1:5\n", columns=["feature 0"]).X.tolist() == [[3], [0]]


def test_a_workbook_has_sheets_dates_and_true_numbers():
    day = datetime.date(2024, 1, 2)
    rows = [["when", "x", "text", "ok"], [day, 1.234, "0,5", True], [day, 2.345, "1,5", False]]
    data = workbook(first=[["a", "b"], [1, 2]], second=rows)
    table = load(data, sheet=1)
    assert table.X.tolist() == [[1.234, 0.5], [2.345, 1.5]]
    assert table.arguments["sheet"] == "second"
    with pytest.raises(ValueError, match="The sheets are “first”, “second”"):
        load(data, sheet="third")


def test_what_openpyxl_warns_of_does_not_stop_a_workbook():
    book, file = openpyxl.load_workbook(io.BytesIO(SPELLINGS["a workbook"])), io.BytesIO()
    book["cover"].cell(2, 1, 1e10).number_format = "yyyy-mm-dd"  # too large for a date
    book.save(file)
    with pytest.warns(UserWarning):
        openpyxl.load_workbook(file)
    assert load(file.getvalue()).X.tolist() == X


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (HEAD, "only one row"),
        ("a\n1\n2\n", "one column"),
        (CSV.replace("4.9", "4,9"), r"Line 3 has 4 cells.*skip=\[3\]"),
        (HEAD + BODY.replace(".", ","), "Line 1 has 3 names, but the rows below have 4 cells"),
        (CSV.replace(",", " ").replace("3800 ", ""), "Line 3 has 2 cells"),
        (CSV.replace("3800,", '3800,"'), "Line 3 opens a quotation mark"),
        ("1 1:2\n-1 1:3\n1 1:4 2\n", "Line 3 is not in LIBSVM's form"),
        ("1 1:2\n-1 900000000:3\n", "limit of 10,000,000 cells"),
        ('[{"a": 1, "b": 2}]', "does not hold a table"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "not a sound workbook, or has a password"),
        (b"PK\x03\x04 and no more", "not a sound workbook"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "is a picture"),
        (b"\xff\xd8\xff\xe0\x00\x10JFIF", "is a picture"),
        ('<?xml version="1.0"?>\n<svg width="9"/>', "is a picture"),
        (b"\x1f\x8b\x08" + bytes(range(256)), "Save the table as CSV"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(content, message):
    with pytest.raises(ValueError, match=message):
        load(content)
    assert read_in_chinese(content).reason


def test_a_large_file_is_refused_unread():
    class Upload(io.BytesIO):
        def read(self, size=-1):
            assert size == 0
            return b""

    with pytest.raises(ValueError, match="limit of 50 MB"):
        load_table(Upload(bytes(source.MAX_BYTES + 1)))


def test_a_large_workbook_is_refused_unopened():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(2 * source.MAX_BYTES + 1))
    with pytest.raises(ValueError, match="unpacks to more than"):
        load_table(file)


CELLS = st.sampled_from(["1", "2", "0.5", "1,234", "a", "b", "", "NA", "-", "#", '"', "1:2", "Total", "---", "3 kg"])


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(CELLS, min_size=1, max_size=4), max_size=8), st.sampled_from(",; \t"))
def test_any_text_gives_a_sound_table_or_a_message_of_ours(rows, separator):
    text = "\n".join(map(separator.join, rows))
    try:
        load_table(io.BytesIO(text.encode()))
    except ValueError as error:
        assert str(error).endswith("."), "Python's and NumPy's own messages have no full stop"
    else:
        table = load(text)
        assert table.X.shape == (len(table.y), len(table.feature_names)) and np.isfinite(table.X).all()
