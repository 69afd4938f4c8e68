"""A war told in Markdown, round by round, and with its secrets once they may be told."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final

from nineTox.chronicle import statistics
from nineTox.chronicle.news import EVERYTHING, Viewer
from nineTox.chronicle.phrases import (
    code_block,
    counted,
    date_of,
    escaped,
    listed,
    result_of,
    teams_text,
)
from nineTox.chronicle.records import player_words
from nineTox.chronicle.rule_summaries import perks_in_play
from nineTox.chronicle.statistics import PAYERS, turning_points
from nineTox.chronicle.story_rounds import RoundStory, round_stories
from nineTox.chronicle.text_map import text_map
from nineTox.chronicle.war_log import WarLog
from nineTox.rules.events.combat import Revealed
from nineTox.rules.events.covert import Operated
from nineTox.rules.model.agency import AtCommander, AtPlace, AtUnit
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import MAX_ROUNDS, STRATEGIES, Side
from nineTox.rules.sections.victory import scores
from nineTox.rules.sections.views import view

ALL_ROUNDS: Final = range(1, MAX_ROUNDS + 1)
_MAP_WIDTH: Final = 64
_MAX_MAPPED: Final = 60  # planets: a larger galaxy has no small map


def secrets(log: WarLog, rounds: range) -> Iterator[str]:
    """A sentence for each secret of these rounds."""
    scenario = log.header.scenario
    names, place = [*(side.name for side in scenario.sides), "the neutrals"], scenario.galaxy.name
    sabotaged: dict[tuple[Side, Side], list[tuple[str, int]]] = defaultdict(list)
    read: dict[tuple[Side, Side], list[str]] = defaultdict(list)
    killings = []
    for before, entry, _ in log.walk():
        for event in entry.events if before.round in rounds else ():
            match event:
                case Operated(spy, "sabotage", AtPlace(planet), worth=steps) if steps:
                    sabotaged[spy, before.planets[planet].holder].append((place(planet), steps))
                case Operated(spy, "sabotage", AtUnit(victim), worth=worth) if worth:
                    sabotaged[spy, victim].append(("convoys", 0))
                case Operated(spy, "assassination", AtCommander(victim, index)) if event.worth:
                    dead = before.armies[victim].commanders[index].name
                    killings.append(f"{names[spy]} had {dead} killed, in round {before.round}.")
                case Revealed() if battle := before.battle:
                    where = f"{place(battle.place)} in round {battle.round}"
                    for spy, victim in (battle.sides, battle.sides[::-1]):
                        if before.battle_secrets[spy].spying:
                            read[spy, victim].append(where)
    for (spy, victim), deeds in sabotaged.items():
        targets = listed(list(dict.fromkeys(target for target, _ in deeds)))
        total = sum(steps for _, steps in deeds)
        harm = f", for {total} damage in all" if total else ""
        saboteurs = f"The saboteurs who struck {names[victim]} at {targets}"
        yield f"{saboteurs} were sent by {names[spy]}{harm}."
    for (spy, victim), battles in read.items():
        yield f"{names[spy]} had read the plans of {names[victim]} before {listed(battles)}."
    yield from killings
    for side, army in zip(scenario.sides, log.state.armies, strict=False):
        doctrines = {each.name: each.doctrine for each in (*side.commanders, *army.commanders)}
        if staff := [f"{name} ({doctrine})" for name, doctrine in doctrines.items()]:
            yield f"The doctrines of {side.name}: {listed(staff)}."


def story(log: WarLog, title: str, viewer: Viewer, rounds: range = ALL_ROUNDS) -> Iterator[str]:
    """The lines of the story. Only the whole war's has turning points and closing tables."""
    standings, whole = statistics.standings(log), rounds == ALL_ROUNDS
    yield f"# {escaped(title)}"
    yield from _preface(log, viewer, rounds)
    if whole and (moments := turning_points(log, standings)):
        yield from ("", "## Turning points", "")
        for moment in moments:
            headline = escaped(moment.headline)
            yield f"- **{headline}**, {date_of(moment.round)}. {escaped(moment.text)}"
    yield from ("", "## The war")
    mapped: list[Side] = []
    for told in round_stories(log, viewer, rounds):
        yield from _round(told)
        holders = [planet.holder for planet in told.state.planets]
        if holders != mapped and len(holders) <= _MAX_MAPPED:
            drawn = text_map(log.header.scenario, _MAP_WIDTH, mapped := holders)
            yield from ("", *code_block(drawn))
    if viewer == EVERYTHING and (hidden := list(secrets(log, rounds))):
        yield from ("", "## Now it can be told", "", *(f"- {escaped(each)}" for each in hidden))
    if whole:
        yield from _closing_tables(log, viewer, standings[-1])


