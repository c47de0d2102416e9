"""LaTeX to SVG."""

from functools import lru_cache


@lru_cache(maxsize=256)
def typeset(latex: str) -> bytes:
    """Outlines in the colour `black`, for the painter to replace."""
    if not latex:
        return b""
    import ziamath  # slow to import, so it is left to the worker

    ziamath.config.svg2 = False  # QtSvg reads only SVG 1.1
    return str(ziamath.Latex(latex, size=20, color="black", inline=True).svg()).encode()
