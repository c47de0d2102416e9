"""Degrees of freedom: how many freely fitted weights a penalised model is worth.

    df = Σᵢ hᵢ / (hᵢ + λc)

The hᵢ are the eigenvalues of the loss's Hessian over the weights in use, and c is the penalty's
curvature. For ridge that is Σ d²/(d² + λ) over the singular values d of X. The lasso has c = 0, so
it counts its non-zero weights. For the logistic loss it is the usual quadratic approximation.
A free intercept is not counted.
"""

from functools import partial

import numpy as np

from core.arrays import Floats, Ints, is_sparse
from core.background import in_background
from core.linalg.svd import svd
from core.models import Fit, Penalty
from core.solvers.paths import Path
from core.studies.regularization.study import Study
from core.work import Progress, Work


class Freedom:
    """It remembers the eigenvalues, which for the squared error depend only on what is in use."""

    def __init__(self, study: Study, model: Penalty) -> None:
        self._study, self._model = study, model
        self._known: dict[bytes, Floats] = {}

    def of(self, fit: Fit, lam: float) -> float:
        options, model = self._study.options, self._model
        used = np.flatnonzero(fit.weights) if model.corner else np.arange(len(fit.weights))
        ones = options.penalise_intercept and bool(model.is_smooth or fit.intercept)
        if not model.curvature or not (len(used) or ones):
            return float(len(used) + ones)
        key = used.tobytes() + bytes(ones)
        if options.loss.classifies or key not in self._known:
            self._known[key] = self._eigenvalues(fit, used, ones)
        return float((self._known[key] / (self._known[key] + lam * model.curvature)).sum())

    def along(self, path: Path, lams: Floats) -> Work[Floats]:
        found: list[float] = []
        for lam in lams.tolist():
            at = partial(self.of, path.at(lam), lam)
            found.append((yield from in_background(self._study.X, at, len(found) / len(lams))))
            yield Progress(len(found) / len(lams))
        yield np.array(found)

    def _eigenvalues(self, fit: Fit, used: Ints, ones: bool) -> Floats:
        X = self._study.X
        bends = fit.loss.bend(fit.scores(X))
        X = X[:, used].toarray() if is_sparse(X) else X[:, used]
        if ones:
            X = np.column_stack([X, np.ones(len(X))])
        elif not self._study.options.penalise_intercept:
            X = X - np.average(X, axis=0, weights=bends)
        return np.asarray(svd(X * np.sqrt(bends)[:, None])[1] ** 2)


def has_freedom(study: Study) -> bool:
    """Whether the data is small enough for a decomposition at every λ."""
    rows, features = study.X.shape
    return bool(rows * features * min(rows, features) <= 2e8)
