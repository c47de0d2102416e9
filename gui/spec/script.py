"""What a view computes, as a short program in numpy and scikit-learn."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.arrays import Ints
from core.data.split import Split


@dataclass(frozen=True, eq=False)
class Script:
    """`code` prints its results as `print("test =", …)`, under the names of the view's readings.

    It has numpy as `np`, and with a `split` also X, y, X_test, y_test and NAMES, scaled as in the
    view. Its own imports go first in it. Only numbers may be formatted into it: a text that
    a user could have written, or a long list, is one of the `constants`.
    """

    code: str
    split: Split | None = None
    folds: Ints | None = None  # each training row's, which the code gets as `folds`
    constants: Mapping[str, object] = field(default_factory=dict)  # by their names in capitals
