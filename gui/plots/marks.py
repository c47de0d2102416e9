"""Painting each kind of mark. Their texts are painted afterwards, by `labels`."""

import math
from functools import lru_cache, singledispatch

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPixmap, QPolygonF

from core.arrays import Bools, Floats
from gui.plots.clipping import clipped
from gui.plots.frame import VALUE, Frame
from gui.plots.paper import CENTER, LEFT, RIGHT, Paper
from gui.plots.shapes import broken_path, polygon, primitives, symbol_path, thinned
from gui.spec.marks import (
    Area,
    Arrow,
    Band,
    Bars,
    Cells,
    Line,
    Mark,
    Points,
    Quads,
    Rule,
    Symbol,
    Zone,
)
from gui.theme import Theme

RIMMED = 9.0  # the size from which a point gets a rim
GRIP = 18.0  # the length of the tag by which a rule is dragged


def paint_mark(paper: Paper, mark: Mark, frame: Frame) -> None:
    # What lies on the very edge is shown whole: a point, a rule's grip, the width of a line.
    rim = mark.size / 2 + 2 if isinstance(mark, Points) else {Rule: 9, Line: 1.5}.get(type(mark), 0)
    with paper.saved(clip=frame.area.adjusted(-rim, -rim, rim, rim)):
        _paint(mark, paper, frame)


@singledispatch
def _paint(mark: Mark, paper: Paper, frame: Frame) -> None:
    """A Label has nothing but its text."""


def _stroke(paper: Paper, frame: Frame, pen: QPen, x: Floats, y: Floats) -> None:
    x, y = thinned(x, y)
    if paper.medium != "screen":
        x, y = clipped(x, y, frame.area, closed=False)
    if len(x) < 2:
        return
    plain = pen.style() == Qt.PenStyle.SolidLine and pen.color().alpha() == 255
    long = len(x) > (30 if paper.hurried else 500)
    if paper.medium == "screen" and plain and pen.widthF() > 1 and long:
        # Qt strokes a thick path three times as slowly as its square-ended segments.
        ends = np.array([x[:-1], y[:-1], x[1:], y[1:]])
        lines = primitives(QLineF, *ends[:, np.isfinite(ends.sum(axis=0))])
        pen.setCapStyle(Qt.PenCapStyle.SquareCap)
        pen.setWidthF(max(pen.widthF() - 0.25, 1.01))  # their soft edges overlap, and add up
        paper.use(pen).drawLines(*lines.drawargs())
    elif math.isfinite(x @ y):
        paper.use(pen).drawPolyline(polygon(x, y))
    else:
        paper.use(pen).drawPath(broken_path(x, y))


@_paint.register
def _line(line: Line, paper: Paper, frame: Frame) -> None:
    pen = paper.pen(line.color, line.width, line.dash, line.opacity)
    _stroke(paper, frame, pen, *frame.pixels(line.x, line.y))


def _fill(paper: Paper, frame: Frame, mark: Mark, x: Floats, y: Floats) -> None:
    if mark.opacity and (known := np.isfinite(x + y)).any():
        x, y = x[known], y[known]
        if paper.medium != "screen":
            x, y = clipped(x, y, frame.area, closed=True)
        if paper.hurried and mark.opacity < 0.2:  # too pale for its steps to show
            paper.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if len(x):
            paper.use(fill=paper.theme.color(mark.color, mark.opacity)).drawPolygon(polygon(x, y))
        paper.painter.setRenderHint(QPainter.RenderHint.Antialiasing)


@_paint.register
def _area(area: Area, paper: Paper, frame: Frame) -> None:
    x, y = frame.pixels(area.x, area.y)
    _fill(paper, frame, area, x, y)
    if area.edge:
        pen = paper.pen(area.color, area.edge)
        _stroke(paper, frame, pen, np.append(x, x[:1]), np.append(y, y[:1]))


@_paint.register
def _band(band: Band, paper: Paper, frame: Frame) -> None:
    x, low, high = frame.x.pixels(band.x), frame.y.pixels(band.low), frame.y.pixels(band.high)
    _fill(paper, frame, band, np.append(x, x[::-1]), np.append(low, high[::-1]))


