import threading

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gui.spec.cards import Notice
from gui.worker.cache import Cache
from tests.gui import probe
from tests.gui.lab import wait_until


def drawn(lab):
    return lab.window.stage.deck.board.cards[0]


def begin(lab, mode):
    lab.session.edit({"mode": mode})
    wait_until(lab.window.stage.status.isVisible)


def test_work_runs_on_the_worker_and_streams(probed):
    begin(probed, "watch")
    assert drawn(probed).subtitle == "partial"
    probe.gate.set()
    probed.settle()
    assert drawn(probed).subtitle == "2.0"
    assert probe.calls == [(1.0, "solver")]
    assert not probed.window.stage.status.isVisible()


def test_a_late_answer_is_never_drawn(probed):
    seen = []
    probed.window.controller.shown.connect(lambda: seen.append(drawn(probed).subtitle))
    begin(probed, "get")
    wait_until(probed.window.stage.deck.veil.isVisible)
    probed.session.edit({"lam": 3.0})
    probe.gate.set()
    probed.settle()
    assert set(seen) == {"", "6.0"}
    assert not probed.window.stage.deck.veil.isVisible()


def test_in_a_drag_a_short_job_is_drawn_before_the_next_begins(probed, monkeypatch):
    monkeypatch.setattr("gui.worker.runner.SHORT_JOB", 60)
    probed.session.set_dragging(True)
    probed.session.edit({"mode": "get"})
    wait_until(lambda: probe.calls)
    for lam in (2.0, 3.0):
        probed.session.edit({"lam": lam})
    seen = []
    probed.window.controller.shown.connect(lambda: seen.append(drawn(probed).subtitle))
    probe.gate.set()
    probed.settle()
    assert [it for it in dict.fromkeys(seen) if it] == ["2.0", "6.0"]


def test_other_settings_do_not_restart_work_and_results_are_kept(probed):
    begin(probed, "watch")
    probed.session.edit({"count": 3})
    probe.gate.set()
    probed.settle()
    probed.type("lam", "5")
    probed.keys("Ctrl+Z")
    assert drawn(probed).subtitle == "2.0"
    assert [lam for lam, _ in probe.calls] == [1.0, 5.0]


def test_cancelled_work_is_labelled_and_not_cached(probed):
    begin(probed, "watch")
    probed.press("Cancel")
    assert probed.screen.stopped
    assert drawn(probed).subtitle == "partial"
    probe.gate.set()
    probed.press("Run again")
    assert drawn(probed).subtitle == "2.0"
    assert len(probe.calls) == 2


def test_escape_cancels_work_that_has_nothing_to_show(probed):
    begin(probed, "get")
    QTest.keyClick(probed.window.windowHandle(), Qt.Key.Key_Escape)
    probed.settle()
    assert isinstance(drawn(probed).body, Notice)


def test_held_work_waits_for_start_every_time(probed):
    probe.gate.set()
    probed.session.edit({"mode": "start"})
    probed.settle()
    assert (drawn(probed).subtitle, probe.calls) == ("waiting", [])
    probed.press("Start")
    assert drawn(probed).subtitle == "2.0"
    probed.type("lam", "4")
    assert drawn(probed).subtitle == "waiting"


def test_closing_in_mid_run_stops_the_worker(probed):
    begin(probed, "watch")
    assert probed.window.close()
    assert "solver" not in [thread.name for thread in threading.enumerate()]


def test_a_fault_in_a_view_is_told_and_leaves_the_window_usable(probed):
    probed.session.edit({"mode": "broken"})
    wait_until(lambda: probed.window.controller.settled)
    assert "ZeroDivisionError: on purpose" in drawn(probed).body.text
    probed.choose("mode", "plain")
    assert drawn(probed).title == "Plot"


def test_a_fault_in_the_window_is_told(probed):
    probed.window.report_fault(KeyError, KeyError("lost"), None)
    assert "KeyError" in probed.complaint()
    probed.press("Step ›")
    assert probed.settings.step == 1


def test_the_cache_is_bounded_in_bytes_and_counts_a_shared_array_once():
    cache, shared = Cache(most_bytes=3000), np.zeros(100)
    for key in "abcd":
        cache.put(key, np.zeros(100), (shared,), keep={"a"}, quick=False)
    assert [key for key in "abcd" if cache.get(key)] == ["a", "d"]
    assert cache.bytes == 2400


def test_the_frames_of_a_drag_do_not_push_out_a_slow_result():
    cache = Cache()
    cache.put("search", "best", (), keep=(), quick=False)
    for frame in range(2000):
        cache.put(frame, "point", (), keep=(), quick=True)
    assert cache.get("search").value == "best"
