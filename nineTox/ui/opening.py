"""Getting a table for a war, with a way on from whatever is wrong with its file."""

from collections.abc import Callable
from pathlib import Path

from nineTox.chronicle.errors import DamagedSave, SaveFailed, SaveInUse
from nineTox.chronicle.file_names import expanded
from nineTox.errors import GameError
from nineTox.play.table import Table
from nineTox.ui.app import NineToxApp
from nineTox.ui.widgets.dialogs import AskText, Choice, Choose, Confirm

# Makes a table with a new save in a folder. None is the usual folder.
NewSave = Callable[[Path | None], Table]


async def resume(app: NineToxApp, path: Path) -> None:
    def copy(folder: Path | None) -> Table:
        return Table.recover(path, folder)

    try:
        table = Table.resume(path)
    except DamagedSave as error:
        if not error.recoverable:
            app.show_error(error)
        elif await app.push_screen_wait(Confirm(error.title, _recovery(error))):
            await begin(app, copy)
    except (SaveInUse, SaveFailed) as error:
        ways = [
            Choice("retry", "Try again"),
            Choice("copy", "Go on in a copy", "this file stays as it is"),
            Choice("watch", "Watch its replay"),
        ]
        match await app.push_screen_wait(Choose(error.title, ways, message=error.message)):
            case "retry":
                await resume(app, path)
            case "copy":
                await begin(app, copy)
            case "watch":
                app.open_replay(path)
    except GameError as error:
        app.show_error(error)
    else:
        await app.screens_built()
        app.open_war(table)


def _recovery(error: DamagedSave) -> str:
    return (
        f"{error.message}\n\nGo on from record {error.record - 1}, the last good one? "
        "The war gets a new file, and the damaged one is kept as it is."
    )


async def begin(app: NineToxApp, new_save: NewSave, folder: Path | None = None) -> None:
    try:
        table = new_save(folder)
    except SaveFailed as error:
        ways = [Choice("retry", "Try again"), Choice("elsewhere", "Save in another folder")]
        way = await app.push_screen_wait(Choose(error.title, ways, message=error.message))
        if way == "retry":
            await begin(app, new_save, folder)
        elif way == "elsewhere" and (typed := await app.push_screen_wait(folder_dialog())):
            await begin(app, new_save, expanded(typed))
    except GameError as error:
        app.show_error(error)
    else:
        await app.screens_built()
        app.open_war(table)


def folder_dialog() -> AskText:
    return AskText("Another folder", message="Keep this war's save in:", longest=400)
