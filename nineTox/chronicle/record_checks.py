"""Checks that records with correct checksums could have come from a real war.

Each public function raises `BadRecord` if not. They require only what any version of the rules
would keep to, since an old war must load as it was played. That is enough for every view, news line
and later order to work. `verification` checks the rest.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from types import UnionType
from typing import Any, Final, Union, get_args, get_origin, get_type_hints

from msgspec import Struct

from nineTox.chronicle.errors import BadRecord
from nineTox.chronicle.records import Entry, Header, Takeover, Undo, giver
from nineTox.chronicle.war_log import WarLog
from nineTox.rules.events import campaign, combat, command, covert, perks, referee, triggers, war
from nineTox.rules.invariants import (
    are_side_perks,
    broken_invariants,
    ruleset_faults,
    scenario_faults,
)
from nineTox.rules.model import questions
from nineTox.rules.model.agency import Report, Sabotage
from nineTox.rules.model.army import Unit, power_of
from nineTox.rules.model.battle import Battle, DistantStrikes, Passage, RevealedSide, Skirmish
from nineTox.rules.model.orders import AfterEnding, TypeHits
from nineTox.rules.model.scoreboard import Ending
from nineTox.rules.model.state import State, opening_state
from nineTox.rules.model.terms import (
    ATTACKER,
    DEFENDER,
    NEUTRAL,
    Faces,
    Place,
    PlanetId,
    Side,
    kit_of,
    snake_case,
)
from nineTox.rules.model.triggers import OF_NEUTRALS, Condition, Trigger
from nineTox.rules.sections.dice import EXPLODES, TYPED, is_typed

Check = Callable[[Any, State], object]  # true if the value could occur in that state
_MAX_POINTS: Final = 10_000  # far past any ruleset's, and still a pool that can be rolled
_WRONG_PLAYERS: Final = "the players do not match the sides"


def _is_possible(record: Any, state: State) -> bool:
    """Whether all that a record refers to is in the war, and likewise the records inside it."""
    for name, check in _field_checks(record.__class__):
        if not check(getattr(record, name), state):
            return False
    extra_check = _EXTRA_CHECKS.get(record.__class__)
    return extra_check is None or bool(extra_check(record, state))


@cache
def _field_checks(kind: type) -> list[tuple[str, Check]]:
    hints = get_type_hints(kind, include_extras=True).items()
    return [(name, check) for name, hint in hints if (check := _check_for(hint))]


def _check_for(hint: Any) -> Check | None:
    """The check for a type, or None if it needs none, so dice and numbers cost no time."""
    origin, parts = get_origin(hint), get_args(hint)
    if hint == Side:
        return lambda side, state: side < len(state.scenario.sides)
    if hint == PlanetId:
        return lambda planet, state: planet < len(state.planets)
    if hint == Place:
        return lambda place, state: place in state.scenario.galaxy.places
    if origin in (Union, UnionType) and (check := _check_for(parts[0])):
        return lambda value, state: value is None or check(value, state)
    if origin is tuple and parts[-1] is ... and (each := _check_for(parts[0])):
        return lambda values, state: all(each(value, state) for value in values)
    if origin is tuple and any(checks := [_check_for(part) for part in parts]):
        return lambda values, state: all(
            check(value, state) for check, value in zip(checks, values, strict=True) if check
        )
    return _is_possible if isinstance(hint, type) and issubclass(hint, Struct) else None


def check_header(header: Header) -> None:
    if faults := ruleset_faults(header.ruleset) + scenario_faults(header.scenario, header.ruleset):
        raise BadRecord(faults[0])
    _require(len(header.players) == len(header.scenario.sides), _WRONG_PLAYERS)
    state = opening_state(header.scenario, header.ruleset)
    if faults := broken_invariants(state):
        raise BadRecord(faults[0])
    known = all(_is_possible(each, state) for each in state.triggers)
    _require(known, "a trigger names what is not in the war")


def check_undo(log: WarLog, undo: Undo) -> None:
    _require(1 <= undo.entries <= len(log) - log.seated_at, "there is not so much to undo")
    undone = log.entries[-undo.entries :]
    for entry in undone:
        final = entry.has(war.WarEnded, war.PlayedOn, referee.Reseated, referee.Appointed)
        if not isinstance(undone[0].order, TypeHits):  # which the referee may take back (X3)
            final |= entry.has(war.DiceUsed, war.TurnOpened, referee.RollAwaited)
        _require(not final, "it takes back what no undo can")


def check_takeover(log: WarLog, takeover: Takeover) -> None:
    _require(len(takeover.players) == len(log.state.sides), _WRONG_PLAYERS)


def state_after(before: State, entry: Entry) -> State:
    """The state after an entry's events are checked and applied. Raises `BadRecord`."""
    plays_on = before.ending and before.ending.early and isinstance(entry.order, AfterEnding)
    _require(before.ending is None or plays_on, "it comes after the end of the war")
    to_decide = giver(before, entry.order)
    _require(entry.side == to_decide, "its order is from a side that was not to decide")
    edits = entry.has(
        referee.PlanetSet, referee.UnitSet, referee.CommanderSet, referee.PointsSet, perks.PerksSet
    )
    told = entry.has(referee.Ruled, referee.RuledInPrivate)
    allowed = (told and before.referee) or entry.has(triggers.TriggerSet)
    _require(not edits or allowed, "it edits the war with no referee's record")
    _require(_is_possible(entry.order, before), "its order names what is not in the war")
    state, opened = before, False
    for event in entry.events:
        # A battle's attacker is always asked for a strategy, so no order opens and reveals one.
        opened |= isinstance(event, combat.BattleOpened)
        try:
            if not _is_possible(event, state) or (opened and isinstance(event, combat.Revealed)):
                raise ValueError(event)
            state = event.apply(state)
        except (LookupError, ValueError):
            kind = snake_case(type(event).__name__)
            raise BadRecord(f"its {kind} event could not have happened") from None
    if faults := broken_invariants(state, since=before):
        raise BadRecord(faults[0])
    if state.questions:
        _require(_can_go_on(state), "it leaves a battle, raid or question that cannot go on")
    return state


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise BadRecord(fault)


