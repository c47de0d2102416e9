"""A lesson's pages as a grid of thumbnails, to search, choose from and drag."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QDrag, QDragLeaveEvent, QDragMoveEvent, QDropEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from gui.editor.context import EditorContext
from gui.editor.thumbnails import Thumbnails
from gui.language import tr
from gui.lessons.lesson import Bilingual, Page
from gui.plots.painter import CENTER, Font, Painter
from gui.plots.prose import paint_line, wrapped
from gui.widgets.basics import describe

CELL = QSize(164, 142)
PICTURE = QRectF(7, 22, 150, 83)
_TOP = QModelIndex()

Index = QModelIndex | QPersistentModelIndex


class _Pages(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.pages: Sequence[Page] = ()
        self.listed: Sequence[int] = ()  # the page of each row

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self.listed)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        number = self.listed[index.row()]
        return f"{number + 1}  {self.pages[number].title}"

    def flags(self, index: Index) -> Qt.ItemFlag:
        flag = Qt.ItemFlag
        if not index.isValid():
            return flag.ItemIsDropEnabled
        return flag.ItemIsEnabled | flag.ItemIsSelectable | flag.ItemIsDragEnabled


class _Cell(QStyledItemDelegate):
    def __init__(self, context: EditorContext, model: _Pages, thumbnails: Thumbnails) -> None:
        super().__init__(model)
        self._theme, self._model, self._thumbnails = context.theme, model, thumbnails

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return CELL * self._theme.zoom

    def paint(self, qt: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        pages, listed, place = self._model.pages, self._model.listed, index.row()
        page = pages[listed[place]]
        painter = Painter(qt, self._theme)
        with painter.saved():
            qt.translate(option.rect.topLeft())
            qt.scale(self._theme.zoom, self._theme.zoom)
            is_chosen = option.state & QStyle.StateFlag.State_Selected
            if is_chosen:
                painter.fill(QRectF(1, 17, CELL.width() - 2, CELL.height() - 18), "wash", radius=6)
            if page.chapter != (pages[listed[place - 1]].chapter if place else Bilingual()):
                name = str(page.chapter)[:80] or tr("No chapter")
                painter.text(name, 7, 9, Font(11, bold=True), "blue", room=PICTURE.width())
            edge = 2.5 if is_chosen else 1
            frame = PICTURE.adjusted(-edge, -edge, edge, edge)
            painter.fill(frame, "blue" if is_chosen else "border", radius=2)
            painter.fill(PICTURE, "paper")
            self._paint_picture(painter, page)
            title = f"{listed[place] + 1}  {str(page.title)[:80]}"
            for line, runs in enumerate(islice(wrapped(title, 12, PICTURE.width()), 2)):
                paint_line(painter, runs, 7, 117 + 15 * line, 12)
            if page.question:
                badge = QRectF(PICTURE.right() - 19, PICTURE.top() + 3, 16, 16)
                painter.fill(badge, "green", radius=8)
                painter.text("?", *badge.center().toTuple(), Font(11, bold=True), "paper", CENTER)
            for dot in range(min(page.clicks, 12)):
                painter.fill(QRectF(11 + 7 * dot, PICTURE.bottom() - 7, 4, 4), "blue", radius=2)

    def _paint_picture(self, painter: Painter, page: Page) -> None:
        if image := self._thumbnails.of(page):
            painter.qt.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.qt.drawImage(PICTURE, image)
        elif page.scene:
            painter.text("…", *PICTURE.center().toTuple(), Font(14), "grey", CENTER)
        else:
            painter.text(str(page.title)[:80], 17, 38, Font(10, bold=True), "blue", room=130)
            for line, width in enumerate((128, 120, 126, 70)):
                painter.fill(QRectF(17, 54 + 11 * line, width, 3), "faint")


class Sorter(QListView):
    """It speaks of pages by their places in the lesson, whatever the search leaves out."""

    chosen_changed = Signal()  # by the user
    dropped = Signal(int)  # the chosen pages, before this one

    def __init__(self, context: EditorContext) -> None:
        super().__init__()
        self._theme, self._model, self._gap = context.theme, _Pages(), -1
        self._is_filling = False
        width = 2 * context.theme.px(PICTURE.width()) * self.devicePixelRatioF()
        self.thumbnails = Thumbnails(context, width)
        self.thumbnails.made.connect(self.viewport().update)
        self.search = QLineEdit(placeholderText=tr("Find a page"), clearButtonEnabled=True)
        describe(self.search, tr("Find a page"), tr("Any words of a page, in either language."))
        self.search.textChanged.connect(self._search)
        self.setModel(self._model)
        self.setItemDelegate(_Cell(context, self._model, self.thumbnails))
        self.setFlow(self.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setDropIndicatorShown(False)
        self.setMinimumWidth(self.width_for(1))

    def width_for(self, columns: int) -> int:
        return columns * self._theme.px(CELL.width()) + self._theme.px(8) + 8

    @property
    def chosen(self) -> list[int]:
        spans = (
            range(it.top(), it.bottom() + 1) for it in self.selectionModel().selection().toList()
        )
        return sorted({self._model.listed[row] for span in spans for row in span})

    @property
    def current(self) -> int | None:
        """The chosen page that has the keyboard, or else the first."""
        chosen, row = self.chosen, self.currentIndex().row()
        if row >= 0 and self._model.listed[row] in chosen:
            return self._model.listed[row]
        return next(iter(chosen), None)

    def show_pages(self, pages: Sequence[Page], chosen: Iterable[int] | None = None) -> None:
        """Without `chosen`, the pages are in their old places, and only look different."""
        self._model.pages = pages
        if chosen is not None:
            self._list(set(chosen), whatever_the_search=True)
        self.viewport().update()

    def _search(self) -> None:
        self._list(set(self.chosen))
        self.chosen_changed.emit()

    def _list(self, chosen: set[int], *, whatever_the_search: bool = False) -> None:
        model, typed = self._model, self.search.text().casefold().split()
        words = [(it, unicodedata.normalize("NFKC", it)) for it in typed]
        scrolled, self._is_filling = self.verticalScrollBar().value(), True
        kept = chosen if whatever_the_search or self.selectionMode() == _MANY else ()
        model.beginResetModel()
        model.listed = [
            index
            for index, page in enumerate(model.pages)
            if index in kept or all(any(map(_words_of(page).__contains__, it)) for it in words)
        ]
        model.endResetModel()
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        rows = [model.index(row) for row, it in enumerate(model.listed) if it in chosen]
        if not rows and model.listed and self.selectionMode() != _MANY:
            rows = [model.index(0)]
        selection, flag = QItemSelection(), QItemSelectionModel.SelectionFlag
        for index in rows:
            selection.select(index, index)
        self.selectionModel().select(selection, flag.ClearAndSelect)
        if rows:
            self.selectionModel().setCurrentIndex(rows[0], flag.NoUpdate)
        self._is_filling = False

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        self.viewport().update()
        if not self._is_filling:
            self.chosen_changed.emit()

    def startDrag(self, actions: Qt.DropAction) -> None:
        """Qt's picture of all the chosen pages would cover the place where they are to go."""
        drag, side = QDrag(self), self._theme.px(70)
        drag.setMimeData(self._model.mimeData([self.currentIndex()]))
        cell = self.viewport().grab(self.visualRect(self.currentIndex()))
        drag.setPixmap(cell.scaledToWidth(side, Qt.TransformationMode.SmoothTransformation))
        drag.setHotSpot(QPoint(-12, -12))
        drag.exec(Qt.DropAction.CopyAction)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # which scrolls near the edges
        event.setAccepted(event.source() is self)
        self._show_gap(self._row_at(event.position().toPoint()))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._show_gap(-1)

    def dropEvent(self, event: QDropEvent) -> None:
        self.dragLeaveEvent(QDragLeaveEvent())
        if listed := self._model.listed:
            row = self._row_at(event.position().toPoint())
            self.dropped.emit(listed[row] if row < len(listed) else listed[-1] + 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._gap >= 0 and (count := len(self._model.listed)):
            cell = self.visualRect(self._model.index(min(self._gap, count - 1)))
            left = cell.left() if self._gap < count else cell.right() - 2
            with QPainter(self.viewport()) as qt:
                qt.fillRect(QRect(left, cell.top(), 3, cell.height()), self._theme.color("blue"))

    def _show_gap(self, row: int) -> None:
        self._gap = row
        self.viewport().update()

    def _row_at(self, point: QPoint) -> int:
        """The row that pages dropped here would stand before."""
        cell = CELL * self._theme.zoom
        columns = max(1, (self.viewport().width() - 1) // cell.width())
        down = (point.y() + self.verticalOffset()) / cell.height()
        across = min(round(point.x() / cell.width()), columns)
        row = round(down) if columns == 1 else int(down) * columns + across
        return max(0, min(row, len(self._model.listed)))


_MANY = QListView.SelectionMode.MultiSelection  # where a search must not unchoose anything


@lru_cache(maxsize=2048)
def _words_of(page: Page) -> str:
    texts = [page.title, page.chapter, *([page.question.prompt] if page.question else [])]
    texts += [page.caption, page.task, page.notes]
    texts += [text for it in page.moves for text in (it.caption, it.task, it.notes)]
    return " ".join(f"{it.en} {it.ja}" for it in texts).casefold()
