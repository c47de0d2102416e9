"""The solvers behind Lasso Lab. They need no Qt, so they also work from a notebook."""

from typing import TYPE_CHECKING

from core.geometry import penalized_minimum
from core.messages import InputError
from core.optimizers import optimize
from core.selection import best_subset
from core.solvers import cross_validate, fit, regularization_path

if TYPE_CHECKING:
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


def __getattr__(name: str) -> object:
    """The table reader is loaded when it is first wanted, so that the window starts without it."""
    if name != "read_table":
        raise AttributeError(f"module 'core' has no attribute {name!r}")
    from core.tables import read_table

    return read_table
