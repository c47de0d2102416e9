"""Adam (Kingma and Ba, 2015): momentum, with a step for each weight as in AdaGrad."""

import numpy as np

from core.arrays import Floats
from core.messages import Message
from core.optimizers.method import ArithmeticLine, Method, State, distance_step
from core.optimizers.problem import Batch

BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-8


class Adam(State, frozen=True):
    """m and s are running means of g and g²; w ← w - η m̂ / (√ŝ + ε), weight by weight"""

    m: Floats
    s: Floats
    d: Floats

    def step(self, batch: Batch, eta: float, k: int) -> "Adam":
        g = batch.gradient(self.w)
        m = BETA_1 * self.m + (1 - BETA_1) * g
        s = BETA_2 * self.s + (1 - BETA_2) * g * g
        d = direction(m, s, k)
        return Adam(self.w - eta * d, g, m, s, d)


def direction(m: Floats, s: Floats, k: int) -> Floats:
    """Both means start at zero, so early on they are too small by just these factors."""
    m_hat, s_hat = m / (1 - BETA_1**k), s / (1 - BETA_2**k)
    return m_hat / (np.sqrt(s_hat) + EPSILON)


ADAM = Method(
    "adam",
    Message("Adam"),
    Adam,
    formula=(
        r"\mathbf{w} \leftarrow \mathbf{w} - \eta\,\hat{\mathbf{m}}"
        r"/(\sqrt{\hat{\mathbf{s}}} + 10^{-8})"
    ),
    arithmetic=(
        ArithmeticLine(
            Message("Mean"),
            "*m* = 0.9 {old_m} + 0.1 *g* = {m}",
            lambda old_m, g: BETA_1 * old_m + (1 - BETA_1) * g,
        ),
        ArithmeticLine(
            Message("Squares"),
            "*s* = 0.999 {old_s} + 0.001 *g*² = {s}",
            lambda old_s, g: BETA_2 * old_s + (1 - BETA_2) * g * g,
        ),
        ArithmeticLine(
            Message("Direction"),
            "*d* = [*m*/(1 − 0.9^{k})] / (√[*s*/(1 − 0.999^{k})] + 10⁻⁸) = {d}",
            direction,
        ),
        ArithmeticLine(
            Message("Update"), "{old_w} − {eta} *d* = {w}", lambda old_w, eta, d: old_w - eta * d
        ),
    ),
    code="""
        g = gradient(w, rows)
        m = 0.9 * m + 0.1 * g
        s = 0.999 * s + 0.001 * g**2
        w = w - eta * (m / (1 - 0.9**k)) / (np.sqrt(s / (1 - 0.999**k)) + 1e-8)
    """,
    memory=("m", "s"),
    default_step=lambda problem, L, batch: distance_step(problem) / 5,
    edge=30.0,  # it never blows up, but by now its first steps overshoot wildly
    adaptive=True,
)
