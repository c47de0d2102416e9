"""Hatching, which stands for a bar's colour in black and white. Qt's own patterns are bitmaps."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

SPACING = 4.5  # pixels

# The directions of each colour's lines. The greys and vermilion are filled instead.
HATCHES: dict[str, tuple[complex, ...]] = {
    "blue": (1 - 1j,),
    "ink": (1 - 1j, 1 + 1j),
    "green": (1 + 1j,),
    "pink": (1j,),
    "orange": (1,),
    "sky": (),
}


def hatching(rect: QRectF, color: str) -> QPainterPath:
    """The lines that cross a rectangle, in pixels."""
    path, rect = QPainterPath(), rect.normalized()
    middle, half = complex(*rect.center().toTuple()), np.array([rect.width(), rect.height()]) / 2
    for direction in HATCHES[color]:
        along = direction / abs(direction)
        steps = np.array([along.real, along.imag])
        reach = SPACING * (np.hypot(*half) // SPACING)
        for start in 1j * along * np.arange(-reach, reach + 1, SPACING):
            offsets = np.array([start.real, start.imag])
            with np.errstate(divide="ignore", invalid="ignore"):
                sides = np.sort([(-half - offsets) / steps, (half - offsets) / steps], axis=0)
            enters, leaves = sides[0].max(), sides[1].min()
            if enters < leaves:
                first, last = middle + start + enters * along, middle + start + leaves * along
                path.moveTo(first.real, first.imag)
                path.lineTo(last.real, last.imag)
    return path
