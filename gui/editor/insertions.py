"""The menu that writes formulas, lists, readings and glossary links into a text."""

from functools import partial

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QMenu, QPlainTextEdit

from gui.editor.context import EditorContext
from gui.language import tr
from gui.spec.markup import escaped
from gui.widgets.basics import literal

FORMULAS = {
    "λ": r"\lambda",
    "η": r"\eta",
    "w₁²": r"w_1^2",
    "a / b": r"\frac{a}{b}",
    "√x": r"\sqrt{x}",
    "Σ": r"\sum_{i=1}^{n} x_i",
    "‖w‖₁": r"\|w\|_1",
    "∂E / ∂w": r"\frac{\partial E}{\partial w}",
}
CASES = r"|w| = \begin{cases} w & w \ge 0 \\ -w & w < 0 \end{cases}"
MATRIX = r"\begin{pmatrix} a & b \\ c & d \end{pmatrix}"


def fill_menu(menu: QMenu, context: EditorContext, edit: QPlainTextEdit) -> None:
    def add(to: QMenu, name: str, before: str, sample: str = "", after: str = "") -> None:
        to.addAction(literal(name), partial(_insert, edit, before, sample, after))

    for old in menu.findChildren(QMenu):
        old.deleteLater()
    menu.clear()
    add(menu, tr("Formula"), "$", "w_1", "$")
    add(menu, tr("Formula on its own line"), "\n$$", r"E = \sum_i (y_i - \hat{y}_i)^2", "$$\n")
    samples = menu.addMenu(tr("Sample formulas"))
    for name, latex in {**FORMULAS, tr("Cases"): CASES, tr("Matrix"): MATRIX}.items():
        add(samples, name, "$", latex, "$")
    menu.addSeparator()
    add(menu, tr("Bold"), "**", tr("words"), "**")
    add(menu, tr("List"), "\n- ", tr("words"))
    add(menu, tr("Numbered list"), "\n1. ", tr("words"))
    menu.addSeparator()
    readings, terms = menu.addMenu(tr("Live reading")), menu.addMenu(tr("Glossary link"))
    for key, reading in context.readings.items():
        add(readings, tr(reading.title), f"{{{key}}}")
    readings.setEnabled(bool(context.readings))
    for key, name in sorted(context.terms.items(), key=lambda it: it[1].casefold()):
        add(terms, name, "[", escaped(name), f"](#{key})")
    for long in (readings, terms):
        long.setStyleSheet("QMenu { menu-scrollable: 1; }")


def _insert(edit: QPlainTextEdit, before: str, sample: str, after: str) -> None:
    """Selected words take the sample's place. Either is left selected, to be typed over."""
    cursor = edit.textCursor()
    middle = (cursor.selectedText() or sample) if sample else ""
    if cursor.selectionStart() == cursor.block().position():
        before = before.removeprefix("\n")
    cursor.insertText(before + middle + after)
    end = cursor.position() - len(after)
    if (start := end - len(middle.encode("utf-16-le", "replace")) // 2) >= 0:
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        edit.setTextCursor(cursor)
    edit.setFocus()
