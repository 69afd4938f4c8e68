"""The main menu's title art, and the starfield behind it."""

from functools import lru_cache
from random import Random
from typing import Final

from textual.content import Content

from nineTox.ui.text import dim, lines, text
from nineTox.ui.theme import side_glyph, side_style

_LETTERS: Final = (
    ("       ██               ", "████████              "),
    ("▄▄▄▄▄  ▄▄ ▄▄▄▄▄   ▄▄▄▄  ", "   ██     ▄▄▄▄  ▄▄  ▄▄"),
    ("██  ██ ██ ██  ██ ██  ██ ", "   ██    ██  ██ ▀█▄▄█▀"),
    ("██  ██ ██ ██  ██ ██▀▀▀▀ ", "   ██    ██  ██  ▄██▄ "),
    ("██  ██ ██ ██  ██ ▀█▄▄▄▄ ", "   ██    ▀█▄▄█▀ ██  ██"),
)
_STARS: Final = (
    [("·", "$faint")] * 8 + [(".", "$faint")] * 4 + [("·", "$dim")] * 2 + [("+", "$dim")]
)
_CELLS_A_STAR: Final = 40


def title() -> Content:
    lane = text(("────", "$faint"))
    west, east = (lane.join([text((side_glyph(s), side_style(s)))] * 3) for s in (0, 1))
    return lines(
        [
            *(text(nine, (tox, "$accent")) for nine, tox in _LETTERS),
            "",
            text(west, ("── ", "$faint"), dim("a war for a galaxy"), (" ──", "$faint"), east),
        ]
    )


@lru_cache(maxsize=1)
def sky(width: int, height: int) -> Content:
    """A starfield. Each row has its own seed, so that stars stay put as the window grows."""
    return lines(
        text(
            *(
                rng.choice(_STARS) if rng.randrange(_CELLS_A_STAR) == 0 else " "
                for _ in range(width)
            )
        )
        for rng in map(Random, range(height))
    )
