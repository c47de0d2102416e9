"""The export dialog: what, in which format and at what size, with a preview."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QVBoxLayout, QWidget

from core.messages import InputError
from core.work import Work, relay
from gui.errors import explain
from gui.export.figure import Figure, paint_figure
from gui.export.page_numbers import chosen_pages
from gui.export.pictures import PRINT_DPI, SCREEN_DPI
from gui.export.printed_page import PrintChoices
from gui.export.sheets import Sheet, first_of
from gui.export.subjects import Subject
from gui.language import tr
from gui.lessons.included_data import labels_box, labels_note
from gui.plots.frame import TICK
from gui.plots.painter import Painter
from gui.theme import Theme
from gui.widgets.basics import ComboBox, describe, fill, label, row
from gui.widgets.dialogs import Dialog
from gui.worker.jobs import Jobs
from gui.worker.runner import Runner, Task

PIXELS_PER_MM = SCREEN_DPI / 25.4
SMALLEST, LARGEST = 30, 600  # millimetres
USUAL_POINTS = TICK.size * 72 / SCREEN_DPI


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(620, 420)
        self.figure: Figure | Sheet | None = None
        self.excuse = ""  # why there is no figure

    def show_figure(self, figure: Figure | Sheet | None, excuse: str = "") -> None:
        self.figure, self.excuse = figure, excuse
        self.update()

    def paintEvent(self, event: QEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().alternateBase())
            if not self.figure:
                painter.drawText(
                    self.rect(),
                    Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap,
                    self.excuse,
                )
                return
            size, room = self.figure.size, self.size() - QSize(24, 24)
            scale = min(room.width() / size.width(), room.height() / size.height(), 1.0)
            painter.translate(QRectF(self.rect()).center())
            painter.scale(scale, scale)
            painter.translate(-size.width() / 2, -size.height() / 2)
            if isinstance(self.figure, Sheet):
                self.figure.paint(Painter(painter, Theme()))
            else:
                paint_figure(Painter(painter, Theme()), self.figure)


class ExportDialog(Dialog):
    save_wanted = Signal(object, object, str)  # the subject, its figure or choices, and an ending
    copy_wanted = Signal(object)

    def __init__(
        self,
        parent: QWidget,
        runner: Runner,
        numbered: Sequence[Subject],
        labelled: Sequence[Subject],
        first: int,
        footer: str,
        page: tuple[int, int],  # the lesson's page that is on show, and how many it has
    ) -> None:
        """The two lists hold the same subjects, without the user's row labels and with them."""
        super().__init__(parent, tr("Export"))
        self._runner, self._footer = runner, footer
        self._numbered, self._labelled = numbered, labelled
        self._page, self._page_count = page
        self.pages = QLineEdit(placeholderText=tr("All, or such as 1-3, 7"))
        describe(self.pages, tr("Pages"), tr("Which pages of the lesson to print."))
        self._drawing: Task | None = None
        self.labels, self._labels_note = labels_box(), label(role="note", wrap=True)
        self.preview, self.what, self.format = Preview(), ComboBox(), ComboBox()
        self.across, self.down = (
            QSpinBox(minimum=SMALLEST, maximum=LARGEST, suffix=" mm") for _ in "xy"
        )
        self.footer, self._note = (
            QCheckBox(tr("Footer with data and settings")),
            label(role="note", wrap=True),
        )
        self.text_size = QSpinBox(minimum=4, maximum=36, value=4, suffix=" pt")
        self.text_size.setSpecialValueText(tr("Automatic"))
        self.titles = QCheckBox(tr("Titles and subtitles"))
        self.titles.setChecked(True)
        self.black_and_white = QCheckBox(tr("Black and white"))
        describe(self.text_size, tr("Text size"), tr("The size of the numbers on the axes."))
        describe(
            self.titles, self.titles.text(), tr("Leave them off where they give an answer away.")
        )
        describe(
            self.black_and_white,
            self.black_and_white.text(),
            tr("Dashes, symbols and hatching take the place of colours."),
        )
        self._copy = self.button(tr("Copy"), lambda: self.copy_wanted.emit(self.figure))
        self._save_button = save = self.button(tr("Save…"), self._save, default=True)
        describe(self.what, tr("What"), tr("A card, the whole view, an animation or the lesson."))
        describe(self.format, tr("Format"), tr("The kind of file to write."))
        for box, name in ((self.across, tr("Width")), (self.down, tr("Height"))):
            describe(box, name, tr("Text keeps its size, unless the plots would have no room."))
        describe(self.footer, self.footer.text(), tr("The data, seed, scaling and λ convention."))
        self.what.addItems([subject.name for subject in numbered])
        self.what.setCurrentIndex(first)
        self.what.setMinimumWidth(270)

        side = QVBoxLayout()
        side.setSpacing(8)
        size = row(self.across, label("×"), self.down, None)
        fill(
            side,
            label(tr("What"), "heading"),
            self.what,
            label(tr("Format"), "heading"),
            self.format,
        )
        self._for_figures, self._for_documents = QWidget(), QWidget()
        text_size = row(label(tr("Text size")), self.text_size, None)
        fill(QVBoxLayout(self._for_figures), label(tr("Size"), "heading"), size, text_size)
        fill(QVBoxLayout(self._for_documents), label(tr("Pages"), "heading"), self.pages)
        fill(side, self._for_figures, self._for_documents)
        fill(side, self.titles, self.black_and_white, self.footer, self._note)
        fill(side, self.labels, self._labels_note, None)
        body = row(self.preview, side)
        body.setSpacing(16)
        body.setStretch(0, 1)
        fill(
            self.column,
            body,
            row(None, self.button(tr("Close"), self.reject), self._copy, save),
            margin=16,
        )

        self._subject_changed()
        self.what.currentIndexChanged.connect(self._subject_changed)
        self.labels.toggled.connect(self._labels_toggled)
        for check in (self.titles, self.black_and_white, self.footer):
            check.toggled.connect(self._refresh)
        self.format.activated.connect(self._refresh)
        self.pages.textChanged.connect(self._refresh)
        for box in (self.across, self.down, self.text_size):
            box.valueChanged.connect(self._refresh)

    @property
    def subject(self) -> Subject:
        return self._subjects[self.what.currentIndex()]

    @property
    def _subjects(self) -> Sequence[Subject]:
        return self._labelled if self.labels.isChecked() else self._numbered

    @property
    def figure(self) -> Figure | None:
        if not (figure := self.subject.figure):
            return None
        if (self.across.value(), self.down.value()) != _millimetres(figure.size):
            size = QSizeF(self.across.value(), self.down.value()) * PIXELS_PER_MM
            figure = figure.resized(QSizeF(size.toSize()))
        if self.text_size.value() > self.text_size.minimum():
            figure = replace(figure, zoom=self.text_size.value() / USUAL_POINTS)
        return replace(
            figure,
            footer=self._footer if self.footer.isChecked() else "",
            titles=self.titles.isChecked(),
            colour=not self.black_and_white.isChecked(),
        )

    @property
    def choices(self) -> PrintChoices:
        """For a document. It raises an InputError while the pages are mistyped."""
        return PrintChoices(
            chosen_pages(self.pages.text(), self._page_count),
            colour=not self.black_and_white.isChecked(),
            titles=self.titles.isChecked(),
            footer=self.footer.isChecked(),
        )

    def done(self, result: int) -> None:
        self._stop_drawing()
        super().done(result)

    def _labels_toggled(self) -> None:
        index = min(self.what.currentIndex(), len(self._subjects) - 1)
        self.what.blockSignals(True)
        self.what.clear()
        self.what.addItems([subject.name for subject in self._subjects])
        self.what.setCurrentIndex(index)
        self.what.blockSignals(False)
        self._refresh()

    def _subject_changed(self) -> None:
        note = labels_note(self.subject.tables)
        if note != self._labels_note.text():  # the user has not seen these labels
            self._labels_note.setText(note)
            self.labels.setChecked(False)
        for part in (self.labels, self._labels_note):
            part.setVisible(bool(note))
        before, figure = self.format.currentText(), self.subject.figure
        self.format.clear()
        self.format.addItems([ending.upper() for ending in self.subject.endings])
        self.format.setCurrentText(before)
        self._for_figures.setVisible(figure is not None)
        self._for_documents.setVisible(figure is None)
        if figure:
            for box, size in zip((self.across, self.down), _millimetres(figure.size), strict=True):
                box.setValue(size)
        self._refresh()

    def _refresh(self) -> None:
        ending, figure = self.format.currentText().lower(), self.figure
        for part in (self._for_figures, self.titles, self.black_and_white, self.footer):
            part.setEnabled(ending != "csv")
        self._copy.setEnabled(ending == "png")
        self._save_button.setEnabled(True)
        self.preview.show_figure(figure, tr("Working…"))
        self._stop_drawing()
        if figure:
            self._note.setText(_format_note(figure, ending))
            return
        try:
            self._preview_page(self.choices)
        except InputError as error:
            self._save_button.setEnabled(False)
            self._note.setText("")
            self.preview.show_figure(None, explain(error))

    def _preview_page(self, choices: PrintChoices) -> None:
        page = self._page if self._page in choices.pages else choices.pages[0]
        sheets, jobs = self.subject.sheets, Jobs(self._runner.cache)

        def drawing() -> Work[Sheet]:
            assert sheets
            yield from first_of((yield from relay(sheets(choices._replace(pages=[page]), jobs))))

        self._note.setText(tr("The preview shows how page {page:,} begins.", page=page + 1))
        self._drawing = self._runner.start(
            drawing(),
            on_done=self.preview.show_figure,
            on_error=lambda error: self.preview.show_figure(None, explain(error)),
        )

    def _stop_drawing(self) -> None:
        if self._drawing:
            self._drawing.cancel()

    def _save(self) -> None:
        self.save_wanted.emit(
            self.subject, self.figure or self.choices, self.format.currentText().lower()
        )


def _format_note(figure: Figure, ending: str) -> str:
    pixels = (figure.size * (PRINT_DPI / SCREEN_DPI if ending == "png" else 1)).toSize()
    size = {"width": pixels.width(), "height": pixels.height()}
    notes = {
        "png": tr("{width:,} × {height:,} pixels at 300 dpi.", **size),
        "gif": tr("{width:,} × {height:,} pixels, looping.", **size),
        "csv": tr("The numbers behind this card, at full precision."),
    }
    return notes.get(ending, tr("Vector graphics, sharp at any size."))


def _millimetres(size: QSizeF) -> tuple[int, int]:
    across, down = (
        min(max(round(it / PIXELS_PER_MM), SMALLEST), LARGEST)
        for it in (size.width(), size.height())
    )
    return across, down
