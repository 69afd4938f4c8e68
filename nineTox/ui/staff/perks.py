"""The page of a war's perks, on which an upgrade is also picked (P1 to P5)."""

from collections.abc import Iterator, Sequence
from typing import Final

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from nineTox.chronicle.phrases import listed, places_listed
from nineTox.rules.knowledge.preview import preview
from nineTox.rules.model.orders import Upgrade
from nineTox.rules.model.perks import Perk
from nineTox.rules.model.terms import Side
from nineTox.rules.model.view import View
from nineTox.ui.keys import Action, actions
from nineTox.ui.map.symbols import COMING_STORM, PRIZE, STORM
from nineTox.ui.phrases import side_named
from nineTox.ui.text import TextLike, dim, fit, lines, side_mark, text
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

    def __init__(self, view: View, *, choosing: bool = False, key: str = "") -> None:
        """`key` is the one that would bring the page back, if the player may not know it."""
        super().__init__("Perks", dim(f"{key} brings this back" * bool(key)))
        self._view, self._panel, self._menu = view, Panel(), Menu()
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
        self._panel.show(self._rows())
        if not self._offer:
            self.call_after_refresh(self._panel.focus)  # once it is known whether it scrolls

    def _entry(self, label: TextLike, words: TextLike) -> Content:
        first, *rest = text(words).wrap(max(20, self.size.width - _MARGINS - _NAME_WIDTH))
        head = text(fit(label, _NAME_WIDTH - 1), " ", first)
        return lines([head, *(text(" " * _NAME_WIDTH, line) for line in rest)])

    def _perk(self, perk: Perk, sign: TextLike = " ", where: TextLike = "") -> Content:
        return self._entry(text(sign, " ", (perk.name, "bold")), text(where, perk.text))

    def _rows(self) -> Iterator[Content]:
        view, variety, perks = self._view, self._view.variety, self._view.ruleset.perks
        twist = [text(("The twist", "$accent")), *self._twist()] if variety.twist else []
        # Whoever is choosing needs to see first what the enemies have.
        sides: Sequence[Side] = (
            (*view.enemies, view.me, *view.allies) if self._offer else view.teams.sides
        )
        held = [row for side in sides if side not in view.out for row in self._side(side)]
        yield from held + twist if self._offer else twist + held
        yield from [text(("Prizes", "$accent"))] * bool(variety.prizes)
        for planet, key in variety.prizes.items():
            name, idle = view.galaxy.name(planet), ", idle" * view.planets[planet].idle
            where = text(side_mark(view.planets[planet].holder), dim(f" {name}{idle}: "))
            yield self._perk(perks[key], PRIZE, where)
        rounds = [each for each in view.ruleset.dealing.upgrade_rounds if each <= view.last_round]
        if variety.upgrades and (coming := [str(each) for each in rounds if each > view.round]):
            yield dim(f"Upgrades are offered in round{'s' * bool(coming[1:])} {listed(coming)}.")

    def _twist(self) -> Iterator[Content]:
        view, variety = self._view, self._view.variety
        yield self._perk(view.ruleset.perks[variety.twist or ""])
        storms = {f"{STORM} now": variety.storms, f"{COMING_STORM} next": variety.coming_storms}
        for when, lanes in storms.items():
            if lanes:
                yield self._entry(dim(f"  {when}"), dim(places_listed(view, lanes)))

    def _side(self, side: Side) -> Iterator[Content]:
        view, perks = self._view, self._view.ruleset.perks
        held, offer = view.variety.held.get(side, ()), view.variety.offers.get(side, ())
        yield text(side_named(view, side), dim("" if held else "  no perks of its own"))
        yield from (self._perk(perks[key]) for key in held)
        for key in () if self._offer and side == view.side else offer:
            yield self._perk(perks[key], dim("?"), dim("On offer: "))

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
