"""What one cell looks like: a number, a date, a gap or a word.

The answer depends only on the cell's shape, its text with every digit made 0. A million numbers
have a handful of shapes, so each shape is studied once.
"""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple


class Kind(IntEnum):
    EMPTY = 0
    MISSING = 1
    NUMBER = 2
    INFINITE = 3
    DATE = 4
    DURATION = 5  # or a time of day
    WORD = 6  # this and all below are text
    COMMENT = 7
    NOTE = 8
    TOTAL = 9
    STATISTIC = 10  # "mean" may name a row of means, or be a plain word


class Mark(IntEnum):
    """What a number shows about the decimal mark."""

    NONE = 0  # 1234
    POINT = 1  # 12.5 or 1,234,567
    COMMA = 2  # 12,5 or 1.234.567
    UNSURE_POINT = 3  # 1.234
    UNSURE_COMMA = 4  # 1,234
    SPACED = 5  # 1 234
    STORED = 6  # a workbook's own number, which was never text
    PADDED = 7  # 02000, as a code is written


class Form(NamedTuple):
    kind: Kind
    mark: Mark = Mark.NONE
    digits: slice | None = None  # where the number is; a word such as "3 rooms" has one too
    sign: int = 1
    unit: str = ""
    plain: bool = False  # float() reads the whole cell, once a comma is made a point

    def value(self, cell: str) -> float:
        """The number in a cell of this form. An unsure mark is read as the decimal mark."""
        if self.kind == Kind.DURATION:
            return self.sign * _duration(cell[self.digits or slice(0)].translate(NARROW).lower())
        comma = self.mark in (Mark.COMMA, Mark.UNSURE_COMMA)
        return self.sign * float(cell[self.digits or slice(0)].translate(FOR_FLOAT[comma]) or 0)


STORED = "\f"  # ends the text of a workbook's own number; float() and strip() ignore it
UNSAVED = "=?"  # stands for a formula that was saved without its result
DITTO = "〃"
GLUE = "\0"  # joins cells, none of which holds one
SHAPE = bytes.maketrans(b"123456789", b"000000000")
LONGEST_NUMBER = 400

# One character for one, unlike NFKC, which would also turn 10² into 102.
NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−‐‑‒–—’￥\u00a0\u2007\u2009\u202f\u3000\u200b\u200e\u200f\ufeff\x1a", "------'¥          "
)
FOR_FLOAT = [
    {
        code: {group: None, " ": None, "'": None, decimal: "."}.get(chr(narrow), chr(narrow))
        for code, narrow in ({c: c for c in range(128)} | NARROW).items()
    }
    for decimal, group in (".,", ",.")
]

