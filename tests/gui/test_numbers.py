import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui.numbers import fixed, number, parse


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.416767, "0.417"),
        (-12.54, "−12.5"),
        (1229.4, "1,229"),
        (1e-5, "10⁻⁵"),
        (-2.5e-7, "−2.5×10⁻⁷"),
        (0.0, "0"),
        (999.7, "1,000"),
        (float("nan"), "–"),
        (1.2e6, "1.2×10⁶"),
    ],
)
def test_numbers_read_as_in_a_textbook(value, text):
    assert number(value) == text


def test_only_zero_reads_as_zero():
    assert (fixed(-0.0), fixed(1e-7), fixed(-0.0004)) == ("0.000", "10⁻⁷", "−0.0004")


@given(st.floats(-1e200, 1e200, allow_subnormal=False))
def test_what_is_printed_can_be_typed_back(value):
    assert parse(number(value, 6)) == pytest.approx(value, rel=1e-5, abs=0)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("１２．５", 12.5),
        ("1E-3", 0.001),
        ("2^-4", 0.0625),
        ("10^6", 1e6),
        (" .5 ", 0.5),
        ("0,125", None),
        ("1,5", None),
        ("1_0", None),
        ("nan", None),
    ],
)
def test_typed_numbers(text, value):
    assert parse(text) == value
