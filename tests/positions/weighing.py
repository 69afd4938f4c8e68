"""A side's percent chance in a coming battle, for each use of its resolve or its leader's action.

Orders go through the engine once for each number of hits that they could roll, and the battle that
follows is solved by the exact odds. Both sides then pick as well as they can: the enemy even knows
what was prepared, so no order is flattered by a careless opponent. Every roll of a commander's that
is not being weighed (Tactics, and Direct Strategy on both sides) comes out at its average.
"""

from collections import Counter, defaultdict
from itertools import combinations, product
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from nineTox.odds.equilibrium import solve_game
from nineTox.odds.matchups import matchup
from nineTox.odds.pools import hit_chances, mean_hits
from nineTox.rules.engine import decide
from nineTox.rules.events.covert import Operated
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.battles import engagement, known_strategy, manoeuvre_cases
from nineTox.rules.model.agency import AtCommander, AtPlace
from nineTox.rules.model.army import ids_of
from nineTox.rules.model.orders import (
    Adopt,
    Attack,
    Council,
    Direct,
    Improvise,
    Operate,
    Rally,
    Seal,
)
from nineTox.rules.model.questions import AskManoeuvre, AskPoints
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import ATTACKER, NEUTRAL, STRATEGIES
from nineTox.rules.sections.battle_math import Engagement, Modifier, pool_size
from nineTox.rules.sections.commanders import leader_dice, leader_of
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.doctrines import neutral_pick
from nineTox.rules.sections.operation_targets import agents_dice, lawful_targets
from nineTox.rules.sections.views import view
from tests.kit import LoadedDice

DRAWS = 3000  # seeded rolls for the manoeuvres that turn up
_ODDS = {}


def give(state, order, hits=0, draws=()):
    """The state after an order whose pool rolls so many hits."""
    dice = LoadedDice()
    dice.pools.append(hits)
    dice.draws.extend(draws)
    return decide(state, order, dice)[1]


def rolls(ruleset, dice):
    """Each number of hits with its chance. The highest, under 1% in all, count as the last."""
    found, left = [], 1.0
    for hits, likelihood in hit_chances(ruleset, dice).items():
        if left - likelihood < 0.01:
            return [*found, (hits, left)]
        found.append((hits, likelihood))
        left -= likelihood
    return found


def operation_outcomes(state, order):
    """Each state that an operation or a rally may lead to, with its chance."""
    ruleset = state.ruleset
    rules = ruleset.operations["rally" if isinstance(order, Rally) else order.operation]
    alike, exposed = defaultdict(list), rules.exposure / 10
    for (hits, likelihood), (die, share) in product(
        rolls(ruleset, agents_dice(ruleset, order.resolve)), [(1, exposed), (10, 1 - exposed)]
    ):
        if share:
            dice = LoadedDice()
            dice.pools.append(hits)
            dice.draws.extend([die] if exposed else [])
            events, after = decide(state, order, dice)
            done = next(each for each in events if isinstance(each, Operated))
            alike[done.worth, done.detected_by].append((after, likelihood * share))
    return [(same[0][0], sum(each for _, each in same)) for same in alike.values()]


def splits(orders, resolve):
    """Every way to spend all of so much resolve on different ones of these orders."""
    return [
        tuple(replace(order, resolve=each) for order, each in zip(chosen, shares, strict=True))
        for count in range(1, resolve + 1)
        for chosen in combinations(orders, count)
        for shares in product(range(1, resolve + 1), repeat=count)
        if sum(shares) == resolve
    ]


def kind_of(order):
    return "rally" if isinstance(order, Rally) else order.operation


