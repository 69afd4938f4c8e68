"""Check every record of a save, and decide every order again. It succeeds only for a whole one."""

import json
from argparse import ArgumentParser, Namespace

from nineTox.chronicle.file_names import printable
from nineTox.chronicle.verification import verify
from nineTox.cli.arguments import add_save
from nineTox.rules.model.state import state_hash


def add_arguments(parser: ArgumentParser) -> None:
    add_save(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: Namespace) -> int:
    reading, problem = verify(args.save)
    state = reading.history.state
    if args.json:
        report = {
            "whole": problem is None,
            "records": reading.records,
            "state_hash": state_hash(state),
            "round": state.round,
            "ending": state.ending.how if state.ending else None,
            "problem": problem.message if problem else None,
        }
        print(json.dumps(report))
    if problem:
        raise problem
    if not args.json:
        name = printable(args.save.name)
        print(f"{name} is whole: {reading.records:,} records, state {state_hash(state)}.")
    return 0
