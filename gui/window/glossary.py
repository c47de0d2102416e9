"""The glossary and the table of symbols."""

import unicodedata
from functools import cache

import msgspec
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QListWidget, QScrollArea, QVBoxLayout, QWidget

from assets import ROOT
from gui.language import tr
from gui.lessons.bilingual import Bilingual
from gui.spec.markup import Words, plain
from gui.theme import Theme
from gui.widgets.basics import describe, fill, label, row
from gui.widgets.dialogs import Dialog
from gui.widgets.markup_view import MarkupView

_GREEK = {"λ": "lambda", "η": "\\eta", "μ": "\\mu", "σ": "sigma"}


class Term(msgspec.Struct, frozen=True):
    key: str  # what notes link to
    term: Bilingual
    meaning: Bilingual


@cache
def terms() -> list[Term]:
    return msgspec.json.decode((ROOT / "glossary.json").read_bytes(), type=list[Term])


def matching(wanted: str) -> list[Term]:
    """In either language: first those with it in their name, and then in their meaning."""
    wanted = unicodedata.normalize("NFKC", wanted).strip().casefold()

    def holds(text: Bilingual) -> bool:
        words = f"{text.en} {text.ja} {plain(text.en, {})} {plain(text.ja, {})}".casefold()
        return wanted in words or _GREEK.get(wanted, wanted) in words

    named = [it for it in terms() if holds(it.term)]
    return named + [it for it in terms() if it not in named and holds(it.meaning)]


class Glossary(Dialog):
    def __init__(self, parent: QWidget, theme: Theme, key: str = "symbols") -> None:
        super().__init__(parent, tr("Glossary and symbols"))
        self.search, self.list = QLineEdit(placeholderText=tr("Find a term")), QListWidget()
        self.title, self.meaning = label(role="title", wrap=True), MarkupView(15)
        self.meaning.theme = theme
        self._found: list[Term] = []
        describe(
            self.search,
            tr("Find a term"),
            tr("Part of a term or of its meaning, in either language."),
        )
        describe(self.list, tr("Terms"), tr("Choose a term to read its meaning."))
        page = QScrollArea(widgetResizable=True)
        page.setWidget(entry := QWidget())
        fill(QVBoxLayout(entry), self.title, self.meaning, None, margin=10)
        left, body = QVBoxLayout(), QHBoxLayout()
        fill(left, self.search, self.list)
        body.addLayout(left, 2)
        body.addWidget(page, 4)
        fill(self.column, body, row(None, self.button(tr("Close"), self.accept)), margin=16)
        self.resize(parent.size().boundedTo(QSize(900, 620) * theme.zoom) * 0.95)
        self.search.textChanged.connect(self._filter)
        self.list.currentRowChanged.connect(self._show_row)
        self.meaning.term_wanted.connect(self.show_term)
        self.show_term(key)

    def show_term(self, key: str) -> None:
        """A key that the glossary lacks is searched for instead."""
        keys = [it.key for it in terms()]
        self.search.setText("" if key in keys else key)
        self._filter()
        if key in keys:
            self.list.setCurrentRow(keys.index(key))

    def _filter(self) -> None:
        self._found = matching(self.search.text())
        self.list.clear()
        self.list.addItems([str(it.term) for it in self._found])
        self.list.setCurrentRow(0)
        self._show_row(self.list.currentRow())

    def _show_row(self, index: int) -> None:
        found = self._found[index] if 0 <= index < len(self._found) else None
        self.title.setText(str(found.term) if found else tr("No term matches."))
        self.meaning.show_words([Words(str(found.meaning))] if found else [])
