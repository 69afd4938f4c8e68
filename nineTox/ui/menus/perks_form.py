"""The set-up screen's form for factions, the twist and what else is dealt (P6)."""

from collections.abc import Sequence
from typing import Any, Final

from textual.content import Content

from nineTox.chronicle.phrases import listed
from nineTox.rules.model.perks import Dealt, Kind
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario
from nineTox.scenarios.dealing import NONE, RANDOM, Choices
from nineTox.ui.text import dim, lines, side_label, side_mark, text
from nineTox.ui.widgets.form import Entries, Form, Pick, yes_or_no

_SWITCHES: Final[dict[Dealt, tuple[str, str]]] = {
    "upgrades": ("Upgrades", "A few times in the war, each side picks one from those on offer."),
    "prizes": ("Prizes", "Some neutral planets carry a perk for whoever holds them."),
    "opening": ("Dealt opening", "Flashpoints, neutrals and commanders differ from war to war."),
}
_NOTES: Final[dict[Kind, str]] = {
    "faction": "A faction bends a rule for its side, and has a weakness.",
    "twist": "A twist bends a rule for everybody, for the whole war.",
}


def _names(ruleset: Ruleset, kind: Kind) -> dict[str, str]:
    named = {key: perk.name for key, perk in ruleset.perks.items() if perk.kind == kind}
    return {RANDOM: "dealt", NONE: "none"} | named


def filled_in(chosen: Choices, scenario: Scenario, ruleset: Ruleset) -> Choices:
    """`chosen`, with what the scenario asks for wherever it names nothing that the rules have."""

    def first(kind: Kind, deal: Dealt, *keys: str | None) -> str:
        known = (key for key in keys if key and key in _names(ruleset, kind))
        return next(known, RANDOM if deal in scenario.deal else NONE)

    factions = tuple(
        first("faction", "factions", *chosen.factions[side : side + 1], *setup.perks)
        for side, setup in enumerate(scenario.sides)
    )
    deal = scenario.deal if chosen.deal is None else chosen.deal
    twist = first("twist", "twist", chosen.twist, scenario.twist)
    return Choices(factions, twist, tuple(each for each in _SWITCHES if each in deal))


def all_or_none(sides: int) -> dict[Choices, str]:
    """The choices that the arrows go through, each in a few words."""
    return {
        Choices((RANDOM,) * sides, RANDOM, tuple(_SWITCHES)): "all dealt",
        Choices((NONE,) * sides, NONE, ()): "none",
    }


def summary(chosen: Choices, ruleset: Ruleset) -> Content:
    factions = _names(ruleset, "faction")
    sides = (
        text(side_mark(side), f"\xa0{factions[key]}") for side, key in enumerate(chosen.factions)
    )
    rest = listed([_SWITCHES[each][0].lower() for each in chosen.deal or ()])
    return lines(
        [
            text(dim("Factions: "), Content(" ").join(sides)),
            text(dim("Twist: "), _names(ruleset, "twist")[chosen.twist or NONE]),
            text(dim("Also: "), rest or "nothing"),
            dim("Enter changes any of them."),
        ]
    )


def perks_form(chosen: Choices, ruleset: Ruleset, sides: Sequence[str]) -> Form[Choices]:
    def pick(kind: Kind, now: str | None) -> Pick[str]:
        notes = {key: perk.text for key, perk in ruleset.perks.items()}
        return Pick(_names(ruleset, kind).items(), now, lambda key: notes.get(key, _NOTES[kind]))

    entries: Entries = [
        (side_label(side, name), pick("faction", chosen.factions[side]))
        for side, name in enumerate(sides)
    ]
    entries.append(("Twist", pick("twist", chosen.twist)))
    for each, (label, note) in _SWITCHES.items():
        entries.append((label, yes_or_no(each in (chosen.deal or ()), note)))

    def submit(*values: Any) -> Choices:
        twist, *switches = values[len(sides) :]
        deal = tuple(each for each, is_on in zip(_SWITCHES, switches, strict=True) if is_on)
        return Choices(values[: len(sides)], twist, deal)

    return Form("Factions, twist and upgrades", entries, submit)
