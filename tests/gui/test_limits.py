"""Each stated limit, at its value and just past it. Tables' are in tests/core/tables."""

import json

import numpy as np
import pytest

import core
from core.data.generated import Line
from core.data.sine import Sine
from core.messages import InputError
from core.selection.cost import refusal
from core.work import finish
from gui.homework.class_list import reading_class
from gui.lessons.lesson import Bilingual, Lesson, Page
from gui.lessons.lesson_file import lesson_text, opening, parsing
from gui.spec.cards import Notice
from gui.spec.markup import plain, problems
from tests.gui.lab import scene_of


def lesson_with(pages=(), **fields):
    return parsing(json.dumps({"format": 2, "pages": pages, **fields}).encode(), {})


def test_a_lesson_file(tmp_path):
    with (path := tmp_path / "huge.lesson").open("wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(InputError, match="200 MB"):
        next(opening(path))


@pytest.mark.parametrize(
    ("rows", "features", "limit"), [(1_000_001, 1, "1,000,000 rows"), (1251, 20_000, "25,000,000")]
)
def test_a_lessons_table(rows, features, limit):
    table = {"features": ["x"] * features, "target": "t", "rows": [0] * rows, "sparse": False}
    with pytest.raises(InputError, match=limit):
        next(lesson_with(tables={"a": table | {"row_labels": None, "texts": None}}))


def test_pages():
    page = {"title": {"en": "A"}}
    assert len(finish(lesson_with([page] * 1000)).pages) == 1000
    with pytest.raises(InputError, match="1000"):
        finish(lesson_with([page] * 1001))


def test_notes():
    def notes_of(text):
        return finish(lesson_with([{"title": {}, "notes": {"en": text}}])).pages[0].slide().notes

    assert plain(notes_of("😀" * 20_000)) == "😀" * 20_000
    with pytest.raises(InputError, match="20,000"):
        notes_of("a" * 20_001)


def test_a_formula():
    formula = "x" + r"+\mathbf{w}" * 90 + r"+\epsilon"
    assert len(formula) == 1000 and problems(f"${formula}$") == []
    assert "1,000" in str(problems(f"$x{formula}$")[0].message)


def test_subsets():
    assert refusal(29, None) is refusal(44_721, 2) is None  # 999,961,560 pairs
    assert refusal(44_722, 2)
    with pytest.raises(InputError, match="1,000,000,000"):
        core.best_subset(np.eye(40, 30), np.arange(40.0), None)


@pytest.mark.parametrize(("features", "most"), [(1000, 1_000_000), (1001, 10_000)])
def test_steps(features, most):
    X, y = np.random.RandomState(0).normal(size=(3, features)), np.arange(3.0)
    assert core.optimize(X, y, "gd", 1e6, most).diverged  # which ends it early
    with pytest.raises(InputError, match=f"to {most:,}, not"):
        core.optimize(X, y, "gd", 1e6, most + 1)


def test_a_class_list(tmp_path):
    def students(count):
        path = tmp_path / "class.csv"
        path.write_text("Student\n" + "".join(f"B{it:05}\n" for it in range(count)))
        return finish(reading_class(path)).students

    assert len(students(2000)) == 2000
    with pytest.raises(InputError, match="2,000"):
        students(2001)


@pytest.mark.parametrize(
    "text", ["#\n" * 10 + "w = w", "w = " + "1" * 197, "w = w\n" * 5000], ids=len
)
def test_a_rule_past_the_limit_says_so_and_its_lesson_can_still_be_saved(lab, text):
    lab.show("race.step", Line(), method="typed")
    lab.type("rule", text)
    body = lab.cards[0].body
    assert isinstance(body, Notice) and "10 lines of 200" in body.text
    lesson = Lesson(pages=(Page(lab.session.scene, Bilingual()),))
    assert finish(parsing(b"".join(finish(lesson_text(lesson))), {})) == lesson


def test_a_noise_of_minus_zero_is_no_noise(solved):
    screen = solved(scene_of("dataset.bias-variance", Sine(noise=-0.0), samples=3))
    assert not isinstance(screen.board.cards[0].body, Notice)
