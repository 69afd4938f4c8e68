"""Reading enemy commanders: which doctrine their past picks suggest, and so what comes next.

It is Bayes' rule over the doctrines. A side either lets its commanders pick, as the levels up to
the captain do, or has no habit but its headstrong commanders'. So each commander's picks also tell
something of the others'.
"""

from collections.abc import Mapping, Sequence
from math import fsum, prod
from typing import Final, NamedTuple

from nineTox.odds.player_tells import Notice, in_battle
from nineTox.rules.knowledge.walkovers import attacker_walks_over, telling
from nineTox.rules.model.agency import Sighting
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.terms import ATTACKER, NEUTRAL, STRATEGIES, Side, Strategy
from nineTox.rules.model.view import View
from nineTox.rules.sections.doctrines import (
    before,
    chose_in,
    doctrine_pick,
    drills,
    free_picks,
    led_by,
    pick_in,
)

NO_LEADER: Final = "no commander"  # the name on the dossier of the battles that nobody leads
UNKNOWN_PLAYER: Final = 0.5  # the chance that a side has habits, if nobody says who plays it
_FAITHFUL: Final = 0.8  # how often a commander who picks keeps to doctrine, and not by chance
_HEADSTRONG: Final = 0.1  # the chance that one picks although the side does not let it
_STILL_HEADSTRONG: Final = 0.9  # the chance that one has not been won over since a report
_UNDRILLED: Final = 0.03  # how likely any other doctrine is with no leader, against a drill
_MOST_EVIDENCE: Final = 16  # of one commander's latest picks


class Dossier(NamedTuple):
    """What a commander's record suggests."""

    name: str
    battles: list[Battle]  # those that it led, and that are `telling`
    doctrines: dict[str, float]  # the chance of each, if it follows one at all
    follows: float  # the chance that it does
    known: bool  # reconnaissance has reported its doctrine (O2)
    headstrong: bool  # and that it is headstrong (C8)
    next_picks: dict[str, Strategy]  # what each doctrine would pick against the viewer now
    notice: Notice | None = None  # the habit of the viewer's that it may answer in this battle

    @property
    def doctrine(self) -> str:
        """Its likeliest doctrine."""
        return max(self.doctrines, key=self.doctrines.__getitem__)

    @property
    def habit(self) -> dict[Strategy, float]:
        """The chance that doctrine binds it to each pick. What is left of 1 is a free choice."""
        bound = dict.fromkeys(STRATEGIES, 0.0)
        faithful = _STILL_HEADSTRONG if self.headstrong else _FAITHFUL
        for key, chance in self.doctrines.items():
            bound[self.next_picks[key]] += chance * self.follows * faithful
        if notice := self.notice:
            bound = {pick: chance * (1 - notice.trust) for pick, chance in bound.items()}
            bound[notice.answer] += notice.trust
        return bound

    @property
    def chances(self) -> dict[Strategy, float]:
        """The chance of each pick, if a free choice is as likely to be one as another."""
        habit = self.habit
        free = (1 - fsum(habit.values())) / len(STRATEGIES)
        return {strategy: bound + free for strategy, bound in habit.items()}

    @property
    def likely_pick(self) -> Strategy | None:
        """Its next pick, if one is likelier than the other two together."""
        return next((each for each, chance in self.chances.items() if chance > 0.5), None)


def dossiers(view: View, side: Side, habits: float = UNKNOWN_PLAYER) -> dict[str, Dossier]:
    """A dossier on each commander that a side has, or that has led it, and on `NO_LEADER`.

    `habits` is the chance, before any pick is seen, that the side lets its commanders pick. At 0,
    only one who is reported headstrong follows a doctrine.
    A junior's dossier begins from what the post's first holder showed (C1).
    """
    leaders = [past.revealed[past.role_of(side)].leader for past in chose_in(view.history, side)]
    living = [each.name for each in view.officers if each.side == side]
    names = dict.fromkeys([*living, *leaders, None])
    records = {name or NO_LEADER: _led_by(view, side, name) for name in names}
    forerunners = view.juniors
    fits = {name: _fits(view, side, name, led, forerunners) for name, led in records.items()}
    odds = {name: fsum(fit.values()) for name, fit in fits.items()}
    alone = {name: 1 - _HEADSTRONG + _HEADSTRONG * each for name, each in odds.items()}
    lets_them = habits * prod(odds.values())
    lets_them /= lets_them + (1 - habits) * prod(alone.values())
    headstrong = {name for name, seen in _sightings(view).items() if seen.headstrong}
    told = {id(battle) for battle in telling(view, side, earlier=True)}
    own_picks, found = free_picks(view.all_battles, view.me), {}
    for name, fit in fits.items():
        unbidden = 1.0 if name in headstrong else _HEADSTRONG * odds[name] / alone[name]
        follows = lets_them + (1 - lets_them) * unbidden
        found[name] = Dossier(
            name,
            [battle for battle in records[name] if id(battle) in told],
            {key: each / odds[name] for key, each in fit.items()},
            follows if habits else float(name in headstrong),
            any(reported_doctrine(view, each) for each in (name, forerunners.get(name, name))),
            name in headstrong,
            {
                key: doctrine_pick(view.ruleset.doctrines[key], side, records[name], own_picks)
                for key in fit
            },
            in_battle(view, side) if name in _students(view) and habits else None,
        )
    return found


