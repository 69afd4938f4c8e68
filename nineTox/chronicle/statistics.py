"""A war's statistics: the sides' standings, their luck with the dice, and their strategy picks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import fsum, sqrt

from nineTox.chronicle.history import History
from nineTox.chronicle.news import Viewer, events_seen
from nineTox.odds.pools import hit_chances, mean_hits
from nineTox.rules.events import Event
from nineTox.rules.events.combat import BattleOpened, BrokeThrough, RaidRolled, Revealed, Swept
from nineTox.rules.events.command import Commanded
from nineTox.rules.events.covert import Operated
from nineTox.rules.events.war import TurnOpened
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import STRATEGIES, Faces, Record, Side, Strategy
from nineTox.rules.model.view import View
from nineTox.rules.sections.dice import EXPLODES, hits_of, is_typed
from nineTox.rules.sections.doctrines import free_picks
from nineTox.rules.sections.views import view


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


def standings(history: History) -> list[Standing]:
    """The standings at the start, as each turn opened, and at the end."""
    opened = [at for at, entry in enumerate(history.entries, 1) if entry.has(TurnOpened)]
    points = sorted({0, *opened, len(history)})
    return [_standing(point, view(history.state_at(point), None)) for point in points]


def _standing(point: int, public: View) -> Standing:
    sides = range(len(public.side_names))
    held = [public.held_by(side) for side in sides]
    return Standing(
        point,
        public.round,
        public.turn,
        power=tuple(
            sum(bars.power for bars in public.bars.values() if bars.side == side) for side in sides
        ),
        population=tuple(sum(public.planets[at].population for at in each) for each in held),
        planets=tuple(map(len, held)),
        score=public.scores,
    )


def luck(history: History, viewer: Viewer, until: int | None = None) -> tuple[Luck, ...]:
    """Each side's luck, over every pool that the viewer saw the game roll for it up to `until`."""
    entries = history.entries[:until]
    events = [event for entry in entries for event in events_seen(entry, viewer, history.teams)]
    pools = [(side, faces) for side, faces in _pools(events) if faces and not is_typed(faces)]
    return tuple(
        _luck(history.header.ruleset, [faces for roller, faces in pools if roller == side])
        for side in history.state.sides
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
