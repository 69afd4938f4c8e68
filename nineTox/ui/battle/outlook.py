"""The sentences that go with a battle's cards: the balance of power, and what else is at stake."""

from collections.abc import Iterator, Sequence
from typing import Final

from textual.content import Content

from nineTox.chronicle.phrases import listed, places_listed
from nineTox.odds.phrases import chance_by_dice
from nineTox.odds.viewer import ViewerOdds
from nineTox.rules.knowledge import battles
from nineTox.rules.model.questions import AskManoeuvre
from nineTox.rules.model.terms import ATTACKER, DEFENDER, STRATEGIES, PlanetId
from nineTox.rules.model.view import View
from nineTox.ui.battle.perks_at_work import common_limit
from nineTox.ui.battle.strategy_cards import costs_of_a_fall, success_verb
from nineTox.ui.phrases import forced_by, side_named, signed_dice, warning
from nineTox.ui.text import dim, text
from nineTox.ui.theme import side_style

_BAR_WIDTH: Final = 20


def balance(view: View) -> Content:
    """Both powers on one line, the viewer's first."""
    battle = view.fighting
    role = battle.role_of(view.me)
    mine, theirs, enemy = battle.powers[role], battle.powers[1 - role], battle.sides[1 - role]
    cells = min(max(1, round(_BAR_WIDTH * mine / (mine + theirs))), _BAR_WIDTH - 1)
    most = common_limit(view, battle)
    return text(
        (f"You {mine} ", "bold"),
        ("▇" * cells, side_style(view.me)),
        ("░" * (_BAR_WIDTH - cells), side_style(enemy)),
        (f" {theirs} ", "bold"),
        side_named(view, enemy).truncate(20, ellipsis=True),
        dim(f"  only {most} a side roll" * bool(most)),
    )


def why_forced(view: View) -> str:
    """Why the defenders have no choice of strategy (M4, M5, R3, W3)."""
    battle = view.fighting
    if battles.overrun_pick(view.board.rules, battle.powers):
        return "the defenders are outnumbered five to one"
    return f"the fleet is {forced_by(battle.forced)}"


def rolled_so_far(view: View) -> Iterator[Content]:
    """One line on what has come of the viewer's command actions and rally, if it has tried any."""
    if not (secrets := view.battle_secrets):
        return
    choosing = isinstance(view.question, AskManoeuvre)
    gained = sum(change for _, change in secrets.points)
    soak = secrets.direct_soak
    directed = [signed_dice(gained)] * bool(gained) + [f"{soak} free soak"] * bool(soak)
    results = {
        "direct": f"Direct Strategy gave {listed(directed) if directed else 'nothing'}.",
        "improvise": "" if secrets.manoeuvre or choosing else "You have no manoeuvre.",
        "rally": f"The rally gave {secrets.rally_soak or 'no'} free soak.",
    }
    if words := " ".join(filter(None, (results[each] for each in secrets.tried))):
        yield text((words, "$accent"))


def by_the_mix(view: View, odds: ViewerOdds) -> Iterator[Content]:
    """Lines on how each strategy, and then the viewer's mix, would do against the enemy's."""
    chances = (
        text(f"{mine} ", (chance_by_dice(view.ruleset, odds.of_strategy(mine).success), "bold"))
        for mine in STRATEGIES
    )
    against = "" if battles.known_strategy(view) else " against their mix"
    yield text(dim(f"To {success_verb(view)}{against}: "), Content(", ").join(chances))
    mean = odds.of_mix()
    yield text(f"By your mix, you lose {mean.lost:.1f} on average, and they {mean.dealt:.1f}.")


def wreckage(view: View, odds: ViewerOdds) -> Iterator[Content]:
    """The planets that strike groups could harm, the viewer's first (K4)."""
    role = view.fighting.role_of(view.me)
    if "opportunistic" in odds.answers and (own := battles.wreckage_targets(view, 1 - role)):
        yield warning(f"If you are aggressive, they may damage {_struck(view, own)}.")
    if "aggressive" in odds.answers and (theirs := battles.wreckage_targets(view, role)):
        yield text(f"If they are aggressive, opportunistic can damage {_struck(view, theirs)}.")


def _struck(view: View, planets: Sequence[PlanetId]) -> str:
    return f"planets with no marines: {places_listed(view, planets)}"


def no_way_back(view: View) -> Iterator[Content]:
    """Why a defending fleet has no limit to its losses, if that is for want of a refuge (W3)."""
    battle, board = view.fighting, view.board
    if battle.arena != "space" or not board.rules.retreat_percent:
        return
    who = "You" if battle.role_of(view.me) == DEFENDER else "They"
    if battle.raid:
        yield text(f"{who} cannot fall back in a raid's battle.")
    elif battles.refuge(board, battle) is None:
        yield text((f"{who} cannot fall back: no friendly orbit is open within range.", "bold"))


def only_the_cost(view: View, odds: ViewerOdds) -> Iterator[Content]:
    """What the picks still decide, where the planet is likely to fall whatever they are."""
    costs = costs_of_a_fall(view, odds)
    if costs and round(min(costs)) < round(max(costs)):
        who = "you" if view.fighting.role_of(view.me) == ATTACKER else "they"
        span = f"{who} lose {min(costs):.0f} to {max(costs):.0f}"
        yield text((f"It should fall to any pick. The guess sets the cost: {span}.", "bold"))


def stakes(view: View) -> Iterator[Content]:
    battle, ruleset = view.fighting, view.ruleset
    role = battle.role_of(view.me)
    if all(view.board.rules_of(side).campaign.ships_lost for side in battle.sides):
        yield text("Whoever is out-guessed loses whole units, the strongest first.")
    if battle.arena == "ground":
        planet = view.planets[battle.place]
        yield text(
            f"Damage tires the rested ({planet.fresh} here), and then kills the planet's "
            f"{planet.population} people."
        )
    elif battle.limits_of(DEFENDER) and (place := battles.refuge(view.board, battle)) is not None:
        unless = [each for each in STRATEGIES if each not in battle.limits_of(DEFENDER)]
        yield text(
            f"The defenders fall back to {view.galaxy.name(place)} at their limit, or on losing "
            "more than they deal",
            f", unless they are {' or '.join(unless)}" * bool(unless),
            " or the attackers break off" * bool(unless and battle.limits_of(ATTACKER)),
            ".",
        )
    for side in (role, 1 - role):
        doomed = [each.name for each in battles.commanders_at_risk(view, side)]
        if doomed and len(battle.limits_of(side)) < len(STRATEGIES):
            whose = "your" if side == role else "their"
            yield text(f"If {whose} force is wiped out, {listed(doomed)} will die with it.")
    if role == ATTACKER:
        pressing = " or ".join(ruleset.campaign.presses_on if battle.limits_of(DEFENDER) else ())
        yield text(
            "If any defenders survive, your units are done until your next turn",
            f", unless you are {pressing} and drive them off" * bool(pressing),
            ".",
        )
    yield dim("The odds leave out Tactics rolls, and what the enemy has prepared in secret.")
