"""Settle one battle, with dice rolled here or hits rolled at your own table (B1 to B8)."""

import json
import secrets
import textwrap
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator

from nineTox.chronicle.phrases import counted
from nineTox.cli.arguments import ROLES, add_force_arguments, engagement_of, pair_of, whole_number
from nineTox.errors import GameError
from nineTox.odds.phrases import roll20
from nineTox.rules.model.battle import Battle, Outcome, RevealedSide
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import (
    ATTACKER,
    DEFENDER,
    MAX_DICE,
    STRATEGIES,
    STRATEGY_NAMES,
    Pair,
    Role,
    Strategy,
    posture,
)
from nineTox.rules.sections.battle_math import (
    Lineup,
    dice_in,
    harm,
    most_soak,
    pool_lines,
    striker_in,
    wreckage,
)
from nineTox.rules.sections.battle_result import losses_with, outcome_with
from nineTox.rules.sections.dice import BOTCH, EXPLODES, SeededDice, hits_of
from nineTox.rules.sections.losses import loses_ships
from nineTox.rules.sections.retreat import is_committed
from nineTox.scenarios import load_ruleset


def add_arguments(parser: ArgumentParser) -> None:
    add_force_arguments(parser)
    counts = pair_of(whole_number(0, 2 * MAX_DICE))
    parser.add_argument(
        "--strategies",
        type=pair_of(_strategy),
        required=True,
        metavar="A,D",
        help=f"each one of {', '.join(STRATEGIES)}",
    )
    parser.add_argument(
        "--hits",
        type=pair_of(whole_number(-MAX_DICE, 2 * MAX_DICE)),
        metavar="A,D",
        help="hits rolled at your own table; below 0, as in --hits=-1,2, counts as 0",
    )
    parser.add_argument(
        "--soak", type=counts, default=(0, 0), metavar="A,D", help="hits turned into soak"
    )
    parser.add_argument("--seed", type=int, help="the same seed rolls the same dice")


def _strategy(text: str) -> Strategy:
    """Parse a strategy, given as its kind ("aggressive") or its name in any arena ("armada")."""
    typed = " ".join(text.lower().split())
    for names in STRATEGY_NAMES.values():
        for strategy, name in names.items():
            if typed in (strategy, name):
                return strategy
    raise ArgumentTypeError(f"{text[:20]!r} is not one of {', '.join(STRATEGIES)}")


def run(args: Namespace) -> int:
    ruleset = load_ruleset(args.rules)
    forces = engagement_of(args, ruleset)
    lineups = forces.lineups
    if forces.forced not in (None, args.strategies[DEFENDER]):
        message = f"Under these rules the defender is overrun, and must be {forces.forced}."
        raise GameError("No such strategy", message)
    seed = secrets.randbelow(1_000_000) if args.seed is None else args.seed
    revealed_sides = [
        _roll(ruleset, args, lineups[role], role, seed) for role in (ATTACKER, DEFENDER)
    ]
    for role, revealed in enumerate(revealed_sides):
        _check_soak(ruleset, role, revealed, args.soak[role], None if args.hits else seed)
    attacker, defender = lineups
    battle = Battle(
        number=1,
        round=1,
        arena=args.arena,
        place=0,
        origin=0,
        sides=(0, 1),
        powers=(attacker.power, defender.power),
        first=ATTACKER,
        revealed_sides=(revealed_sides[ATTACKER], revealed_sides[DEFENDER]),
        limits=(attacker.limits, defender.limits),
    )
    losses = losses_with(ruleset, battle, args.soak)
    outcome = outcome_with(battle, losses)
    steps = harm(ruleset, args.arena, args.strategies, sum(losses))

    striker = striker_in(args.arena, args.strategies)
    strike_steps = 0 if striker is None else wreckage(ruleset, losses[1 - striker])
    if args.json:
        report: dict[str, object] = {
            "outcome": outcome,
            "steps": steps,
            "strike_steps": strike_steps,
            "seed": None if args.hits else seed,
        }
        for name, revealed, soak, loss in zip(
            ROLES, revealed_sides, args.soak, losses, strict=True
        ):
            figures = {
                "dice": revealed.dice,
                "faces": revealed.faces,
                "hits": revealed.hits,
            }
            figures |= {"soak": soak, "loss": loss}
            report |= {f"{name}_{key}": figure for key, figure in figures.items()}
        print(json.dumps(report))
        return 0
    for role, revealed in enumerate(revealed_sides):
        strategy_name = STRATEGY_NAMES[posture(args.arena, role)][revealed.strategy]
        print(f"{ROLES[role].capitalize()}: {strategy_name} ({revealed.strategy})")
        print(
            textwrap.indent(
                _side_report(ruleset, revealed, lineups[role], args.soak[role], losses[role]), "  "
            ),
            end="\n\n",
        )
    for line in _campaign_notes(ruleset, battle, losses, outcome):
        print(line)
    if args.arena == "ground":
        print(f"Harm to the planet: {counted(steps, 'step')}.")
    elif striker is not None:
        print(
            f"The strike groups may put up to {counted(strike_steps, 'step')} on planets of the "
            "armada's side\nthat are in reach and have no marines (K4)."
        )
    else:
        print("No harm to a planet: the battle is in space.")
    if not args.hits:
        print(f"For these dice again, as to choose soak after seeing them, add --seed {seed}.")
    return 0


