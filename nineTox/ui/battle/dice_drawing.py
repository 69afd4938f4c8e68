"""A pool of d10s, drawn as large as the room allows. Shape tells each kind of face, not colour."""

from collections import Counter
from typing import Final, Literal, NamedTuple

from textual.content import Content

from nineTox.chronicle.phrases import botches, counted
from nineTox.rules.knowledge.battles import BOTCH, EXPLODES, hits_of
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import Faces
from nineTox.ui.phrases import gauge, signed
from nineTox.ui.text import columns, dim, text

Kind = Literal["hit", "ten", "botch", "miss", "tumbling"]

LEGEND: Final = (
    "A die that hits shows bright, or in a heavy frame. ★ is a 10, which hits and adds a die. "
    "✗ is a 1, a botch, which cancels a hit. The rest miss; in a large pool they are dots."
)
_STYLES: Final[dict[Kind, str]] = {
    "hit": "bold $foreground",
    "ten": "bold $accent",
    "botch": "bold $marine",
    "miss": "$faint",
    "tumbling": "$faint",
}
_MAX_DRAWN: Final = 900  # beyond this nobody reads single dice


class DieSize(NamedTuple):
    """The cells that one die takes."""

    width: int
    height: int


_DIE_SIZES: Final = (
    DieSize(6, 3),
    DieSize(5, 3),
    DieSize(3, 3),
    DieSize(3, 1),
    DieSize(2, 1),
    DieSize(1, 1),
)


def die_size_for(faces: int, width: int, height: int) -> DieSize | None:
    """The largest dice of which so many fit, or None if they can only be counted."""
    fitting = (cut for cut in _DIE_SIZES if (width // cut.width) * (height // cut.height) >= faces)
    return next(fitting, None) if faces <= _MAX_DRAWN else None


def draw_pool(
    ruleset: Ruleset, faces: Faces, cut: DieSize | None, width: int, tumbling: int = 0
) -> list[Content]:
    """The `faces` that have landed, then so many dice still in the air."""
    if cut is None:
        return _counted(ruleset, faces, tumbling, width)
    drawn = [_die(_kind(ruleset, face), face, cut) for face in faces]
    drawn += [_die("tumbling", 0, cut)] * tumbling
    abreast = max(1, width // cut.width)
    return [
        text(*(die[line] for die in drawn[first : first + abreast]))
        for first in range(0, len(drawn), abreast)
        for line in range(cut.height)
    ]


def in_a_row(ruleset: Ruleset, faces: Faces) -> Content:
    """A small pool, for the middle of a line."""
    return text(*(_die(_kind(ruleset, face), face, DieSize(2, 1))[0] for face in faces)).rstrip()


def tally(ruleset: Ruleset, faces: Faces) -> Content:
    """Such as "12 hits  14 − 2 botches"."""
    kinds = Counter(_kind(ruleset, face) for face in faces)
    working = (
        f"  {kinds['hit'] + kinds['ten']} − {botches(kinds['botch'])}" if kinds["botch"] else ""
    )
    tens = f"  {kinds['ten']} ★" if kinds["ten"] else ""
    return text((counted(hits_of(ruleset, faces), "hit"), "bold $accent"), dim(working + tens))


def _kind(ruleset: Ruleset, face: int) -> Kind:
    if face in (BOTCH, EXPLODES):
        return "botch" if face == BOTCH else "ten"
    return "hit" if face >= ruleset.battle.hit_from else "miss"


def _die(kind: Kind, face: int, cut: DieSize) -> list[tuple[str, str]]:
    mark = {"ten": "★", "botch": "✗", "tumbling": "◌"}.get(kind, str(face))
    if cut.height == 1:
        return [(("·" if kind == "miss" else mark).ljust(cut.width), _STYLES[kind])]
    frame = "┏━┓┃┗┛" if kind in ("hit", "ten") else "╭─╮│╰╯"
    inside = 1 if cut.width < 5 else 3
    rows = (
        frame[0] + frame[1] * inside + frame[2],
        frame[3] + mark.center(inside) + frame[3],
        frame[4] + frame[1] * inside + frame[5],
    )
    return [(row.ljust(cut.width), _STYLES[kind]) for row in rows]


def _counted(ruleset: Ruleset, faces: Faces, tumbling: int, width: int) -> list[Content]:
    kinds = Counter(_kind(ruleset, face) for face in faces)
    labels: dict[Kind, str] = {
        "hit": f"{ruleset.battle.hit_from}–9",
        "ten": "★",
        "botch": "✗",
    }
    return columns(
        [
            (
                text((label, _STYLES[kind])),
                signed(-kinds[kind] if kind == "botch" else kinds[kind]).rjust(6),
                gauge(kinds[kind], max(len(faces) + tumbling, 1), width - 13, _STYLES[kind]),
            )
            for kind, label in labels.items()
        ]
    )
