import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gui.language import tr
from gui.spec.markup import escaped, parse, plain, problems, readings_in
from gui.typeset import typeset

SIGNS = st.lists(st.sampled_from([*"\\*${}[]()#-. \nw1あ", "**", "$$", "- ", "1. ", "](#w)"]))


def test_each_kind_of_markup():
    text = "**重み（w）**は *$w_1$*\nis {lam}.\n\n- a [term](#l1)\n2. b\n$$x$$ after"
    blocks = parse(text).blocks
    assert [(it.kind, it.marker) for it in blocks] == [
        ("paragraph", ""), ("item", "•"), ("item", "2."), ("display", ""), ("paragraph", ""),
    ]  # fmt: skip
    pieces = [it for block in blocks for it in block.pieces]
    assert [it.text for it in pieces if it.bold] == ["重み（w）"]
    assert [(it.kind, it.text) for it in pieces if it.italic] == [("formula", "w_1")]
    assert [(it.text, it.term) for it in pieces if it.term] == [("term", "l1")]
    assert (readings_in(text), problems(text)) == (("lam",), [])


def test_a_readings_text_is_never_markup():
    assert plain("*{name}*", {"name": "$a_b$ **{x}**"}) == "$a_b$ **{x}**"


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ("$", "not closed"),
        ("**", "not closed"),
        ("{", "A reading is written"),
        ("{lamb}", "no reading called “lamb”"),
        (r"$\lamda$", r"no command called \lamda"),
        ("$\theta$", "written twice"),
        ("$5%$", "write %"),
        (r"$\text{重み}$", "Japanese"),
        (r"$\frac{a}$", "cannot be read"),
        (r"$x^{2$", "do not match"),
        (r"$\newcommand{\a}{\a\a}\a$", "no command"),
        (r"$\hspace{99999em}x$", "too large"),
        (r"$\underbrace{\hspace{999999em}}$", "too large"),
        (r"$\sqrt{\rule{1em}{99999cm}}$", "too large"),
        (r"$\left(a \above 9999999pt b\right)$", "too large"),
        pytest.param("$" + "x" * 1001 + "$", "at most 1,000", id="long"),
        ("$" + r"\frac{" * 12 + "x" + "}{y}" * 12 + "$", "too intricate"),
        ("$" + "{" * 30 + "x" + "}" * 30 + "$", "too intricate"),
        ("$" + r"\left(" * 30 + "x" + r"\right)" * 30 + "$", "too intricate"),
    ],
)
def test_a_problem_is_found_where_it_stands(wrong, cause):
    (problem,) = problems(f"Then {wrong} follows {{lam}}.", readings=["lam"])
    assert (problem.start, problem.end) == (5, 5 + len(wrong))
    assert cause in tr(problem.message)


def test_a_derivation_is_within_the_limits():
    line = r"\frac{\partial E}{\partial w_j} &= 2\sum_{i=1}^{N} \left(y_i - t_i\right) x_{ij} \\"
    assert typeset(rf"\begin{{aligned}}{line * 4}\end{{aligned}}", display=True).svg


@pytest.mark.parametrize("sign", [r"\sum_j", r"\prod^N", r"\bigcup_i", r"\int_0"])
@pytest.mark.parametrize("display", [False, True])
def test_brackets_round_a_sum_are_about_as_tall_as_it_is(sign, display):
    bare, held = (typeset(it, display=display) for it in (sign, rf"\left({sign} x\right)"))
    assert 0 < held.ascent + held.descent < 1.7 * (bare.ascent + bare.descent)


def test_a_formula_is_checked_in_the_form_that_it_is_shown_in():
    tall = r"\\".join([r"\sum_i^N"] * 13)
    assert problems(f"${tall}$") == []
    assert "too large" in tr(problems(f"$${tall}$$")[0].message)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(SIGNS.map("".join))
def test_any_text_parses_and_escaped_text_reads_as_it_was(text):
    assert all(0 <= it.start < it.end <= len(text) for it in parse(text).mistakes)
    assert plain(escaped(text)).split() == text.split()
    assert problems(escaped(text)) == []
