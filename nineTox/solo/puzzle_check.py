"""Proving a puzzle: its solution wins, and doing nothing or what is only tempting does not."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Final

from msgspec.structs import replace

from nineTox.play.players import ai_player, ai_seed
from nineTox.rules.model.perks import Edge, Perk
from nineTox.rules.model.scoreboard import Ending
from nineTox.rules.model.terms import Record
from nineTox.rules.sections.views import view
from nineTox.scenarios.catalog import read_text
from nineTox.scenarios.toml_document import FileCheck
from nineTox.solo.puzzles import (
    SEED,
    BadMove,
    Puzzle,
    give,
    how_lost,
    is_solved,
    opening_log,
    played,
    short_name,
)

MARGINS: Final = range(5, 55, 5)  # percent


class Verdict(Record, frozen=True):
    name: str
    title: str
    turns: int
    solution_wins: bool
    solution_fails_by: str  # how it loses, if it does
    idle_wins: bool
    tempting_wins: bool
    captain_wins: bool
    # The most, in percent, that the solver's dice in battle could fall and rise with it still sound
    margin: tuple[int, int]

    @property
    def faults(self) -> list[str]:
        found = {
            f"its solution does not win ({self.solution_fails_by})": not self.solution_wins,
            "it is won by doing nothing": self.idle_wins,
            "its tempting play wins": self.tempting_wins,
        }
        return [fault for fault, is_so in found.items() if is_so]


def verdict_on(puzzle: Puzzle) -> Verdict:
    """Play a puzzle in each way. Raises `FaultyFile` for a written move that cannot be made."""
    ending, tempting = _written_ending(puzzle, "solution"), puzzle.notes.tempting
    return Verdict(
        short_name(puzzle.path),
        puzzle.scenario.name,
        puzzle.turns,
        solution_wins=is_solved(ending),
        solution_fails_by="" if is_solved(ending) else how_lost(puzzle, ending),
        idle_wins=wins(puzzle, ()),
        tempting_wins=bool(tempting) and is_solved(_written_ending(puzzle, "tempting")),
        captain_wins=level_wins(puzzle, "captain"),
        margin=(
            max(_sound_shifts(puzzle, -1), default=0),
            max(_sound_shifts(puzzle, 1), default=0),
        ),
    )


def _written_ending(puzzle: Puzzle, field: str) -> Ending:
    try:
        ending = played(puzzle, getattr(puzzle.notes, field)).state.ending
    except BadMove as error:
        check = FileCheck(read_text(puzzle.path), str(puzzle.path))
        check.stop(
            ("puzzle", field, error.index), f"Move {error.index + 1} cannot be made.", error.reason
        )
    assert ending
    return ending


def wins(puzzle: Puzzle, moves: Sequence[str]) -> bool:
    """Whether moves can all be made, and solve a puzzle."""
    with suppress(BadMove):
        return is_solved(played(puzzle, moves).state.ending)
    return False


def level_wins(puzzle: Puzzle, level: str) -> bool:
    """Whether an AI solves a puzzle, seeing all that a person would."""
    specs = (level, *puzzle.players[1:])
    players = [ai_player(spec, ai_seed(SEED, side)) for side, spec in enumerate(specs)]
    log = opening_log(puzzle)
    while not log.state.ending:
        side = log.state.decider
        give(log, players[side].choose(view(log.state, side)))
    return is_solved(log.state.ending)


def _sound_shifts(puzzle: Puzzle, way: int) -> Iterator[int]:
    """Each margin in turn, for as long as the puzzle is sound with that much on or off the dice."""

    def is_sound(percent: int) -> bool:
        perk = Perk("upgrade", "Margin", "", edges=(Edge(way * percent),))
        ruleset = replace(puzzle.ruleset, perks=puzzle.ruleset.perks | {"margin": perk})
        solver, *others = puzzle.scenario.sides
        sides = (replace(solver, perks=(*solver.perks, "margin")), *others)
        shifted = puzzle._replace(scenario=replace(puzzle.scenario, sides=sides), ruleset=ruleset)
        notes = puzzle.notes
        return wins(shifted, notes.solution) and not (
            wins(shifted, notes.tempting) or wins(shifted, ())
        )

    return takewhile(is_sound, MARGINS)