def _campaign_notes(
    ruleset: Ruleset, battle: Battle, losses: Pair[int], outcome: Outcome
) -> Iterator[str]:
    """A line for each thing that the optional rules add to the result (W3)."""
    picks = [each.strategy for each in battle.revealed]
    for role, (name, loss) in enumerate(zip(ROLES, losses, strict=True)):
        if loss == battle.limit(role):
            yield f"The {name} has lost all that its strategy risks."
        if 0 < loss < battle.powers[role] and loses_ships(ruleset, picks[role], picks[1 - role]):
            yield f"The {name} was out-guessed, and loses whole units, the strongest first."
    if outcome == "retreated":
        committed = is_committed(ruleset.campaign, outcome, picks[ATTACKER])
        then = "is committed" if committed else "may press on"
        yield f"The defender falls back, and the attacker {then}."


def _roll(ruleset: Ruleset, args: Namespace, lineup: Lineup, role: Role, seed: int) -> RevealedSide:
    lines = pool_lines(ruleset, lineup, args.strategies[role], args.strategies[1 - role])
    faces = () if args.hits else SeededDice(seed).pool(role, dice_in(lines))
    hits = max(0, args.hits[role]) if args.hits else hits_of(ruleset, faces)
    free_soak = (("--free-soak", lineup.free_soak),)
    return RevealedSide(
        args.strategies[role], lines, dice_in(lines), faces, hits, free_soak=free_soak
    )


def _check_soak(
    ruleset: Ruleset, role: Role, revealed: RevealedSide, soak: int, seed: int | None
) -> None:
    """Raise `GameError` if a side is to soak more than it may (B5)."""
    most = most_soak(ruleset, revealed.strategy, revealed.hits)
    if soak <= most:
        return
    if revealed.strategy != "cautious":
        why = f"only a cautious side may soak, and it is {revealed.strategy}"
    else:
        rolled = "" if seed is None else f" (rolled with --seed {seed})"
        why = f"its {revealed.hits} hits{rolled} allow at most {most}"
    raise GameError("No such soak", f"The {ROLES[role]} cannot soak {soak}: {why} (B5).")


def _side_report(
    ruleset: Ruleset, revealed: RevealedSide, lineup: Lineup, soak: int, loss: int
) -> str:
    """One side's part of the printed report: its pool, roll, soak and loss."""
    rows = [
        (
            line.label + (f", {line.percent:+}%" if line.percent else ""),
            f"{line.hundredths / 100:+g}",
        )
        for line in revealed.lines
    ]
    rows.append(("dice", f"{revealed.dice}   {roll20(ruleset, revealed.dice)}"))
    hits = str(revealed.hits)
    if revealed.faces:
        rows.append(("rolled", "\n".join(textwrap.wrap(" ".join(map(str, revealed.faces)), 38))))
        hits += (
            f"   (tens: {revealed.faces.count(EXPLODES)}, botches: {revealed.faces.count(BOTCH)})"
        )
    left = f"{lineup.power - loss} left" if loss < lineup.power else "destroyed"
    rows += [
        ("hits", hits),
        (
            "soak",
            str(soak) + (f", and {lineup.free_soak} free" if lineup.free_soak else ""),
        ),
        ("loses", f"{loss} of {lineup.power}: {left}"),
    ]
    return "\n".join(f"{label:<40}" + text.replace("\n", "\n" + " " * 40) for label, text in rows)
