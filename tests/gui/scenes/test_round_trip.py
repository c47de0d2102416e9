"""Whatever is saved opens again, bit for bit."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array, issparse

from core.data.dataset import Dataset
from core.data.opened import hashing, opened
from core.messages import InputError
from core.work import finish
from gui.lessons.lesson import Bilingual, Lesson, Page
from gui.lessons.lesson_file import opening
from gui.lessons.recovery_copy import Origin, RecoveryCopy
from gui.lessons.session import State
from tests.gui.lab import scene_of
from tests.gui.scenes.test_lesson_file import VIEW, read, text_of

NEGATIVE_ZERO = Path(__file__).with_name("negative-zero.lesson")
EDGES = [-0.0, 0.0, -10.0, 5e-324, -5e-324, 1e15, 2.0**63, 2.0**64, 1e22, np.finfo(float).max]
FLOATS = st.floats(allow_nan=False, allow_infinity=False) | st.sampled_from(EDGES)
NAMES = st.text() | st.sampled_from(["-0,", "1.0,", "],", "]}", "\n}", "\r\n", "\ufeff", "\0", '"'])


@st.composite
def datasets(draw):
    rows, columns = draw(st.integers(1, 6)), draw(st.integers(1, 5))
    X, y = (draw(arrays(float, shape, elements=FLOATS)) for shape in ((rows, columns), rows))
    if draw(st.booleans()):  # with empty rows, and zeros that are stored
        stored = draw(arrays(bool, X.shape))
        X = csr_array((X[stored], stored.nonzero()), shape=X.shape)
    labels, texts = (draw(st.none() | st.tuples(*[NAMES] * rows)) for _ in range(2))
    return Dataset(X, y, draw(st.tuples(*[NAMES] * columns)), draw(NAMES), labels, texts)


def any_bits():
    numbers = np.frombuffer(np.random.RandomState(0).bytes(8 * 60_000))
    table = np.append(EDGES * 3, numbers[np.isfinite(numbers)])[:57_000].reshape(-1, 3)
    return Dataset(table[:, :2], table[:, 2], ("a", "b"), "t")


def lesson_of(dataset, name):
    scene = scene_of(VIEW, opened(name, finish(hashing(dataset))))
    return Lesson(Bilingual(name), (Page(scene, Bilingual(ja=name), Bilingual(name)),))


def bits(lesson):
    data = lesson.pages[0].scene.data.source.load()
    parts = (data.X.indptr, data.X.indices, data.X.data) if issparse(data.X) else (data.X,)
    numbers = [it.astype(float).tobytes() for it in (*parts, data.y)]
    return lesson, numbers, data.X.shape, data.column_names, data.row_labels, data.texts


@settings(max_examples=150)
@given(datasets(), NAMES)
@example(any_bits(), "")
def test_a_lesson_opens_bit_for_bit(tmp_path_factory, dataset, name):
    lesson, path = lesson_of(dataset, name), tmp_path_factory.getbasetemp() / "any.lesson"
    path.write_bytes(text_of(lesson))
    assert bits(finish(opening(path))) == bits(lesson)


@given(datasets(), NAMES)
@example(any_bits(), "")
def test_a_recovery_copy_opens_bit_for_bit(tmp_path_factory, dataset, name):
    lesson, home = lesson_of(dataset, name), tmp_path_factory.mktemp("recovery")
    state = State(lesson.pages[0].scene, lesson, 0)
    origin = Origin(f"{name}\udce9", 2**62 + 1, True, {"digest": True})
    copy = RecoveryCopy.fresh(home)
    finish(copy.writing(state, origin))
    copy.release()
    found = finish(RecoveryCopy.left_by_a_crash(home).reading())
    assert found == (state, origin)
    assert bits(found[0].lesson) == bits(lesson)


def test_a_released_lesson_with_negative_zeros_opens_whole():
    lesson = finish(opening(NEGATIVE_ZERO))
    X = lesson.pages[0].scene.data.source.load().X
    assert X.shape == (24, 3)
    assert list(np.signbit(X[X == 0])) == [True, False, True, True, False]
    assert bits(read(text_of(lesson))) == bits(lesson)


@pytest.mark.parametrize("new", [b"[0.32,0,", b"[0.32,-0.01,", b"[0.33,-0,"])
def test_an_altered_table_is_still_refused(new):
    with pytest.raises(InputError, match="changed or damaged"):
        read(NEGATIVE_ZERO.read_bytes().replace(b"[0.32,-0,", new))
