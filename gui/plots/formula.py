"""Painting a typeset formula."""

from functools import lru_cache

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtSvg import QSvgRenderer

from gui.plots.painter import Painter
from gui.typeset import Formula, typeset


def paint_formula(painter: Painter, latex: str, rect: QRectF) -> None:
    """Flush right, and smaller if it would not fit."""
    if not (formula := typeset(latex)).svg:
        return
    size = QSizeF(formula.width, formula.ascent + formula.descent)
    size *= min(1.0, rect.width() / size.width(), rect.height() / size.height())
    top = rect.center().y() - size.height() / 2
    draw_formula(painter, formula, QRectF(rect.right() - size.width(), top, *size.toTuple()))


def draw_formula(painter: Painter, formula: Formula, rect: QRectF, color: str = "ink") -> None:
    if formula.svg:
        _renderer(formula.svg, painter.theme.text_color(color).name()).render(painter.qt, rect)


@lru_cache(maxsize=128)
def _renderer(svg: bytes, color: str) -> QSvgRenderer:
    # Qt's vector writers would outline each glyph with the unused pen.
    for shape in (b"<path ", b"<rect "):
        svg = svg.replace(shape, shape + b'stroke-width="0" ')
    return QSvgRenderer(svg.replace(b"black", color.encode()))
