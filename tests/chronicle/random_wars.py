"""Seeded wars of random orders at a real host, with the save read back after each order."""

from collections import Counter
from random import Random
from typing import get_args
from unittest.mock import patch

from msgspec import inspect as types
from msgspec.structs import replace

from nineTox.chronicle.framing import Frames
from nineTox.chronicle.loading import load, load_record
from nineTox.play.host import Host
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.staff import lawful_targets
from nineTox.rules.model import orders, questions
from nineTox.rules.model import referee as edits
from nineTox.rules.model.army import Goal, ids_of
from nineTox.rules.model.battle import Passage
from nineTox.rules.model.galaxy import Trait
from nineTox.rules.model.perks import Dealt
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import (
    EQUIPMENT,
    INVESTABLE,
    OPERATIONS,
    RESOURCES,
    STRATEGIES,
    Refusal,
)
from nineTox.rules.sections import routes
from tests.kit import CAMPAIGN, CLASSIC, PLENTY, commander, guard, marine, scenario_of
from tests.rules.chaos import ECONOMY, wild_act, wild_order
from tests.rules.perk_kit import with_random_perks

TEAMS = (None, None, "ABAB", "AABB", "AABC")
MOST_TRIES = 20_000  # in a war, which then has stuck


def with_odd_numbers(chance, value, kind):
    """A ruleset, or a part of one, with some numbers at or near their limits, and other choices."""
    match kind:
        case types.IntType(ge=least, le=most) if most and chance.random() < 0.25:
            return chance.choice([least, least + 1, most, chance.randint(least, most)])
        case types.BoolType() | types.LiteralType() if chance.random() < 0.25:
            return chance.choice(getattr(kind, "values", (False, True)))
        case types.UnionType(types=(first, *_)):
            return with_odd_numbers(chance, value, first)
        case types.StructType(fields=fields):
            parts = {
                each.name: with_odd_numbers(chance, getattr(value, each.name), each.type)
                for each in fields
            }
            return replace(value, **parts)
        case types.DictType(value_type=each):
            return {key: with_odd_numbers(chance, part, each) for key, part in value.items()}
        case types.TupleType(item_types=(each, *_)):  # only the classes' powers, which must rise
            return tuple(sorted(with_odd_numbers(chance, part, each) for part in value))
    return value


def house_rules(chance, base):
    ruleset = with_odd_numbers(chance, replace(base, perks={}), types.type_info(Ruleset))
    least, most = sorted([ruleset.command.least_chance, ruleset.command.most_chance])
    command = replace(ruleset.command, least_chance=least, most_chance=most)
    return replace(ruleset, command=command, perks=base.perks)


def scenario_for(chance, ruleset, teams):
    """Four sides on a ring, each with every kind of unit, at home and above an enemy."""

    def unit(make, rank):
        return make(ruleset.units.power[rank], EQUIPMENT[:rank])

    def some(make, most):
        return [unit(make, chance.randrange(5)) for _ in range(chance.randint(1, most))]

    units = {"N": some(guard, 2)}
    for side, (capital, other, next_door) in enumerate(["ABD", "CDF", "EFH", "GHB"]):
        units[capital] = [unit(make, rank) for make in (marine, guard) for rank in range(5)]
        units[other], units[f"{capital} orbit"] = some(guard, 3), some(marine, 3)
        units[side, f"{next_door} orbit"] = some(marine, 2)
    units |= {lane: some(marine, 2) for lane in chance.sample(["B-C", "E-F", "D-N", "H-A"], 2)}
    staff = [("Voss", 1), ("Hale", 4, "riposte", True)]
    scenario = scenario_of(
        "A-B-C-D-E-F-G-H-A B-N-F D-N-H",
        holders="00112233n",
        units=units,
        jobs={name: chance.choice([ECONOMY, PLENTY]) for name in "ACEG"},
        commanders={
            side: [commander(f"{name} {side}", *more) for name, *more in staff] for side in range(4)
        },
        traits={0: [Trait("pilots", 10, "opportunistic")], 1: [Trait("green", -15)]},
        structures={"C": Trait("walls", 30, "cautious")},
        flashpoints="BN" if ruleset.campaign.flashpoints.planets_each else (),
        works={"D": "fortress", "F": "shipyard"} if ruleset.works else None,
        rounds=chance.randint(5, 8),
        truce=chance.randrange(2),
        operations=True,
        teams=teams,
    )
    points = chance.choice([0, 0, 0, 9_999_999])
    return replace(scenario, sides=tuple(replace(each, points=points) for each in scenario.sides))


