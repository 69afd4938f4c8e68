"""The dialogs for absent players: the host's for any seat and the clock, a guest's for its own."""

from collections.abc import Callable
from functools import partial
from typing import Final

from nineTox.ai import LEVELS
from nineTox.errors import GameError
from nineTox.play.hosted import STAND_IN, HostedWar, duration
from nineTox.play.hosted_keyboard import HostedKeyboard, Person
from nineTox.rules.model.terms import Refusal
from nineTox.ui.base_app import BaseApp
from nineTox.ui.remote.company_line import standing_of
from nineTox.ui.text import dim, side_label, text
from nineTox.ui.widgets.dialogs import Choice, Choose, Confirm, ErrorDialog, Notice

_CLOCKS: Final = (60, 120, 300, 600, 1_800, 3_600, 12 * 3_600, 24 * 3_600, 72 * 3_600)


async def own_seat(app: BaseApp, keyboard: HostedKeyboard) -> None:
    """Let a guest hand its seat to an AI, or take it back."""
    if not keyboard.seat.is_in_play:
        question = Confirm("Take your seat back?", "The AI stops at once, even in mid-turn.")
        if await app.push_screen_wait(question):
            await _try(app, keyboard.take_back)
    elif level := await app.push_screen_wait(_levels("Have an AI play for you")):
        await _try(app, partial(keyboard.stand_in, level))


async def every_seat(
    app: BaseApp,
    keyboard: HostedKeyboard,
    war: HostedWar,
    change_seats: Callable[[], None] | None = None,
) -> None:
    """Let the host pass for somebody, hand a seat to an AI or back, or set the clock."""
    people = keyboard.company.people
    clock = f"{duration(war.clock)} at a time" if war.clock else "off"
    choices: list[Choice[Person | str]] = [
        *(
            Choice[Person | str](it, side_label(it.side, war.name_of(it.side)), standing_of(it))
            for it in people
        ),
        Choice("clock", "The clock", clock),
    ]
    if change_seats:
        choices.append(Choice("seats", "Change the seats", "names, and who is a person"))
    match await app.push_screen_wait(Choose("The seats", choices, harmless=True)):
        case Person() as person:
            await _one_seat(app, war, person)
        case "clock":
            times = [Choice(0, "off"), *(Choice(each, duration(each)) for each in _CLOCKS)]
            message = dim("Whoever keeps the war waiting for so long at a time is passed.")
            dialog = Choose("The clock", times, message=message, current=int(war.clock or 0))
            if (seconds := await app.push_screen_wait(dialog)) is not None:
                war.set_clock(seconds or None)
        case "seats" if change_seats:
            change_seats()


async def _one_seat(app: BaseApp, war: HostedWar, person: Person) -> None:
    side, name, waiting = person.side, war.name_of(person.side), war.waiting
    is_awaited = bool(waiting and side in waiting.sides and not person.stand_in)
    choices = [
        Choice("pass", "Pass", "end the turn, or answer plainly in this battle", is_awaited),
        Choice("ai", "Have an AI stand in", "until the seat is taken back", not person.stand_in),
        Choice("back", "Give the seat back", "", bool(person.stand_in)),
    ]
    match await app.push_screen_wait(Choose(name, choices)):
        case "pass":
            await _try(app, partial(war.pass_turn, side))
        case "ai" if level := await app.push_screen_wait(_levels(f"Who stands in for {name}?")):
            await _try(app, partial(war.stand_in, side, level))
        case "back":
            await _try(app, partial(war.give_back, side))


def _levels(title: str) -> Choose[str]:
    choices = [Choice(level, level, line) for level, line in LEVELS.items() if level != "random"]
    message = dim("It plays at once, until the seat is taken back. Everybody is told.")
    return Choose(text(title), choices, message=message, current=STAND_IN)


async def _try(app: BaseApp, change: Callable[[], None]) -> None:
    try:
        change()
    except Refusal as refusal:
        await app.push_screen_wait(Notice("Nothing is changed", str(refusal)))
    except GameError as error:
        await app.push_screen_wait(ErrorDialog(error))
