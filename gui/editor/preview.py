"""The page as it will look, with its real picture and live readings."""

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from gui.editor.context import EditorContext
from gui.editor.right_answer import right_answer
from gui.editor.thumbnails import STAGE, painting
from gui.language import tr
from gui.lessons.asking import LETTERS, Key, solving_key
from gui.lessons.captions import caption_words
from gui.lessons.lesson import Bilingual, Page, Slide
from gui.lessons.question import ChoiceQuestion, Question
from gui.spec.markup import Words, escaped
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
        self.question, self.answer, self.explanation = MarkupView(), MarkupView(), MarkupView()
        self._views = [self.title, self.caption, self.notes]
        self._views += [self.question, self.answer, self.explanation]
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
        self._key: Key | None = None

    def show_page(self, page: Page, moves: int, *, asking: bool) -> None:
        """After some moves. `asking` adds its question and the right answer."""
        self._page, self._moves, self._asking = page, moves, asking
        slide, question, context = self._slide, self._question, self._context
        self.picture.setVisible(page.scene is not None)
        names = (*slide.readings, *(question.readings if question else ()))
        if self._is_new("screen", slide.scene, slide.picture, names):
            screen, scene = context.screen, slide.scene
            self._failure.hide()
            if not (screen and scene and screen.scene.view == scene.view):
                self._solved(None)
            if scene:
                work = solve(scene, Jobs(context.cache), picture=slide.picture, readings=names)
                context.start("screen", work, self._solved, self._fail)
        if question and self._is_new("key", page):
            if self._is_new("question", page.scenes, question.id, type(question)):
                self._key = None
            context.start("key", solving_key(page, Jobs(context.cache)), self._take_key, self._fail)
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

    def _take_key(self, key: Key) -> None:
        self._key = key
        self._show_words()

    def _solved(self, screen: Screen | None) -> None:
        context = self._context
        context.screen = screen
        context.solved.emit()
        self._show_words()
        if not self._is_new("painted", screen and (screen.scene, screen.order.picture)):
            return
        if screen and screen.board:
            width = 2 * self.picture.width() * self.devicePixelRatioF()
            work = painting(screen.board, min(max(width, 600), 2000), context.theme.dark)
            context.start("painted", work, self.picture.show_image, self._fail)
        else:
            self.picture.show_image(None)

    def _fail(self, cause: str) -> None:
        self._failure.setText(cause)
        self._failure.show()

    def _show_words(self) -> None:
        page, slide, question, key = self._page, self._slide, self._question, self._key
        assert page
        screen = self._context.screen
        screen = screen if screen and screen.scene == slide.scene else None
        readings, title = screen.reading_texts if screen else {}, str(page.title)
        self.title.show_words([] if page.scene else [Words(escaped(title), "blue", bold=True)])
        self.caption.show_words(caption_words(slide, title if page.scene else ""), readings)
        self.notes.show_words([] if question else [Words(slide.notes)], readings)
        asked, explained = _question_words(question) if question else ("", "")
        self.question.show_words([Words(asked)], key.given if key else {})
        self.explanation.show_words([Words(explained)], key.found if key else {})
        if question and key and (screen or not page.scene):
            self.answer.show_words([right_answer(question, key, screen)], key.given)
        else:
            self.answer.show_words([Words("…")] if question else [])
        for view in self._views:
            view.setVisible(any(it.text for it in view.words))


def _question_words(question: Question) -> tuple[str, str]:
    """What comes before the answer, and what comes after it."""
    options = question.options if isinstance(question, ChoiceQuestion) else ()
    lettered = list(zip(LETTERS, options, strict=False))

    def lines(*named: tuple[str, Bilingual]) -> str:
        return "\n".join(f"**{name}**\u2002{words}" for name, words in named if words)

    asked = lines(*((letter, it.text) for letter, it in lettered), (tr("Hint"), question.hint))
    replies = ((letter, it.reply) for letter, it in lettered)
    explained = lines((tr("Explanation"), question.explanation), *replies)
    return f"{question.prompt}\n\n{asked}".strip(), explained
