"""The referee's edits of a side's units and commanders (X2)."""

from msgspec.structs import replace

from nineTox.rules.events.referee import CommanderSet, UnitSet
from nineTox.rules.events.units import Levied
from nineTox.rules.model.army import Unit, power_of
from nineTox.rules.model.referee import AddUnits, ChangeUnit, RemoveUnits, SetCommander
from nineTox.rules.model.terms import (
    CLASSES,
    INVESTABLE,
    MAX_COMMANDERS,
    MAX_POWER,
    MAX_UNITS,
    NEUTRAL,
    Kit,
    Place,
    Refusal,
    Side,
    kit_of,
    name_key,
    rank_of,
)
from nineTox.rules.sections.losses import destroy, end_abandoned_duties
from nineTox.rules.sections.referee.deeds import Deed, side_name, unit_of
from nineTox.rules.sections.transaction import Transaction


def _refuse_place(tx: Transaction, side: Side, place: Place, kit: Kit) -> None:
    """Refuse to put a unit where G4 or U2 does not let it stand."""
    name = tx.galaxy.name(tx.place(place))
    if not set(kit) <= set(INVESTABLE):
        raise Refusal("A unit takes only equipment and starships.")
    if side == NEUTRAL and "starships" in kit:
        raise Refusal("The neutrals have guards only.")
    if place in tx.galaxy.surfaces:
        if tx.state.planets[place].holder != side:
            raise Refusal(f"Only the holder of {name} can have units on it.")
    elif "starships" not in kit:
        raise Refusal("A unit in space needs starships.")
    elif tx.state.board.fleets.get(place, side) != side:
        raise Refusal(f"Another side's fleet is at {name}.")


def _nearest_sector(tx: Transaction, side: Side, place: Place) -> int:
    """That of the side's nearest planet, or if it has none, of the nearest of all."""
    near = [
        planet
        for planet in map(tx.galaxy.planet_at, tx.galaxy.distances([place]))
        if planet is not None
    ]
    own = [planet for planet in near if tx.state.planets[planet].holder == side]
    return tx.galaxy.worlds[(own or near)[0]].sector


def add_units(tx: Transaction, edit: AddUnits) -> Deed:
    name, galaxy = side_name(tx, edit.side, or_neutral=True), tx.galaxy
    _refuse_place(tx, edit.side, edit.place, edit.kit)
    army, kit = tx.state.armies[edit.side], kit_of(*edit.kit)
    if not 1 <= edit.count <= MAX_UNITS - len(army.units):
        raise Refusal(f"Add from 1 to {MAX_UNITS - len(army.units):,} units.")
    sector = _nearest_sector(tx, edit.side, edit.place)
    rank = rank_of(kit)
    unit = Unit(0, sector, edit.place, tx.ruleset.units.power[rank], kit, rank)
    if power_of(list(army.units.values())) + edit.count * unit.power > MAX_POWER:
        raise Refusal(f"That would give {name} more than {MAX_POWER:,} power.")
    numbers = range(army.raised + 1, army.raised + 1 + edit.count)
    tx.emit(Levied(edit.side, tuple(replace(unit, id=number) for number in numbers)))
    what = f"{edit.count} {unit.kind}{'s' * (edit.count > 1)}"
    return Deed(f"{what} joined {name} at {galaxy.name(edit.place)}.", edit.place)


def change_unit(tx: Transaction, edit: ChangeUnit) -> Deed:
    unit, kit = unit_of(tx, edit.side, edit.unit), kit_of(*edit.kit)
    _refuse_place(tx, edit.side, edit.place, edit.kit)
    rank = rank_of(kit)
    most = tx.ruleset.units.power[rank]
    if not 1 <= edit.power <= most:
        raise Refusal(f"The class {CLASSES[rank]} has from 1 to {most} power.")
    changed = replace(
        unit, power=edit.power, kit=kit, best_rank=max(rank, unit.best_rank), name=edit.name
    )
    if edit.place != unit.place:
        changed = replace(changed, place=edit.place, start=None, flown=0, passes=())
    tx.emit(UnitSet(edit.side, changed))
    end_abandoned_duties(tx, edit.side, unit.place)
    whose = f"{tx.title(unit)} of {side_name(tx, edit.side, or_neutral=True)}"
    where = tx.galaxy.name(edit.place)
    return Deed(f"{whose} is now {changed.kind}, power {edit.power}, at {where}.", edit.place)


def remove_units(tx: Transaction, edit: RemoveUnits) -> Deed:
    units = [unit_of(tx, edit.side, number) for number in dict.fromkeys(edit.units)]
    if not units:
        raise Refusal("Choose at least one unit.")
    destroy(tx, edit.side, units, "referee")
    name, place = side_name(tx, edit.side, or_neutral=True), units[0].place
    what = tx.title(units[0]) if len(units) == 1 else f"{len(units)} units"
    return Deed(f"{what} of {name} ({power_of(units)} power) left the war.", place)


def set_commander(tx: Transaction, edit: SetCommander) -> Deed:
    name, new = side_name(tx, edit.side), edit.commander
    staff = tx.state.armies[edit.side].commanders
    if not 0 <= edit.index <= min(len(staff), MAX_COMMANDERS - 1):
        raise Refusal(f"There is no such post: a side has at most {MAX_COMMANDERS} commanders.")
    others = [
        name_key(each.name)
        for side, army in enumerate(tx.state.armies)
        for index, each in enumerate(army.commanders)
        if (side, index) != (edit.side, edit.index)
    ]
    if name_key(new.name) in others:
        raise Refusal(f"There is already a commander called {new.name}.")
    place = None if new.unit is None else unit_of(tx, edit.side, new.unit).place
    tx.emit(CommanderSet(edit.side, edit.index, new))
    if place is None:
        return Deed(f"{new.name} of {name} is gone.")
    old = staff[edit.index] if edit.index < len(staff) else None
    if old and (old.name, old.unit) == (new.name, new.unit):
        # The figures are secret, and the act may be public.
        return Deed(f"The record of {new.name} of {name} was changed.", place)
    verb = "now commands" if old else "took up a command"
    return Deed(f"{new.name} {verb} for {name} at {tx.galaxy.name(place)}.", place)
