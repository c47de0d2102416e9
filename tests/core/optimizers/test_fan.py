from itertools import combinations, product

import numpy as np
import pytest

from core.optimizers import optimize
from core.optimizers.fan import MOST_ARROWS, fan
from core.optimizers.inspection import inspecting
from core.work import finish


def fan_of(X, y, batch, **options):
    run = optimize(X, y, "sgd", 0.05, 4, "ridge", 2.0, batch_size=batch, **options)
    step = finish(inspecting(run, 3))
    return fan(run, step, (0, 2)), step


@pytest.mark.parametrize("shuffle", [False, True])
@pytest.mark.parametrize("batch", [1, 3, 8])
def test_the_arrows_are_steps_and_their_mean_is_gds(small, batch, shuffle):
    X, y = small[0][:8], small[1][:8]
    found, step = fan_of(X, y, batch, shuffle=shuffle)
    w, A = step.before.w, np.c_[np.ones(8), X]
    places = (w - 0.05 * (2 * (A @ w - y)[:, None] * A + 2 * 2 / 8 * np.r_[0, w[1:]]))[:, [0, 2]]
    assert found.ends == pytest.approx(places[found.rows].mean(axis=1))
    gd = optimize(X, y, "gd", 0.05, 1, "ridge", 2.0, start=w)
    assert found.ends.mean(axis=0) == pytest.approx([gd.intercept, gd.weights[1]])
    assert found.mean == pytest.approx([gd.intercept, gd.weights[1]])

    every = combinations(places, batch) if shuffle or batch == 8 else product(places, repeat=batch)
    assert found.spread == pytest.approx(np.sqrt(np.mean(list(every), axis=1).var(axis=0).sum()))


def test_many_rows_give_a_sample_of_the_arrows_around_the_exact_mean(wine):
    (one, step), (many, _) = (fan_of(wine.X, wine.y, batch) for batch in (1, 64))
    assert len(one.ends) == len(many.ends) == MOST_ARROWS
    assert one.mean == pytest.approx(step.all_rows_after.w[[0, 2]])
    scatter = np.sqrt(((many.ends - many.mean) ** 2).sum(axis=1).mean())
    assert scatter == pytest.approx(many.spread, rel=0.2)
