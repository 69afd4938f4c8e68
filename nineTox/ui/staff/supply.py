"""The supply page: what each region makes and uses, who goes short and why (E1 to E7)."""

from collections import Counter
from collections.abc import Iterator, Sequence

from textual.app import ComposeResult

from nineTox.chronicle.phrases import counted, shared_metal
from nineTox.rules.knowledge.order_building import preview_orders
from nineTox.rules.knowledge.planet_orders import retooling_everywhere
from nineTox.rules.knowledge.preview import refusal_reason
from nineTox.rules.knowledge.supply import Shortage, ranked_regions, shortages
from nineTox.rules.knowledge.threats import attrition_stops_at, next_upkeep
from nineTox.rules.model.army import Unit
from nineTox.rules.model.orders import Prioritise, Retool
from nineTox.rules.model.terms import RESOURCES, Place, PlanetId, Refusal, Resource, UnitId
from nineTox.rules.model.view import View
from nineTox.ui.base_app import key_for
from nineTox.ui.keys import Action, actions
from nineTox.ui.map.inset import BesideInset, Inset
from nineTox.ui.map.overlays import region_letter
from nineTox.ui.phrases import SHORT_NAMES, signed, unit_kind, warning
from nineTox.ui.staff.page import Give, StaffPage
from nineTox.ui.text import TextLike, columns, dim, lines, text
from nineTox.ui.widgets.dialogs import Choice, Choose, Notice
from nineTox.ui.widgets.page import Panel
from nineTox.ui.widgets.table import ListTable


def new_job_dialog(view: View, planet_id: PlanetId) -> Choose[Resource]:
    """The dialog for a worker's new job. Raises `Refusal` if the planet can make no change."""
    planet, most = view.planets[planet_id], view.galaxy.worlds[planet_id].most_jobs
    region, choices = view.supply.region_at(planet_id), []
    reason = "No worker there could change job."
    zones, units = view.supply.zones, view.army.units
    short = Counter(
        resource
        for unit, lacks in view.supply.lacks.items()
        if zones[units[unit].place] == zones[planet_id]
        for resource in lacks
    )
    for new in RESOURCES:
        staffed = planet.jobs.get(new, 0)
        if staffed >= most.get(new, 0):
            continue
        for order in _changes(view, planet_id, new):
            if refused := refusal_reason(view, order):
                reason = refused
            else:
                stock = f"{short[new]} short" if short[new] else f"{region.spare(new)} to spare"
                note = f"{staffed} of {most[new]} posts filled; {stock}"
                choices.append(Choice(new, new, note))
                break
    if not choices:
        raise Refusal(reason)
    title = f"Retool {view.galaxy.name(planet_id)}"
    return Choose(title, choices, message="One worker is to make:", harmless=True)


def _changes(view: View, planet: PlanetId, new: Resource) -> list[Retool]:
    jobs = view.planets[planet].jobs
    return [Retool(planet, old, new) for old in RESOURCES if old != new and jobs.get(old)]


def old_job_dialog(view: View, planet: PlanetId, new: Resource) -> Choose[Sequence[Retool]]:
    """The dialog for which job loses a worker to `new`, here or on every planet that can."""
    here: list[Choice[Sequence[Retool]]] = []
    everywhere: list[Choice[Sequence[Retool]]] = []
    for order in _changes(view, planet, new):
        try:
            here.append(Choice([order], order.old, _effect(view, [order], planet)))
        except Refusal as refusal:
            here.append(Choice([order], order.old, str(refusal), enabled=False))
        if len(orders := retooling_everywhere(view, order)) > 1:
            label = f"{order.old}, on {len(orders)} planets"
            everywhere.append(Choice(orders, label, _effect(view, orders, planet)))
    message = f"To make {new}, a worker gives up:"
    return Choose(f"Retool {view.galaxy.name(planet)}", here + everywhere, message=message)


def _effect(before: View, orders: Sequence[Retool], planet: PlanetId) -> str:
    after = preview_orders(before, orders).after or before
    was, now = (view.supply.region_at(planet) for view in (before, after))
    short = [sum(map(len, view.supply.lacks.values())) for view in (before, after)]
    parts = [f"shortages {short[0]}→{short[1]}"] if short[0] != short[1] else []
    spares = [
        f"{SHORT_NAMES[each]} {was.spare(each)}→{now.spare(each)}"
        for each in RESOURCES
        if was.spare(each) != now.spare(each)
    ]
    parts += [f"spare {', '.join(spares)}"] if spares else []
    return "; ".join(parts) or "no change in what is spare or short"


