"""What a force would gain by going to a place, and what it would best do there."""

from typing import Final, Literal, NamedTuple

from nineTox.ai.outlook import Outlook
from nineTox.rules.model.army import Unit
from nineTox.rules.model.caching import cached
from nineTox.rules.model.terms import EQUIPMENT, NEUTRAL, Place, Strategy
from nineTox.rules.sections.bars import is_force
from nineTox.rules.sections.routes import enemy_at
from nineTox.rules.sections.sieges import starvation

_LOST_OUTPUT_SHARE: Final = 0.1  # of a worker's worth, lost in a turn without its output

Act = Literal["hold", "blockade", "attack", "invade"]


class Task(NamedTuple):
    worth: float
    act: Act


class Post:
    """A place where marines could fight or end their turn, and the worth of each thing to do."""

    def __init__(self, outlook: Outlook, place: Place) -> None:
        self.outlook, self.place = outlook, place
        self.view = view = outlook.view
        self.planet = at = view.galaxy.planet_at(place)
        self.holder = NEUTRAL if at is None else view.planets[at].holder
        self.at_home = self.holder == view.me
        self._is_friendly = not view.is_enemy(self.holder)
        self.garrison = 0 if at is None else view.power_at(at)
        self._pull = outlook.weights.pull * outlook.lanes_to_the_fighting[place]
        self._tied = sum([u.power for u in view.units_at(place) if u.committed or u.raided])
        self._is_enemy_fleet = enemy_at(view.board, view.me, place) is not None
        self._tasks: dict[tuple[int, bool], Task] = {}

    def best_task(self, power: int, may_attack: bool) -> Task:
        """The best use of so much free power here, on top of what is tied down already."""
        if (task := self._tasks.get((power, may_attack))) is None:
            task = self._tasks[power, may_attack] = self._best_task(power, may_attack)
        return task

    def _best_task(self, power: int, may_attack: bool) -> Task:
        if self.place == self.planet:
            return Task(self._landing(power), "hold")
        if self._is_enemy_fleet:
            return Task(self.attack_worth(self.place, power), "attack")
        tasks = [Task(self.holding(self._tied + power), "hold")]
        if self.planet is not None and power and self.view.is_enemy(self.holder):
            may_blockade = self.holder != NEUTRAL and self.outlook.style.besiegers
            if may_blockade and is_force(self.view.board, self._tied + power):
                tasks.append(Task(self.holding(self._tied + power, "aggressive"), "blockade"))
            if may_attack:
                tasks.append(Task(self.attack_worth(self.planet, power), "invade"))
        return max(tasks)

    def all_out(self, power: int, may_attack: bool) -> Task:
        """The same, but an invasion is made wherever there can be one."""
        task, at = self.best_task(power, may_attack), self.planet
        if may_attack and at is not None and task.act != "attack" and not self._is_friendly:
            return Task(self.attack_worth(at, power), "invade")
        return task

    def attack_worth(self, target: Place, power: int) -> float:
        """The worth of attacking the fleet here or the planet below, and of staying afterwards."""
        outlook, view, bars = self.outlook, self.view, self.view.bars.get(target)
        enemy = enemy_at(view.board, view.me, target)
        if not power or enemy is None:
            return 0.0
        defence, forced = (bars.power, bars.forced) if bars else (0, None)
        least = defence * (1.0 if target == self.planet else 0.66)
        if power < least and outlook.capitals[view.me] and enemy not in view.scoreboard.leads:
            return -defence - outlook.marine * power
        means = outlook.battle(enemy, power, target, defence, forced)
        left = max(1, power - round(means.attacker_loss))
        worth = outlook.stakes(view.me, enemy, target)._replace(position=0.0, freedom=0.0).of(means)
        worth -= (1 - means.free) * outlook.commitment
        if not view.board.rules.ships_lost:
            worth -= max(0, 2 * means.attacker_loss - power) * outlook.marine * outlook.care
        if target == self.planet:
            worth += self.holding(self._tied + left, taken=means.won)
        else:
            worth += means.beaten * (self.holding(left, dealt=means.defender_loss) + self._relief)
            worth -= (1 - means.beaten) * outlook.stand(
                target, left, dealt=means.defender_loss
            ).cost
        return worth

    def holding(
        self, power: int, forced: Strategy | None = None, taken: float = 0.0, dealt: float = 0.0
    ) -> float:
        """The worth of ending the turn here in space. An aggressive fleet is one that blockades.

        `taken` is the chance that the planet below has been captured by then, and `dealt` the
        power that the enemy's fleet has lost.
        """
        outlook, view, at = self.outlook, self.view, self.planet
        if not power:
            return 0.0
        stand = outlook.stand(self.place, power, "cautious" if at is None else forced, dealt)
        worth = stand.shields * self._invasion_danger - stand.cost - power * self._pull
        if at is None or not is_force(view.board, power):
            return worth
        if forced == "opportunistic" and view.board.rules.raiders_spent:
            return worth + self._pays[0]
        denied, pay = self._pays
        worth += denied + pay * stand.holds
        if not view.is_enemy(self.holder):
            return worth + stand.shields * self._raid_danger
        garrison = self.garrison
        if forced == "aggressive":
            siege = outlook.style.siege * outlook.harm_to(self.holder) * self._siege_harm(power)
            worth += siege * (1 + stand.holds) / 2
            garrison -= starvation(view.board, power, garrison)
        if view.round < view.last_round:
            falls = outlook.battle(self.holder, power, at, garrison).won if power > garrison else 0
            worth += (1 - taken) * stand.holds * falls * self._prize
        return worth

    def rest_worths(self, unit: Unit) -> tuple[float, float]:
        """What a unit gains in training and healing here: by standing still, and by attacking."""
        outlook, rules, rank = self.outlook, self.view.ruleset.units, unit.rank
        wounds = 0 if unit.bloodied else rules.power[rank] - unit.power
        if not wounds and (rank == len(EQUIPMENT) or not self.at_home):
            return 0.0, 0.0
        trained = healed = 0.0
        if self.at_home and self.planet is not None:
            if steps := len(EQUIPMENT) - rank:
                gain = (rules.power[-1] - rules.power[rank]) / steps
                trained = gain * outlook.weights.training * outlook.future
            if wounds > rules.heal_with_medicine and (work := self.view.planets[self.planet].work):
                healed = min(wounds - rules.heal_with_medicine, work.heal) * outlook.wound
        return trained + healed, trained - min(wounds, rules.heal_with_medicine) * outlook.wound

    def _landing(self, power: int) -> float:
        """The worth of ending the turn on the planet, beside its guards."""
        outlook, at = self.outlook, self.place
        guards = self.view.bars[at].guard if at in self.view.bars else 0
        worth = self._invasion_danger - outlook.danger(at, guards + power) * outlook.weights.shelter
        worth += self._raid_danger * is_force(self.view.board, power)
        strands = is_force(self.view.board, outlook.threats.get(at, 0))  # by a blockade
        return worth - power * (self._pull + outlook.weights.landing * (strands + 0.1))

    def _siege_harm(self, power: int) -> float:
        outlook, at = self.outlook, self.place - self.view.galaxy.orbits.start
        starved = starvation(self.view.board, power, self.garrison) * 2 * outlook.guard
        workers = self.view.planets[at].population
        output = workers * outlook.worker * _LOST_OUTPUT_SHARE * outlook.future
        stranded = self.view.bars[at].marine * outlook.wound if at in self.view.bars else 0.0
        return (starved + output + stranded) * outlook.weights.starving

    @cached
    def _relief(self) -> float:
        """The worth of driving an enemy's fleet from above a planet of the viewer's team."""
        outlook, at, power = self.outlook, self.planet, self.view.bars[self.place].power
        if at is None or not self._is_friendly:
            return 0.0
        besieged = self.view.planets[at].blockaded
        left = self.garrison - besieged * starvation(self.view.board, power, self.garrison)
        return outlook.weights.relief * (
            outlook.danger(at, left) + besieged * self._siege_harm(power)
        )

    @cached
    def _prize(self) -> float:
        outlook, at = self.outlook, self.place - self.view.galaxy.orbits.start
        return outlook.planet(at) * (1 + outlook.harm_to(self.holder)) * outlook.weights.prospect

    @cached
    def _pays(self) -> tuple[float, float]:
        """What a flashpoint here is worth: the enemy's pay denied by coming, and the viewer's."""
        outlook, view, at = self.outlook, self.view, self.place - self.view.galaxy.orbits.start
        above, pay = view.board.force_at(self.place), outlook.pay(at, view.me)
        if is_force(view.board, outlook.threats.get(self.place, 0)):
            pay *= 1 + outlook.weights.contested * outlook.harm_weight
        if above is not None and view.is_enemy(above):
            return outlook.pay(at, above) * outlook.harm_to(above), pay
        return 0.0, pay

    @cached
    def _invasion_danger(self) -> float:
        at = self.planet
        if at is None or not self._is_friendly:
            return 0.0
        guards = self.view.bars[at].guard if at in self.view.bars else 0
        return self.outlook.danger(at, guards) * self.outlook.weights.shelter

    @cached
    def _raid_danger(self) -> float:
        outlook, at = self.outlook, self.planet
        if at is None or not self._is_friendly or self.view.planets[at].fortified:
            return 0.0
        steps = outlook.raid_steps(outlook.raid_threats.get(at, 0))
        return outlook.weights.cover * outlook.harm(at, steps)
