"""The dialog for a page's words."""

from itertools import pairwise

from msgspec import structs
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QPlainTextEdit, QWidget

from gui.language import tr
from gui.lessons.lesson import Bilingual, Page
from gui.lessons.lesson_file import course
from gui.lessons.moves import followed
from gui.lessons.name_boxes import NameBoxes, languages
from gui.spec.scene import Scene
from gui.tabs import VIEWS
from gui.widgets.basics import ComboBox, describe, fill, label, row
from gui.widgets.dialogs import Dialog, confirm

Box = QLineEdit | QPlainTextEdit


class PageEditor(Dialog):
    finished_page = Signal(object)

    def __init__(self, parent: QWidget, title: str, page: Page, current: Scene) -> None:
        """`current` is the scene on show, which may take the place of the page's own."""
        super().__init__(parent, title)
        self._page, self._current = page, current
        self.boxes: dict[str, dict[str, Box]] = {}
        grid = QGridLayout()
        grid.setSpacing(8)
        tongues = languages().items()
        for place, (_, name) in enumerate(tongues, 1):
            grid.addWidget(label(name, "heading"), 0, place)
        names = {
            "title": tr("Title"),
            "caption": tr("Caption"),
            "task": tr("Something to try"),
            "chapter": tr("Chapter"),
        }
        for line, (field, name) in enumerate(names.items(), 1):
            grid.addWidget(label(name), line, 0)
            words = getattr(page, field)
            self.boxes[field] = (
                {code: _text_box(getattr(words, code)) for code in languages()}
                if field in ("caption", "task")
                else dict(NameBoxes(self, words).boxes)
            )
            for place, (code, tongue) in enumerate(tongues, 1):
                box = self.boxes[field][code]
                describe(
                    box, f"{name}, {tongue}", tr("One language is enough: it then serves for both.")
                )
                grid.addWidget(box, line, place)

        self.answer = ComboBox()
        self.answer.addItem(tr("None"), "")
        exercises = {it.answer: it.title for it in course().pages}
        for key in VIEWS[page.scene.view].answers if page.scene else ():
            self.answer.addItem(str(exercises.get(key, key)), key)
        self.answer.setCurrentIndex(self.answer.findData(page.answer))
        self.answer.setSizeAdjustPolicy(ComboBox.SizeAdjustPolicy.AdjustToContents)
        self.answer.setEnabled(self.answer.count() > 1)
        describe(
            self.answer,
            tr("Hidden answer"),
            tr("Makes this an exercise, with an answer worked out from the data."),
        )

        self.replace = QCheckBox(tr("Take the settings and data now on show"))
        self.keep_moves = QCheckBox(tr("Keep its clicker moves ({count})", count=len(page.moves)))
        self.keep_moves.setChecked(True)
        ok = self.button(tr("OK"), self.accept, default=True)
        buttons = row(
            self.keep_moves, self.replace, None, self.button(tr("Cancel"), self.reject), ok
        )
        fill(
            self.column,
            grid,
            row(label(tr("Hidden answer")), self.answer, None),
            buttons,
            margin=16,
        )
        own = page.scene or current
        self.replace.setVisible(current != own and current.view == own.view)
        self.keep_moves.setVisible(bool(page.moves))
        self.replace.toggled.connect(self._offer_moves)
        self.setMinimumWidth(820)
        self._untouched = self._edited_page()

    def accept(self) -> None:
        page = self._edited_page()
        super().accept()
        self.finished_page.emit(page)

    def reject(self) -> None:
        """Esc is easily pressed, above all while converting Japanese."""
        if self._edited_page() == self._untouched:
            super().reject()
        else:
            confirm(self, tr("Discard what you typed?"), tr("Discard"), super().reject)

    def _offer_moves(self) -> None:
        """They mean nothing on another data set."""
        alike = self._current.data.source.is_like(self._page.scenes[0].data.source)
        self.keep_moves.setEnabled(alike or not self.replace.isChecked())
        self.keep_moves.setChecked(self.keep_moves.isEnabled())

    def _edited_page(self) -> Page:
        page = self._page
        words = {
            field: Bilingual(**{code: _text(box) for code, box in boxes.items()})
            for field, boxes in self.boxes.items()
        }
        scenes, moves = page.scenes, page.moves if self.keep_moves.isChecked() else ()
        if self.replace.isChecked():
            scenes = [self._current]
            for move in pairwise(page.scenes) if moves else ():
                scenes.append(followed(scenes[-1], *move))
            moves = tuple(map(lambda it, to: structs.replace(it, scene=to), moves, scenes[1:]))
        return structs.replace(
            page,
            **words,
            scene=scenes[0] if scenes else None,
            moves=moves,
            answer=self.answer.currentData(),
        )


def _text_box(text: str) -> Box:
    box = QPlainTextEdit(text)
    box.setTabChangesFocus(True)
    box.setMaximumHeight(90)
    return box


def _text(box: Box) -> str:
    return (box.text() if isinstance(box, QLineEdit) else box.toPlainText()).strip()
