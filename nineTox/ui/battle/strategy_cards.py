"""A battle's nine cards, which say in plain words what each pick comes to against each answer."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from textual.content import Content

from nineTox.chronicle.phrases import counted, strategy_name
from nineTox.odds.phrases import chance_by_dice
from nineTox.odds.viewer import Expectation, ViewerOdds
from nineTox.play.auto_answers import SLIGHT_LOSS
from nineTox.rules.knowledge import battles
from nineTox.rules.model.terms import ATTACKER, DEFENDER, STRATEGIES, Role, Strategy
from nineTox.rules.model.view import View
from nineTox.ui.phrases import sentence
from nineTox.ui.text import TextLike, dim, fit, text

_LIKELY: Final = 2 / 3  # the chance from which a card says that something happens
_POSSIBLE: Final = 0.05  # and from which it warns of being wiped out
_HEAVY: Final = 1 / 3  # of a force's power
_ONE_SIDED: Final = 1.5  # times the other side's loss, for one alone to be called mauled
_GOOD, _BAD = "$guard", "$marine"
_HEADER_ROWS: Final = 2
_NARROW: Final = 20  # a column with no room to indent its longest line
_CARD_ROWS: Final = 4  # the least that shows a note


class Card(NamedTuple):
    """What one pick comes to against one answer."""

    verdict: Content
    chance: Content
    losses: Content
    notes: list[Content]  # the gravest first


def costs_of_a_fall(view: View, odds: ViewerOdds) -> list[float]:
    """The invaders' mean loss on each card, if the planet falls on all, and not all are slight."""
    attacks = view.fighting.role_of(view.me) == ATTACKER
    cases = [each for mine in STRATEGIES for each in odds.against_each(mine)]
    falls = all((each.success if attacks else 1 - each.success) >= _LIKELY for each in cases)
    costs = [_invaders_loss(view, each) for each in cases]
    return costs if falls and view.fighting.arena == "ground" and max(costs) >= SLIGHT_LOSS else []


def _invaders_loss(view: View, case: Expectation) -> float:
    return case.lost if view.fighting.role_of(view.me) == ATTACKER else case.dealt


def card(view: View, case: Expectation, mine: Strategy, theirs: Strategy) -> Card:
    role = view.fighting.role_of(view.me)
    ships = _ships_lost(view, case, mine, theirs)
    rules = [view.board.rules_of(side) for side in view.fighting.sides]
    # Their units are secret, but none has more power than this.
    strongest = max(view.ruleset.units.power)
    sinks = battles.loses_ships(rules[1 - role], theirs, mine) and case.dealt >= strongest
    strikes = case.strike_steps and _open_to_strikes(view, mine)
    harm = round(case.steps + case.strike_steps * bool(strikes))
    pressing = rules[ATTACKER].campaign.presses_on
    presses_on = (mine, theirs)[role] in pressing and case.retreat >= _LIKELY
    in_space = view.fighting.arena == "space"
    damage = f", damage {harm}" * bool(harm and not in_space)
    goes_on = presses_on or (in_space and case.destroys >= _LIKELY)
    aside = damage or ", press on" * (goes_on and role == ATTACKER)
    is_struck = mine == "aggressive"
    notes = [
        (_wipe_out(view, role, case.destroyed), _BAD),
        (f"{counted(ships, 'unit')} lost" * (ships > 0 and case.destroyed < _LIKELY), _BAD),
        (_wipe_out(view, 1 - role, case.destroys), _GOOD),
        ("they lose units" * (sinks and case.destroys < _LIKELY), _GOOD),
        ("they press on" * (presses_on and role == DEFENDER), _BAD),
        (f"{harm} planet damage" * bool(harm and in_space), _BAD if is_struck else _GOOD),
    ]
    verdict, style = _verdict(view, case, ships > 0, sinks)
    chance = text(f"{success_verb(view)} ", (chance_by_dice(view.ruleset, case.success), "bold"))
    return Card(
        text((verdict, f"bold {style}")),
        text(chance, (aside, "$warning" if damage and role == DEFENDER else "")),
        dim(f"lose {case.lost:.0f}, deal {case.dealt:.0f}"),
        [text(note) for note in notes if note[0]],
    )


def success_verb(view: View) -> str:
    return "win" if view.fighting.role_of(view.me) == ATTACKER else "hold"


