"""Phrases and small styled pieces that screens share, for sides, units, battles and manoeuvres."""

from collections.abc import Iterable, Sequence
from typing import Final

from textual.content import Content

from nineTox.chronicle.narration import NewsLine
from nineTox.chronicle.phrases import counted, dice, listed
from nineTox.rules.events.perks import Deed
from nineTox.rules.knowledge.objectives import Objective
from nineTox.rules.knowledge.planets import (
    as_if_taken,
    has_capital,
    income_gain,
    rising_on,
    starving,
)
from nineTox.rules.knowledge.race import next_gain, prize
from nineTox.rules.knowledge.realm.economy import fleet_gain
from nineTox.rules.model.army import Commander, Gift, Unit, power_of
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.board import Board
from nineTox.rules.model.galaxy import Trait
from nineTox.rules.model.perks import FLASHPOINT_PAY, Setting
from nineTox.rules.model.ruleset import Effect, Manoeuvre
from nineTox.rules.model.terms import ATTACKER, Place, PlanetId, Resource, Role, Side, Strategy
from nineTox.rules.model.view import Officer, View
from nineTox.ui.text import dim, lines, side_label, side_mark, text

# What pays each kind of income, and the settings by which a perk changes it.
_INCOME: Final[dict[Deed, tuple[str, tuple[Setting, ...]]]] = {
    "trade": ("from trade", ()),
    "work": ("for works", ("work_bounty",)),
    "blockade": ("for blockades", ("blockade_bounty",)),
    "turn": ("in any case", ("turn_bounty",)),
}

_BAD_NEWS: Final = frozenset({"loss", "alarm", "death", "lead", "out"})
_STRONG_HUNCH: Final = 30  # percentage points
# A manoeuvre's two cases, bracketed so that they do not read as two choices.
CASES: Final = (("╭ at best  ", "$guard"), ("╰ at worst ", "$marine"))
SHORT_NAMES: Final[dict[Resource, str]] = {
    "metal": "metal",
    "organics": "org.",
    "crystal": "crys.",
    "arms": "arms",
    "machines": "mach.",
    "medicine": "med.",
    "electronics": "elec.",
    "starships": "ships",
}


def marked(line: NewsLine, words: Content | None = None) -> Content:
    """A line of news, or `words` in its place, after the glyph of the side that it is about."""
    glyph = " " if line.side is None else side_mark(line.side)
    return text(glyph, " ", coloured(line) if words is None else words)


def coloured(line: NewsLine) -> Content:
    """A line's text: in the warning colour if it is bad news, bold for a capture or a ruling."""
    if line.kind in ("capture", "ruling", "trigger"):
        return text((line.text, "bold"))
    return text((line.text, "$warning")) if line.kind in _BAD_NEWS else text(line.text)


def signed(number: float) -> str:
    return f"{number:+.10g}".replace("-", "−")


def signed_dice(number: int) -> str:
    return ("−" if number < 0 else "+") + dice(abs(number))


def sentence(words: str) -> str:
    """`words` with a capital first letter."""
    return words[:1].upper() + words[1:]


def side_named(view: View, side: Side) -> Content:
    """A side's glyph and name, in its colour."""
    return side_label(side, view.side_name(side))


def place_label(view: View, place: Place) -> str:
    """A place's name for a list, without "the"."""
    return view.galaxy.name(place).removeprefix("the ")


def owner_of(view: View, place: Place) -> Side | None:
    """The holder of a surface, or the side whose fleet is in an orbit or on a lane."""
    is_surface = place in view.galaxy.surfaces
    return view.planets[place].holder if is_surface else view.board.fleets.get(place)


def resolve_pips(view: View) -> Content:
    """The viewer's resolve, such as "resolve ●●○"."""
    left, most = view.agency.resolve, view.ruleset.agents.resolve
    return text(dim("resolve "), ("●" * left, "$accent"), dim("○" * (most - left)))


def battle_title(view: View, battle: Battle) -> str:
    place = view.galaxy.name(battle.place)
    if battle.arena == "ground":
        return f"The invasion of {place}"
    return f"The battle {'in' if battle.place in view.galaxy.orbits else 'for'} {place}"


