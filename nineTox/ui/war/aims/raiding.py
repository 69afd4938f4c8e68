"""Aiming a raid, and its way past closed lanes."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from nineTox.chronicle.phrases import places_listed
from nineTox.odds.pools import mean_hits
from nineTox.rules.knowledge import order_building
from nineTox.rules.knowledge.planets import steps_to_wreck
from nineTox.rules.model.army import Unit, ids_of
from nineTox.rules.model.battle import Passage
from nineTox.rules.model.orders import Raid, TurnOrder
from nineTox.rules.model.terms import Place, Refusal
from nineTox.rules.model.view import View
from nineTox.ui.map.overlays import Highlights
from nineTox.ui.phrases import force, warning
from nineTox.ui.text import dim, text
from nineTox.ui.war.aims.base import Aim, Proposal
from nineTox.ui.war.order_warnings import side_effects

_BREAK_THROUGH, _FIGHT, _STOP_SHORT = range(3)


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
    return f"Raiders cannot fight after the raid,{still} and {pick} if attacked{why}."
