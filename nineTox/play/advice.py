"""The admiral's next orders from a view, put into words with a reason."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple, cast

from nineTox.ai.adviser import ROLLED, imagined_turn, next_orders
from nineTox.ai.battle_estimate import forecaster
from nineTox.chronicle.phrases import listed, places_listed, strategy_name
from nineTox.odds.operations import operation_odds
from nineTox.odds.phrases import percent
from nineTox.odds.pools import uncertain
from nineTox.odds.tells import enemy_dossier
from nineTox.rules.knowledge.battles import known_strategy
from nineTox.rules.knowledge.order_building import preview_orders
from nineTox.rules.knowledge.race import next_pay, pay_due
from nineTox.rules.knowledge.threats import threats
from nineTox.rules.model import orders as kinds
from nineTox.rules.model.agency import AtCommander, AtPlace
from nineTox.rules.model.army import power_of
from nineTox.rules.model.orders import Order, TurnOrder
from nineTox.rules.model.terms import Place
from nineTox.rules.model.view import View
from nineTox.rules.sections.operation_targets import operation_terms
from nineTox.rules.sections.routes import raid_reach, raid_targets

_OPERATIONS: Final = {
    "reconnaissance": "Scout",
    "espionage": "Spy on",
    "assassination": "Assassinate",
    "sabotage": "Sabotage",
    "demolition": "Lay demolitions at",
    "critical_location": "Seize a critical location at",
    "take_charge": "Win over",
}


class Advice(NamedTuple):
    """Orders that can be given together, the main one in words, why, and the rest in brief."""

    orders: tuple[Order, ...]
    action: str
    reason: str
    rest: tuple[str, ...] = ()
    place: Place | None = None
    ends_turn: bool = False  # after these orders, it would have no more


def advise(view: View) -> Advice:
    """What the admiral would do now, from a view whose side has the decision."""
    given = next_orders(view, 0)
    if view.question:
        return Advice(given, *_answer(view, given[0]))
    orders = cast(Sequence[TurnOrder], given)
    tried = preview_orders(view, orders)
    if orders and isinstance(orders[-1], ROLLED):
        action, reason, place = _roll(tried.before_last, orders[-1])
        return Advice(given, action, reason, tuple(_in_brief(view, orders[:-1])), place)
    action, reason, place = _stations(view, tried.after or view)
    if not orders:
        action, reason = "End the turn.", "No attack is worth its risk, and all is in place."
    return Advice(given, action, reason, tuple(_in_brief(view, orders)), place, ends_turn=True)


def outline(view: View) -> Advice:
    """The same for a review: what its fleets would do in the whole turn, with no orders to give."""
    if view.question:
        return advise(view)
    fought, after = imagined_turn(view, 0)
    if not fought:
        return Advice((), *_stations(view, after)[:2])
    first, reason, place = _roll(*fought[0])
    later = [_in_a_phrase(*each) for each in fought[1:]]
    if fleets := _fleets(after):
        later.append(f"stand with {_powers_at(after, fleets[:1])}")
    rest = f"With average dice, then {listed(list(dict.fromkeys(later)))}."
    return Advice((), first, rest if later else reason, place=place)


def _in_a_phrase(view: View, order: TurnOrder) -> str:
    if not isinstance(order, kinds.Attack):
        return "raid"
    verb = "invade" if order.place in view.galaxy.surfaces else "attack"
    return f"{verb} {view.galaxy.name(order.place)}"


def _answer(view: View, answer: Order) -> tuple[str, str]:
    """An answer before sealing, in words, and its reason."""
    battle = view.fighting
    match answer:
        case kinds.Seal(strategy):
            name = strategy_name(battle, battle.role_of(view.me), strategy)
            return f"Seal {name} ({strategy}).", _why_that_pick(view)
        case kinds.Direct(commander):
            name = view.army.commanders[commander].name
            return f"Have {name} direct the battle.", "It is close enough for extra dice to count."
        case kinds.Improvise():
            return "Roll for a manoeuvre.", "The battle is close, and the leader has an action."
        case kinds.Rally():
            return "Rally.", "Free soak costs no hits, and resolve does not carry over."
    return "Drop the briefing.", "In this battle it is likelier to harm than to help."


def _why_that_pick(view: View) -> str:
    if known := known_strategy(view):
        return f"It does best against {known}, which is their pick."
    if (dossier := enemy_dossier(view)) and (likely := dossier.likely_pick):
        return f"By their habits they will be {likely}: {percent(dossier.chances[likely])}."
    return "They show no habit yet, so it is drawn by lot from the picks that cannot be exploited."


def _roll(view: View, order: TurnOrder) -> tuple[str, str, Place | None]:
    """An order that rolls dice, in words, with its reason and its place."""
    match order:
        case kinds.Attack(ids, place):
            power = power_of([view.army.units[each] for each in ids])
            verb = "Invade" if place in view.galaxy.surfaces else "Attack the fleet at"
            action = f"{verb} {view.galaxy.name(place)} with {power} power."
            return action, _why_attack(view, power, place), place
        case kinds.Raid(ids, passages):
            units = [view.army.units[each] for each in ids]
            origin, passed = units[0].place, [each.lane for each in passages]
            reach = raid_reach(view.board, view.me, origin, passed, units)
            targets = raid_targets(view.board, view.bars, view.me, reach)
            action = f"Raid from {view.galaxy.name(origin)} with {power_of(units)} power."
            return action, f"No marines cover {places_listed(view, targets)}.", origin
        case kinds.Operate(operation, target, resolve):
            terms = operation_terms(view, operation, target, resolve)
            chance = percent(operation_odds(view.ruleset, operation, terms).success)
            whom = "an enemy convoy"
            if isinstance(target, AtPlace):
                whom = view.galaxy.name(target.place)
            for each in view.officers:
                if target == AtCommander(each.side, each.commander):
                    whom = each.name
            action = f"{_OPERATIONS[operation]} {whom}, for {resolve} resolve."
            reason = f"It is the best use of your agents now, with a chance of {chance}."
            return action, reason, target.place if isinstance(target, AtPlace) else None
    return "Hold a council.", "A commander has an action to spare.", None


def _why_attack(view: View, power: int, place: Place) -> str:
    bars, at = view.bars.get(place), view.galaxy.planet_at(place)
    odds = "Nobody defends it"
    if bars:
        means = forecaster(view.ruleset)(
            view.galaxy.arena(place), power, bars.power, bars.forced
        ).means
        odds = f"Against {bars.power}, its chance is {percent(uncertain(means.beaten))}"
    if at == place:
        worth = view.planets[at].score(view.ruleset.score, capital=at in view.galaxy.capitals)
        return f"{odds}, and the planet scores {worth}."
    if at is not None and view.planets[at].blockaded:
        return f"{odds}, and that would end the blockade."
    if bars and bars.forced:
        return f"{odds}, since that fleet must be {bars.forced}."
    if at is not None and (pay := next_pay(view, view.me).get(at)):
        return f"{odds}, and that orbit pays {pay} a round."
    return f"{odds}, and their wounds will take turns to heal."


def _fleets(view: View) -> list[Place]:
    """The places of the viewer's fleets, the strongest first."""
    fleets = [at for at in view.army.stacks if at not in view.galaxy.surfaces]
    return sorted(fleets, key=lambda at: -view.power_at(at))


