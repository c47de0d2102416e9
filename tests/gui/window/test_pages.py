"""Showing a page: its picture, words, controls and moves, through the real window."""

import time
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec import structs
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QScrollArea

from core.work import finish
from gui.lessons.lesson import Bilingual, Lesson, Move, Page
from gui.lessons.lesson_file import opening
from gui.lessons.showing import showing
from gui.spec.picture import Picture, Zoom
from gui.window.menus import card_menu
from gui.worker.jobs import Jobs
from tests.gui.lab import Lab
from tests.gui.scenes.test_lesson_file import read, text_of

SAMPLE = finish(opening(Path(__file__).parents[1] / "scenes" / "format-2.lesson"))
WORDS, CORNER, STEPS = SAMPLE.pages[:3]


@pytest.fixture
def lab(qtbot):
    lab = Lab(Lesson(pages=(WORDS, CORNER, STEPS, SAMPLE.pages[-2], WORDS)))
    yield lab
    lab.close()


def open_page(lab, index, click=0):
    lab.session.turn_to(index, click)
    lab.settle()


def keys_of(lab):
    return [it.card.key for it in lab.canvases if it.isVisible()]


def marks_of(card):
    return {mark.key for mark in card.body.marks}


def choose(lab, card, *texts):
    entries = card_menu(lab.window, card)
    for text in texts:
        entry = next(it for it in entries if it and it.text == text)
        entries = entry.entries() if hasattr(entry, "entries") else entry.run()
    lab.settle()


def test_moves_reveal_zoom_and_speak(lab):
    open_page(lab, 1)
    caption, dots = lab.window.caption_bar.words, lab.window.caption_bar.dots
    assert keys_of(lab) == ["lasso"] and "solution" not in marks_of(lab.cards[0])
    assert (lab.cards[0].subtitle, lab.screen.board.formula, dots.left) == ("", "", 3)
    lab.keys("PgDown")
    assert "solution" in marks_of(lab.cards[0]) and dots.left == 2
    assert "They touch at (0" in caption.accessibleName() and "1.3" in caption.accessibleName()
    lab.keys("PgDown")
    assert "1.3" not in caption.accessibleName()  # the corner is now at (0, 1)
    assert lab.canvases[0].plot.box.zoom == ((-1, 1.5), (-0.5, 2))
    lab.keys("PgDown")
    assert keys_of(lab) == ["ridge", "lasso"] and not any(it.is_zoomed for it in lab.canvases)


def test_paper_gets_the_same_page_through_one_call(lab):
    open_page(lab, 1, 2)
    shown = finish(showing(CORNER, 2, Jobs()))
    assert shown.readings == lab.window.controller.readings
    assert shown.screen.readings["lasso_solution"] == pytest.approx((0, 1))
    (card,) = shown.screen.board.cards
    assert marks_of(card) == marks_of(lab.cards[0]) and card.body.zoom == lab.cards[0].body.zoom


def test_one_click_opens_the_whole_view_and_one_goes_back(lab):
    open_page(lab, 1)
    assert [key for _, key in lab.window.panel.widgets] == ["bound"]
    lab.press("Whole view")
    assert keys_of(lab) == ["ridge", "lasso"] and len(lab.window.panel.widgets) > 4
    lab.press("‹ Back")
    assert lab.session.state.picture == CORNER.picture and keys_of(lab) == ["lasso"]


def test_a_hidden_part_stays_hidden_on_coming_back_from_another_view(lab):
    open_page(lab, 1)
    lab.keys("Ctrl+Tab")
    assert lab.session.state.picture == Picture()
    lab.keys("Ctrl+Shift+Tab")
    assert "solution" not in marks_of(lab.cards[0])


def test_its_controls_stay_in_reach_while_presenting(lab):
    open_page(lab, 2)
    lab.keys("F5")
    strip = lab.window.stage.strip
    assert [it.control.key for it in strip.widgets if it.isVisible()] == list(STEPS.controls)
    strip.widgets[0].track.moved.emit(0.125)
    lab.settle()
    assert "0.125" in lab.window.caption_bar.words.accessibleName()


def test_the_picture_on_screen_is_kept_exactly(lab):
    lab.session.load(Lesson(pages=(Page(STEPS.moves[0].scene, Bilingual()),)))
    lab.settle()
    choose(lab, 1, "Hide this card")
    choose(lab, 0, "Show", "Subtitle")
    choose(lab, 0, "Show", "optimum")
    data = keys_of(lab).index("data")
    line = next(it for it in lab.cards[data].body.marks if it.key == "before")
    lab.click(data, *(np.average(it, weights=(1, 2)) for it in (line.x, line.y)))
    assert lab.session.state.picture.highlighted in ({"data/before"}, {"data/after"})
    canvas, none = lab.canvases[0], Qt.KeyboardModifier.NoModifier
    at, turn = QPointF(canvas.rect().center()), QPoint(0, 360)
    phase = Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(
        at, canvas.mapToGlobal(at), QPoint(), turn, Qt.MouseButton.NoButton, none, phase, False
    )
    QApplication.sendEvent(canvas.viewport(), wheel)
    lab.settle()
    state, before = lab.session.state, lab.window.stage.deck.grab().toImage()
    assert canvas.is_zoomed and state.picture.hidden == {"weights/subtitle", "weights/optimum"}

    kept = Page(state.scene, Bilingual(), picture=state.picture)
    lab.session.load(read(text_of(Lesson(pages=(CORNER, kept)))))
    lab.settle()
    open_page(lab, 1)
    assert canvas.plot.box.zoom == tuple(structs.astuple(dict(state.picture.zooms)["weights"]))
    after = lab.window.stage.deck.grab().toImage()
    old, new = (np.frombuffer(it.constBits(), np.uint8).astype(int) for it in (before, after))
    assert (abs(old - new) > 128).mean() < 0.002  # one may be a draft, with rougher lines
    lab.press("Show all")
    assert not lab.session.state.picture.zooms and not canvas.is_zoomed


