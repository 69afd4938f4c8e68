"""Whatever changes a war, or what a save can hold, must raise `REVISION`."""

from hashlib import blake2b
from random import Random

import msgspec
import pytest
from msgspec import inspect as types
from msgspec.structs import replace

from nineTox.chronicle.errors import DamagedSave
from nineTox.chronicle.loading import load
from nineTox.chronicle.records import Header, LogRecord
from nineTox.chronicle.verification import verify
from nineTox.errors import GameError
from nineTox.play import library
from nineTox.play.host import Host
from nineTox.play.replay import Replay
from nineTox.rules.engine import decide
from nineTox.rules.knowledge.staff import lawful_targets
from nineTox.rules.model.agency import AtPlace
from nineTox.rules.model.orders import Attack, Operate
from nineTox.rules.model.terms import Refusal
from nineTox.rules.revision import REVISION
from nineTox.rules.sections.dice import SeededDice
from nineTox.rules.sections.views import view
from tests.kit import CLASSIC, War, fleet, guard
from tests.play.wars import busy_history, forged, plain_records
from tests.rules.chaos import opening, wild_order

# The fingerprint of today's revision. If the rules changed, raise `REVISION` and put both here.
FINGERPRINT = (10, "945650f4f81a9974")


def words_in(kind):
    """Every tag, field and fixed word that a value of this type could hold."""
    match kind:
        case types.StructType():
            fields = {field.encode_name: words_in(field.type) for field in kind.fields}
            return [kind.tag, fields]
        case types.LiteralType():
            return sorted(kind.values)
        case types.UnionType(types=parts) | types.TupleType(item_types=parts):
            return [words_in(part) for part in parts]
        case types.VarTupleType():
            return words_in(kind.item_type)
        case types.DictType():
            return [words_in(kind.key_type), words_in(kind.value_type)]
    return None


def fingerprint():
    """Of every record's shape, and of all the events in some wars of wild orders."""
    shapes = words_in(types.type_info(Header | LogRecord))
    digest = blake2b(msgspec.json.encode(shapes, order="sorted"), digest_size=8)
    for seed in range(4):
        chance, state = Random(seed), opening(seed)
        for _ in range(2_500):
            if state.ending:
                break
            order = wild_order(chance, view(state, state.decider))
            try:
                events, state = decide(state, order, SeededDice(seed))
            except Refusal:
                continue
            digest.update(msgspec.json.encode(events, order="sorted"))
    return digest.hexdigest()


def test_the_rules_and_the_records_are_those_of_their_revision():
    assert (REVISION, fingerprint()) == FINGERPRINT


@pytest.mark.parametrize("later", ["format", "revision"])
def test_a_save_from_a_later_game_says_so_and_is_never_called_damaged(later, tmp_path):
    header, *records = plain_records(busy_history())
    header[later] += 1
    path = forged(tmp_path / "new.9tox", [header, *records[:20], {"type": "novelty"}])
    data = path.read_bytes()
    for way in (load, verify, Replay, Host.resume, Host.recover):
        with pytest.raises(GameError, match="from a later nineTox") as caught:
            way(path)
        assert not isinstance(caught.value, DamagedSave)
    assert library.saved_war(path).result == "Newer save" and path.read_bytes() == data


def test_an_operation_that_a_wars_ruleset_lacks_is_switched_off():
    kept = {"sabotage": CLASSIC.operations["sabotage"]}
    units = {"Alba orbit": fleet(13), "Brae": [guard(8)]}
    war = War(ruleset=replace(CLASSIC, operations=kept), units=units, operations=True)
    assert lawful_targets(war.view(), "sabotage") and not lawful_targets(war.view(), "espionage")
    war.refuses(Operate("espionage", AtPlace(1)), "no espionage")
    war.give(Attack((1,), 1))
    assert not war.state.question.can_rally
