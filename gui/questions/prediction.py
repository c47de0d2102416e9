"""A prediction on a plot: the gesture that places it, its mark, and the truth beside it."""

from dataclasses import replace

from gui.language import tr
from gui.lessons.asking import truth_marks, with_marks
from gui.questions.attempt import Attempt
from gui.spec.cards import Board, Card, Plot
from gui.spec.marks import Label, Line, Mark, Pointer, Points
from gui.spec.readings import Place
from gui.spec.scene import Edit
from gui.stage.controller import GUESS


def with_prediction(board: Board, card_key: str, attempt: Attempt) -> Board:
    guess = attempt.response.place
    truth = attempt.key.place if attempt.key and attempt.revealed else None
    marks: list[Mark] = []
    if guess and truth:
        marks.append(Line([guess[0], truth.x], [guess[1], truth.y], width=1.5, dash="dotted"))
    if truth:
        marks += truth_marks(truth)
    if guess:
        name = tr("our prediction") if attempt.for_room else tr("your prediction")
        marks.append(Points([guess[0]], [guess[1]], 13, "diamond", color="pink", name=name))
        marks.append(Label(name, *guess, "below", color="pink"))

    def placeable(card: Card) -> Card:
        if card.key != card_key or not isinstance(card.body, Plot):
            return card
        return replace(card, body=replace(card.body, click=_placing, drag=_placing))

    board = with_marks(board, card_key, marks)
    return board if attempt.revealed else board.with_cards(placeable)


def _placing(at: Pointer) -> Edit:
    return {GUESS: Place(at.x, at.y)}
