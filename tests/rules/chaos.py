"""A crowded four-sided war, and orders made up with no regard for the rules."""

from random import Random

from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model import orders
from nineTox.rules.model import referee as edits
from nineTox.rules.model.agency import AtCommander, AtPlace, AtUnit
from nineTox.rules.model.army import Goal, StandingOrders, Wishes
from nineTox.rules.model.battle import Passage
from nineTox.rules.model.galaxy import Trait
from nineTox.rules.model.state import opening_state
from nineTox.rules.model.terms import INVESTABLE, OPERATIONS, RESOURCES, STRATEGIES
from nineTox.scenarios import load_ruleset
from tests.kit import CLASSIC, commander, fleet, guard, marine, scenario_of
from tests.rules.perk_kit import with_random_perks

ECONOMY = {"metal": 9, "starships": 6, "arms": 3, "medicine": 2, "organics": 2}


def melee(campaign=False, teams=None):
    units = {name: [*fleet(30), guard(8), guard(5), guard()] for name in "ACEG"}
    units |= {f"{name} orbit": [marine(8), marine(3)] for name in "BDFH"}
    units |= {"N": [guard(8), guard(3)], "A-B": [marine(5)], "E-F": [marine(5), marine()]}
    staffs = {
        side: [commander(f"Voss {side}", 1), commander(f"Hale {side}", 4, "riposte", True)]
        for side in range(4)
    }
    return scenario_of(
        "A-B-C-D-E-F-G-H-A B-N-F D-N-H",
        holders="00112233n",
        units=units,
        jobs=dict.fromkeys("ACEG", ECONOMY) | {"B": {"crystal": 1, "electronics": 1}},
        commanders=staffs,
        traits={0: [Trait("pilots", 10, "opportunistic")], 1: [Trait("green", -15)]},
        structures={"C": Trait("walls", 30, "cautious"), "N": Trait("caves", 20)},
        rounds=8,
        flashpoints=["B", "N"] if campaign else (),
        works={"D": "fortress", "F": "shipyard"} if campaign else None,
        truce=1,
        operations=True,
        teams=teams,
    )


def opening(seed, teams=None, perks=False):
    """The melee's first state: under classic for an even seed, and campaign for an odd one."""
    war = melee(seed % 2, teams), load_ruleset("campaign") if seed % 2 else CLASSIC
    return opening_state(*(with_random_perks(Random(seed), *war) if perks else war))


