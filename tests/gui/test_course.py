"""What holds for every page. Each tab's tests check the claims of its own captions."""

from itertools import pairwise

import pytest
from PySide6.QtWidgets import QCheckBox, QPushButton, QScrollArea

from gui.language import tr
from gui.lessons.lesson_file import course
from gui.spec.cards import Notice
from gui.spec.markup import problems
from gui.tabs import VIEWS
from gui.widgets.control_strip import chosen
from tests.gui.lab import Lab

CHAPTERS = sorted({scene.view.partition(".")[0] for scene in course().scenes})


def squeezed(panel):
    """Controls whose words do not fit, and a panel that has to be scrolled."""
    parts = [it for kind in (QPushButton, QCheckBox) for it in panel.findChildren(kind)]
    faults = [
        it.text() for it in parts if it.isVisible() and it.width() < it.sizeHint().width() - 8
    ]
    if panel.findChild(QScrollArea).verticalScrollBar().maximum():
        faults.append("the panel scrolls")
    return faults


def test_every_view_has_a_scene_and_every_answer_an_exercise(course):
    assert {scene.view for scene in course.scenes} == set(VIEWS)
    asked = {page.answer for page in course.pages}
    assert {name for view in VIEWS.values() for name in view.answers} <= asked


def test_every_page_has_its_words_in_both_languages(course):
    for page in course.pages:
        assert page.title and (page.caption or page.notes)
        for part in (page, *page.moves):
            words = page.title, part.caption, part.task, part.notes
            assert all(it.en and it.ja for it in words if it), page.title
    assert len({page.title.en for page in course.pages}) == len(course.pages)


def test_every_move_of_the_clicker_changes_the_slide_and_can_be_drawn(course, solved):
    for page in course.pages:
        for before, after in pairwise(map(page.slide, range(page.clicks + 1))):
            assert after[:-1] != before[:-1], page.title
        assert not any(solved(scene).failure for scene in page.scenes[1:]), page.title


@pytest.mark.parametrize("tab", CHAPTERS)
def test_every_card_control_and_reading_that_a_page_names_is_there(course, solved, tab):
    for page in course.pages:
        if not (page.scene and page.scene.view.startswith(tab)):
            continue
        screens = [solved(scene) for scene in page.scenes]
        cards = [card for screen in screens for card in screen.whole.cards]
        parts = {card.key for card in cards}
        for card in cards:
            marks = (mark.key for mark in getattr(card.body, "marks", ()))
            parts |= {f"{card.key}/{it}" for it in ("title", "subtitle", *marks)}
        for picture in (it.picture for it in (page, *page.moves)):
            assert picture.cards | picture.highlighted | set(dict(picture.zooms)) <= parts, (
                page.title
            )
        controls = [it for screen in screens for it in screen.controls]
        assert all(chosen(controls, [key]) for key in page.controls), page.title
        asked = page.question.readings if page.question else ()
        assert set(asked) <= set(VIEWS[page.scene.view].readings), page.title


def test_no_words_are_mistyped(course):
    for page in course.pages:
        words = [it for part in (page, *page.moves) for it in (part.caption, part.task, part.notes)]
        if question := page.question:
            words += question.prompt, question.hint, question.explanation
            words += [it for o in getattr(question, "options", ()) for it in (o.text, o.reply)]
        readings = VIEWS[page.scene.view].readings if page.scene else ()
        for text in (text for it in words for text in (it.en, it.ja)):
            found = [(text[it.start : it.end], tr(it.message)) for it in problems(text, readings)]
            assert not found, page.title


def test_every_chapter_is_on_a_route_and_every_question_has_its_own_id(course):
    routed = {it for route in course.routes for it in (*route.chapters, *route.optional)}
    assert routed == set(course.chapters)
    assert len({it.id for it in course.questions}) == len(course.questions)


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("tab", CHAPTERS)
def test_every_page_fits_a_projector(qtbot, course, language, tab):
    lab, faults = Lab(course, language), []
    try:
        for number, page in enumerate(course.pages):
            if page.scene and page.scene.view.startswith(tab):
                lab.session.turn_to(number)
                lab.window.controller.refresh(started=True)
                lab.settle()
                found = lab.blemishes + squeezed(lab.window.panel)
                if lab.window.caption_bar.words.height() > 40:
                    found.append("the caption takes more than two lines")
                if any(isinstance(card.body, Notice) for card in lab.cards):
                    found.append("a card is a notice")
                faults += [f"{number + 1} {page.title}: {fault}" for fault in found]
                assert lab.window.size().toTuple() == (1280, 720)
    finally:
        lab.close()
    assert not faults, "\n".join(faults)
