"""The small Markdown of a lesson's words: its parts, and what is wrong with a text.

Parsing never fails, and takes time in proportion to the text. Whatever is mistyped stays as the
characters that were typed. Nothing here names a file or an address.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from core.messages import Message
from gui.typeset import typeset

MOST_CHARACTERS = 20_000


class Words(NamedTuple):
    """Markup, and how it is to look."""

    text: str
    color: str = "ink"
    bold: bool = False


class Piece(NamedTuple):
    """A stretch of a paragraph. `text` is its words, its LaTeX, or the name of its reading."""

    kind: Literal["words", "formula", "reading"]
    text: str  # "\n" in words breaks the line
    bold: bool = False
    italic: bool = False
    term: str = ""  # the key of the glossary's entry that it links to
    start: int = 0  # where it stands in the source
    end: int = 0


class Block(NamedTuple):
    kind: Literal["paragraph", "item", "display"]  # a display holds one formula
    pieces: tuple[Piece, ...]
    marker: str = ""  # of a list's item: "•" or "2."


class Problem(NamedTuple):
    start: int  # counted in Python's characters, not UTF-16's
    end: int
    message: Message


class Document(NamedTuple):
    blocks: tuple[Block, ...]
    mistakes: tuple[Problem, ...]  # those of its punctuation; `problems` finds the rest

    def pieces(self, kind: str) -> list[Piece]:
        return [it for block in self.blocks for it in block.pieces if it.kind == kind]


_MARKER = r"(?:-|[0-9]{1,3}\.)"
_TOKEN = re.compile(
    rf"""(?P<escape>\\[!-/:-@\[-`{{-~])
    |(?P<item>^[ ]{{0,8}}{_MARKER}[ ]+)
    |(?P<gap>\n(?:[ \t]*\n)+)
    |(?P<line>\n)
    |\$\$(?P<display>(?:\\.|[^\\$])++)\$\$
    |\$(?P<formula>(?:\\.|[^\\$\n])++)\$
    |\{{(?P<reading>[A-Za-z][A-Za-z0-9_.-]{{0,63}})\}}
    |(?P<link>\[(?=[^\[\]\n]{{1,200}}\]\(\#(?P<term>[\w.-]{{1,64}})\)))
    |(?P<unlink>\]\(\#[\w.-]{{1,64}}\))
    |(?P<stars>\*\*?)
    |(?P<stray>\$\$?|\{{)
    |(?P<words>[^\\\n$*{{\[\]]+|.)""",
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


def escaped(text: str) -> str:
    """Markup that shows plain text as it is."""
    text = re.sub(r"[\\*${\[]", r"\\\g<0>", text)
    return re.sub(r"(?m)^( *(?:[0-9]{1,3}(?=\.)|(?=-)))([.-] )", r"\1\\\2", text)


@lru_cache(maxsize=256)
def parse(text: str) -> Document:
    blocks: list[Block] = []
    mistakes: list[Problem] = []
    if len(text) > MOST_CHARACTERS:
        limit = Message("A text may have at most {most:,} characters.", most=MOST_CHARACTERS)
        mistakes.append(Problem(MOST_CHARACTERS, len(text), limit))
    for marker, tokens in _grouped(text[:MOST_CHARACTERS]):
        pieces = tuple(_pieces(tokens, mistakes))
        if tokens[0].lastgroup == "display":
            blocks.append(Block("display", pieces))
        else:
            blocks.append(Block("item" if marker else "paragraph", pieces, marker))
    return Document(tuple(blocks), tuple(mistakes))


def problems(
    text: str, readings: Collection[str] | None = None, terms: Collection[str] | None = None
) -> list[Problem]:
    """All that is wrong, in order. It typesets each formula. None leaves those names unchecked."""
    document = parse(text)
    found = list(document.mistakes)
    for kind, piece in ((block.kind, it) for block in document.blocks for it in block.pieces):
        message = None
        if piece.kind == "formula":
            message = typeset(piece.text, display=kind == "display").problem
        if piece.kind == "reading" and readings is not None and piece.text not in readings:
            message = Message("This view has no reading called “{name}”.", name=piece.text)
        if piece.term and terms is not None and piece.term not in terms:
            message = Message("The glossary has no term called “{name}”.", name=piece.term)
        if message:
            found.append(Problem(piece.start, piece.end, message))
    return sorted(found, key=lambda it: it.start)


def readings_in(*texts: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(it.text for text in texts for it in parse(text).pieces("reading")))


def plain(text: str, readings: Mapping[str, str] | None = None) -> str:
    """The words without their styles, for search, spreadsheets and screen readers."""

    def words(piece: Piece) -> str:
        return (readings or {}).get(piece.text, "…") if piece.kind == "reading" else piece.text

    return "\n".join(
        (block.marker and f"{block.marker} ") + "".join(map(words, block.pieces))
        for block in parse(text).blocks
    )


def _grouped(text: str) -> Iterator[tuple[str, list[re.Match[str]]]]:
    """Each block's list marker and tokens."""
    marker = ""
    tokens: list[re.Match[str]] = []
    for token in (*_TOKEN.finditer(text), None):
        if token and token.lastgroup not in ("gap", "item", "display"):
            if tokens or token[0].strip():
                tokens.append(token)
            continue
        while tokens and not tokens[-1][0].strip():
            tokens.pop()
        if tokens:
            yield marker, tokens
        marker, tokens = "", []
        if token and token.lastgroup == "item":
            marker = token[0].strip().replace("-", "•")
        elif token and token.lastgroup == "display":
            yield "", [token]


def _pieces(tokens: list[re.Match[str]], mistakes: list[Problem]) -> Iterator[Piece]:
    paired = _paired_stars(tokens)
    styles, term = {"**": False, "*": False}, ""
    for token in tokens:
        name, text = token.lastgroup, token[0]
        kind: Literal["words", "formula", "reading"] = "words"
        if token.start() in paired:
            styles[text] = not styles[text]
            continue
        if name == "link" or (name == "unlink" and term):
            term = token["term"] or ""
            continue
        if name in ("display", "formula"):
            kind, text = "formula", token[name].strip(" \n")
        elif name == "reading":
            kind, text = "reading", token[name]
        elif name == "escape":
            text = text[1]
        elif name in ("stars", "stray"):
            mistakes.append(Problem(*token.span(), _unclosed(text)))
        yield Piece(kind, text, styles["**"], styles["*"], term, *token.span())


def _paired_stars(tokens: list[re.Match[str]]) -> set[int]:
    """Where the stars stand that open or close a style within one block."""
    paired: set[int] = set()
    for stars in ("**", "*"):
        places = [it.start() for it in tokens if it.lastgroup == "stars" and it[0] == stars]
        paired.update(places[: len(places) // 2 * 2])
    return paired


def _unclosed(sign: str) -> Message:
    if sign == "{":
        return Message("A reading is written {{name}}. For the bracket itself, write \\{{.")
    return Message(
        "This {sign} is not closed. For the sign itself, write \\{one}.", sign=sign, one=sign[0]
    )
