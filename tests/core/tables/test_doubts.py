"""Tables as people keep them: each reads right by default, or asks and offers the fixes."""

import numpy as np
import pytest

from core.tables import Level, Options, Role, TableWarning, read, read_table
from core.work import finish

HOURS = [2.5, 4, 1.5, 6, 3.5, 5, 0.5, 7, 4.5, 8, 3, 6.5]
SCORES = [55, 68, 49, 81, 66, 72, 41, 85, 70, 88, 58, 90]
PLAIN = [["hours", "score"], *map(list, zip(HOURS, SCORES, strict=True))]
NAMES = [f"pupil {letter}" for letter in "abcdefghijkl"]


def text(**columns):
    columns = {**columns, "hours": HOURS, "score": SCORES} if "score" not in columns else columns
    rows = [columns, *zip(*columns.values(), strict=True)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def beside(name, cells):
    return text(**{name: cells})


def doubts(result):
    return [note for note in result.notes if note.level >= Level.DOUBT]


def fixed(content, fix):
    return finish(read(content, fix.options))


@pytest.mark.parametrize(
    "foot",
    [
        "Class average,4.3,68.6\nStd. Dev.,2.3,15.6",
        "平均点,4.3,68.6\n最高点,8,90",
        "Mean,4.33,68.58\nPass mark,1,60",
        ",4.3,68.6",
        ",4,69",
        "N,12,12\nM,4.33,68.58",
        "学級平均,4.3,68.6\n標準偏差,2.2,15\n最高点,8,90\n最低点,0.5,41\n受験者数,12,12",
        "Class average,4.3,68.6\nPass rate,80,90",
        "Max,8,90\nMin,0.5,41",
        ",2.3,15.7\n,4.33,68.58",
        "Whole class,4.33,68.6",
        "OECD average,5.1,61",
        "Everybody,4.333,68.583\nSpread,2.3,15.6",
    ],
)
def test_summaries_at_the_foot_are_left_out_and_can_be_brought_back(reading, table, foot):
    content = beside("who", NAMES) + foot
    assert table(content) == PLAIN
    (doubt,) = doubts(reading(content))
    assert len(fixed(content, doubt.fixes[0]).dataset.y) == 13 + foot.count("\n")


@pytest.mark.parametrize(
    "label", ["Points Possible", "満点", "Max. points", "Points", "Out of", ""]
)
def test_full_marks_are_no_pupil(table, label):
    assert table(beside("who", NAMES).replace("\n", f"\n{label},10,100\n", 1)) == PLAIN


def test_a_summary_stays_out_when_a_row_that_it_covers_is_struck_out(table):
    assert table(beside("who", NAMES) + ",4.33,68.58", lines={3: False}) == PLAIN[:2] + PLAIN[3:]


@pytest.mark.parametrize("label", ["{} average", "平均"])
def test_each_group_may_have_its_average(table, label):
    lines = beside("who", NAMES).splitlines()
    lines.insert(7, label.format("Group A") + ",3.75,65.2")
    assert table("\n".join([*lines, label.format("Group B") + ",4.92,72"])) == PLAIN


@pytest.mark.parametrize("row", ["Zoe,43,687,69", "Zoe,80,1000,100", "Max,12,500,70"])
def test_a_pupil_who_may_be_a_summary_is_kept_with_a_doubt(reading, row):
    marks = {"a": [10 * it for it in HOURS], "b": [10 * it + 1 for it in SCORES]}
    content = text(who=NAMES, **marks, score=SCORES) + row
    result = reading(content)
    (doubt,) = doubts(result)
    assert (len(result.dataset.y), "line 14" in str(doubt)) == (13, True)
    answered = fixed(content, doubt.fixes[0])
    assert (answered.dataset.y.tolist(), doubts(answered)) == (SCORES, [])


def test_remarks_above_the_full_marks_are_no_pupil(table):
    top = "\n,Manual Posting,\n    Points Possible,10,100\n"
    assert table(beside("who", NAMES).replace("\n", top, 1)) == PLAIN


def test_a_pupil_named_max_takes_no_rows_with_him(table):
    content = beside("who", NAMES)
    assert table(content.replace("pupil c,1.5", "Max,6.5"))[3] == [6.5, 49]  # 2.5 + 4
    assert table(content.replace("pupil j,8,88", "Max,10,100"))[-2:] == PLAIN[-2:]


@pytest.mark.parametrize("separator", ",\t ")
def test_ditto_marks_swallow_no_rows(reading, separator):
    content = beside("side", ["north", '"', "south", '"'] * 3).replace(",", separator)
    assert "Line 3 has a quotation mark" in str(reading(content).problem)


def test_a_quoted_cell_may_start_with_a_line_break(table):
    assert table(beside("who", [f'"\n{name}, Jr\n"' for name in NAMES])) == PLAIN


def test_ordinary_rows_are_never_taken_for_summaries():
    random = np.random.RandomState(0)
    for trial in range(300):
        shape = random.randint(6, 40), random.randint(2, 6)
        values = random.randint(1, 6, shape) if trial % 2 else random.rand(*shape).round(1)
        cells = "\n".join(",".join(map(str, row)) for row in values)
        result = finish(read(",".join("abcde"[: shape[1]]) + "\n" + cells, Options()))
        assert len(result.layout.rows) == shape[0], trial


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Student number", [20260100 + 7 * n % 12 for n in range(12)]),
        ("matriculation", range(20260101, 20260113)),
        ("市区町村コード", range(13101, 13125, 2)),
        ("area", [f"{n:02}000" for n in range(2, 14)]),
        ("PID", range(526301100, 526301220, 10)),
        ("customer_id", [1, 2, 3] * 4),
        ("hours flag", [0, 1] * 6),
        ("hours_QC", [0, 2] * 6),
        ("出席番号", [1, 2, 3, 4, 5, 6] * 2),
        ("Candidate", range(4401, 4413)),
        ("Area Code (M49)", range(4, 800, 70)),
        ("at", ["9:30", "10:15", "16:00"] * 4),
    ],
)
def test_what_is_no_measurement_is_left_out_with_a_way_back(reading, table, name, cells):
    content = beside(name, cells)
    assert table(content) == PLAIN
    (doubt,) = doubts(reading(content))
    assert fixed(content, doubt.fixes[0]).dataset.feature_names[0].startswith(name)