# Checks of each event against the state that it is applied to.


def _valid_roll(dice: int, faces: Faces, hits: int) -> bool:
    if is_typed(faces):
        return hits < len(faces)
    all_rolled = min(faces, default=1) > TYPED and len(faces) == dice + faces.count(EXPLODES)
    return all_rolled and hits <= len(faces)


def _are_lanes(state: State, places: Iterable[Place]) -> bool:
    return all(place in state.galaxy.lane_places for place in places)


def _is_playing(state: State, side: Side | None) -> bool:
    return side in state.sides and side not in state.out


def _is_unsettled(state: State) -> bool:
    """Whether a battle is revealed, and not yet settled."""
    return state.fighting.revealed_sides is not None and state.fighting.outcome is None


def _valid_opening(battle: Battle, state: State) -> bool:
    attacker, defender = battle.sides
    return (
        state.battle is None
        and all(
            0 < limit <= power
            for role, power in enumerate(battle.powers)
            for limit in battle.limits_of(role).values()
        )
        and (battle.number, battle.round) == (len(state.history) + 1, state.round)
        and defender != attacker == state.turn
        and (battle.arena == "ground") == (battle.place in state.galaxy.surfaces)
        and (battle.revealed_sides, battle.sweep, battle.losses, battle.outcome) == (None,) * 4
        and battle.soak == (None, None)
    )


def _valid_settlement(settled: combat.Settled, state: State) -> bool:
    if not _is_unsettled(state):
        return False
    losses = zip(settled.losses, state.fighting.at_stake, strict=True)
    can_retreat = settled.outcome != "retreated" or state.fighting.limit(DEFENDER) is not None
    return can_retreat and all(loss <= most for loss, most in losses)


