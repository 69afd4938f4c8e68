"""How the race for victory stands: what each score is made of and gains, and who is near a win."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from nineTox.rules.events.perks import Deed
from nineTox.rules.model.board import Board
from nineTox.rules.model.terms import PlanetId, Side, replaced_at
from nineTox.rules.model.view import View
from nineTox.rules.sections import flashpoints, victory
from nineTox.rules.sections.perks import has_offer_in
from nineTox.rules.sections.population import rebuilding
from nineTox.rules.sections.spoils import income


class Lead(NamedTuple):
    """A side's way to an early victory (V3)."""

    side: Side
    short: int  # of a winning lead, in points; at or below 0, it has one now
    turns: int  # of its own that must still open with that lead
    round: int = 0  # in which the last of them opens, for one of `coming_leads`


class Margin(NamedTuple):
    """A side's lead over its best enemy, and the lead that would win, in percent (V3)."""

    side: Side
    ahead: int
    needed: int


class ScoreParts(NamedTuple):
    """What a side's score is made of (V2)."""

    planets: int
    capitals: int
    people: int
    earned: int  # from flashpoints, works, bounties and the referee


class Gain(NamedTuple):
    """What a side's score gains as one of its turns opens (W1, W6, W7, P2)."""

    flashpoints: dict[PlanetId, int]
    income: dict[Deed, int]
    people: int  # for those who return to work
    board: Board  # as it is then, with the perks that the side is paid by

    @property
    def total(self) -> int:
        return sum(self.flashpoints.values()) + sum(self.income.values()) + self.people


def score_parts(view: View, side: Side) -> ScoreParts:
    rules = view.ruleset.score
    held = [each for each in view.held_by(side) if view.planets[each].taken_in != view.last_round]
    planets, capitals = len(held) * rules.planet, view.galaxy.capitals.intersection(held)
    people = sum(view.planets[each].score(rules, capital=False) for each in held) - planets
    earned = view.scoreboard.points.get(side, 0)
    return ScoreParts(planets, len(capitals) * rules.capital, people, earned)


def next_gain(view: View, side: Side) -> Gain:
    """What a side gains as its next turn opens, if nobody does anything more."""
    if view.ending or side in view.out or (round_ := next_round(view, side)) > view.last_round:
        return Gain({}, {}, 0, view.board)
    return _open_turn(view, view.board, side, round_)


def next_round(view: View, side: Side) -> int:
    """The round in which a side's next turn opens."""
    return view.round + (side <= view.turn)


def offer_rounds(view: View) -> list[int]:
    """The later rounds in which the viewer would be offered upgrades (P3)."""
    side = view.side
    rules = view.ruleset if side is None else next_gain(view, side).board.rules_of(side)
    later = range(view.round + 1, view.last_round + 1)
    return [round_ for round_ in later if has_offer_in(rules, view.variety, round_)]


def lead_of(view: View, side: Side) -> Lead | None:
    """A side's way to an early victory by the present scores, or None if it has none."""
    if (short := _short_of_a_lead(view, side, view.scores)) is None:
        return None
    return Lead(side, short, view.ruleset.victory.turns - view.scoreboard.leads.get(side, 0))


