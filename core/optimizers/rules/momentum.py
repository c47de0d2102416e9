"""The heavy ball (Polyak, 1964): it gathers speed along a valley, and overshoots at the end."""

from core.arrays import Floats
from core.messages import Message
from core.optimizers.method import ArithmeticLine, Method, State, safe_step
from core.optimizers.problem import Batch

BETA = 0.9


class Momentum(State, frozen=True):
    """v ← β v + g, then w ← w - η v"""

    v: Floats

    def step(self, batch: Batch, eta: float, k: int) -> "Momentum":
        g = batch.gradient(self.w)
        v = BETA * self.v + g
        return Momentum(self.w - eta * v, g, v)


MOMENTUM = Method(
    "momentum",
    Message("Momentum"),
    Momentum,
    formula=(
        r"\mathbf{v} \leftarrow 0.9\,\mathbf{v} + \mathbf{g},\ \ "
        r"\mathbf{w} \leftarrow \mathbf{w} - \eta\,\mathbf{v}"
    ),
    arithmetic=(
        ArithmeticLine(
            Message("Velocity"), "*v* = 0.9 {old_v} + *g* = {v}", lambda old_v, g: BETA * old_v + g
        ),
        ArithmeticLine(
            Message("Update"), "{old_w} − {eta} *v* = {w}", lambda old_w, eta, v: old_w - eta * v
        ),
    ),
    code="""
        v = 0.9 * v + gradient(w, rows)
        w = w - eta * v
    """,
    memory=("v",),
    # Speed builds up to ten times the gradient, so a quarter of GD's step is plenty.
    default_step=lambda problem, L, batch: safe_step(problem, L, batch, memory=2.5) / 4,
    edge=4 * 2 * (1 + BETA),
)
