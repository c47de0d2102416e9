"""Telling the user which of their data goes into a file, and asking about its row labels."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QScrollArea, QVBoxLayout, QWidget

from core.arrays import is_sparse
from core.data.dataset import Dataset
from core.data.opened import Opened
from core.tables.wording import short
from gui.language import tr
from gui.widgets.basics import describe, fill, label, row
from gui.widgets.dialogs import Dialog

WIDTH, TALLEST = 560, 400  # pixels, of the list of tables


class IncludedData(Dialog):
    """Calls `then` with whether each table, by its digest, is to keep its row labels."""

    def __init__(
        self,
        parent: QWidget,
        tables: Sequence[Opened],
        chosen: Mapping[str, bool],
        then: Callable[[dict[str, bool]], object],
    ) -> None:
        super().__init__(parent, tr("Save the lesson"))
        self._then = then
        self.boxes: dict[str, QCheckBox] = {}
        listing = QWidget()
        column = QVBoxLayout(listing)
        column.setSpacing(6)
        for source in tables:
            dataset, digest = source.table.dataset, source.table.digest
            self.boxes[digest] = box = labels_box()
            box.setChecked(chosen.get(digest, False))
            lines = (label(f"•  {it}", wrap=True) for it in contents_of(dataset))
            fill(column, label(short(source.file), "title"), *lines)
            if dataset.row_labels:
                fill(column, box, label(labels_note([source]), "note", wrap=True))
            column.addSpacing(8)
        area = QScrollArea(widgetResizable=True)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setWidget(listing)
        warning = tr("This data goes into the lesson file. Anyone who gets the file can read it.")
        save = self.button(tr("Save"), self.accept, default=True)
        buttons = row(None, self.button(tr("Cancel"), self.reject), save)
        fill(self.column, label(warning, wrap=True), area, buttons, margin=16)
        self.ensurePolished()
        area.setMinimumSize(WIDTH, min(listing.heightForWidth(WIDTH), TALLEST))
        self.resize(self.minimumSizeHint())
        save.setFocus()

    def accept(self) -> None:
        chosen = {digest: box.isChecked() for digest, box in self.boxes.items()}
        super().accept()
        self._then(chosen)


def contents_of(dataset: Dataset) -> list[str]:
    """All that a lesson holds of a table but its row labels. Names can be in any of it."""
    lines = [
        tr(
            "The values of all {rows:,} rows: {names}",
            rows=len(dataset.y),
            names=_some((dataset.target_name, *dataset.feature_names), 12),
        )
    ]
    categories = {it.partition(" = ")[0]: it for it in dataset.feature_names if " = " in it}
    if categories:
        names = _some(list(categories.values()), 8)
        lines.append(tr("Each row's categories, by name, such as {names}", names=names))
    if dataset.texts:
        texts = _some(dataset.texts, 2)
        lines.append(tr("Each row's whole text, with any names in it: {texts}", texts=texts))
    elif is_sparse(dataset.X):
        lines.append(tr("The words of each row's text, with any names among them"))
    return lines


def labels_box() -> QCheckBox:
    box = QCheckBox(tr("Include the row labels"))
    describe(box, box.text(), tr("Row labels often say who each row is about."))
    return box


def labels_note(tables: Sequence[Opened]) -> str:
    """Some row labels of these tables, or nothing if they have none."""
    samples = [_some(labels, 3) for it in tables if (labels := it.table.dataset.row_labels)]
    note = tr(
        "Otherwise the rows are numbered. The labels are: {labels}", labels=" / ".join(samples)
    )
    return note if samples else ""


def _some(texts: Sequence[str], most: int) -> str:
    shown = ", ".join(map(short, texts[:most]))
    if len(texts) <= most:
        return shown
    return tr("{first} and {count:,} more", first=shown, count=len(texts) - most)
