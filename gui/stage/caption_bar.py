"""The foot of the window: page buttons, the page's words, and an exercise's answer."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QRectF, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from gui.language import tr
from gui.lessons.captions import answer_words, caption_words
from gui.lessons.session import Session
from gui.lessons.withholding import asked_click, is_prediction, revealing_click
from gui.plots.painter import Painter
from gui.spec.markup import Words, escaped
from gui.spec.scene import Edit
from gui.tabs import VIEWS
from gui.theme import Theme
from gui.widgets.basics import PushButton, describe, fill, row
from gui.widgets.markup_view import MarkupView

MOST_HEIGHT = 200  # of the caption, and of the answer; less in a small window
MOST_DOTS = 14


class Dots(QWidget):
    """A dot for each of the page's clicks: grey once it is made, and blue while it is to come."""

    def __init__(self) -> None:
        super().__init__()
        self.theme = Theme()
        self.made = self.left = 0

    def show_clicks(self, made: int, left: int) -> None:
        if (made, left) != (self.made, self.left):
            self.made, self.left = made, left
            text = tr("Clicks left on this page: {count}", count=left) if made + left else ""
            describe(self, text, text)
            self.update()

    def paintEvent(self, event: QEvent) -> None:
        count, zoom = min(self.made + self.left, MOST_DOTS), self.theme.zoom
        pitch = min(8.0, self.width() / zoom / max(count, 1))
        start, size = (self.width() / zoom - count * pitch) / 2, min(5.0, pitch - 1)
        with QPainter(self) as qt:
            qt.scale(zoom, zoom)
            for index in range(count):
                dot = QRectF(start + index * pitch + (pitch - size) / 2, 1, size, size)
                color = "blue" if count - index <= self.left else "faint"
                Painter(qt, self.theme).fill(dot, color, radius=size / 2)


class CaptionBar(QFrame):
    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("caption")
        self.previous, self.contents, self.next = PushButton(), PushButton("quiet"), PushButton()
        self.words, self.reveal, self.resume = MarkupView(), PushButton(), PushButton()
        self.controls, self.leave = PushButton("quiet"), PushButton("quiet")  # while presenting
        self.notes, self.dots = PushButton(checkable=True), Dots()
        place = QVBoxLayout()
        place.setSpacing(0)
        fill(place, None, self.contents, self.dots, None)
        paging = row(self.previous, place, self.next)
        paging.setSpacing(2)
        self._row = row(
            paging, self.words, self.notes, self.reveal, self.resume, self.controls, self.leave
        )
        self.answer = MarkupView()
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
        self.dots.theme = theme
        self.dots.setFixedSize(px(72), px(7))
        most = min(MOST_HEIGHT, round(self.window().height() / theme.zoom / 3))
        for view in (self.words, self.answer):
            view.theme, view.most_height = theme, most
            view.refresh()
        self.notes.say(tr("Notes"), tr("Open this page's explanation beside its picture (N)."))
        self.previous.say("‹", tr("Go back one click (Page Up)."))
        self.next.say("›", tr("Make the page's next move, or turn the page (Page Down)."))
        self.previous.setAccessibleName(tr("Previous click"))
        self.next.setAccessibleName(tr("Next click"))
        self.contents.setFixedWidth(px(72))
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

    def show_session(
        self, session: Session, answer: str | None, readings: Mapping[str, str], *, withheld: bool
    ) -> None:
        """`answer` is None while it is hidden. `withheld` means that a question is open."""
        page, index, count = session.page, session.state.page, len(session.lesson.pages)
        self.contents.say(f"{min(index + 1, count)} / {count}", tr("Table of contents (Ctrl+T)."))
        clicks = page.clicks if page else 0
        made = min(session.state.click, clicks)
        if page and withheld and not self._presenting:
            clicks = asked_click(page)
        # The room is shown the answer by a click of its own, unless a move shows it.
        asks = bool(page and page.question and asked_click(page) == revealing_click(page))
        asks = asks and self._presenting and not session.lesson.students_copy
        self.previous.setEnabled(session.page_beside(-1) is not None or made > 0)
        self.next.setEnabled(session.page_beside(1) is not None or made < clicks)
        answers = bool(page and page.answer and not session.lesson.students_copy)
        last = answers and self._presenting  # the clicker then shows the answer too
        shown = last and answer is not None
        told = asks and not withheld
        self.dots.show_clicks(made + shown + told, clicks - made + last - shown + asks - told)
        self.notes.setVisible(bool(page and page.scene and page.has_notes))
        self.resume.setVisible(page is None and count > 0)
        self.reveal.setVisible(answers and not withheld)
        self.reveal.say(
            tr("Show answer") if answer is None else tr("Hide answer"),
            tr("The answer is worked out from the current data and split (A)."),
        )
        self.answer.setVisible(answer is not None)
        self.answer.show_words(answer_words(answer))
        # Room for the longest caption keeps the cards still from page to page.
        self.words.least_lines = 3 if self._presenting and answer is None else 2
        if page and (slide := session.slide):
            title = str(page.title) if page.scene else ""  # a slide of text has it at the top
            has_task = answer is None and not (withheld and is_prediction(page))
            self.words.show_words(caption_words(slide, title, task=has_task), readings)
        else:
            view = VIEWS[session.scene.view]
            name, question = escaped(tr(view.title)), escaped(tr(view.question))
            self.words.show_words([Words(name, bold=True), Words(question)])
