"""The coach's text: the lesson that is due, adapted to the pupil's screen and cursor."""

from typing import Final, NamedTuple

from nineTox.rules.knowledge import order_building
from nineTox.rules.model.questions import AskSoak, AskStrategy
from nineTox.rules.model.terms import DEFENDER, NEUTRAL, STRATEGIES, STRATEGY_NAMES, Place
from nineTox.rules.model.view import View
from nineTox.ui.tutorial.missions import MARSHAL, Course, Lesson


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
    covered: bool  # a dialog is open over the map


FORECAST: Final = Advice(
    "The odds",
    "Each row is a pick of yours, and shows what it wins and costs against each of the enemy's. "
    "Nothing is committed yet: Esc goes back.",
    "Press Enter to commit to the battle.",
)
POINTS: Final = Advice(
    "Direct Strategy",
    "Each point is one more die for a unit. Piling them on a few units costs dice from the rest, "
    "but brings free soak.",
    "Press Enter to take the answer that is filled in.",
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
    "that worker makes nothing. Your own planets are as open to this.",
    "Press Enter to take the answer that is filled in.",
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


def next_task(course: Course, lesson: Lesson, room: Room) -> str:
    """The next thing to press for a lesson, in the war room."""
    view, cursor, aiming = course.view, room.cursor, room.aiming
    if room.covered and not aiming:
        return "Read the box, and press Enter."
    if view.question:
        return "A question is waiting for you. Press Enter to go back to it."
    if room.watching or not view.gives_orders:
        return "The Regent is moving."
    there = not lesson.planet or cursor == course.planet(lesson.planet)
    if aiming and aiming != lesson.action:
        return f"Go on and {aiming} if you wish, or press Esc to come back to the lesson."
    if room.ticking and (aiming or not there):
        return "Enter ticks the units that take an order. Press Tab to go back to the map."
    if not there and (aiming or not lesson.takes_marines):
        return f"Put the cursor on {lesson.planet} with the arrows. It stops on lanes too."
    if aiming:
        return "Read the note under the map. Press Enter to give the order, or Esc not to."
    if lesson.takes_marines:
        return _preparation(view, course.planet(lesson.planet)) or lesson.task
    return lesson.task


def _preparation(view: View, planet: Place) -> str | None:
    """The task that must come before any marines can take the lesson's order, if any."""
    forces = order_building.forces(view, to_fight=True)
    if any(planet in order_building.attack_targets(view, units) for units in forces):
        return None
    if any(unit.start is None for units in forces for unit in units):
        return "Your fleet is too far away. Press {war_room.move}, and move it nearer."
    if any(unit.marine for unit in view.army.units.values()):
        return "Your marines are done for this turn. Press {war_room.end_turn} to end it."
    return "You have no marines left. Press {war_room.concede} to give up, and try again."


def on_sealing(course: Course, lesson: Lesson) -> Advice:
    """The advice for the sealing screen."""
    battle, question = course.view.battle, course.view.question
    if isinstance(question, AskStrategy) and question.directors:
        return Advice(
            "Direct Strategy",
            "A commander with the force can direct it: she rolls, and each hit is worth several "
            "more dice. It is her one action until your next turn.",
            "Press {sealing.direct} for Direct Strategy.",
        )
    if battle and battle.sides[DEFENDER] == course.view.me:
        return Advice(
            "A habit",
            "The cards allow for any pick. But the Regent always attacks aggressively, and "
            "opportunistic beats that. An out-guessed side loses whole units.",
            "Press {sealing.seal(2)} to be opportunistic.",
        )
    by_doctrine = battle and (NEUTRAL in battle.sides or course.knows_doctrine(MARSHAL))
    is_lesson = battle and lesson.strategy and battle.place == course.planet(lesson.planet)
    if not (battle and lesson.strategy and is_lesson and by_doctrine):
        return Advice(
            "Your pick",
            "Aggressive beats cautious, cautious beats opportunistic, and opportunistic beats "
            "aggressive. Each card says what it wins and risks against each answer.",
            "Seal a strategy with {sealing.seal(0)}, {sealing.seal(1)} or {sealing.seal(2)}.",
        )
    if NEUTRAL not in battle.sides:
        return Advice(
            "Reading a leader",
            "The cards allow for any pick. But you know that the Marshal is headstrong and always "
            "opportunistic, and cautious beats that.",
            "Press {sealing.seal(1)} to seal bombardment.",
        )
    name = STRATEGY_NAMES["invading"][lesson.strategy]
    return Advice(
        lesson.title,
        f"Both sides seal a strategy, and then both are shown. In an invasion, {lesson.strategy} "
        f"is called {name}.",
        f"Press {{sealing.seal({STRATEGIES.index(lesson.strategy)})}} to seal {name}.",
    )


def on_the_reveal(course: Course) -> Advice:
    """The advice for the reveal screen."""
    return _SOAK if isinstance(course.view.question, AskSoak) else _DICE
