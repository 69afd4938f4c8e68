"""The traces that a turn leaves on the map: the ends of moves, battles, raids and captures."""

from collections.abc import Sequence
from typing import Final

from nineTox.chronicle.narration import NewsLine
from nineTox.rules.events.war import Captured, Marched, Stepped
from nineTox.rules.knowledge.spots import spot_of
from nineTox.rules.model.view import View
from nineTox.ui.map.overlays import OverlayContent, key_of
from nineTox.ui.map.symbols import ARRIVED, BATTLE, CAPTURE, LEFT, RAID
from nineTox.ui.theme import side_style

# Each sign hides those before it.
_SIGNS: Final = {LEFT: "left", ARRIVED: "arrived", RAID: "raid", BATTLE: "battle", CAPTURE: "taken"}


def traces(view: View, news: Sequence[NewsLine]) -> OverlayContent:
    """Marks what some news tells of, in the colour of the side that did each thing."""
    content, galaxy = OverlayContent(), view.galaxy
    marks = []
    for line in news:
        match line.event:
            # The log has only the ends of a move, so no way between them is drawn.
            case Marched(side, origin, place) if _is_flight(view, line.event):
                marks += [(LEFT, origin, side), (ARRIVED, place, side)]
            case Stepped(planet=at, cause="raid" | "strike", by=int(side)):
                marks.append((RAID, at, side))
            case Captured(side, at):
                marks.append((CAPTURE, at, side))
            case _ if line.kind == "battle" and line.battle:
                marks.append((BATTLE, line.battle.place, line.battle.sides[0]))
    for sign, place, side in sorted(marks, key=lambda mark: list(_SIGNS).index(mark[0])):
        style = "bold" if sign in (LEFT, ARRIVED) else "bold reverse"
        content.signs[spot_of(galaxy, place)] = (sign, f"{style} {side_style(side)}")
    used = {sign for sign, _ in content.signs.values()}
    entries = [(sign, "bold", words) for sign, words in _SIGNS.items() if sign in used]
    content.key = key_of(*entries)
    return content


def _is_flight(view: View, march: Marched) -> bool:
    """Whether a move left its spot, and was no ferry from one surface to another."""
    galaxy, ends = view.galaxy, (march.origin, march.place)
    is_ferry = all(end in galaxy.surfaces for end in ends)
    return not is_ferry and spot_of(galaxy, march.origin) != spot_of(galaxy, march.place)
