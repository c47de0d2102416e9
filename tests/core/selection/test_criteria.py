"""The criteria, against R 4 with leaps 3.1, where d is assets/data/diabetes.csv."""

from itertools import combinations

import numpy as np
import pytest

from core.data.shipped import Diabetes
from core.messages import InputError
from core.selection import best_subset, greedy_search

DATA = Diabetes().load()
X, Y = DATA.X, DATA.y

# summary(regsubsets(progression ~ ., d, nvmax = 10)), with columns counted from 0
# fmt: off
SUBSETS = [
    (2,), (2, 8), (2, 3, 8), (2, 3, 4, 8), (1, 2, 3, 6, 8), (1, 2, 3, 4, 5, 8),
    (1, 2, 3, 4, 5, 7, 8), (1, 2, 3, 4, 5, 7, 8, 9), tuple(range(1, 10)), tuple(range(10)),
]
LEAPS = {
    "rss": [1719581.811, 1416694.014, 1362708.694, 1331431.404, 1287881.155, 1271493.997,
            1267807.812, 1264714.58, 1264068.096, 1263985.786],
    "cp": [148.351341, 47.0711919, 30.66301573, 21.99793373, 9.147959008, 5.560186405,
           6.303253098, 7.248507792, 9.028066722, 11],
    "bic": [-174.1107789, -253.6592365, -264.7403305, -268.9121717, -277.5201261, -277.0889656,
            -272.2809179, -267.2693294, -261.4040142, -255.3414864],
    "adjusted-r2": [0.3424326779, 0.457022798, 0.4765213512, 0.4873659896, 0.5029966044,
                    0.5081925379, 0.5084884241, 0.5085552664, 0.5076694559, 0.5065592905],
}
# summary(regsubsets(progression ~ ., d[1:9, ], nvmax = 4)), whose cp is -Inf
WIDE_SUBSETS = [(6,), (2, 6), (0, 4, 7), (2, 5, 6, 7)]
WIDE = {
    "rss": [6817.962105, 2342.709951, 757.3417696, 222.021858],
    "bic": [-2.765333447, -10.18237919, -18.14839567, -26.99452024],
    "adjusted-r2": [0.4841813391, 0.7932203583, 0.9197837395, 0.9706048116],
}
# fmt: on


def as_leaps_prints(score, criterion, y):
    """leaps measures BIC from the error of the mean."""
    return score - len(y) * np.log(y.var()) if criterion == "bic" else score


@pytest.mark.parametrize("extra", [[], [X[:, 2], np.full(442, 0.1)]], ids=["plain", "copies"])
@pytest.mark.parametrize("criterion", LEAPS)
def test_the_best_of_each_size_is_that_of_leaps(criterion, extra):
    """On cbind(d, copy = d$bmi, flat = 0.1) leaps gives the same, but counts both in Cp's σ̂²."""
    found = best_subset(np.column_stack([X, *extra]), Y, None, criterion=criterion)
    best = [found.best_by_size[size] for size in range(1, 11)]
    assert [it.features for it in best] == SUBSETS
    scores = [as_leaps_prints(it.score, criterion, Y) for it in best]
    assert scores == pytest.approx(LEAPS[criterion], rel=1e-8)
    pick = np.argmax if criterion == "adjusted-r2" else np.argmin
    assert found.features == SUBSETS[pick(LEAPS[criterion])]


def test_stepwise_searches_are_those_of_r():
    # extractAIC(step(lm(progression ~ ., d)))
    backward = greedy_search(X, Y, "backward", criterion="aic")
    assert (backward.features, backward.score) == (SUBSETS[5], pytest.approx(3534.26182127))
    assert best_subset(X, Y, None, criterion="aic").score == pytest.approx(3534.26182127)
    # The same from lm(progression ~ 1, d), with direction = "forward" and k = log(442)
    forward = greedy_search(X, Y, "forward", criterion="bic")
    assert [step.candidate for step in forward.steps if step.accepted] == [2, 8, 3, 4, 1, 5]
    assert forward.score == pytest.approx(3562.90099044)
    # regsubsets(progression ~ ., d, method = "forward") misses the best five.
    five = greedy_search(X, Y, "forward", 5, criterion="cp")
    assert (five.features, five.score) == ((1, 2, 3, 4, 8), pytest.approx(16.98709816))


@pytest.mark.parametrize("criterion", WIDE)
def test_wide_data_agrees_with_leaps(criterion):
    found = [best_subset(X[:9], Y[:9], size, criterion=criterion) for size in range(1, 5)]
    assert [it.features for it in found] == WIDE_SUBSETS
    scores = [as_leaps_prints(it.score, criterion, Y[:9]) for it in found]
    assert scores == pytest.approx(WIDE[criterion], rel=1e-7)


def test_on_wide_data_a_subset_must_leave_a_residual():
    found = best_subset(X[:9], Y[:9], None, criterion="aic")
    assert max(found.best_by_size) == 7
    assert found.models == found.total == 1024 - 45 - 10 - 1
    with pytest.raises(InputError, match="at most 7 features, not 8"):
        best_subset(X[:9], Y[:9], 8, criterion="adjusted-r2")
    with pytest.raises(InputError, match="at most 7 features, not 10"):
        greedy_search(X[:9], Y[:9], "backward", criterion="bic")
    with pytest.raises(InputError, match="all 10 features, which fits these 9 rows exactly"):
        best_subset(X[:9], Y[:9], 2, criterion="cp")


def test_every_rss_agrees_with_a_refit(awkward):
    A, y = awkward
    A, y = A - A[0], y - y[0]  # so that a constant is exactly 0
    A, t = A - A.mean(axis=0), y - y.mean()
    tables = (A[:, list(subset)] for subset in combinations(range(7), 3))
    expected = [np.sum((t - it @ np.linalg.lstsq(it, t, rcond=1e-12)[0]) ** 2) for it in tables]
    found = best_subset(*awkward, 3, criterion="rss")
    np.testing.assert_allclose(np.sort(found.errors) * len(t), np.sort(expected), 1e-5, 1e-10)


@pytest.mark.parametrize("y", [X[:, 0] - X[:, 3], np.full(442, 0.1)], ids=["exact", "flat"])
@pytest.mark.parametrize("criterion", ["cp", "aic", "bic", "adjusted-r2"])
def test_a_target_without_noise_is_refused(criterion, y):
    with pytest.raises(InputError, match="fitted exactly"):
        best_subset(X, y, None, criterion=criterion)


def test_mistaken_arguments_are_named():
    with pytest.raises(InputError, match='"adjusted-r2"'):
        best_subset(X, Y, 2, criterion="r2")
    with pytest.raises(InputError, match="either folds or a criterion"):
        best_subset(X, Y, 2, 5, criterion="aic")
