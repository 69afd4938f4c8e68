"""`Strategist`, the AI at every level: it plans, fights one battle, and plans again."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Final, NamedTuple

from nineTox.ai import battles, economy, garrisons, staff
from nineTox.ai.attacks import Defence
from nineTox.ai.habits import habit_of, plain_habit_of, readability, studied_pick
from nineTox.ai.plan import Plan, Squad, Task
from nineTox.ai.planner import Orders, Planner, Turn
from nineTox.ai.prices import Prices
from nineTox.ai.scoring import Scorer
from nineTox.ai.search import Found, Leaning, Search
from nineTox.ai.upgrades import take_upgrade
from nineTox.ai.weights import TRAINED, Weights
from nineTox.odds.random_stream import RandomStream
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.battles import known_strategy
from nineTox.rules.knowledge.order_building import moves, staging_place
from nineTox.rules.knowledge.realm.economy import strongest_fleet
from nineTox.rules.knowledge.threats import marine_power
from nineTox.rules.model.army import Unit, by_place, ids_of, power_of
from nineTox.rules.model.orders import Answer, Attack, Blockade, Concede, Move, Raid, Seal, Soak
from nineTox.rules.model.questions import AskSoak, AskStrategy, Question
from nineTox.rules.model.terms import Place, Strategy, UnitId
from nineTox.rules.model.view import View
from nineTox.rules.sections.battle_math import engaged_power
from nineTox.rules.sections.victory import leads_count

_ENOUGH: Final = 0.75  # of a planned force, without which it does not attack
_READ: Final = 0.25  # the chance of one enemy pick, beyond the others', that outweighs a doctrine
_ATTACKS_AHEAD: Final = 2  # that are planned one after another, where winners go on
_FULL_SEARCHES: Final = 4  # in such a turn, after which it tries fewer plans, to keep it short
# How many times its own score and marines an enemy must have, for it to concede.
_HOPELESS: Final = ((1.25, 6.0), (1.5, 3.0), (2.5, 1.5))


class Skill(NamedTuple):
    """How well a level plays."""

    plans: int  # that it tries in a search
    foresight: float = 1.0  # the weight that it gives to the enemy's reply
    overlooks: float = 0.0  # the chance that it forgets an enemy fleet for a turn
    whim: float = 0.04  # how roughly it compares places: see `Leaning`
    battles: int = 60  # the most that it starts in a turn
    # How often it follows its leader's doctrine, unless it has read the enemy. At 1 it always does.
    obeys: float = 0.0
    reads: bool = False  # whether it studies the enemy's picks, and not only the plainest habit
    staff: float = 1.0  # the share of rounds in which it remembers its commanders and agents


class Intent(NamedTuple):
    """A plan as it is carried from battle to battle, with the leaning that mends it after each."""

    leaning: Leaning
    goals: Mapping[UnitId, Place] = {}
    tasks: Mapping[Place, Task] = {}

    def by(self, scorer: Scorer, plan: Plan) -> "Intent":
        pairs = zip(scorer.squads, plan.places, strict=True)
        goals = {unit.id: place for squad, place in pairs for unit in squad.units}
        return Intent(self.leaning, goals, plan.tasks)


class Strategist(Planner):
    def __init__(self, seed: int, skill: Skill, weights: Weights = TRAINED) -> None:
        super().__init__(seed)
        self.skill, self.weights = skill, weights
        self.leaning = Leaning(skill.foresight, whim=skill.whim)

    def plan(self, turn: Turn) -> Orders:
        if is_hopeless(turn.view):
            yield Concede()
        yield from take_upgrade(turn, self.weights, self.leaning, self.skill.plans // 3)
        yield from economy.build_up(turn, self.weights)
        if self._uses_staff(turn.view):
            prices = Prices(turn.view, self.weights)
            yield from staff.win_over(turn, prices)
            if self.skill.reads:
                yield from staff.study_leaders(turn, prices)
        yield from self.manoeuvre(turn, Intent(self.leaning))
        yield from self.dig_in(turn)

    def manoeuvre(self, turn: Turn, intent: Intent) -> Orders:
        """Fight the best plan's battles one by one, and then send the marines where it has them."""
        unseen, weights = self._unseen(turn), self.weights
        if self.skill.reads:  # it needs less against an enemy whose picks it can foretell
            edge = 1 + weights.reading * readability(turn.view)
            weights = weights.scaled({"attack": edge, "growth": 1 / edge})
        for fought in count():
            scorer, before = Scorer(Prices(turn.view, weights), unseen), turn.view
            if fought >= self.skill.battles:
                intent = _barring(intent, before.galaxy.places)
            intent = self.improved(turn, scorer, intent, fought)
            plan = Search(scorer, turn.chance, intent.leaning).standing(intent.goals, intent.tasks)
            if (place := next_battle(scorer, plan)) is None:
                break
            task = plan.tasks[place]
            squads = [each for each in plan.squads_at(place, scorer.squads) if task in each.tasks]
            if task == "attack":
                yield from self._attack(turn, scorer, squads, place)
            else:
                yield from _raid(turn, squads)
            if not _has_fought(before, turn.view):
                intent = _barring(intent, [place])
        yield from _take_stations(turn, intent.goals, intent.tasks)

    def improved(self, turn: Turn, scorer: Scorer, intent: Intent, fought: int) -> Intent:
        """The best intent that it can find from this one, after so many battles of its turn."""
        leaning, goes_on = intent.leaning, scorer.attacks.winners_go_on
        plans = self.skill.plans // (1 + (fought // _FULL_SEARCHES if goes_on else fought))

        def best(leaning: Leaning, start: Intent) -> Found:
            search = Search(scorer, turn.chance, leaning)
            return search.best(search.standing(start.goals, start.tasks), plans)[0]

        if not goes_on:
            return intent.by(scorer, best(leaning, intent).plan)
        # It plans backwards: where the marines should end, and then what to win on the way.
        found = best(leaning._replace(shunned=leaning.shunned | {"attack"}), intent)
        for _ in range(_ATTACKS_AHEAD):
            later = intent.by(scorer, found.plan)
            targets = [at for at in found.plan.places if found.plan.tasks[at] == "attack"]
            barred = leaning.barred.union(targets)
            sooner = best(leaning._replace(barred=barred, afterwards=found.score), later)
            if sooner.score <= found.score or (targets and not next_battle(scorer, sooner.plan)):
                break
            found = sooner
        return intent.by(scorer, found.plan)

    def _uses_staff(self, view: View) -> bool:
        return RandomStream("ai", self.seed, view.me, "staff", view.round).happens(self.skill.staff)

    def _unseen(self, turn: Turn) -> set[Place]:
        """The fleets that it forgets for this turn. Nobody forgets a whole army."""
        view, rng, unseen = turn.view, turn.chance, set()
        marines = {side: marine_power(view, side) for side in view.enemies}
        for place, bars in sorted(view.bars.items()):
            share = bars.marine / max(1, marines.get(bars.side, 0))
            if rng.happens(self.skill.overlooks * min(1.0, 2 - 2 * share)):
                unseen.add(place)
        return unseen

    def _attack(self, turn: Turn, scorer: Scorer, squads: Sequence[Squad], place: Place) -> Orders:
        view, defence = turn.view, scorer.defence(place)
        target = place if defence.fleet else view.galaxy.below(place)
        units = _first_wave(view, [unit for squad in squads for unit in squad.units], defence)
        staging = staging_place(view, units, target)
        yield from moves(view, units, staging)
        force = [unit for unit in turn.view.units_at(staging) if unit.id in ids_of(units)]
        if power_of(force) >= _ENOUGH * power_of(units):
            attack = Attack(ids_of(force), target)
            if self._uses_staff(view):
                yield from staff.prepare(turn, scorer.prices, attack, self.skill.reads)
            yield attack

    def dig_in(self, turn: Turn) -> Orders:
        pickets = economy.pickets_wanted(turn.view, self.weights)
        yield from economy.equip(turn, pickets, strongest_fleet(turn.view, pickets)[1])
        dangers = garrisons.Dangers(Prices(turn.view, self.weights), self._unseen(turn))
        yield from garrisons.garrison(turn, dangers)
        yield from garrisons.build(turn, dangers)
        yield from staff.send_home(turn)
        if self._uses_staff(turn.view):
            yield from staff.finish_turn(turn, dangers.prices, dangers.replies)

    def answer(self, view: View, question: Question) -> Answer:
        match question:
            case AskStrategy():
                uses_staff = self._uses_staff(view)
                action = uses_staff and battles.command_action(view, question, self.weights)
                return action or Seal(self.pick(view, question))
            case AskSoak():
                return Soak(battles.soak(battles.Stakes(view, self.weights), question))
        return good_answer(view, question)

    def pick(self, view: View, question: AskStrategy) -> Strategy:
        if len(question.strategies) == 1:
            return question.strategies[0]
        rng, skill = self.random_for(view), self.skill
        if studied := studied_pick(view, rng):
            return studied
        counsel = battles.by_doctrine(view, question, self.seed)
        if skill.obeys == 1 and not known_strategy(view):
            return counsel
        habit = habit_of(view) if skill.reads else plain_habit_of(view)
        obeys = rng.happens(skill.obeys) and max(habit.values(), default=0) < _READ
        stakes = battles.Stakes(view, self.weights)
        return battles.pick(stakes, rng, habit, counsel if obeys else None)


