import subprocess
import sys

from tests.gui.templates import ROOT

LATER = ("core.tables", "gui.editor", "gui.table_import", "gui.export.dialog", "scipy", "PIL")


def test_the_window_starts_without_the_code_that_waits_to_be_asked_for():
    program = "import sys, gui.launch; print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True
    )
    loaded = done.stdout.split()
    assert "gui.window.main_window" in loaded
    assert [name for name in loaded if name.startswith(LATER)] == []
