"""The window: its parts, and how they are joined."""

import traceback
from types import TracebackType

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QWindowStateChangeEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QVBoxLayout, QWidget

from gui.export.actions import Exports
from gui.homework.actions import Homework
from gui.language import tr
from gui.lessons.contents import Contents
from gui.lessons.lesson import Lesson
from gui.lessons.recovery import Recovery
from gui.lessons.saving import LessonFiles
from gui.lessons.session import Session
from gui.preferences import Preferences
from gui.questions.answering import Answering
from gui.questions.bookmarks import Bookmarks
from gui.stage.caption_bar import CaptionBar
from gui.stage.clicker import Clicker
from gui.stage.controller import SceneController
from gui.stage.look_ahead import LookAhead
from gui.stage.marker import Marker
from gui.stage.picture_editor import PictureEditor
from gui.stage.stage import Stage
from gui.widgets.basics import fill, row
from gui.widgets.dialogs import complain
from gui.widgets.markup_view import MarkupView
from gui.widgets.panel import Panel
from gui.widgets.toast import Toast
from gui.widgets.track import Track
from gui.window.appearance import Appearance
from gui.window.collector import Collector
from gui.window.commands import Command, populate, refresh
from gui.window.glossary import Glossary
from gui.window.menus import card_menu, menus
from gui.window.opener import Opener, origin_of
from gui.window.top_bar import TopBar
from gui.worker.runner import Runner


