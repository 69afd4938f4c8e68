"""List a ruleset's factions, upgrades, prizes and twists."""

from argparse import ArgumentParser, Namespace
from typing import get_args

from nineTox.chronicle.text_map import width_of
from nineTox.cli.output import add_json_argument, hanging, print_json
from nineTox.rules.model.perks import Kind
from nineTox.scenarios import load_ruleset
from nineTox.scenarios.parsing import DEFAULT_RULES


def add_arguments(parser: ArgumentParser) -> None:
    about = f"a ruleset's name or file (default: {DEFAULT_RULES})"
    parser.add_argument("--rules", default=DEFAULT_RULES, help=about)
    add_json_argument(parser)


def run(args: Namespace) -> None:
    ruleset = load_ruleset(args.rules)
    groups = {
        f"{kind}s": [
            {"name": perk.name, "text": perk.text, "key": key}
            for key, perk in ruleset.perks.items()
            if perk.kind == kind
        ]
        for kind in get_args(Kind)
    }
    if args.json:
        print_json(**groups)
        return
    indent = 4 + max((width_of(perk.name) for perk in ruleset.perks.values()), default=0)
    lists = [
        "\n".join([heading.title(), *(hanging(it["name"], indent, it["text"]) for it in perks)])
        for heading, perks in groups.items()
        if perks
    ]
    print("\n\n".join(lists) or f"The rules {ruleset.name} have no perks.")
