"""Reading the race tab's cards as a student would."""

from gui.plots.prose import as_span


def sums(cards):
    """The lines of the text card, by their terms."""
    text = cards[1].body
    lines = ("".join(as_span(part).text for part in line) for line in text.paragraphs)
    return dict(zip(text.terms, lines, strict=True))


def cells(card):
    """A table by its first column and its header: exact numbers where it has them, else words."""
    header = card.body.header[1:]
    return {
        name.text: dict(
            zip(header, (it.text if it.value is None else it.value for it in row), strict=True)
        )
        for name, *row in card.body.rows
    }
