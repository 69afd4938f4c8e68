"""The losses, harm and soak of a revealed battle, worked out from its public record (B5, K3)."""

from collections.abc import Sequence

from nineTox.rules.model.battle import Battle, Outcome
from nineTox.rules.model.board import Planet
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.terms import ATTACKER, DEFENDER, Pair, Role
from nineTox.rules.sections.battle_math import RolledSide, harm, most_soak, settle
from nineTox.rules.sections.retreat import is_beaten


def losses_with(ruleset: Ruleset, battle: Battle, soak: Pair[int | None]) -> Pair[int]:
    """The power that each side would lose in the main battle with this soak."""
    return settle(
        ruleset, rolled_side(battle, ATTACKER, soak[0]), rolled_side(battle, DEFENDER, soak[1])
    )


def rolled_side(battle: Battle, role: Role, soak: int | None) -> RolledSide:
    """One side of a revealed battle, its hits adjusted for strike groups and return fire (K3)."""
    revealed = battle.revealed[role]
    hits = revealed.hits
    if (sweep := battle.sweep) is not None:
        if role == sweep.role:
            hits -= sum(each.sent for each in sweep.skirmishes)
        else:
            hits += sum(each.hits - each.cancelled for each in sweep.skirmishes)
    return RolledSide(
        battle.at_stake[role], revealed.strategy, hits, soak or 0, revealed.total_free_soak
    )


def harm_with(
    ruleset: Ruleset, planets: Sequence[Planet], battle: Battle, losses: Pair[int]
) -> int:
    """The steps that these losses put on the planet (B8), as far as it has people to take them."""
    if battle.arena == "space":
        return 0
    attacker, defender = battle.revealed
    strategies = (attacker.strategy, defender.strategy)
    steps = harm(ruleset, battle.arena, strategies, sum(losses), attacker.harm + defender.harm)
    return min(steps, planets[battle.place].steps_left)


def outcome_with(battle: Battle, losses: Pair[int]) -> Outcome:
    """How a battle would end with these losses."""
    attacker_left = losses[ATTACKER] < battle.powers[ATTACKER]
    if losses[DEFENDER] >= battle.powers[DEFENDER]:
        return "won" if attacker_left else "both_destroyed"
    if not attacker_left:
        return "lost"
    return "retreated" if is_beaten(battle, losses) else "held"


def soak_open_to(ruleset: Ruleset, battle: Battle, role: Role) -> int:
    """The most that a side may soak, or 0 if there is nothing to cancel."""
    mine, theirs = battle.revealed[role], battle.revealed[1 - role]
    return most_soak(ruleset, mine.strategy, mine.hits) if theirs.hits else 0


def good_soak(ruleset: Ruleset, battle: Battle, role: Role) -> int:
    """The suggested soak: one that survives, then destroys the enemy, then trades best.

    Where a side would break off at a limit (W3), that counts for less than its destruction.
    In a tie, a stronger attacker deals the most damage, and any other side takes the least.
    """
    declared = battle.soak[1 - role]
    theirs = soak_open_to(ruleset, battle, 1 - role) if declared is None else declared
    prefers_damage = role == ATTACKER and battle.powers[ATTACKER] > battle.powers[DEFENDER]

    def score(soak: int) -> tuple[int, ...]:
        losses = losses_with(ruleset, battle, (theirs, soak) if role else (soak, theirs))
        lost, dealt = losses[role], losses[1 - role]
        fates = [
            fate
            for most in (battle.powers, battle.at_stake)
            for fate in (lost < most[role], dealt == most[1 - role])
        ]
        return *fates, dealt - lost, dealt if prefers_damage else -lost

    return max(range(soak_open_to(ruleset, battle, role) + 1), key=score)
