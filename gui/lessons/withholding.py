"""What a page keeps back until its question is answered."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from msgspec import structs

from gui.language import tr
from gui.lessons.lesson import Page
from gui.lessons.question import GoalQuestion, PlaceQuestion, SentencesQuestion
from gui.spec.cards import Card, Plot, Table
from gui.spec.controls import Control, Field, Note, Slider
from gui.spec.marks import HINT
from gui.spec.picture import Picture
from gui.spec.picturing import pictured
from gui.spec.readings import Reading
from gui.tabs import VIEWS
from gui.worker.screen import Screen

UNKNOWN = "?"  # stands for a reading that would give the answer away


def asked_click(page: Page) -> int:
    """The presses that come before the question."""
    return page.clicks_for(page.question.after) if page.question else 0


def revealing_click(page: Page) -> int:
    """The presses after which the picture shows what the question asked about."""
    moves = page.question.read_after if page.question else None
    return max(asked_click(page), page.clicks_for(moves or 0))


def is_prediction(page: Page) -> bool:
    """Whether working the controls would show the answer, so that they have to wait for it."""
    if not page.question or isinstance(page.question, GoalQuestion | SentencesQuestion):
        return False
    return bool(page.question.readings or page.moves[page.question.after :])


def plot_key(page: Page) -> str:
    """The card that a prediction is placed on, if the page asks for one."""
    if isinstance(page.question, PlaceQuestion):
        return next((it.card for it in _asked(page).values()), "")
    return ""


def withholding(page: Page, picture: Picture) -> Picture:
    """The picture without the parts that give the answer away."""
    if card := plot_key(page):
        picture = picture.revealing([card])
    keeps_subtitles = picture.subtitles and isinstance(page.question, GoalQuestion)
    return structs.replace(picture.hiding(_parts(page)), subtitles=keeps_subtitles)


def concealed(page: Page, screen: Screen) -> Screen:
    """Withhold what lies outside the picture: readings, controls, menus and the play bar."""
    if screen.whole:
        whole = pictured(screen.whole, withholding(page, Picture()))
        screen = replace(screen, whole=whole)
    if not is_prediction(page):
        return screen
    if screen.board:
        screen = replace(screen, board=replace(screen.board.with_cards(_bare), timeline=None))
    if screen.controls is not None:
        screen = replace(screen, controls=_waiting(page, screen))
    asked, read = (page.slide(it(page)).scene for it in (asked_click, revealing_click))
    if screen.scene == asked != read:  # the question is about numbers that are yet to come
        return screen
    secret = {name: UNKNOWN for name in screen.readings if _tells(page, name)}
    return replace(screen, readings={**screen.readings, **secret})


def _bare(card: Card) -> Card:
    """Nothing in it can be dragged, and its CSV is made from the marks on show."""
    body = card.body
    if isinstance(body, Plot):
        marks = [it.without_gestures() for it in body.marks if it.key != HINT]
        body = replace(body, marks=marks, drag=None, click=None)
    elif isinstance(body, Table):
        body = replace(body, click=None)
    return replace(card, body=body, columns=None)


def _waiting(page: Page, screen: Screen) -> list[Control]:
    """The page's own controls, to be read and not worked, without any that holds the answer."""
    answers = [screen.readings.get(name) for name in _asked(page)]
    is_now = page.slide(revealing_click(page)).scene == screen.scene
    shown = [
        replace(it, snaps=()) if isinstance(it, Slider) else it
        for it in screen.controls or ()
        if isinstance(it, Field)
        and it.key in page.controls
        and not (is_now and it.value in answers)
    ]
    return [
        *(replace(it, enabled=False) for it in shown),
        Note(tr("The controls are fixed until this page's question is answered.")),
    ]


def _known(page: Page) -> Mapping[str, Reading[Any]]:
    return VIEWS[page.scene.view].readings if page.scene else {}


def _asked(page: Page) -> dict[str, Reading[Any]]:
    known, names = _known(page), page.question.readings if page.question else ()
    return {name: known[name] for name in names if name in known}


def _parts(page: Page) -> set[str]:
    shown_by = (part for it in _asked(page).values() for part in it.shown_by)
    own = page.question.hide if page.question else ()
    return {*own, *(shown_by if is_prediction(page) else ())} - {plot_key(page)}


def _tells(page: Page, name: str) -> bool:
    """A place and its coordinates are shown by the same parts, and give each other away."""
    asked, other = _asked(page), _known(page).get(name)
    return name in asked or any(
        other and it.shown_by and it.shown_by == other.shown_by and (it.card or other.card)
        for it in asked.values()
    )
