import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from core import InputError, optimize

ADAM = """
b = 0.999  # the memory of the squares
m = 0.9*m + 0.1*g
s = b*s + (1 - b)*g^2
w -= eta * (m / (1 - 0.9**k)) / (sqrt(s / (1 - b^k)) + 1e-8)
"""


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("gd", "w = w - eta*g"),
        ("gd", "ｗ　＝　ｗ　−　η×ｇ\r\n"),
        ("momentum", "v = 0.9*v + g;\nw ← w − η·v"),
        ("adagrad", "step += g²\nw = w - eta*g/(√(step) + 1e-8)"),
        ("adam", ADAM),
    ],
)
def test_a_typed_rule_runs_like_the_built_in_one(small, name, rule):
    typed, built_in = (optimize(*small, it, 0.02, 50, "ridge", 3.0) for it in (rule, name))
    assert_allclose(typed.objective, built_in.objective, rtol=1e-10)


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("w = w - eta g", "Line 1 .* missing in “w - eta g”"),
        ("v = 0.9v + g\nw = w - v", "Line 1 .* product in “0.9v”"),
        ("v = g\nw = w - lr*v", "Line 2 .* No line sets lr"),
        ("w = (w - g", "brackets"),
        ("w = w - eta(g)", "no function eta"),
        ("w = max(w)", "max must be 2"),
        ("v = g", "No line sets w"),
        ("w = w\nw = g", "Line 2 .* set twice"),
        ("g = 1\nw = g", "g is given"),
        ("w - g\n=", "Write a name"),
        ("w = 1e999", "too large"),
        ("w = w.T", "no meaning"),
        ("w = g if k else w", "no meaning"),
        ("w = open('x')", "“'” has no meaning"),
        ("w = w[0]", "no meaning"),
        ("w = w" + " " * 196 + "\n#", "200 characters"),
        ("#\n" * 10 + "w = w", "10 lines"),
    ],
)
def test_a_mistake_is_named_with_its_line(small, rule, cause):
    with pytest.raises(InputError, match=cause):
        optimize(*small, rule, 0.1, 1)


@pytest.mark.parametrize("rule", ["w = 9^9^9^9^9", "v = 1/(k - 3)\nw = w", "w = sqrt(-1)"])
def test_arithmetic_that_overflows_ends_the_run(small, rule):
    run = optimize(*small, rule, 0.1, 10**6)
    assert run.diverged and run.steps < 3


def test_the_largest_rule_runs(small):
    lines = [
        f"{b} = " + "+".join([a] * 98) + " " for a, b in zip("gabcdefhi", "abcdefhij", strict=True)
    ]
    rule = "\n".join([*lines, "w = w" + "-" * 190 + "+0*j "])
    assert {len(it) for it in rule.splitlines()} == {200}
    assert optimize(*small, rule, 0.1, 3).steps == 3


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"wgkv=+-*/^(),. \n#019_é\0", "eta", "max", "not", "1e9", "1j"])))
def test_any_text_runs_or_is_refused_clearly(pieces):
    X, y = np.eye(3), np.arange(3.0)
    try:
        assert np.isfinite(optimize(X, y, "w = " + "".join(pieces), 0.1, 2).objective).all()
    except InputError as error:
        assert "rule" in str(error)
