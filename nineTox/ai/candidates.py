"""The plans that an admiral weighs for a step of its turn, each as a style to take it in."""

from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import Final

from nineTox.ai.captain import strike
from nineTox.ai.fronts.assignment import ATTACKS, assign, objectives
from nineTox.ai.marine_groups import fleets
from nineTox.ai.one_fleet import attacks
from nineTox.ai.outlook import Outlook
from nineTox.ai.planner import Turn
from nineTox.ai.playbook import Playbook
from nineTox.ai.prices import Prices, has_fronts
from nineTox.ai.rollout import Step
from nineTox.ai.style import SURE_THINGS_ONLY, Style
from nineTox.rules.model.army import power_of
from nineTox.rules.model.terms import Place

_TARGETS_TRIED: Final = 3  # with one fleet, as the first to attack
_OBJECTIVES: Final = 6
_SHUNNED: Final = 3


def candidates(turn: Turn, step: Step, usual: Style, playbook: Playbook) -> list[Style]:
    """The usual style, and then its variations in turn with those that aim at one place."""
    variations = playbook.attacks if step is strike else playbook.defences
    kinds = [[each.of(usual) for each in variations]]
    if has_fronts(turn.view):
        outlook = Outlook(turn.view, usual._replace(hasty=True))
        aims = objectives(outlook, to_attack=step is strike)[:_OBJECTIVES]
        kinds += [[usual._replace(shunned=place) for place in _chief_posts(turn, step, outlook)]]
        kinds += [[usual._replace(objective=place) for place in aims]]
    elif step is strike:
        kinds += [list(_first_attacks(Prices(turn.view, usual)))]
    return [usual, *filter(None, chain(*zip_longest(*kinds)))]


def _chief_posts(turn: Turn, step: Step, outlook: Outlook) -> list[Place]:
    """The places to which the usual style would send the most power in this step."""
    planned = assign(outlook, turn.chance, may_attack=step is strike)
    in_step = [each for each in planned if (each.act in ATTACKS) == (step is strike)]
    in_step.sort(key=lambda each: -power_of(each.units))
    return [each.post.place for each in in_step[:_SHUNNED]]


def _first_attacks(prices: Prices) -> Iterator[Style]:
    """For each of the one fleet's best targets, the styles that attack it first, at no loss."""
    everybody, fighters = (
        [
            option.place
            for units in fleets(prices.view, with_pickets=with_pickets)[:1]
            for option in attacks.options_of(prices, units)
            if option.worth > 0
        ]
        for with_pickets in (True, False)
    )
    for place in everybody[:_TARGETS_TRIED]:
        aimed = prices.style._replace(objective=place)
        yield aimed._replace(pickets_join="always")
        if place in fighters:
            yield aimed._replace(pickets_join="never", commitment_cost=SURE_THINGS_ONLY)
