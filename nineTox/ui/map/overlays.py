"""Works out what the map's overlays show: targets, supply, reach and threat."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Final, Literal, get_args

from textual.content import Content

from nineTox.rules.knowledge.reach import Reach
from nineTox.rules.knowledge.spots import spot_of
from nineTox.rules.knowledge.supply_flows import flows, ranked_regions
from nineTox.rules.knowledge.threats import threats
from nineTox.rules.model.terms import Place, PlanetId
from nineTox.rules.model.view import View
from nineTox.ui.map.highlights import Highlights
from nineTox.ui.map.symbols import BATTLE, BLOCKADE, INTERDICTION, LANE_TARGET, RAID, TARGET, short
from nineTox.ui.text import dim, text
from nineTox.ui.widgets.rows import Row, Run

Overlay = Literal["owners", "supply", "reach", "threat"]
OVERLAYS: Final[tuple[Overlay, ...]] = get_args(Overlay)

_REGION_STYLES: Final = ("$guard", "$side-3", "$side-2", "$side-4")
_ALARM: Final = "bold $warning"
_ATTACK_SIGNS: Final = ((BATTLE, _ALARM, "attack"), (RAID, _ALARM, "raid"), ("‡", _ALARM, "both"))


@dataclass
class OverlayContent:
    """What an overlay adds to the map. Everything is keyed by spot: a planet or a lane."""

    lit: set[Place] | None = None  # if given, all other spots are dimmed
    signs: dict[Place, Run] = field(default_factory=dict)  # before a name, or on a lane
    notes: dict[PlanetId, Sequence[Row]] = field(default_factory=dict)  # forms, longest first
    lanes: dict[Place, str] = field(default_factory=dict)  # each lane's style
    arrows: dict[Place, PlanetId] = field(default_factory=dict)  # the end that each points to
    key: Content = field(default_factory=Content)  # the legend, for the map's lower border


def region_letter(rank: int) -> str:
    """The letter that names a supply region, by its rank from 0."""
    return ascii_uppercase[rank % len(ascii_uppercase)]


def _spots(view: View, places: Iterable[Place]) -> set[Place]:
    return {spot_of(view.galaxy, place) for place in places}


def key_of(*entries: tuple[str, str, str]) -> Content:
    """An overlay's legend, from each sign with its style and its meaning."""
    return Content("  ").join(
        text((sign, style), dim(f" {words}")) for sign, style, words in entries
    )


def _attack_sign(attack: bool, raid: bool) -> tuple[str, str, str]:
    return _ATTACK_SIGNS[attack + 2 * raid - 1]


def targets_overlay(view: View, highlights: Highlights) -> OverlayContent:
    """Marks the lawful targets of the order being given, and dims what is out of reach."""
    targets, lanes = _spots(view, highlights.targets), view.galaxy.lane_places
    lit = targets | _spots(view, highlights.reach)
    return OverlayContent(
        lit=lit,
        signs={at: (LANE_TARGET if at in lanes else TARGET, "bold $accent") for at in targets},
        lanes={lane: "$foreground" for lane in lit if lane in lanes},
        key=key_of((f"{TARGET} {LANE_TARGET}", "$accent", "lawful targets")),
    )


def supply_overlay(view: View) -> OverlayContent:
    """Shows each supply region by letter, its flows, and how many units go short where."""
    if view.side is None:
        return OverlayContent(key=dim("supply is each side's secret"))
    galaxy, zones = view.galaxy, view.supply.zones
    lit = _spots(view, view.board.closed_lanes(view.me))
    content = OverlayContent(lit)
    going_short = Counter(
        spot_of(galaxy, view.army.units[unit].place) for unit in view.supply.lacks
    )
    styles = {}
    for rank, region in enumerate(ranked_regions(view)):
        style = styles[zones[region.planets[0]]] = _REGION_STYLES[rank % len(_REGION_STYLES)]
        for at in region.planets:
            content.signs[at] = (region_letter(rank), f"bold reverse {style}")
            content.notes[at] = [((words, style),) for words in ("supplied", "ok")]
    for at, units in going_short.items():
        content.signs.setdefault(at, ("!", _ALARM))
        content.notes[at] = [((words, _ALARM),) for words in (f"! {units} short", f"!{units}")]
    for lane in galaxy.lane_places:
        if zones[lane] in styles:
            content.lanes[lane] = f"dim {styles[zones[lane]]}"
    for lane, towards in flows(view).items():
        content.lanes[lane], content.arrows[lane] = f"bold {styles[zones[lane]]}", towards
    lit.update(content.signs, content.lanes)
    content.key = key_of(
        ("A", "reverse $guard", "region"),
        ("→", "$guard", "flow"),
        (INTERDICTION + BLOCKADE, "$foreground", "cut"),
        ("!", _ALARM, "short"),
    )
    return content


def reach_overlay(view: View, reach: Reach | None) -> OverlayContent:
    """Shows where some units could move, attack and raid."""
    if reach is None:
        return OverlayContent(key=dim("tick units, or point at marines"))
    moves, lanes = _spots(view, reach.moves), view.galaxy.lane_places
    attacks, raids = _spots(view, reach.attacks), set(reach.raids)
    content = OverlayContent(moves | attacks | raids)
    content.lanes = {lane: "$accent" for lane in moves if lane in lanes}
    content.signs = {at: (TARGET, "bold $accent") for at in moves if at not in lanes}
    content.signs |= {at: _attack_sign(at in attacks, at in raids)[:2] for at in attacks | raids}
    content.key = key_of((TARGET, "$accent", "move"), *_ATTACK_SIGNS)
    return content


def threat_overlay(view: View) -> OverlayContent:
    """Shows the worst that an enemy could do to each place next turn, against what is there."""
    if view.side is None:
        return OverlayContent(key=dim("choose a side's view to see its threats"))
    found = threats(view)
    enemies = [at for at, bars in view.bars.items() if bars.marine and view.is_enemy(bars.side)]
    content = OverlayContent(_spots(view, enemies))
    # The lesser dangers come first, so that a greater one takes their place.
    for at in found.blockades:
        content.signs[at] = (BLOCKADE, "$warning")
    for at in found.raids:
        content.signs[at] = (RAID, _ALARM)
    for place, power in sorted(found.mustered.items(), reverse=True):
        spot, held = (
            spot_of(view.galaxy, place),
            view.power_at(place),
        )
        if power > held:
            content.signs[spot] = _attack_sign(True, spot in found.raids)[:2]
        if power > held or spot not in content.notes:
            odds = f"{short(power)}{'>' if power > held else '≤'}{short(held)}"
            forms = [f"{odds} above", odds] if place != spot else [odds]
            content.notes[spot] = [((form, _ALARM if power > held else "$dim"),) for form in forms]
    if not content.signs and not content.notes:
        return OverlayContent(key=dim("nothing of yours is threatened next turn"))
    content.lit = {*(content.lit or ()), *content.signs}
    content.key = key_of(
        (BATTLE, _ALARM, "theirs>yours"), _ATTACK_SIGNS[1], (BLOCKADE, "$warning", "blockade")
    )
    return content
