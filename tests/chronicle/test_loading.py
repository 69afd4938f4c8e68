"""A save is data from a stranger."""

import os
from bisect import bisect_right
from random import Random

import msgpack
import pytest

from nineTox.chronicle.errors import BadRecord, DamagedSave
from nineTox.chronicle.framing import MAX_RECORD_BYTES, MAX_SAVE_BYTES, Frames
from nineTox.chronicle.loading import load, load_good_records
from nineTox.chronicle.records import FORMAT
from nineTox.chronicle.verification import verify
from nineTox.errors import GameError
from nineTox.play.host import Host
from nineTox.rules.model.orders import Adopt, Council, EndTurn, Invest, Levy
from nineTox.rules.model.state import state_hash
from tests.chronicle.fuzzing import fuzz
from tests.kit import CAMPAIGN, commander, guard
from tests.play.wars import (
    SIEGE,
    busy_history,
    finish_battle,
    flip,
    forged,
    host_of,
    invade,
    plain_records,
    record_ends,
)


@pytest.fixture
def war():
    """A closed save of about 10 kB, with an undo and a battle in it."""
    with host_of() as host:
        host.give(Levy(0, 2))
        host.give(Levy(0))
        host.undo()
        invade(host, "aggressive", "cautious")
        finish_battle(host)
        for _ in range(4):
            host.give(EndTurn())
    assert 8_000 < host.path.stat().st_size < 14_000
    return host


def test_a_save_cut_at_every_byte_keeps_every_whole_record(war):
    """Keeps out OpenRCT2 1713. A cut in the header leaves no war, and says so."""
    data = war.path.read_bytes()
    ends = record_ends(data)
    states = {}
    for cut in reversed(range(len(data) + 1)):
        os.truncate(war.path, cut)
        if cut < ends[0]:
            with pytest.raises(DamagedSave, match=r"Record 1 .* ends before its header"):
                load(war.path)
            continue
        reading = load(war.path)
        assert (reading.records, reading.torn) == (bisect_right(ends, cut), cut not in ends)
        assert states.setdefault(reading.records, reading.log.state) == reading.log.state
    assert state_hash(states[len(ends)]) == war.state_hash


@pytest.mark.parametrize("lost", [1, 16, 30, 95])
@pytest.mark.parametrize("zeros", [0, 4096])
def test_a_torn_or_zero_filled_tail_is_left_out_and_the_war_goes_on(war, lost, zeros):
    whole = war.path.read_bytes()
    war.path.write_bytes(whole[:-lost] + bytes(zeros))
    assert "cut short" in verify(war.path).problem.message
    with Host.resume(war.path) as host:
        assert host.torn
        host.give(EndTurn())
    assert war.path.read_bytes() == whole


def test_zeros_after_the_last_record_lose_nothing(war):
    war.path.write_bytes(war.path.read_bytes() + bytes(512))
    assert Host.resume(war.path).state_hash == war.state_hash


def test_a_flip_in_any_byte_is_found_in_its_own_record(war):
    data = war.path.read_bytes()
    ends = record_ends(data)
    for at in range(len(data)):
        changed = data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :]
        frames = Frames(changed)
        with pytest.raises(BadRecord):
            list(frames)
        assert frames.end == [0, *ends][bisect_right(ends, at)]


def test_records_cannot_be_dropped_or_swapped(war):
    data = war.path.read_bytes()
    one, two, three = record_ends(data)[:3]
    for changed in (
        data[:one] + data[two:],
        data[:one] + data[two:three] + data[one:two] + data[three:],
    ):
        war.path.write_bytes(changed)
        with pytest.raises(DamagedSave, match=r"Record 2 .* checksum"):
            load(war.path)


def test_a_damaged_war_goes_on_in_a_new_file_and_the_old_stays_as_it_was(war):
    good = load(war.path).log.state_at(1)
    flip(war.path, record_ends(war.path.read_bytes())[3] + 30)
    damaged = war.path.read_bytes()
    with pytest.raises(DamagedSave, match=r"Record 5 of Test.9tox") as caught:
        Host.resume(war.path)
    assert caught.value.recoverable
    with Host.recover(war.path) as host:
        assert host.state_hash == state_hash(good)
        host.give(EndTurn())
    assert host.title == "Test recovered" and verify(host.path).problem is None
    assert war.path.read_bytes() == damaged


