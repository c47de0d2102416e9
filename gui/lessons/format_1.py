"""The migration of a page from format 1 to format 2."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, structs

from core import limits
from core.data.opened import Content
from gui.lessons.lesson import Bilingual, Page
from gui.lessons.stored_page import read_page
from gui.spec.markup import escaped


class _Page(Struct, forbid_unknown_fields=True, kw_only=True):
    chapter: Bilingual = Bilingual()
    title: Bilingual
    caption: Bilingual = Bilingual()
    task: Bilingual = Bilingual()
    answer: str = ""
    clicks: Annotated[int, Meta(ge=0, le=1000)] = 0  # presses that move the play bar
    stride: Annotated[int, Meta(ge=1, le=limits.STEPS)] = 1  # the steps of each
    view: str
    data: dict[str, Any]
    settings: dict[str, Any] = msgspec.field(default_factory=dict)
    moves: Annotated[tuple[dict[str, Any], ...], Meta(max_length=50)] = ()


def read_old_page(fields: object, tables: Mapping[str, Content]) -> Page:
    """Its words were plain text, its loss the squared error, and its clicks came before moves."""
    old = msgspec.convert(fields, _Page)
    new = msgspec.to_builtins(
        structs.replace(
            old,
            caption=_as_markup(old.caption),
            task=_as_markup(old.task),
            data={"classify": False} | old.data,
            moves=(),
        )
    )
    del new["clicks"], new["stride"]
    moves: list[dict[str, Any]] = [{"set": it} for it in old.moves]
    scene = read_page(new, tables).scene if old.clicks else None
    if scene and hasattr(scene.settings, "step"):
        last = scene.edited({"step": scene.step + old.clicks * old.stride}).step
        if clicks := -((scene.step - last) // old.stride):  # fewer, if the range of steps ends
            moves.insert(0, {"set": {"step": last}, "clicks": clicks})
    return read_page(new | {"moves": moves}, tables)


def _as_markup(words: Bilingual) -> Bilingual:
    return Bilingual(escaped(words.en), escaped(words.ja))
