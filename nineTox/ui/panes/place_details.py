"""The pane that describes the planet or lane under the cursor, with its warnings."""

from collections.abc import Iterator, Sequence
from math import ceil, sqrt
from typing import Final

from msgspec.structs import replace
from textual.content import Content

from nineTox.chronicle.phrases import counted, listed
from nineTox.chronicle.rule_summaries import work_effects
from nineTox.rules.knowledge import supply
from nineTox.rules.knowledge.objectives import objectives
from nineTox.rules.knowledge.planets import guard_posts, starving, trained_guards, why_limit
from nineTox.rules.knowledge.race import flashpoint_pay, next_gain, paying_rounds
from nineTox.rules.model.perks import FLASHPOINT_PAY
from nineTox.rules.model.terms import (
    INVESTABLE,
    NEUTRAL,
    RESOURCES,
    Place,
    PlanetId,
    Resource,
)
from nineTox.rules.model.view import View
from nineTox.ui.base_app import key_for
from nineTox.ui.map import symbols
from nineTox.ui.map.overlays import region_letter
from nineTox.ui.panes.view_cache import ViewCache
from nineTox.ui.phrases import (
    objective_words,
    side_named,
    starving_words,
    taking_words,
    trait_words,
)
from nineTox.ui.text import TextLike, dim, fit, side_mark, text
from nineTox.ui.theme import side_glyph, side_style
from nineTox.ui.widgets.rows import Row, Rows, row_of

_LABEL_WIDTH: Final = 8
_ROOMY: Final = 22  # rows; a shorter pane uses the brief wording


def alerts(views: ViewCache, spot: Place, *, brief: bool) -> list[str]:
    """A spot's warnings, the most pressing first. If `brief`, shortages omit their causes."""
    view = views.view
    found = []
    if view.battle and view.battle.place in views.places(spot):
        found.append("A battle is being fought here.")
    if (stand := views.last_stand) and spot in stand.planets:
        found.append(f"If it falls, {view.side_name(stand.leader)} does not win yet.")
    if spot in view.galaxy.surfaces:
        planet = view.planets[spot]
        if planet.blockaded:
            found.append("Blockaded: no supply gets in or out.")
            if starving(view, spot):
                found.append(f"Its garrison loses {starving_words(view, spot)}.")
        if planet.idle:
            found.append("Just taken: idle until its holder's next turn.")
    for place in views.places(spot):
        if (own := views.owner_view(place)) and (short := views.shortages_at(own, place)):
            found += [_summed_up(short)] if brief else _explained(short)
    if spot in view.galaxy.surfaces and (own := views.owner_view(spot)):
        found += _planet_alerts(views, own, spot)
    return list(dict.fromkeys(found))


def _summed_up(short: list[supply.Shortage]) -> str:
    resources = list(dict.fromkeys(each.resource for each in short))
    wanting = listed(resources) if len(resources) < 3 else f"{len(resources)} resources"
    return f"{counted(len({each.unit for each in short}), 'unit')} short of {wanting}."


def _explained(short: list[supply.Shortage]) -> list[str]:
    causes: dict[str, list[supply.Shortage]] = {}
    for each in short:
        causes.setdefault(each.reason, []).append(each)
    return [f"{_summed_up(alike).removesuffix('.')}: {reason}." for reason, alike in causes.items()]


