"""Numbers as a textbook prints them, the same in every language."""

import math
import re
import unicodedata
from collections.abc import Iterable

_RAISED, _LEVEL = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"
_TYPED = re.compile(r"[+-]?(([1-9]\d{0,2}(,\d{3})+|\d+)\.?\d*|\.\d+)(e[+-]?\d+)?")


def superscript(n: int) -> str:
    return str(n).translate(str.maketrans(_LEVEL, _RAISED))


def subscript(n: int) -> str:
    return str(n).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def number(x: float, digits: int = 3) -> str:
    """To significant digits: 0.417, −12.5, 1,229, 2.5×10⁻⁷. Only an exact zero reads 0."""
    if math.isnan(x):
        return "–"
    if math.isinf(x):
        return "∞" if x > 0 else "−∞"
    if x == 0:
        return "0"
    mantissa, exponent = f"{x:.{digits - 1}e}".split("e")
    power = int(exponent)
    if -4 <= power < max(6, digits):
        return _trimmed(f"{x:,.{max(0, digits - 1 - power)}f}")
    lead = _trimmed(mantissa)
    return f"{'' if lead == '1' else lead + '×'}10{superscript(power)}"


def fixed(x: float, decimals: int = 3) -> str:
    """To a steady number of decimals, or as `number` where those would hide or bloat it."""
    if x == 0 or 0.5 * 10**-decimals <= abs(x) < 1e6:
        return f"{x + 0.0:,.{decimals}f}".replace("-", "−")
    return number(x, 2 if abs(x) < 1 else 3)


def vector(values: Iterable[float], decimals: int = 3) -> str:
    return f"({', '.join(fixed(value, decimals) for value in values)})"


def parse(text: str) -> float | None:
    """The number that someone typed, in any form that `number` prints or a keyboard gives."""
    text = re.sub(f"[{_RAISED}]+", lambda raised: "^" + raised[0], text)
    text = unicodedata.normalize("NFKC", text).strip().lower()
    text = text.translate(str.maketrans("−ー。", "--."))  # as a Japanese keyboard gives them
    if text in ("∞", "inf"):
        return math.inf
    if power := re.fullmatch(r"2\^(-?\d{1,3})", text):
        return float(2.0 ** int(power[1]))
    text = re.sub(r"\s*[×x*]\s*10\^", "e", re.sub(r"^10\^", "1e", text))
    return float(text.replace(",", "")) if _TYPED.fullmatch(text) else None


def _trimmed(text: str) -> str:
    return (text.rstrip("0").rstrip(".") if "." in text else text).replace("-", "−")
