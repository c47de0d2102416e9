"""A figure as the bytes of a file, by the file's ending."""

from core.work import Work
from gui.export.figure import Figure
from gui.export.pictures import pdf, png, svg
from gui.export.spreadsheet import spreadsheet
from gui.spec.cards import Card

_PICTURES = {"png": png, "svg": svg, "pdf": pdf}


def encoding(figure: Figure, ending: str) -> Work[bytes]:
    if ending == "csv":
        assert isinstance(figure.layout, Card)
        yield from spreadsheet(figure.layout)
    else:
        yield _PICTURES[ending](figure)
