"""The cards on the stage: a canvas each, kept and reused from view to view."""

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from gui.language import tr
from gui.plots.canvas import Canvas
from gui.plots.ghosts import with_ghosts
from gui.plots.painter import CENTER, Font, Painter
from gui.spec.cards import Board, Card, Notice
from gui.stage.spreads import Spreads
from gui.theme import Theme
from gui.widgets.basics import ButtonRow, PushButton


class CardWidget(Canvas):
    """A canvas with its buttons."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.menu_button, self.whole_button = PushButton("quiet"), PushButton()
        self.offers = ButtonRow(self)
        self.menu_button.setParent(self)
        self.whole_button.setParent(self)
        self.menu_button.clicked.connect(self._ask_for_menu)
        self.whole_button.clicked.connect(self.reset_zoom)
        self.offers.edited.connect(self.edited)
        self.zoomed.connect(self._place_buttons)

    def show_card(self, card: Card, theme: Theme, *, afresh: bool) -> None:
        had_buttons = not (self.offers.isHidden() and self.whole_button.isHidden())
        is_new = afresh or not self.card
        super().show_card(card, theme, afresh=afresh)
        if is_new or had_buttons or isinstance(card.body, Notice) or self.is_zoomed:
            self._place_buttons()

    def resizeEvent(self, event: QEvent | None) -> None:
        super().resizeEvent(event)
        if event is not None and self.card:
            self._place_buttons()

    def _place_buttons(self) -> None:
        assert self.card
        px, body = self.theme.px, self.card.body
        self.menu_button.say("···", tr("Export, copy or maximise this card."))
        self.menu_button.setAccessibleName(tr("Card menu"))
        self.menu_button.setGeometry(self.width() - px(30), px(4), px(26), px(22))
        self.menu_button.setVisible(not isinstance(body, Notice))
        self.whole_button.setVisible(self.is_zoomed)
        self.whole_button.say(tr("Show all"), tr("Undo the zoom."))
        self.whole_button.adjustSize()
        self.whole_button.move(self.width() - self.whole_button.width() - px(14), px(34))
        self.offers.setVisible(isinstance(body, Notice))
        if isinstance(body, Notice):
            self.offers.show_buttons(body.buttons)
            self.offers.adjustSize()
            self.offers.move((self.width() - self.offers.width()) // 2, self.height() // 2 + px(4))

    def _ask_for_menu(self) -> None:
        self.menu_wanted.emit(self.menu_button.mapToGlobal(QPoint(0, self.menu_button.height())))


class Veil(QWidget):
    """Covers cards that no longer show the scene, until the new ones are ready."""

    def __init__(self, deck: "CardDeck") -> None:
        super().__init__(deck)
        self._deck = deck
        self.opaque = False
        self.hide()

    def paintEvent(self, event: QEvent) -> None:
        theme = self._deck.theme
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.color("desk", 1.0 if self.opaque else 0.75))
            middle = QRectF(self.rect()).center()
            kind = Font(theme.px(16), bold=True)
            Painter(painter, theme).text(
                tr("Working…"), middle.x(), middle.y(), kind, "muted", CENTER
            )


class CardDeck(QWidget):
    edited = Signal(object)
    dragging = Signal(bool)
    menu_wanted = Signal(int, object)  # which card, and where
    zoomed = Signal(str, object)  # a card's key, and its Zoom or None
    mark_clicked = Signal(str)  # as "card/mark"

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.theme = Theme()
        self.board: Board | None = None
        self.pinned: Board | None = None  # it shows as a ghost in each plot
        self.maximised: int | None = None  # 0 while the user has maximised the one card on show
        self.veil, self.spreads = Veil(self), Spreads(self)
        self.spreads.turned.connect(self.resizeEvent)
        self._widgets: list[CardWidget] = []

    @property
    def cards(self) -> list[CardWidget]:
        """A widget for each card of the board, in its order."""
        return self._widgets[: len(self.board.cards)] if self.board else []

    def show_board(self, board: Board, *, afresh: bool) -> None:
        self.board, cards = board, self.with_ghosts(board).cards
        while len(self._widgets) < len(cards):
            widget = CardWidget(self)
            widget.edited.connect(self.edited)
            widget.dragging.connect(self.dragging)
            widget.menu_wanted.connect(self._ask_for_menu)
            widget.zoomed.connect(self._tell_zoom)
            widget.plot.picked.connect(self._tell_click)
            self._widgets.append(widget)
        if afresh:
            self.spreads.start_afresh()
        for widget, card in zip(self._widgets, cards, strict=False):
            widget.show_card(card, self.spreads.theme, afresh=afresh)
        self.veil.hide()
        self.resizeEvent()

    def with_ghosts(self, board: Board) -> Board:
        return with_ghosts(board, self.pinned) if self.pinned else board

    def pin(self, board: Board | None) -> None:
        if board is not self.pinned:
            self.pinned = board
            if self.board and self.veil.isHidden():
                self.show_board(self.board, afresh=False)

    def cover(self, *, opaque: bool) -> None:
        self.veil.opaque = opaque
        self.veil.raise_()
        self.veil.show()
        self.veil.update()

    def resizeEvent(self, event: QEvent | None = None) -> None:
        self.veil.setGeometry(self.rect())
        if not self.board:
            return
        cards, rects = self.board.cards, self.spreads.place(self.board.layout, self.theme)
        for index, widget in enumerate(self._widgets):
            if rect := rects.get(cards[index]) if index < len(cards) else None:
                widget.setGeometry(rect)
                if widget.card and widget.theme != self.spreads.theme:
                    widget.show_card(widget.card, self.spreads.theme, afresh=False)
            widget.setVisible(bool(rect))

    def _tell_zoom(self, zoom: object) -> None:
        for widget in self.cards:
            if widget is self.sender() and widget.card:
                self.zoomed.emit(widget.card.key, zoom)

    def _tell_click(self, mark: str) -> None:
        for widget in self.cards:
            if widget.plot is self.sender() and widget.card:
                self.mark_clicked.emit(f"{widget.card.key}/{mark}")

    def _ask_for_menu(self, place: QPoint) -> None:
        index = next(i for i, widget in enumerate(self._widgets) if widget is self.sender())
        self.menu_wanted.emit(index, place)
