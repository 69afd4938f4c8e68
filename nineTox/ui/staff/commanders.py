"""The page of a side's commanders, with transfers, councils and taking charge (C1, C2, C7, C8)."""

from collections.abc import Iterator, Sequence

from textual.app import ComposeResult

from nineTox.chronicle.phrases import counted, dice, listed
from nineTox.rules.knowledge.preview import refusal_reason
from nineTox.rules.knowledge.staff import Contact, contacts
from nineTox.rules.model.agency import AtCommander
from nineTox.rules.model.army import Commander, Unit, ids_of, power_of
from nineTox.rules.model.galaxy import spot_of
from nineTox.rules.model.orders import Council, Transfer
from nineTox.rules.model.terms import CommanderId, Place
from nineTox.rules.model.view import View
from nineTox.ui.keys import Action, actions
from nineTox.ui.map.inset import BesideInset, Inset
from nineTox.ui.phrases import doctrine_words, force, place_label, reputation
from nineTox.ui.staff.operations import resolve_dialog
from nineTox.ui.staff.page import Give, StaffPage
from nineTox.ui.text import TextLike, dim, text
from nineTox.ui.widgets.dialogs import Choice, Choose
from nineTox.ui.widgets.page import Panel
from nineTox.ui.widgets.table import ListTable


