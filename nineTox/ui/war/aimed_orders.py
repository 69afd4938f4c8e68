"""Orders whose target is chosen on the map: move, gather, attack, blockade and raid."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import ClassVar, Final, NamedTuple

from textual.content import Content

from nineTox.chronicle.phrases import counted, places_listed
from nineTox.odds.pools import mean_hits
from nineTox.rules.knowledge import order_building
from nineTox.rules.knowledge.planets import is_guard, starving, steps_to_wreck
from nineTox.rules.knowledge.walkovers import attacker_walks_over
from nineTox.rules.model.army import Unit, by_place, ids_of, power_of
from nineTox.rules.model.battle import Battle, Passage, is_walkover
from nineTox.rules.model.orders import Blockade, Ferry, Raid, TurnOrder
from nineTox.rules.model.terms import DEFENDER, STRATEGIES, Place, Refusal
from nineTox.rules.model.view import View
from nineTox.ui.battle.perks_at_work import common_limit, perks_at_work
from nineTox.ui.map.overlays import Highlights
from nineTox.ui.phrases import force, starving_words, taking_words, warning, why_starving
from nineTox.ui.text import dim, text
from nineTox.ui.war.order_warnings import exposure, side_effects

_IN_FULL: Final = "fight it in full"
_BREAK_THROUGH, _FIGHT, _STOP_SHORT = range(3)


Orders = Sequence[TurnOrder]


class Proposal(NamedTuple):
    """The orders that confirming a target would give, with a description and a route."""

    orders: Orders
    lines: Sequence[Content]
    route: tuple[Place, ...] = ()


class Aim(ABC):
    """An order whose target is being chosen: its units, its targets, and what each would do.

    It is built with the cursor where the key was pressed, and may raise `Refusal` at once.
    """

    name: ClassVar[str]

    def __init__(
        self, view: View, ticked: Sequence[Unit], here: Sequence[Unit], cursor: Place
    ) -> None:
        self.view, self._ticked, self._here = view, ticked, here
        self.start = cursor  # where the cursor goes first
        self.units: Sequence[Unit] = ()
        self.targets: frozenset[Place] = frozenset()
        self.begin(view, cursor)

    @abstractmethod
    def begin(self, view: View, cursor: Place) -> None:
        """Work out the units and the targets."""

    def title(self, cursor: Place) -> str:
        return f"{self.name.capitalize()} with {force(self.view, self.going(cursor))}{self._reach}"

    @property
    def _reach(self) -> str:
        """How far the units can go, if a perk has changed that."""
        rules, why = self.view.ruleset.campaign, partial(self.view.board.why, self.view.me)
        if self.name == "raid":
            parts = [(f"range {rules.range + rules.raid_range}", why("range", "raid_range"))]
        else:
            halts = "halting" if rules.halts else "no halts"
            parts = [(f"range {rules.range}", why("range")), (halts, why("halts"))]
        return "".join(f", {words}{names}" for words, names in parts if names and rules.range)

    def going(self, cursor: Place) -> Sequence[Unit]:
        """The units that would take the order at `cursor`."""
        return self.units

    def send(self, units: Sequence[Unit]) -> None:
        """Have just these units take the order."""
        self.units = units

    @abstractmethod
    def proposal(self, cursor: Place) -> Proposal:
        """What aiming at `cursor` would do. Raises `Refusal` if it is not lawful."""

    def left_behind(self) -> list[Unit]:
        """The marines in training that stand with these units, and could go too."""
        view, going = self.view, ids_of(self.units)
        if not going or (planet := view.galaxy.planet_at(self.units[0].place)) is None:
            return []
        landed = [unit for unit in view.units_at(planet) if unit.id not in going]
        return order_building.in_training(order_building.ready_marines(view, landed))

    def highlights(self, route: tuple[Place, ...]) -> Highlights:
        return Highlights(targets=self.targets, route=route)

    def options(self, cursor: Place) -> dict[str, bool]:
        """The label of each way to give the order at `cursor`, and whether it is selected."""
        return {}

    def pick(self, cursor: Place, option: int) -> None:  # noqa: B027
        """Select one of `options`, by its index."""

    def picks_instead(self, cursor: Place) -> bool:
        """Whether confirming here takes the first option, and gives no order yet."""
        return False

    def _marines(self, suits: Callable[[Sequence[Unit]], bool]) -> Sequence[Unit]:
        """The ticked, or the marines here that can fight, or the strongest force that `suits`."""
        view, ticked, here = self.view, self._ticked, self._here
        if ticked:
            return [unit for unit in ticked if unit.marine] or ticked
        if units := order_building.ready_marines(view, here, to_fight=True):
            return _without_recruits(view, units)
        if forces := order_building.forces(view, to_fight=True):
            return _without_recruits(view, next(filter(suits, forces), forces[0]))
        if marines := [unit for unit in here if unit.marine]:
            return marines  # the order will be refused, with the reason that they cannot fight
        raise Refusal("You have no marines ready. A unit becomes one when it is given starships.")

    def _aim_at_nearest(self, targets: Iterable[Place]) -> None:
        galaxy = self.view.galaxy
        self.targets = frozenset(targets)
        planet = galaxy.planet_at(self.start)
        orbit = None if planet is None else galaxy.orbit(planet)
        if self.targets.isdisjoint((self.start, orbit)):
            route = galaxy.route(self.units[0].place, self.targets)
            self.start = route[-1] if route else self.start

    def _by_way_of(self, route: tuple[Place, ...]) -> str:
        galaxy = self.view.galaxy
        ends = {galaxy.planet_at(place) for place in (*route[:1], *route[-1:])}
        stops = [
            each for each in map(galaxy.planet_at, route) if each is not None and each not in ends
        ]
        return f", by way of {places_listed(self.view, stops)}" if stops else ""


def _without_recruits(view: View, units: list[Unit]) -> list[Unit]:
    """`units` without the landed recruits, unless that leaves none. Those in a fleet are kept."""
    recruits = order_building.in_training(units)
    kept = {unit.id for unit in recruits if unit.place in view.galaxy.surfaces}
    return [unit for unit in units if unit.id not in kept] or units


def _orbit(view: View, spot: Place) -> Place:
    """Where a fleet stands at a planet or a lane."""
    return view.galaxy.orbit(spot) if spot in view.galaxy.surfaces else spot


class MoveAim(Aim):
    """Moves units to a planet, an orbit or a lane. Guards go by ferry."""

    name = "move"

    def begin(self, view: View, cursor: Place) -> None:
        here, destinations = self._here, partial(order_building.destinations, view)
        guards = [unit for unit in here if is_guard(view, unit)]
        marines = _without_recruits(view, order_building.ready_marines(view, here))
        units = self._ticked or marines or guards or here
        self._is_called = not units  # to the cursor, from elsewhere
        if self._is_called:
            if not (forces := order_building.forces(view)):
                raise Refusal("You have no units here. Put the cursor on those that should move.")
            near = (each for each in forces if _orbit(view, cursor) in destinations(each))
            units = _without_recruits(view, next(near, forces[0]))
        self.units, self._ferrying = units, any(unit in guards for unit in units)
        self._landing: bool | None = None  # None until the player chooses
        # Marines that have flown less go on alone to where the others cannot (W2).
        self._ranges = {
            flown: destinations([each for each in units if each.flown <= flown])
            for flown in (set() if self._ticked else {unit.flown for unit in units})
        }
        self.targets = frozenset(destinations(units)).union(*self._ranges.values())

    def title(self, cursor: Place) -> str:
        return f"Move {force(self.view, self.going(cursor))}{self._reach}"

    def going(self, cursor: Place) -> Sequence[Unit]:
        goal = self._goal(cursor)
        in_range = [unit for unit in self.units if goal in self._ranges.get(unit.flown, ())]
        return in_range or self.units

    def _goal(self, cursor: Place) -> Place:
        if cursor not in self.view.galaxy.surfaces:
            return cursor
        orbit = self.view.galaxy.orbit(cursor)
        landing = self._ferrying if self._landing is None else self._landing
        return cursor if landing and cursor in self.targets else orbit

    def _undecided(self, cursor: Place) -> bool:
        return cursor == self.start and self._landing is None and not self._is_called

    def options(self, cursor: Place) -> dict[str, bool]:
        can_land = cursor in self.view.galaxy.surfaces and cursor in self.targets
        if not (can_land and any(unit.marine for unit in self.units)):
            return {}
        landing = self._goal(cursor) == cursor
        decided = not self._undecided(cursor)
        return {"to orbit": decided and not landing, "to the surface": decided and landing}

    def pick(self, cursor: Place, option: int) -> None:
        self._landing = bool(option)

    def proposal(self, cursor: Place) -> Proposal:
        goal, towards = self._goal(cursor), ""
        if goal not in self.targets and cursor not in self.targets and self.view.board.rules.range:
            nearer = order_building.furthest_towards(self.view, self.units, goal)
            if nearer is not None:
                goal, towards = (
                    nearer,
                    f", as near to {self.view.galaxy.name(cursor)} as it can get",
                )
        going = self.going(cursor)
        orders = order_building.moves(self.view, going, goal)
        if not orders or self._undecided(cursor):
            spots = {_orbit(self.view, place) for place in self.targets}
            is_halted = spots <= {_orbit(self.view, self.start)} and any(self._ranges)
            return Proposal((), [dim(_no_further(self.view))] * is_halted)
        preview = order_building.preview_orders(self.view, orders)
        after = preview.after or self.view
        ferried = all(isinstance(order, Ferry) for order in orders)
        name = self.view.galaxy.name(cursor if ferried and not towards else goal)
        if goal in self.view.galaxy.lane_places:
            verb = f"Close {name}"
        elif goal == cursor or ferried:
            verb = f"{'Ferry to' if ferried else 'Land on'} {name}"
        else:
            verb = f"Fly to {name}"
        lines = [text(f"{verb}{towards or self._by_way_of(preview.route)}.")]
        if rest := [unit for unit in self.units if unit not in going]:
            lines.append(dim(f"Out of range, and left here: {force(self.view, rest)}."))
        if goal in self.view.variety.storms:
            lines.append(dim(f"A storm ends its move there{after.board.why(after.me, 'storms')}."))
        lines += side_effects(self.view, after) + exposure(after, goal)
        return Proposal(orders, lines, preview.route)


def _no_further(view: View) -> str:
    rules = view.ruleset.campaign
    halts = ", and stops at the first planet that is not yours" * rules.halts
    flies = f"A unit flies {counted(rules.range, 'lane')}{halts}."
    return f"They can fly no further in this turn. {flies}"


class GatherAim(Aim):
    """Brings marines from everywhere to one orbit or lane."""

    name = "gather"

    def begin(self, view: View, cursor: Place) -> None:
        if not (forces := order_building.forces(view)):
            raise Refusal("You have no marines that can move.")
        self._spare = True
        reached = {place for units in forces for place in order_building.destinations(view, units)}
        self.targets = frozenset(reached.difference(view.galaxy.surfaces))

    def title(self, cursor: Place) -> str:
        return "Gather marines from everywhere"

    def options(self, cursor: Place) -> dict[str, bool]:
        return {"those to spare": self._spare, "all of them": not self._spare}

    def pick(self, cursor: Place, option: int) -> None:
        self._spare = not option

    def proposal(self, cursor: Place) -> Proposal:
        view, galaxy, goal = self.view, self.view.galaxy, _orbit(self.view, cursor)
        units = order_building.marines_for(view, goal, spare=self._spare)
        following = order_building.following(view, goal, spare=self._spare)
        if not (units or following):
            if order_building.marines_for(view, goal, spare=False):
                raise Refusal("None to spare: each is in training, or keeps a planet or a post.")
            raise Refusal(f"No more marines can get to {galaxy.name(goal)}.")
        orders = [
            order
            for place, group in (following | {goal: units + following.get(goal, [])}).items()
            for order in order_building.moves(view, group, place)
        ]
        after, lines = order_building.preview_orders(view, orders).after or view, []
        if units:
            whence = f"{force(view, units)} from {places_listed(view, list(by_place(units)))}"
            total = power_of(after.units_at(goal))
            lines.append(text(f"{whence} to {galaxy.name(goal)}: a fleet of {total}."))
        if later := [unit for group in following.values() for unit in group]:
            stops = places_listed(view, list(following))
            lines.append(text(f"{force(view, later)} can come as far as {stops}."))
        return Proposal(orders, lines + side_effects(view, after) + exposure(after, goal))


class AttackAim(Aim):
    """Attacks a fleet or invades a planet, after assembling the marines."""

    name = "attack"

    def begin(self, view: View, cursor: Place) -> None:
        wanted = order_building.target_at(view, cursor)
        self.units = self._marines(
            lambda units: wanted in order_building.attack_targets(view, units)
        )
        self._all_in = False
        self._is_chosen = bool(self._ticked)  # whether the player has said who goes
        self.in_full = False  # whether even a walkover is to be fought on the battle screens
        self._own_targets = order_building.attack_targets(view, self.units)
        self._aim_at_nearest(self._own_targets)
        if not self._is_chosen:
            ready = order_building.ready_marines(view, view.army.units.values(), to_fight=True)
            for unit in {(unit.place, unit.flown): unit for unit in ready}.values():
                self.targets |= frozenset(order_building.attack_targets(view, [unit]))
            if wanted in self.targets:
                self.start = cursor
            elif not self._own_targets:
                self._aim_at_nearest(self.targets)
        if not self.targets:
            if not (view.board.truce or order_building.has_enemy(view, wanted)):
                self._refuse_out_of_range()
            self.proposal(cursor)  # raises the Refusal that says why there is no target

    def _refuse_out_of_range(self) -> None:
        """Say why the marines have no target. Guards and raiders are left to the rules' refusal."""
        meant = [unit for unit in self._ticked or self._here if unit.marine] or self.units
        if any(unit.raided or not unit.marine for unit in meant):
            return
        if any(unit.committed or unit.fought for unit in meant):
            raise Refusal("This fleet has fought, and is done attacking for this turn.")
        raise Refusal("No enemy is within reach in this turn.")

    def going(self, cursor: Place) -> Sequence[Unit]:
        """Its own units, or all that can get there if that is wanted or its own cannot."""
        target = order_building.target_at(self.view, cursor)
        if self._all_in or not (self._is_chosen or target in self._own_targets):
            return order_building.able_to_attack(self.view, target, self.units) or self.units
        return self.units

    def send(self, units: Sequence[Unit]) -> None:
        self.units, self._all_in, self._is_chosen = units, False, True

    def options(self, cursor: Place) -> dict[str, bool]:
        view = self.view
        target = order_building.target_at(view, cursor)
        able, found = order_building.able_to_attack(view, target, self.units), {}
        going = self.going(cursor)
        if not set(ids_of(able)) <= set(ids_of(self.units if self._all_in else going)):
            found[f"these {power_of(self.units)}"] = not self._all_in
            found[f"all {power_of(able)} that can get there"] = self._all_in
        power = power_of(going)
        defence = view.power_at(target)
        if able and 0 < defence < power and is_walkover((power, defence)):
            found[_IN_FULL] = self.in_full
        return found

    def left_behind(self) -> list[Unit]:
        return [] if self._all_in else super().left_behind()

    def pick(self, cursor: Place, option: int) -> None:
        if list(self.options(cursor))[option] == _IN_FULL:
            self.in_full = not self.in_full
        else:
            self._all_in = bool(option)

    def proposal(self, cursor: Place) -> Proposal:
        view = self.view
        target = order_building.target_at(view, cursor)
        orders = order_building.attack_orders(view, self.going(cursor), target)
        preview = order_building.preview_orders(view, orders)
        after, name = preview.after or view, view.galaxy.name(target)
        via = self._by_way_of(preview.route)
        if (battle := after.battle) is None:
            lines = [text(f"Take {name}{via}. It is undefended, and falls without a battle.")]
        else:
            verb = "Invade" if battle.arena == "ground" else "Attack the fleet at"
            odds = " against ".join(map(str, battle.powers))
            lines = [text(f"{verb} {name}{via}: ", (odds, "bold"), ".")]
            if attacker_walks_over(view.ruleset, battle) and not self.in_full:
                lines[0] = text(lines[0], dim(" A walkover, settled at once."))
            else:
                lines += _terms(view, battle)
            if perks := list(perks_at_work(after, battle)):
                lines.append(Content(" ").join(perks))
        if target in view.galaxy.surfaces:
            key = view.variety.prizes.get(target)
            prize = f", and the prize {view.ruleset.perks[key].name}" if key else ""
            lines.append(dim(f"Taking it unharmed: {taking_words(view, target)}{prize}."))
        return Proposal(orders, lines + side_effects(view, after), preview.route)


