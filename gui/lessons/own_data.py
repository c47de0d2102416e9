"""Homework: the data that a student's number gives them.

Marking works the same data out again, so what a number gives must never change.
"""

import hashlib
import re
import unicodedata
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, TypeVar

import numpy as np
from msgspec import Struct, structs

from gui.lessons.lesson import Page
from gui.lessons.question import ChoiceQuestion, GoalQuestion, NumberQuestion
from gui.spec import fields
from gui.spec.scene import Scene

T = TypeVar("T", bound=Struct)

SEEDS = 10_000
SPREAD = 0.15  # the share by which a number that stands in for data may grow or shrink
LONGEST_NUMBER = 40
OWN_SEEDS = frozenset({"data.seed", "data.sample", "data.source.draw", "draw"})


def student_number(text: str) -> str:
    """One spelling for all the ways to type it. It is empty if there is no letter or digit."""
    text = unicodedata.normalize("NFKC", text).strip().upper()
    text = re.sub(r"^([\d,]+)\.0{1,2}$", r"\1", text)  # a spreadsheet's doing
    return re.sub(r"^0+(?=.)", "", re.sub(r"[\W_ー]+", "", text))[:LONGEST_NUMBER]


@lru_cache(maxsize=2048)
def own_page(page: Page, student: str) -> Page:
    """The page and its moves on the data of a `student_number`.

    A question whose answer was typed in by the teacher holds only of the teacher's data.
    """
    question = page.question
    is_fixed = isinstance(question, ChoiceQuestion | NumberQuestion) and not question.readings
    if not (student and page.scene) or is_fixed:
        return page
    # The split's seed changes no row of a table that has no test rows, or that names its own.
    sampled = not hasattr(page.scene.data.source, "draw") and any(
        not it.data.test_share or it.data.source.gives_test_rows or it.settings.ignores_split
        for it in page.scenes
    )
    pinned = question.readings if isinstance(question, GoalQuestion) else ()  # as in "keep z = 2"
    own = partial(_own_scene, student=student, sampled=sampled, pinned=pinned)
    moves = tuple(structs.replace(it, scene=it.scene and own(it.scene)) for it in page.moves)
    return structs.replace(page, scene=own(page.scene), moves=moves)


def _own_scene(scene: Scene, student: str, sampled: bool, pinned: tuple[str, ...]) -> Scene:
    """Seeds are shifted, so that those which the teacher made equal or different stay so."""
    data = _shifted(scene.data, "seed", _shift(student, "split"))
    source = _shifted(data.source, "draw", _shift(student, "data"))
    if placed := getattr(source, "placed", None):
        heights = _varied(tuple(point[1] for point in placed), student, "placed")
        points = [(x, height, *rest) for (x, _, *rest), height in zip(placed, heights, strict=True)]
        source = fields.replaced(source, "placed", points)
    data = structs.replace(data, source=source, sample=_hash(student) if sampled else None)
    settings = _shifted(scene.settings, "draw", _shift(student, "steps"))
    scene = Scene(data, scene.view, settings)
    for path in set(settings.stand_ins).difference(pinned):
        with suppress(AttributeError):  # a dial of another data set
            scene = scene.edited({path: _varied(scene.look_up(path)[0], student, path)})
    return scene


def _shifted(owner: T, name: str, shift: int) -> T:
    if not hasattr(owner, name):
        return owner
    return structs.replace(owner, **{name: (getattr(owner, name) + shift) % SEEDS})


@lru_cache(maxsize=16)
def _shift(student: str, purpose: str) -> int:
    """Numbers that differ only in their last four digits never share one, as hashes often would."""
    parts = re.fullmatch(r"(.*?)(\d{1,4})(\D*)", student)
    before, digits, after = parts.groups() if parts else (student, "0", "")
    random = np.random.RandomState(_hash(f"{purpose} {before} {after}"))
    return int(random.permutation(SEEDS)[int(digits)])


def _varied(value: Any, student: str, name: str) -> Any:
    """A number, or each of several, keeps its sign, and a zero stays at its kink."""
    random = np.random.RandomState(_hash(f"{name} {student}"))
    factors = random.uniform(1 - SPREAD, 1 + SPREAD, np.size(value))
    varied = tuple(float(f"{it:.3g}") for it in np.ravel(value) * factors)
    return varied if isinstance(value, tuple) else varied[0]


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:4])
