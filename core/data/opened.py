"""A data set that a user opened. It is known by a hash of its content, not by its file."""

import hashlib
import json
from dataclasses import replace

import numpy as np

from core.arrays import is_sparse
from core.data.dataset import Dataset, Source
from core.messages import Message
from core.work import Progress, Work, relay

_CHUNK, _WORDS = 500_000, 2000  # numbers and strings hashed between yields


class Content:
    """A data set that compares by its digest."""

    def __init__(self, dataset: Dataset, digest: str) -> None:
        self.dataset, self.digest = dataset, digest
        self._numbered: Content | None = None

    def numbering(self) -> Work["Content"]:
        """The same data without its row labels, so that its rows go by their numbers."""
        if self.dataset.row_labels and not self._numbered:
            self._numbered = yield from relay(hashing(replace(self.dataset, row_labels=None)))
        yield self._numbered or self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Content) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)


def hashing(dataset: Dataset) -> Work[Content]:
    X = dataset.X
    digest = hashlib.sha256()
    for words in (dataset.feature_names, [dataset.target_name], dataset.row_labels, dataset.texts):
        digest.update(b"\n")
        for start in range(0, len(words or ()), _WORDS):
            digest.update(json.dumps((words or ())[start : start + _WORDS]).encode())
            yield Progress(0.0)
    for array in (dataset.y, *((X.indptr, X.indices, X.data) if is_sparse(X) else (X,))):
        rows = max(1, _CHUNK * len(array) // max(array.size, 1))
        for start in range(0, len(array), rows):
            digest.update(np.ascontiguousarray(array[start : start + rows], dtype="<f8").tobytes())
            yield Progress(start / len(array))
    # What a table lacks adds nothing, so the hashes in older lessons still hold.
    optional = {
        "is_test": dataset.is_test,
        "folds": dataset.folds,
        "left_out": dataset.left_out or None,
    }
    for name, value in optional.items():
        if value is not None:
            digest.update(name.encode() + np.asarray(value, "<i8").tobytes())
    if dataset.class_names:
        digest.update(json.dumps(dataset.class_names).encode())
    yield Content(dataset, digest.hexdigest()[:16])


class Opened(Source, frozen=True, tag="opened"):
    credit = Message("Your own data.")

    file: str
    table: Content

    @property
    def label(self) -> Message:
        return Message("{name}", name=self.file)

    @property
    def gives_test_rows(self) -> bool:
        return self.table.dataset.is_test is not None

    @property
    def gives_folds(self) -> bool:
        return self.table.dataset.folds is not None

    def load(self) -> Dataset:
        return self.table.dataset

    def is_like(self, other: Source) -> bool:
        return isinstance(other, Opened) and self.table == other.table


class OpenedWords(Opened, frozen=True, tag="opened-words"):
    standardise = False
    can_scale = False


def opened(file: str, table: Content) -> Opened:
    return (OpenedWords if is_sparse(table.dataset.X) else Opened)(file, table)