def _valid_sweep(swept: combat.Swept, state: State) -> bool:
    sent = sum(each.sent for each in swept.sweep.skirmishes)
    return _is_unsettled(state) and sent <= state.fighting.revealed[swept.sweep.role].hits


def _valid_ending(ending: Ending, state: State) -> bool:
    return (
        len(ending.scores) == len(state.sides)
        and (ending.winner is None or _is_playing(state, ending.winner))
        and NEUTRAL not in ending.allies
        and not state.questions
    )


def _valid_perks(event: perks.Offered | perks.PerksSet, state: State) -> bool:
    return event.side in state.sides and are_side_perks(state.ruleset, event.perks)


_EXTRA_CHECKS: Final[dict[type, Check]] = {
    Unit: lambda it, state: it.kit == kit_of(*it.kit) and it.origin < len(state.galaxy.sectors),
    Report: lambda it, state: all(one.doctrine in state.ruleset.doctrines for one in it.sightings),
    Battle: _valid_opening,
    RevealedSide: lambda it, state: (
        _valid_roll(it.dice, it.faces, it.hits)
        and it.manoeuvre in (None, *state.ruleset.manoeuvres)
    ),
    Skirmish: lambda it, _: _valid_roll(it.dice, it.faces, it.hits) and it.cancelled <= it.hits,
    DistantStrikes: lambda it, state: _are_lanes(state, it.run),
    Passage: lambda it, state: _are_lanes(state, [it.lane]),
    Ending: _valid_ending,
    Trigger: lambda it, state: (
        it.side != NEUTRAL and all(each < len(state.triggers) for each in it.after + it.until)
    ),
    Condition: lambda it, _: it.side != NEUTRAL or it.test in OF_NEUTRALS,
    Sabotage: lambda it, state: it.victim in state.sides,
    campaign.Scored: lambda it, state: it.side in state.sides,
    perks.Offered: _valid_perks,
    perks.PerksSet: _valid_perks,
    perks.Upgraded: lambda it, state: it.perk in state.variety.offers[it.side],
    perks.Earned: lambda it, state: it.side in state.sides,
    perks.StormsMoved: lambda it, state: _are_lanes(state, it.lanes + it.coming),
    war.Led: lambda it, state: it.side in state.sides,
    combat.Mustered: lambda it, state: it.side in state.fighting.sides,
    combat.Revealed: lambda _, state: state.fighting.revealed_sides is None,
    combat.Soaked: lambda it, state: (
        _is_unsettled(state) and it.hits <= state.fighting.revealed[it.role].hits
    ),
    combat.Swept: _valid_sweep,
    combat.Settled: _valid_settlement,
    combat.BattleClosed: lambda _, state: state.fighting.outcome is not None,
    combat.BrokeThrough: lambda it, state: (
        _valid_roll(it.dice, it.faces, it.loss) and _are_lanes(state, [it.lane])
    ),
    combat.RaidRolled: lambda it, _: _valid_roll(it.dice, it.faces, it.hits),
    command.Commanded: lambda it, _: _valid_roll(it.dice, it.faces, it.hits),
    command.Adopted: lambda it, state: it.manoeuvre in state.ruleset.manoeuvres,
    covert.Operated: lambda it, _: _valid_roll(it.dice, it.faces, it.hits),
    war.TurnOpened: lambda it, state: (
        _is_playing(state, it.side) and it.round - state.round in (0, 1) and not state.questions
    ),
    referee.Reseated: lambda it, state: len(it.players) == len(state.sides),
    referee.PlanetSet: lambda it, state: it.setup.doctrine in state.ruleset.doctrines,
    referee.PointsSet: lambda it, state: it.side in state.sides,
    referee.SurveysLapsed: lambda it, state: set(it.sides) <= set(state.sides),
    referee.SightGiven: lambda it, state: it.side in state.fighting.sides,
    war.SideOut: lambda it, state: _is_playing(state, it.side),
}