def wild_order(chance, view):
    """Near enough to sense that a good many are lawful."""
    pick, galaxy = chance.choice, view.galaxy
    if view.question and chance.random() < 0.35:
        return good_answer(view, view.question)
    stack = [unit.id for unit in pick([*view.army.stacks.values(), []])]
    units = tuple(unit for unit in stack if chance.random() < 0.6) + (999,) * (
        chance.random() < 0.03
    )
    place, planet = chance.randrange(-1, len(galaxy.places) + 1), chance.randrange(-1, 10)
    enemy_place, lane = pick([*view.bars, planet]), pick([*view.board.fleets, place])
    small, resource = chance.randrange(-1, 4), pick(RESOURCES)
    goal = pick([None, Goal(chance.randrange(6), chance.random() < 0.5)])
    target = pick(
        [
            AtPlace(enemy_place),
            AtCommander(small, pick([0, 1])),
            AtUnit(small, pick([1, 2]), resource),
        ]
    )
    amounts = tuple((pick([*stack, 1]), small) for _ in range(chance.randrange(3)))
    answers = [
        orders.Seal(pick(STRATEGIES)),
        orders.Seal(pick(STRATEGIES), own_losses=True),
        orders.Direct(small),
        orders.Improvise(),
        orders.Rally(small),
        orders.DropBriefing(),
        orders.GivePoints(amounts),
        orders.Adopt(pick([None, *view.ruleset.manoeuvres])),
        orders.Soak(small),
        orders.Strike((lane,) * pick([0, 1]), ((enemy_place, small),)),
        orders.TakeLosses(amounts),
        orders.PlaceSteps(((planet, small),)),
    ]
    turn_orders = [
        orders.Levy(planet, small, goal),
        orders.Invest(units, resource),
        orders.Divest(units[:1], resource),
        orders.Disband(units[3:]),
        orders.SetGoal(units, goal),
        orders.Prioritise(units, small > 1),
        orders.Retool(planet, resource, pick(RESOURCES)),
        orders.Build(planet, pick(["fortress", "shipyard", "folly"])),
        orders.PlayOn(),
        orders.Ferry(units[-1:], planet),
        orders.Blockade(planet, small > 2),
        orders.Transfer(small, pick([*stack, 1])),
        orders.Council(small, units),
        orders.SetStandingOrders(StandingOrders({"cautious": small}))
        if planet % 2
        else orders.SetWishes(Wishes(small, "frontier", {"capitals": small})),
        orders.Raid(units[:2]),
        orders.Raid(units[:2], (Passage(lane, small > 1),)),
        *[orders.Move(units[:2], place), orders.Attack(units[:3], enemy_place)] * 2,
        *[orders.Operate(pick(OPERATIONS), target, small)] * 3,
    ]
    if offer := view.variety.offers.get(view.side):
        turn_orders += [orders.Upgrade(pick([*offer, pick([*view.ruleset.perks]), "folly"]))] * 2
    if view.variety.upgrades:
        turn_orders += [orders.Build(planet, pick([*view.ruleset.works, "folly"]))]
    if chance.random() < 0.012:
        return orders.Concede() if chance.random() < 0.03 else orders.EndTurn()
    in_season = chance.random() < 0.95
    return pick(answers if in_season == bool(view.question) else turn_orders)


def wild_act(chance, view):
    """A referee's order, made up in the same way."""
    pick = chance.choice
    side, planet, small = chance.randrange(-1, 5), chance.randrange(-1, 10), chance.randrange(5)
    place, unit = chance.randrange(-1, len(view.galaxy.places) + 1), chance.randrange(1, 12)
    kit = tuple(each for each in INVESTABLE if chance.random() < 0.6)
    jobs = {job: chance.randrange(6) for job in chance.sample(RESOURCES, small)}
    leader = commander(f"Kell {chance.randrange(99)}", pick([None, unit]), headstrong=small > 3)
    boon = edits.Boon(
        pick([0, -100, 30]), pick([0, -50, 4]), small, small > 2, pick([None, planet])
    )
    edit = pick(
        [
            edits.SetHolder(planet, side),
            edits.SetPeople(planet, jobs, small),
            edits.SetStructure(planet, pick([None, Trait("guns", 25)])),
            edits.SetWork(planet, pick([None, "fortress", "shipyard", "folly"])),
            edits.AddUnits(side, place, small, kit),
            edits.ChangeUnit(side, unit, place, small, kit),
            edits.RemoveUnits(side, (unit,)),
            edits.SetCommander(side, small, leader),
            edits.SetPoints(side, small),
            edits.Award(side, boon),
            edits.Harm(planet, small),
            edits.DrainJob(planet, pick(RESOURCES)),
            edits.CutSupply(side, unit, pick(RESOURCES)),
            edits.ShowPlace(side, place),
        ]
    )
    if view.variety.held and chance.random() < 0.3:
        own = view.board.perks[side] if side in view.teams.sides else ()
        key = pick([*own, pick([*view.ruleset.perks]), pick([*view.ruleset.perks]), "folly"])
        edit = edits.SetPerk(side, key, held=key not in own or not small)
    if chance.random() < 0.2:
        spot = pick([None, None, place])
        edit = pick([edits.TableDice(spot), edits.NextStrategy(side, pick(STRATEGIES), spot)])
        edit = edit if small else edits.CallOff(edit)
    if view.awaits_roll:
        return orders.TypeHits(chance.randrange(-2, 12))
    if view.referee is None or chance.random() < 0.03:
        return orders.Appoint(edits.Referee(dice=pick(["game", "battles", "all"])))
    return orders.Act(edit, "a whim", pick([None, side]))
