"""Reading results off the cards."""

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


def card(cards, title):
    return next(it for it in cards if it.title == title)


def mark(card, name):
    return next(it for it in card.body.marks if it.name == name)
