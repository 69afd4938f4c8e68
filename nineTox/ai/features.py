"""The public facts that the evaluation judges each side's position by."""

from math import fsum
from typing import Final, NamedTuple

from nineTox.ai.battle_estimate import die_moments
from nineTox.ai.chokepoints import worth_cut_off
from nineTox.ai.enemy_wounds import wounds_of
from nineTox.ai.marine_groups import main_fleet_place
from nineTox.ai.outlook import power_in_reach
from nineTox.rules.knowledge.race import lead_of, pay_due
from nineTox.rules.knowledge.threats import marine_power, suppliable_power
from nineTox.rules.model.board import Planet
from nineTox.rules.model.terms import Place, Side
from nineTox.rules.model.view import View
from nineTox.rules.sections.bars import is_covered
from nineTox.rules.sections.routes import in_range
from nineTox.rules.sections.sieges import starvation

_HORIZON: Final = 7  # rounds, in which a war is early or late
_MIN_SIZE: Final = 40  # points of score
_LEAST_FLEET: Final = 6  # power
_SAFELY_FRESH: Final = 3  # people, who take more steps than sabotage puts on a planet in a turn
_UNSCALED: Final = 7  # the last features, which are not amounts


class Assets(NamedTuple):
    """The features of one side's position."""

    score: float
    population: float
    fresh: float  # people who can still be levied, or take a step unharmed
    marines: float
    guards: float
    upkeep: float  # the marine power that its workers could keep
    unsettled: float  # the score of planets just taken
    open: float  # the population that a raid could reach
    weak: float  # the score of planets that an enemy's fleet could get to and overrun
    pay: float  # due from the flashpoints that its fleets are above
    besieged: float  # the score of its planets under blockade
    yards: float  # the output of its works, those being built included
    wounds: float  # the marine power that its workers could keep, and that it lacks
    prey: float  # the score of planets that it could take now, if it is to move
    threat: float  # the same, if it is not
    exposed: float  # the score of its own that an enemy could take before it moves
    prospects: float  # its share of the marines in range of each flashpoint, times the pay
    held_pay: float  # the part of `pay` whose fleets the enemies in range could not drive off
    outgunned: float  # its marines in space that an enemy could beat before it moves
    quarry: float  # the same of its enemies' marines, if it is to move
    besieging: float  # the guard power that its blockades will starve
    healing: float  # the marine power that it will win back at its next upkeep
    hurt: float  # that which it will win back later
    initiative: float  # its marines, if it is to move
    raid_toll: float  # the population that an enemy's raid could drain before it moves
    later_toll: float  # the same, if it is to move
    ships: float  # the starships that it makes
    buffered: float  # the population of its planets that have some fresh people left
    weakest: float  # the least power on any of its planets
    paid: float  # its score from flashpoints
    surplus: float  # its score, with the pay due, beyond a winning lead
    command: float  # its share of all marines
    secure: float  # its score for each point of enemy marine power
    officers: float
    capitals: float
    homeless: float  # 1 if it holds no capital
    leading: float  # 1 if its last turn opened with a winning lead
    to_move: float


