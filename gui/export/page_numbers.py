"""Which pages to print, typed as in any print dialog."""

import re
import unicodedata

from core.messages import InputError


def chosen_pages(text: str, count: int) -> list[int]:
    """Such as "1-3, 7" as indices from 0, in the order typed. An empty text is every page."""
    text = re.sub(r"\s*[-–—−ー~〜]\s*", "-", unicodedata.normalize("NFKC", text))
    pages: list[int] = []
    for part in filter(None, re.split(r"[\s,、;]+", text)):
        if not (found := re.fullmatch(r"([0-9]{1,6})(-([0-9]{0,6}))?", part)):
            raise InputError("“{text}” is not a page or a range of pages, such as 3-7.", text=part)
        first = int(found[1])
        last = int(found[3] or count) if found[2] else first
        if not 1 <= first <= last <= count:
            raise InputError(
                "“{text}” is not among the pages, which run from 1 to {count:,}.",
                text=part,
                count=count,
            )
        pages += range(first - 1, last)
    return list(dict.fromkeys(pages or range(count)))
