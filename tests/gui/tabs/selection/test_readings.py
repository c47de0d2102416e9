"""Readings are the numbers that the cards show, and name only parts that the cards have."""

import pytest

from core.data.shipped import Wine
from gui.spec.context import Context, Pending
from gui.tabs import VIEWS
from gui.worker.jobs import Jobs
from tests.gui.lab import scene_of

JOBS = Jobs()
VARIANTS = {
    "filter": [{}, {"leak": True}],
    "folds": [{"step": 3}, {"step": 7}],
    "greedy": [{}, {"method": "forward"}],
    "exhaustive": [{}],
    "compare": [{"own": (1, 10)}],
}


def value(scene, name):
    while True:
        JOBS.begin_scene(restart=False)
        try:
            found = VIEWS[scene.view].readings[name].value(Context(scene, JOBS, started=True))
            if not JOBS.running:
                return found
        except Pending:
            pass
        while JOBS.running:
            JOBS.advance(0.01)


def text(scene, name):
    return VIEWS[scene.view].readings[name].text(value(scene, name))


@pytest.mark.parametrize("view", VARIANTS)
def test_every_reading_has_a_value_and_is_shown_by_real_parts(solved, view):
    scenes, parts = [scene_of(f"selection.{view}", Wine(), **it) for it in VARIANTS[view]], set()
    for card in (card for scene in scenes for card in solved(scene).board.cards):
        assert card.key
        parts |= {card.key, *(f"{card.key}/{it.key}" for it in getattr(card.body, "marks", ()))}
    for name, reading in VIEWS[scenes[0].view].readings.items():
        assert set(reading.shown_by) <= parts, name
        assert text(scenes[0], name) != "–" or name in ("criterion", "test_accuracy"), name


def test_the_filter_reads_as_its_cards_do(solved):
    scene = scene_of("selection.filter", Wine(), threshold=0.3)
    bars, errors, _ = solved(scene).board.cards
    assert bars.subtitle == f"{text(scene, 'kept')} of 11 kept"
    kinds = "train", "validation", "test"
    assert errors.subtitle == " · ".join(f"{it} {text(scene, f'{it}_error')}" for it in kinds)
    assert text(scene, "strongest") == "alcohol"


def test_the_next_candidate_is_the_one_that_the_next_step_takes():
    scene = scene_of("selection.greedy", Wine(), method="forward", step=1)
    assert text(scene, "next_candidate") == "volatile acidity"
    assert text(scene.edited({"step": 2}), "subset") == "volatile acidity, alcohol"
