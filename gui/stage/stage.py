"""The middle of the window: the view's buttons and formula, its cards, and the play bar."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QRectF, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QProgressBar, QSizePolicy, QVBoxLayout, QWidget

from gui.language import tr
from gui.lessons.session import Session
from gui.plots.formula import paint_formula
from gui.plots.painter import Painter
from gui.spec.cards import Board
from gui.spec.controls import START, Control
from gui.stage.card_deck import CardDeck
from gui.stage.notes import Sheet, TextSlide
from gui.tabs import tab_of
from gui.theme import Theme
from gui.widgets.basics import PushButton, fill, label, row
from gui.widgets.control_strip import ControlStrip
from gui.widgets.play_bar import PlayBar
from gui.widgets.switch import Switch
from gui.worker.screen import Screen

ROOM_FOR_FORMULA = 220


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
        self.whole, self.strip = PushButton(), ControlStrip()
        self.notes, self.slide = Sheet(17, 15), TextSlide(self)
        self.notes_open = False
        self.strip_wanted = False  # while the panel is tucked away
        self._column = QVBoxLayout(self)
        fill(
            self._column,
            row(self.views, self.data_name, self.status, self._formula, self.whole),
            middle := row(self.deck, self.notes),
            self.strip,
            self.play_bar,
        )
        self._column.setStretchFactor(middle, 1)
        middle.setStretchFactor(self.deck, 3)
        middle.setStretchFactor(self.notes, 2)
        for widget in (self.views, self.whole, self.status):
            widget.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        for part in (self.play_bar, self.whole, self.strip, self.notes, self.slide):
            part.hide()
        self.strip.done_typing.connect(self.deck.setFocus)
        self.status.edited.connect(self.edited)
        for source in (self.deck, self.play_bar, self.strip):
            source.edited.connect(self.edited)
            source.dragging.connect(self.dragging)

    def restyle(self, theme: Theme) -> None:
        px = theme.px
        self._column.setContentsMargins(px(12), px(5), px(12), px(8))
        self._column.setSpacing(px(5))
        self._formula.setFixedHeight(px(34))
        self._formula.theme = self.deck.theme = theme
        self._formula.update()
        self.play_bar.restyle()
        for part in (self.strip, self.notes, self.slide):
            part.restyle(theme)
        if self.deck.board:
            self.show_board(self.deck.board, afresh=False)

    def show_view(self, key: str) -> None:
        views = tab_of(key).views
        self.views.show_options([(it.key, tr(it.title), tr(it.question)) for it in views], key)

    def show_page(self, session: Session, readings: Mapping[str, str]) -> None:
        """Its notes, and the way to and from its whole view."""
        state, page, slide = session.state, session.page, session.slide
        has_notes = bool(page and page.has_notes)
        self.slide.setVisible(state.text_alone)
        self.notes.setVisible(self.notes_open and has_notes and not state.text_alone)
        if page and slide and state.text_alone:
            self.play_bar.show_timeline(None)
            self.slide.show_slide(page, slide, {})
        elif page and slide and not self.notes.isHidden():
            self.notes.show_slide(page, slide, readings)
        self.deck.maximised = 0 if state.maximised else None
        self.whole.setVisible(state.set_aside is not None or not state.picture.is_whole)
        if state.set_aside:
            self.whole.say(tr("‹ Back"), tr("Go back to the picture as it was (W)."))
        else:
            self.whole.say(tr("Whole view"), tr("Show all the cards and all their parts (W)."))

    def show_controls(self, controls: Sequence[Control]) -> None:
        self.strip.show_controls(controls if self.strip_wanted else [])
        self.strip.setVisible(bool(self.strip.widgets))

    def resizeEvent(self, event: QEvent) -> None:
        self.slide.setGeometry(self.rect())  # over the deck, which keeps the keyboard
        self.slide.raise_()
        self._fit_views()

    def _fit_views(self) -> None:
        """The view buttons fold into a list before they crowd the formula out."""
        others = (it for it in (self.data_name, self.whole) if not it.isHidden())
        room = self.width() - sum(it.sizeHint().width() for it in others)
        self.views.fit_into(room - self.deck.theme.px(ROOM_FOR_FORMULA))

    def show_board(self, board: Board, *, afresh: bool) -> None:
        self._formula.show_formula(board.formula)
        self._fit_views()
        self.play_bar.show_timeline(board.timeline if self.slide.isHidden() else None)
        self._column.activate()
        self.deck.show_board(board, afresh=afresh)

    def show_waiting(self, *, elsewhere: bool) -> None:
        """`elsewhere` means that the cards belong to another view or other data."""
        self.deck.cover(opaque=elsewhere)
        if elsewhere:
            self._formula.show_formula("")

    def show_status(self, screen: Screen) -> None:
        if screen.working:
            self.status.show_progress(screen.progress)
        elif screen.stopped:
            self.status.show_stopped()
        else:
            self.status.hide()
