"""What a referee can give a side: a boon, a perk, points, a lost convoy, or a sight (X2)."""

from nineTox.rules.events.covert import ConvoyLost, Reported
from nineTox.rules.events.perks import PerksSet
from nineTox.rules.events.referee import BoonsSet, PointsSet, SightGiven
from nineTox.rules.events.war import Answered
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.referee import Award, CutSupply, SetPerk, SetPoints, ShowPlace
from nineTox.rules.model.terms import Refusal, Side
from nineTox.rules.sections.battle_opening import boons_at
from nineTox.rules.sections.referee.deeds import Deed, side_name, unit_of
from nineTox.rules.sections.sealing_and_reveal import survey
from nineTox.rules.sections.transaction import Transaction
from nineTox.rules.sections.views import report_for

_MAX_BOONS = 20  # waiting for one side


def award(tx: Transaction, edit: Award) -> Deed:
    side, boon, battle = edit.side, edit.boon, tx.state.battle
    name, held = side_name(tx, side), tx.state.agencies[side].boons
    if not boon.words:
        raise Refusal("Give a percentage, dice, free soak or sight of the enemy's strategy.")
    if len(held) >= _MAX_BOONS:
        raise Refusal(f"{name} has {_MAX_BOONS} awards waiting already.")
    when = "its next battle"
    if boon.planet is not None:
        tx.planet(boon.planet)
        when += f" on or above {tx.galaxy.name(boon.planet)}"
    tx.emit(BoonsSet(side, (*held, boon)))
    sealing = battle and side in battle.sides and battle.revealed_sides is None
    if battle and sealing and boons_at(tx.galaxy, [boon], battle.place):
        when = f"the battle for {tx.galaxy.name(battle.place)}"
        if boon.sight:
            _give_sight(tx, side, name)
    return Deed(f"{name} has {boon.words} in {when}.", boon.planet)


def _give_sight(tx: Transaction, side: Side, name: str) -> None:
    """Have the enemy seal first in the battle being fought, and show the side its pick."""
    secrets = tx.state.battle_secrets
    if secrets[side].sealed:
        raise Refusal(f"{name} has picked its own strategy, so it is too late to see the enemy's.")
    if any(each.spying for each in secrets.values()):
        raise Refusal("A side will see the other's strategy in this battle already.")
    tx.emit(SightGiven(side))
    if isinstance(tx.state.question, AskStrategy):
        tx.emit(Answered())  # whoever is now to seal first is asked afresh


def set_perk(tx: Transaction, edit: SetPerk) -> Deed:
    name, perk = side_name(tx, edit.side), tx.ruleset.perks.get(edit.perk)
    if perk is None:
        raise Refusal("The rules of this war have no such perk.")
    if perk.kind == "twist":
        raise Refusal(f"{perk.name} is a twist, which no side can have alone.")
    held = tx.state.variety.held.get(edit.side, ())
    if edit.perk in tx.state.board.perks[edit.side] and edit.perk not in held:
        raise Refusal(f"{name} has {perk.name} by a planet, and keeps it as long as that.")
    if edit.held != (edit.perk in held):
        kept = [key for key in held if key != edit.perk] + [edit.perk] * edit.held
        tx.emit(PerksSet(edit.side, tuple(kept)))
    return Deed(f"{name} {'gained' if edit.held else 'lost'} {perk.name}.")


def set_points(tx: Transaction, edit: SetPoints) -> Deed:
    name = side_name(tx, edit.side)
    had = tx.state.scoreboard.points.get(edit.side, 0)
    if change := edit.points - had * (not edit.added):
        tx.emit(PointsSet(edit.side, had + change))
    return Deed(f"The score of {name} changed by {change:+d}.")


def cut_supply(tx: Transaction, edit: CutSupply) -> Deed:
    name, unit = side_name(tx, edit.side), unit_of(tx, edit.side, edit.unit)
    if edit.resource not in unit.kit:
        raise Refusal(f"{tx.title(unit)} uses no {edit.resource}.")
    tx.emit(ConvoyLost(edit.side, unit.id, edit.resource))
    lacks = f"goes without {edit.resource} through its next turn"
    return Deed(f"{tx.title(unit)} of {name} {lacks}.", unit.place)


def show_place(tx: Transaction, edit: ShowPlace) -> Deed:
    name, place = side_name(tx, edit.side), tx.place(edit.place)
    tx.emit(Reported(edit.side, report_for(tx.state, edit.side, place)))
    if place in tx.galaxy.surfaces:
        survey(tx, edit.side, place)
    return Deed(f"{name} has a report on {tx.galaxy.name(place)}.", place)
