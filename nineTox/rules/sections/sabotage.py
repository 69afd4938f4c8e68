"""What sabotage does, and when (O5)."""

from collections import Counter

from nineTox.rules.events.covert import ConvoyLost, SabotageLaid, SabotageSprung
from nineTox.rules.model.agency import AtPlace, AtUnit, Sabotage
from nineTox.rules.model.terms import PlanetId, Side
from nineTox.rules.sections.population import take_steps
from nineTox.rules.sections.transaction import Transaction
from nineTox.rules.sections.victory import still_in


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
            case AtPlace(at) if at in tx.state.board.holdings(each.victim).ids:
                steps[at] += each.steps
            case AtUnit(_, unit, resource):
                convoys.add((each.victim, unit, resource))
    for at in sorted(steps):
        take_steps(tx, at, steps[at], "sabotage")
    for victim, unit, resource in sorted(convoys):
        # The report may be old. The spy is not told if the unit or the resource has gone.
        if any(resource in each.kit for each in tx.state.survivors(victim, [unit])):
            tx.emit(ConvoyLost(victim, unit, resource))
