"""A reading, cell by cell, for Qt's table view. Only the cells on screen are ever asked for."""

import html
import math
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from core.messages import Message
from core.tables import Part, Reading, Role, TableError
from gui.language import tr
from gui.numbers import number
from gui.table_import.uses import target_of, use_of
from gui.theme import Theme

Index = QModelIndex | QPersistentModelIndex
Asked = Qt.ItemDataRole

LONGEST = 300  # characters shown of one cell
TAGS = {
    Part.HEADER: Message("header"),
    Part.TITLE: Message("title row"),
    Part.UNITS: Message("units"),
    Part.NOTE: Message("note"),
    Part.TOTAL: Message("summary"),
    Part.REPEAT: Message("header"),
    Part.BLANK: Message("blank"),
    Part.HIDDEN: Message("hidden"),
    Part.STRUCK: Message("struck out"),
    Part.INCOMPLETE: Message("missing"),
}


class ReadingModel(QAbstractTableModel):
    def __init__(self, reading: Reading, theme: Theme) -> None:
        super().__init__()
        assert reading.grid is not None
        self.reading, self.grid, self.theme = reading, reading.grid, theme
        self.cells = lru_cache(maxsize=64)(self.grid.row)
        problem = reading.problem
        self.fault = (problem.row, problem.column) if isinstance(problem, TableError) else None

    def rowCount(self, parent: Index | None = None) -> int:
        return self.grid.height

    def columnCount(self, parent: Index | None = None) -> int:
        return self.grid.width

    def part(self, row: int) -> Part:
        return Part(self.reading.layout.parts[row]) if self.reading.layout else Part.DATA

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Horizontal:
            name = self.reading.layout.names[section][:LONGEST] if self.reading.layout else ""
            if role == Asked.ToolTipRole:
                return _as_tip(name)
            return name if role in (Asked.DisplayRole, Asked.AccessibleTextRole) else None
        if role == Asked.ToolTipRole:
            return _as_tip(tr("Click to strike the row out, or to bring it back."))
        return str(self.grid.lines[section]) if role == Asked.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        row, column = index.row(), index.column()
        if role == Asked.ToolTipRole:
            return _as_tip(self.cells(row)[column][:LONGEST])
        return self.text(row, column) if role == Asked.DisplayRole else None

    def is_numeric(self, column: int) -> bool:
        return bool(self.reading.columns) and self.reading.columns[column].numbers is not None

    def text(self, row: int, column: int) -> str:
        """A number as it was understood, so that a misreading shows. Anything else as typed."""
        numbers = self.reading.columns[column].numbers if self.reading.columns else None
        if numbers and numbers.unsure is None and not math.isnan(numbers.values[row]):
            return number(numbers.values[row], 12).replace(",", "")
        return " ".join(self.cells(row)[column][:LONGEST].split())

    def _is_fault(self, row: int, column: int) -> bool:
        return self.fault in ((row, column), (row, None))

    def ink(self, row: int, column: int) -> QColor:
        if self._is_fault(row, column):
            return self.theme.color("ink")
        use = use_of(self.reading, column)
        if self.part(row) != Part.DATA or use == Role.UNUSED:
            return self.theme.color("grey")
        return self.theme.color("muted" if use in (Role.LABEL, Role.TEST, Role.FOLDS) else "ink")

    def ground(self, row: int, column: int) -> QColor:
        if self._is_fault(row, column):
            return self.theme.color("vermilion", 0.3)
        part = self.part(row)
        numbers = self.reading.columns[column].numbers if self.reading.columns else None
        if part in (Part.DATA, Part.INCOMPLETE) and numbers and math.isnan(numbers.values[row]):
            return self.theme.color("orange", 0.25)
        if part != Part.DATA:
            return self.theme.color("desk", 0.7)
        return self.theme.color("blue", 0.07 if column == target_of(self.reading) else 0)

    def tag(self, row: int) -> str:
        """Why the row is not data, in a word."""
        return tr(TAGS[part]) if (part := self.part(row)) in TAGS else ""


def _as_tip(text: str) -> str:
    return f"<qt>{html.escape(text)}</qt>" if text else ""
