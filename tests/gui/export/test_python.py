"""Show as Python. Each tab's tests hold its scripts against its readings."""

import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from core.data.shipped import Reviews, Wine
from core.data.sine import Sine
from core.work import finish
from gui.export.python import python_file
from gui.export.python_dialog import PythonDialog
from gui.spec.script import Script
from gui.tabs import VIEWS
from gui.worker.jobs import Jobs
from tests.gui.awkward import source_of
from tests.gui.lab import scene_of
from tests.gui.scripts import printed_by

NAMES = ['"""', "\\", "x\nprint('run = 1')", "面積 {0}"]
ODD = source_of(np.random.RandomState(0).randn(9, 4) * [1e-9, 1, 0, 1e9], np.arange(9.0), NAMES)
SUMS = """
print("sums =", abs(X).sum(), y.sum(), abs(X_test).sum(), y_test.sum(), folds @ y)
print("names =", ascii(NAMES))
"""


@pytest.fixture
def summing(monkeypatch):
    def script(context):
        return Script(SUMS, context.split, context.split.folds(3))

    monkeypatch.setitem(vars(VIEWS["dataset.table"]), "script", script)
    return "dataset.table"


@pytest.mark.parametrize(
    "source", [Wine(), Sine(), Reviews(), ODD], ids=lambda it: type(it).__name__
)
def test_a_script_gets_the_very_rows_of_the_view_and_names_stay_strings(summing, solved, source):
    scene = scene_of(summing, source)
    it, printed = solved(scene).split, printed_by(finish(python_file(scene, Jobs())))
    sums = abs(it.X).sum(), it.y.sum(), abs(it.X_test).sum(), it.y_test.sum(), it.folds(3) @ it.y
    assert [float(each) for each in printed.pop("sums").split()] == pytest.approx(sums, 1e-12)
    assert printed == {"names": ascii(list(it.names))}


def test_it_is_copied_and_saved_from_the_menu_and_runs_by_itself(summing, lab, tmp_path):
    lab.show(summing, Wine())
    lab.menu("Show as Python…")
    assert "DATA = " not in lab.dialog(PythonDialog).code.toPlainText()
    lab.press("Copy")
    lab.menu("Show as Python…")
    lab.dialog(PythonDialog)
    lab.press("Save…")
    lab.choose_file(tmp_path / "fit.py")
    assert (tmp_path / "fit.py").read_text("utf-8") == QApplication.clipboard().text()
    run = subprocess.run([sys.executable, "fit.py"], cwd=tmp_path, capture_output=True, check=True)
    assert b" = " in run.stdout
