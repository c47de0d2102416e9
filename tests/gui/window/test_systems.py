"""What the window owes to each system. The macOS parts check what Qt is told, not what it does."""

from collections import Counter

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QFileOpenEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QScrollArea

from core.data.shipped import Wine
from gui.launch import take_files
from gui.preferences import Preferences, data_folder
from gui.table_import.preview import TablePreview
from gui.window import keys
from tests.gui.lab import wait_until


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(keys, "IS_MAC", True)


def test_one_variable_moves_all_that_the_app_keeps(private_home):
    Preferences("ja").store()
    assert data_folder() == private_home
    assert b"ja" in (private_home / "preferences.ini").read_bytes()


def test_leaving_full_screen_by_the_systems_control_stops_presenting(lab):
    lab.keys("F5")
    lab.window.windowHandle().setWindowStates(Qt.WindowState.WindowNoState)
    wait_until(lambda: not lab.window.appearance.presenting)
    assert lab.window.panel.isVisible() and not lab.window.isFullScreen()


def test_a_file_from_the_finder_waits_for_recovery_and_then_opens(app, lab, tmp_path):
    early, late = tmp_path / "early.lesson", tmp_path / "授業 2.lesson"
    for path in (early, late):
        path.write_bytes(b'{"format": 1, "pages": []}')
    take_files(app, lab.window, None)
    try:
        QApplication.sendEvent(app, QFileOpenEvent(str(early)))
        lab.finish_work()
        assert lab.window.files.path is None
        lab.window.recovery.begin()
        wait_until(lambda: lab.window.files.path == early)
        QApplication.sendEvent(app, QFileOpenEvent(str(late)))
        wait_until(lambda: lab.window.files.path == late)
    finally:
        app.file_opened.disconnect()


def test_a_mac_needs_no_function_row_and_keeps_its_app_switcher(mac, lab):
    bound = [[key.toString() for key in keys.shortcuts(it.keys)] for it in lab.window.commands]
    counts = Counter(key for each in bound for key in each)
    assert max(counts.values()) == 1 and "Ctrl+Tab" not in counts
    assert not [each for each in bound if each and each[0][0] == "F" and each[0][1:].isdigit()]
    view = lab.session.scene.view
    lab.keys("Meta+Tab")
    lab.keys("Ctrl+Shift+P")
    assert lab.session.scene.view != view and lab.window.appearance.presenting


def test_only_four_menu_items_have_a_role_on_a_mac(mac, lab):
    role = QAction.MenuRole
    roles = {it.text(): it.menuRole() for it in lab.window.stage.deck.actions()}
    assert {text: it for text, it in roles.items() if it != role.NoRole} == {
        "About Lasso Lab": role.AboutRole,
        "Quit": role.QuitRole,
        "Copy": role.TextHeuristicRole,
        "Paste": role.TextHeuristicRole,
    }


def glide(widget):
    """Two fingers on a trackpad: many turns, each a thirtieth of a wheel's notch."""
    at = QPointF(widget.rect().center())
    for _ in range(60):
        turn = QPoint(0, -2), QPoint(0, -4)
        held = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        phase = Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(at, widget.mapToGlobal(at), *turn, *held, phase, False)
        QApplication.sendEvent(widget, event)


def test_a_trackpad_scrolls_a_table_the_panel_and_the_preview(lab):
    lab.show("dataset.table", Wine())
    table = next(it for it in lab.canvases if it.body is it.table and it.table.grid.most.row > 99)
    glide(table.viewport())
    assert table.table.grid.scroll.row == 6

    panel = lab.window.panel.findChild(QScrollArea)
    panel.setFixedHeight(60)
    lab.settle()
    glide(panel.viewport())
    assert panel.verticalScrollBar().value() > 20

    lab.window.opener.take("a,t\n" + "".join(f"{i},{i % 7}\n" for i in range(200)))
    preview = lab.dialog(TablePreview)
    wait_until(lambda: not preview.is_reading)
    glide(preview.table.viewport())
    assert preview.table.rowAt(0) >= 5
    preview.reject()
