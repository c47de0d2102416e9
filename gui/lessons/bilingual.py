"""Words in English, in Japanese or in both."""

from msgspec import Struct

from gui.language import language


class Bilingual(Struct, frozen=True, forbid_unknown_fields=True):
    en: str = ""
    ja: str = ""

    def __str__(self) -> str:
        """In the window's language, or else in the one that was filled in."""
        return (self.ja or self.en) if language() == "ja" else (self.en or self.ja)

    def __bool__(self) -> bool:
        return bool(self.en or self.ja)
