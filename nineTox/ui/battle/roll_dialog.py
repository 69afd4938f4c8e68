"""The dialog for rolls outside a reveal: raids, breakthroughs, operations and command actions."""

from typing import Final, NamedTuple

from textual.content import Content

from nineTox.chronicle.phrases import botches, counted, dice
from nineTox.rules.events.combat import BrokeThrough, RaidRolled
from nineTox.rules.events.command import Commanded
from nineTox.rules.events.covert import Operated
from nineTox.rules.knowledge.battles import hits_of
from nineTox.rules.knowledge.staff import sabotage_is_delayed
from nineTox.rules.model.agency import AtUnit
from nineTox.rules.model.view import View
from nineTox.ui.battle.dice_drawing import LEGEND, die_size_for, draw_pool, in_a_row, tally
from nineTox.ui.phrases import sentence, signed_dice
from nineTox.ui.text import dim, lines, text
from nineTox.ui.widgets.dialogs import Notice

Roll = RaidRolled | BrokeThrough | Operated | Commanded

_WIDTH: Final = 62
_MAX_ROWS: Final = 9
_BRIEF_ROWS: Final = 2


class RollText(NamedTuple):
    """The text that goes with a roll's dice."""

    title: str
    lead: str  # who rolls, and for what
    result: str
    aside: str = ""


class RollScreen(Notice):
    """Shows who rolled, the dice, and what came of them."""

    HELP = LEGEND

    def __init__(self, view: View, event: Roll) -> None:
        title, lead, result, aside = _story(view, event)
        size = die_size_for(len(event.faces), _WIDTH, _MAX_ROWS)
        pool = [row.rstrip() for row in draw_pool(view.ruleset, event.faces, size, _WIDTH)]
        outcome = text((result, "bold"), dim(f" {aside}"))
        super().__init__(title, lines([lead, "", *pool, tally(view.ruleset, event.faces), outcome]))


def roll_in_brief(view: View, event: Roll) -> Content:
    """A roll in a few lines, for the top of the page that asks what to do with it."""
    _, lead, _, aside = _story(view, event)
    size = die_size_for(len(event.faces), _WIDTH, _BRIEF_ROWS)
    pool = draw_pool(view.ruleset, event.faces, size, _WIDTH)
    return lines([text(lead, " ", tally(view.ruleset, event.faces), dim(f" {aside}")), *pool])


def roll_with_result(view: View, event: Roll) -> Content:
    """A small roll on one line and what came of it on the next, for a page that stays open."""
    title, _, result, aside = _story(view, event)
    faces, hits = in_a_row(view.ruleset, event.faces), tally(view.ruleset, event.faces)
    return lines([text(f"{title}: ", faces, "  ", hits), text((result, "bold"), dim(f" {aside}"))])


def _story(view: View, event: Roll) -> RollText:
    match event:
        case RaidRolled():
            return _raid(view, event)
        case BrokeThrough():
            return _breakthrough(view, event)
        case Operated():
            return _operation(view, event)
        case Commanded():
            return _command(view, event)


def _raid(view: View, roll: RaidRolled) -> RollText:
    asides = []
    if cancelled := hits_of(view.ruleset, roll.faces) - roll.hits:
        asides.append(f"Botches from the last raid cancel {counted(cancelled, 'hit')}.")
    if roll.botches:
        asides.append(f"{botches(roll.botches)} left over for the next raid.")
    return RollText(
        f"A raid from {view.galaxy.name(roll.origin)}",
        f"The raiders of {view.side_name(roll.side)} roll {dice(roll.dice)}.",
        f"{roll.steps} damage." if roll.steps else "The raid does no damage.",
        " ".join(asides),
    )


def _breakthrough(view: View, roll: BrokeThrough) -> RollText:
    through = f"The raiders lose {roll.loss or 'nothing'}, and {roll.power - roll.loss} go on."
    return RollText(
        f"Breaking through {view.galaxy.name(roll.lane)}",
        f"The fleet of {view.side_name(roll.interdictor)} rolls {dice(roll.dice)} at the "
        f"raiders of {view.side_name(roll.side)}, {roll.power} strong.",
        "The raiders are destroyed." if roll.loss >= roll.power else through,
    )


def _operation(view: View, roll: Operated) -> RollText:
    result = _achieved(view, roll) if roll.worth else "It fails."
    if roll.worth and roll.operation == "sabotage" and sabotage_is_delayed(view):
        result += " It takes effect as their next turn opens."
    seen = "go unseen"
    if roll.detected_by is not None:
        seen = f"are seen by {view.side_name(roll.detected_by)}"
        result = "Spoiled: the spy is found out." if roll.spoiled else result
    lead = f"Your agents roll {dice(roll.dice)}, and need {counted(roll.needed, 'hit')}."
    aside = f"The exposure die shows {roll.exposure_die}: they {seen}." * bool(roll.exposure_die)
    aside = f"They {seen}." if aside and view.ruleset.battle.average_dice else aside
    return RollText(sentence(roll.operation.replace("_", " ")), lead, result, aside)


def _achieved(view: View, roll: Operated) -> str:
    kills_unit = view.ruleset.operations[roll.operation].kills_unit
    and_unit = ", with the unit that carried them" * kills_unit
    harm = f"{roll.worth} damage."
    return {
        "reconnaissance": "Their report is in.",
        "espionage": "A spy is in place.",
        "assassination": f"The commander is dead{and_unit}.",
        "sabotage": "The convoy is wrecked." if isinstance(roll.target, AtUnit) else harm,
        "demolition": f"Charges are laid: {signed_dice(roll.worth)}.",
        "critical_location": f"A weak point is found: +{roll.worth}%.",
        "rally": f"The ranks rally: {roll.worth} free soak.",
        "take_charge": "The commander is won over for good.",
    }[roll.operation]


def _command(view: View, roll: Commanded) -> RollText:
    figure = {"direct": "Clout", "improvise": "Reaction", "council": "Brains"}[roll.action]
    if roll.action == "direct":
        title = "Direct Strategy"
        result = f"{counted(roll.hits * view.ruleset.command.points_per_hit, 'point')} to hand out."
    else:
        title = "Tactical Strategy" + (", in council" if roll.action == "council" else "")
        result = "A manoeuvre turns up." if roll.hits == 1 else "Manoeuvres turn up."
    name = view.army.commanders[roll.commander].name
    lead = f"{name} rolls {dice(roll.dice)}, for {figure} + Strategy."
    return RollText(title, lead, result if roll.hits else "Nothing comes of it.")
