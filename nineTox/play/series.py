"""Playing a series of wars between AI sides, in parallel, and measuring how good they were."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import takewhile
from math import sqrt
from pathlib import Path
from statistics import fmean, median
from typing import Any, Final, NamedTuple, TypeVar

from msgspec.structs import replace

from nineTox.ai import Player
from nineTox.chronicle.log_writer import LogWriter
from nineTox.chronicle.records import Entry, header_for
from nineTox.chronicle.war_log import WarLog, new_log
from nineTox.errors import GameError
from nineTox.play.players import ai_player, ai_seed, check_count, derived_seed
from nineTox.rules.engine import decide
from nineTox.rules.events.perks import Offered, Upgraded
from nineTox.rules.events.war import Captured
from nineTox.rules.model.battle import is_walkover
from nineTox.rules.model.orders import Attack
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.scoreboard import Ending
from nineTox.rules.model.state import State, state_hash
from nineTox.rules.model.teams import Teams
from nineTox.rules.model.terms import MAX_NAME_LENGTH, NEUTRAL, Pair, Record, Refusal, Side, T
from nineTox.rules.sections import victory
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.views import view
from nineTox.scenarios.dealing import NO_CHOICES, Choices, dealt

Entrant = str | Callable[[int], Player]  # an AI's spec, or what makes a player from a seed
Observer = Callable[[WarLog], Any]
_Played = TypeVar("_Played")

_MAX_ORDERS_A_TURN: Final = 20_000  # an AI that gives more is stuck in a loop
_MAX_WINDOWS_PROCESSES: Final = 61  # its process pool refuses more
_OBJECTS_A_COLLECTION: Final = 100_000
_Z_95: Final = 1.959964


class Fixture(Record, frozen=True):
    """One war to be played."""

    number: int  # from 1
    scenario: Scenario
    ruleset: Ruleset
    entrants: tuple[Entrant, ...]
    seats: tuple[int, ...]  # for each side in turn order, an index into `entrants`
    seed: int
    choices: Choices = NO_CHOICES  # with the factions in the order of `entrants`

    @property
    def opening(self) -> Scenario:
        """The scenario, as it is dealt for this war."""
        factions = self.choices.factions
        seated = replace(
            self.choices, factions=tuple(factions[at] for at in self.seats if factions)
        )
        return dealt(self.scenario, self.ruleset, self.seed, seated)


class Offer(Record, frozen=True, omit_defaults=False):
    """The names of some upgrades that a side was offered, and of the one that it took."""

    offered: tuple[str, ...]
    taken: str | None = None


class Result(Record, frozen=True):
    """The outcome of one fixture."""

    seed: int
    seats: tuple[int, ...]
    players: tuple[str, ...]  # in turn order
    ending: Ending
    rounds: int  # played
    orders: int
    drained: float  # the share of all population that is drained at the end
    state_hash: str
    scores_by_round: tuple[tuple[int, ...], ...]  # as each round opens, and at the end
    battles: tuple[Pair[int], ...]  # the attacker's and the defender's power in each
    captures: int  # from another side, not from the neutrals
    teams: Teams
    factions: tuple[str | None, ...]  # names, in turn order
    twist: str | None
    upgrades: tuple[tuple[Offer, ...], ...]  # for each side
    first_attacks: tuple[str | None, ...]  # for each side, the place's name
    works: tuple[str, ...]  # the key in the ruleset of each that stands at the end
    observed: Any = None
    save: Path | None = None

    @property
    def winner(self) -> Side | None:
        return self.ending.winner

    @property
    def winning_entrant(self) -> int | None:
        """The winner as an index into the fixture's `entrants`, or None for a draw."""
        return None if self.winner is None else self.seats[self.winner]


def fixtures(
    scenario: Scenario,
    ruleset: Ruleset,
    entrants: Sequence[Entrant],
    games: int,
    seed: int,
    choices: Choices = NO_CHOICES,
) -> list[Fixture]:
    """The wars of a series, given an entrant for each side.

    The first war seats them in order, and then they rotate, each with any faction chosen for it.
    """
    sides = len(entrants)
    check_count(scenario.name, len(scenario.sides), sides)
    wars = []
    for game in range(games):
        seats = tuple((side + game) % sides for side in range(sides))
        own_seed = derived_seed(seed, "war", game)
        wars.append(Fixture(game + 1, scenario, ruleset, tuple(entrants), seats, own_seed, choices))
    return wars


