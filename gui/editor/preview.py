"""The page as it will look, with its real picture and live readings."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from gui.editor.context import EditorContext
from gui.editor.right_answer import right_answer
from gui.editor.thumbnails import STAGE, painting
from gui.language import tr
from gui.lessons.captions import caption_words
from gui.lessons.lesson import Page, Slide
from gui.lessons.question import ChoiceQuestion, Question
from gui.spec.markup import Words, escaped, readings_in
from gui.widgets.basics import fill, label
from gui.widgets.markup_view import MarkupView
from gui.worker.jobs import Jobs
from gui.worker.screen import Screen, solve


class _Picture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image: QImage | None = None

    def show_image(self, image: QImage | None) -> None:
        self.image = image
        self.update()

    def resizeEvent(self, event: QEvent) -> None:
        self.setFixedHeight(round(self.width() * STAGE.height() / STAGE.width()))

    def paintEvent(self, event: QEvent) -> None:
        with QPainter(self) as qt:
            qt.fillRect(self.rect(), self.palette().alternateBase())
            if self.image:
                qt.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                qt.drawImage(QRectF(self.rect()), self.image)


class Preview(QScrollArea):
    def __init__(self, context: EditorContext) -> None:
        super().__init__(widgetResizable=True)
        self._context, px = context, context.theme.px
        self.setObjectName("sheet")
        self.setAccessibleName(tr("Preview"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setMinimumWidth(px(260))
        self.picture, self._failure = _Picture(), label(role="error", wrap=True)
        self.title, self.caption, self.notes = MarkupView(22), MarkupView(), MarkupView()
        self.answer, self.question = MarkupView(), MarkupView()
        self._views = self.title, self.caption, self.answer, self.question, self.notes
        for view in self._views:
            view.theme = context.theme
        self.setWidget(paper := QFrame())
        paper.setObjectName("paper")
        column = QVBoxLayout(paper)
        column.setSpacing(px(10))
        fill(column, self._failure, self.picture, *self._views, None, margin=px(10))
        self._page: Page | None = None
        self._moves, self._asking = 0, False
        self._ordered: dict[str, tuple[object, ...]] = {}  # what each job was last asked for
        self._at_question: Screen | None = None  # with the readings that decide its answer

    def show_page(self, page: Page, moves: int, *, asking: bool) -> None:
        """After some moves. `asking` adds its question and the right answer."""
        self._page, self._moves, self._asking = page, moves, asking
        slide, question, context = self._slide, self._question, self._context
        self.picture.setVisible(page.scene is not None)
        if self._is_new("screen", slide.scene, slide.picture, slide.readings):
            screen, scene = context.screen, slide.scene
            if not (screen and scene and screen.scene.view == scene.view):
                self._solved(None)
            if self._is_new("picture", slide.scene, slide.picture):
                self._failure.hide()
                self._is_new("painted")
            self._solve("screen", slide, slide.readings)
        if question:
            moves = question.after if question.read_after is None else question.read_after
            then = page.slide(page.clicks_for(moves))
            names = (*question.readings, *readings_in(*_texts(question)))
            if self._is_new("answer", then.scene, names):
                self._at_question = None
                self._solve("answer", then, names)
        self._show_words()

    @property
    def _slide(self) -> Slide:
        assert self._page
        return self._page.slide(self._page.clicks_for(self._moves))

    @property
    def _question(self) -> Question | None:
        return self._page.question if self._page and self._asking else None

    def _is_new(self, job: str, *order: object) -> bool:
        if is_new := self._ordered.get(job) != order:
            self._ordered[job] = order
            self._context.cancel(job)
        return is_new

    def _solve(self, job: str, slide: Slide, readings: Sequence[str]) -> None:
        if slide.scene:
            jobs = Jobs(self._context.runner.cache)
            work = solve(slide.scene, jobs, picture=slide.picture, readings=readings)
            self._context.start(job, work, partial(self._arrived, job), self._fail)

    def _arrived(self, job: str, screen: Screen) -> None:
        if job == "answer":
            self._at_question = screen
        else:
            self._solved(screen)
        self._show_words()

    def _solved(self, screen: Screen | None) -> None:
        context = self._context
        context.screen = screen
        context.solved.emit()
        if not (screen and screen.board):
            self.picture.show_image(None)
        elif self._is_new("painted", screen.scene, screen.order.picture):
            width = 2 * self.picture.width() * self.devicePixelRatioF()
            work = painting(screen.board, min(max(width, 600), 2000), context.theme.dark)
            context.start("painted", work, self.picture.show_image, self._fail)

    def _fail(self, cause: str) -> None:
        self._failure.setText(cause)
        self._failure.show()

    def _show_words(self) -> None:
        page, slide, question, screen = (
            self._page,
            self._slide,
            self._question,
            self._context.screen,
        )
        assert page
        readings = screen.reading_texts if screen and screen.scene == slide.scene else {}
        title, then = str(page.title), self._at_question
        heading = [] if page.scene else [Words(escaped(title), "blue", bold=True)]
        self.title.show_words(heading)
        self.caption.show_words(caption_words(slide, title if page.scene else ""), readings)
        self.notes.show_words([Words(slide.notes)], readings)
        readings = then.reading_texts if then and page.scene else {}
        asked = [Words("\n\n".join(filter(None, _texts(question))))] if question else []
        self.question.show_words(asked, readings)
        if question and (then or not page.scene):
            self.answer.show_words([right_answer(question, then if page.scene else None)], readings)
        else:
            self.answer.show_words([Words("…")] if question else [])
        for view in self._views:
            view.setVisible(any(it.text for it in view.words))


def _texts(question: Question) -> list[str]:
    options = question.options if isinstance(question, ChoiceQuestion) else ()
    listed = (
        f"{number}. {it.text}" + (f" → {it.reply}" if it.reply else "")
        for number, it in enumerate(options, 1)
    )
    extras = {tr("Hint"): question.hint, tr("Explanation"): question.explanation}
    return [
        str(question.prompt),
        *listed,
        *(f"**{name}** {it}" for name, it in extras.items() if it),
    ]
