"""Describes all that is known of a planet or a lane, as lines of a given width."""

from collections.abc import Iterator, Sequence
from typing import Final

from textual.content import Content

from nineTox.chronicle.phrases import counted
from nineTox.chronicle.rule_summaries import work_effects
from nineTox.rules.knowledge.guards import guard_posts, trained_guards
from nineTox.rules.knowledge.race import paying_rounds
from nineTox.rules.knowledge.supply_flows import (
    ranked_regions,
    raw_needs,
    sharing_metal,
    supply_line,
)
from nineTox.rules.model.terms import (
    INVESTABLE,
    NEUTRAL,
    RESOURCES,
    STRATEGY_NAMES,
    Place,
    PlanetId,
    Resource,
)
from nineTox.rules.model.view import View
from nineTox.ui.map import symbols
from nineTox.ui.map.overlays import region_letter
from nineTox.ui.panes.alerts import alerts
from nineTox.ui.panes.view_cache import ViewCache
from nineTox.ui.phrases import gauge, side_named, trait_words
from nineTox.ui.text import TextLike, dim, fit, text
from nineTox.ui.theme import side_glyph, side_style

_LABEL_WIDTH: Final = 8


def place_title(view: View, spot: Place) -> str:
    if spot in view.galaxy.surfaces:
        return view.galaxy.name(spot)
    return "–".join(view.galaxy.name(end) for end in view.galaxy.ends(spot)) + " lane"


