"""The colours of features, which are the same in every tab."""

from typing import Any

from core.studies.leading import leading_features
from gui.spec.colors import SERIES, Color
from gui.spec.context import Context


def feature_colors(context: Context[Any]) -> dict[int, Color]:
    """A colour for each of the five leading features, by column number, strongest first."""
    leaders = context.get(leading_features, context.split.X, context.split.y, 5)
    return dict(zip(leaders, SERIES, strict=False))
