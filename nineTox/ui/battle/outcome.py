"""The pane that shows a battle's result, or what the result would be as things stand."""

from collections.abc import Sequence

from textual.content import Content

from nineTox.chronicle.phrases import counted, dice
from nineTox.rules.knowledge.battles import (
    harm_with,
    hits_through,
    is_committed,
    loses_ships,
    losses_with,
    outcome_with,
    rolled_side,
    striking_role,
)
from nineTox.rules.model.battle import Battle, Outcome, Skirmish
from nineTox.rules.model.terms import ATTACKER, DEFENDER, Pair, Role
from nineTox.rules.model.view import View
from nineTox.ui.phrases import gauge, place_label, sentence, side_named, signed
from nineTox.ui.text import columns, dim, fit, text
from nineTox.ui.theme import side_style
from nineTox.ui.widgets.page import Panel


class OutcomePane(Panel):
    """Shows each side's losses and the aftermath, from the battle's public record alone."""

    DEFAULT_CSS = """
    OutcomePane { max-height: 50%; }
    """

    def __init__(self, battle: Battle, view: View) -> None:
        super().__init__()
        self._battle, self._view, self._result_hidden = battle, view, False
        self.toll: Sequence[Content] = ()  # the news of units and commanders that were lost

    def tell(self, battle: Battle, view: View, *, hidden: bool = False) -> None:
        """Show `battle`. While `hidden`, the pane keeps its height but gives no result away."""
        self._battle, self._view, self._result_hidden = battle, view, hidden
        self._draw()

    def on_mount(self) -> None:
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        battle, view = self._battle, self._view
        if battle.revealed_sides is None:
            self.show(self._forces(None), "The strategies are not revealed yet")
            return
        losses = battle.losses or losses_with(view.ruleset, battle, battle.soak)
        rest = [*_aftermath(view, battle, losses), *_sweep(view, battle), *self.toll]
        if self._result_hidden:
            self.show([*self._forces(None), *[" "] * len(rest)], "The dice are in the air")
        else:
            self.show(
                [*self._forces(losses), *rest], text((_verdict(view, battle, losses), "bold"))
            )

    def _forces(self, losses: Pair[int] | None) -> list[Content]:
        battle, rows = self._battle, []
        width = max(8, self.size.width // 3 - 14)
        for role, (side, power) in enumerate(zip(battle.sides, battle.powers, strict=True)):
            loss = losses[role] if losses else 0
            left = ("destroyed", "bold $marine") if loss == power else (str(power - loss), "bold")
            rows.append(
                (
                    side_named(self._view, side).truncate(width + 4, ellipsis=True),
                    gauge(power, max(battle.powers), width, side_style(side), loss),
                    str(power),
                    text(dim("→ "), left) if losses else "",
                    _loss_breakdown(battle, role, loss) if losses else "",
                )
            )
        return [row.rstrip() for row in columns(rows, right=[2], gap=1)]


def _verdict(view: View, battle: Battle, losses: Pair[int]) -> str:
    if battle.outcome is None and battle.sweep is None and striking_role(battle) is not None:
        return "As it stands, before the strike groups choose their targets"
    words = _outcome_words(view, battle, battle.outcome or outcome_with(battle, losses), losses)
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
            return sentence(f"{place} holds") + ": the attackers break off" * broke_off
        case "retreated":
            return f"The defenders fall back, and leave {place} to {attacker}"
        case "lost":
            return f"Victory for {defender}: the attackers are destroyed"
    return "Both forces are destroyed"


def _loss_breakdown(battle: Battle, role: Role, loss: int) -> Content:
    """A side's loss, and how the enemy's hits led to it."""
    mine, theirs = (rolled_side(battle, each, battle.soak[each]) for each in (role, 1 - role))
    aimed, landed = theirs.hits - theirs.soak, hits_through(theirs, mine)
    parts = [f"{counted(aimed, 'hit')}"]
    if aimed > landed:
        parts.append(f"{aimed - landed} soak")
    if loss < min(landed, mine.power):
        parts.append(f"{landed - loss} leftover")
    working = " − ".join(parts) + ", at its limit" * (loss == battle.limit(role))
    return text((f" {signed(-loss) if loss else 'no loss'}", "bold"), dim(f"  {working}"))


def _aftermath(view: View, battle: Battle, losses: Pair[int]) -> list[Content]:
    sentences = [
        f"{view.side_name(battle.sides[role])}: {soak} turned to soak."
        for role in (ATTACKER, DEFENDER)
        if (soak := battle.soak[role])
    ]
    if battle.arena == "ground":
        steps = (
            battle.steps if battle.losses else harm_with(view.ruleset, view.planets, battle, losses)
        )
        harm = f"{counted(steps, 'step')} of harm" if steps else "No harm"
        sentences.insert(0, f"{harm} to {view.galaxy.name(battle.place)}.")
    for role, loss in enumerate(losses):
        mine, theirs = battle.revealed[role].strategy, battle.revealed[1 - role].strategy
        if 0 < loss < battle.powers[role] and loses_ships(view.ruleset, mine, theirs):
            who = view.side_name(battle.sides[role])
            sentences.append(f"{who}: out-guessed, so the loss falls on whole units.")
    outcome = battle.outcome or outcome_with(battle, losses)
    if is_committed(view.ruleset.campaign, outcome, battle.revealed[ATTACKER].strategy):
        sentences.append("The attackers are committed.")
    elif outcome == "retreated":
        sentences.append("The attackers may press on.")
    return [dim(" ".join(sentences))] if sentences else []


def _sweep(view: View, battle: Battle) -> list[Content]:
    """The table of the strike groups' skirmishes (K1 to K3)."""
    sweep = battle.sweep
    if sweep is None or not sweep.skirmishes:
        return []
    rows = [
        tuple(map(dim, ("Strike groups at", "power", "sent", "return fire", "lost"))),
        *(_skirmish(view, each, each.place in sweep.run) for each in sweep.skirmishes),
    ]
    return columns(rows, right=(1, 2, 4))


def _skirmish(view: View, skirmish: Skirmish, run: bool) -> tuple[Content, ...]:
    place = place_label(view, skirmish.place) + (", run" if run else "")
    cancelled = f", {skirmish.cancelled} cancel" if skirmish.cancelled else ""
    return (
        fit(place, min(26, text(place).cell_length)),
        text(str(skirmish.power)),
        text(str(skirmish.sent)),
        text(f"{dice(skirmish.dice)}, {counted(skirmish.hits, 'hit')}{cancelled}"),
        text(("all", "bold $marine") if skirmish.loss == skirmish.power else str(skirmish.loss)),
    )
