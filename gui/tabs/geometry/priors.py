"""Priors: which belief about a weight gives ridge, and which the lasso?"""

from collections.abc import Callable
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, structs

from core.arrays import Floats
from core.geometry.priors import GaussianPrior, LaplacePrior, Prior, likelihood
from core.messages import Message
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Board, Card, Column, Plot, Row
from gui.spec.colors import LASSO_COLOR, RIDGE_COLOR, model_color
from gui.spec.context import Context
from gui.spec.controls import Control, Heading, Slider
from gui.spec.marks import Band, Dash, Label, Line, Mark, Pointer, Points, Rule, Side
from gui.spec.readings import Reading
from gui.spec.scene import Edit, Settings
from gui.spec.script import Script
from gui.spec.view import View
from gui.tabs.geometry.panels import keyed
from gui.tabs.geometry.scripts import PRIORS_SCRIPT
from gui.tabs.shared.phrases import joined
from gui.tabs.shared.shapes import CROSS_HAIRS

REACH = 4.5
WEIGHTS = np.arange(-225, 226) * REACH / 225  # with 0 among them, where the Laplace prior peaks

Width = Annotated[float, Meta(ge=0.1, le=4)]


class Priors(Settings, frozen=True):
    stand_ins = ("z",)

    z: Annotated[float, Meta(ge=-4, le=4)] = 1.6
    noise: Annotated[float, Meta(ge=0.2, le=2)] = 1.0
    tau: Width = 1.0
    scale: Width = 0.5

    @property
    def gaussian(self) -> Prior:
        return GaussianPrior(self.tau, self.noise)

    @property
    def laplace(self) -> Prior:
        return LaplacePrior(self.scale, self.noise)


def controls(context: Context[Priors]) -> list[Control]:
    return [
        Heading(tr("Likelihood")),
        Slider("z", tr("Estimate z"), tr("The weight that least squares would give.")),
        Slider("noise", tr("Noise σ"), tr("The standard deviation of the estimate."), log=True),
        Heading(tr("Priors")),
        Slider("tau", tr("Gaussian τ"), tr("The Gaussian prior's standard deviation."), log=True),
        Slider("scale", tr("Laplace b"), tr("The Laplace prior's mean distance from 0."), log=True),
    ]


def board(context: Context[Priors]) -> Board:
    settings = context.settings
    return Board(
        Row(
            Column(_gaussian(settings), _laplace(settings)),
            Column(_penalties(settings), _estimates(settings)),
            shares=(5, 4),
        ),
        r"p(w \mid z) \;\propto\; p(z \mid w)\; p(w)",
    )


def _gaussian(settings: Priors) -> Card:
    prior, z = settings.gaussian, settings.z
    meaning = tr("the mode is ridge's weight at λ = σ²/τ² = {lam}", lam=number(prior.lam))
    return Card(tr("Gaussian prior"), meaning, _densities(prior, z), key="gaussian")


def _laplace(settings: Priors) -> Card:
    prior, z = settings.laplace, settings.z
    meaning = tr("the mode is the lasso's weight at λ = 2σ²/b = {lam}", lam=number(prior.lam))
    return Card(tr("Laplace prior"), meaning, _densities(prior, z), key="laplace")


def _densities(prior: Prior, z: float) -> Plot:
    """Each curve is scaled to a peak of 1, so that the axis holds still."""
    color, mode, mean = model_color(prior.penalty), _mode(prior, z), _mean(prior, z)
    w = np.union1d(WEIGHTS, [mode])
    posterior, name = prior.posterior(w, z), tr("posterior")
    density, fit = prior.density(w), likelihood(w, z, prior.noise)
    side: Side = "right" if z >= 0 else "left"
    other: Side = "left" if z >= 0 else "right"

    def flank(text: str, heights: Floats, level: float, side: Side, **style: Any) -> Label:
        """A curve's name, where it falls through this level on that side of its peak."""
        at = np.flatnonzero(heights >= level)[-1 if side == "right" else 0]
        return Label(text, w[at], heights[at], side, **style)

    marks: list[Mark] = [
        *CROSS_HAIRS,
        *keyed(
            "prior",
            Line(w, density, 2.3, "dashed", color="green", name=tr("prior")),
        ),
        *keyed(
            "likelihood",
            Line(w, fit, 2.3, "dotted", name=tr("likelihood")),
            Points(z, 1, 15, "star", drag=_move_estimate),
            Label(f"z = {number(z)}", z, 1, side),
        ),
        *keyed(
            "posterior",
            Band(w, 0 * w, posterior, color=color, opacity=0.16),
            Line(w, posterior, 2.8, color=color, name=name),
        ),
        *keyed(
            "mode",
            Line([mode, mode], [0, 1], 1.5, color=color),
            Points(mode, 1, 12, color=color),
            Label(tr("mode {w}", w=number(mode)), mode, 1, "above", color=color),
        ),
        *keyed(
            "mean",
            Points(mean, -0.05, 12, "triangle", color=color),
            Label(tr("mean {w}", w=number(mean)), mean, -0.11, side, bold=False, color=color),
        ),
        flank(tr("prior"), density, 0.55, other, color="green", key="prior"),
        flank(tr("likelihood"), fit, 0.55, side, key="likelihood"),
        flank(name, posterior, 0.2, side, color=color, key="posterior"),
    ]
    up = Axis(tr("relative density"), (-0.22, 1.22), ticks=[(0, "0"), (1, "1")])
    return Plot(marks, Axis("w", (-REACH, REACH)), up)


