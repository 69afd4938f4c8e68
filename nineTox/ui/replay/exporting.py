"""The dialogs that export a war to a file. Only the owner's app can open them."""

import asyncio
from pathlib import Path
from typing import Final

from nineTox.chronicle.file_names import expanded
from nineTox.chronicle.news import Viewer
from nineTox.paths import exports_folder
from nineTox.play.exports import FORMATS, FormatName
from nineTox.play.replay import Replay
from nineTox.rules.model.terms import Refusal
from nineTox.ui.base_app import BaseApp
from nineTox.ui.replay.prompts import unlock, viewer_label
from nineTox.ui.text import dim, lines
from nineTox.ui.widgets.dialogs import Choice, Choose, Notice
from nineTox.ui.widgets.form import Entries, Form, Number, Pick, Words

_MAX_PATH: Final = 400


async def export_war(app: BaseApp, replay: Replay, round_: int) -> None:
    """Ask what to export and where, with `round_` as the default, and then say where it went."""
    choices = [
        Choice(name, f"{form.noun.title()} ({form.suffix})", form.note)
        for name, form in FORMATS.items()
    ]
    if (name := await app.push_screen_wait(Choose("Export", choices, harmless=True))) is None:
        return
    if replay.is_locked(FORMATS[name].viewer(None)) and not await unlock(app, replay):
        return
    if path := await app.push_screen_wait(_form(replay, name, round_)):
        said = [str(path)]
        if name == "recap":
            app.copy_to_clipboard(path.read_text("utf-8"))
            said += ["", "It is on the clipboard too, if your terminal allows that."]
        app.push_screen(Notice("Exported", lines(said)))


def _form(replay: Replay, name: FormatName, round_: int) -> Form[Path]:
    form, reached = FORMATS[name], replay.rounds
    entries: Entries = [("At the end of round", Number(round_, reached[0], reached[-1]))]
    if not form.is_of_a_moment:
        span = (round_, round_) if name == "recap" else (reached[0], reached[-1])
        # What is posted in the middle of a war must not hold a secret by mistake.
        viewers = [each for each in replay.viewers if not replay.is_locked(each)]
        default = viewers[-1] if replay.ending else None
        entries = [
            ("From round", Number(span[0], reached[0], reached[-1])),
            ("To round", Number(span[1], reached[0], reached[-1])),
            ("Whose view", Pick([(it, viewer_label(replay, it)) for it in viewers], default)),
        ]

    async def write(folder: str, first: int, last: int = 0, viewer: Viewer = None) -> Path:
        if (last := last or first) < first:
            raise Refusal("The first round cannot come after the last.")
        place = exports_folder() / expanded(folder)  # which a whole path takes the place of
        # In a thread, so that a hosted war's guests do not wait for it.
        return await asyncio.to_thread(replay.export, name, viewer, range(first, last + 1), place)

    folder = Words(str(exports_folder()), _MAX_PATH, required=True)
    return Form(
        f"Export the {form.noun}",
        [*entries, ("In the folder", folder)],
        lambda *values: write(values[-1], *values[:-1]),
        dim("A map shows only what is public.") if form.shows == "public" else "",
    )
