"""FOBOS with Nesterov's acceleration (Beck and Teboulle, 2009)."""

from core.arrays import Floats
from core.messages import Message
from core.optimizers.method import ArithmeticLine, Method, ProximalState
from core.optimizers.problem import Batch


class Fista(ProximalState, frozen=True):
    """A FOBOS step from w + v; then v ← (k - 1)/(k + 2) times the move just made"""

    v: Floats

    @property
    def probe(self) -> Floats:
        return self.w + self.v

    def step(self, batch: Batch, eta: float, k: int) -> "Fista":
        ahead = self.probe
        g = batch.loss_gradient(ahead)
        half = ahead - eta * g
        w = batch.problem.shrink(half, eta)
        return Fista(w, g, half, v=(k - 1) / (k + 2) * (w - self.w))


FISTA = Method(
    "fista",
    Message("FISTA"),
    Fista,
    formula=(
        r"\mathbf{u} = \mathbf{w} + \mathbf{v},\ \ "
        r"\mathbf{w} \leftarrow \mathrm{shrink}_{j \geq 1}"
        r"(\mathbf{u} - \eta\,\mathbf{g}(\mathbf{u})),\ \ "
        r"\mathbf{v} \leftarrow \frac{k-1}{k+2}\Delta\mathbf{w}"
    ),
    arithmetic=(
        ArithmeticLine(
            Message("Descend"),
            "{probe} − {eta} *g* = {half}",
            lambda probe, eta, g: probe - eta * g,
        ),
    ),
    code="""
        u = w + v
        old, w = w, shrink(u - eta * loss_gradient(u, rows), eta)
        v = (k - 1) / (k + 2) * (w - old)
    """,
    memory=("v",),
    suits=lambda penalty: True,
    any_batch=False,  # acceleration would pile up a batch's noise without bound
    edge=4 / 3,
)
