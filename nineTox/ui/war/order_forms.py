"""The dialogs for orders that need no target: levy, goal, build, invest, divest and disband."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Final

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from nineTox.chronicle.phrases import amount_of, counted, listed, places_listed
from nineTox.chronicle.rule_summaries import work_effects
from nineTox.rules.events.units import Invested
from nineTox.rules.knowledge import order_building
from nineTox.rules.knowledge.order_building import OrdersPreview, preview_orders
from nineTox.rules.knowledge.planet_orders import building_sites, levies_everywhere
from nineTox.rules.knowledge.planets import after_steps, levies_left, trade_of, turns_to_build
from nineTox.rules.knowledge.preview import is_lawful, preview, refusal_reason
from nineTox.rules.knowledge.realm.economy import strongest_fleet
from nineTox.rules.model.army import Goal, Unit, ids_of, power_of
from nineTox.rules.model.orders import Build, Divest, Invest, Levy, SetGoal
from nineTox.rules.model.ruleset import Work
from nineTox.rules.model.terms import (
    CLASSES,
    INVESTABLE,
    Place,
    PlanetId,
    Refusal,
    Resource,
    name_order,
)
from nineTox.rules.model.view import View
from nineTox.ui.keys import Action, actions
from nineTox.ui.phrases import force, warning, who
from nineTox.ui.text import columns, dim, lines, text
from nineTox.ui.war.aims.base import Orders
from nineTox.ui.war.order_warnings import side_effects
from nineTox.ui.widgets.dial import LESS_AND_MORE, Dial, DialInput, with_arrows
from nineTox.ui.widgets.dialogs import Choice, Choose, Dialog, Menu

_NUMBERED: Final = 9  # of the works that are listed
_RANKS: Final = tuple(reversed(range(len(CLASSES))))
GOALS: Final = (
    None,
    *(Goal(rank, marine=True) for rank in _RANKS),
    *(Goal(rank, marine=False) for rank in _RANKS if rank),
)


class _GoalDialog(Dialog[Orders]):
    """A list of goals, above a preview of what the order would do with the marked one."""

    DEFAULT_CSS = """
    _GoalDialog #frame { width: 72; }
    _GoalDialog Menu { height: auto; max-height: 45vh; }
    _GoalDialog #outcome { min-height: 3; margin-top: 1; }
    """
    commits = ("select",)

    def __init__(self, title: str, view: View, goal: Goal | None) -> None:
        super().__init__(title)
        self._view, self._goal = view, goal

    def orders(self) -> Orders:
        raise NotImplementedError

    def outcome(self, tried: OrdersPreview) -> list[Content]:
        invested = (event for event in tried.events if isinstance(event, Invested))
        taken = Counter(refit.resource for event in invested for refit in event.refits)
        if taken:
            now = listed([amount_of(number, resource) for resource, number in taken.items()])
            return [dim(f"Equipped at once: {now}.")]
        return [dim("There is no equipment for it in this turn.")] if self._goal else []

    def body(self) -> ComposeResult:
        menu = Menu(*map(Option, columns([self._row(goal) for goal in GOALS], right=[1])))
        menu.highlighted = GOALS.index(self._goal) if self._goal in GOALS else 0
        yield menu
        yield Static(id="outcome")

    def _row(self, goal: Goal | None) -> tuple[str, str, str]:
        if goal is None:
            return "no goal", "", "you equip it by hand"
        power, turns = self._view.ruleset.units.power[goal.rank], goal.rank + goal.marine
        pace = self._view.ruleset.units.invests
        return goal.title, f"power {power:2}", f"{counted(turns, 'item')}, {pace} a turn"

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._goal = GOALS[event.option_index]
        self._redraw()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._goal = GOALS[event.option_index]
        if self._redraw():
            self.answer(self.orders())

    def _redraw(self) -> bool:
        """Update the preview, and return whether the order is lawful."""
        outcome = self.query_one("#outcome", Static)
        try:
            outcome.update(lines(self.outcome(preview_orders(self._view, self.orders()))))
        except Refusal as refusal:
            outcome.update(warning(str(refusal)))
            return False
        return True


class GoalForm(_GoalDialog):
    """Asks for a goal for some units."""

    HELP = """A unit with a goal equips itself towards it whenever your turn opens, as
    long as it is at a planet of yours and the network has something to spare."""

    def __init__(self, view: View, units: Sequence[Unit]) -> None:
        super().__init__(f"Goal for {who(view, units)}", view, units[0].goal)
        self._units = ids_of(units)

    def orders(self) -> Orders:
        return [SetGoal(self._units, self._goal)]


class LevyForm(_GoalDialog, DialInput):
    """Asks how many militia to levy, and their goal. Raises `Refusal` if none can be levied."""

    HELP = """Each militia tires one of the planet's people, who goes on working. When none is
    rested, a tired worker is lost, and so is that worker's output.

    Type how many, or use left and right. With a goal, they equip themselves each turn."""

    DEFAULT_CSS = "LevyForm #count { margin: 0 0 1 1; }"
    BINDINGS = actions(
        "Levy",
        *LESS_AND_MORE,
        Action("everywhere", "a", "all planets", "Levy so many on every planet, or only here"),
    )

    def __init__(self, view: View, place: Place) -> None:
        if place not in view.galaxy.surfaces:
            raise Refusal("Put the cursor on the planet of yours that is to levy.")
        if not is_lawful(view, Levy(place, 1, GOALS[1])):  # a marine takes no guard's post
            preview(view, Levy(place))
        super().__init__(f"Levy on {view.galaxy.name(place)}", view, None)
        self._planet = place
        self._most = levies_left(view.board, place)
        usual = view.base_ruleset.campaign.manpower.levies - view.planets[place].levied
        is_changed = self._most != min(view.planets[place].fresh, max(0, usual))
        self._why_most = view.board.why(view.me, "levies") * is_changed
        self._count = 1
        self._everywhere = False

    def body(self) -> ComposeResult:
        yield Static(id="count")
        yield from super().body()

    def orders(self) -> Orders:
        if self._everywhere:
            return levies_everywhere(self._view, self._count, self._goal)
        return [Levy(self._planet, self._count, self._goal)]

    def outcome(self, tried: OrdersPreview) -> list[Content]:
        after = tried.after or self._view
        was, now = self._view.planets[self._planet], after.planets[self._planet]
        first = f"People left: {now.fresh} rested, {now.tapped} tired, {now.drained} lost."
        if self._everywhere:
            raised = len(after.army.units) - len(self._view.army.units)
            first = f"{raised} militia on {counted(len(self.orders()), 'planet')}."
        cost = self._view.scores[after.me] - after.scores[after.me]
        rows = [text(first, f" Score −{cost}." * bool(cost))]
        if drains := now.drained - was.drained:
            lasting = "" if after.board.rules.manpower.rebuilds else " for good"
            rows.append(warning(f"It loses {counted(drains, 'worker')}{lasting}."))
        return rows + side_effects(self._view, after) + super().outcome(tried)

    def _redraw(self) -> bool:
        count, everywhere = with_arrows(str(self._count)), " on every planet, of its rested people"
        most = dim(f" of up to {self._most}{self._why_most}")
        where = text((everywhere, "bold")) if self._everywhere else most
        line = text("Raise ", count, " militia", where, dim(", with the goal:"))
        self.query_one("#count", Static).update(line)
        return super()._redraw()

    def action_everywhere(self) -> None:
        self._everywhere = not self._everywhere
        self._redraw()

    def marked_dial(self) -> Dial[int]:
        return Dial(self._count, range(1, self._most + 1), self._set_count)

    def _set_count(self, count: int) -> None:
        self._count = count
        self._redraw()


class BuildList(Choose[Orders]):
    """A list of works, each of which its number begins."""

    BINDINGS = actions(
        "Build",
        *(
            Action(f"take({index})", f"{index + 1}", f"work {index + 1}", "Begin it", show=False)
            for index in range(_NUMBERED)
        ),
    )
    HELP = "A work's number begins it, and so does Enter on its line. You can undo that."

    def on_mount(self) -> None:
        self.commits = ("select", "take")

    def action_take(self, index: int) -> None:
        if index < len(lawful := [each.value for each in self._choices if each.enabled]):
            self.answer(lawful[index])


def build_form(view: View, place: Place) -> BuildList:
    """The dialog for which work to build, on this planet or where it would do most good.

    It also says why this planet can have none. Raises `Refusal` if no planet can have any.
    """
    works, here = view.ruleset.works, place in view.galaxy.surfaces
    best = {key: planet for key in works for planet in building_sites(view, key)[:1]}
    wanted = [Build(place, key) for key in works if here and is_lawful(view, Build(place, key))]
    for index, key in enumerate(each.work for each in wanted):
        if key in best and works[key].pay and not trade_of(view.board, place, works[key]):
            wanted[index] = Build(best[key], key)  # its number goes to where it would score
    wanted += [Build(planet, key) for key, planet in best.items()]
    lawful = [order for order in dict.fromkeys(wanted) if is_lawful(view, order)]
    if not lawful:
        raise Refusal(_why_no_work(view))
    choices: list[Choice[Orders]] = []
    if place in view.held_by(view.me) and all(order.planet != place for order in lawful):
        choices.append(Choice([], f"  {view.galaxy.name(place)}", _why_not(view, place), False))
    for number, order in enumerate(lawful, 1):
        work = works[order.work]
        is_explained = order.planet != place and Build(place, order.work) in lawful
        cost = view.scores[view.me] - (preview(view, order).after or view).scores[view.me]
        price = f"{_toll_of(view, order.planet, work)} ({cost} score)"
        turns = turns_to_build(view.ruleset, work)
        price += f", {turns} turns" * (turns > 1)
        does = "" if is_explained else f": {work_effects(work)}"
        gains = [(f" There: {gain}.", "$accent") for gain in _gains(view, order.planet, work)]
        note = text(f"{price}{does}.", *gains)
        digit = (f"{number if number <= _NUMBERED else ' '} ", "bold $accent")
        label = text(digit, f"{work.name} on {view.galaxy.name(order.planet)}")
        choices.append(Choice([order], label, note))
    why, rules = partial(view.board.why, view.me), view.ruleset
    bounty = rules.bounties.work
    terms = [f"Each is finished at once{why('instant_works')}."] * rules.campaign.instant_works
    terms += [f"Each scores {bounty} a turn{why('work_bounty')}."] * bool(bounty)
    return BuildList("Build", choices, message=" ".join(terms))


def _toll_of(view: View, planet: PlanetId, work: Work) -> str:
    """What building does to a planet's people."""
    before = view.planets[planet]
    after = after_steps(before, work.steps)
    tolls = (("tires", before.fresh - after.fresh), ("kills", after.drained - before.drained))
    return listed([f"{verb} {number}" for verb, number in tolls if number]) or "tires nobody"


