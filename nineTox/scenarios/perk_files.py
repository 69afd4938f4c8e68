"""Perks in files: those that a scenario names, and what is doubtful about a ruleset's."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import Final

from msgspec.structs import replace

from nineTox.rules.model.perks import FOR_EVERYBODY, SETTINGS, Edge, Kind, Number, Perk
from nineTox.rules.model.ruleset import Ruleset, value_at
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.terms import Place, name_key
from nineTox.scenarios.file_schema import ScenarioSchema, StormSchema
from nineTox.scenarios.name_resolution import ResolvedNames
from nineTox.scenarios.problems import Vocabulary
from nineTox.scenarios.toml_document import Address, FileCheck

# What a player can choose in place of a faction or a twist.
RANDOM: Final = "random"
NONE: Final = "none"


def perk_keys(ruleset: Ruleset, *kinds: Kind) -> dict[str, str]:
    """The keys of the perks of some kinds, by name, and by any key that is spelt otherwise."""
    perks = {key: perk for key, perk in ruleset.perks.items() if perk.kind in kinds}
    odd = {key: key for key, perk in perks.items() if name_key(key) != name_key(perk.name)}
    return {perk.name: key for key, perk in perks.items()} | odd


def named_perks(
    check: FileCheck,
    rules: tuple[Ruleset, Ruleset],
    typed: Sequence[str | None],
    address: Address,
    *kinds: Kind,
) -> tuple[str, ...]:
    """The keys of the perks that a file names.

    `rules` are the war's and the usual ones. A usual perk that the war's lack is left out, so that
    a map plays under any rules.
    """
    own, usual = (perk_keys(each, *kinds) for each in rules)
    known, noun = Vocabulary(usual | own), "perk" if kinds[1:] else kinds[0]
    found = [check.look_up(address, name, known, noun) for name in typed if name]
    return tuple(dict.fromkeys([own[name] for name in found if name and name in own]))


def with_named_perks(
    check: FileCheck,
    schema: ScenarioSchema,
    names: ResolvedNames,
    scenario: Scenario,
    rules: tuple[Ruleset, Ruleset],
) -> Scenario:
    """A scenario with the perks and storms that its file names: see `named_perks`."""
    keys = partial(named_perks, check, rules)

    def lane_of(storm: StormSchema) -> Place | None:
        ends = {names.planets.number(name, storm.at("lane")) for name in storm.lane}
        lane = next((at for at in galaxy.lane_places if {*galaxy.ends(at)} == ends), None)
        if lane is None and None not in ends:
            check.report(storm.at("lane"), "No lane joins these.", "Name a lane's two ends.")
        return lane

    galaxy, sides, planets = scenario.galaxy, list(scenario.sides), list(scenario.planets)
    for each in schema.perks:
        has = keys(each.has, each.at("has"), "faction", "upgrade", "prize")
        offer = keys(each.offer, each.at("offer"), "upgrade")
        if (side := names.sides.number(each.side, each.at("side"))) is not None:
            held = tuple(dict.fromkeys(sides[side].perks + has))
            sides[side] = replace(sides[side], perks=held, offer=offer)
    for at, planet in enumerate(schema.planet):
        for prize in keys([planet.prize], planet.at("prize"), "prize") if planet.prize else ():
            planets[at] = replace(planets[at], prize=prize)
    storms = [(each.coming, lane) for each in schema.storm if (lane := lane_of(each))]
    return replace(
        scenario,
        sides=tuple(sides),
        planets=tuple(planets),
        deal=tuple(dict.fromkeys(schema.deal)),
        twist=next(iter(keys([schema.twist], ("twist",), "twist")), None),
        storms=tuple(sorted({lane for coming, lane in storms if not coming})),
        coming_storms=tuple(sorted({lane for coming, lane in storms if coming})),
    )


def check_perks(check: FileCheck, ruleset: Ruleset, address: Address) -> None:
    """Report the faults in a ruleset's perks that the types of their fields cannot rule out."""
    for key, perk in ruleset.perks.items():
        at = (*address, "perks", key)
        if {name_key(key), name_key(perk.name)} & {RANDOM, NONE}:
            check.report(at, f"No perk can be called {RANDOM} or {NONE}.", "Rename it.")
        if not (any(perk.add.values()) or perk.set or perk.edges):
            advice = "Give it add, set or edges. To keep it out of wars, write dealt = false."
            check.report(at, "It changes nothing.", advice)
        for setting in perk.add:
            if setting in FOR_EVERYBODY and perk.kind != "twist":
                fault = "This is the same for all sides, so only a twist can change it."
                check.report((*at, "add", setting), fault, 'Take it out, or write kind = "twist".')
        for index, edge in enumerate(perk.edges):
            if fault_and_advice := _edge_fault(edge):
                check.report((*at, "edges", index), *fault_and_advice)


def _edge_fault(edge: Edge) -> tuple[str, str] | None:
    if not (edge.percent or edge.soak or edge.sight):
        return "It gives nothing.", "Give it percent, soak or sight."
    if (edge.strategy or edge.against) and not edge.percent:
        return "Only a percent can depend on a pick.", "Take out strategy and against."
    invades = edge.posture == "invading"
    if edge.posture in ("invading", "defending") and (
        edge.attacking not in (None, invades)
        or (edge.where and invades != (edge.where == "abroad"))
    ):
        return "No battle meets all of its conditions.", "Take out one of them."
    return None


def perk_warnings(ruleset: Ruleset, *others: Ruleset) -> list[str]:
    """What would surprise the author of a ruleset's perks, unless other rules have it too."""
    was_idle = {name for each in others for name in _idle(each)}
    known = {clash for each in others for clash in _clashes(each)}
    warnings = [clash for clash in _clashes(ruleset) if clash not in known]
    if idle := [name for name in _idle(ruleset) if name not in was_idle]:
        warnings.append(
            "These perks change something that is off, at its limit or already so under these "
            f"rules, and so are never dealt: {', '.join(idle)}."
        )
    return warnings


def _idle(ruleset: Ruleset) -> list[str]:
    return [it.name for it in ruleset.perks.values() if it.dealt and not ruleset.is_changed_by(it)]


def _clashes(ruleset: Ruleset) -> Iterator[str]:
    """The perks that share a name, and those that together would pass a limit."""
    perks = list(ruleset.perks.values())
    for one, other in combinations(perks, 2):
        if name_key(one.name) == name_key(other.name):
            yield f"Two perks are called {one.name}, and players could not tell them apart."
    perks = list(filter(ruleset.is_changed_by, perks))
    for setting in sorted({setting for perk in perks for setting in perk.add}):
        paths, least, most, _ = SETTINGS[setting]
        for sign, limit in ((-1, least), (1, most)):
            worst = _furthest(perks, setting, sign)
            values = [value_at(ruleset, path) for path in paths.split()]
            total = sum([perk.add[setting] for perk in worst])
            if worst and any(sign * (value + total - limit) > 0 for value in values):
                who = " with ".join(perk.name for perk in worst)
                yield f"{who} would take {setting} past {limit}, where it stops."


def _furthest(perks: Sequence[Perk], setting: Number, sign: int) -> list[Perk]:
    """The perks that one side could hold at once which move a number furthest one way."""
    moving = [perk for perk in perks if sign * perk.add.get(setting, 0) > 0]
    moving.sort(key=lambda perk: sign * perk.add[setting])
    only_one: dict[Kind, Perk] = {
        perk.kind: perk for perk in moving if perk.kind in ("faction", "twist")
    }
    return [perk for perk in moving if only_one.get(perk.kind, perk) is perk]
