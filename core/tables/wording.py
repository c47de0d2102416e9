"""Cells, names and lines, as messages quote them."""

from collections.abc import Sequence

from core.arrays import Ints
from core.messages import Message

SHOWN = 5  # items of a list
LONGEST = 40  # characters of a cell


def short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= LONGEST else text[: LONGEST - 1] + "…"


def listed(items: Sequence[str]) -> Message | str:
    first = ", ".join(map(short, items[:SHOWN]))
    if len(items) <= SHOWN:
        return first
    return Message("{first} and {count:,} more", first=first, count=len(items) - SHOWN)


def at_lines(lines: Ints) -> Message:
    first = ", ".join(map(str, lines[:SHOWN]))
    if len(lines) == 1:
        return Message("line {first}", first=first)
    if len(lines) <= SHOWN:
        return Message("lines {first}", first=first)
    return Message("lines {first} and {count:,} more", first=first, count=len(lines) - SHOWN)
