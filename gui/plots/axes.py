"""Painting a plot's axes and legend."""

from PySide6.QtCore import QRectF

from gui.plots.frame import AXIS_LABEL, SWATCH, TICK, TICK_LINE, VALUE, Frame
from gui.plots.marks import paint_symbols
from gui.plots.paper import CENTER, RIGHT, Paper
from gui.spec.cards import Axis, Plot
from gui.spec.marks import Arrow, Bars, Line, Points, Rule


def paint_axes(paper: Paper, plot: Plot, frame: Frame) -> None:
    if not plot.x.hidden:
        _paint_x(paper, plot.x, frame)
    if not plot.y.hidden:
        _paint_y(paper, plot.y.label, frame)


def _paint_x(paper: Paper, axis: Axis, frame: Frame) -> None:
    box, pen = frame.box, paper.pen("grey", 1)
    y = round(box.bottom()) + 0.5
    paper.line(pen, box.left(), y, box.right(), y)
    places = frame.x.pixels([value for value, _ in frame.x_ticks])
    ticks = sorted(zip(places, (text for _, text in frame.x_ticks), strict=True))
    kind = TICK if frame.x_lines == 1 else TICK._replace(size=12)
    free_from = [frame.rect.left() - 8] * frame.x_lines
    for x, text in ticks:
        width = kind.width(text)
        left = min(x - width / 2, frame.rect.right() + 8 - width)
        line = next((i for i, edge in enumerate(free_from) if left >= edge), None)
        if line is not None:
            paper.line(pen, x, y, x, y + 3 + TICK_LINE * line)
            paper.text(text, left, y + 12 + TICK_LINE * line, kind, "muted")
            free_from[line] = left + width + 6
        elif axis.ticks and len(ticks) <= 12:
            paper.blemishes.append(f"no room for the tick: {text}")
    if frame.label_at_end:
        paper.text(axis.label, frame.rect.right(), y - 3, AXIS_LABEL, "muted", RIGHT)
        return
    y += TICK_LINE * (frame.x_lines - 1)
    middle = frame.area.center().x()
    room = 2 * min(middle - frame.rect.left(), frame.rect.right() - middle)
    paper.text(axis.label, middle, y + 30, AXIS_LABEL, "muted", CENTER, room)


def _paint_y(paper: Paper, label: str, frame: Frame) -> None:
    box, pen = frame.box, paper.pen("grey", 1)
    x = round(box.left()) - 0.5
    paper.line(pen, x, box.top(), x, box.bottom())
    places = frame.y.pixels([value for value, _ in frame.y_ticks])
    pitch = abs(places[-1] - places[0]) / (len(places) - 1) if len(places) > 1 else TICK.size
    kind = TICK._replace(size=int(min(max(pitch, 11), TICK.size)))
    room = box.left() - frame.rect.left() - (18 if label else 0) - 2
    free_from = -1.0
    for y, (_, text) in sorted(zip(places, frame.y_ticks, strict=True)):
        if y >= free_from:
            paper.line(pen, x - 3, y, x, y)
            paper.text(text, x - 6, y, kind, "muted", RIGHT, room)
            free_from = y + kind.size - 0.01
    with paper.saved() as painter:
        painter.translate(frame.rect.left() + 7, box.center().y())
        painter.rotate(-90)
        room = box.height() + 20
        kind = AXIS_LABEL if AXIS_LABEL.width(label) <= room else AXIS_LABEL._replace(size=11)
        paper.text(label, 0, 0, kind, "muted", CENTER, room)


def paint_legend(paper: Paper, plot: Plot, frame: Frame) -> None:
    for index, x, y in frame.legend:
        mark = plot.marks[index]
        swatch = QRectF(x + 6, y - 5, 14, 10)
        if isinstance(mark, Line | Rule | Arrow):
            paper.line(paper.pen(mark.color, mark.width, mark.dash), x, y, x + 20, y)
        elif isinstance(mark, Points):
            paint_symbols(paper, mark, [x + 13], [y], min(mark.size, 11))
        elif isinstance(mark, Bars) and mark.hollow:
            paper.use(paper.pen(mark.color, 1.5)).drawRect(swatch)
        else:
            paper.wash(swatch, mark.color, max(mark.opacity, 0.2))
        paper.text(mark.name, x + SWATCH, y, VALUE, "muted", room=frame.rect.width() - SWATCH)
