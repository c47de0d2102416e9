"""A lesson: scenes in order, each with its words."""

from msgspec import Struct

from gui.language import language
from gui.spec.scene import Scene


class Bilingual(Struct, frozen=True, forbid_unknown_fields=True):
    en: str = ""
    ja: str = ""

    def __str__(self) -> str:
        """In the window's language, or else in the one that was filled in."""
        return (self.ja or self.en) if language() == "ja" else (self.en or self.ja)


class Page(Struct, frozen=True):
    scene: Scene
    title: Bilingual
    caption: Bilingual = Bilingual()
    task: Bilingual = Bilingual()  # something to try
    chapter: Bilingual = Bilingual()
    answer: str = ""  # makes it an exercise: the name of one of its view's answers
    clicks: int = 0  # how many presses of a clicker move the play bar before the page turns
    stride: int = 1  # the steps of each
    moves: tuple[Scene, ...] = ()  # what further presses show: the same view, with other settings

    @property
    def clicked_through(self) -> Scene:
        """Its scene once the clicks have moved the play bar."""
        if not (self.clicks and hasattr(self.scene.settings, "step")):
            return self.scene
        return self.scene.edited({"step": self.scene.step + self.clicks * self.stride})


class Lesson(Struct, frozen=True):
    title: Bilingual = Bilingual()
    pages: tuple[Page, ...] = ()

    @property
    def scenes(self) -> list[Scene]:
        return [page.scene for page in self.pages]