def _verdict(view: View, case: Expectation, loses: bool, sinks: bool) -> tuple[str, str]:
    """The first thing to say of a matchup, and its colour."""
    battle = view.fighting
    role = battle.role_of(view.me)
    attacks = role == ATTACKER
    falls = case.success if attacks else 1 - case.success
    mauled = loses or case.lost >= _HEAVY * battle.powers[role]
    mauls = sinks or case.dealt >= _HEAVY * battle.powers[1 - role]
    both_bleed = (mauled and (mauls or case.lost < _ONE_SIDED * case.dealt)) or (
        mauls and case.dealt < _ONE_SIDED * case.lost
    )
    favoured = case.success >= _LIKELY
    for_attacker, for_defender = (_GOOD, _BAD) if attacks else (_BAD, _GOOD)
    verdicts = (
        (min(case.destroyed, case.destroys) >= _LIKELY, "both destroyed", _BAD),
        (falls >= _LIKELY and battle.arena == "ground", "the planet falls", for_attacker),
        (case.destroyed >= _LIKELY, "you are destroyed", _BAD),
        (case.destroys >= _LIKELY, "you destroy them", _GOOD),
        (case.retreat >= _LIKELY, "they fall back" if attacks else "you fall back", for_attacker),
        (1 - _LIKELY < falls < _LIKELY, "a toss-up", ""),
        (both_bleed and not (loses or sinks), "both bleed", ""),
        (mauled and not sinks and favoured, f"you {success_verb(view)}, mauled", ""),
        (mauled and not sinks, "you are mauled", _BAD),
        (mauls and not favoured, f"they {'hold' if attacks else 'win'}, mauled", ""),
        (mauls, "they are mauled", _GOOD),
        (case.break_off >= _LIKELY, "you break off" if attacks else "they break off", for_defender),
    )
    return next(((words, style) for true, words, style in verdicts if true), ("a stand-off", ""))


def _ships_lost(view: View, case: Expectation, mine: Strategy, theirs: Strategy) -> int:
    """How many whole units the viewer's mean loss would cost it, if it is out-guessed."""
    if not battles.loses_ships(view.ruleset, mine, theirs):
        return 0
    losses = battles.whole_units_lost(battles.own_units(view), round(case.lost))
    return sum(loss == view.army.units[unit].power for unit, loss in losses.items())


def _wipe_out(view: View, role: Role, chance: float) -> str:
    """A note on a force's chance of being destroyed, by the commander who would die with it."""
    own = role == view.fighting.role_of(view.me)
    if chance < _POSSIBLE:
        return ""
    odds = f" {chance_by_dice(view.ruleset, chance)}" * (chance < _LIKELY)
    if doomed := battles.commanders_at_risk(view, role):
        surname = max(doomed, key=view.leaders.count).name.split()[-1]
        return f"{surname} dies{odds}" if own else f"kills {surname}{odds}"
    return f"wiped out{odds}" if own and odds else ""


def _open_to_strikes(view: View, mine: Strategy) -> list[int]:
    """The planets that strike groups could harm, where this pick meets or makes them (K4)."""
    role = view.fighting.role_of(view.me)
    return battles.wreckage_targets(view, role if mine == "opportunistic" else 1 - role)


def kind_of(view: View, mine: Strategy) -> Iterator[str]:
    """What a pick beats, what it risks, and what else sets it apart in this battle."""
    battle, ruleset = view.fighting, view.ruleset
    role, bonus = battle.role_of(view.me), ruleset.battle.matchups
    beaten = (each for each in STRATEGIES if bonus[mine][each] > bonus[each][mine])
    yield from (f"beats {each}" for each in beaten)
    power, limit = battle.powers[role], battle.limits_of(role).get(mine)
    yield f"risks {limit} of {power}" if limit else f"risks all {power}"
    if role == ATTACKER and mine in ruleset.campaign.presses_on and battle.limits_of(DEFENDER):
        yield "can press on"
    elif role == DEFENDER and battle.limits_of(role) and not limit:
        yield "never falls back"
    elif mine == "cautious" and ruleset.battle.soak_percent:
        yield "can soak hits"
    elif mine == "opportunistic" and battles.wreckage_targets(view, role):
        yield "can damage planets"


