"""Starts or resumes a war, and offers ways to recover if its save cannot be read or written."""

from pathlib import Path

from nineTox.chronicle.errors import DamagedSave, SaveFailed, SaveInUse
from nineTox.chronicle.file_names import expanded
from nineTox.errors import GameError
from nineTox.play.opening import recover_war, resume_war
from nineTox.play.seat import Seat
from nineTox.ui.base_app import BaseApp, NewSave
from nineTox.ui.widgets.dialogs import AskText, Choice, Choose, Confirm


async def resume(app: BaseApp, path: Path) -> None:
    """Open a saved war. If the file is damaged, in use or unwritable, offer to use a copy."""

    def copy(folder: Path | None) -> Seat:
        return recover_war(path, folder)

    try:
        seat = resume_war(path)
    except DamagedSave as error:
        if not error.recoverable:
            app.show_error(error)
        elif await app.push_screen_wait(Confirm(error.title, _recovery_message(error))):
            await open_new_war(app, copy)
    except (SaveInUse, SaveFailed) as error:
        choices = [
            Choice("retry", "Try again"),
            Choice("copy", "Go on in a copy", "this file stays as it is"),
            Choice("watch", "Watch its replay"),
        ]
        match await app.push_screen_wait(Choose(error.title, choices, message=error.message)):
            case "retry":
                await resume(app, path)
            case "copy":
                await open_new_war(app, copy)
            case "watch":
                app.open_replay(path)
    except GameError as error:
        app.show_error(error)
    else:
        await app.screens_built()
        app.open_war(seat)


def _recovery_message(error: DamagedSave) -> str:
    return (
        f"{error.message}\n\nGo on from record {error.record - 1}, the last good one? "
        "The war gets a new file, and the damaged one is kept as it is."
    )


async def open_new_war(app: BaseApp, new_save: NewSave, folder: Path | None = None) -> None:
    """Open a war in a new save. If it cannot be written, offer a retry or another folder."""
    try:
        seat = new_save(folder)
    except SaveFailed as error:
        choices = [Choice("retry", "Try again"), Choice("elsewhere", "Save in another folder")]
        chosen = await app.push_screen_wait(Choose(error.title, choices, message=error.message))
        if chosen == "retry":
            await open_new_war(app, new_save, folder)
        elif chosen == "elsewhere" and (typed := await app.push_screen_wait(folder_dialog())):
            await open_new_war(app, new_save, expanded(typed))
    except GameError as error:
        app.show_error(error)
    else:
        await app.screens_built()
        app.open_war(seat)


def folder_dialog() -> AskText:
    """The dialog that asks for another folder to save in."""
    return AskText("Another folder", message="Keep this war's save in:", longest=400)
