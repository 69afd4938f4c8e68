"""A ruleset's optional rules and works, each in a sentence with its own numbers."""

from collections.abc import Iterator

from nineTox.chronicle.phrases import counted, listed
from nineTox.rules.model.ruleset import Ruleset, Work


def own_rules(ruleset: Ruleset) -> Iterator[tuple[str, str]]:
    """The name and the gist of each campaign rule that is on (W1 to W7)."""
    rules = ruleset.campaign
    flashpoints, manpower = rules.flashpoints, rules.manpower
    if flashpoints.planets_each:
        yield (
            "Flashpoints",
            f"A fleet above one scores {flashpoints.points} a turn, and more later.",
        )
    if rules.range:
        yield (
            "Range",
            f"{counted(rules.range, 'lane')} a turn, halting at a planet that is not yours.",
        )
    if rules.retreat_percent:
        yield (
            "Retreat",
            f"A fleet falls back on losing {rules.retreat_percent}%, or more than it deals.",
        )
    if rules.least_force > 1:
        yield "Real force", f"Under {rules.least_force} power, marines hold and cover nothing."
    if rules.siege_percent:
        yield "Sieges", f"A garrison loses {rules.siege_percent}% of its blockaders' power a turn."
    limits = [f"levies {manpower.levies} fresh a turn"] * bool(manpower.levies)
    limits += [f"rests to win back {manpower.rebuilds}"] * bool(manpower.rebuilds)
    if limits:
        yield "Manpower", f"A planet {', or '.join(limits)}."
    if rules.works_at_once and ruleset.works:
        names = " or ".join(f"a {work.name.lower()}" for work in ruleset.works.values())
        yield "Works", f"Build {names}, {rules.works_at_once} at a time."


def work_effects(work: Work) -> str:
    """What a work does, such as "+50% dice on and above it, and stops raids"."""
    effects = [f"+{work.percent}% dice on and above it"] * bool(work.percent)
    effects += ["stops raids"] * work.fortified
    effects += [f"the output of {sum(work.output.values())} workers"] * bool(work.output)
    effects += [f"heals {work.heal} more"] * bool(work.heal)
    weakness = f"; {work.wrecked_by} steps at once wreck it" * bool(work.wrecked_by)
    return (listed(effects) or "nothing") + weakness
