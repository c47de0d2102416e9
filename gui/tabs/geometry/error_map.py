"""Error map: which line is each point of the weight plane, and how large is its loss?"""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from core.arrays import Floats, dense_column
from core.data.generated import Line as LineData
from core.geometry.lines import LineFits, line_fits
from core.messages import Message
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Board, Card, Plot, Row
from gui.spec.colors import Color
from gui.spec.context import Context
from gui.spec.controls import Button, Buttons, Choice, Control, Heading, Slider
from gui.spec.marks import Area, Label, Line, Mark, Pointer, Points
from gui.spec.readings import Place, Reading
from gui.spec.scene import Edit, Settings
from gui.spec.script import Script
from gui.spec.view import Unsuitable, View
from gui.tabs.geometry.controls import feature_options
from gui.tabs.geometry.panels import feature_label, keyed, pair
from gui.tabs.geometry.scripts import LINE_SCRIPT, columns_code
from gui.tabs.geometry.settings import leaders
from gui.tabs.shared.models import Feature
from gui.tabs.shared.phrases import joined
from gui.tabs.shared.ranges import padded
from gui.tabs.shared.scatter import cloud, sample_words, some_rows
from gui.tabs.shared.shapes import CROSS_HAIRS, contour_marks, strokes, xy

CHOSEN: Color = "green"
MOST_SQUARES = 60  # more would hide one another, so only so many rows show their residuals
RINGS = np.array([1, 0.8, 0.6, 0.4, 0.2]) ** 2  # of the highest contour, so evenly spaced

Weight = Annotated[float, Meta(ge=-1e300, le=1e300)]


class ErrorMap(Settings, frozen=True):
    data_bound = ("feature", "intercept", "slope")

    feature: Feature | None = None  # None is the leading one
    # None is half-way between the level line and the best one.
    intercept: Weight | None = None
    slope: Weight | None = None


@dataclass(frozen=True, eq=False)
class Trial:
    """A line on trial, among all the lines through one feature's data."""

    fits: LineFits
    feature: int
    weights: Floats

    @property
    def rss(self) -> float:
        return self.fits.rss(self.weights)

    def moved_to(self, weights: Floats) -> Edit:
        """Within the map, and rounded to about a pixel."""
        low, high = self.fits.window
        digits = 2 - np.floor(np.log10(high - low)).astype(int)
        rounded = map(round, weights.clip(low, high).tolist(), digits.tolist())
        return dict(zip(("intercept", "slope"), rounded, strict=True))


def trial_of(context: Context[ErrorMap]) -> Trial:
    split, settings = context.split, context.settings
    if not split.names:
        raise Unsuitable(tr("A line needs a feature, and this data has none."), LineData())
    feature = _feature(context)
    fits = context.get(line_fits, context.get(dense_column, split.X, feature), split.y)
    if fits is None:
        raise Unsuitable(tr("This feature is constant, so it has no slope."), LineData())
    chosen = np.array([settings.intercept, settings.slope], dtype=float)
    weights = np.where(np.isnan(chosen), (fits.flat + fits.best) / 2, chosen)
    return Trial(fits, feature, weights.clip(*fits.window))


def _feature(context: Context[ErrorMap]) -> int:
    chosen = context.settings.feature
    return leaders(context)[0] if chosen is None or chosen >= len(context.split.names) else chosen


def controls(context: Context[ErrorMap]) -> list[Control]:
    return [*_line_controls(context), *_feature_controls(context)]


def _line_controls(context: Context[ErrorMap]) -> list[Control]:
    try:
        trial = trial_of(context)
    except Unsuitable:
        return []  # the board says why, and the feature can still be changed
    (w0, w1), (intercepts, slopes) = trial.weights.tolist(), trial.fits.window.T.tolist()
    best = dict(zip(("intercept", "slope"), trial.fits.best.tolist(), strict=True))
    return [
        Heading(tr("Your line")),
        Slider(
            "intercept",
            tr("Intercept w₀"),
            tr("The height of the line at x = 0."),
            value=w0,
            limits=tuple(intercepts),
        ),
        Slider(
            "slope",
            tr("Slope w₁"),
            tr("How much the line rises for each unit of x."),
            value=w1,
            limits=tuple(slopes),
        ),
        Buttons(Button(tr("Go to the lowest point"), tr("Take the least-squares line."), best)),
    ]


def _feature_controls(context: Context[ErrorMap]) -> list[Control]:
    if len(context.split.names) < 2:
        return []
    feature = _feature(context)
    choice = Choice(
        "feature",
        tr("Feature"),
        tr("The feature that this weight multiplies."),
        feature_options(context, [feature]),
        value=feature,
        change=lambda j: {"feature": j, "intercept": None, "slope": None},
    )
    return [choice]


def board(context: Context[ErrorMap]) -> Board:
    trial = trial_of(context)
    return Board(
        Row(_map(trial), _line(context, trial)),
        r"\mathrm{RSS}(w_0, w_1) = \sum_n (w_0 + w_1 x_n - t_n)^2",
    )