def _powers_at(view: View, places: Sequence[Place]) -> str:
    return listed([f"{view.power_at(at)} at {view.galaxy.name(at)}" for at in places[:3]])


def _stations(before: View, after: View) -> tuple[str, str, Place | None]:
    """Where some orders leave the fleets, in words, with the chief gain and the largest's place."""
    fleets = _fleets(after)
    verb = "Stand" if after.board.truce else "Make no attack now, and stand"
    action = f"{verb} with {_powers_at(after, fleets)}." if fleets else "Dig in."
    gains = []
    if pay := pay_due(after, after.me):
        gains.append(f"it holds {places_listed(after, list(pay))}, to score {sum(pay.values())}")
    if sieges := [at for at in fleets if after.board.keeps_blockade(after.me, at)]:
        gains.append(
            f"it blockades {places_listed(after, [at % len(after.planets) for at in sieges])}"
        )
    dangers = threats(after).attacks
    stronger = [at for at in after.held_by(after.me) if after.power_at(at) > before.power_at(at)]
    if at_risk := [at for at in stronger if at in dangers]:
        worst = max(at_risk, key=dangers.__getitem__)
        gains.append(f"it reinforces {after.galaxy.name(worst)} against {dangers[worst]} marines")
    waiting = "the fleet gains more by waiting than by any attack in reach"
    reason = listed(gains[:2]) or (
        "that puts them near the front" if after.board.truce else waiting
    )
    return action, f"{reason[0].upper()}{reason[1:]}.", next(iter(fleets), None)


def _in_brief(view: View, orders: Sequence[TurnOrder]) -> Iterator[str]:
    """A line for each kind of order."""
    counts: Counter[str] = Counter()
    places: dict[str, list[Place]] = {}
    for order in orders:
        match order:
            case kinds.Levy(planet, count):
                counts["Levy {} militia"] += count
                places.setdefault("Levy {} militia", []).append(planet)
            case kinds.Invest(units):
                counts["Invest in {} of your units"] += len(units)
            case kinds.Divest(units):
                counts["Take equipment from {} of your guards"] += len(units)
            case kinds.Retool(planet):
                places.setdefault("Retool", []).append(planet)
            case kinds.Move(_, place):
                places.setdefault("Move marines to", []).append(place)
            case kinds.Ferry(_, planet):
                places.setdefault("Ferry guards to", []).append(planet)
            case kinds.Blockade(planet, lift):
                places.setdefault("Lift the blockade of" if lift else "Blockade", []).append(planet)
            case kinds.Build(planet, work):
                name = view.ruleset.works[work].name.lower()
                places.setdefault(f"Build a {name} on", []).append(planet)
            case kinds.Transfer():
                counts["Transfer {} of your commanders"] += 1
            case kinds.Prioritise():
                places.setdefault("Put marines first for supply", [])
    for words in dict.fromkeys([*places, *counts]):
        verb = words.format(counts[words]) if words in counts else words
        where = places_listed(view, list(dict.fromkeys(places.get(words, []))))
        yield f"{verb}{' on' * (words in counts and bool(where))} {where}".rstrip() + "."
