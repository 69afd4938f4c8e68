"""Manoeuvres on offer: in a battle's own terms (C6), and on the screen of a council (C7)."""

from collections.abc import Sequence
from itertools import product
from typing import Final, cast

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets.option_list import Option

from nineTox.chronicle.phrases import counted
from nineTox.odds.viewer import Expectation, ViewerOdds
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.model.orders import Adopt, Answer
from nineTox.rules.model.questions import AskManoeuvre
from nineTox.rules.model.ruleset import Effect
from nineTox.rules.model.terms import Strategy
from nineTox.rules.model.view import View
from nineTox.ui.phrases import CASES, effect_words, hunch_words, manoeuvre_card, only_if
from nineTox.ui.text import dim, fit, lines, text
from nineTox.ui.widgets.dialogs import Menu
from nineTox.ui.widgets.page import Page

_NAME_WIDTH: Final = 18
_CASE_WIDTH: Final = 49  # so that a line fits the narrowest screen
HOW: Final = """\
A manoeuvre turns out as its best case or its worst, and you learn which at the reveal. Its chance \
is never shown, but its planner may have a hunch, and a better planner's counts for more."""


class Offers(Menu):
    """The manoeuvres that a roll turned up, and last the choice of none. The good one is marked."""

    DEFAULT_CSS = """
    Offers > .option-list--option { padding: 0; }
    Offers:focus > .option-list--option-highlighted {
        background: $panel; color: $foreground; text-style: none;
    }
    """

    def __init__(self, view: View, question: AskManoeuvre, cards: Sequence[Content]) -> None:
        briefed = view.battle_secrets and view.battle_secrets.manoeuvre
        keep = f"Keep to {view.ruleset.manoeuvres[briefed].name}" if briefed else "None of these"
        self._cards = [*cards, text((keep, "bold"))]
        super().__init__(*map(Option, self._cards))
        self._choices = [*map(Adopt, question.manoeuvres), Adopt(None)]
        self.highlighted = self._choices.index(cast(Adopt, good_answer(view, question)))

    def on_option_list_option_highlighted(self) -> None:
        for index, card in enumerate(self._cards):
            first, *rest = card.split(allow_blank=True)
            mark = ("▸" if index == self.highlighted else " ", "$accent")
            rows = [text(mark, first), *(row.pad_left(1) for row in rest)]
            self.replace_option_prompt_at_index(index, lines(rows))

    def action_cursor_up(self) -> None:
        """Stop at the top, since to go round would mark the choice of none."""
        self.highlighted = max(0, (self.highlighted or 0) - 1)

    def action_cursor_down(self) -> None:
        self.highlighted = min(self.option_count - 1, (self.highlighted or 0) + 1)

    @property
    def choice(self) -> Adopt:
        return self._choices[self.highlighted or 0]


def in_this_battle(
    view: View, key: str, hunch: int | None, odds: ViewerOdds | None, picks: Sequence[Strategy]
) -> Content:
    """A manoeuvre's best and worst case on two lines: by the odds, if there are any."""
    manoeuvre = view.ruleset.manoeuvres[key]
    heads = text((manoeuvre.name, "bold")), dim("" if hunch is None else hunch_words(hunch))
    cases = zip(CASES, (manoeuvre.best, manoeuvre.worst), strict=True)
    rows = []
    for head, (mark, effect) in zip(heads, cases, strict=True):
        words = _what_it_changes(view, odds, effect, picks) if odds else effect_words(effect)
        rows.append(text(fit(head, _NAME_WIDTH), mark, words))
    return lines(rows)


def _what_it_changes(
    view: View, odds: ViewerOdds, effect: Effect, picks: Sequence[Strategy]
) -> str:
    """What a case does in the matchup where it counts for most."""
    pairs = [
        (odds.with_effect(Effect(), *each), odds.with_effect(effect, *each))
        for each in product(picks, odds.answers)
        if effect.applies(*each)
    ]
    if not pairs:
        return f"nothing here: only {only_if(effect).removesuffix(', ')}"
    power = min(view.fighting.powers)

    def worth(case: Expectation) -> float:
        return case.edge + power * case.success - case.steps / 2

    before, after = max(pairs, key=lambda pair: abs(worth(pair[1]) - worth(pair[0])))
    changes = []
    for verb, figure in (("deal", "dealt"), ("lose", "lost"), ("damage", "steps")):
        if change := round(getattr(after, figure) - getattr(before, figure)):
            changes.append(f"{verb} {abs(change)} {'more' if change > 0 else 'less'}")
    while changes[1:] and len(only_if(effect) + ", ".join(changes)) > _CASE_WIDTH:
        changes.pop()
    return only_if(effect) + ", ".join(changes) if changes else effect_words(effect)


class ManoeuvreScreen(Page[Answer]):
    """Asks which manoeuvre a council is to brief its units on."""

    DEFAULT_CSS = """
    ManoeuvreScreen #body { align: center middle; }
    ManoeuvreScreen Offers, ManoeuvreScreen Offers:focus {
        max-width: 100; max-height: 100%; text-wrap: wrap;
        border: round $accent; border-title-color: $accent;
    }
    """
    commits = ("select",)
    HELP = f"""\
{HOW} One planned in council is likelier to go well: it is ready from your next turn, and is \
carried out in the first battle of its arena in which the prepared units are most of your power."""

    def __init__(self, view: View, question: AskManoeuvre) -> None:
        super().__init__("In council", text(("Tactical Strategy", "$accent")))
        cards = [
            lines([manoeuvre_card(view.ruleset.manoeuvres[key], hunch), ""])
            for key, hunch in with_hunches(question)
        ]
        self._offers = Offers(view, question, cards)
        units = counted(len(question.units), "unit")
        self._offers.border_title = f"Brief {units} on one manoeuvre, or none"

    def body(self) -> ComposeResult:
        yield self._offers

    def on_option_list_option_selected(self) -> None:
        self.answer(self._offers.choice)


def with_hunches(question: AskManoeuvre) -> list[tuple[str, int | None]]:
    """Each manoeuvre on offer with its planner's hunch, if it has hunches."""
    hunch_of = question.hunch_of if question.hunches else lambda _: None
    return [(key, hunch_of(key)) for key in question.manoeuvres]