@pytest.mark.parametrize(
    "name", ["number of rooms", "price index", "lines of code", "humid", "LIPID", "test"]
)
def test_measurements_with_such_names_are_features(reading, name):
    result = reading(beside(name, [3, 9, 4, 12, 7, 1, 15, 2, 8, 20, 5, 11]))
    assert (result.dataset.feature_names, doubts(result)) == ((name, "hours"), [])


@pytest.mark.parametrize("name", ["code", "Octane number"])
def test_a_name_alone_makes_no_identifier_of_scattered_numbers(table, name):
    assert table(beside(name, [93, 61, 87, 102, 70, 55, 98, 64, 80, 110, 75, 91]))[0][0] == name


@pytest.mark.parametrize(
    ("name", "marks"),
    [("is_test", "0 1"), ("holdout", "no yes"), ("Training set?", "Y N"), ("set", "train val")],
)
def test_a_split_has_many_names(reading, name, marks):
    train, test = marks.split()
    data = reading(beside(name, [train, train, test] * 4)).dataset
    assert data.is_test.tolist() == [False, False, True] * 4


@pytest.mark.parametrize(
    "stamp", ["2026/05/01 3:10:07 PM GMT+9", "2026/05/01 午後3:10:07 JST", "5/1/2026, 3:10 PM"]
)
def test_time_stamps_are_dates(table, stamp):
    assert (
        table(beside("when", [f'"{stamp.replace("10", str(10 + n))}"' for n in range(12)])) == PLAIN
    )


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        (["1. Single", "2. Married", "2. Married"], ["1. Single"]),
        (["EU", "NA", "EU", ""], ["(blank)", "NA"]),
        (["0", "1", "3+", "1"], ["0", "3+"]),
        (["1 (poor)", "2", "2", "3", "3", "4 (good)"], ["1 (poor)", "3", "4 (good)"]),
        (["north", "〃", "south", "〃", "〃", "〃"], ["north"]),
    ],
)
def test_categories_keep_every_row_and_start_from_the_commonest(table, cells, names):
    header, *rows = table(beside("x", cells * (12 // len(cells))))
    assert (header[:-2], len(rows)) == ([f"x = {name}" for name in names], 12)


def test_many_values_are_kept_and_rare_ones_pooled(reading):
    towns = [f"t{n:02}" for n in range(28) for _ in range(20 + (n == 5))] + ["p", "q", "q"]
    data = reading(text(town=towns, score=np.arange(len(towns)) % 7)).dataset
    assert data.feature_names == tuple(
        f"town = {town}" for town in [*(f"t{n:02}" for n in range(28) if n != 5), "(other)"]
    )
    assert data.X.sum(axis=0).tolist() == [20] * 27 + [3]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["7 / 10", "9.5 / 10", "10/10"], [7, 9.5, 10]),
        (["58:30", "1:02:03", "-0:05"], [3510, 3723, -5]),
        (["2 mins 5 secs", "1h 30m", "3分7秒"], [125, 5400, 187]),
    ],
)
def test_scores_and_durations_are_numbers(reading, cells, values):
    assert reading(text(a=[1, 5, 2], score=cells)).dataset.y.tolist() == values


@pytest.mark.parametrize("cells", [["7 / 10", "9 / 10", "8 / 20"], ["5 mW", "6 mW", "7 MW"]])
def test_another_scale_is_refused(reading, cells):
    assert f"“{cells[2]}”" in str(reading(text(a=[1, 5, 2], score=cells)).problem)


