"""Criteria that choose among subsets from the training rows alone, with no folds.

With N rows and M features, least squares fits M + 1 weights and leaves the residual sum of
squares RSS. A further feature never raises the RSS, so the other criteria charge for each weight.

Each criterion puts subsets in the same order as some adjusted MSE does. The searches minimise
that, since it is positive and in the target's units like any other error, and `value` turns it
into the number that the textbooks print.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from core.arrays import Floats
from core.messages import InputError, Message


@dataclass(frozen=True)
class Criterion(ABC):
    rows: int  # N
    features: int  # of the full model, which has every candidate
    rank: int  # how many of those are linearly independent, once centred
    full_rss: float
    total: float  # TSS, the RSS of the mean alone

    name: ClassVar[str]  # in lesson files, and in calls to `core`
    title: ClassVar[Message]
    formula: ClassVar[str]  # LaTeX
    maximised: ClassVar[bool] = False

    @abstractmethod
    def adjusted(self, mse: Floats, size: int) -> Floats:
        """The training MSE of subsets of this size, raised by the charge for their weights."""

    @abstractmethod
    def value(self, adjusted: Floats) -> Floats:
        """The criterion itself."""

    @property
    def largest_size(self) -> int:
        """One more feature would fit any target exactly, and leave no residuals to judge by."""
        return self.rows - 2

    def check(self) -> None:
        """Refuse data on which the criterion has no meaning."""
        exact = self.full_rss <= 1e-20 * self.total and self.rank <= self.largest_size
        if exact or not self.total:
            raise InputError(
                "The target is fitted exactly, so there is no noise for {criterion} to measure. "
                "Choose by the RSS or by validation.",
                criterion=self.title,
            )


class ResidualSum(Criterion):
    """RSS. It is fair only among subsets of one size."""

    name = "rss"
    title = Message("RSS")
    formula = r"\mathrm{RSS} = \sum_n (y_n - t_n)^2"

    def adjusted(self, mse: Floats, size: int) -> Floats:
        return mse

    def value(self, adjusted: Floats) -> Floats:
        return self.rows * adjusted

    @property
    def largest_size(self) -> int:
        return self.features

    def check(self) -> None:
        """Any data has an RSS."""


class MallowsCp(Criterion):
    """Cp = RSS/σ̂² + 2(M + 1) - N, where σ̂² is the full model's estimate of the noise."""

    name = "cp"
    title = Message("Cp")
    formula = r"C_p = \mathrm{RSS} / \hat{\sigma}^2 + 2(M + 1) - N"

    @property
    def noise_variance(self) -> float:
        return self.full_rss / (self.rows - self.rank - 1)

    def adjusted(self, mse: Floats, size: int) -> Floats:
        return mse + 2 * (size + 1) * self.noise_variance / self.rows

    def value(self, adjusted: Floats) -> Floats:
        return self.rows * (adjusted / self.noise_variance - 1)

    def check(self) -> None:
        super().check()
        if self.rank > self.largest_size:
            raise InputError(
                "Cp takes the noise variance σ̂² from the model with all {features:,} features, "
                "which fits these {rows:,} rows exactly. Use fewer features, or another criterion.",
                features=self.features,
                rows=self.rows,
            )


class Akaike(Criterion):
    """AIC = N log(RSS/N) + 2(M + 1)"""

    name = "aic"
    title = Message("AIC")
    formula = r"\mathrm{AIC} = N \log(\mathrm{RSS}/N) + 2(M + 1)"

    @property
    def charge(self) -> float:
        """What each weight adds."""
        return 2.0

    def adjusted(self, mse: Floats, size: int) -> Floats:
        return np.asarray(mse * np.exp(self.charge * (size + 1) / self.rows))

    def value(self, adjusted: Floats) -> Floats:
        # Below this an MSE is rounding, which would give every exact fit a logarithm of its own.
        return np.asarray(self.rows * np.log(np.maximum(adjusted, 1e-20 * self.total / self.rows)))


class Bayesian(Akaike):
    """BIC = N log(RSS/N) + (M + 1) log N"""

    name = "bic"
    title = Message("BIC")
    formula = r"\mathrm{BIC} = N \log(\mathrm{RSS}/N) + (M + 1) \log N"

    @property
    def charge(self) -> float:
        return float(np.log(self.rows))


class AdjustedR2(Criterion):
    """1 - (RSS / (N - M - 1)) / (TSS / (N - 1)). Higher is better."""

    name = "adjusted-r2"
    title = Message("Adjusted R²")
    formula = r"\bar{R}^2 = 1 - \mathrm{RSS}\,(N - 1) \, / \, (\mathrm{TSS}\,(N - M - 1))"
    maximised = True

    def adjusted(self, mse: Floats, size: int) -> Floats:
        return mse * (self.rows / (self.rows - size - 1))

    def value(self, adjusted: Floats) -> Floats:
        return 1 - adjusted * ((self.rows - 1) / self.total)


CRITERIA: dict[str, type[Criterion]] = {
    kind.name: kind for kind in (ResidualSum, MallowsCp, Akaike, Bayesian, AdjustedR2)
}


def criterion_named(name: str) -> type[Criterion]:
    if name not in CRITERIA:
        names = ", ".join(f'"{it}"' for it in CRITERIA)
        raise InputError("The criterion must be one of {names}.", names=names)
    return CRITERIA[name]
