"""A view's script as a file that runs by itself: its code first, and its data at the end."""

import pprint
import re
from collections.abc import Iterator
from textwrap import dedent, indent

import numpy as np

from core.arrays import Floats, Matrix, is_sparse
from core.data.split import Split
from core.messages import InputError
from core.work import Progress, Work, relay
from gui.spec.scene import Scene
from gui.spec.script import Script
from gui.tabs import VIEWS
from gui.worker.jobs import Jobs
from gui.worker.screen import scripting

MOST_CELLS = 2_000_000
END_OF_CODE = "# The data\n"

_DENSE = """
table = np.loadtxt(io.StringIO(DATA), delimiter=",", ndmin=2)
X, y = table[:, :-1], table[:, -1]
"""
_SPARSE = """
from sklearn.datasets import load_svmlight_file

X, y = load_svmlight_file(io.BytesIO(DATA.encode()), n_features=len(NAMES), zero_based=True)
X.indices, X.indptr = X.indices.astype(np.int32), X.indptr.astype(np.int32)
"""
_SPLIT = "X, y, X_test, y_test = X[:{rows}], y[:{rows}], X[{rows}:], y[{rows}:]"
_SCALE = """
# Standardise by the training rows alone.
mean, deviation = X.mean(axis=0), np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)
X, X_test = (X - mean) / deviation, (X_test - mean) / deviation
"""


def python_file(scene: Scene, jobs: Jobs) -> Work[str]:
    script = yield from relay(scripting(scene, jobs), 0, 0.5)
    pieces = [_code(script, str(VIEWS[scene.view].question)), END_OF_CODE]
    constants = dict(script.constants)
    if script.folds is not None:
        constants["FOLDS"] = "".join(f"{it} " for it in script.folds.tolist()).strip()
    if split := script.split:
        constants["NAMES"] = list(split.names)
    for name, value in constants.items():
        plain = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
        pieces.append(f"{name} = {pprint.pformat(plain, width=90, compact=True)}\n")
    if split:
        pieces.append('DATA = """\n')
        for number, line in enumerate(_data_lines(split)):
            pieces.append(line)
            if number % 200 == 0:
                yield Progress(0.5 + 0.5 * number / len(split.dataset.y))
        pieces.append('"""\n')
    yield "".join([*pieces, '\nif __name__ == "__main__":\n    main()\n'])


def _code(script: Script, question: str) -> str:
    parts = [*_loading(script), dedent(script.code)]
    body = "\n".join(parts)
    is_import = re.compile(r"^(?:import|from) .*\n", re.MULTILINE)
    imports = "".join(sorted(set(is_import.findall(body))))
    body = re.sub(r"\n{3,}", "\n\n", is_import.sub("", body)).strip()
    first = "import io\n\n" * bool(script.split)
    return (
        f'"""{question}\n\nWritten by Lasso Lab. It needs numpy and scikit-learn.\n"""\n\n'
        f"{first}import numpy as np\n{imports}\n\ndef main():\n{indent(body, '    ')}\n\n\n"
    )


def _loading(script: Script) -> Iterator[str]:
    if not (split := script.split):
        return
    yield "# The data is at the end: the training rows, and then any test rows."
    yield (_SPARSE if is_sparse(split.X) else _DENSE).strip()
    yield _SPLIT.format(rows=len(split.y))
    if script.folds is not None:
        yield "folds = np.array(FOLDS.split(), dtype=int)"
    yield _SCALE if split.offset.any() or (split.scale != 1).any() else ""


def _data_lines(split: Split) -> Iterator[str]:
    """In the data set's own units, to the last bit. Row labels are never written."""
    data = split.dataset
    if data.X.size > MOST_CELLS:
        raise InputError(
            "A script holds its data, and has room for {most:,} cells.", most=MOST_CELLS
        )
    yield from _rows(data.X[split.train_rows], split.y)
    yield from _rows(data.fresh.X if data.fresh else data.X[split.test_rows], split.y_test)


def _rows(X: Matrix, y: Floats) -> Iterator[str]:
    if is_sparse(X):
        X = X.tocsr().sorted_indices()
        for start, end, t in zip(X.indptr, X.indptr[1:], y.tolist(), strict=False):
            cells = zip(X.indices[start:end].tolist(), X.data[start:end].tolist(), strict=True)
            yield " ".join([_exact(t), *(f"{j}:{_exact(x)}" for j, x in cells)]) + "\n"
    else:
        for row in np.column_stack([X, y]):
            yield ",".join(map(_exact, row.tolist())) + "\n"


def _exact(value: float) -> str:
    return repr(value).removesuffix(".0")