def _why_no_work(view: View) -> str:
    empty = [planet for planet in view.held_by(view.me) if not view.planets[planet].any_work]
    reasons = dict.fromkeys(_why_not(view, planet) for planet in empty)
    return " ".join(reasons) or "A planet has room for one work, and each of yours has one."


def _why_not(view: View, planet: PlanetId) -> str:
    works = view.ruleset.works
    cheapest = min(works, key=lambda key: works[key].steps, default="")
    return refusal_reason(view, Build(planet, cheapest)) or ""


def _gains(view: View, planet: PlanetId, work: Work) -> Iterator[str]:
    """What a work would give on this planet, where that differs from one to another."""
    if work.output:
        gain = strongest_fleet(view, more=work.output)[0] - strongest_fleet(view)[0]
        yield f"supply for {gain or 'no'} more fleet power"
    if work.pay:
        pay = trade_of(view.board, planet, work)
        yield f"+{pay} a turn" if pay else "nothing, while all its neighbours are yours"
    if work.support_percent:
        yield f"it reaches {places_listed(view, list(view.galaxy.adjoining(planet)))}"


def invest_form(view: View, units: Sequence[Unit]) -> Choose[Orders]:
    """The dialog for which resource to invest in `units`. Raises `Refusal` if none can be."""
    if all(unit.kit == INVESTABLE for unit in units):
        raise Refusal(f"There is nothing more to give {who(view, units)}.")
    region = view.supply.region_at(units[0].place)
    return _resource_form(
        f"Equip {who(view, units)}" + (", each that can take it" if units[1:] else ""),
        view,
        INVESTABLE,
        lambda resource: order_building.investment(view, units, resource),
        lambda resource: f"{resource:<11} {region.spare(resource):2} spare",
    )