def play_series(
    wars: Sequence[Fixture],
    processes: int | None = None,
    observer: Observer | None = None,
    save_dir: Path | None = None,
) -> Iterator[Result]:
    """Play the wars, and yield their results in order as they come in.

    The results are the same on any number of processes, and the default is one for each core. With
    more than one, entrants and the observer must be picklable.
    """
    return in_parallel(partial(play_war, observer=observer, save_dir=save_dir), wars, processes)


def in_parallel(
    play: Callable[[T], _Played], wars: Sequence[T], processes: int | None
) -> Iterator[_Played]:
    """Yield `play` of each in order, from so many processes, or else from one for each core."""
    processes = min(processes or _cores(), len(wars))
    if sys.platform == "win32":
        processes = min(processes, _MAX_WINDOWS_PROCESSES)
    if processes <= 1:
        yield from map(play, wars)
        return
    others = set(multiprocessing.active_children())
    try:
        with _without_the_current_folder():
            context = multiprocessing.get_context("spawn")
            pool = ProcessPoolExecutor(processes, context, prepare_worker)
            # Not `map`: Python 3.11's pool can hang if its workers end after `map` has cancelled.
            futures = [pool.submit(play, war) for war in wars]
        yield from (future.result() for future in futures)
        pool.shutdown()
    except BrokenProcessPool:
        message = "A process that was playing wars has stopped."
        raise GameError("A process stopped", message) from None
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()