def _round(told: RoundStory) -> Iterator[str]:
    yield from ("", f"### {date_of(told.round)} (round {told.round})", "")
    for deed in told.deeds:
        text = f"**{escaped(deed.text)}**" if deed.is_major else escaped(deed.text)
        yield f"- {text} {escaped(deed.detail)}".rstrip()
    yield from [""] * bool(told.deeds)
    routine = f"{'Besides' if told.deeds else 'Only routine'}: {escaped(told.routine)}. "
    yield f"*{routine * bool(told.routine)}{score_line(told.state)}*"


def score_line(state: State) -> str:
    """Each team's score."""
    teams, names = state.board.teams, [escaped(side.name) for side in state.scenario.sides]
    totals = teams.totals(scores(state))
    each = [f"{listed([names[side] for side in team])} {totals[team[0]]}" for team in teams.groups]
    return f"Score: {', '.join(each)}."


def setting(log: WarLog, rounds: range = ALL_ROUNDS) -> str:
    """The scenario, its rules, who played whom in some rounds, and any referee."""
    header, referee = log.header, log.state.referee
    first = log.end_of(rounds[0] - 1) + (rounds[0] > header.scenario.round)
    seatings = [log.players_at(point) for point in range(first, log.end_of(rounds[-1]) + 1)]
    sides = [
        f"{name} ({escaped(', then '.join(player_words(each) for each, _ in groupby(players)))})"
        for name, players in zip(_names(log), zip(*seatings, strict=True), strict=True)
    ]
    rules = f"{escaped(header.scenario.name)}, under {escaped(header.ruleset.name)} rules"
    refereed = f" Refereed by {escaped(referee.name or 'a game master')}." if referee else ""
    return f"{rules}: {teams_text(header.scenario, sides)}.{refereed}"


def _names(log: WarLog) -> list[str]:
    return [escaped(side.name) for side in log.header.scenario.sides]


def _preface(log: WarLog, viewer: Viewer, told: range) -> Iterator[str]:
    header, state, names = log.header, log.state, _names(log)
    rounds = f"round {state.round} of {header.scenario.rounds}"
    if state.ending:
        outcome = f"**{result_of(state.ending, names)}** in {rounds}."
    else:
        outcome = f"The war is not over: it is {rounds}."
    yield from ("", f"{setting(log, told)} {outcome}")
    if header.scenario.description:
        yield from ("", f"> {escaped(header.scenario.description)}")
    if perks := list(perks_in_play(view(log.state_at(0), None))):
        yield from ("", *(f"- {escaped(brief)} “{escaped(text)}”" for brief, text in perks))
    if viewer != EVERYTHING:
        known = "is public" if not isinstance(viewer, int) else f"is known to {names[viewer]}"
        yield from ("", f"This account holds only what {known}.")


def _closing_tables(log: WarLog, viewer: Viewer, last: statistics.Standing) -> Iterator[str]:
    names = _names(log)
    yield from ("", "## The reckoning" if log.state.ending else "## How things stand", "")
    yield from _table(
        ["Side", "Score", "Planets", "People", "Power"],
        list(zip(names, last.score, last.planets, last.population, last.power, strict=True)),
    )
    paid = statistics.pay(log)
    if payers := [payer for payer in PAYERS if any(each[payer] for each in paid)]:
        yield from ("", "The points that each side was paid:", "")
        yield from _table(
            ["Side", *map(str.title, payers)],
            [[name, *(each[it] for it in payers)] for name, each in zip(names, paid, strict=True)],
        )
    has_luck, rows = not log.header.ruleset.battle.average_dice, list[Sequence[object]]()
    for side, luck in enumerate(statistics.luck(log, viewer)):
        picked = statistics.picks(log.state.history, side).counts.values()
        rolled = luck.dice, luck.hits, f"{luck.expected:.1f}", f"{luck.hits - luck.expected:+.1f}"
        rows.append([names[side], *rolled * has_luck, *picked])
    battles = counted(len(log.state.history), "battle")
    lead = "The dice, and the strategies" if has_luck else "The dice were average. The strategies"
    yield from ("", f"{lead} that each side chose freely, in {battles}:", "")
    headings = [
        "Side",
        *("Dice", "Hits", "Expected", "Luck") * has_luck,
        *map(str.title, STRATEGIES),
    ]
    yield from _table(headings, rows)


def _table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
    for cells in (headings, ["---", *["--:"] * (len(headings) - 1)], *rows):
        yield f"| {' | '.join(map(str, cells))} |"
