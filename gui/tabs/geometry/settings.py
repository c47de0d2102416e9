"""The settings that Constraint, Penalty and Surfaces share, and the problem that they pose."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

import numpy as np
from msgspec import Meta, structs

from core.arrays import Floats, dense_column
from core.data.generated import Line
from core.data.shipped import Wine
from core.geometry import (
    Power,
    QuadraticLoss,
    Shape,
    Solution,
    Trail,
    free_loss,
    line_loss,
    mixed,
    pair_loss,
)
from core.studies.leading import leading_features
from gui.language import tr
from gui.spec.context import Context
from gui.spec.scene import Settings
from gui.spec.view import Unsuitable
from gui.tabs.shared.models import Feature, Mix

LEADING = 50  # how many features are offered when there are too many to list
BEHIND = 0.5  # how far a free ellipse's axes run below zero, as a share of how far above

RIDGE_SHAPE = Power(2)

Weight = Annotated[float, Meta(ge=-100, le=100)]


class TwoWeights(Settings, frozen=True):
    data_bound = ("lam", "bound", "first", "second")
    stand_ins = ("center",)

    lam: Annotated[float, Meta(ge=0, le=1e60)] | None = None  # None suits it to the loss
    bound: Annotated[float, Meta(ge=1e-60, le=1e60)] | None = None  # if set, λ follows from it
    p: Annotated[float, Meta(ge=0.25, le=4)] = 1.0
    net: bool = False  # the elastic net, in place of the exponent p
    mix: Mix = 0.5
    loss: Literal["ellipse", "features", "line"] = "ellipse"
    center: tuple[Weight, Weight] = (0.55, 2.0)
    correlation: Annotated[float, Meta(ge=-1, le=1)] = 0.45
    stretch: Annotated[float, Meta(ge=0.2, le=5)] = 1.0
    extent: Annotated[float, Meta(ge=0.5, le=200)] = 3.4
    first: Feature | None = None
    second: Feature | None = None
    trail: bool = True
    zeros: bool = False
    arrows: bool = False
    turn: Annotated[float, Meta(ge=0, le=360)] = 160.0
    tilt: Annotated[float, Meta(ge=0, le=90)] = 34.0

    @property
    def shape(self) -> Shape:
        """The penalty that is set beside ridge."""
        return mixed(self.mix) if self.net else Power(self.p)

    def for_other_data(self) -> Self:
        """The free ellipse uses no data, so its λ and its bound stay."""
        fresh = super().for_other_data()
        if self.loss == "ellipse":
            return structs.replace(fresh, lam=self.lam, bound=self.bound)
        return fresh


@dataclass(frozen=True, eq=False)
class Problem:
    context: Context[TwoWeights]
    loss: QuadraticLoss
    window: Floats  # the lowest and the highest corner in view
    lam: float
    symbols: tuple[str, str] = ("w₁", "w₂")
    meanings: tuple[str, str] = ("", "")

    @property
    def settings(self) -> TwoWeights:
        return self.context.settings

    @property
    def extent(self) -> float:
        return float(np.abs(self.window).max())

    def solve(self, shape: Shape) -> Solution:
        """From λ or from the bound, whichever was set last."""
        return self.context.get(_solution, shape, self.loss, self.lam, self.settings.bound)

    def trail(self, shape: Shape) -> Trail:
        return self.context.get(_trail, shape, self.loss)

    def solve_as_penalty(self, shape: Shape) -> tuple[Solution, Solution]:
        """The penalty's solution and the constraint's. They can differ only for p < 1."""
        found = self.solve(shape)
        return found if found.is_reached else shape.solve_penalty(self.loss, found.lam), found


def _solution(shape: Shape, loss: QuadraticLoss, lam: float, bound: float | None) -> Solution:
    return shape.solve_penalty(loss, lam) if bound is None else shape.solve_constraint(loss, bound)


def _trail(shape: Shape, loss: QuadraticLoss) -> Trail:
    return shape.trail(loss)


def problem_of(context: Context[TwoWeights], *, cropped: bool = False) -> Problem:
    settings = context.settings
    if settings.loss == "ellipse":
        loss = context.get(free_loss, settings.center, settings.correlation, settings.stretch)
        # `cropped` is for a plot with no ball, and so little to see behind the origin.
        needed = BEHIND / 2 - min(0, *settings.center) / settings.extent
        behind = min(needed, BEHIND) if cropped else BEHIND
        window = settings.extent * np.array([[-behind, -behind], [1, 1]])
        return Problem(context, loss, window, 1.9 if settings.lam is None else settings.lam)

    split, features = context.split, chosen_features(context)
    if settings.loss == "line":
        if not features:
            raise Unsuitable(tr("A line needs a feature, and this data has none."), Line())
        x = context.get(dense_column, split.X, features[0])
        loss = context.get(line_loss, x, split.y)
        symbols, meanings = ("w₀", "w₁"), (tr("intercept"), tr("slope of the line"))
    else:
        if len(features) < 2:
            raise Unsuitable(tr("This loss needs two features, and the data has fewer."), Wine())
        loss = context.get(pair_loss, split.X, split.y, *features)
        if not loss.H.any():
            reason = tr("Both features are constant, so no weight changes the loss.")
            raise Unsuitable(reason, Wine())
        symbols, meanings = ("w₁", "w₂"), (split.names[features[0]], split.names[features[1]])

    size = float(np.abs(loss.smallest_optimum(1)).max()) or 1.0
    toward = np.where(loss.smallest_optimum(2) < 0, -size, size)
    window = np.sort([-1.05 * toward, 1.65 * toward], axis=0)
    usual = min(loss.typical_lam, 2 * loss.H.trace())  # ridge keeps about a fifth of the weights
    lam = float(f"{usual:.2g}") if settings.lam is None else settings.lam
    return Problem(context, loss, window, lam, symbols, meanings)


def leaders(context: Context[Any]) -> tuple[int, ...]:
    return context.get(leading_features, context.split.X, context.split.y, LEADING)


def chosen_features(context: Context[TwoWeights]) -> tuple[int, ...]:
    """The two that were chosen, or else the leading two. Fewer if the data has fewer."""
    count = len(context.split.names)
    wanted = (context.settings.first, context.settings.second)[:count]
    defaults = iter([j for j in leaders(context) if j not in wanted])
    return tuple(next(defaults) if j is None or j >= count else j for j in wanted)
