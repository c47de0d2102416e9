import pytest

from gui.lessons import recovery
from tests.gui.window.desk import Teacher


@pytest.fixture
def start(qtbot, private_home, monkeypatch):
    """Starts a window. It does not wait for a crashed window's work to come back."""
    monkeypatch.setattr(recovery, "DELAY", 0)
    monkeypatch.setattr(recovery, "RETRY", 20)
    started = []
    yield lambda: started.append(Teacher(private_home)) or started[-1]
    for teacher in started:
        teacher.close()
