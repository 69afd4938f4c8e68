"""Each round of a war as the deeds that mattered, with its routine summed up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final, NamedTuple

from nineTox.chronicle.narration import Kind, NewsLine
from nineTox.chronicle.news import Viewer, narrate_entry
from nineTox.chronicle.phrases import counted, listed, planet_taken
from nineTox.chronicle.records import name_of
from nineTox.chronicle.statistics import PAYERS, payer
from nineTox.chronicle.war_log import WarLog
from nineTox.rules.events.campaign import Scored, Worked
from nineTox.rules.events.perks import Earned, Risen, Salvaged, Shelled, Upgraded
from nineTox.rules.events.referee import Appointed
from nineTox.rules.events.units import Damaged
from nineTox.rules.events.war import BlockadeDeclared, Captured, Stepped
from nineTox.rules.model.battle import Battle, is_walkover
from nineTox.rules.model.state import State
from nineTox.rules.model.terms import ATTACKER, DEFENDER, NEUTRAL, Players, Role, Side

_MAJOR: Final[tuple[Kind, ...]] = ("capture", "end", "out")
_MINOR: Final[tuple[Kind, ...]] = ("ruling", "trigger", "death", "lead", "seats", "perk", "wreck")
_BATTLES_TOLD: Final = 3  # in a round, beside those that took a planet


class Deed(NamedTuple):
    """Something that mattered: a sentence, and any more about it."""

    text: str
    detail: str = ""
    is_major: bool = False


class RoundStory(NamedTuple):
    round: int
    deeds: list[Deed]
    routine: str
    state: State  # as the round ended, or as it stands


def round_stories(log: WarLog, viewer: Viewer, rounds: range) -> Iterator[RoundStory]:
    """The stories of those rounds that have been reached, as far as a viewer witnessed them."""
    lines: dict[int, list[NewsLine]] = {}
    last = {log.header.scenario.round: log.state_at(0)}
    seated: dict[int, Players] = {}  # who played each side, by the id of a line
    for point, (before, entry, after) in enumerate(log.walk(), 1):
        if before.round > rounds[-1]:
            break
        last[after.round] = after
        if after.round >= rounds[0]:
            for line in narrate_entry(before, entry, after, viewer):
                lines.setdefault(line.round, []).append(line)
                seated[id(line)] = log.players_at(point)
    for number, state in last.items():
        if number in rounds:
            teller = _Teller(state, lines.get(number, []), seated)
            yield RoundStory(number, list(teller.deeds()), teller.routine(), state)


class _Teller:
    """Tells one round from its news."""

    def __init__(self, state: State, lines: Sequence[NewsLine], seated: dict[int, Players]) -> None:
        self._scenario, self._lines, self._seated = state.scenario, lines, seated
        self._state = state
        self._players: Players = ()  # at the deed that is being told
        self._battles = [line.battle for line in lines if line.kind == "battle" and line.battle]
        self._storms = {
            (each.sides[ATTACKER], each.place): each
            for each in self._battles
            if each.arena == "ground" and each.outcome == "won"
        }
        others = [each for each in self._battles if each not in self._storms.values()]
        real = sorted((each for each in others if not is_walkover(each.powers)), key=_toll)
        self._told = real[-_BATTLES_TOLD:]
        self._lesser = len(others) - len(self._told)

    def deeds(self) -> Iterator[Deed]:
        for _, group in groupby(filter(self._matters, self._lines), key=self._merge_key):
            first, *_ = run = list(group)
            self._players = self._seated[id(first)]
            if isinstance(first.event, Captured):
                yield self._capture(first.event, [line.place or 0 for line in run])
            elif first.battle:
                yield Deed(first.summary, self._how(first.battle))
            elif isinstance(first.event, Upgraded):
                yield Deed(first.brief, first.text.removeprefix(first.brief).lstrip())
            else:
                yield Deed(first.text, is_major=first.kind in _MAJOR)

    def _matters(self, line: NewsLine) -> bool:
        if line.kind == "battle":
            return line.battle in self._told
        is_routine = isinstance(line.event, Appointed | Salvaged | Risen)
        return line.kind in (*_MAJOR, *_MINOR) and not is_routine

    def _merge_key(self, line: NewsLine) -> object:
        """Equal for lesser planets that a side took from one holder, with no fight to tell of."""
        if isinstance(event := line.event, Captured):
            storm = self._storms.get((event.side, event.planet))
            is_easy = storm is None or is_walkover(storm.powers)
            notable = (*self._scenario.galaxy.capitals, *self._state.variety.prizes)
            if is_easy and event.planet not in notable:
                return event.side, event.former
        return id(line)

    def _capture(self, first: Captured, planets: Sequence[int]) -> Deed:
        storm = self._storms.get((first.side, first.planet))
        names = listed([planet_taken(self._state, planet) for planet in planets])
        text = f"{self._side(first.side)} took {names} from {self._side(first.former)}."
        return Deed(text, self._how(storm) if storm and len(planets) == 1 else "", is_major=True)

    def _how(self, battle: Battle) -> str:
        """Who led each side, with what strategy, and at what cost."""
        lost, powers = battle.losses or (0, 0), battle.powers
        attacking, defending = (self._how_led(battle, role) for role in (ATTACKER, DEFENDER))
        return (
            f"{attacking[0].upper()}{attacking[1:]} lost {lost[ATTACKER]} of {powers[ATTACKER]}, "
            f"and {defending} {lost[DEFENDER]} of {powers[DEFENDER]}."
        )

    def _how_led(self, battle: Battle, role: Role) -> str:
        side, revealed = battle.sides[role], battle.revealed[role]
        who = ", for ".join(filter(None, [revealed.leader, self._person(side)])) or self._name(side)
        return f"{who} ({revealed.strategy})"

    def _side(self, side: Side) -> str:
        """A side's name, with that of the person who plays it."""
        return self._name(side) + (f" ({person})" if (person := self._person(side)) else "")

    def _person(self, side: Side) -> str:
        return "" if side == NEUTRAL else name_of(self._players[side])

    def _name(self, side: Side) -> str:
        return "the neutrals" if side == NEUTRAL else self._scenario.sides[side].name

    def routine(self) -> str:
        """All the rest in one sentence, or nothing."""
        sums, paid = Counter[str](), {each: Counter[Side]() for each in PAYERS}
        for line in self._lines:
            match line.event:
                case Stepped(cause=cause, steps=steps):
                    sums["raid" if cause == "strike" else cause] += steps
                case BlockadeDeclared():
                    sums["blockade"] += 1
                case Worked(site=site) if not site.turns:
                    sums["built"] += 1
                case Damaged(cause="attrition", losses=losses):
                    sums["attrition"] += sum(loss for _, loss in losses)
                case Salvaged(power=power):
                    sums["salvage"] += power
                case Shelled(loss=loss):
                    sums["gun"] += loss
                case Risen():
                    sums["rising"] += 1
                case Scored() | Earned() as event:
                    paid[payer(event)][event.side] += event.points
        pay = {
            source: listed([f"{points} to {self._name(at)}" for at, points in sorted(to.items())])
            for source, to in paid.items()
        }
        parts = (
            (self._lesser, counted(self._lesser, "lesser fight")),
            (sums["blockade"], counted(sums["blockade"], "blockade")),
            (sums["raid"], f"{sums['raid']} damage by raiders"),
            (sums["sabotage"], f"{sums['sabotage']} damage by saboteurs"),
            (sums["levy"], f"{sums['levy']} militia levied"),
            (sums["built"], f"{counted(sums['built'], 'work')} built"),
            (sums["attrition"], f"{sums['attrition']} power lost for want of supply"),
            (sums["gun"], f"{sums['gun']} power lost to gunfire"),
            (sums["salvage"], f"{sums['salvage']} power salvaged"),
            (sums["rising"], counted(sums["rising"], "rising")),
            *((words, f"{source} paid {words}") for source, words in pay.items()),
        )
        return "; ".join(words for amount, words in parts if amount)


def _toll(battle: Battle) -> int:
    return sum(battle.losses or ())
