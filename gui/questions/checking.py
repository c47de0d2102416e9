"""Whether a response is right. The window and the marking both ask here."""

import math
import re
import unicodedata
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, structs

from gui.lessons.asking import Key, values_of
from gui.lessons.lesson import Page
from gui.lessons.moves import difference
from gui.lessons.own_data import OWN_SEEDS
from gui.lessons.question import (
    ChoiceQuestion,
    GoalQuestion,
    NumberQuestion,
    PlaceQuestion,
    Question,
)
from gui.lessons.withholding import asked_click
from gui.numbers import parse
from gui.questions.answers import Response
from gui.spec.readings import Place
from gui.spec.scene import Scene
from gui.worker.screen import Screen

T = TypeVar("T", bound=Struct)


def typed_number(text: str) -> float | None:
    """As `parse`, and also "w = 3", "1/3", "85%", "0,5" and "1 200"."""
    text = re.split("[=＝≈≒約]", text)[-1].strip()
    if (value := parse(text)) is None:
        text = unicodedata.normalize("NFKC", text).translate(str.maketrans("–—‐、⁄・", "---,//"))
        text = re.sub(r"(?<=[-−+])\s+|(?<=\d)\s(?=\d{3}\b)", "", text)
        top, slash, bottom = text.removesuffix("%").partition("/")
        above, below = _decimal(top), _decimal(bottom) if slash else 1.0
        if above is None or not below:
            return None
        value = above / below / (100 if text.endswith("%") else 1)
    return value if math.isfinite(value) else None


def _decimal(text: str) -> float | None:
    """A comma that cannot separate thousands is a decimal mark."""
    value = parse(text)
    return parse(text.replace(",", ".")) if value is None else value


def is_right(question: Question, response: Response, key: Key) -> bool | None:
    """None where there is nothing to check it against. A goal is checked by `meets`."""
    match question:
        case ChoiceQuestion() if key.option is not None:
            return response.option == key.option
        case NumberQuestion() if key.value is not None:
            return _is_near(question, response.text, key.value, key.text)
        case PlaceQuestion() if key.place:
            return bool(
                response.place and key.distance(Place(*response.place)) <= question.tolerance
            )
    return None


def _is_near(question: NumberQuestion, text: str, right: float, printed: str) -> bool:
    """The number as the app prints it is always right.

    A percentage needs no sign, and "1,561" may have a decimal comma.
    """
    typed = [it for it in map(typed_number, (text, text.replace(",", "."))) if it is not None]
    typed += [it / 100 for it in typed if printed.endswith("%")]
    allowed = question.tolerance * (abs(right) if question.relative else 1) + 1e-9 * abs(right)
    return any(abs(it - right) <= allowed or it == typed_number(printed) for it in typed)


def meets(question: GoalQuestion, screen: Screen) -> bool:
    values = values_of(screen)
    return bool(question.conditions) and all(it.holds(values) for it in question.conditions)


def changes_of(page: Page, scene: Scene) -> dict[str, Any]:
    """How a scene differs from the one that the page's goal was set in, in JSON's own types."""
    asked = page.slide(asked_click(page)).scene
    assert asked
    changes: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(difference(asked, scene)))
    return changes


def swaps_data(page: Page, changes: Mapping[str, Any]) -> bool:
    """Whether they replace a student's own data, other than by a control that the page offers."""
    return bool(OWN_SEEDS.intersection(changes).difference(page.controls))


def changed_scene(page: Page, changes: Mapping[str, Any]) -> Scene:
    """Raises msgspec's ValidationError for a setting that the scene cannot have."""
    scene = page.slide(asked_click(page)).scene
    assert scene
    parts: dict[str, dict[str, Any]] = {"": {}, "data": {}, "data.source": {}}
    for path, value in changes.items():
        owner, _, name = path.rpartition(".")
        if owner not in parts or name in ("source", "table"):
            raise msgspec.ValidationError(path)
        parts[owner][name] = value
    data = _changed(scene.data, parts["data"])
    data = structs.replace(data, source=_changed(data.source, parts["data.source"]))
    return Scene(data, scene.view, _changed(scene.settings, parts[""]))


def _changed(owner: T, values: Mapping[str, Any]) -> T:
    kinds = {it.name: it.type for it in structs.fields(owner)}
    if unknown := values.keys() - kinds:
        raise msgspec.ValidationError(min(unknown))
    checked = {name: msgspec.convert(value, kinds[name]) for name, value in values.items()}
    return structs.replace(owner, **checked)
