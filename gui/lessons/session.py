"""What the window has open: a scene, a lesson and a page of it, with undo."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from msgspec import structs
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from core.data.shipped import Wine
from gui.lessons.lesson import Lesson, Page, Route, Slide
from gui.lessons.own_data import own_page
from gui.spec.picture import Picture
from gui.spec.scene import Data, Edit, Scene, Settings
from gui.tabs import TABS, VIEWS

MOST_LEFT = 20  # changes of data that are remembered


class State(NamedTuple):
    scene: Scene
    lesson: Lesson
    page: int
    click: int = 0  # how many presses of the page's moves have been made
    picture: Picture = Picture()
    text_alone: bool = False  # a page without a scene is on show, and `scene` waits behind it
    answer_shown: bool = False
    set_aside: Picture | None = None  # comes back after a maximised card or the whole view
    revealed: bool = False  # the clicker has shown the room the answer to the page's question
    student: str = ""  # in homework, the number whose own data the pages show

    @property
    def maximised(self) -> bool:
        return self.set_aside is not None and len(self.picture.cards) == 1

    @property
    def page_shown(self) -> Page | None:
        """The lesson's page, unless the scene has left what its words are about."""
        if not self.lesson.pages:
            return None
        page, scene = self.page_at(self.page), self.scene
        if page.scene is None:
            return page if self.text_alone else None
        same_data = page.answer or page.scene.data.source.is_like(scene.data.source)
        return page if page.scene.view == scene.view and same_data else None

    def page_at(self, index: int) -> Page:
        page = self.lesson.pages[index]
        return own_page(page, self.student) if self.student else page

    @property
    def is_the_teachers(self) -> bool:
        """Whether the picture may go into the lesson, as a student's own data may not."""
        return not (self.student or self.lesson.students_copy)

    @property
    def has_own_picture(self) -> bool:
        """Whether the user has changed the picture from the page's."""
        written = self.turned_to(self.page, self.click)
        is_changed = self.scene != written.scene or self.picture != written.picture
        return is_changed or self.page_shown is None

    def with_scene(self, scene: Scene) -> "State":
        """A picture stays with its view and its page, and a zoom with its data."""
        state = self._replace(scene=scene, text_alone=False)
        page = state.page_shown
        if scene.view != self.scene.view or page is not self.page_shown:
            picture = page.slide(self.click).picture if page else Picture()
            return state._replace(picture=picture, set_aside=None, answer_shown=False)
        if scene.data.is_like(self.scene.data):
            return state
        return state._replace(picture=structs.replace(self.picture, zooms=frozenset()))

    def turned_to(self, page: int, click: int = 0) -> "State":
        """A page of `lesson` as it was written."""
        if not self.lesson.pages:
            return State(self.scene, self.lesson, 0, student=self.student)
        slide = self.page_at(page).slide(click)
        scene, alone = slide.scene or self.scene, slide.scene is None
        return State(scene, self.lesson, page, click, slide.picture, alone, student=self.student)


class _Change(QUndoCommand):
    def __init__(self, session: "Session", after: State, gesture: int) -> None:
        super().__init__()
        self._show, self._gesture = session.show, gesture
        self.before, self.after = session.state, after

    def id(self) -> int:
        return self._gesture  # the changes of one drag or burst of typing merge; -1 never does

    def mergeWith(self, other: QUndoCommand) -> bool:
        assert isinstance(other, _Change)
        self.after = other.after
        return True

    def undo(self) -> None:
        self._show(self.before)

    def redo(self) -> None:
        self._show(self.after)


