"""The upper cards of the Paths view: a model's weights along its path."""

import numpy as np

from core.messages import Message
from core.solvers import Knot
from core.studies.regularization import MODELS, MOST_KNOTS, Growth, covering
from gui.language import tr
from gui.numbers import fixed, number
from gui.spec.cards import Axis, Card, Plot
from gui.spec.colors import Color
from gui.spec.context import Context
from gui.spec.marks import Dash, Label, Line, Mark, Points
from gui.tabs.paths.annotations import feature_key, unsolved
from gui.tabs.paths.paths_track import Track, magnified, sweep_of
from gui.tabs.paths.settings import Strength, has_mix, models_of, options_of
from gui.tabs.paths.weights_fits import unpenalised
from gui.tabs.shared.errors import error_name
from gui.tabs.shared.features import feature_colors
from gui.tabs.shared.models import model_name
from gui.tabs.shared.phrases import first_few, joined, short_name
from gui.tabs.shared.ranges import padded, with_zero
from gui.tabs.shared.shapes import Y_IS_ZERO


def weight_axes(context: Context[Strength]) -> list[Axis]:
    """One scale for both models, unless it would flatten one of them.

    The elastic net takes the scale of ridge and the lasso, which holds still as the mix is dragged.
    """
    feature, ranges = magnified(context), []
    for model in MODELS if has_mix(context) else models_of(context):
        sweeps = {sweep_of(context, model, all_on=it) for it in (False, True)}
        weights = [it.weights if feature is None else it.curve(feature) for it in sweeps]
        ranges.append(covering(*map(with_zero, weights)))
    low, high = covering(*ranges)
    if has_mix(context) or 3 * np.ptp(ranges, axis=1).min() > high - low:
        ranges = [(low, high)] * len(ranges)
    room = (0.07, 0.12) if feature is None else (0.15, 0.15)
    return [Axis(tr("weight"), padded(ends, *room)) for ends in ranges]


def weights_card(context: Context[Strength], track: Track, y: Axis, key: str) -> Card:
    names, off = context.split.names, options_of(context).off
    colors = {j: color for j, color in named_features(context).items() if j not in off}
    sweep, now = track.sweep, track.now
    shown = track.in_sight(sweep.lams)
    x = track.x(sweep.lams[shown])

    def curve(j: int) -> Line:
        return Line(
            x,
            sweep.curve(j)[shown],
            3.2 if j == magnified(context) else 2.4 if j in colors else 1.3,
            named_at=track.open_end if j in colors else None,
            key=feature_key(j),
            color=colors.get(j, "faint"),
            name=names[j],
            right_click=lambda _: {"off": (*off, j)},
        )

    others = [j for j in sweep.features.tolist() if j not in colors and j not in off]
    marks: list[Mark] = [*_unsolved(track), *map(curve, others), *_ghosts(context, track)]
    if magnified(context) is not None:
        marks.append(Y_IS_ZERO)
    for growth in growths_of(context, track) if context.settings.growth else ():
        part = (growth.low <= sweep.lams[shown]) & (sweep.lams[shown] <= growth.high)
        stretch = x[part], sweep.curve(growth.feature)[shown][part]
        marks.append(
            Line(
                *stretch,
                8 if magnified(context) is None else 16,
                color="sky",
                opacity=0.45,
                key="growth",
            )
        )
    marks += [*map(curve, reversed(colors)), *_knots(context, track)]

    if context.settings.growth and (grown := growth_in_hand(context, track)):
        marks += _singled_out(context, track, grown.feature, grown.high)
        marks += _singled_out(context, track, grown.partner, grown.low, "dashed")
    if knot := _knot_at_cursor(track):
        marks += _singled_out(context, track, knot.feature, knot.lam)
    marks.append(track.rule())
    if now:
        marks += [
            Points(track.cursor_x, now.fit.weights[j], 9, color=colors[j], key=feature_key(j))
            for j in reversed(colors)
        ]
    plot = Plot(marks, track.x_axis, y, room_for=margin(context), drag=track.drag)
    return Card(
        model_name(track.model), _count(context, track), plot, _note(context, track), key=key
    )


def named_features(context: Context[Strength]) -> dict[int, Color]:
    """The leading features, or only the one that is magnified."""
    colors, feature = feature_colors(context), magnified(context)
    return colors if feature is None else {feature: colors.get(feature, "ink")}


def margin(context: Context[Strength]) -> list[str]:
    """The names that stand beside the curves of any card, so that all the plots line up."""
    names = [context.split.names[j] for j in named_features(context)]
    return [*names, error_name("train"), error_name("test"), error_name("validation")]


