"""Start a war. It is saved after every order."""

from argparse import ArgumentParser, Namespace
from contextlib import closing

from nineTox.cli import need_terminal
from nineTox.cli.arguments import add_war_arguments
from nineTox.play.opening import start_war
from nineTox.play.players import HUMAN, check_players
from nineTox.scenarios import load_ruleset, load_scenario


def add_arguments(parser: ArgumentParser) -> None:
    add_war_arguments(
        parser,
        "in turn order: human, cadet, captain or admiral, and perhaps a temperament, as in "
        "admiral:raider (default: you against captains)",
    )


def run(args: Namespace) -> int:
    ruleset = load_ruleset(args.rules)
    scenario = load_scenario(args.scenario, ruleset)
    players = args.players or [HUMAN] + ["captain"] * (len(scenario.sides) - 1)
    check_players(scenario, players)
    need_terminal()
    from nineTox.ui.launch import open_war

    with closing(start_war(scenario, ruleset, players, args.seed)) as seat:
        return open_war(seat)
