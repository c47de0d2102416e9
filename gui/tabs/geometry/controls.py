"""The controls that the views of the two-weight problem share."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from gui.language import tr
from gui.numbers import subscript
from gui.spec.context import Context
from gui.spec.controls import Check, Choice, Control, Heading, Number, Slider
from gui.spec.scene import Edit
from gui.spec.view import Unsuitable
from gui.tabs.geometry.settings import BEHIND, TwoWeights, chosen_features, leaders, problem_of
from gui.tabs.shared.models import mix_slider

MOST_LISTED = 200


def penalty_controls(context: Context[TwoWeights]) -> list[Control]:
    try:
        problem = problem_of(context)
    except Unsuitable:
        return []  # the board says why, and the loss can still be changed
    settings, extent = context.settings, problem.extent
    solution = problem.solve(settings.shape)
    sizes = [extent**2, float(settings.shape.value(np.array([extent, 0])))]
    lam = problem.loss.typical_lam
    lams = [1.0] if settings.loss == "ellipse" else [lam, lam / extent]
    return [
        Heading(tr("Penalty")),
        Slider(
            "lam",
            "λ",
            tr("The strength of the penalty. The bound c follows from it."),
            value=solution.lam,
            change=lambda lam: {"lam": lam, "bound": None},
            kept={"lam": problem.lam, "bound": settings.bound},
            span=_decades(min(lams) / 100, max(lams) * 30),
            log=True,
        ),
        Slider(
            "bound",
            tr("Bound c"),
            tr("The most that the penalty may be. λ follows from it."),
            value=solution.bound,
            span=_decades(min(sizes) / 30, max(sizes) / 2),
            log=True,
        ),
        mix_slider(snaps=[(0, tr("ridge")), (1, tr("lasso"))])
        if settings.net
        else Slider(
            "p",
            tr("Exponent p"),
            tr("The power of each weight in the penalty: 2 is ridge and 1 is the lasso."),
            log=True,
            snaps=[(0.5, "½"), (1, "1"), (2, "2")],
        ),
    ]


def _decades(low: float, high: float) -> tuple[float, float]:
    low, high = np.clip([low, high], 1e-60, 1e60)  # the range of the settings
    return 10.0 ** math.floor(math.log10(low)), 10.0 ** math.ceil(math.log10(high))


def loss_controls(context: Context[TwoWeights]) -> list[Control]:
    source = Choice(
        "loss",
        tr("Loss from"),
        tr("An ellipse to shape freely, or the squared error on the current data."),
        [
            ("ellipse", tr("Free ellipse")),
            ("features", tr("Two features")),
            ("line", tr("Line fit")),
        ],
        change=lambda loss: {"loss": loss, "lam": None, "bound": None},
    )
    if context.settings.loss == "ellipse":
        tip = tr("The correlation of the two features. At ±1 they are the same feature.")
        return [Heading(tr("Loss")), source, Slider("correlation", tr("Correlation"), tip)]

    chosen = chosen_features(context)
    options = feature_options(context, chosen)
    keys = ("first", "second")
    weights = ["w₁"] if context.settings.loss == "line" else ["w₁", "w₂"]
    held = dict(zip(keys, chosen, strict=False))

    def choosing(key: str) -> Callable[[int], Edit]:
        return lambda j: {**held, key: j}

    tip = tr("The feature that this weight multiplies.")
    features = [
        Choice(
            key,
            tr("Feature for {weight}", weight=weight),
            tip,
            options,
            value=j,
            change=choosing(key),
        )
        for key, weight, j in zip(keys, weights, chosen, strict=False)
    ]
    return [Heading(tr("Loss")), source, *features]


def feature_options(context: Context[Any], chosen: Sequence[int]) -> list[tuple[int, str]]:
    """Every feature or, where there are too many, the leading and the chosen ones."""
    names = context.split.names
    listed = range(len(names)) if len(names) <= MOST_LISTED else (*leaders(context), *chosen)
    return [(j, names[j]) for j in dict.fromkeys(listed)]


def net_control() -> Control:
    return Check("net", tr("Elastic net"), tr("Mix the lasso's penalty with ridge's."))


def trail_control() -> Control:
    return Check("trail", tr("Trail over all λ"), tr("Show where the solution goes as λ grows."))


def ellipse_controls(settings: TwoWeights) -> list[Control]:
    """The rest of the free ellipse, for under More."""
    if settings.loss != "ellipse":
        return []

    def coordinate(j: int) -> Control:
        def moved(w: float) -> Edit:
            needed = 1.15 * max(w, -w / BEHIND)
            return {f"center.{j}": w, "extent": max(settings.extent, needed)}

        label = tr("Optimum {weight}", weight="w" + subscript(j + 1))
        return Number(f"center.{j}", label, tr("Where the loss alone is lowest."), change=moved)

    return [
        Slider(
            "stretch",
            tr("Stretch"),
            tr("How many times wider than tall the contours are."),
            log=True,
            snaps=[(1, "1")],
        ),
        coordinate(0),
        coordinate(1),
        Number("extent", tr("Axes up to"), tr("The largest weight in view.")),
    ]
