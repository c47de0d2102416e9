"""The table of contents: the lesson's chapters and pages, its routes, and what is done."""

from collections.abc import Callable
from itertools import groupby

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCheckBox, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from gui.language import tr
from gui.lessons.lesson import Page
from gui.lessons.session import Session
from gui.theme import Theme
from gui.widgets.basics import ComboBox, describe, fill, label, row
from gui.widgets.dialogs import Dialog

_PAGE = Qt.ItemDataRole.UserRole
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Contents(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, theme: Theme, is_done: Callable[[Page], bool]
    ) -> None:
        super().__init__(parent, tr("Contents"))
        self._session, self._theme, self._is_done = session, theme, is_done
        self._listed = session.lesson
        self.route, self.optional = ComboBox(), QCheckBox(tr("With the optional chapters"))
        describe(self.route, tr("Route"), tr("The page turns follow the route that you choose."))
        describe(self.optional, self.optional.text(), tr("Otherwise the page turns skip them."))
        self.tree = QTreeWidget(columnCount=2)
        self.tree.setHeaderHidden(True)
        self.tree.setStyleSheet("QTreeView { outline: none; }")  # the selection shows the place
        self.tree.setIndentation(theme.px(18))
        describe(self.tree, tr("Contents"), tr("Pick a page to show it."))
        self.tree.setExpandsOnDoubleClick(False)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.setColumnWidth(1, theme.px(190))
        self._title = label(role="title", wrap=True)
        routes = row(self.route, self.optional)
        routes.setStretch(0, 1)
        close = row(None, self.button(tr("Close"), self.accept))
        fill(self.column, self._title, routes, self.tree, close, margin=theme.px(16))
        self.resize(parent.size().boundedTo(QSize(720, 680) * theme.zoom) * 0.94)
        self.route.activated.connect(self._choose_route)
        self.optional.clicked.connect(self._choose_route)
        self.tree.itemClicked.connect(self._pick)
        self.tree.itemActivated.connect(self._pick)
        session.changed.connect(self._follow_lesson)
        self._fill()
        self.tree.setFocus()

    def _follow_lesson(self) -> None:
        if self._session.lesson is not self._listed:
            self._fill()

    def _choose_route(self) -> None:
        number = self.route.currentIndex() - 1
        self._session.choose_route(number if number >= 0 else None, self.optional.isChecked())
        self._fill()

    def _pick(self, item: QTreeWidgetItem) -> None:
        if (index := item.data(0, _PAGE)) is None:
            item.setExpanded(not item.isExpanded())
        else:
            self._session.turn_to(index)
            self.accept()

    def _fill(self) -> None:
        session = self._session
        self._listed = lesson = session.lesson
        route = session.route
        self._title.setText(str(lesson.title)[:200] or tr("Untitled lesson"))
        self.route.clear()
        self.route.addItems([tr("The whole lesson"), *(str(it.title) for it in lesson.routes)])
        self.route.setCurrentIndex(lesson.routes.index(route) + 1 if route else 0)
        self.route.setVisible(bool(lesson.routes))
        self.optional.setChecked(session.with_optional)
        self.optional.setVisible(bool(route and route.optional))
        self.tree.clear()
        self.tree.setRootIsDecorated(bool(lesson.chapters))
        listed = lesson.pages_of(route, optional=True) if route else range(len(lesson.pages))
        for chapter, run in groupby(listed, lambda it: lesson.pages[it].chapter):
            pages, holder = list(run), self.tree.invisibleRootItem()
            if chapter:
                is_optional = bool(route and chapter not in route.chapters)
                holder = self._add_chapter(str(chapter), pages, is_optional)
                holder.setExpanded(len(listed) <= 20)
            for index in pages:
                self._add_page(holder, index)

    def _add_chapter(self, name: str, pages: list[int], is_optional: bool) -> QTreeWidgetItem:
        done = sum(self._is_done(self._listed.pages[it]) for it in pages)
        notes = [
            tr("optional") if is_optional else "",
            f"✓ {done}/{len(pages)}" if done else "",
            f"{pages[0] + 1}–{pages[-1] + 1}" if pages[1:] else str(pages[0] + 1),
        ]
        item = self._add(self.tree.invisibleRootItem(), name, " · ".join(filter(None, notes)))
        font = self.tree.font()
        font.setBold(True)
        item.setFont(0, font)
        item.setForeground(0, self._theme.text_color("muted" if is_optional else "blue"))
        item.setSizeHint(0, QSize(0, self._theme.px(32)))
        return item

    def _add_page(self, holder: QTreeWidgetItem, index: int) -> None:
        page = self._listed.pages[index]
        is_done = self._is_done(page)
        note = tr("✓ done") if is_done else tr("question") if page.question else ""
        item = self._add(
            holder, f"{index + 1}   {page.title}", note, "green" if is_done else "muted"
        )
        item.setData(0, _PAGE, index)
        if index == self._session.state.page:
            holder.setExpanded(True)
            self.tree.setCurrentItem(item)

    def _add(
        self, holder: QTreeWidgetItem, text: str, note: str, color: str = "muted"
    ) -> QTreeWidgetItem:
        item = QTreeWidgetItem(holder, [text, note])
        if note:
            item.setTextAlignment(1, _RIGHT)
            item.setForeground(1, self._theme.text_color(color))
        return item
