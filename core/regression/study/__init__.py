"""Ridge and the lasso side by side on one split of a data set."""

from core.regression.study.grid import (
    MOST_POWER,
    POWERS,
    Contest,
    GridResult,
    Kind,
    contesting,
    searching_grid,
    widening_grid,
)
from core.regression.study.growth import Growth
from core.regression.study.plan import (
    MODELS,
    Plan,
    Span,
    Study,
    Verdict,
    covering,
    studying,
    validating,
)
from core.regression.study.scores import Score, Units, measuring_units, score
from core.regression.study.sweep import Sweep, sweeping

__all__ = [
    "MODELS",
    "MOST_POWER",
    "POWERS",
    "Contest",
    "GridResult",
    "Growth",
    "Kind",
    "Plan",
    "Score",
    "Span",
    "Study",
    "Sweep",
    "Units",
    "Verdict",
    "contesting",
    "covering",
    "measuring_units",
    "score",
    "searching_grid",
    "studying",
    "sweeping",
    "validating",
    "widening_grid",
]
