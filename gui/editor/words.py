"""The inputs for names and for words, in one language or both."""

from collections.abc import Collection
from functools import partial

from msgspec import structs
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QLineEdit, QMenu, QPlainTextEdit, QTextEdit

from core.work import Progress, Work
from gui.editor.context import EditorContext
from gui.editor.forms import Input, button
from gui.editor.insertions import fill_menu
from gui.language import language, tr
from gui.lessons.bilingual import Bilingual
from gui.spec.markup import MOST_CHARACTERS, Problem, parse, problems
from gui.typeset import typeset_within
from gui.widgets.basics import PushButton, describe, fill, label, row

LANGUAGES = {"en": "English", "ja": "日本語"}
PAUSE = 300  # milliseconds without a key, before the words are checked
MOST_EXTRA_LINES = 5

Box = QLineEdit | QPlainTextEdit


class _GrowingBox(QPlainTextEdit):
    """As tall as its lines, within limits."""

    def __init__(self, least_lines: int) -> None:
        super().__init__(tabChangesFocus=True, undoRedoEnabled=False)  # the session's undo serves
        self._least = least_lines
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(2)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fit()

    def _fit(self) -> None:
        lines = min(max(self.document().lineCount(), self._least), self._least + MOST_EXTRA_LINES)
        frame = self.contentsMargins().top() + self.contentsMargins().bottom()
        self.setFixedHeight(lines * (self.fontMetrics().lineSpacing() + 1) + frame + 6)


class _InTwoLanguages(Input):
    """While it has one box, that holds what the window shows: its language, or else the other."""

    def __init__(self, context: EditorContext, name: str, tip: str, boxes: list[Box]) -> None:
        super().__init__(context, name)
        self.boxes, self.problem = boxes, label(role="error", wrap=True)
        self.value = self._before = Bilingual()  # the second is as it was before the typing
        self._codes = list(LANGUAGES)  # of the boxes
        self._typed: set[str] = set()  # the languages that have been typed in
        self._is_filling = False
        for place, box in enumerate(boxes):
            describe(box, name, tip)
            box.textChanged.connect(partial(self._changed, place))
        fill(self.column, *boxes, self.problem)
        self.setFocusProxy(boxes[0])
        self.problem.hide()
        context.languages_changed.connect(self._show_languages)

    def show_value(self, value: Bilingual) -> None:
        self.value = value
        if self.context.typed_in is not self:
            self._before, self._typed = value, set()
            self._order_languages()
        self._fill()

    def with_other(self, value: Bilingual, other: str) -> Bilingual:
        """What an edit means for the language that has not been typed in."""
        raise NotImplementedError

    def _show_languages(self) -> None:
        self._order_languages()
        with self.context.typing(self):
            self.show_value(self.value)

    def _order_languages(self) -> None:
        self._codes = sorted(LANGUAGES, key=lambda it: it != language())
        if self.value and not (self.context.both_languages or getattr(self.value, language())):
            self._codes.reverse()

    def _fill(self) -> None:
        self._is_filling, both = True, self.context.both_languages
        for box, code in zip(self.boxes, self._codes, strict=True):
            if _text(box) != (text := getattr(self.value, code)):
                (box.setText if isinstance(box, QLineEdit) else box.setPlainText)(text)
            box.setPlaceholderText(LANGUAGES[code] if both else self.name * self.heading.isHidden())
            box.setAccessibleName(f"{self.name}, {LANGUAGES[code]}" if both else self.name)
        self.boxes[1].setVisible(both)
        self._is_filling = False

    def _changed(self, place: int, *_: object) -> None:
        code, other, text = self._codes[place], self._codes[1 - place], _text(self.boxes[place])
        if self._is_filling or text == (old := getattr(self.value, code)):
            return
        if len(text) > max(MOST_CHARACTERS, len(old)):
            self._fill()
            self._complain(tr("A text may have at most {most:,} characters.", most=MOST_CHARACTERS))
            return
        self._typed.add(code)
        value = structs.replace(self.value, **{code: text})
        if other not in self._typed:
            value = self.with_other(structs.replace(self._before, **{code: text}), other)
        if not (text or self.context.both_languages):
            value = Bilingual()  # or the unseen language would take its place
        self._complain("")
        with self.context.typing(self):
            self.edited.emit(value)

    def _complain(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))


