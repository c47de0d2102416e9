"""The glossary and the manual."""

import re

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtTest import QTest

from assets import ROOT
from gui.spec.markup import problems
from gui.window.glossary import Glossary, matching, terms
from gui.window.manual import DOCS, Manual


def test_every_meaning_is_well_formed_and_every_link_leads_to_a_term():
    texts = [text for it in terms() for text in (it.meaning.en, it.meaning.ja)]
    assert [problem for text in texts for problem in problems(text, ())] == []
    texts += [file.read_text("utf-8") for file in (ROOT / "course").iterdir()]
    assert set(re.findall(r"\]\(#([\w.-]+)\)", " ".join(texts))) <= {it.key for it in terms()}


@pytest.mark.parametrize(
    ("wanted", "key"),
    [("learning RATE", "step-size"), ("学習率", "step-size"), ("Ｌ１", "lasso"), ("η", "symbols")],
)
def test_a_search_finds_the_term_first(wanted, key):
    assert matching(wanted)[0].key == key


def test_the_glossary_opens_from_the_menu_and_from_a_link(lab):
    lab.menu("Glossary and symbols")
    dialog = lab.dialog(Glossary)
    assert "learning rate" in dialog.meaning.accessibleName()
    QTest.keyClicks(dialog.search, "l2")
    assert dialog.title.text() == "Ridge (L2 regularization)"
    dialog.accept()
    lab.window.caption_bar.words.term_wanted.emit("epoch")
    assert lab.dialog(Glossary).title.text() == "Epoch"


def test_the_manual_opens_and_follows_only_its_own_links(lab):
    lab.menu("Manual")
    pages = lab.dialog(Manual).pages
    pages.anchorClicked.emit(QUrl("tabs/race.md"))
    pages.anchorClicked.emit(QUrl("https://example.org/page.md"))
    assert "Your own optimizer" in pages.toPlainText()


def test_the_manual_lists_every_page():
    listed = set(re.findall(r"\]\((.+?)\)", (DOCS / "README.md").read_text("utf-8")))
    assert listed | {"README.md"} == {it.relative_to(DOCS).as_posix() for it in DOCS.rglob("*.md")}
