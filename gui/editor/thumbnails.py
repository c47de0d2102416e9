"""Small pictures of pages, made only once they are looked at."""

import time
from collections import OrderedDict, deque
from functools import partial

from PySide6.QtCore import QObject, QRectF, QSizeF, QTimer, Signal
from PySide6.QtGui import QImage, QPainter

from core.work import Progress, Work, relay
from gui.editor.context import EditorContext
from gui.export.window_thread import on_window_thread
from gui.lessons.lesson import Bilingual, Page
from gui.lessons.showing import Shown, showing
from gui.plots.card import arrange, paint_border
from gui.plots.painter import Painter
from gui.plots.printing import print_card
from gui.spec.cards import Board, Card
from gui.theme import Theme
from gui.worker.jobs import Jobs

STAGE = QSizeF(820, 455)  # the room that the cards are laid out in
MOST_KEPT, MOST_WAITING = 400, 60
PATIENCE = 0.6, 8.0  # seconds for a first try and a last, so that a long search holds up no other


def painting(board: Board, width: float, dark: bool) -> Work[QImage]:
    """A card at a time, so that the window is never kept long."""
    scale, theme = width / STAGE.width(), Theme(dark)
    image = QImage((STAGE * scale).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(theme.color("desk"))

    def paint(card: Card, place: QRectF) -> None:
        with QPainter(image) as qt:
            qt.scale(scale, scale)
            painter = Painter(qt, theme)
            paint_border(painter, place)
            print_card(painter, card, place, None)

    for card, place in arrange(board.layout, QRectF(6, 6, STAGE.width() - 12, STAGE.height() - 12)):
        if not place.isEmpty():
            yield from relay(on_window_thread(paint, card, place))
    yield image


class Thumbnails(QObject):
    made = Signal()

    def __init__(self, context: EditorContext, width: float) -> None:
        super().__init__(context)
        self._context, self._width = context, width
        self._images: OrderedDict[Page, QImage | None] = OrderedDict()
        self._waiting: deque[Page] = deque(maxlen=MOST_WAITING)
        self._looked_at: list[Page] = []  # since the last one was begun
        self._slow: set[Page] = set()  # those that have had their first try
        self._busy = False
        self._soon = QTimer(self, singleShot=True, interval=10)
        self._soon.timeout.connect(self._begin)

    @property
    def is_idle(self) -> bool:
        return not (self._busy or self._soon.isActive())

    def of(self, page: Page) -> QImage | None:
        """None until it is made. Those that were asked for last are made first."""
        bare = Page(page.scene, Bilingual(), picture=page.picture)
        if bare in self._images:
            self._images.move_to_end(bare)
        elif page.scene:
            self._looked_at = [*self._looked_at[-MOST_WAITING:], bare]
            if self.is_idle:
                self._soon.start()
        return self._images.get(bare)

    def _begin(self) -> None:
        self._waiting.extend(reversed(self._looked_at))
        self._waiting = deque(
            sorted(self._waiting, key=lambda it: it not in self._slow), MOST_WAITING
        )
        self._looked_at = []
        while self._waiting:
            if (page := self._waiting.pop()) not in self._images:
                self._busy, keep = True, partial(self._keep, page)
                self._context.start(self, self._making(page), keep, partial(keep, None))
                return

    def _making(self, page: Page) -> Work[QImage | None]:
        deadline = time.perf_counter() + PATIENCE[page in self._slow]
        for shown in showing(page, 0, Jobs(self._context.cache)):
            if isinstance(shown, Shown) and shown.screen and shown.screen.board:
                yield from painting(shown.screen.board, self._width, self._context.theme.dark)
            elif time.perf_counter() > deadline:
                return
            else:
                yield Progress(0.0)

    def _keep(self, page: Page, image: QImage | None, _failure: str = "") -> None:
        if image or page in self._slow:
            self._images[page] = image
            self._slow.discard(page)
        else:
            self._waiting.appendleft(page)
            self._slow.add(page)
        self._busy = False
        if len(self._images) > MOST_KEPT:
            self._images.popitem(last=False)
        self._soon.start()
        self.made.emit()
