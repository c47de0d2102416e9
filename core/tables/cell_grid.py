"""Every cell of a sheet, read once and kept compactly, so that a new choice costs little."""

import zlib
from bisect import bisect_right
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, compress, islice

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints
from core.messages import InputError
from core.tables.cells import GLUE, NARROW, Mark, form_of, shape_of
from core.tables.sheet import Format, Row, Sheet, check_size
from core.work import Progress, Work

BLOCK = 4_000  # cells read between two chances to stop


@dataclass(frozen=True, eq=False)
class Grid:
    """The rows that are not blank. The four matrices have an entry per cell."""

    format: Format
    lines: Ints  # where each row starts in the file
    lengths: Ints  # how many cells it has there
    blanks: Ints  # how many blank rows came before it, in all
    kinds: NDArray[np.uint8]
    marks: NDArray[np.uint8]
    units: NDArray[np.uint32]  # equal for equal units, 0 for none
    values: Floats  # NaN where there is no number
    # The text of many rows in one string takes a sixth of the memory of a string per cell.
    blocks: list[str] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)

    @property
    def height(self) -> int:
        return int(self.kinds.shape[0])

    @property
    def width(self) -> int:
        return int(self.kinds.shape[1])

    def row(self, row: int) -> list[str]:
        block = bisect_right(self.starts, row) - 1
        first = (row - self.starts[block]) * self.width
        cells = self.blocks[block].split(GLUE, first + self.width)[first : first + self.width]
        return [cell.strip() for cell in cells]

    def texts(self, columns: Sequence[int]) -> Work[dict[int, list[str]]]:
        """Whole columns, as they were typed."""
        texts: dict[int, list[str]] = {column: [] for column in columns}
        for done, block in enumerate(self.blocks if columns else ()):
            cells = block.split(GLUE)
            shared = dict(zip(cells, cells, strict=True))  # repeats then cost no memory
            for column, text in texts.items():
                text += map(shared.__getitem__, cells[column :: self.width])
            yield Progress(done / len(self.blocks))
        yield texts


def read_grid(sheet: Sheet) -> Work[Grid]:
    height, width = yield from _measure(sheet)
    grid = Grid(
        sheet.format,
        lines=np.zeros(height, np.intp),
        lengths=np.zeros(height, np.intp),
        blanks=np.zeros(height, np.intp),
        kinds=np.zeros((height, width), np.uint8),
        marks=np.zeros((height, width), np.uint8),
        units=np.zeros((height, width), np.uint32),
        values=np.zeros((height, width)),
    )
    start = blanks = 0
    for batch in _batches(sheet):
        filled = np.array([any(cells) for _, cells in batch])
        if filled.any():
            here = slice(start, start + int(filled.sum()))
            grid.blanks[here] = blanks + np.cumsum(~filled)[filled]
            _store(grid, here, list(compress(batch, filled)))
            start = here.stop
        blanks += int((~filled).sum())
        yield Progress(0.1 + 0.9 * start / max(1, height))
    if not height:
        raise InputError("The file is empty.")
    yield grid


def _batches(sheet: Sheet) -> Iterator[list[Row]]:
    batch, size = [], 0
    for row in sheet.rows():
        batch.append(row)
        size += len(row[1]) + 4  # a row costs about as much as four cells
        if size >= BLOCK:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _measure(sheet: Sheet) -> Generator[Progress, None, tuple[int, int]]:
    """A first pass that keeps nothing, so that a table past the limits costs no memory."""
    reaches, height, width, count = sheet.reaches(), 0, 0, 1
    while batch := list(islice(reaches, count)):
        height, width = height + len(batch) - batch.count(0), max(width, *batch)
        check_size(height, width)
        count = min(2 * count, 1 + BLOCK // (width + 4))  # few at first, while the width is unknown
        yield Progress(0.1 * min(1, height / max(1, sheet.lines)))
    return height, width


def _store(grid: Grid, here: slice, batch: list[Row]) -> None:
    width = grid.width
    grid.lines[here] = [line for line, _ in batch]
    grid.lengths[here] = [len(row) for _, row in batch]
    padded = (row if len(row) == width else (row + [""] * width)[:width] for _, row in batch)
    cells = list(chain.from_iterable(padded))
    grid.starts.append(here.start)
    grid.blocks.append(block := GLUE.join(cells))

    shapes = shape_of(block).split(GLUE.encode())
    distinct = {shape: index for index, shape in enumerate(set(shapes))}
    forms = [form_of(shape) for shape in distinct]
    which = np.fromiter(map(distinct.__getitem__, shapes), np.intp, len(cells))
    table = which.reshape(-1, width)
    grid.kinds[here] = np.array([form.kind for form in forms])[table]
    grid.marks[here] = np.array([form.mark for form in forms])[table]
    if any(form.unit for form in forms):
        grid.units[here] = np.array([zlib.crc32(form.unit.encode()) for form in forms])[table]

    values = np.full(len(cells), np.nan)
    plain = np.array([form.plain for form in forms])[which]
    pointed = block.replace(",", ".").split(GLUE) if "," in block else cells
    values[plain] = np.fromiter(map(float, compress(pointed, plain.tolist())), float)
    dressed = np.array([form.digits is not None for form in forms])[which] & ~plain
    pairs = zip(which[dressed].tolist(), compress(cells, dressed.tolist()), strict=True)
    values[dressed] = [forms[index].value(cell) for index, cell in pairs]
    grid.values[here] = values.reshape(-1, width)

    # A shape hides two things: zeros in front, and what a score such as 7 / 10 is out of.
    least = [10.0 ** (len(it) - 1) if 3 < len(it) < 20 and it.isdigit() else 0 for it in distinct]
    if any(least):
        grid.marks[here][abs(grid.values[here]) < np.array(least)[table]] = Mark.PADDED
    if any(is_score := [form.unit == "/" for form in forms]):
        for cell in np.flatnonzero(np.array(is_score)[which]):
            out_of = cells[cell].translate(NARROW).partition("/")[2].strip()
            grid.units[here].flat[cell] = zlib.crc32(f"/{out_of}".encode())
