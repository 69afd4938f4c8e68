"""Whether a trigger's condition holds. It reads only the public view and public events (X4)."""

from collections.abc import Iterator

from nineTox.rules.events import Event, campaign, combat, command, perks, war
from nineTox.rules.model.battle import Battle, is_walkover
from nineTox.rules.model.terms import ATTACKER, DEFENDER, Place, Side
from nineTox.rules.model.triggers import Condition, Happening
from nineTox.rules.model.view import View
from nineTox.rules.sections.battle_math import DIRECT_STRATEGY
from nineTox.rules.sections.doctrines import COUNTER_TO

Happened = tuple[Happening, Side | None, Place | None]  # what, by whom if by any side, and where


def is_met(view: View, condition: Condition, round_: int) -> bool:
    """`round_` is the view's, or one more if its last round is over."""
    return (_figure(view, condition, round_) >= condition.least) != condition.negated


def _figure(view: View, condition: Condition, round_: int) -> int:
    """The number that a condition compares with its `least`. A side's allies count with it."""
    board, planet = view.board, condition.planet or 0
    match condition.test:
        case "round":
            return round_
        case "score":
            return view.team_scores[condition.side]
        case "holds":
            return _concerns(view, condition, board.planets[planet].holder, planet)
        case "blockades":
            orbit = view.galaxy.orbit(planet)
            return any(board.keeps_blockade(each, orbit) for each in view.teams.of(condition.side))
        case "commander":
            found = [each for each in view.officers if each.name == condition.commander]
            return any(_concerns(view, condition, None, each.place) for each in found)
        case "fleet" | "guards":
            return sum(
                bars.marine if condition.test == "fleet" else bars.guard
                for place, bars in view.bars.items()
                if _concerns(view, condition, bars.side, place)
            )
    return condition.seen


def times_among(view: View, condition: Condition, happened: list[Happened]) -> int:
    """How many of the things that have happened are what a condition waits for."""
    return sum(
        what == condition.test and _concerns(view, condition, side, place)
        for what, side, place in happened
    )


def _concerns(view: View, condition: Condition, side: Side | None, place: Place | None) -> bool:
    """Whether a side is a condition's or its ally, and a place is on or above its planet."""
    planet = None if place is None else view.galaxy.planet_at(place)
    is_theirs = side is None or not view.board.hostile(side, condition.side)
    return is_theirs and condition.planet in (None, planet)


def happenings(view: View, event: Event) -> Iterator[Happened]:
    """What a trigger could be waiting for in an event. `view` is from after its order."""
    match event:
        case war.TurnOpened(side):
            yield "turn", side, None
        case combat.BattleClosed():
            yield from _in_battle(view.history[-1])
        case command.CommanderFell(side):
            yield "commander_lost", side, None
        case war.Captured(side, planet):
            yield "capture", side, planet
            if planet in view.variety.prizes:
                yield "prize", side, planet
        case war.Stepped(planet, "raid" | "levy" | "work" as cause, by=by):
            yield cause, by, planet
        case war.BlockadeDeclared(side, planet):
            yield "blockade", side, planet
        case campaign.Starved(side, planet):
            yield "siege", side, planet
        case campaign.Scored(side, planets):
            yield from (("flashpoint", side, planet) for planet in planets)
        case campaign.FlashpointsNamed():
            yield "flashpoints_named", None, None
        case perks.StormsMoved():
            yield "storm", None, None
        case perks.Offered(side):
            yield "offer", side, None
        case perks.Upgraded(side):
            yield "upgrade", side, None
        case war.Led(side, turns, checked) if turns or checked:
            yield "last_stand" if checked else "lead", side, None


def _in_battle(battle: Battle) -> Iterator[Happened]:
    winner = ATTACKER if battle.outcome in ("won", "retreated") else DEFENDER
    for role, side in enumerate(battle.sides):
        own, theirs = battle.revealed[role], battle.revealed[1 - role]
        won = role == winner and battle.outcome != "both_destroyed"
        sources = [line.label for line in own.lines] + [source for source, _ in own.free_soak]
        found: dict[Happening, object] = {
            "battle": True,
            "battle_won": won,
            "outguess": won and not battle.forced and COUNTER_TO[theirs.strategy] == own.strategy,
            "walkover": won and is_walkover(battle.powers),
            "command": own.manoeuvre or DIRECT_STRATEGY in sources,
        }
        yield from ((what, side, battle.place) for what, is_so in found.items() if is_so)
