"""The coach's text: the lesson that is due, adapted to the pupil's screen and cursor."""

from typing import Final, NamedTuple

from msgspec.structs import replace

from nineTox.rules.knowledge import order_building
from nineTox.rules.knowledge.spots import spot_of
from nineTox.rules.model.army import ids_of, power_of
from nineTox.rules.model.orders import Raid
from nineTox.rules.model.questions import AskSoak
from nineTox.rules.model.terms import STRATEGIES, STRATEGY_NAMES, Place, Refusal, Strategy
from nineTox.rules.model.view import View
from nineTox.ui.tutorial.lessons import LESSONS, Course, Lesson


class Advice(NamedTuple):
    """What the coach's panel shows: a title, the idea being taught, and what to do next."""

    title: str
    idea: str
    task: str


class Room(NamedTuple):
    """The state of the war room: what the pupil is in the middle of."""

    cursor: Place
    aiming: str | None
    ticking: bool  # the unit table has the focus
    watching: bool  # the enemy's turn is being played back


FORECAST: Final = Advice(
    "The odds",
    "Rows are your strategies and columns are theirs; ▲ marks a good trade. A mix is what a "
    "perfect player would pick, but these guards have habits.",
    "Press Enter to commit to the battle.",
)
LOSSES: Final = Advice(
    "Losses",
    "You spread your losses over your units as you like. A unit at 0 is gone, but a hurt one "
    "heals in quiet turns, so keep them all alive if you can.",
    "Press Enter to take the answer that is filled in.",
)
STEPS: Final = Advice(
    "Raid",
    "Each step taps a fresh population unit. When none is fresh, it drains a tapped one, and "
    "that worker is gone for good. Your own planets are as open to this.",
    "Press Enter to take the answer that is filled in.",
)
SUPPLY: Final = Advice(
    "Supply",
    "Electronics take crystal. Gleam makes it, but a planet just taken is idle until your next "
    "turn. After that, supply finds its own way along the lanes.",
    "When you have seen what your marines lack, press Esc.",
)
_DICE: Final = Advice(
    "The dice",
    "6 to 9 is a hit, 10 is a hit and another die, and 1 cancels a hit. Each hit destroys a "
    "point of power. Hits to spare cancel the enemy's.",
    "Press Enter to go on.",
)
_SOAK: Final = Advice(
    "Soak",
    "A cautious side may turn up to half its hits into soak: each cancels an enemy hit, but does "
    "no damage. It pays when you cannot destroy the enemy anyway.",
    "Try ← and →, then press Enter. Keep enough hits to win.",
)
_HARM: Final[dict[Strategy, str]] = {
    "aggressive": "It does a planet the least harm.",
    "cautious": "It wrecks planets, so use it with care.",
    "opportunistic": "It is the safest guess.",
}


def in_the_war_room(course: Course, lesson: Lesson, room: Room) -> Advice:
    """The advice for a lesson in the war room, with the next thing to press as its task."""
    if lesson.action == "raid" and _badly_placed_to_raid(course.view):
        task = "A raid sets out from a free orbit. Press {war_room.move}, and move to Gleam."
        lesson = replace(lesson, action="move", planet="Gleam", task=task)
    if lesson.title == "Conquest" and _outnumbered(course.view, course.planet(lesson.planet)):
        task = "Karth is stronger than you. Levy marines, and gather them with {war_room.gather}."
        lesson = replace(lesson, task=task)
    return Advice(lesson.title, lesson.idea, _task(course, lesson, room))


def _outnumbered(view: View, planet: Place) -> bool:
    forces = order_building.forces(view, to_fight=True)
    return bool(forces) and planet in view.bars and power_of(forces[0]) < view.bars[planet].power


def _badly_placed_to_raid(view: View) -> bool:
    forces = order_building.forces(view, to_fight=True) if view.gives_orders else []
    try:
        for units in forces[:1]:
            order_building.preview_orders(
                view, [*order_building.assembly(view, units), Raid(ids_of(units))]
            )
    except Refusal:
        return True
    return False


def _task(course: Course, lesson: Lesson, room: Room) -> str:
    view, cursor, aiming = course.view, room.cursor, room.aiming
    if view.question:
        return "A question is waiting for you. Press Enter to go back to it."
    if room.watching or not view.gives_orders:
        return "The Regent is moving."
    there = not lesson.planet or cursor == course.planet(lesson.planet)
    if aiming and aiming != lesson.action:
        return f"Go on and {aiming} if you wish, or press Esc to come back to the lesson."
    if room.ticking and (aiming or not there):
        return "Enter ticks the units that take an order. Press Tab to go back to the map."
    if aiming and not there:
        return f"Put the cursor on {lesson.planet} with the arrows. It stops on lanes too."
    if aiming:
        return "Read the note under the map. Press Enter to give the order, or Esc not to."
    if lesson.takes_marines:
        return _preparation(view, lesson, cursor) or lesson.task
    if not there:
        return f"Put the cursor on {lesson.planet} with the arrows."
    if lesson.action == "invest" and not view.units_at(cursor):
        return LESSONS[0].task
    return lesson.task


def _preparation(view: View, lesson: Lesson, cursor: Place) -> str | None:
    """The task that must come before the strongest force can take the lesson's order, if any."""
    units, galaxy = view.army.units.values(), view.galaxy
    if forces := order_building.forces(view, to_fight=lesson.action != "move"):
        fleet = spot_of(galaxy, forces[0][0].place)
        # An order goes to the marines at the cursor. With none there, only a move finds no others.
        others = any(unit.marine and spot_of(galaxy, unit.place) == cursor for unit in units)
        if cursor != fleet and (others or lesson.action == "move"):
            return f"Put the cursor on {galaxy.name(fleet)}, where your main fleet is."
        return None
    if not any(view.planets[at].jobs.get("starships") for at in view.held_by(view.me)):
        return "Your shipyards are gone. Press {war_room.leave} and start the tutorial afresh."
    if any(unit.marine for unit in units):
        return "Your marines are done for this turn. Press {war_room.end_turn} to end it."
    if any(unit.goal and unit.goal.marine for unit in units):
        return "Your recruits need time. Press {war_room.end_turn} to end the turn."
    return "You have no marines. On Forge, press {war_room.levy} and levy some with a marine goal."


def on_sealing(course: Course, lesson: Lesson) -> Advice:
    """The advice for the sealing screen."""
    battle = course.view.battle
    if not (battle and lesson.strategy and battle.place == course.planet(lesson.planet)):
        return Advice(
            "Your pick",
            "Aggressive beats cautious, cautious beats opportunistic, and opportunistic beats "
            "aggressive. With much the stronger force, aggressive is seldom wrong.",
            "Seal a strategy with {sealing.seal(0)}, {sealing.seal(1)} or {sealing.seal(2)}.",
        )
    name = STRATEGY_NAMES["invading"][lesson.strategy]
    return Advice(
        lesson.title,
        f"Both sides seal a strategy, and then both are shown. In an invasion, {lesson.strategy} "
        f"is called {name}. {_HARM[lesson.strategy]}",
        f"Press {{sealing.seal({STRATEGIES.index(lesson.strategy)})}} to seal {name}.",
    )


def on_the_reveal(course: Course) -> Advice:
    """The advice for the reveal screen."""
    return _SOAK if isinstance(course.view.question, AskSoak) else _DICE
