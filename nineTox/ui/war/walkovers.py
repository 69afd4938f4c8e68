"""A person's walkovers, which are settled with no battle screen, one at a time or in a sweep."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.content import Content

from nineTox.chronicle.phrases import counted, listed
from nineTox.play.keyboard import Keyboard
from nineTox.rules.knowledge import order_building, walkovers
from nineTox.rules.model.army import Unit, ids_of
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.terms import ATTACKER, DEFENDER, Place, Refusal, UnitId
from nineTox.rules.model.view import View
from nineTox.ui.phrases import force, place_label, warning
from nineTox.ui.text import dim, lines, text
from nineTox.ui.war.order_writer import OrderWriter
from nineTox.ui.war.presenter import Presenter
from nineTox.ui.widgets.dialogs import Confirm


@dataclass
class _Sweep:
    units: tuple[UnitId, ...]
    home: Place
    targets: list[Place]  # those still to come
    first_battle: int  # its index in the war's history


class Walkovers:
    """Answers for the attacker in its walkovers, and carries out a sweep battle by battle."""

    def __init__(self, keyboard: Keyboard, presenter: Presenter, writer: OrderWriter) -> None:
        self._keyboard, self._presenter, self._writer = keyboard, presenter, writer
        # A war is saved in mid-battle only from the battle's screens.
        self.fight_in_full(keyboard.public.battle)
        self._sweep: _Sweep | None = None

    def fight_in_full(self, battle: Battle | None) -> None:
        """Have this battle fought on the battle screens even if it is a walkover."""
        self._in_full = battle.number if battle else 0

    def is_quick(self, battle: Battle) -> bool:
        """Whether a battle is settled without asking its attacker."""
        ruleset = self._keyboard.public.board.rules_of(battle.sides[ATTACKER])
        return walkovers.attacker_walks_over(ruleset, battle) and battle.number != self._in_full

    @property
    def sweeping(self) -> bool:
        return self._sweep is not None

    def call_off(self) -> None:
        self._sweep = None

    async def begin_sweep(self, chosen: Sequence[Unit]) -> None:
        """Offer a sweep by the chosen units, or else by the force that could fight the most."""
        view = self._keyboard.seat.view
        self.fight_in_full(None)
        ready = order_building.ready_marines(view, chosen, to_fight=True)
        forces = [ready] if chosen else order_building.forces(view, to_fight=True)
        plans = [(walkovers.sweep(view, ids_of(units)), units) for units in forces]
        found, units = max(plans, key=lambda plan: len(plan[0]), default=([], chosen))
        if not found:
            raise Refusal("There is nothing to sweep: no enemy in reach has a fifth of your power.")
        home = max(unit.place for unit in units)
        targets = listed([f"{place_label(view, place)} ({power})" for place, power in found])
        message = [
            text(f"{force(view, units)} will attack {targets}."),
            dim(f"It stops if one goes wrong, and returns to {view.galaxy.name(home)} if it can."),
        ]
        title = f"Sweep up {counted(len(found), 'walkover')}?"
        if await self._presenter.ask(Confirm(title, lines(message))):
            places = [each.place for each in found]
            self._sweep = _Sweep(ids_of(units), home, places, len(view.history))

    async def go_on(self) -> list[Content]:
        """Give the sweep's next orders. Once it is over, return its report."""
        sweep, view = self._sweep, self._keyboard.seat.view
        assert sweep is not None
        fought = view.history[sweep.first_battle :]
        if fought and fought[-1].outcome not in ("won", "retreated"):
            return self._end(view, fought, f"It went wrong at {view.galaxy.name(fought[-1].place)}")
        if not sweep.targets:
            await self._return_home(view, sweep)
            return self._end(view, fought)
        target = sweep.targets.pop(0)
        if not (orders := walkovers.walkover_orders(view, sweep.units, target)):
            return self._end(view, fought, f"{place_label(view, target)} is no walkover now")
        if not await self._writer.give(orders):
            self._sweep = None
        return []

    async def _return_home(self, view: View, sweep: _Sweep) -> None:
        units = [view.army.units[unit] for unit in sweep.units if unit in view.army.units]
        units = order_building.ready_marines(view, units)
        if units and sweep.home in order_building.destinations(view, units):
            await self._writer.give(order_building.moves(view, units, sweep.home))

    def _end(self, view: View, fought: Sequence[Battle], stopped: str = "") -> list[Content]:
        self._sweep = None
        losses = [battle.losses for battle in fought if battle.losses]
        lost, dealt = (sum(each[role] for each in losses) for role in (ATTACKER, DEFENDER))
        battles = counted(len(fought), "battle")
        tally = self.with_key(text(f"The sweep fought {battles}: lost {lost}, and dealt {dealt}."))
        return [warning(f"{stopped}, and it stopped."), tally] if stopped else [tally]

    def with_key(self, line: Content) -> Content:
        """A line about a battle that was not shown, with the key that opens its dice."""
        return text(line, dim(f" Press {self._presenter.key('war_room.battles')} for its dice."))