class SupplyPage(StaffPage):
    DEFAULT_CSS = """
    SupplyPage #ledger { padding-right: 0; }
    SupplyPage #causes { max-height: 20%; }
    SupplyPage #units:focus { min-height: 6; }
    SupplyPage #planets { height: auto; max-height: 30%; }
    SupplyPage.-short #planets { max-height: 4; }
    SupplyPage.-short #planets:focus { max-height: 50%; }
    """
    BINDINGS = actions(
        "Supply",
        Action("region(1)", "right", "network", "Turn to the next network", priority=True),
        Action("region(-1)", "left", "last network", "Turn back a network", False, priority=True),
        Action("prioritise(False)", "f", "first", "Serve the marked unit first"),
        Action("prioritise(True)", "l", "last", "Serve the marked unit last"),
        Action("next_short", "n", "next", "Mark the next unit that goes short"),
        Action("why", "w", "why", "List the cause of every shortage in the network"),
        Action("retool", "r,enter", "retool", "Change one worker's job on the marked planet"),
    )
    commits = ("prioritise",)
    AUTO_FOCUS = "#units"
    HELP = """\
A network is the planets and units that no closed lane or blockade divides. It uses only what \
its own workers make, and nothing is stockpiled. Arms, machines and starships each take one metal, \
medicine one organics, and electronics one crystal; so spare may be less than made less used.

Fleets get their starships first. Then each unit is served in the order shown, until something \
runs out. A unit that goes short wastes away each turn, down to the power shown.

Tab goes to the planets, which show each job's workers and posts. Each may retool one worker a \
turn."""

    def __init__(self, view: View, give: Give, place: Place | None = None) -> None:
        super().__init__("Supply", view, give)
        self._place = place
        self._ledger = Panel(id="ledger")
        self._causes_panel = Panel("Shortages", id="causes", classes="tall-only")
        self._inset = Inset(view, "supply")
        self._units: ListTable[UnitId] = ListTable(
            "Units, in the order that they are served",
            ("", "unit", "power", "at", "lacks", "next turn"),
            right=[0],
            empty="No unit here needs any supply.",
            id="units",
        )
        self._planets: ListTable[PlanetId] = ListTable(
            "Planets: workers/posts",
            ("planet", *SHORT_NAMES.values(), ""),
            right=range(1, len(SHORT_NAMES) + 1),
            empty="You hold no planet in this network.",
            id="planets",
        )
        self._shortages: list[Shortage] = []
        zones = self._zones
        pointed_at = [] if place is None else [view.supply.zones[place]]
        self._zone = next((zone for zone in (*pointed_at, *zones) if zone in zones), 0)

    def body(self) -> ComposeResult:
        yield BesideInset(self._inset, self._ledger, self._causes_panel, self._units, self._planets)

    @property
    def _zones(self) -> list[Place]:
        """Each region's key, the largest first; then those of units cut off from every planet."""
        supply = self.view.supply
        held = [supply.zones[region.planets[0]] for region in ranked_regions(self.view)]
        occupied = [supply.zones[place] for place in self.view.army.stacks]
        return list(dict.fromkeys(held + occupied))

    def on_mount(self) -> None:
        self.call_next(self._mark_first_rows)

    def _mark_first_rows(self) -> None:
        if self._shortages:
            self._units.mark(self._shortages[0].unit)
        if self._place is not None:
            self._planets.mark(self._place)
        self._explain()

    def redraw(self) -> None:
        view, zone = self.view, self._zone
        if not self._zones:
            self._ledger.show([dim("You have no planets and no units.")])
            return
        here = [unit for unit in view.army.units.values() if view.supply.zones[unit.place] == zone]
        ids = {unit.id for unit in here}
        self._shortages = [each for each in shortages(view) if each.unit in ids]
        self._ledger.show(self._balance(zone), self._title(zone))
        supplied = dim("Every unit in this network has all that it needs.")
        self._causes_panel.show([*self._causes()] or [supplied])
        self._inset.show(view)
        elsewhere = len(view.supply.lacks.keys() - ids)
        notes = (
            shared_metal(view.supply.region_at(zone)),
            f"{elsewhere} short in other networks" * bool(elsewhere),
        )
        self._ledger.border_subtitle = "; ".join(filter(None, notes))
        ranks = {unit.id: rank for rank, unit in enumerate([u for u in here if u.kit], 1)}
        self._units.fill(ranks, lambda unit: self._unit_cells(ranks[unit], view.army.units[unit]))
        self._planets.fill(view.supply.region_at(zone).planets, self._planet_cells)
        self.refresh_bindings()

    def _title(self, zone: Place) -> str:
        galaxy, zones = self.view.galaxy, self._zones
        planets = self.view.supply.region_at(zone).planets
        letter = region_letter(zones.index(zone)) if zones[1:] else ""
        which = f"Network {letter} of {len(zones)}" if letter else "One network"
        if not planets:
            return f"{which}: cut off from all your planets"
        chief = galaxy.name(max(planets, key=galaxy.capitals.__contains__))
        return f"{which}: {chief}" + (f" and {len(planets) - 1} more" if planets[1:] else "")

    def _balance(self, zone: Place) -> Sequence[TextLike]:
        region = self.view.supply.region_at(zone)
        short = Counter(each.resource for each in self._shortages)

        def row(label: str, amounts: Sequence[int], style: str = "") -> list[TextLike]:
            return [dim(label), *(text((str(n), style)) if n else dim("·") for n in amounts)]

        rows: list[Sequence[TextLike]] = [
            ["", *map(dim, RESOURCES)],
            row("made", [region.workers[each] for each in RESOURCES]),
            row("used", [region.used(each) for each in RESOURCES]),
            row("spare", [region.spare(each) for each in RESOURCES], "bold $guard"),
            row("short", [short[each] for each in RESOURCES], "bold $warning"),
        ]
        return columns(rows, right=range(1, len(RESOURCES) + 1), gap=1)

    def _causes(self) -> Iterator[TextLike]:
        causes = Counter((each.resource, each.reason) for each in self._shortages)
        for (resource, reason), units in causes.items():
            yield warning(f"{counted(units, 'unit')} without {resource}:") + f" {reason}."

    def _unit_cells(self, rank: int, unit: Unit) -> Sequence[TextLike]:
        galaxy = self.view.galaxy
        lacks = self.view.supply.lacks.get(unit.id, ())
        change = next_upkeep(self.view, unit)
        upkeep: TextLike = text((signed(change), "$guard")) if change else dim("·")
        if change < 0:
            floor = attrition_stops_at(self.view, unit)
            upkeep = text((f"{signed(change)} (to {floor})", "$warning"))
        kind = text(f"{unit.power:>2} ", unit_kind(unit))
        names = " ".join(SHORT_NAMES[each] for each in lacks)
        wants = text((f"! {names}", "bold $warning")) if lacks else dim("·")
        return dim(str(rank)), unit.title(galaxy), kind, galaxy.name(unit.place), wants, upkeep

    def _planet_cells(self, planet_id: PlanetId) -> Sequence[TextLike]:
        planet, world = self.view.planets[planet_id], self.view.galaxy.worlds[planet_id]

        def posts(job: Resource) -> TextLike:
            workers, most = planet.jobs.get(job, 0), world.most_jobs.get(job, 0)
            if not workers and not most:
                return dim("·")
            return text((str(workers), "bold" if workers else "$dim"), dim(f"/{most}"))

        state = next(
            (each for each in ("blockaded", "idle", "retooled") if getattr(planet, each)), ""
        )
        return world.name, *map(posts, RESOURCES), dim(state)

    def on_list_table_moved(self, event: ListTable.Moved) -> None:
        if event.table is self._planets:
            self._inset.point_at(self._planets.current)
        else:
            self._explain()

    def _explain(self) -> None:
        """Point the map at the marked unit, and say why it goes short."""
        if (marked := self._units.current) is not None:
            self._inset.point_at(self.view.army.units[marked].place)
        own = [each for each in self._shortages if each.unit == marked]
        if not own:
            self.remark()
            return
        unit = self.view.army.units[own[0].unit].title(self.view.galaxy)
        more = f" {key_for(self.app, 'supply.why')} tells the rest." if own[1:] else ""
        self.remark(text((f"{unit}: ", "bold"), f"{own[0].reason}.", dim(more)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {
            "region": len(self._zones) > 1,
            "prioritise": self._units.current is not None,
            "next_short": bool(self._shortages),
            "why": bool(self._shortages),
            "retool": self._planets.current is not None,
        }.get(action, True)

    def action_region(self, by: int) -> None:
        zones = self._zones
        self._zone = zones[(zones.index(self._zone) + by) % len(zones)]
        self.redraw()
        self._mark_first_rows()

    def action_prioritise(self, last: bool) -> None:
        if (unit := self._units.current) is not None:
            self.give(Prioritise((unit,), last))

    def action_next_short(self) -> None:
        order = list(self.view.army.units)
        now = order.index(self._units.current or order[0])
        later = (each for each in self._shortages if order.index(each.unit) > now)
        self._units.mark(next(later, self._shortages[0]).unit)
        self._units.focus()
        self._explain()

    def action_why(self) -> None:
        self.app.push_screen(Notice("Shortages", lines(self._causes())))

    def action_retool(self) -> None:
        """Retool the marked planet. The first press only focuses the planets, to mark one."""
        planet = self._planets.current
        if planet is None or not self._planets.has_focus:
            self._planets.focus()
            self.remark("Mark a planet, and press again to retool it.")
            return

        def give(orders: Sequence[Retool] | None) -> None:
            if orders:
                self.give(*orders)

        def choose_old(new: Resource | None) -> None:
            if new is not None:
                self.app.push_screen(old_job_dialog(self.view, planet, new), give)

        self.remark()
        with self.showing_refusals():
            self.app.push_screen(new_job_dialog(self.view, planet), choose_old)