def _map(trial: Trial) -> Card:
    fits, (w0, w1) = trial.fits, trial.weights
    best = fits.best

    def move(to: Pointer) -> Edit:
        return trial.moved_to(np.array([to.x, to.y]))

    levels = fits.highest * RINGS
    rings = fits.contours(levels)
    heights = [
        Label(number(fits.lowest + level), x, y, "center", bold=False, optional=True, color="muted")
        for level, (x, y) in zip(levels, rings[:, rings.shape[1] // 4], strict=True)
    ]
    (own,) = fits.contours(np.array([fits.excess(trial.weights)]))
    name = tr("least squares {point}", point="").strip()
    marks = [
        *CROSS_HAIRS,
        *keyed("contours", *contour_marks(rings, "grey", 0.075, opacity=0.6)),
        Points(best[0], best[1], 15, "star", name=name, key="optimum"),
        Line(*xy(own), color=CHOSEN, name=tr("lines with the same loss"), key="same-loss"),
        Points(w0, w1, 16, color=CHOSEN, name=tr("your line"), drag=move, key="point"),
        Label(pair(trial.weights), w0, w1, color=CHOSEN, key="point"),
        Label(name, best[0], best[1], "above", key="optimum"),
        *keyed("contours", *heights),
    ]
    across, up = fits.window.T.tolist()
    plot = Plot(
        marks,
        Axis(f"w₀  {tr('intercept')}", tuple(across)),
        Axis(f"w₁  {tr('slope of the line')}", tuple(up)),
        drag=move,
        click=move,
    )
    meaning = f"RSS = {number(trial.rss)}"
    return Card(tr("Map of the loss"), meaning, plot, key="map")


def _line(context: Context[ErrorMap], trial: Trial) -> Card:
    fits, (w0, w1) = trial.fits, trial.weights
    rows = some_rows(len(fits.t))
    across, up = padded(fits.x, 0.12), padded(fits.t, 0.15)
    ends, handles = np.array(padded(fits.x, 3)), np.array(padded(fits.x, 0.06))

    def tilt(to: Pointer) -> Edit:
        heights = np.where(np.arange(2) == to.item, to.y, w0 + w1 * handles)
        slope = np.diff(heights)[0] / np.diff(handles)[0]
        return trial.moved_to(np.array([heights[0] - slope * handles[0], slope]))

    # Squares are true squares where both axes can share a scale. Elsewhere they only look so.
    aspect = np.ptp(across) / np.ptp(up)
    equal = bool(1 / 3 < aspect < 3)
    best = fits.best
    marks = [
        *CROSS_HAIRS,
        Line(
            ends, best[0] + best[1] * ends, 1.5, "dotted", name=tr("least squares"), key="optimum"
        ),
        *_residuals(trial, 1 if equal else aspect),
        cloud(
            fits.x[rows],
            fits.t[rows],
            key="data",
            color="ink" if len(rows) <= MOST_SQUARES else "grey",
        ),
        Line(ends, w0 + w1 * ends, 3, color=CHOSEN, name=tr("your line"), key="line"),
        Points(handles, w0 + w1 * handles, 13, color=CHOSEN, drag=tilt, key="line"),
    ]
    if len(fits.t) <= MOST_SQUARES:
        meaning = tr("total area {rss}", rss=number(trial.rss))
    else:
        meaning = joined(
            tr("{count} of the squares are drawn", count=MOST_SQUARES // 3),
            sample_words(len(fits.t)),
        )
    x, y = (
        Axis(feature_label(context, trial.feature), across),
        Axis(context.split.dataset.target_name, up),
    )
    title = f"y = {number(w0)} {'−' if w1 < 0 else '+'} {number(abs(w1))}x"
    return Card(title, meaning, Plot(marks, x, y, equal=equal), key="line")


def _residuals(trial: Trial, aspect: float) -> list[Mark]:
    """A stroke from each point to the line, and the square on that stroke."""
    x, t = trial.fits.x, trial.fits.t
    if len(t) > MOST_SQUARES:
        rows = np.linspace(0, len(t) - 1, MOST_SQUARES // 3).astype(int)
        x, t = x[rows], t[rows]
    y = trial.weights[0] + trial.weights[1] * x
    # Each square stands on the side where the line does not cut through it.
    far = x + aspect * (y - t) * (1 if trial.weights[1] >= 0 else -1)
    squares = np.array([[x, t], [x, y], [far, y], [far, t], [x, t]]).transpose(2, 0, 1)
    return [
        *(Area(*xy(square), color="orange", opacity=0.16, key="squares") for square in squares),
        Line(*strokes(squares), 1, color="orange", key="squares"),
        Line(*strokes(squares[:, :2]), 2, color="vermilion", key="residuals"),
    ]


READINGS: dict[str, Reading[ErrorMap]] = {
    "point": Reading(
        Message("the intercept and slope of your line"),
        lambda context: Place(*trial_of(context).weights.tolist()),
        card="map",
        shown_by=("map/point", "map/same-loss"),
    ),
    "rss": Reading(Message("the RSS of your line"), lambda context: trial_of(context).rss),
    "lowest_rss": Reading(Message("the lowest RSS"), lambda it: trial_of(it).fits.lowest),
    "excess_rss": Reading(
        Message("how far your line's RSS is above the lowest"),
        lambda context: trial_of(context).fits.excess(trial_of(context).weights),
    ),
    "optimum": Reading(
        Message("the least-squares solution"),
        lambda context: Place(*trial_of(context).fits.best.tolist()),
        card="map",
        shown_by=("map/optimum", "map/contours", "map/same-loss", "line/optimum"),
    ),
}


def script(context: Context[ErrorMap]) -> Script:
    trial, split = trial_of(context), context.split
    columns = columns_code(split, trial.feature)
    return Script(LINE_SCRIPT.format(columns=columns, weights=trial.weights.tolist()), split)


VIEW = View(
    "geometry.map",
    Message("Error map"),
    Message("Which line is each point of the map, and how large is its error?"),
    ErrorMap,
    controls,
    board,
    readings=READINGS,
    script=script,
)
