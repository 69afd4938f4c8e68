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
from nineTox.paths import setup_file
from nineTox.play.players import HUMAN
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.terms import MAX_NAME_LENGTH, MAX_SIDES, PRINTABLE, Record, Side
from nineTox.scenarios import (
    MAX_GENERATED,
    MIN_PLANETS,
    generate,
    load_ruleset,
    load_scenario,
    parse_scenario,
)
from nineTox.scenarios.parsing import DEFAULT_RULES

RANDOM: Final = ""  # the scenario key of a random galaxy, which has no file
NUMBERS: Final = {
    "planets": range(MIN_PLANETS, MAX_GENERATED + 1),
    "sides": range(2, MAX_SIDES + 1),
    "seed": range(1_000_000_000),
}
_SIZES: Final = (8, 12, 16, 24, 32, 48, 64, 100, 150, 200, 300)


class ScenarioChoice(Record, frozen=True):
    """The chosen scenario and ruleset. `planets`, `sides` and `seed` are for a random galaxy."""

    scenario: str = "skirmish"
    ruleset: str = DEFAULT_RULES
    planets: int = 24
    sides: int = 2
    seed: int = 0

    def load(self) -> tuple[Scenario, Ruleset]:
        ruleset = load_ruleset(self.ruleset)
        if self.scenario == RANDOM:
            return parse_scenario(generate(self.planets, self.sides, self.seed), ruleset), ruleset
        return load_scenario(self.scenario, ruleset), ruleset


def stepped(name: str, value: int, by: int) -> int:
    """The next value up or down of a random galaxy's setting, or `value` if there is none."""
    if name == "planets":
        beyond = [size for size in _SIZES[::by] if (size - value) * by > 0]
        return beyond[0] if beyond else value
    return value + by if value + by in NUMBERS[name] else value


class SideChoice(Record, frozen=True):
    """Who plays a side, and under what name."""

    player: str  # HUMAN, or an AI's level
    temperament: str = ""
    name: str = ""  # the scenario's own, unless given

    @property
    def is_valid(self) -> bool:
        known = self.player in (HUMAN, *LEVELS.keys() - {"random"}) and self.temperament in (
            "",
            *TEMPERAMENTS,
        )
        return known and len(self.name) <= MAX_NAME_LENGTH and bool(re.match(PRINTABLE, self.name))

    @property
    def spec(self) -> str:
        """The player as `start_war` takes it: "human", "LEVEL" or "LEVEL:TEMPERAMENT"."""
        tempered = self.temperament and self.player != HUMAN
        return f"{self.player}:{self.temperament}" if tempered else self.player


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
        """The choices of the last war that was set up, as far as they can still be played."""
        choices = cls()
        try:
            chosen, seats = msgspec.json.decode(
                setup_file().read_bytes(), type=tuple[ScenarioChoice, list[SideChoice]]
            )
        except (OSError, ValueError, RecursionError, msgspec.DecodeError):
            return choices
        if all(getattr(chosen, name) in span for name, span in NUMBERS.items()):
            choices.change(planets=chosen.planets, sides=chosen.sides)
        if chosen.ruleset in rulesets:
            choices.change(ruleset=chosen.ruleset)
        if all(seat.is_valid for seat in seats) and len(seats) == MAX_SIDES:
            choices.seats = seats
        if chosen.scenario in scenarios:
            choices.scenario_choice = replace(choices.scenario_choice, scenario=chosen.scenario)
        else:
            choices.change(scenario=choices.scenario_choice.scenario)
        return choices

    def keep(self) -> None:
        with suppress(OSError):  # starting the war will say if the folder cannot be written
            setup_file().parent.mkdir(parents=True, exist_ok=True)
            setup_file().write_bytes(msgspec.json.encode((self.scenario_choice, self.seats)))

    def change(self, **changes: Any) -> None:
        """Change fields of the scenario choice. A new scenario clears the sides' given names."""
        self.scenario_choice = replace(self.scenario_choice, **changes)
        if "scenario" in changes:
            self.seats = [replace(seat, name="") for seat in self.seats]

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
        others = [other for at, other in enumerate(self.names(scenario)) if at != side]
        if name.casefold() in map(str.casefold, others):
            return f"Another side is called {name}."
        return None

    def renamed(self, scenario: Scenario) -> Scenario:
        """The scenario with the names that the player gave its sides."""
        named = zip(scenario.sides, self.names(scenario), strict=True)
        return replace(scenario, sides=tuple(replace(side, name=name) for side, name in named))

    def players(self, scenario: Scenario) -> list[str]:
        return [seat.spec for seat in self.seats[: len(scenario.sides)]]
