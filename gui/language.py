"""English and Japanese. Each English template is the key to its translation."""

import json
from functools import cache
from typing import Literal

from assets import ROOT
from core.messages import Message

Language = Literal["en", "ja"]

_current: Language = "en"


def language() -> Language:
    return _current


def set_language(choice: Language) -> None:
    global _current
    _current = choice


@cache
def catalog(choice: Language) -> dict[str, str]:
    files = sorted((ROOT / "translations" / choice).glob("*.json"))
    return {key: text for file in files for key, text in json.loads(file.read_bytes()).items()}


def tr(text: str | Message, /, **fields: object) -> str:
    """Translate a literal template, or a Message, and fill in its `{fields}`."""
    if isinstance(text, Message):
        fields, text = text.fields, text.template
    fields = {name: tr(it) if isinstance(it, Message) else it for name, it in fields.items()}
    return catalog(_current).get(text, text).format(**fields)