@pytest.mark.parametrize("code", [-999, 9999, -99.9, 999999])
def test_a_missing_code_is_missing_until_the_user_says_otherwise(reading, code):
    content = beside("age", [code, *range(20, 64, 4)])
    result = reading(content)
    assert result.dataset.y.tolist() == SCORES[1:]
    assert fixed(content, doubts(result)[0].fixes[0]).dataset.X[0, 0] == code


def test_a_survey_may_have_several_codes(reading):
    data = reading(beside("liking", [1, 2, 3, 99, 4, 5, -9, 3, 1, 98, -9, 4])).dataset
    assert data.X[:, 0].tolist() == [1, 2, 3, 4, 5, 3, 1, 4]


@pytest.mark.parametrize(
    ("code", "others"),
    [(-1, range(20, 60, 4)), (-99, range(-20, 30, 5)), (999, range(90, 390, 30))],
)
def test_a_code_may_be_told_by_standing_apart(reading, code, others):
    assert reading(beside("x", [code, code, *others])).dataset.X[:, 0].tolist() == list(others)


@pytest.mark.parametrize("cells", [[-1, 1] * 6, [-1, -1, *range(10)], [999, *range(200, 750, 50)]])
def test_other_such_values_are_real(reading, cells):
    assert reading(beside("x", cells)).dataset.X[:, 0].tolist() == cells


def test_99_among_its_neighbours_is_a_number(reading):
    assert not doubts(reading(beside("mark", [99, *range(40, 84, 4)])))


def test_many_missing_numbers_are_a_question_with_three_answers(reading):
    content = beside("age", ["", ":", *range(20, 39, 2)])
    (question,) = doubts(reading(content))
    assert question.level == Level.QUESTION
    answers = filled, narrow, short = [fixed(content, fix) for fix in question.fixes]
    assert filled.dataset.X[:, 0].tolist() == [29, 29, *range(20, 39, 2)]
    assert (narrow.dataset.X.shape, short.dataset.X.shape) == ((12, 1), (10, 2))
    assert all(note.level < Level.QUESTION for it in answers for note in it.notes)


def test_a_missing_target_is_never_filled(reading):
    content = text(a=HOURS, score=["", *SCORES[1:]])
    assert reading(content, fill=True, lines={2: True}).dataset.y.tolist() == SCORES[1:]


def test_any_row_can_be_struck_out_and_one_with_a_gap_brought_back(reading):
    data = reading(beside("age", ["", *range(20, 42, 2)]), lines={2: True, 13: False}).dataset
    assert (data.y.tolist(), data.X[0, 0]) == (SCORES[:-1], 29)


def test_the_target_is_asked_for_unless_the_table_ends_with_it(reading):
    assert not reading(text()).is_target_guessed
    content = text(hours=HOURS, score=SCORES, passed=["no", "yes"] * 6)
    result = reading(content)
    assert (result.is_target_guessed, result.dataset.target_name) == (True, "score")
    answers = [fixed(content, fix) for fix in doubts(result)[0].fixes]
    assert [it.dataset.target_name for it in answers] == ["passed", "score", "hours"]
    assert not any(it.is_target_guessed for it in answers)


def test_a_column_of_numbers_can_be_a_category(table):
    names = table(beside("origin", [1, 3, 3, 2] * 3), roles={0: Role.CATEGORY})[0]
    assert names[:2] == ["origin = 1", "origin = 2"]


def test_names_are_taken_from_under_their_codes(table):
    body = beside("who", NAMES).split("\n", 1)[1]
    for years in ("", "年度,2020,2021\n"):
        assert table(f"Prefecture,A1101,B4101\n{years}県,hours,score\n{body}") == PLAIN


def test_flags_under_a_station_s_names_are_left_out(table):
    rows = "".join(f"2025/{n},{h},8,{s},8\n" for n, (h, s) in enumerate(PLAIN[1:], 1))
    top = ",甲,甲,甲,甲\n年月,hours,hours,score,score\n,,品質情報,,品質情報\n"
    assert table(top + rows) == PLAIN


def test_a_byte_order_mark_settles_the_encoding(reading):
    content = b"\xef\xbb\xbf" + text().encode().replace(b"hours", b"h\xe9ures")
    assert "Save it as UTF-8" in str(reading(content).problem)


def test_read_table_warns_of_what_it_left_out_and_of_nothing_else(tmp_path, recwarn):
    path = tmp_path / "marks.csv"
    path.write_text("Marks in May\n" + beside("who", NAMES))
    read_table(path)
    assert not recwarn
    path.write_text(beside("age", ["", *range(20, 42, 2)]))
    with pytest.warns(TableWarning, match="age leave out 1 of 12 rows"):
        read_table(path)
