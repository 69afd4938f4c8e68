"""Puzzles: scenario files with a [puzzle] table, which are played with nothing left to chance."""

import os
import re
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Final, NamedTuple, get_args

from msgspec import Meta
from msgspec.structs import replace

from nineTox.chronicle.phrases import result_of
from nineTox.chronicle.records import HUMAN, Entry, PartOf, header_for
from nineTox.chronicle.war_log import WarLog, new_log
from nineTox.errors import GameError
from nineTox.paths import assets_folder
from nineTox.play import library
from nineTox.play.auto_answers import auto_answer
from nineTox.play.automaton import AUTOMATON, Automaton
from nineTox.play.keyboard import Keyboard, start_war
from nineTox.rules.engine import decide
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model.orders import EndTurn, Order
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.scoreboard import Ending, Victory
from nineTox.rules.model.terms import Name, Record, Refusal, Side, Text, name_key
from nineTox.rules.model.triggers import Line, Trigger
from nineTox.rules.model.view import View
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.views import view
from nineTox.scenarios import load_ruleset, parse_scenario
from nineTox.scenarios.catalog import file_title, files_by_key, read_text
from nineTox.scenarios.parsing import DEFAULT_RULES, take_rules_name, with_own_rules
from nineTox.scenarios.problems import Vocabulary, quoted
from nineTox.scenarios.schema_reader import read
from nineTox.scenarios.toml_document import FileCheck, field_of
from nineTox.solo.puzzle_moves import is_due, orders_for
from nineTox.solo.record import ServiceRecord

SOLVER: Final[Side] = 0
SEED: Final = 0  # of the few lots that average dice still draw
MAX_TURNS: Final = 10
_NUMBER: Final = re.compile(r"^\d+-")  # which puts a file in its place in the list
_SEE_LIST: Final = "`ninetox puzzle list` shows them all."

Moves = Annotated[tuple[Line, ...], Meta(max_length=100)]


class Notes(Record, frozen=True):
    """A file's [puzzle] table."""

    solution: Moves = ()
    hint: Text = ""
    idea: Text = ""  # told once it is solved
    tempting: Moves = ()  # a play that looks right, and must lose
    doctrine: Name = "hammer"  # the enemy's, where nobody leads it


class Puzzle(NamedTuple):
    key: str  # a shipped one's short name, or else its file's full path
    path: Path
    scenario: Scenario
    ruleset: Ruleset
    notes: Notes

    @property
    def players(self) -> tuple[str, ...]:
        return (HUMAN, *[AUTOMATON] * (len(self.scenario.sides) - 1))

    @property
    def goal(self) -> str:
        goals = [each for each in self.scenario.triggers if each.side == SOLVER and each.goal]
        return "; ".join(each.goal for each in goals)

    @property
    def turns(self) -> int:
        return self.scenario.rounds - self.scenario.round + (self.scenario.turn == SOLVER)


class BadMove(GameError):
    """A written move that cannot be made. `index` is its place among the moves."""

    def __init__(self, index: int, move: str, reason: str) -> None:
        super().__init__("Bad move", f"Move {index + 1}, {move!r}, cannot be made. {reason}")
        self.index, self.reason = index, reason


def short_name(path: Path) -> str:
    return _NUMBER.sub("", file_title(path))


def key_of(path: Path) -> str:
    return short_name(path) if path.parent == assets_folder() / "puzzles" else str(path.resolve())


def puzzle_files() -> list[Path]:
    """The shipped puzzles from the easiest up, and then the player's own."""
    return list(files_by_key("puzzle").values())


def find_puzzle(name: str) -> Path:
    """The file of a puzzle with this short name, number or path. Raises `GameError` if none has."""
    for number, path in enumerate(puzzle_files(), 1):
        if name_key(name) in (name_key(short_name(path)), str(number)):
            return path
    if not os.path.lexists(name):
        advice = Vocabulary(map(short_name, puzzle_files())).advice(name, _SEE_LIST)
        raise GameError(
            "No such puzzle", f"There is no puzzle or file called {quoted(name)}. {advice}"
        )
    return Path(name)


def file_of(key: str) -> Path:
    return next((path for path in puzzle_files() if key_of(path) == key), Path(key))