class MainWindow(QMainWindow):
    def __init__(self, lesson: Lesson, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.session, self.runner = session, runner = Session(lesson, self), Runner(self)
        self.top_bar, self.panel, self.stage = TopBar(), Panel(), Stage()
        self.caption_bar, self.toast = CaptionBar(), Toast(self.stage)
        self.controller = SceneController(session, runner, self.panel, self.stage)
        self.clicker = Clicker(session, self.controller, self.stage)
        self.answering = Answering(session, runner, self.controller, self.clicker, self.panel)
        self.pictures = PictureEditor(session, self.controller, self.stage)
        self.marker = Marker(session, self.stage.deck)
        LookAhead(session, runner, self.controller)
        self.files = LessonFiles(self, session, runner, preferences)
        self.opener = Opener(self, session, runner, self.files, preferences)
        self.recovery = Recovery(self, session, runner, self.files)
        self.exports = Exports(
            self, session, runner, self.controller, self.stage, self.files, preferences
        )
        self.bookmarks = Bookmarks(session, self.files, self.answering.progress, self.clicker)
        self.homework = Homework(self, session, runner, self.answering, self.files, preferences)
        self.appearance = Appearance(self, preferences)
        self._actions: list[tuple[QAction, Command]] = []
        self._menu_language = ""
        self._may_close = False

        self._lay_out()
        self._connect()
        self.setAcceptDrops(True)
        self.setMinimumSize(640, 400)
        self.resize(1280, 720)
        self.appearance.apply()
        self.stage.deck.setFocus()

    @property
    def commands(self) -> list[Command]:
        return [command for _, command in self._actions]

    def escape(self) -> None:
        """Undo the innermost thing that is going on."""
        stage, screen = self.stage, self.controller.screen
        if self.clicker.blank.isVisible():
            self.clicker.toggle_blank()
        elif self.marker.in_use:
            self.marker.put_down()
        elif stage.play_bar.playing:
            stage.play_bar.pause()
        elif screen and not self.controller.settled:
            self.controller.cancel()
        elif self.session.state.set_aside:
            self.pictures.go_back()
        elif self.appearance.presenting:
            self.appearance.toggle_presenting()
        stage.deck.setFocus()

    def show_contents(self) -> None:
        Contents(self, self.session, self.stage.deck.theme, self.answering.progress.is_done).open()

    def look_up(self, term: str = "symbols") -> None:
        Glossary(self, self.stage.deck.theme, term).open()

    def report_fault(
        self, _: type[BaseException], error: BaseException, __: TracebackType | None
    ) -> None:
        traceback.print_exception(error)
        self.stage.play_bar.pause()
        complain(self, error)

    def _lay_out(self) -> None:
        middle = row(self.answering.column, self.stage)
        middle.setSpacing(0)
        self.setCentralWidget(centre := QWidget())
        column = QVBoxLayout(centre)
        column.setSpacing(0)
        fill(column, self.top_bar, middle, self.caption_bar)
        column.setStretchFactor(middle, 1)
        centre.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # a click gives the keys to the stage
        centre.setFocusProxy(self.stage.deck)

    def _connect(self) -> None:
        session, captions, look = self.session, self.caption_bar, self.appearance
        for signal, slot in (
            (self.top_bar.edited, session.edit),
            (self.top_bar.file_wanted, self.opener.choose),
            (self.top_bar.change_wanted, self.opener.change),
            (self.top_bar.present.clicked, look.toggle_presenting),
            (self.panel.reset.clicked, session.reset),
            (self.panel.done_typing, self.stage.deck.setFocus),
            (self.stage.deck.menu_wanted, self._show_card_menu),
            (captions.previous.clicked, self.clicker.back),
            (captions.next.clicked, self.clicker.forward),
            (captions.notes.toggled, self._open_notes),
            (captions.resume.clicked, lambda: session.turn_to(session.state.page)),
            (captions.contents.clicked, self.show_contents),
            (captions.edited, session.edit),
            (captions.reveal.clicked, self.controller.toggle_answer),
            (captions.controls.clicked, look.toggle_controls),
            (captions.leave.clicked, look.toggle_presenting),
            (session.changed, self._show_change),
            (session.history.indexChanged, self._show_change),
            (session.history.indexChanged, self.panel.drop_errors),
            (self.files.changed, self._show_state),
            (self.controller.shown, self._show_state),
            (self.controller.shown, Collector(self).after_work),
            (look.changed, self._restyle),
            (self.stage.dragging, self.answering.rest),
            (self.answering.changed, self._show_state),
            (self.answering.finished, self.stage.deck.setFocus),
            *((text.term_wanted, self.look_up) for text in self.findChildren(MarkupView)),
            *(
                (part.said, self.toast.say)
                for part in (
                    self.files,
                    self.recovery,
                    self.exports,
                    self.marker,
                    self.answering,
                    self.homework,
                )
            ),
        ):
            signal.connect(slot)

    def _restyle(self) -> None:
        look = self.appearance
        assert look.theme
        self.ensurePolished()
        if self._menu_language != self.preferences.language:
            self._make_menus()
        for part in (self.top_bar, self.panel, self.stage, self.answering.pane):
            part.restyle(look.theme)
        self.caption_bar.restyle(
            look.theme, presenting=look.presenting, controls_shown=look.controls_shown
        )
        self.clicker.set_presenting(look.presenting)
        self.menuBar().setVisible(not look.presenting)
        self.top_bar.setVisible(look.controls_shown or not look.presenting)
        self.stage.strip_wanted = not look.controls_shown
        self.stage.data_name.setVisible(self.top_bar.isHidden())
        self.session.changed.emit()

    def _make_menus(self) -> None:
        self._menu_language, bar, deck = self.preferences.language, self.menuBar(), self.stage.deck
        for action, _ in self._actions:
            deck.removeAction(action)
        for menu in bar.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            menu.deleteLater()
        bar.clear()
        self._actions = [
            made
            for title, entries in menus(self).items()
            for made in populate(bar.addMenu(title), entries)
        ]
        deck.addActions([action for action, _ in self._actions])  # keys work with the bar hidden

    def _show_change(self) -> None:
        if not self.session.dragging:  # whose frames come soon enough
            self._show_state()

    def _show_state(self) -> None:
        screen = self.controller.screen
        self.top_bar.show_scene(self.session.scene)
        if screen and screen.split and screen.scene.data == self.session.scene.data:
            self.top_bar.show_shape(screen.split.dataset.X.shape)
        name = tr(self.session.scene.data.source.label)[:24]
        self.stage.data_name.setText(name if screen and screen.uses_data else "")
        self.panel.setVisible(self.appearance.controls_shown and not self.session.state.text_alone)
        answer, withheld = self.controller.answer, self.controller.withholds
        self.caption_bar.show_session(
            self.session, answer, self.controller.readings, withheld=withheld
        )
        self.caption_bar.show_way_back(
            screen.way_back if screen and self.controller.answer else None
        )
        if screen and screen.board:
            self.top_bar.show_use(used=screen.uses_data)
        self.setWindowTitle(f"{'• ' * self.files.unsaved}{self.files.name} – Lasso Lab")
        refresh(self._actions)

    def _open_notes(self, wanted: bool) -> None:
        self.stage.notes_open = wanted
        self.stage.show_page(self.session, self.controller.readings)
        refresh(self._actions)

    def _show_card_menu(self, index: int, place: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        populate(menu, card_menu(self, index))
        menu.popup(place)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow():
            # Whatever took over will get the mouse's release.
            for track in self.findChildren(Track):
                track.let_go()
            for card in self.stage.deck.cards:
                card.let_go()
        elif event.type() == QEvent.Type.ActivationChange:
            self.answering.progress.reload()
        elif isinstance(event, QWindowStateChangeEvent):
            self.appearance.state_changed(event.oldState())
        super().changeEvent(event)

    def resizeEvent(self, event: QEvent) -> None:
        self.appearance.window_resized()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if origin_of(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would empty the cells at home
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        if origin := origin_of(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.opener.take(origin)

    def closeEvent(self, event: QCloseEvent) -> None:
        if (self.files.unsaved or self.files.is_saving) and not self._may_close:
            event.ignore()
            self.files.when_safe(self._close_for_good)
            return
        self.stage.play_bar.pause()
        self.marker.put_down()
        self.answering.keep_draft()
        self.bookmarks.record()
        self.runner.close()
        self.recovery.end()
        self.session.history.blockSignals(True)  # it clears itself as it is destroyed

    def _close_for_good(self) -> None:
        self._may_close = True
        QTimer.singleShot(0, self, self.close)
