"""Changing the lesson: add, edit, move and delete pages. Each can be undone."""

from collections.abc import Callable

from msgspec import structs
from PySide6.QtWidgets import QWidget

from core.messages import InputError
from gui.language import language, tr
from gui.lessons.lesson import Bilingual, Move, Page
from gui.lessons.lesson_file import MOST_PAGES
from gui.lessons.page_editor import PageEditor
from gui.lessons.session import Session
from gui.lessons.stored_page import MOST_MOVES
from gui.tabs import VIEWS
from gui.widgets.dialogs import complain


class Authoring:
    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def _pages(self) -> list[Page]:
        return list(self._session.lesson.pages)

    def add(self, parent: QWidget) -> None:
        """The scene on show becomes a page after the current one."""
        pages, scene, index = self._pages, self._session.scene, self._session.state.page
        if len(pages) >= MOST_PAGES:
            complain(
                parent, InputError("A lesson may have at most {most:,} scenes.", most=MOST_PAGES)
            )
            return
        title = Bilingual(**{language(): tr(VIEWS[scene.view].title)})
        chapter = pages[index].chapter if pages else Bilingual()
        page = Page(scene, title, chapter=chapter, picture=self._session.state.picture)
        place = index + 1 if pages else 0
        editor = PageEditor(parent, tr("Add this scene"), page, scene)
        editor.finished_page.connect(
            lambda it: self._set([*pages[:place], it, *pages[place:]], place)
        )
        editor.open()

    def edit(self, parent: QWidget) -> None:
        pages, index = self._pages, self._session.state.page
        editor = PageEditor(parent, tr("Edit this scene"), pages[index], self._session.scene)
        editor.finished_page.connect(self._replace_page)
        editor.open()

    def can_add_move(self) -> bool:
        page, scene = self._session.page, self._session.scene
        if not (page and page.scene) or len(page.moves) >= MOST_MOVES:
            return False
        is_new = scene != page.scenes[-1]
        return is_new and scene.data.source.is_like(page.scene.data.source)

    def add_move(self, say: Callable[[str], object]) -> None:
        """What is on show becomes the page's next move for a clicker."""
        state = self._session.state
        page = self._pages[state.page]
        move = Move(state.scene, state.picture)
        self._replace_page(structs.replace(page, moves=(*page.moves, move)))
        say(tr("Added as clicker move {number}", number=len(page.moves) + 1))

    def move(self, by: int) -> None:
        pages, index = self._pages, self._session.state.page
        if 0 <= index + by < len(pages):
            passed = pages[index + by]
            pages.insert(index + by, structs.replace(pages.pop(index), chapter=passed.chapter))
            self._set(pages, index + by)

    def delete(self) -> None:
        pages, index = self._pages, self._session.state.page
        del pages[index]
        self._set(pages, max(0, min(index, len(pages) - 1)))

    def rename(self, title: Bilingual) -> None:
        state = self._session.state
        if title != state.lesson.title:
            self._session.change(state._replace(lesson=structs.replace(state.lesson, title=title)))

    def _replace_page(self, page: Page) -> None:
        """The scene on show stays as it is."""
        state, pages = self._session.state, self._pages
        pages[state.page] = page
        lesson = structs.replace(state.lesson, pages=tuple(pages))
        self._session.change(state._replace(lesson=lesson))

    def _set(self, pages: list[Page], index: int) -> None:
        lesson = structs.replace(self._session.lesson, pages=tuple(pages))
        self._session.change(self._session.state._replace(lesson=lesson).turned_to(index))
