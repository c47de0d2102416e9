import json
import random

import numpy as np
import pytest

from core import limits
from core.data.dataset import Dataset
from core.data.opened import hashing, opened
from core.data.words import bag_of_words
from core.messages import InputError
from core.work import finish
from gui.lessons.lesson import Bilingual, Lesson, Page
from gui.lessons.lesson_file import lesson_text, opening, parsing
from tests.gui.awkward import AWKWARD
from tests.gui.lab import scene_of

VIEW = "dataset.least-squares"


def text_of(lesson):
    return b"".join(finish(lesson_text(lesson)))


def lesson_on(*sources):
    pages = (Page(scene_of(VIEW, it), Bilingual("Mine", "自作")) for it in sources)
    return Lesson(Bilingual("Own data"), tuple(pages))


def read(text):
    return finish(parsing(text, {}))


def words_source():
    texts = ("good tea", "", "bad bad tea")
    X, words = bag_of_words(texts)
    return opened("tea.csv", finish(hashing(Dataset(X, np.arange(3.0), words, "t", texts=texts))))


def test_the_course_survives_saving(course):
    assert read(text_of(course)) == course


def test_opened_data_is_stored_once_and_to_the_last_bit():
    sources = AWKWARD["scales"], AWKWARD["long names"], AWKWARD["scales"], words_source()
    text = text_of(lesson_on(*sources))
    assert len(json.loads(text)["tables"]) == 3
    for source, page in zip(sources, read(text).pages, strict=True):
        before, after = source.load(), page.scene.data.source.load()
        assert after is not before
        assert (after.X != before.X).sum() == 0
        assert np.array_equal(after.y, before.y)
        assert (after.feature_names, after.texts) == (before.feature_names, before.texts)


def test_every_setting_is_stored_even_at_its_default(course):
    for page, stored in zip(course.pages, json.loads(text_of(course))["pages"], strict=True):
        assert not page.scene or tuple(stored["settings"]) == page.scene.settings.__struct_fields__


def test_a_file_saved_by_notepad_opens(tmp_path):
    lesson, path = lesson_on(AWKWARD["long names"]), tmp_path / "mine.lesson"
    path.write_bytes(b"\xef\xbb\xbf" + text_of(lesson).replace(b"\n", b"\r\n"))
    assert finish(opening(path)) == lesson


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"format": 2', b'"format": 3', "format 3, from a newer"),
        (b'"format": 2,', b'"format": 2', "at line 3"),
        (b'"format": 2,', b"", "the field “format” is missing"),
        (b'"test_share": 0.25', b'"test_share": 2', r"Scene 1 .*<= 0.9.*test_share"),
        (b'"seed"', b'"sead"', r"no field called “sead” \(in data\)"),
        (VIEW.encode(), b"dataset.nowhere", "no view called “dataset.nowhere”"),
        (b'"moves": []', b'"moves": [{"set": {"data.seed": -1}}]', ">= 0"),
        (b'"moves": []', b'"moves": [{"set": {"a.b": 1}}]', "no setting called “a.b”"),
        (b'"answer": ""', b'"answer": "why"', "no answer called “why”"),
        (b'"table": "', b'"table": "../../other', "has no table '../../other"),
        (b'"rows":[\n[', b'"rows":[\n[1,', "changed or damaged"),
        (b'"target":"t"', b'"target":"u"', "changed or damaged"),
    ],
)
def test_a_mistyped_file_is_refused_with_the_cause(old, new, cause):
    text = text_of(lesson_on(AWKWARD["one feature"]))
    assert old in text
    with pytest.raises(InputError, match=cause):
        read(text.replace(old, new, 1))


def test_a_lesson_too_large_to_open_is_not_saved(monkeypatch, tmp_path):
    lesson, path = lesson_on(AWKWARD["wide"]), tmp_path / "large.lesson"
    path.write_bytes(text_of(lesson))
    monkeypatch.setattr(limits, "FILE_BYTES", 5000)
    for work in (lesson_text(lesson), opening(path)):
        with pytest.raises(InputError, match="at most"):
            finish(work)


def test_a_mutated_file_opens_or_is_refused(tmp_path):
    text, dice = text_of(lesson_on(AWKWARD["three rows"], words_source())), random.Random(0)
    scraps = [
        b"",
        b"-",
        b"1e999",
        b"null",
        b"[",
        b"}",
        b'"',
        b"\xff",
        b"0.5",
        b"[" * 3000,
        b"99999999999",
    ]
    path, refused = tmp_path / "mutant.lesson", 0
    for _ in range(600):
        at = dice.randrange(len(text))
        path.write_bytes(
            text[:at] + dice.choice(scraps) + text[at + dice.choice([0, 1, 1, 4, 9999]) :]
        )
        try:
            finish(opening(path))
        except InputError:
            refused += 1
    assert 300 < refused < 600
