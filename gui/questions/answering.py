"""Asks the page's question: withholds what gives it away, takes a response, and keeps it."""

from dataclasses import replace

from msgspec import structs
from PySide6.QtCore import QObject, QSignalBlocker, QTimer, Signal
from PySide6.QtWidgets import QApplication, QVBoxLayout

from gui.language import language, tr
from gui.lessons.asking import Key, solving_key
from gui.lessons.lesson import Page
from gui.lessons.own_data import student_number
from gui.lessons.question import GoalQuestion, NumberQuestion, PlaceQuestion, SentencesQuestion
from gui.lessons.session import Session
from gui.lessons.withholding import asked_click, concealed, plot_key, revealing_click, withholding
from gui.questions.answers import Answer, Response
from gui.questions.attempt import Attempt
from gui.questions.checking import changes_of, meets, swaps_data
from gui.questions.pane import QuestionPane
from gui.questions.prediction import with_prediction
from gui.questions.progress import Progress
from gui.spec.markup import readings_in
from gui.spec.readings import Place
from gui.stage.clicker import Clicker
from gui.stage.controller import SceneController
from gui.widgets.basics import fill
from gui.widgets.panel import WIDTH, Panel
from gui.worker.jobs import Jobs
from gui.worker.runner import Runner, Task
from gui.worker.screen import Request, Screen

TYPING = 500  # milliseconds between a change to a draft and its record


