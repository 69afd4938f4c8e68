"""Dealing a war its factions, prizes, twist and opening from its seed (P6)."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import Final

from msgspec.structs import replace

from nineTox.errors import GameError
from nineTox.odds.random_stream import RandomStream
from nineTox.rules.model.perks import Dealt, Kind
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario, SideSetup
from nineTox.rules.model.terms import NEUTRAL, PlanetId, Record
from nineTox.rules.sections.flashpoints import frontier, share_each
from nineTox.rules.sections.perks import dealable
from nineTox.scenarios.generator.names_and_traits import CHARACTERS, GIFTS, SCHOOL_CHARACTERS
from nineTox.scenarios.perk_files import NONE, RANDOM, perk_keys
from nineTox.scenarios.problems import Vocabulary, quoted

__all__ = ["NONE", "NO_CHOICES", "RANDOM", "Choices", "choice_of", "dealt"]


class Choices(Record, frozen=True):
    """What the players have chosen. Whatever is left out is as the scenario has it."""

    factions: tuple[str, ...] = ()  # for each side a perk's key, `RANDOM` or `NONE`
    twist: str | None = None  # likewise
    deal: tuple[Dealt, ...] | None = None  # in place of the scenario's


NO_CHOICES: Final = Choices()


def choice_of(ruleset: Ruleset, kind: Kind, typed: str) -> str:
    """The key of the faction or twist that a player typed, or `RANDOM` or `NONE`."""
    keys = perk_keys(ruleset, kind)
    known = Vocabulary([*keys, RANDOM, NONE])
    if (word := known.exact(typed)) == NONE or (word and keys):
        return keys.get(word, word)
    fault = f"The rules {quoted(ruleset.name)} have no {kind}"
    advice = known.advice(typed, "`ninetox perks` lists them.")
    raise GameError(
        f"No such {kind}", f"{fault} called {quoted(typed)}. {advice}" if keys else f"{fault}s."
    )


def dealt(
    scenario: Scenario, ruleset: Ruleset, seed: int, choices: Choices = NO_CHOICES
) -> Scenario:
    """A scenario with all that it asks for dealt, but for the upgrades that come in the war."""
    asked = scenario.deal if choices.deal is None else choices.deal
    upgrades = "upgrades" in asked and bool(ruleset.dealing.upgrade_rounds)
    scenario = replace(scenario, deal=("upgrades",) * upgrades)

    def chance(what: Dealt) -> RandomStream:
        """A stream for each thing, so that turning one off changes no other."""
        return RandomStream("deal", seed, what)

    twist = choices.twist or scenario.twist or (RANDOM if "twist" in asked else NONE)
    if twist == RANDOM:
        twist = chance("twist").pick(dealable(ruleset, "twist", scenario) or [NONE])
    scenario = replace(scenario, twist=None if twist == NONE else twist)
    wanted = choices.factions or [
        next(iter(_factions(ruleset, side)), RANDOM if "factions" in asked else NONE)
        for side in scenario.sides
    ]
    scenario = _with_factions(scenario, ruleset, wanted, chance("factions"))
    if "prizes" in asked:
        scenario = _with_prizes(scenario, ruleset, chance("prizes"))
    if "opening" in asked and ruleset.dealing.openings:
        for deal in (_with_flashpoints, _with_neutrals, _with_commanders):
            scenario = deal(scenario, ruleset, RandomStream("deal", seed, deal.__name__))
    return scenario


def _factions(ruleset: Ruleset, side: SideSetup) -> list[str]:
    return [key for key in side.perks if ruleset.perks[key].kind == "faction"]


def _with_factions(
    scenario: Scenario, ruleset: Ruleset, wanted: Sequence[str], rng: RandomStream
) -> Scenario:
    """No two sides are dealt the same faction while there are enough."""
    factions = rng.shuffled(dealable(ruleset, "faction", scenario))
    deck = cycle([key for key in factions if key not in wanted] or factions or [NONE])
    sides = []
    for side, choice in zip(scenario.sides, wanted, strict=True):
        faction = next(deck) if choice == RANDOM else choice
        if faction not in side.perks:
            others = [key for key in side.perks if key not in _factions(ruleset, side)]
            side = replace(side, perks=(*[faction] * (faction != NONE), *others))
        sides.append(side)
    return replace(scenario, sides=tuple(sides))


def _with_prizes(scenario: Scenario, ruleset: Ruleset, rng: RandomStream) -> Scenario:
    """The sides take it in turns to get a prize on one of the neutral planets nearest them."""
    planets, galaxy = list(scenario.planets), scenario.galaxy
    placed = {planet.prize for planet in planets}
    prizes = [key for key in dealable(ruleset, "prize", scenario) if key not in placed]
    free = [
        at for at, planet in enumerate(planets) if planet.holder == NEUTRAL and not planet.prize
    ]
    count = min(ruleset.dealing.most_prizes, len(free))
    sides = islice(cycle(rng.shuffled(range(len(scenario.sides)))), count)
    for side, prize in zip(sides, rng.shuffled(prizes), strict=False):
        away = galaxy.distances(at for at, planet in enumerate(planets) if planet.holder == side)
        free.remove(at := min(rng.shuffled(free), key=lambda at: away.get(at, 0)))
        planets[at] = replace(planets[at], prize=prize)
    return replace(scenario, planets=tuple(planets))


def _with_flashpoints(scenario: Scenario, ruleset: Ruleset, rng: RandomStream) -> Scenario:
    """Each holder's frontier gets its share, or if that is more, one fewer than were marked."""
    holders, rules = [planet.holder for planet in scenario.planets], ruleset.campaign.flashpoints
    share, drawn = share_each(rules, len(holders), len(scenario.sides)), list[PlanetId]()
    for holder in sorted(set(holders)):
        marked = sum([it.flashpoint for it in scenario.planets if it.holder == holder])
        places = frontier(scenario.galaxy, holders, scenario.teams, holder)
        drawn += rng.shuffled(places)[: max(share, marked - 1)]
    planets = [replace(it, flashpoint=at in drawn) for at, it in enumerate(scenario.planets)]
    return replace(scenario, planets=tuple(planets))


