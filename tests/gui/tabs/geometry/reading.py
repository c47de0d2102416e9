"""Reading the geometry tab's plots."""

from tests.gui.tabs.reading import mark


def place(card, name="solution"):
    return float(mark(card, name).x), float(mark(card, name).y)


def area(outline):
    x, y = outline.x, outline.y
    return abs(x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2
