"""Forward-backward splitting (Duchi and Singer, 2009), also called the proximal gradient method."""

from core.messages import Message
from core.models import NO_PENALTY
from core.optimizers.method import ArithmeticLine, Method, ProximalState
from core.optimizers.problem import Batch


class Fobos(ProximalState, frozen=True):
    """w½ = w - η g, with g the gradient of the loss alone; then w ← shrink(w½, ηλ/N)"""

    def step(self, batch: Batch, eta: float, k: int) -> "Fobos":
        g = batch.loss_gradient(self.w)
        half = self.w - eta * g
        return Fobos(batch.problem.shrink(half, eta), g, half)


FOBOS = Method(
    "fobos",
    Message("FOBOS"),
    Fobos,
    formula=(
        r"\mathbf{w} \leftarrow \mathrm{shrink}_{j \geq 1}"
        r"(\mathbf{w} - \eta\,\mathbf{g},\ \eta\lambda/N)"
    ),
    arithmetic=(
        ArithmeticLine(
            Message("Descend"),
            "{old_w} − {eta} *g* = {half}",
            lambda old_w, eta, g: old_w - eta * g,
        ),
    ),
    code="w = shrink(w - eta * loss_gradient(w, rows), eta)",
    suits=lambda penalty: penalty != NO_PENALTY,
)
