"""The settings, controls and words that the three views have in common."""

from typing import Annotated, Any, Literal, TypeAlias

import numpy as np
from msgspec import Meta

from core import limits
from core.arrays import Floats
from core.data.sine import Sine
from core.regression import CrossValidation, Model
from core.regression.study import Kind, Plan, Span, Study, studying, validating
from gui.language import tr
from gui.numbers import fixed, number
from gui.views import (
    LASSO,
    RIDGE,
    Axis,
    Button,
    Buttons,
    Check,
    Checklist,
    Choice,
    Color,
    Context,
    Control,
    Dash,
    Edit,
    Line,
    Note,
    Number,
    Settings,
    Unsuitable,
    Zone,
    feature_colors,
)

SMALLEST, LARGEST = 1e-40, 1e40
MOST_LISTED = 100
COLORS: dict[Model, Color] = {"ridge": RIDGE, "lasso": LASSO}
ERROR_STYLES: dict[Kind, tuple[Color, Dash]] = {
    "train": ("muted", "dashed"),
    "test": ("ink", "solid"),
    "validation": ("green", "dash-dot"),
}

Lam = Annotated[float, Meta(ge=SMALLEST, le=LARGEST)]
Feature = Annotated[int, Meta(ge=0, le=limits.COLUMNS)]


class Strength(Settings, frozen=True):
    data_bound = ("lam", "lowest", "highest", "ridge_lam", "lasso_lam", "raw", "off")

    # Paths. With `alpha`, the cursor and the axis are in scikit-learn's units.
    lam: Lam | None = None
    held_at: Model | None = None  # keep the cursor at this model's choice by cross-validation
    lowest: Lam | None = None
    highest: Lam | None = None
    axis: Literal["lam", "norm"] = "lam"
    validation: bool = True
    growth: bool = False
    # Weights. None is the choice by cross-validation.
    ridge_lam: Lam | None = None
    lasso_lam: Lam | None = None
    raw: bool | None = None
    # Grid
    power: Annotated[int, Meta(ge=-16, le=12)] = -6
    # Shared
    alpha: bool = False
    one_se: bool = True
    folds: Annotated[int, Meta(ge=2, le=20)] = 10
    off: Annotated[tuple[Feature, ...], Meta(max_length=limits.COLUMNS)] = ()
    penalise_intercept: bool = False
    max_features: Annotated[int, Meta(ge=10, le=2000)] = 300


PathsContext: TypeAlias = Context[Strength]


def plan_of(context: PathsContext) -> Plan:
    settings, features = context.settings, len(context.split.names)
    off = tuple(sorted({j for j in settings.off if j < features}))
    return Plan(off, settings.penalise_intercept, settings.max_features)


def study_of(context: PathsContext, *, all_on: bool = False) -> Study:
    if not context.split.names:
        raise Unsuitable(
            tr("This data has no features, so there are no weights to shrink."), Sine()
        )
    plan = plan_of(context)
    return context.get(studying, context.split, plan._replace(off=()) if all_on else plan)


def validation_of(context: PathsContext, model: Model, span: Span) -> CrossValidation | None:
    """None while it is still running."""
    work = context.watch(validating, study_of(context), model, span, context.settings.folds)
    return work.value.validation


def chosen_lam(context: PathsContext, model: Model, span: Span) -> float:
    """By cross-validation, and the rule that the settings name."""
    settings = context.settings
    result = context.get(validating, study_of(context), model, span, settings.folds).validation
    assert result
    return result.one_se_lam if settings.one_se else result.best_lam


def lam_per_unit(context: PathsContext, model: Model) -> float:
    """λ for each 1 of the number that is shown and typed."""
    return study_of(context).lam_per_alpha(model) if context.settings.alpha else 1.0


def symbol(context: PathsContext) -> str:
    return "alpha" if context.settings.alpha else "λ"


def short_name(context: PathsContext, feature: int) -> str:
    """A feature's name, cut to fit in a sentence. Wide characters count twice."""
    name = context.split.names[feature]
    room = 22 if name.isascii() else 11
    return name if len(name) <= room else f"{name[: room - 4]}…{name[-3:]}"


def model_name(model: Model | None) -> str:
    return {None: tr("Least squares"), "ridge": tr("Ridge"), "lasso": tr("Lasso")}[model]


def error_name(kind: Kind) -> str:
    return {"train": tr("train"), "test": tr("test"), "validation": tr("CV")}[kind]


