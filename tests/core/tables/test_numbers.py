import pytest


def column(cells, separator=";", beside=("1", "2", "4", "9")):
    rows = zip(("a", *beside), ("t", *cells), strict=False)
    return "".join(f'"{a}"{separator}"{t}"\n' for a, t in rows)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "1,234", "12"], [1234.5, 1234, 12]),
        (["1.234,5", "1.234", "12"], [1234.5, 1234, 12]),
        (["1,234", "0,435", "2,125"], [1.234, 0.435, 2.125]),
        (["1.234.567", "1.001", "-2.500"], [1234567, 1001, -2500]),
        (["1 234,5", "1\u202f000", "2\u00a0000,25"], [1234.5, 1000, 2000.25]),
        (["1'234.5", "12,34,567", ".5"], [1234.5, 1234567, 0.5]),
        (["１２．５", "－３", "１，２００"], [12.5, -3, 1200]),
        (["−1.5", "–2", "▲3"], [-1.5, -2, -3]),
        (["(1.5)", "2-", "+3"], [-1.5, -2, 3]),
        (["-$1.50", "($2,000.00)", "3"], [-1.5, -2000, 3]),
        ([" $(1.50)", " $-   ", " $3.00 "], [-1.5, 0, 3]),
        (["1,5 €", " -   € ", "3 €"], [1.5, 0, 3]),
        (["1,5 €", "-2 €", "€3"], [1.5, -2, 3]),
        (["\\1,200,000", "\\30", "\\4"], [1200000, 30, 4]),
        (["12%", "0", "3.5 %"], [12, 0, 3.5]),
        (["3 rooms", "4 rooms", "1 rooms"], [3, 4, 1]),
        (["12歳", "4歳", "30歳"], [12, 4, 30]),
        (["1,5E+03", "2e-2", "1,234e1"], [1500, 0.02, 12.34]),
        (["'12", "007", "5."], [12, 7, 5]),
    ],
)
def test_ways_of_writing_numbers(table, cells, values):
    assert [row[-1] for row in table(column(cells))[1:]] == values


@pytest.mark.parametrize("error", ["#REF!", "#ZAHL!", "#VALEUR!", "Err:502"])
def test_a_spreadsheet_error_is_a_missing_value(table, error):
    assert [row[-1] for row in table(column(["5", error, "7", "3"]))[1:]] == [5, 7, 3]


def test_a_space_within_a_number_is_reported(notes):
    assert "a space was read as a thousands mark" in notes(column(["10 200", "40 500", "3"]))


def test_the_rest_of_the_file_settles_an_unsure_column(table, notes):
    cells = ["1.234", "2.500", "7.125"]
    assert table(column(cells, beside=["1,5", "2", "3"]))[1] == [1.5, 1234]
    assert table(column(cells, beside=["1.5", "2", "3"]))[1] == [1.5, 1.234]
    assert "“.” was read as a thousands mark" in notes(column(cells, beside=["1,5", "2", "3"]))


@pytest.mark.parametrize(
    ("cells", "separator", "with_point", "with_comma"),
    [
        (["1.234", "2.500", "7.125"], ";", 1.234, 1234),
        (["1,234", "2,500", "7,125"], "\t", 1234, 1.234),
        (["1.234", "640", "7.125"], "\t", 1.234, 1234),
    ],
)
def test_where_nothing_settles_it_the_user_does(
    reading, table, cells, separator, with_point, with_comma
):
    content = column(cells, separator)
    problem = reading(content).problem
    assert f"Column t, line 2: “{cells[0]}” could have" in str(problem)
    read = [table(content, decimal=fix.options.decimal)[1][1] for fix in problem.fixes]
    assert read == [with_point, with_comma]


@pytest.mark.parametrize(
    "cell",
    ["1_0", "10²", "1,5", "12%", "5k", "<0.5", "3-4", "1/2", "1 2", "--3", "0x1f", "2024-01-05"],
)
def test_a_cell_unlike_its_column_is_never_guessed(reading, table, cell):
    content = column(["1.5", cell, "2.5", "4"])
    assert f"Column t, line 3: “{cell}”" in str(reading(content).problem)
    assert table(content, lenient={1})[1:] == [[1, 1.5], [4, 2.5], [9, 4]]


@pytest.mark.parametrize("cells", [["1.2 km", "850 m", "2 km"], ["12%", "0.3", "5%"]])
def test_mixed_units_are_refused(reading, cells):
    assert f"“{cells[1]}” does not fit" in str(reading(column(cells)).problem)


@pytest.mark.parametrize("cell", ["inf", "-Infinity", "∞", "1e999", "1e200"])
def test_infinity_is_refused(reading, cell):
    assert "infinite or too large" in str(reading(column(["1", cell, "2", "4"])).problem)


@pytest.mark.parametrize("cell", ["", "NA", "n/a", "NaN", "null", "-", "?", ".", "#DIV/0!", "欠損"])
def test_missing_values(table, cell):
    assert table(column(["1", cell, "2", "4"]))[1:] == [[1, 1], [4, 2], [9, 4]]


def test_a_page_break_after_a_number_changes_nothing(table):
    assert table("a;t\n1.200.300,5\f;1\n2,5;3\n4,5;2\n")[1] == [1_200_300.5, 1]


def test_the_end_of_file_mark_of_dos_changes_nothing(table):
    assert table("a,t\n" + "1,2\n2,7\n" * 50 + "4,6.2\x1a")[-1] == [4, 6.2]
