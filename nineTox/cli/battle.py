"""Settle one battle, with dice rolled here or hits rolled at your own table (B1 to B8)."""

import secrets
import textwrap
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from functools import partial

from nineTox.chronicle.phrases import strategy_name
from nineTox.cli.arguments import (
    ROLES,
    add_force_arguments,
    add_pair,
    engagement_of,
    rules_of,
    whole_number,
)
from nineTox.cli.output import print_json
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
from nineTox.rules.sections.dice import BOTCH, EXPLODES, SeededDice, average_hits, hits_of
from nineTox.rules.sections.losses import loses_ships
from nineTox.rules.sections.retreat import is_committed
from nineTox.scenarios import load_ruleset


def add_arguments(parser: ArgumentParser) -> None:
    add_force_arguments(parser)
    about = f"each one of {', '.join(STRATEGIES)}"
    add_pair(parser, "--strategies", _strategy, about, required=True)
    about = "hits rolled at your own table; below 0, as in --hits=-1,2, counts as 0"
    add_pair(parser, "--hits", whole_number(-MAX_DICE, 2 * MAX_DICE), about)
    about = "hits turned into soak"
    add_pair(parser, "--soak", whole_number(0, 2 * MAX_DICE), about, default=(0, 0))
    parser.add_argument("--seed", type=int, help="the same seed rolls the same dice")


def _strategy(text: str) -> Strategy:
    """Parse a strategy, given as its kind ("aggressive") or its name in any arena ("armada")."""
    typed = " ".join(text.lower().split())
    for names in STRATEGY_NAMES.values():
        for strategy, name in names.items():
            if typed in (strategy, name):
                return strategy
    raise ArgumentTypeError(f"{text[:20]!r} is not one of {', '.join(STRATEGIES)}")


def run(args: Namespace) -> None:
    ruleset = rules_of(args, load_ruleset(args.rules))
    forces = engagement_of(args, ruleset)
    if forces.forced not in (None, args.strategies[DEFENDER]):
        message = f"Outnumbered five to one, the defender must be {forces.forced}."
        raise GameError("No such strategy", message)
    seed = secrets.randbelow(1_000_000) if args.seed is None else args.seed
    attacker, defender = forces.lineups
    roll_for = partial(_roll, ruleset, args, seed)
    rolls = roll_for(ATTACKER, attacker), roll_for(DEFENDER, defender)
    battle = Battle(
        number=1,
        round=1,
        arena=args.arena,
        place=0,
        origin=0,
        sides=(0, 1),
        powers=(attacker.power, defender.power),
        first=ATTACKER,
        revealed_sides=rolls,
        limits=(attacker.limits, defender.limits),
    )
    losses = losses_with(ruleset, battle, args.soak)
    outcome = outcome_with(battle, losses)
    steps = harm(ruleset, args.arena, args.strategies, sum(losses))
    striker = striker_in(args.arena, args.strategies)
    strike_steps = 0 if striker is None else wreckage(ruleset, losses[1 - striker])
    sides = zip(ROLES, rolls, args.soak, losses, strict=True)
    if args.json:
        figures: dict[str, object] = {}
        for name, roll, soak, loss in sides:
            own = {"dice": roll.dice, "faces": roll.faces, "hits": roll.hits, "soak": soak}
            figures |= {f"{name}_{key}": each for key, each in (own | {"loss": loss}).items()}
        used = None if args.hits or ruleset.battle.average_dice else seed
        print_json(outcome=outcome, steps=steps, strike_steps=strike_steps, seed=used, **figures)
        return
    for role, (name, roll, soak, loss) in enumerate(sides):
        print(f"{name.title()}: {roll.strategy} ({strategy_name(battle, role, roll.strategy)})")
        for label, text in _rows(ruleset, roll, forces.lineups[role], soak, loss):
            print(f"  {label:<40}{text}")
        print()
    for line in _campaign_notes(ruleset, battle, losses, outcome):
        print(line)
    if args.arena == "ground":
        print(f"Damage to the planet: {steps} damage.")
    elif striker is not None:
        print(
            f"The opportunistic side may do up to {strike_steps} damage to its enemy's "
            "planets\nthat are in reach and have no marines (K4)."
        )
    else:
        print("No damage to a planet: the battle is in space.")
    if not (args.hits or ruleset.battle.average_dice):
        print(f"For these dice again, as to choose soak after seeing them, add --seed {seed}.")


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
        then = "is done for the turn" if committed else "may press on"
        yield f"The defender falls back, and the attacker {then}."


def _roll(ruleset: Ruleset, args: Namespace, seed: int, role: Role, lineup: Lineup) -> RevealedSide:
    """A side's pool and hits. Raises `GameError` if it is to soak more than it may (B5)."""
    strategy, soak = args.strategies[role], args.soak[role]
    lines = pool_lines(ruleset, lineup, strategy, args.strategies[1 - role])
    is_rolled = not (args.hits or ruleset.battle.average_dice)
    faces = SeededDice(seed).pool(role, dice_in(lines)) if is_rolled else ()
    hits = hits_of(ruleset, faces) if is_rolled else average_hits(ruleset, dice_in(lines))
    hits = max(0, args.hits[role]) if args.hits else hits
    if soak > (most := most_soak(ruleset, strategy, hits)):
        rolled = f" (rolled with --seed {seed})" * is_rolled
        why = f"its {hits} hits{rolled} allow at most {most}"
        if strategy != "cautious":
            why = f"only a cautious side may soak, and it is {strategy}"
        raise GameError("No such soak", f"The {ROLES[role]} cannot soak {soak}: {why} (B5).")
    free_soak = (("--free-soak", lineup.free_soak),)
    return RevealedSide(strategy, lines, dice_in(lines), faces, hits, free_soak=free_soak)


def _rows(
    ruleset: Ruleset, roll: RevealedSide, lineup: Lineup, soak: int, loss: int
) -> Iterator[tuple[str, str]]:
    """One side's part of the printed report: its pool, roll, soak and loss."""
    for line in roll.lines:
        percent = f", {line.percent:+}%" if line.percent else ""
        yield line.label + percent, f"{line.hundredths / 100:+g}"
    how = "average" if ruleset.battle.average_dice else roll20(ruleset, roll.dice)
    yield "dice", f"{roll.dice}   {how}"
    for index, faces in enumerate(textwrap.wrap(" ".join(map(str, roll.faces)), 38)):
        yield "" if index else "rolled", faces
    notable = f"   (tens: {roll.faces.count(EXPLODES)}, botches: {roll.faces.count(BOTCH)})"
    yield "hits", f"{roll.hits}{notable if roll.faces else ''}"
    yield "soak", str(soak) + (f", and {lineup.free_soak} free" if lineup.free_soak else "")
    left = f"{lineup.power - loss} left" if loss < lineup.power else "destroyed"
    yield "loses", f"{loss} of {lineup.power}: {left}"
