"""The form for a page's moves: their list, and the chosen one's words and what it reveals."""

from functools import partial

from msgspec import structs
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget

from gui.editor.context import EditorContext
from gui.editor.forms import Form, Number, Ticks, button
from gui.editor.page_forms import PageForm, part_names, word_boxes
from gui.language import tr
from gui.lessons import page_changes as changes
from gui.lessons.lesson import Move, Page
from gui.lessons.moves import difference
from gui.lessons.stored_page import MOST_CLICKS, MOST_MOVES
from gui.numbers import number
from gui.spec.controls import Field
from gui.spec.markup import plain
from gui.widgets.basics import describe, fill, label, row


class _Clicks(Number):
    def read(self, text: str) -> int:
        count = super().read(text)
        if count > MOST_CLICKS or count % 1:
            raise ValueError(tr("This number is out of range."))
        return int(count)


class MovesForm(PageForm):
    chosen_changed = Signal()

    def build(self) -> None:
        context = self.context
        self.list = QListWidget()
        self.list.setFixedHeight(context.theme.px(104))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        describe(self.list, tr("Moves"), tr("A move is what the next click of the clicker does."))
        self.list.currentRowChanged.connect(self._picked)
        self._none = label(
            tr("A move is what the next click of the clicker does."), "note", wrap=True
        )
        tip = tr("A move that adds words or reveals something.")
        self.add = button(tr("Add a move"), tip, self._add)
        tip = tr("A move to the settings and picture now on screen (Ctrl+Shift+L in the window).")
        self.take = button(tr("From the screen"), tip, lambda: self._add(self.on_show()))
        self.earlier = button("↑", tr("Move up"), partial(self._shift, -1))
        self.later = button("↓", tr("Move down"), partial(self._shift, 1))
        for arrow, name in ((self.earlier, tr("Move up")), (self.later, tr("Move down"))):
            arrow.setAccessibleName(name)
        self.remove = button(tr("Remove"), tr("Remove this move."), self._remove)
        self.move_form = self._make_move_form(context)
        buttons = row(self.add, self.take, None, self.earlier, self.later, self.remove)
        fill(self.column, self._none, self.list, buttons, self.move_form)
        context.solved.connect(self._refresh)

    def _make_move_form(self, context: EditorContext) -> Form:
        form = Form(context)
        tip = tr("This move reveals what you tick.")
        self.reveals = Ticks(
            context, tr("Hidden until this move"), tip, partial(part_names, context)
        )
        self.reveals.toggled.connect(self._reveal)
        caption, task, notes = (form.bind(*it) for it in word_boxes(context, notes=3).items())
        notes.heading.setText(tr("Added to the notes"))
        tip = tr("The play bar's way is shared equally among them.")
        clicks = form.bind("clicks", _Clicks(context, tr("Clicks that it takes"), tip, 1))
        fill(form.column, caption, self.reveals, notes, task, clicks)
        form.edited.connect(self._replace)
        return form

    @property
    def moves_made(self) -> int:
        return self.list.currentRow() + 1

    def show_value(self, page: Page) -> None:
        self.value = page
        self._refresh()
        self._show_move()

    def _refresh(self) -> None:
        page = self.value
        place, count = self.list.currentRow(), len(page.moves)
        self.list.blockSignals(True)
        if self.list.count() != count:
            self.list.clear()
            self.list.addItems([""] * count)
        names, stages = part_names(self.context), changes.stages(page)
        for index, move in enumerate(page.moves):
            revealed = [names[it].strip() for it in changes.revealed_by(page, index, names)]
            summary = self._summary(stages[index], move, revealed)
            self.list.item(index).setText(f"{index + 1}   {summary}")
        self.list.setCurrentRow(place := min(max(place, 0), count - 1))
        self.list.blockSignals(False)
        self.reveals.show_value(changes.revealed_by(page, place, names) if count else ())

    def _show_move(self) -> None:
        page, place, on_show = self.value, self.list.currentRow(), self.on_show()
        for part in (self.list, self.move_form, self.earlier, self.later, self.remove):
            part.setVisible(place >= 0)
        self._none.setVisible(place < 0)
        self.add.setEnabled(len(page.moves) < MOST_MOVES)
        before, now = changes.stages(page)[max(place, 0)], changes.stages(page)[place + 1]
        is_new = on_show != (now.scene, now.picture)
        self.take.setEnabled(bool(on_show and is_new and changes.can_move_to(page, on_show[0])))
        self.earlier.setEnabled(place > 0)
        self.later.setEnabled(place < len(page.moves) - 1)
        self.reveals.setVisible(page.scene is not None)
        if place >= 0:
            self.move_form.show_value(now)
            walks = before.scene and now.scene and before.scene.step != now.scene.step
            self.move_form.inputs["clicks"].setVisible(bool(walks) or now.clicks > 1)

    def _picked(self) -> None:
        self.show_value(self.value)
        self.chosen_changed.emit()

    def _summary(self, before: Move, move: Move, revealed: list[str]) -> str:
        controls = (self.context.screen and self.context.screen.controls) or ()
        labels = {it.key: it.label for it in controls if isinstance(it, Field)} | {
            "step": tr("step")
        }
        edit = difference(before.scene, move.scene) if before.scene and move.scene else {}
        parts = [
            f"{labels.get(key) or key} → {number(to) if type(to) is float else str(to)[:20]}"
            for key, to in edit.items()
        ]
        if revealed:
            parts.append(tr("reveals {parts}", parts=", ".join(revealed)))
        same = structs.replace(
            move.picture, hidden=before.picture.hidden, cards=before.picture.cards
        )
        if same != before.picture or (move.picture != before.picture and not revealed):
            parts.append(tr("changes the picture"))
        words = str(move.caption) or str(move.notes) or str(move.task)
        parts.append(" ".join(plain(words[:120]).split()))
        return " · ".join(filter(None, parts)) or tr("changes nothing yet")

    def _apply(self, page: Page, place: int) -> None:
        self.edited.emit(page)
        self.list.setCurrentRow(min(place, self.list.count() - 1))

    def _add(self, on_show: changes.OnShow | None = None) -> None:
        place = self.moves_made
        self._apply(changes.with_move(self.value, place, on_show), place)
        self.move_form.inputs["caption" if self.value.scene else "notes"].setFocus()

    def _shift(self, by: int) -> None:
        place = self.list.currentRow()
        self._apply(changes.with_move_shifted(self.value, place, by), place + by)

    def _remove(self) -> None:
        place = self.list.currentRow()
        self._apply(changes.without_move(self.value, place), place)

    def _replace(self, move: Move) -> None:
        self.edited.emit(changes.with_move_replaced(self.value, self.list.currentRow(), move))

    def _reveal(self, part: str, is_wanted: bool) -> None:
        self.edited.emit(changes.shown_from(self.value, part, self.moves_made if is_wanted else 0))
