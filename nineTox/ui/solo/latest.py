"""What the player was last doing, for the first line of the main menu."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from typing import NamedTuple

from nineTox.errors import GameError
from nineTox.play.library import SavedWar, latest_unfinished
from nineTox.solo.record_keeping import catch_up
from nineTox.ui.base_app import BaseApp


class Doing(NamedTuple):
    words: str
    go_on: Callable[[], object]


def last_doing(app: BaseApp) -> Doing | None:
    with suppress(GameError):  # which is shown where the record is needed
        catch_up()  # before the library can rename or delete a save
    war = latest_unfinished()
    return Doing(_words(war), partial(app.open_save, war.path)) if war else None


def _words(war: SavedWar) -> str:
    assert war.summary
    part_of, name = war.summary.part_of, war.title
    if part_of and part_of.kind == "today":
        is_today = part_of.key == date.today().isoformat()
        name = "today's war" if is_today else f"the war of {part_of.key}"
    return f"{name}, round {war.summary.round}"
