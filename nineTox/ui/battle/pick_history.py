"""Lines that show a side's past picks, from which its commanders' doctrines can be worked out."""

from collections.abc import Sequence
from typing import Final

from textual.content import Content

from nineTox.ai import chance_of_habits
from nineTox.chronicle.phrases import counted
from nineTox.chronicle.records import is_human
from nineTox.odds import tells
from nineTox.odds.phrases import percent
from nineTox.odds.player_tells import exchanges, noticed
from nineTox.rules.knowledge.battles import known_strategy, open_doctrine, pick_in, will_be_seen
from nineTox.rules.knowledge.walkovers import telling
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.terms import ATTACKER, DEFENDER, NEUTRAL, Side, Strategy
from nineTox.rules.model.view import Officer, View
from nineTox.ui.battle.outlook import why_forced
from nineTox.ui.phrases import doctrine_words
from nineTox.ui.text import columns, dim, text

LEGEND: Final = (
    "A is aggressive, C cautious, O opportunistic. "
    "Only free picks count: not forced, in a walkover, or in answer to a pick that was seen."
)
_MOST_SUGGESTED: Final = 3
_WORTH_SUGGESTING: Final = 0.12
_UNLIKELY: Final = 0.2


def _habits(side: Side, players: Sequence[str]) -> float:
    """The chance that a side's picks follow doctrine, by who plays it."""
    player = players[side] if players and side != NEUTRAL else ""
    chance = 0.0 if is_human(player) else chance_of_habits(player)
    return tells.UNKNOWN_PLAYER if chance is None else chance


def dossiers(view: View, side: Side, players: Sequence[str]) -> dict[str, tells.Dossier]:
    return tells.dossiers(view, side, _habits(side, players))


def enemy_dossier(view: View, players: Sequence[str]) -> tells.Dossier | None:
    enemy = view.fighting.sides[1 - view.fighting.role_of(view.me)]
    return tells.enemy_dossier(view, _habits(enemy, players))


def on_file(view: View, side: Side) -> list[Battle]:
    """A side's telling battles in this war, after those that its commanders led in earlier ones."""
    names = {each.name for each in view.officers if each.side == side}
    battles = telling(view, side, earlier=True)
    return [each for each in battles if each.round or _leader(view, each, side) in names]


def notes_on(view: View, side: Side) -> list[Content]:
    """What a commander who studies a side has noticed of it, and what comes of that."""
    found = noticed(exchanges(view, side, earlier=True))
    if not found:
        return [dim("Nothing yet. With no habit of yours to answer, they keep to doctrine.")]
    how = "They pick to beat the first that fits. Feed them a habit, then break it."
    return [*(text((f"“{tell}”", "$accent")) for tell in found), dim(how)]


def by_leader(view: View, side: Side) -> dict[str, list[Battle]]:
    """The battles in which a side picked freely, by commander's or neutral planet's name."""
    found: dict[str, list[Battle]] = {}
    for battle in telling(view, side):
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
    if doctrine := open_doctrine(view):
        who = leader.name if (leader := view.leaders[role]) else "Nobody"
        return text(
            f"{who} leads them{_from_afar(view, leader)}. Doctrine ", doctrine_words(view, doctrine)
        )
    if dossier and dossier.notice:
        expected = text((dossier.notice.pick, "bold"))
        why = dim(f"“{dossier.notice.tell}”")
        return text(f"{dossier.name} expects you to be ", expected, ". ", why)
    if dossier:
        leader = view.leaders[role]
        school = f", {leader.school}," if leader and leader.school and dossier.follows else ""
        who = leader.name + school if leader else "Nobody"
        seeing = text(("They will see your pick, and can answer it.", "bold $warning"))
        read = seeing if will_be_seen(view) else reading(view, battle.sides[role], dossier)
        return text(f"{who} leads them{_from_afar(view, leader)}. ", read)
    name = view.galaxy.name(battle.place)
    who = f"The guards of {name} follow a doctrine"
    if doctrine := tells.reported_doctrine(view, name):
        return text(f"{who}: ", (view.ruleset.doctrines[doctrine].description, "bold"))
    picks = letters(by_leader(view, NEUTRAL).get(name, []), NEUTRAL, 8)
    return text(f"{who}. ", text("So far: ", picks) if picks else dim("No pick is on record."))


def _from_afar(view: View, leader: Officer | None) -> str:
    """Where a leader is, if not with the force (C2)."""
    battle = view.fighting
    is_here = leader is None or leader.place in (None, battle.place, battle.origin)
    return "" if is_here else " from afar"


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
    dossier = None if known_strategy(view) or will_be_seen(view) else enemy_dossier(view, players)
    return dossier.likely_pick if dossier else None


def reading(view: View, side: Side, dossier: tells.Dossier, *, brief: bool = False) -> Content:
    """What a dossier suggests, in a few words. If `brief`, in one sentence, to fit a table."""
    seen = letters(dossier.battles, side, 8)
    so_far = text(dim(" So far: "), seen) if seen and not brief else ""
    if not dossier.follows:
        return text(dim("They keep to no habit."), so_far)
    if (likely := dossier.likely_pick) is None:
        if dossier.known:
            strayed = tells.kept_to(view, side, dossier).count(False)
            but = f", but {counted(strayed, 'pick')} went against it" * bool(strayed)
            return text(f"Doctrine: {dossier.doctrine}", dim(f"{but}."))
        chances = dossier.chances
        if chances[least := min(chances, key=chances.__getitem__)] < _UNLIKELY:
            return text(f"Unlikely to be {least} ({percent(chances[least])}).", so_far)
        return text(dim("No clear habit yet: "), seen) if seen else dim("No pick is on record.")
    evidence = f"doctrine {dossier.doctrine}" if dossier.known else "a guess"
    if dossier.battles:
        evidence = f"{counted(len(dossier.battles), 'free pick')} seen"
    chance = percent(dossier.chances[likely])
    return text("Expect ", (likely, "bold $accent"), f": {chance}", dim(f" ({evidence})."))


def suggestions(view: View, dossier: tells.Dossier) -> list[Content]:
    """The doctrines that fit a commander best, each with its chance and what it would pick next.

    Its answer to a habit of the viewer's comes first, since that overrules them.
    """
    ranked = sorted(dossier.doctrines, key=lambda key: -dossier.doctrines[key])[:_MOST_SUGGESTED]
    answers = [
        text(f"{percent(it.trust):>4} answers your habit with {it.answer}. Otherwise:")
        for it in filter(None, [dossier.notice])
    ]
    return answers + [
        text(
            "reported " if dossier.known else f"{percent(dossier.doctrines[key]):>4} ",
            doctrine_words(view, key),
            f" Next: {dossier.next_picks[key]}",
        )
        for key in ranked
        if dossier.known or (dossier.follows and dossier.doctrines[key] > _WORTH_SUGGESTING)
    ]


def letters(battles: Sequence[Battle], side: Side, most: int) -> Content:
    """A side's last `most` picks as letters, the latest at the right. A lone one is in full."""
    if len(battles) == 1:
        return text((pick_in(battles[0], side), "bold"))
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
        rows.append([text(str(battle.round or "past")), leader, picked, *map(text, rest)])
    return columns(rows, right=(0, 4, 5))


def letter(strategy: Strategy) -> str:
    return strategy[0].upper()
