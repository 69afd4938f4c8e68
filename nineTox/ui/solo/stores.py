"""What a screen does about a stored file that cannot be read."""

from collections.abc import Callable
from typing import TypeVar

from nineTox.errors import GameError
from nineTox.solo.store import DamagedFile, Store
from nineTox.ui.base_app import BaseApp
from nineTox.ui.widgets.dialogs import Confirm

T = TypeVar("T")


def with_stored(
    app: BaseApp, store: Store[T], then: Callable[[T], object], read: Callable[[], T] | None = None
) -> None:
    """Call `then` with a store's value. If its file is damaged, offer to start afresh first.

    `read` gets the value, if there is more to that than `store.read`.
    """

    def start_afresh(agreed: bool | None) -> None:
        try:
            if agreed and (kept := store.set_aside()):
                app.notify(f"The damaged file is kept as {kept}")
        except GameError as error:
            app.show_error(error)
        else:
            if agreed:
                with_stored(app, store, then, read)

    try:
        value = (read or store.read)()
    except DamagedFile as error:
        offer = f"{error.message}\n\nStart afresh? The damaged file then gets another name."
        app.push_screen(Confirm(error.title, offer, danger=True), start_afresh)
    except GameError as error:
        app.show_error(error)
    else:
        then(value)
