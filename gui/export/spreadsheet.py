"""The numbers behind a card as CSV, at full precision."""

import csv
import io
import math
from collections.abc import Iterable, Iterator
from itertools import chain, repeat, zip_longest
from typing import Any

import numpy as np

from core.work import Progress, Work
from gui.language import tr
from gui.plots.prose import as_span
from gui.spec.cards import Card, Plot, Span, Table, Text
from gui.spec.marks import Area, Arrow, Band, Bars, Cells, Line, Mark, Points, Quads, Rule

Row = Iterable[object]


def spreadsheet(card: Card) -> Work[bytes]:
    """UTF-8 with a byte order mark, which Excel needs in order to read Japanese."""
    file = io.StringIO()
    writer, written = csv.writer(file), 0
    count = len(card.body.rows) if isinstance(card.body, Table) else math.inf
    for number, row in enumerate(_rows(card)):
        writer.writerow(map(_cell, row))
        if file.tell() > written + 30_000:
            written = file.tell()
            yield Progress(min(number / count, 1.0))
    yield file.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if isinstance(value, Span):
        value = value.text if value.value is None else value.value
    if isinstance(value, str):  # a spreadsheet would run these as formulas
        return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
    value = value.item() if isinstance(value, np.generic) else value
    return "" if isinstance(value, float) and math.isnan(value) else value


def _rows(card: Card) -> Iterable[Row]:
    body = card.body
    if card.columns:
        columns = card.columns()
        return chain([columns], zip_longest(*columns.values()))
    match body:
        case Table():
            return chain([body.header], (body.rows[i] for i in range(len(body.rows))))
        case Plot():
            header = (
                tr("series"),
                tr("item"),
                body.x.label or body.x.name or "x",
                body.y.label or "y",
            )
            return chain([header], *map(_mark_rows, body.marks))
        case Text():
            lines = ("".join(as_span(span).text for span in it) for it in body.paragraphs)
            return zip_longest(body.terms, lines) if body.terms else zip(lines)
    return [[body.text]]


def _mark_rows(mark: Mark) -> Iterator[Row]:
    names = getattr(mark, "names", ())
    if not (mark.name or len(names) or isinstance(mark, Cells)):
        return
    items = names if len(names) else repeat("")
    for item, x, y in _places(mark, items):
        if not (isinstance(x, float) and math.isnan(x)):  # a break in a line
            yield mark.name, item, x, y


def _places(mark: Mark, items: Iterable[str]) -> Iterable[tuple[Any, Any, Any]]:
    match mark:
        case Line() | Points() | Area() | Quads():
            return zip(items, np.ravel(mark.x), np.ravel(mark.y), strict=False)
        case Bars():
            columns = np.ravel(mark.values), np.ravel(mark.positions)
            x, y = columns if mark.horizontal else columns[::-1]
            return zip(items, x, y, strict=False)
        case Band():
            sides = (tr("low"), mark.low), (tr("high"), mark.high)
            return chain(*(zip(repeat(it), np.ravel(mark.x), np.ravel(y)) for it, y in sides))
        case Arrow():
            return [(tr("from"), *mark.start), (tr("to"), *mark.end)]
        case Rule():
            return [("", mark.x, mark.y)]
        case Cells():
            values = np.asarray(mark.values)
            rows = mark.row_names if len(mark.row_names) else range(len(values))
            names = mark.column_names if len(mark.column_names) else range(values.shape[1])
            return ((rows[i], names[j], value) for (i, j), value in np.ndenumerate(values))
    return ()
