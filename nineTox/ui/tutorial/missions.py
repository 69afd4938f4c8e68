"""The tutorial's missions and their lessons, and how far the pupil has come."""

from collections.abc import Callable
from typing import Final

from nineTox.odds.tells import reported_doctrine
from nineTox.rules.events import Event
from nineTox.rules.events.covert import Operated
from nineTox.rules.knowledge.planets import free_builders
from nineTox.rules.model.army import power_of
from nineTox.rules.model.terms import Operation, PlanetId, Record, Strategy
from nineTox.rules.model.view import View

MARSHAL: Final = "Marshal Dray"  # the enemy's commander in the third mission
_END_TURN: Final = "Press {war_room.end_turn} to end your turn."
_GATE_GARRISON: Final = 30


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
        return self.view.power_at(self.planet(name))

    def blockades(self, name: str) -> bool:
        return self.view.planets[self.planet(name)].blockaded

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

    def lesson_due(self, course: Course) -> Lesson:
        return next(lesson for lesson in self.lessons if not lesson.done(course))


def _invasion(title: str, idea: str, planet: str, pick: Strategy | None = None) -> Lesson:
    """A lesson that is done once a planet is taken."""
    task = f"Press {{war_room.attack}} to attack {planet}."
    return Lesson(title, idea, task, lambda course: course.holds(planet), "attack", planet, pick)


def _end_of_round_one(title: str, idea: str) -> Lesson:
    return Lesson(title, idea, _END_TURN, lambda course: course.past(1), "end_turn")


def _can_storm_karth(course: Course) -> bool:
    marines = [unit for unit in course.view.army.units.values() if unit.marine]
    return power_of(marines) >= 2 * course.power_on("Karth") or course.past(6)


_KARTH_IS_YOURS: Final = Lesson(
    "Victory",
    "A side that ends its own turn with no capital is out. The Regent has one turn to take Karth "
    "back, and nothing to do it with.",
    _END_TURN,
    lambda _: False,
    "end_turn",
)

_FIGHT: Final = (
    _invasion(
        "Aggressive",
        "You lead the ● Alliance, and have 7 rounds to take ★Karth. Each battle is a secret pick "
        "of one of three strategies. Three ○ neutrals are in the way.",
        "Ashby",
        "aggressive",
    ),
    _end_of_round_one(
        "Range",
        "A fleet flies two lanes a turn, and halts at any planet that was not yours as the turn "
        "began. Bellow has to wait.",
    ),
    _invasion(
        "Cautious",
        "Ashby's guards were cautious, and aggressive beats cautious. Bellow's are always "
        "opportunistic, and cautious beats that.",
        "Bellow",
        "cautious",
    ),
    _invasion(
        "Opportunistic",
        "Gleam's guards are always aggressive, and opportunistic beats aggressive. That closes "
        "the circle. A real enemy will not tell you its pick.",
        "Gleam",
        "opportunistic",
    ),
    Lesson(
        "Blockade",
        "To take a planet you must destroy all its guards (G), and Karth's have a fortress. A "
        "blockade costs them a quarter of your fleet's power (M) each turn.",
        "Press {war_room.blockade} to blockade Karth.",
        lambda course: course.blockades("Karth") or _can_storm_karth(course),
        "blockade",
        "Karth",
    ),
    Lesson(
        "Siege",
        "A fleet that rests heals, but your time runs out. It takes about twice a "
        "garrison's power to storm it. Attack when you like the odds.",
        "Press {war_room.end_turn} to let the siege work, or {war_room.attack} to see the odds.",
        lambda course: _can_storm_karth(course) or course.holds("Karth"),
        "end_turn",
    ),
    _invasion(
        "Conquest",
        "Now pick for yourself. Cautious can cost you a quarter of your power, opportunistic "
        "half, and aggressive all. A wrong guess costs whole units.",
        "Karth",
    ),
    _KARTH_IS_YOURS,
)

