"""LaTeX to SVG, for the app's own formulas and for whatever a teacher types."""

import re
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, lru_cache
from types import ModuleType
from typing import NamedTuple
from xml.etree.ElementTree import Element

from core.messages import Message

SIZE = 20  # of the type, in the drawing's units
MOST_CHARACTERS = 1000
MOST_DEPTH = 6  # of fractions, roots, scripts and matrices within one another
MOST_WORK = 2500  # the times that a symbol is laid out
LARGEST = 250 * SIZE, 30 * SIZE

# One thread does it all: the window must not wait, and two cannot read the font at once.
_TYPESETTER = ThreadPoolExecutor(1, "typesetter")
_LEVELS = {"mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "mover", "munder", "munderover"}
_LEVELS |= {"mtable", "menclose", "mmultiscripts"}
_ROWS = {"mrow", "mstyle", "msqrt", "mtd", "menclose", "mpadded", "mphantom"}
# The typesetter leaves hardly any room between their columns.
_COLUMNS = re.compile(r"\\begin\{(cases|[pbv]?matrix)\}.*?\\end\{\1\}", re.DOTALL)
_LENGTH = re.compile(r"[-+ ]*([0-9]*\.?[0-9]+)\.? *(pt|px|bp|mu|%)?")
_DEFINITION = re.compile(r"\\(?:(?:re)?new[a-z]+|[gex]?def|let|Declare[A-Za-z]+)(?![A-Za-z])")


class Formula(NamedTuple):
    """A drawing in the colour `black`, for the painter to replace, or why there is none."""

    svg: bytes = b""
    width: float = 0.0
    ascent: float = 0.0  # above the line that text stands on
    descent: float = 0.0
    problem: Message | None = None


_TOO_LARGE = Formula(problem=Message("This formula comes out too large to show."))


def typeset(latex: str, *, display: bool = False) -> Formula:
    """It never raises, and refuses what would take long. `display` sets sums and fractions tall."""
    return _begun(latex, display).result()


def typeset_within(seconds: float | None, latex: str, *, display: bool = False) -> Formula | None:
    """None if it is not ready by then. The work goes on, so ask again."""
    try:
        return _begun(latex, display).result(seconds)
    except TimeoutError:
        return None


@lru_cache(maxsize=1024)
def _begun(latex: str, display: bool) -> Future[Formula]:
    return _TYPESETTER.submit(_formula, latex, display)


def _formula(latex: str, display: bool) -> Formula:
    if problem := _mistyped(latex):
        return Formula(problem=problem)
    if not latex.strip():
        return Formula()
    try:
        return _drawn(latex, display)
    except Exception:  # the libraries raise errors of many kinds, mostly without a message
        message = Message("This formula cannot be read. Check its brackets and its commands.")
        return Formula(problem=message)


def _mistyped(latex: str) -> Message | None:
    """What the libraries would draw wrongly, or for ever, without a word."""
    if len(latex) > MOST_CHARACTERS:
        return Message("A formula may have at most {most:,} characters.", most=MOST_CHARACTERS)
    if re.search(r"[\x00-\x09\x0b-\x1f]|\n(?:abla|eq?|u|ot|otin)\b", latex):
        return Message("In a lesson file, each backslash of a formula is written twice.")
    if re.search("[\u3000-\u9fff\uff00-\uffef]", latex):
        return Message("A formula cannot hold Japanese. Put the words outside the $ signs.")
    if found := _DEFINITION.search(latex):
        return Message("There is no command called {name}.", name=found[0])
    bare = re.sub(r"\\.", "", latex)
    if "%" in bare:
        return Message("In a formula, write % as \\%.")
    if bare.count("{") != bare.count("}"):
        return Message("This formula's curly brackets do not match.")
    return None


def _drawn(latex: str, display: bool) -> Formula:
    from latex2mathml.converter import convert_to_element

    tree = convert_to_element(latex)
    if _depth(tree) > MOST_DEPTH or _work(tree) > MOST_WORK:
        message = Message(
            "This formula is too intricate. Split it, and nest at most {most} levels.",
            most=MOST_DEPTH,
        )
        return Formula(problem=message)
    if _spacing(tree) > LARGEST[0]:  # a brace would be built round it piece by piece
        return _TOO_LARGE
    for symbol in tree.iter("mi"):
        if re.match(r"\\[A-Za-z]", symbol.text or ""):
            return Formula(problem=Message("There is no command called {name}.", name=symbol.text))
    latex = _COLUMNS.sub(lambda it: re.sub(r"(?<!\\)&", r"&\\;\\; ", it[0]), latex)
    svg = _ziamath().Latex(latex, size=SIZE, color="black", inline=not display).svg()
    box = re.search(r'viewBox="([^"]+)"', svg)
    assert box
    _, top, width, height = map(float, box[1].split())
    if width <= 0 or height <= 0:
        return Formula()
    if not (width <= LARGEST[0] and height <= LARGEST[1]):
        return _TOO_LARGE
    return Formula(svg.encode(), width, -top, height + top)


@cache
def _ziamath() -> ModuleType:
    import ziamath  # slow to import

    ziamath.config.svg2 = False  # QtSvg reads only SVG 1.1
    # As in TeX, a sum keeps its size. One that may stretch makes the brackets round it enormous.
    for operator in ziamath.operators.operators.values():
        if operator.get("largeop") == "true":
            operator["stretchy"] = "false"
    module: ModuleType = ziamath
    return module


def _spacing(tree: Element) -> float:
    """Roughly, the sum of the lengths that it names."""
    lengths = (_LENGTH.match(it) for element in tree.iter() for it in element.attrib.values())
    return sum(float(it[1]) * (1 if it[2] else SIZE) for it in lengths if it)


def _depth(element: Element) -> int:
    return (element.tag in _LEVELS) + max(map(_depth, element), default=0)


def _work(element: Element) -> int:
    """The typesetter lays out each row twice, and more often between stretched brackets."""
    times = 2 if element.tag in _ROWS else 1
    times *= 3 if any(it.get("fence") for it in element) else 1
    return 1 + times * sum(map(_work, element))
