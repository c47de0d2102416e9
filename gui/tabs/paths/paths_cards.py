"""The cards of the Paths view: a model's weights along its path, and its errors."""

from typing import Literal

import numpy as np

from core.arrays import Floats
from core.solvers import Knot, LassoPath
from core.studies.regularization import covering
from gui.language import tr
from gui.numbers import fixed, number
from gui.spec.cards import Axis, Card, Plot
from gui.spec.context import Context
from gui.spec.marks import Band, Dash, Label, Line, Mark, Points, Symbol
from gui.spec.scene import Edit
from gui.tabs.paths.annotations import unsolved
from gui.tabs.paths.paths_track import Track
from gui.tabs.paths.settings import Strength, options_of
from gui.tabs.shared.errors import VALIDATED, Kind, error_lines, error_name, error_text, error_words
from gui.tabs.shared.features import feature_colors
from gui.tabs.shared.models import model_name
from gui.tabs.shared.phrases import first_few, joined, short_name
from gui.tabs.shared.ranges import padded, with_zero

MOST_KNOTS = 60


def weight_axes(tracks: list[Track]) -> list[Axis]:
    """One scale for both models, unless it would flatten one of them."""
    sweeps = [[it for it in (track.sweep, track.before) if it] for track in tracks]
    ranges = [covering(*(with_zero(it.weights) for it in pair)) for pair in sweeps]
    low, high = covering(*ranges)
    if 3 * np.ptp(ranges, axis=1).min() > high - low:
        ranges = [(low, high)] * len(tracks)
    return [Axis(tr("weight"), padded(ends, 0.07, 0.12)) for ends in ranges]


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


def weights_card(context: Context[Strength], track: Track, y: Axis) -> Card:
    names, off = context.split.names, options_of(context).off
    colors = {j: color for j, color in feature_colors(context).items() if j not in off}
    sweep, now = track.sweep, track.now
    shown = track.in_sight(sweep.lams)
    x = track.x(sweep.lams[shown])

    def curve(j: int) -> Line:
        def switch_off(_: object) -> Edit:
            return {"off": (*off, j)}

        color, width = colors.get(j, "faint"), 2.4 if j in colors else 1.3
        y, side = sweep.curve(j)[shown], _side(track) if j in colors else None
        return Line(x, y, width, named_at=side, color=color, name=names[j], right_click=switch_off)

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
                "{feature} grows from {name} = {low} to {high} · partner: {partner} (r = {r})",
                name=track.symbol,
                low=number(growth_shown.low / track.unit, 2),
                high=number(growth_shown.high / track.unit, 2),
                feature=short_name(context.split.names[growth_shown.feature]),
                partner=short_name(context.split.names[growth_shown.partner]),
                r=fixed(growth_shown.correlation, 2),
            )
    if off and note is None:
        without = first_few(off, 2, lambda j: short_name(names[j]))
        note = joined(
            tr("Switched off: {names}", names=without), tr("Dotted: with all features on")
        )
    if knot := _knot_at_cursor(track):
        marks += _singled_out(context, track, knot.feature, knot.lam)
    marks.append(track.rule())
    if now:
        at = track.x(track.lam)
        marks += [Points(at, now.fit.weights[j], 9, color=colors[j]) for j in reversed(colors)]
    plot = Plot(marks, track.axis(labelled=False), y, room_for=_margin(context), drag=track.drag)
    return Card(model_name(track.model), _count(context, track), plot, note)