def margin(view: View) -> Margin | None:
    """How far the side with the best score is ahead now, or None if no lead would win."""
    scores, sides = view.team_scores, [each for each in view.teams.sides if each not in view.out]
    side = max(sides, key=scores.__getitem__, default=None)
    if side is None or (lead := lead_of(view, side)) is None:
        return None
    best = max(scores[each] for each in sides if view.board.hostile(side, each))
    if best <= 0:
        return None
    ahead, needed = (100 * (scores[side] + more - best) // best for more in (0, lead.short))
    return Margin(side, min(ahead, needed - 1) if lead.short > 0 else ahead, needed)


def _short_of_a_lead(view: View, side: Side, scores: Sequence[int]) -> int | None:
    rules, sides = view.board.rules_of(side).victory, range(len(view.side_names))
    rivals = [each for each in sides if each not in view.out and view.board.hostile(side, each)]
    needed = victory.winning_score(rules, view.scoreboard, view.teams, scores, side, rivals)
    if needed is None or side in view.out or view.ending:
        return None
    return needed - view.teams.totals(scores)[side]


def coming_leads(view: View) -> list[Lead]:
    """Each way to an early victory if nobody does anything more, the nearest first.

    `short` is at the worst of the turns that must open with the lead, with every side's income
    until then. A side that has no capital, or too few turns left, has no such way.
    """
    leads = {
        side: lead
        for side in range(len(view.side_names))
        if (lead := lead_of(view, side)) and victory.holds_a_capital(view.board, side)
    }
    shorts: dict[Side, list[int]] = {side: [] for side in leads}
    found: list[Lead] = []
    for round_, side, scores in _coming_scores(view):
        counts = victory.leads_count(view.ruleset.victory, view.truce_rounds, round_)
        if counts and (lead := leads.get(side)):
            shorts[side].append(_short_of_a_lead(view, side, scores) or 0)
            if len(shorts[side]) >= lead.turns:
                found.append(leads.pop(side)._replace(short=max(shorts[side]), round=round_))
        if not leads:
            break
    return sorted(found, key=lambda lead: max(0, lead.short))


def nearest_lead(view: View) -> Lead | None:
    return next(iter(coming_leads(view)), None)


class Finish(NamedTuple):
    """Who has the best score after the last round, if nobody does anything more (V2)."""

    side: Side
    score: int  # of its team
    next_best: int


def comes_down_to_score(view: View) -> bool:
    """Whether the end is so near that to be ahead then is easier than to have a winning lead."""
    if view.ending or "score" in view.scoreboard.turned_off:
        return False
    if lead := nearest_lead(view):
        return lead.round == view.last_round and lead.short > 0
    return view.round == view.last_round


def coming_finish(view: View) -> Finish | None:
    """The win on score that a war is about to come down to. A draw is None."""
    if not comes_down_to_score(view):
        return None
    *_, scores = view.scores, *(scores for *_, scores in _coming_scores(view))
    board, totals = view.board, view.teams.totals(scores)
    sides = [
        side
        for side in view.teams.sides
        if side not in view.out and not victory.is_conquered(board, view.scoreboard, side)
    ]
    if view.teams.count(sides) < 2:
        return None
    side = max(sides, key=totals.__getitem__)
    next_best = max(totals[each] for each in sides if board.hostile(side, each))
    return Finish(side, totals[side], next_best) if totals[side] > next_best else None


class LastStand(NamedTuple):
    """A lead that wins the war as its side's next turn opens, and what would stop it (V3)."""

    leader: Side
    spare: int  # points
    planets: list[PlanetId]  # the loss of any one of these
    flashpoints: list[PlanetId]  # or of the pay of any one of these


def last_stand(view: View) -> LastStand | None:
    if (lead := _about_to_win(view)) is None:
        return None
    leader, board, capitals = lead.side, view.board, view.galaxy.capitals
    rivals = [
        side for side in view.teams.sides if board.hostile(side, leader) and side not in view.out
    ]
    taker = view.side if view.side in rivals else max(rivals, key=view.scores.__getitem__)
    restarts = victory.restarts_count(view.ruleset.victory, view.scoreboard, leader)
    held = [planet for side in view.teams.of(leader) for planet in view.held_by(side)]
    seats = [planet for planet in held if planet in capitals]

    def is_stopped_by(changes: dict[Side | None, int]) -> bool:
        scores = tuple(score + changes.get(side, 0) for side, score in enumerate(view.scores))
        still = _about_to_win(replace(view, scores=scores))
        return still is None or still.side != leader

    def is_vital(planet_id: PlanetId) -> bool:
        planet = view.planets[planet_id]
        worth = planet.score(view.ruleset.score, capital=planet_id in capitals)
        worth += outpost_pay(view, planet.holder).get(planet_id, 0)
        return (
            restarts
            or seats == [planet_id]
            or is_stopped_by({planet.holder: -worth, taker: prize(view, planet_id)})
        )

    paying = [
        planet for planet, pay in pay_due(view, leader).items() if is_stopped_by({leader: -pay})
    ]
    return LastStand(leader, -lead.short, sorted(filter(is_vital, held)), paying)


def _about_to_win(view: View) -> Lead | None:
    winning = (each for each in coming_leads(view) if each.short <= 0)
    return next((each for each in winning if each.round == next_round(view, each.side)), None)


def worth_to_holder(view: View, planet_id: PlanetId) -> int:
    """The score that a planet's holder would lose with it (V2)."""
    planet, is_capital = view.planets[planet_id], planet_id in view.galaxy.capitals
    is_too_late = planet.taken_in == view.last_round
    return 0 if is_too_late else planet.score(view.ruleset.score, capital=is_capital)


def prize(view: View, planet: PlanetId) -> int:
    """The score that a planet would bring whoever took it unharmed now (V2)."""
    return 0 if view.round == view.last_round else worth_to_holder(view, planet)


def _coming_scores(view: View) -> Iterator[tuple[int, Side, list[int]]]:
    """Each turn still to open: its round, its side, and the scores then."""
    board, scores = view.board, list(view.scores)
    sides = [side for side in range(len(scores)) if side not in view.out]
    for round_, side in product(range(view.round, view.last_round + 1), sides):
        if (round_, side) > (view.round, view.turn):
            gain = _open_turn(view, board, side, round_)
            scores[side], board = scores[side] + gain.total, gain.board
            yield round_, side, scores


def _open_turn(view: View, board: Board, side: Side, round_: int) -> Gain:
    """What a side gains as a turn opens on a board."""
    planets, workers = list(board.planets), 0
    for at in rebuilding(board, side) if round_ > 1 else ():
        workers += (back := min(board.rules.manpower.rebuilds, planets[at].drained))
        planets[at] = replace(planets[at], drained=planets[at].drained - back)
    for at in board.holdings(side).ids:
        planet = planets[at] = replace(planets[at], levied=0, idle=False)
        if planet.site and round_ > 1 and not planet.blockaded:
            site = replace(planet.site, turns=planet.site.turns - 1)
            done = {"site": site} if site.turns else {"site": None, "work": site.work}
            planets[at] = replace(planet, **done)
    # The prizes of the planets that it has just taken begin to serve it now (P4).
    prizes = [key for at, key in view.variety.prizes.items() if planets[at].holder == side]
    perks = tuple(dict.fromkeys([*board.perks[side], *prizes]))
    board = replace(
        board,
        planets=tuple(planets),
        perks=replaced_at(board.perks, side, perks),
        rulesets=replaced_at(board.rulesets, side, view.base_ruleset.with_perks(perks)),
    )
    paid = income(board, side) if round_ >= flashpoints.first_pay(view.truce_rounds) else {}
    held = _held(view, side, _pay_in(replace(view, board=board), side, round_))
    return Gain(held, paid, workers * view.ruleset.score.population, board)


def _pay_in(view: View, side: Side, round_: int) -> dict[PlanetId, int]:
    """What each flashpoint will pay a side in a round. It is empty until they are named (W1)."""
    scoreboard, rules = view.scoreboard, view.board.rules.flashpoints
    if not flashpoints.first_pay(view.truce_rounds) <= round_ <= view.last_round:
        return {}
    coming = scoreboard.coming if round_ > view.round else ()
    moves = flashpoints.next_move(rules, view.truce_rounds, view.round + bool(coming))
    if rules.planets_each and round_ >= moves:
        return {}
    pay = flashpoint_pay(view, side, coming=bool(coming))
    return dict.fromkeys(coming or scoreboard.flashpoints, pay)


def _held(view: View, side: Side, pay: dict[PlanetId, int]) -> dict[PlanetId, int]:
    held = flashpoints.held_flashpoints(view.board, list(pay), side)
    return {planet: pay[planet] for planet in held if pay[planet]}


def next_pay(view: View, side: Side) -> dict[PlanetId, int]:
    """What a fleet above each flashpoint would gain a side as its next turn opens (W1)."""
    pay = _pay_in(view, side, next_round(view, side))
    return {at: pay[at] for at in pay if not flashpoints.is_outpost(view.board, side, at)}


def outpost_pay(view: View, side: Side) -> dict[PlanetId, int]:
    """What holding each flashpoint's planet would gain a side as its next turn opens (P2)."""
    has_outposts = view.board.rules_of(side).campaign.outposts
    return _pay_in(view, side, next_round(view, side)) if has_outposts else {}


def pay_due(view: View, side: Side) -> dict[PlanetId, int]:
    """The part of `next_pay` that a side's fleets are in place for now."""
    return _held(view, side, next_pay(view, side))


def flashpoint_pay(view: View, side: Side, *, coming: bool = False) -> int:
    """What each of the present flashpoints pays a side, or each of those that are `coming`."""
    worth = view.scoreboard.worth + view.board.rules.flashpoints.growth * coming
    return flashpoints.pay_to(view.board, side, worth)


def paying_rounds(view: View) -> range:
    """The rounds in which the present flashpoints have still to pay the viewer, or anybody."""
    rules, truce = view.board.rules.flashpoints, view.truce_rounds
    moves = flashpoints.next_move(rules, truce, view.round)
    first = view.round if view.side is None else next_round(view, view.side)
    return range(max(first, moves - rules.rounds), min(moves, view.last_round + 1))
