"""The page of the race: what each score is made of, what it gains, what wins and what stops it."""

from collections.abc import Iterator
from typing import Final

from textual.app import ComposeResult
from textual.content import Content

from nineTox.chronicle.phrases import counted, listed, places_listed
from nineTox.rules.knowledge import race
from nineTox.rules.knowledge.objectives import objectives
from nineTox.rules.knowledge.planets import borderlands
from nineTox.rules.model.perks import FLASHPOINT_PAY, Number
from nineTox.rules.model.terms import Side
from nineTox.rules.model.view import View
from nineTox.ui.map.symbols import FLASHPOINT, OBJECTIVE
from nineTox.ui.phrases import income_words, objective_words, sentence, side_named, without_capital
from nineTox.ui.text import TextLike, columns, dim, text
from nineTox.ui.war.order_warnings import alerts
from nineTox.ui.widgets.page import Page, Panel

_MAX_NAME: Final = 20
_MAX_PRIZES: Final = 3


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
            f"{OBJECTIVE} Objectives": _objectives(view),
            "": _scores(view),
            "Next turn": _gains(view),
            "What wins": _ways_to_win(view),
            "What stops it": _ways_to_stop(view),
        }
        rows: list[TextLike] = []
        for title, section in sections.items():
            if found := list(section):
                rows += ["", *[text((title, "bold $accent"))] * bool(title), *found]
        self._panel.show(rows[1:])
        self._panel.call_after_refresh(self._panel.focus)


def _sides(view: View) -> list[Side]:
    """The sides that are still in, the viewer first."""
    sides = [side for side in view.teams.sides if side not in view.out]
    return sorted(sides, key=lambda side: side != view.side)


def _objectives(view: View) -> Iterator[Content]:
    for each in sorted(objectives(view), key=lambda each: each.side != view.side):
        yield objective_words(view, each)
        if each.hint and each.side == view.side:
            yield dim(each.hint)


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
        gain = race.next_gain(view, side)
        why, parts = gain.board.why, []
        if held := gain.flashpoints:
            where = "for" if gain.board.rules_of(side).campaign.outposts else "above"
            where += f" {FLASHPOINT} {places_listed(view, list(held))}"
            parts.append(f"+{sum(held.values())} {where}{why(side, *FLASHPOINT_PAY)}")
        for deed, points in gain.income.items():
            parts.append(f"+{points} {income_words(gain.board, side, deed)}")
        parts += [f"+{gain.people} for people who return"] * bool(gain.people)
        bounties = view.board.rules_of(side).bounties
        deeds: tuple[tuple[int, str, Number], ...] = (
            (bounties.capture, "each planet taken", "capture_bounty"),
            (bounties.kill, "each power destroyed in space", "kill_bounty"),
            (bounties.raid, "each point of damage by raids", "raid_bounty"),
        )
        rates = [f"{pay} for {deed}{why(side, setting)}" for pay, deed, setting in deeds if pay]
        if parts or rates:
            more = dim(f" It would earn {listed(rates)}.") if rates else ""
            yield text(side_named(view, side), f": {listed(parts) if parts else 'nothing'}.", more)


def _ways_to_win(view: View) -> Iterator[TextLike]:
    rules, coming = view.ruleset.victory, {each.side: each for each in race.coming_leads(view)}
    if coming:
        yield (
            f"Lead every enemy by {rules.lead_percent}% at the start of "
            f"{counted(rules.turns, 'turn')} in a row, "
            f"from round {max(rules.first_round, view.truce_rounds + 1)}."
        )
    for side in _sides(view):
        if (lead := coming.get(side)) and (now := race.lead_of(view, side)):
            yield _sum_behind(view, now, lead)
    others = {
        "conquest": "take every enemy capital",
        "score": f"have the best score after round {view.last_round}",
    }
    if ways := [words for how, words in others.items() if how not in view.scoreboard.turned_off]:
        yield sentence(f"{'or ' * bool(coming)}{', or '.join(ways)}.")
    elif not coming:
        yield "Only an objective wins this war."
    if finish := race.coming_finish(view):
        sums = f" will have {finish.score} against {finish.next_best}, with all gains to come. "
        wins = ("Unless stopped, it wins on score.", "bold $warning")
        yield text(_team_named(view, finish.side), sums, wins)
    yield from (text((each, "bold")) for each in without_capital(view, _sides(view)))


def _team_named(view: View, side: Side) -> Content:
    return text(side_named(view, side), "'s team" * bool(view.teams.allies(side)))


def _sum_behind(view: View, now: race.Lead, coming: race.Lead) -> Content:
    """From a side's score and its best enemy's to the points that it still needs."""
    side, scores = now.side, view.team_scores
    best = max(scores[each] for each in _sides(view) if view.board.hostile(side, each))
    who = _team_named(view, side)
    needed, why = scores[side] + now.short, view.board.why(side, "lead_percent")
    words = f" has {scores[side]}, and needs {needed} against {best}{why}"
    if coming.short <= 0:
        wins = f"Unless stopped, it wins in round {coming.round}."
        return text(who, f"{words}. ", (wins, "bold $warning"))
    if coming.short == now.short:
        return text(who, f"{words}: ", (f"{now.short} more", "bold"), ".")
    more = (f"{coming.short} more", "bold")
    return text(who, f"{words}. With all gains to round {coming.round}, it needs ", more, ".")


def _ways_to_stop(view: View) -> Iterator[TextLike]:
    if view.side is None or view.ending:
        return
    if stand := alerts(view):
        yield from (alert.words for alert in stand)
        return
    if "score" in view.scoreboard.turned_off and not race.coming_leads(view):
        return
    theirs = [each for each in borderlands(view) if view.planets[each].holder in view.enemies]
    worth = {each: points for each in theirs if (points := race.worth_to_holder(view, each))}
    if best := sorted(worth, key=lambda each: -worth[each])[:_MAX_PRIZES]:
        worths = listed([f"{view.galaxy.name(each)} {worth[each]}" for each in best])
        if view.round == view.last_round:
            yield f"A planet that you take now gains you nothing, but its holder loses: {worths}."
        else:
            yield f"A planet that you take moves its score to you: {worths}."
    for side in view.enemies:
        if due := race.pay_due(view, side):
            yield f"Drive {view.side_name(side)} from above {places_listed(view, list(due))}."
    if view.ruleset.victory.last_stand and race.coming_leads(view):
        yield "Once a war, a leader that loses a planet must count its turns again."