def enemy_dossier(view: View, habits: float = UNKNOWN_PLAYER) -> Dossier | None:
    """The dossier on whoever leads the enemy in the battle being fought. Neutrals have none."""
    role = 1 - view.fighting.role_of(view.me)
    side, leader = view.fighting.sides[role], view.leaders[role]
    name = leader.name if leader else NO_LEADER
    return None if side == NEUTRAL else dossiers(view, side, habits)[name]


def reported_doctrine(view: View, name: str) -> str | None:
    """The doctrine of a commander or neutral planet, if it is scouted or reported (O2)."""
    scouted = {view.galaxy.name(planet): doctrine for planet, doctrine in view.scouted.items()}
    return seen.doctrine if (seen := _sightings(view).get(name)) else scouted.get(name)


def _sightings(view: View) -> dict[str, Sighting]:
    """The latest that reconnaissance has found out about each commander (O2)."""
    found = [each for report in view.reports.values() for each in report.sightings]
    return {each.name: each for each in sorted(found, key=lambda each: each.round)}


def kept_to(view: View, side: Side, dossier: Dossier) -> list[bool]:
    """For each of a commander's latest telling picks, whether it was its likeliest doctrine's."""
    led = _led_by(view, side, None if dossier.name == NO_LEADER else dossier.name)
    return [kept[dossier.doctrine] for kept in _evidence(view, side, led, [dossier.doctrine])]


def _led_by(view: View, side: Side, name: str | None) -> list[Battle]:
    """A commander's record goes back to earlier wars, but a side's drill is new in each (C12)."""
    return led_by(view.all_battles if name else view.history, side, name)


def _students(view: View) -> set[str]:
    return {each.name for each in view.officers if each.gift and each.gift.studies}


def _fits(
    view: View, side: Side, name: str, battles: Sequence[Battle], forerunners: Mapping[str, str]
) -> dict[str, float]:
    """For each doctrine, its chance beforehand times how much better than chance it fits."""
    priors = _priors(view, name)
    if first := forerunners.get(name):
        shown = _fits(view, side, first, _led_by(view, side, first), {})
        both = {key: prior * shown[key] for key, prior in priors.items() if key in shown}
        priors = {key: each / fsum(both.values()) for key, each in both.items()} or priors
    evidence, strayed = _evidence(view, side, battles, list(priors)), 1 - _FAITHFUL
    kept = strayed + _FAITHFUL * len(STRATEGIES)
    return {
        key: prior * prod([kept if each[key] else strayed for each in evidence])
        for key, prior in priors.items()
    }


def _priors(view: View, name: str) -> dict[str, float]:
    """The chance of each doctrine that a commander could have, before any of its picks is seen."""
    if reported := reported_doctrine(view, name):
        return {reported: 1.0}
    doctrines = view.ruleset.doctrines
    school = next((each.school for each in view.officers if each.name == name), None)
    if school:
        doctrines = {key: each for key, each in doctrines.items() if each.school == school}
    likely = drills(doctrines) if name == NO_LEADER else doctrines
    weights = {key: 1.0 if key in likely else _UNDRILLED for key in sorted(doctrines)}
    return {key: weight / fsum(weights.values()) for key, weight in weights.items()}


def _evidence(
    view: View, side: Side, battles: Sequence[Battle], keys: Sequence[str]
) -> list[dict[str, bool]]:
    """For each pick, the doctrines that it agrees with.

    One in a walkover, against a known pick, or by a commander who is now answering the enemy's
    habits, tells nothing.
    """
    found, students = [], _students(view)
    for index in range(max(0, len(battles) - _MOST_EVIDENCE), len(battles)):
        battle = battles[index]
        opponent = battle.sides[1 - battle.role_of(side)]
        known = battle.forced or battle.sighted
        known = known or (opponent == NEUTRAL and battle.place in view.scouted)
        if battle.round and battle.revealed[battle.role_of(side)].leader in students:
            continue
        if not (known or attacker_walks_over(view.board.rules_of(battle.sides[ATTACKER]), battle)):
            theirs = free_picks(before(view.all_battles, battle), opponent)
            picked, doctrines = pick_in(battle, side), view.ruleset.doctrines
            found.append(
                {
                    key: doctrine_pick(doctrines[key], side, battles[:index], theirs) == picked
                    for key in keys
                }
            )
    return found
