"""What a teacher puts over the cards in class: a pinned picture, a pointer and a pen."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QCursor, QMouseEvent, QPainter, QPixmap, QPolygonF, QTransform
from PySide6.QtWidgets import QApplication, QWidget

from gui.language import tr
from gui.lessons.session import Session
from gui.plots.painter import Painter
from gui.stage.card_deck import CardDeck
from gui.theme import Theme

POINTER = 44  # pixels across
PEN = 3.5


class Ink(QWidget):
    """A clear sheet over the cards. Strokes are kept in shares of its size, and resize with it."""

    def __init__(self, deck: CardDeck) -> None:
        super().__init__(deck)
        self._deck = deck
        self.strokes: list[QPolygonF] = []
        self.setCursor(Qt.CursorShape.CrossCursor)
        deck.installEventFilter(self)
        self.take_the_mouse(False)

    @property
    def has_the_mouse(self) -> bool:
        return not self.testAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def take_the_mouse(self, wanted: bool) -> None:
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not wanted)
        self.cover()

    def erase(self) -> None:
        self.strokes = []
        self.cover()

    def cover(self) -> None:
        self.setVisible(self.has_the_mouse or bool(self.strokes))
        self.setGeometry(self._deck.rect())
        self.raise_()
        self.update()

    def eventFilter(self, deck: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.ChildPolished) and self.isVisible():
            self.cover()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.strokes.append(QPolygonF())
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.strokes and event.buttons() & Qt.MouseButton.LeftButton:
            at = event.position()
            self.strokes[-1].append(QPointF(at.x() / self.width(), at.y() / self.height()))
            self.update()

    def paintEvent(self, event: QEvent) -> None:
        theme, to_pixels = self._deck.theme, QTransform.fromScale(self.width(), self.height())
        with QPainter(self) as qt:
            painter = Painter(qt, theme)
            painter.use(painter.pen("red", PEN * theme.zoom))
            for stroke in map(to_pixels.map, self.strokes):
                qt.drawPoint(stroke.first())
                qt.drawPolyline(stroke)


class Marker(QObject):
    """All three last until the page is turned. The pointer alone stays on after that."""

    said = Signal(str)

    def __init__(self, session: Session, deck: CardDeck) -> None:
        super().__init__(deck)
        self._session, self._deck = session, deck
        self.ink = Ink(deck)
        self.pointing = False
        self._place = self._now
        session.changed.connect(self._follow)

    @property
    def in_use(self) -> bool:
        return self.pointing or self.ink.has_the_mouse

    def toggle_pin(self) -> None:
        deck = self._deck
        deck.pin(None if deck.pinned else deck.board)
        if deck.pinned:
            self.said.emit(tr("Pinned. Change anything to compare; G takes the pin out."))

    def toggle_pointer(self) -> None:
        self._take_up(pointer=not self.pointing, pen=False)

    def toggle_pen(self) -> None:
        self._take_up(pointer=False, pen=not self.ink.has_the_mouse)
        if self.ink.has_the_mouse:
            self.said.emit(tr("Draw on the cards. E erases, and Esc puts the pen down."))

    def put_down(self) -> None:
        self._take_up(pointer=False, pen=False)

    def _take_up(self, *, pointer: bool, pen: bool) -> None:
        if self.pointing:
            QApplication.restoreOverrideCursor()
        if pointer:
            QApplication.setOverrideCursor(
                _pointer(self._deck.theme, self._deck.devicePixelRatioF())
            )
        self.pointing = pointer
        self.ink.take_the_mouse(pen)

    @property
    def _now(self) -> tuple[int, str]:
        return self._session.state.page, self._session.scene.view

    def _follow(self) -> None:
        if self._place != self._now:
            self._place = self._now
            self._deck.pin(None)
            self.ink.erase()
            self.ink.take_the_mouse(False)


def _pointer(theme: Theme, pixel_ratio: float) -> QCursor:
    """A red spot with a halo, which the back row can follow. It still clicks and drags."""
    picture = QPixmap(round(POINTER * pixel_ratio), round(POINTER * pixel_ratio))
    picture.setDevicePixelRatio(pixel_ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as qt:
        for size, opacity in ((POINTER, 0.25), (POINTER / 3, 1.0)):
            corner = (POINTER - size) / 2
            Painter(qt, theme).fill(QRectF(corner, corner, size, size), "red", opacity, size / 2)
    return QCursor(picture)
