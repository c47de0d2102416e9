"""The built-in data sets speak Japanese, and a user's own table stays as it was typed."""

import pytest

from core.data.shipped import BreastCancer, Diabetes, StateCrime, Wine
from gui.spec.names import glossary
from tests.gui.awkward import source_of


@pytest.mark.parametrize("source", [Wine(), Diabetes(), StateCrime(), BreastCancer()])
def test_every_column_and_row_has_a_name_of_its_own(source):
    dataset, names = source.load(), glossary(source, "ja")
    assert set(names) == {*dataset.column_names, *(dataset.row_labels or ())}
    assert len(set(names.values())) == len(names)


def test_the_names_follow_the_language_unless_the_table_is_the_users(lab):
    lab.show("dataset.table", Wine())
    X = lab.screen.split.X
    lab.menu("日本語")
    assert lab.cards[3].body.x.label == "アルコール"
    assert lab.screen.split.X is X
    wine = Wine().load()
    lab.show("dataset.table", source_of(wine.X, wine.y, wine.feature_names))
    assert lab.cards[3].body.x.label == "alcohol"