def _with_neutrals(scenario: Scenario, ruleset: Ruleset, rng: RandomStream) -> Scenario:
    """Neutral planets of one size, capitals aside, trade their guards and doctrines."""
    planets, galaxy, alike = list(scenario.planets), scenario.galaxy, dict[object, list[PlanetId]]()
    for at, planet in enumerate(planets):
        if planet.holder == NEUTRAL and at not in galaxy.capitals:
            size = sum(planet.jobs.values()), galaxy.worlds[at].guard_limit
            alike.setdefault(size, []).append(at)
    moves = {
        old: new
        for each in alike.values()
        for old, new in zip(each, rng.shuffled(each), strict=True)
    }
    for old, new in moves.items():
        was = scenario.planets[old]
        planets[new] = replace(planets[new], doctrine=was.doctrine, scouted=was.scouted)
    guards = [replace(unit, place=moves.get(unit.place, unit.place)) for unit in scenario.neutrals]
    return replace(scenario, planets=tuple(planets), neutrals=tuple(guards))


def _with_commanders(scenario: Scenario, ruleset: Ruleset, rng: RandomStream) -> Scenario:
    """All but the headstrong get a new doctrine and gift, and a character to suit the school."""
    doctrines = [key for key in CHARACTERS if key in ruleset.doctrines]
    # A line for each doctrine would give it away to anyone who had met that line before.
    lines = {
        key: SCHOOL_CHARACTERS.get(it.school or "", "") for key, it in ruleset.doctrines.items()
    }
    gifts = [gift for gift in GIFTS if scenario.operations or not gift.wariness]
    sides = []
    for side in scenario.sides:
        decks = cycle(rng.shuffled(doctrines)), cycle(rng.shuffled(gifts))
        commanders = [
            each
            if each.headstrong
            else replace(each, doctrine=doctrine, character=lines[doctrine], gift=gift)
            for each, doctrine, gift in zip(side.commanders, *decks, strict=False)
        ]
        sides.append(replace(side, commanders=tuple(commanders) or side.commanders))
    return replace(scenario, sides=tuple(sides))
