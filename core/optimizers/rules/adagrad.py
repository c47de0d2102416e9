"""AdaGrad (Duchi, Hazan and Singer, 2011): a weight that has seen large gradients steps less."""

import numpy as np

from core.arrays import Floats
from core.messages import Message
from core.optimizers.method import ArithmeticLine, Method, State, distance_step
from core.optimizers.problem import Batch

EPSILON = 1e-8


class AdaGrad(State, frozen=True):
    """s ← s + g², then w ← w - η g / (√s + ε), weight by weight"""

    s: Floats

    def step(self, batch: Batch, eta: float, k: int) -> "AdaGrad":
        g = batch.gradient(self.w)
        s = self.s + g * g
        return AdaGrad(self.w - eta * g / (np.sqrt(s) + EPSILON), g, s)


ADAGRAD = Method(
    "adagrad",
    Message("AdaGrad"),
    AdaGrad,
    formula=(
        r"\mathbf{s} \leftarrow \mathbf{s} + \mathbf{g}^2,\ \ "
        r"\mathbf{w} \leftarrow \mathbf{w} - \eta\,\mathbf{g}/(\sqrt{\mathbf{s}} + 10^{-8})"
    ),
    arithmetic=(
        ArithmeticLine(
            Message("Squares"), "*s* = {old_s} + *g*² = {s}", lambda old_s, g: old_s + g * g
        ),
        ArithmeticLine(
            Message("Update"),
            "{old_w} − {eta} *g*/(√*s* + 10⁻⁸) = {w}",
            lambda old_w, eta, g, s: old_w - eta * g / (np.sqrt(s) + EPSILON),
        ),
    ),
    code="""
        g = gradient(w, rows)
        s = s + g**2
        w = w - eta * g / (np.sqrt(s) + 1e-8)
    """,
    memory=("s",),
    default_step=lambda problem, L, batch: distance_step(problem),
    edge=30.0,  # it never blows up, but by now its first steps overshoot wildly
    adaptive=True,
)