@_paint.register
def _points(points: Points, paper: Paper, frame: Frame) -> None:
    x, y = frame.pixels(points.x, points.y)
    seen = in_sight(x, y, frame.area)
    x, y = x[seen], y[seen]
    if len(x) > 3000:  # more points on one spot than one would look no different
        spots = np.round(x).astype(int) * 10_000 + np.round(y).astype(int)
        spots = np.unique(spots)
        x, y = (spots // 10_000).astype(float), (spots % 10_000).astype(float)
    paint_symbols(paper, points, x, y, points.size)


def in_sight(x: Floats, y: Floats, area: QRectF) -> Bools:
    across = np.abs(x - area.center().x()) <= area.width() / 2 + 1
    return np.asarray(across & (np.abs(y - area.center().y()) <= area.height() / 2 + 1))


def paint_symbols(paper: Paper, points: Points, x: ArrayLike, y: ArrayLike, size: float) -> None:
    look = points.symbol, size, points.color, points.opacity
    if paper.medium == "screen" and np.size(x) > 12:
        zoom = paper.painter.deviceTransform().m11()
        stamp = _stamp(paper.theme, zoom, *look)
        side = stamp.width()
        fragments = primitives(
            QPainter.PixmapFragment, x, y, 0, 0, side, side, 1 / zoom, 1 / zoom, 0, 1
        )
        paper.painter.drawPixmapFragments(*fragments.drawargs(), stamp)  # type: ignore[call-arg]
    else:
        _symbols(paper, x, y, *look)


def _symbols(
    paper: Paper,
    x: ArrayLike,
    y: ArrayLike,
    symbol: Symbol,
    size: float,
    color: str,
    opacity: float,
) -> None:
    path = symbol_path(symbol, size)
    for place in zip(np.ravel(x).tolist(), np.ravel(y).tolist(), strict=True):
        placed = path.translated(*place)
        if symbol == "ring":
            paper.use(paper.pen(color, 1.8, opacity=opacity)).drawPath(placed)
            continue
        if size >= RIMMED:
            paper.use(paper.pen("paper", 3)).drawPath(placed)
        paper.use(fill=paper.theme.color(color, opacity)).drawPath(placed)


@lru_cache(maxsize=64)
def _stamp(
    theme: Theme, zoom: float, symbol: Symbol, size: float, color: str, opacity: float
) -> QPixmap:
    side = math.ceil((1.3 * size + 4) * zoom)
    stamp = QPixmap(side, side)
    stamp.fill(Qt.GlobalColor.transparent)
    with QPainter(stamp) as painter:
        painter.scale(zoom, zoom)
        middle = side / zoom / 2
        _symbols(Paper(painter, theme, "screen"), middle, middle, symbol, size, color, opacity)
    return stamp


def bar_edges(bars: Bars, frame: Frame) -> tuple[Floats, Floats, float, Floats]:
    """In pixels: each bar's two sides, the base they share, and each one's tip."""
    along, across = (frame.x, frame.y) if bars.horizontal else (frame.y, frame.x)
    half = bars.thickness / 2
    one, other = (across.pixels(np.add(bars.positions, side)) for side in (-half, half))
    base = along.start if along.log else along.pixel(0)
    return np.minimum(one, other), np.maximum(one, other), base, along.pixels(bars.values)


@_paint.register
def _bars(bars: Bars, paper: Paper, frame: Frame) -> None:
    low, high, base, tips = bar_edges(bars, frame)
    order = np.flatnonzero(np.isfinite(tips + low))
    if len(order) > 600:  # thinner than a pixel: only the longest of each pixel and sign shows
        order = order[np.argsort(-np.abs(tips[order] - base))]
        slots = 2 * np.floor(low[order]) + (tips[order] > base)
        order = order[np.unique(slots, return_index=True)[1]]
    for i in order.tolist():
        middle, half = (low[i] + high[i]) / 2, min(max((high[i] - low[i]) / 2, 0.5), 22)
        tip = float(tips[i])
        sides, ends = (middle - half, 2 * half), (min(base, tip), abs(tip - base))
        (x, width), (y, height) = (ends, sides) if bars.horizontal else (sides, ends)
        color = bars.colors[i] if len(bars.colors) else bars.color
        rect = QRectF(x, y, width, height).intersected(frame.area)
        if rect.isEmpty():
            continue
        if bars.hollow:
            paper.use(paper.pen(color, 1.5)).drawRect(rect)
        else:
            paper.wash(rect, color, bars.opacity)


def bar_texts(bars: Bars, frame: Frame) -> list[tuple[str, float, float, float]]:
    """Each text that has room, with its place and alignment."""
    if not len(bars.texts):
        return []
    low, high, base, tips = bar_edges(bars, frame)
    middles, area = (low + high) / 2, frame.area
    pitch = np.abs(np.diff(np.sort(middles))).min(initial=100)
    texts = []
    for text, middle, tip in zip(bars.texts, middles, tips, strict=True):
        width = VALUE.width(text) if pitch >= 10.5 else math.inf
        if math.isnan(tip) or math.isinf(width):
            continue
        if bars.horizontal and area.top() < middle < area.bottom():
            if tip >= base:
                texts.append((text, min(tip + 5, area.right() - width), middle, LEFT))
            else:
                texts.append((text, max(tip - 5, area.left() + width), middle, RIGHT))
        elif not bars.horizontal and width < pitch and area.left() < middle < area.right():
            y = max(tip - 9, area.top() + 6) if tip <= base else min(tip + 9, area.bottom() - 7)
            texts.append((text, middle, y, CENTER))
    return texts


@_paint.register
def _arrow(arrow: Arrow, paper: Paper, frame: Frame) -> None:
    x, y = frame.pixels(*zip(arrow.start, arrow.end, strict=True))
    tail, tip = complex(x[0], y[0]), complex(x[1], y[1])
    if not abs(tip - tail) > 1:
        return
    direction = (tip - tail) / abs(tip - tail)
    head = min(6 + 2.4 * arrow.width, 0.8 * abs(tip - tail)) * direction
    neck = tip - 0.8 * head
    pen = paper.pen(arrow.color, arrow.width, arrow.dash, arrow.opacity)
    _stroke(paper, frame, pen, np.real([tail, neck]), np.imag([tail, neck]))
    if not in_sight(x, y, frame.area)[1]:
        return
    corners = tip, tip - head * (1 + 0.45j), neck, tip - head * (1 - 0.45j)
    paper.use(fill=pen.color()).drawPolygon(QPolygonF([QPointF(z.real, z.imag) for z in corners]))


def rule_ends(rule: Rule, frame: Frame) -> tuple[Floats, Floats]:
    """A rule that can be dragged stays in reach at the edge. Any other out of sight is NaN."""
    area = frame.area
    xs, ys = np.array([area.left(), area.right()]), np.array([area.top(), area.bottom()])
    at, (low, high) = (
        (frame.y.pixel(rule.y or 0), ys) if rule.x is None else (frame.x.pixel(rule.x), xs)
    )
    if rule.drag:
        at = min(max(at, low), high)
    places = np.full(2, at if low - 0.5 <= at <= high + 0.5 else math.nan)
    return (xs, places) if rule.x is None else (places, ys)


@_paint.register
def _rule(rule: Rule, paper: Paper, frame: Frame) -> None:
    x, y = rule_ends(rule, frame)
    if np.isnan(x + y).any():
        return
    pen = paper.pen(rule.color, rule.width, rule.dash, rule.opacity)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap if rule.dash == "solid" else pen.capStyle())
    paper.line(pen, x[0], y[0], x[1], y[1])
    if rule.drag:
        _grip(paper, rule, *grip_place(rule, frame))


