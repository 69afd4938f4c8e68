"""The war room's loop for a hosted war, which can change at any moment by another's doing."""

import asyncio
from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import Final

from textual.content import Content

from nineTox.chronicle.narration import NewsLine
from nineTox.chronicle.news import Scene
from nineTox.chronicle.records import is_human
from nineTox.play.hosted_keyboard import HostedKeyboard, as_drawn
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.terms import Refusal
from nineTox.rules.model.view import View
from nineTox.ui.phrases import battle_title, side_named, warning
from nineTox.ui.remote.chat_dialog import ChatDialog
from nineTox.ui.text import dim, text
from nineTox.ui.war.game_loop import GameLoop, worth_telling
from nineTox.ui.war.headlines import weight
from nineTox.ui.war.moments import Moment
from nineTox.ui.war.presenter import Presenter

_TRACED: Final = 12  # the latest lines of news, which are drawn on the map
_NOTE_ROWS: Final = 3
_BUSY: Final = -1  # a count of keys that is never the app's
# An idle window is brought up to date in its turn, which takes so many seconds, and then rests.
_REPAINT_SECONDS: Final = 0.03
_REST_SECONDS: Final = 0.3


class HostedLoop(GameLoop):
    """While others decide, the map is kept up to date and the cursor is left alone.

    A player who has touched a key meanwhile is only called, and goes on when ready. A decision that
    is taken away, as by the clock or an undo, has its screens closed.
    """

    def __init__(self, keyboard: HostedKeyboard, presenter: Presenter) -> None:
        super().__init__(keyboard, presenter, offers_to_play_on=True)
        self._hosted = keyboard
        self._keys_before_waiting: int | None = None  # None, unless the player is waiting
        self._decision: Hashable = None
        self._deciding: asyncio.Timeout | None = None  # expires when that decision is gone
        self._lately: list[NewsLine] = []
        self._remark: Content | None = None  # under the news, until there is more
        self._traced: list[NewsLine] | None = None

    async def follow(self) -> None:
        """Stir the loop after each change that can be seen from here."""
        keyboard = self._hosted
        async for _ in keyboard.changes():
            if self._deciding and self._decision != keyboard.decision:
                self._decision = keyboard.decision
                if not keyboard.made_last_change:
                    self._deciding.reschedule(0)
                    self._deciding = None
            elif self._is_urgent:
                self.controller.wake()
            elif keyboard.has_news:
                async with keyboard.repainting:
                    self.controller.wake()
                    await asyncio.sleep(_REPAINT_SECONDS)
                await self._rest()

    @property
    def _is_urgent(self) -> bool:
        """Whether the loop is needed for more than keeping an idle window up to date."""
        keyboard, mode = self._hosted, self._presenter.mode
        if mode == "studying":
            return keyboard.is_called
        return keyboard.has_news or (mode == "called" and not keyboard.is_called)

    async def _rest(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_REST_SECONDS):
                while not self._hosted.is_called:
                    await self._hosted.wait()

    def go_on(self) -> None:
        """Go on to whatever the player has been called for."""
        self._keys_before_waiting = None
        self.controller.queue(self.controller.do_nothing)

    @property
    def _is_busy(self) -> bool:
        """Whether the player has done anything while waiting, so that a key may be on its way."""
        return self._keys_before_waiting not in (None, self._presenter.app.keys_and_clicks)

    async def _step(self, public: View) -> None:
        keyboard = self._hosted
        if self._interruption or not keyboard.is_called:
            await super()._step(public)
        elif self._is_busy:
            await self._study(self._call(public))
        else:
            await self._decide(public)

    async def _decide(self, public: View) -> None:
        self._keys_before_waiting, self._lately, self._remark = None, [], None
        self._decision, self._traced = self._hosted.decision, None
        if self._presenter.mode in ("studying", "called"):
            self._presenter.say()
        said_before = self._hosted.chat[-1].number if self._hosted.chat else 0
        try:
            async with asyncio.timeout(None) as self._deciding:
                await super()._step(public)
        except (TimeoutError, Refusal):
            await self._give_up_deciding()
            since = [it for it in self._hosted.chat if it.number > said_before and not it.sender]
            self._remark = warning(since[-1].words if since else "The war has moved on.")
        finally:
            self._deciding = None

    async def _give_up_deciding(self) -> None:
        self._deciding = None
        app, room = self._presenter.app, self._presenter.panes.screen
        await app.screens_built()
        was_chatting = any(isinstance(screen, ChatDialog) for screen in app.screen_stack)
        while app.screen is not room:
            app.pop_screen()
        if was_chatting and app.attendance:
            app.attendance.open_chat()
        self.controller.drop_plans()
        self._keys_before_waiting = _BUSY  # since a key may have been meant for those screens

    async def _wait_for_others(self, public: View) -> None:
        keyboard = self._hosted
        if keyboard.owner:
            await self._hide_secrets(public)
            if keyboard.is_one_team and keyboard.seat.side is None:
                keyboard.sit_as_at_first()
        if keyboard.is_called or keyboard.has_news or public != keyboard.public:
            return
        is_ours = public.turn in keyboard.sides and not (public.awaits_roll or public.ending)
        if is_ours and not is_human(keyboard.seat.players[public.decider]):
            self._presenter.show(keyboard.seat.view)
            self.playback.wait_for(public.side_name(public.decider))
            await keyboard.wait()
        else:
            if self._keys_before_waiting is None:
                self._keys_before_waiting = self._presenter.app.keys_and_clicks
            await self._study()

    async def _study(self, call: Content | None = None) -> None:
        """Show the war as it stands, and wait for a change or for the key of a page."""
        presenter, view = self._presenter, self._hosted.seat.view
        self.playback.stop()
        shown = presenter.panes.view
        is_stale = shown is None or as_drawn(shown) != as_drawn(view)
        if self._traced != self._lately:
            self._traced = self._lately
            presenter.panes.map.trace(self._lately, repaint=not is_stale)
        if is_stale:
            presenter.show(view)
        last = call or self._hint(view)
        told = _chief(view, self._lately, _NOTE_ROWS - bool(last))
        rows = [*map(self._noted, told), *filter(None, [last])]
        if rows != presenter.said:
            presenter.say(rows)
        await self.controller.run_next("called" if call else "studying")

    def _hint(self, view: View) -> Content | None:
        keyboard, key = self._hosted, self._presenter.key
        if view.side is not None and not keyboard.seat.is_in_play:
            back = key("war_room.interrupt('seats')")
            return text("An AI plays your side. ", dim(f"{back} takes it back."))
        if self._remark and not view.battle:
            return self._remark
        if battle := view.battle:
            forces = zip(battle.sides, battle.powers, strict=True)
            first, second = (text(side_named(view, side), f" {power}") for side, power in forces)
            after = dim(" Your choice is in." * keyboard.has_answered)
            after = dim(" The picks are in.") if battle.revealed_sides else after
            return text(f"{battle_title(view, battle)}: ", first, " against ", second, ".", after)
        if self._lately:
            return None
        return dim(f"Look about while you wait. {key('war_room.briefing')} lists the latest news.")

    def _call(self, public: View) -> Content:
        if public.battle:
            return self._with_key(f"{battle_title(public, public.battle)}: it is your decision.")
        is_turn = self._hosted.wanted == public.turn and not self._hosted.question
        return self._with_key("It is your turn." if is_turn else "It is your decision.")

    def _with_key(self, words: str) -> Content:
        key = self._presenter.key("war_room.go_on")
        return text((words, "bold $accent"), f" {key} goes on, when you are ready.")

    # News

    def recall(self, news: Sequence[NewsLine]) -> None:
        """Begin with some news from before this window was opened."""
        self._lately = worth_telling(news)[-_TRACED:]

    async def _show_news(self) -> None:
        if self._keys_before_waiting is not None and self._hosted.was_undone:
            self._lately, self._remark = [], dim("An order has been taken back.")
        await super()._show_news()

    def _show_outcome(self, view: View) -> None:
        """If the player is to wait, the news is kept for `_study`, which paints it all at once."""
        if self._hosted.is_called and not self._is_busy:
            super()._show_outcome(view)
        elif self._news:
            self._lately = [*self._lately, *self._news][-_TRACED:]
            self._remark = self._remark if self._keys_before_waiting == _BUSY else None

    def _moment_in(self, scene: Scene) -> Moment | None:
        """A banner would cover the map, so it is only for the player's own turn."""
        is_ours = scene.view.turn in self._hosted.sides or scene.view.ending
        return super()._moment_in(scene) if is_ours and not self._is_busy else None

    async def _until_ready(self, battle: Battle) -> None:
        while self._is_busy:
            title = battle_title(self._hosted.public, battle)
            await self._study(self._with_key(f"{title}: the dice are in."))
        self._keys_before_waiting = None


def _chief(view: View, news: Sequence[NewsLine], most: int) -> list[NewsLine]:
    """The latest line, and before it those that matter most."""
    ranked = sorted(range(len(news) - 1), key=lambda at: weight(view, news[at]))
    return [*(news[at] for at in sorted(ranked[1 - most :])), *news[-1:]]
