"""The question beside the picture, above the page's controls."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QLineEdit, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from gui.language import tr
from gui.lessons.own_data import LONGEST_NUMBER
from gui.lessons.question import (
    ChoiceQuestion,
    GoalQuestion,
    NumberQuestion,
    PlaceQuestion,
    SentencesQuestion,
)
from gui.questions.answers import Response
from gui.questions.attempt import Attempt
from gui.questions.inputs import Options, PlaceBoxes, Sentences
from gui.spec.markup import Words
from gui.theme import Theme
from gui.widgets import panel
from gui.widgets.basics import PushButton, describe, fill, label, row
from gui.widgets.markup_view import MarkupView

WIDTH = 320
ROOMY = 1000  # in a narrower window it is only as wide as the panel


class QuestionPane(QScrollArea):
    drafted = Signal(object)  # a Response
    committed = Signal()

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setObjectName("asking")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.heading, self.instruction = label(role="heading"), label(role="note", wrap=True)
        self.prompt, self.hint, self.feedback = MarkupView(15), MarkupView(), MarkupView()
        self.options, self.number, self.place = Options(), QLineEdit(maxLength=60), PlaceBoxes()
        self.sentences, self.student = Sentences(), QLineEdit(maxLength=LONGEST_NUMBER)
        self.problem = label(role="error", wrap=True)
        self.commit, self.begin = PushButton("primary"), PushButton("primary")
        self.hint_button, self.hand_in = PushButton(checkable=True), PushButton()
        self.give_up, self.again = PushButton("quiet"), PushButton("quiet")
        self._shown: object = None  # the question and the feedback that were last on show
        self.breadth = WIDTH  # at a zoom of 1
        self._paper = QFrame()
        self._column = QVBoxLayout(self._paper)
        self._parts: list[QWidget] = [
            *(self.prompt, self.instruction, self.student, self.options, self.number, self.place),
            *(self.sentences, self.problem, self.hint, self.feedback),
        ]
        buttons = self.begin, self.commit, self.hint_button
        self.whose = label(role="note")
        self.whose.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        foot = row(self.whose, self.hand_in)
        foot.setStretch(0, 1)
        head = row(self.heading, None, self.give_up, self.again)
        fill(self._column, head, *self._parts, row(*buttons, None), foot, None)
        self._parts += [*buttons, self.give_up, self.again]
        self.setWidget(self._paper)
        self._paper.installEventFilter(self)

        self.options.picked.connect(lambda it: self.drafted.emit(Response(option=it)))
        self.place.typed.connect(lambda it: self.drafted.emit(Response(place=it)))
        for typed in (self.number.textEdited, self.sentences.typed):
            typed.connect(lambda it: self.drafted.emit(Response(text=it)))
        for entered in (self.options.entered, self.place.entered, self.sentences.entered):
            entered.connect(self.committed)
        self.number.returnPressed.connect(self.committed)
        self.commit.clicked.connect(self.committed)
        self.student.returnPressed.connect(self.begin.click)
        self.drafted.connect(self.problem.hide)
        self.hint_button.toggled.connect(self.hint.setVisible)
        self.hide()

    def restyle(self, theme: Theme) -> None:
        px = theme.px
        self.breadth = WIDTH if self.window().width() >= px(ROOMY) else panel.WIDTH
        self.setFixedWidth(px(self.breadth))
        self._paper.setFixedWidth(px(self.breadth - 9))  # a scroll bar must not move the words
        self._column.setContentsMargins(px(16), px(6), px(7), px(10))
        self._column.setSpacing(px(8))
        self.sentences.setFixedHeight(px(130))
        self.options.restyle(theme)
        for view in (self.prompt, self.hint, self.feedback):
            view.theme = theme
            view.refresh()
        self.hint_button.say(tr("Hint"), tr("Show or hide a hint."))
        self.give_up.say(tr("Show answer"), tr("See the answer without giving one."))
        self.again.say(tr("Try again"), tr("Forget your answer to this question."))
        self.hand_in.say(tr("Hand in…"), tr("Save your answers as one file for the teacher."))
        self.begin.say(tr("Begin"), tr("Get your own data."))
        describe(self.student, tr("Student number"), tr("It decides which data you get."))
        describe(self.number, tr("Your answer"), tr("A number, such as 0.25, 1/4 or 2.5e-1."))
        describe(self.sentences, tr("Your answer"), tr("Ctrl+Enter keeps it."))
        self.number.setPlaceholderText(tr("Your answer"))
        self.sentences.setPlaceholderText(tr("A few sentences"))
        self.student.setPlaceholderText(tr("Student number"))

    def show_student(self, student: str) -> None:
        self.whose.setText(tr("Student {student}", student=student))
        for part in (self.whose, self.hand_in):
            part.setVisible(bool(student))

    def ask_for_student(self, *, may_reveal: bool) -> None:
        text = tr("Type your student number. It gives you data of your own, and your own answers.")
        self.prompt.show_words([Words(text)])
        self._shown = None
        self._show_only({self.prompt, self.student, self.begin, *[self.give_up] * may_reveal})

    def show_attempt(self, attempt: Attempt, found: Mapping[str, str], *, may_retry: bool) -> None:
        """`found` has the readings for the replies and the explanation."""
        question, key, response = attempt.question, attempt.key, attempt.response
        given, is_open, feedback = key.given if key else {}, not attempt.revealed, attempt.feedback
        if not isinstance(self._shown, tuple) or self._shown[0] != question:
            self.hint_button.setChecked(False)
            self.problem.hide()
            self.place.clear()
            self.verticalScrollBar().setValue(0)
        elif feedback and self._shown[1] != feedback and not attempt.sealed:
            QTimer.singleShot(30, self, lambda: self.ensureWidgetVisible(self.feedback, 0, 10))
        self._shown = question, feedback
        self.prompt.show_words([Words(str(question.prompt))], given)
        self.hint.show_words([Words(str(question.hint), "blue")], given)
        self.feedback.show_words(_paragraphs(feedback), found)
        self.instruction.setText(attempt.instruction)
        self.commit.say(
            tr("Keep my answer") if isinstance(question, SentencesQuestion) else tr("Check"),
            tr("Commit to your answer (Enter)."),
        )
        self.commit.setEnabled(key is not None and response != Response())
        at_desk = is_open and not attempt.for_room
        wanted = {
            self.prompt: True,
            self.instruction: attempt.instruction,
            self.problem: not self.problem.isHidden(),
            self.hint_button: is_open and question.hint,
            self.hint: is_open and self.hint_button.isChecked(),
            self.feedback: feedback,
            self.commit: at_desk and not (attempt.sealed or isinstance(question, GoalQuestion)),
            self.give_up: is_open and not attempt.sealed,
            self.again: may_retry and attempt.revealed,
        }
        if taker := self._show_response(attempt, given):
            wanted[taker] = True
        self._show_only({part for part, is_wanted in wanted.items() if is_wanted})

    def _show_response(self, attempt: Attempt, given: Mapping[str, str]) -> QWidget | None:
        """Fill in the widget that takes this kind of response, and give it if it is needed."""
        question, response, is_open = attempt.question, attempt.response, not attempt.revealed
        needed = not attempt.for_room and (is_open or attempt.last)
        match question:
            case ChoiceQuestion():
                verdicts = attempt.option_verdicts
                keeps_all = is_open or attempt.for_room or not verdicts
                texts = [
                    str(it.text) if keeps_all or index in verdicts else None
                    for index, it in enumerate(question.options)
                ]
                self.options.show_options(texts, given, response.option, verdicts)
                self.options.setEnabled(is_open)
                return self.options
            case NumberQuestion() if needed:
                if self.number.text() != response.text:
                    self.number.setText(response.text)
                self.number.setReadOnly(not is_open)
                return self.number
            case PlaceQuestion() if needed:
                plot = attempt.key.plot if attempt.key else None
                axes = (plot.x.label, plot.y.label) if plot else ("", "")
                self.place.show_place(response.place, axes)
                self.place.setEnabled(is_open)
                return self.place
            case SentencesQuestion() if needed:
                self.sentences.show_text(response.text)
                self.sentences.setReadOnly(not is_open)
                return self.sentences
        return None

    def complain(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.show()

    def take_the_keyboard(self) -> None:
        picked = [it for it in self.options.buttons if it.isChecked()]
        inputs = self.student, *picked, *self.options.buttons, self.number, *self.place.boxes
        for part in (*inputs, self.sentences, self.hint_button, self.give_up, self.again):
            if part.isVisible() and part.isEnabled():
                part.setFocus()
                return

    def _show_only(self, wanted: set[QWidget]) -> None:
        for part in self._parts:
            part.setVisible(part in wanted)

    def sizeHint(self) -> QSize:
        width = self._paper.width()
        return QSize(
            width, max(self._paper.heightForWidth(width), self._paper.sizeHint().height()) + 2
        )

    def showEvent(self, event: QEvent) -> None:
        self._column.invalidate()  # Qt would keep the layout of the height it was hidden at

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()  # it takes the height of its words, and the panel has the rest
        return super().eventFilter(watched, event)


def _paragraphs(words: list[Words]) -> list[Words]:
    """Several Words run on in one paragraph, so all but the verdict are joined as paragraphs."""
    rest = "\n\n".join(it.text for it in words if not it.bold)
    return [*(it for it in words if it.bold), Words(rest)]