def load_puzzle(path: Path) -> Puzzle:
    """Read a puzzle, or raise `GameError` with its problems."""
    text = read_text(path)
    check = FileCheck(text, str(path))
    if not isinstance(field_of(check.values, "puzzle"), dict):
        check.stop((), "There is no [puzzle] table.", "Add one, with a solution.")
    notes = read(check, Notes(), ("puzzle",))
    ruleset = with_own_rules(check, _bare(load_ruleset(take_rules_name(check) or DEFAULT_RULES)))
    known = Vocabulary(ruleset.doctrines)
    doctrine = check.look_up(("puzzle", "doctrine"), notes.doctrine, known, "doctrine")
    if not (notes.solution or check.has_problems_in(("puzzle", "solution"))):
        advice = 'List its moves, as in solution = ["attack Kell", "pick cautious"].'
        check.report(("puzzle",), "There is no solution.", advice)
    check.raise_if_problems()
    ruleset = replace(ruleset.with_average_dice(), manoeuvres={})
    scenario = parse_scenario(text, ruleset, name=short_name(path), source=str(path))
    solver, *others = scenario.sides
    sides = (solver, *(replace(each, doctrine=doctrine) for each in others))
    puzzle = Puzzle(key_of(path), path, replace(scenario, sides=sides), ruleset, notes)
    if puzzle.turns > MAX_TURNS:
        fault = f"A puzzle has at most {MAX_TURNS} turns, and this has {puzzle.turns}."
        check.report(("rounds",), fault, "Set rounds to the last round that may be played.")
    if scenario.deal:
        check.report(("deal",), "Nothing is dealt in a puzzle.", "Name its perks instead.")
    if not puzzle.goal:
        advice = 'Give the first side a [[trigger]] with a goal and result = "win".'
        check.report((), "There is no goal.", advice)
    elif set(scenario.turned_off) == set(get_args(Victory)) and not _deciders(puzzle, wins=True):
        check.report((), "Nothing wins this puzzle.", 'Give its goal result = "win".')
    check.raise_if_problems()
    return puzzle


def _deciders(puzzle: Puzzle, *, wins: bool) -> list[Trigger]:
    """The triggers by which the solver wins, or else those by which it loses."""
    hostile = puzzle.scenario.teams.hostile
    ends = (each for each in puzzle.scenario.triggers if each.result)
    return [it for it in ends if ((it.result == "win") != hostile(SOLVER, it.side)) == wins]


def _bare(ruleset: Ruleset) -> Ruleset:
    """A ruleset without flashpoints or building, which a puzzle has only if its [rules] say so."""
    rules = ruleset.campaign
    flashpoints = replace(rules.flashpoints, planets_each=0)
    rules = replace(rules, flashpoints=flashpoints, works_at_once=0, first_blow_percent=0)
    return replace(ruleset, campaign=rules)


def start_puzzle(puzzle: Puzzle, tries: int, folder: Path | None) -> Keyboard:
    """A new try in a new save, after so many others in a row."""
    war = puzzle.scenario, puzzle.ruleset, puzzle.players, SEED
    return start_war(*war, folder, part_of=PartOf("puzzle", puzzle.key, tries))


def unfinished_save(record: ServiceRecord, key: str) -> Path | None:
    """The save of a try that was left half done."""
    for war in record.wars_of("puzzle", key):
        saved = library.saved_war(Path(war.save))
        part_of = saved.summary.part_of if saved.summary and saved.unfinished else None
        if part_of and (part_of.kind, part_of.key) == ("puzzle", key):
            return saved.path
    return None


def is_solved(ending: Ending | None) -> bool:
    return ending is not None and SOLVER in ending.winners


def how_lost(puzzle: Puzzle, ending: Ending) -> str:
    """What ended a try that did not solve the puzzle, in a few words."""
    if ending.winner is None:
        return "Time ran out"
    match _deciders(puzzle, wins=False):
        case [Trigger(goal=goal, result="win")] if goal and ending.how == "objective":
            return f"The enemy carried out its orders: {goal}"
    return result_of(ending, [side.name for side in puzzle.scenario.sides])


def opening_log(puzzle: Puzzle) -> WarLog:
    return new_log(header_for(puzzle.scenario, puzzle.ruleset, puzzle.players, SEED))


def opening_view(puzzle: Puzzle) -> View:
    return view(opening_log(puzzle).state, SOLVER)


def give(log: WarLog, order: Order) -> None:
    """Add an order and its result to a puzzle's log, or raise `Refusal`."""
    events, state = decide(log.state, order, SeededDice(SEED))
    log.add(Entry(log.state.decider, order, events), state)


def played(puzzle: Puzzle, moves: Sequence[str]) -> WarLog:
    """The whole war, if the solver makes these moves and then only ends turns.

    It is asked only what a person would be, and takes the suggested answer where no move gives
    one. Raises `BadMove`.
    """
    log, left = opening_log(puzzle), deque(moves)
    while not log.state.ending:
        seen, index = view(log.state, log.state.decider), len(moves) - len(left)
        question = seen.question
        if seen.side != SOLVER:
            give(log, Automaton().choose(seen))
        elif question and (answer := auto_answer(seen, question, [SOLVER], SEED)):
            give(log, answer)
        else:
            try:
                if left and is_due(seen, left[0]):
                    for order in orders_for(seen, left.popleft()):
                        give(log, order)
                elif left and not question:
                    raise Refusal("No such question is asked at that point.")
                else:
                    give(log, good_answer(seen, question) if question else EndTurn())
            except Refusal as refusal:
                raise BadMove(index, moves[index], str(refusal)) from None
    return log
