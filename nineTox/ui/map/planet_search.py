"""The dialog for jumping to a planet by typing its name."""

from textual.content import Content

from nineTox.rules.model.terms import PlanetId, name_key, name_order
from nineTox.rules.model.view import View
from nineTox.ui.text import dim, fit, side_label, text
from nineTox.ui.widgets.dialogs import Search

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


class PlanetSearch(Search[PlanetId]):
    """Lists the planets that match what is typed, and dismisses with the chosen one."""

    DEFAULT_CSS = """
    PlanetSearch #frame { width: 52; }
    PlanetSearch Menu { height: 8; margin-top: 1; }
    """
    HELP = "Type any part of a planet's name. The arrows mark a planet, and Enter goes to it."

    def __init__(self, view: View) -> None:
        super().__init__("Jump to a planet", "its name", "No planet has that name.")
        self._view = view

    def matching(self, typed: str) -> list[tuple[PlanetId, Content]]:
        return [(each, self._line(each)) for each in planets_named(self._view, typed)[:_MAX_LISTED]]

    def _line(self, planet: PlanetId) -> Content:
        view, world = self._view, self._view.galaxy.worlds[planet]
        name = side_label(view.planets[planet].holder, world.name)
        return text(fit(name, 26), dim(view.galaxy.sectors[world.sector].name))
