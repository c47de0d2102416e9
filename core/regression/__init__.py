"""Least squares, ridge and the lasso: single fits, whole paths and cross-validation."""

from core.regression.penalties import PENALTIES, Model, Penalty, penalty_named
from core.regression.results import Fit, Knot, LassoPath, Path, RidgePath
from core.regression.solve import fit, fitting, regularization_path, tracing_path
from core.regression.validation import CrossValidation, cross_validate, cross_validating

__all__ = [
    "PENALTIES",
    "CrossValidation",
    "Fit",
    "Knot",
    "LassoPath",
    "Model",
    "Path",
    "Penalty",
    "RidgePath",
    "cross_validate",
    "cross_validating",
    "fit",
    "fitting",
    "penalty_named",
    "regularization_path",
    "tracing_path",
]