def errors_card(context: Context[Strength], track: Track, y: Axis) -> Card:
    curves, validation = error_curves(track), track.validation
    marks: list[Mark] = []
    if validation:
        shown = track.in_sight(validation.lams)
        mean, spread = validation.mean[shown], validation.standard_error[shown]
        band = track.x(validation.lams[shown]), mean - spread, mean + spread
        marks.append(Band(*band, color=VALIDATED, opacity=0.16, name=tr("CV ± 1 SE")))
    for kind, (x, errors) in curves.items():
        marks += error_lines(x, {kind: errors}, named_at=_side(track))
    marks += [*_choices(track), track.rule()]

    subtitle = error_words({"train": track.now.train, "test": track.now.test}) if track.now else ""
    if track.now and validation and validation.lams[0] <= track.lam <= validation.lams[-1]:
        # It is read off the curve between its values of λ, whereas the others are exact.
        error = np.interp(np.log(track.lam), np.log(validation.lams), validation.mean)
        words = f"{error_name('validation')} ≈ {error_text(error)}"
        if context.settings.held_at == track.model.name:  # then it is a score, and no estimate
            words = tr("{error} (chose λ)", error=words)
        subtitle = joined(subtitle, words)
    plot = Plot(marks, track.axis(labelled=True), y, room_for=_margin(context), drag=track.drag)
    return Card(tr("{model} error", model=model_name(track.model)), subtitle, plot)


def _side(track: Track) -> Literal["start", "end"]:
    """Where the weights are farthest apart."""
    return "end" if track.by_norm else "start"


def _margin(context: Context[Strength]) -> list[str]:
    names = [context.split.names[j] for j in feature_colors(context)]
    return [*names, error_name("train"), error_name("test"), error_name("validation")]


def _unsolved(track: Track) -> list[Mark]:
    end = track.sweep.path.lowest / track.unit
    return (
        [unsolved(track.span[0], end)] if end > 1.01 * track.span[0] and not track.by_norm else []
    )


def _count(context: Context[Strength], track: Track) -> str:
    if not track.now:
        words = {"name": track.symbol, "value": number(track.sweep.path.lowest / track.unit)}
        return tr("solved only down to {name} = {value}", **words)
    count = tr(
        "{count:,} of {total:,} non-zero",
        count=track.now.non_zeros,
        total=len(context.split.names) - len(options_of(context).off),
    )
    remark = f"w₀ = {number(track.now.fit.intercept)}" * context.settings.penalise_intercept
    if knot := _knot_at_cursor(track):
        name = short_name(context.split.names[knot.feature])
        enters, leaves = tr("{feature} enters", feature=name), tr("{feature} leaves", feature=name)
        remark = enters if knot.enters else leaves
    return joined(f"{track.symbol} = {number(track.lam / track.unit)}", count, remark)


def _ghosts(context: Context[Strength], track: Track) -> list[Mark]:
    """The leading curves as they were before any feature was switched off."""
    if not (before := track.before):
        return []
    shown = track.in_sight(before.lams)
    x = before.norms[shown] if track.by_norm else track.x(before.lams[shown])
    marks: list[Mark] = []
    for j, color in feature_colors(context).items():
        name = tr("{feature}, with all features on", feature=context.split.names[j])
        marks.append(Line(x, before.curve(j)[shown], 1.4, "dotted", color=color, name=name))
    return marks


def _knots(context: Context[Strength], track: Track) -> list[Mark]:
    """Entries and exits, each a click away. Ridge's key keeps the two plots level."""
    path, names = track.sweep.path, context.split.names
    if not isinstance(path, LassoPath):
        features = len(names) - len(options_of(context).off)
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
    context: Context[Strength], track: Track, feature: int, lam: float, dash: Dash = "solid"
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
        # A lasso with no weights stays the same past the edge, so that is a true best.
        if not one_se and index in (0, len(validation.lams) - 1):
            empty = index and not track.sweep.path.at(validation.lams[index]).weights.any()
            text = text if empty else tr("edge of the search")
        if not track.by_norm and x < 0.999 * track.span[0]:  # shown at the edge
            x, text = track.span[0], f"← {text}"
            y = float(np.interp(x * track.unit, validation.lams, validation.mean))
        edit = {"held_at": track.model.name, "one_se": one_se}
        symbol: Symbol = "diamond" if one_se else "circle"
        point = Points(x, y, 10, symbol, color=VALIDATED, name=text, click=lambda _: edit)
        return [point, Label(text, x, y, "above", color=VALIDATED, optional=True)]

    return marks(validation.best_index, False) + marks(validation.one_se_index, True)
