import re

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

from core.data.sine import Sine
from tests.gui.lab import scene_of
from tests.gui.tabs.reading import columns_of

VIEW = "dataset.bias-variance"
FITS, PARTS, SUM = range(3)


def printed(card):
    text = "".join(getattr(it, "text", it) for it in card.body.paragraphs[0])
    return [float(it.replace(",", "")) for it in re.findall(r"[\d,]+\.\d+", text)]


@pytest.mark.parametrize(
    ("degree", "lam", "standardise"),
    [(1, 0, False), (6, 0, False), (9, 0.01, False), (9, 0.1, True)],
)
def test_the_parts_are_those_of_many_simulated_samples(solved, degree, lam, standardise):
    random, x, new = np.random.RandomState(0), np.linspace(0, 1, 10), (np.arange(200) + 0.5) / 200
    X, X_new = (it[:, None] ** np.arange(1, degree + 1) for it in (x, new))
    scaler = StandardScaler(with_std=standardise).fit(X)
    T, fresh = (
        np.sin(2 * np.pi * it)[:, None] + random.normal(0, 0.2, (len(it), 4000)) for it in (x, new)
    )
    Y = Ridge(lam, solver="svd").fit(scaler.transform(X), T).predict(scaler.transform(X_new))
    bias = np.mean((Y.mean(axis=1) - np.sin(2 * np.pi * new)) ** 2)
    expected = bias, Y.var(axis=1).mean(), 0.04, np.mean((Y - fresh) ** 2)
    edit = {"data.standardise": standardise, "ridge": bool(lam), "lam": lam or 1}
    cards = solved(scene_of(VIEW, Sine(degree=degree), **edit)).board.cards
    assert printed(cards[SUM]) == pytest.approx(expected, rel=0.03, abs=2e-4)


def test_the_sum_holds_as_printed_at_every_degree(solved):
    for degree in range(16):
        cards = solved(scene_of(VIEW, Sine(degree=degree, noise=0.27))).board.cards
        *terms, total = printed(cards[SUM])
        assert f"{sum(terms):.4f}" == f"{total:.4f}"
        assert columns_of(cards[PARTS])["test error"][degree] == pytest.approx(total, abs=5e-5)


def test_the_line_drags_the_degree_and_then_lambda(lab):
    lab.show(VIEW, Sine())
    lab.drag(PARTS, (9, 0.2), (5, 0.2), (3.1, 0.2))
    assert lab.session.scene.data.source.degree == 3
    bias, variance, *_ = printed(lab.cards[SUM])
    lab.tick("ridge")
    lab.drag(PARTS, (0.01, 0.2), (0.1, 0.2), (1, 0.2))
    assert lab.settings.lam == pytest.approx(1, rel=0.2)
    assert printed(lab.cards[SUM])[0] > bias and printed(lab.cards[SUM])[1] < variance
