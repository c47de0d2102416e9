"""The About box, with the credits."""

from PySide6.QtWidgets import QWidget

from core.data.catalog import SOURCES
from core.data.dataset import Source
from gui import VERSION
from gui.language import tr
from gui.widgets.basics import fill, label, row
from gui.widgets.dialogs import Dialog


class About(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("About Lasso Lab"))
        data = [
            f"{tr(it.title)}: {tr(it.credit)}" for it in SOURCES if it.credit is not Source.credit
        ]
        fonts = tr(
            "Inter (The Inter Project Authors), BIZ UDPGothic (The BIZ UDGothic Project Authors) "
            "and STIX Two Math, under the SIL Open Font License 1.1."
        )
        software = tr(
            "Qt and PySide6 (LGPL 3), pyqtgraph, NumPy, SciPy, msgspec, ContourPy, ziamath, "
            "Pillow, chardet, openpyxl and xlrd, each under its own licence."
        )
        fill(
            self.column,
            label(f"Lasso Lab {VERSION}", "title"),
            label(
                tr(
                    "Feature selection, ridge, the lasso and gradient methods, to see and to drag. "
                    "It never uses the network."
                ),
                wrap=True,
            ),
            label(tr("Data"), "heading"),
            *(label(credit, "note", wrap=True) for credit in data),
            label(tr("Fonts and software"), "heading"),
            label(fonts, "note", wrap=True),
            label(software, "note", wrap=True),
            row(None, self.button(tr("Close"), self.accept, default=True)),
            margin=20,
        )
        self.setMinimumWidth(640)
