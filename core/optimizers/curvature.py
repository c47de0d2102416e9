"""How sharply the smooth part of E/N bends: at least μ and at most L, in every direction.

They are the extreme eigenvalues of its Hessian, H = (2/N)(XᵀX + λ_ridge P), where P is the
identity with a 0 for the intercept.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.optimizers.problem import Problem
from core.work import Progress, Work

_LANCZOS_STEPS = 120


@dataclass(frozen=True, eq=False)
class Curvature:
    mu: float
    L: float
    flat: Floats  # a direction of length 1 that bends by μ, or as little as could be found
    steep: Floats  # the direction that bends by L
    exact: bool  # if not, μ is only known to be at least this

    @property
    def condition(self) -> float:
        return self.L / self.mu if self.mu else np.inf


def measuring_curvature(problem: Problem) -> Work[Curvature]:
    if problem.design.is_factored:
        yield _from_factor(problem)
    else:
        yield from _by_lanczos(problem)


def _from_factor(problem: Problem) -> Curvature:
    """From the singular values of a square root of H, which keep twice the digits of H's own."""
    design = problem.design
    P = np.diag(np.arange(design.weights) > 0)
    root = np.vstack([design.R / np.sqrt(design.rows), np.sqrt(problem.ridge_strength) * P])
    _, values, directions = np.linalg.svd(root, full_matrices=False)
    L, steep = 2 * float(values[0]) ** 2, directions[0]

    # With columns of length 1, a feature in tiny units is not mistaken for a flat direction.
    lengths = np.linalg.norm(root, axis=0)
    lengths[lengths == 0] = 1
    _, values, directions = np.linalg.svd(root / lengths, full_matrices=False)
    if values[-1] <= values[0] * max(root.shape) * np.finfo(float).eps:
        flat = directions[-1] / lengths
        return Curvature(_guaranteed_mu(problem), L, flat / np.linalg.norm(flat), steep, True)
    _, inverses, directions = np.linalg.svd(directions / lengths / values[:, None])
    return Curvature(2 / float(inverses[0]) ** 2, L, directions[0], steep, True)


def _by_lanczos(problem: Problem) -> Work[Curvature]:
    """The eigenvalues of H within the span of v, Hv, H²v, …, without ever forming H."""
    design = problem.design
    v = np.random.RandomState(0).standard_normal(design.weights)
    basis = np.zeros((_LANCZOS_STEPS, design.weights))
    small = np.zeros((_LANCZOS_STEPS, _LANCZOS_STEPS))
    for k in range(1, _LANCZOS_STEPS + 1):
        basis[k - 1] = q = v / np.linalg.norm(v)
        v = 2 / design.rows * (design.X @ q) @ design.X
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
    yield Curvature(_guaranteed_mu(problem), float(values[-1]) + doubt, flat, steep, known_flat)


def _guaranteed_mu(problem: Problem) -> float:
    """The curvature that ridge gives even if every row is the mean row m: a 2 x 2 eigenvalue."""
    s = problem.ridge_strength
    if not s:
        return 0.0
    m = problem.design.means[1:]
    trace = 1 + float(m @ m) + s
    return float(4 * s / (trace + np.sqrt(max(trace**2 - 4 * s, 0))))
