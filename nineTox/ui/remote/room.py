"""The war room of a hosted war, for a guest's seat, a watcher, or the host's own keyboard."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from nineTox.chronicle.narration import NewsLine
from nineTox.play.hosted_keyboard import HostedKeyboard
from nineTox.play.keyboard import Keyboard
from nineTox.ui.base_app import BaseApp, app_of
from nineTox.ui.phrases import marked
from nineTox.ui.remote import absence
from nineTox.ui.remote.attendance import Attendance
from nineTox.ui.remote.hosted_loop import HostedLoop
from nineTox.ui.text import dim, lines
from nineTox.ui.war.curtain import OwnerAction
from nineTox.ui.war.game_loop import worth_telling
from nineTox.ui.war.screen import STUDIES, WarScreen
from nineTox.ui.widgets.dialogs import Confirm, Notice

_MAX_NEWS: Final = 200  # lines
_PUBLIC_STUDIES: Final = ("briefing", "battles")


class HostedRoom(WarScreen):
    HELP = f"""While others decide, you can study the map, your army and the dossiers. If you have
    touched a key meanwhile, nothing opens by itself: Enter goes on when it is your move.

    {WarScreen.HELP}"""
    _loop: HostedLoop

    def __init__(self, keyboard: HostedKeyboard) -> None:
        self._hosted = keyboard
        self._attendance: Attendance | None = None
        super().__init__(keyboard)
        self.action_go_on, self.action_interrupt = self._loop.go_on, self._interrupt

    def make_loop(self, offers_to_play_on: bool) -> HostedLoop:
        return HostedLoop(self._hosted, self._presenter)

    def on_compose(self) -> None:
        if self._hosted.owner:  # a guest's app attends for as long as it runs
            app = app_of(self)
            self._attendance = Attendance(app, self._hosted)

    def on_unmount(self) -> None:
        if self._attendance:
            self._attendance.end()

    async def introduce(self) -> None:
        keyboard = self._hosted
        self.run_worker(self._loop.follow)  # type: ignore[arg-type]
        self._loop.recall(keyboard.latest_news(turns=1))
        if not keyboard.public.ending and (missed := worth_telling(keyboard.missed_news())):
            self._presenter.show(keyboard.seat.view)
            await self._presenter.ask(news_dialog("While you were away", missed))

    async def conclude(self) -> None:
        await self._presenter.wait_until_on_top()
        await show_the_end(app_of(self), self._hosted)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        keyboard, name = self._hosted, parameters[0] if action == "order" else action
        if name in STUDIES and keyboard.seat.side is None and name not in _PUBLIC_STUDIES:
            return False
        if action == "interrupt" and not keyboard.owner:
            has_a_side = keyboard.seat.side not in (None, *keyboard.public.out)
            is_at_rest = self._presenter.mode in ("orders", "aside", "studying", "called")
            return parameters == ("seats",) and has_a_side and is_at_rest
        return super().check_action(action, parameters)

    def action_order(self, name: str) -> None:
        if name == "briefing" and self._presenter.mode != "orders":
            news = worth_telling(self._hosted.latest_news(turns=len(self._hosted.side_names)))
            self.app.push_screen(news_dialog("The news", news))
        else:
            super().action_order(name)

    def _interrupt(self, action: OwnerAction) -> None:
        app, keyboard = app_of(self), self._hosted
        if action != "seats":
            self._loop.interrupt(action)
            return
        job = partial(absence.own_seat, app, keyboard)
        if war := keyboard.hosted:
            change_seats = partial(self._loop.interrupt, "seats")
            job = partial(absence.every_seat, app, keyboard, war, change_seats)
        self.run_worker(job, group="seats", exclusive=True)  # type: ignore[arg-type]


def hosted_room(keyboard: Keyboard) -> WarScreen:
    assert isinstance(keyboard, HostedKeyboard)
    return HostedRoom(keyboard)


def leave_dialog() -> Confirm:
    return Confirm("Leave the war?", "Your link brings you back, and nothing is lost.")


def news_dialog(title: str, news: Sequence[NewsLine]) -> Notice:
    rows = [marked(line) for line in reversed(news[-_MAX_NEWS:])]
    return Notice(f"{title}, the latest first", lines(rows) or dim("Nothing has happened yet."))


async def show_the_end(app: BaseApp, keyboard: HostedKeyboard) -> None:
    """Show how the war ended, and then leave it."""
    from nineTox.ui.replay.end_screen import EndScreen  # so that a war opens without its charts

    side = None if keyboard.owner else keyboard.seat.side
    while True:
        await app.push_screen_wait(EndScreen(keyboard.replay(), side=side))
        if keyboard.owner:
            break
        if await app.push_screen_wait(leave_dialog()):
            break
    app.to_menu()
