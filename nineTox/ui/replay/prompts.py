"""What the replay asks: whose view to show, and whom to take command of."""

from functools import partial

from textual.content import Content

from nineTox.chronicle.news import Viewer
from nineTox.play.players import HUMAN
from nineTox.play.replay import Theatre
from nineTox.ui.app import NineToxApp
from nineTox.ui.opening import begin
from nineTox.ui.text import side_label, text
from nineTox.ui.widgets.dialogs import Choice, Choose, Confirm, Notice


def viewer_label(theatre: Theatre, viewer: Viewer) -> Content:
    if isinstance(viewer, int):
        return side_label(viewer, theatre.side_names[viewer])
    return text("public" if viewer is None else "everything")


async def _unlock(app: NineToxApp, theatre: Theatre) -> bool:
    warning = (
        "This war is not over. Unlocking it shows every side's secrets: units, supply, plans and "
        "sealed strategies. Whoever sees them can no longer play it out fairly.\n\nUnlock it?"
    )
    question = Confirm("Unlock the secrets?", warning, danger=True)
    if not theatre.unlocked and await app.push_screen_wait(question) is True:
        theatre.unlock()
    return theatre.unlocked


async def choose_viewer(app: NineToxApp, theatre: Theatre) -> None:
    def note(viewer: Viewer) -> str:
        words = "what that side knew" if isinstance(viewer, int) else "every side's secrets"
        words = "what everybody could see" if viewer is None else words
        return f"{words} (locked)" if theatre.is_locked(viewer) else words

    viewers = theatre.viewers
    choices = [
        Choice(at, viewer_label(theatre, each), note(each)) for at, each in enumerate(viewers)
    ]
    chosen = await app.push_screen_wait(
        Choose("Whose view?", choices, current=viewers.index(theatre.viewer))
    )
    if chosen is None:
        return
    if not theatre.is_locked(viewers[chosen]) or await _unlock(app, theatre):
        theatre.watch_as(viewers[chosen])


async def take_command(app: NineToxApp, theatre: Theatre) -> None:
    """Open the war room on a new save, unless the player thinks better of it."""
    if theatre.view().ending:
        app.push_screen(Notice("Take command", "The war is over here. Step back first."))
    elif await _unlock(app, theatre) and (players := await _choose_seats(app, theatre)):
        await begin(app, partial(theatre.take_command, players))


async def _choose_seats(app: NineToxApp, theatre: Theatre) -> list[str] | None:
    from nineTox.ai import LEVELS  # a replay that is only watched never loads the AI

    view, players = theatre.view(), theatre.players
    sides = [
        Choice(side, side_label(side, name), f"played by {players[side]}", side not in view.out)
        for side, name in enumerate(theatre.side_names)
    ]
    message = (
        f"Go on from round {view.round}, in a new save with new dice. This war stays as it is."
    )
    mine = await app.push_screen_wait(
        Choose("Take command of", sides, message=message, current=view.decider)
    )
    if mine is None:
        return None
    others = ", ".join(dict.fromkeys(each for side, each in enumerate(players) if side != mine))
    opponents = [
        Choice("", "as before", others),
        *(Choice(level, level, line) for level, line in LEVELS.items() if level != "random"),
        Choice(HUMAN, "people", "Hot-seat, at this keyboard."),
    ]
    against = await app.push_screen_wait(Choose("Against", opponents))
    if against is None:
        return None
    return [HUMAN if side == mine else against or each for side, each in enumerate(players)]
