"""Good answers to a battle's questions: what the screens fill in, and an AI can start from."""

from collections.abc import Container
from itertools import product

from msgspec.structs import replace

from nineTox.rules.model.army import Unit, power_of
from nineTox.rules.model.orders import (
    Adopt,
    Answer,
    GivePoints,
    PlaceSteps,
    Seal,
    Soak,
    Strike,
    TakeLosses,
)
from nineTox.rules.model.questions import (
    AskLosses,
    AskManoeuvre,
    AskPoints,
    AskSoak,
    AskSteps,
    AskStrategy,
    AskStrike,
    Question,
)
from nineTox.rules.model.ruleset import Effect, Manoeuvre
from nineTox.rules.model.terms import ATTACKER, DEFENDER, INVESTABLE, STRATEGIES, PlanetId, UnitId
from nineTox.rules.model.view import View
from nineTox.rules.sections.battle_math import engaged_power
from nineTox.rules.sections.battle_result import good_soak, losses_with
from nineTox.rules.sections.command_actions import likely_chance
from nineTox.rules.sections.doctrines import COUNTER_TO
from nineTox.rules.sections.losses import spread_losses
from nineTox.rules.sections.population import steps_to_wreck
from nineTox.rules.sections.routes import raid_targets
from nineTox.rules.sections.strike_groups import strike_reach

# A die averages 4/9 of a hit, so worths are counted in ninths of one.
_DIE_WORTH, _SOAK_WORTH = 4, 9


def only_answer(view: View, question: Question) -> Answer | None:
    """The answer to a question that leaves no real choice, which a person should not be asked."""
    match question:
        case AskStrategy():
            no_choice = len(question.strategies) == 1 and not question.has_options
        case AskLosses():
            no_choice = _loss_is_plain(view, question)
        case AskPoints():
            dice = _free_points(view, _weakest_first(view), question.points)
            all_free = sum(dice.values()) == question.points
            return GivePoints(tuple(dice.items())) if all_free and not is_fussy(view) else None
        case AskSteps():
            # Strike groups may rather spare a planet that their side is about to take.
            may_spare = question.cause == "strike" and _under_own_fleets(view, question)
            no_choice = len(question.planets) == 1 and not (may_spare or is_fussy(view))
        case AskStrike():
            # With average dice, a strike that looks poor can be worked out to the last hit.
            wants_say = is_fussy(view) or view.ruleset.battle.average_dice
            no_choice = not (wants_say or _good_strike(view, question).targets)
        case AskSoak():
            no_choice = _soak_is_plain(view, question)
        case _:
            no_choice = False
    return good_answer(view, question) if no_choice else None


def is_fussy(view: View) -> bool:
    """Whether the side has asked to decide even the small things, always or in this battle."""
    secrets = view.battle_secrets
    return view.army.standing.call_when_forced or bool(secrets and secrets.own_losses)


def _loss_is_plain(view: View, question: AskLosses) -> bool:
    """Whether all can live through a loss, or all are alike, or only plain militia need die."""
    units = _units(view, question.units)
    losses = spread_losses(view.ruleset, view.army, units, question.loss)
    dead = [unit for unit in units if losses.get(unit.id) == unit.power]
    least = min(len(unit.kit) for unit in units)
    led = {commander.unit for commander in view.army.commanders}
    is_plain = len({(unit.kit, unit.name) for unit in units}) == 1 or all(
        unit.rank == 0 and len(unit.kit) == least and not (unit.name or unit.id in led)
        for unit in dead
    )
    return len(units) == 1 or (is_plain and not is_fussy(view))


def _soak_is_plain(view: View, question: AskSoak) -> bool:
    """Whether the suggested soak both loses the least and deals the most."""
    battle = view.fighting
    role = battle.role_of(question.side)
    results = []
    for hits in range(question.most + 1):
        soak = (battle.soak[ATTACKER], hits)
        if role == ATTACKER:
            soak = (hits, good_soak(view.ruleset, replace(battle, soak=(hits, None)), DEFENDER))
        losses = losses_with(view.ruleset, battle, soak)
        results.append((losses[role], losses[1 - role]))
    best = min(lost for lost, _ in results), max(dealt for _, dealt in results)
    return results[good_soak(view.ruleset, battle, role)] == best