class PlaceDetails:
    """Builds the description of a planet or a lane."""

    def __init__(self, views: ViewCache, spot: Place, width: int, *, brief: bool = False) -> None:
        self._brief = brief
        self._views, self._view, self._spot = views, views.view, spot
        self._width, self._room = width, max(1, width - _LABEL_WIDTH)

    def sections(self) -> list[list[Content]]:
        """Groups of lines, the most important first, since a small pane shows only the top."""
        spot = self._spot
        warned = [
            text(("  " if index else "! ", "bold $warning"), (line.plain, "$warning"))
            for alert in alerts(self._views, spot, brief=self._brief)
            for index, line in enumerate(_wrapped(alert, self._width - 2))
        ]
        if spot in self._view.galaxy.surfaces:
            parts = [
                [
                    *self._heading(spot),
                    *self._flashpoint(spot),
                    *self._people(spot),
                    *self._work(spot),
                ],
                [*self._surface(spot), *self._fleet(self._view.galaxy.orbit(spot), "Orbit")],
                warned,
                [*self._economy(spot), *self._region(spot)],
                [*self._defences(spot), *self._intelligence()],
                self._lanes(spot),
            ]
        else:
            parts = [
                self._ends(spot),
                self._fleet(spot, "Fleet"),
                warned,
                [*self._region(spot), *self._intelligence()],
            ]
        return [part for part in parts if part]

    def _entry(self, label: str, lines: Sequence[TextLike]) -> list[Content]:
        return [
            text((("" if index else label).ljust(_LABEL_WIDTH), "$dim"), line)
            for index, line in enumerate(
                piece for line in lines for piece in _wrapped(line, self._room)
            )
        ]

    def _list(self, label: str, items: Sequence[TextLike]) -> list[Content]:
        """A labelled entry with as many whole items on each line as fit."""
        lines: list[Content] = []
        for item in map(text, items):
            if lines and lines[-1].cell_length + 2 + item.cell_length <= self._room:
                lines[-1] = text(lines[-1], "  ", item)
            else:
                lines.append(item)
        return self._entry(label, lines)

    def _heading(self, at: PlanetId) -> list[Content]:
        view, holder = self._view, self._view.planets[at].holder
        sector = view.galaxy.sectors[view.galaxy.worlds[at].sector]
        who = side_named(view, holder)
        if sector.capital == at:
            who = text(who, (f" {symbols.CAPITAL} capital", f"bold {side_style(holder)}"))
        where = dim(f"{sector.name} sector")
        if who.cell_length + where.cell_length + 2 <= self._width:
            return [text(who, "  ", where)]
        return [who, where]

    def _flashpoint(self, at: PlanetId) -> list[Content]:
        view, scoreboard, lines = self._view, self._view.scoreboard, []
        if at in scoreboard.flashpoints and (rounds := paying_rounds(view)):
            words = f"pays {scoreboard.worth} in rounds {rounds[0]}–{rounds[-1]}"
            lines.append(text((f"{symbols.FLASHPOINT} {words}", "bold $accent")))
        if at in scoreboard.coming:
            worth = scoreboard.worth + view.board.rules.flashpoints.growth
            lines.append(
                text((f"{symbols.COMING} pays {worth} from round {view.round + 1}", "$accent"))
            )
        return lines

    def _work(self, at: PlanetId) -> list[Content]:
        planet = self._view.planets[at]
        if planet.site:
            left = counted(planet.site.turns, "turn")
            return self._entry("Work", [text(planet.site.work.name, dim(f" in {left}"))])
        if planet.work is None:
            return []
        effects = "" if self._brief else f": {work_effects(planet.work)}"
        return self._entry("Work", [text(planet.work.name, dim(effects))])

    def _people(self, at: PlanetId) -> list[Content]:
        planet = self._view.planets[at]
        kinds = (
            (planet.fresh, "●", "fresh", "$foreground"),
            (planet.tapped, "◐", "tapped", "$dim"),
            (planet.drained, "○", "drained", "$warning"),
        )
        counts = [text(str(number), dim(f" {word}")) for number, _, word, _ in kinds if number]
        if planet.population + planet.drained > self._room:
            return self._list("People", counts)
        dots = text(*((dot * number, style) for number, dot, _, style in kinds))
        if not counts:
            return self._entry("People", [dim("none")])
        if dots.cell_length + sum(2 + each.cell_length for each in counts) <= self._room:
            return self._list("People", [dots, *counts])
        return self._entry("People", [dots]) + self._list("", counts)

    def _bar(self, letter: str, power: int, style: str) -> Content:
        longest = max(1, min(self._room - 8, 24))
        cells = symbols.bar_length(power, self._views.strongest, longest)
        return text(
            (f"{letter} ", style), gauge(1, 1, cells, style), (f" {power}", f"bold {style}")
        )

    def _surface(self, at: PlanetId) -> list[Content]:
        bars = self._view.bars.get(at)
        lines = [self._bar("G", bars.guard, "$guard")] if bars and bars.guard else []
        lines += [self._bar("M", bars.marine, "$marine")] if bars and bars.marine else []
        lines = lines or [text(("undefended", "$warning"))]
        return self._entry("Surface", [*lines, *self._officers(at)])

    def _fleet(self, place: Place, label: str) -> list[Content]:
        view, bars = self._view, self._view.bars.get(place)
        if bars is None:
            return self._entry(label, [dim("clear")])
        lines = [self._bar("M", bars.marine, "$marine")]
        at = view.galaxy.planet_at(place)
        if at is None:
            verb = " fleet" if place in view.board.tokens else " interdicts"
            lines.append(text(side_named(view, bars.side), verb))
        elif bars.side != view.planets[at].holder:
            verb = " blockades" if view.planets[at].blockaded else " fleet"
            lines.append(text(side_named(view, bars.side), verb))
        if place in view.board.tokens:
            lines.append(dim("a token: it holds nothing"))
        if bars.forced:
            lines.append(text(dim("forced: "), STRATEGY_NAMES["space"][bars.forced]))
        return self._entry(label, [*lines, *self._officers(place)])

    def _officers(self, place: Place) -> Iterator[Content]:
        for officer in self._view.officers:
            if officer.place == place:
                line = text((f"{symbols.COMMANDER} ", side_style(officer.side)), officer.name)
                if own := self._views.own(officer.side):
                    them = own.army.commanders[officer.commander]
                    figures = f" B{them.brains} C{them.clout} R{them.reaction} S{them.strategy}"
                    if line.cell_length + len(figures) <= self._room:
                        line = text(line, dim(figures))
                    if them.headstrong:
                        line = text(line, (" headstrong", "$warning"))
                yield line

    def _economy(self, at: PlanetId) -> list[Content]:
        jobs, own = self._view.planets[at].output, self._views.owner_view(at)
        made = sorted((job for job in RESOURCES if jobs.get(job)), key=lambda job: -jobs[job])
        needs = []
        for raw, amount in raw_needs(jobs).items():
            if (short := amount - jobs.get(raw, 0)) > 0:
                needs.append(
                    text(f"{raw} {short}", _source(own, at, raw, self._brief) if own else "")
                )
        makes = self._list("Makes", [f"{job} {jobs[job]}" for job in made] or [dim("nothing")])
        return makes + self._list("Needs", needs)

    def _region(self, spot: Place) -> list[Content]:
        own = next(filter(None, map(self._views.owner_view, self._views.places(spot)[::-1])), None)
        if own is None:
            return []
        place = spot if self._views.owner_view(spot) is own else self._views.places(spot)[0]
        region = own.supply.region_at(place)
        if not region.planets:
            return self._entry("Region", [text(("none: out of supply", "$warning"))])
        letter = region_letter(ranked_regions(own).index(region))
        spare = [f"{each} {region.spare(each)}" for each in INVESTABLE if region.spare(each)]
        if sharing_metal(region):
            spare.append(f"(on {region.left['metal']} metal in all)")
        size = dim(f", {counted(len(region.planets), 'planet')}")
        return self._entry("Region", [text(letter, size)]) + self._list(
            "Spare", spare or [dim("nothing")]
        )

    def _defences(self, at: PlanetId) -> list[Content]:
        view, own = self._view, self._views.owner_view(at)
        world, room = view.galaxy.worlds[at], guard_posts(view, at)
        limit = "none on guards" if room is None else f"{room} trained guards"
        if own and room is not None:
            limit = f"{trained_guards(own, at)} of {limit}"
        structure = (own or view).structures.get(at)
        traits = view.galaxy.sectors[world.sector].traits
        return [
            *self._entry("Limit", [limit]),
            *self._entry("Defence", [trait_words(structure)] if structure else []),
            *self._entry("Trait", [trait_words(trait) for trait in traits]),
        ]

    def _intelligence(self) -> list[Content]:
        view, lines = self._view, []
        for place in self._views.places(self._spot)[::-1]:
            where = "orbit, " if place in view.galaxy.orbits else ""
            if report := view.reports.get(place):
                when = "live" if place in view.agency.watching else f"round {report.round}"
                lines.append(f"{where}{when}: {counted(len(report.units), 'unit')}")
                lines += [f"{name}: {doctrine} doctrine" for name, doctrine in report.doctrines]
            if place in view.moles:
                lines.append(f"{where}espionage in place")
        if dice := view.agency.demolitions.get(self._spot):
            lines.append(f"demolition, +{dice} to the pool")
        if percent := view.agency.critical_locations.get(self._spot):
            lines.append(f"critical location +{percent}%")
        return self._entry("Agents", lines)

    def _lanes(self, at: PlanetId) -> list[Content]:
        view, items = self._view, []
        for lane in view.galaxy.neighbours[view.galaxy.orbit(at)][1:]:
            other = sum(view.galaxy.ends(lane)) - at
            interdictor = view.board.fleets.get(lane)
            mark = (
                "" if interdictor is None else f" {symbols.INTERDICTION}{side_glyph(interdictor)}"
            )
            items.append(
                text(
                    _planet(view, other),
                    (mark, side_style(NEUTRAL if interdictor is None else interdictor)),
                )
            )
        return self._list("Lanes", items)

    def _ends(self, lane: Place) -> list[Content]:
        ends = self._view.galaxy.ends(lane)
        return self._entry("Joins", [fit(_planet(self._view, end), self._room) for end in ends])


def _planet(view: View, at: PlanetId) -> Content:
    holder = view.planets[at].holder
    return text((f"{side_glyph(holder)} ", side_style(holder)), view.galaxy.name(at))


def _source(own: View, at: PlanetId, raw: Resource, brief: bool) -> Content:
    if route := supply_line(own, at, raw):
        return dim(f" {'←' if brief else 'from'} {own.galaxy.name(route[-1])}")
    return text((", no source", "$warning"))


def _wrapped(words: TextLike, width: int) -> list[Content]:
    line = text(words)
    return [line] if line.cell_length <= width else line.wrap(max(2, width))
