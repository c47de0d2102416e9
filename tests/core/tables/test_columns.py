import numpy as np
import pytest

from core.data.words import bag_of_words
from core.tables import Role

NUMBERS = ["1,2", "2,7", "4,1", "9,3", "5,5", "3,8"]
PLAIN = [["a", "t"], [1, 2], [2, 7], [4, 1], [9, 3], [5, 5], [3, 8]]
TEXTS = [f"this one is {word} to eat" for word in ("good", "bad", "fine", "hard", "Good", "sad")]
JAPANESE = [f"この商品はとても良かったので{n}回も買いました。" for n in range(6)]


def beside(name, cells):
    rows = zip([name, *cells], ["a,t", *NUMBERS], strict=True)
    return "".join(f"{cell},{row}\n" for cell, row in rows)


@pytest.mark.parametrize(
    ("name", "cells", "said"),
    [
        ("who", "abcdef", "row labels"),
        ("plot", [f"{n}x{n + 2}" for n in range(6)], "row labels"),
        ("ID", "315246", "row labels"),
        ("PassengerId", "123456", "row labels"),
        ("学籍番号", "123456", "row labels"),
        ("", "012012", "row labels"),
        ("", [f"196{n}.25" for n in range(6)], "row labels"),
        ("when", [f"2024-01-0{n}" for n in range(1, 7)], "dates"),
        ("when", [f"{n}.10.2024" for n in range(1, 7)], "dates"),
        ("when", [f"{n} Jan 2024 10:30" for n in range(1, 7)], "dates"),
        ("いつ", [f"令和6年1月{n}日" for n in range(1, 7)], "dates"),
        ("いつ", [f"R6.1.{n}" for n in range(1, 7)], "dates"),
        ("いつ", [f"1月{n}日（月）" for n in range(1, 7)], "dates"),
        ("when", [f"Montag, {n}. April 2024" for n in range(1, 7)], "dates"),
        ("Unnamed: 0.1", "012345", "row labels"),
        ("sale date", [f"4529{n}" for n in range(6)], "dates"),
        ("日付", [f"2024010{n}" for n in range(1, 7)], "dates"),
        ("x", ["1", "", "NA", "", "", "2"], "mostly empty"),
        ("x", ["u", "NA", "NA", "NA", "NA", "v"], "mostly empty"),
        ("x", [""] * 6, "is empty"),
        ("x", ["ok"] * 6, "same in every row"),
        ("x", "aabbcd", "many different values"),
        ("x", TEXTS, "can be used as a bag of words"),
        ("x", JAPANESE, "needs spaces"),
    ],
)
def test_columns_that_are_left_out_are_reported(table, notes, name, cells, said):
    assert table(beside(name, cells)) == PLAIN
    assert said in notes(beside(name, cells))


@pytest.mark.parametrize("name", ["x", "acid", "day", "date"])
def test_a_counting_column_with_another_name_is_a_feature(table, name):
    assert table(beside(name, "123456"))[0] == [name, "a", "t"]


def test_labels_follow_the_rows_that_are_kept(reading):
    assert reading(beside("who", "abcdef").replace("4,1", "4,")).dataset.row_labels == (*"abdef",)


def test_the_target_is_the_last_column_of_numbers(table):
    assert table("a,t,who,id\n1,2,x,1\n2,7,y,2\n4,1,z,3\n")[0] == ["a", "t"]


def test_few_values_become_indicators(table):
    names, *rows = table(beside("fuel", ["gas", "oil", "None", "oil", "", "gas"]))
    assert names == ["fuel = (blank)", "fuel = None", "fuel = oil", "a", "t"]
    assert [row[:3].index(1) if any(row[:3]) else None for row in rows] == [None, 2, 1, 2, 0, None]


def test_spellings_of_one_value_are_one_value(table, notes):
    content = beside("fuel", ["gas", "Gas.", "café", "ｇａｓ", "cafe\u0301", " gas "])
    assert [row[0] for row in table(content)] == ["fuel = café", 0, 0, 1, 0, 1, 0]
    assert "Gas., ｇａｓ" in notes(content)


def test_roles_can_be_changed(table):
    content = beside("ID", ["10", "2", "3", "1", "5", "4"])
    assert table(content, roles={0: Role.NUMBER, 1: Role.UNUSED})[:2] == [["ID", "t"], [10, 2]]
    assert table(content, roles={0: Role.CATEGORY})[0][3:5] == ["ID = 5", "ID = 10"]


def test_a_target_of_two_values_is_0_and_1(reading):
    assert reading(beside("ok", "ynnyyn"), target=0).dataset.y.tolist() == [1, 0, 0, 1, 1, 0]
    assert "just two values" in str(reading(beside("ok", "ynmyyn"), target=0).problem)


def test_free_text_joins_the_other_features_as_words(reading):
    data = reading(beside("x", TEXTS), roles={0: Role.WORDS}).dataset
    bag, words = bag_of_words(TEXTS)
    assert data.feature_names == ("a", *words)
    assert np.array_equal(data.X.toarray(), np.c_[[1, 2, 4, 9, 5, 3], bag.toarray()])
    assert data.texts is None  # the text alone no longer gives the row


def test_numbers_beside_words_are_brought_to_their_scale(reading):
    prices = [1500, 3200, 800, 2100, 4000, 900]
    rows = (
        f"{text},{price},{n}" for n, (text, price) in enumerate(zip(TEXTS, prices, strict=True))
    )
    data = reading("\n".join(["x,price,t", *rows]), roles={0: Role.WORDS}).dataset
    assert data.feature_names[0] == "price ÷ 1,000"
    assert data.X.toarray()[:, 0].tolist() == [1.5, 3.2, 0.8, 2.1, 4, 0.9]


def test_free_text_alone_becomes_a_bag_unasked(reading):
    random = np.random.RandomState(0)
    vocabulary = ["".join(random.choice(list("abcdefgh"), 4)) for _ in range(3_000)]
    texts = [" ".join(random.choice(vocabulary, 30)) for _ in range(600)]
    content = "review,stars\n" + "".join(f"{text},{n % 5}\n" for n, text in enumerate(texts))
    data, (bag, words) = reading(content).dataset, bag_of_words(texts)
    assert (data.feature_names, data.texts) == (words, tuple(texts))
    assert (bag != data.X).nnz == 0


def test_accents_saved_apart_stay_in_their_words(reading):
    data = reading(beside("x", [*TEXTS[1:], "a cafe\u0301 to eat"]), roles={0: Role.WORDS}).dataset
    assert "café" in data.feature_names


def test_text_without_spaces_cannot_be_a_bag(reading):
    result = reading(beside("感想", JAPANESE), roles={0: Role.WORDS})
    assert "感想 has no spaces" in str(result.problem)
    assert result.columns  # so that the preview can offer another role
