"""The war room's main loop: whose decision it is, and what is shown between decisions."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Final

from textual.content import Content

from nineTox.chronicle.errors import SaveFailed
from nineTox.chronicle.narration import STAGES, NewsLine
from nineTox.chronicle.news import Scene
from nineTox.chronicle.phrases import result_of
from nineTox.play.keyboard import Keyboard
from nineTox.play.seats import Seat
from nineTox.rules.events.base import Public
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.walkovers import walkover_answer
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.orders import Answer
from nineTox.rules.model.questions import AskPoints, AskSteps, AskStrategy
from nineTox.rules.model.terms import ATTACKER, Side
from nineTox.rules.model.view import View
from nineTox.ui.battle.pick_page import Directed, PickPage, Prepared
from nineTox.ui.battle.questions import question_screen
from nineTox.ui.phrases import marked
from nineTox.ui.text import dim, text
from nineTox.ui.war.curtain import Curtains, Interrupted, OwnerAction
from nineTox.ui.war.messages import MessageDialog
from nineTox.ui.war.moments import Moment, MomentScreen, moment_of
from nineTox.ui.war.order_writer import OrderWriter
from nineTox.ui.war.owner_actions import OwnerActions
from nineTox.ui.war.playback import Playback
from nineTox.ui.war.presenter import Presenter
from nineTox.ui.war.reveals import Reveals, is_plain, orders_come_next
from nineTox.ui.war.turn_controller import TurnController
from nineTox.ui.widgets.dialogs import Choice, Choose, ErrorDialog, Notice

_MAX_LINES: Final = 3
_KINDS_NOT_SHOWN: Final = STAGES | {"turn", "trigger"}
_KINDS_KEPT_FIRST: Final = ("battle", "death", "harm", "wreck")


class GameLoop:
    """Runs a war on screen: takes orders, asks questions, plays back AI turns and shows news."""

    def __init__(self, keyboard: Keyboard, presenter: Presenter, offers_to_play_on: bool) -> None:
        self._keyboard, self._presenter = keyboard, presenter
        self._offers_to_play_on = offers_to_play_on
        self.writer = OrderWriter(keyboard, presenter)
        self.controller = TurnController(keyboard, presenter, self.writer)
        self._walkovers = self.controller.walkovers
        self.playback = Playback(presenter)
        self._curtains = Curtains(keyboard, presenter)
        self._owner_actions = OwnerActions(keyboard, presenter, self._curtains)
        self._reveals = Reveals(
            keyboard, presenter, self._curtains, self.controller, self._until_ready
        )
        self._interruption: OwnerAction | None = None
        self._briefed: tuple[int, Side] | None = None  # the round and side last briefed
        self._news: list[NewsLine] = []  # what was last said under the map
        self._public_news: list[NewsLine] = []  # since the last order, for after a curtain
        self._rout: Moment | None = None  # of a battle that is not yet closed
        self._news_so_far: list[NewsLine] = []  # of a walkover that is still being settled

    async def run(self) -> None:
        """Run until the war is over. Each step reads the war afresh, so it can start anywhere."""
        keyboard = self._keyboard
        if keyboard.is_one_team or not keyboard.sides:
            self._presenter.show(keyboard.seat.view)
            await self._show_messages()
        while not (ending := (public := keyboard.public).ending) or ending.provisional:
            try:
                await self._step(public)
                await self._show_news()
            except Interrupted as call:
                self._interruption = call.action
        await self._show_messages()

    async def _step(self, public: View) -> None:
        keyboard = self._keyboard
        if public.battle and not public.battle.revealed_sides:  # as after a roll is taken back
            self._reveals.mark_unseen(public.battle)
        if winner := keyboard.winner:
            await self._offer_to_play_on(winner, public)
        elif keyboard.awaits_roll:
            self.playback.stop()
            await self._owner_actions.roll()
        elif (action := self._interruption) and keyboard.owner:
            self._interruption = None
            self.playback.stop()
            self._presenter.enter("waiting")
            if await self._owner_actions.take(keyboard.owner, action):
                self._briefed = None  # so that whoever is to move is told
        elif keyboard.wanted is None:
            await self._wait_for_others(public)
        else:
            self.playback.stop()
            await (self._ask(public) if keyboard.question else self._take_order(public))

    def interrupt(self, action: OwnerAction) -> None:
        """Take an action of the owner's, as soon as the order in hand is done."""
        self._interruption = action
        if self._presenter.mode == "playback":
            self.playback.skip()
        self.controller.queue(self.controller.do_nothing)

    # Decisions

    async def _take_order(self, public: View) -> None:
        presenter, curtains = self._presenter, self._curtains
        opening = self._briefed != (public.round, public.turn)
        is_seated = self._keyboard.seat.side == self._keyboard.wanted
        await curtains.hand_over("Your turn." if opening else "Your turn goes on.")
        view = self._keyboard.seat.view
        presenter.show(view)
        was_told = await self._show_messages()
        if not (opening or is_seated):
            self._note(self._public_news)
        if opening:
            is_fresh = self._briefed is not None  # a war that was loaded may be in mid-turn
            self._briefed = (view.round, view.turn)
            self.playback.rewind()
            curtains.restore_cursor()
            await self.controller.open_turn(after_message=was_told)
            if is_fresh:
                await self.controller.run_realm()
            return
        if self._walkovers.sweeping:
            self.controller.report = await self._walkovers.go_on()
            return
        self._public_news = []
        await self.controller.run_next("orders")
        curtains.note_cursor()

    async def _ask(self, public: View) -> None:
        keyboard, presenter, battle = self._keyboard, self._presenter, public.battle
        presenter.enter("waiting")
        if (wanted := keyboard.wanted) == public.turn:
            self._briefed = (public.round, public.turn)
        if await self._settle_walkover(public):
            return
        if battle and wanted is not None:
            self._reveals.mark_called(battle, wanted)
        prepared = self.controller.prepared
        if prepared and await self._give_prepared(prepared):
            return
        if battle and (soak := keyboard.open_soak):
            await self._reveals.call_spectators(battle, soak.side)
            answer = await self._reveals.show(battle, soak)
        else:
            unseen = (
                battle is not None and battle.revealed_sides and self._reveals.is_unseen(battle)
            )
            if battle and unseen and self._reveals.between_people(battle):
                await self._reveals.call_spectators(battle)
                await self._reveals.show(battle)
            await self._curtains.hand_over(_why_wanted(public, wanted))
            view = keyboard.seat.view
            if presenter.panes.view != view:
                presenter.show(view)
            if battle and unseen and self._reveals.is_unseen(battle):
                await self._reveals.show(battle)
            earlier = prepared.then if prepared and prepared.is_for(view) else None
            raid = self._reveals.take_raid()
            screen = question_screen(view, self.controller.players, earlier=earlier, raid=raid)
            marks = self.controller.marks
            if isinstance(screen, PickPage) and view.me in marks:
                screen.keep_mark(marks[view.me])
            answer = await presenter.ask(screen)
            if isinstance(screen, PickPage):
                marks[view.me] = screen.mark
        if isinstance(answer, Prepared):
            self.controller.prepared, answer = answer, answer.first
        if answer is not None:
            await self._answer(answer)
            return
        if battle:
            presenter.panes.move_cursor(battle.place)
        key = presenter.key("war_room.back_to_question")
        presenter.say([text("A question is waiting. ", dim(f"{key} goes back to it."))])
        await self.controller.run_next("aside")
        presenter.enter("waiting")

    async def _answer(self, answer: Answer | Directed) -> bool:
        """Give an answer, and return whether it was saved."""
        give, seat = self.writer.give, self._keyboard.seat
        if not isinstance(answer, Directed):
            return await give([answer])
        battle = seat.view.fighting.number
        is_saved = await give([answer.direct])
        if is_saved and isinstance(points := seat.view.question, AskPoints):
            is_saved = await give([good_answer(seat.view, points)])
        # The table may have the dice to roll first, or a forced pick may have been made by now.
        is_asked = isinstance(seat.view.question, AskStrategy) and not self._keyboard.awaits_roll
        if is_saved and is_asked and seat.view.fighting.number == battle:
            return await give([answer.seal])
        return is_saved

    async def _settle_walkover(self, public: View) -> bool:
        """Answer in a walkover, or for steps that cannot matter. Returns whether it did."""
        seat = self._keyboard.seat
        if not (question := seat.view.question):
            return False
        # The steps of strike groups are placed once the battle is over (K4).
        strikes = isinstance(question, AskSteps) and question.cause == "strike"
        battle = public.history[-1] if strikes else public.battle
        is_quick = seat.side == public.turn and battle and self._walkovers.is_quick(battle)
        if not (is_quick or is_plain(seat.view)):
            return False
        self._news_so_far = self._news
        return await self.writer.give([walkover_answer(seat.view, question)])

    async def _give_prepared(self, prepared: Prepared) -> bool:
        """Give an answer that was chosen beforehand, and return whether it still held.

        Its side need not come back to the keyboard for that, so nothing is shown from its seat.
        """
        keyboard = self._keyboard
        if keyboard.wanted != prepared.foreseen.side:
            return False
        self.controller.prepared, seat = None, keyboard.seat
        keyboard.sit()
        try:
            view = keyboard.seat.view
            holds = prepared.is_for(view) and prepared.still_holds(view, self.controller.players)
            return holds and await self._answer(prepared.then)
        finally:
            keyboard.seat = seat

    async def _offer_to_play_on(self, winner: Seat, public: View) -> None:
        """Ask the winner before the end screen, which would show every secret."""
        if not self._offers_to_play_on:
            await self.writer.write(partial(winner.play_on, False))
            return
        self.playback.stop()
        await self._curtains.show_public(public)
        result = result_of(public.ending, public.side_names) if public.ending else ""
        choices = [
            Choice(False, "End the war", "and look back on it"),
            Choice(True, "Play on", "to conquest or to the last round"),
        ]
        dialog: Choose[bool] = Choose(result, choices)
        await self.writer.write(partial(winner.play_on, bool(await self._presenter.ask(dialog))))

    async def _wait_for_others(self, public: View) -> None:
        """Show that an AI is deciding, until anything happens."""
        keyboard = self._keyboard
        await self._hide_secrets(public)
        if public.turn in keyboard.sides:
            self.playback.wait_for(public.side_name(public.decider))
        else:
            self.playback.start(keyboard.seat.view)
        try:
            if failure := await keyboard.wait():
                await self._presenter.ask(ErrorDialog(failure))
        except SaveFailed as failure:
            await self.writer.offer_recovery(failure)

    async def _hide_secrets(self, public: View) -> None:
        """Leave a seat that has no part in what goes on, if rivals share the screen."""
        side = self._keyboard.seat.side
        if side != public.turn and not (public.battle and side in public.battle.sides):
            await self._curtains.show_public(public)

    # News

    async def _show_news(self) -> None:
        viewer, scenes = self._keyboard.seat.side, self._keyboard.unread_news()
        so_far, self._news_so_far, self._news = self._news_so_far, [], []
        told = worth_telling(line for scene in scenes for line in scene.news_lines)
        self._public_news += [line for line in told if isinstance(line.event, Public)]
        for index, scene in enumerate(scenes):
            if scene.view.ending:
                self.playback.stop()
            await self._reveals.show_dice(scene, scenes[index:])
            moment = self._moment_in(scene)
            in_playback = self._presenter.mode == "playback"
            if in_playback and viewer == self._keyboard.seat.side:
                await self.playback.play(scene, moment)
            elif moment and scene.view.battle and scene.view.turn == viewer:
                self._rout = moment  # until its losses are spread, so that the map agrees
            elif moment:
                await self._show_moment(moment, scene.view)
            await self._announce_elimination(scene)
        if self._rout and not self._keyboard.public.battle:
            await self._show_moment(self._rout, self._keyboard.seat.view)
        # A reveal may have brought others to watch, and these scenes are not for them.
        if scenes and self._presenter.mode != "playback" and viewer == self._keyboard.seat.side:
            self._news = so_far + told
            self._show_outcome(scenes[-1].view)

    def _show_outcome(self, view: View) -> None:
        self._presenter.show(view)
        self._note(self._news)

    def _note(self, news: Sequence[NewsLine]) -> None:
        kept = sorted(news, key=lambda line: line.kind in _KINDS_KEPT_FIRST)[-_MAX_LINES:]
        self._presenter.say([self._noted(line) for line in sorted(kept, key=news.index)])

    async def _show_messages(self) -> bool:
        """Show what triggers have told, and return whether there was anything."""
        if messages := self._keyboard.unread_messages():
            await self._presenter.ask(MessageDialog(self._keyboard.public.title, messages))
        return bool(messages)

    def _moment_in(self, scene: Scene) -> Moment | None:
        if not self._presenter.app.settings.animation:
            return None
        return moment_of(scene.view, scene.news_lines, self._keyboard.sides)

    async def _show_moment(self, moment: Moment, view: View) -> None:
        self._rout = None
        if self.controller.asked_for or self._curtains.is_lifted:  # it would take the next key
            return
        self._presenter.panes.status.set_tail("")
        if view.side == self._keyboard.seat.side:
            self._presenter.show(view)
        is_next = orders_come_next(self._keyboard.seat.view)
        await (self.controller.tell if is_next else self._presenter.ask)(MomentScreen(moment))

    def _noted(self, line: NewsLine) -> Content:
        unseen = line.kind == "battle" and line.battle and self._reveals.is_unseen(line.battle)
        return self._walkovers.with_key(marked(line)) if unseen else marked(line)

    async def _until_ready(self, battle: Battle) -> None:
        """Wait until the player can be shown a battle's dice. At one keyboard, that is at once."""

    async def _announce_elimination(self, scene: Scene) -> None:
        """Show a notice when a person is put out of a war that goes on."""
        for line in scene.news_lines:
            if line.kind == "out" and line.side in self._keyboard.sides and not scene.view.ending:
                message = f"{line.text} The war goes on between the others."
                await self._presenter.ask(Notice("Out of the war", message))


def worth_telling(news: Iterable[NewsLine]) -> list[NewsLine]:
    """The news less a battle's stages, and less what has a place of its own."""
    return [line for line in news if line.kind not in _KINDS_NOT_SHOWN]


def _why_wanted(view: View, side: Side | None) -> str:
    """The curtain's reason for calling a person. Anybody may read it, so it is all public."""
    battle = view.battle
    if battle is None:
        return "You have a decision to make."
    name = view.galaxy.name(battle.place)
    if battle.revealed_sides is None:
        attacker, defender = map(view.side_name, battle.sides)
        forced = side != battle.sides[ATTACKER] and battle.forced
        task = f"you must be {forced}" if forced else "pick your strategy"
        return f"{attacker} against {defender} at {name}: {task}."
    return f"The battle for {name} needs your decision."
