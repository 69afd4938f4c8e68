"""Entering wars in the service record.

A war is entered as it opens, with its save's path and size, and again when it is decided or closed.
So after a kill, `catch_up` knows which saves to read. An entry with an outcome never changes.
"""

from collections.abc import Iterator
from hashlib import blake2b
from pathlib import Path
from typing import Final

from msgspec import json
from msgspec.structs import replace

from nineTox import version
from nineTox.chronicle.loading import load_good_records
from nineTox.chronicle.records import HUMAN, humans_among
from nineTox.chronicle.war_log import WarLog
from nineTox.errors import GameError
from nineTox.odds.player_tells import exchanges
from nineTox.rules.events.war import SideOut, WarEnded
from nineTox.rules.model.terms import Side
from nineTox.rules.sections.views import view
from nineTox.scenarios import load_ruleset
from nineTox.solo.rating import RATINGS, rating_after
from nineTox.solo.record import RECORD, Mark, Outcome, ServiceRecord, WarResult, path_text

_SCORES: Final[dict[Outcome, float]] = {"won": 1, "drawn": 0.5, "lost": 0}
_HEAD_START: Final = 1.5  # times the strongest enemy's power or score


def enter_war(path: Path, log: WarLog) -> None:
    """Bring a war's entry up to date. It is safe to call at any time, and any number of times."""
    if war := _result_of(path, log):
        RECORD.update(lambda record: _with_war(record, war))


def catch_up() -> ServiceRecord:
    """Enter whatever a killed game had saved but not yet entered, and return the record."""
    record = RECORD.read()
    unfinished = (war for war in record.wars if war.save and not war.outcome)
    changed = [war.path for war in unfinished if _size(war.path) not in (0, war.size)]
    for path in changed:
        try:
            log = load_good_records(path).log
        except GameError:  # the library says what is wrong with it
            continue
        enter_war(path, log)
    return RECORD.read() if changed else record


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except (OSError, ValueError):
        return 0


def _with_war(record: ServiceRecord, war: WarResult) -> ServiceRecord:
    # A deleted save's name may have gone to this one.
    others = [replace(it, save="") if it.save == war.save else it for it in record.wars]
    known = next((it for it in record.wars if it.id == war.id), war)
    if known is not war and known.outcome:  # a copy of it has been decided, or it is played on
        return record if known.save == war.save else replace(record, wars=tuple(others))
    wars = tuple(it for it in others if it.id != war.id)
    if war.part_of and war.part_of.kind == "puzzle":  # each try is judged alone, and none is kept
        solved = {war.part_of.key} if war.outcome == "won" and war.is_own_play else set()
        puzzles = tuple(sorted({*record.puzzles, *solved}))
        return replace(record, wars=wars if war.outcome else (*wars, war), puzzles=puzzles)
    war = replace(war, marks=tuple(dict.fromkeys([*war.marks, *known.marks])))  # of any copy
    if war.outcome and not (war.marks or war.part_of):
        *before, rating = record.ratings
        rating = rating_after(rating, len(before), war.enemies, _SCORES[war.outcome])
        war = replace(war, rating=rating)
    return replace(record, wars=(*wars, war))


def _result_of(path: Path, log: WarLog) -> WarResult | None:
    """None for a war that is only watched, a turning point, or one against no level of AI."""
    players, part_of = log.players_at(log.seated_at), log.part_of
    people = humans_among(players) or humans_among(log.players)
    if not people or (part_of and part_of.kind == "turning_point"):
        return None
    me = people[0]
    kinds = [_kind(each) for side, each in enumerate(players) if log.teams.hostile(me, side)]
    if not (part_of or {*kinds} <= {*RATINGS, HUMAN}):
        return None
    war = WarResult(
        _id_of(log),
        path_text(path),
        part_of=part_of,
        enemies=tuple(kind for kind in kinds if kind != HUMAN),
        faction=log.state.board.faction_of(me) or "",
        marks=tuple(_marks(log, me)),
    )
    if (outcome := _outcome(log, me)) is None:
        return replace(war, size=_size(path))
    picks = exchanges(view(log.state, None), me)
    return replace(war, outcome=outcome, round=log.state.round, exchanges=picks, version=version())


def _id_of(log: WarLog) -> str:
    """A war with the same map, players and seed is the same war, since its dice are known."""
    header, part_of = log.header, log.part_of
    parts: list[object] = [log.seed, header.scenario.name, *map(_kind, header.players)]
    if part_of:
        is_puzzle = part_of.kind == "puzzle"  # whose tries share one entry
        parts = [part_of.kind, part_of.key, *([] if is_puzzle else [part_of.number, *parts])]
    return blake2b(json.encode(parts), digest_size=8).hexdigest()


def _kind(player: str) -> str:
    """A player's level or `HUMAN`, without a temperament or a name."""
    return player.partition(":")[0]


def _outcome(log: WarLog, me: Side) -> Outcome | None:
    """By the first ending, whatever comes of playing on, or when the player's team is out."""
    team = set(log.teams.of(me))
    for entry in log.entries[log.seated_at :]:
        for event in entry.events:
            if isinstance(event, WarEnded):
                winners = event.ending.winners
                return "won" if me in winners else "lost" if winners else "drawn"
            if isinstance(event, SideOut) and not (team := team - {event.side}):
                return "lost"
    return None


def _marks(log: WarLog, me: Side) -> Iterator[Mark]:
    seatings = {tuple(map(_kind, players)) for players in log.seatings(len(log))}
    if len(humans_among(log.players)) > 1:
        yield "between people"
    if log.was_taken_over:
        yield "taken over"
    elif len(seatings) > 1:
        yield "seats changed"
    if log.state.referee:
        yield "refereed"
    if log.advised:
        yield "advised"
    if log.teams.allies(me):
        yield "with allies"
    if not log.part_of:  # which has rules and odds of its own
        if _has_house_rules(log):
            yield "house rules"
        if _has_head_start(log, me):
            yield "head start"


def _has_house_rules(log: WarLog) -> bool:
    shipped = map(load_ruleset, ("campaign", "classic", "old-campaign"))
    return not any(log.header.ruleset in (each, each.with_average_dice()) for each in shipped)


def _has_head_start(log: WarLog, me: Side) -> bool:
    opening = view(log.state_at(0), None)
    sides, bars = opening.teams.sides, opening.bars.values()
    powers = [sum(each.power for each in bars if each.side == side) for side in sides]
    enemies = [side for side in sides if log.teams.hostile(me, side)]
    return any(
        figures[me] > _HEAD_START * max(figures[side] for side in enemies)
        for figures in (powers, opening.scores)
    )
