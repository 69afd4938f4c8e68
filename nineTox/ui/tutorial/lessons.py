"""What a lesson is, and how far the pupil has come.

Nothing about a lesson is saved. It is read from the pupil's View and the events that the pupil
witnessed, so it follows an undo, a resumed war and any order of doing things.

In the words of a lesson, {war_room.levy} stands for the player's key for that action.
"""

from collections.abc import Callable
from typing import Final

from nineTox.odds.tells import reported_doctrine
from nineTox.rules.events import Event
from nineTox.rules.events.covert import Operated
from nineTox.rules.model.terms import Operation, PlanetId, Record, Strategy
from nineTox.rules.model.view import View

MARSHAL: Final = "Marshal Dray"  # the enemy's commander in the third mission


class Course(Record, frozen=True):
    """The pupil's progress, as read from their View and the events that they saw."""

    view: View
    events: tuple[Event, ...]
    read: frozenset[str] = frozenset()  # the pages and overlays looked at, which leave no event

    def planet(self, name: str) -> PlanetId:
        return [world.name for world in self.view.galaxy.worlds].index(name)

    def holds(self, name: str) -> bool:
        return self.view.planets[self.planet(name)].holder == self.view.me

    def power_on(self, name: str) -> int:
        bars = self.view.bars.get(self.planet(name))
        return bars.power if bars else 0

    def tried(self, operation: Operation) -> bool:
        """Whether the pupil has attempted an operation. The Regent has no use for agents."""
        return any(
            isinstance(each, Operated) and each.operation == operation for each in self.events
        )

    def can_spend(self, resolve: int) -> bool:
        return self.view.agency.resolve >= resolve

    def lives(self, commander: str) -> bool:
        return any(each.name == commander for each in self.view.officers)

    def knows_doctrine(self, commander: str) -> bool:
        """Whether a commander lives, and reconnaissance has reported its doctrine."""
        return self.lives(commander) and bool(reported_doctrine(self.view, commander))

    def past(self, round_: int) -> bool:
        return self.view.round > round_


class Lesson(Record, frozen=True):
    """One step of a mission: its text, and the test of whether it is done."""

    title: str
    idea: str  # two lines at most, on the narrowest terminal
    task: str  # one line
    done: Callable[[Course], bool]
    action: str  # the name of the war room's action that it teaches
    planet: str = ""  # where it is to be done
    strategy: Strategy | None = None
    on_page: str = ""  # the task on the page that the action opens
    # An idea in place of the usual one, for when that is not so.
    otherwise: tuple[Callable[[Course], bool], str] | None = None

    def idea_for(self, course: Course) -> str:
        return self.otherwise[1] if self.otherwise and self.otherwise[0](course) else self.idea

    @property
    def takes_marines(self) -> bool:
        return self.action in ("attack", "blockade")


class Mission(Record, frozen=True):
    """A short war with its lessons. The last lesson is never done."""

    scenario: str
    title: str
    gist: str
    lessons: tuple[Lesson, ...]
    on_defeat: str
    enemy: str = "cadet"

    def lesson_due(self, course: Course) -> Lesson:
        return next(lesson for lesson in self.lessons if not lesson.done(course))
