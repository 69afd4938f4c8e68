"""The screen for sealing a strategy (B1), and the actions that may come first (C5 to C7, O8)."""

import random
from collections.abc import Iterator
from typing import cast

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from nineTox.chronicle.phrases import dice, strategy_name
from nineTox.odds.phrases import percent
from nineTox.odds.pools import OperationOdds, operation_odds
from nineTox.rules.knowledge.battles import known_strategy
from nineTox.rules.knowledge.staff import agents_dice, operation_terms
from nineTox.rules.model.orders import Answer, Direct, DropBriefing, Improvise, Rally, Seal
from nineTox.rules.model.questions import AskStrategy
from nineTox.rules.model.terms import DEFENDER, STRATEGIES, Strategy
from nineTox.rules.model.view import View
from nineTox.ui.base_app import key_for
from nineTox.ui.battle import pick_history
from nineTox.ui.battle.advice_dialog import AdviceDialog
from nineTox.ui.battle.forecast import OddsPage
from nineTox.ui.keys import Action, actions
from nineTox.ui.text import dim, text
from nineTox.ui.widgets.dialogs import Choice, Choose, Confirm


class SealingScreen(OddsPage[Answer]):
    """Asks for a strategy, beside the odds.

    It closes on the key that seals and draws nothing in response, so the pick is never shown.
    """

    DEFAULT_CSS = """
    SealingScreen #options { height: auto; padding: 0 1; }
    """
    BINDINGS = actions(
        "Sealing",
        Action("seal_marked", "enter", "seal", "Seal the marked strategy"),
        Action("seal(0)", "1", "aggressive", "Seal the aggressive strategy", show=False),
        Action("seal(1)", "2", "cautious", "Seal the cautious strategy", show=False),
        Action("seal(2)", "3", "opportunistic", "Seal the opportunistic strategy", show=False),
        Action("by_lot", "m", "by lot", "Seal a strategy drawn by lot from your mix"),
        Action("advice", "5", "advice", "What the admiral would do now, to take or leave"),
        Action("own_losses", "l", "own losses", "Be called back to spread your losses", show=False),
        Action("direct", "d", "direct", "Direct Strategy: roll for points", show=False),
        Action("improvise", "t", "tactical", "Tactical Strategy: roll for manoeuvres", show=False),
        Action("rally", "r", "rally", "Spend resolve to roll for free soak", show=False),
        Action("drop", "x", "drop briefing", "Fight without the briefed manoeuvre", show=False),
    )
    commits = ("seal_marked", "seal", "by_lot")
    HELP = f"""\
Seal a strategy by its number, or mark it and take it. Both sides' are revealed together.

Before that, a commander who has not acted may take one action. Direct Strategy rolls for points, \
which become dice and free soak. Tactical Strategy rolls for manoeuvres, of which you may adopt \
one. A rally spends resolve for free soak, and needs no commander.

A defender who shares the keyboard has its losses and strikes chosen for it, unless it asks.

The enemy's picks are shown with the latest at the right. {pick_history.LEGEND}"""

    def __init__(
        self, view: View, question: AskStrategy, *, alone: bool, solo: bool = False
    ) -> None:
        super().__init__(view, "seal your strategy", question.strategies)
        self._question = question
        self._role = view.fighting.role_of(view.me)
        self._alone, self._solo = alone, solo
        self._own_losses = False
        self._options = Static(id="options")

    def body(self) -> ComposeResult:
        yield from super().body()
        yield self._options

    def on_mount(self) -> None:
        self._show_options()

    def warnings(self) -> Iterator[Content]:
        if self.view.spied:
            name = strategy_name(self.view.fighting, 1 - self._role, self.view.spied)
            yield text((f"Your spy reports: they have sealed {name}.", "bold $accent"))
        if len(self._question.strategies) == 1:
            yield text((self._why_forced, "bold $warning"))

    @property
    def _why_forced(self) -> str:
        name = strategy_name(self.view.fighting, self._role, self._question.strategies[0])
        if (
            self._question.counsel
            and self.view.battle_secrets
            and self.view.battle_secrets.leader is not None
        ):
            leader = self.view.army.commanders[self.view.battle_secrets.leader]
            return f"{leader.name} is headstrong, and will hear of nothing but {name}."
        return f"This fleet's strategy is forced: {name}."

    def _show_options(self) -> None:
        labels = {
            "direct": "Direct Strategy",
            "improvise": "Tactical Strategy",
            "rally": f"rally {percent(self._rally(1).success)}" if self._question.can_rally else "",
            "drop": "drop briefing",
            "own_losses": f"[{'✓' if self._own_losses else ' '}] my own losses and strikes",
        }
        # No-break spaces keep each option whole where the line wraps.
        entries = [
            text(
                (key_for(self.app, f"sealing.{action}"), "bold $accent"),
                f" {label}".replace(" ", "\N{NO-BREAK SPACE}"),
            )
            for action, label in labels.items()
            if self.check_action(action, ())
        ]
        self._options.update(Content("  ").join(entries))
        self._options.display = bool(entries)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        question = self._question
        has_mix = len(question.strategies) > 1 and not known_strategy(self.view)
        return {
            "direct": bool(question.directors),
            "improvise": question.can_improvise,
            "rally": question.can_rally,
            "drop": question.can_drop_briefing,
            "own_losses": self._role == DEFENDER and not self._alone,
            "advice": self._solo,
            "by_lot": self.table.matchups and has_mix,
        }.get(action, True)

    def action_seal(self, number: int) -> None:
        self._seal(STRATEGIES[number])

    def action_seal_marked(self) -> None:
        self._seal(self.table.marked)

    def action_advice(self) -> None:
        self.app.push_screen(
            AdviceDialog(self.view),
            lambda orders: self._take(cast(Answer, orders[0]) if orders else None),
        )

    def action_by_lot(self) -> None:
        if self.table.viewer_odds:
            mix = self.table.viewer_odds.mix
            self._seal(random.choices(list(mix), list(mix.values()))[0])
        else:
            self.refuse("There is no mix to draw from until the odds are known.")

    def _seal(self, strategy: Strategy) -> None:
        if strategy in self._question.strategies:
            self.answer(Seal(strategy, self._own_losses))
        else:
            self.refuse(self._why_forced)

    def action_own_losses(self) -> None:
        self._own_losses = not self._own_losses
        self._show_options()

    def action_direct(self) -> None:
        commanders = self.view.army.commanders
        choices = [
            Choice[Answer](
                Direct(index), each.name, f"Clout {each.clout} + Strategy {each.strategy}"
            )
            for index in self._question.directors
            for each in [commanders[index]]
        ]
        points = self.view.ruleset.command.points_per_hit
        self._offer(
            "Direct Strategy",
            f"Each hit gives {points} points to hand out as dice. It is the commander's one action "
            "until your next upkeep.",
            choices,
        )

    def action_improvise(self) -> None:
        self._confirm(
            "Tactical Strategy",
            "Your leader rolls Reaction + Strategy, and each hit turns up a manoeuvre that you may "
            "adopt. It is the commander's one action until your next upkeep.",
            Improvise(),
        )

    def action_drop(self) -> None:
        self._confirm(
            "Drop the briefing", "The units fight without it, and it is lost.", DropBriefing()
        )

    def action_rally(self) -> None:
        choices = [
            Choice[Answer](
                Rally(resolve),
                f"{resolve} resolve, {dice(agents_dice(self.view.ruleset, resolve))}",
                f"{percent(odds.success)} to succeed, {odds.worth:.1f} free soak on average",
            )
            for resolve in range(1, self.view.agency.resolve + 1)
            for odds in [self._rally(resolve)]
        ]
        self._offer("Rally", dim("Resolve is refilled at your upkeep."), choices)

    def _rally(self, resolve: int) -> OperationOdds:
        terms = operation_terms(self.view, "rally", None, resolve)
        return operation_odds(self.view.ruleset, "rally", terms)

    def _offer(self, title: str, message: str | Content, choices: list[Choice[Answer]]) -> None:
        self.app.push_screen(Choose(title, choices, message=message), self._take)

    def _confirm(self, title: str, message: str, order: Answer) -> None:
        self.app.push_screen(
            Confirm(title, message), lambda yes: self._take(order if yes else None)
        )

    def _take(self, order: Answer | None) -> None:
        if order is not None:
            self.answer(order)
