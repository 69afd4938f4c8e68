"""The screen for adopting one of the manoeuvres that a roll turned up, or none (C6, C7)."""

from textual.app import ComposeResult
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from nineTox.chronicle.phrases import counted
from nineTox.rules.knowledge.advice import good_answer
from nineTox.rules.knowledge.battles import manoeuvre_chances
from nineTox.rules.model.orders import Adopt, Answer
from nineTox.rules.model.questions import AskManoeuvre
from nineTox.rules.model.view import View
from nineTox.ui.battle.forces import Forces
from nineTox.ui.phrases import battle_title, manoeuvre_card
from nineTox.ui.text import dim, text
from nineTox.ui.widgets.dialogs import Menu
from nineTox.ui.widgets.page import Page


class ManoeuvreScreen(Page[Answer]):
    DEFAULT_CSS = """
    ManoeuvreScreen #body { align: center middle; }
    ManoeuvreScreen #body > Forces { height: 10; max-width: 100; }
    ManoeuvreScreen.-tall #body > Menu { max-height: 65%; }
    ManoeuvreScreen #stakes { width: 100%; max-width: 100; padding: 0 2; }
    ManoeuvreScreen Menu, ManoeuvreScreen Menu:focus {
        max-width: 100; max-height: 85%; text-wrap: wrap;
        border: round $accent; border-title-color: $accent;
    }
    ManoeuvreScreen Menu > .option-list--separator { color: $faint; }
    ManoeuvreScreen Menu:focus > .option-list--option-highlighted {
        background: $panel; color: $foreground; text-style: none;
    }
    ManoeuvreScreen Menu:focus:nocolor > .option-list--option-highlighted { text-style: reverse; }
    """
    commits = ("select",)
    HELP = """\
A manoeuvre turns out as its best case or its worst, and you learn which at the reveal. Its true \
chance is never shown. One planned in council is likelier to go well: it is ready from your next \
turn, and is carried out in the first battle of its arena in which the briefed units are most of \
your power."""

    def __init__(self, view: View, question: AskManoeuvre) -> None:
        subject = "In council" if question.units else battle_title(view, view.fighting)
        super().__init__(subject, text(("Tactical Strategy", "$accent")))
        self._view, self._question = view, question
        self._choices = [*map(Adopt, question.manoeuvres), Adopt(None)]

    def body(self) -> ComposeResult:
        view, question = self._view, self._question
        good = good_answer(view, question)
        cards = [manoeuvre_card(view.ruleset.manoeuvres[key]) for key in question.manoeuvres]
        briefed = view.battle_secrets and view.battle_secrets.manoeuvre
        keep = f"Keep to {view.ruleset.manoeuvres[briefed].name}" if briefed else "None of these"
        options: list[Option | None] = []
        for card in (*cards, text((keep, "bold"))):
            options += [Option(card), None]
        menu = Menu(*options[:-1])
        menu.highlighted = next(index for index, each in enumerate(self._choices) if each == good)
        whom = f"Brief {counted(len(question.units), 'unit')} on" if question.units else "Adopt"
        menu.border_title = f"{whom} one manoeuvre, or none"
        if view.battle_secrets:
            yield Forces(view).add_class("tall-only")
        yield menu
        yield Static(dim(self._stakes()), id="stakes")

    def _stakes(self) -> str:
        view = self._view
        least, most = manoeuvre_chances(view)
        chance = f"The best case has a hidden chance, from {least}% to {most}%."
        if view.battle_secrets is None:
            return chance
        role = view.fighting.role_of(view.me)
        return f"{chance} Power {view.fighting.powers[role]} : {view.fighting.powers[1 - role]}."

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._choices[event.option_index])
