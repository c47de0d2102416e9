"""What the captions of the geometry chapter claim."""

import numpy as np
import pytest

from core.geometry import free_loss, solve_penalty
from tests.gui.tabs.geometry.reading import area, place
from tests.gui.tabs.reading import mark


@pytest.fixture
def on_page(solved, page):
    return lambda title, **edit: solved(page(title).scene.edited(edit)).board.cards


def test_caption_of_the_bent_contours(on_page):
    title = "The penalty bends the contours"
    ridge, lasso = on_page(title)
    assert all(place(ridge)) and place(lasso)[0] == 0 < place(lasso)[1]
    assert all(place(on_page(title, lam=1)[1]))


def test_caption_of_the_norms(on_page):
    title = "Measuring a weight vector"
    assert mark(on_page(title)[1], "‖w‖").values[1:] == pytest.approx([1.7, 1.3, 1.2])
    assert max(mark(on_page(title)[2], "chord").y) == pytest.approx(1)
    assert max(mark(on_page(title, p=0.5)[2], "chord").y) == pytest.approx(2)


def test_captions_of_the_two_small_cases(on_page):
    ridge, _ = on_page("Ridge pulls towards the origin")
    assert (place(ridge, "least squares"), place(ridge)) == ((2, 4), (1, 2))
    _, lasso = on_page("The lasso drops a small weight")
    assert (place(lasso, "least squares"), place(lasso)) == ((0.1, 4), (0, 3.8))
    _, lasso = on_page("The lasso drops a small weight", lam=0.1)
    assert place(lasso) == pytest.approx((0.05, 3.95))


def test_caption_of_the_surfaces(on_page):
    loss, penalty, total = on_page("A bowl plus a pyramid")
    assert total.note.startswith("lowest at (0, ")
    heights = [card.columns()["height"] for card in (loss, penalty, total)]
    assert heights[0] + heights[1] == pytest.approx(heights[2])
    assert not on_page("A bowl plus a pyramid", p=2)[2].note.startswith("lowest at (0, ")


def test_caption_of_the_corner(on_page):
    title = "Why corners give zeros"
    for center in (0.55, 2), (-0.3, 2.4), (0.9, 2.8):
        ridge, lasso = on_page(title, center=center)
        assert all(place(ridge)) and place(lasso) == (0, 1.3)
    assert place(on_page(title, center=(2, 2))[1]) == pytest.approx((0.65, 0.65))
    ridge, lasso = on_page(title, bound=None, lam=1.9)
    assert place(ridge) == pytest.approx((0.389, 0.715), abs=5e-4)
    assert place(lasso) == (0, pytest.approx(1.2975))


def test_caption_of_the_zero_regions(on_page):
    title = "Zeros are no accident"
    ridge, lasso = on_page(title)
    name = "★ here gives w₁ = 0"
    assert area(mark(ridge, name)) < 1e-9 < 10 < area(mark(lasso, name))
    assert place(lasso)[0] == 0
    assert place(on_page(title, center=(1, 2))[1])[0] > 0
    assert place(on_page(title, center=(1, 2), lam=3)[1])[0] == 0


def test_caption_of_the_line(on_page):
    _, lasso, lines = on_page("A budget for a line")
    assert place(lasso) == (0, 1)
    fitted = mark(lines, "Lasso, p = 1")
    assert fitted.y == pytest.approx(fitted.x)
    for card in on_page("A budget for a line", bound=4)[:2]:
        assert card.subtitle.endswith("λ = 0") and card.note.startswith("slack")


def test_caption_of_the_jump(on_page, page):
    title = "Below p = 1 the solution jumps"
    assert len(mark(on_page(title)[1], "local minimum").x) >= 2
    settings = page(title).scene.settings
    loss = free_loss(settings.center, settings.correlation, settings.stretch)
    w1 = np.array([solve_penalty(loss, lam, 0.5).weights[0] for lam in np.linspace(1.5, 2, 51)])
    assert w1[-1] == 0 and w1[w1 > 0].min() > 1
    disagreeing = on_page(title, bound=2)[1]
    assert disagreeing.note == "λ = 2.53 · no λ gives c = 2"
    assert place(disagreeing) != place(disagreeing, "the constraint's solution")


def test_caption_of_the_kinks(on_page):
    fan, shrinking, *_ = on_page("Slopes at a kink")
    lines = mark(fan, "supporting lines")
    tilts = lines.y[lines.x > 0] / lines.x[lines.x > 0]
    assert (tilts.min(), tilts.max()) == (-1, 1)
    assert "takes 0.8 to 0," in shrinking.subtitle
