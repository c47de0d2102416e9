"""What a column can be used as: one of the reader's roles, or the target."""

from dataclasses import replace
from typing import Literal, TypeAlias

from core.messages import Message
from core.tables import Options, Reading, Role

Use: TypeAlias = Role | Literal["target"]

USES: dict[Use, Message] = {
    "target": Message("The target"),
    Role.NUMBER: Message("A feature"),
    Role.CATEGORY: Message("A category"),
    Role.WORDS: Message("A bag of words"),
    Role.LABEL: Message("Row labels"),
    Role.TEST: Message("Marks test rows"),
    Role.FOLDS: Message("Gives the folds"),
    Role.UNUSED: Message("Not used"),
}


def use_of(reading: Reading, column: int) -> Use | None:
    """None where the reading stopped before it came to the columns."""
    if not 0 <= column < len(reading.columns):
        return None
    return "target" if column == target_of(reading) else reading.columns[column].role


def target_of(reading: Reading) -> int | None:
    """None while the reader has only a guess, which the preview does not show as chosen."""
    return None if reading.is_target_guessed else reading.target


def with_use(options: Options, column: int, use: Use) -> Options:
    if use == "target":
        return replace(options, target=column)
    return options.with_role([column], use)
