"""A page's notes: beside its picture, or as the slide of a page that has none."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from gui.lessons.lesson import Page, Slide
from gui.spec.markup import Words, escaped
from gui.theme import Theme
from gui.widgets.basics import fill
from gui.widgets.markup_view import MarkupView

SLIDE_WIDTH = 940  # of its lines, at most
LARGEST, SMALLEST = 26, 15  # of a slide's type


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
        self.title.show_words([Words(escaped(str(page.title)), "blue", bold=True)])
        self.words.show_words([Words(slide.notes)], readings)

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
        self._all = MarkupView(LARGEST)  # never shown: it measures the notes after the last move
        self._all.setParent(self)
        self._all.hide()
        self._all.airy = True
        self._again = QTimer(self, singleShot=True, interval=5)
        self._again.timeout.connect(self._shrink)

    def show_slide(self, page: Page, slide: Slide, readings: Mapping[str, str]) -> None:
        words = [Words(page.slide(page.clicks).notes)]
        is_new = words != self._all.words
        super().show_slide(page, slide, readings)
        if is_new:
            self._all.show_words(words)
            self._fit()

    def _fit(self) -> None:
        px = self.theme.px
        side = max((self.width() - px(SLIDE_WIDTH)) // 2, px(32))
        self._set_margins(side, self.height() // 14, px(18))
        self._all.theme, self._all.type_size = self.theme, LARGEST
        self._all.setFixedWidth(self.words.width())
        self._all.refresh()
        self._shrink()

    def _shrink(self) -> None:
        margins, measure = self._column.contentsMargins(), self._all
        taken = margins.top() + margins.bottom() + self.title.height() + self._column.spacing()
        too_tall = self.theme.px(measure.text_height + 6) > self.height() - taken
        if too_tall and measure.type_size > SMALLEST:
            measure.type_size -= 1
            measure.refresh()
            if measure.is_complete and len(measure.lines) < 40:
                self._shrink()
            else:
                self._again.start()
        elif too_tall or measure.is_complete:
            self.words.type_size = measure.type_size
            self.words.refresh()
        else:
            self._again.start()
