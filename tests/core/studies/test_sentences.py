import numpy as np
import pytest

from core.data.words import bag_of_words
from core.models import Fit
from core.studies.sentences import multiplications, read_sentence

TEXTS = ["Good tea, GOOD price.", "Bad tea!", "Café 42 x"]


def test_a_sentence_reads_as_its_row_of_the_bag():
    X, words = bag_of_words(TEXTS)
    model = Fit(np.arange(1.0, len(words) + 1), 0.5)
    for text, row in zip(TEXTS, X.toarray(), strict=True):
        sentence = read_sentence(text, words)
        assert "".join(piece.text for piece in sentence.pieces) == text
        assert list(sentence.columns) == list(np.flatnonzero(row))
        assert sentence.prediction(model) == pytest.approx(model.predict(row))


def test_words_outside_the_dictionary_count_for_nothing():
    sentence = read_sentence("aa zz, お茶 tea", ("bad", "tea"))
    assert [piece.text for piece in sentence.pieces if piece.unknown] == ["aa", "zz", "お茶"]
    assert list(sentence.columns) == [1]


def test_skipping_zeros_costs_one_product_for_each_kept_word_in_a_text():
    X, words = bag_of_words(TEXTS)
    kept = np.array([words.index("good"), words.index("tea")])
    assert multiplications(X.mean(axis=0), kept) == pytest.approx((2, (2 + 1 + 0) / 3))