def role_title(view: View, battle: Battle, role: Role) -> Content:
    doing = " attacking" if role == ATTACKER else " defending"
    return side_named(view, battle.sides[role]) + dim(doing)


def unit_style(unit: Unit) -> str:
    return "$marine" if unit.marine else "$guard"


def unit_kind(unit: Unit) -> Content:
    return text((unit.kind, unit_style(unit)))


def conditions(strategy: Strategy | None, against: Strategy | None) -> str:
    """When a modifier applies, such as " when opportunistic against aggressive"."""
    return (f" when {strategy}" if strategy else "") + (f" against {against}" if against else "")


def forced_by(strategy: Strategy | None) -> str:
    """What a fleet is doing that has no pick but this (M4, M5, R3)."""
    causes = {"cautious": "closing a lane", "aggressive": "blockading"}
    return causes.get(strategy or "", "back from a raid")


def trait_words(trait: Trait) -> str:
    return f"{trait.name} {signed(trait.percent)}%{conditions(trait.strategy, trait.against)}"


def gift_words(gift: Gift) -> Content:
    """A commander's gift and all that it does (C9)."""
    where = {"space": " in space", None: ""}.get(gift.posture, f" while {gift.posture}")
    parts = (
        (gift.percent, f"{signed(gift.percent)}%{conditions(gift.strategy, gift.against)}{where}"),
        (gift.soak, f"{gift.soak} free soak{where}"),
        (gift.reach, f"leads from {counted(gift.reach, 'lane')} off at no loss"),
        (gift.heal, f"units in the same place heal {gift.heal} more"),
        (gift.wariness, f"an assassin needs {counted(gift.wariness, 'more hit')}"),
        (gift.studies, "answers the habits in the enemy's picks"),
    )
    does = "; ".join(words for amount, words in parts if amount)
    return text((gift.name, "$accent"), f": {does}." * bool(does))


def reputation(commander: Commander | Officer, has_tells: bool = True) -> list[Content]:
    """What everybody knows of a commander: a gift, and a line that hints at any tell."""
    character = [text((commander.character, "italic"))] if commander.character and has_tells else []
    return character + ([gift_words(commander.gift)] if commander.gift else [])


def effect_words(effect: Effect) -> str:
    """A manoeuvre's best or worst case in words, such as "if you are cautious, your dice +20%"."""
    parts = (
        (effect.percent, "your dice {}%"),
        (effect.dice, "your dice {}"),
        (effect.enemy_percent, "their dice {}%"),
        (effect.enemy_dice, "their dice {}"),
        (effect.soak, "free soak {}"),
        (effect.harm, "damage to the planet {}"),
    )
    does = ", ".join(form.format(signed(amount)) for amount, form in parts if amount)
    return only_if(effect) + does if does else "nothing"


def only_if(effect: Effect) -> str:
    """The picks that a manoeuvre's case needs, such as "if they are cautious, "."""
    needs = (("you", effect.strategy), ("they", effect.against))
    words = " and ".join(f"{who} are {pick}" for who, pick in needs if pick)
    return f"if {words}, " if words else ""


def hunch_words(hunch: int) -> str:
    """What a manoeuvre's planner says of it (C6). A strong hunch is a good planner's."""
    if abs(hunch) >= _STRONG_HUNCH:
        return "“I am sure of it”" if hunch > 0 else "“A long shot”"
    return "“I like it”" if hunch > 0 else "“I doubt it”" if hunch else "“Hard to say”"


def manoeuvre_card(manoeuvre: Manoeuvre, hunch: int | None = None) -> Content:
    """A manoeuvre's name and hunch, flavour, best case and worst case, on four lines."""
    said = "" if hunch is None else f"  {hunch_words(hunch)}"
    name = text((manoeuvre.name, "bold"), dim(f"  {manoeuvre.arena}"), said)
    best = text(CASES[0], effect_words(manoeuvre.best))
    worst = text(CASES[1], effect_words(manoeuvre.worst))
    return lines([name, text((manoeuvre.flavour, "italic $dim")), best, worst])


def doctrine_words(view: View, key: str) -> Content:
    return text((key, "$accent"), dim(f": {view.ruleset.doctrines[key].description}"))


