"""A page's notes: beside its picture, or as the slide of a page that has none."""

import time
from collections.abc import Iterator, Mapping

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from gui.lessons.lesson import Page, Slide
from gui.plots.markup_layout import laying_out
from gui.spec.markup import Words, escaped
from gui.theme import Theme
from gui.widgets.basics import fill
from gui.widgets.markup_view import AIR, PATIENCE, SLICE, MarkupView

SLIDE_WIDTH = 940  # of its lines, at most
LARGEST, SMALLEST = 26, 15  # of a slide's type
NEVER_FITS = 3000  # characters, at any but the smallest size


class Sheet(QScrollArea):
    """A title and words on white, which scroll if they must."""

    def __init__(self, title_size: int, type_size: int) -> None:
        super().__init__(widgetResizable=True)
        self.setObjectName("sheet")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.title, self.words = MarkupView(title_size), MarkupView(type_size)
        self.words.airy = True
        self.theme = Theme()
        self._page: Page | None = None
        self._moves = 0
        self.setWidget(paper := QFrame())
        paper.setObjectName("paper")
        self._column = QVBoxLayout(paper)
        fill(self._column, self.title, self.words, None)
        self.verticalScrollBar().rangeChanged.connect(self._follow_the_end)

    def restyle(self, theme: Theme) -> None:
        self.theme = self.title.theme = self.words.theme = theme
        self._fit()

    def show_slide(self, page: Page, slide: Slide, readings: Mapping[str, str]) -> None:
        if page is not self._page:
            self.verticalScrollBar().setValue(0)
        self._page, self._moves = page, slide.moves
        self._show_title(page)
        self.words.show_words([Words(slide.notes)], readings)

    def _show_title(self, page: Page) -> None:
        self.title.show_words([Words(escaped(str(page.title)), "blue", bold=True)])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        px = self.theme.px
        self._set_margins(px(14), px(10), px(8))

    def _set_margins(self, side: int, top: int, spacing: int) -> None:
        self._column.setContentsMargins(side, top, 0, top // 2)
        self._column.setSpacing(spacing)
        for view in (self.title, self.words):
            view.setFixedWidth(max(self.width() - 2 * side, 50))  # a scroll bar moves nothing
            view.refresh()

    def _follow_the_end(self, _: int, end: int) -> None:
        """What a move adds comes into sight."""
        if self._page and any(it.notes for it in self._page.moves[: self._moves][-1:]):
            self.verticalScrollBar().setValue(end)


class TextSlide(Sheet):
    """Its type is as large as lets the notes of all its moves fit, so that no click moves them."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(34, LARGEST)
        self.setParent(parent)
        self._all_notes = ""
        self._trying: Iterator[None] = iter(())
        self._later = QTimer(self, singleShot=True, interval=5)
        self._later.timeout.connect(self._go_on)

    def show_slide(self, page: Page, slide: Slide, readings: Mapping[str, str]) -> None:
        if (notes := page.slide(page.clicks).notes) != self._all_notes:
            self._all_notes = notes
            self.words.show_words([])
            self._show_title(page)
            self._fit()
        super().show_slide(page, slide, readings)

    def _fit(self) -> None:
        px = self.theme.px
        side = max((self.width() - px(SLIDE_WIDTH)) // 2, px(32))
        self._set_margins(side, self.height() // 14, px(18))
        self._trying = self._trying_sizes()
        self._go_on()

    def _go_on(self) -> None:
        deadline = time.perf_counter() + SLICE
        if any(time.perf_counter() > deadline for _ in self._trying):
            self._later.start()

    def _trying_sizes(self) -> Iterator[None]:
        """Pauses after each line, and ends by setting the size."""
        margins, zoom = self._column.contentsMargins(), self.theme.zoom
        taken = margins.top() + margins.bottom() + self.title.height() + self._column.spacing()
        room, width = (self.height() - taken) / zoom - 4, self.words.width() / zoom
        size = LARGEST if len(self._all_notes) < NEVER_FITS else SMALLEST
        while size > SMALLEST:
            height = 0.0
            for line in laying_out([Words(self._all_notes)], width, size, {}, PATIENCE):
                yield
                if (height := height + (line.height + AIR * size if line else 0)) > room:
                    break
            else:
                break
            size -= 1
        self.words.type_size = size
        self.words.refresh()
