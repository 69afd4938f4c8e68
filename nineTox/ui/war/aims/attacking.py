"""Aiming an attack or a blockade."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Final

from textual.content import Content

from nineTox.rules.knowledge import order_building
from nineTox.rules.knowledge.planets import starving
from nineTox.rules.knowledge.walkovers import attacker_walks_over
from nineTox.rules.model.army import Unit, ids_of, power_of
from nineTox.rules.model.battle import Battle, is_walkover
from nineTox.rules.model.orders import Blockade
from nineTox.rules.model.terms import DEFENDER, STRATEGIES, Place, Refusal
from nineTox.rules.model.view import View
from nineTox.ui.battle.perks_at_work import common_limit, perks_at_work
from nineTox.ui.phrases import starving_words, taking_words, warning, why_starving
from nineTox.ui.text import dim, text
from nineTox.ui.war.aims.base import Aim, Proposal
from nineTox.ui.war.order_warnings import exposure, side_effects

_IN_FULL: Final = "fight it in full"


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
        self._aim_at_weakest(self._own_targets)
        if not self._is_chosen:
            ready = order_building.ready_marines(view, view.army.units.values(), to_fight=True)
            for unit in {(unit.place, unit.flown): unit for unit in ready}.values():
                self.targets |= frozenset(order_building.attack_targets(view, [unit]))
            if wanted in self.targets:
                self.start = cursor
            elif not self._own_targets:
                self._aim_at_weakest(self.targets)
        if not self.targets:
            if not (view.board.truce or order_building.has_enemy(view, wanted)):
                self._refuse_out_of_range()
            self.proposal(cursor)  # raises the Refusal that says why there is no target

    def _aim_at_weakest(self, targets: Collection[Place]) -> None:
        """Stay on a target, or go to the one with the weakest defenders, or a nearer with none."""
        if order_building.target_at(self.view, self.start) not in targets:
            defence = {each: order_building.defence_of(self.view, each) for each in targets}
            least = min(filter(None, defence.values()), default=0)
            self._aim_at_nearest(each for each in targets if defence[each] <= least)
        self.targets = frozenset(targets)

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
            found[f"all {power_of(able)} that can join up"] = self._all_in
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
        via, perks = self._by_way_of(preview.route), Content()
        if (battle := after.battle) is None:
            lines = [text(f"Take {name}{via}. It is undefended, and falls without a battle.")]
        else:
            verb = "Invade" if battle.arena == "ground" else "Attack the fleet at"
            odds = " against ".join(map(str, battle.powers))
            perks = Content(" ").join(perks_at_work(after, battle))
            lines = [text(f"{verb} {name}{via}: ", (odds, "bold"), ".")]
            if attacker_walks_over(view.ruleset, battle) and not self.in_full:
                lines[0] = text(lines[0], dim(" A walkover, settled at once."))
            else:
                lines[0] = text(lines[0], dim(self._apart(target)))
                lines += _terms(view, battle)
        if target in view.galaxy.surfaces:
            key = view.variety.prizes.get(target)
            prize = f", and the prize {view.ruleset.perks[key].name}" if key else ""
            lines.append(dim(f"Taking it unharmed: {taking_words(view, target)}{prize}."))
        # A small note cuts off the last lines, and a forecast gives the perks again.
        lines += [*side_effects(view, after), *[perks] * bool(perks)]
        return Proposal(orders, lines, preview.route)

    def _apart(self, target: Place) -> str:
        """A sentence on the marines that could attack a target, but not meet the others first."""
        view = self.view
        joining = order_building.able_to_attack(view, target, self.units)
        apart = power_of(order_building.in_reach_of(view, target)) - power_of(joining)
        return f" {apart} more could attack only separately." * bool(apart)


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
        # Marines with the range go on alone to where the others cannot (W2).
        kinds = {(unit.place, unit.flown): [unit] for unit in self.units}.values()
        parts = [self.units] if self._ticked else kinds
        found = [each for part in parts for each in order_building.blockade_targets(view, part)]
        # A blockade that is kept is lifted by the same key, so the cursor goes to one last of all.
        self._aim_at_nearest(found if found and cursor not in kept else found + kept)
        self.targets |= {*kept}
        if not self.targets:
            if cursor in view.held_by(view.me) and not view.board.truce:
                raise Refusal("This fleet can reach no planet that is open to a blockade.")
            self.proposal(cursor)

    def going(self, cursor: Place) -> Sequence[Unit]:
        reach = partial(order_building.blockade_targets, self.view)
        in_range = [unit for unit in self.units if not self._ticked and cursor in reach([unit])]
        return in_range or self.units

    def title(self, cursor: Place) -> str:
        is_kept = cursor in self.view.galaxy.surfaces and self._keeps(cursor)
        return "Stop blockading" if is_kept else super().title(cursor)

    def _keeps(self, planet: Place) -> bool:
        return self.view.board.keeps_blockade(self.view.me, self.view.galaxy.orbit(planet))

    def proposal(self, cursor: Place) -> Proposal:
        view, name = self.view, self.view.galaxy.name(cursor)
        if cursor not in view.galaxy.surfaces:
            raise Refusal("A blockade is of a planet. To close a lane, move onto it.")
        bounty, why = view.ruleset.bounties.blockade, view.board.why(view.me, "blockade_bounty")
        if self._keeps(cursor):
            freed = ", and may pick any strategy" * view.ruleset.campaign.forced_picks
            lifted = f"Lift the blockade of {name}. The fleet stays{freed}."
            lost = [warning(f"That gives up {bounty} a turn{why}.")] * bool(bounty)
            return Proposal([Blockade(cursor, lift=True)], [text(lifted), *lost])
        orbit, going = view.galaxy.orbit(cursor), self.going(cursor)
        orders = [*order_building.moves(view, going, orbit), Blockade(cursor)]
        preview = order_building.preview_orders(view, orders)
        after = preview.after or view
        words = f"Blockade {name}{self._by_way_of(preview.route)}: no supply gets in or out."
        garrison = after.power_at(cursor)
        if starving(after, cursor) or (why_starving(after, cursor) and garrison):
            words += f" Its garrison of {garrison} loses {starving_words(after, cursor)}."
        words += f" It scores {bounty} a turn{why}." * bool(bounty)
        lines = [text(words), *self._out_of_range(going), *side_effects(view, after)]
        return Proposal(orders, lines + exposure(after, orbit), preview.route)