@pytest.mark.parametrize("at", [0, 3, 30, 500])
def test_a_damaged_header_leaves_nothing_to_recover(war, at):
    flip(war.path, at)
    with pytest.raises(DamagedSave) as caught:
        Host.recover(war.path)
    assert not caught.value.recoverable


def test_a_newer_format_names_both_versions_and_stays_untouched(tmp_path):
    """Keeps out triplea 12721: a version message that sent players the wrong way."""
    path = forged(tmp_path / "new.9tox", [{"game": "nineTox", "format": 7, "novelty": 1}, "more"])
    before = path.read_bytes()
    for opening in (Host.resume, Host.recover, verify):
        with pytest.raises(GameError, match=f"format 7, and this one knows up to {FORMAT}. Update"):
            opening(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("data", [b"name = 'Skirmish'", b"\x89PNG\r\n", msgpack.packb({"a": 1})])
def test_other_files_are_not_saves(tmp_path, data):
    (tmp_path / "x").write_bytes(data)
    with pytest.raises(GameError, match="not a nineTox save"):
        load(tmp_path / "x")


def test_a_folder_or_a_missing_file_is_no_save(tmp_path):
    for path in (tmp_path, tmp_path / "none.9tox", tmp_path / ("x" * 5000)):
        with pytest.raises(GameError, match="no save at"):
            Host.resume(path)


def test_a_file_past_the_limit_is_refused_unread(war):
    os.truncate(war.path, MAX_SAVE_BYTES + 1)
    with pytest.raises(GameError, match="limit of 64 MB"):
        load(war.path)


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        (b"\x91" * 100_000 + b"\x01", "nested too deeply"),
        (b"\x91" * 500 + b"\x01", "no war can"),
        (b"\xdd\xff\xff\xff\xff", "not msgpack"),  # an array of four billion
        (b"\x81\x01\x01", "not msgpack"),  # a number as a key
        (b"\xa2\xff\xfe", "not msgpack"),
        (b"\x01" * (MAX_RECORD_BYTES + 1), "limit of 4 MB"),
    ],
    ids=range(6),
)
def test_a_record_past_the_limits_is_refused(war, body, fault):
    header = plain_records(load(war.path).log)[0]
    with pytest.raises(DamagedSave, match=f"Record 2 .*{fault}"):
        load(forged(war.path, [header, body]))


