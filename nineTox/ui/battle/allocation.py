"""The screens for sharing a number out: points (C5), steps (R1, K4), losses (B7) and hits (K1)."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Final

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from nineTox.chronicle.phrases import amount_of, counted, dice
from nineTox.odds.pools import mean_hits
from nineTox.rules.events.combat import RaidRolled
from nineTox.rules.knowledge.advice import good_answer, sparing_steps
from nineTox.rules.knowledge.battles import directed_dice, hits_sent, return_dice, strike_reach
from nineTox.rules.knowledge.planets import after_steps, steps_to_wreck
from nineTox.rules.model.battle import BattleSecrets
from nineTox.rules.model.orders import Answer, GivePoints, PlaceSteps, Strike, TakeLosses
from nineTox.rules.model.questions import AskLosses, AskPoints, AskSteps, AskStrike
from nineTox.rules.model.terms import RESOURCES, Refusal, UnitId
from nineTox.rules.model.view import View
from nineTox.ui.base_app import key_for
from nineTox.ui.battle.forces import Forces
from nineTox.ui.battle.odds_table import OddsTable
from nineTox.ui.battle.report import BattleReport, OutcomePane
from nineTox.ui.battle.roll_dialog import roll_in_brief
from nineTox.ui.keys import PERKS, Action, actions
from nineTox.ui.map.inset import Inset
from nineTox.ui.phrases import (
    battle_title,
    gauge,
    place_label,
    signed,
    signed_dice,
    unit_kind,
    unit_style,
)
from nineTox.ui.text import TextLike, dim, side_label, text
from nineTox.ui.widgets.dial import LESS_AND_MORE, Dial, DialInput, with_arrows
from nineTox.ui.widgets.page import Page
from nineTox.ui.widgets.table import ListTable

HOW: Final = """\
A good answer is filled in. Left and right change the marked line, or type a number; when all are \
handed out, one more there is taken from the line that has most."""


class AllocationPage(Page[Answer], DialInput):
    """A page on which the player shares out an amount among the rows of a table."""

    DEFAULT_CSS = "AllocationPage ListTable.over-map { height: auto; max-height: 55%; }"
    BINDINGS = actions(
        "Handing out",
        Action("accept", "enter", "take this", "Answer with what is shown"),
        *LESS_AND_MORE,
        Action("fill", "a", "all", "As many as the marked line can take"),
        Action("empty", "0", "none", "None on the marked line"),
        Action("suggest", "g", "good answer", "Go back to the suggested answer"),
        Action("clear", "c", "clear", "None on any line"),
        PERKS,
    )
    commits = ("accept",)
    AUTO_FOCUS = "ListTable"

    def __init__(self, view: View, aside: str, table: ListTable[int], subject: str = "") -> None:
        super().__init__(subject or battle_title(view, view.fighting), text((aside, "$accent")))
        self._view, self.table = view, table

    def offer(self, budget: int, caps: dict[int, int], good: Iterable[tuple[int, int]]) -> None:
        """Set the most in all, the most that each row can take, and the answer to fill in."""
        self.budget, self._caps = budget, caps
        self._suggested = dict.fromkeys(caps, 0) | dict(good)
        self.amounts = self._suggested.copy()

    def cells(self, line: int) -> Sequence[TextLike]:
        """The table's cells for one row."""
        raise NotImplementedError

    def order(self) -> Answer:
        """The amounts shown, as an order. Raises `Refusal` if it is not lawful."""
        raise NotImplementedError

    def summary(self) -> TextLike:
        """A line that says what the amounts shown would do. Called only if they are lawful."""
        raise NotImplementedError

    @property
    def handed(self) -> tuple[tuple[int, int], ...]:
        """The (row, amount) pairs whose amount is not 0."""
        return tuple((line, amount) for line, amount in self.amounts.items() if amount)

    @property
    def left(self) -> int:
        """How much of the budget is not handed out yet."""
        return self.budget - sum(self.amounts.values())

    def dial(self, line: int) -> Content:
        """The cell that shows a row's amount between arrows."""
        amount, width = self.amounts[line], len(str(self.budget))
        return with_arrows(f"{amount or '·':>{width}}", "bold $accent" if amount else "$dim")

    def unit_cells(self, line: int) -> list[TextLike]:
        """The first cells of a row that is for a unit."""
        unit = self._view.army.units[line]
        return [unit.title(self._view.galaxy), unit_kind(unit), str(unit.power), self.dial(line)]

    def redraw(self) -> None:
        self.table.fill(self._caps, self.cells)
        with self.showing_refusals():
            self.order()
            self.remark(self.summary())

    def action_accept(self) -> None:
        try:
            self.answer(self.order())
        except Refusal as refusal:
            self.refuse(f"Not yet. {refusal}")

    def marked_dial(self) -> Dial[int] | None:
        if (line := self.table.current) is None:
            return None
        most = min(self._caps[line], self.budget)
        return Dial(self.amounts[line], range(most + 1), self._hand_out)

    def _hand_out(self, amount: int) -> None:
        if (line := self.table.current) is None:
            return
        self.amounts[line] = min(amount, self._caps[line])
        while self.left < 0:
            others = (other for other in self.amounts if other != line)
            self.amounts[max(others, key=self.amounts.__getitem__)] -= 1
        self.redraw()

    def action_fill(self) -> None:
        self._hand_out(self.budget)

    def action_empty(self) -> None:
        self._hand_out(0)

    def action_clear(self) -> None:
        self.amounts = dict.fromkeys(self._caps, 0)
        self.redraw()

    def action_suggest(self) -> None:
        self.amounts = self._suggested.copy()
        self.redraw()


