"""A lesson: pages in order, each with its picture and its words.

Titles and chapters are plain text. All other words are in the form of `gui.spec.markup`.
"""

import hashlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct, structs

from gui.lessons.bilingual import Bilingual
from gui.lessons.question import Question, new_id
from gui.spec.markup import readings_in
from gui.spec.picture import Picture
from gui.spec.scene import Scene

__all__ = ["Bilingual", "Lesson", "Move", "Page", "Route", "Slide", "with_distinct_ids"]


class Move(Struct, frozen=True):
    """What a further click shows: the page's view and data set, with other settings or parts."""

    scene: Scene | None  # None on a page of text alone
    picture: Picture = Picture()
    caption: Bilingual = Bilingual()  # takes the place of the one before, unless it is empty
    task: Bilingual = Bilingual()  # likewise
    notes: Bilingual = Bilingual()  # is added to the notes so far
    clicks: int = 1  # the presses it takes, which share the play bar's way equally


class Slide(NamedTuple):
    """What a page shows after some number of clicks, with its words in the window's language."""

    scene: Scene | None
    picture: Picture
    caption: str
    task: str
    notes: str
    moves: int  # how many have been begun

    @property
    def readings(self) -> tuple[str, ...]:
        """The names of those that its words quote."""
        return readings_in(self.caption, self.task, self.notes)


class Page(Struct, frozen=True):
    scene: Scene | None  # None for text alone
    title: Bilingual
    caption: Bilingual = Bilingual()
    task: Bilingual = Bilingual()  # something to try
    chapter: Bilingual = Bilingual()
    answer: str = ""  # makes it an exercise: the name of one of its view's answers
    moves: tuple[Move, ...] = ()
    picture: Picture = Picture()
    controls: tuple[str, ...] = ()  # the keys of the few that matter
    notes: Bilingual = Bilingual()
    question: Question | None = None

    @property
    def scenes(self) -> list[Scene]:
        """Its own and those of its moves."""
        return [it for it in (self.scene, *(move.scene for move in self.moves)) if it]

    @property
    def has_notes(self) -> bool:
        return bool(self.notes) or any(move.notes for move in self.moves)

    @property
    def clicks(self) -> int:
        """The presses that all its moves take."""
        return self.clicks_for(len(self.moves))

    def clicks_for(self, moves: int) -> int:
        """The presses that its first few moves take."""
        return sum(move.clicks for move in self.moves[:moves])

    def slide(self, click: int = 0) -> Slide:
        """The page after this many presses, from 0 to `clicks`."""
        words = str(self.caption), str(self.task), str(self.notes)
        slide = Slide(self.scene, self.picture, *words, moves=0)
        for move in self.moves:
            if click <= 0:
                break
            scene = move.scene
            if scene and slide.scene and click < move.clicks and scene.step != slide.scene.step:
                way = (scene.step - slide.scene.step) * click
                scene = scene.edited({"step": slide.scene.step + way // move.clicks})
            slide = Slide(
                scene,
                move.picture,
                str(move.caption) or slide.caption,
                str(move.task) or slide.task,
                f"{slide.notes}\n\n{move.notes}".strip(),
                slide.moves + 1,
            )
            click -= move.clicks
        return slide


class Route(Struct, frozen=True):
    """A way through a lesson, such as one class. It keeps the lesson's order."""

    title: Bilingual
    chapters: tuple[Bilingual, ...] = ()
    optional: tuple[Bilingual, ...] = ()  # further chapters, which may be left out


class Lesson(Struct, frozen=True):
    title: Bilingual = Bilingual()
    pages: tuple[Page, ...] = ()
    routes: tuple[Route, ...] = ()
    id: str = ""  # stays the same through edits and in the students' copy
    homework: bool = False  # each student's number gives their own data
    students_copy: bool = False  # it offers no explanations and no answers

    @property
    def scenes(self) -> list[Scene]:
        return [page.scene for page in self.pages if page.scene]

    @property
    def questions(self) -> list[Question]:
        return [page.question for page in self.pages if page.question]

    @property
    def chapters(self) -> list[Bilingual]:
        return list(dict.fromkeys(page.chapter for page in self.pages if page.chapter))

    @property
    def identity(self) -> str:
        """What answer files name it by. Without an `id`, its title and questions stand in."""
        names = [self.title.en, self.title.ja, *(it.id for it in self.questions)]
        return self.id or hashlib.sha256("\n".join(names).encode()).hexdigest()[:12]

    def pages_of(self, route: Route, *, optional: bool = False) -> list[int]:
        chapters = {*route.chapters, *(route.optional if optional else ())}
        return [index for index, page in enumerate(self.pages) if page.chapter in chapters]


def with_distinct_ids(pages: Iterable[Page]) -> Iterator[Page]:
    """The pages, with a new id for each question that repeats an earlier one's, as copies do."""
    taken = set()
    for page in pages:
        if page.question and page.question.id in taken:
            page = structs.replace(page, question=structs.replace(page.question, id=new_id()))
        if page.question:
            taken.add(page.question.id)
        yield page
