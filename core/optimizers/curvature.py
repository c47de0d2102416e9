"""How sharply the smooth part of E/N bends: at least μ and at most L, in every direction.

For the squared error they are the extreme eigenvalues of its Hessian, H = (c XᵀX + 2 λ_ridge P)/N,
where c = 2 and P is the identity with a 0 for the intercept. The logistic loss bends by at most
this H with c = 1/4, which gives L. Far out it flattens, and no penalty holds w₀, so its μ is 0.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.optimizers.problem import Problem
from core.work import Progress, Work

_LANCZOS_STEPS = 120


@dataclass(frozen=True, eq=False)
class Curvature:
    least: float  # the smallest eigenvalue of H
    L: float
    flat: Floats  # a direction of length 1 that H bends least, as far as could be found
    steep: Floats  # the direction that bends by L
    exact: bool  # if not, `least` is only a lower bound
    flattens: bool  # whether the loss bends ever less far from the optimum

    @property
    def mu(self) -> float:
        return 0.0 if self.flattens else self.least

    @property
    def condition(self) -> float:
        return self.L / self.mu if self.mu else np.inf

    @property
    def is_hopeless(self) -> bool:
        """Whether the problem is so ill-conditioned that no run gets far."""
        return self.exact and 0 < self.least < 1e-8 * self.L


def measuring_curvature(problem: Problem) -> Work[Curvature]:
    if problem.design.is_factored:
        yield _from_factor(problem)
    else:
        yield from _by_lanczos(problem)


def _from_factor(problem: Problem) -> Curvature:
    """From the singular values of a square root of H, which keep twice the digits of H's own."""
    design = problem.design
    P = np.diag(np.arange(design.weights) > 0)
    scale, flattens = np.sqrt(design.loss.curvature / 2 / design.rows), not design.is_quadratic
    root = np.vstack([scale * design.R, np.sqrt(problem.ridge_strength) * P])
    _, values, directions = np.linalg.svd(root, full_matrices=False)
    L, steep = 2 * float(values[0]) ** 2, directions[0]

    # With columns of length 1, a feature in tiny units is not mistaken for a flat direction.
    lengths = np.linalg.norm(root, axis=0)
    lengths[lengths == 0] = 1
    _, values, directions = np.linalg.svd(root / lengths, full_matrices=False)
    if values[-1] <= values[0] * max(root.shape) * np.finfo(float).eps:
        flat = directions[-1] / lengths
        return Curvature(
            _guaranteed_mu(problem), L, flat / np.linalg.norm(flat), steep, True, flattens
        )
    _, inverses, directions = np.linalg.svd(directions / lengths / values[:, None])
    return Curvature(2 / float(inverses[0]) ** 2, L, directions[0], steep, True, flattens)


def _by_lanczos(problem: Problem) -> Work[Curvature]:
    """The eigenvalues of H within the span of v, Hv, H²v, …, without ever forming H."""
    design = problem.design
    v = np.random.RandomState(0).standard_normal(design.weights)
    basis = np.zeros((_LANCZOS_STEPS, design.weights))
    small = np.zeros((_LANCZOS_STEPS, _LANCZOS_STEPS))
    for k in range(1, _LANCZOS_STEPS + 1):
        basis[k - 1] = q = v / np.linalg.norm(v)
        v = design.loss.curvature / design.rows * (design.X @ q) @ design.X
        v[1:] += 2 * problem.ridge_strength * q[1:]
        small[k - 1, :k] = basis[:k] @ v
        for _ in range(2):  # once is not enough, in floating point
            v -= (basis[:k] @ v) @ basis[:k]
        values, vectors = np.linalg.eigh(small[:k, :k])
        doubt = float(np.linalg.norm(v) * abs(vectors[-1, -1]))
        if doubt <= 1e-9 * values[-1]:
            break
        yield Progress(k / _LANCZOS_STEPS)
    flat, steep = vectors[:, [0, -1]].T @ basis[:k]
    known_flat = design.weights > design.rows and not problem.ridge_strength
    L, flattens = float(values[-1]) + doubt, not design.is_quadratic
    yield Curvature(_guaranteed_mu(problem), L, flat, steep, known_flat, flattens)


def _guaranteed_mu(problem: Problem) -> float:
    """The curvature that ridge gives even if every row is the mean row m: a 2 x 2 eigenvalue."""
    s = problem.ridge_strength
    if not s or not problem.design.is_quadratic:
        return 0.0
    m = problem.design.means[1:]
    trace = 1 + float(m @ m) + s
    return float(4 * s / (trace + np.sqrt(max(trace**2 - 4 * s, 0))))
