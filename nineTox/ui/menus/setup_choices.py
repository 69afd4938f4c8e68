"""The choices made on the set-up screen, and the scenario and players that they give."""

import re
import secrets
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Final

import msgspec
from msgspec.structs import replace

from nineTox.ai import LEVELS, TEMPERAMENTS
from nineTox.chronicle.records import HUMAN, MAX_PERSON_NAME, person
from nineTox.paths import setup_file
from nineTox.rules.model.referee import DiceMode
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.terms import MAX_NAME_LENGTH, MAX_SIDES, PRINTABLE, Record, Side
from nineTox.scenarios import (
    MAX_GENERATED,
    MIN_PLANETS,
    SHAPES,
    generate,
    load_ruleset,
    load_war,
    parse_scenario,
    rules_named_by,
)
from nineTox.scenarios.dealing import NO_CHOICES, Choices
from nineTox.scenarios.parsing import DEFAULT_RULES
from nineTox.ui.settings import read_json, with_good_values, write_json

RANDOM: Final = ""  # the scenario key of a random galaxy, which has no file
TEAMS: Final = "ABCDEF"
NUMBERS: Final = {
    "planets": range(MIN_PLANETS, MAX_GENERATED + 1),
    "sides": range(2, MAX_SIDES + 1),
    "seed": range(1_000_000_000),
}
ANY_SHAPE: Final = "any"
SHAPE_NOTES: Final = {ANY_SHAPE: "The seed picks one."} | {
    name: shape.description for name, shape in SHAPES.items()
}


class ScenarioChoice(Record, frozen=True):
    """The chosen scenario and rules. A random galaxy has `planets`, `sides`, `seed` and `shape`."""

    scenario: str = "skirmish"
    ruleset: str = DEFAULT_RULES
    planets: int = 24
    sides: int = 2
    seed: int = 0
    shape: str = ANY_SHAPE
    teams: tuple[str, ...] = ()  # a label for each side, or none for the scenario's own
    referee: DiceMode | None = None  # None for no referee
    perks: Choices = NO_CHOICES
    average_dice: bool = False

    @property
    def own_rules(self) -> str | None:
        """The ruleset that the scenario names, which is played whatever is chosen."""
        return None if self.scenario == RANDOM else rules_named_by(self.scenario)

    def load(self) -> tuple[Scenario, Ruleset]:
        """The scenario and its rules, as their files have them."""
        if self.scenario != RANDOM:
            return load_war(self.scenario, None if self.own_rules else self.ruleset, self.teams)
        ruleset = load_ruleset(self.ruleset)
        shape = None if self.shape == ANY_SHAPE else self.shape
        galaxy = generate(self.planets, self.sides, self.seed, self.teams, shape)
        return parse_scenario(galaxy, ruleset), ruleset


def line_ups(sides: int) -> list[tuple[str, ...]]:
    """The teams that set-up offers: no allies, and then each way to deal even teams round."""
    found = [tuple(TEAMS[:sides])]
    for teams in (count for count in range(2, sides) if sides % count == 0):
        found.append(tuple(TEAMS[side % teams] for side in range(sides)))
        found.append(tuple(TEAMS[side * teams // sides] for side in range(sides)))
    return found


class SideChoice(Record, frozen=True):
    """Who plays a side, and under what name."""

    player: str  # HUMAN, or an AI's level
    temperament: str = ""
    name: str = ""  # the scenario's own, unless given
    person: str = ""  # the name of whoever plays it

    def is_valid(self) -> bool:
        known = self.player in (HUMAN, *LEVELS.keys() - {"random"}) and self.temperament in (
            "",
            *TEMPERAMENTS,
        )
        short = len(self.name) <= MAX_NAME_LENGTH and len(self.person) <= MAX_PERSON_NAME
        return known and short and bool(re.match(PRINTABLE, self.name + self.person))

    @property
    def spec(self) -> str:
        """The player as `start_war` takes it: "human", "human:NAME" or an AI's spec."""
        if self.player == HUMAN:
            return person(self.person)
        return f"{self.player}:{self.temperament}" if self.temperament else self.player


@dataclass
class SetupChoices:
    """Everything chosen on the set-up screen."""

    scenario_choice: ScenarioChoice = field(
        default_factory=lambda: ScenarioChoice(seed=secrets.randbelow(10_000))
    )
    seats: list[SideChoice] = field(
        default_factory=lambda: [
            SideChoice("captain" if side else HUMAN) for side in range(MAX_SIDES)
        ]
    )

    @classmethod
    def last(cls, scenarios: Container[str], rulesets: Container[str]) -> "SetupChoices":
        """The choices as they were last left, as far as they can still be played."""
        choices = cls()
        try:
            chosen, seats = read_json(setup_file(), tuple[dict[str, Any], list[dict[str, Any]]])
        except (OSError, ValueError, RecursionError, msgspec.DecodeError):
            return choices

        def is_valid(choice: ScenarioChoice) -> bool:
            listed = choice.scenario in scenarios and choice.ruleset in rulesets
            in_range = all(getattr(choice, name) in span for name, span in NUMBERS.items())
            known = choice.shape in SHAPE_NOTES and set(choice.teams) <= set(TEAMS)
            return listed and in_range and known

        choices.scenario_choice, _ = with_good_values(ScenarioChoice(), chosen, is_valid)
        for side, seat in enumerate(seats[:MAX_SIDES]):
            choices.seats[side], _ = with_good_values(
                choices.seats[side], seat, SideChoice.is_valid
            )
        if chosen.get("scenario") not in (None, choices.scenario_choice.scenario):
            choices.change(scenario=choices.scenario_choice.scenario)  # for one that has gone
        return choices

    def keep(self) -> None:
        with suppress(OSError):  # starting a war will say if the folder cannot be written
            write_json(setup_file(), (self.scenario_choice, self.seats))

    def change(self, **changes: Any) -> None:
        """Change fields of the scenario choice. A new map clears names, teams and perks."""
        if changes.keys() & {"scenario", "sides"}:
            changes["teams"] = ()
        if "scenario" in changes:
            changes["perks"] = NO_CHOICES
        self.scenario_choice = replace(self.scenario_choice, **changes)
        if "scenario" in changes:
            self.seats = [replace(seat, name="") for seat in self.seats]

    def face(self, level: str) -> None:
        """Seat one person against a level, with no referee and no allies."""
        people = [side for side, seat in enumerate(self.seats[:2]) if seat.player == HUMAN]
        you = next(iter(people), 0)
        self.seats = [
            replace(seat, player=HUMAN if side == you else level)
            for side, seat in enumerate(self.seats)
        ]
        self.change(referee=None, teams=())

    def names(self, scenario: Scenario) -> list[str]:
        return [
            seat.name or side.name for seat, side in zip(self.seats, scenario.sides, strict=False)
        ]

    def name_problem(self, scenario: Scenario, side: Side, name: str) -> str | None:
        """Why a side cannot have this name, or None if it can."""
        if not name:
            return "A side needs a name."
        if not re.match(PRINTABLE, name):
            return "A name cannot hold control characters."
        others = [other for index, other in enumerate(self.names(scenario)) if index != side]
        if name.casefold() in map(str.casefold, others):
            return f"Another side is called {name}."
        return None

    def renamed(self, scenario: Scenario) -> Scenario:
        """The scenario with the names that the player gave its sides."""
        named = zip(scenario.sides, self.names(scenario), strict=True)
        return replace(scenario, sides=tuple(replace(side, name=name) for side, name in named))

    def players(self, scenario: Scenario) -> list[str]:
        return [seat.spec for seat in self.seats[: len(scenario.sides)]]