def gauge(amount: int, most: int, width: int, style: str, lost: int = 0) -> Content:
    """A bar for `amount`, on a scale where `most` fills `width` cells.

    The last `lost` of the amount is drawn hollow. Any amount above 0 gets at least one cell.
    """
    whole, left = (-(-width * each // max(1, most)) for each in (amount, amount - lost))
    return text(("▇" * left, style), ("░" * (whole - left), "$faint"), " " * (width - whole))


def who(view: View, units: Sequence[Unit]) -> str:
    """One unit by its name, and more as "3 marines and 1 guard"."""
    if len(units) == 1:
        return units[0].title(view.galaxy)
    marines = sum(unit.marine for unit in units)
    kinds = ((marines, "marine"), (len(units) - marines, "guard"))
    return listed([counted(number, kind) for number, kind in kinds if number])


def force(view: View, units: Sequence[Unit]) -> str:
    """Units and their power, such as "3 marines (power 12)"."""
    return f"{who(view, units)} (power {power_of(units)})"


def income_words(board: Board, side: Side, deed: Deed) -> str:
    """What an income is for, and by which perks, such as "for blockades (Tolls)"."""
    words, settings = _INCOME[deed]
    return words + board.why(side, *settings)


def taking_words(view: View, planet: PlanetId) -> str:
    """What taking a planet would add, such as "+43 score, supply for 8 more fleet power"."""
    gain = fleet_gain(view, planet)
    fleet = [f"supply for {gain} more fleet power"] * bool(gain)
    is_last = view.round == view.last_round
    score = "no score in the last round" if is_last else f"+{prize(view, planet)} score"
    parts, why = [score, *fleet], view.board.why
    for deed, points in () if is_last else income_gain(view, planet).items():
        parts.insert(1, f"{signed(points)} a turn {income_words(view.board, view.me, deed)}")
    if view.ruleset.campaign.outposts:
        coming = next_gain(as_if_taken(view, planet), view.me)
        if pay := coming.flashpoints.get(planet):
            perks = coming.board.why(view.me, *FLASHPOINT_PAY)
            parts.insert(1, f"{pay} next turn for its flashpoint{perks}")
    if bounty := view.ruleset.bounties.capture:
        parts.insert(1, f"a bounty of {bounty}{why(view.me, 'capture_bounty')}")
    if risen := rising_on(view.board, view.me, planet):
        at_most = "up to " * bool(view.power_at(planet))  # a battle may leave too few people
        parts.append(f"{at_most}{risen} militia rise{why(view.me, 'rising')}")
    return ", ".join(parts)


def objective_words(view: View, objective: Objective) -> Content:
    """An objective after its side's glyph, with its last round and what hangs on it."""
    stake = {"win": "wins the war", "lose": "or lose the war", None: ""}[objective.result]
    when = f"to round {objective.deadline}" if objective.deadline else ""
    terms = ", ".join(filter(None, (when, stake)))
    return text(side_mark(objective.side), " ", objective.text, dim(f" ({terms})" * bool(terms)))


def without_capital(view: View, sides: Iterable[Side]) -> list[str]:
    """A sentence on each of these sides that is still in, but holds no capital (V1)."""
    return [
        f"{view.side_name(side)} is out unless it takes a capital in its next turn."
        for side in sides
        if not (view.ending or side in view.out or has_capital(view, side))
    ]


def why_starving(view: View, planet: PlanetId) -> str:
    """The perks that change what a blockade costs a planet's garrison, as `Board.why` has them."""
    board, holder = view.board, view.planets[planet].holder
    blockader = board.fleets.get(view.galaxy.orbit(planet), holder)
    return board.why(holder, "starves") or board.why(blockader, "siege_percent")


def starving_words(view: View, planet: PlanetId) -> str:
    """What a blockade costs a garrison, with the sum, such as "20 a turn, 25% of the 81 above"."""
    loss, why = starving(view, planet), why_starving(view, planet)
    fleet = view.bars[view.galaxy.orbit(planet)]
    if loss in (0, view.power_at(planet)):
        return f"{'all in a turn' if loss else 'nothing'}{why}"
    percent = view.board.rules_of(fleet.side).campaign.siege_percent
    return f"{loss} a turn, {percent}% of the {fleet.power} above{why}"


def warning(words: str) -> Content:
    return text((f"! {words}", "$warning"))
