"""The settings of the Curve fitting view, and the polynomials that they ask for."""

from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta, structs

from core.arrays import Floats
from core.data.sine import MOST_POINTS, Sine
from core.models import LASSO, NO_PENALTY, RIDGE, Penalty
from core.studies.polynomials import Polynomial, errors_by_lam, fits_by_degree, polynomial_fit
from gui.language import tr
from gui.spec.context import Context
from gui.spec.scene import Settings
from gui.spec.view import Unsuitable

MOST_GHOSTS = 10
LAMS = np.logspace(-16, 2, 91)  # of the plot of error against λ
LOWEST_LASSO = 1e-10


class CurveFitting(Settings, frozen=True):
    least_squares: bool = True
    ridge: bool = False
    lasso: bool = False
    ridge_lam: Annotated[float, Meta(ge=1e-16, le=100)] = 0.01
    lasso_lam: Annotated[float, Meta(ge=LOWEST_LASSO, le=100)] = 0.02
    penalise_intercept: bool = False
    # By default it compares the models when there are several, and else the degrees.
    table: Literal["degree", "model"] | None = None
    errors_by: Literal["degree", "lam"] = "degree"  # "lam" takes effect once there is a penalty
    residuals: bool = False
    ghosts: Annotated[int, Meta(ge=0, le=MOST_GHOSTS)] = 0
    point: Annotated[int, Meta(ge=1, le=MOST_POINTS)] = 1  # the one that the keyboard moves
    hint: bool = False  # a label that invites the first drag

    @property
    def compares(self) -> str:
        return self.table or ("model" if self.ridge or self.lasso else "degree")

    @property
    def models(self) -> list[Penalty]:
        """Those that are ticked."""
        ticks = {NO_PENALTY: self.least_squares, RIDGE: self.ridge, LASSO: self.lasso}
        return [penalty for penalty, ticked in ticks.items() if ticked]

    @property
    def penalties(self) -> list[Penalty]:
        return [it for it in self.models if it != NO_PENALTY]

    def objective(self, penalty: Penalty) -> tuple[Penalty, float, bool]:
        """The penalty, λ, and whether it includes w₀."""
        if penalty == NO_PENALTY:
            return penalty, 0.0, False
        return penalty, getattr(self, lam_key(penalty)), self.penalise_intercept


def lam_key(penalty: Penalty) -> str:
    return "ridge_lam" if penalty.is_smooth else "lasso_lam"


def names() -> dict[Penalty, str]:
    return {NO_PENALTY: tr("least squares"), RIDGE: tr("ridge"), LASSO: tr("lasso")}


def sine(context: Context[Any]) -> Sine:
    if not isinstance(context.data.source, Sine):
        raise Unsuitable(tr("This view fits polynomials to points on a sine curve."), Sine())
    return context.data.source


def by_degree(context: Context[CurveFitting]) -> list[Polynomial]:
    points = structs.replace(sine(context), degree=0)  # so that turning the degree solves nothing
    return context.get(fits_by_degree, points, context.data.standardise)


def by_lam(context: Context[CurveFitting], penalty: Penalty) -> tuple[Floats, Floats, Floats]:
    """Values of λ, with the training and the test error at each."""
    sine(context)
    lams = LAMS if penalty.is_smooth else LAMS[LAMS > 0.99 * LOWEST_LASSO]
    intercept = context.settings.penalise_intercept
    return lams, *context.get(errors_by_lam, context.split, penalty, lams, intercept)


def polynomial(context: Context[CurveFitting], penalty: Penalty) -> Polynomial:
    degree = sine(context).degree
    if penalty == NO_PENALTY:
        return by_degree(context)[degree]
    return context.get(polynomial_fit, context.split, *context.settings.objective(penalty))
