"""Small wars at a real table, and saves made by hand, for the tests of chronicle, play and cli."""

from functools import cache

import msgpack
import msgspec

from nineTox.chronicle.framing import framed
from nineTox.chronicle.log_writer import LogWriter
from nineTox.paths import saves_folder
from nineTox.play import library
from nineTox.play.ai_worker import AiCache
from nineTox.play.host import Host
from nineTox.play.series import fixtures, play_war
from nineTox.rules.model.orders import Attack, Seal
from tests.kit import CLASSIC, commander, fleet, guard, marine, scenario_of

HOT_SEAT = ("human", "human")
# Red's fleet is units 1 to 3, above Alba. Blue's guards are on Brae, which is planet 1.
SIEGE = {"Alba orbit": fleet(39), "Brae": [guard(13), guard(13), guard(13), guard(8)]}
INVADE = Attack((1, 2, 3), 1)


def host_of(*lanes, players=HOT_SEAT, seed=1, ruleset=CLASSIC, **setup):
    return Host.start(scenario_of(*lanes, **{"units": SIEGE} | setup), ruleset, players, seed)


def invade(host, attacking="opportunistic", defending="opportunistic"):
    host.give(INVADE)
    host.give(Seal(attacking))
    host.give(Seal(defending))


def finish_battle(host):
    while host.view(host.decider).question:
        host.give(host.fallback())


def play_on(host, orders=None):
    """Let the AI sides give so many orders, or finish the war, in this process."""
    ai_cache, given = AiCache(), 0
    while not host.ending and given != orders:
        host.give(ai_cache.answer(host.ai_request()))
        given += 1
    return host


def busy_scenario(rounds=5):
    """Three sides and a neutral, so close that every kind of event soon happens."""
    return scenario_of(
        "Alba-Brae-Cull-Dun-Esk-Fyne-Alba Brae-Gala-Esk",
        holders="001122n",
        units={
            **{f"{name} orbit": fleet(30) for name in ("Alba", "Cull", "Esk")},
            **{name: [guard(8), guard(5), marine(3)] for name in ("Brae", "Dun", "Fyne")},
            "Brae-Cull": [marine(8), marine(5)],
            "Dun-Esk": [marine(5)],
            "Gala": [guard(5), guard(3)],
        },
        commanders={
            side: [commander(f"Voss {side}"), commander(f"Hale {side}", 4, headstrong=True)]
            for side in range(3)
        },
        rounds=rounds,
        operations=True,
    )


@cache
def busy_history(seed=2):
    """A finished war of random orders. It is shared, so it must not be changed."""
    (fixture,) = fixtures(busy_scenario(), CLASSIC, ["random"] * 3, 1, seed)
    return play_war(fixture, observer=lambda log: log).observed


def saved(log, title="War"):
    writer = LogWriter.create(saves_folder(), title, log.records())
    writer.close()
    return writer.path


def plain_records(log):
    """As the lists and dicts that a stranger's program would write."""
    return msgpack.unpackb(msgpack.packb(msgspec.to_builtins(log.records())))


def forged(path, records):
    """A save whose checksums are right, whatever it holds. A record may be given as its bytes."""
    bodies = [each if isinstance(each, bytes) else msgpack.packb(each) for each in records]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(framed(bodies)[0])
    return path


def flip(path, at, bit=0):
    data = bytearray(path.read_bytes())
    data[at] ^= 1 << bit
    path.write_bytes(data)


def record_ends(data):
    unpacker = msgpack.Unpacker()
    unpacker.feed(data)
    return [unpacker.tell() for _ in unpacker]


def saved_wars():
    return [library.saved_war(path) for path in library.saved_paths()]
