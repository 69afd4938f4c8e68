"""What was hidden while a war was fought: its saboteurs, spies and assassins, and the doctrines."""

from collections import defaultdict
from collections.abc import Iterator

from nineTox.chronicle.history import History
from nineTox.chronicle.phrases import counted, listed
from nineTox.rules.events.combat import Revealed
from nineTox.rules.events.covert import Operated
from nineTox.rules.model.agency import AtCommander, AtPlace, AtUnit
from nineTox.rules.model.terms import Side


def secrets(history: History, rounds: range) -> Iterator[str]:
    """A sentence for each secret of these rounds."""
    scenario = history.header.scenario
    names, place = [*(side.name for side in scenario.sides), "the neutrals"], scenario.galaxy.name
    sabotaged: dict[tuple[Side, Side], list[tuple[str, int]]] = defaultdict(list)
    read: dict[tuple[Side, Side], list[str]] = defaultdict(list)
    killings = []
    for before, entry, _ in history.walk():
        for event in entry.events if before.round in rounds else ():
            match event:
                case Operated(spy, "sabotage", AtPlace(at), worth=steps) if steps:
                    sabotaged[spy, before.planets[at].holder].append((place(at), steps))
                case Operated(spy, "sabotage", AtUnit(victim), worth=worth) if worth:
                    sabotaged[spy, victim].append(("convoys", 0))
                case Operated(spy, "assassination", AtCommander(victim, at), worth=worth) if worth:
                    dead = before.armies[victim].commanders[at].name
                    killings.append(f"{names[spy]} had {dead} killed, in round {before.round}.")
                case Revealed() if battle := before.battle:
                    for spy, victim in (battle.sides, battle.sides[::-1]):
                        if before.battle_secrets[spy].spying:
                            read[spy, victim].append(
                                f"{place(battle.place)} in round {battle.round}"
                            )
    for (spy, victim), deeds in sabotaged.items():
        targets = listed(list(dict.fromkeys(target for target, _ in deeds)))
        total = sum(steps for _, steps in deeds)
        harm = f", for {counted(total, 'step')} in all" if total else ""
        saboteurs = f"The saboteurs who struck {names[victim]} at {targets}"
        yield f"{saboteurs} were sent by {names[spy]}{harm}."
    for (spy, victim), battles in read.items():
        yield f"{names[spy]} had read the plans of {names[victim]} before {listed(battles)}."
    yield from killings
    for side, army in zip(scenario.sides, history.state.armies, strict=False):
        doctrines = {each.name: each.doctrine for each in (*side.commanders, *army.commanders)}
        if staff := [f"{name} ({doctrine})" for name, doctrine in doctrines.items()]:
            yield f"The doctrines of {side.name}: {listed(staff)}."
