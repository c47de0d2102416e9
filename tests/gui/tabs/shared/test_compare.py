import math

from gui.tabs.shared.errors import error_text
from gui.tabs.shared.winners import lowest, winner


def test_numbers_that_print_alike_are_a_tie():
    errors = {"ridge": 0.4181, "lasso": 0.4183, "least squares": 0.4192}
    assert lowest(errors, error_text) == ["ridge", "lasso"]
    assert winner(errors, error_text) is None
    assert winner(errors, lambda it: error_text(it, 4)) == "ridge"


def test_an_unknown_number_neither_wins_nor_ties():
    assert winner({"ridge": math.nan, "lasso": 0.5}, error_text) == "lasso"
    assert lowest({"ridge": math.nan}, error_text) == []
