"""A student's answers to one lesson. The same file keeps their progress and is handed in."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from core.messages import InputError
from gui.lessons.json_errors import cause_of

FORMAT = 1
SUFFIX = ".answers"
MOST_BYTES = 20_000_000
MOST_CHARACTERS = 5000  # of a few sentences


class Response(Struct, frozen=True, omit_defaults=True):
    """What a student gave, in the field that suits the question. It never says what is right."""

    option: Annotated[int, Meta(ge=0)] | None = None
    text: str = ""  # a number as it was typed, or sentences
    place: tuple[float, float] | None = None
    changes: dict[str, Any] | None = None  # for a goal: the page's settings that were changed


class Answer(Struct, frozen=True, omit_defaults=True):
    given: tuple[Response, ...] = ()  # in order; the first is the one that is marked
    closed: bool = False  # the right answer has been shown
    draft: Response = Response()  # not yet committed to


class Bookmark(Struct, frozen=True):
    page: int
    name: str  # the page's, which finds it again if the lesson has been changed
    click: Annotated[int, Meta(ge=0)] = 0


class Answers(Struct, frozen=True, omit_defaults=True):
    format: Annotated[int, Meta(ge=1)]
    lesson: str  # its identity
    title: str = ""
    student: Annotated[str, Meta(max_length=200)] = ""  # their number, as they typed it
    handed_in: str = ""  # when, in ISO 8601 and UTC
    answers: dict[str, Answer] = {}
    seen: tuple[str, ...] = ()  # the pages that were followed to their end
    bookmark: Bookmark | None = None


class _Version(Struct):
    format: int


def encoded(answers: Answers) -> bytes:
    return msgspec.json.format(msgspec.json.encode(answers)) + b"\n"


def read_answers(path: Path) -> Answers:
    if path.stat().st_size > MOST_BYTES:
        raise InputError("An answers file may hold at most {most} MB.", most=MOST_BYTES // 10**6)
    try:
        text = path.read_text("utf-8-sig")
        if msgspec.json.decode(text, type=_Version).format > FORMAT:
            raise InputError("These answers are from a newer Lasso Lab. Please update it.")
        return msgspec.json.decode(text, type=Answers)
    except UnicodeDecodeError as error:
        raise InputError("This is not an answers file: it is not UTF-8 text.") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError("The answers file is damaged: {cause}", cause=cause_of(error)) from error
