"""The base of the screens for picking (B1), with what may come before a pick (C5, O8)."""

import random
from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from nineTox.chronicle.phrases import dice
from nineTox.chronicle.records import humans_among
from nineTox.odds.phrases import chance_by_dice
from nineTox.odds.pools import OperationOdds, mean_hits, operation_odds
from nineTox.rules.knowledge.advice import is_fussy
from nineTox.rules.knowledge.battles import (
    COUNTER_TO,
    engagement,
    is_directed,
    known_strategy,
    own_units,
    sealing_question,
)
from nineTox.rules.knowledge.staff import agents_dice, operation_terms
from nineTox.rules.model.orders import (
    Adopt,
    Answer,
    Attack,
    Direct,
    DropBriefing,
    Improvise,
    Rally,
    Seal,
)
from nineTox.rules.model.questions import AskManoeuvre, AskStrategy
from nineTox.rules.model.terms import DEFENDER, STRATEGIES, CommanderId, Side, Strategy
from nineTox.rules.model.view import Officer, View
from nineTox.ui.base_app import app_of, key_for
from nineTox.ui.battle import manoeuvres, outlook, pick_history
from nineTox.ui.battle.forces import Forces
from nineTox.ui.battle.odds_table import OddsTable
from nineTox.ui.battle.perks_at_work import perks_at_work
from nineTox.ui.keys import PERKS, Action, actions
from nineTox.ui.phrases import battle_title, signed_dice
from nineTox.ui.text import dim, text
from nineTox.ui.widgets.dialogs import Choice, Choose, Confirm
from nineTox.ui.widgets.page import Page, Panel

T = TypeVar("T")


class Directed(NamedTuple):
    """A pick, and the Direct Strategy that is to be rolled just before it."""

    direct: Direct
    seal: Seal


class Prepared(NamedTuple):
    """An order, with the answer that the player has chosen for the question that will follow it."""

    first: Attack | Adopt
    then: Answer | Directed
    foreseen: View  # the battle as it was shown
    likely: Strategy | None  # the enemy's pick that was marked

    def is_for(self, view: View) -> bool:
        """Whether this is the question that the answer was chosen for."""
        asked = self.foreseen.side, self.foreseen.fighting.number
        return isinstance(view.question, AskStrategy) and (view.side, view.fighting.number) == asked

    def still_holds(self, view: View, players: Sequence[str] = ()) -> bool:
        """Whether the battle has brought no news on which the player might answer otherwise.

        The forecast named all who might lead the enemy, and their gifts. Which of them does is no
        news if a person picks for them, or if the pick already beats that leader's habit.
        """
        if sealing_question(self.foreseen) != view.question:
            return False
        if not isinstance(seal := self.then, Seal | Directed):
            return True
        pick = (seal.seal if isinstance(seal, Directed) else seal).strategy
        likely = pick_history.likely_pick(view, players)
        is_person = set(view.fighting.sides) <= set(humans_among(players))
        beats_it = likely is not None and pick == COUNTER_TO[likely]
        if is_person or beats_it:
            view = replace(view, leaders=self.foreseen.leaders)
        shown = engagement(self.foreseen), known_strategy(self.foreseen)
        is_same = shown == (engagement(view), known_strategy(view))
        return is_same and (beats_it or likely == self.likely)


class Mark(NamedTuple):
    """The card that a side had marked as a screen closed, to be marked on the battle's next."""

    side: Side
    battle: int
    strategy: Strategy | None