class Answering(QObject):
    changed = Signal()  # the pane has come or gone
    finished = Signal()  # the keyboard can go back to the stage
    said = Signal(str)

    def __init__(
        self,
        session: Session,
        runner: Runner,
        controller: SceneController,
        clicker: Clicker,
        panel: Panel,
    ) -> None:
        super().__init__(controller)
        self._session, self._runner = session, runner
        self._controller, self._clicker = controller, clicker
        self.pane, self.progress = QuestionPane(), Progress(session.lesson, self)
        self._panel, self.column = panel, QVBoxLayout()
        self.column.setSpacing(0)
        fill(self.column, self.pane, panel)
        self.column.setStretchFactor(panel, 1)
        self._paused = self._for_room = False
        self._subject: object = None  # what the key and the draft belong to
        self._page: Page | None = None
        self._key: Key | None = None
        self._task: Task | None = None
        self._unkept: Answer | None = None  # a fresh draft, or the room's answer
        self._pause = QTimer(self, singleShot=True, interval=TYPING)
        self._pause.timeout.connect(self.keep_draft)
        controller.amend, controller.dress = self._amended, self._dressed
        clicker.is_answered = lambda page: self._paused or self.progress.answer(page).closed
        for signal, slot in (
            (controller.guessed, self._guess),
            (controller.shown, self._check_goal),
            (panel.dragging, self.rest),
            (self.progress.changed, self._follow_progress),
            (self.progress.said, self.said),
            (self.pane.drafted, self._draft),
            (self.pane.committed, self.commit),
            (self.pane.give_up.clicked, self.give_up),
            (self.pane.again.clicked, self._try_again),
            (self.pane.begin.clicked, self._take_student),
            (session.changed, self._follow_student),
        ):
            signal.connect(slot)

    def set_paused(self, paused: bool) -> None:
        """For editing a lesson: every page shows whole, on the teacher's data, and asks nothing."""
        self._paused = paused
        self._session.changed.emit()

    @property
    def attempt(self) -> Attempt | None:
        """The question of the page on show, even before the click that asks it."""
        page, state = self._page, self._session.state
        if not (page and page.question):
            return None
        for_room, sealed = self._clicker.presenting, state.lesson.students_copy
        answer = self._unkept or (Answer() if for_room else self.progress.answer(page))
        revealed = state.revealed or state.click > asked_click(page) or answer.closed
        if for_room and revealed and answer.draft != Response():
            answer = Answer((answer.draft,))
        return Attempt(page.question, self._key, answer, revealed and not sealed, sealed, for_room)

    @property
    def is_asking(self) -> bool:
        page = self._page
        return bool(page and self._session.state.click >= asked_click(page) and not self._unknown)

    @property
    def _unknown(self) -> bool:
        """Whether this is homework that waits for a student's number."""
        state = self._session.state
        is_teacher = self._clicker.presenting or self._paused or state.revealed
        return state.lesson.homework and not (is_teacher or self.progress.student)

    def commit(self) -> None:
        attempt = self.attempt
        if not (attempt and attempt.key) or attempt.revealed:
            return
        draft, question = attempt.answer.draft, attempt.question
        if attempt.for_room:
            self.give_up()
        elif not attempt.is_complete:
            if isinstance(question, NumberQuestion | PlaceQuestion):
                self.pane.complain(tr("Type a number, such as 0.25, 1/4 or 2.5e-1."))
        elif attempt.sealed:
            self.keep_draft()
            self.finished.emit()
        else:
            given = attempt.answer.given + (draft,) * (draft != attempt.last)
            answer = Answer(given, draft=draft)
            is_wrong = replace(attempt, answer=answer).verdict is False
            has_one_try = isinstance(question, PlaceQuestion | SentencesQuestion)
            self._keep(Answer(given, closed=True) if has_one_try or not is_wrong else answer)

    def give_up(self) -> None:
        if (attempt := self.attempt) and attempt.for_room:
            self._clicker.forward()
            self.finished.emit()
        elif self._unknown:  # the lesson's author, who needs the page whole
            self._session.change(self._session.state._replace(revealed=True))
        elif attempt:
            written = isinstance(attempt.question, SentencesQuestion) and attempt.is_complete
            self._keep(Answer(attempt.answer.given + (attempt.answer.draft,) * written, True))

    def keep_draft(self) -> None:
        """Record what was being typed. In a students' copy, that is the answer."""
        self._pause.stop()
        if self._page and self._unkept and not self._for_room:
            answer, self._unkept = self._unkept, None
            self.progress.keep(self._page, answer)

    def clear(self) -> None:
        """For the next student, who starts at the first page."""
        self._unkept = None
        self.progress.clear()
        self._session.turn_to(0)

    def _keep(self, answer: Answer) -> None:
        page, state = self._page, self._session.state
        assert page
        self._pause.stop()
        self._unkept = None
        self.progress.keep(page, answer)
        if answer.closed:
            self.finished.emit()
            if not isinstance(page.question, GoalQuestion | SentencesQuestion):
                self._session.change(state.turned_to(state.page, revealing_click(page)))

    def _try_again(self) -> None:
        if page := self._page:
            last = self.progress.answer(page).given[-1:]
            written = last if isinstance(page.question, SentencesQuestion) else ()
            self._session.turn_to(self._session.state.page, asked_click(page))
            self._keep(Answer(draft=next(iter(written), Response())))
            self.finished.emit()

    def _draft(self, response: Response) -> None:
        if not (attempt := self.attempt) or attempt.revealed:
            return
        answer = structs.replace(attempt.answer, draft=response)
        if attempt.sealed:
            is_complete = replace(attempt, answer=answer).is_complete
            answer = structs.replace(answer, given=(response,) * is_complete)
        self._unkept = answer
        if attempt.for_room:
            self.finished.emit()  # the clicker's keys are the stage's
        else:
            self._pause.start()
        self._show()
        if isinstance(attempt.question, PlaceQuestion):
            self._controller.refresh()

    def _guess(self, place: Place) -> None:
        self._draft(Response(place=(float(f"{place.x:.4g}"), float(f"{place.y:.4g}"))))

    def _check_goal(self) -> None:
        page, attempt, screen = self._page, self.attempt, self._controller.screen
        if not (page and attempt and screen and isinstance(attempt.question, GoalQuestion)):
            return
        is_open = self.is_asking and not (attempt.revealed or attempt.last)
        at_rest = self._controller.settled and not self._session.dragging
        if is_open and at_rest and page.scene and meets(attempt.question, screen):
            if not screen.scene.data.source.is_like(page.scene.data.source):
                return
            changes = changes_of(page, screen.scene)
            if self._session.state.student and swaps_data(page, changes):
                self.said.emit(tr("The goal has to be met on your own data. Reset brings it back."))
            elif attempt.for_room:
                self._unkept = Answer((Response(changes=changes),))
            else:
                self._keep(Answer((Response(changes=changes),), closed=not attempt.sealed))
        self._show()

    def rest(self, dragging: bool) -> None:
        """A goal counts where a drag ends, and not where it passes."""
        if not dragging:
            self._check_goal()

    def _take_student(self) -> None:
        if student_number(text := self.pane.student.text()):
            self.pane.student.setText("")
            self.progress.set_student(text)
            self.finished.emit()

    def _follow_progress(self) -> None:
        self._follow_student()
        if self._controller.withholds != self._withholds:
            self._session.changed.emit()
        self._show()

    def _follow_student(self) -> None:
        state = self._session.state
        is_own = state.lesson.homework and not (self._clicker.presenting or self._paused)
        student = student_number(self.progress.student) if is_own else ""
        if student == state.student:
            return
        state = state._replace(student=student)
        if state.page_shown:
            self._session.show(state.turned_to(state.page, state.click))
        else:
            self._session.show(state._replace(scene=state.scene.edited({"data.sample": None})))

    @property
    def _withholds(self) -> bool:
        return bool((attempt := self.attempt) and not attempt.revealed)

    def _amended(self, order: Request) -> Request:
        """It is called at every change of the session, before anything is shown."""
        self._follow_page()
        self._controller.withholds = self._withholds
        self._show()
        if not (self._page and (question := self._page.question)):
            return order
        quoted = readings_in(str(question.explanation)) * isinstance(question, GoalQuestion)
        order = replace(order, readings=(*order.readings, *question.readings, *quoted))
        if self._withholds:
            return replace(order, answer="", picture=withholding(self._page, order.picture))
        return order

    def _dressed(self, screen: Screen) -> Screen:
        page, attempt = self._page, self.attempt
        if not (page and attempt):
            return screen
        if not attempt.revealed:
            screen = concealed(page, screen)
        is_current = not attempt.revealed or screen.scene == page.slide(revealing_click(page)).scene
        if screen.board and plot_key(page) and self.is_asking and is_current:
            return replace(screen, board=with_prediction(screen.board, plot_key(page), attempt))
        return screen

    def _follow_page(self) -> None:
        session, page = self._session, self._session.page
        page = page if page and page.question and not self._paused else None
        subject = page, session.state.student, language(), self._clicker.presenting
        if subject != self._subject:
            with QSignalBlocker(self.progress):  # its news would come back here
                self.keep_draft()
        self.progress.open(session.lesson)
        if subject == self._subject:
            return
        self._subject, self._page, self._key, self._unkept = subject, page, None, None
        self._for_room = self._clicker.presenting
        if (focus := QApplication.focusWidget()) and self.pane.isAncestorOf(focus):
            self.finished.emit()
        if self._task:
            self._task.cancel()
        if page:
            # A cache of its own: a search found in the window's would show as finished.
            work = solving_key(page, Jobs())
            self._task = self._runner.start(
                work, on_done=self._take_key, on_error=lambda _: self._take_key(Key())
            )

    def _take_key(self, key: Key) -> None:
        self._key, self._task = key, None
        self._show()
        if key.place and not self._withholds:
            self._controller.refresh()

    @property
    def settled(self) -> bool:
        return self._page is None or self._key is not None

    def _show(self) -> None:
        pane, lesson, attempt = self.pane, self._session.lesson, self.attempt
        asks_who = self._unknown and bool(self._page or lesson.students_copy)
        student = self.progress.student if self._session.state.student else ""
        if asks_who:
            pane.heading.setText(tr("HOMEWORK"))
            pane.ask_for_student(may_reveal=not lesson.students_copy)
        elif attempt and self.is_asking:
            place = [it.id for it in lesson.questions].index(attempt.question.id) + 1
            count = tr("QUESTION {number} OF {count}", number=place, count=len(lesson.questions))
            pane.heading.setText(count if lesson.homework else tr("QUESTION"))
            live = isinstance(attempt.question, GoalQuestion)
            found = self._controller.readings if live else self._key.found if self._key else {}
            pane.show_attempt(attempt, found, may_retry=not (attempt.for_room or lesson.homework))
        pane.show_student(student)
        wanted = asks_who or self.is_asking
        self._panel.set_width(pane.breadth if wanted else WIDTH)
        if wanted == pane.isHidden():
            pane.setVisible(wanted)
            self.changed.emit()
