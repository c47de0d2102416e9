"""A lesson's words as lines of text and formulas, for the screen and for paper."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from PySide6.QtCore import QRectF

from gui.plots.formula import draw_formula
from gui.plots.line_breaks import may_break, phrases, shorter
from gui.plots.painter import Font, Painter
from gui.spec.markup import Block, Piece, Words, parse
from gui.typeset import SIZE, Formula, typeset_within

LEADING = 1.36
MATH = 1.14  # the formulas' type is smaller than the text's at the same size


class Box(NamedTuple):
    """Some words or a formula, which stay on one line."""

    text: str
    width: float
    font: Font
    color: str
    term: str = ""
    formula: Formula | None = None
    scale: float = 1.0  # of the formula


@dataclass
class TextLine:
    size: int
    space: float = 0.0  # above it
    boxes: list[tuple[float, Box]] = field(default_factory=list)  # each with its left edge

    @property
    def baseline(self) -> float:
        tall = (it.scale * it.formula.ascent for _, it in self.boxes if it.formula)
        return self.space + max([(LEADING / 2 + 0.36) * self.size, *tall])

    @property
    def height(self) -> float:
        deep = (it.scale * it.formula.descent for _, it in self.boxes if it.formula)
        return self.baseline + max([(LEADING / 2 - 0.36) * self.size, *deep])

    def add(self, x: float, box: Box) -> None:
        """Words of one style are joined, so that they are shaped and copied together."""
        start, last = self.boxes[-1] if self.boxes else (0.0, None)
        if last and not box.formula and last[2:] == box[2:] and x - start - last.width < 0.01:
            joined = last._replace(text=last.text + box.text, width=last.width + box.width)
            self.boxes[-1] = start, joined
        else:
            self.boxes.append((x, box))

    def paint(self, painter: Painter, left: float, top: float) -> None:
        baseline = top + self.baseline
        for start, box in self.boxes:
            x = left + start
            if box.formula:
                formula, scale = box.formula, box.scale
                height = scale * (formula.ascent + formula.descent)
                rect = QRectF(x, baseline - scale * formula.ascent, box.width, height)
                draw_formula(painter, formula, rect, box.color)
            else:
                painter.text(box.text, x, baseline - 0.36 * self.size, box.font, box.color)
            if box.term:
                y = baseline + 0.18 * self.size
                painter.line(painter.pen(box.color, 1, "dotted"), x, y, x + box.width, y)

    def term_at(self, x: float) -> str:
        return next((it.term for left, it in self.boxes if left <= x < left + it.width), "")


def lay_out(
    words: Sequence[Words], width: float, size: int, readings: Mapping[str, str] | None = None
) -> list[TextLine]:
    """Each of `words` runs on from the one before. A reading that is not given prints as "…"."""
    return [line for line in laying_out(words, width, size, readings or {}, None) if line]


def laying_out(
    words: Sequence[Words],
    width: float,
    size: int,
    readings: Mapping[str, str],
    patience: float | None,
) -> Iterator[TextLine | None]:
    """The lines, with a None whenever a formula has kept it waiting for `patience` seconds."""
    before = ""
    for block, pieces in _blocks(words):
        display, boxes = block.kind == "display", []
        for piece, style in pieces:
            formula = None
            while piece.kind == "formula" and formula is None:
                if (formula := typeset_within(patience, piece.text, display=display)) is None:
                    yield None
            boxes += _boxes(piece, style, size, formula, readings, width)
        space = size * (0.25 if before == block.kind == "item" else 0.6) if before else 0.0
        yield from _lines(block, boxes, width, size, space)
        before = block.kind


def _blocks(words: Sequence[Words]) -> list[tuple[Block, list[tuple[Piece, Words]]]]:
    blocks: list[tuple[Block, list[tuple[Piece, Words]]]] = []
    for style in words:
        for index, block in enumerate(parse(style.text).blocks):
            pieces = [(piece, style) for piece in block.pieces]
            if not index and blocks and blocks[-1][0].kind == block.kind == "paragraph":
                last = blocks[-1][1]
                gap = "   " if last and last[-1][1].bold else " "
                last += [(Piece("words", gap), style), *pieces]
            else:
                blocks.append((block, pieces))
    return blocks


def _boxes(
    piece: Piece,
    style: Words,
    size: int,
    formula: Formula | None,
    readings: Mapping[str, str],
    width: float,
) -> list[Box]:
    font = Font(size, piece.bold or style.bold, piece.italic)
    color, text = "blue" if piece.term else style.color, piece.text
    if formula and not formula.problem:
        scale = min(MATH * size / SIZE, max(width - 2 * size, size) / max(formula.width, 1))
        return [Box("x", scale * formula.width, font, color, piece.term, formula, scale)]
    if formula:
        color, text = "vermilion", f"${text}$"
    elif piece.kind == "reading":
        text = readings.get(text, "…")
    if text != "\n":
        text = re.sub(r"[\x00-\x1f]", " ", text)
    parts = (it for phrase in phrases(text) for it in shorter(phrase, font, width - 2 * size))
    return [Box(it, font.width(it), font, color, piece.term) for it in parts]


def _lines(
    block: Block, boxes: list[Box], width: float, size: int, space: float
) -> Iterator[TextLine]:
    line, indent = TextLine(size, space), 0.0
    if block.marker:
        marker = Box(block.marker, Font(size).width(block.marker), Font(size), "muted")
        indent = max(1.4 * size, marker.width + 0.6 * size)
        line.add(indent - marker.width - 0.5 * size, marker)
    elif block.kind == "display":
        indent = max(width - sum(it.width for it in boxes), 0) / 2
    x = indent
    for group in _unbroken(boxes, width - indent):
        last = group[-1]
        spaces = last.width - last.font.width(last.text.rstrip()) if last.text[-1] == " " else 0
        needed = sum(it.width for it in group) - spaces
        if last.text == "\n" or (x > indent and x + needed > width + 0.01):
            yield line
            line, x = TextLine(size), indent
        for box in group if last.text != "\n" else ():
            line.add(x, box)
            x += box.width
    yield line


def _unbroken(boxes: Iterable[Box], width: float) -> Iterator[list[Box]]:
    """Runs of boxes with no place to break between them, such as a formula and its comma."""
    group: list[Box] = []
    used = 0.0
    for box in boxes:
        if group and (may_break(group[-1].text, box.text) or used + box.width > width):
            yield group
            group, used = [], 0.0
        group.append(box)
        used += box.width
    if group:
        yield group
