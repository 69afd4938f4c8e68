"""Today's war: a short war that is made from the date, and the line that tells how it went."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Final, NamedTuple

from nineTox.chronicle.records import HUMAN, PartOf
from nineTox.odds.random_stream import RandomStream
from nineTox.play import library
from nineTox.play.keyboard import Keyboard, start_war
from nineTox.play.players import derived_seed
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.sections.perks import dealable
from nineTox.scenarios.dealing import Choices, dealt
from nineTox.solo.rating import RATINGS
from nineTox.solo.record import ServiceRecord, WarResult
from nineTox.solo.short_wars import objectives, short_war

_GUESSES: Final = {1: "▲", 0: "·", -1: "▼"}
_MOST_GUESSES: Final = 20  # in a line


class DailyWar(NamedTuple):
    day: date
    scenario: Scenario
    ruleset: Ruleset
    enemy: str  # its level, which rises from Monday to Sunday

    def start(self, attempt: int, folder: Path | None = None) -> Keyboard:
        """Start a try, counted from 1. Everybody has the same dice, whose seed is never shown."""
        seed = derived_seed(self.day.toordinal(), "today's dice", 0)
        part_of = PartOf("today", self.day.isoformat(), attempt)
        players = HUMAN, self.enemy
        return start_war(self.scenario, self.ruleset, players, seed, folder, part_of=part_of)


def war_of(day: date) -> DailyWar:
    """The objectives take turns, and the map, the commanders and the factions are drawn anew."""
    seed, kinds = derived_seed(day.toordinal(), "today's map", 0), list(objectives().items())
    key, objective = kinds[day.toordinal() % len(kinds)]
    scenario, ruleset = short_war(seed, key)
    able = [
        faction
        for faction in dealable(ruleset, "faction", scenario)
        if not objective.needs or getattr(ruleset.with_perks((faction,)).campaign, objective.needs)
    ]
    factions = tuple(RandomStream("today's factions", seed).shuffled(able)[:2])
    scenario = dealt(scenario, ruleset, seed, Choices(factions))
    return DailyWar(day, scenario, ruleset, list(RATINGS)[day.weekday()])


def day_of(part_of: PartOf | None) -> date | None:
    """The date whose war a war is, if any."""
    with suppress(ValueError):
        if part_of and part_of.kind == "today":
            return date.fromisoformat(part_of.key)
    return None


def tries(record: ServiceRecord, day: date) -> dict[int, WarResult]:
    """A day's tries by their numbers, in order. One that was given up is among them."""
    wars = record.wars_of("today", day.isoformat())
    return dict(sorted({war.part_of.number: war for war in wars if war.part_of}.items()))


def next_try(record: ServiceRecord, day: date) -> int:
    return max(tries(record, day), default=0) + 1


def try_under_way(record: ServiceRecord, day: date) -> Path | None:
    """The save of the day's last try, if that is not decided and can be found."""
    last = tries(record, day).get(next_try(record, day) - 1)
    if last is None or last.outcome:
        return None
    for path in (last.path, *library.saved_paths()):  # it may have been renamed
        war = library.saved_war(path)
        if war.summary and war.unfinished and war.summary.part_of == last.part_of:
            return path
    return None


def line_to_share(war: WarResult) -> str:
    """A decided try in one line. It has no place, pick or roll, and so spoils nothing."""
    assert war.part_of
    attempt = "first try" if war.part_of.number == 1 else f"try {war.part_of.number}"
    result = ", ".join([f"{war.outcome} in round {war.round}", attempt, *war.marks])
    guesses = "".join(_GUESSES[each.edge] for each in war.exchanges[:_MOST_GUESSES])
    return f"nineTox {war.version}, {war.part_of.key}: {result} {guesses}".rstrip()
