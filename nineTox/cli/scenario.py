"""List the scenarios, check a file, or make a random galaxy."""

import secrets
import textwrap
from argparse import ArgumentParser, Namespace

from nineTox.chronicle.phrases import listed, teams_text
from nineTox.chronicle.text_map import text_map, width_of
from nineTox.cli.arguments import add_teams_argument
from nineTox.cli.output import (
    add_json_argument,
    add_output_argument,
    hanging,
    print_json,
    terminal_width,
    write_output,
)
from nineTox.paths import rulesets_folder, scenarios_folder
from nineTox.rules.model.terms import MAX_SIDES, RESOURCES
from nineTox.scenarios import (
    MAX_GENERATED,
    MIN_PLANETS,
    SHAPES,
    CatalogEntry,
    FaultyFile,
    generate,
    list_rulesets,
    list_scenarios,
    load_ruleset,
    load_war,
)
from nineTox.scenarios.catalog import is_ruleset
from nineTox.scenarios.check_report import Economy, check_report


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    listing = actions.add_parser("list", help="the scenarios and rulesets, your own included")
    listing.set_defaults(act=_list)
    check = actions.add_parser("check", help="every problem in a file, or its economies and map")
    check.add_argument("file", metavar="FILE", help="a scenario's or a ruleset's file or name")
    check.add_argument("--rules", metavar="NAME", help="in place of its own, or of campaign")
    check.set_defaults(act=_check)
    add_json_argument(listing)
    add_json_argument(check)
    new = actions.add_parser("new", help="a random galaxy, as TOML on standard output")
    planets = f"{MIN_PLANETS} to {MAX_GENERATED} (default: 20)"
    new.add_argument("--planets", type=int, default=20, metavar="N", help=planets)
    sides = f"2 to {MAX_SIDES} (default: 2)"
    new.add_argument("--sides", type=int, default=2, metavar="N", help=sides)
    new.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same galaxy")
    shapes = f"{', '.join(SHAPES)} (default: the seed picks one)"
    new.add_argument("--shape", metavar="NAME", help=shapes)
    add_teams_argument(new)
    add_output_argument(new)
    new.set_defaults(act=_new)


def run(args: Namespace) -> None:
    args.act(args)


def _list(args: Namespace) -> None:
    scenarios, rulesets = list_scenarios(), list_rulesets()
    if args.json:
        print_json(scenarios=scenarios, rulesets=rulesets)
        return
    indent = max(width_of(each.key) for each in (*scenarios, *rulesets) if each.shipped) + 4
    print("Scenarios", *(_entry_text(each, indent) for each in scenarios), sep="\n")
    print("\nRulesets", *(_entry_text(each, indent) for each in rulesets), sep="\n")
    print(f"\nYour own files go in:\n  {scenarios_folder()}\n  {rulesets_folder()}")


def _entry_text(entry: CatalogEntry, indent: int) -> str:
    if entry.error:
        head = hanging(entry.key, indent, "cannot be played")
        return f"{head}\n{textwrap.indent(entry.error, ' ' * indent)}"
    if not entry.sides:
        return hanging(entry.key, indent, entry.description or entry.name)
    size = f"{entry.name}: {entry.planets} planets, {len(entry.sides)} sides"
    return hanging(entry.key, indent, size, entry.description)


def _check(args: Namespace) -> None:
    try:
        (_check_ruleset if is_ruleset(args.file) else _check_scenario)(args)
    except FaultyFile as error:
        if args.json:
            print_json(ok=False, file=error.source, problems=error.problems)
        raise


def _check_ruleset(args: Namespace) -> None:
    warnings: list[str] = []
    ruleset = load_ruleset(args.file, warnings.append)
    if args.json:
        print_json(ok=True, name=ruleset.name, problems=[], warnings=warnings)
    else:
        print(f"{ruleset.name} is a ruleset.", _verdict(warnings), sep="\n" if warnings else " ")


def _check_scenario(args: Namespace) -> None:
    warnings: list[str] = []
    scenario, ruleset = load_war(args.file, args.rules, warn=warnings.append)
    report, galaxy = check_report(scenario, ruleset), scenario.galaxy
    warnings += report.warnings
    if args.json:
        print_json(
            ok=True,
            name=scenario.name,
            rules=ruleset.name,
            problems=[],
            warnings=warnings,
            planets=len(galaxy.worlds),
            lanes=len(galaxy.lanes),
            economies=report.economies,
        )
        return
    teams = f". Teams: {teams_text(scenario)}" if scenario.teams.has_allies else ""
    print(
        f"{scenario.name}: {len(galaxy.worlds)} planets, {len(galaxy.lanes)} lanes, "
        f"{len(galaxy.sectors)} sectors; {scenario.rounds} rounds, {scenario.truce} of truce\n"
        f"Rules: {ruleset.name}{teams}\n\n{text_map(scenario, terminal_width())}\n"
    )
    for economy in report.economies:
        _print_economy(economy)
    print(_verdict(warnings))


def _print_economy(economy: Economy) -> None:
    print(f"{economy.side}: planets {economy.planets}, people {economy.population}")
    print(f"  guard power {economy.guard_power}, marine power {economy.marine_power}")
    print(" " * 7 + "".join(f" {job:>5}" for job in RESOURCES))
    for label, row in (("made", economy.made), ("used", economy.used), ("spare", economy.spare)):
        print(f"  {label:5}" + "".join(f" {row[job]:{max(5, len(job))}}" for job in row))
    if economy.shared:
        print(f"  {listed(economy.shared)} share the {economy.spare['metal']} spare metal")
    print()


def _new(args: Namespace) -> None:
    seed = secrets.randbelow(1_000_000) if args.seed is None else args.seed
    galaxy = generate(args.planets, args.sides, seed, args.teams, args.shape)
    write_output(galaxy.encode(), args.output)


def _verdict(warnings: list[str]) -> str:
    lines = "".join(f"Warning: {warning}\n" for warning in warnings)
    return f"{lines}It can be played." if warnings else "No problems."
