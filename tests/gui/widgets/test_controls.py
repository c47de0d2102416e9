import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit, QSlider

from core.data.generated import Line
from gui.widgets.track import SnapLabels
from tests.gui.lab import LEFT, wait_until


def test_a_whole_drag_is_one_undo_entry(probed):
    probed.slide("lam", 0.5, 0.7, 0.8)
    assert probed.settings.lam == pytest.approx(100, rel=0.05)
    probed.keys("Ctrl+Z")
    assert probed.settings.lam == 1
    probed.keys("Ctrl+Shift+Z")
    assert probed.settings.lam > 90
    probed.press("Reset")
    assert probed.settings.lam == 1


def test_a_slider_snaps_to_a_named_value_and_a_click_goes_there(probed):
    probed.slide("lam", 0.61)
    assert probed.settings.lam == 10
    probed.type("lam", "3")
    slider = probed.control("lam")
    QTest.mouseClick(
        slider.findChild(SnapLabels), LEFT, pos=QPoint(round(slider.track.pixel_of(600)), 5)
    )
    assert probed.settings.lam == 10


@pytest.mark.parametrize("text", ["", "ten", "1e9", "nan", "1,5", "-3"])
def test_a_bad_typed_value_is_named_and_changes_nothing(probed, text):
    probed.type("lam", text or " ")
    errors = [it.text() for it in probed.control("lam").findChildren(QLabel) if it.isVisible()]
    assert "is not a number from 0.01 to 1,000" in errors[-1]
    assert (probed.settings.lam, probed.control("lam").box.text()) == (1, "1")


def test_the_message_has_room_after_a_change_of_view_and_goes_with_the_next_edit(lab):
    for penalty in ("ridge", "none"):  # which rearranges the panel
        lab.show("race.step", Line(), penalty=penalty)
    slider = lab.control("eta")
    lab.type("eta", "0")
    [message] = [it for it in slider.findChildren(QLabel) if "is not a number" in it.text()]
    wait_until(lambda: message.height() >= message.heightForWidth(message.width()), seconds=5)
    assert message.y() > slider.box.geometry().bottom()
    lab.type("batch", "2")
    assert not message.isVisible()


def test_a_whole_number_refuses_a_fraction(probed):
    probed.type("count", "2.5")
    assert probed.settings.count == 2
    probed.type("count", "４")
    assert probed.settings.count == 4


def test_keys_step_the_run_and_leave_no_undo_entries(probed):
    entries = probed.session.history.count()
    for key, step in [
        ("Space", 1),
        ("Right", 2),
        ("Left", 1),
        ("End", 10),
        ("Right", 10),
        ("Home", 0),
    ]:
        probed.keys(key)
        assert probed.settings.step == step
    assert probed.session.history.count() == entries


def test_keys_go_back_to_the_play_bar_after_typing(probed):
    probed.control("lam").box.setFocus()
    probed.type("lam", "7")
    probed.keys("Space")
    assert (probed.settings.lam, probed.settings.step) == (7, 1)


def test_a_slider_reached_by_tab_takes_the_arrow_keys(probed):
    probed.control("count").track.setFocus(Qt.FocusReason.TabFocusReason)
    probed.keys("Right")
    assert (probed.settings.count, probed.settings.step) == (3, 0)


def test_play_runs_to_the_end_and_stops(probed):
    probed.press("Play", settle=False)
    wait_until(lambda: not probed.window.stage.play_bar.playing)
    assert probed.settings.step == 10


def test_every_control_has_a_name_and_a_tip(probed):
    probed.control("data.seed")
    kinds = QAbstractButton, QComboBox, QLineEdit, QSlider
    widgets = [it for kind in kinds for it in probed.window.findChildren(kind) if it.isVisible()]
    assert len(widgets) > 25
    assert [it for it in widgets if not (it.accessibleName() and it.toolTip())] == []
