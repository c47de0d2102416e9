"""Painting a typeset formula."""

from PySide6.QtCore import QRectF
from PySide6.QtSvg import QSvgRenderer

from gui.plots.painter import Painter
from gui.typeset import typeset


def paint_formula(painter: Painter, latex: str, rect: QRectF) -> None:
    """Flush right, and smaller if it would not fit."""
    if not (svg := typeset(latex).svg):
        return
    drawing = svg.replace(b"black", painter.theme.colors["ink"].encode())
    # Qt's vector writers would outline each glyph with the unused pen.
    renderer = QSvgRenderer(
        drawing.replace(b"<path ", b'<path stroke-width="0" ').replace(
            b"<rect ", b'<rect stroke-width="0" '
        )
    )
    size = renderer.viewBoxF().size()
    size *= min(1.0, rect.width() / size.width(), rect.height() / size.height())
    top = rect.center().y() - size.height() / 2
    renderer.render(painter.qt, QRectF(rect.right() - size.width(), top, *size.toTuple()))
