import re

import pytest
from msgspec.structs import replace

from nineTox.errors import GameError
from nineTox.rules.events.covert import Operated
from nineTox.rules.knowledge.planets import steps_to_wreck
from nineTox.rules.model.agency import AtCommander, AtPlace, AtUnit
from nineTox.rules.model.orders import Operate
from nineTox.rules.model.terms import OPERATIONS
from nineTox.ui.staff.operations import OperationsPage
from tests.kit import CAMPAIGN
from tests.ui.harness import OPEN, running
from tests.ui.staff.desk import giving, staff_war

DUN, ESK = 3, 4


def page(war, place=DUN):
    return running(OperationsPage(war.view(), giving(war), place))


@pytest.mark.parametrize(
    ("operation", "target"),
    [
        ("reconnaissance", AtPlace(DUN)),
        ("espionage", AtPlace(DUN)),
        ("assassination", AtCommander(1, 0)),
        ("sabotage", AtPlace(DUN)),
        ("demolition", AtPlace(DUN)),
        ("critical_location", AtPlace(DUN)),
        ("take_charge", AtCommander(0, 1)),
    ],
)
async def test_each_operation_is_tried_by_keys_and_the_page_stays(operation, target):
    war = staff_war()
    war.dice.pools.append(7)
    async with page(war) as ui:
        await ui.press(*["down"] * OPERATIONS.index(operation), "enter", "enter", "down", "enter")
        tried = war.last(Operated)
        assert (tried.operation, tried.target, tried.resolve) == (operation, target, 2)
        assert "7 hits" in ui.prose and "resolve ●○○" in ui.text
        assert ui.result is OPEN


async def test_a_try_is_a_number_a_letter_and_the_resolve_and_the_next_needs_no_number():
    war = staff_war(works={"Esk": "shipyard"}, ruleset=CAMPAIGN)
    war.dice.pools += [7, 0]
    async with page(war, place=None) as ui:
        await ui.press("4")
        steps = steps_to_wreck(war.view().planets[ESK])
        assert re.search(rf"▹e . Esk .* {steps} wrecks shipyard, \d+ rested", ui.text)
        await ui.press("d", "b", "4")
        assert war.events == []  # Brae is no target, so the number was an operation's
        await ui.press("e", "2")
        assert (war.last(Operated).target, war.last(Operated).resolve) == (AtPlace(ESK), 2)
        await ui.press("d", "2")
        assert "resolve ●○○" in ui.text and "! " in ui.text
        await ui.press("1")
        assert war.last(Operated).target == AtPlace(DUN) and "It fails." in ui.text
        await ui.press("escape")
        assert ui.result is None


async def test_chance_and_exposure_show_first_and_backing_out_spends_nothing():
    """Keeps out a cancelled action that is logged."""
    war = staff_war()
    async with page(war, ESK) as ui:
        assert "espionage 3 40% 32% 45% 52%" in ui.prose
        await ui.press("enter", "enter")
        assert "Reconnaissance: Esk" in ui.text
        assert "Chance of being seen: 30%. 1 resolve, 6 dice 88% to succeed" in ui.prose
        await ui.press("escape", "escape", "escape")
        assert ui.result is None
    assert war.events == []


async def test_d3_resolve_that_cannot_succeed_is_not_offered():
    war = staff_war()
    war.state = replace(war.state, ruleset=war.state.ruleset.with_average_dice())
    war.dice.pools.append(7)
    async with page(war) as ui:
        await ui.press("down", "down", "enter", "enter")
        assert "1 resolve, 6 dice 0% to succeed" in ui.prose
        await ui.press("escape", "1")
        assert "It cannot succeed with 1 resolve." in ui.text
        await ui.press("enter", "enter")
    assert not any(isinstance(each, Operated) and each.resolve == 1 for each in war.events)


async def test_an_alerted_victim_raises_the_hits_needed_and_a_seen_unit_can_be_sabotaged():
    war = staff_war()
    war.give(Operate("reconnaissance", AtPlace(DUN)), 2, draws=[1])
    async with page(war) as ui:
        await ui.press("down", "down", "down", "enter", "down")
        assert "starships for 2nd Alba 4 50%" in ui.prose
        await ui.press("enter", "enter")
    assert war.last(Operated).target == AtUnit(1, 2, "starships")


async def test_it_says_why_an_operation_cannot_be_tried():
    war = staff_war(truce=2, units={"Alba": staff_war().units("Alba")}, commanders={})
    war.give(Operate("reconnaissance", AtPlace(DUN), 3))
    async with page(war) as ui:
        await ui.press("enter", "enter")
        assert "You have no resolve left." in ui.text
        await ui.press("escape", "down", "down", "enter")
        assert "No assassination: not in the truce." in ui.text


async def test_an_order_that_cannot_be_saved_is_reported():
    def give(order):
        raise GameError("Not saved", "The disk is full.")

    async with running(OperationsPage(staff_war().view(), give)) as ui:
        await ui.press("enter", "enter", "enter")
        assert "The disk is full." in ui.prose
        await ui.press("enter")
        assert "resolve ●●●" in ui.text


async def test_a_single_banked_die_is_not_called_dice():
    war = staff_war()
    war.give(Operate("demolition", AtPlace(DUN), 1), 1)
    async with page(war) as ui:
        assert "+1 die" in ui.text
