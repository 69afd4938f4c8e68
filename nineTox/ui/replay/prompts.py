"""The replay's dialogs: whose view to show, and which side to take command of."""

from functools import partial

from textual.content import Content

from nineTox.chronicle.news import Viewer
from nineTox.chronicle.records import HUMAN, player_words
from nineTox.play.keyboard import take_over_war
from nineTox.play.replay import Replay
from nineTox.ui.base_app import BaseApp
from nineTox.ui.opening import open_new_war
from nineTox.ui.text import side_label, text
from nineTox.ui.widgets.dialogs import Choice, Choose, Confirm, Notice


def viewer_label(replay: Replay, viewer: Viewer) -> Content:
    if isinstance(viewer, int):
        return side_label(viewer, replay.side_names[viewer])
    return text("public" if viewer is None else "everything")


async def unlock(app: BaseApp, replay: Replay) -> bool:
    warning = (
        "This war is not over. Unlocking it shows every side's secrets: units, supply, plans and "
        "picks. Whoever sees them can no longer play it out fairly.\n\nUnlock it?"
    )
    question = Confirm("Unlock the secrets?", warning, danger=True)
    if not replay.unlocked and await app.push_screen_wait(question) is True:
        replay.unlock()
    return replay.unlocked


async def choose_viewer(app: BaseApp, replay: Replay) -> None:
    """Ask whose view to show, and switch to it. A locked view needs a confirmation."""

    def note(viewer: Viewer) -> str:
        words = "what that side knew" if isinstance(viewer, int) else "every side's secrets"
        words = "what everybody could see" if viewer is None else words
        return f"{words} (locked)" if replay.is_locked(viewer) else words

    viewers = replay.viewers
    choices = [
        Choice(at, viewer_label(replay, each), note(each)) for at, each in enumerate(viewers)
    ]
    dialog = Choose("Whose view?", choices, current=viewers.index(replay.viewer), harmless=True)
    if (chosen := await app.push_screen_wait(dialog)) is None:
        return
    if not replay.is_locked(viewers[chosen]) or await unlock(app, replay):
        replay.watch_as(viewers[chosen])


async def take_command(app: BaseApp, replay: Replay) -> None:
    """Ask who plays each side, and go on from here in a new save, unless the player cancels."""
    if replay.view().ending:
        app.push_screen(Notice("Take command", "The war is over here. Go back first."))
    elif await unlock(app, replay) and (players := await _choose_seats(app, replay)):
        await open_new_war(app, partial(take_over_war, replay, players), app.open_war)


async def _choose_seats(app: BaseApp, replay: Replay) -> list[str] | None:
    from nineTox.ai import LEVELS  # a replay that is only watched never loads the AI

    view, players = replay.view(), replay.players
    words = [player_words(each) for each in players]
    sides = [
        Choice(side, side_label(side, name), f"played by {words[side]}", side not in view.out)
        for side, name in enumerate(replay.side_names)
    ]
    terms = f"Go on from round {view.round}, in a new save with new dice. This war stays as it is."
    dialog = Choose("Take command of", sides, message=terms, current=view.decider)
    if (mine := await app.push_screen_wait(dialog)) is None:
        return None
    others = ", ".join(dict.fromkeys(words[:mine] + words[mine + 1 :]))
    opponents = [
        Choice("", "as before", others),
        *(Choice(level, level, line) for level, line in LEVELS.items() if level != "random"),
        Choice(HUMAN, "people", "Hot-seat, at this keyboard."),
    ]
    if (against := await app.push_screen_wait(Choose("Against", opponents))) is None:
        return None
    return [HUMAN if side == mine else against or each for side, each in enumerate(players)]
