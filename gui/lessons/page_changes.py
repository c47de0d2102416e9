"""Changing a page's picture and moves.

A move holds its whole scene and picture, but means only what it changes. So whenever what comes
before it is changed, it is made again from there.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

from msgspec import structs

from gui.lessons.lesson import Move, Page
from gui.lessons.moves import followed
from gui.lessons.stored_page import MOST_MOVES
from gui.spec.picture import Picture
from gui.spec.scene import Scene

OnShow: TypeAlias = tuple[Scene, Picture]


def stages(page: Page) -> list[Move]:
    """The page as it opens, and then after each move."""
    return [Move(page.scene, page.picture), *page.moves]


def suits(page: Page, scene: Scene) -> bool:
    """Whether a move of this page could lead to the scene."""
    own = page.scene
    return bool(own and own.view == scene.view and own.data.source.is_like(scene.data.source))


def can_move_to(page: Page, scene: Scene) -> bool:
    return suits(page, scene) and len(page.moves) < MOST_MOVES


def with_picture(page: Page, scene: Scene, picture: Picture) -> Page:
    """On another view or data set, the moves keep only their words."""
    if suits(page, scene):
        return _remade(structs.replace(page, scene=scene, picture=picture), _steps(page))
    if not page.scene or page.scene.view != scene.view:
        page = structs.replace(page, answer="", controls=())
    moves = (structs.replace(it, scene=scene, picture=picture, clicks=1) for it in page.moves)
    return structs.replace(page, scene=scene, picture=picture, moves=tuple(moves))


def with_move(page: Page, place: int, on_show: OnShow | None = None) -> Page:
    """A new move after the first `place`. It leads to what is on show, or else changes nothing."""
    before, steps = stages(page)[place], _steps(page)
    steps.insert(place, (before, Move(*on_show) if on_show else Move(before.scene, before.picture)))
    return _recounted(_remade(page, steps), place, 1)


def without_move(page: Page, index: int) -> Page:
    steps = _steps(page)
    del steps[index]
    return _recounted(_remade(page, steps), index, -1)


def with_move_shifted(page: Page, index: int, by: int) -> Page:
    steps = _steps(page)
    steps.insert(index + by, steps.pop(index))
    return _remade(page, steps)


def with_move_replaced(page: Page, index: int, move: Move) -> Page:
    steps = _steps(page)
    steps[index] = steps[index][0], move
    return _remade(page, steps)


def is_shown(picture: Picture, part: str) -> bool:
    is_left_out = "/" not in part and picture.cards and part not in picture.cards
    return not is_left_out and part not in picture.hidden


def revealed_by(page: Page, index: int, parts: Iterable[str]) -> list[str]:
    before, after = (it.picture for it in stages(page)[index : index + 2])
    return [it for it in parts if is_shown(after, it) and not is_shown(before, it)]


def shown_from(page: Page, part: str, moves: int) -> Page:
    """The part is hidden until this many moves are made, and shown from then on."""
    pictures = [
        it.picture.hiding([part]) if made < moves else it.picture.revealing([part])
        for made, it in enumerate(stages(page))
    ]
    changed = map(lambda it, to: structs.replace(it, picture=to), page.moves, pictures[1:])
    return structs.replace(page, picture=pictures[0], moves=tuple(changed))


def _steps(page: Page) -> list[tuple[Move, Move]]:
    """Each move, after what it starts from."""
    return list(zip(stages(page), page.moves, strict=False))


def _remade(page: Page, steps: Iterable[tuple[Move, Move]]) -> Page:
    scene, picture, moves = page.scene, page.picture, []
    for before, move in steps:
        if scene and before.scene and move.scene:
            scene = followed(scene, before.scene, move.scene)
        picture = _followed_picture(picture, before.picture, move.picture)
        moves.append(structs.replace(move, scene=scene, picture=picture))
    return structs.replace(page, moves=tuple(moves))


def _followed_picture(picture: Picture, before: Picture, after: Picture) -> Picture:
    def followed_field(name: str) -> Any:
        now, old, new = (getattr(it, name) for it in (picture, before, after))
        if old == new:
            return now
        if name in ("hidden", "highlighted") or (name == "cards" and now and old and new):
            return now - (old - new) | (new - old)
        return new

    return Picture(*map(followed_field, Picture.__struct_fields__))


def _recounted(page: Page, place: int, by: int) -> Page:
    """The question keeps its place among the other moves."""
    if not (question := page.question):
        return page
    counts = {"after": question.after, "read_after": question.read_after}
    shifted = {name: it + by for name, it in counts.items() if it is not None and it > place}
    return structs.replace(page, question=structs.replace(question, **shifted))