def _planet_alerts(views: ViewCache, own: View, planet: Place) -> list[str]:
    found = []
    if not own.planets[planet].blockaded and planet not in supply.ranked_regions(own)[0].planets:
        found.append("Cut off from the main supply network.")
    if not own.ending:
        dangers = views.threats(own)
        invaders, now = dangers.mustered.get(planet, 0), dangers.attacks.get(planet, 0)
        if raiders := dangers.raids.get(planet):
            found.append(f"Open to a raid by {raiders} power.")
        if invaders > own.power_at(planet):
            found.append(f"{'Up to ' * (invaders > now)}{invaders} could invade.")
        elif invaders and planet in dangers.blockades:
            found.append("Open to a blockade.")
    if sole := supply.sole_products(own, planet):
        found.append(f"The only source of {listed(sole)}.")
    return found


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
            top = self._heading(spot) + self._objectives(spot)
            top += self._flashpoint(spot) + self._prize(spot)
            forces = self._surface(spot) + self._fleet(self._view.galaxy.orbit(spot), "Fleet")
            land = self._people(spot) + self._work(spot)
            parts = [
                # The map has the forces too, so in a small pane the warnings come before them.
                *([top, warned, forces, land] if self._brief else [top + land, forces, warned]),
                self._taken(spot) + self._economy(spot) + self._region(spot),
                self._defences(spot) + self._intelligence(),
                self._lanes(spot),
            ]
        else:
            known = self._region(spot) + self._intelligence()
            parts = [
                self._ends(spot) + self._storm(spot),
                self._fleet(spot, "Fleet"),
                warned,
                known,
            ]
        return [part for part in parts if part]

    def _entry(self, label: str, lines: Sequence[TextLike]) -> list[Content]:
        pieces = [piece for line in lines for piece in _wrapped(line, self._room)]
        labels = [label, *[""] * len(pieces)]
        return [dim(labels[index].ljust(_LABEL_WIDTH)) + each for index, each in enumerate(pieces)]

    def _list(self, label: str, items: Sequence[TextLike]) -> list[Content]:
        """A labelled entry with as many whole items on each line as fit."""
        lines: list[Content] = []
        for item in map(text, items):
            if lines and lines[-1].cell_length + 2 + item.cell_length <= self._room:
                lines[-1] = text(lines[-1], "  ", item)
            else:
                lines.append(item)
        return self._entry(label, lines)

    def _heading(self, planet: PlanetId) -> list[Content]:
        view, holder = self._view, self._view.planets[planet].holder
        sector = view.galaxy.sectors[view.galaxy.worlds[planet].sector]
        who = side_named(view, holder)
        if sector.capital == planet:
            who = text(who, (f" {symbols.CAPITAL} capital", f"bold {side_style(holder)}"))
        where = dim(f"{sector.name} sector")
        if who.cell_length + where.cell_length + 2 <= self._width:
            return [text(who, "  ", where)]
        return [who] if self._brief else [who, where]

    def _objectives(self, planet: PlanetId) -> list[Content]:
        here = (each for each in objectives(self._view) if planet in each.places)
        rows = (text(symbols.OBJECTIVE, objective_words(self._view, each)) for each in here)
        return [piece for row in rows for piece in _wrapped(row, self._width)]

    def _flashpoint(self, planet: PlanetId) -> list[Content]:
        view, scoreboard, lines = self._view, self._view.scoreboard, []
        if planet not in (*scoreboard.flashpoints, *scoreboard.coming):
            return []
        side = NEUTRAL if view.side is None else view.side
        if side != NEUTRAL:  # a prize that was just taken serves by the time of the pay (P4)
            view = replace(view, board=next_gain(view, side).board)
        why = view.board.why(side, *FLASHPOINT_PAY)
        if planet in scoreboard.flashpoints:
            words = "pays you no more"
            if rounds := paying_rounds(view):
                when = f"rounds {rounds[0]}–{rounds[-1]}" if rounds[1:] else f"round {rounds[0]}"
                words = f"pays {flashpoint_pay(view, side)} in {when}{why}"
            lines.append(text((f"{symbols.FLASHPOINT} {words}", "bold $accent")))
        if planet in scoreboard.coming:
            pay = flashpoint_pay(view, side, coming=True)
            words = f"pays {pay} from round {view.round + 1}{why}"
            lines.append(text((f"{symbols.COMING} {words}", "$accent")))
        return [piece for line in lines for piece in _wrapped(line, self._width)]

    def _prize(self, planet: PlanetId) -> list[Content]:
        if (key := self._view.variety.prizes.get(planet)) is None:
            return []
        perk = self._view.ruleset.perks[key]
        name = text((f"{symbols.PRIZE} {perk.name}", "bold $accent"))
        rows = _wrapped(text(name, dim(f": {perk.text}")), self._width)
        # A small pane would cut a longer text off in mid-sentence.
        return _wrapped(name, self._width) if self._brief and rows[1:] else rows

    def _storm(self, lane: Place) -> list[Content]:
        if (sign := symbols.storm_sign(self._view.variety, lane)) is None:
            return []
        when = "now" if lane in self._view.variety.storms else "next round"
        return self._entry("Storm", [text(sign, f" {when}", dim(": moves and raids stop here"))])

    def _work(self, planet_id: PlanetId) -> list[Content]:
        planet = self._view.planets[planet_id]
        if planet.site:
            left = counted(planet.site.turns, "turn")
            return self._entry("Work", [text(planet.site.work.name, dim(f" in {left}"))])
        if planet.work is None:
            return []
        effects = "" if self._brief else f": {work_effects(planet.work)}"
        name = text(f"{symbols.work_sign(planet)} {planet.work.name}", dim(effects))
        return self._entry("Work", [name])

    def _people(self, planet_id: PlanetId) -> list[Content]:
        planet = self._view.planets[planet_id]
        kinds = (
            (planet.fresh, "●", "rested", "$foreground"),
            (planet.tapped, "◐", "tired", "$dim"),
            (planet.drained, "○", "lost", "$warning"),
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

    def _bar(self, power: int, style: str) -> Content:
        """It goes by the square root, so that small and huge forces share a scale."""
        longest = max(1, min(self._room - 8, 24))
        cells = ceil(longest * sqrt(power / max(self._views.strongest, power, 1)))
        return text(("▇" * cells, style), (f" {power}", f"bold {style}"))

    def _surface(self, planet: PlanetId) -> list[Content]:
        bars = self._view.bars.get(planet)
        guards = self._bar(bars.guard, "$guard") if bars and bars.guard else ("none", "$warning")
        marines = [self._bar(bars.marine, "$marine")] if bars and bars.marine else []
        officers = self._entry("", list(self._officers(planet)))
        return self._entry("Guards", [text(guards)]) + self._entry("Marines", marines) + officers

    def _fleet(self, place: Place, label: str) -> list[Content]:
        view, bars = self._view, self._view.bars.get(place)
        if bars is None:
            return self._entry(label, [dim("none")])
        lines = [self._bar(bars.marine, "$marine")]
        planet = view.galaxy.planet_at(place)
        if planet is None:
            verb = " fleet" if place in view.board.tokens else " closes it"
            lines.append(text(side_named(view, bars.side), verb))
        elif bars.side != view.planets[planet].holder:
            verb = " blockades" if view.planets[planet].blockaded else " fleet"
            lines.append(text(side_named(view, bars.side), verb))
        if place in view.board.tokens:
            few = bars.marine < view.board.rules_of(bars.side).campaign.least_force
            lines.append(dim(f"{'a token' if few else 'raiders'}: it holds nothing"))
        if bars.forced:
            lines.append(text(dim("forced: "), bars.forced))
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

    def _taken(self, planet: PlanetId) -> list[Content]:
        view = self._view
        if view.side is None or view.ending or not view.is_enemy(view.planets[planet].holder):
            return []
        return self._entry("Taken", [taking_words(view, planet)])

    def _economy(self, planet: PlanetId) -> list[Content]:
        jobs, own = self._view.planets[planet].output, self._views.owner_view(planet)
        made = sorted((job for job in RESOURCES if jobs.get(job)), key=lambda job: -jobs[job])
        needs = []
        for raw, amount in supply.raw_needs(jobs).items():
            if (short := amount - jobs.get(raw, 0)) > 0:
                source = _source(own, planet, raw, self._brief) if own else ""
                needs.append(text(f"{raw} {short}", source))
        makes = self._list("Makes", [f"{job} {jobs[job]}" for job in made] or [dim("nothing")])
        return makes + self._list("Needs", needs)

    def _region(self, spot: Place) -> list[Content]:
        own = next(filter(None, map(self._views.owner_view, self._views.places(spot)[::-1])), None)
        if own is None:
            return []
        place = spot if self._views.owner_view(spot) is own else self._views.places(spot)[0]
        region = own.supply.region_at(place)
        if not region.planets:
            return self._entry("Supply", [text(("none: out of supply", "$warning"))])
        letter = region_letter(supply.ranked_regions(own).index(region))
        spare = [f"{each} {region.spare(each)}" for each in INVESTABLE if region.spare(each)]
        if supply.sharing_metal(region):
            spare.append(f"(on {region.left['metal']} metal in all)")
        size = dim(f", {counted(len(region.planets), 'planet')}")
        name = self._entry("Supply", [text(f"network {letter}", size)])
        return name + self._list("Spare", spare or [dim("nothing")])

    def _defences(self, planet: PlanetId) -> list[Content]:
        view, own = self._view, self._views.owner_view(planet)
        world, room = view.galaxy.worlds[planet], guard_posts(view, planet)
        kind = "trained guards" if view.ruleset.units.limited_from else "guards"
        limit = "none on guards" if room is None else f"{room} {kind}"
        if own and room is not None:
            limit = f"{trained_guards(own, planet)} of {limit}"
        limit += why_limit(view.board, view.base_ruleset, planet)
        structure = (own or view).structures.get(planet)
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
            lines.append(f"demolition, +{dice} dice")
        if percent := view.agency.critical_locations.get(self._spot):
            lines.append(f"critical location +{percent}%")
        return self._entry("Agents", lines)

    def _lanes(self, planet: PlanetId) -> list[Content]:
        view, items = self._view, []
        for lane in view.galaxy.neighbours[view.galaxy.orbit(planet)][1:]:
            item = _planet(view, sum(view.galaxy.ends(lane)) - planet)
            if (side := view.board.fleets.get(lane)) is not None:
                item += text((f" {symbols.CLOSED}{side_glyph(side)}", side_style(side)))
            if storm := symbols.storm_sign(view.variety, lane):
                item += text(" ", storm)
            items.append(item)
        return self._list("Lanes", items)

    def _ends(self, lane: Place) -> list[Content]:
        ends = self._view.galaxy.ends(lane)
        return self._entry("Joins", [fit(_planet(self._view, end), self._room) for end in ends])


def _planet(view: View, planet: PlanetId) -> Content:
    return text(side_mark(view.planets[planet].holder), " ", view.galaxy.name(planet))


def _source(own: View, planet: PlanetId, raw: Resource, brief: bool) -> Content:
    if route := supply.supply_line(own, planet, raw):
        return dim(f" {'←' if brief else 'from'} {own.galaxy.name(route[-1])}")
    return text((", no source", "$warning"))


def _wrapped(words: TextLike, width: int) -> list[Content]:
    line = text(words)
    return [line] if line.cell_length <= width else line.wrap(max(2, width))


class PlacePane(Rows):
    DEFAULT_CSS = "PlacePane { padding: 0 1; }"

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self._shown: tuple[ViewCache, Place] | None = None

    def show(self, views: ViewCache | None, spot: Place = 0) -> None:
        self._shown = (views, spot) if views else None
        self.redraw()

    def draw(self, width: int, height: int) -> Sequence[Row]:
        if self._shown is None:
            self.set_titles(Content(), Content())
            return ()
        views, spot = self._shown
        sections = PlaceDetails(views, spot, width, brief=height < _ROOMY).sections()
        spare = height - sum(map(len, sections))
        # Blank lines go between sections only if everything still fits.
        gap = [Content()] if spare >= len(sections) - 1 else []
        more = text((key_for(self.app, "map.details"), "$accent"), dim(" more"))
        title = text((place_title(views.view, spot), "bold"))
        self.set_titles(title, more if spare < 0 else Content())
        return [row_of(line) for section in sections for line in section + gap][:height]
