"""A lesson's words on the screen, with their formulas, lists and readings."""

import time
from collections.abc import Iterator, Mapping, Sequence

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.plots.markup_layout import LEADING, TextLine, laying_out
from gui.plots.painter import Painter
from gui.spec.markup import Words, plain
from gui.theme import Theme

SLICE = 0.015  # seconds of layout, after which the rest waits for the window's other work
AIR = 0.22  # of the size of the type
PATIENCE = 0.008  # for one formula, between looks at the clock


class MarkupView(QWidget):
    """It takes the height that its words need. Long ones appear a few lines at a time."""

    term_wanted = Signal(str)  # a click on a link to the glossary

    def __init__(self, type_size: int = 14) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setMouseTracking(True)
        self.theme, self.type_size = Theme(), type_size
        self.least_lines = 0  # room that it keeps, with fewer lines in its middle
        self.airy = False  # more room between lines, for a long read
        self.most_height = 100_000  # the rest is cut off
        self.lines: list[TextLine] = []
        self.words: Sequence[Words] = ()
        self._readings: Mapping[str, str] = {}
        self._laid_out: object = None
        self._coming: Iterator[TextLine | None] = iter(())
        self._later = QTimer(self, singleShot=True, interval=5)
        self._later.timeout.connect(self._go_on)

    @property
    def is_complete(self) -> bool:
        return not self._later.isActive()

    @property
    def text_height(self) -> float:
        return sum(line.height for line in self.lines)

    def show_words(self, words: Sequence[Words], readings: Mapping[str, str] | None = None) -> None:
        self.words, self._readings = words, readings or {}
        self.refresh()

    def refresh(self) -> None:
        """Call it after changing the theme or the size of the type."""
        width = self.width() / self.theme.zoom
        sizes = width, self.type_size, self.least_lines, self.most_height
        wanted = self.words, self._readings, self.theme, sizes
        if wanted != self._laid_out:
            self._laid_out, self.lines = wanted, []
            self.setAccessibleName(" ".join(plain(it.text, self._readings) for it in self.words))
            self._coming = laying_out(self.words, width, self.type_size, self._readings, PATIENCE)
            self._go_on()

    def _go_on(self) -> None:
        deadline = time.perf_counter() + SLICE
        self._later.stop()
        for line in self._coming:
            if line:
                line.space += AIR * line.size * (self.airy and bool(self.lines))
                self.lines.append(line)
            if time.perf_counter() > deadline:
                self._later.start()
                break
        least = self.least_lines * LEADING * self.type_size
        height = self.theme.px(min(max(self.text_height, least) + 2, self.most_height))
        self.setFixedHeight(height if self.is_complete else max(height, self.minimumHeight()))
        self.update()

    def _placed(self) -> Iterator[tuple[float, TextLine]]:
        top = max(self.height() / self.theme.zoom - self.text_height, 0) / 2 * self.is_complete
        for line in self.lines:
            yield top, line
            top += line.height

    def _term_at(self, at: QPointF) -> str:
        x, y = (at / self.theme.zoom).toTuple()
        return next((it.term_at(x) for top, it in self._placed() if 0 <= y - top < it.height), "")

    def resizeEvent(self, event: QEvent) -> None:
        self.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        zoom, wanted = self.theme.zoom, event.rect()
        with QPainter(self) as qt:
            qt.scale(zoom, zoom)
            painter = Painter(qt, self.theme)
            for top, line in self._placed():
                if wanted.top() / zoom - line.height <= top <= wanted.bottom() / zoom:
                    line.paint(painter, 0, top)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        linked = self._term_at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if linked else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if term := self._term_at(event.position()):
            self.term_wanted.emit(term)
        else:
            event.ignore()
