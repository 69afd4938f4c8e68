"""The admiral's next orders from a view, put into words.

The AI only chooses the orders. All that is said of them is worked out here, from their preview and
the exact odds, so that it agrees with the screens whatever the AI believes.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple, cast

from nineTox.ai.adviser import imagined_turn, next_orders
from nineTox.chronicle.phrases import a_work, listed, places_listed
from nineTox.odds.matchups import MAX_POWER
from nineTox.odds.phrases import chance_by_dice, percent
from nineTox.odds.pools import operation_odds, uncertain
from nineTox.odds.tells import enemy_dossier
from nineTox.odds.viewer import ViewerOdds
from nineTox.rules.knowledge.battles import forecast, known_strategy, seer_in
from nineTox.rules.knowledge.order_building import preview_orders, raid_outlook
from nineTox.rules.knowledge.planets import starving
from nineTox.rules.knowledge.race import next_pay, pay_due
from nineTox.rules.knowledge.threats import threats
from nineTox.rules.model import orders as kinds
from nineTox.rules.model.agency import AtCommander, AtPlace
from nineTox.rules.model.army import Unit, power_of
from nineTox.rules.model.orders import Order, TurnOrder
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.terms import ATTACKER, STRATEGIES, Place, Strategy, UnitId
from nineTox.rules.model.view import View
from nineTox.rules.sections.operation_targets import operation_terms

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

    @property
    def ends_turn(self) -> bool:
        return kinds.EndTurn() in self.orders


def advise(view: View) -> Advice:
    """What the admiral would do now, from a view whose side is to give orders or to seal.

    In a turn, the last order rolls dice or ends the turn, or else has a result that it must see.
    """
    given = next_orders(view, 0)
    if isinstance(view.question, AskStrategy):
        return Advice(given, *_answer(view, view.question, given[0]))
    *first, last = orders = cast(Sequence[TurnOrder], given)
    _, _, before, after = preview_orders(view, orders)
    rest = tuple(_in_brief(view, first))
    invades = isinstance(last, kinds.Attack) and last.place in view.galaxy.surfaces
    if (invades or isinstance(last, kinds.Raid)) and _restores_supply(view, before):
        reason = "That restores supply to the enemy, which can change its garrisons. Ask again."
        return Advice(given[:-1], f"Get ready to {_in_a_phrase(before, last)}.", reason, rest)
    if not isinstance(last, kinds.EndTurn):
        return Advice(given, *_roll(before, last, after or before), rest)
    if all(isinstance(order, kinds.Move) for order in first) and before.bars == view.bars:
        return Advice((last,), "End the turn.", "It has nothing more to do.")
    return Advice(given, *_stations(view, before), rest)


def _restores_supply(before: View, after: View) -> bool:
    """Whether a blockade or an interdiction has ended, whose effect a preview cannot know."""
    cuts = before.board.supply_cuts, after.board.supply_cuts
    return any(cuts[0](enemy) - cuts[1](enemy) for enemy in before.enemies)


def outline(view: View) -> Advice:
    """The same for a review: its whole turn, headed by its greatest attack or raid.

    That is its only order. Where all are small beside its fleet, the fleet's place heads it.
    """
    if view.question:
        return advise(view)
    fought, after = imagined_turn(view, 0)
    if not fought:
        return Advice((), *_stations(view, after))
    fleet = _fleets(after)[:1]
    stand = [f"stand with {_powers_at(after, fleet)}"] if fleet else []
    deeds = dict.fromkeys(_in_a_phrase(*each) for each in fought)
    whole = f"With average dice, it would {listed([*deeds, *stand])}."
    seen, chief = max(fought, key=lambda each: _power_in(*each))
    point = next((f"The point is to {each}." for each in _points(view, after)), "")
    if fleet and after.power_at(fleet[0]) > 2 * _power_in(seen, chief):
        return Advice((), f"{stand[0][0].upper()}{stand[0][1:]}.", f"{whole} {point}".rstrip())
    prize = _prize(seen, chief.place) if isinstance(chief, kinds.Attack) else ""
    return Advice((chief,), _deed(seen, chief), f"{whole} {prize or point}".rstrip())


def _units(view: View, ids: Sequence[UnitId]) -> list[Unit]:
    return [view.army.units[each] for each in ids]


def _power_in(view: View, order: kinds.Attack | kinds.Raid) -> int:
    """The power of the raiders, or of both sides of an attack."""
    defence = view.power_at(order.place) if isinstance(order, kinds.Attack) else 0
    return power_of(_units(view, order.units)) + defence


def _in_a_phrase(view: View, order: TurnOrder) -> str:
    if not isinstance(order, kinds.Attack):
        return "raid"
    verb = "invade" if order.place in view.galaxy.surfaces else "attack"
    return f"{verb} {view.galaxy.name(order.place)}"


def _deed(view: View, order: kinds.Attack | kinds.Raid) -> str:
    units = _units(view, order.units)
    if isinstance(order, kinds.Raid):
        verb, place = "Raid from", units[0].place
    else:
        place = order.place
        verb = "Invade" if place in view.galaxy.surfaces else "Attack the fleet at"
    return f"{verb} {view.galaxy.name(place)} with {power_of(units)} power."


def _answer(view: View, question: AskStrategy, answer: Order) -> tuple[str, str]:
    """An answer before sealing, in words, and its reason."""
    battle = view.fighting
    match answer:
        case kinds.Seal(strategy):
            reason = _their_pick(view) if question.strategies[1:] else "You have no other choice."
            if sum(battle.powers) <= MAX_POWER:
                verb = "wins" if battle.role_of(view.me) == ATTACKER else "holds"
                card = _card(view, ViewerOdds(view), strategy)
                depends = ", depending on theirs" * (len(set(card.percents)) > 1)
                reason += f" It {verb} {_span(card.percents)}{depends}."
            return f"Pick {strategy}.", reason
        case kinds.Direct(commander):
            name = view.army.commanders[commander].name
            return f"Have {name} direct the battle.", "The points that it rolls become extra dice."
        case kinds.Improvise():
            return "Roll for a manoeuvre.", "The leader has an action to spare."
        case kinds.Rally():
            return "Rally.", "Free soak costs no hits, and resolve does not carry over."
    return "Drop the manoeuvre.", "On average it would not help in this battle."


def _their_pick(view: View) -> str:
    if known := known_strategy(view):
        return f"Their pick is {known}."
    if (dossier := enemy_dossier(view)) and (likely := dossier.likely_pick):
        return f"By their habits they will be {likely}: {percent(dossier.chances[likely])}."
    return "Nothing tells what they will pick."


class _Card(NamedTuple):
    """What the battle screen's cards say of a strategy: the least and the most, by their pick."""

    chances: list[float]  # to win, or for a defender to hold
    steps: list[float]

    @property
    def percents(self) -> list[str]:
        return [percent(each) for each in self.chances]


