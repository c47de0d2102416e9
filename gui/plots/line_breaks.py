"""Where a line may break: after a space, or between Japanese phrases.

A Japanese phrase is a word with the hiragana that follow it. Closing marks and small kana never
begin a line, and opening brackets never end one (kinsoku).
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from gui.plots.painter import Font

_NEVER_FIRST = "、。，．・：；？！）」』】〕｝ー々…%),.:;?!ぁぃぅぇぉっゃゅょァィゥェォッャュョ"
_NEVER_LAST = "（「『【〔｛("
_BREAK = re.compile(
    rf"""(?<=\ )(?=[^ ]) | (?<=\n) | (?=\n)
    | (?<![{_NEVER_LAST}])(?![{_NEVER_FIRST}\ ])
      (?: (?<=[、。，．：；？！・]) | (?<=を) | (?=[（「『])
        | (?<=[ぁ-ゖ])(?<![おご])(?![ぁ-ゖ])
          (?<!重み(?=付))(?<![一-鿿][いきぎしちびみりれ](?=[一-鿿][ぁ-ゖ]))
      )""",
    re.VERBOSE,
)


def phrases(text: str) -> list[str]:
    return [it for it in _BREAK.split(text) if it]


def may_break(before: str, after: str) -> bool:
    return _BREAK.match(before[-2:] + after[:2], len(before[-2:])) is not None


def shorter(phrase: str, font: Font, width: float) -> Iterator[str]:
    """The phrase, in parts if it is too long for a line of its own."""
    most = max(int(width / font.size), 2)
    if len(phrase) <= most or font.width(phrase.rstrip()) <= width:
        yield phrase
        return
    cuts = [0]
    while (cut := cuts[-1] + most) < len(phrase):
        allowed = (
            it
            for it in range(cut, cuts[-1], -1)
            if phrase[it] not in _NEVER_FIRST and phrase[it - 1] not in _NEVER_LAST
        )
        cuts.append(next(allowed, cut))
    yield from (phrase[start:end] for start, end in pairwise([*cuts, len(phrase)]))
