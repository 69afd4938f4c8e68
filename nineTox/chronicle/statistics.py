"""What is counted over a whole war: standings, pay, luck, picks and turning points."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import fsum, sqrt
from typing import Final

from nineTox.chronicle.news import Viewer, events_seen, news_lines
from nineTox.chronicle.phrases import listed
from nineTox.chronicle.war_log import WarLog
from nineTox.odds.pools import hit_chances, mean_hits
from nineTox.rules.events import Event
from nineTox.rules.events.campaign import Scored
from nineTox.rules.events.combat import (
    BattleOpened,
    BrokeThrough,
    RaidRolled,
    Revealed,
    Settled,
    Swept,
)
from nineTox.rules.events.command import Commanded, CommanderFell
from nineTox.rules.events.covert import Operated
from nineTox.rules.events.perks import Earned
from nineTox.rules.events.war import Captured, SideOut, TurnOpened
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import NEUTRAL, STRATEGIES, Faces, Place, Record, Side, Strategy
from nineTox.rules.model.view import View
from nineTox.rules.sections.dice import EXPLODES, hits_of, is_typed
from nineTox.rules.sections.doctrines import free_picks
from nineTox.rules.sections.views import view

MAX_TURNING_POINTS: Final = 7
PAYERS: Final = ("flashpoints", "trade", "bounties")


class Standing(Record, frozen=True):
    """The public figures at one moment, each with a value for every side."""

    point: int
    round: int
    turn: Side
    power: tuple[int, ...]
    population: tuple[int, ...]
    planets: tuple[int, ...]
    score: tuple[int, ...]


class Luck(Record, frozen=True):
    """A side's rolled hits against those expected, over all its pools.

    `spread` is the standard deviation of the total hits.
    """

    pools: int
    dice: int
    hits: int
    expected: float
    spread: float


class Picks(Record, frozen=True):
    """The strategies that a side chose freely, in order, and how many battles forced one on it."""

    chosen: tuple[Strategy, ...]
    forced: int

    @property
    def counts(self) -> dict[Strategy, int]:
        return {strategy: self.chosen.count(strategy) for strategy in STRATEGIES}


def standings(log: WarLog) -> list[Standing]:
    """The standings at the start, as each turn opened, and at the end."""
    opened = [index for index, entry in enumerate(log.entries, 1) if entry.has(TurnOpened)]
    points = sorted({0, *opened, len(log)})
    return [_standing(point, view(log.state_at(point), None)) for point in points]


def _standing(point: int, public: View) -> Standing:
    sides, bars = public.teams.sides, public.bars.values()
    held = [[public.planets[planet] for planet in public.held_by(side)] for side in sides]
    return Standing(
        point,
        public.round,
        public.turn,
        power=tuple(sum(each.power for each in bars if each.side == side) for side in sides),
        population=tuple(sum(planet.population for planet in each) for each in held),
        planets=tuple(map(len, held)),
        score=public.scores,
    )


def pay(log: WarLog, until: int | None = None) -> list[Counter[str]]:
    """What each of `PAYERS` has paid each side, up to `until`."""
    paid = [Counter[str]() for _ in log.state.sides]
    for entry in log.entries[:until]:
        for event in entry.events:
            if isinstance(event, Scored | Earned):
                paid[event.side][payer(event)] += event.points
    return paid


def payer(event: Scored | Earned) -> str:
    """Which of `PAYERS` an event's points count under."""
    if isinstance(event, Scored):
        return "flashpoints"
    return "trade" if event.deed == "trade" else "bounties"


def luck(log: WarLog, viewer: Viewer, until: int | None = None) -> tuple[Luck, ...]:
    """Each side's luck, over every pool that the viewer saw the game roll for it up to `until`."""
    entries = log.entries[:until]
    events = [event for entry in entries for event in events_seen(entry, viewer, log.teams)]
    pools = [(side, faces) for side, faces in _pools(events) if faces and not is_typed(faces)]
    return tuple(
        _luck(log.header.ruleset, [faces for roller, faces in pools if roller == side])
        for side in log.state.sides
    )


def _pools(events: Sequence[Event]) -> Iterator[tuple[Side, Faces]]:
    """Every pool rolled in these events, with the side that rolled it."""
    sides: Sequence[Side] = ()
    for event in events:
        match event:
            case BattleOpened(battle):
                sides = battle.sides
            case Revealed(revealed_sides):
                for side, revealed in zip(sides, revealed_sides, strict=True):
                    yield side, revealed.tactics
                    yield side, revealed.faces
            case Swept(sweep):
                for skirmish in sweep.skirmishes:
                    yield sides[1 - sweep.role], skirmish.faces
            case BrokeThrough():
                yield event.interdictor, event.faces
            case RaidRolled() | Commanded() | Operated():
                yield event.side, event.faces


