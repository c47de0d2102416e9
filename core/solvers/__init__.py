"""The fast and careful ways to fit the models of `core.models`."""

from core.solvers.cross_validation import cross_validate, cross_validating
from core.solvers.fits import fit, fitting, regularization_path, tracing_path
from core.solvers.paths import Knot, LassoPath, Path, RidgePath

__all__ = [
    "Knot",
    "LassoPath",
    "Path",
    "RidgePath",
    "cross_validate",
    "cross_validating",
    "fit",
    "fitting",
    "regularization_path",
    "tracing_path",
]
