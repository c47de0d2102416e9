"""The solvers behind Lasso Lab. They need no Qt, so they also work from a notebook."""

from core.geometry import penalized_minimum
from core.messages import InputError
from core.optimizers import optimize
from core.selection import best_subset
from core.solvers import cross_validate, fit, regularization_path
from core.tables import read_table

__all__ = [
    "InputError",
    "best_subset",
    "cross_validate",
    "fit",
    "optimize",
    "penalized_minimum",
    "read_table",
    "regularization_path",
]
