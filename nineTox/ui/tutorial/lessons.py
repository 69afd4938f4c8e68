"""What the tutorial teaches, and how far the pupil has come.

Nothing about progress is saved. It is read from the pupil's View and the events that the pupil
witnessed, so it follows an undo, a resumed war and any order of doing things.

In the words of a lesson, {war_room.levy} stands for the player's key for that action.
"""

from collections.abc import Callable
from typing import Final

from nineTox.rules.events import Event
from nineTox.rules.events.combat import RaidRolled
from nineTox.rules.events.units import Invested
from nineTox.rules.events.war import BlockadeDeclared, Marched, Stepped
from nineTox.rules.knowledge import order_building
from nineTox.rules.model.terms import ATTACKER, PlanetId, Record, Strategy
from nineTox.rules.model.view import View


class Course(Record, frozen=True):
    """The pupil's progress, as read from their View and the events that they saw."""

    view: View
    events: tuple[Event, ...]
    read_supply: bool = False  # the one thing that leaves no trace in the war

    def planet(self, name: str) -> PlanetId:
        return [world.name for world in self.view.galaxy.worlds].index(name)

    def holds(self, name: str) -> bool:
        return self.view.planets[self.planet(name)].holder == self.view.me

    def saw(self, kind: type[Event]) -> bool:
        """Whether an event of this kind has happened.

        The Regent has no marines and keeps its investments secret, so the events asked about are
        the pupil's.
        """
        return any(isinstance(event, kind) for event in self.events)

    @property
    def levied(self) -> bool:
        steps = (event for event in self.events if isinstance(event, Stepped))
        return any((step.cause, step.by) == ("levy", self.view.me) for step in steps)

    @property
    def soaked(self) -> bool:
        return any(battle.soak[ATTACKER] is not None for battle in self.view.history)

    @property
    def can_raid(self) -> bool:
        forces = order_building.forces(self.view)
        return any(order_building.raid_outlook(self.view, units, ()).planets for units in forces)

    @property
    def supply_understood(self) -> bool:
        """Whether the supply lesson is done, or its moment has passed."""
        waiting = self.view.planets[self.planet("Gleam")].idle
        return self.read_supply or not waiting or self.saw(RaidRolled)


class Lesson(Record, frozen=True):
    """One step of the tutorial: its text, and the test of whether it is done."""

    title: str
    idea: str  # two lines at most, on the narrowest terminal
    task: str  # one line
    done: Callable[[Course], bool]
    action: str  # the name of the war room's action that it teaches
    planet: str = ""  # where it is to be done
    strategy: Strategy | None = None

    @property
    def takes_marines(self) -> bool:
        return self.action in ("move", "attack", "raid", "blockade")


LESSONS: Final = (
    Lesson(
        "Levy",
        "You lead the ● Alliance. To win, take Karth, the capital of the ■ Regent. Armies start "
        "as militia, levied from the people of a planet.",
        "Press {war_room.levy}, then Enter, to levy a militia on Haven.",
        lambda course: course.levied,
        "levy",
        "Haven",
    ),
    Lesson(
        "Invest",
        "A unit takes one resource a turn. Each kind of equipment raises its class and power. "
        "Starships make a guard (G) into a marine (M), which can fly.",
        "Press {war_room.invest}, choose arms with the arrows, and press Enter.",
        lambda course: course.saw(Invested) or not course.view.supply.region_at(0).spare("arms"),
        "invest",
        "Haven",
    ),
    Lesson(
        "Move",
        "Marines fly any distance along the lanes, as often as you like. Only an enemy fleet "
        "stops them. {war_room.undo} undoes any order that rolled no dice.",
        "Press {war_room.move} to move your fleet, then choose Ashby.",
        lambda course: course.saw(Marched),
        "move",
        "Ashby",
    ),
    Lesson(
        "Aggressive",
        "In a battle each side secretly picks one of three strategies. Ashby's neutral guards are "
        "always cautious, and aggressive beats cautious.",
        "Press {war_room.attack} to attack Ashby.",
        lambda course: course.holds("Ashby"),
        "attack",
        "Ashby",
        "aggressive",
    ),
    Lesson(
        "Cautious",
        "Ashby is yours, and marines that destroy their enemy may fight on. Bellow's guards are "
        "always opportunistic, and cautious beats opportunistic.",
        "Press {war_room.attack} to attack Bellow.",
        lambda course: course.holds("Bellow"),
        "attack",
        "Bellow",
        "cautious",
    ),
    Lesson(
        "Opportunistic",
        "Gleam's guards are always aggressive, and opportunistic beats aggressive. That closes "
        "the circle. A real enemy will not tell you its pick.",
        "Press {war_room.attack} to attack Gleam.",
        lambda course: course.holds("Gleam"),
        "attack",
        "Gleam",
        "opportunistic",
    ),
    Lesson(
        "Soak",
        "A cautious side may turn up to half its hits into soak, which cancels the enemy's hits. "
        "You have had no chance to yet, so here is another.",
        "Press {war_room.attack} to attack Tithe.",
        lambda course: course.soaked or course.holds("Tithe") or course.saw(RaidRolled),
        "attack",
        "Tithe",
        "cautious",
    ),
    Lesson(
        "Supply",
        "What is invested in a unit must be made and delivered every turn, or it wastes away. "
        "Your marines are short of electronics, which take crystal.",
        "Press {war_room.supply} for the supply page, which says why.",
        lambda course: course.supply_understood,
        "supply",
    ),
    Lesson(
        "Raid",
        "Marines can raid, from any distance, a planet with no marines on or above it. Guards do "
        "not help. Each hit taps or drains its people, who make its goods.",
        "Press {war_room.raid} to raid the Regent's planets.",
        lambda course: course.saw(RaidRolled) or not course.can_raid,
        "raid",
    ),
    Lesson(
        "Blockade",
        "A fleet above an enemy planet can blockade it: no supply goes in or out, and its units "
        "waste away. A fleet on a lane cuts that lane in the same way.",
        "Press {war_room.blockade} to blockade Karth.",
        lambda course: course.saw(BlockadeDeclared),
        "blockade",
        "Karth",
    ),
    Lesson(
        "Conquest",
        "Now read the odds and pick for yourself. If Karth is too strong, levy more, and give "
        "them a goal such as elite marine: they then invest by themselves.",
        "Press {war_room.attack} to attack Karth.",
        lambda course: course.holds("Karth"),
        "attack",
        "Karth",
    ),
    Lesson(
        "Victory",
        "A side that ends its turn without a capital is out. Next, try Skirmish against a cadet. "
        "It has a fleet, so levy guards on every planet that you hold.",
        "Press {war_room.end_turn} to end your turn, and the war.",
        lambda _: False,
        "end_turn",
    ),
)


def lesson_due(course: Course) -> Lesson:
    """The first lesson that is not done, or the last one once Karth has fallen."""
    if course.holds("Karth"):
        return LESSONS[-1]
    return next(lesson for lesson in LESSONS if not lesson.done(course))