# Checks of the battle, raid and questions that an entry leaves open.


def _can_go_on(state: State) -> bool:
    battle, raid = state.battle, state.raid
    if battle and not all(_secrets_fit(state, battle, side) for side in battle.sides):
        return False
    if battle and battle.raid and not (raid and raid.behind):
        return False
    if len(state.questions) > 1 and not _are_separate_losses(state.questions):
        return False
    return not state.ending and all(_can_be_answered(state, each) for each in state.questions)


def _are_separate_losses(asked: Sequence[questions.Question]) -> bool:
    """Whether the questions all ask for losses, each among different units.

    Only such questions may be open together, since no answer to one can spoil another.
    """
    losses = [each for each in asked if isinstance(each, questions.AskLosses)]
    units = [(each.side, unit) for each in losses for unit in each.units]
    return len(losses) == len(asked) and len(set(units)) == len(units)


def _secrets_fit(state: State, battle: Battle, side: Side) -> bool:
    """Whether a side's secret part of a battle agrees with its army and with the public part."""
    secrets, army, role = state.battle_secrets[side], state.armies[side], battle.role_of(side)
    units = state.survivors(side, secrets.units)
    if battle.outcome is not None:
        return bool(units) or role != ATTACKER or battle.outcome in ("lost", "both_destroyed")
    return (
        0 < len(units) == len(set(secrets.units)) == len(secrets.units)
        and power_of(units) == battle.powers[role]
        and secrets.leader in (None, *range(len(army.commanders)))
        and secrets.manoeuvre in (None, *state.ruleset.manoeuvres)
        and all(abs(dice) <= _MAX_POINTS for _, dice in secrets.points)
        and max(secrets.demolition, secrets.critical_location) <= _MAX_POINTS
        and (side != NEUTRAL or battle.arena == "ground")
    )


def _can_be_answered(state: State, question: questions.Question) -> bool:
    if not _is_playing(state, question.side):
        return False
    army, battle = state.armies[question.side], state.battle
    fights = battle is not None and question.side in battle.sides
    sealing = fights and state.fighting.revealed_sides is None
    match question:
        case questions.AskStrategy(_, strategies, directors=directors):
            known = all(each < len(army.commanders) for each in directors)
            return sealing and bool(strategies) and known
        case questions.AskPoints(_, points):
            return sealing and points <= _MAX_POINTS
        case questions.AskManoeuvre(_, manoeuvres, units, hunches):
            known = bool(manoeuvres) and state.ruleset.manoeuvres.keys() >= set(manoeuvres)
            in_council = question.side == state.turn and army.units.keys() >= set(units)
            is_time = in_council if units else sealing
            return known and len(hunches) in (0, len(manoeuvres)) and is_time
        case questions.AskSoak(_, most):
            role = state.fighting.role_of(question.side) if fights else ATTACKER
            return fights and _is_unsettled(state) and most <= state.fighting.revealed[role].hits
        case questions.AskStrike(_, _, lanes):
            return fights and _is_unsettled(state) and _are_lanes(state, lanes)
        case questions.AskLosses(_, _, _, units, loss):
            alive = state.survivors(question.side, dict.fromkeys(units))
            whole = len(alive) == len(units) and 0 < loss < power_of(alive)
            settled = fights and state.fighting.outcome is not None
            return whole and (settled if battle else question.side == state.turn)
        case questions.AskSteps(_, cause, steps, planets):
            room = sum(state.planets[planet].steps_left for planet in set(planets))
            fits = steps <= room if cause == "raid" else bool(state.history)
            distinct = 0 < len(planets) == len(set(planets))
            return fits and distinct and (question.side == state.turn or cause == "strike")
