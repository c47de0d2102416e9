"""Phrases for subtitles, and the cells of tables."""

from collections.abc import Callable, Sequence
from typing import Any

from numpy.typing import NDArray

from gui.numbers import number
from gui.spec.cards import Span
from gui.spec.colors import Color


def joined(*phrases: str) -> str:
    """Without the empty ones."""
    return " · ".join(filter(None, phrases))


def first_few(
    items: Sequence[Any] | NDArray[Any], most: int, text: Callable[[Any], str] = str
) -> str:
    return ", ".join(map(text, items[:most])) + ", …" * (len(items) > most)


def short_name(name: str) -> str:
    """Cut to fit in a sentence. Wide characters count twice."""
    room = 24 if name.isascii() else 11
    return name if len(name) <= room else f"{name[: room - 4]}…{name[-3:]}"


def formatted(value: float, spec: str) -> str:
    """As `format`, but with a true minus sign."""
    return format(value, spec).replace("-", "−")


def whole(value: float) -> str:
    return formatted(value, ",.0f")


def percent(share: float) -> str:
    return formatted(share, ".1%")


def told_apart(
    a: float, b: float, least: int, text: Callable[[float, int], str] = number
) -> tuple[str, str]:
    """With as many digits as it takes to see which is lower."""
    digits = next((n for n in range(least, 9) if text(a, n) != text(b, n)), 4)
    return text(a, digits), text(b, digits)


def cell(value: float, text: Callable[[float], str] = number, **style: Any) -> Span:
    return Span(text(value), value=value, **style)


def zero_cell(color: Color) -> Span:
    """A weight that is exactly 0."""
    return Span("0", color, bold=True, fill=color, value=0.0)