def order_on_a_unit(chance, view, refereed):
    """Any order that names units, aimed where it could be lawful. All kinds are equally likely."""
    pick, board, me = chance.choice, view.board, view.me
    by_kind = {}
    for each in view.army.units.values():
        for kind in kinds_of(view, each):
            by_kind.setdefault(kind, []).append(each)
    unit = pick(pick(list(by_kind.values())))
    here = [each for each in view.units_at(unit.place) if each.marine == unit.marine]
    force = [unit, *(each for each in here if each is not unit and chance.random() < 0.3)]
    ids, near = ids_of(force), pick(routes.flyable(board, me, unit.place, force))
    closed = sorted(board.closed_lanes(me))
    passages = [Passage(pick(closed), chance.random() < 0.5) for _ in closed[: pick([0, 1, 3])]]
    kit = tuple(each for each in INVESTABLE if chance.random() < 0.6)
    acts = [
        edits.ChangeUnit(me, unit.id, near, chance.randint(1, 2), kit),
        edits.RemoveUnits(me, ids[:1]),
        edits.CutSupply(me, unit.id, pick(INVESTABLE)),
    ]
    options = [
        orders.Invest(ids[:1], pick(INVESTABLE)),
        orders.Divest(ids[:1], pick(unit.kit or INVESTABLE)),
        orders.SetGoal(ids, Goal(chance.randrange(5), chance.random() < 0.5)),
        orders.Prioritise(ids, chance.random() < 0.5),
        orders.Ferry(ids, pick(view.held_by(me) or [0])),
        orders.Move(ids, near),
        orders.Attack(ids, pick(routes.attack_targets(board, me, unit.place, force) or [near])),
        orders.Raid(ids, tuple(passages)),
        orders.Transfer(chance.randrange(2), unit.id),
        orders.Council(chance.randrange(2), ids),
    ]
    if refereed and chance.random() < (0.6 if board.keeps_blockade(me, unit.place) else 0.2):
        return orders.Act(pick(acts), "a whim")
    if chance.random() < 0.03:  # seldom, or there would soon be nobody left
        return orders.Disband(ids[:1])
    return pick(options)