def _span(figures: Sequence[str]) -> str:
    return " to ".join(dict.fromkeys([figures[0], figures[-1]]))


def _card(view: View, odds: ViewerOdds, mine: Strategy) -> _Card:
    cases = odds.against_each(mine)
    chances = sorted(uncertain(view.ruleset, each.success) for each in cases)
    return _Card(chances, sorted(each.steps for each in cases))


def _why_attack(view: View, place: Place, opened: View) -> str:
    if not opened.battle:
        return f"Nobody defends it. {_prize(view, place)}"
    if sum(powers := opened.battle.powers) > MAX_POWER:
        return "It is too large a battle for exact odds."
    odds = ViewerOdds(forecast(opened))
    card, prize = max(_card(view, odds, each) for each in STRATEGIES), _prize(view, place)
    if opened.battle.arena == "ground" and card.chances[-1] < 0.5:
        prize = f"It does {_span([f'{each:.0f}' for each in card.steps])} damage to the planet."
    elif seer_in(opened) == ATTACKER and card.chances[-1] < 0.5:
        prize = "But you will see its pick before you make yours."
    return f"Against {powers[1]}, the surest pick wins {_span(card.percents)}. {prize}".rstrip()


def _roll(view: View, order: TurnOrder, after: View) -> tuple[str, str]:
    """An order that rolls dice, in words, with its reason."""
    match order:
        case kinds.Attack(place=place):
            return _deed(view, order), _why_attack(view, place, after)
        case kinds.Raid(ids, passages):
            planets = raid_outlook(view, _units(view, ids), passages).planets
            reason = f"It can hit {places_listed(view, planets) or 'no planet'}."
            if bounty := view.ruleset.bounties.raid:
                reason += f" Each point scores {bounty}{view.board.why(view.me, 'raid_bounty')}."
            return _deed(view, order), reason
        case kinds.Operate(operation, target, resolve):
            terms = operation_terms(view, operation, target, resolve)
            odds = operation_odds(view.ruleset, operation, terms)
            chance = chance_by_dice(view.ruleset, odds.success)
            whom = "an enemy convoy"
            if isinstance(target, AtPlace):
                whom = view.galaxy.name(target.place)
            for each in view.officers:
                if target == AtCommander(each.side, each.commander):
                    whom = each.name
            action = f"{_OPERATIONS[operation]} {whom}, for {resolve} resolve."
            return action, f"Its chance of success is {chance}."
    return "Hold a council.", "A commander has an action to spare."


