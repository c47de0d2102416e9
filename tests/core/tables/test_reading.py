import json
import re
from pathlib import Path

import numpy as np
import pytest

from core import limits
from core.tables import Options, read, read_table, text
from core.tables.text import CodePageError
from core.work import Progress, finish

pytestmark = pytest.mark.filterwarnings("ignore::core.tables.TableWarning")

FILES = Path(__file__).with_name("files")
EXPECTED = json.loads((FILES / "expected.json").read_text("utf-8"))
CLEAN = "a,b,t\n1,5,2\n2,3,7\n4,8,1\n9,6,3\n"


@pytest.mark.parametrize("name", [name for name in EXPECTED if "y" in EXPECTED[name]])
def test_saved_files_give_their_values(name):
    expected = EXPECTED[name]
    data = read_table(FILES / name, code_page=expected.get("code_page", "cp1252"))
    assert data.y.tolist() == expected["y"]
    if "X" in expected:
        assert data.X.tolist() == expected["X"]
        assert list(data.feature_names) == (expected["feature_names"] or ["V1", "V2", "V3"])
    else:
        assert data.X.shape[1] == expected["feature_count"]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("clean.csv", []),
        ("title-units-and-total.csv", ["titles: lines 1, 2", "units: line 5", "totals", "Blank"]),
        ("no-header.dat", ["first row is data"]),
        ("r-write-table.txt", ["V1: row labels"]),
        ("missing-cells.csv", ["2 of 8 rows"]),
        ("text-columns.csv", ["name: row labels", "heating: became a 0/1 feature for gas"]),
        ("workbook.xlsx", ["sheet Data", "titles", "1 of 8 rows"]),
    ],
)
def test_all_that_was_changed_is_reported(name, said):
    notes = finish(read(FILES / name, Options())).notes
    assert len(notes) == len(said)
    assert all(words in str(note) for words, note in zip(said, notes, strict=True))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("stray-word.csv", "Column age, line 5: “eight” is not a number"),
        ("infinite.csv", "Column distance, line 3: “inf” is infinite"),
        ("header-only.csv", "no data rows"),
        ("empty.csv", "is empty"),
        ("excel-japanese.csv", "not written in cp1252"),
        ("expected.json", "not a table"),
        ("absent.csv", "There is no file"),
        (".", "is not a file"),
    ],
)
def test_refusals_name_the_cause(name, cause):
    with pytest.raises(ValueError, match=cause):
        read_table(FILES / name)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a table"),
        ("<html><table><tr><td>1,2</td></tr></table>", "not a table"),
        ("[[1,2],\n[3,4]]", "not a table"),
        ("Dear all,\nhere is the file.\nRegards\n", "No column holds numbers|no data rows"),
        ("\n  \n\n", "is empty"),
        ("a,t\n1,2\n3,4\n", "Too few complete rows: 2"),
        ("a,t\n1,2\n3,2\n5,2\n", "target, t, is the same in every row"),
        ("t\n1\n2\n3\n", "No column is left to predict t"),
        ('n,a,t\nx,1,2\n"y,3,4\nz,5,6\nw,7,8\n', "Line 3 has a quotation mark"),
        ('n,a,t\nx,1,2\n"y,3,4\n"z,5,6\nw,7,8\nv,1,1\n', "Line 3 has a quotation mark"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_what_is_no_usable_table(reading, content, cause):
    result = reading(content)
    assert result.dataset is None
    assert re.search(cause, str(result.problem))


@pytest.mark.parametrize("target", ["age", 1, -3])
def test_the_target_by_name_or_number(target):
    data = read_table(FILES / "clean.csv", target)
    assert (data.target_name, data.feature_names) == ("age", ("area", "distance", "price"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"target": "cost"}, "no column cost. The columns are area, age"),
        ({"target": 4}, "no column 4"),
        ({"target": 1.5}, "no column 1.5"),
        ({"code_page": "cp0"}, "no code page cp0"),
        ({"code_page": "hex"}, "no code page hex"),
        ({"decimal": ";"}, "point or a comma"),
        ({"separator": "::"}, "one character"),
        ({"header": 99}, "Line 99"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(ValueError, match=cause):
        read_table(FILES / "clean.csv", **options)


def test_a_byte_that_does_not_decode_is_found_late_in_the_file(reading):
    content = (
        b"n,a,t\n" + b"x,1,2\ny,2,5\n" * 20_000 + "面,3,4\n".encode("cp932") * 20 + b"\x81\x40,1,1"
    )
    assert isinstance(reading(content).problem, CodePageError)
    assert "n = 面" in reading(content, code_page="cp932").dataset.feature_names


def test_past_the_bytes_that_are_examined_ascii_may_go_on_as_utf_8_alone(reading, monkeypatch):
    monkeypatch.setattr(text, "EXAMINED", 100)
    content = "n,a,t\n" + "x,1,2\ny,2,5\n" * 50 + "é,3,4\n"
    assert "n = é" in reading(content).dataset.feature_names
    assert "Save it as UTF-8" in str(reading(content.encode("cp1252")).problem)


def test_pasted_cells():
    data = finish(read("面積\t価格\r\n1.5\t2\r\n2\t7\r\n4\t1\r\n", Options())).dataset
    assert (data.feature_names, data.X.tolist()) == (("面積",), [[1.5], [2], [4]])


def test_a_new_choice_does_not_read_the_file_again(tmp_path):
    path = tmp_path / "gone.csv"
    path.write_text(CLEAN)
    first = finish(read(path, Options()))
    path.unlink()
    assert finish(read(path, Options(target=0), first)).dataset.y.tolist() == [1, 2, 4, 9]


def test_long_work_reports_rising_progress():
    X = np.random.RandomState(0).rand(3_000, 10)
    cells = "\n".join(",".join(map(repr, row)) for row in X.tolist())
    *steps, result = read(cells, Options())
    assert all(isinstance(step, Progress) for step in steps)
    assert len(steps) > 20
    assert steps == sorted(steps)
    assert np.array_equal(result.dataset.X, X[:, :-1])


def test_a_file_past_the_limit_is_not_read(tmp_path):
    path = tmp_path / "huge.csv"
    with path.open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(ValueError, match="200 MB"):
        read_table(path)


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [("ROWS", 300, "300 rows"), ("COLUMNS", 10, "10 columns"), ("CELLS", 9_000, "9,000 cells")],
)
def test_a_table_past_a_limit_is_refused_before_it_is_stored(
    reading, monkeypatch, limit, value, cause
):
    monkeypatch.setattr(limits, limit, value)
    result = reading(("1,2," * 60 + "3\n") * 500)
    assert cause in str(result.problem)
    assert result.grid is None


def test_a_table_at_the_limit_opens(reading, monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 4)
    assert len(reading("Title\n" + CLEAN).dataset.y) == 4
    assert "4 rows" in str(reading(CLEAN + "7,7,8\n").problem)


def test_an_endless_line_is_refused(reading):
    assert "Line 1 has more than" in str(reading("1," * 1_100_000).problem)