class PickPage(Page[T | Prepared], Generic[T]):
    """The base of the forecast and sealing screens: the cards, and the keys that answer them.

    It closes on the key that seals and draws nothing in response, so the pick is never shown.
    """

    DEFAULT_CSS = """
    PickPage Static.line { height: auto; padding: 0 1; }
    PickPage #plan { text-wrap: nowrap; text-overflow: ellipsis; }
    PickPage #details { height: 1fr; }
    PickPage #details > Panel { width: 1fr; height: 100%; }
    PickPage Offers, PickPage Offers:focus { height: auto; max-height: 7; }
    PickPage.-tall Offers { max-height: 11; }
    PickPage.-short.-cards Forces, PickPage.-short.-figures #balance { display: none; }
    """
    AUTO_FOCUS = "OddsTable"
    BINDINGS = actions(
        "Sealing",
        Action("seal_marked", "enter", "pick", "Pick the marked strategy"),
        Action("seal(0)", "1", "aggressive", "Pick the aggressive strategy", show=False),
        Action("seal(1)", "2", "cautious", "Pick the cautious strategy", show=False),
        Action("seal(2)", "3", "opportunistic", "Pick the opportunistic strategy", show=False),
        Action("by_lot", "m", "by lot", "Pick a strategy drawn by lot from your mix"),
        Action("advice", "5", "advice", "What the admiral would do now, to take or leave"),
        PERKS,
        Action("own_losses", "l", "every detail", "Be asked for every detail", show=False),
        Action("direct", "d", "direct", "Direct Strategy: roll for dice", show=False),
        Action("save", "s", "save the action", "Pick without Direct Strategy, or with", show=False),
        Action("improvise", "t", "tactical", "Tactical Strategy: roll for manoeuvres", show=False),
        Action("rally", "r", "rally", "Spend resolve to roll for free soak", show=False),
        Action("drop", "x", "drop manoeuvre", "Fight without the prepared manoeuvre", show=False),
    ) + actions(
        "Odds", Action("matchups", "n", "figures", "Show or hide the figures behind the cards")
    )
    commits: tuple[str, ...] = ("seal_marked", "seal", "by_lot", "direct", "improvise")
    HELP = f"""\
Each side picks a strategy in secret, and both are revealed together.

Before that, each commander may take its one action until your next turn. Direct Strategy rolls \
for more dice. Tactical Strategy rolls for manoeuvres: the cards show the marked one, and each \
case is worded for the matchup in which it counts most. {manoeuvres.HOW} A rally spends resolve \
for free soak, and needs no commander.

Once you have directed in a war, each pick has it rolled first, unless you save the action for \
another battle.

The best commander directs, and losses are spread for you where there is little to choose or where \
you defend at a shared keyboard, unless you ask for every detail.

The enemy's picks are shown with the latest at the right. {pick_history.LEGEND}"""

    def __init__(
        self,
        view: View,
        stage: str,
        aside: str,
        players: Sequence[str],
        leaders: Sequence[Officer | None] = (),
    ) -> None:
        """`players` are who plays each side, and `leaders` those who may lead the enemy."""
        super().__init__(f"{stage} · {battle_title(view, view.fighting)}", aside)
        self.view, self.question = view, sealing_question(view)
        self.likely = None if leaders[1:] else pick_history.likely_pick(view, players)
        dossier = pick_history.enemy_dossier(view, players)
        self.table = OddsTable(view, self.question.strategies, self.likely)
        self._leader = pick_history.enemy_leader(view, dossier)
        if leaders[1:] and not view.fighting.forced:
            self._leader = pick_history.possible_leaders_words(view, leaders, players)
        open_guess = not (leaders[1:] or known_strategy(view))
        is_read = dossier and dossier.follows > 0.5 and open_guess
        self._doctrines = pick_history.suggestions(view, dossier) if dossier and is_read else []
        self._forces = Forces(view, dossier, leader_is_known=not leaders[1:])
        self._own_losses = self._saves_action = False
        self._notes, self._note = Panel("Outlook"), Static(classes="line short-only")
        self._options = Static(classes="line")

    @property
    def mark(self) -> Mark:
        return Mark(self.view.me, self.view.fighting.number, self.table.chosen)

    def keep_mark(self, mark: Mark) -> None:
        """Mark the same card in the same battle, unless the enemy's pick is known by now."""
        if mark.strategy and mark[:2] == self.mark[:2] and not known_strategy(self.view):
            self.table.mark(self.table.chosen or mark.strategy)

    def body(self) -> ComposeResult:
        view = self.view
        enemy = view.fighting.sides[1 - view.fighting.role_of(view.me)]
        battles, record = pick_history.on_file(view, enemy), Panel("What they have picked")
        picks = pick_history.record(view, enemy, battles) if battles else [dim("Nothing yet.")]
        record.show([*self._doctrines, *picks])
        # Before anything is mounted, since a change of class would have it all styled again.
        self._show_matchups(app_of(self).settings.matchups)
        self._show_options()
        yield self._forces
        yield Static(outlook.balance(view), id="balance", classes="line short-only")
        yield Static(self._leader, classes="line")
        yield self.table
        yield from self.under_the_cards()
        yield Horizontal(self._notes, record, id="details", classes="tall-only")

    def under_the_cards(self) -> ComposeResult:
        if (secrets := self.view.battle_secrets) and secrets.manoeuvre:
            plan = self.cases([(secrets.manoeuvre, secrets.hunch or None)])[0]
            yield Static(plan, id="plan", classes="line")
        yield self._note
        yield self._options

    def cases(self, offered: Sequence[tuple[str, int | None]]) -> list[Content]:
        """The best and worst case in this battle of some manoeuvres, each with any hunch."""
        view, picks, odds = self.view, self.question.strategies, self.table.viewer_odds
        return [manoeuvres.in_this_battle(view, key, hunch, odds, picks) for key, hunch in offered]

    def action_matchups(self) -> None:
        self._show_matchups(not self.table.matchups)

    def _show_matchups(self, shown: bool) -> None:
        self.table.show_matchups(shown)
        self.set_class(shown, "-figures").set_class(not shown, "-cards")
        self.on_odds_table_solved()
        self.refresh_bindings()

    def on_odds_table_solved(self) -> None:
        view, odds = self.view, self.table.viewer_odds
        urgent = [*self.warnings(), *outlook.rolled_so_far(view)]
        perks, stakes = [*perks_at_work(view, view.fighting)], [*outlook.stakes(view)]
        notes = [
            *(outlook.by_the_mix(view, odds) if odds and self.table.matchups else ()),
            *(outlook.wreckage(view, odds) if odds else ()),
        ]
        decided = [*outlook.no_way_back(view), *(outlook.only_the_cost(view, odds) if odds else ())]
        self._note.update(Content(" ").join((urgent or decided or notes[:1]) + perks or stakes[:1]))
        self._notes.show(urgent + decided + perks + notes + stakes)

    def warnings(self) -> Iterator[Content]:
        """Lines that the player must not miss. A short screen runs them into one."""
        if len(self.question.strategies) == 1:
            yield text((self._why_forced, "bold $warning"))

    @property
    def _why_forced(self) -> str:
        view, (only,) = self.view, self.question.strategies
        if self.question.counsel and (leader := view.leaders[view.fighting.role_of(view.me)]):
            return f"{leader.name} is headstrong, and will only be {only}."
        if not view.fighting.forced or view.me != view.fighting.sides[DEFENDER]:
            return f"You must be {only}: the referee set that for this side."
        return f"You must be {only}: {outlook.why_forced(view)}."

    def _show_options(self) -> None:
        gain = self._directing(self._directors[0]) if self._directors else ""
        rally = self._rally(1).success if self.question.can_rally else 0
        labels = {
            "save": f"[{' ' if self._saves_action else '✓'}] direct: {gain}",
            "direct": "roll it now" if self._directs_by_habit else f"direct: {gain}",
            "improvise": "manoeuvre" if self._directs_by_habit else "find a manoeuvre",
            "rally": f"rally {chance_by_dice(self.view.ruleset, rally)}",
            "drop": "drop manoeuvre",
            "own_losses": f"[{'✓' if self._own_losses else ' '}] every detail",
        }
        # No-break spaces keep each option whole where the line wraps.
        entries = [
            text(
                (key_for(self.app, f"sealing.{action}"), "bold $accent"),
                f" {label}".replace(" ", "\N{NO-BREAK SPACE}"),
            ).stylize_before(f"@click=screen.{action}")
            for action, label in labels.items()
            if self.check_action(action, ())
        ]
        self._options.update(Content("  ").join(entries))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        question = self.question
        has_mix = len(question.strategies) > 1 and not known_strategy(self.view)
        return {
            "direct": bool(question.directors),
            "save": self._directs_by_habit,
            "improvise": question.can_improvise,
            "rally": question.can_rally,
            "drop": question.can_drop_briefing,
            "by_lot": self.table.matchups and has_mix,
        }.get(action, True)

    def give(self, order: Answer | Directed) -> None:
        """Close with an answer to the question of strategy."""
        raise NotImplementedError

    def take(self, order: Answer | None) -> None:
        if order is not None:
            self.give(order)

    def action_seal(self, number: int) -> None:
        self._seal(STRATEGIES[number])

    def action_seal_marked(self) -> None:
        self._seal(self.table.marked)

    def action_by_lot(self) -> None:
        if self.table.viewer_odds:
            mix = self.table.viewer_odds.mix
            self._seal(random.choices(list(mix), list(mix.values()))[0])
        else:
            self.refuse("There is no mix to draw from until the odds are known.")

    def _seal(self, strategy: Strategy) -> None:
        seal = Seal(strategy, self._own_losses)
        if strategy not in self.question.strategies:
            self.refuse(self._why_forced)
        elif self._directs_by_habit and not self._saves_action:
            self.give(Directed(Direct(self._directors[0]), seal))
        else:
            self.give(seal)

    @property
    def _directs_by_habit(self) -> bool:
        """Whether a pick brings Direct Strategy with it. In a puzzle, it never does."""
        view = self.view
        wants_a_say = self._own_losses or is_fussy(view) or view.doctrines
        is_open = self.question.directors and not isinstance(view.question, AskManoeuvre)
        return bool(is_open and not wants_a_say and _has_directed(view))

    def action_save(self) -> None:
        self._saves_action = not self._saves_action
        self._show_options()

    def action_own_losses(self) -> None:
        self._own_losses = not self._own_losses
        self._show_options()
        self.refresh_bindings()

    @property
    def _directors(self) -> list[CommanderId]:
        """Those who may direct, the best first. Of equals, the leader stays free to improvise."""
        leader = self.view.battle_secrets.leader if self.view.battle_secrets else None
        return sorted(
            self.question.directors, key=lambda it: (-self._points_rolled(it), it == leader)
        )

    def _points_rolled(self, index: CommanderId) -> float:
        commander, ruleset = self.view.army.commanders[index], self.view.ruleset
        hits = mean_hits(ruleset, commander.clout + commander.strategy)
        return hits * ruleset.command.points_per_hit

    def _directing(self, index: CommanderId) -> str:
        free = len(own_units(self.view)) * self.view.ruleset.command.free_points
        return f"about {signed_dice(round(min(free, self._points_rolled(index))))}"

    def action_direct(self) -> None:
        commanders = self.view.army.commanders
        choices: list[Choice[Answer]] = [
            Choice(Direct(index), commanders[index].name, self._directing(index))
            for index in self._directors
        ]
        if choices[1:] and (self._own_losses or is_fussy(self.view)):
            message = dim("It is the commander's one action until your next turn.")
            self.app.push_screen(Choose("Who directs?", choices, message=message), self.take)
        else:
            self.give(choices[0].value)

    def action_improvise(self) -> None:
        self.give(Improvise())

    def action_drop(self) -> None:
        dialog = Confirm("Drop the manoeuvre", "The units fight without it, and it is lost.")
        self.app.push_screen(dialog, lambda yes: self.take(DropBriefing() if yes else None))

    def action_rally(self) -> None:
        choices: list[Choice[Answer]] = []
        for resolve in range(1, self.view.agency.resolve + 1):
            odds, pool = self._rally(resolve), dice(agents_dice(self.view.ruleset, resolve))
            chance = chance_by_dice(self.view.ruleset, odds.success)
            note = f"{chance} to succeed, {odds.worth:.1f} free soak on average"
            choices.append(Choice(Rally(resolve), f"{resolve} resolve, {pool}", note))
        message = dim("Resolve is refilled as your turn opens.")
        self.app.push_screen(Choose("Rally", choices, message=message), self.take)

    def _rally(self, resolve: int) -> OperationOdds:
        terms = operation_terms(self.view, "rally", None, resolve)
        return operation_odds(self.view.ruleset, "rally", terms)


def _has_directed(view: View) -> bool:
    fought = (each for each in view.history if view.me in each.sides and each.revealed_sides)
    return any(is_directed(each.revealed[each.role_of(view.me)]) for each in fought)
