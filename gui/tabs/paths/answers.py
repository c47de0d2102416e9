"""The answers to the exercises on the paths, from the data and the split in hand."""

import numpy as np

from core.regression.study import MODELS
from gui.language import tr
from gui.numbers import fixed, number
from gui.tabs.paths.shared import PathsContext, model_name, study_of
from gui.tabs.paths.track import track_of


def paths_differ(context: PathsContext) -> str:
    ridge, lasso = (track_of(context, model) for model in MODELS)
    first = float(study_of(context).lasso.corner_lams[0])
    at = max(first / lasso.unit * ridge.unit, ridge.sweep.path.lowest)
    return "\n".join(
        [
            tr(
                "The lasso's weights reach exactly 0, the last at {name} = {value}; there ridge "
                "still has {count:,} non-zero.",
                name=lasso.symbol,
                value=number(first / lasso.unit),
                count=np.count_nonzero(ridge.sweep.path.at(at).weights),
            ),
            tr(
                "The pull of λw² is 2λw, which fades near 0. The pull of λ|w| stays λ, so it holds "
                "at 0 any weight that the loss pulls less hard."
            ),
            tr(
                "Weights shrink because a larger λ makes large weights cost more than a worse fit: "
                "ridge's training MSE rises from {low} to {high}.",
                low=number(ridge.sweep.train[0]),
                high=number(ridge.sweep.train[-1]),
            ),
        ]
    )


def why_grow(context: PathsContext) -> str:
    names, lines = context.split.names, []
    for model in MODELS:
        track = track_of(context, model)
        lines += [
            tr(
                "{model}: {feature} goes from {before} to {after} as {name} goes from {low} to "
                "{high}. Its correlation with {partner} is {r}.",
                model=model_name(model),
                feature=names[growth.feature],
                before=number(growth.before),
                after=number(growth.after),
                name=track.symbol,
                low=number(growth.low / track.unit, 2),
                high=number(growth.high / track.unit, 2),
                partner=names[growth.partner],
                r=fixed(growth.correlation, 2),
            )
            for growth in track.sweep.growths[:1]
        ]
    reason = tr(
        "The penalty limits the weights' total size, not each one. When a correlated partner's "
        "weight is cut, a feature takes over part of its work."
    )
    return "\n".join([reason, *(lines or [tr("No weight grows much as λ grows.")])])
