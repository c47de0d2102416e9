import numpy as np
import pytest

from core.data.shipped import Reviews
from core.data.split import split
from gui.spec.cards import Notice
from tests.gui.lab import scene_of
from tests.gui.tabs.reading import columns_of

VIEW = "dataset.words"
TEXT, VECTOR, COST, KEPT = range(4)


@pytest.fixture(scope="module")
def reviews():
    return split(Reviews().load(), 0.25, 0, standardise=False)


def test_the_kept_words_are_the_lassos_optimum(solved, reviews):
    cards = solved(scene_of(VIEW, Reviews(), lam=40, list_all=True)).board.cards
    kept = columns_of(cards[KEPT])
    columns = list(map(reviews.names.index, kept["word"]))
    residuals = reviews.y - reviews.X[:, columns] @ kept["weight"]
    pull = 2 * reviews.X.T @ (residuals - residuals.mean())
    np.testing.assert_allclose(pull[columns], 40 * np.sign(kept["weight"]))
    assert np.abs(np.delete(pull, columns)).max() < 40
    X = reviews.dataset.X
    costs = [12_000, len(columns), X.nnz / 4871, X[:, columns].nnz / 4871]
    np.testing.assert_allclose(cards[COST].body.marks[0].values, costs)


def test_a_review_and_a_typed_sentence_become_vectors(lab, reviews):
    lab.show(VIEW, Reviews(), row=7)
    lab.press("Next")
    ones = np.array(columns_of(lab.cards[VECTOR])["j"]) - 1
    assert list(ones) == list(reviews.dataset.X[[7]].indices)

    lab.type("sentence", "GREAT, great tea <b>but</b> zzyzx")
    vector, kept = columns_of(lab.cards[VECTOR]), columns_of(lab.cards[KEPT])
    assert vector["word"] == ["but", "great", "tea"]
    assert "not in the dictionary: 1" in lab.cards[VECTOR].subtitle
    lit = lab.cards[TEXT].body.paragraphs[0]
    assert [span.text for span in lit if span.fill] == ["GREAT", "great", "tea", "but"]
    columns = list(map(reviews.names.index, kept["word"]))
    intercept = np.mean(reviews.y - reviews.X[:, columns] @ kept["weight"])
    assert lab.cards[TEXT].subtitle == f"predicted {intercept + sum(vector['weight']):.3f}"

    lab.slide("lam", 1.0)
    assert isinstance(lab.cards[KEPT].body, Notice)
    assert lab.cards[TEXT].subtitle == f"predicted {reviews.y.mean():.3f}"


def test_a_lesson_may_ask_for_any_row_and_any_lambda(solved):
    cards = solved(scene_of(VIEW, Reviews(), row=999_999, lam=0)).board.cards
    assert cards[TEXT].title.endswith("row 4,871")
    assert cards[KEPT].subtitle.startswith("300 of 12,000")
