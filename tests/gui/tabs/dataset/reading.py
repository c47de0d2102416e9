"""Reading results off the cards, as their CSV export gives them."""

import csv

from core.work import finish
from gui.export.spreadsheet import spreadsheet


def columns_of(card):
    """Each column by its heading, without blanks, and with numbers as numbers."""

    def value(text):
        try:
            return float(text)
        except ValueError:
            return text

    rows = csv.reader(finish(spreadsheet(card)).decode("utf-8-sig").splitlines())
    return {name: [value(it) for it in cells if it] for name, *cells in zip(*rows, strict=True)}


def mark_named(card, name):
    return next(mark for mark in card.body.marks if mark.name == name)