def good_answer(view: View, question: Question) -> Answer:
    """A lawful and sensible answer to any question.

    For a strategy it is only a fallback, since picking one well needs the odds.
    """
    match question:
        case AskStrategy():
            preferred = COUNTER_TO[view.spied] if view.spied else question.counsel
            return Seal(preferred if preferred in question.strategies else question.strategies[0])
        case AskPoints():
            return GivePoints(tuple(_good_points(view, question.points).items()))
        case AskManoeuvre():
            return _good_manoeuvre(view, question)
        case AskSoak():
            return Soak(good_soak(view.ruleset, view.fighting, view.fighting.role_of(view.me)))
        case AskStrike():
            return _good_strike(view, question)
        case AskLosses():
            units, loss = _units(view, question.units), question.loss
            return TakeLosses(tuple(spread_losses(view.ruleset, view.army, units, loss).items()))
        case AskSteps():
            return good_steps(view, question)


def _units(view: View, ids: tuple[UnitId, ...]) -> list[Unit]:
    return [view.army.units[unit] for unit in ids]


def _weakest_first(view: View) -> list[Unit]:
    units = _units(view, view.battle_secrets.units if view.battle_secrets else ())
    return sorted(units, key=lambda unit: unit.power)


def _free_points(view: View, units: list[Unit], points: int) -> dict[UnitId, int]:
    """Give each unit in turn as many Direct Strategy points as cost nothing, while they last."""
    given: dict[UnitId, int] = {}
    for unit in units:
        if left := points - sum(given.values()):
            given[unit.id] = min(view.ruleset.command.free_points, left)
    return given


def _good_points(view: View, points: int) -> dict[UnitId, int]:
    """Give Direct Strategy points to the weakest units, so that the rest can pay for free soak."""
    rules, units = view.ruleset.command, _weakest_first(view)
    plans = []
    for favoured in range(1, min(len(units), points) + 1):
        given = _free_points(view, units[:favoured], points)
        free = sum(given.values())
        soak = min(points - free, power_of(units[favoured:])) // rules.excess_per_soak
        given[units[0].id] += soak * rules.excess_per_soak
        plans.append((free * _DIE_WORTH + soak * _SOAK_WORTH, given))
    return max(plans, key=lambda plan: plan[0])[1] if plans else {}


def _good_manoeuvre(view: View, question: AskManoeuvre) -> Adopt:
    """Adopt the manoeuvre with the best expected value, if it beats none and any briefed one."""
    ruleset, secrets = view.ruleset, view.battle_secrets
    if secrets is None:
        units = _units(view, question.units)
        mine = theirs = power_of(units)
        usable = ("ground", "space") if any(unit.marine for unit in units) else ("ground",)
    else:
        role = view.fighting.role_of(view.me)
        mine, theirs = view.fighting.powers[role], view.fighting.powers[1 - role]
        usable = (view.fighting.arena,)

    def expected(key: str, briefed: bool = secrets is None) -> int:
        manoeuvre = ruleset.manoeuvres[key]
        hunch = secrets.hunch if secrets and briefed else question.hunch_of(key)
        chance = likely_chance(ruleset, briefed, secrets.distance if secrets else 0, hunch)
        return _mean_worth(manoeuvre, chance, mine, theirs) if manoeuvre.arena in usable else 0

    best = max(question.manoeuvres, key=expected)
    to_beat = expected(secrets.manoeuvre, briefed=True) if secrets and secrets.manoeuvre else 0
    return Adopt(best if expected(best) > max(0, to_beat) else None)


def _mean_worth(manoeuvre: Manoeuvre, chance: int, mine: int, theirs: int) -> int:
    """What a manoeuvre gains between these powers, in ten-thousandths of a ninth of a hit."""

    def worth(effect: Effect) -> int:
        dice = effect.percent * mine - effect.enemy_percent * theirs
        dice += 100 * (effect.dice - effect.enemy_dice)
        gain = dice * _DIE_WORTH + 100 * (effect.soak * _SOAK_WORTH - effect.harm * _DIE_WORTH)
        # A side can lean towards a pick of its own, but can only hope for one of the enemy's.
        return gain // (2 if effect.strategy else 1) // (len(STRATEGIES) if effect.against else 1)

    return chance * worth(manoeuvre.best) + (100 - chance) * worth(manoeuvre.worst)


