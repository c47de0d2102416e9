"""Each puzzle makes its point on most draws, not only on the one that it opens with."""

import numpy as np
import pytest

from core.data.puzzles import Decoy, HiddenPair, ManyFeatures, PureNoise
from core.data.split import split
from core.selection import greedy_search
from core.selection.cost import refusal
from core.selection.task import ScoringRule, preparing_task
from core.studies.selection_methods import choosing, own_choice
from core.work import finish


def task_of(source):
    rows = split(source.load(), source.test_share, 0, source.standardise)
    return finish(preparing_task(rows, ScoringRule(), 60))


@pytest.mark.parametrize("draw", range(5))
def test_the_filter_misses_the_pair_that_exhaustive_search_finds(draw):
    task = task_of(HiddenPair(draw=draw))
    filtered, best = (finish(choosing(task, method, 2)) for method in ("filter", "exhaustive"))
    assert np.abs(task.r[:2]).max() < 0.2
    assert not {0, 1} & set(filtered.features)
    assert best.features == (0, 1)
    assert best.test < 0.7 * filtered.test


@pytest.mark.parametrize("draw", range(5))
def test_forward_search_takes_the_decoy_first_and_keeps_it(draw):
    task = task_of(Decoy(draw=draw))
    assert greedy_search(task.split.X, task.split.y).steps[0].candidate == 2
    forward, best = (finish(choosing(task, method, 2)) for method in ("forward", "exhaustive"))
    assert 2 in forward.features
    assert best.features == finish(choosing(task, "backward", 2)).features == (0, 1)
    assert best.test < forward.test / 2


def test_on_pure_noise_the_score_flatters_and_the_test_error_does_not():
    ratios = []
    for draw in range(10):
        task = task_of(PureNoise(draw=draw))
        best, nothing = finish(choosing(task, "exhaustive", 4)), own_choice(task, ())
        ratios.append((best.score / nothing.score, best.test / nothing.test))
    score, test = np.median(ratios, axis=0)
    assert score < 0.9
    assert test > 1.15


def test_twelve_of_24_can_be_searched_and_twelve_of_40_cannot():
    task = task_of(ManyFeatures())
    best = finish(choosing(task, "exhaustive", 12))
    assert best.models == 2_704_156
    assert best.features == tuple(task.split.dataset.true_weights.nonzero()[0])
    assert refusal(40, 12) is not None
