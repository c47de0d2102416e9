"""Every line of a step evaluates as it is printed, and so does the formula above it."""

import re

import numpy as np
import pytest

from core.data.generated import Line
from core.data.shipped import BreastCancer, Diabetes, Wine
from core.models import penalty_of
from core.optimizers.rules import methods_for
from gui.plots.prose import as_span
from tests.gui.lab import scene_of
from tests.gui.tabs.race.by_hand import LITERAL, Expression, check
from tests.gui.tabs.race.reading import PASSES
from tests.gui.tabs.reading import columns_of

RULES = [
    (it.name, model or "none")
    for model in (None, "ridge", "lasso", "elastic-net")
    for it in methods_for(penalty_of(model))
]
ONE_WEIGHT = "Curvature", "Amount"  # a sum over all the rows; and words, for w₀


def lines_of(card):
    return ["".join(as_span(part).text for part in line) for line in card.body.paragraphs]


def worked_out(card, *, two_weights):
    """Checks the card, and returns the terms of the lines with a sum that could not be checked."""
    *lines, _ = lines_of(card)
    # The weights before the step are printed where they are first moved.
    moved = (re.match(rf"(?:u = )?({LITERAL.pattern}) [−+] ", line) for line in lines)
    w = Expression(next(filter(None, moved))[1], {}, []).value
    if not two_weights:
        lines = [line.replace("·x", "·X") for line in lines]  # all of x is not on the card
    counts = check(lines, {"w": w})
    return {term for term, count in zip(card.body.terms, counts, strict=False) if not count}


@pytest.mark.parametrize(("method", "penalty"), RULES)
def test_every_line_evaluates_as_printed(solved, method, penalty):
    random = np.random.RandomState(0)
    numbers = [(Line(), None), (Line(), 1), (Line(), 3), (Wine(), 2), (Diabetes(), 1)]
    for source, batch in [*numbers, (PASSES, 1), (PASSES, 2), (BreastCancer(), 1)]:
        for schedule, raw in (("constant", False), ("sqrt", True)):
            scene = scene_of("race.step", source, **{"data.standardise": not raw})
            edit = {"method": method, "penalty": penalty, "batch": batch, "schedule": schedule}
            scene = scene.edited(edit | {"steps": 60, "beside": False, "mix": 0.3})
            for step in (0, 1, *random.randint(2, 60, 2)):
                card = solved(scene.edited({"step": step})).board.cards[1]
                unchecked = worked_out(card, two_weights=source in (Line(), PASSES)) - {"Pick", ""}
                if ":  x = (" in "".join(lines_of(card)):
                    assert not unchecked, lines_of(card)
                else:  # the rows are too many to print
                    assert unchecked <= {
                        "Residual",
                        "From loss",
                        "Gradient",
                        *ONE_WEIGHT * (method == "coordinate"),
                    }, lines_of(card)


@pytest.mark.parametrize(
    "title", ["Exercise: the update for ridge", "Subgradient descent", "FOBOS"]
)
def test_the_steps_of_the_course_hold_exactly_and_end_at_the_true_weights(solved, page, title):
    for step in range(20):
        card = solved(page(title).scene.edited({"step": step})).board.cards[1]
        assert "From penalty" not in worked_out(card, two_weights=True)
        assert "≈" not in "".join(lines_of(card))
        printed = Expression(lines_of(card)[-2].rpartition(" = ")[2], {}, []).value
        assert printed == pytest.approx(columns_of(card)["w(k + 1)"], abs=5e-4)


@pytest.mark.parametrize(
    "line", ["(5/20) 2w = (0, −0.203)", "2 × 0.333 = 0.667", "√(w²) = (1.96, 0)"]
)
def test_the_checker_finds_a_false_line(line):
    with pytest.raises(AssertionError):
        check([line], {"w": np.array([1.96, -0.406])})


@pytest.mark.parametrize(("method", "penalty"), [it for it in RULES if it[1] != "none"])
def test_no_formula_penalises_the_intercept(solved, method, penalty):
    formula = solved(scene_of("race.step", Line(), method=method, penalty=penalty)).board.formula
    if r"\lambda" in formula or "shrink" in formula:
        assert "(0, w_1)" in formula or r"{shrink}_{j \geq 1}" in formula
