"""Changing the open lesson. Every change goes through the session, and so can be undone."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import takewhile

from msgspec import structs

from core.messages import InputError
from gui.language import language, tr
from gui.lessons.lesson import Bilingual, Lesson, Page, Route, with_distinct_ids
from gui.lessons.lesson_file import MOST_PAGES
from gui.lessons.page_changes import can_move_to, with_move
from gui.lessons.question import new_id
from gui.lessons.session import Session
from gui.tabs import VIEWS


class Authoring:
    """Methods that put pages somewhere return their places."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._naming: tuple[int, Lesson, Lesson] | None = None  # a chapter: where, before, after

    @property
    def _pages(self) -> tuple[Page, ...]:
        return self._session.lesson.pages

    def page_on_show(self) -> Page:
        """A new page with the picture that the window shows."""
        state = self._session.state
        title = Bilingual(**{language(): tr(VIEWS[state.scene.view].title)})
        return Page(state.scene, title, picture=state.picture)

    def insert(self, new: Sequence[Page], after: int) -> range:
        """Pages without a chapter join the one that they land in."""
        pages = self._pages
        if len(pages) + len(new) > MOST_PAGES:
            raise InputError("A lesson may have at most {most:,} scenes.", most=MOST_PAGES)
        gap = min(after + 1, len(pages))
        chapter = pages[gap - 1].chapter if gap else Bilingual()
        new = [structs.replace(it, chapter=it.chapter or chapter) for it in new]
        new = list(with_distinct_ids([*pages, *new]))[len(pages) :]
        shown = self._session.state.page
        shown += len(new) * (bool(pages) and shown >= gap)
        self._set_pages([*pages[:gap], *new, *pages[gap:]], shown)
        return range(gap, gap + len(new))

    def duplicate(self, chosen: Sequence[int]) -> range:
        return self.insert(list(lifted(self._pages, chosen)), max(chosen))

    def move(self, chosen: Sequence[int], gap: int) -> range:
        """To before page `gap`. They join the chapter there, unless a whole chapter is moved."""
        pages, taken = self._pages, set(chosen)
        before = [it for it in range(gap) if it not in taken]
        after = [it for it in range(gap, len(pages)) if it not in taken]
        order = [*before, *sorted(taken), *after]
        beside = [pages[it].chapter for it in (*before[-1:], *after[:1])]
        moved = [pages[it] for it in order]
        for place, page in enumerate(lifted(pages, chosen), len(before)):
            if beside and not page.chapter and moved[place].chapter not in beside:
                moved[place] = structs.replace(page, chapter=beside[0])
        self._set_pages(moved, order.index(self._session.state.page))
        return range(len(before), len(before) + len(taken))

    def delete(self, chosen: Sequence[int]) -> None:
        taken, shown = set(chosen), self._session.state.page
        pages = [it for index, it in enumerate(self._pages) if index not in taken]
        place = shown - sum(it < shown for it in taken)
        self._set_pages(pages, max(0, min(place, len(pages) - 1)))

    def replace_page(self, index: int, page: Page, typing: Hashable = None) -> None:
        """A new chapter name holds from this page to the end of the chapter."""
        if page.chapter != self._pages[index].chapter:
            self._name_chapter(index, page.chapter, typing)
        else:
            pages = (*self._pages[:index], page, *self._pages[index + 1 :])
            self.set_lesson(structs.replace(self._session.lesson, pages=pages), typing)

    def can_add_move(self) -> bool:
        page, state = self._session.page, self._session.state
        if not (page and state.is_the_teachers) or not can_move_to(page, state.scene):
            return False
        last = page.slide(page.clicks)
        return (last.scene, last.picture) != (state.scene, state.picture)

    def add_move(self) -> int:
        """What is on show becomes the page's last move, whose number is returned."""
        state = self._session.state
        page = self._pages[state.page]
        page = with_move(page, len(page.moves), (state.scene, state.picture))
        pages = (*self._pages[: state.page], page, *self._pages[state.page + 1 :])
        lesson = structs.replace(state.lesson, pages=pages, id=_id_after_editing(state.lesson))
        self._session.change(state._replace(lesson=lesson, click=page.clicks))
        return len(page.moves)

    def set_lesson(self, lesson: Lesson, typing: Hashable = None, shown: int | None = None) -> None:
        """The window follows its page, now at `shown`, unless it has a picture of its own."""
        state = self._session.state
        if lesson == state.lesson:
            return
        shown = state.page if shown is None else shown
        click = min(state.click, lesson.pages[shown].clicks) if lesson.pages else 0
        lesson = structs.replace(lesson, id=_id_after_editing(state.lesson))
        after = state._replace(lesson=lesson, page=shown, click=click)
        if not state.has_own_picture:
            after = after.turned_to(shown, click)
        self._session.change(after, typing)

    def _set_pages(self, pages: Sequence[Page], shown: int) -> None:
        self.set_lesson(structs.replace(self._session.lesson, pages=tuple(pages)), shown=shown)

    def _name_chapter(self, index: int, name: Bilingual, typing: Hashable) -> None:
        """Each key starts from the lesson before the first, or "Part 10" would swallow "Part 1"."""
        lesson = self._session.lesson
        if self._naming and self._naming[0] == index and self._naming[2] is lesson:
            lesson = self._naming[1]
        old, head = lesson.pages[index].chapter, lesson.pages[:index]
        run = list(takewhile(lambda it: it.chapter == old, lesson.pages[index:]))
        named = (structs.replace(it, chapter=name) for it in run)
        pages = (*head, *named, *lesson.pages[index + len(run) :])
        left = {it.chapter for it in pages}

        def renamed(chapters: tuple[Bilingual, ...]) -> tuple[Bilingual, ...]:
            both = (each for it in chapters for each in ((old, name) if it == old else (it,)))
            return tuple(it for it in dict.fromkeys(both) if it in left)

        routes = (
            Route(it.title, renamed(it.chapters), renamed(it.optional)) for it in lesson.routes
        )
        self.set_lesson(structs.replace(lesson, pages=pages, routes=tuple(routes)), typing)
        self._naming = index, lesson, self._session.lesson


def lifted(pages: Sequence[Page], chosen: Sequence[int]) -> Iterator[Page]:
    """The chosen pages in order. They keep their chapter only if all of it is chosen."""
    sizes = Counter(it.chapter for it in pages)
    taken = Counter(pages[it].chapter for it in chosen)
    for page in map(pages.__getitem__, sorted(chosen)):
        is_whole = taken[page.chapter] == sizes[page.chapter]
        yield page if is_whole else structs.replace(page, chapter=Bilingual())


def _id_after_editing(lesson: Lesson) -> str:
    """Students' answers are kept under it. A changed course is a lesson of its own."""
    is_in_use = lesson.id or lesson.questions
    return lesson.identity if is_in_use and lesson.id != "course" else new_id()
