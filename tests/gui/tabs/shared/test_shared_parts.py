"""The ranges, words and marks that the tabs share."""

import numpy as np
import pytest

from gui.spec.lazy import Lazy
from gui.tabs.shared.errors import error_axis, error_lines, error_text, error_words
from gui.tabs.shared.phrases import first_few, short_name, told_apart
from gui.tabs.shared.ranges import padded, rounded_out
from gui.tabs.shared.scatter import MOST_POINTS, scatter_plot, some_rows


@pytest.mark.parametrize(
    ("error", "text"),
    [(0, "0"), (0.42, "0.420"), (0.0417, "0.0417"), (12.5, "12.50"), (999.99, "1,000")],
)
def test_an_error_keeps_its_trailing_zeros(error, text):
    assert error_text(error) == text


def test_an_unknown_error_is_neither_printed_nor_drawn():
    assert error_words({"train": 0.5, "test": np.nan}) == "train 0.500"
    lines = error_lines([0, 1], {"train": [2, 1], "test": [np.nan, np.nan]})
    assert [line.name for line in lines] == ["train"]


def test_an_error_axis_cuts_wild_errors_but_no_curve_s_lowest_point():
    assert 4 < error_axis([1, 2], [3, 1e6], ceiling=4).range[1] < 6
    assert error_axis([1, 2], [50, 1e6], ceiling=4).range[1] > 50


def test_ranges_hold_their_values_and_never_collapse():
    assert padded([1, np.nan, 3], 0.5) == (0, 4)
    assert padded([2, 2], 0.5) == (1, 3)
    assert padded([0], 0.5) == (-0.5, 0.5)
    assert rounded_out([0.13, 0.87]) == pytest.approx((0, 0.9))


def test_only_a_column_with_few_levels_is_spread_out():
    x, y = np.linspace(0, 1, 60), np.tile([3.0, 4.0], 30)
    plot = scatter_plot(x, y, ("x", "grade"), (x[:2], y[:2]))
    points = plot.marks[0]
    assert (plot.x.label, plot.y.label) == ("x", "grade (spread out)")
    assert (points.x == x).all() and (points.y.round() == y).all() and len(set(points.y)) == 60


def test_a_sample_runs_from_the_first_row_to_the_last():
    rows = some_rows(1_000_000)
    assert (len(set(rows)), rows[0], rows[-1]) == (MOST_POINTS, 0, 999_999)


def test_long_lists_and_names_are_cut_and_close_numbers_told_apart():
    assert (first_few("ab", 2), first_few("abc", 2)) == ("a, b", "a, b, …")
    assert short_name("最寄りの駅から物件までの徒歩での所要時間") == "最寄りの駅から…要時間"
    assert told_apart(0.12341, 0.12344, 3) == ("0.12341", "0.12344")


def test_lazy_rows_are_made_once_and_only_when_asked_for():
    made = []
    rows = Lazy(10**6, lambda n: made.append(n) or n * n)
    assert (len(rows), rows[-1], rows[2:4], rows[2]) == (10**6, 999_999**2, [4, 9], 4)
    assert made == [999_999, 2, 3]
