"""The war room's order actions and their keys, and the menu of those that suit a place."""

from typing import Any, Final

from textual import events
from textual.app import App

from nineTox.rules.model.galaxy import places_at
from nineTox.rules.model.terms import Place
from nineTox.rules.model.view import View
from nineTox.ui.base_app import key_for
from nineTox.ui.keys import Action, key_name
from nineTox.ui.text import text
from nineTox.ui.widgets.dialogs import Choice, Choose

ORDERS: Final = (
    Action("move", "m", "move", "Move the chosen units; guards go by ferry"),
    Action("attack", "a", "attack", "Attack a fleet or invade a planet, after a forecast"),
    Action("realm", "1", "realm", "Say what fleet, pickets and garrisons you want"),
    Action("end_turn", "e", "end turn", "End the turn, asking first if there is a warning"),
    Action("undo", "u", "undo", "Take back the last order, as far as the last roll"),
    Action("advice", "5", "advice", "What the admiral would do now, to take or leave"),
    Action("levy", "l", "levy", "Raise militia on this planet, with a goal"),
    Action("build", "2", "build", "Begin a fortress or a shipyard, here or elsewhere"),
    Action("raid", "r", "raid", "Raid enemy planets that have no marines"),
    Action("blockade", "b", "blockade", "Cut off an enemy planet, or lift your blockade"),
    Action("gather", "f", "gather", "Form a fleet out of marines from everywhere"),
    Action("sweep", "3", "sweep", "Fight every walkover that a force can reach"),
    Action("invest", "i", "invest", "Give the chosen units equipment or starships"),
    Action("goal", "g", "goal", "Have the chosen units invest by themselves each turn"),
    Action("supply", "s", "supply", "What is made and lacking; priorities and retooling"),
    Action("operations", "o", "operations", "Send agents to spy, sabotage or prepare"),
    Action("commanders", "c", "commanders", "The roster, transfers and councils"),
    Action("briefing", "n", "news", "Open this turn's briefing again"),
    Action("battles", "4", "battles", "Open the dice of the latest battles"),
    Action("intelligence", "t", "dossiers", "Enemy commanders' habits, reports and preparations"),
    Action("standing", "p", "standing orders", "Have your defences answered for you"),
    Action("divest", "d", "divest", "Take a resource back from the chosen units"),
    Action("disband", "x", "disband", "Dismiss the chosen units"),
    Action("concede", "0", "concede", "Give up the war", show=False),
)


class OrderMenu(Choose[str]):
    """Lists the orders that suit a spot. Dismisses with the name of the action chosen.

    An order can be chosen from the list or by its own key.
    """

    def __init__(self, app: App[Any], view: View, spot: Place) -> None:
        suited = _suited_to(view, spot)
        keys = [key_for(app, f"war_room.{action.name}") for action in suited]
        choices = [
            Choice(action.name, text((key, "bold"), f"  {action.label}"), action.help)
            for key, action in zip(keys, suited, strict=True)
        ]
        super().__init__(
            f"Orders for {view.galaxy.name(spot)}", choices, current=suited[0].name, harmless=True
        )
        self._by_key = {key: action.name for key, action in zip(keys, suited, strict=True)}

    def on_key(self, event: events.Key) -> None:
        if name := self._by_key.get(key_name(event.key)):
            event.stop()
            self.answer(name)


def _suited_to(view: View, spot: Place) -> list[Action]:
    is_planet = spot in view.galaxy.surfaces
    places = places_at(view.galaxy, spot)
    units = [unit for place in places for unit in view.units_at(place)]
    held = is_planet and view.planets[spot].holder == view.me
    marines = any(unit.marine for unit in units)
    contested = any(view.is_enemy(view.bars[place].side) for place in places if place in view.bars)
    abroad = is_planet and view.is_enemy(view.planets[spot].holder)
    suits = {
        "move": bool(units),
        "attack": marines or abroad or contested,
        "levy": held,
        "build": held and bool(view.board.rules.works_at_once),
        "invest": held and bool(units),
        "raid": marines or abroad,
        "blockade": marines or abroad,
        "gather": True,
        "goal": bool(units),
        "supply": held,
        "operations": view.operations,
        "divest": bool(units),
        "disband": bool(units),
    }
    return [action for action in ORDERS if suits.get(action.name)]
