import random

import pytest

from tests.gui.fuzz import KINDS, Fuzzer


@pytest.mark.parametrize("kind", KINDS)
def test_damaged_input_works_or_is_refused_clearly(lab, tmp_path, kind):
    fuzzer, dice = Fuzzer(lab, tmp_path), random.Random(1)
    for _ in range(3 if kind == "progress" else 8):
        getattr(fuzzer, kind)(dice)
    assert fuzzer.opened
