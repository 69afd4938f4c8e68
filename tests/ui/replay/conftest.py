import pytest

from nineTox.play.host import Host
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model.orders import Attack, EndTurn, Levy, Seal
from nineTox.rules.model.questions import AskStrategy
from tests.kit import CLASSIC, fleet, guard, scenario_of


def invade(table, planet):
    marines = [unit.id for unit in table.view(0).army.units.values() if unit.marine]
    table.give(Attack(tuple(marines), planet))
    while question := (view := table.view(table.decider)).question:
        sealing = isinstance(question, AskStrategy)
        table.give(Seal("aggressive") if sealing else good_answer(view, question))


@pytest.fixture
def saved():
    """Makes a save in which Red takes Dun in round 2 and, if `finished`, wins in round 3."""

    def save(finished=True, players=("human", "human"), names=("Red", "Blue")):
        scenario = scenario_of(
            "Alba-Brae-Cull-Dun",
            names=names,
            units={
                "Alba orbit": fleet(91),
                "Cull": [guard(2, name="Secret Rifles")],
                "Dun": [guard(2)],
            },
        )
        with Host.start(scenario, CLASSIC, players, seed=1) as table:
            for order in (Levy(1), EndTurn(), EndTurn()):
                table.give(order)
            invade(table, 3)
            table.give(EndTurn())
            table.give(EndTurn())
            if finished:
                invade(table, 2)
                table.give(EndTurn())
                table.give(EndTurn())
            return table.path

    return save
