"""Rows of cells from separated text."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from core.messages import InputError, Message
from core.tables.cells import form_of, shape_of
from core.tables.options import Options, TableError
from core.tables.sheet import Format, Row, Sheet

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
SEPARATORS = ("\t", ";", "|", ",", "，", "、", " ")  # the rarer inside a cell, the earlier
EXAMINED = 40_000_000  # bytes that settle the encoding; more would hold up the window
LONGEST_LINE = 2_000_000
SAMPLE_LINES, SAMPLE_CELLS = 100, 30
SPACED_NUMBERS = re.compile(r"(^|\s)-?[\d.]+ +-?[\d.]+\s")
MARKUP = re.compile(
    r"""\s*(\{\s*["']|\[\s*[\[{]|<(\?xml|!doctype|html|table)|%PDF|\{\\rtf)""", re.I
)
NO_TABLE = Message(
    "This is not a table. Open CSV, TSV or space-separated text, or an xlsx, xls or ods workbook."
)


class CodePageError(TableError):
    """The file is neither Unicode nor in the chosen code page."""


def text_sheet(data: bytes, options: Options) -> Sheet:
    import chardet

    try:
        encoding = chardet.detect(
            codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else data,
            max_bytes=EXAMINED,
            include_encodings=(*UNICODE, options.code_page),
            no_match_encoding=options.code_page,
            compat_names=False,
        )["encoding"]
    except ValueError as error:
        raise InputError("There is no code page {name}.", name=options.code_page) from error
    if encoding is None:
        raise TableError(NO_TABLE)
    encoding = encoding.replace("ascii", "utf-8")  # which also reads what was not examined
    sample = list(islice(_lines(data, encoding), SAMPLE_LINES))
    if MARKUP.match("".join(line[:20] for line in sample)):
        raise TableError(NO_TABLE)
    declared = sample and re.fullmatch(r'"?sep=(.)"?[\r\n]+', sample[0])  # Excel's own hint
    separator = options.separator or (declared[1] if declared else _separator(sample))
    return Sheet(
        rows=lambda: _rows(_lines(data, encoding), separator),
        reaches=lambda: _reaches(_lines(data, encoding), separator),
        lines=len(data) * len(sample) // max(1, sum(map(len, sample))),
        format=Format(separator, None if encoding in UNICODE else encoding),
    )


def _lines(data: bytes, encoding: str) -> Iterator[str]:
    file = io.TextIOWrapper(io.BytesIO(data), encoding)
    try:
        for number, line in enumerate(iter(partial(file.readline, LONGEST_LINE), ""), 1):
            if len(line) == LONGEST_LINE:
                raise InputError(
                    "Line {line} has more than {limit:,} characters, the limit.",
                    line=number,
                    limit=LONGEST_LINE,
                )
            yield line.replace("\0", "") if "\0" in line else line
    except UnicodeError as error:
        if encoding in UNICODE:
            raise InputError(
                "Part of the file is not in the encoding that it starts in. Save it as UTF-8."
            ) from error
        message = Message(
            "The file is not written in {encoding}. Choose the code page that it was saved in.",
            encoding=encoding,
        )
        raise CodePageError(message) from error


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    if separator == " ":
        lines = (line.replace("\t", " ").replace("\u3000", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _rows(lines: Iterator[str], separator: str) -> Iterator[Row]:
    record: list[str] = []  # the lines of the row in hand

    def remembered() -> Iterator[str]:
        for text in lines:
            record.append(text)
            yield text

    line = 1
    try:
        for cells in _reader(remembered(), separator):
            # A stray quote is harmless within a line, but across lines it swallows rows.
            if len(record) > 1:
                next(_reader(record, separator, strict=True))
                if _are_whole_rows(record, len(cells), separator):
                    raise csv.Error
            yield line, cells
            line += len(record)
            record.clear()
    except csv.Error as error:
        raise InputError(
            "Line {line} has a quotation mark that is never closed, or a cell too long to read.",
            line=line,
        ) from error


def _are_whole_rows(record: list[str], width: int, separator: str) -> bool:
    """Two ditto marks (") look like one quotation of all the rows between them."""
    cut = [[cell.strip() for cell in line.split(separator.strip(" ") or None)] for line in record]
    return '"' in cut[0] and len(cut[0]) == len(cut[-1]) == width > 1


def _reaches(lines: Iterator[str], separator: str) -> Iterator[int]:
    """Counting separators is several times quicker than cutting, and right without quotes."""
    held: list[str] = []
    reader = _reader(iter(lambda: held.pop() if held else next(lines), None), separator)
    with suppress(csv.Error):  # `_rows` will stop at the same place, and say why
        for line in lines:
            if '"' in line or separator == " ":
                held.append(line)
                cells = next(reader)
                while cells and not cells[-1]:
                    cells.pop()
                yield len(cells)
            else:
                filled = line.rstrip(separator + " \n")
                yield filled.count(separator) + 1 if filled else 0


class _Fit(NamedTuple):
    """How well a separator cuts some lines."""

    agreement: int = 0  # rows of the commonest length; those with numbers count for more
    numbers: float = 0  # the share of cells that are numbers, summed over the rows


def _separator(sample: list[str]) -> str:
    """The separator that cuts the lines into equal rows with numbers in them.

    General sniffers know nothing of decimal commas, and cut "52,5 12,0" at the comma.
    """
    lines = [line for line in sample if not line.startswith("#")] or sample
    fits = {separator: _fit(lines, separator) for separator in SEPARATORS}
    most = max(fit.agreement for fit in fits.values())
    if not most:
        return ","
    likely = [separator for separator, fit in fits.items() if fit.agreement >= 0.6 * most]
    best, spaces = fits[likely[0]], fits[" "]
    # Commas may be decimal marks between spaces, and tabs may be mixed with spaces.
    mixed = 2 * sum(SPACED_NUMBERS.search(line) is not None for line in lines) > len(lines)
    is_rival = {",": " " in likely, "\t": mixed and spaces.agreement > best.agreement}
    if is_rival.get(likely[0]) and spaces.numbers > best.numbers:
        return " "
    return likely[0]


def _fit(lines: list[str], separator: str) -> _Fit:
    agreement: Counter[int] = Counter()
    numbers = 0.0
    try:
        for cells in _reader(lines, separator):
            found = [bool(form_of(shape_of(cell)).digits) for cell in cells[-SAMPLE_CELLS:]]
            if len(cells) > 1:
                agreement[len(cells)] += 3 if any(found) else 2
                numbers += sum(found) / len(found)
    except csv.Error:
        return _Fit()
    return _Fit(max(agreement.values(), default=0), numbers)
