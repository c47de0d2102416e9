"""The text inside a plot, placed so that it hides neither other text nor, if it can, a mark."""

import math
from functools import cache, cached_property
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from core.arrays import Floats
from gui.plots.frame import NAME, VALUE, Frame, name_lines
from gui.plots.marks import GRIP, bar_texts, grip_place, in_sight, rule_ends
from gui.plots.obstacles import obstacles
from gui.plots.paper import CENTER, LEFT, RIGHT, Paper, Type
from gui.spec.cards import Plot
from gui.spec.marks import Bars, Label, Line, Rule, Side

LINE_HEIGHT = 15.0
_COLLISION = 1e6  # the cost of a place that other text has taken
_SIDES = {"right": 1, "left": -1, "above": -1j, "below": 1j}
_TURNS = np.exp(1j * np.pi / 4 * np.array([0, -1, 1, 4, -2, 2, -3, 3]))  # in order of preference
_DISTANCES = np.array([10.0, 22.0, 42.0])


class Lettering:
    def __init__(self, paper: Paper, plot: Plot, frame: Frame) -> None:
        self.paper, self.plot, self.frame = paper, plot, frame
        self._taken: list[tuple[float, float, float]] = []  # each text's middle and half width

    def paint(self) -> None:
        marks = self.plot.marks
        rules = [self.frame.x.pixel(it.x) for it in marks if isinstance(it, Rule) and it.x]
        for mark in marks:
            if isinstance(mark, Bars):
                for text, x, y, align in bar_texts(mark, self.frame):
                    width = VALUE.width(text)
                    if any(0 < rule - (x - align * width) < width for rule in rules):
                        self._back(x + (0.5 - align) * width, y, width / 2, 0.9)
                    self._write(text, x, y, VALUE, "ink", align)
        loose = [*self._margin_names("start"), *self._margin_names("end")]
        for mark in marks:
            if isinstance(mark, Rule) and mark.drag:
                self._taken.append((*grip_place(mark, self.frame), GRIP / 2))
        for mark in marks:
            if isinstance(mark, Rule) and mark.text:
                self._rule_text(mark)
        for label in (*(mark for mark in marks if isinstance(mark, Label)), *loose):
            self._label(label)

    def _write(self, text: str, x: float, y: float, kind: Type, color: str, align: float) -> None:
        width = self.paper.text(text, x, y, kind, color, align)
        self._taken.append((x + (0.5 - align) * width, y, width / 2))

    def _back(self, x: float, y: float, half: float, opacity: float) -> None:
        """Fade what lies behind a text with this middle and half width."""
        behind = QRectF(x - half - 2, y - LINE_HEIGHT / 2, 2 * half + 4, LINE_HEIGHT)
        self.paper.wash(behind, "paper", opacity, radius=3)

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
        for line in self.plot.marks:
            if isinstance(line, Line) and line.named_at == side:
                x, y = self.frame.pixels(line.x, line.y)
                if not len(seen := np.flatnonzero(in_sight(x, y, area))):
                    continue
                end = seen[x[seen].argmin() if at_start else x[seen].argmax()]
                if abs(x[end] - edge) < 0.08 * area.width():
                    stacked += [(float(y[end]), it, line.color) for it in name_lines(line.name)]
                else:
                    place = self.frame.x.value(x[end]), self.frame.y.value(y[end])
                    toward: Side = "left" if at_start else "right"
                    loose.append(Label(line.name, *place, toward, color=line.color))
        stacked = sorted(stacked[-int(box.height() / LINE_HEIGHT) :], key=lambda it: it[0])
        heights = spread([y for y, _, _ in stacked], box.top() + 6, box.bottom() - 8)
        for height, (_, text, color) in zip(heights, stacked, strict=True):
            name = NAME.fitted(text, room - 9)
            beside, align = (edge - 7, RIGHT) if at_start else (edge + 8, LEFT)
            self._write(name, beside, height, NAME, color, align)
        return loose

    def _rule_text(self, rule: Rule) -> None:
        x, y = rule_ends(rule, self.frame)
        if np.isnan(x + y).any():
            return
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
        kind = Type(NAME.size, label.bold)
        if label.cell:
            room = abs(self.frame.x.slope) - 3
            size = min(max(int(kind.size * room / kind.width(label.text)), 8), kind.size)
            self.paper.text(label.text, x, y, Type(size, label.bold), label.color, CENTER, room + 3)
            return
        text = kind.fitted(label.text, 0.8 * self.frame.box.width())
        half = kind.width(text) / 2
        dx, dy, sides = _places(label.side)
        xs, ys = x + dx + sides * half, y + dy
        chosen = self._choose(text, kind, label.color, xs, ys, optional=label.optional)
        if chosen is not None and chosen >= len(xs) - len(_TURNS):  # far off, so it needs a leader
            to_x = min(max(x, xs[chosen] - half - 2), xs[chosen] + half + 2)
            to_y = min(max(y, ys[chosen] - 8), ys[chosen] + 8)
            from_x, from_y = x + 0.2 * (to_x - x), y + 0.2 * (to_y - y)
            self.paper.line(self.paper.pen(label.color, 0.8), from_x, from_y, to_x, to_y)

    def _choose(
        self, text: str, kind: Type, color: str, xs: Floats, ys: Floats, *, optional: bool = False
    ) -> int | None:
        """Write `text` at the best of the places offered; other things equal, the first."""
        box, half, tall = self.frame.box, kind.width(text) / 2, LINE_HEIGHT / 2
        x = np.minimum(np.maximum(xs, box.left() + half + 2), box.right() - half)
        y = np.minimum(np.maximum(ys, box.top() + tall), box.bottom() - tall)
        # While things move a label keeps its side, if it can, rather than jump about.
        key = f"{color} {len(self._taken)} {len(xs)}"
        best = self.paper.places.get(key)
        if best is None or self._collides(x[best], y[best], half):
            cost = 0.25 * np.arange(len(x)) + 0.3 * (np.abs(x - xs) + np.abs(y - ys))
            cost += self._hiding(x, y, half) + _COLLISION * self._collides(x, y, half)
            best = self.paper.places[key] = int(cost.argmin())
            if cost[best] >= _COLLISION:
                if optional:
                    return None
                self.paper.blemishes.append(f"overlaps: {text}")
        self._back(x[best], y[best], half, 0.66)
        self._write(text, float(x[best]), float(y[best]), kind, color, CENTER)
        return best

    def _collides(self, x: Any, y: Any, half: float) -> Any:
        """Whether a text with its middle at this place, or at each of these, would meet another."""
        tx, ty, thalf = np.array(self._taken).reshape(-1, 3).T
        beside = np.abs(tx - x[..., None]) < half + thalf + 3
        return (beside & (np.abs(ty - y[..., None]) < LINE_HEIGHT - 1)).any(axis=-1)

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
        return obstacles(self.plot, self.frame)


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
