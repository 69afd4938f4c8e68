"""The course of a war on the screen: whose decision it is, and what is shown between decisions."""

import asyncio
from typing import Final

from nineTox.chronicle.narration import STAGES
from nineTox.chronicle.news import Scene
from nineTox.errors import GameError
from nineTox.play.table import Table
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.orders import Answer
from nineTox.rules.model.questions import AskLosses, AskSoak, Question
from nineTox.rules.model.terms import ATTACKER, Refusal, Side
from nineTox.rules.model.view import View
from nineTox.ui.battle.questions import question_screen
from nineTox.ui.battle.reveal import RevealScreen
from nineTox.ui.battle.roll_dialog import Roll, RollScreen
from nineTox.ui.keys import key_for
from nineTox.ui.text import dim, text
from nineTox.ui.war.briefing import marked
from nineTox.ui.war.curtain import Keyboard
from nineTox.ui.war.order_writer import Clerk
from nineTox.ui.war.playback import Playback
from nineTox.ui.war.presenter import Stage
from nineTox.ui.war.turn_controller import Desk
from nineTox.ui.widgets.dialogs import ErrorDialog, Notice

_MOST_LINES: Final = 3
_UNSAID: Final = STAGES | {"turn"}


class Flow:
    def __init__(self, table: Table, stage: Stage) -> None:
        self._table, self._stage = table, stage
        self.clerk = Clerk(table, stage)
        self.desk = Desk(table, stage, self.clerk)
        self.playback = Playback(stage)
        self._keyboard = Keyboard(table, stage)
        self._briefed: tuple[int, Side] | None = None  # the round and the turn
        self._called: set[tuple[int, Side]] = set()  # who has been asked in which battle
        self._revealed = 0  # the last battle whose dice have been shown

    async def run(self) -> None:
        """Until the war ends. Each step reads the table afresh, so it can start anywhere."""
        table = self._table
        if len(table.humans) < 2:
            self._stage.show(table.view(self._keyboard.holder))
        while not table.ending:
            side = table.decider
            if side not in table.humans:
                await self._let_ai_decide()
            else:
                self.playback.stop()
                view = table.view(side)
                await (self._ask(view, view.question) if view.question else self._take_order(view))
            await self._tell()

    # Decisions

    async def _take_order(self, view: View) -> None:
        stage, keyboard = self._stage, self._keyboard
        opening = self._briefed != (view.round, view.turn)
        await keyboard.hand_to(view.me, "Your turn." if opening else "Your turn goes on.")
        stage.show(view)
        if opening:
            self._briefed = (view.round, view.turn)
            self.playback.rewind()
            keyboard.restore_cursor()
            await self.desk.open_turn()
        await self.desk.serve("orders")
        keyboard.note_cursor()

    async def _ask(self, view: View, question: Question) -> None:
        stage, battle = self._stage, view.battle
        stage.enter("waiting")
        if view.side == view.turn:
            self._briefed = (view.round, view.turn)
        if battle:
            self._called.add((battle.number, view.me))
        if battle and isinstance(question, AskSoak):
            await self._seat_audience(battle, question.side)
            answer = await self._reveal(battle, question)
        else:
            unseen = battle is not None and battle.showings and battle.number > self._revealed
            if battle and unseen and self._between_people(battle):
                await self._seat_audience(battle)
                await self._reveal(battle)
            await self._keyboard.hand_to(view.me, _why_wanted(view))
            stage.show(view)
            if battle and unseen and battle.number > self._revealed:
                await self._reveal(battle)
            answer = await stage.ask(
                question_screen(view, alone=len(self._keyboard.people(view)) < 2)
            )
        if answer is not None:
            await self.clerk.give([answer])
            return
        if battle:
            stage.situation.move_cursor(battle.place)
        key = key_for(stage.app, "war_room.back_to_question")
        stage.say([text("A question is waiting. ", dim(f"{key} goes back to it."))])
        await self.desk.serve("aside")
        stage.enter("waiting")

    async def _let_ai_decide(self) -> None:
        table, holder = self._table, self._keyboard.holder
        public = table.view(None)
        if holder != public.turn and not (public.battle and holder in public.battle.sides):
            await self._keyboard.put_down(public)
        if public.turn in table.humans:
            self.playback.wait_for(public.side_name(public.decider))
        else:
            self.playback.start(table.view(self._keyboard.holder))
        try:
            await self.clerk.give([await asyncio.wrap_future(table.think())])
        except (GameError, Refusal) as failure:
            # The wording of a refusal could give the AI's secrets away.
            cause = failure.message if isinstance(failure, GameError) else "Its order was unlawful."
            error = GameError("The AI failed", f"{cause} A plain order is given in its place.")
            await self._stage.ask(ErrorDialog(error))
            await self.clerk.give([table.fallback()])

    # News

    async def _tell(self) -> None:
        table, since = self._table, self.clerk.told
        self.clerk.told = table.now
        viewer = self._keyboard.holder
        scenes = table.scenes(viewer, since)
        for scene in scenes:
            await self._show_dice(scene)
            if self._stage.mode == "playback" and viewer == self._keyboard.holder:
                await self.playback.play(scene)
            await self._mourn(scene)
        # A reveal may have brought others to watch, and these scenes are not for them.
        if scenes and self._stage.mode != "playback" and viewer == self._keyboard.holder:
            said = [line for each in scenes for line in each.dispatches if line.kind not in _UNSAID]
            self._stage.show(scenes[-1].view)
            self._stage.say([marked(line) for line in said[-_MOST_LINES:]])

    async def _show_dice(self, scene: Scene) -> None:
        for line in scene.dispatches:
            if isinstance(line.event, Roll) and line.event.side == self._keyboard.holder:
                await self._stage.ask(RollScreen(scene.view, line.event))
            elif line.kind == "battle" and line.battle and self._wants_result(line.battle):
                await self._seat_audience(line.battle)
                await self._reveal(line.battle)

    def _wants_result(self, battle: Battle) -> bool:
        """Whoever chose a soak has seen the dice, and a side that spreads losses sees the rest."""
        table = self._table
        if battle.number > self._revealed:
            called = any((battle.number, side) in self._called for side in battle.sides)
            return called or battle.sides[ATTACKER] in table.humans
        losses_next = table.decider in table.humans and isinstance(
            table.view(table.decider).question, AskLosses
        )
        return not (losses_next or self._between_people(battle))

    def _between_people(self, battle: Battle) -> bool:
        """Whether two people take part: a defender that left standing orders does not."""
        attacker, defender = battle.sides
        return attacker in self._table.humans and (battle.number, defender) in self._called

    async def _seat_audience(self, battle: Battle, soaker: Side | None = None) -> None:
        if self._between_people(battle) or soaker not in (None, self._keyboard.holder):
            people = [side for side in battle.sides if side in self._table.humans]
            name = self._table.view(None).galaxy.name(battle.place)
            await self._keyboard.call_to_watch(people, f"The battle for {name} is sealed.")

    async def _reveal(self, battle: Battle, soak: AskSoak | None = None) -> Answer | None:
        fresh, self._revealed = battle.number > self._revealed, battle.number
        public = self._table.view(None)
        return await self._stage.ask(RevealScreen(battle, public, soak=soak, animate=fresh))

    async def _mourn(self, scene: Scene) -> None:
        """Tell a person who is out of a war that goes on."""
        for line in scene.dispatches:
            if line.kind == "out" and line.side in self._table.humans and not scene.view.ending:
                message = f"{line.text} The war goes on between the others."
                await self._stage.ask(Notice("Out of the war", message))


def _why_wanted(view: View) -> str:
    """It is shown on the curtain, so it tells only what is public."""
    battle = view.battle
    if battle is None:
        return "You have a decision to make."
    name = view.galaxy.name(battle.place)
    if battle.showings is None:
        attacker, defender = map(view.side_name, battle.sides)
        return f"{attacker} against {defender} at {name}: seal your strategy."
    return f"The battle for {name} needs your decision."