CURRENCY = r"(?:us|[acr])?[$€£¥₩₹₽\\]|eur|usd|jpy|gbp|chf"  # cp932 writes ¥ as a backslash
UNIT = re.compile(
    rf"{CURRENCY}|[%‰°℃㎡㎞㎏㎝]|°[cf]|[kcmµμn]?m[0²³]?|[kmµμ]?g|m?l|lbs?|oz|ft|mi|mph|km/h|m/s|"
    r"ms|sec|min|hrs?|(?:year|yr|month|week|day|hour)s?|[kmg]?wh?|k?cal|ppm|[hk]?pa|"
    r"[千万億]?円|千?人|歳|才|個|件|点|回|台|年|分|秒|時間|度|ドル"
)
PLAIN = re.compile(r" *[-+]?(0+[.,]?0*|[.,]0+)(e[-+]?0+)?[ \f]*")
QUANTITY = re.compile(
    rf"""\s*'?(?P<open>\()?(?P<sign>[-+▲△])?\ ?(?P<before>{CURRENCY})?\ ?(?P<inner>[-+(])?
    (?P<digits>(?P<body>[.,]?\d(?:[\d.,'\ ]*\d)?\.?)(?P<exponent>e[-+]?\d+)?)
    (?P<minus>-)?\ ?(?P<after>(?![-+.,:/_])[^\d\s();|]{{1,12}}(?:(?<=m)\d)?)?
    (?P<close>\))?\s*""",
    re.VERBOSE,
)
ACCOUNTING_ZERO = re.compile(rf"({CURRENCY}) *-|- *({CURRENCY})")
WRITTEN = {
    mark: re.compile(
        rf"(\d*|\d{{1,3}}([{group} ']\d{{3}})+|\d\d?({group}\d\d)+{group}\d{{3}})({decimal}\d*)?"
    )
    for mark, decimal, group in ((Mark.POINT, r"\.", ","), (Mark.COMMA, ",", r"\."))
}
SCORE = re.compile(r"\s*(\d+([.,]\d+)?) ?/ ?\d+\s*")
SPAN = re.compile(r"(\d+(?:\.\d+)?) ?(h(?:ou)?r?s?|時間|m(?:in|inute)?s?|分|s(?:ec|econd)?s?|秒) ?")
SECONDS = {"h": 3600, "時": 3600, "m": 60, "分": 60, "s": 1, "秒": 1}
DURATION = re.compile(rf"\s*(-?)(\d+(:\d\d){{1,2}}([.,]\d+)?|({SPAN.pattern}){{2,3}})\s*")
MONTH = (
    r"(jan(uary?)?|feb(ruary?)?|mar(ch)?|apr(il)?|ma[iy]|ju[nl][eiy]?|aug(ust)?|"
    r"(sept?|nov|de[cz])(ember)?|o[ck]t(ober)?)\.?"
)
TIME = (
    r"(午[前後] ?)?\d+:\d\d(:\d\d([.,]\d+)?)? ?([ap]\.?m\.?|午[前後])?"
    r" ?(z|utc|[a-z]{2,3}t)? ?([-+]\d\d?(:?\d\d)?)?"
)
DATE = re.compile(
    rf"(\w+(day|tag), )?([shr]\d\d?\.\d\d?\.\d\d?|"  # R6.1.5 counts from the era
    rf"\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}|\d{{4}}[-/]\d\d?|\d\d?/\d{{4}}|"
    rf"\d\d?[-. ]+{MONTH}([-, ]+\d{{2,4}})?|{MONTH}[- ]\d+(,? \d{{4}})?|"
    rf"(\w{{0,2}}\d+年)?\d+月(\d+日)?)( ?\(\w{{1,3}}\))?([t, ]+{TIME})?|{TIME}"
)
KEYWORDS = {
    Kind.MISSING: re.compile(
        r"[-.?:*…‥・―ー×]+|///|[-+]?nan|n\.?/?[ad]\.?|<na>|null|none|nil|missing|\\n|"
        r"欠損値?|欠測|不明|#(n/a|nv|div/0!|name\?|[^\W\d]+!)|(err|fehler|エラー):\d{3}"
    ),
    Kind.INFINITE: re.compile(r"[-+]?(inf|infinity|∞)"),
    Kind.DATE: DATE,
    Kind.TOTAL: re.compile(
        r"((\w+ |sub-?)?totals?|summe|gesamt|insgesamt|[総合小]?\s*計|総合計|総\s*数|全\s*国計?|"
        r"(?!.*(above|below|about|than) ).+ (average|avg\.?|mean)|.+平均[値点]?)"
        r"( ?\(.*\))?:?"
    ),
    Kind.STATISTIC: re.compile(
        r"(mean|average|avg|(\w+ )?median|sum|all|overall|world|count|variance|mittelwert|sd|"
        r"(std?|standard)\.? ?(dev(iation)?|error)?|(min|max)(imum)?|highest|lowest|out of|weight|"
        r"(full|perfect|possible|total|top|bottom|max\.) (marks?|score|points)|"
        r"(points|marks)( possible| available)?|"
        r"全体|平\s*均\s*[値点]?|中央値|最[大小高低][値点]?|標準偏差|分散|満点|配点)"
        r"( (score|marks?|points))?\.?( ?\(.*\))?:?"
    ),
    Kind.COMMENT: re.compile(r"(#|//|%|```).*", re.DOTALL),
    Kind.NOTE: re.compile(
        r"((sources?|notes?|quelle|出典|出所|資料|注\d*) ?[:)]|※|\(注).*", re.DOTALL
    ),
}