class CommandersPage(StaffPage):
    DEFAULT_CSS = "CommandersPage #commanders { height: auto; max-height: 40%; }"
    BINDINGS = actions(
        "Commanders",
        Action("transfer", "t", "transfer", "Move the commander to another unit in the network"),
        Action("council", "c", "council", "Plan a manoeuvre, and brief a force on it"),
        Action("take_charge", "w", "win over", "Take charge of a headstrong commander"),
    )
    AUTO_FOCUS = "#commanders"
    HELP = """\
A commander has Brains, Clout, Reaction and Strategy. Whoever leads a battle rolls Brains + \
Strategy for Tactics. One on site leads before one who is only in contact, elsewhere in the \
network, and each lane between costs dice.

Each has one action a turn: a council now, or Direct or Tactical Strategy in a battle. A \
commander may also transfer once a turn. A headstrong one will not, and picks every strategy by \
doctrine until won over.
In council each hit turns up a manoeuvre. The one that you adopt is ready from your next turn, and \
is carried out in the first battle of its arena where the prepared units are most of your power."""

    def __init__(self, view: View, give: Give) -> None:
        super().__init__("Commanders", view, give)
        header = ("commander", "Brains", "Clout", "React.", "Strat.", "doctrine", "at", "")
        empty = "Your side has no commanders in this war."
        self._roster = ListTable[CommanderId]("Roster", header, empty=empty, id="commanders")
        self._details = Panel()
        figures = ("your force at", "power", "distance", "Tactics", "would lead")
        self._contact = ListTable[Place]("Contact", figures, right=(1, 3), empty="None.")
        self._inset = Inset(view)
        self._contacts: list[Contact] = []

    def body(self) -> ComposeResult:
        yield BesideInset(self._inset, self._roster, self._details, self._contact)

    def redraw(self) -> None:
        commanders = self.view.army.commanders
        self._roster.fill(range(len(commanders)), lambda index: self._cells(commanders[index]))
        self._details.display = self._contact.display = bool(commanders)
        self._inset.show(self.view)
        self._show_marked()

    def _cells(self, commander: Commander) -> Sequence[TextLike]:
        if commander.unit is None:
            return dim(commander.name), *"––––", dim(commander.doctrine), "", dim("dead: vacant")
        figures = (commander.brains, commander.clout, commander.reaction, commander.strategy)
        spent = [("acted", commander.acted), ("moved", commander.transferred)]
        return (
            commander.name,
            *(text((str(figure), "bold")) for figure in figures),
            commander.doctrine,
            self.view.galaxy.name(self.view.army.units[commander.unit].place),
            text(
                ("headstrong " if commander.headstrong else "", "$warning"),
                dim(" ".join(word for word, done in spent if done)),
            ),
        )

    def _show_marked(self) -> None:
        self.refresh_bindings()
        if (index := self._roster.current) is None:
            return
        commander = self.view.army.commanders[index]
        self._details.show(self._detail_lines(commander), commander.name)
        self._contacts = contacts(self.view, index)
        self._contact.clear()
        at_place = {each.place: each for each in self._contacts}
        self._contact.fill(at_place, lambda place: self._contact_cells(at_place[place]))
        self._inset.point_at(self._contact.current)

    def _detail_lines(self, commander: Commander) -> Iterator[TextLike]:
        view = self.view
        yield doctrine_words(view, commander.doctrine)
        if commander.unit is None:
            due = max(1, view.ruleset.command.upkeeps_to_junior - commander.vacant_for)
            yield f"The post is vacant. A junior takes it in {counted(due, 'turn')}."
            return
        yield from reputation(commander)
        unit = view.army.units[commander.unit]
        yield dim("Rides with ") + f"{unit.title(view.galaxy)}, {unit.kind}, power {unit.power}"
        skill = commander.strategy
        rolls = (
            ("Brains", commander.brains, "Tactics, and a council"),
            ("Clout", commander.clout, "Direct Strategy"),
            ("Reaction", commander.reaction, "Tactical Strategy in the field"),
        )
        for name, figure, use in rolls:
            yield text(f"{name:<8} {figure} + Strategy {skill}", dim(f" dice for {use}"))

    def _contact_cells(self, contact: Contact) -> Sequence[TextLike]:
        view = self.view
        far: TextLike = text(("cut off", "$warning"))
        if contact.distance is not None:
            far = "on site" if contact is self._contacts[0] else counted(contact.distance, "lane")
        leader = None if contact.leader is None else view.army.commanders[contact.leader].name
        leads = contact.leader == self._roster.current
        tactics = dice(contact.dice) if contact.dice else dim("–")
        who = text((leader or "nobody", "$accent" if leads else "$dim"))
        return place_label(view, contact.place), str(contact.power), far, tactics, who

    def on_list_table_moved(self, event: ListTable.Moved) -> None:
        self.remark()
        if event.table is self._roster:
            self._show_marked()
        else:
            self._inset.point_at(self._contact.current)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action not in ("transfer", "council", "take_charge"):
            return True
        index = self._roster.current
        if index is None or (commander := self.view.army.commanders[index]).unit is None:
            return False
        return action != "take_charge" or commander.headstrong

    def _marked(self) -> tuple[CommanderId, Commander, list[Unit]]:
        """The marked commander, and the units of its region, the nearest and strongest first."""
        index = self._roster.current or 0
        places = [each.place for each in self._contacts if each.distance is not None]
        stacks = (sorted(self.view.units_at(each), key=lambda unit: -unit.power) for each in places)
        units = [unit for stack in stacks for unit in stack]
        return index, self.view.army.commanders[index], units

    def action_transfer(self) -> None:
        index, commander, units = self._marked()
        galaxy = self.view.galaxy
        others = [unit for unit in units if unit.id != commander.unit]
        unlike = {(unit.place, unit.kind, unit.power): unit for unit in reversed(others)}.values()
        choices = []
        for unit in (each for each in others if each in unlike):
            note = f"{galaxy.name(unit.place)}: {unit.kind}, power {unit.power}"
            choices.append(Choice(Transfer(index, unit.id), unit.title(galaxy), note))
        if not choices:
            self.refuse(f"There is no other unit in the network of {commander.name}.")
        elif reason := refusal_reason(self.view, choices[0].value):
            self.refuse(reason)
        else:
            self.ask_and_give(Choose(f"Transfer {commander.name} to", choices))

    def action_council(self) -> None:
        index, commander, units = self._marked()
        view, forces = self.view, dict[tuple[bool, Place], list[Unit]]()
        for unit in units:
            forces.setdefault((unit.marine, spot_of(view.galaxy, unit.place)), []).append(unit)
        choices = []
        ranked = sorted(forces.items(), key=lambda each: (not each[0][0], -power_of(each[1])))
        for (marines, spot), group in ranked:
            order = Council(index, ids_of(group))
            label = f"{'Fleet' if marines else 'Guards'} at {place_label(view, spot)}"
            reason = refusal_reason(view, order)
            note = reason or f"{force(view, group)}{_briefed_on(view, group)}"
            choices.append(Choice(order, label, note, enabled=not reason))
        if any(choice.enabled for choice in choices):
            self.ask_and_give(Choose(f"The council of {commander.name} briefs", choices))
        else:
            self.refuse(str(choices[0].note))

    def action_take_charge(self) -> None:
        target = AtCommander(self.view.me, self._marked()[0])
        with self.showing_refusals():
            self.ask_and_give(resolve_dialog(self.view, "take_charge", target))


def _briefed_on(view: View, units: Sequence[Unit]) -> str:
    """The briefings that some units have, and that a new one would replace."""
    briefings = (view.army.briefings[each.briefing] for each in units if each.briefing is not None)
    keys = [briefing.manoeuvre for briefing in briefings]
    names = [view.ruleset.manoeuvres[key].name for key in dict.fromkeys(keys)]
    return f", now prepared for {listed(names)}" if names else ""