def grip_place(rule: Rule, frame: Frame) -> tuple[float, float]:
    x, y = rule_ends(rule, frame)
    return (x[1] - 6, y[0]) if rule.x is None else (x[0], y[0] + 5)


def _grip(paper: Paper, rule: Rule, x: float, y: float) -> None:
    """A tag with two arrowheads, which point the ways that the rule moves."""
    with paper.saved() as painter:
        painter.translate(x, y)
        painter.rotate(90 if rule.x is None else 0)
        paper.wash(QRectF(-GRIP / 2, -6, GRIP, 12), rule.color, radius=4)
        for way in (-1, 1):
            head = QPointF(6 * way, 0), QPointF(2 * way, -3), QPointF(2 * way, 3)
            paper.use(fill=paper.theme.color("paper")).drawPolygon(QPolygonF(head))


@_paint.register
def _zone(zone: Zone, paper: Paper, frame: Frame) -> None:
    area = frame.area
    x = frame.x.pixels(zone.x) if zone.x else (area.left(), area.right())
    y = frame.y.pixels(zone.y) if zone.y else (area.top(), area.bottom())
    rect = QRectF(QPointF(x[0], y[0]), QPointF(x[1], y[1])).normalized()
    paper.wash(rect.intersected(area), zone.color, zone.opacity)


