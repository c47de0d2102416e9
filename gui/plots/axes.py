"""A plot's axes and legend."""

import pyqtgraph as pg
from PySide6.QtCore import QRectF

from gui.plots.drawing import Drawn
from gui.plots.frame import AXIS_LABEL, SWATCH, TICK, TICK_LINE, VALUE, Frame
from gui.plots.hatching import HATCHES, hatching
from gui.plots.painter import CENTER, RIGHT, Painter, make_pen
from gui.plots.points import RING, symbol_path
from gui.plots.ticks import Ticks, ticks_of
from gui.spec.cards import Axis, Plot
from gui.spec.marks import Arrow, Bars, Line, Points, Rule
from gui.theme import Theme


class AxisItem(Drawn, pg.AxisItem):
    """Follows its ViewBox as the stock axis does, but sets its own text.

    The stock axis reads its label as HTML, and can neither shorten names nor set them on two lines.
    """

    def __init__(self, side: str, view: pg.ViewBox) -> None:
        super().__init__(side, linkView=view, parent=view.parentItem())
        self.enableAutoSIPrefix(False)
        self.setZValue(view.zValue() - 1)

    def set_axis(self, plot: Plot, frame: Frame, theme: Theme) -> None:
        bounds = frame.rect.adjusted(-12, -24, 12, 12)
        if self.orientation == "bottom":
            axis, scale, paint, wide = plot.x, frame.x, _paint_x, True
            bounds.setTop(frame.box.bottom() - 14)
        else:  # axes of one scale take their ticks at one step
            axis, scale, paint = plot.y, frame.y, _paint_y
            wide = plot.equal and not (plot.x.ticks or plot.y.ticks)
            bounds.setRight(frame.box.left() + 2)

        def draw(painter: Painter) -> None:
            ends, length = [end * scale.unit for end in self.range], abs(scale.end - scale.start)
            paint(painter, axis, frame, ticks_of(axis, ends, length, across=wide))

        self.setVisible(not axis.hidden)
        self.set_drawing(draw, bounds, theme, (axis, wide, frame))


def _paint_x(painter: Painter, axis: Axis, frame: Frame, ticks: Ticks) -> None:
    box, pen = frame.box, painter.pen("grey", 1)
    y = round(box.bottom()) + 0.5
    painter.line(pen, box.left(), y, box.right(), y)
    places = frame.x.pixels([value for value, _ in ticks])
    font = TICK if frame.x_lines == 1 else TICK._replace(size=12)
    free_from = [frame.rect.left() - 8] * frame.x_lines
    for x, (_, text) in sorted(zip(places, ticks, strict=True)):
        width = font.width(text)
        left = min(x - width / 2, frame.rect.right() + 8 - width)
        line = next((i for i, edge in enumerate(free_from) if left >= edge), None)
        if line is not None:
            painter.line(pen, x, y, x, y + 3 + TICK_LINE * line)
            painter.text(text, left, y + 12 + TICK_LINE * line, font, "muted")
            free_from[line] = left + width + 6
        elif axis.ticks and len(ticks) <= 12:
            painter.blemishes.append(f"no room for the tick: {text}")
    if frame.label_at_end:
        painter.text(axis.label, frame.rect.right(), y - 3, AXIS_LABEL, "muted", RIGHT)
        return
    y += TICK_LINE * (frame.x_lines - 1)
    middle = frame.area.center().x()
    room = 2 * min(middle - frame.rect.left(), frame.rect.right() - middle)
    painter.text(axis.label, middle, y + 30, AXIS_LABEL, "muted", CENTER, room)


def _paint_y(painter: Painter, axis: Axis, frame: Frame, ticks: Ticks) -> None:
    label, box, pen = axis.label, frame.box, painter.pen("grey", 1)
    x = round(box.left()) - 0.5
    painter.line(pen, x, box.top(), x, box.bottom())
    places = frame.y.pixels([value for value, _ in ticks])
    pitch = abs(places[-1] - places[0]) / (len(places) - 1) if len(places) > 1 else TICK.size
    font = TICK._replace(size=int(min(max(pitch, 11), TICK.size)))
    room = box.left() - frame.rect.left() - (18 if label else 0) - 2
    free_from = -1.0
    for y, (_, text) in sorted(zip(places, ticks, strict=True)):
        if y >= free_from:
            painter.line(pen, x - 3, y, x, y)
            if font.width(text) > room:
                painter.blemishes.append(f"cut short: {text}")
            name = font.fitted(text, room, (name for _, name in ticks))
            painter.text(name, x - 6, y, font, "muted", RIGHT)
            free_from = y + font.size - 0.01
    with painter.saved() as qt:
        qt.translate(frame.rect.left() + 7, box.center().y())
        qt.rotate(-90)
        room = box.height() + 20
        font = AXIS_LABEL if AXIS_LABEL.width(label) <= room else AXIS_LABEL._replace(size=11)
        painter.text(label, 0, 0, font, "muted", CENTER, room)


def paint_legend(painter: Painter, plot: Plot, frame: Frame) -> None:
    for index, x, y in frame.legend:
        mark = plot.marks[index]
        swatch = QRectF(x + 6, y - 5, 14, 10)
        if isinstance(mark, Line | Rule | Arrow):
            painter.line(painter.pen(mark.color, mark.width, mark.dash), x, y, x + 20, y)
        elif isinstance(mark, Points):
            _paint_symbol(painter, mark, x + 13, y)
        elif isinstance(mark, Bars) and mark.hollow:
            painter.use(painter.pen(mark.color, 1.5)).drawRect(swatch)
        elif isinstance(mark, Bars) and not painter.theme.colour and mark.color in HATCHES:
            painter.use(painter.pen("ink", 0.9)).drawRect(swatch)
            painter.qt.drawPath(hatching(swatch, mark.color))
        else:
            painter.fill(swatch, mark.color, max(mark.opacity, 0.2))
        painter.text(mark.name, x + SWATCH, y, VALUE, "muted", room=frame.rect.width() - SWATCH)


def _paint_symbol(painter: Painter, points: Points, x: float, y: float) -> None:
    color = painter.theme.color(points.color, points.opacity)
    qt = painter.use(make_pen(color, RING)) if points.symbol == "ring" else painter.use(fill=color)
    qt.drawPath(symbol_path(points.symbol, min(points.size, 11)).translated(x, y))