def _terms(view: View, battle: Battle) -> list[Content]:
    """A line on what the rules will make of a battle, beyond its two powers."""
    parts = [f"The defender must be {battle.forced}."] if battle.forced else []
    if most := common_limit(view, battle):
        parts.append(f"Only {most} a side roll dice.")
    picks = view.ruleset.campaign.presses_on
    if battle.limits_of(DEFENDER) and 0 < len(picks) < len(STRATEGIES):
        parts.append(f"If they retreat, you fight on only if {' or '.join(picks)}.")
    return [dim(" ".join(parts))] if parts else []


class BlockadeAim(Aim):
    """Moves marines to a planet and blockades it, or lifts one's own blockade there."""

    name = "blockade"

    def begin(self, view: View, cursor: Place) -> None:
        kept = [planet for planet in view.galaxy.surfaces if self._keeps(planet)]
        if not (view.ruleset.campaign.blockades or kept):
            raise Refusal(f"You cannot blockade{view.board.why(view.me, 'blockades')}.")
        self.units = self._marines(
            lambda units: cursor in order_building.blockade_targets(view, units)
        )
        self._aim_at_nearest(order_building.blockade_targets(view, self.units) + kept)
        if not self.targets:
            if cursor in view.held_by(view.me) and not view.board.truce:
                raise Refusal("No enemy planet within reach is open to a blockade.")
            self.proposal(cursor)

    def _keeps(self, planet: Place) -> bool:
        return self.view.board.keeps_blockade(self.view.me, self.view.galaxy.orbit(planet))

    def proposal(self, cursor: Place) -> Proposal:
        view, name = self.view, self.view.galaxy.name(cursor)
        if cursor not in view.galaxy.surfaces:
            raise Refusal("A blockade is of a planet. To close a lane, move onto it.")
        if self._keeps(cursor):
            lifted = f"Lift the blockade of {name}. The fleet stays, and may pick any strategy."
            return Proposal([Blockade(cursor, lift=True)], [text(lifted)])
        orbit = view.galaxy.orbit(cursor)
        orders = [*order_building.moves(view, self.units, orbit), Blockade(cursor)]
        preview = order_building.preview_orders(view, orders)
        after = preview.after or view
        words = f"Blockade {name}{self._by_way_of(preview.route)}: no supply gets in or out."
        garrison = after.power_at(cursor)
        if starving(after, cursor) or (why_starving(after, cursor) and garrison):
            words += f" Its garrison of {garrison} loses {starving_words(after, cursor)}."
        if bounty := view.ruleset.bounties.blockade:
            words += f" It scores {bounty} a turn{view.board.why(view.me, 'blockade_bounty')}."
        lines = [text(words), *side_effects(view, after), *exposure(after, orbit)]
        return Proposal(orders, lines, preview.route)


