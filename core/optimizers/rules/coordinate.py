"""Coordinate descent, the method of scikit-learn's lasso and of glmnet. It has no step size.

Along one weight the squared error is a parabola, so a step can go straight to the lowest point.
For the logistic loss it goes to the lowest point of a parabola that lies above the loss.

A solver that keeps its residuals up to date reads only one column of the data in a step, so a
sweep through all the weights costs as much as one step of GD. That is how a race counts it.
"""

import numpy as np

from core.arrays import Floats
from core.messages import Message
from core.optimizers.method import ArithmeticLine, Method, ProximalState, weight_in_turn
from core.optimizers.problem import Batch


class Coordinate(ProximalState, frozen=True):
    """wⱼ ← shrink(wⱼ - gⱼ/hⱼ, λ/(N hⱼ)), where gⱼ is the loss's slope along wⱼ and hⱼ its bend"""

    h: Floats

    def step(self, batch: Batch, eta: float, k: int) -> "Coordinate":
        problem = batch.problem
        j = weight_in_turn(k, problem.design.weights)
        moves = np.arange(problem.design.weights) == j
        g, h = batch.loss_gradient(self.w) * moves, problem.design.bends
        half = self.w - g / h
        return Coordinate(np.where(moves, problem.shrink(half, 1 / h[j]), self.w), g, half, h)


COORDINATE = Method(
    "coordinate",
    Message("Coordinate descent"),
    Coordinate,
    formula=(
        r"w_j \leftarrow \mathrm{shrink}_{j \geq 1}(w_j - g_j/h_j,\ \lambda/(N h_j)),"
        r"\ \ \ j = 0, 1, \ldots"
    ),
    arithmetic=(
        ArithmeticLine(
            Message("Descend"), "{old_w} − g/h = {half}", lambda old_w, g, h: old_w - g / h
        ),
    ),
    unpenalised_formula=r"w_j \leftarrow w_j - g_j/h_j,\ \ \ j = 0, 1, \ldots",
    code="""
        j = (k - 1) % len(w)
        x = X @ (np.arange(len(w)) == j)  # column j
        h = bend * (x @ x) / N or 1.0
        w[j] = shrink(w - loss_gradient(w, rows) / h, 1 / h)[j]
    """,
    suits=lambda penalty: True,
    any_batch=False,
    default_step=None,
    one_weight=True,
)
