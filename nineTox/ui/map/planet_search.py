"""The dialog for jumping to a planet by its name, or to a fleet by its number."""

from collections import Counter

from textual.content import Content
from textual.widgets import Input

from nineTox.rules.model.galaxy import spot_of
from nineTox.rules.model.terms import Place, PlanetId, name_key, name_order
from nineTox.rules.model.view import View
from nineTox.ui.text import dim, fit, side_label, text
from nineTox.ui.widgets.dialogs import Search

_MAX_LISTED = 40
_DIGITS = "123456789"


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


def marines_by_spot(view: View) -> dict[Place, int]:
    """The power of the viewer's marines at each spot, or else the mover's, the strongest first."""
    side, powers = view.turn if view.side is None else view.side, Counter[Place]()
    for place, bars in view.bars.items():
        if bars.side == side and bars.marine:
            powers[spot_of(view.galaxy, place)] += bars.marine
    return dict(powers.most_common())


class PlanetSearch(Search[Place]):
    """Lists the fleets, or the planets that match what is typed. Dismisses with a chosen spot."""

    DEFAULT_CSS = """
    PlanetSearch #frame { width: 52; }
    PlanetSearch Menu { height: 8; margin-top: 1; }
    """
    HELP = """Type any part of a planet's name. The arrows mark a planet, and Enter goes to it.
    A fleet's number goes to it at once."""

    def __init__(self, view: View) -> None:
        names_have_digits = any(not {*it.name}.isdisjoint(_DIGITS) for it in view.galaxy.worlds)
        marines = {} if names_have_digits else marines_by_spot(view)
        self._view, self._fleets = view, dict(zip(_DIGITS, marines.items(), strict=False))
        hint = "its name" + ", or a fleet's number" * bool(marines)
        super().__init__("Jump to a planet", hint, "No planet has that name.")

    def matching(self, typed: str) -> list[tuple[Place, Content]]:
        fleets = [
            (spot, text((f"{digit} ", "bold $accent"), fit(name, 24), dim(f"{power} power")))
            for digit, (spot, power) in (() if typed else self._fleets.items())
            for name in [self._view.galaxy.name(spot)]
        ]
        planets = planets_named(self._view, typed)[:_MAX_LISTED]
        return fleets + [(each, self._line(each)) for each in planets]

    def on_input_changed(self, event: Input.Changed) -> None:
        if fleet := self._fleets.get(event.value):
            self.answer(fleet[0])

    def _line(self, planet: PlanetId) -> Content:
        view, world = self._view, self._view.galaxy.worlds[planet]
        name = side_label(view.planets[planet].holder, world.name)
        return text(fit(name, 26), dim(view.galaxy.sectors[world.sector].name))