def event_in(records, kind):
    """The first of a kind, and the number of its record."""
    for number, record in enumerate(records[1:], 2):
        for event in record["events"]:
            if event["type"] == kind:
                return number, event
    raise LookupError(kind)


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("levied", lambda event: event["units"][0].update(power=999)),
        ("levied", lambda event: event["units"][0].update(place=1)),
        ("levied", lambda event: event["units"][0].update(kit=["arms"] * 6)),
        ("levied", lambda event: event["units"][0].update(name="\x1b[2J")),
        ("levied", lambda event: event.update(side=4)),
        ("stepped", lambda event: event.update(fresh=100)),
        ("marched", lambda event: event.update(origin=2000)),
        ("moved", lambda event: event.update(units=[77])),
        ("mustered", lambda event: event["camp"].update(leader=3)),
        ("revealed", lambda event: event["showings"][0].update(dice=9_000_000)),
        ("revealed", lambda event: event["showings"][0].update(manoeuvre="unheard of")),
        ("asked", lambda event: event["question"].update(strategies=[])),
        ("settled", lambda event: event.update(losses=[500, 0])),
        ("turn_opened", lambda event: event.update(side=-1)),
        ("turn_opened", lambda event: event.update(round=9)),
    ],
)
def test_impossible_content_is_refused_in_its_own_record(war, kind, change):
    records = plain_records(load(war.path).log)
    number, event = event_in(records, kind)
    change(event)
    damage = load_good_records(forged(war.path, records)).damage
    assert damage.record == number and damage.message.isprintable()


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("invested", lambda event: event["refits"][0].update(may_take=50)),
        ("asked", lambda event: event["question"]["hunches"].append(0)),
        ("briefed", lambda event: event.update(hunch=-101)),
        ("battle_opened", lambda event: event["battle"].update(limits=[{"cautious": 999}, {}])),
        ("battle_opened", lambda event: event["battle"].update(limits=[{"cautious": 0}, {}])),
        ("battle_opened", lambda event: event["battle"].update(breaks_at=999)),
        ("settled", lambda event: event.update(losses=[38, 0])),  # past the attackers' limit
        ("settled", lambda event: event.update(outcome="retreated")),  # by a garrison
    ],
)
def test_so_is_what_the_campaigns_rules_could_not_give(kind, change):
    staff = {0: [commander(brains=4, strategy=4)]}
    units = SIEGE | {"Alba": [guard()]}
    with host_of(ruleset=CAMPAIGN, units=units, commanders=staff) as host:
        host.give(Invest((4,), "arms"))
        host.give(Council(0, (1,)))
        host.give(Adopt(host.view(0).question.manoeuvres[0]))
        invade(host)
        finish_battle(host)
    records = plain_records(load(host.path).log)
    number, event = event_in(records, kind)
    change(event)
    assert load_good_records(forged(host.path, records)).damage.record == number


@pytest.mark.parametrize(
    "record",
    [
        {"type": "undo", "entries": 1},  # of the end of a turn
        {"type": "undo", "entries": 999},
        {"type": "takeover", "players": ["human"], "seed": 1},
        {"type": "entry", "side": 1, "order": {"type": "end_turn"}, "events": []},
    ],
)
def test_an_impossible_last_record_is_refused(war, record):
    records = [*plain_records(load(war.path).log), record]
    assert load_good_records(forged(war.path, records)).damage.record == len(records)


@pytest.mark.parametrize(
    "change",
    [
        lambda header: header["scenario"]["galaxy"].update(lanes=[[0, 9]]),
        lambda header: header["scenario"]["sides"][0].update(name="Red\x07"),
        lambda header: header["scenario"]["sides"][0]["units"][0].update(power=0),
        lambda header: header["ruleset"].update(doctrines={}),
        lambda header: header.update(players=["human"]),
        lambda header: header.update(format=0),
    ],
)
def test_an_impossible_header_is_refused(war, change):
    records = plain_records(load(war.path).log)
    change(records[0])
    with pytest.raises(DamagedSave, match="Record 1 "):
        load(forged(war.path, records))


def test_a_question_cannot_be_asked_twice(war):
    records = plain_records(load(war.path).log)
    number, asked = event_in(records, "asked")
    records[number - 1]["events"].append(asked)
    assert load_good_records(forged(war.path, records)).damage.record == number


def test_loaded_dice_load_but_do_not_verify(war):
    records = plain_records(load(war.path).log)
    number, revealed = event_in(records, "revealed")
    revealed["showings"][0]["faces"].sort()
    assert load(forged(war.path, records)).damage is None
    assert verify(war.path).problem.record == number


def test_fuzzed_content_is_refused_or_works_everywhere(tmp_path):
    taken = fuzz(plain_records(busy_history())[:60], tmp_path / "x.9tox", range(120))
    assert 0 < taken < 120


def test_fuzzed_bytes_behind_right_checksums_get_a_clear_refusal(war):
    bodies, chance = list(Frames(war.path.read_bytes())), Random(1)
    refused = 0
    for _ in range(300):
        at = chance.randrange(len(bodies))
        body = bytearray(bodies[at])
        for _ in range(chance.randint(1, 3)):
            body[chance.randrange(len(body))] = chance.randrange(256)
        try:
            load(forged(war.path, [*bodies[:at], bytes(body)]))
        except GameError as error:
            refused += error.message.isprintable()
    assert refused > 250