class Eve(NamedTuple):
    """The eve of a battle, for one of its sides."""

    state: State
    attack: Attack
    role: int

    @property
    def side(self):
        return give(self.state, self.attack).fighting.sides[self.role]

    def operations(self):
        """Every operation that could bear on the battle, aimed at it or at those who will fight."""
        opened = give(self.state, self.attack)
        battle, side = opened.fighting, self.side
        places = battle.place, battle.origin, self.state.galaxy.planet_at(battle.place)
        targets = {AtPlace(place) for place in places} | {
            AtCommander(each, index)
            for each, secrets in opened.battle_secrets.items()
            for index, officer in enumerate(opened.armies[each].commanders)
            if index == secrets.leader or officer.unit in secrets.units
        }
        seen = view(self.state, side)
        return [
            Operate(operation, target)
            for operation in self.state.ruleset.operations
            for target in lawful_targets(seen, operation)
            if target in targets
        ] + [Rally()]

    def plans(self):
        """The worth of each way to share out the resolve among the operations that help at all.

        Each is aimed where it does most by itself.
        """
        resolve, useful = self.state.agencies[self.side].resolve, {}
        alone = {
            order: self.after_operations((replace(order, resolve=resolve),))
            for order in self.operations()
        }
        nothing = self.after_operations(())
        for order in sorted(alone, key=alone.get):
            if alone[order] > nothing + 1e-6:
                useful[kind_of(order)] = order
        orders = [order for order in alone if order in useful.values()]
        return {plan: self.after_operations(plan) for plan in splits(orders, resolve)}

    def after_operations(self, plan):
        """The worth of the battle after these operations. A defender's were in its own turn."""
        side, turn = self.side, self.state.turn

        def worth(state, orders):
            if orders and not isinstance(orders[0], Rally):
                outcomes = operation_outcomes(state, orders[0])
                return sum(share * worth(after, orders[1:]) for after, share in outcomes)
            return self._fought(replace(state, turn=turn), orders)

        return worth(replace(self.state, turn=side), plan)

    def _share(self, attacker_wins):
        return 100 * (attacker_wins if self.role == ATTACKER else 1 - attacker_wins)

    def _fought(self, state, rally):
        attackers = ids_of(state.survivors(state.turn, self.attack.units))
        if not attackers:
            return self._share(0)
        if not any(army.stacks.get(self.attack.place) for army in state.armies):
            return self._share(1)
        opened = give(state, replace(self.attack, units=attackers))
        if opened.battle is None:  # the guards were all over the limit of a drained planet
            return self._share(1)
        state = self.called(opened)
        outcomes = operation_outcomes(state, rally[0]) if rally else [(state, 1)]
        return sum(share * self.worth(directed(after)) for after, share in outcomes)

    def called(self, opened):
        """The battle with the enemy ready and sealed, and this side yet to do anything."""
        side = opened.fighting.sides[self.role]
        if opened.decider == side and NEUTRAL not in opened.fighting.sides:
            enemy_first = replace(opened.fighting, first=1 - self.role)
            question = give(opened, Seal(opened.question.strategies[0])).question
            opened = replace(opened, battle=enemy_first, questions=(question,))
        if opened.decider != side:
            opened = give(directed(opened), Seal(opened.question.strategies[0]))
        return opened

    def command_actions(self):
        """The worth of the battle for each use of its leader's action, and for none."""
        state = self.called(give(self.state, self.attack))
        ruleset, side = state.ruleset, state.decider
        secrets = state.battle_secrets[side]
        leader, worths = leader_of(state, side, secrets), {"nothing": self.worth(state)}
        if secrets.leader in state.question.directors:
            worths["direct"] = sum(
                share * self.worth(with_points(give(state, Direct(secrets.leader), hits)))
                for hits, share in rolls(ruleset, leader.clout + leader.strategy)
            )
        worths["improvise"] = self._best_offers(state, Improvise(), self.worth)

        def briefed(after):  # a turn later
            plans = tuple(replace(each, ready=True) for each in after.armies[side].briefings)
            later = replace(after.with_army(side, briefings=plans), turn=self.state.turn)
            return self.worth(self.called(give(later, self.attack)))

        council = Council(secrets.leader, secrets.units)
        worths["council"] = self._best_offers(replace(self.state, turn=side), council, briefed)
        return worths

    def _best_offers(self, state, order, worth):
        """The mean worth of adopting the best manoeuvre that an order turns up, or none."""
        known, best = {}, []
        for seed in range(DRAWS):
            rolled = decide(state, order, SeededDice(seed))[1]
            asked = rolled.question
            offers = [(None, 0)]
            if isinstance(asked, AskManoeuvre):
                offers += [(key, asked.hunch_of(key)) for key in asked.manoeuvres]
            for offer in offers:
                if offer not in known:
                    chosen = give(rolled, Adopt(offer[0])) if offers[1:] else rolled
                    known[offer] = worth(chosen)
            best.append(max(known[offer] for offer in offers))
        return fmean(best)

    def table(self, state):
        """The battle's worth to this side for each pick open to it, against each of the enemy's."""
        ruleset, battle, role = state.ruleset, state.fighting, self.role
        lineups = tuple(_lineup(state, each) for each in (0, 1))
        fight = Engagement(battle.arena, lineups)
        cases = manoeuvre_cases(view(state, battle.sides[role]))

        def cell(mine, theirs):
            picks = (theirs, mine) if role else (mine, theirs)
            wins = sum(
                percent * _attacker_wins(ruleset, fight.with_effect(role, effect, picks), picks)
                for percent, effect in cases
            )
            return self._share(wins / 100)

        return {
            mine: {theirs: cell(mine, theirs) for theirs in STRATEGIES}
            for mine in state.question.strategies
        }

    def worth(self, state):
        """What the battle is worth to this side, which is about to seal, with its best play."""
        battle, table = state.fighting, self.table(state)
        seen = view(state, battle.sides[self.role])
        if NEUTRAL in battle.sides:
            known = known_strategy(seen)
            if known or seen.battle_secrets.spying:  # whichever it is, it will be known
                shares = (
                    {known: 1}
                    if battle.forced or battle.place in seen.scouted
                    else _neutral_picks(state)
                )
                return sum(
                    n * max(row[pick] for row in table.values()) for pick, n in shares.items()
                )
            shares = _neutral_picks(state).items()
            return max(sum(n * row[pick] for pick, n in shares) for row in table.values())
        theirs = [battle.forced] if battle.forced and self.role == ATTACKER else STRATEGIES
        if seen.spied:
            return min(max(row[pick] for row in table.values()) for pick in theirs)
        return solve_game([[row[pick] for pick in theirs] for row in table.values()]).value


