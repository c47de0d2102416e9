"""However a table is written, it is read back the same."""

import csv
import io
import random
from pathlib import Path

import pytest

NAMES = ["area", "Nähe (km)", "age <years>", "=rate", "flat #", "a, b", 'size "xl"', "50% mark"]
JAPANESE = ["面積", "築年数", "駅距離(km)", "価格、税込", "ﾃﾞｰﾀ", "①得点", "表示", "能力"]
WIDE = str.maketrans("0123456789-", "０１２３４５６７８９－")


def written(seed):
    """A file, its code page and the table that it holds."""
    draw = random.Random(seed)
    pick, sometimes = draw.choice, lambda: draw.random() < 0.3
    separator, (decimal, group) = pick(",;\t |"), pick([".,", ",.", ", ", ".'"])
    code_page, encoding = pick(["cp1252", "cp932"]), pick([None, "utf-8", "utf-8-sig", "utf-16"])
    width, height = draw.randint(2, 7), draw.randint(4, 15)
    names = draw.sample(JAPANESE if code_page == "cp932" else NAMES, width)

    def column():
        places, size = pick([1, 2, 4]), pick([3, 90, 5e3, 4e6])
        values = [round(draw.uniform(-size, size), places) for _ in range(height)]
        style = pick(["{:.{}f}", "{:,.{}f}", "${:,.{}f}", "{:.{}f}%", "{:.12e}"])
        marks = str.maketrans(".,", decimal + group)
        cells = [style.format(value, places).translate(marks) for value in values]
        if code_page == "cp932" and sometimes():
            cells = [cell.translate(WIDE) for cell in cells]
        elif encoding and sometimes():
            cells = [cell.replace("-", "−") for cell in cells]
        return values, cells

    values, cells = zip(*(column() for _ in range(width)), strict=True)
    rows = [list(row) for row in zip(*cells, strict=True)]
    if sometimes():
        rows.insert(draw.randint(1, height), ["NA", *rows[0][1:]])
    has_header = not sometimes()
    top = [names, *([["(m)"] * width] if sometimes() else [])] if has_header else []
    for name, make in (("flat", "flat {}".format), ("day", "2024-01-{:02}".format)):
        if sometimes():
            rows = [[make(n), *row] for n, row in enumerate(rows, 1)]
            top = [[cell, *row] for cell, row in zip((name, "-"), top, strict=False)]
    if sometimes():
        rows.append(["Total", *rows[0][1:]])
    if sometimes():
        rows.insert(draw.randint(1, height), [])
    if sometimes():
        top = [["Prices of flats, May 2024"], [], *top]
    if sometimes():
        rows += [[], ["Source: a survey"]]
    rows = top + rows
    if separator != " " and sometimes():
        longest = max(map(len, rows)) + draw.randint(0, 2)
        rows = [row + [""] * (longest - len(row)) for row in rows]

    text, end = io.StringIO(), pick(["\n", "\r\n", "\r"])
    text.write(f"# exported; do not edit{end}" if sometimes() else "")
    quoting = pick([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(text, delimiter=separator, lineterminator=end, quoting=quoting).writerows(rows)
    table = [names if has_header else None, *map(list, zip(*values, strict=True))]
    return text.getvalue().encode(encoding or code_page), code_page, table


@pytest.mark.parametrize("first", range(0, 400, 100))
def test_round_trip(table, first):
    for seed in range(first, first + 100):
        content, code_page, (names, *rows) = written(seed)
        read = table(content, code_page=code_page)
        assert read[1:] == rows, seed
        assert names in (None, read[0]), seed


def test_a_damaged_file_opens_or_is_refused_in_words(reading):
    draw = random.Random(0)
    files = sorted(Path(__file__).with_name("files").glob("[a-z]*"))
    for _ in range(300):
        content = bytearray(draw.choice(files).read_bytes())
        for _ in range(draw.randint(1, 6)):
            at = draw.randint(0, len(content))
            content[at : at + draw.choice([0, 1, 1, 20])] = [draw.choice(b'\n\n,,; "#-e.9x\0\xff')]
        result = reading(bytes(content))
        assert (result.dataset is None) != (result.problem is None)
