"""The screen that asks for a strategy once a battle has opened (B1)."""

from collections.abc import Iterator, Sequence
from typing import cast

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.content import Content

from nineTox.chronicle.records import humans_among
from nineTox.rules.knowledge.battles import (
    known_strategy,
    sight_in,
)
from nineTox.rules.model.orders import (
    Answer,
    Order,
    Seal,
)
from nineTox.rules.model.questions import AskManoeuvre
from nineTox.rules.model.terms import DEFENDER
from nineTox.rules.model.view import View
from nineTox.ui.base_app import app_of
from nineTox.ui.battle import manoeuvres
from nineTox.ui.battle.advice_dialog import AdviceDialog
from nineTox.ui.battle.pick_page import Directed, PickPage, Prepared
from nineTox.ui.phrases import warning
from nineTox.ui.text import text


class SealingScreen(PickPage[Answer | Directed]):
    """Asks for a strategy, and for one of any manoeuvres on offer: one key can choose both."""

    DEFAULT_CSS = """
    SealingScreen #heading { background: $accent; color: $background; }
    SealingScreen.-defending #heading { background: $warning; }
    """
    AUTO_FOCUS = "Offers, OddsTable"
    commits = ("select", *PickPage.commits)

    def __init__(
        self, view: View, players: Sequence[str], *, earlier: Answer | Directed | None = None
    ) -> None:
        """`earlier` is an answer that was chosen beforehand, and that news has overtaken."""
        offered = view.question if isinstance(view.question, AskManoeuvre) else None
        aside = "mark a manoeuvre, then pick" if offered else "pick your strategy"
        self._defends = view.fighting.role_of(view.me) == DEFENDER
        stage = "You are attacked" if self._defends else "You have attacked"
        super().__init__(view, stage, aside, players)
        self.set_class(self._defends, "-defending")
        self._again, self._offered = earlier is not None, offered
        if isinstance(earlier, Seal | Directed):
            self._start_from(earlier)
        self._solo = view.teams.count(humans_among(players)) == 1  # rivals have no adviser
        self._offers: manoeuvres.Offers | None = None
        if offered:
            cards = self.cases(manoeuvres.with_hunches(offered))
            self._offers = manoeuvres.Offers(view, offered, cards)
            self.table.can_focus = False

    def _start_from(self, earlier: Seal | Directed) -> None:
        """Mark an earlier pick, unless the enemy's is now known and so has a best reply."""
        seal = earlier.seal if isinstance(earlier, Directed) else earlier
        self._own_losses = seal.own_losses
        self._saves_action = self._directs_by_habit and seal is earlier
        if not known_strategy(self.view):
            self.table.mark(seal.strategy)

    def under_the_cards(self) -> ComposeResult:
        yield from [self._offers] if self._offers else super().under_the_cards()

    def warnings(self) -> Iterator[Content]:
        if spied := self.view.spied:
            words = f"Your spy reports that they are {spied}."
            sight = sight_in(self.view.board, self.view.fighting)
            if sight and sight.role == self.view.fighting.role_of(self.view.me):
                words = f"You see that they are {spied} ({sight.name})."
            yield text((words, "bold $accent"))
        elif self._again:
            yield warning("This is not quite the battle that was forecast, so choose again.")
        elif self._defends and self.question.strategies[1:] and not _has_defended(self.view):
            words = "Pick in secret, as when you attack. “Hold” is your chance to stay put."
            yield text((words, "$accent"))
        yield from super().warnings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        must_wait = ("seal_marked", "advice", "direct", "improvise", "rally", "drop")
        if self._offers and action in must_wait:
            return False
        if action == "advice":  # against an open side, as in a puzzle, there is nothing to guess
            return self._solo and app_of(self).offers_advice and not self.view.doctrines
        return super().check_action(action, parameters)

    def _with_the_marked_offer(self) -> View:
        view, secrets = self.view, self.view.battle_secrets
        if self._offers and self._offered and secrets and (key := self._offers.choice.manoeuvre):
            hunch = self._offered.hunch_of(key)
            secrets = replace(secrets, manoeuvre=key, hunch=hunch, briefing=None)
        return replace(view, battle_secrets=secrets)

    def on_option_list_option_highlighted(self) -> None:
        self.table.show(self._with_the_marked_offer())

    def on_option_list_option_selected(self) -> None:
        if self._offers:
            self.answer(self._offers.choice)

    def give(self, order: Answer | Directed) -> None:
        if self._offers:
            adopted = self._with_the_marked_offer()
            self.answer(Prepared(self._offers.choice, order, adopted, self.likely))
        else:
            self.answer(order)

    def action_advice(self) -> None:
        def follow(orders: tuple[Order, ...] | None) -> None:
            self.take(cast(Answer, orders[0]) if orders else None)

        self.app.push_screen(AdviceDialog(self.view), follow)


def _has_defended(view: View) -> bool:
    return any(each.sides[DEFENDER] == view.me and not each.forced for each in view.history)
