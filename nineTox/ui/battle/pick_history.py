"""Lines that show a side's past picks, from which its commanders' doctrines can be worked out."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from textual.content import Content

from nineTox.chronicle.phrases import counted
from nineTox.rules.knowledge.battles import chose_in, pick_in
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.terms import ATTACKER, NEUTRAL, STRATEGIES, Side, Strategy
from nineTox.rules.model.view import View
from nineTox.ui.text import columns, dim, text

LEGEND: Final = "A is aggressive, C cautious and O opportunistic. Forced picks are left out."
NO_LEADER: Final = "no commander"


def by_leader(view: View, side: Side) -> dict[str, list[Battle]]:
    """The battles in which a side picked freely, by commander's or neutral planet's name."""
    found: dict[str, list[Battle]] = {}
    for battle in chose_in(view.history, side):
        found.setdefault(_leader(view, battle, side), []).append(battle)
    return found


def _leader(view: View, battle: Battle, side: Side) -> str:
    if side == NEUTRAL:
        return view.galaxy.name(battle.place)
    return battle.revealed[battle.role_of(side)].leader or NO_LEADER


def known_doctrine(view: View, name: str) -> str | None:
    """The doctrine of a commander or neutral planet, if reconnaissance has reported it (O2)."""
    scouted = {view.galaxy.name(at): doctrine for at, doctrine in view.scouted.items()}
    reported = (pair for report in view.reports.values() for pair in report.doctrines)
    return next((doctrine for whose, doctrine in reported if whose == name), scouted.get(name))


def enemy_leader(view: View) -> Content:
    """A sentence on who leads the enemy in this battle, and on what is known of their picks."""
    battle = view.fighting
    role = 1 - battle.role_of(view.me)
    side, place = battle.sides[role], battle.origin if role == ATTACKER else battle.place
    if battle.forced and role != ATTACKER:
        return text("They have no choice: they must be ", (battle.forced, "bold"), ".")
    on_site = [each.name for each in view.officers if (each.side, each.place) == (side, place)]
    name = view.galaxy.name(place) if side == NEUTRAL else next(iter(on_site), None)
    who = f"{name} is with them" if on_site else "No commander is with them"
    who = f"The guards of {name} follow a doctrine" if side == NEUTRAL else who
    if name and (doctrine := known_doctrine(view, name)):
        binding = "" if side == NEUTRAL else f" ({doctrine}, if headstrong)"
        return text(f"{who}{binding}: ", (view.ruleset.doctrines[doctrine].description, "bold"))
    battles = by_leader(view, side).get(name, []) if name else chose_in(view.history, side)
    if not battles:
        return text(f"{who}. ", dim("No pick of theirs is on record."))
    pick, times = Counter(pick_in(each, side) for each in reversed(battles)).most_common(1)[0]
    return text(
        f"{who}. Picked ", (pick, "bold"), f" in {times} of {counted(len(battles), 'battle')}."
    )


def letters(battles: Sequence[Battle], side: Side, most: int) -> Content:
    """A side's last `most` picks as letters, the latest at the right."""
    marks = " ".join(letter(pick_in(battle, side)) for battle in battles[-most:])
    return text(dim("… " if len(battles) > most else ""), (marks, "bold"))


def totals(battles: Sequence[Battle], side: Side) -> Content:
    """How often a side picked each strategy, such as "A×2 C×0 O×5"."""
    picks = [pick_in(battle, side) for battle in battles]
    return dim(" ".join(f"{letter(each)}×{picks.count(each)}" for each in STRATEGIES))


def record(view: View, side: Side, battles: Sequence[Battle]) -> list[Content]:
    """A table of a side's picks with a line for each battle, the latest first."""
    rows: list[tuple[str | Content, ...]] = [
        tuple(map(dim, ("round", "led by", "picked", "against", "lost", "dealt")))
    ]
    for battle in reversed(battles):
        role = battle.role_of(side)
        losses = battle.losses or (0, 0)
        rows.append(
            (
                str(battle.round),
                text(_leader(view, battle, side)).truncate(14, ellipsis=True),
                text((battle.revealed[role].strategy, "bold")),
                battle.revealed[1 - role].strategy,
                str(losses[role]),
                str(losses[1 - role]),
            )
        )
    return columns(rows, right=(0, 4, 5))


def letter(strategy: Strategy) -> str:
    return strategy[0].upper()
