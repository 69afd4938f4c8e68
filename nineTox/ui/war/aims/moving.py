"""Aiming a move or a gathering."""

from collections.abc import Sequence
from functools import partial

from nineTox.chronicle.phrases import counted, places_listed
from nineTox.rules.knowledge import order_building
from nineTox.rules.knowledge.planets import is_guard
from nineTox.rules.model.army import Unit, by_place, power_of
from nineTox.rules.model.orders import Ferry
from nineTox.rules.model.terms import Place, Refusal
from nineTox.rules.model.view import View
from nineTox.ui.phrases import force
from nineTox.ui.text import dim, text
from nineTox.ui.war.aims.base import Aim, Proposal, without_recruits
from nineTox.ui.war.order_warnings import exposure, side_effects


def _orbit(view: View, spot: Place) -> Place:
    """Where a fleet stands at a planet or a lane."""
    return view.galaxy.orbit(spot) if spot in view.galaxy.surfaces else spot


class MoveAim(Aim):
    """Moves units to a planet, an orbit or a lane. Guards go by ferry."""

    name = "move"

    def begin(self, view: View, cursor: Place) -> None:
        here, destinations = self._here, partial(order_building.destinations, view)
        guards = [unit for unit in here if is_guard(view, unit)]
        marines = without_recruits(view, order_building.ready_marines(view, here))
        units = self._ticked or marines or guards or here
        self._is_called = not units  # to the cursor, from elsewhere
        if self._is_called:
            if not (forces := order_building.forces(view)):
                raise Refusal("You have no units here. Put the cursor on those that should move.")
            near = (each for each in forces if _orbit(view, cursor) in destinations(each))
            units = without_recruits(view, next(near, forces[0]))
        # A stranded marine is a guard, but it does not make the fleet above it land.
        grounded = [unit for unit in units if unit in guards]
        self.units = units
        self._ferrying = len(grounded) == len(units) or any(not it.marine for it in grounded)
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
        lines += self._out_of_range(going)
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
            trains = self._spare and order_building.in_training(later)
            why = dim(" Those in training stay above your planets." * bool(trains))
            lines.append(text(f"{force(view, later)} can come as far as {stops}.", why))
        return Proposal(orders, lines + side_effects(view, after) + exposure(after, goal))
