"""Show the exact odds of a battle for each of the nine matchups of strategies."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from nineTox.chronicle.phrases import listed
from nineTox.cli.arguments import ROLES, add_force_arguments, engagement_of, rules_of
from nineTox.cli.output import print_json
from nineTox.odds.matchups import Odds, solve
from nineTox.odds.phrases import chance_by_dice, percent, roll20
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import DEFENDER
from nineTox.rules.sections.battle_math import Engagement, engaged_power
from nineTox.scenarios import load_ruleset


def add_arguments(parser: ArgumentParser) -> None:
    add_force_arguments(parser)
    parser.add_argument(
        "--soak",
        choices=("none", "half", "best"),
        type=str.lower,
        default="none",
        help="what cautious sides soak: none (default); all they may, which is half in classic; "
        "or the best after the roll, as the game fills it in",
    )


def run(args: Namespace) -> None:
    ruleset = rules_of(args, load_ruleset(args.rules))
    forces = engagement_of(args, ruleset)
    odds = solve(ruleset, forces, args.soak)
    if args.json:
        mixes = dict(zip(ROLES, odds.equilibrium, strict=True))
        print_json(matchups=list(odds.matchups.values()), equilibrium=mixes, value=odds.value)
    else:
        print(*_report(args, ruleset, forces, odds), sep="\n")


def _report(args: Namespace, ruleset: Ruleset, forces: Engagement, odds: Odds) -> Iterator[str]:
    where = "on the ground" if args.arena == "ground" else "in space"
    most = ruleset.battle.soak_percent
    share = "half" if most == 50 else f"{most}% of"
    soak = {"none": "nothing", "half": f"{share} their hits", "best": "well, after the roll"}
    yield f"{args.attacker} attacks {args.defender} {where}. Cautious sides soak {soak[args.soak]}."
    yield from _campaign_notes(ruleset, forces)
    yield "Pairs are attacker first. No hits are sent elsewhere.\n"
    yield _table(ruleset, odds, forces)
    yield "\nEquilibrium, where the stake is the difference in losses:"
    for role, shares in zip(ROLES, odds.equilibrium, strict=True):
        yield f"  {role}: " + ", ".join(f"{percent(shares[pick])} {pick}" for pick in shares)
    if ruleset.battle.average_dice:
        return
    yield "\nThe dice, for Roll20:"
    pools = {dice for it in odds.matchups.values() for dice in (it.attacker_dice, it.defender_dice)}
    yield from (f"  {roll20(ruleset, dice)}" for dice in sorted(pools))


def _campaign_notes(ruleset: Ruleset, forces: Engagement) -> Iterator[str]:
    """A line for each optional rule that bears on this battle (W3, W4)."""
    largest = max(lineup.power for lineup in forces.lineups)
    if (engaged := engaged_power(ruleset, largest)) < largest:
        yield f"Only {engaged} of a force's power rolls dice."
    if forces.forced:
        yield f"The defender is outnumbered five to one, and must be {forces.forced}."
    for role, lineup in zip(ROLES, forces.lineups, strict=True):
        if limits := [f"{loss} if {pick}" for pick, loss in lineup.limits.items()]:
            yield f"The {role} loses at most {listed(limits)}."


def _table(ruleset: Ruleset, odds: Odds, forces: Engagement) -> str:
    rows = [["attacker", "defender", "dice", "mean losses", "destroyed", "damage", "retreat"]]
    rows += [
        [
            each.attacker,
            each.defender,
            f"{each.attacker_dice} : {each.defender_dice}",
            f"{each.attacker_loss:.1f} : {each.defender_loss:.1f}",
            f"{chance_by_dice(ruleset, each.attacker_destroyed)} : "
            f"{chance_by_dice(ruleset, each.defender_destroyed)}",
            f"{each.steps + each.strike_steps:.1f}",
            chance_by_dice(ruleset, each.retreats) if each.retreats else "-",
        ]
        for each in odds.matchups.values()
    ]
    if not forces.lineups[DEFENDER].limits:
        rows = [row[:-1] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
