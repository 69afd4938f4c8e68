"""What perks, works and the first blow do in one battle, each by name (P2, W7, T4)."""

from collections.abc import Iterator
from typing import Final

from textual.content import Content

from nineTox.rules.knowledge.battles import edges_in, engaged_power, sight_in
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.perks import Setting
from nineTox.rules.model.terms import ATTACKER, STRATEGIES, Role
from nineTox.rules.model.view import View
from nineTox.ui.phrases import conditions, signed, warning
from nineTox.ui.text import dim, text

_STAKES: Final[tuple[Setting, ...]] = ("aggressive_stake", "cautious_stake", "opportunistic_stake")


def common_limit(view: View, battle: Battle) -> int:
    """The most power that rolls dice, if it is the same for both sides and matters. Or else 0."""
    most, other = (view.board.rules_of(side).battle.most_engaged for side in battle.sides)
    return most if most == other and most < max(battle.powers) else 0


def perks_at_work(view: View, battle: Battle) -> Iterator[Content]:
    """A sentence on any perk that shows the other's pick, and one for what each side gets."""
    role = battle.role_of(view.me)
    if (sight := sight_in(view.board, battle)) and not (view.spied or battle.forced):
        mine = text((f"You will see their pick first ({sight.name}).", "$accent"))
        yield (
            mine
            if sight.role == role
            else warning(f"They will see your pick first ({sight.name}).")
        )
    sights = [[it.name for it in edges_in(view.board, battle, at) if it.sight] for at in (0, 1)]
    if all(sights) and not (view.spied or battle.forced):
        ours, others = sights[role][0], sights[1 - role][0]
        yield warning(f"No pick is seen: your {ours} and their {others} cancel out.")
    own, theirs = ([*_effects(view, battle, each)] for each in (role, 1 - role))
    both = [each for each in own if each in theirs]
    for who, effects in (("You", own), ("They", theirs), ("Both", both)):
        if words := ", ".join(each for each in effects if effects is both or each not in both):
            yield text(dim(f"{who}: "), f"{words}.")


def _effects(view: View, battle: Battle, role: Role) -> Iterator[str]:
    board, side, power = view.board, battle.sides[role], battle.powers[role]
    for edge in edges_in(board, battle, role):
        if edge.percent:
            yield f"{signed(edge.percent)}%{conditions(edge.strategy, edge.against)} ({edge.name})"
        if edge.soak:
            yield f"{edge.soak} free soak ({edge.name})"
    rules, limits = board.rules_of(side), battle.limits_of(role)
    campaign, engaged = rules.campaign, engaged_power(rules, power)
    in_space = battle.arena == "space"
    is_capped = engaged != engaged_power(view.base_ruleset, power)
    on_duty = battle.place in view.galaxy.lane_places or board.keeps_blockade(side, battle.place)
    pressing = "press on with any pick" if campaign.presses_on else "no pressing on"
    rolling = f"all {power}" if engaged == power else f"{engaged} of {power}"
    changes: list[tuple[Setting, object, str]] = [
        ("most_engaged", is_capped, f"{rolling} power rolls dice"),
        ("ships_lost", True, f"{'' if campaign.ships_lost else 'no '}whole units lost"),
        ("presses_on", role == ATTACKER and battle.limits_of(1 - role), pressing),
        ("forced_picks", role != ATTACKER and on_duty and not battle.forced, "a free pick"),
        ("kill_bounty", in_space, f"+{rules.bounties.kill} score for each power destroyed"),
        ("salvage_percent", in_space, f"heal by {campaign.salvage_percent}% of what is dealt"),
    ]
    for pick, setting in zip(STRATEGIES, _STAKES, strict=True):
        is_open = limits and (role == ATTACKER or battle.forced in (None, pick))
        changes.append((setting, is_open, f"{limits.get(pick, power)} at risk when {pick}"))
    for setting, applies, words in changes:
        if applies and (why := board.why(side, setting)):
            yield words + why
