"""Lines that show a side's past picks, from which its commanders' doctrines can be worked out."""

from collections.abc import Sequence
from typing import Final

from textual.content import Content

from nineTox.ai import hides_habits
from nineTox.chronicle.phrases import counted
from nineTox.chronicle.records import is_human
from nineTox.odds import tells
from nineTox.odds.phrases import percent
from nineTox.rules.knowledge.battles import known_strategy, pick_in
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.terms import ATTACKER, DEFENDER, NEUTRAL, Side, Strategy
from nineTox.rules.model.view import Officer, View
from nineTox.ui.battle.outlook import why_forced
from nineTox.ui.phrases import doctrine_words
from nineTox.ui.text import columns, dim, text

LEGEND: Final = (
    "A is aggressive, C cautious, O opportunistic. Walkovers and forced picks don't count."
)
_MOST_SUGGESTED: Final = 3
_WORTH_SUGGESTING: Final = 0.12
_UNLIKELY: Final = 0.2


def without_tells(players: Sequence[str]) -> list[Side]:
    """The sides whose picks follow no doctrine: people's and admirals'."""
    return [side for side, each in enumerate(players) if is_human(each) or hides_habits(each)]


def dossiers(view: View, side: Side, players: Sequence[str]) -> dict[str, tells.Dossier]:
    return tells.dossiers(view, side, without_tells(players), inherit=True)


def enemy_dossier(view: View, players: Sequence[str]) -> tells.Dossier | None:
    return tells.enemy_dossier(view, without_tells(players), inherit=True)


def by_leader(view: View, side: Side) -> dict[str, list[Battle]]:
    """The battles in which a side picked freely, by commander's or neutral planet's name."""
    found: dict[str, list[Battle]] = {}
    for battle in tells.telling(view, side):
        found.setdefault(_leader(view, battle, side), []).append(battle)
    return found


def _leader(view: View, battle: Battle, side: Side) -> str:
    if side == NEUTRAL:
        return view.galaxy.name(battle.place)
    return battle.revealed[battle.role_of(side)].leader or tells.NO_LEADER


def enemy_leader(view: View, dossier: tells.Dossier | None) -> Content:
    """A sentence on who leads the enemy in this battle, and on what to expect of them."""
    battle = view.fighting
    role = 1 - battle.role_of(view.me)
    if battle.forced and role != ATTACKER:
        return text("They must be ", (battle.forced, "bold"), f": {why_forced(view)}.")
    if view.spied:
        who = leader.name if (leader := view.leaders[role]) else "Nobody"
        return text(f"{who} leads them. They have picked ", (view.spied, "bold"), ".")
    if dossier:
        leader = view.leaders[role]
        school = f", {leader.school}," if leader and leader.school and dossier.follows else ""
        who = leader.name + school if leader else "Nobody"
        return text(f"{who} leads them. ", reading(view, battle.sides[role], dossier))
    name = view.galaxy.name(battle.place)
    who = f"The guards of {name} follow a doctrine"
    if doctrine := tells.reported_doctrine(view, name):
        return text(f"{who}: ", (view.ruleset.doctrines[doctrine].description, "bold"))
    picks = letters(by_leader(view, NEUTRAL).get(name, []), NEUTRAL, 8)
    return text(f"{who}. ", text("So far: ", picks) if picks else dim("No pick is on record."))


def possible_leaders_words(
    view: View, leaders: Sequence[Officer | None], players: Sequence[str]
) -> Content:
    """A sentence on who may lead the defenders of an attack, with any gift and tell."""
    found = dossiers(view, view.fighting.sides[DEFENDER], players)
    names = []
    for each in leaders:
        likely = found[each.name if each else tells.NO_LEADER].likely_pick
        gift = each.gift.name if each and each.gift else ""
        notes = ", ".join(filter(None, [gift, f"{likely}?" if likely else ""]))
        names.append(text(each.name if each else "nobody", dim(f" ({notes})" * bool(notes))))
    return text(Content(" or ").join(names), " will lead them. You see who once you attack.")


def likely_pick(view: View, players: Sequence[str]) -> Strategy | None:
    """The pick that the dossier on the enemy's leader expects in this battle, if any."""
    dossier = None if known_strategy(view) else enemy_dossier(view, players)
    return dossier.likely_pick if dossier else None


def reading(view: View, side: Side, dossier: tells.Dossier) -> Content:
    """What a dossier suggests, in a few words."""
    seen = letters(dossier.battles, side, 8)
    if not dossier.follows:
        return text(
            dim("They keep to no habit"), dim("."), text(dim(" So far: "), seen) if seen else ""
        )
    kept = tells.kept_to(view, side, dossier)
    fit = f"{sum(kept)} of {counted(len(kept), 'pick')} fit"
    if (likely := dossier.likely_pick) is None:
        if dossier.known:
            return text(f"Doctrine: {dossier.doctrine}", dim(f", but only {fit}."))
        chances = dossier.chances
        if chances[least := min(chances, key=chances.__getitem__)] < _UNLIKELY:
            why = text(dim(" (so far "), seen, dim(").")) if seen else dim(" (a guess).")
            return text(f"Hardly {least}: {percent(chances[least])}", why)
        return text(dim("No clear habit yet: "), seen) if seen else dim("No pick is on record.")
    evidence = fit if kept else f"doctrine {dossier.doctrine}" if dossier.known else "a guess"
    chance = percent(dossier.chances[likely])
    return text("Expect ", (likely, "bold $accent"), f": {chance}", dim(f" ({evidence})."))


def suggestions(view: View, dossier: tells.Dossier) -> list[Content]:
    """The doctrines that fit a commander best, each with its chance and what it would pick next."""
    ranked = sorted(dossier.doctrines, key=lambda key: -dossier.doctrines[key])[:_MOST_SUGGESTED]
    return [
        text(
            "reported " if dossier.known else f"{percent(dossier.doctrines[key]):>4} ",
            doctrine_words(view, key),
            f" Next: {letter(dossier.next_picks[key])}",
        )
        for key in ranked
        if dossier.known or (dossier.follows and dossier.doctrines[key] > _WORTH_SUGGESTING)
    ]


def letters(battles: Sequence[Battle], side: Side, most: int) -> Content:
    """A side's last `most` picks as letters, the latest at the right."""
    marks = " ".join(letter(pick_in(battle, side)) for battle in battles[-most:])
    return text(dim("… " if len(battles) > most else ""), (marks, "bold"))


def record(view: View, side: Side, battles: Sequence[Battle]) -> list[Content]:
    """A table of a side's picks with a line for each battle, the latest first."""
    rows = [[*map(dim, ("round", "led by", "picked", "against", "lost", "dealt"))]]
    for battle in reversed(battles):
        role, losses = battle.role_of(side), battle.losses or (0, 0)
        leader = text(_leader(view, battle, side)).truncate(14, ellipsis=True)
        picked = text((battle.revealed[role].strategy, "bold"))
        rest = (battle.revealed[1 - role].strategy, str(losses[role]), str(losses[1 - role]))
        rows.append([text(str(battle.round)), leader, picked, *map(text, rest)])
    return columns(rows, right=(0, 4, 5))


def letter(strategy: Strategy) -> str:
    return strategy[0].upper()
