"""A plot in a scene: a ViewBox, its axes, an item for each mark, and what the mouse does there."""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal

from gui.plots.axes import AxisItem, paint_legend
from gui.plots.drawing import Drawing
from gui.plots.frame import Frame, frame_of
from gui.plots.labels import Labels
from gui.plots.lines import ArrowItem, CurveItem, PolygonItem, RuleItem
from gui.plots.mark_item import REACH, MarkItem, Style
from gui.plots.painter import Painter
from gui.plots.points import PointsItem
from gui.plots.scales import Ranges, ranges_of
from gui.plots.shapes import MANY_CELLS, BarsItem, CellsItem, ImageItem, SurfaceItem
from gui.plots.view_box import ViewBox
from gui.spec import marks
from gui.spec.cards import Plot
from gui.spec.marks import Gesture, Label, Mark, Pointer

Cursor = Qt.CursorShape

ITEMS: dict[type[Mark], type[MarkItem]] = {
    marks.Line: CurveItem,
    marks.Area: PolygonItem,
    marks.Band: PolygonItem,
    marks.Zone: PolygonItem,
    marks.Arrow: ArrowItem,
    marks.Points: PointsItem,
    marks.Rule: RuleItem,
    marks.Bars: BarsItem,
    marks.Cells: CellsItem,
    marks.Quads: SurfaceItem,
}


class Hit(NamedTuple):
    mark: Mark
    item: MarkItem
    part: int  # which segment, point, bar or cell


