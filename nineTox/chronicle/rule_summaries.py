"""A ruleset's optional rules and works, each in a sentence with its own numbers."""

from collections.abc import Iterator

from nineTox.chronicle.phrases import counted, listed
from nineTox.rules.model.ruleset import CampaignRules, Ruleset, Work
from nineTox.rules.model.terms import STRATEGIES


def own_rules(ruleset: Ruleset) -> Iterator[tuple[str, str]]:
    """The name and the gist of each campaign rule that is on (W1 to W7, V3)."""
    rules = ruleset.campaign
    flashpoints, manpower = rules.flashpoints, rules.manpower
    if flashpoints.planets_each:
        pay = f"{flashpoints.points} a turn"
        yield "Flashpoints", f"A fleet above one scores {pay}, and more later."
    if rules.range:
        lanes = counted(rules.range, "lane")
        yield "Range", f"{lanes} a turn, halting at a planet that is not yours."
    if stakes := list(_stakes(rules)):
        yield "Stakes", " ".join(stakes)
    if force := list(_force(ruleset)):
        yield "Force", " ".join(force)
    if rules.siege_percent:
        yield "Sieges", f"A garrison loses {rules.siege_percent}% of its blockaders' power a turn."
    limits = [f"keeps {ruleset.units.most_guards} guards"] * bool(ruleset.units.most_guards)
    limits += [f"levies {manpower.levies} a turn"] * bool(manpower.levies)
    limits += [f"rests to regain {manpower.rebuilds}"] * bool(manpower.rebuilds)
    if limits:
        yield "Manpower", f"A planet {listed(limits)}."
    if rules.works_at_once and ruleset.works:
        names = " or ".join(f"a {work.name.lower()}" for work in ruleset.works.values())
        yield "Works", f"Build {names}, {rules.works_at_once} at a time."
    if ruleset.victory.last_stand and ruleset.victory.turns:
        yield "Last stand", "Take one of the leader's planets, and its count starts again, once."
    if rules.first_blow_percent:
        yield (
            "First blow",
            f"As the truce ends, the first side attacks at -{rules.first_blow_percent}%.",
        )


def _stakes(rules: CampaignRules) -> Iterator[str]:
    risks = {rules.retreat_by_pick.get(it, rules.retreat_percent) or 100 for it in STRATEGIES}
    if rules.retreat_percent and len(risks) > 1:
        yield f"Your pick risks {min(risks)}% to {max(risks)}%."
    elif rules.retreat_percent:
        yield f"A fleet falls back on losing {min(risks)}%, or more than it deals."
    if rules.ships_lost:
        yield "Guess wrong, and ships die."


def _force(ruleset: Ruleset) -> Iterator[str]:
    if (least := ruleset.campaign.least_force) > 1:
        yield f"Under {least} power holds nothing."
    if most := ruleset.battle.most_engaged:
        yield f"At most {most} rolls dice."


def work_effects(work: Work) -> str:
    """What a work does, such as "+50% dice on and above it, and stops raids"."""
    effects = [f"+{work.percent}% dice on and above it"] * bool(work.percent)
    effects += ["stops raids"] * work.fortified
    effects += [f"the output of {sum(work.output.values())} workers"] * bool(work.output)
    effects += [f"heals {work.heal} more"] * bool(work.heal)
    weakness = f"; {work.wrecked_by} steps at once wreck it" * bool(work.wrecked_by)
    return (listed(effects) or "nothing") + weakness
