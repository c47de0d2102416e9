"""The manual, read from the Markdown files that come with the app."""

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QWidget

from assets import ROOT
from gui.language import tr
from gui.widgets.basics import describe, fill, row
from gui.widgets.dialogs import Dialog

DOCS = ROOT.parent / "docs"


class Pages(QTextBrowser):
    """It follows links between the manual's own pages, and no others."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.anchorClicked.connect(self.follow)

    def follow(self, link: QUrl) -> None:
        page = self.source().resolved(link)
        if page.isLocalFile() and page.fileName().endswith(".md"):
            self.setSource(page)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """A picture is made to fit the page."""
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        image = QImage(self.source().resolved(QUrl(name)).toLocalFile())
        width = min(image.width(), round(0.9 * self.viewport().width()))
        return image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)


class Manual(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Manual"))
        self.pages = Pages()
        describe(self.pages, tr("Manual"), "")
        back = self.button(tr("Previous page"), self.pages.backward)
        back.setEnabled(False)
        self.pages.backwardAvailable.connect(back.setEnabled)
        contents = self.button(tr("Contents"), self.pages.home)
        close = self.button(tr("Close"), self.accept, default=True)
        fill(self.column, self.pages, row(back, contents, None, close), margin=16)
        self.resize(parent.size().boundedTo(QSize(1100, 900)) * 0.95)
        self.pages.setSource(QUrl.fromLocalFile(DOCS / "README.md"))