class RaidAim(Aim):
    """Shows the planets that a raid would reach. The player chooses how to pass interdictors."""

    name = "raid"

    def begin(self, view: View, cursor: Place) -> None:
        if not view.ruleset.campaign.raids:
            raise Refusal(f"You cannot raid{view.board.why(view.me, 'raids')}.")
        units = self._marines(lambda units: units[0].place not in view.galaxy.lane_places)
        rested = () if self._ticked else order_building.fit_to_raid(view, units)
        self.units = rested or units
        self._passages: list[Passage] = []
        outlook = self._outlook()
        if not (outlook.planets or view.board.truce) and (fresh := self._within_range()):
            if self._ticked:
                able = force(view, fresh)
                raise Refusal(f"Some have flown too far to raid anything. {able} could.")
            self.units = fresh
            outlook = self._outlook()
        if view.board.truce or not outlook.lanes:
            self.proposal(cursor)  # with no lanes to choose, a refusal is final
        self._aim_at_nearest(outlook.planets or outlook.lanes)

    def _within_range(self) -> Sequence[Unit]:
        """The most of the units that reach a planet, without those that have flown further (W2)."""
        for flown in sorted({unit.flown for unit in self.units}, reverse=True):
            units = [unit for unit in self.units if unit.flown <= flown]
            if order_building.raid_outlook(self.view, units, ()).planets:
                return units
        return ()

    def _outlook(self) -> order_building.RaidOutlook:
        return order_building.raid_outlook(self.view, self.units, self._passages)

    def _passage_at(self, lane: Place) -> Passage | None:
        return next((each for each in self._passages if each.lane == lane), None)

    def highlights(self, route: tuple[Place, ...]) -> Highlights:
        outlook, passed = self._outlook(), [each.lane for each in self._passages]
        return Highlights(
            targets=frozenset(outlook.planets + outlook.lanes + passed),
            reach=frozenset(outlook.reach),
            flash=frozenset(passed),
        )

    def picks_instead(self, cursor: Place) -> bool:
        return cursor in self._outlook().lanes

    def options(self, cursor: Place) -> dict[str, bool]:
        passage = self._passage_at(cursor)
        if passage is None and not self.picks_instead(cursor):
            return {}
        return {
            "break through": passage is not None and not passage.fight,
            "fight": passage is not None and passage.fight,
            "stop short": passage is None,
        }

    def pick(self, cursor: Place, option: int) -> None:
        wanted = {each.lane: each for each in self._passages}
        wanted[cursor] = Passage(cursor, fight=option == _FIGHT)
        if option == _STOP_SHORT:
            del wanted[cursor]
        # Dropping a lane also drops the lanes that could be reached only through it.
        self._passages = []
        for passage in wanted.values():
            if passage.lane in self._outlook().lanes:
                self._passages.append(passage)

    def proposal(self, cursor: Place) -> Proposal:
        view, outlook = self.view, self._outlook()
        if cursor in outlook.lanes:
            return Proposal((), self._choice_at(cursor))
        raid = Raid(ids_of(self.units), tuple(self._passages))
        orders: list[TurnOrder] = [*order_building.assembly(view, self.units), raid]
        order_building.preview_orders(view, orders)
        dice, why = outlook.dice, partial(view.board.why, view.me)
        mean = mean_hits(view.ruleset, dice) / view.ruleset.raid.hits_per_step
        pool = f"{'Up to ' if self._passages else ''}{dice} dice, about {mean:.1f} damage"
        where = f"{why('hits_per_step')}, to place on {places_listed(view, outlook.planets)}."
        if bounty := view.ruleset.bounties.raid:
            where += f" Each point scores {bounty}{why('raid_bounty')}."
        lines = [text((pool, "bold"), where)]
        wrecks = [
            f"{steps} damage would wreck the {work.name.lower()} on {view.galaxy.name(each)}"
            for each in outlook.planets
            if (work := view.planets[each].any_work)
            and (steps := steps_to_wreck(view.planets[each]))
        ]
        lines[0] = text(lines[0], *(f" {words}." for words in wrecks[:2]))
        if self._passages:
            lines.append(warning(f"On the way: {'; '.join(map(self._cost, self._passages))}."))
        if outlook.lanes:
            lines.append(dim(f"To go further, point at {places_listed(view, outlook.lanes)}."))
        after = order_building.after_raid(view, self.units)
        return Proposal(
            orders, [*lines, warning(_price_of_a_raid(view)), *side_effects(view, after)]
        )

    def _cost(self, passage: Passage) -> str:
        power = self.view.bars[passage.lane].power
        name = self.view.galaxy.name(passage.lane)
        if passage.fight:
            return f"fight {power} on {name}"
        return f"lose about {self._return_fire(passage.lane):.1f} on {name}"

    def _return_fire(self, lane: Place) -> float:
        return mean_hits(self.view.ruleset, order_building.breakthrough_dice(self.view, lane))

    def _choice_at(self, lane: Place) -> list[Content]:
        view, power = self.view, self.view.bars[lane].power
        beyond = order_building.raid_outlook(view, self.units, [*self._passages, Passage(lane)])
        opened = [planet for planet in beyond.planets if planet not in self._outlook().planets]
        prize = (
            f"Past it: {places_listed(view, opened)}"
            if opened
            else "No planet just past it is open"
        )
        cost = f"Breaking through costs about {self._return_fire(lane):.1f}."
        return [
            text(f"{power} power closes {view.galaxy.name(lane)}. {prize}."),
            dim(f"{cost} A fight must destroy it to go on."),
        ]


def _price_of_a_raid(view: View) -> str:
    rules, why = view.ruleset.campaign, view.board.why(view.me, "raiders_spent", "forced_picks")
    pick = "must be opportunistic" if rules.forced_picks else "may pick freely"
    if rules.raiders_spent:
        return (
            "Raiders cannot fight in this turn. Until your next, any fleet that they are in "
            f"holds nothing, scores nothing, and {pick}{why}."
        )
    still = " still hold and score," * bool(view.board.changed_by(view.me, "raiders_spent"))
    return f"Raiders cannot fight in this turn,{still} and {pick} if attacked{why}."


AIMS: Final = {aim.name: aim for aim in (MoveAim, GatherAim, AttackAim, RaidAim, BlockadeAim)}
