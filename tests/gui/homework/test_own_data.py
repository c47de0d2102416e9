import numpy as np
import pytest
from msgspec import structs

from core.data.generated import Line
from core.data.sample import sampled
from core.data.shipped import StateCrime, Wine
from core.data.sine import Sine
from core.work import finish
from gui.lessons.lesson import Bilingual, Move, Page
from gui.lessons.own_data import own_page, student_number
from gui.lessons.question import Condition, GoalQuestion
from gui.worker.jobs import Jobs
from gui.worker.screen import solve
from tests.gui.lab import scene_of


@pytest.mark.parametrize(
    "spellings",
    [
        ["b21-0042", "Ｂ２１－００４２", " B21 0042 ", "B21ー0042", "b21_0042", "B210042"],
        ["0012345", "12345", "12345.0", "１２３４５", "'0012345", "12,345", "00-12345", "12345.00"],
    ],
)
def test_every_spelling_is_one_student(spellings):
    assert len(set(map(student_number, spellings))) == 1


def test_different_numbers_stay_different():
    numbers = ["12345", "123450", "B12345", "B012345", "12345B", "0", "12.345.000"]
    assert len(set(map(student_number, numbers))) == len(numbers)


PLACED = Sine(degree=1, placed=((0.0, 0.2), (0.4, 1.0), (0.9, -0.7)))
PAGES = {
    "a split": (scene_of("dataset.least-squares", Wine()), "train_error"),
    "no test rows": (
        scene_of("dataset.least-squares", StateCrime(), **{"data.test_share": 0}),
        "train_error",
    ),
    "all rows": (scene_of("dataset.table", Wine()), "r"),
    "all draws": (scene_of("dataset.bias-variance", Sine(degree=3)), "variance"),
    "drawn": (scene_of("race.step", Line()), "next-up"),
    "placed by hand": (scene_of("dataset.curve-fitting", PLACED), "loss"),
    "an ellipse": (scene_of("geometry.penalty", Line()), "ridge_first"),
    "a vector": (scene_of("geometry.norms", Line()), "l2_norm"),
    "one weight": (scene_of("geometry.priors", Line()), "gaussian_mode"),
    "a kink": (scene_of("geometry.kinks", Line()), "lasso"),
}


@pytest.mark.parametrize("kind", PAGES)
def test_each_student_has_their_own_answer(kind):
    scene, reading = PAGES[kind]
    scenes = [own_page(Page(scene, Bilingual()), f"B10{n}").scene for n in range(4)]
    values = {finish(solve(it, Jobs(), readings=[reading])).readings[reading] for it in scenes}
    assert len(values) == 4
    assert {it.data.test_share for it in scenes} == {scene.data.test_share}


def test_no_two_of_a_class_share_a_seed():
    page = Page(scene_of("race.step", Line()), Bilingual())
    draws = {own_page(page, f"2027{n:04}").scene.data.source.draw for n in range(500)}
    assert len(draws) == 500


def test_a_move_changes_only_what_the_teacher_changed():
    scene = scene_of("paths.paths", Wine())
    moves = Move(scene.edited({"lam": 3.0})), Move(scene.edited({"data.seed": 7}))
    own = own_page(Page(scene, Bilingual(), moves=moves), "B1")
    assert own.moves[0].scene == own.scene.edited({"lam": 3.0})
    assert own.moves[1].scene.data.seed not in (7, own.scene.data.seed)


def test_an_answer_that_the_teacher_typed_keeps_the_teachers_data(quiz):
    page = quiz.pages[1]
    fixed = structs.replace(page, question=structs.replace(page.question, reading="", value=1.3))
    assert own_page(fixed, "B1") == fixed and own_page(page, "B1") != page


def test_a_number_that_a_goal_holds_still_is_not_varied():
    goal = GoalQuestion(id="q", prompt=Bilingual("Keep z."), conditions=(Condition("z", "=", 2.5),))
    page = Page(scene_of("geometry.kinks", Line(), z=2.5), Bilingual(), question=goal)
    assert own_page(page, "B1").scene.settings.z == 2.5


def test_a_sample_keeps_rows_whole_and_in_order():
    whole = StateCrime().load()
    part = sampled(whole, 5)
    rows = [whole.row_labels.index(it) for it in part.row_labels]
    assert rows == sorted(rows) and len(rows) == len(whole.y) - len(whole.y) // 5
    assert np.array_equal(part.X, whole.X[rows]) and np.array_equal(part.y, whole.y[rows])
