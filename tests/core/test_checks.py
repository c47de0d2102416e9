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


def test_a_target_may_be_a_column():
    model = core.fit(X, y[:, None], "ridge", 1)
    assert model.mse(X, y[:, None]) == pytest.approx(np.mean((model.predict(X) - y) ** 2))
    assert model.mse(X, y) == core.fit(X, y, "ridge", 1).mse(X, y)


@pytest.mark.parametrize(
    ("rows", "target", "cause"),
    [
        (X, y[:1], "3 rows but y has 1"),
        (X, X, "one value per row"),
        (X, ["a", "b", "c"], "only numbers"),
        (X[:, :1], y, "has 2 features"),
        (np.c_[X, X], y, "has 2 features"),
    ],
)
def test_an_error_is_measured_only_on_rows_that_match(rows, target, cause):
    with pytest.raises(core.InputError, match=cause):
        core.fit(X, y).mse(rows, target)
    with pytest.raises(core.InputError, match=cause):
        core.regularization_path(X, y, "lasso").error_at(rows, target, [1])
