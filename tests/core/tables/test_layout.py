import pytest

HEAD, BODY = "a,b,t\n", "1,5,2\n2,3,7\n4,8,1\n9,6,3\n"
NAMES, ROWS = ["a", "b", "t"], [[1, 5, 2], [2, 3, 7], [4, 8, 1], [9, 6, 3]]
SPACED = BODY.replace(",", " ")
LABELLED = "name,a,b,t\nw,1,5,2\nx,2,3,7\ny,4,8,1\nz,9,6,3\n"

SAME = {
    "title": "Prices in May, 2024\n\n" + HEAD + BODY,
    "details": "Samples,4\nYear,2024\nBy,Ann\n" + HEAD + BODY,
    "padded details": "Samples,4,\nYear,2024,\n,,\n" + HEAD + BODY,
    "many comments": "# one, two, three\n" * 150 + HEAD + BODY,
    "comment in the data": HEAD + "1,5,2\n#0,0,0\n# checked, twice\n2,3,7\n4,8,1\n9,6,3\n",
    "comment below the header": HEAD + "# in metres\n" + BODY,
    "code fence": "```csv\n" + HEAD + BODY + "```\n",
    "separator hint": "sep=;\n" + (HEAD + BODY).replace(",", ";"),
    "group names": "Inputs,,Output\n" + HEAD + BODY,
    "repeated group names": "In,In,Out\n" + HEAD + BODY,
    "name in the upper row": "Inputs,,t\na,b,\n" + BODY,
    "units": HEAD + "(m),[s],%\n" + BODY,
    "unknown units": HEAD + "furlong,fortnight,1\n" + BODY,
    "one unit": HEAD + ",,$\n" + BODY,
    "header again": HEAD + "1,5,2\n2,3,7\n" + HEAD + "4,8,1\n9,6,3\n",
    "section names": HEAD + "North,,\n1,5,2\n2,3,7\nSouth\n4,8,1\n9,6,3\n",
    "footnotes": HEAD + BODY + "\nSource: survey, 2024\n* estimated\n",
    "long footnote": HEAD + BODY + "Taken by Ann, Bo, Cy, and Di, 2024\n",
    "total": LABELLED + "合計,16,22,13\n",
    "subtotals": LABELLED.replace("y,", "North total,3,8,9\ny,") + "Grand Total,16,22,13\n",
    "statistics": LABELLED + "Mean,4,5.5,3.25\nSD,3.6,2.1,2.6\n",
    "total without a label": HEAD + BODY + "16,22,13\n",
    "total under another name": LABELLED + "Everyone,16,22,13\n",
    "total on top": LABELLED.replace("w,", "全国,16,22,13\nw,"),
    "national row of rates": LABELLED.replace("w,", "全　国,4,5,3\nw,"),
    "years under the names": LABELLED.replace("w,", ",2020,2020,2019\nw,"),
    "labelled years": LABELLED.replace("w,", "年度,2020年,2020年,2019年\nw,"),
    "years, then more names": LABELLED.replace("w,", "年度,2020,2020,2019\n県,人口,世帯,所得\nw,"),
    "column numbers": LABELLED.replace("w,", ",(1),(2),(3)\nw,"),
    "blank rows and columns": ",,,\n,a,b,t\n,1,5,2\n , ,\n,2,3,7\n\n,4,8,1\n,9,6,3\n,,,\n",
    "old Mac line ends": (HEAD + BODY).replace("\n", "\r"),
    "spaces round cells": (HEAD + BODY).replace(",", " , "),
    "Japanese commas": (HEAD + BODY).replace(",", "，"),
    "Markdown": "| a | b | t |\n|---|--:|---|\n|1|5|2|\n|2|3|7|\n|4|8|1|\n|9|6|3|\n",
    "Markdown index": "||a|b|t|\n|-:|-:|-:|-:|\n|0|1|5|2|\n|1|2|3|7|\n|2|4|8|1|\n|3|9|6|3|\n",
    "spaces under a title": "Prices of flats\n\na b t\n" + SPACED + "Source: a survey of 2024\n",
    "tabs and spaces": "a b t\n1 5\t2\n2 3\t7\n4 8\t1\n9 6\t3\n",
    "tabs under a title": "Prices in May\n" + (HEAD + BODY).replace(",", "\t"),
    "wide spaces": ("a b t\n" + SPACED).replace(" ", "\u3000"),
    "numpy header": "# made by hand in May\n# a b t\n" + SPACED,
    "R row names": "a\tb\tt\n7\t1\t5\t2\n3\t2\t3\t7\n9\t4\t8\t1\n1\t9\t6\t3\n",
    "notes in a margin": "a,b,t,,\n1,5,2,,odd\n2,3,7,,\n4,8,1,,\n9,6,3,,\n",
    "optional last cell": "a,b,t,remark\n1,5,2\n2,3,7,odd\n4,8,1\n9,6,3\n",
}


