"""A battle's report: each side's strategy, pool and dice, above the result as things stand."""

from collections.abc import Sequence
from typing import Final

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.renderables.digits import DIGITS, DIGITS3X3_BOLD
from textual.widget import Widget

from nineTox.chronicle.phrases import counted, dice, strategy_name
from nineTox.rules.knowledge import battles
from nineTox.rules.model.battle import Battle, Outcome, PoolLine, RevealedSide, Skirmish
from nineTox.rules.model.ruleset import Manoeuvre
from nineTox.rules.model.terms import ATTACKER, DEFENDER, Pair, Role
from nineTox.rules.model.view import View
from nineTox.ui import phrases
from nineTox.ui.battle.dice_drawing import LEGEND, die_size_for, draw_pool, in_a_row, tally
from nineTox.ui.text import TextLike, columns, dim, fit, lines, text
from nineTox.ui.theme import side_style
from nineTox.ui.widgets.page import Panel

# When, in an animation that runs from 0 to 1, the strategy is shown and the first die lands.
_UNSEALED: Final = 0.15
_THROWN: Final = 0.4
_MIN_DICE_ROWS: Final = 3
_ROOM_FOR_LARGE_SCORE: Final = 15


class RevealedSidePane(Widget):
    """Draws one side's reveal. The two sides' panes line up, and draw their dice at one size."""

    DEFAULT_CSS = "RevealedSidePane { width: 1fr; height: 100%; padding: 0 1; text-wrap: nowrap; }"

    def __init__(self, battle: Battle, view: View, role: Role) -> None:
        super().__init__(classes="pane")
        self._role = role
        self.show(battle, view, 1)

    def show(self, battle: Battle, view: View, progress: float) -> None:
        self._battle, self._view, self._progress = battle, view, progress
        self.border_title = phrases.role_title(view, battle, self._role)
        self.refresh()

    @property
    def least_height(self) -> int:
        """The rows needed, counting the border, the strategy and the tally."""
        return 4 + self._breakdown_rows + _MIN_DICE_ROWS

    @property
    def _breakdown_rows(self) -> int:
        roles = range(len(self._battle.revealed_sides or ()))
        return max((len(self._breakdown(role, 0)) for role in roles), default=0)

    def render(self) -> Content:
        if self._battle.revealed_sides is None or self._progress < _UNSEALED:
            return self._sealed()
        shown, (width, height) = self._battle.revealed[self._role], self.size
        breakdown = self._breakdown(self._role, width)
        read = (self._progress - _UNSEALED) / (_THROWN - _UNSEALED)
        rows = [self._strategy(shown, width), *breakdown[: int(read * len(breakdown))]]
        if self._progress < _THROWN:
            return lines(rows)
        rows += [Content()] * (self._breakdown_rows - len(breakdown))
        return lines(rows + self._pool(shown, width, height - len(rows)))

    def _sealed(self) -> Content:
        power = f"power {self._battle.powers[self._role]}"
        card = ("╭────────────╮", "│   secret   │", "╰────────────╯", power)
        rows = [dim(row.center(self.size.width)) for row in card]
        return lines([""] * ((self.size.height - len(card)) // 2) + rows)

    def _strategy(self, shown: RevealedSide, width: int) -> Content:
        name, colour = (
            shown.strategy.upper(),
            strategy_name(self._battle, self._role, shown.strategy),
        )
        forced = "forced" if self._role and self._battle.forced else ""
        if self._role and battles.overrun_pick(self._view.board.rules, self._battle.powers):
            forced = "outnumbered"
        return text((name, "bold"), fit(dim(forced or colour), width - len(name), "right"))

    def _breakdown(self, role: Role, width: int) -> list[Content]:
        """A line for each modifier, their sum, and what else the reveal disclosed."""
        shown = self._battle.revealed[role]
        rows = [_pool_line(shown, line, width) for line in shown.lines]
        total = f" {dice(shown.dice)}"
        rows.append(text(("─" * (width - len(total)), "$faint"), (total, "bold")))
        ruleset = self._view.ruleset
        if shown.leader:
            tactics = text(dim(" Tactics "), in_a_row(ruleset, shown.tactics))
            name = text(shown.leader).truncate(max(8, width - tactics.cell_length), ellipsis=True)
            rows.append(text(name, tactics))
        if shown.manoeuvre:
            rows += self._manoeuvre(role, ruleset.manoeuvres[shown.manoeuvre])
        for cause, soak in shown.free_soak:
            rows.append(text(f"{soak} free soak", dim(f" from {cause}")))
        if shown.harm:
            rows.append(dim(f"damage to the planet {phrases.signed(shown.harm)}"))
        return [fit(row, width) for row in rows]

    def _manoeuvre(self, role: Role, manoeuvre: Manoeuvre) -> list[Content]:
        shown, other = self._battle.revealed[role], self._battle.revealed[1 - role]
        effect = manoeuvre.best if shown.best_case else manoeuvre.worst
        case = ("best case", "$guard") if shown.best_case else ("worst case", "$marine")
        if effect.applies(shown.strategy, other.strategy):
            return [text(manoeuvre.name, dim(": "), case)]
        needs = dim(f"only{phrases.conditions(effect.strategy, effect.against)}")
        return [text(manoeuvre.name, dim(": "), "did not apply"), needs]

    def _pool(self, shown: RevealedSide, width: int, height: int) -> list[Content]:
        ruleset = self._view.ruleset
        thrown = min(1, (self._progress - _THROWN) / (1 - _THROWN))
        # The last dice land slowly, as they are the ones that decide.
        landed = shown.faces[: int((1 - (1 - thrown) ** 2) * len(shown.faces))]
        landed = shown.faces if battles.is_typed(shown.faces) else landed
        tumbling = max(0, shown.dice + landed.count(battles.EXPLODES) - len(landed))
        most = max(len(each.faces) for each in self._battle.revealed)
        score = [tally(ruleset, landed)]
        if height >= _ROOM_FOR_LARGE_SCORE:
            *top, foot = _large_digits(battles.hits_of(ruleset, landed))
            score = [*top, text(foot, "  ", score[0])]
        room = height - len(score)
        size = die_size_for(most, width, room)
        longest = len(draw_pool(ruleset, (), size, width, most))
        rows = [Content()] * ((room - longest) // 2)
        rows += draw_pool(ruleset, landed, size, width, tumbling)
        return rows + [Content()] * (room - len(rows)) + score


def _large_digits(number: int) -> list[Content]:
    """A number in Textual's large digits, which are three rows high."""
    glyphs = [DIGITS3X3_BOLD[3 * DIGITS.index(digit) :][:3] for digit in str(number)]
    rows = ("".join(part.ljust(3) for part in row) for row in zip(*glyphs, strict=True))
    return [text((row, "bold $accent")) for row in rows]


def _pool_line(shown: RevealedSide, line: PoolLine, width: int) -> Content:
    amount = line.hundredths / 100
    figure = f"{amount:.0f}" if line is shown.lines[0] else phrases.signed(amount)
    percent = "" if line.percent is None else f"{phrases.signed(line.percent)}%"
    figures = text(dim(f" {percent}"), f" {figure:>6}")
    label = line.label.removeprefix(f"{shown.strategy} ")  # the strategy is shown just above
    if len(label) > (room := width - figures.cell_length):
        label = label.partition(" (")[0]  # without the perks behind it, rather than cut short
    return text(fit(label, room), figures)


class OutcomePane(Panel):
    """Shows each side's losses and the aftermath, from the battle's public record alone."""

    DEFAULT_CSS = "OutcomePane { max-height: 50%; }"

    def __init__(self, battle: Battle, view: View, toll: Sequence[Content] = ()) -> None:
        """`toll` is the news of the units and commanders that were lost."""
        super().__init__()
        self._battle, self._view, self._result_hidden = battle, view, False
        self._toll = toll

    def tell(self, battle: Battle, view: View, *, hidden: bool = False) -> None:
        """Show `battle`. While `hidden`, the pane keeps its height but gives no result away."""
        self._battle, self._view, self._result_hidden = battle, view, hidden
        self._draw()

    def _draw(self) -> None:
        battle, view = self._battle, self._view
        if battle.revealed_sides is None:
            self.show(self._forces(None), "The strategies are not revealed yet")
            return
        losses = battle.losses or battles.losses_with(view.ruleset, battle, battle.soak)
        rest = [*_aftermath(view, battle, losses), *_sweep(view, battle), *self._toll]
        if self._result_hidden:
            title = "Counting" if view.ruleset.battle.average_dice else "The dice are in the air"
            self.show([*self._forces(None), *[" "] * len(rest)], title)
        else:
            verdict = text((_verdict(view, battle, losses), "bold"))
            self.show([*self._forces(losses), *rest], verdict)

    on_mount = on_resize = _draw

    def _forces(self, losses: Pair[int] | None) -> list[Content]:
        battle, rows = self._battle, []
        width = max(8, self.size.width // 3 - 14)
        for role, (side, power) in enumerate(zip(battle.sides, battle.powers, strict=True)):
            loss = losses[role] if losses else 0
            left = ("destroyed", "bold $marine") if loss == power else (str(power - loss), "bold")
            name = phrases.side_named(self._view, side).truncate(width + 4, ellipsis=True)
            bar = phrases.gauge(power, max(battle.powers), width, side_style(side), loss)
            result = [text(dim("→ "), left), _loss_breakdown(battle, role, loss)] if losses else []
            rows.append((name, bar, text(str(power)), *result))
        return [row.rstrip() for row in columns(rows, right=[2], gap=1)]


def _verdict(view: View, battle: Battle, losses: Pair[int]) -> str:
    if (
        battle.outcome is None
        and battle.sweep is None
        and battles.striking_role(battle) is not None
    ):
        return "As it stands, before any strikes elsewhere"
    words = _outcome_words(
        view, battle, battle.outcome or battles.outcome_with(battle, losses), losses
    )
    return words if battle.outcome else f"As it stands. {words}"


def _outcome_words(view: View, battle: Battle, outcome: Outcome, losses: Pair[int]) -> str:
    attacker, defender = map(view.side_name, battle.sides)
    place = view.galaxy.name(battle.place)
    match outcome:
        case "won" if battle.arena == "ground":
            return f"{place} falls to {attacker}"
        case "won":
            prize = "the raid goes on" if battle.raid else f"{place} is cleared"
            return f"Victory for {attacker}: {prize}"
        case "held" if battle.raid:
            return "The lane holds: the raid is off"
        case "held":
            broke_off = losses[ATTACKER] == battle.limit(ATTACKER)
            return phrases.sentence(f"{place} holds") + ": the attackers break off" * broke_off
        case "retreated":
            return f"The defenders fall back, and leave {place} to {attacker}"
        case "lost":
            return f"Victory for {defender}: the attackers are destroyed"
    return "Both forces are destroyed"


def _loss_breakdown(battle: Battle, role: Role, loss: int) -> Content:
    """A side's loss, and how the enemy's hits led to it."""
    mine, theirs = (
        battles.rolled_side(battle, each, battle.soak[each]) for each in (role, 1 - role)
    )
    aimed, landed = theirs.hits - theirs.soak, battles.hits_through(theirs, mine)
    blocked = aimed - (loss if loss < min(landed, mine.power) else landed)
    working = f"took {counted(aimed, 'hit')}" + f", soaked {blocked}" * bool(blocked)
    working += ", risked no more" * (loss == battle.limit(role))
    return text((f" {phrases.signed(-loss) if loss else 'no loss'}", "bold"), dim(f"  {working}"))


def _aftermath(view: View, battle: Battle, losses: Pair[int]) -> list[Content]:
    sentences = [
        f"{view.side_name(battle.sides[role])}: {soak} turned to soak."
        for role in (ATTACKER, DEFENDER)
        if (soak := battle.soak[role])
    ]
    if battle.arena == "ground":
        steps = battle.steps
        if not battle.losses:
            steps = battles.harm_with(view.ruleset, view.planets, battle, losses)
        harm = f"{steps} damage" if steps else "No damage"
        sentences.insert(0, f"{harm} to {view.galaxy.name(battle.place)}.")
    rules = [view.board.rules_of(side) for side in battle.sides]
    for role, loss in enumerate(losses):
        own, other = (battles.rolled_side(battle, it, battle.soak[it]) for it in (role, 1 - role))
        if loss < min(battles.hits_through(other, own), own.power):
            who = view.side_name(battle.sides[role])
            sentences.append(f"{who}: more hits than it needed, and the rest soak.")
        mine, theirs = battle.revealed[role].strategy, battle.revealed[1 - role].strategy
        if 0 < loss < battle.powers[role] and battles.loses_ships(rules[role], mine, theirs):
            who = view.side_name(battle.sides[role])
            how = "its forced pick is beaten" if role and battle.forced else "out-guessed"
            sentences.append(f"{who}: {how}, so the loss falls on whole units.")
    outcome = battle.outcome or battles.outcome_with(battle, losses)
    if battles.is_committed(rules[ATTACKER].campaign, outcome, battle.revealed[ATTACKER].strategy):
        sentences.append("The attackers are done for the turn.")
    elif outcome == "retreated" or (outcome == "won" and battle.arena == "space"):
        sentences.append("The attackers may press on.")
    return [dim(" ".join(sentences))] if sentences else []


def _sweep(view: View, battle: Battle) -> list[Content]:
    """The table of the strike groups' skirmishes (K1 to K3)."""
    sweep = battle.sweep
    if sweep is None or not sweep.skirmishes:
        return []
    rows = [
        tuple(map(dim, ("Strikes at", "power", "sent", "return fire", "lost"))),
        *(_skirmish(view, each, each.place in sweep.run) for each in sweep.skirmishes),
    ]
    return columns(rows, right=(1, 2, 4))


def _skirmish(view: View, skirmish: Skirmish, run: bool) -> Sequence[TextLike]:
    place = phrases.place_label(view, skirmish.place) + (", run" if run else "")
    cancelled = f", {skirmish.cancelled} cancel" if skirmish.cancelled else ""
    fire = f"{dice(skirmish.dice)}, {counted(skirmish.hits, 'hit')}{cancelled}"
    lost = text(("all", "bold $marine") if skirmish.loss == skirmish.power else str(skirmish.loss))
    name = text(place).truncate(26, ellipsis=True)
    return name, str(skirmish.power), str(skirmish.sent), fire, lost


class BattleReport(Vertical):
    """Both sides' pools and dice, above the outcome.

    It takes only names and the ruleset from the view, so it is the same for everybody.
    """

    DEFAULT_CSS = """
    BattleReport { height: 1fr; }
    BattleReport > #rolls { height: 1fr; }
    BattleReport #revealed-sides { height: 100%; }
    """
    HELP = f"""\
Each side's dice start from its power. Every modifier has a line, in dice, and the lines add up \
to the dice rolled.

{LEGEND}

Each hit removes one point of power, less the enemy's soak. Hits beyond the enemy's whole power \
are spare, and soak too; so are those beyond its limit of losses, if it has one."""

    def __init__(self, battle: Battle, view: View, toll: Sequence[Content] = ()) -> None:
        super().__init__()
        self._panes = [RevealedSidePane(battle, view, role) for role in (ATTACKER, DEFENDER)]
        self._revealed_sides = Horizontal(*self._panes, id="revealed-sides")
        self._outcome = OutcomePane(battle, view, toll)
        self.show(battle, view)

    def compose(self) -> ComposeResult:
        yield VerticalScroll(self._revealed_sides, id="rolls")
        yield self._outcome

    def show(self, battle: Battle, view: View, progress: float = 1) -> None:
        """Show `battle`. `progress`, from 0 to 1, is how far the reveal's animation has got."""
        for pane in self._panes:
            pane.show(battle, view, progress)
        self._revealed_sides.styles.min_height = self._panes[ATTACKER].least_height
        self._outcome.tell(battle, view, hidden=progress < 1)
        self.on_resize()

    def on_resize(self) -> None:
        self.call_after_refresh(self._fit)

    def _fit(self) -> None:
        """Give up the last border rather than scroll, as under a hosted war's top line."""
        needed = self._panes[ATTACKER].least_height + self._outcome.size.height + 2
        self._outcome.set_class(needed > self.size.height, "-open")
