from gui.editor.context import EditorContext
from gui.theme import Theme
from tests.gui.lab import wait_until


def test_work_asked_for_after_closing_is_never_answered(lab):
    runner, answers = lab.window.runner, []
    closed, still_open = (EditorContext(runner, Theme(), {}) for _ in range(2))
    closed.close()
    closed.start("thumbnail", iter(["too late"]), answers.append, answers.append)
    still_open.start("thumbnail", iter(["in time"]), answers.append, answers.append)
    wait_until(lambda: answers)
    assert answers == ["in time"]