def _barring(intent: Intent, places: Iterable[Place]) -> Intent:
    leaning = intent.leaning
    return intent._replace(leaning=leaning._replace(barred=leaning.barred.union(places)))


def next_battle(scorer: Scorer, plan: Plan) -> Place | None:
    """Where a plan should fight first: fleets before planets, and raids last."""
    battles = [
        (force[0] == "attack", bool(scorer.defence(place).fleet), result.fight, place)
        for place, force in scorer.forces(plan).items()
        if force[0] in ("attack", "raid") and force[1]
        for result in [scorer.result(place, *force)]
    ]
    return max(battles)[-1] if battles else None


def _has_fought(before: View, after: View) -> bool:
    def raiders(view: View) -> int:
        return sum([unit.raided for unit in view.army.units.values()])

    return (
        after.history is not before.history
        or after.held_by(after.me) != before.held_by(before.me)
        or raiders(after) > raiders(before)
    )


def _first_wave(view: View, units: list[Unit], defence: Defence) -> list[Unit]:
    """The strongest of some units, as many as can fight at once. The rest are kept to follow."""
    wave: list[Unit] = []
    for unit in sorted(units, key=lambda unit: -unit.power):
        if engaged_power(view.ruleset, power_of(wave) + 1) > power_of(wave):
            wave.append(unit)
    return wave if power_of(units) - power_of(wave) >= defence.garrison / 2 > 0 else units


