"""Keeps a dialog within its window, however small the screen or large the text."""

import re

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QLayout, QScrollArea, QVBoxLayout, QWidget

from gui.widgets.basics import fill

MARGIN = QSize(16, 16)
SCALES = 0.9, 0.8, 0.7, 0.6, 0.5
SMALLEST_FONT = 9  # pixels


def shrink_to_fit(dialog: QDialog) -> None:
    """Reduce its text and the sizes that its parts ask for. If that is not enough, it scrolls."""
    if not (parent := dialog.parentWidget()):
        return
    window = parent.window()
    room = window.size() - MARGIN
    parts = [dialog, *dialog.findChildren(QWidget)]
    asked = {
        it: (it.minimumSize(), it.maximumSize()) for it in parts if not it.minimumSize().isNull()
    }
    font = dialog.font().pixelSize()
    for scale in SCALES:
        if _fits(dialog, room):
            break
        for part, (least, most) in asked.items():
            part.setMinimumSize(least * scale)
            if least.width() == most.width():
                part.setFixedWidth(part.minimumWidth())
        if font * scale >= SMALLEST_FONT:
            dialog.setStyleSheet(_scaled(_style_sheet_of(window), scale))
    if not _fits(dialog, room):
        _make_scroll(dialog)
    wanted = dialog.size().expandedTo(_least_size(dialog, room))
    dialog.resize(wanted.boundedTo(room))
    dialog.move(window.geometry().center() - dialog.rect().center())


def _fits(dialog: QDialog, room: QSize) -> bool:
    return (needed := _least_size(dialog, room)) == needed.boundedTo(room)


def _make_scroll(dialog: QDialog) -> None:
    area, sheet = QScrollArea(widgetResizable=True), QWidget()
    if layout := dialog.layout():
        sheet.setLayout(layout)
    area.setWidget(sheet)
    dialog.setMinimumSize(0, 0)
    fill(QVBoxLayout(dialog), area)
    area.show()


def _least_size(dialog: QDialog, room: QSize) -> QSize:
    for layout in dialog.findChildren(QLayout):
        layout.invalidate()
    wrapped = QSize(0, dialog.heightForWidth(min(dialog.width(), room.width())))
    return dialog.minimumSizeHint().expandedTo(dialog.minimumSize()).expandedTo(wrapped)


def _style_sheet_of(window: QWidget) -> str:
    """A dialog may belong to another dialog, which only inherits its style."""
    parent = window.parentWidget()
    return window.styleSheet() or (_style_sheet_of(parent.window()) if parent else "")


def _scaled(style_sheet: str, scale: float) -> str:
    return re.sub(r"(\d+)px", lambda size: f"{max(round(int(size[1]) * scale), 1)}px", style_sheet)
