import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from core.data.generated import Generated
from core.data.shipped import Diabetes, Wine
from tests.gui.lab import scene_of
from tests.gui.tabs.reading import columns_of, mark

VIEW = "dataset.least-squares"
WEIGHTS, PREDICTIONS, NOISE = range(3)


def errors(card):
    table = columns_of(card)
    squares = np.subtract(table["predicted"], table["actual"]) ** 2
    return {part: squares[np.equal(table["part"], part)].mean() for part in set(table["part"])}


def test_all_the_wine_gives_the_reference_weights_in_order(lab, reference):
    wine = reference["wine"]
    lab.show(VIEW, Wine())
    lab.type("data.test_share", "0")
    bars = mark(lab.cards[WEIGHTS], "estimate")
    expected = sorted(zip(wine["ols"], wine["features"], strict=True), reverse=True)
    assert list(bars.names) == [name for _, name in expected]
    np.testing.assert_allclose(bars.values, [weight for weight, _ in expected])
    assert (bars.texts[0], bars.texts[-1]) == ("0.294", "−0.194")
    assert errors(lab.cards[PREDICTIONS]) == pytest.approx({"train": wine["ols_mse"]}, rel=1e-12)
    assert lab.cards[PREDICTIONS].subtitle == "MSE: train 0.417 · no test rows"


def test_whole_targets_are_spread_but_stay_by_their_level(solved):
    card = solved(scene_of(VIEW, Wine())).board.cards[PREDICTIONS]
    x = np.append(mark(card, "train").x, mark(card, "test").x)
    assert list(x.round()) == columns_of(card)["actual"]
    assert len(set(x)) > 1000


def test_the_cursor_adds_noise_to_every_card(lab):
    lab.show(VIEW, Diabetes())
    before = errors(lab.cards[PREDICTIONS])
    lab.drag(NOISE, (0, 4000), (90, 4000), (180, 4000))
    count, after = lab.settings.noise_features, errors(lab.cards[PREDICTIONS])
    assert count == pytest.approx(180, abs=1)
    assert after["train"] < before["train"] and after["test"] > before["test"]
    for part in ("train", "test"):
        assert mark(lab.cards[NOISE], part).y[count] == pytest.approx(after[part])
    assert len(columns_of(lab.cards[WEIGHTS])["estimate"]) == 1 + 10 + count


def test_a_lesson_may_ask_for_more_noise_than_there_is_room_for(solved):
    cards = solved(scene_of(VIEW, Generated(20, 4), noise_features=200)).board.cards
    assert len(columns_of(cards[WEIGHTS])["estimate"]) < 15  # the training rows


@pytest.mark.parametrize("standardise", [True, False])
def test_without_noise_the_estimates_are_the_true_weights(solved, standardise):
    scene = scene_of(VIEW, Generated(noise=0), **{"data.standardise": standardise})
    card = solved(scene).board.cards[WEIGHTS]
    true = mark(card, "true weight").values
    assert np.count_nonzero(true) == 5
    np.testing.assert_allclose(mark(card, "estimate").values, true, atol=1e-9)


def test_r_squared_and_the_residuals_are_scikit_learns(lab):
    lab.show(VIEW, Diabetes())
    lab.tick("residuals")
    split, card = lab.screen.split, lab.cards[PREDICTIONS]
    model = LinearRegression().fit(split.X, split.y)
    train, test = model.score(split.X, split.y), model.score(split.X_test, split.y_test)
    assert card.note == f"R²: train {train:.3f} · test {test:.3f}"
    np.testing.assert_allclose(mark(card, "test").x, model.predict(split.X_test))
    np.testing.assert_allclose(mark(card, "test").y, model.predict(split.X_test) - split.y_test)
