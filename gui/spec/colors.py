"""Colours by name. The theme decides how each looks; the hues are Okabe and Ito's."""

from typing import Literal, cast

from core.models import LASSO, NO_PENALTY, RIDGE, Penalty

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


def model_color(penalty: Penalty) -> Color:
    return cast(Color, penalty.color)


LEAST_SQUARES_COLOR, RIDGE_COLOR, LASSO_COLOR = map(model_color, (NO_PENALTY, RIDGE, LASSO))

# For the leading features in order, and for entrants by slot.
SERIES: tuple[Color, ...] = ("blue", "vermilion", "green", "pink", "orange", "sky")
