"""The dialog for jumping to a planet by typing its name."""

from textual.app import ComposeResult
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from nineTox.rules.model.terms import PlanetId, name_key, name_order
from nineTox.rules.model.view import View
from nineTox.ui.keys import Action, actions
from nineTox.ui.text import dim, fit, side_label, text
from nineTox.ui.widgets.dialogs import Dialog, Field, Menu

_MAX_LISTED = 40


def planets_named(view: View, typed: str) -> list[PlanetId]:
    """The planets whose names start with `typed`, then those whose names contain it."""
    wanted = name_key(typed)
    names = [(name_key(world.name), planet) for planet, world in enumerate(view.galaxy.worlds)]
    found = [
        (not name.startswith(wanted), name_order(name), planet)
        for name, planet in names
        if wanted in name
    ]
    return [planet for *_, planet in sorted(found)]


class PlanetSearch(Dialog[PlanetId]):
    """Lists the planets that match what is typed, and dismisses with the chosen one."""

    DEFAULT_CSS = """
    PlanetSearch #frame { width: 52; }
    PlanetSearch Menu { height: 8; margin-top: 1; }
    """
    HELP = "Type any part of a planet's name. Enter goes to the marked planet."
    BINDINGS = actions(
        "Jump",
        Action("browse(-1)", "up", "up", "Mark the planet above", show=False),
        Action("browse(1)", "down", "down", "Mark the planet below", show=False),
    )

    def __init__(self, view: View) -> None:
        super().__init__("Jump to a planet")
        self._view = view
        self._found: list[PlanetId] = []
        self._menu = Menu()
        self._menu.can_focus = False

    def body(self) -> ComposeResult:
        yield Field(placeholder="its name", max_length=40)
        yield self._menu

    def on_mount(self) -> None:
        self._list("")

    def _list(self, typed: str) -> None:
        view, galaxy = self._view, self._view.galaxy
        self._found = planets_named(view, typed)[:_MAX_LISTED]
        options = [
            Option(
                text(
                    fit(side_label(view.planets[planet].holder, galaxy.worlds[planet].name), 26),
                    dim(galaxy.sectors[galaxy.worlds[planet].sector].name),
                )
            )
            for planet in self._found
        ]
        self._menu.set_options(options or [Option(dim("No planet has that name."), disabled=True)])
        self._menu.highlighted = 0 if options else None

    def on_input_changed(self, event: Input.Changed) -> None:
        self._list(event.value)

    def action_browse(self, step: int) -> None:
        if self._found:
            self._menu.highlighted = ((self._menu.highlighted or 0) + step) % len(self._found)

    def on_input_submitted(self) -> None:
        if self._found:
            self.answer(self._found[self._menu.highlighted or 0])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._found[event.option_index])
