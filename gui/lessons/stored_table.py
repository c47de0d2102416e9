"""Opened data as it stands in a lesson file: a line of numbers for each row, target last."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Raw, Struct

from core import limits
from core.arrays import Floats, Matrix, is_sparse
from core.data.dataset import Dataset
from core.data.opened import Content, hashing
from core.messages import InputError
from core.work import Progress, Work, relay

_CHUNK = 20_000  # numbers between yields
_Row = Annotated[int, Meta(ge=0, le=limits.ROWS)]


class StoredTable(Struct, forbid_unknown_fields=True, kw_only=True, omit_defaults=True):
    features: tuple[str, ...]
    target: str
    row_labels: tuple[str, ...] | None
    texts: tuple[str, ...] | None
    class_names: tuple[str, str] | None = None
    test_rows: list[_Row] | None = None  # counted from 0, where the table gives its split
    folds: list[_Row] | None = None  # one for each row
    left_out: Annotated[int, Meta(ge=0, le=10**9)] = 0
    sparse: bool  # then a row is column, value, column, value, … and the target
    rows: list[Raw]


def table_text(dataset: Dataset) -> Iterator[bytes]:
    """The JSON of a StoredTable, in pieces."""
    X, y = dataset.X, dataset.y
    stored = StoredTable(
        features=dataset.feature_names,
        target=dataset.target_name,
        row_labels=dataset.row_labels,
        texts=dataset.texts,
        class_names=dataset.class_names,
        test_rows=None if dataset.is_test is None else np.flatnonzero(dataset.is_test).tolist(),
        folds=None if dataset.folds is None else dataset.folds.tolist(),
        left_out=dataset.left_out,
        sparse=is_sparse(X),
        rows=[],
    )
    yield msgspec.json.encode(stored).removesuffix(b"]}")
    count = max(1, _CHUNK * len(y) // (X.size + len(y)))
    for start in range(0, len(y), count):
        part, targets = X[start : start + count], y[start : start + count]
        if is_sparse(X):
            pairs = np.column_stack([part.indices, part.data])
            cells = np.split(pairs, part.indptr[1:-1])
            rows = [np.append(row, t).tolist() for row, t in zip(cells, targets, strict=True)]
        else:
            rows = np.column_stack([part, targets]).tolist()
        lines = msgspec.json.encode(rows)[1:-1].replace(b"],", b"],\n")
        yield (b",\n" if start else b"\n") + _with_signed_zeros(lines.replace(b".0,", b","))
    yield b"\n]}"


def reading_table(digest: str, stored: StoredTable) -> Work[Content]:
    from core.tables.sheet import check_size  # most lessons have no table

    count, features = len(stored.rows), len(stored.features)
    check_size(count, 0 if stored.sparse else features, margin=0)
    damaged = InputError(
        "The table {name} in this lesson has been changed or damaged since it was saved.",
        name=digest,
    )
    rows, since = [], 0
    decode = msgspec.json.Decoder(list[float]).decode
    try:
        for text in stored.rows:
            rows.append(np.array(decode(_with_signed_zeros(bytes(text)))))
            if (since := since + len(rows[-1]) + 20) > _CHUNK:
                since = 0
                yield Progress(0.9 * len(rows) / count)
        y = np.array([row[-1] for row in rows])
        X = _sparse(rows, features) if stored.sparse else np.array(rows)[:, :-1]
    except (ValueError, IndexError, msgspec.MsgspecError) as error:
        raise damaged from error
    dataset = Dataset(X, y, stored.features, stored.target, stored.row_labels, stored.texts)
    is_test = None if stored.test_rows is None else np.isin(np.arange(count), stored.test_rows)
    folds = None if stored.folds is None else np.array(stored.folds, np.intp)
    dataset = replace(
        dataset,
        class_names=stored.class_names,
        is_test=is_test,
        folds=folds,
        left_out=stored.left_out,
    )
    content = yield from relay(hashing(dataset), 0.9)
    if (
        content.digest != digest
        or X.shape[1] != features
        or len(y if folds is None else folds) != count
    ):
        raise damaged
    yield content


def _with_signed_zeros(rows: bytes) -> bytes:
    """A JSON reader takes -0 for the integer 0, whose float has other bits and another hash."""
    return rows.replace(b"-0,", b"-0.0,")


def _sparse(rows: list[Floats], features: int) -> Matrix:
    from scipy.sparse import csr_array

    columns, values = np.concatenate([row[:-1] for row in rows]).reshape(-1, 2).T
    starts = np.cumsum([0, *(len(row) // 2 for row in rows)], dtype=np.int32)
    columns = columns.clip(-1, features).astype(np.int32)
    X = csr_array((values.copy(), columns, starts), shape=(len(rows), features))
    X.check_format()
    return X
