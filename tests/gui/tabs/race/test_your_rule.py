import pytest

import core
from core.data.generated import Line
from core.data.two_classes import TwoClasses
from core.messages import InputError
from core.work import finish
from gui.export.python import python_file
from gui.spec.cards import Notice, Text
from gui.tabs.race.entrant import Entrant
from gui.worker.jobs import Jobs
from tests.gui.lab import scene_of
from tests.gui.tabs.race.by_hand import check

RMSPROP = "b = 0.9\ns = b*s + (1 - b)*g^2\nd = -g/(sqrt(s) + 1e-8)\nw = w + eta*d/k"


def lines_of(cards):
    text = next(it.body for it in cards if isinstance(it.body, Text))
    return ["".join(getattr(it, "text", it) for it in line) for line in text.paragraphs]


def test_a_rule_is_typed_corrected_and_stepped(lab):
    lab.show("race.step", Line(), eta=0.05)
    lab.choose("method", "Your rule")
    box = lab.control("rule").box
    box.setPlainText("v = 0.9v + g\nw = w - eta*v")
    lab.settle()
    assert isinstance(lab.cards[0].body, Notice) and "Line 1" in lab.cards[0].body.text
    assert lab.control("rule").box is box and box.isVisible()
    box.setPlainText("v = 0.9*v + g\nw = w - eta*v")
    lab.settle()
    lab.type("eta", "0.05")
    lab.session.edit({"start": (0, 0), "step": 4})
    lab.settle()
    data = Line().load()
    run = core.optimize(data.X, data.y, "momentum", 0.05, 5)
    printed = lines_of(lab.cards)[-2].rpartition(" = ")[2].replace("−", "-").strip("()")
    weights = [float(it) for it in printed.split(", ")]
    assert weights == pytest.approx([run.intercept, *run.weights], abs=1e-3)


@pytest.mark.parametrize("step", [0, 7])
def test_its_arithmetic_holds_as_printed(solved, step):
    scene = scene_of("race.step", Line(), method="typed", rule=RMSPROP, step=step, batch=1)
    assert all(check(lines_of(solved(scene).board.cards), {})[-4:-1])


@pytest.mark.parametrize("rule", [RMSPROP, "v = eta/k\nw = w - v*g", "w = 1/0", "w = w", "oops"])
@pytest.mark.parametrize("view", ["race.step", "race.step-size", "race.race"])
def test_every_view_runs_it_or_says_why_not(solved, view, rule):
    entrants = {"entrants": (Entrant("gd"), Entrant("typed", rule=rule)), "chosen": 1}
    settings = entrants if view == "race.race" else {"method": "typed", "rule": rule}
    screen = solved(scene_of(view, Line(), **settings))
    assert rule in [getattr(it, "value", None) for it in screen.controls]
    assert isinstance(screen.board.cards[0].body, Notice) or rule != "oops"


@pytest.mark.parametrize("view", ["race.step", "race.step-size"])
def test_weights_too_large_to_square_are_drawn_without_overflow(solved, view):
    screen = solved(scene_of(view, TwoClasses(), method="typed", rule="w = 1e160"))
    assert not isinstance(screen.board.cards[0].body, Notice)


@pytest.mark.parametrize("view", ["race.step", "race.step-size"])
def test_a_mistyped_rule_has_no_script(view):
    with pytest.raises(InputError, match="No script: Line 1"):
        finish(python_file(scene_of(view, Line(), method="typed", rule="oops"), Jobs()))