def _raid(turn: Turn, squads: Sequence[Squad]) -> Orders:
    """Have the strongest stack among some squads raid from where it stands."""
    view, stacks = turn.view, by_place([unit for squad in squads for unit in squad.units])
    units = max(stacks.values(), key=power_of)
    if view.board.keeps_blockade(view.me, place := units[0].place):
        yield Blockade(view.galaxy.below(place), lift=True)
    yield Raid(ids_of(units))


def _take_stations(
    turn: Turn, goals: Mapping[UnitId, Place], tasks: Mapping[Place, Task]
) -> Orders:
    view, below = turn.view, turn.view.galaxy.below
    parties: dict[tuple[object, Place], list[Unit]] = {}
    for unit in view.army.units.values():
        if (goal := goals.get(unit.id, unit.place)) != unit.place:
            parties.setdefault(((unit.place, unit.flown, unit.raided), goal), []).append(unit)
    for place in view.army.stacks:
        if view.board.keeps_blockade(view.me, place) and tasks.get(place) != "blockade":
            yield Blockade(below(place), lift=True)
    for (_, goal), units in parties.items():
        yield Move(ids_of(units), goal)
    for place in sorted({*goals.values()}):
        if tasks.get(place) == "blockade" and not turn.view.planets[below(place)].blockaded:
            yield Blockade(below(place))


def is_hopeless(view: View) -> bool:
    """Whether the viewer is so far behind in both score and marines that it should concede.

    It never is before leads count or any battle, beside an ally, in a war that is played on, or
    in one that has its own ways to win (X4).
    """
    own = sum([unit.power for unit in view.army.units.values() if unit.marine])
    played_out = view.scoreboard.played_on_from or not view.ruleset.victory.turns
    is_early = not leads_count(view.ruleset.victory, view.truce_rounds, view.round)
    is_mission = view.scoreboard.turned_off or any(goal.result for goal in view.goals)
    if is_early or view.allies or played_out or is_mission or not view.history:
        return False
    scores = view.team_scores
    leader = max(view.enemies, key=scores.__getitem__)
    margin = min(2, view.teams.count(view.enemies))  # enemies may wear each other out
    return any(
        scores[leader] > score * margin * scores[view.me]
        and marine_power(view, leader) > power * own
        for score, power in _HOPELESS
    )
