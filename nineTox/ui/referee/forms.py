"""The forms for a war's seats, for its referee, and for the hits of the table's own dice."""

from collections.abc import Callable, Sequence
from typing import Final, TypeVar

from nineTox.ai import LEVELS
from nineTox.chronicle.narration.war import DICE_MODES
from nineTox.chronicle.phrases import dice
from nineTox.chronicle.records import HUMAN, MAX_PERSON_NAME, is_human, name_of, person
from nineTox.odds.phrases import dice_maiden, roll20
from nineTox.odds.pools import mean_hits, tail_chance
from nineTox.rules.model.referee import DiceMode, Referee, WantedRoll
from nineTox.rules.model.terms import MAX_DICE, Refusal
from nineTox.rules.model.view import View
from nineTox.ui.phrases import side_named
from nineTox.ui.text import columns, dim, lines, text
from nineTox.ui.widgets.form import Entries, Form, Number, Pick, Words

T = TypeVar("T")

_LEVELS: Final = [level for level in LEVELS if level != "random"]
_UNLIKELY: Final = 0.002


def seats_form(view: View, players: Sequence[str]) -> Form[list[str]]:
    """Asks who plays each side. It shows nothing but what is public."""
    entries: Entries = []
    for side, player in enumerate(players):
        current = HUMAN if is_human(player) else player
        kinds = {each: f"the {each}" for each in (*_LEVELS, current)} | {HUMAN: "a person"}
        name = Words(name_of(player), MAX_PERSON_NAME, "if a person")
        entries += [(side_named(view, side), Pick(kinds.items(), current)), ("  name", name)]

    def chosen(*values: str) -> list[str]:
        pairs = zip(values[::2], values[1::2], strict=True)
        return [person(name) if kind == HUMAN else kind for kind, name in pairs]

    return Form("The seats", entries, chosen, dim("A change is logged, and told to everybody."))


def referee_form(referee: Referee | None, appoint: Callable[[Referee], T]) -> Form[T]:
    """Asks for the referee's name and dice."""
    now = referee or Referee()
    entries: Entries = [
        ("Dice", Pick(DICE_MODES.items(), now.dice)),
        ("The referee's name", Words(now.name or "", hint="if you like")),
    ]

    def chosen(mode: DiceMode, name: str) -> T:
        return appoint(Referee(name or None, mode))

    message = "" if referee else "A referee sees everything and can change anything, on the record."
    return Form("The referee" if referee else "Give this war a referee", entries, chosen, message)


def hits_form(view: View, roll: WantedRoll, take: Callable[[int], None]) -> Form[bool]:
    """Shows a pool, and takes its hits as they are typed. It queries a wildly unlikely roll."""
    queried: set[int] = set()

    def typed(hits: int) -> bool:
        if hits not in queried and tail_chance(view.ruleset, roll.dice, hits) < _UNLIKELY:
            queried.add(hits)
            usual = round(mean_hits(view.ruleset, roll.dice))
            raise Refusal(f"{hits} is most unlikely: {usual} is usual. Enter again if it is right.")
        take(hits)
        return True

    hit = view.ruleset.battle.hit_from
    pool, why = (dice(roll.dice), "bold"), f" for {roll.purpose}."
    who = text(side_named(view, roll.side), " rolls ", pool, why)
    commands = columns(
        [
            [dim(where), text((command(view.ruleset, roll.dice), "bold $accent"))]
            for where, command in (("Roll20", roll20), ("Dice Maiden, on Discord", dice_maiden))
        ]
    )
    rule = dim(f"{hit} or more hits, a 10 adds a die, and a 1 cancels a hit.")
    hits = Number(None, -roll.dice, 2 * MAX_DICE)
    message = lines([who, "", *commands, rule])
    return Form("Roll at the table", [("Hits, less botches", hits)], typed, message)