def likely_manoeuvre_dice(view: View, found: float, strategy: int) -> float:
    """About how many dice the best of so many manoeuvres would be worth in this battle (C6)."""
    ruleset, battle, secrets = view.ruleset, view.fighting, view.battle_secrets
    role, insight = battle.role_of(view.me), ruleset.command.hunch_percent * strategy
    rules = [view.board.rules_of(side) for side in battle.sides]
    powers = [engaged_power(rules[each], battle.powers[each]) for each in (role, 1 - role)]
    chances = [
        likely_chance(ruleset, False, secrets.distance if secrets else 0, hunch)
        for hunch in (-insight, 0, insight)
    ]
    usable = [each for each in ruleset.manoeuvres.values() if each.arena == battle.arena]
    worths = sorted(max(0, _mean_worth(*pair, *powers)) for pair in product(usable, chances))
    best = worths[int(len(worths) * found / (found + 1))] if worths and found > 0 else 0
    return best * min(1.0, found) / (10_000 * _DIE_WORTH)


def _good_strike(view: View, question: AskStrike) -> Strike:
    """Send spare hits at the weakest distant marines that they can destroy.

    Return fire costs nearly half of what is hit, so only what is worth that is picked off. It
    also adds to the armada's leftovers, which become soak if they are the greater (B6).
    """
    battle = view.fighting
    role = battle.role_of(view.me)
    reach = strike_reach(view.board, battle, role, question.lanes, ())
    pickets = sorted(
        (power, place)
        for place, power in question.targets
        if place in reach and place not in question.lanes
    )
    own, theirs = battle.revealed[role], battle.revealed[1 - role]
    spare = question.hits - battle.at_stake[1 - role] - theirs.total_free_soak
    # The lead in leftovers loses the hits that are sent, and at worst as many again in return fire.
    margin = spare - (theirs.hits - battle.at_stake[role] - own.total_free_soak)
    every_hit_counts = bool(battle.limits)  # towards who falls back (W3)
    if spare < 0 and not (every_hit_counts or raid_targets(view.board, view.bars, view.me, reach)):
        # The armada will outlive this anyway, and killing a picket opens a planet to steps (K4).
        spare, margin, pickets = question.hits // 4, question.hits, pickets[:1]
    targets = []
    for power, place in pickets:
        if power <= spare and 2 * power <= margin:
            targets.append((place, power))
            spare, margin = spare - power, margin - 2 * power
    return Strike(targets=tuple(targets))


def sparing_steps(view: View, question: AskSteps) -> PlaceSteps:
    """Good steps that spare the planets under the viewer's fleets, unless a raid has no others."""
    spared = _under_own_fleets(view, question)
    only_those = question.cause == "raid" and len(spared) == len(question.planets)
    return good_steps(view, question, () if only_those else spared)


def _under_own_fleets(view: View, question: AskSteps) -> list[PlanetId]:
    return [planet for planet in question.planets if view.units_at(view.galaxy.orbit(planet))]


def good_steps(view: View, question: AskSteps, spared: Container[PlanetId] = ()) -> PlaceSteps:
    """Place steps to wreck works, and then where they drain soonest, factories first.

    Only drains cost the enemy output. But where a tap costs more score than a drain, the fresh
    are tapped first. The `spared` planets get none.
    """

    def priority(planet_id: int) -> tuple[int, int]:
        planet = view.planets[planet_id]
        return planet.fresh, -sum(planet.jobs.get(job, 0) for job in INVESTABLE)

    planets = sorted([each for each in question.planets if each not in spared], key=priority)
    rooms = [(planet_id, view.planets[planet_id].steps_left) for planet_id in planets]
    if view.ruleset.score.fresh > view.ruleset.score.population:
        rooms = [(planet_id, view.planets[planet_id].fresh) for planet_id in reversed(planets)]
        rooms += [(planet_id, view.planets[planet_id].population) for planet_id in planets]
    left, steps = question.steps, dict[PlanetId, int]()
    for planet_id in planets:
        if 0 < (needed := steps_to_wreck(view.planets[planet_id])) <= left:
            steps[planet_id], left = needed, left - needed
    for planet_id, room in rooms:
        if count := min(left, room, view.planets[planet_id].steps_left - steps.get(planet_id, 0)):
            steps[planet_id] = steps.get(planet_id, 0) + count
            left -= count
    return PlaceSteps(tuple(steps.items()))