def assets(view: View, side: Side, reach: dict[Side, dict[Place, int]]) -> Assets:
    """Measure a side's position. `reach` has each side's marine power in range of each place."""
    planets, rules, held = view.planets, view.ruleset.score, view.held_by(side)
    own = [bars for bars in view.bars.values() if bars.side == side]
    worths = {at: rules.planet + rules.population * planets[at].population for at in held}
    capitals = sum([at in view.galaxy.capitals for at in held])
    marines, upkeep = marine_power(view, side), suppliable_power(view, side)
    prey, exposed, prospects = _reach_features(view, side, reach)
    pays, lead, moves = pay_due(view, side), lead_of(view, side), view.turn == side
    enemies = [each for each in reach if view.board.hostile(side, each)]
    pay, beaten = sum(pays.values()), _beaten(view, [side], [reach[each] for each in enemies])
    prey_fleets = _beaten(view, enemies, [reach[side]]) if moves else {}
    wounded = wounds_of(view, side).values()
    bare = [planets[at] for at in held if not is_covered(view.board, view.bars, at)]
    fleets = [marine_power(view, each) for each in enemies]
    toll, outputs = _raid_toll(view, bare, max(fleets, default=0)), view.board.holdings(side).jobs
    return Assets(
        score=view.scores[side],
        population=sum([planets[at].population for at in held]),
        fresh=sum([planets[at].fresh for at in held]),
        marines=marines,
        guards=sum([bars.guard for bars in own]),
        upkeep=upkeep,
        unsettled=sum([worths[at] for at in held if planets[at].taken_in >= view.round - 1 > 0]),
        open=sum([planet.population for planet in bare]),
        weak=0.0 if view.board.rules.range else _worth_at_risk(view, side, worths),
        pay=pay,
        besieged=sum([worths[at] for at in held if planets[at].blockaded]),
        yards=sum([sum(work.output.values()) for at in held if (work := planets[at].any_work)]),
        wounds=max(0, upkeep - marines),
        prey=prey * moves,
        threat=prey * (not moves),
        exposed=exposed * (not moves),
        prospects=prospects,
        held_pay=fsum(
            [due * (1 - beaten.get(view.galaxy.orbit(at), 0.0)) for at, due in pays.items()]
        ),
        outgunned=_greatest([view.bars[at].marine * each for at, each in beaten.items()])
        * (not moves),
        quarry=_greatest([view.bars[at].marine * each for at, each in prey_fleets.items()]),
        besieging=sum(
            [
                starvation(view.board, view.power_at(view.galaxy.orbit(at)), view.power_at(at))
                for at in view.galaxy.surfaces
                if planets[at].blockaded and view.board.keeps_blockade(side, view.galaxy.orbit(at))
            ]
        ),
        healing=fsum([each.power for each in wounded if not each.bloodied]),
        hurt=fsum([each.power for each in wounded if each.bloodied]),
        initiative=marines * moves,
        raid_toll=toll * (not moves),
        later_toll=toll * moves,
        ships=min([sum([jobs.get(job, 0) for jobs in outputs]) for job in ("starships", "metal")]),
        buffered=sum([planets[at].population for at in held if planets[at].fresh >= _SAFELY_FRESH]),
        weakest=min([view.power_at(at) for at in held], default=0),
        paid=view.scoreboard.points.get(side, 0),
        surplus=max(0, pay - lead.short) if lead else 0,
        command=marines / (marines + sum(fleets) + _LEAST_FLEET),
        secure=view.scores[side] / (2 * sum(fleets) + 5 * _LEAST_FLEET),
        officers=sum([each.side == side for each in view.officers]),
        capitals=min(2, capitals),
        homeless=not capitals,
        leading=side in view.scoreboard.leads,
        to_move=moves,
    )


def _raid_toll(view: View, bare: list[Planet], raiders: int) -> float:
    """The people that a raid would drain, going first for the planets with the fewest fresh."""
    steps, toll = raiders * die_moments(view.ruleset)[0] / view.ruleset.raid.hits_per_step, 0.0
    for planet in sorted(bare, key=lambda planet: planet.fresh):
        toll += max(0, min(steps - planet.fresh, planet.population))
        steps -= planet.steps_left
    return toll


def _worth_at_risk(view: View, side: Side, worths: dict[int, int]) -> float:
    """The worth of a side's planets that the strongest enemy fleet could reach and overrun."""
    stacks = [
        (bars.marine, at) for at, bars in view.bars.items() if view.board.hostile(side, bars.side)
    ]
    threat, origin = max(stacks, default=(0, 0))
    if not threat:
        return 0.0
    at_risk = {
        at: worth * max(0.0, min(1.0, 2 - 3 * view.power_at(at) / threat))
        for at, worth in worths.items()
    }
    station = main_fleet_place(view, side)
    shielded = 0.0
    if station is not None and 2 * view.bars[station].marine > threat:
        shielded = worth_cut_off(view.galaxy, origin, at_risk).get(station, 0.0)
    return fsum(at_risk.values()) - shielded


