"""Menus made from a list of commands, and the sheet of their keys."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QGridLayout, QLineEdit, QMenu, QWidget

from gui.language import tr
from gui.widgets.basics import fill, label, literal, row
from gui.widgets.dialogs import Dialog
from gui.window import keys as system_keys


@dataclass(frozen=True)
class Command:
    text: str
    run: Callable[[], object]
    keys: Sequence[str] = ()
    possible: Callable[[], object] | None = None
    checked: Callable[[], bool] | None = None
    role: Literal["About", "Quit", "Copy", "Paste"] | None = None  # what macOS takes it for


@dataclass(frozen=True)
class Submenu:
    text: str
    entries: Callable[[], Sequence["Entry"]]  # asked for each time it opens


Entry: TypeAlias = Command | Submenu | None  # None is a separator

# A control that has the keyboard needs these for itself, so they count only on the stage.
_STAGE_KEYS = {"Space", "Left", "Right", "Home", "End"}


def populate(menu: QMenu, entries: Sequence[Entry]) -> list[tuple[QAction, Command]]:
    made = []
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        elif isinstance(entry, Submenu):
            _add_submenu(menu, entry)
        else:
            made.append((_add_command(menu, entry), entry))
    refresh(made)
    return made


def refresh(actions: Sequence[tuple[QAction, Command]]) -> None:
    for action, command in actions:
        if command.possible:
            action.setEnabled(bool(command.possible()))
        if command.checked:
            action.setChecked(command.checked())


def _add_command(menu: QMenu, command: Command) -> QAction:
    action = menu.addAction(literal(command.text))
    action.setShortcuts(system_keys.shortcuts(command.keys))
    _give_role(action, command)
    action.setCheckable(command.checked is not None)
    if _STAGE_KEYS.intersection(command.keys):
        action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    action.triggered.connect(lambda: _run(command))
    return action


def _give_role(action: QAction, command: Command) -> None:
    """macOS moves About and Quit to the app's menu, and lends Copy and Paste to its file dialogs.

    Qt knows the last two only by their exact words.
    """
    role = QAction.MenuRole
    if command.role in ("Copy", "Paste") and system_keys.IS_MAC:
        action.setText(QCoreApplication.translate("QCocoaMenuItem", command.role))
        action.setMenuRole(role.TextHeuristicRole)
    else:
        roles = {"About": role.AboutRole, "Quit": role.QuitRole}
        action.setMenuRole(roles.get(command.role or "", role.NoRole))


def _run(command: Command) -> None:
    """A number that is being typed counts first, unless the key is Esc."""
    box = QApplication.focusWidget()
    if isinstance(box, QLineEdit) and box.isModified():
        box.setModified("Esc" not in command.keys)
        box.editingFinished.emit()
    command.run()


def _add_submenu(menu: QMenu, entry: Submenu) -> None:
    submenu = menu.addMenu(literal(entry.text))
    submenu.menuAction().setMenuRole(QAction.MenuRole.NoRole)

    def refill() -> None:
        submenu.clear()
        populate(submenu, entry.entries())

    submenu.aboutToShow.connect(refill)


class ShortcutSheet(Dialog):
    def __init__(self, parent: QWidget, commands: Sequence[Command]) -> None:
        super().__init__(parent, tr("Keys and mouse"))
        native = QKeySequence.SequenceFormat.NativeText
        lines = [
            (
                command.text.rstrip("…"),
                ", ".join(key.toString(native) for key in system_keys.shortcuts(command.keys)[:2]),
            )
            for command in commands
            if command.keys
        ]
        lines += [
            (tr("Zoom a plot"), tr("Wheel")),
            (tr("Move a zoomed plot"), tr("Drag")),
            (tr("Name a curve or point"), tr("Hover")),
            (tr("Go to the next control"), "Tab"),
        ]
        grid, tall = QGridLayout(), -(-len(lines) // 3)
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(parent.font().pixelSize() // 2)
        for index, (text, keys) in enumerate(lines):
            place, line = divmod(index, tall)
            grid.addWidget(label(text), line, 3 * place)
            grid.addWidget(label(keys, "note"), line, 3 * place + 1)
            grid.setColumnMinimumWidth(3 * place + 2, 14 * (place < 2))
        close = self.button(tr("Close"), self.accept, default=True)
        fill(self.column, grid, row(None, close), margin=20)
