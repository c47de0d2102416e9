"""What the captions of the feature selection chapter claim."""

from math import comb

import numpy as np
import pytest

from gui.spec.marks import Line


@pytest.fixture
def cards(page, solved):
    return lambda title, **edit: solved(page(title).scene.edited(edit)).board.cards


def curves(card):
    return {mark.name: np.asarray(mark.y) for mark in card.body.marks if isinstance(mark, Line)}


def test_four_features_give_nearly_all_of_the_fall(cards):
    bars, errors, _ = cards("Keep what correlates")
    test = curves(errors)["test"]
    assert bars.subtitle == "4 of 11 kept"
    assert test[0] - test[4] > 0.9 * (test[0] - test.min())


def test_100_words_predict_almost_as_well_as_300(cards):
    bars, errors, _ = cards("12,000 words, or 100")
    error = curves(errors)
    assert bars.subtitle.startswith("100 of 12,000 kept")
    assert error["test"][100] < 1.03 * error["test"][300]
    assert error["train"][300] < 0.9 * error["train"][100]


def test_the_error_drops_only_once_both_of_the_pair_are_in(cards):
    bars, errors, _ = cards("A pair that the filter misses")
    names, test = [name for _, name in bars.body.y.ticks], curves(errors)["test"]
    both = 1 + max(names.index("★ x₁"), names.index("★ x₂"))
    assert set(names[:3]) == {"★ x₃", "★ x₄", "★ x₅"}
    assert np.abs(bars.columns()["r"][:2]).max() < 0.1
    assert test[both] < test[:both].min() / 5


def test_validation_follows_the_test_error_and_the_leak_makes_noise_look_useful(page, solved):
    *_, signal, noise = (
        curves(solved(it).board.cards[1]) for it in page("Cross-validation").scenes[1:]
    )
    assert signal["validation"].argmin() == 10
    assert signal["test"][10] < 1.05 * signal["test"].min()
    assert signal["validation"][10:61] == pytest.approx(signal["test"][10:61], rel=0.2)
    assert signal["leaky"][10] < 0.95 * signal["test"][10]
    assert noise["validation"].argmin() == noise["test"].argmin() == 0
    assert noise["leaky"][30] < 0.7 * noise["leaky"][0]


def test_the_best_of_2048_has_six_features(cards):
    sizes, spread, *_ = cards("Try every subset")
    assert curves(sizes)["search score"].argmin() == 6
    assert spread.note.startswith("2,048 scored")


def test_twelve_of_24_are_all_scored_and_twelve_of_40_are_refused(cards):
    assert cards("Too many subsets")[0].subtitle.startswith("2,704,156 scored")
    refusal = cards("Too many subsets", **{"data.source.features": 40})[1].body.text
    assert f"{comb(40, 12):,}" in refusal
    assert comb(40, 12) / 2_704_156 == pytest.approx(2000, rel=0.05)


def test_the_scan_fits_12_models_and_depends_on_the_order(cards):
    _, decision, _, orders = cards("One pass, in order", step=11)
    assert decision.subtitle == "finished · models fitted: 12"
    assert len(orders.body.marks[0].x) > 10


def test_forward_search_keeps_the_decoy_and_backward_search_does_not(cards):
    def subset(**edit):
        return cards("A decoy misleads forward search", **edit)[1].body.paragraphs[3]

    assert subset() == "x₃"
    assert subset(step=2) == "x₂, x₃"
    assert cards("Searching backwards", step=6)[1].body.paragraphs[3] == "x₁, x₂"


def test_the_winner_on_pure_noise_tests_worse_than_no_features(cards):
    sizes, spread, *_ = cards("Finding patterns in pure noise")
    error = curves(sizes)
    best = error["search score"].argmin()
    assert spread.note.startswith("1,048,576 scored")
    assert error["search score"][best] < 0.7 * error["search score"][0]
    assert error["test"][best] > 1.5 * error["test"][0]


def test_greedy_searches_find_the_best_subset_and_the_test_errors_are_close(cards):
    grid, table, _ = cards("Six ways to choose")
    chosen = grid.columns()
    rows = {name: [cell.value for cell in row] for name, *row in table.body.rows[:6]}
    for method in ("Forward", "Backward"):
        assert (chosen[method] == chosen["Exhaustive"]).all()
        assert rows[method][3] < 60
    tests = [row[2] for row in rows.values()]
    assert max(tests) < 1.02 * min(tests)
