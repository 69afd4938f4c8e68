"""Some rounds of a war as a post for a chat: the few things that changed it, and why."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from textwrap import shorten
from typing import Final, NamedTuple

from nineTox.chronicle.battle_causes import why_won
from nineTox.chronicle.narration import Kind, NewsLine
from nineTox.chronicle.news import Viewer, narrate_entry
from nineTox.chronicle.phrases import escaped, listed, planet_taken
from nineTox.chronicle.records import name_of
from nineTox.chronicle.rule_summaries import perks_in_play
from nineTox.chronicle.statistics import pay
from nineTox.chronicle.story import score_line, setting
from nineTox.chronicle.war_log import WarLog
from nineTox.rules.events.perks import Upgraded
from nineTox.rules.events.referee import Appointed
from nineTox.rules.events.war import Captured
from nineTox.rules.model.battle import Battle, is_walkover
from nineTox.rules.model.terms import ATTACKER, NEUTRAL, PlanetId, Side
from nineTox.rules.sections.victory import scores
from nineTox.rules.sections.views import view

MAX_CHARACTERS: Final = 2_000
_MAX_MOMENTS: Final = 6
_MAX_FRAME_LINE: Final = 400  # of the heading's and the foot's, which long names could swell
_MAX_LISTED: Final = 4  # planets in a sentence

# The news that is a moment by itself, with its weight and headline.
_BY_KIND: Final[dict[Kind, tuple[int, str]]] = {
    "end": (900, "The end"),
    "out": (800, "A side is out"),
    "lead": (500, "The race"),
    "ruling": (450, "A ruling"),
    "trigger": (450, "News"),
    "death": (250, "A commander falls"),
    "seats": (190, "New command"),
}
_CAPITAL, _PRIZE, _CONQUEST, _RETAKEN, _ANNEXED = 600, 400, 300, 260, 200  # of captures
_BATTLE, _UPGRADES = 280, 100
_BY_SOURCE: Final = {
    "planets": "on the planets that changed hands",
    "people": "by keeping more of its people at work",
    "flashpoints": "from the flashpoints",
    "trade": "by trade",
    "bounties": "from bounties",
    "awards": "from awarded points",
}


class _Told(NamedTuple):
    """A line of news, and the point after it."""

    point: int
    line: NewsLine


class _Moment(NamedTuple):
    weight: int
    at: _Told
    headline: str
    text: str

    def as_line(self, *, dated: bool) -> str:
        when = f", round {self.at.line.round}" * dated
        return f"- **{self.headline}**{when}. {escaped(self.text)}"


def recap(log: WarLog, title: str, viewer: Viewer, rounds: range) -> list[str]:
    """The lines of the recap: the weightiest moments that fit, and what they did to the race."""
    opening = log.header.scenario.round
    first, last = max(rounds[0], opening), min(rounds[-1], log.state.round)
    teller = _Teller(log, viewer, range(first, last + 1))
    span = f"round {first}" if first == last else f"rounds {first} to {last}"
    head = [f"**{escaped(title)}**, {span}", setting(log, rounds)]
    if first == opening and (perks := list(perks_in_play(view(log.state_at(0), None)))):
        head.append(" ".join(escaped(brief) for brief, _ in perks))
    head, foot = ([shorten(it, _MAX_FRAME_LINE) for it in part] for part in (head, teller.foot()))

    def lines(moments: list[_Moment]) -> list[str]:
        ordered = sorted(moments, key=lambda it: (it.at.point, it.weight))
        body = [it.as_line(dated=first < last) for it in ordered]
        return [
            *head,
            "",
            *(body or ["No planet changed hands, and no battle mattered."]),
            "",
            *foot,
        ]

    shown: list[_Moment] = []
    for moment in sorted(teller.moments(), key=lambda it: (-it.weight, -it.at.point)):
        if len(shown) < _MAX_MOMENTS and chat_length(lines([*shown, moment])) <= MAX_CHARACTERS:
            shown.append(moment)
    return lines(shown)


def chat_length(lines: Sequence[str]) -> int:
    """The length of a post as a chat counts it, in which some characters are two."""
    return sum(len(line.encode("utf-16-le")) // 2 + 1 for line in lines)


class _Teller:
    """Finds the moments of some rounds in a viewer's news of them."""

    def __init__(self, log: WarLog, viewer: Viewer, rounds: range) -> None:
        self._log = log
        self._since, self._until = log.end_of(rounds[0] - 1), log.end_of(rounds[-1])
        self._before, self._after = log.state_at(self._since), log.state_at(self._until)
        self._news = [
            _Told(point, line)
            for point, step in enumerate(log.walk(self._since, self._until + 1), self._since + 1)
            for line in narrate_entry(*step, viewer)
            if line.round in rounds
        ]
        self._battles = [
            (it, it.line.battle) for it in self._news if it.line.kind == "battle" and it.line.battle
        ]

    def moments(self) -> Iterator[_Moment]:
        outdated = [each for each in self._news if each.line.kind == "lead"][:-1]
        for each in self._news:
            is_stale = each in outdated or isinstance(each.line.event, Appointed)
            if each.line.kind in _BY_KIND and not is_stale:
                weight, headline = _BY_KIND[each.line.kind]
                yield _Moment(weight, each, headline, each.line.text)
        yield from self._conquests()
        yield from self._bloodiest()
        if upgrades := [each for each in self._news if isinstance(each.line.event, Upgraded)]:
            text = " ".join(each.line.brief for each in upgrades)
            yield _Moment(_UPGRADES, upgrades[-1]._replace(point=self._until + 1), "Upgrades", text)

    def _conquests(self) -> Iterator[_Moment]:
        """Each planet's last capture. A side's lesser gains from one enemy are one moment."""
        last = {
            it.planet: (at, it) for at in self._news if isinstance(it := at.line.event, Captured)
        }
        groups: dict[object, list[tuple[_Told, Captured]]] = defaultdict(list)
        for planet, (at, it) in last.items():
            kind = self._kind_of(it)
            key = planet if kind[0] >= _PRIZE else (kind, it.side, it.former)
            groups[key].append((at, it))
        for group in groups.values():
            at, it = max(group, key=lambda each: each[0].point)
            weight, headline = self._kind_of(it)
            names = [planet_taken(self._after, each.planet) for _, each in group]
            if len(names) > _MAX_LISTED:
                names[_MAX_LISTED - 1 :] = [f"{len(names) - _MAX_LISTED + 1} more planets"]
            winner, loser = self._side(it.side, at.point), self._side(it.former, at.point)
            back = " back" * (self._before.planets[it.planet].holder == it.side)
            text = f"{winner} took {listed(names)}{back} from {loser}."
            yield _Moment(weight + len(group), at, headline, f"{text} {self._how_taken(group)}")

    def _kind_of(self, taken: Captured) -> tuple[int, str]:
        if self._before.planets[taken.planet].holder == taken.side:
            return _RETAKEN, "Lost and retaken"
        if taken.planet in self._after.galaxy.capitals:
            return _CAPITAL, "A capital falls"
        if taken.planet in self._after.variety.prizes:
            return _PRIZE, "A prize changes hands"
        return (
            (_ANNEXED, "New ground") if taken.former == NEUTRAL else (_CONQUEST, "The front moves")
        )

    def _how_taken(self, group: Sequence[tuple[_Told, Captured]]) -> str:
        """Why the hardest of the fights for these planets was won."""
        storms = [storm for at, it in group if (storm := self._storm(at, it.planet))]
        if not storms:
            return f"{'They' if group[1:] else 'It'} had no garrison."
        storm = max(storms, key=_toll)
        why = self._why(storm)
        return f"On {self._after.galaxy.name(storm.place)}: {why}" if why and group[1:] else why

    def _storm(self, capture: _Told, planet: PlanetId) -> Battle | None:
        """The battle that led to a capture, unless the planet was taken without one."""
        fought = [battle for at, battle in self._battles if at.point <= capture.point]
        won = [it for it in fought[-1:] if (it.place, it.outcome) == (planet, "won")]
        return next((it for it in won if it.sides[ATTACKER] == capture.line.side), None)

    def _bloodiest(self) -> Iterator[_Moment]:
        """The costliest battle that took no planet."""
        others = [
            (at, it)
            for at, it in self._battles
            if not (is_walkover(it.powers) or (it.arena, it.outcome) == ("ground", "won"))
        ]
        for at, battle in sorted(others, key=lambda each: _toll(each[1]))[-1:]:
            headline = "A hard fight" if battle.arena == "ground" else "The fleets meet"
            yield _Moment(_BATTLE, at, headline, f"{at.line.summary} {self._why(battle)}")

    def _why(self, battle: Battle) -> str:
        attacker, defender = map(self._name, battle.sides)
        return why_won(self._after.ruleset, battle, (attacker, defender))

    def _name(self, side: Side) -> str:
        return "the neutrals" if side == NEUTRAL else self._after.scenario.sides[side].name

    def _side(self, side: Side, point: int) -> str:
        """A side's name, with that of the person who then played it."""
        person = "" if side == NEUTRAL else name_of(self._log.players_at(point)[side])
        return self._name(side) + f" ({person})" * bool(person)

    def foot(self) -> list[str]:
        """How the lead changed and why, and the score."""
        teams, score = self._log.teams, score_line(self._after)
        was, now = (teams.totals(scores(state)) for state in (self._before, self._after))
        first, second, *_ = sorted(teams.groups, key=lambda team: -now[team[0]])
        lead, old_lead = (each[first[0]] - each[second[0]] for each in (now, was))
        if lead == old_lead:
            return [score]
        gainer, other = (first, second) if lead > old_lead else (second, first)
        gains = self._gains(gainer)
        gains.subtract(self._gains(other))
        ahead, behind = (listed([*map(self._name, team)]) for team in (first, second))
        if not lead:
            change = f"{behind if gainer is second else ahead} drew level"
        elif old_lead <= 0:
            change = f"{ahead} went {lead} ahead of {behind}"
        elif gainer is first:
            change = f"{ahead} stretched the lead over {behind} from {old_lead} to {lead}"
        else:
            change = f"{behind} cut the lead of {ahead} from {old_lead} to {lead}"
        why = _BY_SOURCE[gains.most_common(1)[0][0]]
        return [f"**The lead**. {escaped(f'{change}, mostly {why}.')}", score]

    def _gains(self, team: Sequence[Side]) -> Counter[str]:
        """What each of `_BY_SOURCE` added to a team's score."""
        gains, rules = Counter[str](), self._after.ruleset.score
        moved = [
            at
            for at, (old, new) in enumerate(
                zip(self._before.planets, self._after.planets, strict=True)
            )
            if old.holder != new.holder
        ]
        for sign, point in ((-1, self._since), (1, self._until)):
            state, paid = self._log.state_at(point), pay(self._log, point)
            for side in team:
                points = state.scoreboard.points.get(side, 0)
                held = [at for at in moved if state.planets[at].holder == side]
                capitals = state.galaxy.capitals
                planets = sum(state.planets[at].score(rules, capital=at in capitals) for at in held)
                parts = {
                    **paid[side],
                    "awards": points - paid[side].total(),
                    "planets": planets,
                    "people": scores(state)[side] - points - planets,
                }
                gains.update({source: sign * each for source, each in parts.items()})
        return gains


def _toll(battle: Battle) -> int:
    return sum(battle.losses or ())