def directed(state):
    """The state after an average roll of Direct Strategy by the best who can, if anybody can."""
    staff = state.armies[state.decider].commanders
    able = [(staff[each].clout + staff[each].strategy, each) for each in state.question.directors]
    if not able:
        return state
    dice, director = max(able)
    return with_points(give(state, Direct(director), round(mean_hits(state.ruleset, dice))))


def with_points(state):
    asked = state.question
    if isinstance(asked, AskPoints):
        return give(state, good_answer(view(state, asked.side), asked))
    return state


def _neutral_picks(state):
    """How likely each pick is from neutral guards that could have any doctrine."""
    doctrines = state.ruleset.doctrines.values()
    picks = Counter(neutral_pick(each, state.history, state.fighting) for each in doctrines)
    return {pick: count / len(doctrines) for pick, count in picks.items()}


def _lineup(state, role):
    """A side's force as it knows it itself, with its leader's average Tactics roll."""
    side, rules = state.fighting.sides[role], state.ruleset.command
    secrets = state.battle_secrets[side]
    lineup = engagement(view(state, side)).lineups[role]
    if leader := leader_of(state, side, secrets):
        hits = mean_hits(state.ruleset, leader_dice(state, side, secrets, leader.brains))
        percent = min(round(hits * rules.tactics_percent), rules.most_tactics_percent)
        return replace(lineup, modifiers=(*lineup.modifiers, Modifier("Tactics", percent)))
    return lineup


def _attacker_wins(ruleset, fight, picks):
    key = (
        fight.arena,
        picks,
        *[
            (
                pool_size(ruleset, each, mine, theirs),
                each.power,
                each.at_stake(mine),
                each.free_soak,
            )
            for each, mine, theirs in zip(fight.lineups, picks, picks[::-1], strict=True)
        ],
    )
    if key not in _ODDS:
        _ODDS[key] = matchup(ruleset, fight, picks).attacker_wins
    return _ODDS[key]
