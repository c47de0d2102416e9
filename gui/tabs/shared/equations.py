"""Equations that hold as they are printed, so that a student can check them by hand.

Every number on show is the true one, rounded. Where rounded operands would give another result
than the one printed, the operands get more digits.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from gui.numbers import number, parse

MOST_DIGITS = 9


class Quantity:
    """A number or a short vector, and how many digits of it `text` prints."""

    def __init__(
        self, value: ArrayLike, digits: int, text: Callable[[float, int], str] = number
    ) -> None:
        self.value, self.digits, self._text = np.asarray(value, float), digits, text
        self._printed: dict[int, tuple[list[str], Floats]] = {}

    def __str__(self) -> str:
        """Without thousands marks, since commas part the entries of a vector."""
        entries = ", ".join(it.replace(",", "") for it in self.texts)
        return f"({entries})" if self.value.ndim else entries

    @property
    def texts(self) -> list[str]:
        return self._at(self.digits)[0]

    def texts_of(self, value: ArrayLike, digits: int | None = None) -> list[str]:
        return [self._text(it, digits or self.digits) for it in np.ravel(value).tolist()]

    def rounded(self, digits: int | None = None) -> Floats:
        """What a reader sees, at the present number of digits or at another."""
        return self._at(digits or self.digits)[1]

    def _at(self, digits: int) -> tuple[list[str], Floats]:
        if digits not in self._printed:
            texts = self.texts_of(self.value, digits)
            read = np.array([parse(it) for it in texts], float).reshape(self.value.shape)
            self._printed[digits] = texts, read
        return self._printed[digits]


class Equation:
    """result = formula(*operands)"""

    def __init__(self, result: Quantity, formula: Callable[..., Any], *operands: Quantity) -> None:
        self.result, self._formula, self._operands = result, formula, operands

    @property
    def sign(self) -> str:
        """≈ where the terms cancel so nearly that even MOST_DIGITS of them are too few."""
        return "≈" if self._wrong() else "="

    def refine(self) -> bool:
        """Give a digit to the operand whose rounding matters most, if that is needed."""
        short = [it for it in self._operands if it.digits < MOST_DIGITS]
        if not (short and (wrong := self._wrong())):
            return False

        def harm(operand: Quantity) -> float:
            values = (it.rounded() if it is operand else it.value for it in self._operands)
            return abs(float(np.ravel(self._formula(*values) - self.result.value)[wrong[0]]))

        max(short, key=harm).digits += 1
        return True

    def _wrong(self, digits: int | None = None) -> list[int]:
        """The entries of the result that come out otherwise from the rounded operands."""
        by_hand = self.result.texts_of(
            self._formula(*(it.rounded(digits) for it in self._operands))
        )
        return [j for j, text in enumerate(self.result.texts) if text != by_hand[j]]


def settle(equations: Sequence[Equation]) -> None:
    """Add digits until all hold. The last goes first, since its operands are earlier results."""
    refined = True
    while refined:
        refined = False
        for equation in reversed(equations):
            while equation.refine():
                refined = True
