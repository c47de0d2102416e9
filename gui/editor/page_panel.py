"""The chosen page: a tab for each of its forms, beside the preview."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QScrollArea, QSplitter, QStackedWidget, QVBoxLayout, QWidget

from gui.editor.context import EditorContext
from gui.editor.moves_form import MovesForm
from gui.editor.page_forms import PageForm, PictureForm, WordsForm
from gui.editor.preview import Preview
from gui.editor.question_form import QuestionForm
from gui.language import tr
from gui.lessons.lesson import Page
from gui.lessons.page_changes import OnShow
from gui.widgets.basics import PushButton, fill, row


class PagePanel(QSplitter):
    """A form is made when it is first wanted, and only the one in sight follows the page."""

    edited = Signal(object)

    def __init__(self, context: EditorContext, on_show: Callable[[], OnShow | None]) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=context.theme.px(6))
        self._context, self._on_show = context, on_show
        self._forms: dict[type[PageForm], tuple[PageForm, QScrollArea]] = {}
        self._stack, self.preview = QStackedWidget(), Preview(context)
        self._tabs: dict[type[PageForm], PushButton] = {}
        for kind, name, tip in (
            (WordsForm, tr("Wording"), tr("The page's title, caption, notes and chapter.")),
            (PictureForm, tr("Picture"), tr("What the page shows, and its controls.")),
            (MovesForm, tr("Moves"), tr("A move is what the next click of the clicker does.")),
            (QuestionForm, tr("Question"), tr("What the student is asked.")),
        ):
            self._tabs[kind] = tab = PushButton("tab", checkable=True)
            tab.say(name, tip)
            tab.clicked.connect(partial(self.open_form, kind))
        left = QWidget()
        left.setMinimumWidth(context.theme.px(440))
        fill(QVBoxLayout(left), row(*self._tabs.values(), None), self._stack)
        self.addWidget(left)
        self.addWidget(self.preview)
        self.setSizes([context.theme.px(440), context.theme.px(460)])
        self.open_form(WordsForm)

    def open_form(self, kind: type[PageForm], *_: object) -> None:
        if kind not in self._forms:
            form, area = kind(self._context, self._on_show), QScrollArea(widgetResizable=True)
            form.setContentsMargins(self._context.theme.px(4), 0, self._context.theme.px(6), 0)
            form.edited.connect(self.edited)
            if isinstance(form, MovesForm):
                form.chosen_changed.connect(self._show_preview)
            area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            area.setWidget(form)
            self._stack.addWidget(area)
            self._forms[kind] = form, area
        self.form, area = self._forms[kind]
        self._stack.setCurrentWidget(area)
        for each, tab in self._tabs.items():
            tab.setChecked(each is kind)
        if self._context.page:
            self.show_page(self._context.page)

    def show_page(self, page: Page) -> None:
        self._context.page = page
        self.form.show_value(page)
        self._show_preview()

    def _show_preview(self) -> None:
        asking = isinstance(self.form, QuestionForm)
        self.preview.show_page(self.form.value, self.form.moves_made, asking=asking)
