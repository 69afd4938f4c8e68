"""Rolling an operation, and applying what a success does (O1 to O9)."""

from collections import Counter

from nineTox.rules.events.command import CommanderFell, WonOver
from nineTox.rules.events.covert import (
    Banked,
    ConvoyLost,
    Detected,
    MolePlanted,
    Operated,
    Reported,
    SabotageLaid,
    SabotageSprung,
)
from nineTox.rules.model.agency import AtCommander, AtPlace, AtUnit, Mole, Sabotage, Target
from nineTox.rules.model.army import ids_of
from nineTox.rules.model.orders import Operate, Rally
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.terms import Operation, PlanetId, Refusal, Side
from nineTox.rules.sections.dice import hits_of
from nineTox.rules.sections.losses import destroy
from nineTox.rules.sections.operation_targets import operation_terms, worth_of
from nineTox.rules.sections.population import take_steps
from nineTox.rules.sections.sealing_and_reveal import survey
from nineTox.rules.sections.transaction import Transaction
from nineTox.rules.sections.victory import still_in
from nineTox.rules.sections.views import report_for, report_on, view


def is_delayed(sides_left: int) -> bool:
    """Whether sabotage waits for its victim's turn, so that the time does not name the saboteur."""
    return sides_left > 2


def sabotage(tx: Transaction, done: Sabotage) -> None:
    if is_delayed(len(still_in(tx.state))):
        tx.emit(SabotageLaid(done))
    else:
        _carry_out(tx, [done])


def spring_sabotage(tx: Transaction, victim: Side) -> None:
    """Carry out all the sabotage that is waiting for a side."""
    if waiting := [each for each in tx.state.sabotage if each.victim == victim]:
        tx.emit(SabotageSprung(victim))
        _carry_out(tx, waiting)


def _carry_out(tx: Transaction, done: list[Sabotage]) -> None:
    """Add the sabotage up and sort it, so that its order tells nothing."""
    steps: Counter[PlanetId] = Counter()
    convoys = set()
    for each in done:
        match each.target:
            case AtPlace(planet) if planet in tx.state.board.holdings(each.victim).ids:
                steps[planet] += each.steps
            case AtUnit(_, unit, resource):
                convoys.add((each.victim, unit, resource))
    for planet in sorted(steps):
        take_steps(tx, planet, steps[planet], "sabotage")
    for victim, unit, resource in sorted(convoys):
        # The report may be old. The spy is not told if the unit or the resource has gone.
        if any(resource in each.kit for each in tx.state.survivors(victim, [unit])):
            tx.emit(ConvoyLost(victim, unit, resource))


def operate(tx: Transaction, order: Operate) -> None:
    """Attempt an operation, tell the victim if it is detected, and apply any success (O1)."""
    attempt = _attempt(tx, order.operation, order.target, order.resolve)
    if attempt.detected_by is not None:
        tx.emit(Detected(attempt.detected_by, tx.side, order.operation, order.target))
    if attempt.worth and not attempt.spoiled:
        _apply_success(tx, order.operation, order.target, attempt.worth)


def rally(tx: Transaction, question: AskStrategy, order: Rally) -> None:
    """Attempt a rally for free soak, once a battle (O8)."""
    if "rally" in tx.state.battle_secrets[tx.side].tried:
        raise Refusal("You have already rallied in this battle.")
    _attempt(tx, "rally", None, order.resolve)


def _attempt(
    tx: Transaction, operation: Operation, target: Target | None, resolve: int
) -> Operated:
    terms = operation_terms(view(tx.state, tx.side), operation, target, resolve)
    faces = tx.roll(tx.side, terms.dice, "secret", operation.replace("_", " "))
    hits = hits_of(tx.ruleset, faces)
    die = tx.die(10) if terms.exposure else None
    worth = worth_of(tx.ruleset.operations[operation], terms.needed, hits)
    if operation == "sabotage" and isinstance(target, AtPlace):
        worth = min(worth, tx.state.planets[target.place].steps_left)
    attempt = Operated(
        side=tx.side,
        operation=operation,
        target=target,
        resolve=resolve,
        dice=terms.dice,
        faces=faces,
        hits=hits,
        needed=terms.needed,
        worth=worth,
        exposure_die=die,
        detected_by=terms.victim if die is not None and die <= terms.exposure else None,
    )
    tx.emit(attempt)
    return attempt


def _apply_success(tx: Transaction, operation: Operation, target: Target, worth: int) -> None:
    state, side = tx.state, tx.side
    match operation, target:
        case "reconnaissance", AtPlace(place):
            tx.emit(Reported(side, report_for(state, side, place)))
            if place in tx.galaxy.surfaces:
                survey(tx, side, place)
        case "espionage", AtPlace(place):
            seen = report_on(state, place)
            tx.emit(MolePlanted(Mole(side, seen.side, place, ids_of(seen.units))))
        case "assassination", AtCommander(victim, index):
            army = state.armies[victim]
            dead = army.commanders[index]
            tx.emit(CommanderFell(victim, index, dead.name, assassinated=True))
            if tx.ruleset.operations[operation].kills_unit and dead.unit is not None:
                destroy(tx, victim, [army.units[dead.unit]], "assassination")
        case "sabotage", AtPlace(place):
            sabotage(tx, Sabotage(state.planets[place].holder, target, worth))
        case "sabotage", AtUnit(victim):
            sabotage(tx, Sabotage(victim, target, worth))
        case "demolition", AtPlace(place):
            _bank(tx, place, dice=worth)
        case "critical_location", AtPlace(place):
            _bank(tx, place, percent=worth)
        case "take_charge", AtCommander(_, index):
            tx.emit(WonOver(side, index))


def _bank(tx: Transaction, planet: PlanetId, dice: int = 0, percent: int = 0) -> None:
    agency = tx.state.agencies[tx.side]
    dice = min(agency.demolitions.get(planet, 0) + dice, tx.ruleset.agents.most_demolition)
    tx.emit(Banked(tx.side, planet, dice, max(agency.critical_locations.get(planet, 0), percent)))