_HOLD: Final = (
    Lesson(
        "Supply",
        "Be ahead on score after 6 rounds. The Regent attacks once the truce ends. Your marines "
        "live on what your planets make, and two are going short.",
        "Press {war_room.supply} for the supply page, which says why.",
        lambda course: "supply" in course.read or not course.view.supply.lacks or course.past(1),
        "supply",
        on_page="Electronics take crystal, and you mine too little. Press Esc.",
    ),
    Lesson(
        "The realm",
        "One page runs your realm. It moves workers to the jobs that are short, trains marines and "
        "ferries guards to the front, now and as each turn ends.",
        "Press {war_room.realm} for the realm page.",
        lambda course: course.power_on("Gate") >= _GATE_GARRISON or course.past(1),
        "realm",
        on_page="Leave Frontier as it is, which fills Gate with militia, and press Enter.",
    ),
    Lesson(
        "Fortress",
        "A fortress adds half to your dice on and above its planet, and stops raids. A shipyard "
        "would supply one more starship. You build one at a time.",
        "Press {war_room.build}, then Enter, to fortify Gate.",
        lambda course: not free_builders(course.view.board, course.view.me) or course.past(1),
        "build",
        "Gate",
    ),
    Lesson(
        "A fleet above",
        "Nobody can invade or blockade a planet without first beating the fleet above it. And "
        "from round 3, a fleet above a flashpoint (✦) scores.",
        "Press {war_room.gather} to gather your marines above Gate.",
        lambda course: (
            bool(course.view.units_at(course.view.galaxy.orbit(course.planet("Gate"))))
            or course.past(1)
        ),
        "gather",
        "Gate",
    ),
    _end_of_round_one(
        "Threats",
        "An enemy heals its marines and puts guards in ships before it strikes, so it can bring "
        "more than you see. {map.overlay} three times shows the worst it could do.",
    ),
    Lesson(
        "Hold on",
        "Keep a fleet above a flashpoint (✦), and gather new marines there. The Regent always "
        "attacks aggressively, and you know what beats that.",
        "Attack or gather if you wish. " + _END_TURN,
        lambda _: False,
        "end_turn",
    ),
)

_SPIES: Final = (
    Lesson(
        "Reconnaissance",
        "Take Karth in 2 rounds. Force alone would likely fail, but you have agents, and 3 resolve "
        "a turn to spend on them. First find out who holds it.",
        "Press {war_room.operations} for operations.",
        lambda course: course.tried("reconnaissance") or not course.can_spend(1) or course.past(1),
        "operations",
        "Karth",
        on_page="Press Enter on reconnaissance, on Karth, and on 1 resolve.",
    ),
    Lesson(
        "Assassination",
        "Marshal Dray is headstrong, and always opportunistic. His Tactics roll also adds to "
        "their dice. Killing him ends both, and his unit: is it worth it?",
        "Press {war_room.operations} to see the chances.",
        lambda course: not course.can_spend(2) or course.past(1),
        "operations",
        "Karth",
        on_page="Spend 2 resolve on demolition at Karth, or on assassination.",
        otherwise=(
            lambda course: not course.knows_doctrine(MARSHAL),
            "Your agents have not learned how Marshal Dray fights: any operation can fail. They "
            "can still lay demolitions, which add dice to your attack.",
        ),
    ),
    Lesson(
        "Blockade",
        "What your agents prepare keeps until the battle. Now weaken the garrison for a turn, "
        "while your resolve comes back.",
        "Press {war_room.blockade} to blockade Karth.",
        lambda course: course.blockades("Karth") or course.past(1),
        "blockade",
        "Karth",
    ),
    _end_of_round_one(
        "Resolve",
        "Resolve that you keep can rally your defenders in the enemy's turn. The Regent has no "
        "ships, so you need none.",
    ),
    Lesson(
        "Critical location",
        "This is the last round. A critical location adds 30% to your dice in the battle, and "
        "espionage would show you what the enemy seals.",
        "Press {war_room.operations} for operations.",
        lambda course: not course.can_spend(3) or course.holds("Karth"),
        "operations",
        "Karth",
        on_page="Spend 3 resolve on a critical location at Karth.",
    ),
    Lesson(
        "Commanders",
        "Ila Voss (⚑) rides with your fleet, and adds her Tactics roll to its dice. Once a turn "
        "she can also take an action before you seal.",
        "Press {war_room.attack} to attack Karth.",
        lambda course: course.holds("Karth"),
        "attack",
        "Karth",
        "cautious",
        otherwise=(
            lambda course: not course.lives("Ila Voss"),
            "Ila Voss is dead, so your fleet has no Tactics roll and no command action.",
        ),
    ),
    _KARTH_IS_YOURS,
)

MISSIONS: Final = (
    Mission(
        "tutorial",
        "Fight",
        "battles and sieges",
        _FIGHT,
        "Karth still stands. Blockade it until you have twice its power, and then invade.",
    ),
    Mission(
        "tutorial-2",
        "Hold and supply",
        "the realm, guards and works",
        _HOLD,
        "Fortify Gate in the truce, hold a fleet above it, and meet attacks opportunistically.",
    ),
    Mission(
        "tutorial-3",
        "Commanders and spies",
        "agents and leaders",
        _SPIES,
        "Karth still stands. Blockade it first, spend all your resolve, and use Direct Strategy.",
    ),
)
