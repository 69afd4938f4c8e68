"""The war room in which a lost war's turning point is played again."""

from typing import Literal

from textual import work

from nineTox.chronicle.records import PartOf
from nineTox.play.keyboard import Keyboard, Owner
from nineTox.rules.model.view import View
from nineTox.solo.challenge import Challenge, start_from
from nineTox.ui.base_app import NewSave, app_of, key_for
from nineTox.ui.map.symbols import OBJECTIVE
from nineTox.ui.solo.retries import RetryScreen
from nineTox.ui.text import text
from nineTox.ui.tutorial.coach import Coaching
from nineTox.ui.widgets.dialogs import Choice, Choose


class ChallengeScreen(RetryScreen):
    """It stops as the side's next turn opens, and says whether the goal was met."""

    def __init__(self, keyboard: Keyboard, owner: Owner, challenge: Challenge) -> None:
        super().__init__(keyboard)
        self._owner, self._challenge, self._is_judged = owner, challenge, False

    def coaching(self, view: View) -> Coaching:
        it = self._challenge
        goal = f"{OBJECTIVE} Open round {it.round + 1} with a chance of {it.wanted}% or better"
        past = f"In the war, your chance of winning fell here from {it.before}% to {it.after}%. "
        now = text(
            "By the admiral's judgment it is now ",
            (f"{it.chance_in(self.keyboard.public)}%", "bold"),
            "." if it.is_over(view) else ", but the enemy has yet to reply.",
        )
        keys = [(key_for(self, "war_room.concede"), "try again, with new dice")]
        return Coaching(goal, text(past, now), keys)

    def next_try(self) -> NewSave:
        return self._from(self._challenge.point, self._challenge.part_of)

    def _from(self, point: int | None, part_of: PartOf | None) -> NewSave:
        return lambda folder: start_from(self._owner.replay(), point, part_of, folder)

    def on_shown(self) -> None:
        if (view := self.panes.view) and self._challenge.is_over(view):
            self._judge()

    async def conclude(self) -> None:
        self._judge()

    @work
    async def _judge(self) -> None:
        if self._is_judged:
            return
        self._is_judged, it, public = True, self._challenge, self.keyboard.public
        chance = it.chance_in(public)
        choices: list[Choice[NewSave | Literal[False]]] = [
            Choice(self.next_try(), "Try again", "with new dice"),
            Choice(False, "Main menu", "this try is not kept"),
        ]
        if not (public.ending or it.side in public.out):
            play_on = self._from(None, None)
            choices.insert(chance < it.wanted, Choice(play_on, "Play on", "as a war taken over"))
        title = "You have turned it" if chance >= it.wanted else "Not turned"
        message = (
            f"Your chance is {chance}%. The goal was {it.wanted}%, and the war gave {it.after}%."
        )
        if new_save := await self.app.push_screen_wait(Choose(title, choices, message=message)):
            self.give_way_to(new_save)
        else:
            self.discard()
            app_of(self).to_menu()
