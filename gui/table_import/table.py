"""The table as it was understood. Each column's heading says what it is used as."""

from PySide6.QtCore import QModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QActionGroup, QColor, QFont, QFontMetrics, QPainter, QPalette, QPen
from PySide6.QtWidgets import (
    QHeaderView,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QVBoxLayout,
)

from core.tables import Part, Reading, Role
from gui.language import tr
from gui.table_import.model import TAGS, Index, ReadingModel
from gui.table_import.uses import USES, target_of, use_of
from gui.theme import Theme
from gui.widgets.basics import describe, fill, label

Align = Qt.AlignmentFlag

MEASURED_ROWS, MEASURED_COLUMNS = 20, 40  # for the widths of the columns
PADDING = 8
STYLE = """
QTableCornerButton::section { background: palette(base); border: none; }
QAbstractScrollArea::corner { border: none; }
"""


class ReadingTable(QTableView):
    selected = Signal(int, int)  # a row and a column
    toggled = Signal(int)  # a row, to strike out or bring back
    used = Signal(int, object)  # a column and its new Use

    def __init__(self) -> None:
        super().__init__()
        self.shown: ReadingModel | None = None
        describe(self, tr("The table as it was read"), "")
        self.setToolTip("")  # each cell has its own
        self.placeholder = label(wrap=True)
        self.placeholder.setAlignment(Align.AlignCenter)
        self.placeholder.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        fill(QVBoxLayout(self), self.placeholder, margin=60)
        self.setStyleSheet(STYLE)
        self.setItemDelegate(_Cells(self))
        self.setHorizontalHeader(_Names(self))
        self.setVerticalHeader(_Lines(self))
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().sectionClicked.connect(self._offer_uses)
        self.verticalHeader().sectionClicked.connect(self.toggled)

    def show_reading(self, reading: Reading) -> None:
        old, current = self.shown, self.currentIndex()
        row, column = max(0, current.row()), max(0, current.column())
        scrolled = self.horizontalScrollBar().value(), self.verticalScrollBar().value()
        theme = Theme(dark=self.palette().color(QPalette.ColorRole.Base).lightness() < 128)
        self.shown = model = ReadingModel(reading, theme) if reading.grid else None
        self.verticalHeader().setDefaultSectionSize(round(1.85 * self.font().pixelSize()))
        self.horizontalHeader().setDefaultSectionSize(9 * self.font().pixelSize())
        self.setModel(model)
        self.placeholder.setVisible(model is None)
        if model is None:
            return
        self._fit(model)
        self.updateGeometries()
        if old and old.grid is model.grid:
            self.horizontalScrollBar().setValue(scrolled[0])
            self.verticalScrollBar().setValue(scrolled[1])
        else:
            row = int(next(iter(reading.layout.rows), 0)) if reading.layout else 0
            column = reading.target or 0
        if target_of(reading) not in (None, old and target_of(old.reading)):
            self.scrollTo(model.index(max(0, self.rowAt(0)), target_of(reading) or 0))
        if model.fault and model.fault[0] is not None:
            row, column = model.fault[0], model.fault[1] or 0
            self.scrollTo(model.index(row, column), self.ScrollHint.PositionAtCenter)
        self._point_at(model.index(row, column))

    def _point_at(self, index: QModelIndex) -> None:
        """Make a cell the current one without scrolling to it or hiding its colour."""
        self.setAutoScroll(False)
        self.selectionModel().setCurrentIndex(index, self.selectionModel().SelectionFlag.NoUpdate)
        self.setAutoScroll(True)

    def _fit(self, model: ReadingModel) -> None:
        em, measure = self.font().pixelSize(), self.fontMetrics().horizontalAdvance
        rows = range(min(model.grid.height, MEASURED_ROWS))
        prose = [row for row in rows if model.part(row) in (Part.TITLE, Part.NOTE)]
        for column in range(min(model.grid.width, MEASURED_COLUMNS)):
            texts = [model.text(row, column)[:40] for row in rows if row not in prose]
            texts.append(model.headerData(column, Qt.Orientation.Horizontal)[:40])
            use = use_of(model.reading, column)
            least = measure(tr(USES[use])) + em // 2 if use else 4 * em
            wanted = max(least, 1.08 * max(map(measure, texts)))  # the name is bold
            self.setColumnWidth(column, min(round(wanted), 10 * em) + 2 * PADDING + 2)
        self.clearSpans()
        for row in prose:
            filled = [column for column, cell in enumerate(model.cells(row)) if cell]
            if len(filled) == 1 and model.grid.width - filled[0] > 1:
                self.setSpan(row, filled[0], 1, model.grid.width - filled[0])

    def say(self, text: str) -> None:
        """What stands in for the cells while there are none."""
        self.placeholder.setText(text)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.horizontalHeader().viewport().update()
        self.selected.emit(current.row(), current.column())

    def _offer_uses(self, column: int) -> None:
        if not self.shown or not (now := use_of(self.shown.reading, column)):
            return
        self._point_at(self.shown.index(max(0, self.rowAt(0)), column))
        self.clearSelection()
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        group = QActionGroup(menu)
        for use, name in USES.items():
            action = group.addAction(menu.addAction(tr(name)))
            action.setCheckable(True)
            action.setChecked(use == now)
            action.triggered.connect(lambda _, use=use: self.used.emit(column, use))
        header = self.horizontalHeader()
        corner = QPoint(max(0, header.sectionViewportPosition(column)), header.height())
        menu.popup(header.mapToGlobal(corner))