def shape_of(text: str) -> bytes:
    return text.encode(errors="replace").translate(SHAPE)


@lru_cache(maxsize=4096)
def form_of(shape: bytes) -> Form:
    if len(shape) > LONGEST_NUMBER:
        return Form(Kind.WORD)
    text = shape.decode().translate(NARROW).lower()
    bare = text.strip()
    if not bare:
        return Form(Kind.EMPTY)
    if ACCOUNTING_ZERO.fullmatch(bare):
        return Form(Kind.NUMBER, digits=slice(0))
    if span := DURATION.fullmatch(text):
        return Form(Kind.DURATION, digits=slice(*span.span(2)), sign=-1 if span[1] else 1)
    form = _quantity(text, plain=PLAIN.fullmatch(shape.decode().lower()) is not None)
    if re.fullmatch("m(wh?|pa|[jvaω]|hz)", form.unit) and b"M" in shape:  # mega, not milli
        form = form._replace(unit=form.unit.upper())
    if form.kind == Kind.NUMBER:
        return form
    if score := SCORE.fullmatch(text):
        mark = Mark.COMMA if "," in text else Mark.NONE
        form = Form(Kind.WORD, mark, slice(*score.span(1)), unit="/")
    return next((Form(kind) for kind, word in KEYWORDS.items() if word.fullmatch(bare)), form)


def _quantity(text: str, plain: bool) -> Form:
    """Read -1.5, 1.234,50 €, (12), 12-, ▲12 and their like."""
    found = QUANTITY.fullmatch(text)
    if not found or bool(found["close"]) != (bool(found["open"]) or found["inner"] == "("):
        return Form(Kind.WORD)
    signs = [sign for sign in found.group("open", "sign", "inner", "minus") if sign]
    body = found["body"]
    fits = [mark for mark, written in WRITTEN.items() if written.fullmatch(body)]
    if not fits or len(signs) > 1 or (found["before"] and found["after"]):
        return Form(Kind.WORD)

    if text.endswith(STORED) and (plain or found["after"] == "%"):
        mark = Mark.STORED
    elif len(fits) == 1:
        mark = fits[0]
    elif "." in body:
        mark = Mark.POINT if found["exponent"] else Mark.UNSURE_POINT
    elif "," in body:
        mark = Mark.COMMA if found["exponent"] else Mark.UNSURE_COMMA
    else:
        mark = Mark.SPACED if " " in body else Mark.NONE
    unit = found["before"] or found["after"] or ""
    kind = Kind.NUMBER if not unit or UNIT.fullmatch(unit) else Kind.WORD
    sign = -1 if signs and signs != ["+"] else 1
    return Form(kind, mark, slice(*found.span("digits")), sign, unit, plain)


def _duration(text: str) -> float:
    """2:05 counts in its last part, and "2 min 5 s" in seconds, so both are 125."""
    if ":" not in text:
        return sum(float(count) * SECONDS[unit[0]] for count, unit in SPAN.findall(text))
    parts = reversed(text.replace(",", ".").split(":"))
    return sum(float(part) * 60.0**place for place, part in enumerate(parts))


def unit_in(cell: str) -> str:
    """The unit of a quantity, as it was typed."""
    found = QUANTITY.fullmatch(cell.translate(NARROW).lower())
    if not found:
        return cell[cell.find("/") :]
    return cell[slice(*found.span("before" if found["before"] else "after"))]


def is_currency(unit: str) -> bool:
    return re.fullmatch(f"{CURRENCY}|円", unit.translate(NARROW).lower()) is not None