class PointsScreen(AllocationPage):
    """Shares Direct Strategy points among units. The odds are updated as points are moved."""

    HELP = f"""\
Each point is one more die for a unit, before percentages. Past a unit's free points, each one \
takes a die from a unit that was given none, and such points also earn free soak. Points that are \
not given out are lost.

{HOW}"""

    def __init__(self, view: View, question: AskPoints) -> None:
        good = good_answer(view, question)
        assert isinstance(good, GivePoints)
        self._secrets = view.battle_secrets or BattleSecrets(())
        title = f"Hand out {counted(question.points, 'point')}"
        header = ("unit", "class", "power", "points", "dice")
        super().__init__(view, "Direct Strategy", ListTable(title, header, right=(2, 3)))
        self.offer(
            question.points, dict.fromkeys(self._secrets.units, question.points), good.points
        )
        self._odds_table = OddsTable(view)
        self._odds_table.show_matchups(True)
        self._dice: dict[UnitId, int] = {}
        self._soak = 0

    def body(self) -> ComposeResult:
        yield Forces(self._view, None).add_class("tall-only")
        yield self.table
        yield self._odds_table

    def redraw(self) -> None:
        self._dice, self._soak = {}, 0
        with suppress(Refusal):  # the remark will give the reason
            self._dice, self._soak = self._directed()
        secrets = replace(self._secrets, points=tuple(self._dice.items()), direct_soak=self._soak)
        self._odds_table.show(replace(self._view, battle_secrets=secrets))
        super().redraw()

    def _directed(self) -> tuple[dict[UnitId, int], int]:
        units = [self._view.army.units[unit] for unit in self._secrets.units]
        return directed_dice(self._view.ruleset, units, dict(self.handed))

    def cells(self, line: int) -> Sequence[TextLike]:
        unit, change = self._view.army.units[line], self._dice.get(line, 0)
        shift = (f" {signed(change)}", "$guard" if change > 0 else "$marine") if change else ""
        return *self.unit_cells(line), text(f"{unit.power + change:>2}", shift)

    def order(self) -> GivePoints:
        self._directed()
        return GivePoints(self.handed)

    def summary(self) -> TextLike:
        rules = self._view.ruleset.command
        return text(
            (f"{signed_dice(sum(self._dice.values()))}, {self._soak} free soak. ", "bold"),
            (f"{self.left} unspent. " if self.left else "", "$warning"),
            dim(f"Past {rules.free_points} on a unit, {rules.excess_per_soak} points buy 1 soak."),
        )


