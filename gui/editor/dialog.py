"""The editor's window. It holds no copy of the lesson: each key is an edit of the session."""

import time
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QCheckBox, QSplitter, QVBoxLayout, QWidget

from core.messages import InputError
from gui.editor.context import EditorContext
from gui.editor.forms import Form, Tick, button
from gui.editor.page_forms import WordsForm
from gui.editor.page_panel import PagePanel
from gui.editor.picker import Picker
from gui.editor.sorter import Sorter
from gui.editor.words import Name
from gui.language import language, tr
from gui.lessons.authoring import Authoring
from gui.lessons.lesson import Bilingual, Lesson, Page
from gui.lessons.page_changes import OnShow, stages
from gui.lessons.saving import LessonFiles
from gui.lessons.session import Session
from gui.preferences import Preferences
from gui.widgets.basics import describe, fill, label, row
from gui.widgets.dialogs import Dialog, complain

PAUSE = 2.0  # seconds without a key, after which typing is a new step to undo
_UNDO, _REDO = ["Ctrl+Z"], ["Ctrl+Shift+Z", "Ctrl+Y"]


class Editor(Dialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        files: LessonFiles,
        preferences: Preferences,
        context: EditorContext,
    ) -> None:
        super().__init__(parent, "")
        self._session, self._files, self._preferences = session, files, preferences
        self._authoring, self._context = Authoring(session), context
        context.setParent(self)
        self._lesson = session.lesson  # as it is shown
        self._opened = session.state
        self._is_editing = False
        self._last_key, self._pauses = 0.0, 0
        self.sorter, self.panel = Sorter(context), PagePanel(context, self._on_show)
        self._empty = label(tr("Add a page with the buttons on the left."), "note")
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        body = QSplitter(childrenCollapsible=False, handleWidth=context.theme.px(8))
        body.addWidget(self._make_sorter())
        body.addWidget(right := QWidget())
        fill(QVBoxLayout(right), self.panel, self._empty)
        body.setStretchFactor(1, 1)
        fill(self.column, self._make_top(), body, margin=context.theme.px(10))
        self.column.setStretchFactor(body, 1)
        self.resize(parent.size())
        body.setSizes([self.sorter.width_for(2), self.width() - self.sorter.width_for(2) - 40])

        self.panel.edited.connect(self._replace_page)
        session.changed.connect(self._follow_session)
        session.history.indexChanged.connect(self._show_state)
        files.changed.connect(self._show_state)
        QApplication.instance().focusChanged.connect(self._lend_undo)  # type: ignore[union-attr]
        self._show([session.state.page])
        self.sorter.setFocus()

    def _make_top(self) -> Form:
        context, history = self._context, self._session.history
        self.lesson_form = form = Form(context)
        title = form.bind(
            "title", Name(context, tr("Lesson title"), tr("The name of this lesson."))
        )
        title.heading.hide()
        title.column.setDirection(QVBoxLayout.Direction.LeftToRight)
        tip = tr("Each student's number gives their own data, and so their own answers.")
        homework = form.bind("homework", Tick(context, tr("Homework"), tip))
        self.both = QCheckBox(tr("Both languages"))
        describe(
            self.both, self.both.text(), tr("One language is enough: it then serves for both.")
        )
        self.both.toggled.connect(context.show_both_languages)
        self.undo = button(tr("Undo"), tr("Undo the last edit (Ctrl+Z)."), history.undo)
        self.redo = button(tr("Redo"), tr("Make it again (Ctrl+Y)."), history.redo)
        save = button(tr("Save"), tr("Save the lesson"), self._files.save)
        tip = tr("Close the editor and show this page. Your edits stay.")
        done = button(tr("Done"), tip, self.accept, "primary")
        for keys, target in ((_UNDO, self.undo), (_REDO, self.redo), (["Ctrl+S"], save)):
            for key in keys:
                QShortcut(QKeySequence(key), self).activated.connect(target.click)
        QShortcut(QKeySequence("Ctrl+F"), self).activated.connect(self.sorter.search.setFocus)
        line = row(title, homework, self.both, self.undo, self.redo, save, done)
        line.setSpacing(context.theme.px(10))
        line.setStretch(0, 1)
        fill(form.column, line)
        form.edited.connect(self._set_lesson)
        return form

    def _make_sorter(self) -> QWidget:
        sorter = self.sorter
        describe(sorter, tr("Pages"), tr("Drag to reorder. Ctrl or Shift chooses several."))
        sorter.setSelectionMode(Sorter.SelectionMode.ExtendedSelection)
        sorter.setDragDropMode(Sorter.DragDropMode.DragDrop)
        sorter.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        sorter.chosen_changed.connect(self._show_page)
        sorter.dropped.connect(self._move)
        sorter.doubleClicked.connect(self.accept)
        for text, keys, slot in (
            (tr("Duplicate"), ["Ctrl+D"], self._duplicate),
            (tr("Delete"), ["Del", "Backspace"], self._delete),
            (tr("Move up"), ["Ctrl+Up", "Ctrl+Left"], partial(self._shift, -1)),
            (tr("Move down"), ["Ctrl+Down", "Ctrl+Right"], partial(self._shift, 1)),
        ):
            action = QAction(text, sorter, shortcutContext=Qt.ShortcutContext.WidgetShortcut)
            action.setShortcuts([QKeySequence(it) for it in keys])
            action.triggered.connect(slot)
            sorter.addAction(action)
        tip = tr("Add the picture now on screen as a page.")
        self._add_picture = button(tr("+ Picture"), tip, self.add_picture)
        words = button(tr("+ Text"), tr("Add a page of text alone."), self._add_text)
        copy = button(
            tr("+ Copies…"), tr("Copy pages from the course or another lesson."), self._pick
        )
        self._tools = [
            button(tr("Duplicate"), tr("Duplicate the chosen pages (Ctrl+D)."), self._duplicate),
            button(tr("Delete"), tr("Delete the chosen pages (Delete)."), self._delete),
        ]
        holder = QWidget()
        adding, tools = row(self._add_picture, words, copy), row(sorter.search, *self._tools)
        fill(QVBoxLayout(holder), adding, sorter, tools)
        return holder

    def add_picture(self) -> None:
        self._add_and_name(self._authoring.page_on_show())

    def add_pages(self, pages: Sequence[Page]) -> None:
        after = max(self.sorter.chosen, default=len(self._lesson.pages) - 1)
        self._rearrange(lambda: self._authoring.insert(pages, after))

    def done(self, result: int) -> None:
        """Esc closes it too. The window keeps its picture if only its page's words have changed."""
        session, index = self._session, self.sorter.current
        self._context.close()
        session.changed.disconnect(self._follow_session)
        if index is not None:
            opened_on = self._opened.lesson.pages[self._opened.page :][:1]
            is_same = _pictures(session.lesson.pages[index]) in map(_pictures, opened_on)
            if index != session.state.page or not is_same:
                session.turn_to(index)
        super().done(result)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Ctrl+Z in a box is the session's undo, not the box's own."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            return QKeySequence(event.keyCombination()).toString() in (*_UNDO, *_REDO)
        return False

    def _lend_undo(self, _: QWidget | None, focused: QWidget | None) -> None:
        if focused and focused.window() is self and focused is not self.sorter.search:
            focused.installEventFilter(self)

    def _on_show(self) -> OnShow | None:
        state = self._session.state
        return None if state.text_alone else (state.scene, state.picture)

    def _add_text(self) -> None:
        self._add_and_name(Page(None, Bilingual(**{language(): tr("New page")})))

    def _add_and_name(self, page: Page) -> None:
        before = self._lesson
        self.add_pages([page])
        if self._lesson is not before:
            self.panel.open_form(WordsForm)
            title = self.panel.form.inputs["title"]
            assert isinstance(title, Name)
            title.boxes[0].setFocus()
            title.boxes[0].selectAll()

    def _pick(self) -> None:
        context = EditorContext(self._context.runner, self._context.theme, {})
        Picker(self, context, self._preferences, self.add_pages).open()

    def _duplicate(self) -> None:
        if chosen := self.sorter.chosen:
            self._rearrange(lambda: self._authoring.duplicate(chosen))

    def _delete(self) -> None:
        if chosen := self.sorter.chosen:
            self._edit(lambda: self._authoring.delete(chosen))
            self._show([min(chosen[0], len(self._lesson.pages) - len(chosen) - 1)])

    def _shift(self, by: int, *_: object) -> None:
        if chosen := self.sorter.chosen:
            gap = chosen[0] - 1 if by < 0 else chosen[-1] + 2
            self._move(max(0, min(gap, len(self._lesson.pages))))

    def _move(self, gap: int) -> None:
        if chosen := self.sorter.chosen:
            self._rearrange(lambda: self._authoring.move(chosen, gap))

    def _rearrange(self, change: Callable[[], range]) -> None:
        try:
            self._edit(lambda: self._show(change()))
        except InputError as error:
            complain(self, error)

    def _replace_page(self, page: Page) -> None:
        if (index := self.sorter.current) is not None:
            self._edit(lambda: self._authoring.replace_page(index, page, self._typing()))
            self._show()

    def _set_lesson(self, lesson: Lesson) -> None:
        self._edit(lambda: self._authoring.set_lesson(lesson, self._typing()))
        self._show()

    def _edit(self, change: Callable[[], object]) -> None:
        self._is_editing = True
        try:
            change()
        finally:
            self._is_editing = False

    def _typing(self) -> Hashable:
        """The same for each key of one burst of typing in one box."""
        self._pauses += time.monotonic() - self._last_key > PAUSE
        self._last_key, box = time.monotonic(), self._context.typed_in
        return box and (id(box), self.sorter.current, self._pauses)

    def _follow_session(self) -> None:
        """An undo chooses the pages that it changes, and another lesson its page on show."""
        old, new = self._lesson.pages, self._session.lesson.pages
        if self._is_editing or self._session.lesson is self._lesson:
            return
        known, chosen = set(map(id, old)), {id(old[it]) for it in self.sorter.chosen}
        changed = [index for index, it in enumerate(new) if id(it) not in known]
        moved = [index for index, it in enumerate(new) if id(it) in chosen]
        nearest = [min(self.sorter.current or 0, len(new) - 1)]
        is_undo = self._session.history.count() > 0
        self._show((changed or moved or nearest) if is_undo else [self._session.state.page])

    def _show(self, chosen: Iterable[int] | None = None) -> None:
        self._lesson = lesson = self._session.lesson
        self.sorter.show_pages(lesson.pages, chosen)
        self.lesson_form.show_value(lesson)
        self._show_page()
        self._show_state()
        if lesson.students_copy:  # opened meanwhile; the editor would give its answers away
            self.reject()

    def _show_page(self) -> None:
        index = self.sorter.current
        if index is not None:
            self.panel.show_page(self._lesson.pages[index])
        self.panel.setVisible(index is not None)
        self._empty.setVisible(not self._lesson.pages)
        for tool in self._tools:
            tool.setEnabled(index is not None)

    def _show_state(self) -> None:
        files, history = self._files, self._session.history
        self.setWindowTitle("• " * files.unsaved + tr("Editing {name}", name=files.name))
        self.undo.setEnabled(self._session.can_undo_edit)
        self.redo.setEnabled(history.canRedo())
        self._add_picture.setEnabled(self._on_show() is not None)


def _pictures(page: Page) -> list[object]:
    return [(it.scene, it.picture) for it in stages(page)]