def _reach_features(
    view: View, side: Side, reach: dict[Side, dict[Place, int]]
) -> tuple[float, float, float]:
    """A side's `prey`, `exposed` and `prospects`, from the marine power in range of each place."""
    galaxy, rules, own = view.galaxy, view.ruleset.score, reach[side]
    others = [reach[each] for each in reach if view.board.hostile(side, each)]
    prey: list[float] = []
    exposed: list[float] = []
    for at, planet in enumerate(view.planets):
        if planet.holder == side:
            attack = max([each.get(at, 0) for each in others], default=0)
        else:
            attack = own.get(at, 0) * view.board.hostile(side, planet.holder)
        if attack:
            above = view.bars.get(galaxy.orbit(at))
            defends = above and view.board.hostile(side, above.side) == (planet.holder != side)
            screen = above.power if above and defends else 0
            falls = min(1.0, max(0.0, attack / (2.5 * view.power_at(at) + 2 * screen + 4) - 0.4))
            worth = falls * planet.score(rules, capital=at in galaxy.capitals)
            (exposed if planet.holder == side else prey).append(worth)
    prospects = 0.0
    for at in view.scoreboard.coming or view.scoreboard.flashpoints:
        mine = own.get(orbit := galaxy.orbit(at), 0)
        theirs = max([each.get(orbit, 0) for each in others], default=0)
        prospects += view.scoreboard.worth * mine / (mine + theirs + _LEAST_FLEET)
    return _greatest(prey), _greatest(exposed), prospects


def _beaten(view: View, sides: list[Side], reach: list[dict[Place, int]]) -> dict[Place, float]:
    """For each fleet of these sides, roughly how likely the marines in range are to beat it."""
    return {
        place: min(1.0, max(0.0, attack / bars.marine - 0.6) / 1.4)
        for place, bars in view.bars.items()
        if bars.side in sides and place not in view.galaxy.surfaces
        if (attack := max([each.get(place, 0) for each in reach], default=0))
    }


def _greatest(worths: list[float]) -> float:
    """A sum in which each worth counts for less than the last, since a fleet cannot have all."""
    return fsum([worth / place for place, worth in enumerate(sorted(worths, reverse=True), 1)])


class Features(NamedTuple):
    """A position, as the figures that a `Fit` weighs."""

    phases: tuple[float, float, float]  # how far the war is early, in its middle and late
    teams: dict[Side, list[float]]  # the `Assets` of each that is still in, by its first side


def features(view: View) -> Features:
    sides = [side for side in range(len(view.side_names)) if side not in view.out]
    late = max(0.0, 1 - (view.last_round - view.round) / _HORIZON)
    early = (1 - late) * max(0.0, 1 - (view.round - 1) / _HORIZON)
    # Leads count for more in a small or a ruined galaxy, but capitals count the same in any.
    size = sum([view.scores[side] for side in sides]) / view.teams.count(sides) + _MIN_SIZE
    reach = {side: power_in_reach(view, in_range, [side]) for side in sides}
    teams = {}
    for team in view.teams.groups:
        if members := [assets(view, side, reach) for side in team if side in sides]:
            found = _together(members)
            teams[team[0]] = [
                *[amount / size for amount in found[:-_UNSCALED]],
                *found[-_UNSCALED:],
            ]
    return Features((early, 1 - early - late, late), teams)


def _together(members: list[Assets]) -> Assets:
    """A team's assets: the sums of its sides', but for those that describe the whole team."""
    if len(members) == 1:
        return members[0]
    sums = Assets(*map(fsum, zip(*members, strict=True)))
    return sums._replace(
        surplus=sums.surplus / len(members),
        weakest=min(each.weakest for each in members),
        capitals=min(2, sums.capitals),
        homeless=not sums.capitals,
        leading=min(1, sums.leading),
    )