@pytest.mark.parametrize("kind", SAME)
def test_dressing_does_not_change_the_table(table, kind):
    assert table(SAME[kind]) == [NAMES, *ROWS]


@pytest.mark.parametrize("top", ["", "Prices\n\n", "# made by hand in May\n", "# made by hand\n"])
def test_without_a_header_the_first_row_is_data(table, top):
    assert table(top + BODY) == [["V1", "V2", "V3"], *ROWS]


@pytest.mark.parametrize("names", ["2019,2020,2021", "0,1,2", "2019,2020,t", "1月,2月,3月"])
def test_names_may_be_numbers(table, names):
    assert table(f"{names}\n{BODY}") == [names.split(","), *ROWS]


@pytest.mark.parametrize(
    ("header", "names"),
    [
        (",in,in,out\n,min,max,max", ["in min", "in max", "out max"]),
        ("name,in,,t\n,min,max,", ["in min", "in max", "t"]),
        (",in,in,out\n,2020,2021,2020", ["in 2020", "in 2021", "out 2020"]),
        (",in,,out\n,2020,2021,2020", ["in 2020", "in 2021", "out 2020"]),
    ],
)
def test_the_rows_of_a_header_are_joined_where_one_leaves_names_unclear(table, header, names):
    assert table(LABELLED.replace("name,a,b,t", header)) == [names, *ROWS]


@pytest.mark.parametrize("row", ["v,2000,1900,2100", "v,-1,-2,-3", ",-1,-2,-3"])
def test_data_that_only_looks_like_a_subheading_is_data(table, row):
    assert len(table(LABELLED.replace("w,", f"{row}\nw,"))) == 6


def test_a_total_may_be_labelled_after_a_code_or_a_group(table):
    coded = "code,name,a,b,t\nR0,全国,4,5,3\nR1,w,1,5,2\nR2,x,2,3,7\nR3,y,4,8,1\nR4,z,9,6,3\n"
    assert table(coded) == [NAMES, *ROWS]
    east, west = "E,w,1,5,2\nE,x,2,3,7\n", "W,y,4,8,1\nW,z,9,6,3\n"
    east_sum, west_sum = "E,小計,3,4,4.5\n", "W,小計,13,7,2\n"
    for rows in (east + east_sum + west + west_sum, east_sum + east + west_sum + west):
        assert [row[1:] for row in table("side,name," + HEAD + rows)[1:]] == ROWS


def test_total_as_a_value_of_a_later_column_is_data(table):
    assert len(table("id,surgery,t\n1,partial,2\n2,total,7\n3,partial,1\n4,total,3\n")) == 5


@pytest.mark.parametrize("word", ["Total", "全国"])
def test_a_recurring_label_marks_totals_only_where_they_add_up(table, word):
    def rows(first, second):
        lines = ["p,1,5", "q,2,3", f"{word},{first}", "p,4,8", "q,9,6", f"{word},{second}"]
        return table("\n".join(["kind,a,t", *lines]))[1:]

    assert len(rows("7,1", "5,2")) == 6
    assert len(rows("3,8", "13,14")) == 4


def test_a_lone_row_that_says_total_is_too_few(reading):
    assert "Too few" in str(reading("code,name,a,t\nR0,Total,1,2\n").problem)


def test_a_made_up_name_gives_way_to_a_typed_one(table):
    assert table(",V1,V2\n" + BODY)[0] == ["V1", "V2"]


def test_a_first_row_of_1_2_3_is_data(table):
    assert table("1,2,3\n" + BODY)[1] == [1, 2, 3]


def test_the_header_can_be_chosen(table):
    assert table("10,20,35\n" + BODY, header=1) == [["10", "20", "35"], *ROWS]
    assert table("0,1,2\n" + BODY, header=0)[1] == [0, 1, 2]
    assert table("x,y,z\n" + HEAD + BODY, header=2) == [NAMES, *ROWS]


def test_names_stay_as_typed_and_distinct(table):
    rows = "1,5,2,3,3,8\n2,3,7,1,2,4\n4,8,1,5,9,2\n"
    names = table('# of rooms,"x\n(m²)",{a},{a},,<b>\n' + rows)[0]
    assert names == ["# of rooms", "x (m²)", "{a}", "{a} (2)", "V5", "<b>"]