class StepsScreen(AllocationPage):
    """Places the damage of a raid or of strikes, under the raid's dice if it is given them."""

    DEFAULT_CSS = "StepsScreen #roll { height: auto; padding: 0 1; }"
    HELP = f"""\
Each point of damage tires a rested worker or, when none is rested, kills a tired one. Only \
the lost cost the enemy output, so damage does most where few are rested. You need not place \
it all. The suggestion spares planets that your fleets are above.

{HOW}"""

    def __init__(self, view: View, question: AskSteps, raid: RaidRolled | None = None) -> None:
        title = f"Place up to {question.steps} damage"
        header = ("planet", "damage", "rested", "tired", "lost", "it costs them")
        subject = "The raid" if question.cause == "raid" else "Your strikes range on"
        table: ListTable[int] = ListTable(title, header, right=(1, 2, 3, 4))
        super().__init__(view, "place damage", table, subject)
        good = dict(sparing_steps(view, question).steps)
        planets = sorted(question.planets, key=lambda planet: planet not in good)
        caps = {planet: view.planets[planet].steps_left for planet in planets}
        self.offer(question.steps, caps, good.items())
        self._question, self._inset, self._raid = question, Inset(view), raid

    def body(self) -> ComposeResult:
        if self._raid:
            yield Static(roll_in_brief(self._view, self._raid), id="roll")
        yield self.table.add_class("over-map")
        yield self._inset

    def on_mount(self) -> None:
        self.call_after_refresh(self.on_list_table_moved)

    def on_list_table_moved(self) -> None:
        self._inset.point_at(self.table.current, self._question.planets)

    def cells(self, line: int) -> Sequence[TextLike]:
        before = self._view.planets[line]
        after = after_steps(before, self.amounts[line])
        lost = {job: before.jobs.get(job, 0) - after.jobs.get(job, 0) for job in RESOURCES}
        costs = [amount_of(workers, job) for job, workers in lost.items() if workers]
        was, now = (it.score(self._view.ruleset.score, capital=False) for it in (before, after))
        if was > now and before.taken_in != self._view.last_round:
            costs.insert(0, f"{was - now} score")
        if (work := before.any_work) and (needed := steps_to_wreck(before)):
            name = work.name.lower()
            costs.insert(
                0, f"{name} wrecked" if self.amounts[line] >= needed else f"{name} at {needed}"
            )
        return (
            side_label(before.holder, self._view.galaxy.name(line)),
            self.dial(line),
            _change(before.fresh, after.fresh),
            _change(before.tapped, after.tapped),
            _change(before.drained, after.drained),
            ", ".join(costs),
        )

    def order(self) -> PlaceSteps:
        return PlaceSteps(self.handed)

    def summary(self) -> TextLike:
        planets = self._view.planets
        drained = sum(
            after_steps(planets[planet], steps).drained - planets[planet].drained
            for planet, steps in self.handed
        )
        spared = f" {self.left} damage spared." if self.left else ""
        return text(
            (f"{drained or 'No'} {'person' if drained == 1 else 'people'} lost.", "bold"), spared
        )


def _change(before: int, after: int) -> TextLike:
    return dim(str(before)) if before == after else text(dim(f"{before}→"), (str(after), "bold"))


class LossesScreen(AllocationPage):
    """Shares out the power lost in a battle, to strike groups or in a breakthrough."""

    DEFAULT_CSS = "LossesScreen.-tall ListTable.under-report { height: auto; max-height: 40%; }"
    HELP = f"""\
Spread the power that you lost over the units that fought. A unit at 0 is destroyed, and its \
commander may die with it. Wounds heal, and faster with medicine.

{HOW}"""

    def __init__(self, view: View, question: AskLosses) -> None:
        good = good_answer(view, question)
        assert isinstance(good, TakeLosses)
        place = view.galaxy.name(question.place)
        battle = view.battle if question.cause != "breakthrough" else None
        causes = {"strike": f" to a strike at {place}", "breakthrough": " breaking through"}
        title = f"You lost {question.loss} power{causes.get(question.cause, '')}"
        header = ("unit", "class", "power", "loss", "left", "")
        subject = "" if battle else f"The raid from {place}"
        super().__init__(
            view, "spread your losses", ListTable(title, header, right=(2, 3)), subject
        )
        caps = {unit: view.army.units[unit].power for unit in question.units}
        self.offer(question.loss, caps, good.losses)
        self._battle = battle
        self._commander_names = {each.unit: each.name for each in view.army.commanders}

    def body(self) -> ComposeResult:
        if self._battle:
            yield OutcomePane(self._battle, self._view).add_class("short-only")
            yield BattleReport(self._battle, self._view).add_class("tall-only")
            self.table.add_class("under-report")
        yield self.table

    def cells(self, line: int) -> Sequence[TextLike]:
        unit, loss = self._view.army.units[line], self.amounts[line]
        most = max(self._view.ruleset.units.power)
        bar = gauge(unit.power, most, 13, unit_style(unit), loss)
        left = f"{unit.power - loss:>2} "
        fate = text(("destroyed", "bold $marine")) if loss == unit.power else text(left, bar)
        return *self.unit_cells(line), fate, dim(self._commander_names.get(line, ""))

    def order(self) -> TakeLosses:
        if self.left:
            raise Refusal(f"{self.left} of the {self.budget} lost must still go on some unit.")
        return TakeLosses(self.handed)

    def summary(self) -> TextLike:
        units = self._view.army.units
        lost = sum(loss == units[unit].power for unit, loss in self.handed)
        return text((f"{counted(lost, 'unit')} destroyed.", "bold")) if lost else "No unit is lost."


