"""List, play or check puzzles: short wars with average dice, which thought alone solves."""

from argparse import ArgumentParser, Namespace

from nineTox.chronicle.phrases import counted, listed
from nineTox.cli import need_terminal
from nineTox.cli.output import add_json_argument, hanging, print_json
from nineTox.errors import GameError
from nineTox.paths import puzzles_folder
from nineTox.solo.puzzle_check import MARGINS, Verdict, verdict_on
from nineTox.solo.puzzles import find_puzzle, key_of, load_puzzle, puzzle_files, short_name
from nineTox.solo.record import RECORD

_NAME_WIDTH = 26


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    listing = actions.add_parser("list", help="the puzzles, your own included")
    listing.set_defaults(act=_list)
    play = actions.add_parser("play", help="start one, or go on with it")
    play.add_argument("name", metavar="NAME", help="a puzzle's name, number or file")
    play.set_defaults(act=_play)
    check = actions.add_parser("check", help="prove that a solution wins, and doing nothing loses")
    check.add_argument("name", metavar="FILE", nargs="?", help="or a name (default: all puzzles)")
    check.set_defaults(act=_check)
    add_json_argument(listing)
    add_json_argument(check)


def run(args: Namespace) -> int | None:
    code: int | None = args.act(args)
    return code


def _list(args: Namespace) -> None:
    solved, found = RECORD.read().puzzles, []
    for number, path in enumerate(puzzle_files(), 1):
        name, is_solved = short_name(path), key_of(path) in solved
        try:
            puzzle = load_puzzle(path)
        except GameError as error:
            facts: dict[str, object] = {"error": error.message}
            words = "It has mistakes, which `ninetox puzzle check` lists."
        else:
            facts = {"title": puzzle.scenario.name, "goal": puzzle.goal, "turns": puzzle.turns}
            words = f"{puzzle.goal}, in {counted(puzzle.turns, 'turn')}."
        found.append({"name": name, "solved": is_solved, **facts})
        if not args.json:
            print(hanging(f"{'✓' if is_solved else ' '}{number:3} {name}", _NAME_WIDTH, words))
    if args.json:
        print_json(puzzles=found, folder=str(puzzles_folder()))
    else:
        print(f"\nYour own go in {puzzles_folder()}")


def _play(args: Namespace) -> int:
    path = load_puzzle(find_puzzle(args.name)).path
    need_terminal()
    from nineTox.ui.launch import open_puzzle

    return open_puzzle(path)


def _check(args: Namespace) -> None:
    verdicts, faults = [], []
    for path in puzzle_files() if args.name is None else [find_puzzle(args.name)]:
        try:
            verdicts.append(verdict := verdict_on(load_puzzle(path)))
        except GameError as error:
            faults.append(error.message)
        else:
            faults += [f"{path} is unsound: {listed(verdict.faults)}."] if verdict.faults else []
    if args.json:
        print_json(puzzles=verdicts, ok=not faults)
    elif verdicts:
        _print_table(verdicts)
    if faults:
        raise GameError("Not sound", "\n".join(faults))


def _print_table(verdicts: list[Verdict]) -> None:
    print(hanging("", _NAME_WIDTH, "solution  nothing  captain  margin"))
    for it in verdicts:
        results = (it.solution_wins, it.idle_wins, it.captain_wins)
        solution, idle, captain = ("wins" if each else "loses" for each in results)
        margin = f"-{it.margin[0]}% +{it.margin[1]}%" * (not it.faults)
        print(hanging(it.name, _NAME_WIDTH, f"{solution:10}{idle:9}{captain:9}{margin}"))
    print(f"\nThe captain fails {sum(not it.captain_wins for it in verdicts)} of {len(verdicts)}.")
    print(f"A margin is how far your dice could change, up to {MARGINS[-1]}%, with it still sound.")
