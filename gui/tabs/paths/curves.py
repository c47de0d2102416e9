"""The cards of the Paths view: a model's weights along its path, and its errors."""

from typing import Literal

import numpy as np

from core.arrays import Floats
from core.regression import Knot, LassoPath
from core.regression.study import Kind, covering
from gui.language import tr
from gui.numbers import fixed, number
from gui.tabs.paths.shared import (
    ERROR_STYLES,
    PathsContext,
    error_line,
    error_name,
    error_text,
    model_name,
    plan_of,
    short_name,
    unsolved,
)
from gui.tabs.paths.track import Track
from gui.views import Axis, Band, Card, Dash, Edit, Label, Line, Mark, Plot, Points, feature_colors

MOST_KNOTS = 60


def weight_axes(tracks: list[Track]) -> list[Axis]:
    """One scale for both models, unless it would flatten one of them."""
    ranges = []
    for track in tracks:
        weights = np.concatenate([it.weights.ravel() for it in (track.sweep, track.before) if it])
        ranges.append((weights.min(initial=0), weights.max(initial=0)))
    low, high = covering(*ranges)
    if 3 * np.ptp(ranges, axis=1).min() > high - low:
        ranges = [(low, high)] * len(tracks)
    return [Axis(tr("weight"), (a - 0.07 * (b - a), b + 0.12 * (b - a))) for a, b in ranges]


def error_curves(track: Track) -> dict[Kind, tuple[Floats, Floats]]:
    """The horizontal places and the values of each error that is known."""
    sweep, validation = track.sweep, track.validation
    curves: dict[Kind, tuple[Floats, Floats]] = {
        "train": (sweep.lams, sweep.train),
        "test": (sweep.lams, sweep.test),
    }
    if validation:
        curves["validation"] = validation.lams, validation.mean
    for kind, (lams, errors) in curves.items():
        shown = track.in_sight(lams)
        shown = shown[np.isfinite(errors[shown])]
        curves[kind] = track.x(lams[shown]), errors[shown]
    return {kind: curve for kind, curve in curves.items() if len(curve[0])}


def weights_card(context: PathsContext, track: Track, y: Axis) -> Card:
    names, off = context.split.names, plan_of(context).off
    colors = {j: color for j, color in feature_colors(context).items() if j not in off}
    sweep, now = track.sweep, track.now
    shown = track.in_sight(sweep.lams)
    x = track.x(sweep.lams[shown])

    def curve(j: int) -> Line:
        def switch_off(_: object) -> Edit:
            return {"off": (*off, j)}

        return Line(
            x,
            sweep.curve(j)[shown],
            2.4 if j in colors else 1.3,
            named_at=_side(track) if j in colors else None,
            color=colors.get(j, "faint"),
            name=names[j],
            right_click=switch_off,
        )

    others = [j for j in sweep.features.tolist() if j not in colors and j not in off]
    marks: list[Mark] = [*_unsolved(track), *map(curve, others), *_ghosts(context, track)]
    growths = sweep.growths if context.settings.growth else ()
    for growth in growths:
        part = (growth.low <= sweep.lams[shown]) & (sweep.lams[shown] <= growth.high)
        stretch = x[part], sweep.curve(growth.feature)[shown][part]
        marks.append(Line(*stretch, 8, color="sky", opacity=0.45))
    marks += [*map(curve, reversed(colors)), *_knots(context, track)]

    note = None
    if context.settings.growth:
        here = [it for it in growths if it.low <= track.lam <= it.high]
        note = tr("No weight grows much as λ grows.")
        if growth_shown := next(iter([*here, *growths]), None):
            marks += _singled_out(context, track, growth_shown.feature, growth_shown.high)
            marks += _singled_out(context, track, growth_shown.partner, growth_shown.low, "dashed")
            note = tr(
                "{feature} grows; its partner is {partner} (r = {r})",
                feature=short_name(context, growth_shown.feature),
                partner=short_name(context, growth_shown.partner),
                r=fixed(growth_shown.correlation, 2),
            )
    if knot := _knot_at_cursor(track):
        marks += _singled_out(context, track, knot.feature, knot.lam)
    marks.append(track.rule())
    if now:
        at = track.x(track.lam)
        marks += [Points(at, now.fit.weights[j], 9, color=colors[j]) for j in reversed(colors)]
    plot = Plot(marks, track.axis(labelled=False), y, room_for=_margin(context), drag=track.drag)
    return Card(model_name(track.model), _count(context, track), plot, note)


def errors_card(context: PathsContext, track: Track, y: Axis) -> Card:
    curves, validation = error_curves(track), track.validation
    marks: list[Mark] = []
    if validation:
        shown = track.in_sight(validation.lams)
        mean, spread = validation.mean[shown], validation.standard_error[shown]
        band = track.x(validation.lams[shown]), mean - spread, mean + spread
        marks.append(Band(*band, color="green", opacity=0.16, name=tr("CV ± 1 SE")))
    marks += [error_line(kind, *curve, named_at=_side(track)) for kind, curve in curves.items()]
    marks += [*_choices(track), track.rule()]

    values: dict[Kind, float] = {}
    if track.now:
        values = {"train": track.now.train, "test": track.now.test}
        if validation:
            at = np.log(track.lam), np.log(validation.lams), validation.mean
            values["validation"] = float(np.interp(*at, left=np.nan, right=np.nan))
    subtitle = " · ".join(
        # Cross-validation is read off between its values of λ; the others are exact.
        f"{error_name(kind)} {'≈ ' * (kind == 'validation')}{error_text(error)}"
        for kind, error in values.items()
        if not np.isnan(error)
    )
    plot = Plot(marks, track.axis(labelled=True), y, room_for=_margin(context), drag=track.drag)
    return Card(tr("Error"), subtitle, plot)