@pytest.mark.parametrize(
    "labels",
    [
        ("Ann", "Bo", "Cy", "Max"),
        ("#1", "#2", "#3", "#4"),
        ("a", "Total Recall", "#c", "d"),
        ("a", "mean", "c", "d"),
    ],
)
def test_labels_that_only_look_like_comments_or_totals_are_data(table, labels):
    rows = "".join(f"{label},{row}\n" for label, row in zip(labels, BODY.split(), strict=True))
    assert table("name," + HEAD + rows) == [NAMES, *ROWS]


@pytest.mark.parametrize("grade", ["average", "well above average", "平均"])
def test_average_as_a_grade_is_data(table, grade):
    assert len(table(f"grade,a,t\ngood,1,2\n{grade},2,7\ngood,4,1\n{grade},9,3\n")) == 5


def test_labels_with_spaces_do_not_make_spaces_the_separator(table):
    rows = "".join(f"flat {n}\t{n * n}\t{n % 3}\n" for n in range(5))
    assert table("Prices of some flats\n" + rows)[0] == ["V2", "V3"]


def test_a_sum_by_chance_is_data(table):
    assert table("x,y\n1,2\n2,4\n3,6\n6,12\n")[-1] == [6, 12]


def test_details_as_wide_as_the_table_are_no_header(table):
    assert table("Samples,3\nx,y\n1,2\n2,4\n3,7\n")[0] == ["x", "y"]


def test_totals_can_be_kept(table):
    assert table(LABELLED + "Total,16,22,13\n", lines={6: True})[-1] == [16, 22, 13]


def test_gaps_in_the_first_rows_are_counted(notes, table):
    assert "2 of 6 rows" in notes(HEAD + "1,,2\n,,3\n" + BODY)
    assert "1 of 5 rows" in notes("1,,2\n" + BODY)
    assert table(HEAD + ",,3\n" * 150 + BODY * 50)[0] == NAMES


def test_names_may_look_like_units(table):
    assert table("Made by,Ann\nyear,day,kg,t\n" + BODY.replace("\n", ",1\n", 3)[:-1] + ",2")[0] == [
        "year",
        "day",
        "kg",
        "t",
    ]


@pytest.mark.parametrize(
    ("row", "found"), [("1,5,2,5", 4), ("1,5", 2), ("7", 1), ("1,5,2,5,oops", 5)]
)
def test_a_ragged_row_is_refused_and_can_be_left_out(reading, table, row, found):
    content = HEAD + BODY.replace("4,8", f"{row}\n4,8")
    problem = reading(content).problem
    assert f"Line 4 has the wrong number of cells: {found}, where the table has 3" in str(problem)
    assert table(content, lines=problem.fixes[0].options.lines) == [NAMES, *ROWS]


@pytest.mark.parametrize(
    "content",
    [
        "x,y\n1,2,5\n2,3,5\n3,7,5\n4,1,5\n",  # decimal commas without quotation marks
        "floor area age t\n" + SPACED,
        "a,b,t,\n1,5,2,\n2,3,7,5,\n4,8,1,\n9,6,3,\n",
    ],
)
def test_names_are_never_put_over_the_wrong_numbers(reading, content):
    assert "wrong number of cells" in str(reading(content).problem)


def test_a_word_in_the_first_row_may_be_the_header(reading, table):
    content = "Details,Values\nfuel,t\ngas,1\noil,2\ngas,4\noil,3\n"
    fix = reading(content).problem.fixes[-1]
    assert table(content, header=fix.options.header)[0] == ["fuel = oil", "t"]


def test_a_second_table_is_not_merged_in(reading):
    problem = reading(HEAD + BODY + "\nx,y,z\n" + BODY).problem
    assert "line 7: “x” is not a number" in str(problem)


def test_lines_are_counted_past_cells_with_line_breaks(reading):
    content = 'n,a,t\n"two\nlines",1,2\n\ny,oops,4\nz,5,6\nw,7,8\n'
    assert "line 5" in str(reading(content).problem)


def test_uneven_wavelengths_are_names_and_a_note_says_so(table, notes):
    content = "sample,400,450,520\nA,.5,.6,.3\nB,.4,.7,.4\nC,.9,.1,.9\n"
    assert table(content)[:2] == [["400", "450", "520"], [0.5, 0.6, 0.3]]
    assert "Line 1 holds numbers, but was taken as the header" in notes(content)


def test_words_beside_data_under_the_header_are_no_units(reading):
    assert "“abc” is not a number" in str(reading(HEAD + "abc,def,3\n" + BODY).problem)
