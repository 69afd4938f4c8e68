"""The page of a war's perks, on which an upgrade is also picked (P1 to P5)."""

from collections.abc import Iterator, Sequence
from typing import Final

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from nineTox.chronicle.phrases import listed
from nineTox.rules.knowledge.preview import preview
from nineTox.rules.knowledge.race import offer_rounds
from nineTox.rules.model.orders import Upgrade
from nineTox.rules.model.perks import Perk
from nineTox.rules.model.terms import NEUTRAL, Side
from nineTox.rules.model.view import View
from nineTox.ui.keys import Action, actions
from nineTox.ui.map.symbols import PRIZE
from nineTox.ui.phrases import side_named
from nineTox.ui.text import TextLike, dim, fit, lines, text
from nineTox.ui.widgets.dialogs import Menu
from nineTox.ui.widgets.page import Page, Panel

_NAME_WIDTH: Final = 21
_MARGINS: Final = 6  # a border, its padding and a scroll bar


class PerksPage(Page[Upgrade]):
    """Lists the twist, every side's perks and the prizes. While `choosing`, it offers upgrades."""

    DEFAULT_CSS = """
    PerksPage Panel { height: 1fr; }
    PerksPage Menu, PerksPage Menu:focus {
        height: auto; max-height: 50%; border: round $accent; border-title-style: bold;
    }
    """
    AUTO_FOCUS = "Menu, Panel"
    BINDINGS = actions(
        "Perks",
        Action("close", "enter", "go on", "Close this and go on", runs="cancel"),
        *(
            Action(f"take({index})", f"{index + 1}", f"upgrade {index + 1}", "Take it", show=False)
            for index in range(4)
        ),
    )
    commits = ("select", "take")
    HELP = """A perk bends a rule for whoever has it, and none is secret. The twist is everybody's.
    A prize serves whoever holds its planet, from that side's next turn.

    An upgrade is taken by its number, or with Enter. Esc puts it off, and the offer stays open
    until the next one replaces it."""

    def __init__(
        self, view: View, *, choosing: bool = False, key: str = "", news: Sequence[Content] = ()
    ) -> None:
        """`key` would bring the page back, if the player may not know it. `news` heads the list."""
        super().__init__("Perks", dim(f"{key} brings this back" * bool(key)))
        self._view, self._panel, self._menu = view, Panel(), Menu()
        self._news = [text(("Since your last turn", "$accent")), *news] if news else []
        self._offer = view.variety.offers[view.me] if choosing else ()

    def body(self) -> ComposeResult:
        if self._offer:
            self._menu.border_title = "Take one upgrade"
            yield self._menu
        yield self._panel

    def on_resize(self) -> None:
        view, marked = self._view, self._menu.highlighted or 0
        self._menu.set_options(
            Option(self._perk(view.ruleset.perks[key], text((str(number), "bold"))))
            for number, key in enumerate(self._offer, 1)
        )
        self._menu.highlighted = marked
        self._panel.show([*self._news, *self._rows()])
        if not self._offer:
            self.call_after_refresh(self._panel.focus)  # once it is known whether it scrolls

    def _entry(self, label: TextLike, words: TextLike) -> Content:
        first, *rest = text(words).wrap(max(20, self.size.width - _MARGINS - _NAME_WIDTH))
        head = text(fit(label, _NAME_WIDTH - 1), " ", first)
        return lines([head, *(text(" " * _NAME_WIDTH, line) for line in rest)])

    def _perk(self, perk: Perk, sign: TextLike = " ", where: TextLike = "") -> Content:
        return self._entry(text(sign, " ", (perk.name, "bold")), text(where, perk.text))

    def _rows(self) -> Iterator[Content]:
        view, variety = self._view, self._view.variety
        twist = []
        if variety.twist:
            twist = [text(("The twist", "$accent")), self._perk(view.ruleset.perks[variety.twist])]
        # Whoever is choosing needs to see first what the enemies have.
        sides: Sequence[Side] = (
            (*view.enemies, view.me, *view.allies) if self._offer else view.teams.sides
        )
        held = [row for side in sides if side not in view.out for row in self._side(side)]
        yield from held + twist if self._offer else twist + held
        if prizes := [*self._prizes(NEUTRAL)]:
            yield from (text(("Prizes on neutral planets", "$accent")), *prizes)
        if coming := [str(each) for each in offer_rounds(view)]:
            yield dim(f"Upgrades are offered in round{'s' * bool(coming[1:])} {listed(coming)}.")

    def _side(self, side: Side) -> list[Content]:
        view, perks = self._view, self._view.ruleset.perks
        rows = [self._perk(perks[key]) for key in view.variety.held.get(side, ())]
        rows += self._prizes(side)
        if not (self._offer and side == view.side):
            offer = view.variety.offers.get(side, ())
            rows += [self._perk(perks[key], dim("?"), dim("On offer: ")) for key in offer]
        return [text(side_named(view, side), dim("" if rows else "  no perks of its own")), *rows]

    def _prizes(self, holder: Side) -> Iterator[Content]:
        view = self._view
        for planet, key in view.variety.prizes.items():
            if view.planets[planet].holder == holder:
                where = f"On {view.galaxy.name(planet)}{', idle' * view.planets[planet].idle}: "
                yield self._perk(view.ruleset.perks[key], PRIZE, dim(where))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "take":
            return parameters[0] in range(len(self._offer))
        return True

    def action_take(self, index: int) -> None:
        with self.showing_refusals():
            preview(self._view, order := Upgrade(self._offer[index]))
            self.answer(order)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_take(event.option_index)