class StrikeScreen(AllocationPage):
    BINDINGS = actions(
        "Handing out",
        Action("run", "r", "run lane", "Run the marked lane, or leave it be", priority=True),
    )
    HELP = f"""\
An opportunistic fleet that meets an aggressive one may send hits at the enemy's other marines. \
Every place that is hit fires back, and its hits join the enemy's. A lane that the enemy \
has closed must be run to reach what lies beyond, and fires too, cancelling some hits sent at it.

Afterwards, the power that you removed anywhere earns damage to planets in reach that have no \
marines left.

{HOW}"""

    def __init__(self, view: View, question: AskStrike) -> None:
        good = good_answer(view, question)
        assert isinstance(good, Strike)
        title = f"Send any of your {counted(question.hits, 'hit')} at distant marines"
        header = ("target", "power", "hits", "fires back", "")
        super().__init__(view, "strike", ListTable(title, header, right=(1, 2)))
        self._question, self._powers = question, dict(question.targets)
        # Only an interdictor cancels hits, so only there can more than its power be of use.
        lanes = {lane: question.hits for lane in question.lanes if lane in self._powers}
        self.offer(question.hits, self._powers | lanes, good.targets)
        self._role = view.fighting.role_of(view.me)
        self._run = self._suggested_run = good.run
        self._reach: set[int] = set()
        self._inset = Inset(view)

    def body(self) -> ComposeResult:
        yield self.table.add_class("over-map")
        yield self._inset

    def redraw(self) -> None:
        view, lanes = self._view, self._question.lanes
        self._reach = set(strike_reach(view.board, view.fighting, self._role, lanes, self._run))
        super().redraw()
        self.on_list_table_moved()

    def on_list_table_moved(self) -> None:
        self._inset.point_at(self.table.current, self._reach & self._powers.keys())
        self.refresh_bindings()

    def _return_dice(self, place: int) -> int:
        rules = self._view.board.rules_of(self._view.fighting.sides[1 - self._role])
        return return_dice(rules, self._view.galaxy, place, self._powers[place])

    def cells(self, line: int) -> Sequence[TextLike]:
        power, sent, fire = self._powers[line], self.amounts[line], dice(self._return_dice(line))
        if line not in self._reach:
            note = text(("behind a lane that is not run", "$warning" if sent else "$dim"))
        elif line in self._run:
            note = text(("[✓] run", "$accent"))
        elif line in self._question.lanes:
            note = dim(f"[ ] run: {key_for(self.app, 'handing_out.run')}")
        else:
            note = text(("destroyed" * (sent == power), "$marine"))
        fires = fire if sent or line in self._run else dim(fire)
        return place_label(self._view, line), str(power), self.dial(line), fires, note

    def order(self) -> Strike:
        order = Strike(self._run, self.handed)
        hits_sent(self._view.board, self._view.fighting, self._question, order)
        return order

    def summary(self) -> TextLike:
        battle, firing = self._view.fighting, {*self._run, *dict(self.handed)}
        fire = sum(mean_hits(self._view.ruleset, self._return_dice(place)) for place in firing)
        return text(
            (f"{self.left} kept", "bold"),
            f" for their fleet of {battle.powers[1 - self._role]}. Its ",
            counted(battle.revealed[1 - self._role].hits, "hit"),
            f" and about {fire:.0f} more" if firing else "",
            f" fall on your {battle.powers[self._role]}.",
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "run" or self.table.current in self._question.lanes

    def action_run(self) -> None:
        toggled = {*self._run} ^ {self.table.current}
        self._run = tuple(lane for lane in self._question.lanes if lane in toggled)
        self.redraw()

    def action_suggest(self) -> None:
        self._run = self._suggested_run
        super().action_suggest()
