"""What the chapters on geometry and on priors claim, against arithmetic done here."""

import numpy as np
import pytest
from scipy import stats

from core.data.generated import Line
from tests.gui.tabs.geometry.reading import area, read_page
from tests.gui.tabs.reading import mark

W = np.arange(-6000, 6001) / 1000
PLANE = np.stack(np.meshgrid(*[np.arange(-50, 421) / 100] * 2), axis=-1).reshape(-1, 2)


def loss_on(settings, w):
    d = w - settings.center
    return d[..., 0] ** 2 + 2 * settings.correlation * d[..., 0] * d[..., 1] + d[..., 1] ** 2


def searched(page, click, p):
    """The best point of a grid, for the penalty or the bound of this slide."""
    settings = page.slide(click).scene.settings
    loss, penalty = loss_on(settings, PLANE), (np.abs(PLANE) ** p).sum(axis=1)
    if settings.bound:
        return PLANE[np.where(penalty <= settings.bound + 1e-9, loss, np.inf).argmin()]
    return PLANE[(loss + settings.lam * penalty).argmin()]


def right(page):
    """The words of the right option."""
    question = page.question
    values = read_page(page, question.after if question.read_after is None else question.read_after)
    return question.options[question.right_option(values)].text.en


def is_met(page, click=0, **edit):
    return all(it.holds(read_page(page, click, **edit)) for it in page.question.conditions)


def test_the_map(page):
    data, found = Line().load(), read_page(page("A map of the loss"), 2)
    assert found["optimum"] == pytest.approx(np.polyfit(data.X[:, 0], data.y, 1)[::-1])
    assert found["rss"] == pytest.approx(found["lowest_rss"], rel=0.02)
    assert (data.X > 0).mean() > 0.75
    assert not is_met(page("A map of the loss")) and is_met(page("A map of the loss"), 2)


def test_norms_and_convexity(page):
    found = read_page(page("Norms: the length of a weight vector"))
    assert [found[f"{it}_norm"] for it in ("l1", "l2", "max")] == pytest.approx([1.7, 1.3, 1.2])
    convex = page("Convex penalties")
    assert [read_page(convex, it)["longest_on_chord"] for it in (1, 2)] == pytest.approx([1, 2])
    assert [round(np.linalg.norm([-0.5, 0.5], p), 2) for p in (2, 1, 0.5)] == [0.71, 1, 2]
    assert right(convex) == "For p ≥ 1"


def test_one_weight(page):
    ridge, lasso = page("Ridge in one weight"), page("The lasso in one weight")
    assert read_page(ridge)["ridge"] == W[((W - 3) ** 2 + 2 * W**2).argmin()] == 1
    assert read_page(ridge, 2)["ridge"] == pytest.approx(3 / 9)
    for click, z in (1, 0.6), (2, 2.5):
        assert read_page(lasso, click)["lasso"] == W[((W - z) ** 2 + 2 * np.abs(W)).argmin()]
    assert right(lasso) == "0"


def test_the_goal_of_soft_thresholding(page):
    goal = page("Soft thresholding")
    assert [is_met(goal, lam=lam) for lam in (2, 4.9, 5, 8)] == [False, False, True, False]
    assert is_met(goal, 1) and not is_met(goal, z=0)


def test_the_two_small_cases(page):
    assert read_page(page("Ridge in two weights"), 1)["ridge_solution"] == (1, 2)
    small = page("A small weight and a large one")
    assert read_page(small)["lasso_solution"] == (0, 3.8)
    assert read_page(small)["ridge_solution"] == pytest.approx((0.1 / 1.4, 4 / 1.4))
    assert (
        read_page(small, lam=0.21)["lasso_first"] == 0 < read_page(small, lam=0.19)["lasso_first"]
    )


def test_ridge_lets_a_correlated_weight_grow(page):
    it = page("Ridge with correlated features")
    before, after = searched(it, 0, 2), searched(it, 1, 2)
    assert read_page(it, 1)["ridge_solution"] == pytest.approx(after, abs=0.01)
    assert after[0] > before[0] and after @ after < before @ before and right(it) == "It grows"