def growths_of(context: Context[Strength], track: Track) -> list[Growth]:
    return [it for it in track.sweep.growths if magnified(context) in (None, it.feature)]


def growth_in_hand(context: Context[Strength], track: Track) -> Growth | None:
    """The stretch under the cursor, or else the largest."""
    growths = growths_of(context, track)
    here = [it for it in growths if it.low <= track.lam <= it.high]
    return next(iter([*here, *growths]), None)


def _note(context: Context[Strength], track: Track) -> str | None:
    names = context.split.names
    if context.settings.growth:
        if not (growth := growth_in_hand(context, track)):
            return tr("No weight grows much as λ grows.")
        return tr(
            "{feature} grows from {name} = {low} to {high} · partner: {partner} (r = {r})",
            name=track.symbol,
            low=number(growth.low / track.unit, 2),
            high=number(growth.high / track.unit, 2),
            feature=short_name(names[growth.feature]),
            partner=short_name(names[growth.partner]),
            r=fixed(growth.correlation, 2),
        )
    if off := options_of(context).off:
        without = first_few(off, 2, lambda j: short_name(names[j]))
        return joined(
            tr("Switched off: {names}", names=without), tr("Dotted: with all features on")
        )
    if context.loss.classifies and isinstance(reason := unpenalised(context), Message):
        return tr(reason)
    return None


def _unsolved(track: Track) -> list[Mark]:
    end = track.sweep.path.lowest / track.unit
    if track.complexity or end <= 1.01 * track.span[0]:
        return []
    return [unsolved(track.span[0], end)]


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
    freedom = "" if track.freedom is None else f"df = {number(track.freedom)}"
    return joined(f"{track.symbol} = {number(track.lam / track.unit)}", freedom, count, remark)


def _ghosts(context: Context[Strength], track: Track) -> list[Mark]:
    """The leading curves as they were before any feature was switched off."""
    if not (before := track.before):
        return []
    shown = track.in_sight(before.lams)
    x = (track.complexity_before.at if track.complexity_before else track.x)(before.lams[shown])
    marks: list[Mark] = []
    for j, color in named_features(context).items():
        name = tr("{feature}, with all features on", feature=context.split.names[j])
        y = before.curve(j)[shown]
        marks.append(Line(x, y, 2.2, "dotted", color=color, name=name, key="all-on"))
    return marks


def _knots(context: Context[Strength], track: Track) -> list[Mark]:
    """Entries and exits, each a click away. Ridge's key keeps the two plots level."""
    path, names = track.sweep.path, context.split.names
    if track.model.is_smooth:
        features = len(names) - len(options_of(context).off)
        if features <= len(named_features(context)):
            return [
                Points(
                    [],
                    [],
                    8,
                    color="muted",
                    name=tr("weight at the cursor"),
                    legend=True,
                    key="legend",
                )
            ]
        key = tr("other features")
        if len(track.sweep.features) < min(features, len(path.layout.columns)):
            key = tr("other features with large weights")
        return [Line([], [], 1.3, color="faint", name=key, legend=True, key="legend")]

    def marks(enters: bool) -> Points:
        knots = [
            knot
            for knot in track.sweep.knots[:MOST_KNOTS]
            if knot.enters == enters and magnified(context) in (None, knot.feature)
        ]
        return Points(
            track.x([knot.lam for knot in knots]),
            np.zeros(len(knots)),
            (7 if enters else 9) + 5 * (magnified(context) is not None),
            "triangle" if enters else "cross",
            [names[knot.feature] for knot in knots],
            key="enters" if enters else "leaves",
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
    named = feature in named_features(context) or magnified(context) is not None
    if named or feature not in track.sweep.features:
        return []
    lams, w = track.sweep.lams, track.sweep.curve(feature)
    shown = track.in_sight(lams)
    key = feature_key(feature)
    away_from_zero = np.convolve(w != 0, [1, 1, 1], "same") > 0
    x, y = float(track.x(lam)), float(np.interp(lam, lams, w))
    return [
        Line(track.x(lams[shown]), np.where(away_from_zero, w, np.nan)[shown], 1.7, dash, key=key),
        Label(
            context.split.names[feature],
            x,
            y,
            "above" if y >= 0 else "below",
            optional=True,
            key=key,
        ),
    ]


def _knot_at_cursor(track: Track) -> Knot | None:
    knots = track.sweep.knots[:MOST_KNOTS]
    return next((knot for knot in knots if abs(knot.lam / track.lam - 1) < 1e-3), None)
