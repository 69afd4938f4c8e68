"""A ruleset's optional rules and works, and a war's perks, each in a sentence."""

from collections import Counter
from collections.abc import Iterator

from nineTox.chronicle.phrases import a_work, amount_of, counted, listed
from nineTox.rules.model.ruleset import CampaignRules, Ruleset, Work
from nineTox.rules.model.terms import STRATEGIES
from nineTox.rules.model.view import View


def own_rules(ruleset: Ruleset) -> Iterator[tuple[str, str]]:
    """The name and the gist of each campaign rule that is on (D3, W1 to W7, V3, P1)."""
    rules = ruleset.campaign
    flashpoints, manpower = rules.flashpoints, rules.manpower
    if ruleset.battle.average_dice:
        yield "Average dice", "Every roll scores its mean, so only the picks are a gamble."
    if flashpoints.planets_each:
        pay = f"{flashpoints.points} a turn"
        yield "Flashpoints", f"A fleet above one scores {pay}, and more later."
    if rules.range:
        lanes = counted(rules.range, "lane")
        yield "Range", f"{lanes} a turn{', halting at a planet that is not yours' * rules.halts}."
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
        names = listed([a_work(work) for work in ruleset.works.values()], "or")
        yield "Works", f"Build {names}, {rules.works_at_once} at a time."
    if ruleset.victory.last_stand and ruleset.victory.turns:
        yield "Last stand", "Take one of the leader's planets, and its count starts again, once."
    if rules.first_blow_percent:
        yield (
            "First blow",
            f"As the truce ends, the first side attacks at -{rules.first_blow_percent}%.",
        )
    if kinds := Counter(perk.kind for perk in ruleset.perks.values()):
        yield "Perks", f"{listed([counted(count, kind) for kind, count in kinds.items()])}."


def perks_in_play(view: View) -> Iterator[tuple[str, str]]:
    """A sentence for the twist, each side's own perks and each prize, with the perk's text."""
    perks, variety = view.ruleset.perks, view.variety
    found = [("The twist is {1}.", "", variety.twist)] if variety.twist else []
    for side, keys in sorted(variety.held.items()):
        found += [("{0}: the {2} {1}.", view.side_name(side), key) for key in keys]
    for planet, key in variety.prizes.items():
        found.append(("{0} has the prize {1}.", view.galaxy.name(planet), key))
    for words, whose, key in found:
        yield words.format(whose, perks[key].name, perks[key].kind), perks[key].text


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
    made = listed([amount_of(amount, resource) for resource, amount in work.output.items()])
    effects += [f"makes {made}"] * bool(work.output)
    effects += [f"heals {work.heal} more"] * bool(work.heal)
    support = f"+{work.support_percent}% dice for your fleets above it and its neighbours"
    effects += [support] * bool(work.support_percent)
    effects += [f"scores {work.pay} a turn for each neighbour that is not yours"] * bool(work.pay)
    weakness = f"; {work.wrecked_by} damage in a raid wrecks it" * bool(work.wrecked_by)
    return (listed(effects) or "nothing") + weakness
