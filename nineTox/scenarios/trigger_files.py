"""Triggers in files: reading and checking [[trigger]] tables, and writing them for a position."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Final, cast

from msgspec.structs import asdict

from nineTox.rules.model import referee as edits
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import (
    CLASSES,
    EQUIPMENT,
    MAX_UNITS,
    NEUTRAL,
    PlanetId,
    Side,
    kit_of,
    rank_of,
)
from nineTox.rules.model.triggers import (
    HAPPENINGS,
    NOWHERE,
    OF_NEUTRALS,
    Condition,
    Effect,
    Fact,
    Trigger,
    TriggerId,
    Triggers,
)
from nineTox.scenarios.file_schema import (
    ConditionSchema,
    EffectSchema,
    ScenarioSchema,
    TriggerSchema,
    UnitSchema,
)
from nineTox.scenarios.name_resolution import NameIndex, ResolvedNames
from nineTox.scenarios.perk_files import NONE, named_perks
from nineTox.scenarios.problems import Vocabulary
from nineTox.scenarios.starting_forces import parse_kind
from nineTox.scenarios.toml_document import Address, FileCheck
from nineTox.scenarios.toml_writer import TomlTable, filled

# Each kind of condition and of effect, with the other keys that it takes.
_CONDITIONS: Final = {
    "round": (),
    "holds": ("side",),
    "blockades": ("side",),
    "commander": ("planet",),
    "fleet": ("side", "planet"),
    "guards": ("side", "planet"),
    "score": ("side",),
    "event": ("side", "planet", "times", "seen"),
}
_EFFECTS: Final = {
    "give": ("side",),
    "units": ("side", "planet"),
    "fleet": ("side", "planet"),
    "damage": ("planet",),
    "work": ("planet",),
    "perk": ("side",),
    "lose_perk": ("side",),
    "points": ("side",),
    "award": ("side", "planet"),
    "show": ("side",),
}
_NEED_A_PLANET: Final = ("units", "fleet", "damage", "work")
_FOR_NEUTRALS: Final = (*OF_NEUTRALS, "give", "units")
# The keys that mean the same in a file as in a `Trigger`.
_PLAIN_KEYS: Final = (
    *("name", "goal", "hint", "by", "per_turn", "text", "secret", "result", "repeat", "status"),
)
_Entry = ConditionSchema | EffectSchema


class TriggerReader:
    """Resolves the names in a file's [[trigger]] tables. Faults are reported to `check`.

    `rules` are the war's and the usual ones. An effect with a usual perk or work that the war's
    lack is left out.
    """

    def __init__(
        self,
        check: FileCheck,
        schema: ScenarioSchema,
        names: ResolvedNames,
        rules: tuple[Ruleset, Ruleset],
    ) -> None:
        self._check, self._schema, self._names, self._rules = check, schema, names, rules
        named = {at: (it.name, it.at("name")) for at, it in enumerate(schema.trigger) if it.name}
        self._named, self._index = list(named), NameIndex(check, "trigger", named.values())
        self._commanders = Vocabulary(each.name for each in schema.commander)

    def triggers(self) -> Triggers:
        found = tuple(map(self._trigger, self._schema.trigger))
        awaited = {index for each in found for index in each.after + each.until}
        for index, table in enumerate(self._schema.trigger):
            does = table.goal or table.text or table.do or table.result or index in awaited
            if not (does or self._schema.under_way):
                self._check.report(table.at(), "It does nothing.", "Give it text, do or result.")
        try:
            TopologicalSorter({index: each.after for index, each in enumerate(found)}).prepare()
        except CycleError as error:
            circle = [found[index].name or "" for index in error.args[1]]
            fault = f"It waits for itself, and so can never fire: {', then '.join(circle)}."
            address = self._schema.trigger[error.args[1][0]].at("after")
            self._check.report(address, fault, "Take one of them out of an after.")
        return found

    def _trigger(self, table: TriggerSchema) -> Trigger:
        side = self._names.sides.number(table.side, table.at("side")) or 0 if table.side else 0
        if table.hint and not table.goal:
            self._check.report(table.at("hint"), "A hint is about a goal.", "Add goal = …")
        last = min(table.by or self._schema.rounds + 1, self._schema.rounds + 1)
        for each in table.when:
            if each.round and each.round > last:
                fault = f"It is not looked at after round {last}, and so can never fire."
                self._check.report(each.at("round"), fault, "Lower it, or raise rounds or by.")
        conditions = [
            self._condition(each, side, negated)
            for negated, entries in ((False, table.when), (True, table.unless))
            for each in entries
        ]
        return Trigger(
            side,
            tuple(filter(None, conditions)),
            after=self._indexes(table.after, table.at("after")),
            until=self._indexes(table.until, table.at("until")),
            effects=tuple(filter(None, [self._effect(each, side) for each in table.do])),
            **{key: getattr(table, key) for key in _PLAIN_KEYS},
        )

    def _indexes(self, names: tuple[str, ...], address: Address) -> tuple[TriggerId, ...]:
        found = [self._index.number(name, address) for name in names]
        return tuple(dict.fromkeys(self._named[each] for each in found if each is not None))

    def _kind(self, entry: _Entry, kinds: Mapping[str, tuple[str, ...]]) -> str | None:
        """The key that says what a condition or an effect is, if it has just one."""
        given = [key for key, it in asdict(entry).items() if it is not None and key != "address"]
        found = [key for key in given if key in kinds]
        if len(found) > 1:
            fault = f"This has both {found[0]} and {found[1]}."
            self._check.report(entry.at(), fault, "Give each its own { braces }, in a list.")
        elif not found and not self._check.has_problems_in(entry.at()):
            self._check.report(entry.at(), "This says nothing.", f"Add one of: {', '.join(kinds)}.")
        if len(found) != 1:
            return None
        for key in given:
            if key not in (found[0], *kinds[found[0]]):
                self._check.report(
                    entry.at(key), f"It means nothing to {found[0]}.", "Take it out."
                )
        return found[0]

    def _side(self, entry: _Entry, kind: str, default: Side) -> Side:
        if entry.side is None:
            return default
        if kind in _FOR_NEUTRALS:
            return self._names.side_or_neutral(entry.side, entry.at("side"))
        return self._names.sides.number(entry.side, entry.at("side")) or 0

    def _planet(self, entry: _Entry, key: str) -> PlanetId | None:
        name = getattr(entry, key)
        return None if name is None else self._names.planets.number(name, entry.at(key))

    def _condition(self, entry: ConditionSchema, side: Side, negated: bool) -> Condition | None:
        if (kind := self._kind(entry, _CONDITIONS)) is None:
            return None
        side, planet = self._side(entry, kind, side), self._planet(entry, "planet")
        if entry.event:
            if entry.planet and entry.event in NOWHERE:
                fault = f"The event {entry.event} happens at no planet."
                self._check.report(entry.at("planet"), fault, "Take it out.")
            times, seen = entry.times or 1, entry.seen or 0
            return Condition(entry.event, side, planet, times, negated=negated, seen=seen)
        if name := entry.commander:
            if not self._schema.under_way:  # in which the commander may be dead
                self._check.look_up(entry.at(kind), name, self._commanders, "commander")
            name = self._commanders.exact(name) or name
            return Condition("commander", side, planet, commander=name, negated=negated)
        test = cast(Fact, kind)
        if entry.holds or entry.blockades:
            return Condition(test, side, self._planet(entry, kind), negated=negated)
        return Condition(test, side, planet, getattr(entry, kind), negated=negated)

    def _effect(self, entry: EffectSchema, side: Side) -> Effect | None:
        if (kind := self._kind(entry, _EFFECTS)) is None:
            return None
        check, side = self._check, self._side(entry, kind, side)
        planet = self._planet(entry, kind if kind in ("give", "show") else "planet")
        if kind in _NEED_A_PLANET and entry.planet is None:
            check.report(entry.at(), "It does not say where.", 'Add planet = "…".')
        if entry.points:
            return edits.SetPoints(side, entry.points, added=True)
        if entry.award:
            boon = edits.Boon(**asdict(entry.award), planet=planet)
            if not boon.words:
                check.report(
                    entry.at(kind), "It gives nothing.", "Add percent, dice, soak or sight."
                )
            return edits.Award(side, boon)
        if name := entry.perk or entry.lose_perk:
            address = entry.at(kind)
            keys = named_perks(check, self._rules, [name], address, "faction", "upgrade", "prize")
            return edits.SetPerk(side, keys[0], held=bool(entry.perk)) if keys else None
        return None if planet is None else self._effect_at(planet, entry, side)

    def _effect_at(self, planet: PlanetId, entry: EffectSchema, side: Side) -> Effect | None:
        if entry.give:
            return edits.SetHolder(planet, side)
        if entry.show:
            return edits.ShowPlace(side, planet)
        if entry.damage:
            return edits.Harm(planet, entry.damage)
        if entry.work:
            own, usual = (each.works for each in self._rules)
            known = Vocabulary([*usual, *own, NONE])
            work = self._check.look_up(entry.at("work"), entry.work, known, "work")
            if work == NONE:
                return edits.SetWork(planet, None)
            return edits.SetWork(planet, work) if work in own else None
        aloft, address = bool(entry.fleet), entry.at("fleet" if entry.fleet else "units")
        units = UnitSchema(entry.fleet or entry.units or "", address=address)
        count, rank, marine = parse_kind(self._check, units, in_fleet=aloft)
        if aloft and not marine:
            self._check.report(address, "A guard cannot be in a fleet.", "Write marine, or units.")
        elif marine and side == NEUTRAL:
            self._check.report(address, "The neutrals have guards only.", "Write guard.")
        elif not 1 <= count <= MAX_UNITS:
            self._check.report(address, "The count is out of range.", f"Use 1 to {MAX_UNITS:,}.")
        kit = kit_of(*EQUIPMENT[:rank], "starships") if marine else EQUIPMENT[:rank]
        return edits.AddUnits(side, planet + aloft * len(self._schema.planet), count, kit)


def trigger_tables(state: State) -> Iterator[TomlTable]:
    """A table for each trigger that could still fire, and a stub for any other that those name."""
    triggers = state.triggers
    left = {at for at, it in enumerate(triggers) if it.status == "waiting" or it.repeat}
    named = {index for at in left for index in triggers[at].after + triggers[at].until}

    def name_of(index: TriggerId) -> str:
        return triggers[index].name or f"number {index + 1}"

    for at, trigger in enumerate(triggers):
        status = trigger.status != "waiting" and trigger.status
        table: TomlTable = {"name": name_of(at) if at in named else trigger.name, "status": status}
        if at in left:
            conditions = [(it.negated, _condition_table(state, it)) for it in trigger.conditions]
            table |= {
                "side": _side_name(state, trigger.side),
                "after": list(map(name_of, trigger.after)),
                "until": list(map(name_of, trigger.until)),
                "when": [each for negated, each in conditions if not negated],
                "unless": [each for negated, each in conditions if negated],
                "do": [_effect_table(state, each) for each in trigger.effects],
            }
            table = {key: getattr(trigger, key) for key in _PLAIN_KEYS} | table
        if at in left | named:
            yield filled(table)


def _side_name(state: State, side: Side) -> str:
    return "neutral" if side == NEUTRAL else state.scenario.sides[side].name


def _condition_table(state: State, condition: Condition) -> TomlTable:
    test, planet = condition.test, condition.planet
    where = None if planet is None else state.galaxy.name(planet)
    kind = "event" if test in HAPPENINGS else test
    values = {"event": test, "holds": where, "blockades": where, "commander": condition.commander}
    others = {
        "side": _side_name(state, condition.side),
        "planet": where,
        "times": condition.least,
        "seen": condition.seen,
    }
    return filled(
        {kind: values.get(kind, condition.least), **{key: others[key] for key in _CONDITIONS[kind]}}
    )


def _effect_table(state: State, effect: Effect) -> TomlTable:
    galaxy = state.galaxy
    match effect:
        case edits.SetHolder(planet, side):
            return {"give": galaxy.name(planet), "side": _side_name(state, side)}
        case edits.Harm(planet, steps):
            return {"damage": steps, "planet": galaxy.name(planet)}
        case edits.SetWork(planet, work):
            return {"work": work or NONE, "planet": galaxy.name(planet)}
        case edits.AddUnits(_, place, count, kit):
            aloft, arm = place in galaxy.orbits, "marine" if "starships" in kit else "guard"
            table: TomlTable = {
                "fleet" if aloft else "units": f"{count} {CLASSES[rank_of(kit)]} {arm}",
                "planet": galaxy.name(galaxy.below(place) if aloft else place),
            }
        case edits.SetPerk(_, perk, held):
            table = {"perk" if held else "lose_perk": perk}
        case edits.SetPoints(_, points):
            table = {"points": points}
        case edits.Award(_, boon):
            where = None if boon.planet is None else galaxy.name(boon.planet)
            table = {"award": filled(asdict(boon) | {"planet": None}), "planet": where}
        case edits.ShowPlace(_, place):
            table = {"show": galaxy.name(place)}
    return table | {"side": _side_name(state, effect.side)}
