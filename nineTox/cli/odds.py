"""Show the exact odds of a battle for each of the nine matchups of strategies."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

import msgspec

from nineTox.chronicle.phrases import listed
from nineTox.cli.arguments import ROLES, add_force_arguments, engagement_of
from nineTox.odds.matchups import Odds, solve
from nineTox.odds.phrases import percent, roll20
from nineTox.odds.pools import uncertain
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import ATTACKER, DEFENDER, STRATEGY_NAMES, posture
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


def run(args: Namespace) -> int:
    ruleset = load_ruleset(args.rules)
    forces = engagement_of(args, ruleset)
    odds = solve(ruleset, forces, args.soak)
    if args.json:
        matchups = msgspec.to_builtins(list(odds.matchups.values()))
        equilibrium = dict(zip(ROLES, odds.equilibrium, strict=True))
        print(json.dumps({"matchups": matchups, "equilibrium": equilibrium, "value": odds.value}))
        return 0
    where = "on the ground" if args.arena == "ground" else "in space"
    most = ruleset.battle.soak_percent
    share = "half" if most == 50 else f"{most}% of"
    soak = {"none": "nothing", "half": f"{share} their hits", "best": "well, after the roll"}[
        args.soak
    ]
    print(f"{args.attacker} attacks {args.defender} {where}. Cautious sides soak {soak}.")
    print(
        *_campaign_notes(ruleset, forces),
        "Pairs are attacker first. Strike groups keep all their hits.\n",
        sep="\n",
    )
    print(_table(odds, forces), _equilibrium(odds), _pools(ruleset, odds), sep="\n\n")
    return 0


def _campaign_notes(ruleset: Ruleset, forces: Engagement) -> Iterator[str]:
    """A line for each optional rule that bears on this battle (W3, W4)."""
    largest = max(lineup.power for lineup in forces.lineups)
    if (engaged := engaged_power(ruleset, largest)) < largest:
        yield f"Only {engaged} of a force's power rolls dice."
    if forces.forced:
        yield f"The defender is overrun, and must be {forces.forced}."
    for role, lineup in zip(ROLES, forces.lineups, strict=True):
        if limits := [f"{loss} if {pick}" for pick, loss in lineup.limits.items()]:
            yield f"The {role} loses at most {listed(limits)}."


def _table(odds: Odds, forces: Engagement) -> str:
    arena = forces.arena
    attacking, defending = (STRATEGY_NAMES[posture(arena, role)] for role in (ATTACKER, DEFENDER))
    rows: list[tuple[str, ...]] = [
        ("attacker", "defender", "dice", "mean losses", "destroyed", "steps", "retreat")
    ]
    rows += [
        (
            attacking[each.attacker],
            defending[each.defender],
            f"{each.attacker_dice} : {each.defender_dice}",
            f"{each.attacker_loss:.1f} : {each.defender_loss:.1f}",
            " : ".join(
                percent(uncertain(p)) for p in (each.attacker_destroyed, each.defender_destroyed)
            ),
            f"{each.steps + each.strike_steps:.1f}",
            percent(uncertain(each.retreats)) if each.retreats else "-",
        )
        for each in odds.matchups.values()
    ]
    if not forces.lineups[DEFENDER].limits:
        rows = [row[:-1] for row in rows]
    columns = list(zip(*rows, strict=True))
    widths = [max(map(len, column)) for column in columns]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _equilibrium(odds: Odds) -> str:
    lines = ["Equilibrium, where the stake is the difference in losses:"]
    for role, shares in zip(ROLES, odds.equilibrium, strict=True):
        mix = ", ".join(f"{percent(share)} {strategy}" for strategy, share in shares.items())
        lines.append(f"  {role}: {mix}")
    return "\n".join(lines)


def _pools(ruleset: Ruleset, odds: Odds) -> str:
    attacking = {each.attacker_dice for each in odds.matchups.values()}
    defending = {each.defender_dice for each in odds.matchups.values()}
    lines = [f"  {roll20(ruleset, dice)}" for dice in sorted(attacking | defending)]
    return "\n".join(["The pools, for Roll20:", *lines])
