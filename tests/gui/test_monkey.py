import pytest

from tests.gui.monkey import Monkey


@pytest.mark.parametrize("seed", [1, 2])
def test_random_use_finds_no_fault_hang_stale_plot_or_leaked_thread(qtbot, tmp_path, seed):
    monkey = Monkey(seed, tmp_path)
    monkey.run(150)
    assert monkey.faults == []


def test_random_editing_leaves_a_lesson_that_reopens(qtbot, tmp_path):
    monkey = Monkey(3, tmp_path)
    try:
        monkey.edit_lesson(120)
    finally:
        monkey.lab.close()
    assert monkey.faults == []
