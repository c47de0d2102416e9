"""The middle of the window: the view's buttons and formula, its cards, and the play bar."""

from PySide6.QtCore import QEvent, QRectF, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QProgressBar, QSizePolicy, QVBoxLayout, QWidget

from gui.language import tr
from gui.plots.formula import paint_formula
from gui.plots.painter import Painter
from gui.spec.cards import Board
from gui.spec.controls import START
from gui.stage.card_deck import CardDeck
from gui.tabs import tab_of
from gui.theme import Theme
from gui.widgets.basics import PushButton, fill, label, row
from gui.widgets.play_bar import PlayBar
from gui.widgets.switch import Switch
from gui.worker.screen import Screen


class FormulaWidget(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.latex, self.theme = "", Theme()

    def show_formula(self, latex: str) -> None:
        if latex != self.latex:
            self.latex = latex
            self.setAccessibleDescription(latex)
            self.update()

    def paintEvent(self, event: QEvent) -> None:
        zoom = self.theme.zoom
        with QPainter(self) as painter:
            painter.scale(zoom, zoom)
            rect = QRectF(8, 0, self.width() / zoom - 10, self.height() / zoom)
            paint_formula(Painter(painter, self.theme), self.latex, rect)


class Status(QWidget):
    """The progress of long work, with a button to cancel it or run it again."""

    cancelled = Signal()
    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._bar, self._stopped = (
            QProgressBar(textVisible=False, maximum=1000),
            label(role="error"),
        )
        self._bar.setFixedWidth(90)
        self.button = PushButton()
        self.button.clicked.connect(self._clicked)
        self.setLayout(row(self._bar, self._stopped, self.button))
        self.hide()

    def show_progress(self, progress: float | None) -> None:
        self._bar.setValue(round(1000 * (progress or 0)))
        self.button.say(tr("Cancel"), tr("Stop this work (Esc)."))
        self._show(running=True)

    def show_stopped(self) -> None:
        self._stopped.setText(tr("Cancelled: unfinished"))
        self.button.say(tr("Run again"), tr("Start the cancelled work again."))
        self._show(running=False)

    def _show(self, *, running: bool) -> None:
        self._bar.setVisible(running)
        self._stopped.setVisible(not running)
        self.show()

    def _clicked(self) -> None:
        if self._stopped.isHidden():
            self.cancelled.emit()
        else:
            self.edited.emit(START)


class Stage(QFrame):
    edited = Signal(object)
    dragging = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("stage")
        self.views, self.status, self._formula = Switch(), Status(), FormulaWidget()
        self.data_name = label(role="note")  # while the chooser is tucked away
        self.data_name.setIndent(6)
        self.deck, self.play_bar = CardDeck(), PlayBar()
        self._column = QVBoxLayout(self)
        fill(
            self._column,
            row(self.views, self.data_name, self.status, self._formula),
            self.deck,
            self.play_bar,
        )
        self._column.setStretchFactor(self.deck, 1)
        for widget in (self.views, self.status):
            widget.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.play_bar.hide()
        self.status.edited.connect(self.edited)
        for part in (self.deck, self.play_bar):
            part.edited.connect(self.edited)
            part.dragging.connect(self.dragging)

    def restyle(self, theme: Theme) -> None:
        px = theme.px
        self._column.setContentsMargins(px(12), px(5), px(12), px(8))
        self._column.setSpacing(px(5))
        self._formula.setFixedHeight(px(34))
        self._formula.theme = self.deck.theme = theme
        self._formula.update()
        self.play_bar.restyle()
        if self.deck.board:
            self.show_board(self.deck.board, afresh=False)

    def show_view(self, key: str) -> None:
        views = tab_of(key).views
        self.views.show_options([(it.key, tr(it.title), tr(it.question)) for it in views], key)

    def show_board(self, board: Board, *, afresh: bool) -> None:
        self._formula.show_formula(board.formula)
        self.play_bar.show_timeline(board.timeline)
        self._column.activate()
        self.deck.show_board(board, afresh=afresh)

    def show_waiting(self, *, elsewhere: bool) -> None:
        """`elsewhere` means that the cards belong to another view or other data."""
        self.deck.cover(opaque=elsewhere)
        if elsewhere:
            self._formula.show_formula("")

    def show_status(self, screen: Screen) -> None:
        if screen.running:
            self.status.show_progress(screen.progress)
        elif screen.stopped:
            self.status.show_stopped()
        else:
            self.status.hide()
