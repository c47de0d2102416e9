"""A data set as a table again, so that one from a lesson can be given another target or roles."""

from collections.abc import Iterator, Sequence

import numpy as np

from core.arrays import is_sparse
from core.data.dataset import Dataset
from core.messages import InputError
from core.tables import Options, Role
from core.tables.cells import STORED
from core.tables.sheet import Format, Row, Sheet
from gui.language import tr


def as_table(data: Dataset) -> tuple[Sheet, Options]:
    """The stored columns, and the options that read them back as the same data set."""
    if is_sparse(data.X) and not data.texts:
        raise InputError(
            "This table mixes words with other features. Open its file again to change it."
        )
    worded: list[tuple[str, Role, Sequence[str]]] = []
    if data.row_labels:
        worded.append((tr("Row labels"), Role.LABEL, data.row_labels))
    if data.is_test is not None:
        worded.append(("split", Role.TEST, np.where(data.is_test, "test", "train").tolist()))
    if data.folds is not None:
        worded.append(("fold", Role.FOLDS, [str(fold + 1) for fold in data.folds.tolist()]))
    if data.texts:
        worded.append(("text", Role.WORDS, data.texts))
    numeric = () if data.texts else data.feature_names
    names = [*(name for name, _, _ in worded), *numeric, data.target_name]
    roles = [*(role for _, role, _ in worded), *[Role.NUMBER] * len(numeric)]
    roles.append(Role.CATEGORY if data.class_names else Role.NUMBER)
    count = len(data.y)

    def rows() -> Iterator[Row]:
        yield 1, names
        for i in range(count):
            numbers = [*([] if data.texts else data.X[i].tolist()), float(data.y[i])]
            cells = [repr(number).removesuffix(".0") + STORED for number in numbers]
            if data.class_names:
                cells[-1] = data.class_names[int(data.y[i])]
            yield i + 2, [*(texts[i] for _, _, texts in worded), *cells]

    options = Options(
        header=1,
        target=len(names) - 1,
        roles=dict(enumerate(roles)),
        lines=dict.fromkeys(range(2, count + 2), True),
        literal=frozenset(range(len(names))),
    )
    return Sheet(
        rows, lambda: iter([len(names)] * (count + 1)), count, Format(left_out=data.left_out)
    ), options
