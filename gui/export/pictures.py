"""A figure as PNG, SVG or PDF. All are painted from the screen's items, on white."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from gui.export.figure import Figure, paint_figure
from gui.plots.painter import Painter
from gui.theme import Theme

if TYPE_CHECKING:
    from PIL.Image import Image

SCREEN_DPI, PRINT_DPI = 96, 300


def image_of(figure: Figure, dpi: float = PRINT_DPI) -> QImage:
    scale = dpi / SCREEN_DPI
    # With an alpha channel, text is smoothed in greys rather than for one monitor's subpixels.
    image = QImage((figure.size * scale).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill("white")
    with QPainter(image) as qt:
        qt.scale(scale, scale)
        paint_figure(Painter(qt, Theme()), figure)
    return image


def pillow_image(image: QImage) -> "Image":
    from PIL import Image as images

    size, stride = (image.width(), image.height()), image.bytesPerLine()
    return images.frombytes("RGB", size, bytes(image.constBits()), "raw", "BGRX", stride)


def png(image: QImage) -> bytes:
    file = io.BytesIO()  # Pillow lets the window's thread run while it compresses
    pillow_image(image).save(file, "png", dpi=(PRINT_DPI, PRINT_DPI), compress_level=3)
    return file.getvalue()


def svg(figure: Figure) -> bytes:
    buffer = QBuffer()
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the profile that has clipping
    generator.setOutputDevice(buffer)
    generator.setResolution(SCREEN_DPI)
    generator.setSize(figure.size.toSize())
    generator.setViewBox(QRectF(0, 0, figure.size.width(), figure.size.height()))
    generator.setTitle(figure.name)
    generator.setDescription("Lasso Lab")
    with QPainter(generator) as qt:
        paint_figure(Painter(qt, Theme(), outlines=True), figure)
    return bytes(buffer.data().data())


def pdf(figure: Figure) -> bytes:
    buffer = QBuffer()
    with pdf_document(buffer, figure.size, figure.name) as (painter, _):
        paint_figure(painter, figure)
    return bytes(buffer.data().data())


@contextmanager
def pdf_document(buffer: QBuffer, size: QSizeF, title: str) -> Iterator[tuple[Painter, QPdfWriter]]:
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(SCREEN_DPI)
    exact = QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(size / SCREEN_DPI, QPageSize.Unit.Inch, "", exact))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(title)
    writer.setCreator("Lasso Lab")
    with QPainter(writer) as qt:
        yield Painter(qt, Theme()), writer