class Session(QObject):
    changed = Signal()

    def __init__(self, lesson: Lesson, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = QUndoStack(self)
        self.history.setUndoLimit(500)
        self.dragging = False
        self.with_optional = False  # whether the route takes in its optional chapters
        self._route: int | None = None
        self._gestures = 0
        self._typing: Hashable = None
        self._left: dict[type[Settings], Scene] = {}  # how each view was left, to come back to
        self._left_data: list[Data] = []  # and each data set, since the page was turned
        first = TABS[0].views[0]
        self.state = State(Scene(Data.of(Wine()), first.key, first.settings()), lesson, 0)
        self.load(lesson)

    @property
    def scene(self) -> Scene:
        return self.state.scene

    @property
    def lesson(self) -> Lesson:
        return self.state.lesson

    @property
    def page(self) -> Page | None:
        return self.state.page_shown

    @property
    def slide(self) -> Slide | None:
        """The page as it was written, after the clicks so far."""
        return self.page.slide(self.state.click) if self.page else None

    @property
    def route(self) -> Route | None:
        """The one that page turns follow."""
        return None if self._route is None else self.lesson.routes[self._route]

    @property
    def can_undo_edit(self) -> bool:
        """Whether the next undo would change the lesson."""
        last = self.history.command(self.history.index() - 1) if self.history.canUndo() else None
        return isinstance(last, _Change) and last.before.lesson is not last.after.lesson

    def choose_route(self, number: int | None, with_optional: bool) -> None:
        """From a page that is off the route, it turns to the route's start."""
        self._route, self.with_optional = number, with_optional
        if (pages := self._pages_on_route()) and self.state.page not in pages:
            self.turn_to(pages[0])
        else:
            self.changed.emit()

    def page_beside(self, by: int) -> int | None:
        """The next page on the route, or for -1 the one before."""
        pages, now = self._pages_on_route(), self.state.page
        return next((it for it in pages[::by] if (it - now) * by > 0), None)

    def turn(self, by: int) -> None:
        if (page := self.page_beside(by)) is not None:
            self.turn_to(page)

    def load(self, lesson: Lesson, page: int = 0) -> None:
        self.restore(self.state._replace(lesson=lesson).turned_to(page))

    def restore(self, state: State) -> None:
        """Start afresh from this state, with nothing to undo."""
        self._left_data, self._route = [], None
        self.history.clear()
        self.show(state)

    def show(self, state: State) -> None:
        """Without an undo entry."""
        self._left[type(self.scene.settings)] = self.scene
        self.state = state
        self.changed.emit()

    def change(self, state: State, typing: Hashable = None) -> None:
        """Changes in a row with the same `typing` are undone together."""
        if state != self.state:
            self._gestures += typing != self._typing
            self._typing = typing
            self.history.push(
                _Change(self, state, self._gestures if self.dragging or typing else -1)
            )

    def set_dragging(self, dragging: bool) -> None:
        self._gestures += dragging
        self.dragging = dragging

    def edit(self, edit: Edit) -> None:
        scene = self._scene_of(edit["view"]) if "view" in edit else self.scene
        changes = {key: value for key, value in edit.items() if key != "view"}
        if "data" in changes:
            changes["data"] = self._as_left(changes["data"])
        state = self.state.with_scene(scene.edited(changes))
        if set(edit) != {"step"}:
            self.change(state)
        elif state != self.state:
            self.show(state)

    def turn_to(self, page: int, click: int = 0) -> None:
        if 0 <= page < len(self.lesson.pages):
            self._left_data = []
            self.change(self.state.turned_to(page, click))

    def reset(self) -> None:
        """To the page's scene, or to the view's defaults on this data set."""
        view = VIEWS[self.scene.view]
        fresh = Scene(Data.of(self.scene.data.source), view.key, view.settings())
        if self.page:
            self.change(self.state.turned_to(self.state.page))
        else:
            self.change(self.state._replace(scene=fresh, picture=Picture(), set_aside=None))

    def _pages_on_route(self) -> Sequence[int]:
        lesson, route = self.lesson, self.route
        if route is None:
            return range(len(lesson.pages))
        return lesson.pages_of(route, optional=self.with_optional)

    def _as_left(self, wanted: Data) -> Data:
        """A data set comes back with its dials, its split and any points that were placed."""
        now = self.scene.data
        if now.source.is_like(wanted.source):
            return wanted
        self._left_data = [now, *self._left_data][:MOST_LEFT]
        return next((it for it in self._left_data if it.source.is_like(wanted.source)), wanted)

    def _scene_of(self, key: str) -> Scene:
        kind, now = VIEWS[key].settings, self.scene
        left = now if type(now.settings) is kind else self._left.get(kind)
        return Scene(now.data, key, left.with_data(now.data).settings if left else kind())
