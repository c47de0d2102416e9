"""Format 2 as the manual describes it, and the migration from format 1."""

import json
import re
from pathlib import Path

import pytest
from msgspec import structs

from core.messages import InputError
from core.work import finish
from gui.lessons.lesson import with_distinct_ids
from gui.lessons.lesson_file import opening
from gui.lessons.question import Condition
from gui.spec.markup import plain, problems
from gui.spec.picture import Picture, Zoom
from tests.gui.scenes.test_lesson_file import read, text_of

HERE = Path(__file__).parent
MANUAL = (HERE.parents[2] / "docs" / "lesson-format.md").read_text("utf-8")
EXAMPLE, *QUESTIONS = map(json.loads, re.findall(r"```json\n(.*?)```", MANUAL, re.DOTALL))
STEPPING = {"title": {"en": "Steps"}, "view": "race.step", "data": {"source": {"name": "line"}}}
STEPPING["settings"] = {"step": 0}


def lesson_of(*pages, format=2, **fields):
    return read(json.dumps({"format": format, "pages": pages, **fields}).encode())


def holds(new, old):
    """Whether all that was stored is stored again. Later settings may stand beside it."""
    if isinstance(old, dict):
        return all(holds(new[name], it) for name, it in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_the_sample_of_format_1_opens_whole(solved):
    path = HERE / "format-1.lesson"
    lesson, stored = finish(opening(path)), json.loads(path.read_bytes())
    again = json.loads(text_of(lesson))
    assert again["tables"] == stored["tables"]
    for page, new, old in zip(lesson.pages, again["pages"], stored["pages"], strict=True):
        assert all(new[name] == old[name] for name in ("chapter", "title", "view", "answer"))
        assert new["data"] == old["data"] | {"classify": False}
        assert holds(new["settings"], old["settings"])
        assert {code: plain(text) for code, text in new["caption"].items()} == old["caption"]
        assert [it["set"] for it in new["moves"][bool(old["clicks"]) :]] == old["moves"]
        steps = [
            page.slide(click).scene.step - page.scene.step for click in range(old["clicks"] + 1)
        ]
        assert steps == [click * old["stride"] for click in range(old["clicks"] + 1)]
        assert page.picture == Picture()
    assert read(text_of(lesson)) == lesson
    assert solved(lesson.pages[-1].scene).split.names == ("面積", "築年数", "駅距離(km)")


def test_the_sample_of_format_2_opens_whole():
    path = HERE / "format-2.lesson"
    assert holds(json.loads(text_of(finish(opening(path)))), json.loads(path.read_bytes()))


def test_format_1_keeps_its_plain_words_its_loss_and_its_clicks():
    words = "From $5 to $6, *not* {lam}\n- a\\b\n2. [x](#y)"
    old = {"caption": {"en": words}, "clicks": 2, "stride": 3, "moves": [{"eta": 0.2}]}
    page = lesson_of(STEPPING | old, format=1).pages[0]
    assert (plain(page.caption.en), problems(page.caption.en)) == (words, [])
    scenes = [page.slide(click).scene for click in range(page.clicks + 1)]
    assert [it.step for it in scenes] == [0, 3, 6, 6]
    assert [it.settings.eta == 0.2 for it in scenes] == [False, False, False, True]
    assert not any(it.data.classify for it in scenes)
    assert lesson_of(STEPPING).pages[0].scene.data.classify


def test_the_manuals_example_means_what_it_says():
    lesson = lesson_of(*EXAMPLE["pages"])
    words, corner = lesson.pages
    assert words.scene is None and problems(words.slide(1).notes) == []
    assert words.slide(1).notes.startswith(words.notes.en + "\n\n$$")
    first, touched, zoomed, both = map(corner.slide, range(4))
    assert first.picture.hidden - touched.picture.hidden == {"lasso/solution"}
    assert zoomed.caption == touched.caption != first.caption
    assert zoomed.picture.zooms == {("lasso", Zoom((-1, 1.5), (-0.5, 2)))}
    assert both.picture == Picture({"lasso", "ridge"}, touched.picture.hidden, formula=False)
    assert both.scene.settings.bound == 1
    assert read(text_of(lesson)) == lesson


def test_the_manuals_questions_survive_saving_and_copying():
    lesson = lesson_of(*(EXAMPLE["pages"][1] | {"question": it} for it in QUESTIONS))
    assert len({type(it) for it in lesson.questions}) == 5
    assert read(text_of(lesson)) == lesson
    choice = lesson.questions[0]
    assert [choice.right_option({"lasso_zeros": it}) for it in (0, 1, 2)] == [0, 1, 2]
    doubled = structs.replace(lesson, pages=tuple(with_distinct_ids(lesson.pages * 2)))
    assert read(text_of(doubled)).questions[:5] == lesson.questions


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        (("a", "<", "b"), True),
        (("a", ">=", 2), False),
        (("a", "=", 1.04, 0.05), True),
        (("a", "!=", 1), False),
        (("name", "is", "b"), True),
        (("name", "<", 1), False),
        (("missing", "!=", 1), False),
    ],
)
def test_conditions(condition, holds):
    assert Condition(*condition).holds({"a": 1, "b": 2.0, "name": "b"}) is holds


def test_routes_name_chapters_in_either_language():
    pages = [{"title": {}, "chapter": {"en": en, "ja": ja}} for en, ja in ("Aあ", "Bい", "Cう")]
    route = {"title": {"en": "Short"}, "chapters": ["う", "A", "gone"], "optional": ["B"]}
    lesson = lesson_of(*pages, routes=[route], id="week-4", homework=True)
    lesson = read(text_of(lesson))
    assert lesson.pages_of(lesson.routes[0]) == [0, 2]
    assert lesson.pages_of(lesson.routes[0], optional=True) == [0, 1, 2]
    assert (lesson.identity, lesson.homework) == ("week-4", True)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"controls": ["a", "b", "c", "d"]}, "<= 3"),
        ({"notes": {"ja": "あ" * 20_001}}, "at most 20,000 characters"),
        ({"view": None}, "needs both"),
        ({"moves": [{"eta": 0.1}]}, "no field called “eta”"),
        ({"question": QUESTIONS[0]}, "Scene 2 .* has the id “corner-zeros”"),
    ],
)
def test_a_mistyped_page_is_refused_with_the_cause(fields, cause):
    with pytest.raises(InputError, match=cause):
        lesson_of(STEPPING | fields, STEPPING | fields)
