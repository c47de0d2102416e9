"""Running a view's script, and holding what it prints against the view's readings."""

import ast
import contextlib
import io

import numpy as np
import pytest

from core.work import finish
from gui.export.python import python_file
from gui.tabs import VIEWS
from gui.worker.jobs import Jobs
from gui.worker.screen import solve


def printed_by(text):
    """What the script prints as "name = value"."""
    modules = {
        (getattr(node, "module", None) or node.names[0].name).partition(".")[0]
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert modules <= {"io", "itertools", "numpy", "sklearn"}
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(text, {"__name__": "__main__"})
    lines = (it.partition(" = ") for it in output.getvalue().splitlines())
    return {name: value for name, equals, value in lines if equals}


def check_script(scene, *wanted, rel=1e-5):
    """Every reading that it prints is the view's own, and it prints the `wanted` ones."""
    jobs = Jobs()
    printed = printed_by(finish(python_file(scene, jobs)))
    names = [it for it in printed if it in VIEWS[scene.view].readings]
    assert names and set(wanted) <= set(names)
    for name, value in finish(solve(scene, jobs, readings=names)).readings.items():
        if isinstance(value, str):
            assert printed[name] == value, name
        elif value is not None:
            numbers = [float(it) for it in printed[name].strip("[]()").replace(",", " ").split()]
            assert numbers == pytest.approx(np.ravel(value), rel, 1e-9, nan_ok=True), name