class PlotItem(pg.GraphicsObject):
    """Stands in for the stock PlotItem, whose layout and menus are slow to build and of no use."""

    edited = Signal(object)
    dragging = Signal(bool)
    picked = Signal(str)  # the key of a curve
    changed = Signal()  # it was zoomed or let go, and has to be set again

    plot: Plot
    frame: Frame

    def __init__(self, scene: pg.GraphicsScene) -> None:
        self._bounds = QRectF()
        super().__init__()
        self.setFlag(self.GraphicsItemFlag.ItemHasNoContents)
        scene.addItem(self)
        self.box = ViewBox(self)
        self.axes = AxisItem("bottom", self.box), AxisItem("left", self.box)
        self.labels = Drawing(self)
        self.items: list[MarkItem] = []  # of the marks other than labels, in their order
        self._pool: dict[object, list[MarkItem]] = defaultdict(list)
        self._highlight: CurveItem | None = None
        self._places: dict[str, int] = {}
        self._whole: Ranges | None = None  # as it was when the zoom began
        self._held: Ranges | None = None  # the axes keep still during a drag
        self._follow: Callable[[QPointF], None] | None = None
        self.box.sigRangeChangedManually.connect(self.changed)

    @np.errstate(all="ignore")  # marks may hold NaN and infinities
    def set_plot(self, plot: Plot, rect: QRectF, style: Style) -> None:
        self.plot, self._style = plot, style
        fixed = self._held or self.box.zoom
        frame = frame_of(plot, rect, fixed or ranges_of(plot))
        if not (fixed and self._whole):
            self._whole = frame_of(plot, rect, ranges_of(plot)).ranges if fixed else frame.ranges
        if frame != getattr(self, "frame", None):
            self.prepareGeometryChange()
            self.frame, self._bounds = frame, frame.box.adjusted(-REACH, -REACH, REACH, REACH)
            self.box.set_frame(frame, self._whole)
        for axis in self.axes:
            axis.set_axis(plot, self.frame, style.theme)
        self._set_marks()
        self.labels.set_drawing(self._paint_labels, rect.adjusted(-12, -12, 12, 7), style.theme)

    def set_zoom(self, zoom: Ranges | None) -> None:
        self.box.zoom, self._whole = zoom, None

    def _set_marks(self) -> None:
        """Each mark takes the next item of its kind. Items left over wait, hidden."""
        spare = {kind: items[::-1] for kind, items in self._pool.items()}
        self.items = []
        for mark in self._marks():
            large = isinstance(mark, marks.Cells) and np.size(mark.values) > MANY_CELLS
            make = ImageItem if large and not self._style.vector else ITEMS[type(mark)]
            if spare.get(kind := (type(mark), make)):
                item = spare[kind].pop()
            else:
                self._pool[kind].append(item := make())
                self.box.addItem(item, ignoreBounds=True)
            if item.zValue() != len(self.items):
                item.setZValue(len(self.items))
            item.set_mark(mark, self.frame, self._style)
            self.items.append(item)
        for items in spare.values():
            for item in items:
                item.put_away()

    def _marks(self) -> list[Mark]:
        return [mark for mark in self.plot.marks if not isinstance(mark, Label)]

    def _paint_labels(self, painter: Painter) -> None:
        if not self._style.draft:
            self._places.clear()
        paint_legend(painter, self.plot, self.frame)
        labels = [mark for mark in self.plot.marks if isinstance(mark, Label)]
        Labels(painter, self.items, self.frame, self._places).paint(labels)

    def boundingRect(self) -> QRectF:
        return self._bounds

    def hit_at(self, at: QPointF, wanted: Callable[[Mark], object]) -> Hit | None:
        """The nearest wanted mark in reach. Points win over lines, and later marks over earlier."""
        best, nearest = None, REACH
        for mark, item in zip(self._marks(), self.items, strict=True):
            if wanted(mark) and self._bounds.contains(at):
                distances = np.nan_to_num(item.distances(at), nan=math.inf)
                if len(distances) and distances.min() <= nearest:
                    best, nearest = Hit(mark, item, int(distances.argmin())), distances.min()
        return best

    @np.errstate(all="ignore")
    def hover(self, at: QPointF | None) -> tuple[Cursor, str]:
        """Thickens a curve at this place. Gives the cursor to show there, and the mark's name."""
        if self._highlight:
            self._highlight.put_away()
        if at is None:
            return Cursor.ArrowCursor, ""
        hit = self.hit_at(at, _is_named) if self.frame.box.contains(at) else None
        if hit and isinstance(line := hit.mark, marks.Line):
            if not self._highlight:
                self._highlight = CurveItem()
                self.box.addItem(self._highlight, ignoreBounds=True)
            color = "ink" if line.color == "faint" else line.color
            bold = replace(line, color=color, width=line.width + 1, opacity=1)
            self._highlight.setZValue(len(self.items))
            self._highlight.set_mark(bold, self.frame, self._style)
        return self._cursor_at(at), hit.item.description(hit.part) if hit else ""

    def _cursor_at(self, at: QPointF) -> Cursor:
        (drag, dragged), (click, clicked) = (
            self._gesture_at(at, "drag"),
            self._gesture_at(at, "click"),
        )
        if clicked and not dragged:
            return Cursor.PointingHandCursor
        if dragged and isinstance(dragged.mark, marks.Rule):
            return Cursor.SizeVerCursor if dragged.mark.x is None else Cursor.SizeHorCursor
        return (
            Cursor.OpenHandCursor if drag else Cursor.CrossCursor if click else Cursor.ArrowCursor
        )

    def _gesture_at(self, at: QPointF, kind: str) -> tuple[Gesture | None, Hit | None]:
        """What a drag, click or right click would do here: a mark's doing, or else the plot's."""
        if hit := self.hit_at(at, lambda mark: getattr(mark, kind)):
            return getattr(hit.mark, kind), hit
        on_a_handle = kind == "click" and self.hit_at(at, lambda mark: mark.drag)
        free = self._bounds.contains(at) and not on_a_handle
        return getattr(self.plot, kind, None) if free else None, None

    def click(self, at: QPointF, kind: str = "click") -> bool:
        """Gives whether it did anything."""
        gesture, hit = self._gesture_at(at, kind)
        if gesture:
            place = self.frame.x.value(at.x()), self.frame.y.value(at.y())
            self.edited.emit(gesture(Pointer(*place, hit.part if hit else 0)))
        return gesture is not None

    def mouseClickEvent(self, event: Any) -> None:
        """A click that means nothing to the view picks a curve."""
        if not self.click(event.pos()) and (hit := self.hit_at(event.pos(), _is_pickable)):
            self.picked.emit(hit.mark.key)

    def mouseDragEvent(self, event: Any) -> None:
        """A drag edits the scene, which then moves the mark. Any other is the ViewBox's, to pan."""
        if event.isStart():
            gesture, hit = self._gesture_at(event.buttonDownPos(), "drag")
            if not gesture:
                return
            self._take_hold(QPointF(event.buttonDownPos()), gesture, hit)
        event.accept()
        if event.isFinish():
            self.let_go()
        elif self._follow:
            self._follow(QPointF(event.pos()))

    def _take_hold(self, start: QPointF, gesture: Gesture, hit: Hit | None) -> None:
        frame, grip = self.frame, QPointF()  # a point taken off its centre does not jump
        if hit and isinstance(hit.mark, marks.Points):
            grip = QPointF(*(it[hit.part] for it in hit.item.pixels)) - start

        def follow(at: QPointF) -> None:
            to, moved = at + grip, at - start
            travel = moved.x() / frame.area.width(), -moved.y() / frame.area.height()
            place = frame.x.value(to.x()), frame.y.value(to.y())
            self.edited.emit(gesture(Pointer(*place, hit.part if hit else 0, *travel)))

        self._follow, self._held = follow, frame.ranges
        self.box.setMouseEnabled(False, False)
        self.dragging.emit(True)

    def let_go(self) -> None:
        if self._held:
            self._follow = self._held = None
            self.box.setMouseEnabled(True, True)
            self.changed.emit()
            self.dragging.emit(False)


def _is_pickable(mark: Mark) -> bool:
    return isinstance(mark, marks.Line) and bool(mark.key and mark.name) and not mark.drag


def _is_named(mark: Any) -> bool:
    return bool(mark.name or len(getattr(mark, "names", getattr(mark, "row_names", ()))))
