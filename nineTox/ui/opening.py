"""Starts or resumes a war, and offers ways to recover if its save cannot be read or written."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from nineTox.chronicle.errors import DamagedSave, SaveFailed, SaveInUse
from nineTox.chronicle.file_names import expanded
from nineTox.chronicle.records import is_human, name_of, player_words
from nineTox.errors import GameError
from nineTox.play.keyboard import Keyboard, recover_war, resume_war
from nineTox.rules.model.terms import Refusal
from nineTox.ui.base_app import BaseApp, NewSave
from nineTox.ui.phrases import sentence
from nineTox.ui.text import lines
from nineTox.ui.widgets.dialogs import AskText, Choice, Choose, Confirm, ErrorDialog, Notice

Then = Callable[[Keyboard], None]  # what is done with the war once it is open


async def resume(app: BaseApp, path: Path, then: Then, players: Sequence[str] = ()) -> None:
    """Open a saved war. If the file is damaged, in use or unwritable, offer to use a copy."""
    copy = partial(recover_war, path)
    try:
        keyboard = resume_war(path)
    except DamagedSave as error:
        offer = (
            f"{error.message}\n\nGo on from record {error.record - 1}, the last good one? "
            "The war gets a new file, and the damaged one is kept as it is."
        )
        if not error.recoverable:
            app.show_error(error)
        elif await app.push_screen_wait(Confirm(error.title, offer)):
            await open_new_war(app, copy, then, players=players)
    except (SaveInUse, SaveFailed) as error:
        choices = [
            Choice("retry", "Try again"),
            Choice("copy", "Go on in a copy", "this file stays as it is"),
            Choice("watch", "Watch its replay"),
        ]
        match await app.push_screen_wait(Choose(error.title, choices, message=error.message)):
            case "retry":
                await resume(app, path, then, players)
            case "copy":
                await open_new_war(app, copy, then, players=players)
            case "watch":
                app.open_replay(path)
    except GameError as error:
        app.show_error(error)
    else:
        await _open(app, keyboard, then, players)


async def _open(app: BaseApp, keyboard: Keyboard, then: Then, players: Sequence[str]) -> None:
    """Go on to the war, after any change of seats that was asked for."""
    with ExitStack() as unless_opened:
        unless_opened.callback(keyboard.close)
        if players:
            await change_seats(app, keyboard, players)
        await app.screens_built()
        unless_opened.pop_all()
    then(keyboard)


async def change_seats(app: BaseApp, keyboard: Keyboard, players: Sequence[str]) -> bool:
    """Change who plays each side, and say whether that was done.

    The table must agree first if somebody will see secrets that were not theirs.
    """
    names = keyboard.public.side_names
    newcomers = [
        f"{sentence(player_words(new))} will see every secret of {names[side]}."
        for side, (old, new) in enumerate(zip(keyboard.seat.players, players, strict=True))
        if is_human(new) and old != new and not _is_only_named(old, new, keyboard.seat.players)
    ]
    if keyboard.owner is None or tuple(players) == keyboard.seat.players:
        return False
    if newcomers and not await table_agrees(app, newcomers):
        return False
    pairs = zip(keyboard.seat.players, players, strict=True)
    if any(
        old != new and not (is_human(old) and is_human(new)) for old, new in pairs
    ) and not await may_forfeit(app, keyboard):
        return False
    try:
        keyboard.owner.reseat(players)
        keyboard.sit_as_at_first()
    except GameError as error:
        await app.push_screen_wait(ErrorDialog(error))
        return False
    except Refusal as refusal:
        await app.push_screen_wait(Notice("The seats stay as they are", str(refusal)))
        return False
    return True


def _is_only_named(old: str, new: str, seated: Sequence[str]) -> bool:
    """Whether the person in a seat merely gets a name, and not that of one in another seat."""
    names = [name_of(each).casefold() for each in seated]
    return is_human(old) and not name_of(old) and name_of(new).casefold() not in names


async def may_forfeit(app: BaseApp, keyboard: Keyboard) -> bool:
    """If the war is a tour's, ask whether to go on with something that makes it a defeat there."""
    if not (keyboard.part_of and keyboard.part_of.kind == "tour"):
        return True
    message = "With other players or a referee, this war counts as a defeat in your tour. Go on?"
    return bool(await app.push_screen_wait(Confirm("Forfeit the war?", message, danger=True)))


async def table_agrees(app: BaseApp, warnings: Sequence[str]) -> bool:
    """Ask everybody at the table whether somebody may see secrets."""
    message = lines([*warnings, "", "What is seen cannot be unseen. Does everybody agree?"])
    question = Confirm("A question for the table", message, danger=True)
    return bool(await app.push_screen_wait(question))


async def open_new_war(
    app: BaseApp,
    new_save: NewSave,
    then: Then,
    folder: Path | None = None,
    players: Sequence[str] = (),
) -> None:
    """Open a war in a new save. If it cannot be written, offer a retry or another folder."""
    try:
        keyboard = new_save(folder)
    except SaveFailed as error:
        choices = [Choice("retry", "Try again"), Choice("elsewhere", "Save in another folder")]
        chosen = await app.push_screen_wait(Choose(error.title, choices, message=error.message))
        if chosen == "retry":
            await open_new_war(app, new_save, then, folder, players)
        elif chosen == "elsewhere" and (typed := await app.push_screen_wait(folder_dialog())):
            await open_new_war(app, new_save, then, expanded(typed), players)
    except GameError as error:
        app.show_error(error)
    else:
        await _open(app, keyboard, then, players)


def folder_dialog() -> AskText:
    """The dialog that asks for another folder to save in."""
    return AskText("Another folder", message="Keep this war's save in:", longest=400)
