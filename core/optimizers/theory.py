"""What μ and L promise: parabolas that bound the objective, and bounds on the gap after k steps.

R is the distance from the start to the optimum. The bounds are for a constant η on all the rows:
of GD where E is smooth, and of FOBOS where the penalty has a corner.
"""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.messages import Message
from core.optimizers.landscape import Landscape
from core.work import Progress, Work

_SLACK = 1 + 1e-12  # so that η = 1/L counts as η ≤ 1/L


@dataclass(frozen=True)
class Bound:
    key: str  # its name in lessons
    title: Message
    formula: str
    fails: Message | None  # why it promises nothing here

    def at(self, k: Ints) -> Floats:
        raise NotImplementedError

    def steps_for(self, gap: float) -> float:
        """The fewest steps after which the bound is at most `gap`."""
        raise NotImplementedError


@dataclass(frozen=True)
class Sublinear(Bound):
    """gap ≤ size / (k + delay)"""

    size: float
    delay: float

    def at(self, k: Ints) -> Floats:
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.where(k + self.delay > 0, self.size / (k + self.delay), np.inf)

    def steps_for(self, gap: float) -> float:
        return max(float(np.ceil(self.size / gap - self.delay)), 0.0 if self.delay else 1.0)


@dataclass(frozen=True)
class Linear(Bound):
    """gap ≤ (1 - rate)ᵏ · first"""

    first: float
    rate: float

    def at(self, k: Ints) -> Floats:
        return np.asarray(self.first * np.exp(k * self._log_factor))

    def steps_for(self, gap: float) -> float:
        if self.first <= gap:
            return 0.0
        return float(np.ceil(math.log(gap / self.first) / self._log_factor))

    @property
    def _log_factor(self) -> float:
        return math.log1p(-min(self.rate, 1 - 1e-15))


def bounds(landscape: Landscape, start: Floats, eta: float) -> tuple[Bound, ...]:
    curvature = landscape.curvature
    L, R2 = curvature.L, landscape.distance_to(start) ** 2
    first = landscape.gap_at(start)

    too_long = Message("needs η ≤ 1/L") if eta * L > _SLACK else None
    too_short = Message("needs η ≥ 1/(8L)") if 8 * eta * L * _SLACK < 1 else None
    too_flat = None if curvature.mu else Message("needs μ > 0")
    linear = Linear(
        "linear",
        Message("Linear rate"),
        "(1 − ημ)ᵏ Δ₀",
        too_flat or too_long,
        first,
        eta * curvature.mu,
    )
    if not landscape.problem.is_smooth:  # Beck and Teboulle, 2009
        return Sublinear(
            "sublinear", Message("O(1/k)"), "R²/(2ηk)", too_long, R2 / (2 * eta), 0.0
        ), linear
    return (
        Sublinear(
            "sublinear", Message("O(1/k)"), "2LR²/(k + 4)", too_long or too_short, 2 * L * R2, 4.0
        ),
        # Drori and Teboulle, 2014
        Sublinear(
            "tight",
            Message("Tight O(1/k)"),
            "LR²/(4kηL + 2)",
            too_long,
            R2 / (4 * eta),
            1 / (2 * eta * L),
        ),
        linear,
    )


def steps_to_reach(gaps: Floats, gap: float) -> int | None:
    reached = gaps <= gap
    return int(reached.argmax()) if reached.any() else None


@dataclass(frozen=True, eq=False)
class Slice:
    """The gap along a line through the optimum, and what touches it at one point."""

    s: Floats  # the distance from the optimum
    loss: Floats
    point: tuple[float, float]
    tangent: Floats
    mu_parabola: Floats | None  # absent unless strongly convex
    L_parabola: Floats | None  # absent unless smooth
    bend: float  # the second derivative at the point, away from any corner


def slicing(landscape: Landscape, angle: float, reach: float, at: float) -> Work[Slice]:
    """`angle` turns the line from the flattest direction (0°) to the steepest (90°)."""
    problem, curvature, optimum = landscape.problem, landscape.curvature, landscape.optimum
    turn = math.radians(angle)
    u = math.cos(turn) * _upright(curvature.flat) + math.sin(turn) * _upright(curvature.steep)
    u /= np.linalg.norm(u)

    rows, N = problem.all_rows, problem.design.rows
    scores, change = rows.scores(optimum), rows.scores(u)
    s, gaps = np.linspace(-reach, reach, 161), []
    pieces = np.array_split(np.append(s, at), min(1 + (len(scores) + len(u)) // 2000, len(s)))
    for i, piece in enumerate(pieces):
        loss = problem.loss.value(scores + piece[:, None] * change, rows.t).sum(axis=1) / N
        penalty = problem.penalty.value(optimum[1:] + piece[:, None] * u[1:])
        gaps += (loss + problem.strength * penalty - landscape.minimum).tolist()
        yield Progress(i / len(pieces))
    height, slope = gaps.pop(), rows.gradient(optimum + at * u) @ u
    bend = problem.loss.bend(scores + at * change) @ change**2 / N
    tangent, square = height + slope * (s - at), (s - at) ** 2 / 2
    yield Slice(
        s=s,
        loss=np.array(gaps),
        point=(at, height),
        tangent=tangent,
        mu_parabola=tangent + curvature.mu * square if curvature.mu else None,
        L_parabola=tangent + curvature.L * square if problem.is_smooth else None,
        bend=float(bend + 2 * problem.ridge_strength * u[1:] @ u[1:]),
    )


def _upright(direction: Floats) -> Floats:
    """An eigenvector's sign is arbitrary; fix it, or the picture would flip as λ moves."""
    return np.asarray(direction * np.sign(direction[np.abs(direction).argmax()]))