def _luck(ruleset: Ruleset, pools: Sequence[Faces]) -> Luck:
    sizes = Counter(len(faces) - faces.count(EXPLODES) for faces in pools)
    return Luck(
        pools=len(pools),
        dice=sum(dice * times for dice, times in sizes.items()),
        hits=sum(hits_of(ruleset, faces) for faces in pools),
        expected=fsum(mean_hits(ruleset, dice) * times for dice, times in sizes.items()),
        spread=sqrt(fsum(_variance(ruleset, dice) * times for dice, times in sizes.items())),
    )


def _variance(ruleset: Ruleset, dice: int) -> float:
    mean = mean_hits(ruleset, dice)
    return fsum((hits - mean) ** 2 * chance for hits, chance in hit_chances(ruleset, dice).items())


def picks(battles: Sequence[Battle], side: Side) -> Picks:
    """A side's free and forced strategy picks in these battles."""
    chosen = tuple(free_picks(battles, side))
    return Picks(chosen, sum(side in battle.sides for battle in battles) - len(chosen))


class TurningPoint(Record, frozen=True):
    """One key moment of a war, with a headline and a line of text."""

    point: int
    round: int
    headline: str
    text: str
    side: Side | None
    place: Place | None = None


def turning_points(log: WarLog, standings: Sequence[Standing]) -> list[TurningPoint]:
    """The war's most important moments, in the order that they happened."""
    headlines: dict[tuple[int, int], str] = {}
    for key, headline in _candidates(log):
        headlines.setdefault(key, headline)
    lead, moments = list(_lasting_lead(log, standings)), []
    for point, index in sorted(list(headlines)[: MAX_TURNING_POINTS - len(lead)]):
        event, headline = log.entries[point].events[index], headlines[point, index]
        line = next(it for it in news_lines(log, None, point, point + 1) if it.event is event)
        moment = TurningPoint(point + 1, line.round, headline, line.text, line.side, line.place)
        moments.append(moment)
    return sorted(moments + lead, key=lambda moment: moment.point)


def _candidates(log: WarLog) -> Iterator[tuple[tuple[int, int], str]]:
    """Each notable event's (entry index, event index) and headline, the most important first."""
    events: dict[tuple[int, int], Event] = {
        (point, index): event
        for point, entry in enumerate(log.entries)
        for index, event in enumerate(entry.events)
        if isinstance(event, Settled | RaidRolled | Captured | SideOut | CommanderFell)
    }
    losses = {key: sum(each.losses) for key, each in events.items() if isinstance(each, Settled)}
    raids = {key: each.steps for key, each in events.items() if isinstance(each, RaidRolled)}
    conquests = {
        key: each.planet
        for key, each in events.items()
        if isinstance(each, Captured) and each.former != NEUTRAL
    }
    capitals = [key for key, planet in conquests.items() if planet in log.state.galaxy.capitals]

    if any(losses.values()):
        yield max(losses, key=losses.__getitem__), "The bloodiest battle"
    yield from ((key, "A capital falls") for key in capitals[-1:])
    yield from ((key, "A side is out") for key, each in events.items() if isinstance(each, SideOut))
    yield from ((key, "A capital falls") for key in capitals[:1])
    prizes = [key for key, planet in conquests.items() if planet in log.state.variety.prizes]
    yield from ((key, "A prize changes hands") for key in prizes[-1:])
    yield from ((key, "First enemy planet taken") for key in list(conquests)[:1])
    if any(raids.values()):
        yield max(raids, key=raids.__getitem__), "The heaviest raid"
    yield from ((key, "First blood") for key in [key for key in losses if losses[key]][:1])
    for key, each in events.items():
        if isinstance(each, CommanderFell):
            yield key, f"{log.header.scenario.sides[each.side].name} loses a commander"


def _lasting_lead(log: WarLog, standings: Sequence[Standing]) -> Iterator[TurningPoint]:
    """The turn in which the final leader went ahead for good, unless it led from the start."""
    teams, totals = log.teams, [log.teams.totals(each.score) for each in standings]
    leader = totals[-1].index(max(totals[-1]))
    rivals = [side for side in teams.sides if teams.hostile(side, leader)]
    race = [(scores[leader], max(scores[side] for side in rivals)) for scores in totals]
    behind = [index for index, (own, rival) in enumerate(race) if own <= rival]
    if behind and (ahead := behind[-1] + 1) < len(race):
        name = listed([log.header.scenario.sides[side].name for side in teams.of(leader)])
        text = f"{name} went ahead, {race[ahead][0]} to {race[ahead][1]}, and stayed there."
        yield TurningPoint(standings[ahead].point, standings[ahead].round, "The lead", text, leader)
