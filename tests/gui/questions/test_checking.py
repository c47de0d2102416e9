import pytest

from gui.lessons.asking import Key
from gui.lessons.lesson import Bilingual
from gui.lessons.question import NumberQuestion
from gui.questions.answers import Response
from gui.questions.checking import is_right, typed_number

TYPED = {
    **dict.fromkeys(["0.25", ".25", "0,25", "０．２５", "1/4", "１／４", "25%", "25 ％"], 0.25),
    **dict.fromkeys(["2.5e-1", "2.5×10⁻¹", "w₂ = 0.25", "約0.25", " +0.25 ", "0、25"], 0.25),
    **dict.fromkeys(["-3", "−3", "－３", "ー3", "–3", "- 3", "-6/2"], -3),
    **dict.fromkeys(["1,200", "1 200", "1200."], 1200),
    **dict.fromkeys(["", "two", "1/0", "1 2", "nan", "inf", "1e999", "3 or 4", "1,2,3"]),
}


@pytest.mark.parametrize("text", TYPED)
def test_a_number_is_read_as_people_type_it(text):
    assert typed_number(text) == TYPED[text]


@pytest.mark.parametrize(
    ("rule", "key", "right", "wrong"),
    [
        ({"tolerance": 0.1}, Key(value=0.3, text="0.3"), ["0.4", "0.2"], ["0.41", "-0.3", "x"]),
        ({"tolerance": 0.05, "relative": True}, Key(value=-20, text="−20"), ["-21"], ["-21.1"]),
        ({}, Key(value=1.561, text="1.561"), ["1,561"], ["1561"]),
        ({}, Key(value=0.41666, text="0.417"), ["0.417"], ["0.42"]),
        ({"tolerance": 0.01}, Key(value=0.853, text="85%"), ["85", "86%", "0.85"], ["80", "8.5"]),
    ],
)
def test_a_number_is_right_within_its_tolerance_or_as_printed(rule, key, right, wrong):
    question = NumberQuestion(id="q", prompt=Bilingual("?"), **rule)
    verdicts = [is_right(question, Response(text=it), key) for it in (*right, *wrong)]
    assert verdicts == [True] * len(right) + [False] * len(wrong)
