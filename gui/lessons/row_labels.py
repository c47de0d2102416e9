"""Leaving out the row labels of a user's tables, which are often people's names."""

from collections.abc import Collection, Iterable

from msgspec import structs

from core.data.opened import Opened
from core.work import Work, relay
from gui.lessons.lesson import Lesson
from gui.spec.scene import Scene


def own_tables(scenes: Iterable[Scene]) -> list[Opened]:
    """The tables that the user opened, each once."""
    sources = (scene.data.source for scene in scenes)
    return list({it.table: it for it in sources if isinstance(it, Opened)}.values())


def numbering_scene(scene: Scene, keep: Collection[str] = ()) -> Work[Scene]:
    """The scene with numbered rows, unless the digest of its table is in `keep`."""
    source = scene.data.source
    if isinstance(source, Opened) and source.table.digest not in keep:
        source = structs.replace(source, table=(yield from relay(source.table.numbering())))
    yield structs.replace(scene, data=structs.replace(scene.data, source=source))


def numbering_lesson(lesson: Lesson, keep: Collection[str] = ()) -> Work[Lesson]:
    """The lesson with numbered rows in every table whose digest is not in `keep`."""
    pages = []
    for page in lesson.pages:
        scenes: dict[Scene | None, Scene] = {}
        for scene in page.scenes:
            scenes[scene] = yield from relay(numbering_scene(scene, keep), 0, 0)
        moves = tuple(structs.replace(it, scene=scenes.get(it.scene)) for it in page.moves)
        pages.append(structs.replace(page, scene=scenes.get(page.scene), moves=moves))
    yield structs.replace(lesson, pages=tuple(pages))
