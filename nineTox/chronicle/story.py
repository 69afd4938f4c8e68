"""The story of a war in Markdown, to post for a gaming group."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from nineTox.chronicle import statistics
from nineTox.chronicle.history import History
from nineTox.chronicle.news import EVERYTHING, Viewer, news_lines
from nineTox.chronicle.phrases import counted, date_of, result_of
from nineTox.chronicle.story_bullets import bullets, escaped
from nineTox.chronicle.turning_points import turning_points
from nineTox.rules.model.terms import STRATEGIES


def story(history: History, title: str, viewer: Viewer) -> Iterator[str]:
    """The lines of the story: a preface, turning points, each round's news and closing tables."""
    standings = statistics.standings(history)
    yield f"# {escaped(title)}"
    yield from _preface(history, viewer)
    if moments := turning_points(history, standings):
        yield from ("", "## Turning points", "")
        for moment in moments:
            yield f"- **{moment.headline}**, {date_of(moment.round)}. {escaped(moment.text)}"
    yield from ("", "## The war")
    names = _names(history)
    ended = {before.round: after for before, after in pairwise(standings)}
    for round_, lines in groupby(news_lines(history, viewer), key=lambda line: line.round):
        if items := bullets(history.header.scenario, list(lines)):
            yield from ("", f"### {date_of(round_)}", "", *items)
            if standing := ended.get(round_):
                scores = [f"{name} {standing.score[side]}" for side, name in enumerate(names)]
                yield from ("", f"*Score: {', '.join(scores)}.*")
    yield from _closing_tables(history, viewer, standings[-1])


def _names(history: History) -> list[str]:
    return [escaped(side.name) for side in history.header.scenario.sides]


def _preface(history: History, viewer: Viewer) -> Iterator[str]:
    header, state, names = history.header, history.state, _names(history)
    sides = [
        f"{name} ({escaped(player)})"
        for name, player in zip(names, history.seating.players, strict=True)
    ]
    rounds = f"round {state.round} of {header.scenario.rounds}"
    if state.ending:
        outcome = f"**{result_of(state.ending, names)}** in {rounds}."
    else:
        outcome = f"The war is not over: it is {rounds}."
    setting = f"{escaped(header.scenario.name)}, under {escaped(header.ruleset.name)} rules"
    yield from ("", f"{setting}: {' against '.join(sides)}. {outcome}")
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
