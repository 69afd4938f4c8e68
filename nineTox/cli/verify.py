"""Check a save's records, and replay its orders by the rules. Exits 0 only if it is whole."""

from argparse import ArgumentParser, Namespace

from nineTox.chronicle.file_names import printable
from nineTox.chronicle.phrases import counted
from nineTox.chronicle.verification import verify
from nineTox.cli.arguments import add_save_argument
from nineTox.cli.output import add_json_argument, print_json
from nineTox.rules.model.orders import Act
from nineTox.rules.model.state import state_hash


def add_arguments(parser: ArgumentParser) -> None:
    add_save_argument(parser)
    add_json_argument(parser)


def run(args: Namespace) -> None:
    loaded, problem, decided_again, only_checked = verify(args.save)
    state = loaded.log.state
    if args.json:
        print_json(
            whole=problem is None,
            records=loaded.records,
            state_hash=state_hash(state),
            decided_again=decided_again,
            only_checked=only_checked,
            round=state.round,
            ending=state.ending.how if state.ending else None,
            refereed=state.referee is not None,
            problem=problem.message if problem else None,
        )
    if problem:
        raise problem
    if not args.json:
        name = printable(args.save.name)
        print(f"{name} is whole: {loaded.records:,} records, state {state_hash(state)}.")
        print(f"Decided again by today's rules: {counted(decided_again, 'order')}.")
        if state.referee:
            acts = sum(isinstance(entry.order, Act) for entry in loaded.log.entries)
            print(f"It is refereed, with {counted(acts, 'act')} on record.")
        if only_checked:
            earlier = counted(only_checked, "order")
            print(f"Checked by checksum and invariants alone: {earlier} of earlier rules.")
