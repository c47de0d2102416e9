"""The panel of choices about a table. Each shows what the reader took, and asks for another."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QSizePolicy, QVBoxLayout, QWidget

from core.messages import Message
from core.tables import CodePageError, Options, Part, Reading
from core.tables.wording import short
from gui.language import tr
from gui.table_import.uses import USES, target_of, use_of, with_use
from gui.widgets.basics import ComboBox, describe, fill, label

HEADER_LINES = 200  # offered as the header
CODE_PAGES = {
    "cp932": Message("Japanese (cp932)"),
    "euc_jis_2004": Message("Japanese (EUC-JP)"),
    "cp1252": Message("Western (cp1252)"),
    "mac-roman": Message("Western (Mac Roman)"),
    "cp1250": Message("Central European (cp1250)"),
    "cp1251": Message("Cyrillic (cp1251)"),
    "cp1253": Message("Greek (cp1253)"),
    "cp1254": Message("Turkish (cp1254)"),
    "gb18030": Message("Simplified Chinese (GB18030)"),
    "big5hkscs": Message("Traditional Chinese (Big5)"),
    "cp949": Message("Korean (cp949)"),
}
SEPARATORS = {
    ",": Message("Comma"),
    "\t": Message("Tab character"),
    ";": Message("Semicolon"),
    " ": Message("Spaces"),
    "|": Message("Vertical bar"),
}
DECIMALS = {
    None: Message("Decide for each column"),
    ".": Message("Point: 1,234.5"),
    ",": Message("Comma: 1.234,5"),
}


class Choice(QWidget):
    """A drop-down list under its name."""

    def __init__(self, name: str, tip: str, picked: Callable[[Any], None]) -> None:
        super().__init__()
        self.name, self.box = label(name), ComboBox()
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.box.view().setProperty("uniformItemSizes", True)  # or 20,000 columns are all measured
        self._items: dict[Any, str] = {}
        describe(self.box, name, tip)
        self.box.activated.connect(lambda index: picked(list(self._items)[index]))
        layout = QVBoxLayout(self)
        layout.setSpacing(3)
        fill(layout, self.name, self.box)

    def offer(self, items: Mapping[Any, str], current: object) -> None:
        if items != self._items:
            self._items = dict(items)
            self.box.clear()
            self.box.addItems(list(items.values()))
        self.box.setCurrentIndex(list(items).index(current) if current in items else -1)
        self.box.setEnabled(bool(items))


class Choices(QFrame):
    changed = Signal()

    def __init__(self, options: Options, *, is_file: bool) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.options, self._is_file = options, is_file
        self._reading, self._row, self._column = Reading(options), -1, -1
        self.sheet = Choice(
            tr("Sheet"), tr("The sheet that holds the table."), lambda it: self._recut(sheet=it)
        )
        self.code_page = Choice(
            tr("Code page"),
            tr("How the file stores its letters, unless it is Unicode."),
            lambda it: self.take(replace(self.options, code_page=it)),
        )
        self.separator = Choice(
            tr("Separator"), tr("What stands between cells."), lambda it: self._recut(separator=it)
        )
        self.decimal = Choice(
            tr("Decimal mark"),
            tr("What stands before the fraction in a number."),
            lambda it: self.take(replace(self.options, decimal=it)),
        )
        self.header = Choice(
            tr("Header row"),
            tr("The line that names the columns. Lines above it are skipped."),
            lambda it: self.take(replace(self.options, header=it)),
        )
        self.row_used = QCheckBox()
        tip = tr("Clear this to strike out the selected row. A click on its number does the same.")
        describe(self.row_used, tr("Use the row"), tip)
        self.row_used.clicked.connect(lambda: self.toggle(self._row))
        self.target = Choice(
            tr("Target column"),
            tr("The column to predict."),
            lambda it: self.take(replace(self.options, target=it)),
        )
        self.use = Choice(
            tr("Use the column as"),
            tr("Click a column in the table to select it."),
            lambda it: self.take(with_use(self.options, self._column, it)),
        )
        self.code_page.box.setPlaceholderText("Unicode")
        layout = QVBoxLayout(self)
        layout.setSpacing(9)
        self.target.box.setPlaceholderText(tr("Choose…"))
        self.cutting = QWidget()
        inner = QVBoxLayout(self.cutting)
        inner.setSpacing(9)
        cutting = self.sheet, self.code_page, self.separator, self.decimal, self.header
        fill(inner, label(tr("READING"), "heading"), *cutting)
        uses = self.target, self.use, self.row_used
        fill(layout, label(tr("COLUMNS AND ROWS"), "heading"), *uses, self.cutting, None, margin=14)
        self.show_reading(self._reading)

    def take(self, options: Options) -> None:
        self.options = options
        self.changed.emit()

    def toggle(self, row: int) -> None:
        grid, layout = self._reading.grid, self._reading.layout
        if grid and layout and layout.parts[row] != Part.HEADER:
            is_used = bool(layout.parts[row] == Part.DATA)
            self.take(self.options.with_lines([grid.lines[row]], used=not is_used))

    def _recut(self, *, sheet: str | None = None, separator: str | None = None) -> None:
        """Other cells have other rows and columns, so the choices about those start afresh."""
        self.take(Options(self.options.code_page, sheet, separator, self.options.decimal))

    def show_reading(self, reading: Reading) -> None:
        self._reading = reading
        options, format, grid, layout = self.options, reading.format, reading.grid, reading.layout
        sheets = format.sheets if format else ()
        self.sheet.offer({name: name for name in sheets}, format and format.sheet)
        self.sheet.setVisible(bool(sheets))

        needed = isinstance(reading.problem, CodePageError) or bool(format and format.code_page)
        self.code_page.offer(_translated(CODE_PAGES) if needed else {}, options.code_page)
        self.code_page.setVisible(self._is_file and (needed or bool(format and not sheets)))
        separator = format and format.separator
        separators = _translated(SEPARATORS) if separator else {}
        if separator:
            separators.setdefault(separator, separator)
        self.separator.offer(separators, separator)
        self.separator.setVisible(not sheets)
        self.decimal.offer(_translated(DECIMALS) if grid else {}, options.decimal)

        header = options.header or 0
        if grid and layout and layout.header is not None:
            header = int(grid.lines[layout.header])
        lines = sorted({0, header, *grid.lines[:HEADER_LINES].tolist()}) if grid else []
        named = {line: tr("Line {line}", line=line) if line else tr("No header") for line in lines}
        self.header.offer(named, header)
        self.target.offer({it.index: short(it.name) for it in reading.columns}, target_of(reading))
        self.select(self._row, self._column)

    def select(self, row: int, column: int) -> None:
        grid, layout = self._reading.grid, self._reading.layout
        self._row, self._column, use = row, column, use_of(self._reading, column)
        part = layout.parts[row] if layout and 0 <= row < len(layout.parts) else Part.HEADER
        self.row_used.setEnabled(bool(part != Part.HEADER))
        self.row_used.setChecked(bool(part == Part.DATA))
        self.row_used.setText(
            tr("Use line {line}", line=grid.lines[row])
            if grid and part != Part.HEADER
            else tr("Use the row")
        )
        self.use.offer(_translated(USES) if use else {}, use)
        words = tr("Use the column as")
        if use:
            name = self._reading.columns[column].name[:40]
            room = 7 * self.font().pixelSize()
            name = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, room)
            words = tr("Use “{name}” as", name=name)
        self.use.name.setText(words)


def _translated(names: Mapping[Any, Message]) -> dict[Any, str]:
    return {key: tr(name) for key, name in names.items()}