@pytest.mark.parametrize("ends", [(1, 1), (-1e308, 1e308), (5e-324, 0)])
def test_a_zoom_that_no_axis_can_have_is_ignored(lab, ends):
    picture = Picture().zoomed("lasso", Zoom(ends, ends))
    lab.session.load(Lesson(pages=(structs.replace(CORNER, picture=picture),)))
    lab.settle()
    ridge, lasso = (it.plot.frame.ranges for it in lab.canvases)
    assert np.allclose(ridge, lasso, atol=0.1)


def test_notes_open_beside_the_picture_and_a_page_can_be_text_alone(lab):
    stage = lab.window.stage
    assert stage.slide.isVisible() and not lab.window.panel.isVisible()
    lines = len(stage.slide.words.lines)
    lab.keys("PgDown")
    assert len(stage.slide.words.lines) == lines + 1
    lab.keys("PgDown")
    assert not stage.slide.isVisible() and not stage.notes.isVisible()
    lab.keys("N")
    assert stage.notes.x() > stage.deck.geometry().right()
    lab.type("bound", "0.75")
    assert "With the bound at 0.75" in stage.notes.words.accessibleName()


def test_a_slides_type_is_as_large_as_fits_and_no_move_changes_it(lab):
    slide = lab.window.stage.slide
    more = Move(None, notes=Bilingual("\n".join(["- An item"] * 12)))
    lab.session.load(Lesson(pages=(WORDS, Page(None, Bilingual("Long"), moves=(more,)))))
    sizes = []
    for _ in range(4):
        lab.settle()
        sizes.append(slide.words.type_size)
        assert slide.verticalScrollBar().maximum() == 0
        lab.keys("PgDown")
    assert sizes[0] == sizes[1] > sizes[2] == sizes[3] > 15


def test_the_longest_and_heaviest_notes_never_stall_the_window(lab):
    heavy = "$" + "x+" * 300 + "1$ "
    notes = (heavy + " ".join(f"w{n}" for n in range(4000)))[:20_000].strip()
    lab.session.load(Lesson(pages=(CORNER, Page(None, Bilingual(), notes=Bilingual(notes)))))
    lab.settle()
    began = time.thread_time()
    lab.session.turn_to(1)
    view = lab.window.stage.slide.words
    assert not view.is_complete and time.thread_time() - began < 0.5
    lab.settle()
    assert view.lines[-1].boxes[-1][1].text.split()[-1] == notes.split()[-1]


def test_the_panel_starts_at_its_top_on_each_page(lab):
    lab.session.load(Lesson(pages=tuple(Page(STEPS.scene, Bilingual(it)) for it in "ab")))
    lab.settle()
    lab.control("data.seed")
    bar = lab.window.panel.findChild(QScrollArea).verticalScrollBar()
    bar.setValue(bar.maximum())
    assert bar.value()
    lab.keys("PgDown")
    assert bar.value() == 0


def test_any_clicker_works(lab):
    open_page(lab, 1)
    lab.keys("Shift+F5")
    seen = []
    for key in ("Right", "Down", "Return", "Left", "Up", "Space", "B", "Right", ".", "."):
        lab.keys(key)
        seen.append(lab.session.state.click + 10 * lab.window.clicker.blank.isVisible())
    assert seen == [1, 2, 3, 2, 1, 2, 12, 2, 12, 2]
    open_page(lab, 2)
    for _ in range(3):
        lab.keys("Space")  # it steps where there is a play bar, and Page Down goes on from there
    assert (lab.settings.step, lab.session.state.click) == (3, 0)
    for expected in (3, 4, 6):  # the first press brings the move's words
        lab.keys("Right")
        assert lab.settings.step == expected


def test_going_back_from_the_end_shows_what_going_forward_showed(lab):
    def seen():
        state = lab.session.state
        return state.page, lab.session.slide, state.text_alone or state.scene, state.answer_shown

    lab.keys("F5")
    forward = [seen()]
    while lab.window.caption_bar.next.isEnabled():
        lab.keys("PgDown")
        forward.append(seen())
    assert any(it[-1] for it in forward)
    lab.window.clicker._trail.clear()  # as if the teacher had jumped here
    for expected in forward[-2::-1]:
        lab.keys("PgUp")
        assert seen() == expected


@settings(derandomize=True, max_examples=30, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    page=st.integers(0, 3),
    presenting=st.booleans(),
    acts=st.lists(st.sampled_from(["on", "on", "on", "back", "seed", "step", "whole"]), max_size=9),
    presses=st.integers(1, 6),
)
def test_page_up_undoes_page_down_whatever_came_before(lab, page, presenting, acts, presses):
    session, clicker = lab.session, lab.window.clicker
    session.turn_to(page)
    clicker.presenting = presenting
    doing = {
        "on": clicker.forward,
        "back": clicker.back,
        "seed": lambda: session.edit({"data.seed": session.scene.data.seed + 1}),
        "step": lab.window.stage.play_bar.forward,
        "whole": lab.window.pictures.toggle_whole_view,
    }
    for act in acts:
        doing[act]()
    states = [session.state]
    for _ in range(presses):
        clicker.forward()
        states += [session.state] * (session.state != states[-1])
    for expected in states[-2::-1]:
        clicker.back()
        assert session.state == expected
