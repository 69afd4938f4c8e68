"""The screen that reveals a battle, which both sides may watch, and its choice of soak (B5)."""

from collections.abc import Sequence
from time import monotonic
from typing import Final

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.content import Content
from textual.timer import Timer
from textual.widget import Widget

from nineTox.rules.knowledge.battles import good_soak, losses_with, soak_open_to
from nineTox.rules.model.battle import Battle
from nineTox.rules.model.orders import Answer, Soak
from nineTox.rules.model.questions import AskSoak
from nineTox.rules.model.terms import ATTACKER, DEFENDER, replaced_at
from nineTox.rules.model.view import View
from nineTox.ui.base_app import app_of
from nineTox.ui.battle.report import BattleReport
from nineTox.ui.keys import PERKS, Action, actions
from nineTox.ui.phrases import battle_title, side_named
from nineTox.ui.text import dim, fit, lines, text
from nineTox.ui.widgets.dial import LESS_AND_MORE, Dial, DialInput
from nineTox.ui.widgets.dialogs import Passable
from nineTox.ui.widgets.page import Page

_ANIMATION_SECONDS: Final = 2.2
_FRAMES_A_SECOND: Final = 20


class SoakScale(Widget):
    """Shows the amounts of soak on offer and, where there is room, the losses with each."""

    DEFAULT_CSS = """
    SoakScale { height: 1; padding: 0 1; text-wrap: nowrap; }
    .-tall SoakScale {
        height: 5; border: round $accent; border-title-color: $accent; border-subtitle-color: $dim;
    }
    """
    SCOPED_CSS = False

    def __init__(self, battle: Battle, view: View, question: AskSoak) -> None:
        super().__init__()
        self._battle, self._view, self.most = battle, view, question.most
        self._role = battle.role_of(question.side)
        self.hits = good_soak(view.ruleset, battle, self._role)
        who = side_named(view, question.side)
        self.border_title = text(who, f": turn up to {question.most} of your hits to soak")
        if self._role == ATTACKER and soak_open_to(view.ruleset, battle, DEFENDER):
            self.border_subtitle = "they soak after you: this shows their best reply"

    def battle_with(self, hits: int) -> Battle:
        """The battle with `hits` soaked and, if the attacker soaks, the defender's best reply."""
        battle = replace(self._battle, soak=replaced_at(self._battle.soak, self._role, hits))
        if self._role == ATTACKER:
            return replace(battle, soak=(hits, good_soak(self._view.ruleset, battle, DEFENDER)))
        return battle

    def render(self) -> Content:
        battle, role = self._battle, self._role
        cell = len(str(max(*battle.powers, self.most))) + 3
        labels = [dim("soak"), dim("you lose"), dim("they lose")]
        if self.size.height < len(labels):
            who = side_named(self._view, battle.sides[role]).truncate(16, ellipsis=True)
            labels[0] = text(who, (f": soak up to {self.most}", "bold"))
        margin = max(label.cell_length for label in labels) + 3
        per_row = max(1, (self.size.width - margin - 2) // cell)
        first = max(0, min(self.hits - per_row // 2, self.most + 1 - per_row))
        amounts = range(first, min(first + per_row, self.most + 1))
        rows = [fit(label, margin - 2) + dim(" …" if first else "  ") for label in labels]
        for hits in amounts:
            losses = losses_with(self._view.ruleset, battle, self.battle_with(hits).soak)
            lost = (
                f"{losses[of]}{' †'[losses[of] == battle.powers[of]]}" for of in (role, 1 - role)
            )
            style = "bold reverse $accent" if hits == self.hits else ""
            for line, figure in enumerate([f"{hits} ", *lost]):
                rows[line] += text((figure.rjust(cell), style))
        rows[0] += dim(" …" if amounts.stop <= self.most else "")
        return lines(rows)


class RevealScreen(Page[Answer], Passable[Answer], DialInput):
    """Animates a battle's reveal and, given `soak`, asks how many hits to soak.

    With neither `animate` nor `soak`, it is simply the battle's report.
    """

    DEFAULT_CSS = "RevealScreen SoakScale.concealed { visibility: hidden; }"
    BINDINGS = actions(
        "Reveal",
        Action("skip", "enter,space", "skip", "Let all the dice land"),
        Action("soak", "enter", "take this soak", "Turn the marked hits to soak", priority=True),
        Action("go_on", "enter", "go on", "Leave the report"),
        *LESS_AND_MORE,
        Action("soak_none", "0", "none", "Keep every hit for damage"),
        Action("soak_most", "a", "all", "Soak as much as you may"),
        PERKS,
    )
    commits = ("soak",)
    HELP = """\
A cautious side, having seen both rolls, may turn some of its hits into soak. Each then does no \
damage, and cancels one of the enemy's. A good amount is marked to start with; † is a force \
destroyed.

In your own turn, the key of your next order leaves the report too. Between people at one \
keyboard, so does the key that lifts a curtain, which then does not fall."""

    def __init__(
        self,
        battle: Battle,
        view: View,
        *,
        soak: AskSoak | None = None,
        animate: bool = True,
        toll: Sequence[Content] = (),
        shared: bool = False,
    ) -> None:
        """It is `shared` if both sides are at this keyboard to watch."""
        when = dim(f"battle {battle.number}, round {battle.round}")
        aside = text(("Everybody may look.", "bold $accent")) if shared else when
        super().__init__(battle_title(view, battle), aside)
        self._shared = shared
        self._battle, self._view, self._animated = battle, view, animate and not view.doctrines
        self._report = BattleReport(battle, view, toll)
        self._scale = SoakScale(battle, view, soak) if soak else None
        self._playing: Timer | None = None

    def body(self) -> ComposeResult:
        yield self._report
        if self._scale:
            yield self._scale

    def on_mount(self) -> None:
        if self._animated and self._battle.revealed_sides and app_of(self).settings.animation:
            start = monotonic()
            self._playing = self.set_interval(
                1 / _FRAMES_A_SECOND, lambda: self._show((monotonic() - start) / _ANIMATION_SECONDS)
            )
            self.refresh_bindings()
        self._show(0 if self._playing else 1)

    def _show(self, progress: float) -> None:
        if progress >= 1 and self._playing:
            self._playing.stop()
            self._playing = None
            self.refresh_bindings()
        if self._scale:
            self._scale.set_class(self._playing is not None, "concealed")
            cost = "Each hit that you soak with deals nothing, and cancels one of theirs."
            self.remark(" " if self._playing else dim(cost))
        elif self.onward_hint and not self._playing:
            (self.remark if self._shared else self.aside.update)(dim(f"next: {self.onward_hint}"))
        self._report.show(self.shown, self._view, progress if self._playing else 1)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "skip":
            return self._playing is not None
        if action in ("soak", "turn", "soak_none", "soak_most"):
            return self._playing is None and self._scale is not None
        return action != "go_on" or (self._playing is None and self._scale is None)

    @property
    def is_passable(self) -> bool:
        return self._playing is None

    @property
    def shown(self) -> Battle:
        """The battle as it is on the screen, with the marked soak."""
        return self._scale.battle_with(self._scale.hits) if self._scale else self._battle

    def action_skip(self) -> None:
        self._show(1)

    def action_go_on(self) -> None:
        self.answer(None)

    def action_soak(self) -> None:
        if self._scale:
            self.answer(Soak(self._scale.hits))

    def marked_dial(self) -> Dial[int] | None:
        if self._scale and not self._playing:
            return Dial(self._scale.hits, range(self._scale.most + 1), self._mark)
        return None

    def _mark(self, hits: int) -> None:
        if self._scale:
            self._scale.hits = min(hits, self._scale.most)
            self._scale.refresh()
            self._show(1)

    def action_soak_none(self) -> None:
        self._mark(0)

    def action_soak_most(self) -> None:
        self._mark(max(shown.hits for shown in self._battle.revealed))