def _side(track: Track) -> Literal["start", "end"]:
    """Where the weights are farthest apart."""
    return "end" if track.by_norm else "start"


def _unsolved(track: Track) -> list[Mark]:
    end = track.sweep.path.lowest / track.unit
    return (
        [unsolved(track.span[0], end)] if end > 1.01 * track.span[0] and not track.by_norm else []
    )


def _margin(context: PathsContext) -> list[str]:
    names = [context.split.names[j] for j in feature_colors(context)]
    return [*names, *map(error_name, ERROR_STYLES)]


def _count(context: PathsContext, track: Track) -> str:
    if not track.now:
        words = {"name": track.symbol, "value": number(track.sweep.path.lowest / track.unit)}
        return tr("solved only down to {name} = {value}", **words)
    text = ("p = 2 · " if track.model == "ridge" else "p = 1 · ") + tr(
        "{count:,} of {total:,} weights non-zero",
        count=track.now.non_zeros,
        total=len(context.split.names) - len(plan_of(context).off),
    )
    if knot := _knot_at_cursor(track):
        name = short_name(context, knot.feature)
        text += " · " + (
            tr("{feature} enters", feature=name)
            if knot.enters
            else tr("{feature} leaves", feature=name)
        )
    elif context.settings.penalise_intercept:
        text += f" · w₀ = {number(track.now.fit.intercept)}"
    return text


def _ghosts(context: PathsContext, track: Track) -> list[Mark]:
    """The leading curves as they were before any feature was switched off."""
    if not (before := track.before):
        return []
    shown = track.in_sight(before.lams)
    x = before.norms[shown] if track.by_norm else track.x(before.lams[shown])
    return [
        Line(
            x,
            before.curve(j)[shown],
            1.4,
            "dotted",
            color=color,
            name=tr("{feature}, with all features on", feature=context.split.names[j]),
        )
        for j, color in feature_colors(context).items()
    ]


def _knots(context: PathsContext, track: Track) -> list[Mark]:
    """Entries and exits, each a click away. Ridge's key keeps the two plots level."""
    path, names = track.sweep.path, context.split.names
    if not isinstance(path, LassoPath):
        features = len(names) - len(plan_of(context).off)
        if features <= len(feature_colors(context)):
            return [Points([], [], 8, color="muted", name=tr("weight at the cursor"), legend=True)]
        key = tr("other features")
        if len(track.sweep.features) < min(features, len(path.layout.columns)):
            key = tr("other features with large weights")
        return [Line([], [], 1.3, color="faint", name=key, legend=True)]

    def marks(enters: bool) -> Points:
        knots = [knot for knot in path.knots[:MOST_KNOTS] if knot.enters == enters]
        return Points(
            track.x([knot.lam for knot in knots]),
            np.zeros(len(knots)),
            7 if enters else 9,
            "triangle" if enters else "cross",
            [names[knot.feature] for knot in knots],
            color="muted" if enters else "ink",
            name=tr("enters as λ falls") if enters else tr("leaves as λ falls"),
            legend=enters or bool(knots),
            click=lambda at: track.move_to(knots[at.item].lam),
        )

    return [marks(True), marks(False)]


def _singled_out(
    context: PathsContext, track: Track, feature: int, lam: float, dash: Dash = "solid"
) -> list[Mark]:
    """A curve brought out of the background, and named near `lam`."""
    if feature in feature_colors(context) or feature not in track.sweep.features:
        return []
    lams, w = track.sweep.lams, track.sweep.curve(feature)
    shown = track.in_sight(lams)
    away_from_zero = np.convolve(w != 0, [1, 1, 1], "same") > 0
    x, y = float(track.x(lam)), float(np.interp(lam, lams, w))
    return [
        Line(track.x(lams[shown]), np.where(away_from_zero, w, np.nan)[shown], 1.7, dash),
        Label(context.split.names[feature], x, y, "above" if y >= 0 else "below", optional=True),
    ]


def _knot_at_cursor(track: Track) -> Knot | None:
    path = track.sweep.path
    knots = path.knots[:MOST_KNOTS] if isinstance(path, LassoPath) else ()
    return next((knot for knot in knots if abs(knot.lam / track.lam - 1) < 1e-3), None)


def _choices(track: Track) -> list[Mark]:
    """The best and the one-standard-error λ, each a click away."""
    if not (validation := track.validation):
        return []

    def marks(index: int, one_se: bool) -> list[Mark]:
        x, y = float(track.x(validation.lams[index])), float(validation.mean[index])
        text = tr("1 SE") if one_se else tr("best")
        if not track.by_norm and x < 0.999 * track.span[0]:  # shown at the edge
            x, text = track.span[0], f"← {text}"
            y = float(np.interp(x * track.unit, validation.lams, validation.mean))
        point = Points(
            x,
            y,
            10,
            "diamond" if one_se else "circle",
            color="green",
            name=text,
            click=lambda _: {"held_at": track.model, "one_se": one_se},
        )
        return [point, Label(text, x, y, "above", color="green", optional=True)]

    return marks(validation.best_index, False) + marks(validation.one_se_index, True)
