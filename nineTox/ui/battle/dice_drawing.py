"""Drawing a pool of d10s as large as fits. Kinds of face differ in shape, not only in colour."""

from collections import Counter
from typing import Final, Literal, NamedTuple

from textual.content import Content

from nineTox.chronicle.phrases import botches, counted
from nineTox.rules.knowledge.battles import BOTCH, EXPLODES, hits_of, is_typed, net_hits
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import Faces
from nineTox.ui.phrases import gauge, signed
from nineTox.ui.text import columns, dim, text

Kind = Literal["hit", "ten", "botch", "miss", "tumbling"]

LEGEND: Final = (
    "A die that hits shows bright, or in a heavy frame. ✱ is a 10, which hits and adds a die. "
    "✗ is a 1, a botch, which cancels a hit. The rest miss; in a large roll they are dots."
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
    """The size of one die, in character cells."""

    width: int
    height: int


_DIE_SIZES: Final = [DieSize(*each) for each in ((6, 3), (5, 3), (3, 3), (3, 1), (2, 1), (1, 1))]


def die_size_for(faces: int, width: int, height: int) -> DieSize | None:
    """The largest size at which `faces` dice fit, or None if they must be shown as counts."""
    fitting = (
        each for each in _DIE_SIZES if (width // each.width) * (height // each.height) >= faces
    )
    return next(fitting, None) if faces <= _MAX_DRAWN else None


def draw_pool(
    ruleset: Ruleset, faces: Faces, size: DieSize | None, width: int, tumbling: int = 0
) -> list[Content]:
    """Draw the `faces` that have landed, then `tumbling` dice that are still rolling.

    With no `size`, it draws a count and a bar for each kind of face instead.
    """
    if is_typed(faces):
        average = f"Average dice: {EXPLODES - ruleset.battle.hit_from} hits in 9."
        return [dim(average if ruleset.battle.average_dice else "Rolled at the table.")]
    if size is None:
        return _draw_counts(ruleset, faces, tumbling, width)
    drawn = [_die(_kind(ruleset, face), face, size) for face in faces]
    drawn += [_die("tumbling", 0, size)] * tumbling
    per_row = max(1, width // size.width)
    return [
        text(*(die[line] for die in drawn[first : first + per_row]))
        for first in range(0, len(drawn), per_row)
        for line in range(size.height)
    ]


def in_a_row(ruleset: Ruleset, faces: Faces) -> Content:
    """A small pool on one line, to go inside other text."""
    if is_typed(faces):
        how = "average" if ruleset.battle.average_dice else "typed"
        return dim(f"{signed(net_hits(ruleset, faces))}, {how}")
    return text(*(_die(_kind(ruleset, face), face, DieSize(2, 1))[0] for face in faces)).rstrip()


def tally(ruleset: Ruleset, faces: Faces) -> Content:
    """A pool's hits and how they add up, such as "12 hits  14 − 2 botches"."""
    hits = text((counted(hits_of(ruleset, faces), "hit"), "bold $accent"))
    if is_typed(faces):
        net = net_hits(ruleset, faces)
        return hits + dim(f"  typed as {signed(net)}" if net < 0 else "")
    kinds = Counter(_kind(ruleset, face) for face in faces)
    working = f"  {kinds['hit'] + kinds['ten']} − {botches(kinds['botch'])}" * ("botch" in kinds)
    return hits + dim(working + f"  {kinds['ten']} ✱" * ("ten" in kinds))


def _kind(ruleset: Ruleset, face: int) -> Kind:
    if face in (BOTCH, EXPLODES):
        return "botch" if face == BOTCH else "ten"
    return "hit" if face >= ruleset.battle.hit_from else "miss"


def _die(kind: Kind, face: int, size: DieSize) -> list[tuple[str, str]]:
    mark = {"ten": "✱", "botch": "✗", "tumbling": "◌"}.get(kind, str(face))
    if size.height == 1:
        return [(("·" if kind == "miss" else mark).ljust(size.width), _STYLES[kind])]
    frame = "┏━┓┃┗┛" if kind in ("hit", "ten") else "╭─╮│╰╯"
    inside = 1 if size.width < 5 else 3
    rows = (
        frame[0] + frame[1] * inside + frame[2],
        frame[3] + mark.center(inside) + frame[3],
        frame[4] + frame[1] * inside + frame[5],
    )
    return [(row.ljust(size.width), _STYLES[kind]) for row in rows]


def _draw_counts(ruleset: Ruleset, faces: Faces, tumbling: int, width: int) -> list[Content]:
    kinds = Counter(_kind(ruleset, face) for face in faces)
    labels: dict[Kind, str] = {"hit": f"{ruleset.battle.hit_from}–9", "ten": "✱", "botch": "✗"}
    rows = []
    for kind, label in labels.items():
        count = signed(-kinds[kind] if kind == "botch" else kinds[kind]).rjust(6)
        bar = gauge(kinds[kind], len(faces) + tumbling, width - 13, _STYLES[kind])
        rows.append((text((label, _STYLES[kind])), count, bar))
    return columns(rows)