class Name(_InTwoLanguages):
    """Renaming in one language drops the old name in the other, and offers to keep it."""

    def __init__(self, context: EditorContext, name: str, tip: str) -> None:
        super().__init__(context, name, tip, [QLineEdit(), QLineEdit()])
        self.keep = button("", "", self._keep_other, "quiet")
        self.keep.setMinimumWidth(1)
        fill(self.column, row(self.keep, None))

    def with_other(self, value: Bilingual, other: str) -> Bilingual:
        is_renamed = value != self._before and all(structs.astuple(self._before))
        is_renamed &= all(structs.astuple(value))
        return structs.replace(value, **{other: ""}) if is_renamed else value

    def show_value(self, value: Bilingual) -> None:
        super().show_value(value)
        dropped = "".join(self._dropped().values())[:24]
        tip = tr("The new name serves for both languages, unless you keep the old translation.")
        self.keep.say(tr("Keep the translation “{name}”", name=dropped), tip)
        self.keep.setVisible(bool(dropped and value))

    def _dropped(self) -> dict[str, str]:
        untyped = LANGUAGES.keys() - self._typed
        return {it: getattr(self._before, it) for it in untyped if not getattr(self.value, it)}

    def _keep_other(self) -> None:
        value, self._typed = structs.replace(self.value, **self._dropped()), set(LANGUAGES)
        with self.context.typing(self):
            self.edited.emit(value)


class Markup(_InTwoLanguages):
    """Words with formulas and readings. Whatever is wrong with them is underlined."""

    def __init__(self, context: EditorContext, name: str, tip: str, lines: int = 2) -> None:
        self.edits = [_GrowingBox(lines) for _ in LANGUAGES]
        super().__init__(context, name, tip, list(self.edits))
        self.insert, self.menu = PushButton("quiet"), QMenu(self)
        self.insert.say(
            tr("Insert…"), tr("A formula, list, live reading or glossary link (Ctrl+K).")
        )
        self.insert.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Tab goes from text to text
        key = QShortcut(QKeySequence("Ctrl+K"), self)
        key.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        key.activated.connect(self._open_menu)
        self.insert.clicked.connect(self._open_menu)
        self.column.removeWidget(self.heading)
        self.column.insertLayout(0, row(self.heading, None, self.insert))
        self._stale = label(tr("The other language still has the old words."), "note", wrap=True)
        fill(self.column, self._stale)
        self._checked: object = None
        self._pause = QTimer(self, singleShot=True, interval=PAUSE)
        self._pause.timeout.connect(self._check)
        self.destroyed.connect(partial(context.cancel, id(self)))

    def with_other(self, value: Bilingual, other: str) -> Bilingual:
        return value

    def show_value(self, value: Bilingual) -> None:
        super().show_value(value)
        has_both = all(structs.astuple(self._before)) and all(structs.astuple(value))
        self._stale.setVisible(has_both and len(self._typed) == 1 and value != self._before)
        if (wanted := (self._texts(), list(self.context.readings))) != self._checked:
            self._checked = wanted
            self.context.cancel(id(self))
            self._pause.start()
            if self.context.typed_in is not self:
                self._mark([[], []])

    def _texts(self) -> list[str]:
        return [_text(it) for it in self.edits[: 1 + self.context.both_languages]]

    def _open_menu(self) -> None:
        edit = next((it for it in self.edits if it.hasFocus()), self.edits[0])
        fill_menu(self.menu, self.context, edit)
        self.menu.popup(self.insert.mapToGlobal(self.insert.rect().bottomLeft()))

    def _check(self) -> None:
        work = _checking(self._texts(), list(self.context.readings), self.context.terms)
        self.context.start(id(self), work, self._mark, self._complain)

    def _mark(self, found: list[list[Problem]]) -> None:
        for edit, mistakes in zip(self.edits, found, strict=False):
            edit.setExtraSelections([self._underline(edit, it) for it in mistakes[:50]])
        self._complain(next((tr(it.message) for mistakes in found for it in mistakes), ""))

    def _underline(self, edit: QPlainTextEdit, problem: Problem) -> QTextEdit.ExtraSelection:
        text, cursor, look = _text(edit), QTextCursor(edit.document()), QTextCharFormat()
        start, end = (len(text[:it].encode("utf-16-le")) // 2 for it in problem[:2])
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(self.context.theme.color("vermilion"))
        look.setBackground(self.context.theme.color("vermilion", 0.14))
        selection = QTextEdit.ExtraSelection()
        selection.cursor, selection.format = cursor, look
        return selection


def _text(box: Box) -> str:
    """Half of a surrogate pair, which a paste can bring, cannot be saved."""
    text = box.text().replace("\n", " ") if isinstance(box, QLineEdit) else box.toPlainText()
    return text.encode(errors="replace").decode()


def _checking(
    texts: list[str], readings: Collection[str], terms: Collection[str]
) -> Work[list[list[Problem]]]:
    for piece in (it for text in texts for it in parse(text).pieces("formula")):
        while typeset_within(0.004, piece.text) is None:
            yield Progress(0.0)
    yield [problems(it, readings, terms) for it in texts]
