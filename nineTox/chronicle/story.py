"""The story of a war in Markdown, to post for a gaming group."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final

from nineTox.chronicle import statistics
from nineTox.chronicle.history import History
from nineTox.chronicle.markdown import code_block, escaped
from nineTox.chronicle.news import EVERYTHING, Viewer
from nineTox.chronicle.people import player_words
from nineTox.chronicle.phrases import counted, date_of, listed, result_of, teams_text
from nineTox.chronicle.story_rounds import MAJOR, Deed, RoundStory, round_stories
from nineTox.chronicle.story_secrets import secrets
from nineTox.chronicle.text_map import text_map
from nineTox.chronicle.turning_points import turning_points
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import MAX_ROUNDS, STRATEGIES, Side
from nineTox.rules.sections.victory import scores

ALL_ROUNDS: Final = range(1, MAX_ROUNDS + 1)
_MAP_WIDTH: Final = 64
_MAX_MAPPED: Final = 60  # planets: a larger galaxy has no small map


def story(
    history: History, title: str, viewer: Viewer, rounds: range = ALL_ROUNDS
) -> Iterator[str]:
    """The lines of the story. Only the whole war's has turning points and closing tables."""
    standings, whole = statistics.standings(history), rounds == ALL_ROUNDS
    yield f"# {escaped(title)}"
    yield from _preface(history, viewer, rounds)
    if whole and (moments := turning_points(history, standings)):
        yield from ("", "## Turning points", "")
        for moment in moments:
            yield f"- **{moment.headline}**, {date_of(moment.round)}. {escaped(moment.text)}"
    yield from ("", "## The war")
    mapped: list[Side] = []
    for told in round_stories(history, viewer, rounds):
        yield from _round(told)
        holders = [planet.holder for planet in told.state.planets]
        if holders != mapped and len(holders) <= _MAX_MAPPED:
            drawn = text_map(history.header.scenario, _MAP_WIDTH, mapped := holders)
            yield from ("", *code_block(drawn))
    if viewer == EVERYTHING and (hidden := list(secrets(history, rounds))):
        yield from ("", "## Now it can be told", "", *(f"- {escaped(each)}" for each in hidden))
    if whole:
        yield from _closing_tables(history, viewer, standings[-1])


def _round(told: RoundStory) -> Iterator[str]:
    yield from ("", f"### {date_of(told.round)} (round {told.round})", "")
    for deed in told.deeds:
        yield f"- {headline(deed)} {escaped(deed.detail)}".rstrip()
    yield from [""] * bool(told.deeds)
    closing = f"{routine_line(told)} {score_line(told.state)}"
    yield f"*{closing.lstrip()}*"


def headline(deed: Deed) -> str:
    """A deed's sentence, in bold if it is one of the great ones."""
    return f"**{escaped(deed.text)}**" if deed.weight >= MAJOR else escaped(deed.text)


def routine_line(told: RoundStory) -> str:
    """A round's routine as a sentence, or nothing if it had none."""
    opening = "Besides" if told.deeds else "Only routine"
    return f"{opening}: {escaped(told.routine)}." if told.routine else ""


def score_line(state: State) -> str:
    """Each team's score."""
    teams, names = state.board.teams, [escaped(side.name) for side in state.scenario.sides]
    totals = teams.totals(scores(state))
    each = [f"{listed([names[side] for side in team])} {totals[team[0]]}" for team in teams.groups]
    return f"Score: {', '.join(each)}."


def setting(history: History, rounds: range = ALL_ROUNDS) -> str:
    """The scenario, its rules, who played whom in some rounds, and any referee."""
    header, referee = history.header, history.state.referee
    seatings = [
        history.players_at(point)
        for point, (before, _, _) in enumerate(history.walk())
        if before.round in rounds
    ] + [history.players] * (history.state.round in rounds)
    sides = [
        f"{name} ({escaped(', then '.join(player_words(each) for each, _ in groupby(players)))})"
        for name, players in zip(_names(history), zip(*seatings, strict=True), strict=True)
    ]
    rules = f"{escaped(header.scenario.name)}, under {escaped(header.ruleset.name)} rules"
    refereed = (
        "" if referee is None else f" Refereed by {escaped(referee.name or 'a game master')}."
    )
    return f"{rules}: {teams_text(header.scenario, sides)}.{refereed}"


def _names(history: History) -> list[str]:
    return [escaped(side.name) for side in history.header.scenario.sides]


def _preface(history: History, viewer: Viewer, told: range) -> Iterator[str]:
    header, state, names = history.header, history.state, _names(history)
    rounds = f"round {state.round} of {header.scenario.rounds}"
    if state.ending:
        outcome = f"**{result_of(state.ending, names)}** in {rounds}."
    else:
        outcome = f"The war is not over: it is {rounds}."
    yield from ("", f"{setting(history, told)} {outcome}")
    if header.scenario.description:
        yield from ("", f"> {escaped(header.scenario.description)}")
    if viewer != EVERYTHING:
        known = "is public" if not isinstance(viewer, int) else f"is known to {names[viewer]}"
        yield from ("", f"This account holds only what {known}.")


def _closing_tables(history: History, viewer: Viewer, last: statistics.Standing) -> Iterator[str]:
    names = _names(history)
    yield from ("", "## The reckoning" if history.state.ending else "## How things stand", "")
    yield from _table(
        ["Side", "Score", "Planets", "Population", "Power"],
        list(zip(names, last.score, last.planets, last.population, last.power, strict=True)),
    )
    rows: list[Sequence[object]] = []
    for side, luck in enumerate(statistics.luck(history, viewer)):
        picked = statistics.picks(history.state.history, side).counts.values()
        rolled = luck.dice, luck.hits, f"{luck.expected:.1f}", f"{luck.hits - luck.expected:+.1f}"
        rows.append([names[side], *rolled, *picked])
    battles = counted(len(history.state.history), "battle")
    yield from ("", f"The dice, and the strategies that each side chose freely, in {battles}:", "")
    yield from _table(
        ["Side", "Dice", "Hits", "Expected", "Luck", *map(str.title, STRATEGIES)], rows
    )


def _table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
    for cells in (headings, ["---", *["--:"] * (len(headings) - 1)], *rows):
        yield f"| {' | '.join(map(str, cells))} |"
