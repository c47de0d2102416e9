import re

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from core.data.dataset import Dataset
from core.data.opened import hashing, opened
from core.data.shipped import Reviews
from core.data.split import split
from core.data.words import bag_of_words
from core.work import finish
from gui.spec.cards import Notice
from tests.gui.lab import scene_of
from tests.gui.tabs.reading import columns_of

VIEW = "dataset.words"
TEXT, VECTOR, COST, KEPT = range(4)
AS_NUMBERS = {"data.classify": False}


@pytest.fixture(scope="module")
def reviews():
    return split(Reviews().load(), 0.25, 0, standardise=False)


def test_the_kept_words_are_the_lassos_optimum(solved, reviews):
    cards = solved(scene_of(VIEW, Reviews(), **AS_NUMBERS, lam=40, list_all=True)).board.cards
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
    lab.show(VIEW, Reviews(), **AS_NUMBERS, row=7)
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
    cards = solved(scene_of(VIEW, Reviews(), **AS_NUMBERS, row=999_999, lam=0)).board.cards
    assert cards[TEXT].title.endswith("row 4,871")
    assert cards[KEPT].subtitle.startswith("300 of 12,000")


def test_the_reviews_are_classified_as_scikit_learn_does(solved, reviews):
    cards = solved(scene_of(VIEW, Reviews(), lam=20)).board.cards
    kept = columns_of(cards[KEPT])
    columns = list(map(reviews.names.index, kept["word"]))
    lasso = LogisticRegression(C=1 / 20, l1_ratio=1, solver="saga", tol=1e-8, max_iter=5000)
    lasso.fit(reviews.X[:, columns].toarray(), reviews.y)
    np.testing.assert_allclose(kept["weight"], lasso.coef_[0], atol=1e-4)
    p = lasso.predict_proba(reviews.X[:, columns])[:, 1]
    assert np.abs(np.delete(reviews.X.T @ (p - reviews.y), columns)).max() < 20
    p = lasso.predict_proba(reviews.X_test[:, columns])[:, 1]
    assert cards[COST].subtitle.endswith(f"lasso {log_loss(reviews.y_test, p):.3f}")
    assert cards[COST].note.endswith(f"lasso {np.mean((p > 0.5) == reviews.y_test):.1%}")


def test_the_sum_and_the_probability_hold_as_printed(solved):
    for row in range(1, 40):
        card = solved(scene_of(VIEW, Reviews(), row=row)).board.cards[TEXT]
        added, squashed = (
            "".join(getattr(it, "text", it) for it in line).replace("−", "-").replace("\xa0", "")
            for line in card.body.paragraphs[1:3]
        )
        *terms, z = map(float, re.findall(r"-?\d+\.\d+", added))
        minus_z, p = re.findall(r"-?\d+\.\d+", squashed)
        assert sum(terms) == pytest.approx(z, abs=5.01e-4) and float(minus_z) == -z
        assert f"{expit(z):.{len(p) - 2}f}" == p


@pytest.mark.parametrize("lam", [None, 0])
def test_a_few_separable_texts_rated_one_or_five_are_classified(solved, lam):
    texts = ("good tea", "bad tea", "good jam", "bad jam") * 3
    X, words = bag_of_words(texts)
    table = finish(hashing(Dataset(X, np.array([5.0, 1] * 6), words, "stars", texts=texts)))
    cards = solved(scene_of(VIEW, opened("notes.csv", table), row=1, lam=lam)).board.cards
    assert "class 1 is 5" in cards[TEXT].subtitle
    assert cards[COST].note.endswith("lasso 100.0%")
