"""The traces that a turn leaves on the map: routes flown, battles, raids and captures."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Final

from nineTox.chronicle.narration import NewsLine
from nineTox.rules.events.war import Captured, Marched, Stepped
from nineTox.rules.knowledge.spots import spot_of
from nineTox.rules.model.terms import Place
from nineTox.rules.model.view import View
from nineTox.ui.map.overlays import OverlayContent, key_of
from nineTox.ui.map.symbols import BATTLE, CAPTURE, RAID
from nineTox.ui.theme import side_style

_SIGNS: Final = {RAID: "raid", BATTLE: "battle", CAPTURE: "taken"}  # each hides those before it


def traces(view: View, news: Sequence[NewsLine]) -> OverlayContent:
    """Marks what some news tells of, in the colour of the side that did each thing."""
    content, galaxy = OverlayContent(), view.galaxy
    marks = []
    for line in news:
        match line.event:
            case Marched(side) if not _is_ferry(view, line.event):
                for here, there in pairwise(_likely_route(view, line.event)):
                    if here in galaxy.lane_places:
                        content.arrows[here] = spot_of(galaxy, there)
                    for lane in {here, there}.intersection(galaxy.lane_places):
                        content.lanes[lane] = f"bold {side_style(side)}"
            case Stepped(planet=at, cause="raid" | "strike", by=int(side)):
                marks.append((RAID, at, side))
            case Captured(side, at):
                marks.append((CAPTURE, at, side))
            case _ if line.kind == "battle" and line.battle:
                marks.append((BATTLE, line.battle.place, line.battle.sides[0]))
    for sign, place, side in sorted(marks, key=lambda mark: list(_SIGNS).index(mark[0])):
        content.signs[spot_of(galaxy, place)] = (sign, f"bold reverse {side_style(side)}")
    used = {sign for sign, _ in content.signs.values()}
    entries = [(sign, "bold", words) for sign, words in _SIGNS.items() if sign in used]
    content.key = key_of(*[("→", "bold", "flew")] * bool(content.arrows), *entries)
    return content


def _likely_route(view: View, march: Marched) -> tuple[Place, ...]:
    """The way that a move took, of which only the ends are recorded: round what bars it now."""
    board, side = view.board, march.side
    fleets = board.enemy_fleets(side)
    for barred in (
        fleets | board.halts(side) if board.rules.range else fleets,
        fleets,
        frozenset[Place](),
    ):
        ends = {march.origin, march.place}
        if route := view.galaxy.route(march.origin, [march.place], barred - ends):
            return route
    return ()


def _is_ferry(view: View, march: Marched) -> bool:
    """Whether a move went from one surface to another, as guards do."""
    return march.origin in view.galaxy.surfaces and march.place in view.galaxy.surfaces
