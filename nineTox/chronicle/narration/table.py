"""News lines for the table itself: its seats and its referee."""

from typing import Final

from nineTox.chronicle.narration.context import EventContext, NewsLine
from nineTox.chronicle.people import player_words
from nineTox.chronicle.phrases import counted, listed
from nineTox.rules.events import referee
from nineTox.rules.model.referee import DiceMode

DICE_MODES: Final[dict[DiceMode, str]] = {
    "game": "the game rolls all the dice",
    "battles": "the table rolls for battles and raids",
    "all": "the table rolls every pool",
}


def narrate_table(context: EventContext) -> NewsLine | None:
    """The line for an event of the seats or the referee, or None for any other event."""
    match event := context.event:
        case referee.Reseated(players):
            seats = [
                f"{player_words(each)} for {context.name(at)}" for at, each in enumerate(players)
            ]
            return context.line("seats", f"The seats changed: {listed(seats)}.")
        case referee.Appointed(new):
            who = f"{new.name} is the referee" if new.name else "The war has a referee"
            return context.line("seats", f"{who}, and {DICE_MODES[new.dice]}.")
        case referee.RollRetracted(hits):
            roll = "a secret roll" if hits is None else f"a roll of {counted(hits, 'hit')}"
            return context.line("ruling", f"The referee took back {roll}.")
        case referee.Ruled() | referee.RuledInPrivate():
            side = event.side if isinstance(event, referee.RuledInPrivate) else None
            whom = "" if side is None else f", in private to {context.name(side)}"
            text = f"The referee{whom}: {event.deed} “{event.note}”"
            return context.line("ruling", text, side, event.place)
    return None