def likely_answer(chance, view, question):
    pick = chance.choice
    match question:
        case questions.AskStrategy(can_drop_briefing=True) if chance.random() < 0.5:
            return orders.DropBriefing()
        case questions.AskStrategy():
            options = [orders.Direct(each) for each in question.directors]
            options += [orders.Improvise(), orders.Rally(), orders.DropBriefing()]
            return pick([pick(options), orders.Seal(pick(STRATEGIES), own_losses=True)])
        case questions.AskPoints():
            return orders.GivePoints(((pick(view.battle_secrets.units), question.points // 2),))
        case questions.AskManoeuvre():
            return orders.Adopt(pick(question.manoeuvres))
        case questions.AskStrike():
            sent = (pick(question.targets)[0], chance.randint(1, question.hits))
            return orders.Strike(question.lanes[: pick([0, 1, 2])], (sent,))
    return good_answer(view, question)


def any_order(chance, view, refereed):
    pick, roll = chance.choice, chance.random()
    if view.ending:
        return orders.PlayOn()
    if view.awaits_roll or (refereed and roll < 0.08):
        return wild_act(chance, view)
    if roll < 0.2:
        return wild_order(chance, view)
    if view.question:
        return likely_answer(chance, view, view.question)
    if roll < 0.225 or not view.army.units:
        return orders.Concede() if chance.random() < 0.02 else orders.EndTurn()
    if roll < 0.24 and (offer := view.variety.offers.get(view.me)):
        return orders.Upgrade(pick(offer))
    at, operation = pick(view.held_by(view.me) or [0]), pick(OPERATIONS)
    if roll < 0.27 and (targets := lawful_targets(view, operation)):
        return orders.Operate(operation, pick(targets), chance.randint(1, view.agency.resolve or 1))
    if roll < 0.39 and (below := view.galaxy.planet_at(pick([*view.army.stacks]))) is not None:
        return orders.Blockade(below, lift=chance.random() < 0.1)
    if roll < 0.43:
        job = pick([*view.planets[at].jobs, "metal"])
        work = pick([*view.ruleset.works] or ["fortress"])
        return pick(
            [orders.Levy(at), orders.Retool(at, job, pick(RESOURCES)), orders.Build(at, work)]
        )
    return order_on_a_unit(chance, view, refereed)


def units_named(state, order):
    """The units that an order or a referee's edit is given on."""
    side = getattr(order, "side", state.decider)
    numbers = [*getattr(order, "units", ()), getattr(order, "unit", None)]
    if isinstance(order, orders.TakeLosses | orders.GivePoints):
        numbers = dict(order.losses if isinstance(order, orders.TakeLosses) else order.points)
    return state.survivors(side, numbers) if side in state.sides else []


def kinds_of(state, unit):
    """A unit's class and arm, and what else about it a rule could trip over. A view will do."""
    galaxy = state.galaxy
    at = galaxy.planet_at(unit.place)
    facts = {
        unit.kind: True,
        "on a lane": at is None,
        "blockading": unit.place in galaxy.orbits and state.planets[at].blockaded,
        "blockaded": unit.place == at and state.planets[at].blockaded,
        "committed": unit.committed,
        "raider": unit.raided,
        "wasted": unit.went_short,
    }
    return [kind for kind, holds in facts.items() if holds]


class RandomWar:
    """One war. The seed picks the ruleset, its house rules, its perks, the teams and the referee.

    `tried` and `taken` count (the type of an order or an edit, a kind of unit or None).
    """

    def __init__(self, seed, folder):
        self.chance = chance = Random(seed)
        self.ruleset = (CLASSIC, CAMPAIGN)[seed % 2]
        if seed % 3 == 2:
            self.ruleset = house_rules(chance, self.ruleset)
        self.refereed = seed % 8 in (2, 3, 5)
        scenario = scenario_for(chance, self.ruleset, TEAMS[seed % len(TEAMS)])
        if seed % 8 in (2, 3, 7):
            scenario, self.ruleset = with_random_perks(chance, scenario, self.ruleset)
        elif seed % 8 == 5:  # the shipped perks
            scenario = replace(scenario, deal=get_args(Dealt))
        self.host = Host.start(scenario, self.ruleset, ["human"] * 4, seed, folder)
        self.tried, self.taken = Counter(), Counter()
        self._reopen()

    @patch("os.fsync", lambda _: None)  # it would take most of the time
    def play(self):
        """Play to the end, and return the war's history as it was read back."""
        try:
            for _ in range(MOST_TRIES):
                if self.host.ending and not self.host.ending.early:
                    return load(self.host.path).log
                self._step()
                self._read_new_records()
        finally:
            self.host.close()
        raise AssertionError("the war did not end")

    def _step(self):
        host, roll = self.host, self.chance.random()
        if roll < 0.001 and not host.ending:
            self._reopen()
        elif roll < 0.03:
            self._try(host.undo_for_referee if self.refereed and roll < 0.02 else host.undo)
        elif roll < 0.032:
            self._try(host.reseat, ["human:Anna", "human", "human", "human:Ben"])
        else:
            state = host.log.state
            order = any_order(self.chance, host.view(host.decider), self.refereed)
            what = order.edit if isinstance(order, orders.Act) else order
            kinds = {kind for unit in units_named(state, what) for kind in kinds_of(state, unit)}
            keys = [(type(what), kind) for kind in (None, *kinds)]
            if not state.questions or isinstance(order, orders.Answer):
                self.tried.update(keys)
            if self._try(host.give, order):
                self.taken.update(keys)

    def _try(self, act, *args):
        try:
            act(*args)
        except Refusal as refusal:
            assert "could not hold" not in str(refusal), f"the rules allow {args}, and no save does"
            return False
        return True

    def _reopen(self):
        """Go on with the war as it is loaded."""
        self.host.close()
        self.host = Host.resume(self.host.path)
        loaded = load(self.host.path)
        self._read, self._size, self._checksum = loaded.log, loaded.size, loaded.checksum

    def _read_new_records(self):
        """Load what the file has gained, which comes to the same as loading it all again."""
        with self.host.path.open("rb") as file:
            file.seek(self._size)
            frames = Frames(file.read())
        frames.checksum = self._checksum
        for body in frames:
            load_record(self._read, body)
        self._size, self._checksum = self._size + frames.end, frames.checksum
        state = self.host.log.state
        assert self._read.state == state
        assert not any(
            state.board.keeps_blockade(state.board.fleets[at], at) for at in state.board.tokens
        )
