import pytest

from nineTox.play.host import Host
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model.orders import Attack, EndTurn, Levy, Seal
from nineTox.rules.model.questions import AskStrategy
from tests.kit import CLASSIC, fleet, guard, scenario_of


def invade(host, planet):
    marines = [unit.id for unit in host.view(0).army.units.values() if unit.marine]
    host.give(Attack(tuple(marines), planet))
    while question := (view := host.view(host.decider)).question:
        sealing = isinstance(question, AskStrategy)
        host.give(Seal("aggressive") if sealing else good_answer(view, question))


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
        with Host.start(scenario, CLASSIC, players, seed=1) as host:
            for order in (Levy(1), EndTurn(), EndTurn()):
                host.give(order)
            invade(host, 3)
            host.give(EndTurn())
            host.give(EndTurn())
            if finished:
                invade(host, 2)
                host.give(EndTurn())
                host.give(EndTurn())
            return host.path

    return save
