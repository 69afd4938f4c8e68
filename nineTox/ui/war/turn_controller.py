"""A person's turn: each action goes from a key, through a target or a dialog, to its orders."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Sequence
from functools import partial
from typing import Any, Final, NoReturn, TypeVar

from textual.content import Content
from textual.screen import Screen

from nineTox.chronicle.narration import NewsLine
from nineTox.play.keyboard import Keyboard
from nineTox.rules.events.war import Marched
from nineTox.rules.knowledge import order_building
from nineTox.rules.knowledge.objectives import objectives
from nineTox.rules.knowledge.preview import preview
from nineTox.rules.knowledge.realm import standing_plan
from nineTox.rules.model.army import Unit, ids_of
from nineTox.rules.model.orders import Attack, Concede, Disband, EndTurn
from nineTox.rules.model.terms import Refusal, Side
from nineTox.rules.model.view import View
from nineTox.ui.battle.advice_dialog import AdviceDialog
from nineTox.ui.battle.forecast import ForecastScreen
from nineTox.ui.battle.pick_page import Mark, Prepared
from nineTox.ui.battle.reveal import RevealScreen
from nineTox.ui.map.symbols import FLASHPOINT, OBJECTIVE
from nineTox.ui.phrases import battle_title, marked, objective_words, warning
from nineTox.ui.staff.commanders import CommandersPage
from nineTox.ui.staff.intelligence import IntelligencePage
from nineTox.ui.staff.operations import OperationsPage
from nineTox.ui.staff.page import Give
from nineTox.ui.staff.perks import PerksPage
from nineTox.ui.staff.realm import RealmPage, summary
from nineTox.ui.staff.standing_orders import StandingOrdersPage
from nineTox.ui.staff.supply import SupplyPage
from nineTox.ui.text import dim, lines, text
from nineTox.ui.war import order_forms
from nineTox.ui.war.aims.attacking import AttackAim, BlockadeAim
from nineTox.ui.war.aims.base import Orders
from nineTox.ui.war.aims.moving import GatherAim, MoveAim
from nineTox.ui.war.aims.raiding import RaidAim
from nineTox.ui.war.briefing import BriefingDialog
from nineTox.ui.war.headlines import headlines
from nineTox.ui.war.order_warnings import (
    Alert,
    Risk,
    alerts,
    end_of_turn,
    exposed_planets,
    gives_up_the_war,
    raids_warned_of,
)
from nineTox.ui.war.order_writer import OrderWriter
from nineTox.ui.war.presenter import Mode, Presenter
from nineTox.ui.war.targeting import Targeting
from nineTox.ui.war.walkovers import Walkovers
from nineTox.ui.widgets.dialogs import Choice, Choose, Confirm, Passable

T = TypeVar("T")
PlayerAction = Callable[[], Awaitable[None]]
AIMS: Final = {aim.name: aim for aim in (MoveAim, GatherAim, AttackAim, RaidAim, BlockadeAim)}
# The orders whose keys also close a briefing or a battle's report, and those that it names.
_STRAIGHT_ON: Final = ("next_fleet", "levy", "build", *AIMS, "end_turn")
_NAMED: Final = {"move": "move", "attack": "attack", "end_turn": "end turn"}


class TurnController:
    """Carries out a person's actions in the war room.

    Key handlers only queue actions. The game loop runs them one at a time through `run_next`, so no
    two can interleave.
    """

    def __init__(self, keyboard: Keyboard, presenter: Presenter, writer: OrderWriter) -> None:
        self._keyboard, self._presenter, self._writer = keyboard, presenter, writer
        self._next_action: asyncio.Future[PlayerAction] | None = None
        self.asked_for: PlayerAction | None = None  # on a screen that its key closed
        self._woken_in: Mode | None = None
        self._overtaken: PlayerAction | None = None  # which came just after a `wake`
        self._passed_over: dict[Side, set[Hashable]] = {}  # as each side last ended its turn
        self._accepted: dict[Side, set[Hashable]] = {}  # lesser warnings, which are given once
        self._noted: set[Hashable] = set()  # the warnings that are under the map
        self._has_ordered = self._was_refused = False  # in the last action
        self.report: list[Content] = []  # sums up many orders, in place of their news
        self.prepared: Prepared | None = None  # an answer that was chosen before its question
        self.marks: dict[Side, Mark] = {}
        self.targeting = Targeting(presenter)
        self.walkovers = Walkovers(keyboard, presenter, writer)

    @property
    def view(self) -> View:
        return self._keyboard.seat.view

    @property
    def players(self) -> Sequence[str]:
        return self._keyboard.seat.players

    async def run_next(self, mode: Mode) -> None:
        """Wait in `mode` for an action to be queued, run it, and show its refusal if it has one."""
        self._next_action = asyncio.get_running_loop().create_future()
        self._presenter.enter(mode)
        if mode == "orders":
            self._go_back_to_the_rest()
        if self.report:
            self._presenter.say(self.report)
            self.report = []
        self._noted = self._note_risks() if mode == "orders" and self._has_ordered else set()
        if self.asked_for and mode == "orders":
            self.queue(self.asked_for)
            self.asked_for = None
        if self._overtaken and mode == self._woken_in:
            self.queue(self._overtaken)
        self._woken_in = self._overtaken = None
        action, before = await self._next_action, self.view
        try:
            await action()
        except Refusal as refusal:
            self._presenter.say([warning(str(refusal))])
            self._was_refused = True
        else:
            self._was_refused = False
        self._has_ordered = self.view != before

    def _go_back_to_the_rest(self) -> None:
        """After a part's order, go to the rest, unless the part has won and can attack again."""
        parts, self.targeting.parts = self.targeting.parts, None
        if parts is None:
            return
        view, units = self.view, self.view.army.units
        sent, left = ([units[it.id] for it in part if it.id in units] for part in parts)
        fighters = order_building.ready_marines(view, sent, to_fight=True)
        has_won = any(unit.fought for unit in fighters)
        if left and not (has_won and order_building.attack_targets(view, fighters)):
            self._presenter.move_cursor(left[0].place)

    def _note_risks(self) -> set[Hashable]:
        """Once no force is idle, show any new lesser warnings, and return their topics."""
        view = self.view
        if view.doctrines or order_building.idle_marines(view):
            return set()
        old = self._passed_over.get(view.me, set())
        new = [each for each in exposed_planets(view) if not {*each.topics} <= old]
        return _topics(new) if new and self._presenter.add([it.words for it in new]) else set()

    async def tell(self, screen: Passable[T]) -> T | None:
        """Show a screen that an order's key closes too. That order is then the next action."""
        key = self._presenter.key
        orders = {key(f"war_room.{name}"): name for name in _STRAIGHT_ON}
        orders[key("map.find")] = "find"
        named = ", ".join(f"{key(f'war_room.{name}')} {words}" for name, words in _NAMED.items())
        screen.let_pass(orders, named)
        answer = await self._presenter.ask(screen)
        if name := orders.get(screen.passed_with or ""):
            # The map has been out of sight, so the turn does not end unasked with a force idle.
            is_report = isinstance(screen, RevealScreen)
            is_early = not is_report or bool(order_building.idle_marines(self.view))
            ending = partial(self.end_turn, always_ask=is_early)
            self.asked_for = ending if name == "end_turn" else partial(self.take, name)
        return answer

    def queue(self, action: PlayerAction) -> None:
        """Hand an action to `run_next`. It is dropped unless `run_next` is waiting for one."""
        if self._next_action and not self._next_action.done():
            self._next_action.set_result(action)
        elif self._woken_in:
            self._overtaken = action

    def wake(self) -> None:
        """Have `run_next` return if it is waiting, since the war has changed. No key is lost."""
        if self._next_action and not self._next_action.done():
            self._next_action.set_result(self.do_nothing)
            self._woken_in = self._presenter.mode

    def drop_plans(self) -> None:
        """Forget all that was under way, since the decision is no longer the same."""
        self.prepared = self.asked_for = self.targeting.parts = None
        self.report = []
        self.walkovers.call_off()
        if self.targeting.aim:
            self.targeting.end_aim()

    async def take(self, name: str) -> None:
        """Carry out one of the war room's orders: by an aim, a form, a page or its own method."""
        view, panes = self.view, self._presenter.panes
        cursor = panes.cursor
        give: Give = self._writer.give_from_page if self._presenter.mode == "orders" else _refuse
        forms: dict[str, Callable[[], Screen[Orders | None]]] = {
            "levy": lambda: order_forms.LevyForm(view, cursor),
            "realm": lambda: RealmPage(view),
            "build": lambda: order_forms.build_form(view, cursor),
            "invest": lambda: order_forms.invest_form(view, self._chosen()),
            "goal": lambda: order_forms.GoalForm(view, self._chosen()),
            "divest": lambda: order_forms.divest_form(view, self._chosen(only_marked=True)),
        }
        pages: dict[str, Callable[[], Screen[Any]]] = {
            "supply": lambda: SupplyPage(view, give, cursor),
            "operations": lambda: OperationsPage(view, give, cursor),
            "commanders": lambda: CommandersPage(view, give),
            "standing": lambda: StandingOrdersPage(view, give),
            "intelligence": lambda: IntelligencePage(view, self.players),
        }
        if aim := AIMS.get(name):
            await self._writer.give(await self.targeting.take_aim(aim, view, self._confirm_battle))
            self._accepted.setdefault(view.me, set()).update(raids_warned_of(view, self.view))
        elif name in forms:
            await self._fill_in(forms[name]())
        elif name in pages:
            await self._presenter.ask(pages[name]())
            self._presenter.say()
            await self._writer.page_closed()
        else:
            await getattr(self, name)()

    async def _confirm_battle(self, orders: Orders) -> bool:
        """Show the forecast if the orders open a real battle, and return whether to go ahead."""
        tried, aim = order_building.preview_orders(self.view, orders), self.targeting.aim
        battle = tried.after and tried.after.battle
        if not (battle and isinstance(attack := orders[-1], Attack)):
            return True
        in_full = isinstance(aim, AttackAim) and aim.in_full
        self.walkovers.fight_in_full(battle if in_full else None)
        if self.walkovers.is_quick(battle):
            return True
        forecast = ForecastScreen(tried.before_last, attack, self.players)
        chosen = await self._presenter.ask(forecast)
        if chosen is not None:
            self.marks[self.view.me] = forecast.mark
        self.prepared = chosen if isinstance(chosen, Prepared) else None
        return chosen is not None

    async def advice(self) -> None:
        if advised := await self._presenter.ask(AdviceDialog(self.view)):
            self.walkovers.fight_in_full(None)
            orders = [order for order in advised if order != EndTurn()]
            if (not orders or await self._writer.give(orders)) and EndTurn() in advised:
                await self.end_turn(always_ask=True)

    async def upgrade(self, news: Sequence[Content] = ()) -> None:
        """Offer the upgrades that are open to this side, with any headlines that bear on them."""
        key = self._presenter.key("war_room.upgrade")
        page = PerksPage(self.view, choosing=True, key=key, news=news)
        if order := await self._presenter.ask(page):
            await self._writer.write(partial(self._keyboard.give, order))  # the traces stay
        self.report = [*news]

    async def find(self) -> None:
        self._presenter.panes.action_find()

    async def next_fleet(self) -> None:
        """Go to the next force that can still act, or to the next of any if none can."""
        view, panes = self.view, self._presenter.panes
        able = [each for each in order_building.forces(view) if order_building.can_act(view, each)]
        if able:
            panes.go_to_next([each[0].place for each in able])
        else:
            panes.action_next()

    async def sweep(self) -> None:
        await self.walkovers.begin_sweep(self._presenter.panes.units.ticked)

    async def disband(self) -> None:
        view, units = self.view, self._chosen(only_marked=True)
        order = Disband(ids_of(units))
        message = order_forms.disbanding(view, units, preview(view, order).after or view)
        if await self._presenter.ask(Confirm("Disband", message)):
            await self._writer.give([order])

    async def end_turn(self, *, always_ask: bool = False) -> None:
        """End the turn after the realm's standing plan. It asks first if there is a new warning."""
        plan = standing_plan(self.view)
        view = plan.after if plan else self.view
        risks, danger = end_of_turn(view), gives_up_the_war(view)
        accepted = self._accepted.setdefault(view.me, set())
        known = self._passed_over.get(view.me, set()) | accepted | self._noted
        is_new = not _topics(risks) <= known
        is_new &= not view.doctrines  # the warnings are of what an open side will never do
        # After a refusal, the key may have been meant as a planet's letter in the refused order.
        if is_new or danger or always_ask or self._was_refused:
            realm = [dim(f"The realm will {summary(self.view, plan)}.")] if plan else []
            warnings = [each.words for each in risks] or [dim("No warning stands.")]
            question = Confirm("End the turn?", lines([*warnings, *realm]), danger=danger)
            if not await self._presenter.ask(question.add_class("-broad")):
                return
        self._passed_over[view.me] = _topics(risks)
        accepted |= _topics(exposed_planets(view))
        if not plan or await self._writer.give(plan.orders):
            await self._writer.give([EndTurn()])

    async def run_realm(self) -> None:
        """Carry out the realm's standing plan as a turn opens, if the side has asked for that."""
        view = self.view
        if not (view.army.wishes and view.army.wishes.early and (plan := standing_plan(view))):
            return
        said = self.report or self._presenter.said
        # Unlike the player's own orders, these leave the last turn's traces on the map.
        if await self._writer.write(partial(self._keyboard.give, *plan.orders)):
            undo = self._presenter.key("war_room.undo")
            words = f"The realm gave orders to {summary(view, plan)}. {undo} undoes them."
            self.report = [*said, dim(words)]

    async def concede(self) -> None:
        message = text("Your units go, your planets turn neutral, and you are out for good.")
        if not self.view.allies and self.view.teams.count(self.view.enemies) < 2:
            message = text("The war ends, and you lose it.")
        if await self._presenter.ask(Confirm("Concede the war?", message, danger=True)):
            await self._writer.give([Concede()])

    def _chosen(self, *, only_marked: bool = False) -> Sequence[Unit]:
        """The ticked units, or else all that are here. With `only_marked`, else the marked one."""
        table = self._presenter.panes.units
        marked = [table.marked_unit] if only_marked and table.marked_unit else []
        if not (units := table.ticked or marked or table.listed):
            raise Refusal("You have no units here. Put the cursor where you have some.")
        return units

    async def _fill_in(self, form: Screen[Orders | None]) -> None:
        orders = await self._presenter.ask(form)
        if orders and await self._writer.give(orders) and orders[1:]:
            key = self._presenter.key("war_room.undo")
            undo = dim(f"{key} undoes them all.")
            self.report = [text(f"{len(orders)} orders are given. ", undo)]

    async def undo(self) -> None:
        if undone := await self._writer.undo():
            first = undone[0]
            place = first.event.origin if isinstance(first.event, Marched) else first.place
            if place is not None:
                self._presenter.panes.move_cursor(place)
            label = ("Undone: ", "bold $accent")
            self._presenter.say([text(label, dim(line.text)) for line in undone[:3]])

    async def open_turn(self, *, after_message: bool = False) -> None:
        """Put the cursor on the strongest force, and show any hint, real news and offer.

        With a message's box or the page of perks, the news goes under the map and not in a box.
        """
        view, presenter = self.view, self._presenter
        is_offered = view.me in view.variety.offers
        self._has_ordered = False
        if forces := order_building.forces(view):
            presenter.panes.move_cursor(forces[0][0].place)
        stand, hint = alerts(view), _opening_hint(view, presenter.key("war_room.realm"))
        # What triggers have told it has had a dialog of its own.
        told = [line for line in self._keyboard.seat.briefing() if line.kind != "trigger"]
        # A side's first briefing has the perks that the war began with, which go on their page.
        news = [line for line in told if line.kind != "perk" or line.side is not None]
        if news != told and not is_offered:
            key = presenter.key("war_room.perks")
            if self._keyboard.is_hosted:  # a link opens on the map
                presenter.app.notify(f"This war has perks. {key} shows them.", timeout=10)
            else:
                await presenter.ask(PerksPage(view, key=key))
                after_message = True
        presenter.panes.map.trace(news)
        found = headlines(view, news, stand)
        unboxed = [each.words for each in found if (after_message or is_offered) and not stand]
        if unboxed:
            presenter.say(unboxed)
        elif found:
            presenter.say([alert.words for alert in stand[:1]] or hint)
            await self._brief(news, stand)
        else:
            routine = dim(
                f"All the news is routine. {presenter.key('war_room.briefing')} lists it."
            )
            presenter.say(hint or [routine] * bool(news))
        if is_offered:
            await self.upgrade(unboxed)

    async def briefing(self) -> None:
        await self._brief(self._keyboard.seat.briefing(), alerts(self.view))

    async def _brief(self, news: Sequence[NewsLine], stand: Sequence[Alert]) -> None:
        view, presenter = self.view, self._presenter
        if not (news or headlines(view, news, stand)):
            presenter.say([dim("Nothing has happened since your last turn.")])
            return
        panes, cursor = presenter.panes, presenter.panes.cursor
        chosen = await self.tell(BriefingDialog(view, news, stand, panes.move_cursor))
        if self.asked_for and order_building.ready_marines(view, panes.units.listed):
            cursor = panes.cursor  # the order is for the marines that the briefing points at
        panes.move_cursor(cursor if chosen is None or chosen.place is None else chosen.place)
        if chosen:
            presenter.say([marked(chosen.news) if chosen.news else chosen.words])

    async def battles(self) -> None:
        """Open the dice of the latest battle, or of any in this round if there are several."""
        view = self.view
        if not view.history:
            raise Refusal("No battle has been fought yet.")
        recent = [each for each in reversed(view.history) if each.round == view.history[-1].round]
        choices = [
            Choice(each, battle_title(view, each), " against ".join(map(str, each.powers)))
            for each in recent
        ]
        dialog = Choose("The latest battles", choices, harmless=True)
        if battle := await self._presenter.ask(dialog) if recent[1:] else recent[0]:
            await self._presenter.ask(RevealScreen(battle, view, animate=False))

    async def do_nothing(self) -> None:
        """Let the game loop go on, to any action of the owner's or to the open question."""


def _refuse(*_: object) -> NoReturn:
    raise Refusal("You are only looking. Orders are given once your turn has begun.")


def _topics(risks: Sequence[Risk]) -> set[Hashable]:
    return {topic for risk in risks for topic in risk.topics}


def _opening_hint(view: View, realm_key: str) -> list[Content]:
    """What is said as a turn opens: the side's objectives, or in the truce how to win."""
    if own := [each for each in objectives(view) if each.side in view.teams.of(view.me)]:
        goals = [text(OBJECTIVE, objective_words(view, each)) for each in own]
        if not (any(each.result for each in own) or "score" in view.scoreboard.turned_off):
            goals.insert(0, text(f"The best score after round {view.last_round} wins."))
        return goals[:2]
    if not view.board.truce:
        return []
    aim = "Levy and garrison in the truce. To win, take every enemy capital."
    if view.scoreboard.flashpoints:
        aim = f"To win, get far ahead on score: take planets, and keep fleets above {FLASHPOINT}."
    realm = dim(f"{realm_key} sets your realm to raise a fleet and guards by itself, every turn.")
    return [text(aim), *[realm] * (view.army.wishes is None)]