def _prize(view: View, place: Place) -> str:
    """What there is to gain by winning an attack on a place, beyond the enemy's losses."""
    planet_id = view.galaxy.planet_at(place)
    if planet_id is None:
        return ""
    planet = view.planets[planet_id]
    if planet_id == place:
        if view.round == view.last_round:
            return "A planet taken in the last round scores for nobody."
        worth = planet.score(view.ruleset.score, capital=planet_id in view.galaxy.capitals)
        gains = f"The planet scores {worth}, less any damage."
        if bounty := view.ruleset.bounties.capture:
            gains += f" Taking it pays {bounty}{view.board.why(view.me, 'capture_bounty')}."
        if key := view.variety.prizes.get(planet_id):
            gains += f" It has the prize {view.ruleset.perks[key].name}."
        return gains
    if planet.blockaded:
        return "A win ends the blockade."
    pay = next_pay(view, view.me).get(planet_id)
    return f"That orbit pays {pay} next turn." if pay else ""


def _fleets(view: View) -> list[Place]:
    """The places of the viewer's fleets, the strongest first."""
    fleets = [place for place in view.army.stacks if place not in view.galaxy.surfaces]
    return sorted(fleets, key=lambda place: -view.power_at(place))


def _powers_at(view: View, places: Sequence[Place]) -> str:
    return listed([f"{view.power_at(place)} at {view.galaxy.name(place)}" for place in places[:3]])


def _stations(before: View, after: View) -> tuple[str, str]:
    """Where some orders leave the fleets, in words, with the chief gains."""
    fleets, truce = _fleets(after), after.board.truce
    verb = "Stand" if truce else "Make no attack now, and stand"
    action = f"{verb} with {_powers_at(after, fleets)}." if fleets else "Dig in."
    if points := list(_points(before, after))[:2]:
        return action, f"The point is to {', and to '.join(points)}."
    return action, "Nobody may attack in the truce." if truce else "It sees no attack worth making."


def _points(before: View, after: View) -> Iterator[str]:
    """What some orders achieve, and why each matters, such as "hold Ister, since it pays 36"."""
    galaxy, fleets = after.galaxy, _fleets(after)
    if pay := pay_due(after, after.me):
        held, pays = places_listed(after, list(pay)), "they pay" if len(pay) > 1 else "it pays"
        yield f"hold {held}, since {pays} {sum(pay.values())} next turn"
    for orbit in fleets:
        planet = galaxy.planet_at(orbit)
        if planet is not None and after.board.keeps_blockade(after.me, orbit):
            starved = starving(after, planet)
            why = f"its garrison will lose {starved}" if starved else "that cuts off its output"
            if bounty := after.ruleset.bounties.blockade:
                why += f" and it pays {bounty} a turn{after.board.why(after.me, 'blockade_bounty')}"
            yield f"blockade {galaxy.name(planet)}, since {why}"
    dangers = threats(after).mustered
    held_now = after.held_by(after.me)
    stronger = [planet for planet in held_now if after.power_at(planet) > before.power_at(planet)]
    if at_risk := [planet for planet in stronger if dangers.get(planet)]:
        worst = max(at_risk, key=dangers.__getitem__)
        yield f"reinforce {galaxy.name(worst)}, since {dangers[worst]} could invade it"


def _in_brief(view: View, orders: Sequence[TurnOrder]) -> Iterator[str]:
    """A line for each kind of order."""
    counts: Counter[str] = Counter()
    places: dict[str, list[Place]] = defaultdict(list)
    refitted: dict[str, set[UnitId]] = defaultdict(set)
    for order in orders:
        match order:
            case kinds.Levy(planet, count):
                counts["Levy {} militia on"] += count
                places["Levy {} militia on"].append(planet)
            case kinds.Invest(units):
                refitted["Equip {} of your units"].update(units)
            case kinds.Divest(units):
                refitted["Take equipment from {} of your units"].update(units)
            case kinds.Retool(planet):
                places["Retool"].append(planet)
            case kinds.Move(_, place):
                places["Move marines to"].append(place)
            case kinds.Ferry(_, planet):
                places["Ferry guards to"].append(planet)
            case kinds.Blockade(planet, lift):
                places["Lift the blockade of" if lift else "Blockade"].append(planet)
            case kinds.Build(planet, work):
                places[f"Build {a_work(view.ruleset.works[work])} on"].append(planet)
            case kinds.Upgrade(key):
                places[f"Take the upgrade {view.ruleset.perks[key].name}"] = []
            case kinds.Transfer():
                counts["Transfer {} of your commanders"] += 1
            case kinds.Prioritise():
                places["Change the queue for supply"] = []
            case _:
                counts["Give other orders: {}"] += 1
    counts.update({words: len(units) for words, units in refitted.items()})
    for words in dict.fromkeys([*places, *counts]):
        verb = words.format(counts[words]) if words in counts else words
        yield f"{verb} {places_listed(view, list(dict.fromkeys(places[words])))}".rstrip() + "."
