"""The settings that the views share, and the study of the data that follows from them."""

from typing import Annotated, Literal

from msgspec import Meta

from core import limits
from core.data.sine import Sine
from core.models import LASSO, RIDGE, CrossValidation, ElasticNet, Penalty, penalty_of
from core.studies.regularization import MOST_POWER, FitOptions, Span, Study, studying, validating
from gui.language import tr
from gui.spec.context import Context
from gui.spec.scene import Settings
from gui.spec.view import Unsuitable
from gui.tabs.shared.models import Feature, Mix, PenaltyName

SMALLEST, LARGEST = 1e-250, 1e250

# What lessons call ridge and the model beside it, in the keys of cards and the names of readings.
# The elastic net takes the lasso's place, so that a page can switch between the two.
SIDES = "ridge", "lasso"

Lam = Annotated[float, Meta(ge=SMALLEST, le=LARGEST)]


class Strength(Settings, frozen=True):
    data_bound = (
        "lam",
        "lowest",
        "highest",
        "ridge_lam",
        "lasso_lam",
        "raw",
        "off",
        "power",
        "wide_grid",
        "magnified",
    )

    # Paths. With `alpha`, the cursor and the axis are in scikit-learn's units.
    lam: Lam | None = None
    held_at: PenaltyName | None = None  # keep the cursor at this model's choice by cross-validation
    lowest: Lam | None = None
    highest: Lam | None = None
    axis: Literal["lam", "norm", "freedom"] = "lam"
    validation: bool = True
    growth: bool = False
    magnified: Feature | None = None  # the feature whose curve fills the weight axis
    # Weights. None is the choice by cross-validation. `lasso_lam` is that of the model beside
    # ridge, and of both models in Resamples.
    ridge_lam: Lam | None = None
    lasso_lam: Lam | None = None
    raw: bool | None = None
    # Grid
    power: Annotated[int, Meta(ge=-MOST_POWER, le=MOST_POWER)] | None = None
    # Whether the grid widens to suit the data's units. None is yes, unless `power` is given: a
    # lesson that sets only the cursor was made on the plain grid.
    wide_grid: bool | None = None
    # Shared
    penalty: PenaltyName = LASSO.name  # the one beside ridge
    mix: Mix = 0.5
    alpha: bool = False
    one_se: bool = True
    folds: Annotated[int, Meta(ge=2, le=20)] = 10
    off: Annotated[tuple[Feature, ...], Meta(max_length=limits.COLUMNS)] = ()
    penalise_intercept: bool = False
    max_features: Annotated[int, Meta(ge=10, le=2000)] = 300


def models_of(context: Context[Strength]) -> tuple[Penalty, Penalty]:
    """Ridge, and the model beside it."""
    return RIDGE, penalty_of(context.settings.penalty, context.settings.mix)


def has_mix(context: Context[Strength]) -> bool:
    return isinstance(models_of(context)[1], ElasticNet)


def options_of(context: Context[Strength]) -> FitOptions:
    settings, features = context.settings, len(context.split.names)
    off = tuple(sorted({j for j in settings.off if j < features}))
    return FitOptions(off, settings.penalise_intercept, settings.max_features, context.loss)


def study_of(context: Context[Strength], *, all_on: bool = False) -> Study:
    if not context.split.names:
        raise Unsuitable(
            tr("This data has no features, so there are no weights to shrink."), Sine()
        )
    options = options_of(context)
    return context.get(studying, context.split, options._replace(off=()) if all_on else options)


def validation_of(context: Context[Strength], model: Penalty, span: Span) -> CrossValidation | None:
    """None while it is still running."""
    work = context.watch(validating, study_of(context), model, span, context.settings.folds)
    return work.value.validation


def validated(context: Context[Strength], model: Penalty, span: Span) -> CrossValidation:
    """The same, waited for."""
    work = context.get(validating, study_of(context), model, span, context.settings.folds)
    assert work.validation
    return work.validation


def chosen_lam(context: Context[Strength], model: Penalty, span: Span) -> float:
    """By cross-validation, and the rule that the settings name."""
    result = validated(context, model, span)
    return result.one_se_lam if context.settings.one_se else result.best_lam


def in_alpha(context: Context[Strength]) -> bool:
    """scikit-learn has an alpha only for the squared error."""
    return context.settings.alpha and not context.loss.classifies


def lam_per_unit(context: Context[Strength], model: Penalty) -> float:
    """λ for each 1 of the number that is shown and typed."""
    return study_of(context).lam_per_alpha(model) if in_alpha(context) else 1.0


def symbol(context: Context[Strength]) -> str:
    return "alpha" if in_alpha(context) else "λ"