def grid(
    view: View,
    odds: ViewerOdds | str,
    open_to_me: Sequence[Strategy],
    marked: Strategy,
    likely: Strategy | None,
    size: tuple[int, int],
) -> list[Content]:
    """The lines of the nine cards, to fill a size. `odds` may be why there are none."""
    width, (height, ruled) = size[0] // 4, _row_height(size[1])
    known = battles.known_strategy(view)

    def line(head: TextLike, cells: Sequence[TextLike]) -> Content:
        fitted = [fit(head, width), *(fit(cell, width - 2) for cell in cells)]
        return text(("│ ", "$faint")).join(fitted)

    def rule(expected: Strategy | None = None) -> Content:
        label = text((f" ▾ {why_known(view) if known else 'likely'} ", "bold $accent"))
        bar = "─" * width
        parts = (text(("┼", "$faint"), label if each == expected else "") for each in STRATEGIES)
        return text(
            (bar, "$faint"), *(text(part, (bar, "$faint")).truncate(width) for part in parts)
        )

    styles = dict.fromkeys(STRATEGIES, "$faint" if known else "bold")
    styles |= {each: "bold $accent" for each in STRATEGIES if each == (known or likely)}
    names = [text((each, styles[each])) for each in STRATEGIES]
    rows = [line(fit(dim("if they are "), width, "right"), names), rule(known or likely)]
    for number, mine in enumerate(STRATEGIES, 1):
        key = f"{number} " if mine in open_to_me else "  "
        name = strategy_name(view.fighting, view.fighting.role_of(view.me), mine)
        title = text(("▸" if mine == marked else " ", "$accent"), (key, "bold $accent"))
        title = text(title, (sentence(mine), "bold"), dim(f"  {name}") if width > 34 else "")
        heads = [title, *(dim(" " * (width > _NARROW) + each) for each in kind_of(view, mine))]
        cells = [
            _cell(view, odds, mine, theirs, width - 3) if known in (None, theirs) else []
            for theirs in STRATEGIES
        ]
        columns = [[*each, *[Content()] * height][:height] for each in (heads, *cells)]
        drawn = [line(head, rest) for head, *rest in zip(*columns, strict=True)]
        rows += [rule()] * (ruled and number > 1)
        rows += drawn if mine in open_to_me else [text((row.plain, "$faint")) for row in drawn]
    return rows


def pick_at(line: int, lines: int) -> int:
    """The index of the pick that is drawn on a line of a grid with so many lines."""
    height, ruled = _row_height(lines)
    return (line - _HEADER_ROWS) // (height + ruled)


def why_known(view: View) -> str:
    """How the viewer knows the enemy's pick, in a word."""
    if view.spied:
        return "seen" if battles.seer_in(view) == view.fighting.role_of(view.me) else "spied"
    return "forced" if view.fighting.forced else "doctrine"


def _row_height(lines: int) -> tuple[int, bool]:
    """The lines for each row of cards, and whether there is room to rule them off."""
    ruled = (lines - _HEADER_ROWS + 1) // len(STRATEGIES) > _CARD_ROWS
    return max(1, (lines - _HEADER_ROWS + ruled) // len(STRATEGIES) - ruled), ruled


def _cell(
    view: View, odds: ViewerOdds | str, mine: Strategy, theirs: Strategy, width: int
) -> list[Content]:
    if isinstance(odds, str):
        return dim(odds).wrap(width)
    case = odds.of_matchup(mine, theirs)
    verdict, chance, losses, notes = card(view, case, mine, theirs)
    if costs := costs_of_a_fall(view, odds):  # or every card would say the same
        attacks = view.fighting.role_of(view.me) == ATTACKER
        is_dear = _invaders_loss(view, case) >= max(SLIGHT_LOSS, max(costs) / 2)
        words = "falls, at a cost" if is_dear else "falls cheaply"
        verdict = text((words, f"bold {'' if is_dear else _GOOD if attacks else _BAD}"))
    if chance.cell_length > width:  # a figure that is cut short would mislead
        for word, short in (("damage", "dmg"), ("press on", "go on")):
            chance = Content(short).join(chance.split(word, allow_blank=True))
    if losses.cell_length > width:
        losses = Content().join(losses.split(","))
    return [verdict, chance, losses, *notes]