class _Cells(QStyledItemDelegate):
    def __init__(self, table: ReadingTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if not (model := self._table.shown):
            return
        row, column, box = index.row(), index.column(), option.rect
        painter.fillRect(box, model.ground(row, column))
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(model.theme.color("blue"))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
        is_prose = model.part(row) in (Part.TITLE, Part.NOTE)
        side = Align.AlignRight if model.is_numeric(column) and not is_prose else Align.AlignLeft
        box = box.adjusted(PADDING, 0, -PADDING, 0)
        font = QFont(option.font)
        font.setStrikeOut(model.part(row) == Part.STRUCK)
        _write(painter, box, model.text(row, column), font, side, model.ink(row, column))


class _Heading(QHeaderView):
    def __init__(self, orientation: Qt.Orientation, table: ReadingTable) -> None:
        super().__init__(orientation, table)
        self._table = table

    def small(self) -> QFont:
        font = QFont(self.font())
        font.setPixelSize(round(0.86 * font.pixelSize()))
        return font


class _Names(_Heading):
    def __init__(self, table: ReadingTable) -> None:
        super().__init__(Qt.Orientation.Horizontal, table)
        self.setSectionsClickable(True)

    def sizeHint(self) -> QSize:
        return QSize(0, round(3.5 * self.font().pixelSize()))

    def paintSection(self, painter: QPainter, rect: QRect, column: int) -> None:
        if not (model := self._table.shown):
            return
        color, em = model.theme.color, self.font().pixelSize()
        use = use_of(model.reading, column)
        painter.fillRect(rect, color("wash" if use == "target" else "paper"))
        rule = 2 if column == self._table.currentIndex().column() else 1
        painter.fillRect(
            rect.adjusted(0, rect.height() - rule, 0, 0), color("blue" if rule == 2 else "border")
        )
        side = Align.AlignRight if model.is_numeric(column) else Align.AlignLeft
        upper = rect.adjusted(PADDING, em // 3, -PADDING, -rect.height() // 2)
        bold = QFont(self.font())
        bold.setWeight(QFont.Weight.DemiBold)
        name = model.headerData(column, Qt.Orientation.Horizontal)
        _write(painter, upper, name, bold, side, color("grey" if use == Role.UNUSED else "ink"))
        if use is None:
            return

        ink, words = color("blue" if use == "target" else "muted"), tr(USES[use])
        lower = upper.translated(0, upper.height()).adjusted(0, 0, -em, 0)
        _write(painter, lower, words, self.small(), side, ink)
        after = lower.left() + QFontMetrics(self.small()).horizontalAdvance(words)
        x = (lower.right() if side == Align.AlignRight else min(after, lower.right())) + em // 2
        y, arm = lower.center().y(), em // 4
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(ink, em / 10))
        painter.drawPolyline([QPoint(x - arm, y), QPoint(x, y + arm), QPoint(x + arm, y)])


class _Lines(_Heading):
    """Each row's line in the file, and why it is not data."""

    def __init__(self, table: ReadingTable) -> None:
        super().__init__(Qt.Orientation.Vertical, table)
        self.setSectionResizeMode(self.ResizeMode.Fixed)
        self.setSectionsClickable(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        if not (model := self._table.shown):
            return QSize(0, 0)
        measure = QFontMetrics(self.small()).horizontalAdvance
        tags = max(measure(tr(tag)) for tag in TAGS.values())
        return QSize(tags + measure(str(model.grid.lines[-1])) + 2 * self.font().pixelSize(), 0)

    def paintSection(self, painter: QPainter, rect: QRect, row: int) -> None:
        if not (model := self._table.shown):
            return
        color, tag, gap = model.theme.color, model.tag(row), self.font().pixelSize() // 2
        painter.fillRect(rect, color("paper"))
        painter.fillRect(rect, color("desk", 0.7 if tag else 0))
        painter.fillRect(rect.adjusted(rect.width() - 1, 0, 0, 0), color("edge"))
        inner, line = rect.adjusted(gap, 0, -gap, 0), model.headerData(row, self.orientation())
        _write(painter, inner, tag, self.small(), Align.AlignLeft, color("muted"))
        _write(painter, inner, line, self.small(), Align.AlignRight, color("muted"))


def _write(painter: QPainter, box: QRect, text: str, font: QFont, side: Align, ink: QColor) -> None:
    painter.setFont(font)
    painter.setPen(ink)
    text = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, side | Align.AlignVCenter | Qt.TextFlag.TextSingleLine, text)