def divest_form(view: View, units: Sequence[Unit]) -> Choose[Orders]:
    """The dialog for which resource to take from `units`. Raises `Refusal` if none can be."""
    held = [resource for resource in INVESTABLE if any(resource in unit.kit for unit in units)]
    if not held:
        raise Refusal(f"There is nothing to take back from {who(view, units)}.")
    return _resource_form(
        f"Unequip {who(view, units)}",
        view,
        held,
        lambda resource: Divest(ids_of([u for u in units if resource in u.kit]), resource),
        str,
    )


def _resource_form(
    title: str,
    view: View,
    resources: Sequence[Resource],
    order_for: Callable[[Resource], Invest | Divest],
    label: Callable[[Resource], str],
) -> Choose[Orders]:
    choices: list[Choice[Orders]] = []
    for resource in resources:
        try:
            order = order_for(resource)
            after = preview(view, order).after or view
        except Refusal as refusal:
            choices.append(Choice([], label(resource), str(refusal), enabled=False))
        else:
            choices.append(Choice([order], label(resource), _change(view, after, order.units)))
    if not any(choice.enabled for choice in choices):
        raise Refusal(" ".join(dict.fromkeys(str(choice.note) for choice in choices)))
    return Choose(title, choices)


def _change(before: View, after: View, ids: Sequence[int]) -> str:
    was, now = ([view.army.units[unit] for unit in ids] for view in (before, after))
    kinds = {unit.kind for unit in now}
    become = f" → {now[0].kind}" if len(kinds) == 1 else ""
    gain = power_of(now) - power_of(was)
    return f"{who(before, was)}{become}{f', power {gain:+}' if gain else ''}"


def disbanding(view: View, units: Sequence[Unit], after: View) -> Content:
    """The question that confirms disbanding `units`, with warnings of what would be lost."""
    question = text(
        f"Disband {force(view, units)}? It frees their resources, but returns no people."
    )
    lost = {each.name for each in view.officers} - {each.name for each in after.officers}
    names = listed(sorted(lost, key=name_order))
    fallen = [warning(f"{names} will be lost with them.")] if lost else []
    return lines([question, *fallen, *side_effects(view, after)])
