"""The numbers of a tour, its grades and its ruleset, as `assets/tours/tour.toml` has them."""

from functools import cache
from tomllib import loads
from typing import NamedTuple

import msgspec

from nineTox.chronicle.phrases import counted
from nineTox.paths import assets_folder
from nineTox.rules.model.ruleset import Ruleset
from nineTox.scenarios import load_ruleset
from nineTox.scenarios.parsing import with_own_rules
from nineTox.scenarios.toml_document import FileCheck


class Step(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What one grade adds to those before it."""

    level: str | None = None
    perk: str | None = None
    veterans: int | None = None


class Numbers(msgspec.Struct, frozen=True):
    wars: int
    spare_defeats: int
    most_commanders: int
    most_veterans: int
    upgrades: tuple[str, ...]
    veterans: tuple[str, ...]  # names
    factions: dict[str, tuple[str, ...]]  # the upgrades that each sets out with
    grades: tuple[Step, ...]


class Difficulty(NamedTuple):
    """All that a grade and those before it come to."""

    level: str  # of the AI that plays the rivals
    veterans: int  # that a tour sets out with
    perks: tuple[str, ...]  # of every rival


def _text() -> str:
    return (assets_folder() / "tours" / "tour.toml").read_text("utf-8")


@cache
def numbers() -> Numbers:
    return msgspec.convert(loads(_text()), Numbers)


@cache
def ruleset() -> Ruleset:
    """The campaign's rules, with the perks that grades give."""
    return with_own_rules(FileCheck(_text(), "tour.toml"), load_ruleset("campaign"))


def difficulty(grade: int) -> Difficulty:
    steps = numbers().grades[:grade]
    return Difficulty(
        [step.level for step in steps if step.level][-1],
        [step.veterans for step in steps if step.veterans is not None][-1],
        tuple(step.perk for step in steps if step.perk),
    )


def grade_words(grade: int) -> str:
    """The one thing that a grade adds."""
    step = numbers().grades[grade - 1]
    if step.level:
        return f"Rivals play as {step.level}s."
    if step.perk:
        perk = ruleset().perks[step.perk]
        return f"Rivals have {perk.name}: “{perk.text}”"
    return (
        f"You set out with {counted(step.veterans, 'veteran') if step.veterans else 'no veteran'}."
    )
