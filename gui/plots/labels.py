"""The text inside a plot, placed so that it hides neither other text nor, if it can, a mark."""

import math
from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF

from core.arrays import Floats
from gui.plots.frame import NAME, Frame, name_lines
from gui.plots.mark_item import MarkItem
from gui.plots.painter import CENTER, LEFT, RIGHT, Font, Painter
from gui.spec.marks import Area, Arrow, Bars, Cells, Label, Line, Mark, Points, Rule, Side

LINE_HEIGHT = 15.0
GRIP = 18.0  # the length of the tag by which a rule is dragged
_SIDES = {"right": 1, "left": -1, "above": -1j, "below": 1j}
_TURNS = np.exp(1j * np.pi / 4 * np.array([0, -1, 1, 4, -2, 2, -3, 3]))  # in order of preference
_DISTANCES = np.array([10.0, 22.0, 42.0])


class Labels:
    """One painting of a plot's text. `places` holds the place that each label took last time."""

    def __init__(
        self, painter: Painter, items: Sequence[MarkItem], frame: Frame, places: dict[str, int]
    ) -> None:
        self.painter, self.items, self.frame, self.places = painter, items, frame, places
        self._taken: list[tuple[float, float, float]] = []  # each text's middle and half width

    def paint(self, labels: Sequence[Label]) -> None:
        rules = [it for it in self.items if isinstance(it.mark, Rule) and it.isVisible()]
        upright = [it.pixels[0][0] for it in rules if it.mark.x]
        for item in self.items:
            if isinstance(item.mark, Cells):
                for cell_text in item.texts():
                    self.painter.text(*cell_text)
            elif isinstance(item.mark, Bars):
                for text, x, y, font, color, align in item.texts():
                    width = font.width(text)
                    if any(0 < rule - (x - align * width) < width for rule in upright):
                        self._back(x + (0.5 - align) * width, y, width / 2, 0.9)
                    self._write(text, x, y, font, color, align)
        loose = [*self._margin_names("start"), *self._margin_names("end")]
        for item in rules:
            if item.mark.drag:
                self._grip(item.mark, *item.pixels)
        for item in rules:
            if item.mark.text:
                self._rule_text(item.mark, *item.pixels)
        for label in (*labels, *loose):
            self._label(label)

    def _grip(self, rule: Rule, x: Floats, y: Floats) -> None:
        """A tag with two arrowheads, which point the ways that the rule moves."""
        place = (x[1] - 6, y[0]) if rule.x is None else (x[0], y[0] + 5)
        self._taken.append((*place, GRIP / 2))
        with self.painter.saved() as qt:
            qt.translate(*place)
            qt.rotate(90 if rule.x is None else 0)
            self.painter.fill(QRectF(-GRIP / 2, -6, GRIP, 12), rule.color, radius=4)
            self.painter.use(fill=self.painter.theme.color("paper"))
            for way in (-1, 1):
                head = QPointF(6 * way, 0), QPointF(2 * way, -3), QPointF(2 * way, 3)
                qt.drawPolygon(QPolygonF(head))

    def _write(self, text: str, x: float, y: float, font: Font, color: str, align: float) -> None:
        width = self.painter.text(text, x, y, font, color, align)
        self._taken.append((x + (0.5 - align) * width, y, width / 2))

    def _back(self, x: float, y: float, half: float, opacity: float) -> None:
        """Fade what lies behind a text with this middle and half width."""
        behind = QRectF(x - half - 2, y - LINE_HEIGHT / 2, 2 * half + 4, LINE_HEIGHT)
        self.painter.fill(behind, "paper", opacity, radius=3)

    def _margin_names(self, side: str) -> list[Label]:
        """Stack names in the margin. Gives those whose curves stop short of it, as labels."""
        area, box = self.frame.area, self.frame.box
        at_start = side == "start"
        edge, room = (
            (area.left(), area.left() - box.left())
            if at_start
            else (area.right(), box.right() - area.right())
        )
        stacked, loose = [], []
        for item in self.items:
            if item.named_end and (line := item.mark).named_at == side:
                x, y = item.named_end
                if abs(x - edge) < 0.08 * area.width():
                    stacked += [(y, it, line.color) for it in name_lines(line.name)]
                else:
                    place = self.frame.x.value(x), self.frame.y.value(y)
                    toward: Side = "left" if at_start else "right"
                    loose.append(Label(line.name, *place, toward, color=line.color))
        stacked = sorted(stacked[-int(box.height() / LINE_HEIGHT) :], key=lambda it: it[0])
        heights = spread([y for y, _, _ in stacked], box.top() + 6, box.bottom() - 8)
        for height, (_, text, color) in zip(heights, stacked, strict=True):
            name = NAME.fitted(text, room - 9, (name for _, name, _ in stacked))
            beside, align = (edge - 7, RIGHT) if at_start else (edge + 8, LEFT)
            self._write(name, beside, height, NAME, color, align)
        return loose

    def _rule_text(self, rule: Rule, x: Floats, y: Floats) -> None:
        half, along = NAME.width(rule.text) / 2, np.repeat(np.linspace(0, 1, 12), 2)
        sides = np.tile([1, -1], 12)
        if rule.x is None:
            xs = x[1] - half - 20 - along * (x[1] - x[0] - 2 * half - 24)
            self._choose(rule.text, NAME, rule.color, xs, y[0] - 10 * sides)
        else:
            ys = y[0] + 9 + along * (y[1] - y[0] - 18)
            self._choose(
                rule.text, NAME, rule.color, x[0] + (half + (13 if rule.drag else 6)) * sides, ys
            )

    def _label(self, label: Label) -> None:
        x, y = self.frame.x.pixel(label.x), self.frame.y.pixel(label.y)
        if not (label.text and self.frame.area.adjusted(-1, -1, 1, 1).contains(x, y)) or math.isnan(
            x + y
        ):
            return
        font = Font(NAME.size, label.bold)
        if label.cell:
            room = abs(self.frame.x.slope) - 3
            size = min(max(int(font.size * room / font.width(label.text)), 8), font.size)
            self.painter.text(
                label.text, x, y, Font(size, label.bold), label.color, CENTER, room + 3
            )
            return
        text = font.fitted(label.text, 0.8 * self.frame.box.width())
        half = font.width(text) / 2
        dx, dy, sides = _places(label.side)
        xs, ys = x + dx + sides * half, y + dy
        chosen = self._choose(text, font, label.color, xs, ys, optional=label.optional)
        if chosen is not None and chosen >= len(xs) - len(_TURNS):  # far off, so it needs a leader
            to_x = min(max(x, xs[chosen] - half - 2), xs[chosen] + half + 2)
            to_y = min(max(y, ys[chosen] - 8), ys[chosen] + 8)
            from_x, from_y = x + 0.2 * (to_x - x), y + 0.2 * (to_y - y)
            self.painter.line(self.painter.pen(label.color, 0.8), from_x, from_y, to_x, to_y)

    def _choose(
        self, text: str, font: Font, color: str, xs: Floats, ys: Floats, *, optional: bool = False
    ) -> int | None:
        """Write `text` at the best of the places offered; other things equal, the first."""
        box, half, tall = self.frame.box, font.width(text) / 2, LINE_HEIGHT / 2
        left, right = box.left() + half + 2, box.right() - half
        top, bottom = box.top() + tall, box.bottom() - tall

        def place(index: int) -> tuple[float, float]:
            return min(max(xs.item(index), left), right), min(max(ys.item(index), top), bottom)

        # While things move a label keeps its side, if it can, rather than jump about.
        key = f"{color} {len(self._taken)} {len(xs)}"
        best = self.places.get(key)
        if best is None or self._collides(*place(best), half):
            x, y = xs.clip(left, right), ys.clip(top, bottom)
            cost = 0.25 * np.arange(len(x)) + 0.3 * (np.abs(x - xs) + np.abs(y - ys))
            cost += self._hiding(x, y, half)
            order: list[int] = cost.argsort(kind="stable").tolist()
            best = next((it for it in order if not self._collides(*place(it), half)), None)
            if best is None:
                if optional:
                    return None
                best = order[0]
                self.painter.blemishes.append(f"overlaps: {text}")
            self.places[key] = best
        self._back(*place(best), half, 0.66)
        self._write(text, *place(best), font, color, CENTER)
        return best

    def _collides(self, x: float, y: float, half: float) -> bool:
        """Whether a text with its middle at this place would meet another."""
        return any(
            abs(other_y - y) < LINE_HEIGHT - 1 and abs(other_x - x) < half + other_half + 3
            for other_x, other_y, other_half in self._taken
        )

    def _hiding(self, x: Floats, y: Floats, half: float) -> Floats:
        """The cost of the marks that a text would hide at each place."""
        dots = self._obstacles
        near = (dots[1] > y.min() - 20) & (dots[1] < y.max() + 20)
        near &= (dots[0] > x.min() - half - 12) & (dots[0] < x.max() + half + 12)
        ox, oy, radius, weight = dots[:, near]
        across = np.abs(ox - x[:, None]) < half + radius
        return np.asarray((across & (np.abs(oy - y[:, None]) < LINE_HEIGHT / 2 + radius)) @ weight)

    @cached_property
    def _obstacles(self) -> Floats:
        """Dots along the marks: rows of x, y, radius and the cost of hiding the dot."""
        gap = np.array([np.nan])
        dots, xs, ys = [], [gap], [gap]
        for item in self.items:
            mark, (x, y) = item.mark, item.pixels
            if isinstance(mark, Points):
                stride, cost = 1 + len(x) // 300, 40 if mark.size >= 9 else 2
                dots.append(_dots(x[::stride], y[::stride], mark.size / 2, cost))
            elif _is_bold_stroke(mark):
                xs += x[:: 1 + len(x) // 500], gap
                ys += y[:: 1 + len(x) // 500], gap
        near = self.frame.area.adjusted(-500, -500, 500, 500)
        x = np.concatenate(xs).clip(near.left(), near.right())
        y = np.concatenate(ys).clip(near.top(), near.bottom())
        distance = np.zeros(len(x))
        distance[1:] = np.fmax(np.hypot(x[1:] - x[:-1], y[1:] - y[:-1]), 0).cumsum()
        stops = np.arange(0, distance[-1], max(6.0, distance[-1] / 3000))
        dots.append(_dots(np.interp(stops, distance, x), np.interp(stops, distance, y), 1, 2))
        return np.hstack(dots)


def _dots(x: Floats, y: Floats, radius: float, cost: float) -> Floats:
    dots = np.empty((4, len(x)))
    dots[0], dots[1], dots[2], dots[3] = x, y, radius, cost
    return dots


def _is_bold_stroke(mark: Mark) -> bool:
    """Text may hide a thin or faint curve."""
    width = mark.width if isinstance(mark, Line) else mark.edge if isinstance(mark, Area) else 0
    return mark.color != "faint" and (width >= 1.5 or isinstance(mark, Arrow | Rule))


@cache
def _places(side: str) -> Floats:
    """Rows of the offsets to try, in order, and of the side on which the text then extends."""
    turns = np.tile(_SIDES.get(side, 1) * _TURNS, len(_DISTANCES)).round(6)
    offsets = np.repeat(_DISTANCES, len(_TURNS)) * turns
    dy = offsets.imag + np.sign(turns.imag) * LINE_HEIGHT / 2
    places = np.array([offsets.real, dy, np.sign(turns.real)])
    return np.insert(places, 0, 0, axis=1) if side == "center" else places


def spread(heights: list[float], top: float, bottom: float) -> list[float]:
    """Sorted heights, moved as little as possible to lie a line apart (pool adjacent violators)."""
    pools: list[tuple[float, int]] = []
    for i, height in enumerate(heights):
        total, count = height - i * LINE_HEIGHT, 1
        while pools and pools[-1][0] / pools[-1][1] > total / count:
            before, many = pools.pop()
            total, count = total + before, count + many
        pools.append((total, count))
    lowest = bottom - (len(heights) - 1) * LINE_HEIGHT
    levels = [max(min(total / count, lowest), top) for total, count in pools for _ in range(count)]
    return [level + i * LINE_HEIGHT for i, level in enumerate(levels)]
