"""Step against the gradient. These four methods differ only in the gradient that they are given."""

from dataclasses import replace

from core.messages import Message
from core.optimizers.method import ArithmeticLine, Method, State, safe_step
from core.optimizers.problem import Batch, Problem


class Descent(State, frozen=True):
    """w ← w - η g"""

    def step(self, batch: Batch, eta: float, k: int) -> "Descent":
        g = batch.gradient(self.w)
        return Descent(self.w - eta * g, g)


def _subgradient_step(problem: Problem, L: float, batch: int | None) -> float:
    """Also keep the chatter round zero, which costs about η (λ/N)² a weight, small."""
    design = problem.design
    chatter = (
        4
        * (problem.strength * problem.penalty.corner) ** 2
        * (design.weights - 1)
        / (float(design.t.var()) or 1.0)
    )
    return 1 / max(1 / safe_step(problem, L, batch), chatter)


GD = Method(
    "gd",
    Message("GD"),
    Descent,
    formula=r"\mathbf{w} \leftarrow \mathbf{w} - \eta\,\mathbf{g}",
    arithmetic=(
        ArithmeticLine(
            Message("Update"), "{old_w} − {eta} *g* = {w}", lambda old_w, eta, g: old_w - eta * g
        ),
    ),
    code="w = w - eta * gradient(w, rows)",
    any_batch=False,
)
SGD = replace(GD, name="sgd", title=Message("SGD"), batch=1, any_batch=True)
MINIBATCH = replace(SGD, name="minibatch", title=Message("Mini-batch"), batch=32)
SUBGRADIENT = replace(
    GD,
    name="subgradient",
    title=Message("Subgradient"),
    suits=lambda penalty: not penalty.is_smooth,
    any_batch=True,
    default_step=_subgradient_step,
)
