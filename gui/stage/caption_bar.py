"""The foot of the window: page buttons, the page's words, and an exercise's answer."""

from PySide6.QtCore import QEvent, QRectF, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QSizePolicy, QVBoxLayout, QWidget

from gui.language import tr
from gui.lessons.captions import answer_words, page_words
from gui.lessons.session import Session
from gui.plots.painter import Painter
from gui.plots.prose import height_of, paint_text
from gui.spec.cards import Paragraph, Span, Text
from gui.spec.scene import Edit
from gui.tabs import VIEWS
from gui.theme import Theme
from gui.widgets.basics import PushButton, fill, row

MOST_HEIGHT = 200


class Paragraphs(QWidget):
    """Paragraphs that take the height they need."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.theme = Theme()
        self.text = Text([])
        self.least_lines = 0

    def show_words(self, paragraphs: list[Paragraph]) -> None:
        if paragraphs != self.text.paragraphs:
            self.text = Text(paragraphs)
            spans = (span for paragraph in paragraphs for span in paragraph)
            self.setAccessibleName("".join(it if isinstance(it, str) else it.text for it in spans))
            self.resizeEvent()

    def resizeEvent(self, event: QEvent | None = None) -> None:
        needed = height_of(self.text, self.width() / self.theme.zoom)
        least = self.least_lines * height_of(Text([""]), 1)
        self.setFixedHeight(self.theme.px(min(max(needed, least) + 2, MOST_HEIGHT)))
        self.update()

    def paintEvent(self, event: QEvent) -> None:
        zoom = self.theme.zoom
        rect = QRectF(0, 0, self.width() / zoom, self.height() / zoom)
        spare = max(rect.height() - height_of(self.text, rect.width()) - 1, 0) / 2
        with QPainter(self) as painter:
            painter.scale(zoom, zoom)
            paint_text(Painter(painter, self.theme), self.text, rect.adjusted(0, spare, 0, -spare))


class CaptionBar(QFrame):
    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("caption")
        self.previous, self.contents, self.next = PushButton(), PushButton("quiet"), PushButton()
        self.words, self.reveal, self.resume = Paragraphs(), PushButton(), PushButton()
        self.controls, self.leave = PushButton("quiet"), PushButton("quiet")  # while presenting
        paging = row(self.previous, self.contents, self.next)
        paging.setSpacing(2)
        self._row = row(paging, self.words, self.reveal, self.resume, self.controls, self.leave)
        self.answer = Paragraphs()
        self.answer.hide()
        self.restore = PushButton("primary")
        self.restore.hide()
        self._way_back: Edit | None = None
        self.restore.clicked.connect(lambda: self.edited.emit(self._way_back))
        self._column = QVBoxLayout(self)
        self._column.setSpacing(0)
        fill(self._column, self._row, row(self.answer, self.restore))
        self._presenting = False

    def restyle(self, theme: Theme, *, presenting: bool, controls_shown: bool) -> None:
        px = theme.px
        self._column.setContentsMargins(px(12), px(5), px(12), px(5))
        self._row.setSpacing(px(4 if presenting else 12))
        self._presenting = presenting
        self.words.theme = self.answer.theme = theme
        self.answer.resizeEvent()
        self.words.least_lines = 2 + presenting
        self.words.resizeEvent()
        self.previous.say("‹", tr("Previous scene (Page Up)."))
        self.next.say("›", tr("Next scene (Page Down)."))
        self.previous.setAccessibleName(tr("Previous scene"))
        self.next.setAccessibleName(tr("Next scene"))
        self.contents.setFixedWidth(px(62))
        self.resume.say(tr("Back to the lesson"), tr("Show this page's scene again."))
        self.restore.say(
            tr("Restore the premise"), tr("Put back what the answer assumes, and keep the rest.")
        )
        self.controls.say(
            "≡" if presenting else tr("Show the controls"), tr("Show or hide the controls (C).")
        )
        self.controls.setAccessibleName(tr("Controls"))
        self.leave.say("×", tr("Stop presenting (Esc)."))
        self.leave.setAccessibleName(tr("Stop presenting"))
        self.controls.setVisible(presenting or not controls_shown)
        self.leave.setVisible(presenting)
        self.previous.setVisible(not presenting)
        self.next.setVisible(not presenting)

    def show_way_back(self, edit: Edit | None) -> None:
        """Offer the edit that restores what the answer presumes, if there is one."""
        self._way_back = edit
        self.restore.setVisible(edit is not None)

    def show_session(self, session: Session, answer: str | None) -> None:
        """`answer` is None while it is hidden."""
        page, index, count = session.page, session.state.page, len(session.lesson.pages)
        self.contents.say(f"{min(index + 1, count)} / {count}", tr("Table of contents (Ctrl+T)."))
        self.previous.setEnabled(index > 0)
        self.next.setEnabled(index < count - 1)
        self.resume.setVisible(page is None and count > 0)
        self.reveal.setVisible(bool(page and page.answer))
        self.reveal.say(
            tr("Show answer") if answer is None else tr("Hide answer"),
            tr("The answer is worked out from the current data and split (A)."),
        )
        self.answer.setVisible(answer is not None)
        self.answer.show_words(answer_words(answer))
        # Room for the longest caption keeps the cards still from page to page.
        self.words.least_lines = 3 if self._presenting and answer is None else 2
        if page:
            self.words.show_words(page_words(page, task=answer is None))
        else:
            view = VIEWS[session.scene.view]
            self.words.show_words([[Span(tr(view.title) + "  ", bold=True), tr(view.question)]])
