"""Nothing is off screen or clipped, on small screens, with large text and at 4K."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QComboBox,
    QDialog,
    QLabel,
    QScrollArea,
)

from core.data.shipped import Wine
from gui.tabs import VIEWS
from gui.widgets.basics import fill, label
from gui.widgets.dialogs import Dialog

# The room for the window in logical pixels, the size of text and the language.
SCREENS = {
    "1366x768 at 150%": (910, 440, 100, "en"),
    "1024x768, largest text": (1024, 700, 150, "ja"),
    "910x490, largest text": (910, 490, 150, "en"),
    "4K": (3840, 2160, 100, "ja"),
}


def fit(lab, width, height, text_size, language):
    lab.window.preferences.text_size, lab.window.preferences.language = text_size, language
    lab.window.resize(width, height)
    lab.window.appearance.apply()
    lab.settle()
    assert lab.window.size().toTuple() == (width, height)


@pytest.fixture
def cramped(lab):
    fit(lab, *SCREENS["910x490, largest text"])
    return lab


def clipped(window):
    """Buttons and labels that are squeezed or outside the window, unless they can be scrolled."""
    scrolled = {it for area in window.findChildren(QAbstractScrollArea) for it in [area.viewport()]}
    found = []
    for kind in (QAbstractButton, QLabel, QComboBox):
        for part in window.findChildren(kind):
            if not part.isVisible() or any(it.isAncestorOf(part) for it in scrolled):
                continue
            place = QRect(part.mapTo(part.window(), QPoint()), part.size())
            least = part.minimumSizeHint()
            is_squeezed = part.width() < least.width() - 8 or part.height() < least.height() - 6
            if not part.window().rect().contains(place) or (
                is_squeezed and kind is QAbstractButton
            ):
                found.append(part.accessibleName() or part.text())
    return found


def spoiled_cards(lab):
    """Headings and paragraphs that are cut, in every spread, and cards that no spread shows."""
    deck, found, seen = lab.window.stage.deck, [], set()
    buttons = deck.spreads.buttons if deck.spreads.isVisible() else []
    for button in [it for it in buttons if not it.isHidden()] or [None]:
        if button:
            button.click()
        lab.window.grab()
        for card in (it for it in deck.cards if it.isVisible()):
            seen.add(card)
            assert deck.rect().adjusted(0, 0, 1, 1).contains(card.geometry())
            found += [
                *card._heading.blemishes,
                *((card._text.isVisible() and card._text.blemishes) or ()),
            ]
    return found + [f"never shown: {it.card.title}" for it in deck.cards if it not in seen]


@pytest.mark.parametrize("screen", list(SCREENS)[:3])
def test_the_first_page_of_every_view_fits(lab, course, screen):
    fit(lab, *SCREENS[screen])
    views, faults = [page.scene and page.scene.view for page in course.pages], []
    for view in set(views) & set(VIEWS):
        lab.session.turn_to(views.index(view))
        lab.settle()
        faults += [f"{view}: {it}" for it in clipped(lab.window) + spoiled_cards(lab)]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("screen", SCREENS)
def test_every_dialog_fits(lab, screen):
    fit(lab, *SCREENS[screen])
    window, faults = lab.window, []
    by_key = {key: it.run for it in window.commands for key in it.keys}
    about = next(it.run for it in window.commands if it.role == "About")
    table = lambda: window.opener.take("a,t\n1,3\n2,5\n4,4\n0,1\n")  # noqa: E731
    for show in [*map(by_key.get, ["F1", "F2", "Ctrl+T", "Ctrl+E"]), about, table]:
        show()
        dialog = lab.dialog(QDialog)
        faults += [f"{dialog.windowTitle()}: {it}" for it in clipped(dialog)]
        if dialog.width() > window.width() or dialog.height() > window.height():
            faults.append(f"{dialog.windowTitle()}: {dialog.size()}")
        dialog.reject()
        lab.finish_work()
    assert not faults, "\n".join(faults)


def test_a_dialog_that_cannot_shrink_enough_scrolls(cramped):
    dialog = Dialog(cramped.window, "Long")
    close = dialog.button("Close", dialog.accept)
    fill(dialog.column, *(label(f"Line {number}") for number in range(80)), close)
    dialog.open()
    cramped.settle()
    area = dialog.findChild(QScrollArea)
    assert dialog.height() <= cramped.window.height() and close.visibleRegion().isEmpty()
    area.ensureWidgetVisible(close)
    assert not close.visibleRegion().isEmpty()
    dialog.reject()


def test_the_panel_folds_away_and_comes_back(cramped):
    panel = cramped.window.panel
    assert not panel.isVisible()
    cramped.keys("C")
    assert panel.isVisible() and not clipped(cramped.window)
    cramped.keys("C")
    fit(cramped, 1280, 720, 100, "en")
    assert panel.isVisible()


def test_tabs_and_views_fold_into_lists_that_still_switch(lab):
    fit(lab, 640, 400, 150, "en")
    lab.keys("C")
    lab.show("race.step", Wine())
    window = lab.window
    assert not clipped(window)
    lab.pick(window.top_bar.tabs.list, "Geometry")
    assert window.top_bar.tabs.list.isVisible() and lab.session.scene.view.startswith("geometry")
    lab.pick(window.stage.views.list, "Norms")
    assert window.stage.views.list.isVisible() and lab.session.scene.view == "geometry.norms"


def test_cards_take_turns_only_while_there_is_no_room(cramped):
    cramped.keys("C")
    cramped.show("race.step", Wine())
    deck = cramped.window.stage.deck
    assert deck.spreads.isVisible() and not all(it.isVisible() for it in deck.cards)
    fit(cramped, 1280, 720, 100, "en")
    assert not deck.spreads.isVisible() and all(it.isVisible() for it in deck.cards)
    assert {it.theme.zoom for it in deck.cards} == {1.0}


def test_two_plots_stack_between_a_question_and_the_notes(lab, page):
    lab.session.turn_to(lab.session.lesson.pages.index(page("Exercise: how the two paths differ")))
    lab.keys("N")
    ridge, lasso = lab.canvases
    assert ridge.isVisible() and lasso.isVisible()
    assert ridge.geometry().bottom() < lasso.y() and ridge.width() == lasso.width()
    lab.keys("N")
    assert ridge.y() == lasso.y()
