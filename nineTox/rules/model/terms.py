"""Basic types and constants of the game, size limits, and the base class of every record."""

import re
import unicodedata
from functools import lru_cache
from typing import Annotated, Final, Literal, TypeVar, get_args

from msgspec import Meta, Struct

_ACCENTS: Final = re.compile("[\u0300-\u036f]")
_GAPS: Final = re.compile(r"[\s_]+")
MAX_SIDES: Final = 6
MAX_PLANETS: Final = 500
MAX_LANES: Final = 2_000
MAX_UNITS: Final = 5_000  # of one side
MAX_COMMANDERS: Final = 50  # of one side
MAX_POPULATION: Final = 100  # of one planet
MAX_ROUNDS: Final = 1_000
MAX_POWER: Final = 10_000  # of one side at the start, or of a force on the command line
MAX_DICE: Final = 20_000  # in a pool of that power
MAX_NAME_LENGTH: Final = 40

# Control characters would reach the terminal as commands.
_UNPRINTABLE = r"\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff"
PRINTABLE: Final = rf"\A[^{_UNPRINTABLE}]*\Z"

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH, pattern=PRINTABLE)]
Text = Annotated[str, Meta(max_length=600, pattern=PRINTABLE)]
Count = Annotated[int, Meta(ge=0, le=10_000_000)]
Points = Annotated[int, Meta(ge=0, le=10**12)]  # that a file or a referee can give a side
Score = Annotated[int, Meta(ge=0, le=10**15)]  # which leaves room for all that a war can add
Small = Annotated[int, Meta(ge=0, le=100)]
Amount = Annotated[int, Meta(ge=-1_000_000_000, le=1_000_000_000)]
Percent = Annotated[int, Meta(ge=-100, le=500)]
People = Annotated[int, Meta(ge=0, le=MAX_POPULATION)]
Round = Annotated[int, Meta(ge=0, le=MAX_ROUNDS)]
Faces = tuple[Annotated[int, Meta(ge=0, le=11)], ...]  # 0 and 11 are for typed hits (X3)
Players = Annotated[tuple[Name, ...], Meta(max_length=MAX_SIDES)]

Side = Annotated[int, Meta(ge=-1, lt=MAX_SIDES)]
PlanetId = Annotated[int, Meta(ge=0, lt=MAX_PLANETS)]
Place = Annotated[int, Meta(ge=0, lt=2 * MAX_PLANETS + MAX_LANES)]
UnitId = Count  # each side numbers its own, so a number tells nothing about another's army
CommanderId = Count  # an index into the side's commanders

T = TypeVar("T")
Pair = tuple[T, T]  # attacker first
Role = Annotated[int, Meta(ge=0, le=1)]
ATTACKER: Final = 0
DEFENDER: Final = 1

NEUTRAL: Final = -1  # the neutrals' army comes last, so this indexes it

Resource = Literal[
    "metal", "organics", "crystal", "arms", "machines", "medicine", "electronics", "starships"
]
RESOURCES: Final[tuple[Resource, ...]] = get_args(Resource)
EQUIPMENT: Final[tuple[Resource, ...]] = ("arms", "machines", "medicine", "electronics")
INVESTABLE: Final[tuple[Resource, ...]] = ("starships", *EQUIPMENT)  # in serving order (E4)
INPUTS: Final[dict[Resource, Resource]] = {
    "starships": "metal",
    "arms": "metal",
    "machines": "metal",
    "medicine": "organics",
    "electronics": "crystal",
}
Kit = tuple[Resource, ...]  # always in the order of INVESTABLE
Jobs = dict[Resource, People]
LostJobs = dict[Resource, Count]  # people who come back can be lost again, so it has no such limit

CLASSES: Final = ("militia", "paramilitary", "regular", "advanced", "elite")
Rank = Annotated[int, Meta(ge=0, lt=len(CLASSES))]  # an index into CLASSES

Strategy = Literal["aggressive", "cautious", "opportunistic"]
STRATEGIES: Final[tuple[Strategy, ...]] = get_args(Strategy)
Arena = Literal["ground", "space"]
Posture = Literal["invading", "defending", "space"]
STRATEGY_NAMES: Final[dict[Posture, dict[Strategy, str]]] = {
    "invading": {
        "aggressive": "deep strike",
        "cautious": "bombardment",
        "opportunistic": "general advance",
    },
    "defending": {
        "aggressive": "counterattack",
        "cautious": "fortification",
        "opportunistic": "rapid response",
    },
    "space": {
        "aggressive": "armada",
        "cautious": "interdiction fleet",
        "opportunistic": "strike groups",
    },
}

Operation = Literal[
    "reconnaissance",
    "espionage",
    "assassination",
    "sabotage",
    "demolition",
    "critical_location",
    "rally",
    "take_charge",
]
OPERATIONS: Final[tuple[Operation, ...]] = get_args(Operation)


@lru_cache(maxsize=4096)
def name_key(word: str) -> str:
    """A word's key for comparison, which ignores letter case, accents and spacing."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", word))
    return _GAPS.sub(" ", bare.casefold()).strip()


def name_order(name: str) -> list[str | int]:
    """A name's key for sorting, in which "Map 2" comes before "map 10"."""
    parts = re.split(r"(\d+)", name_key(name))
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


class Record(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """An immutable value. The dicts inside one are never changed either, only copied.

    No record is part of a cycle, so the garbage collector need not track them.
    """


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Tagged(Record, frozen=True, tag=snake_case):
    """A record that is saved with its class name, so that it can be decoded from a union."""


class Refusal(Exception):
    """An order that the rules do not allow. The message is for the player."""


def posture(arena: Arena, role: Role) -> Posture:
    """Whether a side in this arena and role is invading, defending or in space (B1)."""
    if arena == "space":
        return "space"
    return "invading" if role == ATTACKER else "defending"


def kit_of(*resources: Resource) -> Kit:
    """The resources as a `Kit`: once each, in the order of `INVESTABLE`."""
    return tuple([resource for resource in INVESTABLE if resource in resources])


def rank_of(kit: Kit) -> Rank:
    """The class that a kit gives, which is its number of kinds of equipment (U1)."""
    return len(kit) - ("starships" in kit)


def replaced_at(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A copy of `items` with one replaced."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)
