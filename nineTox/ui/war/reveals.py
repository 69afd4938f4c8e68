"""Showing the dice of battles and other rolls in the war room: to whom, and how often."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Final

from textual.content import Content

from nineTox.chronicle.news import Scene
from nineTox.play.keyboard import Keyboard
from nineTox.rules.events.combat import RaidRolled
from nineTox.rules.events.command import Commanded
from nineTox.rules.events.covert import Operated
from nineTox.rules.events.units import Damaged
from nineTox.rules.events.war import Stepped
from nineTox.rules.knowledge.battles import losses_with
from nineTox.rules.knowledge.order_building import steps_are_plain
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.orders import Answer
from nineTox.rules.model.questions import AskLosses, AskSoak, AskSteps
from nineTox.rules.model.terms import ATTACKER, DEFENDER, Pair, Side
from nineTox.rules.model.view import View
from nineTox.ui.battle.reveal import RevealScreen
from nineTox.ui.battle.roll_dialog import Roll, RollScreen
from nineTox.ui.phrases import marked
from nineTox.ui.text import lines
from nineTox.ui.war.curtain import Curtains
from nineTox.ui.war.presenter import Presenter
from nineTox.ui.war.turn_controller import TurnController

_TOLL_SECONDS: Final = 8


class Reveals:
    """Shows each battle's dice once, and keeps track of who has had a part in it."""

    def __init__(
        self,
        keyboard: Keyboard,
        presenter: Presenter,
        curtains: Curtains,
        controller: TurnController,
        until_ready: Callable[[Battle], Awaitable[None]],
    ) -> None:
        """`until_ready` returns once the player can be shown a battle."""
        self._keyboard, self._presenter, self._curtains = keyboard, presenter, curtains
        self._controller, self._until_ready = controller, until_ready
        self._called: set[tuple[int, Side]] = set()  # who has been asked in which battle
        self._revealed = 0  # the last battle whose dice have been shown
        self._losses_shown: Pair[int] | None = None  # in that battle, as it then stood
        self._raid: RaidRolled | None = None

    def is_unseen(self, battle: Battle) -> bool:
        return battle.number > self._revealed

    def mark_unseen(self, battle: Battle) -> None:
        self._revealed = min(self._revealed, battle.number - 1)

    def mark_called(self, battle: Battle, side: Side) -> None:
        self._called.add((battle.number, side))

    def take_raid(self) -> RaidRolled | None:
        """The roll of a raid that was kept for the page that places its damage."""
        raid, self._raid = self._raid, None
        return raid

    async def show_dice(self, scene: Scene, from_here: Sequence[Scene]) -> None:
        """Show the rolls and battles of a scene that the viewer has not seen, and should."""
        seat = self._keyboard.seat
        for line in scene.news_lines:
            if isinstance(line.event, Roll) and seat.is_in_play and line.event.side == seat.side:
                asked = seat.view.question
                is_to_place = isinstance(asked, AskSteps) and asked.cause == "raid"
                if is_to_place and isinstance(line.event, RaidRolled):
                    self._raid = line.event
                # What comes of a roll before sealing is on the battle's own screen.
                elif not (scene.view.battle and isinstance(line.event, Commanded | Operated)):
                    await self._presenter.ask(RollScreen(scene.view, line.event))
            elif line.kind == "battle" and (battle := line.battle):
                toll = _toll(from_here, public=self.between_people(battle))
                defends = seat.side == battle.sides[DEFENDER]
                if self._wants_result(battle, bool(toll) and not defends):
                    await self.call_spectators(battle)
                    await self.show(battle, toll=toll)
                elif toll and defends and self._wants_result(battle, True):
                    # It has seen the result, and no order of its own could close a second report.
                    self._presenter.app.notify(lines(toll).plain, timeout=_TOLL_SECONDS)

    def _wants_result(self, battle: Battle, has_toll: bool) -> bool:
        """Whether to show a battle's reveal now that it is settled.

        Whoever has seen the dice is shown them again only if there is more to tell, and a side that
        spreads losses sees the rest there.
        """
        if self.is_unseen(battle):
            called = any((battle.number, side) in self._called for side in battle.sides)
            attacks = battle.sides[ATTACKER] in self._keyboard.sides
            return called or (attacks and not self._controller.walkovers.is_quick(battle))
        has_changed = battle.losses != self._losses_shown  # as by strikes
        if self.between_people(battle):
            return has_changed
        return (has_toll or has_changed) and self._keyboard.question is not AskLosses

    def between_people(self, battle: Battle) -> bool:
        """Whether two people take part: a defender that left standing orders does not."""
        attacker, defender = battle.sides
        return attacker in self._keyboard.sides and (battle.number, defender) in self._called

    async def call_spectators(self, battle: Battle, soaker: Side | None = None) -> None:
        """Clear the screen for a reveal, which is public. Whoever sealed last calls the other."""
        curtains = self._curtains
        if self.between_people(battle):
            curtains.turn_to_all()
        elif soaker is not None and (self._keyboard.is_one_team or curtains.shares_with(soaker)):
            await curtains.hand_over("You may soak hits.")
        elif soaker is not None:
            people = [side for side in battle.sides if side in self._keyboard.sides]
            name = self._keyboard.public.galaxy.name(battle.place)
            await self._curtains.call_to_watch(people, f"Both picks are in at {name}.")

    async def show(
        self, battle: Battle, soak: AskSoak | None = None, toll: Sequence[Content] = ()
    ) -> Answer | None:
        """Show a battle's picks and dice, and return the answer if a soak is asked for."""
        await self._until_ready(battle)
        fresh, self._revealed = self.is_unseen(battle), battle.number
        public, shared = self._keyboard.public, self.between_people(battle)
        screen = RevealScreen(battle, public, soak=soak, animate=fresh, toll=toll, shared=shared)
        view = self._keyboard.seat.view
        show: Callable[[RevealScreen], Awaitable[Answer | None]] = self._presenter.ask
        if shared:
            show = show if soak else self._curtains.tell
        elif orders_come_next(view):
            show = self._controller.tell
        answer = await show(screen)
        self._losses_shown = losses_with(public.ruleset, screen.shown, screen.shown.soak)
        return answer


def orders_come_next(view: View) -> bool:
    """Whether it is the viewer's turn, with nothing to answer before its next order."""
    is_asked = view.question and not is_plain(view)
    return view.side == view.turn and not (view.ending or is_asked)


def is_plain(view: View) -> bool:
    """Whether all that is asked is where strikes do damage that cannot matter (K4)."""
    asked = view.question
    return isinstance(asked, AskSteps) and asked.cause == "strike" and steps_are_plain(view, asked)


def _toll(scenes: Sequence[Scene], *, public: bool) -> list[Content]:
    """The news of who did not come back from the battle that the first of these scenes settles.

    It ends with any damage that its strikes have done. The loss of units is not `public`.
    """
    toll = []
    for scene, following in zip(scenes, [*scenes[1:], None], strict=True):
        for line in scene.news_lines:
            event, viewer, units = line.event, scene.view.side, scene.view.army.units
            hit = event.losses if isinstance(event, Damaged) and event.side == viewer else ()
            if line.kind == "death" or (not public and any(unit not in units for unit, _ in hit)):
                toll.append(marked(line))
        if scene.view.battle is None:
            after = following.news_lines if following else ()
            if any(isinstance(it.event, Stepped) and it.event.cause == "strike" for it in after):
                toll += [marked(line) for line in after if line.kind in ("harm", "wreck")]
            break
    return toll
