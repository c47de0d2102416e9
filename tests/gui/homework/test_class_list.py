import openpyxl
import pytest

from core.messages import InputError
from core.work import finish
from gui.homework.class_list import reading_class

LISTS = {
    "bare": (b"0012\n0013\n", ["0012", "0013"]),
    "alone": (b"B12", ["B12"]),
    "header": (b"Student number\r\nB12\r\nB13\r\n", ["B12", "B13"]),
    "no header": (b"B12,Ann Lee\nB13,Bo\n", ["B12", "B13"]),
    "title": (b"Machine learning 2027\n\nid;name\n12;Ann\n13;Bo\n", ["12", "13"]),
    "spaces within": (b"2027 0012\n2027 0013\n20270014\n", ["2027 0012", "2027 0013", "20270014"]),
    "spaces between": (b"B12 Ann\nB13 Bo\nB14 Cy\n", ["B12", "B13", "B14"]),
    "shift-jis": ("学籍番号,氏名\nＢ１２,山田\nB13,佐藤\n".encode("cp932"), ["Ｂ１２", "B13"]),
    "windows": ("B12,José\nB13,Zoë,\n".encode("cp1252"), ["B12", "B13"]),
    "utf-16": ("id\tname\nB12\tAnn\n".encode("utf-16"), ["B12"]),
    "logins": (b"name\nann\nbo\n", ["ann", "bo"]),
    "repeats": (b"B12\nb-12\nB13\n", ["B12", "B13"]),
}


def read(tmp_path, content):
    (path := tmp_path / "class.csv").write_bytes(content)
    return finish(reading_class(path))


@pytest.mark.parametrize("kind", LISTS)
def test_a_list_as_people_save_it(tmp_path, kind):
    content, students = LISTS[kind]
    assert read(tmp_path, content).students == students


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in (["No.", "Name"], [20270012, "Ann"], [None, "Bo"], ["0013", "Cy"]):
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    students, notes = finish(reading_class(tmp_path / "class.xlsx"))
    assert students == ["20270012", "0013"]
    assert [it.fields["line"] for it in notes] == [1, 3]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no student numbers"),
        (b"id\n", "no student numbers"),
        (b"2.027E+11\n2.027E+11\n", "rounded"),
        (b"\n".join(b"%d" % n for n in range(1, 2002)), "2,000"),
    ],
    ids=["empty", "header", "rounded", "long"],
)
def test_what_is_refused(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)
