"""A scenario's triggers: what each waits for, and what it does when it fires (X4)."""

from typing import Annotated, Final, Literal, get_args

from msgspec import Meta

from nineTox.rules.model import referee
from nineTox.rules.model.terms import PRINTABLE, Count, Name, PlanetId, Record, Round, Side, Text

MAX_TRIGGERS: Final = 100
MAX_CONDITIONS: Final = 20  # of one trigger
MAX_EFFECTS: Final = 10  # likewise
MAX_REPEATS: Final = 20  # after one order, the firings of triggers that have already fired in it

Fact = Literal["round", "holds", "blockades", "commander", "fleet", "guards", "score"]
Happening = Literal[
    "turn",
    "battle",
    "battle_won",
    "outguess",
    "walkover",
    "command",
    "commander_lost",
    "capture",
    "prize",
    "raid",
    "blockade",
    "siege",
    "flashpoint",
    "flashpoints_named",
    "storm",
    "levy",
    "work",
    "offer",
    "upgrade",
    "lead",
    "last_stand",
]
HAPPENINGS: Final[tuple[Happening, ...]] = get_args(Happening)
NOWHERE: Final = (  # the happenings that are at no planet
    *("turn", "commander_lost", "flashpoints_named", "storm"),
    *("offer", "upgrade", "lead", "last_stand"),
)
OF_NEUTRALS: Final = ("holds", "guards")  # the facts that can be asked of the neutrals
Result = Literal["win", "lose"]
# "ready" has fired and can again. "stopped" was in a circle of triggers that set each other off.
Status = Literal["waiting", "fired", "ready", "stopped"]
TriggerId = Annotated[int, Meta(ge=0, lt=MAX_TRIGGERS)]
Line = Annotated[str, Meta(max_length=120, pattern=PRINTABLE)]

# The referee's edits that name no unit, since a file cannot know one's number.
SecretEffect = referee.AddUnits | referee.Award | referee.ShowPlace
Effect = (
    referee.SetHolder
    | referee.Harm
    | referee.SetWork
    | referee.SetPerk
    | referee.SetPoints
    | SecretEffect
)


class Condition(Record, frozen=True):
    """A public fact about a side, or something that it has done since the trigger became live."""

    test: Fact | Happening
    side: Side
    planet: PlanetId | None = None  # None for anywhere
    least: Count = 1  # the round, the power, the score, or how many times
    commander: Name | None = None
    negated: bool = False
    seen: Count = 0  # how many times it has happened


class Trigger(Record, frozen=True):
    """Conditions, and what follows once they all hold. One with a `goal` is an objective."""

    side: Side
    conditions: Annotated[tuple[Condition, ...], Meta(max_length=MAX_CONDITIONS)] = ()
    goal: Line = ""
    hint: Text = ""  # on how to reach the goal
    by: Round | None = None  # the last round in which it is live
    result: Result | None = None  # for `side`
    per_turn: bool = False  # its conditions count afresh whenever `side` ends a turn
    # The rest is the scenario's secret, and is in no view.
    name: Name | None = None
    after: tuple[TriggerId, ...] = ()  # it is live once all of these have fired
    until: tuple[TriggerId, ...] = ()  # and until any of these has
    text: Text = ""
    secret: bool = False  # only `side` is told
    effects: Annotated[tuple[Effect, ...], Meta(max_length=MAX_EFFECTS)] = ()
    repeat: bool = False
    status: Status = "waiting"


Triggers = Annotated[tuple[Trigger, ...], Meta(max_length=MAX_TRIGGERS)]


def live(triggers: Triggers, round_: int, out: tuple[Side, ...]) -> dict[TriggerId, Trigger]:
    """The triggers that would fire if their conditions held."""
    fired = {index for index, each in enumerate(triggers) if each.status != "waiting"}
    return {
        index: each
        for index, each in enumerate(triggers)
        if each.status in ("waiting", "ready")
        and fired.issuperset(each.after)
        and fired.isdisjoint(each.until)
        and (each.by is None or round_ <= each.by)
        and each.side not in out
    }


def goals(triggers: Triggers, round_: int, out: tuple[Side, ...]) -> Triggers:
    """The live triggers that have a goal, with only what everybody may know of them."""
    return tuple(
        Trigger(it.side, it.conditions, it.goal, it.hint, it.by, it.result, it.per_turn)
        for it in live(triggers, round_, out).values()
        if it.goal
    )
