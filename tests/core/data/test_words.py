import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from core.data.shipped import Reviews
from core.data.words import WORD, bag_of_words


def test_the_reviews_are_scikit_learns_bag_less_some_words_that_occur_once():
    data = Reviews().load()
    peer = CountVectorizer(binary=True, token_pattern=WORD.pattern)
    X = peer.fit_transform(data.texts)
    kept = [peer.vocabulary_[word] for word in data.feature_names]
    assert len(kept) == 12_000 and kept == sorted(kept)
    assert (X[:, kept] != data.X).nnz == 0
    assert np.delete(np.ravel(X.sum(axis=0)), kept).max() == 1


def test_a_small_dictionary_keeps_the_commonest_words_and_then_the_earliest():
    X, words = bag_of_words(["zoo cat cat", "ant dog", "dog"], most=2)
    assert words == ("dog", "zoo")
    assert X.toarray().tolist() == [[0, 1], [1, 0], [1, 0]]


def test_texts_without_words_give_empty_rows():
    X, words = bag_of_words(["", "1 2 3"])
    assert X.shape == (2, 0) and not words
