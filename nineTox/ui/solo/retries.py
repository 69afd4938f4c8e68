"""What the war rooms of puzzles and challenges share: a try that can be thrown away for another."""

from contextlib import suppress
from pathlib import Path

from textual.binding import Binding

from nineTox.errors import GameError
from nineTox.play import library
from nineTox.play.keyboard import Keyboard
from nineTox.ui.base_app import NewSave, app_of
from nineTox.ui.keys import ACTIONS
from nineTox.ui.tutorial.coach import CoachedScreen


def instead_of(action_id: str, runs: str, label: str, about: str, *, show: bool = False) -> Binding:
    """Another use for the key of one of the war room's actions, since it has no key to spare."""
    return Binding(ACTIONS[action_id].keys, runs, label, show, tooltip=about, id=action_id)


class RetryScreen(CoachedScreen):
    """Override `next_try`."""

    BINDINGS = [  # noqa: RUF012
        instead_of("war_room.concede", "retry", "try again", "Start again from the beginning")
    ]
    commits = (*CoachedScreen.commits, "concede")  # the id that `retry` has

    def next_try(self) -> NewSave:
        raise NotImplementedError

    def action_retry(self) -> None:
        self.give_way_to(self.next_try())

    def give_way_to(self, new_save: NewSave) -> None:
        """Open another war in place of this try, whose save goes once the new one is made."""

        def start(folder: Path | None) -> Keyboard:
            keyboard = new_save(folder)
            self.discard()
            return keyboard

        self.keyboard.close()
        app_of(self).to_menu()
        app_of(self).open_new(start)

    def discard(self) -> None:
        """Close this try and delete its save, so that the library does not fill up with them."""
        self.keyboard.close()
        if self.keyboard.owner:
            with suppress(GameError):  # it may have gone already
                library.delete(self.keyboard.owner.path)
