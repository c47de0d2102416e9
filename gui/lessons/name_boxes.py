"""The two boxes of a name that has an English and a Japanese form."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit, QWidget

from gui.language import language
from gui.lessons.lesson import Bilingual


def languages() -> dict[str, str]:
    """The name of each language by its code, with the window's own first."""
    return dict(
        sorted({"en": "English", "ja": "日本語"}.items(), key=lambda it: it[0] != language())
    )


class NameBoxes(QObject):
    """Changing the name in one box empties the other, unless that has been changed as well.

    The new name then serves for both languages, and shows in grey in the empty box.
    """

    def __init__(self, parent: QWidget, name: Bilingual) -> None:
        super().__init__(parent)
        self.boxes = {code: QLineEdit() for code in languages()}
        self.show(name)
        for code, other in (("en", "ja"), ("ja", "en")):
            self.boxes[code].textChanged.connect(partial(self._changed, code, other))

    @property
    def name(self) -> Bilingual:
        return Bilingual(**{code: box.text().strip() for code, box in self.boxes.items()})

    def show(self, name: Bilingual) -> None:
        self._old = {"en": name.en, "ja": name.ja}
        self._typed_in: set[str] = set()
        for code in self.boxes:
            self._put(code, self._old[code])

    def _changed(self, code: str, other: str, text: str) -> None:
        self._typed_in.add(code)
        is_stale = self._old[code] not in ("", text.strip()) and bool(text.strip())
        if other not in self._typed_in:
            self._put(other, "" if is_stale else self._old[other])
        self.boxes[other].setPlaceholderText(text)

    def _put(self, code: str, text: str) -> None:
        """As an edit, so that Ctrl+Z in the box brings back what it held."""
        box = self.boxes[code]
        if box.text() != text:
            box.blockSignals(True)
            box.selectAll()
            box.insert(text)
            box.blockSignals(False)
        for each in self.boxes.values():
            each.setPlaceholderText(str(self.name))