def test_the_crease_catches_the_minimum(page):
    it = page("The penalty bends the contours")
    free, caught, sliding = (searched(it, click, 1) for click in (1, 2, 3))
    assert free[0] > 0 == caught[0] == sliding[0] and 0 < sliding[1] < caught[1]
    assert read_page(it, 2)["lasso_first"] == 0 < read_page(it, 2, lam=1.55)["lasso_first"]
    assert right(it) == "It stays at 0, while w₂ shrinks"
    surface = page("The objective as a surface")
    assert read_page(surface, 1)["solution"] == pytest.approx(caught, abs=0.01)
    assert all(read_page(surface, 2)["solution"])


def test_a_looser_bound_is_a_weaker_penalty(page):
    it, data = page("A penalty as a constraint"), Line().load()
    X = np.c_[np.ones(20), data.X]
    found = [read_page(it, click) for click in range(3)]
    for each in found:
        ridge = np.linalg.solve(X.T @ X + each["ridge_lam"] * np.eye(2), X.T @ data.y)
        assert each["ridge_solution"] == pytest.approx(ridge)
    assert found[0]["ridge_lam"] > found[1]["ridge_lam"] > found[2]["ridge_lam"] == 0
    assert right(it) == "It falls, and reaches 0"


@pytest.mark.parametrize("click", [1, 2])
def test_the_gradients_balance_and_their_ratio_is_lambda(page, click):
    it = page("The Lagrange multiplier")
    found, settings = read_page(it, click), it.slide(click).scene.settings
    w, nudges = np.array(found["ridge_solution"]), 1e-6 * np.eye(2)
    downhill = (loss_on(settings, w - nudges) - loss_on(settings, w + nudges)) / 2e-6
    assert downhill == pytest.approx(found["ridge_lam"] * 2 * w)
    assert abs(np.linalg.det([downhill, settings.center - w])) > 0.1  # not towards the star
    assert right(it) == "Straight out of the ball"


def test_the_corner_and_the_side(page):
    it = page("The lasso's diamond")
    assert read_page(it)["lasso_solution"] == (0, 1.3) == tuple(searched(it, 0, 1))
    assert all(read_page(it, 3)["ridge_solution"])
    assert read_page(it, 4)["lasso_solution"] == pytest.approx(searched(it, 4, 1))
    assert searched(it, 4, 1).all()


def test_the_bands(page, solved):
    it, name = page("Zeros are no accident"), "★ here gives w₁ = 0"
    ridge, lasso = solved(it.scene).board.cards
    wider = solved(it.scenes[2]).board.cards[1]
    assert area(mark(ridge, name)) < 1e-9 < area(mark(lasso, name)) < area(mark(wider, name))
    assert not is_met(it) and is_met(it, 1) and not is_met(it, lam=100)
    assert searched(it, 1, 1)[1] == 0 < searched(it, 1, 1)[0]


def test_the_jump(page):
    it = page("Below p = 1")
    before, after = searched(it, 1, 0.5), searched(it, 2, 0.5)
    assert before[0] > 1 and after[0] == 0 and right(it) == "It jumps to 0"
    w1 = np.array([read_page(it, lam=lam)["lasso_first"] for lam in np.linspace(1.85, 2, 16)])
    assert w1[-1] == 0 and w1[w1 > 0].min() > 1


def test_the_gaussian_prior(page):
    posterior = stats.norm.pdf(W) * stats.norm.pdf(2, W)
    assert read_page(page("A Gaussian prior gives ridge"))["gaussian_mode"] == W[posterior.argmax()]
    it = page("What λ means")
    assert [read_page(it, click)["ridge_lam"] for click in range(3)] == [1, 4, 1 / 16]
    assert right(it) == "It becomes four times as large"


def test_the_laplace_prior(page):
    posterior = stats.laplace.pdf(W, scale=0.5) * stats.norm.pdf(1.6, W)
    mode, mean = page("A Laplace prior gives the lasso"), page("The posterior's mode and mean")
    assert W[posterior.argmax()] == 0 and right(mode) == "Exactly at 0"
    assert read_page(mode, 2)["laplace_mode"] == 3.5 - 1 / 0.5
    assert read_page(mean)["laplace_mean"] == pytest.approx(np.average(W, weights=posterior), 1e-4)
    assert posterior[W > 0].sum() > posterior[W < 0].sum()
    assert right(mean) == "It is more likely to be positive"
    goal = page("A penalty is the logarithm of a prior")
    assert not is_met(goal) and is_met(goal, scale=2 / 8) and is_met(goal, 1)