def prepare_worker() -> None:
    """Have a process that plays wars ignore Ctrl-C, and seldom search its caches for garbage."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(_OBJECTS_A_COLLECTION)


@contextmanager
def _without_the_current_folder() -> Iterator[None]:
    """Keep Python processes that start now from importing files that lie in the current folder."""
    was_set = "PYTHONSAFEPATH" in os.environ
    os.environ.setdefault("PYTHONSAFEPATH", "1")
    try:
        yield
    finally:
        if not was_set:
            del os.environ["PYTHONSAFEPATH"]


def play_war(
    fixture: Fixture, observer: Observer | None = None, save_dir: Path | None = None
) -> Result:
    """Play one war to its end.

    `observer` is given the finished war, and what it returns is the result's `observed`.
    """
    seated = [fixture.entrants[seat] for seat in fixture.seats]
    names = tuple(map(_name_of, seated))
    players = [_player(each, ai_seed(fixture.seed, side)) for side, each in enumerate(seated)]
    log = new_log(header_for(fixture.opening, fixture.ruleset, names, fixture.seed))
    state, dice = log.state, SeededDice(fixture.seed)
    orders = turn_began = captures = 0
    scores_by_round, perks = [victory.scores(state)], fixture.ruleset.perks
    offers: list[list[Offer]] = [[] for _ in state.sides]
    for side, keys in state.variety.offers.items():
        offers[side].append(Offer(tuple([perks[key].name for key in keys])))
    first_attacks: dict[Side, str] = {}
    works = fixture.ruleset.works
    while (ending := state.ending) is None:
        side, turn = state.decider, state.turn
        order = players[side].choose(view(state, side))
        try:
            events, state = decide(state, order, dice)
        except Refusal as refusal:
            raise _failure(fixture, state, names, f"gave {order}: {refusal}") from None
        if observer or save_dir:
            log.add(Entry(side, order, events), state)
        orders += 1
        if isinstance(order, Attack):
            first_attacks.setdefault(side, state.galaxy.name(order.place))
        for event in events:
            if type(event) is Captured:
                captures += event.former != NEUTRAL
            elif type(event) is Offered:
                offers[event.side].append(Offer(tuple([perks[key].name for key in event.perks])))
            elif type(event) is Upgraded:
                offers[side][-1] = replace(offers[side][-1], taken=perks[event.perk].name)
        if state.round == fixture.scenario.round + len(scores_by_round):
            scores_by_round.append(victory.scores(state))
        if state.turn != turn:
            turn_began = orders
        elif orders - turn_began > _MAX_ORDERS_A_TURN:
            raise _failure(fixture, state, names, "never ended its turn.")
    drained = sum(planet.drained for planet in state.planets)
    living = sum(planet.population for planet in state.planets)
    return Result(
        fixture.seed,
        fixture.seats,
        names,
        ending,
        len(scores_by_round),
        orders,
        drained / max(1, drained + living),
        state_hash(state),
        (*scores_by_round, ending.scores),
        tuple(battle.powers for battle in state.history),
        captures,
        log.teams,
        tuple(state.board.faction_of(side) for side in state.sides),
        state.variety.twist and perks[state.variety.twist].name,
        tuple(map(tuple, offers)),
        tuple(map(first_attacks.get, state.sides)),
        tuple(key for it in state.planets for key, work in works.items() if it.work == work),
        observer(log) if observer else None,
        _save(log, fixture.number, save_dir) if save_dir else None,
    )


def wilson_interval(wins: float, games: int) -> tuple[float, float]:
    """The 95% Wilson score interval for a chance of winning."""
    if not games:
        return 0.0, 1.0
    middle = wins + _Z_95**2 / 2
    margin = _Z_95 * sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    scale = games + _Z_95**2
    low, high = (middle - margin) / scale, (middle + margin) / scale
    return (low if wins else 0.0), (high if wins < games else 1.0)


def _player(entrant: Entrant, seed: int) -> Player:
    return ai_player(entrant, seed) if isinstance(entrant, str) else entrant(seed)


def _name_of(entrant: Entrant) -> str:
    name = entrant if isinstance(entrant, str) else getattr(entrant, "__name__", "custom")
    return name[:MAX_NAME_LENGTH]


def _save(log: WarLog, number: int, folder: Path) -> Path:
    writer = LogWriter.create(folder, f"{log.header.scenario.name} {number:04}", log.records())
    writer.close()
    return writer.path


def _failure(fixture: Fixture, state: State, names: Sequence[str], fault: str) -> GameError:
    where = f"In round {state.round} of war {fixture.number} (seed {fixture.seed})"
    return GameError("The AI failed", f"{where}, {names[state.decider]} {fault}")


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Measures(NamedTuple):
    """The measures of a series. docs/balance.md defines each."""

    real_battles: float  # a round
    walkovers: float  # as a share of all battles
    dead_rounds: float
    comebacks: float  # as a share of the wars that had a leader half way
    planets_taken: float
    drained: float
    rounds: float


def measure(results: Sequence[Result]) -> Measures:
    battles = [powers for each in results for powers in each.battles]
    walkovers = sum(map(is_walkover, battles))
    led = [(each, leader) for each in results if (leader := leader_half_way(each)) is not None]
    return Measures(
        real_battles=(len(battles) - walkovers) / sum(each.rounds for each in results),
        walkovers=walkovers / max(1, len(battles)),
        dead_rounds=fmean(map(dead_rounds, results)),
        comebacks=sum(leader not in each.ending.winners for each, leader in led) / max(1, len(led)),
        planets_taken=median(each.captures for each in results),
        drained=fmean(each.drained for each in results),
        rounds=median(each.rounds for each in results),
    )


def dead_rounds(result: Result) -> int:
    """The rounds played after the winner got a quarter more score than anyone, and kept it."""
    if (winner := result.winner) is None:
        return 0
    rivals = [side for side in result.teams.sides if side not in result.ending.winners]
    totals = map(result.teams.totals, reversed(result.scores_by_round))
    kept = takewhile(lambda its: all(4 * its[winner] >= 5 * its[side] for side in rivals), totals)
    return max(0, len(list(kept)) - 1)


def leader_half_way(result: Result) -> int | None:
    """A side of the team that led after half of the rounds played, or None if two were level."""
    scores = result.teams.totals(result.scores_by_round[result.rounds // 2])
    leaders = [side for side, score in enumerate(scores) if score == max(scores)]
    return leaders[0] if result.teams.count(leaders) == 1 else None
