"""A battle's arithmetic (B2 to B8), shared by the game, the odds and the `battle` command."""

from typing import Final

from msgspec.structs import replace

from nineTox.rules.model.battle import Limits, PoolLine
from nineTox.rules.model.ruleset import Effect, Ruleset
from nineTox.rules.model.terms import Arena, Pair, Record, Role, Strategy

DIRECT_STRATEGY: Final = "Direct Strategy"  # as a reveal labels its dice and its soak
TACTICS: Final = "Tactics roll"


class Modifier(Record, frozen=True):
    """Percentage points or flat dice, for any strategies or only for those named."""

    label: str
    percent: int = 0
    dice: int = 0
    share: int | None = None  # the dice that the percentage is of, if not all
    strategy: Strategy | None = None
    against: Strategy | None = None

    def applies(self, mine: Strategy, theirs: Strategy) -> bool:
        return self.strategy in (None, mine) and self.against in (None, theirs)


class Lineup(Record, frozen=True):
    """What a side brings to a battle, before strategies are known."""

    power: int
    modifiers: tuple[Modifier, ...] = ()
    directed: int = 0  # Direct Strategy dice, added before percentages (C5)
    free_soak: int = 0
    limits: Limits = {}  # noqa: RUF012
    most_engaged: tuple[int, str] | None = None  # if perks have changed it, with their names

    def at_stake(self, strategy: Strategy) -> int:
        """The most that it can lose with a pick (W3)."""
        return self.limits.get(strategy, self.power)


class Engagement(Record, frozen=True):
    """A battle about to be rolled."""

    arena: Arena
    lineups: Pair[Lineup]
    forced: Strategy | None = None  # on the defender
    steps_left: int | None = None  # the most harm that the planet can take
    extra_harm: int = 0  # from manoeuvres

    def with_effect(self, role: Role, effect: Effect, strategies: Pair[Strategy]) -> "Engagement":
        """The same battle with one case of a side's manoeuvre, under a pair of strategies (C6)."""
        if not effect.applies(strategies[role], strategies[1 - role]):
            return self
        own, enemy = self.lineups[role], self.lineups[1 - role]
        gain, loss = (
            Modifier("", effect.percent, effect.dice),
            Modifier("", effect.enemy_percent, effect.enemy_dice),
        )
        own = replace(own, modifiers=(*own.modifiers, gain), free_soak=own.free_soak + effect.soak)
        enemy = replace(enemy, modifiers=(*enemy.modifiers, loss))
        lineups = (enemy, own) if role else (own, enemy)
        return replace(self, lineups=lineups, extra_harm=self.extra_harm + effect.harm)


class RolledSide(Record, frozen=True):
    """A side after the roll. `soak` comes out of its `hits`."""

    power: int
    strategy: Strategy
    hits: int
    soak: int = 0
    free_soak: int = 0


def pool_lines(
    ruleset: Ruleset, lineup: Lineup, mine: Strategy, theirs: Strategy
) -> tuple[PoolLine, ...]:
    """The breakdown of a side's pool, in hundredths of a die so that it rounds once (B2, B3)."""
    most, why = lineup.most_engaged or (ruleset.battle.most_engaged, "")
    engaged = min(lineup.power, most or lineup.power)
    base, whole = engaged + lineup.directed, lineup.power + lineup.directed
    is_usual = base == whole and (not why or engaged == engaged_power(ruleset, engaged))
    lines, flat = [PoolLine("power" if is_usual else f"power engaged{why}", 100 * engaged)], []
    if lineup.directed:
        lines.append(PoolLine(DIRECT_STRATEGY, 100 * lineup.directed))
    if matchup := ruleset.battle.matchups[mine][theirs]:
        lines.append(PoolLine(f"{mine} against {theirs}", matchup * base, matchup))
    for each in lineup.modifiers:
        if each.applies(mine, theirs):
            if each.percent:
                share = base if each.share is None else each.share * base // whole
                lines.append(PoolLine(each.label, each.percent * share, each.percent))
            if each.dice:
                flat.append(PoolLine(each.label, 100 * each.dice))
    total = _hundredths(lines)
    if rounding := -total % 100:
        lines.append(PoolLine("rounded up", rounding))
    if flat:
        lines += flat
        total += _hundredths(flat)
    if (short := 100 - total - rounding) > 0:
        lines.append(PoolLine("at least one die", short))
    return tuple(lines)