def _tints(paper: Paper, color: str, amounts: Floats) -> Floats:
    """The red, green and blue of `color` mixed into the paper, along a new last axis."""
    blank, full = (np.array(paper.theme.color(it).getRgb())[:3] for it in ("paper", color))
    return np.asarray(blank + np.nan_to_num(amounts).clip(0, 1)[..., None] * (full - blank))


@_paint.register
def _cells(cells: Cells, paper: Paper, frame: Frame) -> None:
    values = np.asarray(cells.values, dtype=float)
    rows, columns = values.shape
    if not values.size:
        return
    tints = np.where(
        values[..., None] < 0,
        _tints(paper, cells.negative, -values * cells.opacity),
        _tints(paper, cells.color, values * cells.opacity),
    ).astype(np.uint8)
    x, y = frame.x.pixels(np.arange(columns + 1) - 0.5), frame.y.pixels(np.arange(rows + 1) - 0.5)
    width, height = x[1] - x[0], y[1] - y[0]
    if paper.medium == "screen" and values.size > 400:
        image = QImage(tints.data, columns, rows, 3 * columns, QImage.Format.Format_RGB888)
        with paper.saved() as painter:
            painter.translate(x[0], y[0])
            painter.scale(width, height)
            painter.drawImage(0, 0, image)
        return
    gap = 0.5 if values.size <= 400 else 0.0
    for row, column in np.argwhere(np.nan_to_num(values)).tolist():
        cell = QRectF(x[column], y[row], width, height).normalized().adjusted(gap, gap, -gap, -gap)
        paper.painter.fillRect(cell, QColor(*tints[row, column].tolist()))
        text = cells.texts[row][column] if len(cells.texts) else ""
        kind = VALUE if VALUE.width(text) < cell.width() - 2 else VALUE._replace(size=10)
        if text and kind.width(text) < cell.width() and kind.size <= cell.height():
            dark = abs(values[row, column]) * cells.opacity > 0.65
            middle = cell.center()
            paper.text(text, middle.x(), middle.y(), kind, "paper" if dark else "ink", CENTER)


@_paint.register
def _quads(quads: Quads, paper: Paper, frame: Frame) -> None:
    x, y = frame.pixels(quads.x, quads.y)
    corners = polygon(x.ravel(), y.ravel())
    tints = _tints(paper, quads.color, np.asarray(quads.shade, dtype=float)).astype(int)
    colors = (tints @ [1 << 16, 1 << 8, 1] + (round(255 * quads.opacity) << 24)).tolist()
    painter = paper.use(paper.pen(quads.color, 0.5, opacity=0.45))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, not paper.hurried)
    for i in np.flatnonzero(np.isfinite(x + y).all(axis=1)).tolist():
        painter.setBrush(QColor.fromRgba(colors[i]))
        painter.drawConvexPolygon(corners.mid(4 * i, 4))
