"""A kept picture of a plot's axes and of the marks that did not change since the last frame."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter, QPixmap

from gui.plots.axes import paint_axes, paint_legend
from gui.plots.card import paint_border
from gui.plots.frame import Frame
from gui.plots.marks import paint_mark
from gui.plots.paper import Paper
from gui.spec.cards import Plot
from gui.spec.equality import looks_same
from gui.spec.marks import Mark


class Backdrop:
    def __init__(self) -> None:
        self._pixmap = QPixmap()
        self._setting: object = None
        self._kept = 0  # how many marks are in the picture
        self._blemishes: list[str] = []
        self._marks: Sequence[Mark] = ()

    def paint(self, paper: Paper, plot: Plot, frame: Frame, rect: QRectF, ratio: float) -> int:
        """Paint the card's paper, the axes and the first marks. Gives how many marks that was."""
        steady = 0
        for old, new in zip(self._marks, plot.marks, strict=False):
            if not looks_same(old, new):
                break
            steady += 1
        self._marks = plot.marks

        theme = paper.theme
        setting = (
            theme,
            ratio,
            rect,
            frame,
            plot.x.label,
            plot.y.label,
            plot.x.hidden,
            plot.y.hidden,
            [_key_of(plot.marks[index]) for index, _, _ in frame.legend],
        )
        afresh = setting != self._setting or steady < self._kept
        if afresh:
            self._setting, self._kept = setting, 0
            self._pixmap = QPixmap((QSizeF(rect.size()) * theme.zoom * ratio).toSize())
            self._pixmap.setDevicePixelRatio(ratio)
            self._pixmap.fill(theme.color("desk"))
        if afresh or steady > self._kept:
            with QPainter(self._pixmap) as painter:
                painter.scale(theme.zoom, theme.zoom)
                kept = Paper(painter, theme, "screen")
                if afresh:
                    paint_border(kept, rect)
                    paint_axes(kept, plot, frame)
                    paint_legend(kept, plot, frame)
                    self._blemishes = kept.blemishes
                for mark in plot.marks[self._kept : steady]:
                    paint_mark(kept, mark, frame)
            self._kept = steady
        with paper.saved() as painter:
            painter.resetTransform()
            painter.drawPixmap(0, 0, self._pixmap)
        paper.blemishes += self._blemishes
        return self._kept


def _key_of(mark: Mark) -> list[object]:
    """What the legend shows of a mark."""
    names = "name", "color", "opacity", "width", "dash", "symbol", "size", "hollow"
    return [type(mark), *(getattr(mark, name, None) for name in names)]
