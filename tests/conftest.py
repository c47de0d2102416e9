import json
import os
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")

import pytest
from hypothesis import settings

from core.data.shipped import Wine
from core.data.split import split

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def session_home(tmp_path_factory):
    """No test, and no program that one starts, reads or writes the user's own settings."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LASSOLAB_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def reference():
    """Answers computed with scikit-learn and numpy, apart from this code."""
    return json.loads(Path(__file__).with_name("reference-values.json").read_bytes())


@pytest.fixture(scope="session")
def wine():
    """All rows of the wine data, standardised."""
    return split(Wine().load(), test_share=0, seed=0, standardise=True)
