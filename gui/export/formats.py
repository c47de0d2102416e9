"""A figure as the bytes of a file, by the file's ending."""

from core.work import Work, relay
from gui.export.figure import Figure
from gui.export.pictures import image_of, pdf, png, svg
from gui.export.spreadsheet import spreadsheet
from gui.export.window_thread import on_window_thread
from gui.spec.cards import Card


def encoding(figure: Figure, ending: str) -> Work[bytes]:
    if ending == "csv":
        assert isinstance(figure.layout, Card)
        yield from spreadsheet(figure.layout)
    elif ending == "png":
        yield png((yield from relay(on_window_thread(image_of, figure), 0, 0)))
    else:
        yield from on_window_thread({"svg": svg, "pdf": pdf}[ending], figure)
