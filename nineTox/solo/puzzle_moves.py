"""The short form in which a puzzle's solution is written, such as "attack Kell from Brae".

A move is a verb, what it is done to, and any of the clauses "to", "at", "from", "with" and "past".
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Final, NamedTuple, TypeVar, get_args

from nineTox.rules.knowledge import order_building as building
from nineTox.rules.model import orders
from nineTox.rules.model.agency import AtCommander, AtPlace
from nineTox.rules.model.army import Unit, ids_of, power_of
from nineTox.rules.model.battle import Passage
from nineTox.rules.model.galaxy import places_at
from nineTox.rules.model.orders import Order
from nineTox.rules.model.questions import Ask, AskSoak, AskSteps, AskStrategy, AskStrike
from nineTox.rules.model.terms import (
    RESOURCES,
    STRATEGIES,
    Operation,
    Place,
    PlanetId,
    Refusal,
    name_key,
)
from nineTox.rules.model.view import Officer, View
from nineTox.scenarios.problems import Vocabulary, quoted

T = TypeVar("T")

_CLAUSE: Final = re.compile(r" (to|at|from|with|past) ", re.IGNORECASE)
_AMOUNT: Final = re.compile(r"\bwith [0-9]+\b", re.IGNORECASE)
_AND: Final = re.compile(" and ", re.IGNORECASE)


class _Words:
    """The words after a verb, and what they name in a view. A wrong name raises `Refusal`."""

    def __init__(self, view: View, text: str) -> None:
        self.view, self._text = view, text
        first, *rest = _CLAUSE.split(f" {text} ")
        pairs = zip(["", *rest[::2]], [first, *rest[1::2]], strict=True)
        self._clauses = {word.lower(): value.strip() for word, value in pairs if value.strip()}

    def __contains__(self, clause: str) -> bool:
        return clause in self._clauses

    @property
    def parts(self) -> list["_Words"]:
        """Each of several targets, which are joined by "and"."""
        return [_Words(self.view, each) for each in _AND.split(self._text)]

    def named(self, noun: str, known: Mapping[str, T], clause: str = "") -> T:
        names, typed = Vocabulary(known), self._clauses.get(clause, "")
        if not typed:
            raise Refusal(f"Name the {noun}" + f' after "{clause}"' * bool(clause) + ".")
        if (name := names.exact(typed.replace("–", "-"))) is None:
            advice = names.advice(typed, "Check its spelling.")
            raise Refusal(f"There is no {noun} called {quoted(typed)}. {advice}")
        return known[name]

    def word(self, noun: str, known: Sequence[T], clause: str = "") -> T:
        return self.named(noun, {str(each): each for each in known}, clause)

    def number(self, usual: int, clause: str = "with") -> int:
        typed = self._clauses.get(clause, str(usual))
        if not re.fullmatch("[0-9]{1,5}", typed):
            raise Refusal(f"{quoted(typed)} is not a number.")
        return int(typed)

    def planet(self, clause: str = "") -> PlanetId:
        galaxy = self.view.galaxy
        return self.named("planet", {galaxy.name(each): each for each in galaxy.surfaces}, clause)

    def place(self, clause: str = "") -> Place:
        """A surface, "Kell"; an orbit, "Kell orbit"; or a lane, "Kell-Brae"."""
        galaxy = self.view.galaxy
        known: dict[str, Place] = {galaxy.name(it): it for it in (*galaxy.surfaces, *galaxy.orbits)}
        for lane in galaxy.lane_places:
            one, other = map(galaxy.name, galaxy.ends(lane))
            known |= {f"{one}-{other}": lane, f"{other}-{one}": lane}
        return self.named("place", known, clause)

    def commander(self) -> Officer:
        return self.named("commander", {each.name: each for each in self.view.officers})

    def units(self, clause: str, wanted: Callable[[Unit], object] = bool) -> list[Unit]:
        """The `wanted` units in a place, or on and above a planet, with any power that is given."""
        view, place = self.view, self.place(clause)
        places = places_at(view.galaxy, place) if place in view.galaxy.surfaces else (place,)
        return self._part([it for each in places for it in view.units_at(each) if wanted(it)])

    def marines(self, otherwise: Sequence[Unit] | None = None) -> list[Unit]:
        """Those "from" a place. With none named, `otherwise`, or else the strongest force."""
        if "from" in self:
            return self.units("from", lambda unit: unit.marine and not unit.committed)
        return self._part(otherwise or next(iter(building.forces(self.view)), []))

    def _part(self, units: Sequence[Unit]) -> list[Unit]:
        """The units "with" so much power, or the one with a commander. By default, all."""
        if not self._clauses.get("with", "0")[0].isdigit():
            own = self.view.army.commanders
            rides = {each.name: it for each in own for it in units if it.id == each.unit}
            return [self.named("commander there", rides, "with")]
        if not units or (power := self.number(power_of(units))) > power_of(units) or not power:
            raise Refusal(f"The units that could do that have {power_of(units)} power.")
        return building.detachment(self.view, units, power)


def _attack(words: _Words) -> Sequence[Order]:
    target = building.target_at(words.view, words.place())
    units = words.marines(building.able_to_attack(words.view, target))
    return building.attack_orders(words.view, units, target)


def _move(words: _Words) -> Sequence[Order]:
    return building.moves(words.view, words.marines(), words.place("to"))


def _ferry(words: _Words) -> Sequence[Order]:
    guards = words.units("from", lambda unit: not unit.marine)
    return [orders.Ferry(ids_of(guards), words.planet("to"))]


def _blockade(words: _Words) -> Sequence[Order]:
    view, planet = words.view, words.planet()
    units = words.marines(view.units_at(orbit := view.galaxy.orbit(planet)))
    return [*building.moves(view, units, orbit), orders.Blockade(planet)]


def _raid(words: _Words) -> Sequence[Order]:
    units, lanes = words.marines(), [Passage(words.place("past"))] if "past" in words else []
    return [*building.assembly(words.view, units), orders.Raid(ids_of(units), tuple(lanes))]


def _equip(words: _Words) -> Sequence[Order]:
    resource = words.word("resource", RESOURCES)
    units = words.units("at", lambda unit: resource not in unit.kit)
    return [building.investment(words.view, units, resource)]


def _unequip(words: _Words) -> Sequence[Order]:
    resource = words.word("resource", RESOURCES)
    return [orders.Divest(ids_of(words.units("at", lambda it: resource in it.kit)), resource)]


def _retool(words: _Words) -> Sequence[Order]:
    old, new = words.word("job", RESOURCES), words.word("job", RESOURCES, "to")
    return [orders.Retool(words.planet("at"), old, new)]


def _build(words: _Words) -> Sequence[Order]:
    return [orders.Build(words.planet("at"), words.word("work", [*words.view.ruleset.works]))]


def _transfer(words: _Words) -> Sequence[Order]:
    unit = max(words.units("to"), key=lambda unit: unit.power)
    return [orders.Transfer(words.commander().commander, unit.id)]


def _upgrade(words: _Words) -> Sequence[Order]:
    known = {perk.name: key for key, perk in words.view.ruleset.perks.items()}
    return [orders.Upgrade(words.named("upgrade", known))]


def _operate(operation: Operation, words: _Words) -> Sequence[Order]:
    target: AtCommander | AtPlace
    if operation in ("assassination", "take_charge"):
        target = AtCommander(words.commander().side, words.commander().commander)
    else:
        target = AtPlace(words.place())
    return [orders.Operate(operation, target, words.number(1))]


def _strike(words: _Words) -> Sequence[Order]:
    sent = [(each.place(), each) for each in words.parts if "" in each]
    targets = [(place, each.number(words.view.power_at(place))) for place, each in sent]
    run = [each.place("past") for each in words.parts if "past" in each]
    return [orders.Strike(tuple(run), tuple(targets))]


def _damage(words: _Words) -> Sequence[Order]:
    question = words.view.question
    most = question.steps if isinstance(question, AskSteps) else 0
    return [orders.PlaceSteps(tuple((each.planet(), each.number(most)) for each in words.parts))]


class _Verb(NamedTuple):
    orders: Callable[[_Words], Sequence[Order]]
    answers: type[Ask] | None = None  # None for an order of the side's turn
    counts: str = "power"  # what the number after "with" is of, if that needs saying


_VERBS: Final = {
    "attack": _Verb(_attack),
    "move": _Verb(_move),
    "ferry": _Verb(_ferry),
    "blockade": _Verb(_blockade),
    "lift": _Verb(lambda it: [orders.Blockade(it.planet(), lift=True)]),
    "raid": _Verb(_raid),
    "levy": _Verb(lambda it: [orders.Levy(it.planet(), it.number(1))], counts="militia"),
    "equip": _Verb(_equip),
    "unequip": _Verb(_unequip),
    "disband": _Verb(lambda it: [orders.Disband(ids_of(it.units("at")))]),
    "retool": _Verb(_retool),
    "build": _Verb(_build),
    "transfer": _Verb(_transfer),
    "upgrade": _Verb(_upgrade),
    **{
        each.replace("_", " "): _Verb(partial(_operate, each), counts="resolve")
        for each in get_args(Operation)
        if each != "rally"
    },
    "end": _Verb(lambda _: [orders.EndTurn()]),
    "pick": _Verb(lambda it: [orders.Seal(it.word("strategy", STRATEGIES))], AskStrategy),
    "direct": _Verb(lambda it: [orders.Direct(it.commander().commander)], AskStrategy),
    "rally": _Verb(lambda it: [orders.Rally(it.number(1))], AskStrategy, "resolve"),
    "soak": _Verb(lambda it: [orders.Soak(it.number(0, ""))], AskSoak),
    "strike": _Verb(_strike, AskStrike),
    "damage": _Verb(_damage, AskSteps, ""),
}


def _split(move: str) -> tuple[_Verb, str]:
    """A move's verb, which may be two words, and the rest."""
    words = move.split()
    for length in (2, 1):
        if verb := _VERBS.get(name_key(" ".join(words[:length]))):
            return verb, " ".join(words[length:])
    first = next(iter(words), "")
    advice = Vocabulary(_VERBS).advice(first, f"Choose from: {', '.join(_VERBS)}.")
    raise Refusal(f"No move begins with {quoted(first)}. {advice}")


def is_due(view: View, move: str) -> bool:
    """Whether a move is of the kind that the viewer must give now: an order, or this answer."""
    answers = _split(move)[0].answers
    return isinstance(view.question, answers) if answers else view.question is None


def orders_for(view: View, move: str) -> Sequence[Order]:
    """The orders that a move stands for. Raises `Refusal` if it names what is not there."""
    verb, rest = _split(move)
    return verb.orders(_Words(view, rest))


def in_words(move: str) -> str:
    """A move as it is told to a player, who has not learnt the short form."""
    verb, rest = _split(move)
    name = next(key for key, each in _VERBS.items() if each is verb)
    if name == "end":
        return "end the turn"
    if verb.counts == "resolve" and not verb.answers:
        name = f"send agents for {name}:"
    return " ".join([name, _AMOUNT.sub(rf"\g<0> {verb.counts}".strip(), rest)]).strip()
