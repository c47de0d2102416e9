"""One model's path, laid along the horizontal axis of the Paths view."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints
from core.models import LASSO, PENALTIES, CrossValidation, Penalty
from core.studies.regularization import MODELS, Score, Span, Sweep, covering, score, sweeping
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
        model = PENALTIES[settings.held_at]
        lam = chosen_lam(context, model, _search_span(context, model))
        return lam / lam_per_unit(context, model)
    if settings.lam:
        return settings.lam
    knots = study_of(context, all_on=True).lasso.knots
    lam = knots[0].lam / 6 if knots else 10.0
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


def _search_span(context: Context[Strength], model: Penalty) -> Span:
    """Where cross-validation looks. A narrower axis does not change its choice."""
    shown = _scaled(_chosen_span(context), lam_per_unit(context, model))
    return covering(study_of(context, all_on=True).reach(model), shown)


def _scaled(span: Span, factor: float) -> Span:
    return span[0] * factor, span[1] * factor


@dataclass(frozen=True, eq=False)
class Track:
    model: Penalty
    sweep: Sweep
    before: Sweep | None  # with every feature on, if some are off
    validation: CrossValidation | None
    lam: float  # at the cursor
    now: Score | None  # likewise; None below where the path was solved
    unit: float  # λ for each 1 on the axis
    span: Span  # of the axis, in those units
    symbol: str
    by_norm: bool
    move: Callable[[float], Edit]

    def x(self, lams: ArrayLike) -> Floats:
        return self.sweep.norm_at(lams) if self.by_norm else np.divide(lams, self.unit)

    def in_sight(self, lams: Floats) -> Ints:
        """The places in `lams` that the axis shows, in order from left to right."""
        low, high = _scaled(self.span, self.unit)
        inside = (lams > 0.8 * max(low, self.sweep.lams[0])) & (self.by_norm | (lams < 1.25 * high))
        return inside.nonzero()[0][:: -1 if self.by_norm else 1]

    def axis(self, *, labelled: bool) -> Axis:
        if not self.by_norm:
            return Axis(self.symbol * labelled, self.span, log=True, name=self.symbol)
        norm = "‖w‖₁" if self.model.corner else "‖w‖₂"
        name = tr("{norm} relative to its largest", norm=norm)
        return Axis(name * labelled, (0, 1), name=name)

    def move_to(self, lam: float) -> Edit:
        return self.move(lam / self.unit)

    def drag(self, at: Pointer) -> Edit:
        lam = self.sweep.lam_at(at.x) if self.by_norm else at.x * self.unit
        return self.move_to(min(lam, self.span[1] * self.unit))

    def rule(self) -> Rule:
        return Rule(float(self.x(self.lam)), drag=self.drag)


def track_of(context: Context[Strength], model: Penalty) -> Track:
    settings, study = context.settings, study_of(context)
    unit, span = lam_per_unit(context, model), axis_span(context)
    request = model, _scaled(span, unit), tuple(feature_colors(context))
    sweep = context.watch(sweeping, study, *request).value
    before = None
    if study.options.off:
        before = context.watch(sweeping, study_of(context, all_on=True), *request).value
    validation = None
    if settings.validation:
        validation = validation_of(context, model, _search_span(context, model))
    lam = cursor(context) * unit
    now = score(study, sweep.path.at(lam), model, lam) if lam >= sweep.path.lowest else None
    by_norm, words, move = settings.axis == "norm", symbol(context), mover(context)
    return Track(model, sweep, before, validation, lam, now, unit, span, words, by_norm, move)
