"""What is pointed out on the map: a screen's highlights, and the overlays."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Final, Literal, get_args

from textual.content import Content

from nineTox.chronicle.narration import NewsLine
from nineTox.rules.events.war import Captured, Marched, Stepped
from nineTox.rules.knowledge.last_stand import fronts
from nineTox.rules.knowledge.order_building import Reach
from nineTox.rules.knowledge.race import last_stand
from nineTox.rules.knowledge.supply import flows, ranked_regions
from nineTox.rules.knowledge.threats import threats
from nineTox.rules.model.galaxy import spot_of
from nineTox.rules.model.terms import Place, PlanetId
from nineTox.rules.model.view import View
from nineTox.ui.map.symbols import (
    ARRIVED,
    BATTLE,
    BLOCKADE,
    CAPTURE,
    CLOSED,
    LANE_TARGET,
    LEFT,
    RAID,
    TARGET,
    VITAL,
    short,
)
from nineTox.ui.text import dim, text
from nineTox.ui.theme import side_style
from nineTox.ui.widgets.rows import Run

Overlay = Literal["owners", "supply", "reach", "threat"]
OVERLAYS: Final[tuple[Overlay, ...]] = get_args(Overlay)

_REGION_STYLES: Final = ("$guard", "$side-3", "$side-2", "$side-4")
_ALARM: Final = "bold $warning"
_LETTER: Final = "bold reverse $accent"
_ATTACK_SIGNS: Final = ((BATTLE, _ALARM, "attack"), (RAID, _ALARM, "raid"), ("‡", _ALARM, "both"))
# Each sign hides those before it.
_SIGNS: Final = {LEFT: "left", ARRIVED: "arrived", RAID: "raid", BATTLE: "battle", CAPTURE: "taken"}


@dataclass(frozen=True)
class Highlights:
    """The places to point out on the map. They may be any places, including orbits."""

    targets: frozenset[Place] = frozenset()  # lawful for the order being given
    route: tuple[Place, ...] = ()
    reach: frozenset[Place] = frozenset()  # with the targets, all that is not dimmed
    letters: tuple[tuple[str, PlanetId], ...] = ()  # the key that goes to each target
    flash: frozenset[Place] = frozenset()  # where something is happening


def highlights_of(news: Sequence[NewsLine]) -> Highlights:
    """Highlights for where some news happened. Of a move, the log has only the two ends."""
    origins = {line.event.origin for line in news if isinstance(line.event, Marched)}
    places = {line.place for line in news if line.place is not None}
    return Highlights(flash=frozenset(places | origins))


@dataclass
class OverlayContent:
    """What an overlay adds to the map. All but `notes` are keyed by spot: a planet or a lane."""

    lit: set[Place] | None = None  # if given, all other spots are dimmed
    signs: dict[Place, Run] = field(default_factory=dict)  # before a name, or on a lane
    notes: dict[Place, Run] = field(default_factory=dict)  # in place of a force's power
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


def _attack_sign(attack: bool, raid: bool) -> Run:
    return _ATTACK_SIGNS[attack + 2 * raid - 1][:2]


def targets_overlay(view: View, highlights: Highlights) -> OverlayContent:
    """Marks the lawful targets of the order being given, and dims what is out of reach."""
    targets, lanes = _spots(view, highlights.targets), view.galaxy.lane_places
    lit = targets | _spots(view, highlights.reach)
    content = OverlayContent(lit, lanes={lane: "$foreground" for lane in lit if lane in lanes})
    for place in targets:
        content.signs[place] = (LANE_TARGET if place in lanes else TARGET, "bold $accent")
    content.key = key_of((f"{TARGET} {LANE_TARGET}", "$accent", "lawful targets"))
    if highlights.letters:
        content.signs |= {planet: (letter, _LETTER) for letter, planet in highlights.letters}
        on_lanes = [(LANE_TARGET, "$accent", "lane")] * any(each in lanes for each in targets)
        content.key = key_of(("a–z", _LETTER, "go to a target"), *on_lanes)
    return content


def with_last_stand(view: View, content: OverlayContent) -> OverlayContent:
    """Adds the planets on which a last stand can be fought, if there is one."""
    if view.side is None or (stand := last_stand(view)) is None:
        return content
    if found := fronts(view, stand):
        content.signs |= {each.planet: (VITAL, f"reverse {_ALARM}") for each in found}
        what = "take one to stay in" if view.is_enemy(stand.leader) else "in the enemy's reach"
        content.key = key_of((VITAL, _ALARM, what))
    return content


def supply_overlay(view: View) -> OverlayContent:
    """Shows each supply region by letter, its flows, and how many units go short where."""
    if view.side is None:
        return OverlayContent(key=dim("supply is each side's secret"))
    galaxy, zones = view.galaxy, view.supply.zones
    lit = _spots(view, view.board.closed_lanes(view.me))
    content = OverlayContent(lit)
    going_short = Counter(
        spot_of(galaxy, view.army.units[each].place) for each in view.supply.lacks
    )
    styles = {}
    for rank, region in enumerate(ranked_regions(view)):
        style = styles[zones[region.planets[0]]] = _REGION_STYLES[rank % len(_REGION_STYLES)]
        for planet in region.planets:
            content.signs[planet] = (region_letter(rank), f"bold reverse {style}")
    for planet, units in going_short.items():
        content.signs.setdefault(planet, ("!", _ALARM))
        content.notes[planet] = (f"!{units}", _ALARM)
    for lane in galaxy.lane_places:
        if zones[lane] in styles:
            content.lanes[lane] = f"dim {styles[zones[lane]]}"
    for lane, towards in flows(view).items():
        content.lanes[lane], content.arrows[lane] = f"bold {styles[zones[lane]]}", towards
    lit.update(content.signs, content.lanes)
    content.key = key_of(
        ("A", "reverse $guard", "network"),
        ("→", "$guard", "flow"),
        (CLOSED + BLOCKADE, "$foreground", "cut"),
        ("!", _ALARM, "units short"),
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
    content.signs = {place: (TARGET, "bold $accent") for place in moves if place not in lanes}
    for place in attacks | raids:
        content.signs[place] = _attack_sign(place in attacks, place in raids)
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
    for where in found.blockades:
        content.signs[where] = (BLOCKADE, "$warning")
    for where in found.raids:
        content.signs[where] = (RAID, _ALARM)
    for place, power in sorted(found.mustered.items(), reverse=True):
        spot, held = spot_of(view.galaxy, place), view.power_at(place)
        if power > held:
            content.signs[spot] = _attack_sign(True, spot in found.raids)
        odds = f"{short(power)}{'>' if power > held else '≤'}{short(held)}"
        content.notes[place] = (odds, _ALARM if power > held else "$dim")
    if not content.signs and not content.notes:
        return OverlayContent(key=dim("nothing of yours is threatened next turn"))
    content.lit = {*(content.lit or ()), *content.signs}
    content.key = key_of(
        (BATTLE, _ALARM, "theirs>yours"), _ATTACK_SIGNS[1], (BLOCKADE, "$warning", "blockade")
    )
    return content


def traces(view: View, news: Sequence[NewsLine]) -> OverlayContent:
    """Marks what some news tells of, in the colour of the side that did each thing."""
    content, galaxy = OverlayContent(), view.galaxy
    marks = []
    for line in news:
        match line.event:
            # The log has only the ends of a move, so no way between them is drawn.
            case Marched(side, origin, place) if _is_flight(view, line.event):
                marks += [(LEFT, origin, side), (ARRIVED, place, side)]
            case Stepped(planet=index, cause="raid" | "strike", by=int(side)):
                marks.append((RAID, index, side))
            case Captured(side, index):
                marks.append((CAPTURE, index, side))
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