def engaged_power(ruleset: Ruleset, power: int) -> int:
    """How much of a force's power rolls dice (W4)."""
    return min(power, ruleset.battle.most_engaged or power)


def dice_in(lines: tuple[PoolLine, ...]) -> int:
    """The number of dice that a pool's lines add up to."""
    return _hundredths(lines) // 100


def pool_size(ruleset: Ruleset, lineup: Lineup, mine: Strategy, theirs: Strategy) -> int:
    return dice_in(pool_lines(ruleset, lineup, mine, theirs))


def _hundredths(lines: list[PoolLine] | tuple[PoolLine, ...]) -> int:
    return sum([line.hundredths for line in lines])


def most_soak(ruleset: Ruleset, strategy: Strategy, hits: int) -> int:
    """How many of its hits a side may turn into soak (B5)."""
    return hits * ruleset.battle.soak_percent // 100 if strategy == "cautious" else 0


def settle(ruleset: Ruleset, attacker: RolledSide, defender: RolledSide) -> Pair[int]:
    """The power that each side loses, after soak and leftovers (B4 to B6)."""
    on_attacker = hits_through(defender, attacker)
    on_defender = hits_through(attacker, defender)
    attacker_leftover = max(0, on_defender - defender.power)
    defender_leftover = max(0, on_attacker - attacker.power)
    if attacker_leftover > defender_leftover:
        on_attacker -= attacker_leftover // leftovers_per_soak(ruleset, attacker.strategy)
    elif defender_leftover > attacker_leftover:
        on_defender -= defender_leftover // leftovers_per_soak(ruleset, defender.strategy)
    return min(max(0, on_attacker), attacker.power), min(max(0, on_defender), defender.power)


def hits_through(striker: RolledSide, struck: RolledSide) -> int:
    """The hits that get through chosen and free soak, before leftovers are counted (B5)."""
    return max(0, striker.hits - striker.soak - struck.soak - struck.free_soak)


def leftovers_per_soak(ruleset: Ruleset, strategy: Strategy) -> int:
    """How many leftover hits make one soak for a side with this strategy (B6)."""
    return ruleset.battle.opportunistic_leftovers_per_soak if strategy == "opportunistic" else 1


def harm(
    ruleset: Ruleset, arena: Arena, strategies: Pair[Strategy], lost: int, extra: int = 0
) -> int:
    """The steps that a battle puts on its planet (B8).

    `lost` is the power that both sides lost together, and `extra` is the steps that manoeuvres add.
    """
    if arena == "space":
        return 0
    rules = ruleset.battle
    invading, defending = strategies
    per_step = rules.losses_per_step
    if defending == "cautious":
        per_step += rules.fortification
    if invading == "aggressive":
        per_step += rules.deep_strike
    if invading == "cautious" and defending != "aggressive":
        per_step += rules.bombardment
    steps = max(0, lost // max(1, per_step) + extra)
    return steps if rules.most_steps is None else min(steps, rules.most_steps)


def striker_in(arena: Arena, strategies: Pair[Strategy]) -> Role | None:
    """The role of the strike groups, if these strategies pit them against an armada (K1)."""
    if arena == "space" and "aggressive" in strategies and "opportunistic" in strategies:
        return strategies.index("opportunistic")
    return None


def wreckage(ruleset: Ruleset, removed: int) -> int:
    """The steps that strike groups earn for so much power removed (K4)."""
    return removed // ruleset.strike.losses_per_step
