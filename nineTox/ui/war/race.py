"""The page of the race: what each score is made of, what it gains, what wins and what stops it."""

from collections.abc import Iterator
from typing import Final

from textual.app import ComposeResult
from textual.content import Content

from nineTox.chronicle.phrases import counted, listed, places_listed
from nineTox.rules.knowledge import race
from nineTox.rules.knowledge.planets import borderlands
from nineTox.rules.model.perks import Number
from nineTox.rules.model.terms import Side
from nineTox.rules.model.view import View
from nineTox.ui.map.symbols import FLASHPOINT
from nineTox.ui.phrases import side_named
from nineTox.ui.text import TextLike, columns, dim, text
from nineTox.ui.war.order_warnings import alerts
from nineTox.ui.widgets.page import Page, Panel

_MAX_NAME: Final = 20
_MAX_PRIZES: Final = 3
# What pays each kind of income, and the setting by which a perk changes it.
_INCOME: Final[dict[str, tuple[str, Number | None]]] = {
    "trade": ("from trade", None),
    "work": ("for works", "work_bounty"),
    "blockade": ("for blockades", "blockade_bounty"),
    "turn": ("in any case", "turn_bounty"),
}


class RacePage(Page[None]):
    DEFAULT_CSS = "RacePage Panel { height: 1fr; }"
    HELP = """Each side's score, part by part. Its forecasts take it that nobody
    does anything more: every fleet stays where it is, and no planet changes hands."""

    def __init__(self, view: View) -> None:
        super().__init__("The race", dim(f"round {view.round} of {view.last_round}"))
        self._view, self._panel = view, Panel()

    def body(self) -> ComposeResult:
        yield self._panel

    def redraw(self) -> None:
        view = self._view
        sections = {
            "Next turn": _gains(view),
            "What wins": _ways_to_win(view),
            "What stops it": _ways_to_stop(view),
        }
        rows: list[TextLike] = [*_scores(view)]
        for title, section in sections.items():
            if found := list(section):
                rows += ["", text((title, "bold $accent")), *found]
        self._panel.show(rows)
        self._panel.call_after_refresh(self._panel.focus)


def _sides(view: View) -> list[Side]:
    """The sides that are still in, the viewer first."""
    sides = [side for side in view.teams.sides if side not in view.out]
    return sorted(sides, key=lambda side: side != view.side)


def _scores(view: View) -> Iterator[Content]:
    rows: list[list[TextLike]] = [[*map(dim, ("", *race.ScoreParts._fields, "score", "next turn"))]]
    for side in _sides(view):
        name = side_named(view, side).truncate(_MAX_NAME, ellipsis=True)
        score, gain = text((str(view.scores[side]), "bold")), race.next_gain(view, side).total
        rows.append([name, *map(str, race.score_parts(view, side)), score, f"+{gain}"])
    yield from columns(rows, right=range(1, len(rows[0])))
    rules = view.ruleset.score
    rested = f", or {rules.population + rules.fresh} if rested" * bool(rules.fresh)
    yield dim(
        f"A planet is {rules.planet}, a capital {rules.capital} more, and a worker "
        f"{rules.population}{rested}. Earned is what flashpoints, works and perks paid."
    )


def _gains(view: View) -> Iterator[Content]:
    for side in _sides(view):
        gain, why, parts = race.next_gain(view, side), view.board.why, []
        if held := gain.flashpoints:
            where = f"{FLASHPOINT} {places_listed(view, list(held))}"
            parts.append(f"+{sum(held.values())} above {where}{why(side, 'flashpoint_percent')}")
        for deed, points in gain.income.items():
            words, setting = _INCOME[deed]
            parts.append(f"+{points} {words}{why(side, setting) if setting else ''}")
        parts += [f"+{gain.people} for people who return"] * bool(gain.people)
        bounties = view.board.rules_of(side).bounties
        deeds: tuple[tuple[int, str, Number], ...] = (
            (bounties.capture, "a planet taken", "capture_bounty"),
            (bounties.kill, "a power destroyed in space", "kill_bounty"),
            (bounties.raid, "a point of damage by raids", "raid_bounty"),
        )
        parts += [f"{pay} for {deed}{why(side, setting)}" for pay, deed, setting in deeds if pay]
        if parts:
            yield text(side_named(view, side), f": {listed(parts)}.")


def _ways_to_win(view: View) -> Iterator[TextLike]:
    rules, coming = view.ruleset.victory, {each.side: each for each in race.coming_leads(view)}
    if coming:
        yield (
            f"A lead of {rules.lead_percent}% over every enemy, as {counted(rules.turns, 'turn')} "
            f"in a row open, from round {max(rules.first_round, view.truce_rounds + 1)}."
        )
    for side in _sides(view):
        if (lead := coming.get(side)) and (now := race.lead_of(view, side)):
            score, why = view.team_scores[side], view.board.why(side, "lead_percent")
            who = text(side_named(view, side), "'s team" * bool(view.teams.allies(side)))
            then = dim(f"It would be {lead.short} short in round {lead.round}.")
            if lead.short <= 0:
                then = text((f"It is set to win in round {lead.round}.", "bold $warning"))
            yield text(who, f" has {score}, and needs {score + now.short}{why}. ", then)
    yield (
        f"{'Or take' if coming else 'Take'} every enemy capital, "
        f"or have the best score after round {view.last_round}."
    )


def _ways_to_stop(view: View) -> Iterator[TextLike]:
    if view.side is None or view.ending:
        return
    if stand := alerts(view):
        yield from (alert.words for alert in stand)
        return
    theirs = [each for each in borderlands(view) if view.planets[each].holder in view.enemies]
    if best := sorted(theirs, key=lambda each: -race.prize(view, each))[:_MAX_PRIZES]:
        worths = [f"{view.galaxy.name(each)} {race.prize(view, each)}" for each in best]
        yield f"A planet that you take moves its score to you: {listed(worths)}."
    for side in view.enemies:
        if due := race.pay_due(view, side):
            yield f"Drive {view.side_name(side)} from above {places_listed(view, list(due))}."
    if view.ruleset.victory.last_stand and race.coming_leads(view):
        yield "Once a war, a leader that loses a planet must count its turns again."
