"""Colours by name. The theme decides how each looks; the hues are Okabe and Ito's."""

from typing import Literal

Color = Literal[
    "ink",  # text, and the curve that matters most
    "muted",  # secondary text
    "grey",  # data points
    "faint",  # curves in the background
    "paper",
    "blue",
    "vermilion",
    "green",
    "orange",
    "pink",
    "sky",
]

LEAST_SQUARES: Color = "ink"
RIDGE: Color = "blue"
LASSO: Color = "vermilion"

# For the leading features in order, and for entrants by slot.
SERIES: tuple[Color, ...] = ("blue", "vermilion", "green", "pink", "orange", "sky")
