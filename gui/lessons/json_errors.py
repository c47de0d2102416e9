"""What the JSON reader objects to, in words that can be translated."""

import re

from core.messages import Message


def cause_of(error: Exception) -> Message:
    text, _, place = str(error).partition(" - at `$.")
    cause = _reworded(text)
    return Message("{cause} (in {place})", cause=cause, place=place.strip("`")) if place else cause


def _reworded(text: str) -> Message:
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", text):
        return Message("there is no field called “{name}”", name=found[1])
    if found := re.fullmatch(r"Object missing required field `(.*)`", text):
        return Message("the field “{name}” is missing", name=found[1])
    if found := re.fullmatch(r"Expected (.*?)(, got .*)?", text):
        return Message("the value must be {expected}", expected=found[1].replace("`", ""))
    if found := re.fullmatch(r"JSON is malformed: (.*) \(byte \d+\)", text):
        return Message("check its commas, quotes and brackets ({detail})", detail=found[1])
    return Message("{detail}", detail=text)
