"""Saves with right checksums and content changed by chance, and all that the game does with one."""

from copy import deepcopy
from random import Random

from nineTox.chronicle.jsonl_export import event_lines
from nineTox.chronicle.loading import load_good_records
from nineTox.chronicle.news import EVERYTHING, news_lines
from nineTox.chronicle.story import story
from nineTox.chronicle.summary import summary
from nineTox.chronicle.verification import verify
from nineTox.errors import GameError
from nineTox.play.host import Host
from nineTox.play.replay import Replay
from nineTox.rules.model.terms import Refusal
from tests.play.wars import forged

ODD = [None, True, -1, 0, 1, 2, 5, 13, 40, 499, 9_999_999, 2**40, 1.5, "", "x", "\x1b[2J", [], {}]


def slots(value):
    """Every (container, key) inside a value."""
    keys = list(value) if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list) and key not in ("faces", "tactics"):
            yield from slots(value[key])


def mutated(records, chance: Random):
    """The war up to a record that has been changed, or to just after it."""
    at = 0 if chance.random() < 0.1 else chance.randrange(1, len(records))
    records = [*records[:at], deepcopy(records[at]), *records[at + 1 : at + chance.randint(1, 3)]]
    holder, key = chance.choice(list(slots(records[at])))
    value, roll = holder[key], chance.random()
    if roll < 0.2:
        del holder[key]
    elif roll < 0.3:
        holder[key] = chance.choice(ODD)
    elif roll < 0.5 and at:
        events = records[at]["events"]
        stray = chance.choice(chance.choice(records[1:])["events"] or [None])
        events.insert(chance.randint(0, len(events)), stray)
    elif type(value) is int:
        holder[key] = chance.choice([value + 1, value - 1, chance.randrange(25), 9_999_999])
    elif isinstance(value, list):
        holder[key] = chance.choice([[], value * 2, value[::-1], value[1:]])
    else:
        alike = [each[name] for record in records for each, name in slots(record) if name == key]
        holder[key] = deepcopy(chance.choice(alike))
    return records


def exercise(path):
    """Whether the save was taken whole. Only a `GameError` may ever come of it."""
    try:
        summary(path)
        reading = load_good_records(path)
    except GameError as error:
        assert error.message.isprintable()
        return False
    if reading.damage:
        assert reading.damage.message.isprintable()
        return False
    log, replay = reading.log, Replay(path)
    since = max(0, len(log) - 3)
    replay.unlock()
    for viewer in replay.viewers:
        replay.watch_as(viewer)
        news_lines(log, viewer, since)
        for back in (3, 2, 1):
            replay.seek(len(replay.steps) - back)
            replay.view()
    list(story(log, "War", EVERYTHING))
    list(event_lines(log, None))
    verify(path)
    try:
        with replay.take_command(["human"] * len(replay.players)) as table:
            _go_on(table)
    except Refusal:
        assert log.state.ending
    return True


def _go_on(table: Host):
    for _ in range(8):
        if not table.ending:
            table.give(table.fallback())


def fuzz(records, path, seeds):
    """How many of the changed saves were taken whole."""
    taken = 0
    for seed in seeds:
        try:
            taken += exercise(forged(path, mutated(records, Random(seed))))
        except Exception as error:
            error.add_note(f"with fuzzing seed {seed}")
            raise
    return taken
