"""O1 to O9: rolling an operation, and what a success does."""

from nineTox.rules.events.command import CommanderFell, WonOver
from nineTox.rules.events.covert import (
    Banked,
    ConvoyLost,
    Detected,
    MolePlanted,
    Operated,
    Reported,
)
from nineTox.rules.model.agency import AtCommander, AtPlace, AtUnit, Mole, Target
from nineTox.rules.model.army import ids_of
from nineTox.rules.model.orders import Operate, Rally
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.terms import Operation, PlanetId, Refusal
from nineTox.rules.sections.dice import hits_of
from nineTox.rules.sections.operation_targets import terms_of, worth_of
from nineTox.rules.sections.population import take_steps
from nineTox.rules.sections.sealing_and_reveal import survey
from nineTox.rules.sections.transaction import Draft
from nineTox.rules.sections.views import report_on, view


def operate(draft: Draft, order: Operate) -> None:
    tried = _attempt(draft, order.operation, order.target, order.resolve)
    if tried.detected_by is not None:
        draft.emit(Detected(tried.detected_by, draft.side, order.operation, order.target))
    if tried.worth and not tried.spoiled:
        _succeed(draft, order.operation, order.target, tried.worth)


def rally(draft: Draft, question: AskStrategy, order: Rally) -> None:
    if "rally" in draft.state.camps[draft.side].tried:
        raise Refusal("You have already rallied in this battle.")
    _attempt(draft, "rally", None, order.resolve)


def _attempt(draft: Draft, operation: Operation, target: Target | None, resolve: int) -> Operated:
    terms = terms_of(view(draft.state, draft.side), operation, target, resolve)
    faces = draft.roll(terms.dice)
    hits = hits_of(draft.ruleset, faces)
    die = draft.draw(10) if terms.exposure else None
    tried = Operated(
        side=draft.side,
        operation=operation,
        target=target,
        resolve=resolve,
        dice=terms.dice,
        faces=faces,
        hits=hits,
        needed=terms.needed,
        worth=worth_of(draft.ruleset.operations[operation], terms.needed, hits),
        exposure_die=die,
        detected_by=terms.victim if die is not None and die <= terms.exposure else None,
    )
    draft.emit(tried)
    return tried


def _succeed(draft: Draft, operation: Operation, target: Target, worth: int) -> None:
    state, side = draft.state, draft.side
    match operation, target:
        case "reconnaissance", AtPlace(place):
            draft.emit(Reported(side, report_on(state, place)))
            if place in draft.galaxy.surfaces:
                survey(draft, side, place)
        case "espionage", AtPlace(place):
            seen = report_on(state, place)
            draft.emit(MolePlanted(Mole(side, seen.side, place, ids_of(seen.units))))
        case "assassination", AtCommander(victim, index):
            name = state.armies[victim].commanders[index].name
            draft.emit(CommanderFell(victim, index, name, assassinated=True))
        case "sabotage", AtPlace(place):
            take_steps(draft, place, worth, "sabotage")
        case "sabotage", AtUnit(victim, unit, resource):
            # The report may be old. The spy is not told if the unit or the resource has gone.
            if any(resource in each.kit for each in state.survivors(victim, [unit])):
                draft.emit(ConvoyLost(victim, unit, resource))
        case "demolition", AtPlace(place):
            _bank(draft, place, dice=worth)
        case "critical_location", AtPlace(place):
            _bank(draft, place, percent=worth)
        case "take_charge", AtCommander(_, index):
            draft.emit(WonOver(side, index))


def _bank(draft: Draft, at: PlanetId, dice: int = 0, percent: int = 0) -> None:
    agency = draft.state.agencies[draft.side]
    dice = min(agency.demolitions.get(at, 0) + dice, draft.ruleset.agents.most_demolition)
    draft.emit(Banked(draft.side, at, dice, max(agency.critical_locations.get(at, 0), percent)))
