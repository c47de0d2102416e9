"""A page as a lesson file holds it, checked against the declarations that controls come from."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, structs

from core.data.catalog import SOURCES
from core.data.opened import Content, Opened, OpenedWords
from core.messages import InputError
from gui.lessons.lesson import Bilingual, Move, Page
from gui.lessons.moves import Stored, difference, moved
from gui.lessons.question import Question
from gui.spec.markup import MOST_CHARACTERS
from gui.spec.picture import Picture, Zoom
from gui.spec.scene import Data, Scene, Seed, TestShare
from gui.tabs import VIEWS

MOST_CLICKS = 1000  # of one move
MOST_MOVES = 100
MOST_CONTROLS = 3

_ANY_SOURCE: Any = reduce(or_, (*SOURCES, Opened, OpenedWords))


class _Data(Struct, forbid_unknown_fields=True):
    source: dict[str, Any]
    test_share: TestShare | None = None  # by default the data set's own
    seed: Seed = 0
    standardise: bool | None = None
    classify: bool = True


class _Shown(Struct, forbid_unknown_fields=True, kw_only=True):
    """What a page and a move both say. None leaves that side of the picture as it was."""

    caption: Bilingual = Bilingual()
    task: Bilingual = Bilingual()
    notes: Bilingual = Bilingual()
    cards: frozenset[str] | None = None
    hide: frozenset[str] = frozenset()
    highlight: frozenset[str] | None = None
    zoom: dict[str, Zoom] | None = None
    formula: bool | None = None
    subtitles: bool | None = None

    def applied_to(self, picture: Picture) -> Picture:
        given: dict[str, Any] = {
            "cards": self.cards,
            "highlighted": self.highlight,
            "zooms": None if self.zoom is None else frozenset(self.zoom.items()),
            "formula": self.formula,
            "subtitles": self.subtitles,
        }
        given = {name: it for name, it in given.items() if it is not None}
        return structs.replace(picture.hiding(self.hide), **given)


class _Move(_Shown, kw_only=True):
    set: dict[str, Any] = msgspec.field(default_factory=dict)
    clicks: Annotated[int, Meta(ge=1, le=MOST_CLICKS)] = 1
    reveal: frozenset[str] = frozenset()


class _Page(_Shown, kw_only=True):
    chapter: Bilingual = Bilingual()
    title: Bilingual
    view: str | None = None
    data: _Data | None = None
    settings: dict[str, Any] = msgspec.field(default_factory=dict)
    controls: Annotated[tuple[str, ...], Meta(max_length=MOST_CONTROLS)] = ()
    moves: Annotated[tuple[_Move, ...], Meta(max_length=MOST_MOVES)] = ()
    answer: str = ""
    question: Question | None = None


def read_page(fields: object, tables: Mapping[str, Content]) -> Page:
    stored = msgspec.convert(_with_paragraphs_joined(fields), _Page)
    for notes in (it.notes for it in (stored, *stored.moves)):
        if max(len(notes.en), len(notes.ja)) > MOST_CHARACTERS:
            raise InputError("A text may have at most {most:,} characters.", most=MOST_CHARACTERS)
    page = Page(
        _first_scene(stored, tables),
        picture=stored.applied_to(Picture()),
        **{name: getattr(stored, name) for name in _AS_THEY_ARE},
    )
    moves = [Move(page.scene, page.picture)]
    for move in stored.moves:
        scene = _moved_scene(moves[-1].scene, move.set, tables)
        picture = move.applied_to(moves[-1].picture.revealing(move.reveal))
        moves.append(Move(scene, picture, move.caption, move.task, move.notes, move.clicks))
    return structs.replace(page, moves=tuple(moves[1:]))


def page_fields(page: Page) -> Stored:
    """Every field and setting of the page, and of each move only what it changes."""
    fields = {name: getattr(page, name) for name in _AS_THEY_ARE}
    fields |= _builtins(page.scene) if page.scene else {}
    befores = Move(page.scene, page.picture), *page.moves
    moves = list(map(_move_fields, befores, page.moves))
    fields |= _picture_fields(page.picture) | {"hide": sorted(page.picture.hidden)}
    return fields | {"moves": moves}


_AS_THEY_ARE = ("chapter", "title", "caption", "task", "notes", "answer", "question", "controls")


def _picture_fields(picture: Picture) -> Stored:
    return {
        "cards": sorted(picture.cards),
        "highlight": sorted(picture.highlighted),
        "zoom": dict(sorted(picture.zooms, key=lambda it: it[0])),
        "formula": picture.formula,
        "subtitles": picture.subtitles,
    }


def _move_fields(before: Move, move: Move) -> Stored:
    revealed = before.picture.hidden - move.picture.hidden
    fields: Stored = {
        "set": difference(before.scene, move.scene) if before.scene and move.scene else {},
        "clicks": move.clicks if move.clicks > 1 else None,
        "caption": move.caption,
        "task": move.task,
        "notes": move.notes,
        "reveal": sorted(revealed),
        "hide": sorted(move.picture.hidden - before.picture.hidden),
    }
    old, new = _picture_fields(before.picture.revealing(revealed)), _picture_fields(move.picture)
    changed = {name: it for name, it in new.items() if it != old[name]}
    return {name: it for name, it in fields.items() if it} | changed


def _with_paragraphs_joined(value: Any, depth: int = 5) -> Any:
    """JSON has no long strings, so the words of a language may be a list of paragraphs."""
    if isinstance(value, list) and depth:
        return [_with_paragraphs_joined(it, depth - 1) for it in value]
    if not (isinstance(value, dict) and depth):
        return value
    return {
        name: "\n\n".join(it)
        if name in ("en", "ja") and isinstance(it, list) and all(isinstance(s, str) for s in it)
        else _with_paragraphs_joined(it, depth - 1)
        for name, it in value.items()
    }


def _first_scene(stored: _Page, tables: Mapping[str, Content]) -> Scene | None:
    if stored.view is None and not (stored.data or stored.settings or stored.answer):
        return None
    if stored.view is None or stored.data is None:
        raise InputError("A page with a picture needs both “view” and “data”.")
    if stored.view not in VIEWS:
        raise InputError("There is no view called “{name}”.", name=stored.view)
    if stored.answer and stored.answer not in VIEWS[stored.view].answers:
        raise InputError("Its view has no answer called “{name}”.", name=stored.answer)
    return _scene(stored.view, stored.data, stored.settings, tables)


def _moved_scene(before: Scene | None, edit: Stored, tables: Mapping[str, Content]) -> Scene | None:
    if not edit:
        return before
    if before is None:
        raise InputError("There is no setting called “{name}”.", name=next(iter(edit)))
    after = moved(_builtins(before), edit)
    scene = _scene(before.view, msgspec.convert(after["data"], _Data), after["settings"], tables)
    if not scene.data.source.is_like(before.data.source):
        raise InputError("A move cannot change to another data set.")
    return scene


def _builtins(scene: Scene) -> Stored:
    stored: Stored = msgspec.json.decode(msgspec.json.encode(scene, enc_hook=lambda it: it.digest))
    del stored["data"]["sample"]
    return stored


def _scene(view: str, data: _Data, settings: object, tables: Mapping[str, Content]) -> Scene:
    def find_table(_: type, digest: object) -> Content:
        if not isinstance(digest, str) or digest not in tables:
            raise ValueError(f"The file has no table {digest!r}")
        return tables[digest]

    source = msgspec.convert(data.source, _ANY_SOURCE, dec_hook=find_table)
    given = {name: it for name, it in structs.asdict(data).items() if it is not None}
    whole = structs.replace(Data.of(source), **given | {"source": source})
    return Scene(whole, view, msgspec.convert(settings, VIEWS[view].settings))
