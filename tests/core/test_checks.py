import numpy as np
import pytest

import core

X, y = np.array([[1.0, 2], [3, 5], [4, 4]]), np.array([1.0, 0, 2])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((X * 1e-200, y), "X holds values too large or too small"),
        ((X, y * 1e150), "y holds values too large or too small"),
        ((X, [1, np.nan, 2]), "y holds a missing or infinite value"),
        ((X, y[:2]), "3 rows but y has 2"),
        (([[1, 2], [3]], [1, 2]), "rows of equal length"),
        ((X, y, "ridge", "1"), "λ must be a finite number"),
        ((X, y, "lasso", -1), "0 or more"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    with pytest.raises(core.InputError, match=cause):
        core.fit(*arguments)
