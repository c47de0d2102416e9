"""One model's path, laid along the horizontal axis of the Paths view."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints
from core.models import LASSO, CrossValidation, Penalty, penalty_of
from core.studies.regularization import (
    MODELS,
    Complexity,
    Freedom,
    Score,
    Span,
    Sweep,
    covering,
    has_freedom,
    score_at,
    sweeping,
)
from gui.language import tr
from gui.spec.cards import Axis
from gui.spec.context import Context
from gui.spec.marks import Pointer, Rule
from gui.spec.scene import Edit
from gui.tabs.paths.settings import (
    Strength,
    chosen_lam,
    lam_per_unit,
    study_of,
    symbol,
    validation_of,
)
from gui.tabs.shared.features import feature_colors


def axis_span(context: Context[Strength]) -> Span:
    """In the units shown. Switching a feature off leaves it as it is."""
    settings, span = context.settings, _chosen_span(context)
    if settings.held_at or not (settings.lowest or settings.highest):
        now = cursor(context)
        return covering(span, (now, now))
    return span


def cursor(context: Context[Strength]) -> float:
    """In the units shown. It opens where the lasso has let in its first few features."""
    settings = context.settings
    if settings.held_at:
        model = penalty_of(settings.held_at, settings.mix)
        lam = chosen_lam(context, model, search_span(context, model))
        return lam / lam_per_unit(context, model)
    if settings.lam:
        return settings.lam
    lam = study_of(context, all_on=True).lasso.highest / 6 or 10.0
    return float(f"{lam / lam_per_unit(context, LASSO):.0e}")


def mover(context: Context[Strength]) -> Callable[[float], Edit]:
    """The edit for a new place of the cursor. A value beyond the axis takes the axis with it."""
    low, high = span = axis_span(context)
    stretched = {} if span == _chosen_span(context) else {"lowest": low, "highest": high}

    def move(value: float) -> Edit:
        edit = {"lam": value, "held_at": None, **stretched}
        if value < 0.999 * low:
            edit["lowest"] = value / 10
        if value > 1.001 * high:
            edit["highest"] = value * 10
        return edit

    return move


def _chosen_span(context: Context[Strength]) -> Span:
    settings, spans = context.settings, study_of(context, all_on=True).spans
    low, high = covering(*(_scaled(spans[it], 1 / lam_per_unit(context, it)) for it in MODELS))
    low = 10.0 ** np.floor(np.log10(low) + 1e-9)
    low, high = sorted([settings.lowest or low, settings.highest or high])
    return float(low), float(max(high, 2 * low))


def search_span(context: Context[Strength], model: Penalty) -> Span:
    """Where cross-validation looks. A narrower axis does not change its choice."""
    shown = _scaled(_chosen_span(context), lam_per_unit(context, model))
    return covering(study_of(context, all_on=True).reach(model), shown)


def _scaled(span: Span, factor: float) -> Span:
    return span[0] * factor, span[1] * factor


def magnified(context: Context[Strength]) -> int | None:
    feature = context.settings.magnified
    return feature if feature is not None and feature < len(context.split.names) else None


def axis_kind(context: Context[Strength]) -> str:
    """Degrees of freedom are not offered on large data, which falls back on λ."""
    kind = context.settings.axis
    return "lam" if kind == "freedom" and not has_freedom(study_of(context)) else kind


@dataclass(frozen=True, eq=False)
class Track:
    model: Penalty
    sweep: Sweep
    before: Sweep | None  # with every feature on, if some are off
    validation: CrossValidation | None
    lam: float  # at the cursor
    now: Score | None  # likewise; None below where the path was solved
    unit: float  # λ for each 1 of the number that is shown
    span: Span  # of λ on the axis, in those units
    symbol: str
    move: Callable[[float], Edit]
    x_axis: Axis
    # What the axis measures, if not λ itself, along `sweep` and along `before`:
    complexity: Complexity | None
    complexity_before: Complexity | None
    freedom: float | None  # the degrees of freedom at the cursor, if the axis measures those

    def x(self, lams: ArrayLike) -> Floats:
        return self.complexity.at(lams) if self.complexity else np.divide(lams, self.unit)

    @property
    def cursor_x(self) -> float:
        return float(self.x(self.lam)) if self.freedom is None else self.freedom

    @property
    def open_end(self) -> Literal["start", "end"]:
        """Where the weights are farthest apart, and so where their names stand."""
        return "end" if self.complexity else "start"

    def in_sight(self, lams: Floats) -> Ints:
        """The places in `lams` that the axis shows, in order from left to right."""
        low, high = _scaled(self.span, self.unit)
        inside = lams > 0.8 * max(low, self.sweep.lams[0])
        if self.complexity:
            return inside.nonzero()[0][::-1]
        return (inside & (lams < 1.25 * high)).nonzero()[0]

    def move_to(self, lam: float) -> Edit:
        return self.move(lam / self.unit)

    def drag(self, at: Pointer) -> Edit:
        counts = self.freedom is not None and not self.model.curvature
        x = round(at.x) if counts else at.x
        lam = self.complexity.lam_at(x) if self.complexity else x * self.unit
        return self.move_to(min(lam, self.span[1] * self.unit))

    def rule(self) -> Rule:
        return Rule(self.cursor_x, drag=self.drag, key="cursor")


def sweep_of(context: Context[Strength], model: Penalty, *, all_on: bool = False) -> Sweep:
    span = _scaled(axis_span(context), lam_per_unit(context, model))
    wanted = tuple(j for j in (*feature_colors(context), magnified(context)) if j is not None)
    return context.watch(sweeping, study_of(context, all_on=all_on), model, span, wanted).value


def freedom_of(context: Context[Strength], model: Penalty, now: Score) -> float:
    return context.get(Freedom, study_of(context), model).of(now.fit, now.lam)


def track_of(context: Context[Strength], model: Penalty) -> Track:
    study, kind = study_of(context), axis_kind(context)
    unit, span, sweep = lam_per_unit(context, model), axis_span(context), sweep_of(context, model)
    before = sweep_of(context, model, all_on=True) if study.options.off else None
    validation = None
    if context.settings.validation:
        validation = validation_of(context, model, search_span(context, model))
    lam = cursor(context) * unit
    now = context.get(score_at, study, sweep.path, model, lam) if lam >= sweep.path.lowest else None
    return Track(
        model,
        sweep,
        before,
        validation,
        lam,
        now,
        unit,
        span,
        symbol(context),
        mover(context),
        _x_axis(context, model),
        _complexity(context, model, sweep),
        _complexity(context, model, before, all_on=True) if before else None,
        freedom_of(context, model, now) if now and kind == "freedom" else None,
    )


def _complexity(
    context: Context[Strength], model: Penalty, sweep: Sweep, *, all_on: bool = False
) -> Complexity | None:
    if (kind := axis_kind(context)) != "freedom":
        return sweep.norm if kind == "norm" else None
    freedom = context.get(Freedom, study_of(context, all_on=all_on), model)
    return Complexity(sweep.lams, context.get(Freedom.along, freedom, sweep.path, sweep.lams))


def _x_axis(context: Context[Strength], model: Penalty) -> Axis:
    match axis_kind(context):
        case "norm":
            norm = "‖w‖₁" if model.corner else "‖w‖₂"
            return Axis(tr("{norm} relative to its largest", norm=norm), (0, 1))
        case "freedom":
            rows, features = context.split.X.shape
            most = min(features, rows - 1) + context.settings.penalise_intercept
            return Axis(tr("degrees of freedom (df)"), (0, 1.01 * most), whole=True)
    return Axis(symbol(context), axis_span(context), log=True)