def error_text(error: float) -> str:
    """With steady decimals where they suit, so that the text holds still in a drag."""
    return fixed(error) if 0.1 <= error < 10 else number(error, 4 if error >= 10 else 3)


def error_line(kind: Kind, x: Floats, errors: Floats, **options: Any) -> Line:
    color, dash = ERROR_STYLES[kind]
    return Line(x, errors, 2.0, dash, color=color, name=error_name(kind), **options)


def unsolved(low: float, high: float) -> Zone:
    """Shades the strengths below where a solver stopped."""
    return Zone((low, high), color="grey", opacity=0.12, name=tr("not solved"), legend=True)


def error_axis(context: PathsContext, curves: list[Floats]) -> Axis:
    """Room for every curve's lowest point, but not for errors far worse than guessing the mean."""
    known = [it[np.isfinite(it)] for it in curves if np.isfinite(it).any()]
    guess = study_of(context).variance
    low = min(it.min() for it in known)
    high = min(max(it.max() for it in known), 1.6 * max(guess, *(it.min() for it in known)))
    pad = 0.08 * (high - low)
    return Axis(tr("MSE"), (low - pad, high + pad))


def objective_formula(context: PathsContext) -> str:
    first = r"j \geq 0" if context.settings.penalise_intercept else r"j \geq 1"
    loss = r"\sum_n (t_n - w_0 - \mathbf{w}^T \mathbf{x}_n)^2"
    return rf"E(\mathbf{{w}}) = {loss} + \lambda \sum_{{{first}}} |w_j|^p"


def rule_tip(one_se: bool) -> str:
    if one_se:
        return tr("The largest λ whose error is within one standard error (SE) of the least.")
    return tr("The λ with the least cross-validated error.")


def units_control(context: PathsContext) -> Choice:
    """One cursor cannot keep both fits when the units change. It keeps the lasso's."""
    settings, per_alpha = context.settings, study_of(context).lam_per_alpha("lasso")

    def change(alpha: bool) -> Edit:
        if alpha == settings.alpha:
            return {}
        lam = settings.lam and (settings.lam / per_alpha if alpha else settings.lam * per_alpha)
        return {"alpha": alpha, "lam": lam, "lowest": None, "highest": None}

    return Choice(
        "alpha",
        tr("Strength in"),
        tr("scikit-learn's alpha is λ for ridge, and λ / 2N for the lasso."),
        [(False, "λ"), (True, "scikit-learn alpha")],
        change=change,
    )


def folds_control() -> Number:
    tip = tr("How many parts the training rows are dealt into. Each is held out in turn.")
    return Number("folds", tr("Folds"), tip)


def changes_to_the_model(context: PathsContext) -> list[Control]:
    """What was changed under More and bears on every number, so that it is not forgotten."""
    controls: list[Control] = []
    rows, off = len(context.split.y), plan_of(context).off
    if rows < context.settings.folds:
        controls.append(Note(tr("Only {rows} training rows, so each is a fold.", rows=rows)))
    if off:
        names = ", ".join(short_name(context, j) for j in off[:3]) + "…" * (len(off) > 3)
        again = Button(tr("Switch all on"), tr("Let both models use every feature."), {"off": ()})
        controls += [Note(tr("Switched off: {names}", names=names)), Buttons(again)]
    return controls


def model_controls(context: PathsContext) -> list[Control]:
    names, off = context.split.names, plan_of(context).off
    listed = list(range(len(names)))
    if len(names) > MOST_LISTED:
        knots = study_of(context, all_on=True).lasso.knots[:MOST_LISTED]
        listed = list(dict.fromkeys([*feature_colors(context), *(k.feature for k in knots), *off]))
    controls: list[Control] = [
        Check(
            "penalise_intercept",
            tr("Penalise the intercept"),
            tr("Shrink w₀ too. The fit then depends on where the target's zero lies."),
        ),
        Checklist(
            "off",
            tr("Features in use"),
            tr("Untick a feature to fit both models without it."),
            [(j, names[j]) for j in listed],
            value=tuple(j for j in listed if j not in off),
            change=lambda on: {"off": tuple(j for j in listed if j not in on)},
        ),
    ]
    if len(names) > min(300, context.settings.max_features):
        tip = tr("The lasso's path stops when this many weights are non-zero.")
        controls.append(Number("max_features", tr("Most features"), tip))
    return controls
