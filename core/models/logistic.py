"""Logistic regression, for a target t that is 0 or 1.

The score z = w₀ + wᵀx gives the probability p = σ(z) = 1 / (1 + e⁻ᶻ) that t is 1. A row costs
minus the log of the probability of its own class, so

    E(w) = Σₙ (log(1 + exp zₙ) - tₙzₙ) + λ penalty(w)

No formula gives the minimum. The loss has the gradient Xᵀ(p - t), and bends by at most XᵀX/4.
If a plane separates the classes, longer weights always cost less, and only λ > 0 holds them.
"""

import math

import numpy as np

from core.arrays import Floats
from core.checks import checked_classes
from core.messages import InputError, Message
from core.models.fit import Fit
from core.models.loss import Loss
from core.models.penalty import Penalty


def logistic(X: Floats, t: Floats, penalty: Penalty, lam: float, steps: int = 10_000) -> Fit:
    """Proximal gradient descent: step down the loss, then let the penalty shrink the weights."""
    x_mean = X.mean(axis=0)
    X = X - x_mean
    eta = 4 / max(np.linalg.eigvalsh(X.T @ X)[-1], len(t))  # 1 over the most that the loss bends
    w, w0 = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        p = sigmoid(w0 + X @ w)
        w = penalty.proximal(w - eta * X.T @ (p - t), eta * lam)
        w0 -= eta * (p - t).sum()
    return Fit(w, intercept=w0 - w @ x_mean, loss=LOGISTIC)


def sigmoid(z: Floats) -> Floats:
    """σ(z). Past e⁷⁰⁰ a float would overflow."""
    return np.asarray(1 / (1 + np.exp(np.minimum(-z, 700))))


class SeparableClasses(InputError):
    """The logistic loss has no minimum on this data without a penalty."""

    def __init__(self) -> None:
        super().__init__(
            "A boundary separates the two classes, except for any rows that lie on it, so the "
            "weights grow without end. Use a penalty with λ above 0."
        )


class Logistic(Loss):
    """log(1 + eᶻ) - tz

    That is log(1 + eᶻ) for t = 0 and log(1 + e⁻ᶻ) for t = 1, which keeps the digits of a tiny loss.
    """

    name = "logistic"
    title = Message("Logistic loss")
    error_title = Message("log loss")
    formula = r"(\log(1 + e^{\mathbf{w}^T\mathbf{x}_n}) - t_n\mathbf{w}^T\mathbf{x}_n)"
    gradient_formula = r"(\sigma(\mathbf{w}^T\mathbf{x}_n) - t_n)\,\mathbf{x}_n"
    curvature = 0.25
    classifies = True

    def value(self, z: Floats, t: Floats) -> Floats:
        return np.asarray(np.maximum((1 - 2 * t) * z, 0) + np.log1p(np.exp(-np.abs(z))))

    def slope(self, z: Floats, t: Floats) -> Floats:
        sign = 1 - 2 * t
        return sign * sigmoid(sign * z)  # σ(z) - t

    def bend(self, z: Floats) -> Floats:
        p = sigmoid(-np.abs(z))
        return p * (1 - p)

    def prediction(self, z: Floats) -> Floats:
        return sigmoid(z)

    def best_constant(self, t: Floats) -> float:
        if t.min() == t.max():
            raise InputError(
                "Every row to fit is of class {only:g}. The logistic loss needs both classes.",
                only=t[0],
            )
        return math.log(t.sum() / (1 - t).sum())

    def checked(self, t: Floats) -> Floats:
        return checked_classes(t)


LOGISTIC = Logistic()