def _penalties(settings: Priors) -> Card:
    def curve(prior: Prior, key: str, formula: str) -> Line:
        name, color = joined(tr(prior.penalty.title), formula), model_color(prior.penalty)
        dash: Dash = "dashed" if prior.penalty.is_smooth else "solid"
        return Line(
            WEIGHTS, prior.cost(WEIGHTS), 2.6, dash, color=color, name=name, legend=True, key=key
        )

    marks = [
        *CROSS_HAIRS,
        curve(settings.gaussian, "ridge", "λw²"),
        curve(settings.laplace, "lasso", "λ|w|"),
    ]
    plot = Plot(marks, Axis("w", (-REACH, REACH)), Axis(tr("penalty"), (-0.6, 10)))
    return Card(tr("Priors as penalties"), "−2σ² log(p(w) / p(0))", plot, key="penalties")


def _estimates(settings: Priors) -> Card:
    gaussian, laplace, z = settings.gaussian, settings.laplace, settings.z
    estimates = WEIGHTS[::5]
    bends = np.union1d(estimates, np.clip([-laplace.lam / 2, laplace.lam / 2], -REACH, REACH))

    def curve(x: Floats, y: Floats, name: str, **style: Any) -> Line:
        return Line(x, y, name=name, named_at="end", **style)

    marks = [
        *CROSS_HAIRS,
        Rule(x=z, drag=_move_estimate, key="z"),
        *keyed(
            "gaussian",
            curve(
                estimates,
                gaussian.mode(estimates),
                tr("Gaussian"),
                dash="dashed",
                color=RIDGE_COLOR,
            ),
            Points(z, _mode(gaussian, z), 10, "square", color=RIDGE_COLOR),
        ),
        *keyed(
            "mean",
            curve(
                estimates, laplace.mean(estimates), tr("Laplace mean"), dash="dotted", color="ink"
            ),
            Points(z, _mean(laplace, z), 11, "triangle"),
        ),
        *keyed(
            "mode",
            curve(bends, laplace.mode(bends), tr("Laplace mode"), width=2.6, color=LASSO_COLOR),
            Points(z, _mode(laplace, z), 10, color=LASSO_COLOR),
        ),
    ]
    meaning = tr("only the Laplace mode rests at 0")
    plot = Plot(marks, Axis(tr("estimate z"), (-REACH, REACH)), Axis("w", (-3.2, 3.2)))
    return Card(tr("Mode and mean"), meaning, plot, key="estimates")


def _move_estimate(to: Pointer) -> Edit:
    return {"z": round(to.x, 2)}


def _mode(prior: Prior, z: float) -> float:
    return float(prior.mode(np.array(z)))


def _mean(prior: Prior, z: float) -> float:
    return float(prior.mean(np.array(z)))


def _reading(title: Message, value: Callable[[Priors], float], *shown_by: str) -> Reading[Priors]:
    return Reading(title, lambda context: value(context.settings), shown_by=shown_by)


READINGS = {
    "z": _reading(Message("the estimate z"), lambda it: it.z),
    "noise": _reading(Message("the noise σ"), lambda it: it.noise),
    "tau": _reading(Message("the Gaussian prior's τ"), lambda it: it.tau),
    "scale": _reading(Message("the Laplace prior's b"), lambda it: it.scale),
    "ridge_lam": _reading(Message("the Gaussian prior's λ"), lambda it: it.gaussian.lam),
    "lasso_lam": _reading(Message("the Laplace prior's λ"), lambda it: it.laplace.lam),
    "gaussian_mode": _reading(
        Message("the posterior's mode under the Gaussian prior"),
        lambda it: _mode(it.gaussian, it.z),
        *("gaussian/posterior", "gaussian/mode", "gaussian/mean", "estimates/gaussian"),
    ),
    "laplace_mode": _reading(
        Message("the posterior's mode under the Laplace prior"),
        lambda it: _mode(it.laplace, it.z),
        *("laplace/posterior", "laplace/mode", "laplace/mean", "estimates/mode"),
    ),
    "laplace_mean": _reading(
        Message("the posterior's mean under the Laplace prior"),
        lambda it: _mean(it.laplace, it.z),
        *("laplace/mean", "estimates/mean"),
    ),
}


def script(context: Context[Priors]) -> Script:
    return Script(PRIORS_SCRIPT.format(**structs.asdict(context.settings)))


VIEW = View(
    "geometry.priors",
    Message("Priors"),
    Message("Which belief about a weight gives ridge, and which gives the lasso?"),
    Priors,
    controls,
    board,
    shows=lambda _: False,
    readings=READINGS,
    script=script,
)
